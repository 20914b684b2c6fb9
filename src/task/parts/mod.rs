//! A task put together from a generator, a validator, a reference and a checker. Its cases are text.
//!
//! A part may be a program or work in this process. Whatever goes wrong with one is a problem error.

mod answers;
mod cases;
mod checker;
mod checker_probe;
mod generator;
mod generator_program;
mod oracle;
mod pace;
mod pasted;
mod program;
mod reference;
mod running;
mod task;
#[cfg(test)]
mod tests;
mod tokens;
mod trust;
mod validator;
mod values;
mod variations;
mod witnesses;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub(crate) use checker::{Checker, CheckerWorker};
pub(crate) use generator::{Draws, Generator};
pub(crate) use generator_program::{GeneratorProgram, printed_case};
pub(crate) use pace::PassedOver;
pub(crate) use program::{OwnProgram, Source, in_parallel, name_of, on_input, read_text};
pub(crate) use reference::Reference;
pub(crate) use running::{Crew, Workers};
pub(crate) use tokens::SameTokens;
pub(crate) use validator::Validator;

use super::{Case, Facts};
use crate::call::Interface;
use crate::runner::{Builder, Limits};
use crate::statement::Description;
use crate::text::decode_lossy;

/// Why something was refused, or `None` if it was accepted.
pub(crate) type Objection = Option<String>;

/// What the four kinds of part have in common.
pub(crate) trait Part: Send + Sync {
    /// As messages name it: "the reference brute.py".
    fn title(&self) -> &str;

    /// The user's program behind it, if there is one.
    fn program(&self) -> Option<&OwnProgram> {
        None
    }

    /// All of them, if it has several.
    fn programs(&self) -> Vec<&OwnProgram> {
        Vec::from_iter(self.program())
    }
}

/// A format fills this in. A part that the [`Purpose`](super::Purpose) does not need may be absent.
pub(crate) struct Parts {
    pub facts: Facts,
    pub generators: Vec<Box<dyn Generator>>,
    pub validator: Option<Box<dyn Validator>>,
    pub reference: Option<Box<dyn Reference>>,
    pub checker: Option<Box<dyn Checker>>,
    /// Why a rejected answer may be right after all, as the checker that could tell is missing.
    pub missing_checker: Option<String>,
    /// What is promised of an input, and not checked.
    pub unchecked: Vec<String>,
    /// Whether the cases grow without regard to the reference, as a statement's do.
    pub is_open_ended: bool,
    /// What a statement says of an input, if one is used.
    pub description: Option<Arc<Description>>,
    pace: Option<pace::Pace>,
    answers: Mutex<answers::Answers>,
    /// The sources of the right solutions, the reference's first.
    pub accepted: Vec<PathBuf>,
    pub builder: Builder,
    /// The limits of its own programs.
    pub own_limits: Limits,
    /// Whether the validator refuses enough for shrinking to lean on it.
    pub validator_is_strict: bool,
    /// Whether a fixed case's answer stands as it is, as in a contest. If not, the reference must agree.
    pub trusts_stored_answers: bool,
    /// Whether the spaces and empty lines at the end of an answer reach the checker.
    pub keeps_spacing: bool,
    /// Whether its cases are variations on the fixed ones.
    varies: bool,
    /// See [`Task::examine_reference`](super::Task::examine_reference).
    pub examines_reference: bool,
    witnesses: witnesses::Witnesses,
    /// The fixed cases, and beside them where each came from.
    fixed: Vec<Case>,
    origins: Vec<Origin>,
}

#[derive(Default)]
pub(crate) struct Origin {
    pub name: String,
    /// Whether it is a file of the problem itself.
    pub is_own: bool,
    /// The name of the answer's file, and the answer.
    pub answer: Option<(String, String)>,
}

/// The solutions that come with a task, built.
#[derive(Default)]
pub(crate) struct OwnPrograms {
    /// Each with what to say if it agrees with the reference.
    pub accepted: Vec<(OwnProgram, String)>,
    pub rejected: Vec<OwnProgram>,
    /// The name of the reference's file.
    pub reference: String,
    /// What a pass shows of the cases' validity.
    pub validity: &'static str,
}

impl Parts {
    pub fn new(facts: Facts) -> Self {
        Self {
            own_limits: facts.limits,
            facts,
            generators: Vec::new(),
            validator: None,
            reference: None,
            checker: None,
            missing_checker: None,
            unchecked: Vec::new(),
            is_open_ended: false,
            description: None,
            pace: None,
            answers: Mutex::default(),
            accepted: Vec::new(),
            builder: Builder::default(),
            validator_is_strict: false,
            trusts_stored_answers: false,
            keeps_spacing: false,
            varies: false,
            examines_reference: false,
            witnesses: witnesses::Witnesses::default(),
            fixed: Vec::new(),
            origins: Vec::new(),
        }
    }

    /// What its function takes, if it is one.
    fn interface(&self) -> Option<&Interface> {
        self.facts
            .entry
            .signature()
            .map(|signature| &signature.interface)
    }

    /// A function's case in the one form that its drivers read. The validator refuses what is none.
    fn as_given(&self, input: String) -> String {
        let tidy = self
            .interface()
            .and_then(|interface| interface.tidy(&input).ok());
        tidy.unwrap_or(input)
    }

    pub fn push_fixed(&mut self, input: String, origin: Origin) {
        self.fixed.push(Case::new(self.as_given(input)));
        self.origins.push(origin);
    }
}

/// The bytes of a user's input as a case: UTF-8, with LF line ends and a final one.
fn as_case(bytes: &[u8]) -> String {
    with_line_end(decode_lossy(bytes))
}

/// A program's output as an answer, which has no final line end.
pub(crate) fn as_answer(output: &str, keeps_spacing: bool) -> String {
    match keeps_spacing {
        true => output.strip_suffix('\n').unwrap_or(output).to_owned(),
        false => output.trim_ascii_end().to_owned(),
    }
}

pub(crate) fn with_line_end(mut text: String) -> String {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

fn text(case: &Case) -> &str {
    case.get::<String>()
}
