//! What each command does when its PROBLEM is a folder.

use std::path::Path;

use super::generate::Output;
use super::search_args::SearchArgs;
use super::toolchain_args::ToolchainArgs;
use super::{Exit, Failure};

/// The flags of every command that runs programs.
#[derive(clap::Args, Clone, Default)]
pub(super) struct FolderArgs {
    #[command(flatten)]
    pub toolchains: ToolchainArgs,
}

fn not_built<T>() -> Result<T, Failure> {
    Err(Failure::new("problem folders are not built yet"))
}

pub(super) fn verify(_: &Path, _: &SearchArgs, _: &FolderArgs) -> Result<Exit, Failure> {
    not_built()
}

pub(super) fn generate(
    _: &Path,
    _family: Option<&str>,
    _: &Output,
    _: &FolderArgs,
) -> Result<(), Failure> {
    not_built()
}

pub(super) fn describe(_: &Path) -> Result<String, Failure> {
    not_built()
}

/// `file` is `None` for standard input.
pub(super) fn solve(_: &Path, _file: Option<&Path>, _: &FolderArgs) -> Result<Exit, Failure> {
    not_built()
}

/// No files means standard input.
pub(super) fn validate(
    _: &Path,
    _files: &[std::path::PathBuf],
    _: &FolderArgs,
) -> Result<Exit, Failure> {
    not_built()
}
