//! A process's standard input and output as pipes, for a dialogue.
//!
//! We hold every end, so neither side gets SIGPIPE, and a process sees the end of its input only when
//! we say so. A warm runner keeps its pipes, and its input is opened anew for each case.

use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::process::Command;

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::ioctl_fionread;

pub(super) struct Wire {
    far_input: PipeReader,
    input: Option<File>,
    output: PipeReader,
    far_output: PipeWriter,
}

impl Wire {
    pub fn new() -> io::Result<Self> {
        let ((far_input, input), (output, far_output)) = (io::pipe()?, io::pipe()?);
        fcntl_setfl(&input, OFlags::NONBLOCK)?;
        let input = Some(OwnedFd::from(input).into());
        Ok(Self {
            far_input,
            input,
            output,
            far_output,
        })
    }

    pub fn attach(&self, command: &mut Command) -> io::Result<()> {
        command.stdin(self.far_input.try_clone()?);
        command.stdout(self.far_output.try_clone()?);
        Ok(())
    }

    /// Drops what the last case left, and opens the input again.
    pub fn reset(&mut self) -> io::Result<()> {
        drain(&self.far_input)?;
        drain(&self.output)?;
        if self.input.is_none() {
            let path = format!("/proc/self/fd/{}", self.far_input.as_raw_fd());
            let input = File::options().write(true).open(path)?;
            fcntl_setfl(&input, OFlags::NONBLOCK)?;
            self.input = Some(input);
        }
        Ok(())
    }

    /// Writes as much of `bytes` as there is room for, and gives that count.
    pub fn send(&self, bytes: &[u8]) -> io::Result<usize> {
        match self.input.as_ref().map(|mut input| input.write(bytes)) {
            None => Ok(bytes.len()),
            Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => Ok(0),
            Some(written) => written,
        }
    }

    /// What the process has printed since the last call.
    pub fn receive(&self) -> io::Result<Vec<u8>> {
        drain(&self.output)
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn has_unread_input(&self) -> io::Result<bool> {
        Ok(ioctl_fionread(&self.far_input)? > 0)
    }

    pub fn input(&self) -> Option<BorrowedFd<'_>> {
        self.input.as_ref().map(AsFd::as_fd)
    }

    pub fn output(&self) -> BorrowedFd<'_> {
        self.output.as_fd()
    }
}

fn drain(mut pipe: &PipeReader) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; ioctl_fionread(pipe)? as usize];
    if !bytes.is_empty() {
        let count = pipe.read(&mut bytes)?;
        bytes.truncate(count);
    }
    Ok(bytes)
}
