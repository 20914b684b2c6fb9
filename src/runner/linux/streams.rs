//! A process's input and outputs, as files in memory.
//!
//! Unlike pipes they can be sought and need no draining, and a child that keeps one open stalls
//! nothing. `RLIMIT_FSIZE` caps them.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::fs::FileExt;
use std::process::Command;
use std::time::Duration;

use rustix::fs::{MemfdFlags, OFlags, fcntl_setfl, memfd_create};

use super::wire::Wire;
use crate::runner::{End, Run, Start};

/// How much is kept from each end of an output that is only shown.
const EXCERPT: u64 = 4096;

pub(super) struct Streams {
    stdin: File,
    stdout: File,
    stderr: File,
    /// Where a driver writes what the function returned.
    result: File,
    /// Takes the place of the standard input and output in a dialogue.
    pub wire: Option<Wire>,
}

fn memory_file() -> io::Result<File> {
    Ok(memfd_create("gridcheck", MemfdFlags::CLOEXEC)?.into())
}

impl Streams {
    pub fn new(is_piped: bool) -> io::Result<Self> {
        let output = || -> io::Result<File> {
            let file = memory_file()?;
            fcntl_setfl(&file, OFlags::APPEND)?;
            Ok(file)
        };
        Ok(Self {
            stdin: memory_file()?,
            stdout: output()?,
            stderr: output()?,
            result: output()?,
            wire: is_piped.then(Wire::new).transpose()?,
        })
    }

    /// Gives `command` these streams. The child must also inherit the descriptor returned.
    pub fn attach(&self, command: &mut Command) -> io::Result<RawFd> {
        match &self.wire {
            Some(wire) => wire.attach(command)?,
            None => {
                _ = command
                    .stdin(self.stdin.try_clone()?)
                    .stdout(self.stdout.try_clone()?)
            }
        }
        command.stderr(self.stderr.try_clone()?);
        command.env("GRIDCHECK_RESULT", self.result.as_raw_fd().to_string());
        Ok(self.result.as_raw_fd())
    }

    /// Makes ready for a run on `input`.
    pub fn reset(&mut self, input: &[u8]) -> io::Result<()> {
        self.wire.as_mut().map_or(Ok(()), Wire::reset)?;
        self.stdin.write_all_at(input, 0)?;
        self.stdin.set_len(input.len() as u64)?;
        (&self.stdin).rewind()?;
        for output in [&self.stdout, &self.stderr, &self.result] {
            if length(output)? > 0 {
                output.set_len(0)?;
            }
        }
        Ok(())
    }

    /// Whether a process has read from the descriptor, whose position it shares with us.
    pub fn input_was_read(&self) -> io::Result<bool> {
        Ok((&self.stdin).stream_position()? > 0)
    }

    pub fn longest_output(&self) -> io::Result<u64> {
        Ok(length(&self.stdout)?.max(length(&self.stderr)?))
    }

    /// Reads what a run wrote. Too much output outranks the crash that the cap then caused.
    pub fn collect(&self, end: End, cpu: Duration, limit: u64, start: Start) -> io::Result<Run> {
        let (printed, errors) = (length(&self.stdout)?, length(&self.stderr)?);
        let is_too_long = printed.max(errors) > limit || end == End::Signal(libc::SIGXFSZ);
        let end = if is_too_long { End::OutputLimit } else { end };
        let kept = match end {
            End::Exit(_) | End::Signal(_) => printed,
            _ => printed.min(EXCERPT),
        };
        let result = read(&self.result, 0, length(&self.result)?.min(limit))?;
        Ok(Run {
            written: Vec::new(),
            dialogue: None,
            end,
            stdout: read(&self.stdout, 0, kept)?,
            stderr: excerpt(&self.stderr, errors)?,
            result: (!result.is_empty()).then(|| String::from_utf8_lossy(&result).into_owned()),
            notes: Vec::new(),
            refusal: None,
            cpu,
            memory: 0,
            start,
        })
    }
}

fn length(file: &File) -> io::Result<u64> {
    Ok(rustix::fs::fstat(file)?.st_size as u64)
}

fn read(file: &File, from: u64, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; count as usize];
    if count > 0 {
        let read = file.read_at(&mut bytes, from)?;
        bytes.truncate(read);
    }
    Ok(bytes)
}

fn excerpt(file: &File, length: u64) -> io::Result<String> {
    let bytes = if length <= 2 * EXCERPT {
        read(file, 0, length)?
    } else {
        let end = read(file, length - EXCERPT, EXCERPT)?;
        [read(file, 0, EXCERPT)?, b"\n...\n".to_vec(), end].concat()
    };
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
