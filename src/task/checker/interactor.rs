//! The program that talks to a solution, and judges it. A case is its hidden input. What it leaves
//! for a checker, which is usually nothing, is the solution's output.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::Mutex;

use super::CheckerWorker;
use super::feedback::{ACCEPTS, REJECTS};
use super::one_function::program_of_interact;
use super::program::REJECTIONS;
use crate::engine::{Error, lock};
use crate::runner::{
    Conversation, End, Entry, Limits, Partner, Program, Run, RunError, Start, Worker, crash,
};
use crate::task::program::{OwnBuilder, OwnProgram, read_text};
use crate::task::validity::NONSENSE;
use crate::task::{Occasion, PartDefect, Role};
use crate::text::regex::regex;
use crate::text::steady_hash;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::task) enum Protocol {
    /// `interactor INPUT OUTPUT [ANSWER]`, which exits as a checker does.
    Testlib,
    Kattis,
}

/// What it is given beside an input.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(in crate::task) struct Setup {
    pub answer: Option<String>,
    pub arguments: Vec<String>,
}

pub(crate) struct Interactor {
    pub(in crate::task) own: OwnProgram,
    protocol: Protocol,
    /// By the hash of a test, which must pass under all of them.
    pub(in crate::task) of_tests: HashMap<u64, Vec<Setup>>,
    /// Any other input must pass under one of these.
    pub(in crate::task) of_new_cases: Vec<Setup>,
    /// Whoever runs a program borrows one for the dialogue.
    idle: Mutex<Vec<CheckerWorker>>,
}

/// The solution's side of a dialogue.
type Side<'a> = (&'a Program, &'a mut Worker, &'a Limits);

impl Interactor {
    pub(in crate::task) fn new(own: OwnProgram, protocol: Protocol) -> Self {
        Self {
            own,
            protocol,
            of_tests: HashMap::new(),
            of_new_cases: vec![Setup::default()],
            idle: Mutex::default(),
        }
    }

    /// That in the file at `path`: a function, or a program whose source shows its protocol.
    pub(in crate::task) fn build(own: &OwnBuilder, path: &Path) -> Result<Self, Error> {
        let function = program_of_interact(path);
        let source = function.clone().map_or_else(|| read_text(path), Ok)?;
        let is_kattis = function.is_none()
            && !source.contains("testlib")
            && (source.contains("validate.h")
                || regex!(r"\b42\b").is_match(&source) && regex!(r"\b43\b").is_match(&source));
        let program = own.build_text(Role::Interactor, path, &source, &Entry::Program)?;
        Ok(Self::new(
            program,
            if is_kattis {
                Protocol::Kattis
            } else {
                Protocol::Testlib
            },
        ))
    }

    fn accepts(&self) -> End {
        End::Exit(match self.protocol {
            Protocol::Testlib => 0,
            Protocol::Kattis => ACCEPTS,
        })
    }

    /// The solution's run, with its dialogue. Any failure of the interactor is an error.
    pub fn talk(
        &self,
        (program, worker, limits): Side<'_>,
        input: &str,
        start: Start,
    ) -> Result<Run, Error> {
        let own = self.of_tests.get(&steady_hash(input));
        let mut files = lock(&self.idle).pop().unwrap_or_default();
        let mut last = None;
        for setup in own.unwrap_or(&self.of_new_cases) {
            let mut talk = |start| {
                self.talk_once(&mut files, (program, worker, limits), (input, setup), start)
            };
            let run = match talk(start) {
                Err(Error::Problem(_)) if start == Start::Warm && self.own.program.runs_warm() => {
                    let run = talk(Start::Fresh)?;
                    self.own.program.stop_running_warm();
                    run
                }
                run => run?,
            };
            let is_right = last.insert(run).is_accepted();
            if is_right != own.is_some() {
                break;
            }
        }
        lock(&self.idle).push(files);
        last.ok_or_else(|| {
            Error::Harness(
                "the interactor needs an answer file, so it takes only the package's own tests"
                    .to_owned(),
            )
        })
    }

    fn arguments(
        &self,
        files: &mut CheckerWorker,
        input: &str,
        setup: &Setup,
    ) -> Result<Vec<String>, Error> {
        let answer = setup.answer.as_deref();
        let paths = match self.protocol {
            Protocol::Kattis => files.prepare_feedback(input, answer.unwrap_or_default())?,
            Protocol::Testlib => {
                let texts = [("input", input), ("output", "")].into_iter();
                files.write_all(texts.chain(answer.map(|it| ("answer", it))))?
            }
        };
        Ok([paths, setup.arguments.clone()].concat())
    }

