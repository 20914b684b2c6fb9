//! One run, as the process code sees it. It knows no language and no judge.

use std::process::Command;
use std::time::Duration;

use super::build_dir::BuildDir;
use super::data_files::DataFiles;
use super::sandbox::Reach;
use super::{Cancel, Limits, Start};

pub(super) struct Request<'a> {
    /// Makes the command, which names the build's folder as it is then.
    pub command: &'a dyn Fn(Start) -> Command,
    pub input: &'a [u8],
    /// Whether it has pipes for a dialogue, in place of that input and of its output.
    pub is_piped: bool,
    pub args: &'a [&'a str],
    pub limits: &'a Limits,
    /// The CPU time that a fresh process gets on top of the limit.
    pub start_up: Duration,
    /// The bytes that any process gets on top of the limit.
    pub runtime_memory: u64,
    pub build: &'a BuildDir,
    /// A file of the build that runs from a copy in the scratch folder.
    pub script: Option<&'a str>,
    pub files: &'a DataFiles,
    /// What it may use beside its build and its scratch folder. `None` if it is not confined.
    pub reach: Option<&'a Reach>,
    pub cancel: &'a Cancel,
}
