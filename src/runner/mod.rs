//! Runs a source file under limits. It knows text, limits and an entry point's signature.
//!
//! ```text
//! let builder = Builder::default();                  // toolchains, include folders, cancel flag
//! let program = builder.build(path, &Entry::Program)?;
//! let mut worker = program.worker();                 // one for each thread
//! let allowed = program.allowed(&Limits::default()); // with the language's allowance
//! let run = program.run_allowed(&mut worker, b"1 2\n", &[], &allowed, Start::Warm)?;
//! ```
//!
//! A [`Run`] is what the program did. A [`RunError`] is what went wrong around it, and is never a
//! verdict. A warm run imitates a fresh one closely but not perfectly, so confirm with
//! [`Start::Fresh`] before blaming anyone.
//!
//! - `build` turns a source into a cached [`Program`], by way of its entry in `languages`. A `bundle` has several files.
//! - `program_or_function` tells which `entry` a source has, and `choosing` takes one of its functions.
//! - `checks` describes the second, checked build of C, C++ and Rust.
//! - A `judge` is one constant, with its `allowance` for slower languages and its `libraries`.
//! - In a `dialogue`, a program talks to another in place of reading an input.
//! - The `sandbox` says what a build and a run may reach.
//! - `drivers/` holds what runs beside the user's code; `linux/warm.rs` has their protocol.
//! - `linux` starts, watches and ends the processes of a `request`. Elsewhere `unsupported` stands in for it.

#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod additions;
mod allowance;
mod build;
mod build_dir;
mod bundle;
mod cache;
pub(crate) mod checks;
mod choosing;
pub(crate) mod crash;
mod crash_site;
mod data_files;
mod dialogue;
mod digest;
mod entry;
mod error;
mod judge;
mod languages;
mod libraries;
mod locate;
mod note;
mod outline;
mod program;
mod program_or_function;
mod request;
mod sandbox;
mod temp_folder;
mod toolchains;
mod variants;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod platform;
#[cfg(not(target_os = "linux"))]
#[path = "unsupported.rs"]
mod platform;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::engine::Verdict;
pub(crate) use crate::scan::file_paths::{is_answer_file, is_input_file};
pub(crate) use additions::{Additions, Declaration};
pub(crate) use allowance::{Allowance, Basis, Source};
pub(crate) use build::{Builder, LastBuild};
pub(crate) use cache::Memo;
pub(crate) use dialogue::{Conversation, Dialogue, Speaker, Stall};
pub(crate) use digest::digest;
pub(crate) use entry::{Entry, Signature};
pub(crate) use error::{BuildError, BuildFailure, RunError};
pub(crate) use judge::{Judge, PyPy};
pub(crate) use languages::{
    RowDefect, TableDefect, TableError, is_in_other_language, is_source_file, lacks_toolchain,
    language_names, load_user_languages,
};
pub(crate) use note::Note;
pub(crate) use outline::Outline;
pub(crate) use platform::Worker;
pub(crate) use program::{Partner, Program};
pub(crate) use program_or_function::looks_like_a_function;
pub(crate) use sandbox::{Refusal, Sandbox, is_header};
pub(crate) use temp_folder::TempFolder;
pub(crate) use toolchains::Toolchains;
pub(crate) use variants::Original;

/// Bytes in a megabyte, as judges count them.
pub(crate) const MB: u64 = 1 << 20;

/// One read of a file gives less than 2 GB.
pub(crate) const MOST_OUTPUT_MEGABYTES: u64 = 1_024;

/// What a confined program, or a step of its build, may have at one time.
pub(crate) const MOST_PROCESSES: usize = 64;
pub(crate) const MOST_THREADS: usize = 1_024;

/// A judge's limits as it states them for C++. A run adds its language's allowance by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub cpu: Duration,
    /// Bytes of resident memory.
    pub memory: u64,
    /// What the problem states, where that is less, and too little for blame to carry over from the judge.
    pub stated_memory: Option<u64>,
    /// Bytes on each of standard output and standard error.
    pub output: u64,
    /// Whether it may reserve any amount of memory that it does not touch, as a sanitizer must.
    pub reserves_freely: bool,
    pub cpu_basis: Basis,
    pub memory_basis: Basis,
}

impl Limits {
    pub(crate) const fn new(milliseconds: u64, megabytes: u64) -> Self {
        Self {
            cpu: Duration::from_millis(milliseconds),
            memory: megabytes.saturating_mul(MB),
            stated_memory: None,
            output: 64 * MB,
            reserves_freely: false,
            cpu_basis: Basis::Stated,
            memory_basis: Basis::Stated,
        }
    }

    /// The same where nobody states them.
    pub(crate) const fn guessed(self) -> Self {
        Self {
            cpu_basis: Basis::Guessed,
            memory_basis: Basis::Guessed,
            ..self
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new(1_000, 256).guessed()
    }
}

/// How a run gets its process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// Fresh state in the worker's waiting process, or a fresh process if the source needs one.
    Warm,
    /// A new process, started as a judge would start it.
    Fresh,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exit(i32),
    Signal(i32),
    /// It used too much CPU time.
    TimeLimit,
    /// It slept or waited for too long.
    WallLimit,
    MemoryLimit,
    OutputLimit,
    /// It had too many processes or threads.
    ProcessLimit,
}

impl End {
    pub(crate) fn is_success(self) -> bool {
        self == Self::Exit(0)
    }

    /// The verdict on a run that has not succeeded.
    pub(crate) fn as_failure(self) -> Verdict {
        match self {
            Self::Exit(_) | Self::Signal(_) | Self::ProcessLimit => Verdict::RuntimeError,
            Self::TimeLimit | Self::WallLimit => Verdict::TimeLimit,
            Self::MemoryLimit => Verdict::MemoryLimit,
            Self::OutputLimit => Verdict::OutputLimit,
        }
    }
}

/// What a program did with one input.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub end: End,
    /// All of it, unless a limit ended the run: then only its start.
    pub stdout: Vec<u8>,
    /// Its start and its end, a few KB in all, under the user's file name. Not yet escaped.
    pub stderr: String,
    /// What a function returned, a line for each call: JSON, or any other value as its language shows it.
    pub result: Option<String>,
    /// What a judge would object to in this run.
    pub notes: Vec<Note>,
    /// What the sandbox seems to have refused it.
    pub refusal: Option<Refusal>,
    /// The files that a generator wrote, by name.
    pub written: Vec<(String, Vec<u8>)>,
    pub cpu: Duration,
    /// The most resident bytes that it was seen to have. 0 where that cannot be told.
    pub memory: u64,
    /// How it really started: a warm start may fall back to a fresh one.
    pub start: Start,
    /// That with an interactor. Its `stdout` is then what the interactor leaves for a checker.
    pub dialogue: Option<Dialogue>,
}

impl Run {
    /// Whether it has ended well, and no interactor objects.
    pub(crate) fn is_accepted(&self) -> bool {
        self.end.is_success() && self.dialogue.iter().all(|it| it.objection.is_none())
    }
}

/// Once its flag is set, every build and run that shares it ends within milliseconds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cancel(pub Arc<AtomicBool>);

impl Cancel {
    fn check(&self) -> Result<(), RunError> {
        match self.0.load(Ordering::Relaxed) {
            true => Err(RunError::Cancelled),
            false => Ok(()),
        }
    }
}
