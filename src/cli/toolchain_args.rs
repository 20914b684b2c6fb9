//! The flags that choose compilers and interpreters.

#[derive(clap::Args, Clone, Default)]
pub(super) struct ToolchainArgs {}
