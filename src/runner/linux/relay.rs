//! Passes a solution's output to its interactor and back, until both have ended.
//!
//! A side sees the end of its input only once the other has ended, so the order of their ends is no
//! race. Waiting for the other side is not sleeping. If both wait, both inputs are closed, and what
//! each prints then tells who has not flushed.

use std::io;
use std::time::{Duration, Instant};

use rustix::event::{Timespec, poll};
use rustix::io::Errno;

use super::family::Activity;
use super::party::Party;
use super::watch::TICK;
use crate::runner::dialogue::{Dialogue, Speaker, Stall};
use crate::runner::{End, RunError};
use crate::text::regex::regex;

/// A side that is so far ahead of the other must wait, as at a judge's pipe.
const MOST_AHEAD: usize = 1 << 20;
/// How long both must be still where a program has threads, one of which may wake by itself.
const THREADS_AT_REST: Duration = Duration::from_secs(1);
/// What a solution gets to end by itself once it is judged, so that its warm runner is kept.
const WARM_GRACE: Duration = Duration::from_millis(30);
/// What a fresh one gets to print what it has held back.
const TIME_TO_FLUSH: Duration = Duration::from_secs(1);

pub(super) struct Relay<'a, 'p> {
    solution: &'p mut Party<'a>,
    interactor: &'p mut Party<'a>,
    dialogue: Dialogue,
    /// When something was last passed on, and when the limits were last looked at.
    moved: Instant,
    looked: Instant,
}

/// What only the relay has seen.
#[derive(Default)]
pub(super) struct Relayed {
    pub dialogue: Dialogue,
    pub is_interactor_first: bool,
    pub withheld: String,
}

impl<'a, 'p> Relay<'a, 'p> {
    pub fn new(solution: &'p mut Party<'a>, interactor: &'p mut Party<'a>) -> Self {
        let (dialogue, now) = (Dialogue::default(), Instant::now());
        Self {
            solution,
            interactor,
            dialogue,
            moved: now,
            looked: now,
        }
    }

    /// The interactor `accepts` by that end. After any other, the solution is not waited for.
    pub fn run(mut self, accepts: End) -> Result<Relayed, RunError> {
        while self.interactor.end().is_none() {
            self.step()?;
            if self.is_due() && self.has_stalled()? {
                return self.examine_stall();
            }
            let is_left = self.solution.end().is_some() && self.interactor.end().is_none();
            if is_left && !self.may_be_leaving() {
                self.interactor.close_input();
            }
        }
        // It may have been stopped for a limit, with words left in its pipe.
        self.pass_on()?;
        let is_interactor_first = self.solution.end().is_none()
            || self.interactor.is_input_open() && self.has_interactor_last_word();
        let (is_judged, since) = (self.interactor.end() != Some(accepts), Instant::now());
        while self.solution.end().is_none() {
            self.solution.close_input();
            if is_judged && (!self.solution.is_warm() || since.elapsed() > WARM_GRACE) {
                self.solution.stop(End::WallLimit);
            }
            self.step()?;
            if self.is_due() {
                self.looked = Instant::now();
                if let Some(end) = self.solution.broken_limit(false)? {
                    self.solution.stop(end);
                }
            }
        }
        Ok(Relayed {
            dialogue: self.dialogue,
            is_interactor_first,
            ..Relayed::default()
        })
    }

    fn is_due(&self) -> bool {
        self.looked.elapsed() >= TICK
    }

    fn has_interactor_last_word(&self) -> bool {
        self.dialogue.transcript.last_speaker() == Some(Speaker::Interactor)
    }

    /// A solution may crash on the words with which the interactor leaves, and be the quicker to end.
    fn may_be_leaving(&self) -> bool {
        matches!(self.solution.end(), Some(End::Exit(1..) | End::Signal(_)))
            && self.interactor.is_input_open()
            && self.has_interactor_last_word()
            && self.interactor.activity() == Activity::Running
    }

