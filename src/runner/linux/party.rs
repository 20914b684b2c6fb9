//! One side of a dialogue: a fresh process or a case in a warm one, under its limits.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};

use super::descriptors;
use super::family::{Activity, Family};
use super::process::{Ended, Process};
use super::scratch::Scratch;
use super::warm::Server;
use super::watch::Watch;
use super::wire::Wire;
use crate::runner::request::Request;
use crate::runner::{End, Run, RunError, Start};

enum Host {
    Fresh(Process),
    Warm(Server),
}

impl Host {
    fn process(&self) -> &Process {
        match self {
            Self::Fresh(process) | Self::Warm(Server { process, .. }) => process,
        }
    }

    fn process_mut(&mut self) -> &mut Process {
        match self {
            Self::Fresh(process) | Self::Warm(Server { process, .. }) => process,
        }
    }
}

pub(super) struct Party<'a> {
    pub request: &'a Request<'a>,
    host: Host,
    watch: Watch<'a>,
    /// With whether its warm runner can run another case.
    ended: Option<(Ended, bool)>,
    /// What its input has had no room for.
    pub inbox: VecDeque<u8>,
    printed: u64,
}

impl<'a> Party<'a> {
    /// In `server`, if there is one.
    pub fn start(
        request: &'a Request<'a>,
        scratch: &Scratch,
        server: Option<Server>,
    ) -> Result<Self, RunError> {
        let (watch, host) = match server {
            Some(mut server) => (server.begin(request)?, Host::Warm(server)),
            None => {
                let mut command = (request.command)(Start::Fresh);
                command.args(request.args);
                let watch = Watch::new(
                    request,
                    request.limits.cpu + request.start_up,
                    Duration::ZERO,
                );
                (
                    watch,
                    Host::Fresh(scratch.spawn(command, request, b"", &[])?),
                )
            }
        };
        Ok(Self {
            request,
            host,
            watch,
            ended: None,
            inbox: VecDeque::new(),
            printed: 0,
        })
    }

    fn wire(&self) -> &Wire {
        self.host
            .process()
            .streams
            .wire
            .as_ref()
            .expect("a party has pipes")
    }

    pub fn is_warm(&self) -> bool {
        matches!(self.host, Host::Warm(_))
    }

    pub fn end(&self) -> Option<End> {
        self.ended.as_ref().map(|(ended, _)| ended.end)
    }

    /// What to wait for, with its output if that `is_heard`.
    pub fn events(&self, is_heard: bool) -> Vec<PollFd<'_>> {
        let replies = match &self.host {
            Host::Warm(server) => Some(server.replies()),
            Host::Fresh(_) => None,
        };
        let readable = [
            self.host.process().end_signal(),
            replies,
            is_heard.then(|| self.wire().output()),
        ];
        let readable = readable.into_iter().flatten().map(|fd| (fd, PollFlags::IN));
        let writable = self.wire().input().filter(|_| !self.inbox.is_empty());
        let all = readable.chain(writable.map(|fd| (fd, PollFlags::OUT)));
        let all = all.filter(|_| self.ended.is_none());
        all.map(|(fd, flags)| PollFd::from_borrowed_fd(fd, flags))
            .collect()
    }

    /// Sees whether it has ended by itself.
    pub fn notice_end(&mut self) -> Result<(), RunError> {
        if self.ended.is_some() {
            return Ok(());
        }
        if let Host::Warm(server) = &mut self.host
            && server
                .process
                .wait(Some(server.replies()), Duration::ZERO)?
        {
            self.ended = Some(server.take_reply(&self.watch)?);
        } else if let Some(ended) = self.watch.ended(self.host.process_mut())? {
            let end = self.watch.judge(&ended);
            self.ended = Some((Ended { end, ..ended }, false));
        }
        Ok(())
    }

    /// The limit that it has broken, if any. It still runs then. A sleep that `is_excused` does not count.
    pub fn broken_limit(&mut self, is_excused: bool) -> Result<Option<End>, RunError> {
        self.watch.is_excused |= is_excused;
        Ok(match self.ended {
            Some(_) => None,
            None if self.printed > self.request.limits.output => Some(End::OutputLimit),
            None => self.watch.broken_limit(self.host.process())?,
        })
    }

    pub fn stop(&mut self, end: End) {
        if self.ended.is_none() {
            self.host.process_mut().kill();
            let (cpu, peak_memory) = (self.watch.spent, self.watch.peak_memory);
            self.ended = Some((
                Ended {
                    end,
                    cpu,
                    peak_memory,
                },
                false,
            ));
        }
    }

    /// Puts `end` in the place of its own.
    pub fn overrule(&mut self, end: End) {
        self.ended.iter_mut().for_each(|(ended, _)| ended.end = end);
    }

    pub fn activity(&self) -> Activity {
        match self.ended {
            Some(_) => Activity::Sleeping,
            None => Family::of(self.host.process().id()).activity(),
        }
    }

    pub fn receive(&mut self) -> io::Result<Vec<u8>> {
        let said = self.wire().receive()?;
        self.printed += said.len() as u64;
        Ok(said)
    }

    /// Passes on what there is room for, and tells whether there was any.
    pub fn deliver(&mut self) -> io::Result<bool> {
        let count = match self.inbox.as_slices().0 {
            [] => 0,
            _ if self.ended.is_some() => self.inbox.len(),
            bytes => self.wire().send(bytes)?,
        };
        self.inbox.drain(..count);
        Ok(count > 0)
    }

    pub fn has_unread_input(&self) -> io::Result<bool> {
        Ok(self.ended.is_none() && (!self.inbox.is_empty() || self.wire().has_unread_input()?))
    }

    pub fn is_input_open(&self) -> bool {
        self.wire().input().is_some()
    }

    /// Does nothing until it has got all that was said.
    pub fn close_input(&mut self) {
        let wire = self.host.process_mut().streams.wire.as_mut();
        wire.filter(|_| self.inbox.is_empty())
            .map(Wire::close_input);
    }

    /// Its run, and its warm runner if that can run another case. It must have ended.
    pub fn finish(self, scratch: &Scratch) -> Result<(Run, Option<Server>), RunError> {
        let (ended, is_reusable) = self.ended.expect("the dialogue is over");
        let (mut run, server) = match self.host {
            Host::Warm(server) => server.finish(self.request, &ended, is_reusable)?,
            Host::Fresh(mut process) => {
                process.kill();
                let limit = self.request.limits.output;
                let mut run = process
                    .streams
                    .collect(ended.end, ended.cpu, limit, Start::Fresh)?;
                run.memory = self.watch.peak_memory.max(ended.peak_memory);
                descriptors::check(&run)?;
                scratch.check_room(self.request, &run)?;
                (run, None)
            }
        };
        if self.printed > self.request.limits.output {
            run.end = End::OutputLimit;
        }
        Ok((run, server))
    }
}
