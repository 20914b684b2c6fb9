//! The flags that choose compilers and interpreters.

use std::path::PathBuf;

use super::progress;
use crate::runner::{Builder, Cancel, Toolchains};

const HEADING: &str = "Toolchains";

#[derive(clap::Args, Clone, Default)]
pub(super) struct ToolchainArgs {
    /// The Python 3 interpreter [default: python3]
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    python: Option<PathBuf>,
    /// The C compiler [default: gcc, cc or clang]
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    cc: Option<PathBuf>,
    /// The C++ compiler [default: g++, c++ or clang++]
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    cxx: Option<PathBuf>,
    /// The `java` of a JDK [default: java]
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    java: Option<PathBuf>,
    /// Node.js [default: node]
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    node: Option<PathBuf>,
    /// The Rust compiler [default: rustc]
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    rustc: Option<PathBuf>,
    /// Also look for C and C++ headers here
    #[arg(long, short = 'I', value_name = "DIR", help_heading = HEADING)]
    include: Vec<PathBuf>,
}

impl ToolchainArgs {
    /// A builder whose builds and runs end at Ctrl-C.
    pub fn builder(&self) -> Builder {
        let Self {
            python,
            cc,
            cxx,
            java,
            node,
            rustc,
            include,
        } = self.clone();
        Builder {
            toolchains: Toolchains {
                python,
                cc,
                cxx,
                java,
                node,
                rustc,
            },
            include_dirs: include,
            cancel: Cancel(progress::interrupted()),
            ..Builder::default()
        }
    }
}