    fn wait(&self) -> io::Result<()> {
        let mut events = self
            .solution
            .events(self.interactor.inbox.len() < MOST_AHEAD);
        events.extend(
            self.interactor
                .events(self.solution.inbox.len() < MOST_AHEAD),
        );
        if events.is_empty() {
            return Ok(());
        }
        let timeout = Timespec::try_from(TICK).map_err(io::Error::other)?;
        match poll(&mut events, Some(&timeout)) {
            Ok(_) | Err(Errno::INTR) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// Ends are noticed first, so that all that came before one is passed on.
    fn step(&mut self) -> Result<(), RunError> {
        self.wait()?;
        self.solution.notice_end()?;
        self.interactor.notice_end()?;
        self.pass_on()?;
        Ok(())
    }

    /// Whether anything moved.
    fn pass_on(&mut self) -> io::Result<bool> {
        let mut has_moved = false;
        for speaker in [Speaker::Solution, Speaker::Interactor] {
            let (from, to) = match speaker {
                Speaker::Solution => (&mut *self.solution, &mut *self.interactor),
                Speaker::Interactor => (&mut *self.interactor, &mut *self.solution),
            };
            if to.inbox.len() < MOST_AHEAD || from.end().is_some() {
                let said = from.receive()?;
                // What a solution goes on saying by itself is no part of the dialogue.
                if speaker == Speaker::Interactor || to.end().is_none() {
                    self.dialogue.transcript.push(speaker, &said);
                }
                to.inbox.extend(&said);
                has_moved |= !said.is_empty();
            }
            has_moved |= to.deliver()?;
        }
        if has_moved {
            self.moved = Instant::now();
        }
        Ok(has_moved)
    }

    /// Holds both to their limits, and tells whether each may be waiting for the other.
    fn has_stalled(&mut self) -> Result<bool, RunError> {
        let is_lively = self.moved > self.looked;
        self.looked = Instant::now();
        let [own, other] = [&*self.solution, &*self.interactor].map(|party| match is_lively {
            true => Activity::Running,
            false => party.activity(),
        });
        let (is_behind, is_other_behind) = (
            self.solution.has_unread_input()?,
            self.interactor.has_unread_input()?,
        );
        let is_waiting =
            other == Activity::Running || own >= Activity::PartlyReading || is_other_behind;
        let is_other_waiting =
            own == Activity::Running || other >= Activity::PartlyReading || is_behind;
        if let Some(end) = self.interactor.broken_limit(is_other_waiting)? {
            self.interactor.stop(end);
        }
        let broken = self.solution.broken_limit(is_waiting && !is_behind)?;
        // Either may have spoken or ended since it was looked at.
        self.solution.notice_end()?;
        self.interactor.notice_end()?;
        let is_still = !self.pass_on()?
            && !is_behind
            && !is_other_behind
            && self.solution.end().or(self.interactor.end()).is_none();
        let (limit, rest) = (self.solution.request.limits.cpu, self.moved.elapsed());
        let has_stalled = match own.min(other) {
            Activity::Reading => true,
            Activity::PartlyReading => rest > THREADS_AT_REST.min(limit),
            Activity::Polling => rest > limit,
            Activity::Running | Activity::Sleeping => false,
        };
        if is_still && (has_stalled || broken == Some(End::WallLimit)) {
            self.dialogue.stall = has_stalled.then_some(Stall::Deadlock);
            return Ok(true);
        }
        if let Some(end) = broken.filter(|_| self.solution.end().is_none()) {
            self.solution.stop(end);
            // A slow interactor would take long over a flood that no longer matters.
            self.interactor.inbox.clear();
        }
        Ok(false)
    }

    /// Closes both inputs. Neither hears the other any more.
    fn examine_stall(mut self) -> Result<Relayed, RunError> {
        let patience = match self.solution.is_warm() {
            true => WARM_GRACE,
            false => TIME_TO_FLUSH,
        };
        let (mut late, since) = ([Vec::new(), Vec::new()], Instant::now());
        self.solution.close_input();
        self.interactor.close_input();
        while self.solution.end().and(self.interactor.end()).is_none() {
            self.wait()?;
            for (party, late) in [&mut *self.solution, &mut *self.interactor]
                .into_iter()
                .zip(&mut late)
            {
                party.notice_end()?;
                late.extend(party.receive()?);
                if late.len() > MOST_AHEAD {
                    party.stop(End::OutputLimit);
                }
            }
            if self.solution.end().is_some_and(|end| end != End::WallLimit) {
                self.dialogue.stall = Some(Stall::Deadlock);
            } else if since.elapsed() > patience {
                self.solution.stop(End::WallLimit);
            }
            if let Some(end) = self.interactor.broken_limit(false)? {
                self.interactor.stop(end);
            }
        }
        self.solution.overrule(End::WallLimit);
        let [unflushed, mut withheld] =
            late.map(|it| String::from_utf8_lossy(&it).trim().to_owned());
        if let Some(line) = unflushed.lines().next() {
            self.dialogue.stall = Some(Stall::Unflushed(line.to_owned()));
        }
        // With nothing to reply to, that is its protest at the end of its input.
        let protest = regex!(r"(?i)^(?:-1|.*\b(?:error|wrong|invalid|fail\w*|eof)\b.*)$");
        if protest.is_match(&withheld)
            && self.dialogue.transcript.last_speaker() != Some(Speaker::Solution)
        {
            withheld.clear();
        }
        Ok(Relayed {
            dialogue: self.dialogue,
            is_interactor_first: false,
            withheld,
        })
    }
}
