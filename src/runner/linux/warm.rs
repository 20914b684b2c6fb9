//! A driver that waits in a started process and runs one case on request.
//!
//! `GRIDCHECK_SERVE` gives the driver two descriptors: requests and replies. The standard streams
//! are the case's own, and are reset between requests.
//!
//! - A request is a length (four bytes, little-endian) and that many bytes of arguments, each
//!   ended by a zero byte.
//! - A reply is one line in one write: `STATUS MICROSECONDS KILOBYTES SPOILED`. The status is as
//!   `wait` gives it. CPU time and peak memory are a forked child's, or 0. `SPOILED` is 1 if the
//!   case left something behind, and the driver is then replaced.
//! - The driver sends one reply unasked, when it is ready. If it dies during a case, its end is
//!   the case's.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::time::{Duration, Instant};

use rustix::fs::{OFlags, fcntl_setfl};

use super::family::Family;
use super::process::{Caps, Ended, Process, cpu_time, end_of};
use super::scratch::Scratch;
use super::watch::{TICK, Watch};
use crate::runner::request::Request;
use crate::runner::{Run, RunError, Start};

const START_UP: Duration = Duration::from_secs(10);
/// A case can write the driver's reply, so we look for ourselves too, though not after each.
const BETWEEN_AUDITS: Duration = Duration::from_millis(50);

pub(super) struct Server {
    pub process: Process,
    requests: PipeWriter,
    replies: PipeReader,
    caps: Caps,
    /// When it was last seen to have left nothing running.
    audited: Instant,
    /// The driver's ends, held so that its death is neither SIGPIPE nor an endless hang-up.
    _far_ends: (PipeReader, PipeWriter),
}

impl Server {
    /// `None` if the driver does not get ready.
    pub fn start(request: &Request<'_>, scratch: &Scratch) -> Result<Option<Self>, RunError> {
        let ((far_requests, requests), (replies, far_replies)) = (io::pipe()?, io::pipe()?);
        // A driver that stops reading must not hold us up.
        fcntl_setfl(&requests, OFlags::NONBLOCK).map_err(io::Error::from)?;
        let shared = [far_requests.as_raw_fd(), far_replies.as_raw_fd()];
        let mut command = (request.command)(Start::Warm);
        command.env("GRIDCHECK_SERVE", shared.map(|fd| fd.to_string()).join(" "));
        let mut server = Self {
            process: scratch.spawn(command, request, b"", &shared)?,
            requests,
            replies,
            caps: Caps::new(request.limits),
            audited: Instant::now(),
            _far_ends: (far_requests, far_replies),
        };
        let (_, is_ready) = server.await_reply(Watch::new(request, START_UP, Duration::ZERO))?;
        Ok(is_ready.then_some(server))
    }

    /// Whether it was started for the same streams, and the same memory and output limits.
    pub fn suits(&self, request: &Request<'_>) -> bool {
        self.caps == Caps::new(request.limits)
            && self.process.streams.wire.is_some() == request.is_piped
    }

    /// Runs one case, and gives the server back if it can run another.
    pub fn run(mut self, request: &Request<'_>) -> Result<(Run, Option<Self>), RunError> {
        let watch = self.begin(request)?;
        let (ended, is_reusable) = self.await_reply(watch)?;
        self.finish(request, &ended, is_reusable)
    }

    pub fn begin<'a>(&mut self, request: &'a Request<'a>) -> io::Result<Watch<'a>> {
        let Request { args, limits, .. } = request;
        let args: Vec<u8> = args.iter().flat_map(|arg| arg.bytes().chain([0])).collect();
        self.process.streams.reset(request.input)?;
        let watch = Watch::new(request, limits.cpu, cpu_time(self.process.id()));
        self.requests
            .write_all(&[&(args.len() as u32).to_le_bytes(), &args[..]].concat())?;
        Ok(watch)
    }

    pub fn finish(
        mut self,
        request: &Request<'_>,
        ended: &Ended,
        mut is_reusable: bool,
    ) -> Result<(Run, Option<Self>), RunError> {
        if is_reusable && self.audited.elapsed() > BETWEEN_AUDITS {
            self.audited = Instant::now();
            let family = Family::of(self.process.id());
            is_reusable = family.0.len() == 1 && !family.is_too_large();
        }
        if !is_reusable {
            self.process.kill();
        }
        let (streams, limit) = (&self.process.streams, request.limits.output);
        let mut run = streams.collect(ended.end, ended.cpu, limit, Start::Warm)?;
        run.memory = ended.peak_memory;
        Ok((run, is_reusable.then_some(self)))
    }

    /// Readable once a case has ended.
    pub fn replies(&self) -> BorrowedFd<'_> {
        self.replies.as_fd()
    }

    /// How the case ended, and whether the driver can run another.
    fn await_reply(&mut self, mut watch: Watch<'_>) -> Result<(Ended, bool), RunError> {
        while !self.process.wait(Some(self.replies()), TICK)? {
            if let Some(ended) = watch.look(&mut self.process)? {
                return Ok((ended, false));
            }
        }
        Ok(self.take_reply(&watch)?)
    }

    /// The same once the reply is there.
    pub fn take_reply(&mut self, watch: &Watch<'_>) -> io::Result<(Ended, bool)> {
        let (mut ended, is_spoiled) = self.read_reply()?;
        if ended.cpu.is_zero() {
            ended.cpu = watch.cpu_of(&self.process);
        }
        ended.cpu = ended.cpu.max(watch.spent);
        ended.end = watch.judge(&ended);
        Ok((ended, !is_spoiled))
    }

    /// How the case ended, and whether it spoiled the driver.
    fn read_reply(&mut self) -> io::Result<(Ended, bool)> {
        let mut line = [0; 128];
        let length = self.replies.read(&mut line)?;
        let line = String::from_utf8_lossy(&line[..length]);
        let fields = line.split_whitespace().map_while(|it| it.parse().ok());
        let [status, microseconds, kilobytes, spoiled] = Vec::<u64>::from_iter(fields)[..] else {
            return Err(io::Error::other(format!("a warm runner replied {line:?}")));
        };
        let ended = Ended {
            end: end_of(status as i32),
            cpu: Duration::from_micros(microseconds),
            peak_memory: kilobytes.saturating_mul(1024),
        };
        Ok((ended, spoiled != 0))
    }
}
