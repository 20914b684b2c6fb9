//! Starts, watches and ends processes.

mod confine;
mod descriptors;
mod family;
mod party;
mod process;
mod relay;
mod scratch;
mod streams;
mod warm;
mod watch;
mod wire;
mod worker;

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use super::sandbox::Reach;
use super::temp_folder::says_disk_is_full;
use super::{Cancel, End, MB, Run, RunError, Start};
use family::Family;
use process::{Caps, Process};
use watch::TICK;
pub(crate) use worker::Worker;

/// Wall time for a compiler, long enough for a loaded machine.
const TOOL_TIME: Duration = Duration::from_secs(180);
const TOOL_MEMORY: u64 = 8192 * MB;

pub(super) fn check_support(confines: bool) -> Result<(), RunError> {
    descriptors::raised_limit();
    if confines {
        confine::check_support()?;
    }
    Ok(())
}

/// Runs a compiler or another tool. Without a `reach` it has the user's own rights.
pub(super) fn run_tool(
    command: &mut Command,
    reach: Option<&Reach>,
    cancel: &Cancel,
) -> Result<Run, RunError> {
    let caps = Caps {
        file_size: 1024 * MB,
        data: TOOL_MEMORY,
        stack: None,
    };
    let mut process = Process::spawn(command, Some(b""), &[], caps, reach)?;
    let started = Instant::now();
    let end = loop {
        process.wait(None, 4 * TICK)?;
        cancel.check()?;
        if let Some(ended) = process.ended()? {
            break ended.end;
        } else if started.elapsed() > TOOL_TIME {
            break End::WallLimit;
        } else if process.streams.longest_output()? > 16 * MB {
            break End::OutputLimit;
        }
        let family = Family::of(process.id());
        if reach.is_some() && family.is_too_large() {
            break End::ProcessLimit;
        } else if family.memory_over(TOOL_MEMORY).is_some() {
            break End::MemoryLimit;
        }
    };
    process.kill();
    let run = process
        .streams
        .collect(end, Duration::ZERO, u64::MAX, Start::Fresh)?;
    descriptors::check(&run)?;
    // A quoted line of the source may hold the same words.
    let is_about_disk = |line: &str| says_disk_is_full(line) && !line.contains('"');
    if !end.is_success() && run.stderr.lines().any(is_about_disk) {
        return Err(io::Error::from_raw_os_error(libc::ENOSPC).into());
    }
    Ok(run)
}
