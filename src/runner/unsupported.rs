//! Stands in for the process code on systems other than Linux.

use std::io;
use std::path::Path;
use std::process::Command;

use super::request::Request;
use super::sandbox::Reach;
use super::{Cancel, Conversation, End, Run, RunError, Start};

fn unsupported() -> RunError {
    let advice = "running source files needs Linux (on Windows, use WSL 2)";
    io::Error::new(io::ErrorKind::Unsupported, advice).into()
}

pub(super) fn check_support(_: bool) -> Result<(), RunError> {
    Err(unsupported())
}

pub(super) fn run_tool(_: &mut Command, _: Option<&Reach>, _: &Cancel) -> Result<Run, RunError> {
    Err(unsupported())
}

#[derive(Default)]
pub(crate) struct Worker {}

impl Worker {
    pub fn share(&mut self, _: &Path) {}

    pub(super) fn converse<'a>(
        _: [(&mut Self, &'a Request<'a>); 2],
        _: [Start; 2],
        _: End,
    ) -> Result<Conversation, RunError> {
        Err(unsupported())
    }

    pub(super) fn run(&mut self, _: &Request<'_>, _: Start) -> Result<Run, RunError> {
        Err(unsupported())
    }
}
