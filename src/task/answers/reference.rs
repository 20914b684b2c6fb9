//! Gives the right answers.

use std::sync::Arc;
use std::time::Duration;

use crate::call::Value;
use crate::engine::{Error, Verdict};
use crate::runner::{End, Limits, Run, Start, Worker};
use crate::task::checker::Interactor;
use crate::task::program::OwnProgram;
use crate::task::{Occasion, PartDefect, Title};

pub(in crate::task) trait Reference: Send + Sync {
    fn title(&self) -> Title;

    /// The user's program behind it, if there is one.
    fn program(&self) -> Option<&OwnProgram> {
        None
    }

    /// The answer to `input`, without trailing space. `occasion` names the input in an error.
    fn answer(
        &self,
        worker: &mut Worker,
        input: &str,
        start: Start,
        occasion: &dyn Fn() -> Occasion,
    ) -> Result<String, Error>;

    /// The same, or `None` if `input` is too much for it in `time`, or for its memory or its stack.
    fn answer_within(
        &self,
        worker: &mut Worker,
        input: &str,
        _time: Duration,
        occasion: &dyn Fn() -> Occasion,
    ) -> Result<Option<String>, Error> {
        self.answer(worker, input, Start::Warm, occasion).map(Some)
    }

    /// A time limit that it meets on `input`, with little to spare.
    fn least_time(
        &self,
        _: &mut Worker,
        _input: &str,
        _occasion: &dyn Fn() -> Occasion,
    ) -> Result<Duration, Error> {
        Ok(Duration::ZERO)
    }
}

/// What a runtime calls a recursion or a list that is too large for it.
const OUT_OF_ROOM: [&str; 4] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack",
    "OverflowError: cannot fit",
];
const SIGSEGV: i32 = 11;
/// Below this size, a bad memory access is no array that a brute force made too short.
const SMALL_BYTES: usize = 40;

/// A program that gives answers.
pub(in crate::task) struct RightSolution {
    pub own: OwnProgram,
    /// Whether the spaces and empty lines at the end of an answer are part of it.
    pub keeps_spacing: bool,
    pub interactor: Option<Arc<Interactor>>,
}

impl Reference for RightSolution {
    fn title(&self) -> Title {
        self.own.title.clone()
    }

    fn program(&self) -> Option<&OwnProgram> {
        Some(&self.own)
    }

    fn answer(
        &self,
        worker: &mut Worker,
        input: &str,
        start: Start,
        occasion: &dyn Fn() -> Occasion,
    ) -> Result<String, Error> {
        self.answer_of(&self.run(worker, input, start, occasion)?, occasion)
    }

    fn answer_within(
        &self,
        worker: &mut Worker,
        input: &str,
        time: Duration,
        occasion: &dyn Fn() -> Occasion,
    ) -> Result<Option<String>, Error> {
        let allowed = self.own.program.allowed(&self.own.limits);
        let limits = Limits {
            cpu: allowed.cpu.min(time),
            ..allowed
        };
        let run = match &self.interactor {
            Some(interactor) => {
                interactor.talk((&self.own.program, worker, &limits), input, Start::Warm)?
            }
            None => self
                .own
                .run_allowed(&limits, worker, input, &[], Start::Warm)?,
        };
        match run.end {
            _ if fails_dialogue(&run) => {
                self.answer(worker, input, Start::Warm, occasion).map(Some)
            }
            End::Exit(0) => self.answer_of(&run, occasion).map(Some),
            End::Signal(SIGSEGV) if input.len() > SMALL_BYTES => Ok(None),
            End::Exit(_) | End::Signal(_)
                if !OUT_OF_ROOM.iter().any(|sign| run.stderr.contains(sign)) =>
            {
                self.answer(worker, input, Start::Warm, occasion).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn least_time(
        &self,
        worker: &mut Worker,
        input: &str,
        occasion: &dyn Fn() -> Occasion,
    ) -> Result<Duration, Error> {
        let (run, program) = (
            self.run(worker, input, Start::Warm, occasion)?,
            &self.own.program,
        );
        Ok(run.cpu.saturating_sub(program.start_up(run.start)) + program.shortest_time_limit())
    }
}

impl RightSolution {
    fn run(
        &self,
        worker: &mut Worker,
        input: &str,
        start: Start,
        occasion: &dyn Fn() -> Occasion,
    ) -> Result<Run, Error> {
        let run = match &self.interactor {
            None => self.own.run_to_succeed(worker, input, &[], start)?,
            Some(interactor) => {
                let (program, limits) = (
                    &self.own.program,
                    &self.own.program.allowed(&self.own.limits),
                );
                match interactor.talk((program, worker, limits), input, start)? {
                    run if run.is_accepted() || run.start == Start::Fresh => run,
                    _ => interactor.talk((program, worker, limits), input, Start::Fresh)?,
                }
            }
        };
        match &run.dialogue {
            Some(dialogue) if fails_dialogue(&run) => Err(Error::from(PartDefect::FailsDialogue {
                solution: self.title(),
                verdict: if run.end.is_success() {
                    Verdict::WrongAnswer
                } else {
                    Verdict::TimeLimit
                },
                occasion: occasion(),
                dialogue: dialogue.clone(),
            })),
            _ if run.end.is_success() => Ok(run),
            _ => Err(self.own.failure(&run, occasion())),
        }
    }

    fn answer_of(&self, run: &Run, occasion: &dyn Fn() -> Occasion) -> Result<String, Error> {
        if self.own.program.entry().signature().is_none() {
            let output = String::from_utf8_lossy(&run.stdout);
            return Ok(as_answer(&output, self.keeps_spacing));
        }
        match run.result.as_deref().map(|it| it.trim_end().to_owned()) {
            Some(result) if Value::parse(&result).is_ok() => Ok(result),
            result => Err(PartDefect::NoResult(self.title(), result, occasion()).into()),
        }
    }
}

fn fails_dialogue(run: &Run) -> bool {
    let mut dialogue = run.dialogue.iter();
    dialogue.any(|it| it.objection.is_some() || it.stall.is_some())
}

/// A program's output as an answer. Only one that keeps its spacing may have a final line end.
pub(in crate::task) fn as_answer(output: &str, keeps_spacing: bool) -> String {
    match keeps_spacing {
        true => output.to_owned(),
        false => output.trim_ascii_end().to_owned(),
    }
}