    /// What it has written for a checker, of a run with those `arguments`.
    fn output(&self, arguments: &[String]) -> Result<Vec<u8>, Error> {
        let cannot =
            |error| Error::Harness(format!("cannot read the interactor's output: {error}"));
        match self.protocol {
            Protocol::Kattis => Ok(Vec::new()),
            Protocol::Testlib => fs::read(&arguments[1]).map_err(cannot),
        }
    }

    fn talk_once(
        &self,
        files: &mut CheckerWorker,
        (program, worker, limits): Side<'_>,
        (input, setup): (&str, &Setup),
        start: Start,
    ) -> Result<Run, Error> {
        let arguments = self.arguments(files, input, setup)?;
        let partner = Partner {
            program: &self.own.program,
            worker: files.program(0),
            args: &Vec::from_iter(arguments.iter().map(String::as_str)),
            allowed: &self.own.program.allowed(&self.own.limits),
            accepts: self.accepts(),
        };
        let talked =
            program
                .converse(worker, limits, partner, start)
                .map_err(|error| match error {
                    RunError::Cancelled => Error::Interrupted,
                    RunError::Io(error) => Error::Harness(format!(
                        "cannot run {} with {}: {error}",
                        program.file_name(),
                        self.own.title
                    )),
                });
        let Conversation {
            mut solution,
            interactor,
            mut dialogue,
            is_interactor_first,
            withheld,
        } = talked?;
        let occasion = || Occasion::Input(input.to_owned(), None);
        if !withheld.is_empty() {
            return Err(PartDefect::InteractorWithholds(
                self.own.title.clone(),
                withheld,
                occasion(),
            )
            .into());
        }
        // What it makes of a dialogue that we cut short is no fault of its own.
        let was_cut_short =
            !is_interactor_first && !matches!(solution.end, End::Exit(_) | End::Signal(_));
        match self.ruling(files, &interactor) {
            Some(None) => solution.stdout = self.output(&arguments)?,
            Some(objection) if is_interactor_first || solution.end.is_success() => {
                // What a solution does once it has been left is no mistake of its own.
                if !solution.end.is_success() {
                    (solution.end, solution.refusal) = (End::Exit(0), None);
                    solution.stderr.clear();
                }
                dialogue.objection = objection;
            }
            Some(_) => {}
            None if was_cut_short && matches!(interactor.end, End::Exit(_) | End::Signal(_)) => {}
            None => {
                let failure = self.own.failure(&interactor, occasion());
                return Err(PartDefect::in_dialogue(failure, dialogue));
            }
        }
        solution.dialogue = Some(dialogue);
        Ok(solution)
    }

    /// Its objection, if it has one. `None` if it gave no verdict.
    fn ruling(&self, files: &mut CheckerWorker, run: &Run) -> Option<Option<String>> {
        let has_crashed =
            || crash::shows_uncaught_exception(&run.stderr, self.own.program.crash_sign());
        match (self.protocol, run.end) {
            // testlib's `_pc` exits with the score, and nothing tells what a full one is.
            _ if run.stderr.starts_with("partially correct") => None,
            (_, end) if end == self.accepts() => Some(None),
            (Protocol::Kattis, End::Exit(REJECTS)) => Some(Some(files.objection_of(run))),
            (Protocol::Testlib, End::Exit(status))
                if REJECTIONS.contains(&status) && !has_crashed() =>
            {
                Some(Some(run.stderr.trim().to_owned()))
            }
            _ => None,
        }
    }

    /// Whether it would pass a solution that prints nonsense, and leave nothing for a checker.
    pub(in crate::task) fn accepts_nonsense(&self, input: &str) -> Result<bool, Error> {
        let files = &mut CheckerWorker::default();
        let own = self.of_tests.get(&steady_hash(input));
        let arguments = self.arguments(files, input, &own.unwrap_or(&self.of_new_cases)[0])?;
        let args = Vec::from_iter(arguments.iter().map(String::as_str));
        let run = self
            .own
            .run(files.program(0), NONSENSE, &args, Start::Fresh)?;
        Ok(run.end == self.accepts() && self.output(&arguments)?.is_empty())
    }
}
