//! Whether an input is allowed: by a function's types, a statement's rules and its own function, and a
//! validator, in that order.

mod acceptor;
mod pasted;
mod validator;

use std::sync::Arc;

pub(super) use acceptor::AcceptorProgram;
pub(super) use pasted::stray_space;
pub(super) use validator::{Objection, Validator};

use super::program::{OwnProgram, WorkerPool, with_line_end};
use super::{Case, Note, Origin, PartDefect};
use crate::call::{self, Interface};
use crate::engine::Error;
use crate::engine::shrink::Halving;
use crate::runner::Start;
use crate::statement::Description;
use crate::text::decode_lossy;
use crate::{Shrinking, text_shrinker};

/// No problem's input, and no problem's answer.
pub(super) const NONSENSE: &str = "\u{1} ? ~\n\n\u{2} nonsense\n";

#[derive(Default)]
pub(super) struct Validity {
    /// What its function takes, if it is one.
    pub interface: Option<Interface>,
    pub statement: Option<Arc<Description>>,
    pub acceptor: Option<Arc<AcceptorProgram>>,
    pub validator: Option<Box<dyn Validator>>,
    /// Whether enough is refused for shrinking and bolder cases to lean on it.
    pub is_strict: bool,
}

impl Validity {
    pub fn checks_constraints(&self) -> bool {
        self.statement.is_some() || self.validator.is_some()
    }

    pub fn programs(&self) -> Vec<&OwnProgram> {
        let validator = self.validator.iter().flat_map(|it| it.programs());
        validator
            .chain(self.acceptor.iter().map(|it| &it.own))
            .collect()
    }

    /// Whether a program checks what a statement's rules cannot.
    pub fn checks_promises(&self) -> bool {
        self.validator.is_some() || self.acceptor.is_some()
    }

    /// Why the statement's own function refuses `input`, which keeps the rules.
    fn objection_of_acceptor(&self, input: &str, start: Start) -> Result<Objection, Error> {
        let both = self.acceptor.as_ref().zip(self.statement.as_ref());
        both.map_or(Ok(None), |(it, statement)| {
            it.objection(statement, input, start)
        })
    }

    /// Finds out whether it is strict. A validator that gives its verdict in words, not by its exit
    /// status, accepts everything, and shrinking with it would end in invalid inputs.
    pub fn try_nonsense(&mut self) -> Result<Option<Note>, Error> {
        // A function's types refuse nonsense too, but they are not its constraints.
        let Some(validator) = &self.validator else {
            return Ok(None);
        };
        self.is_strict = !validator.admits(&mut WorkerPool::default(), NONSENSE)?;
        let note =
            || Note::ValidatorAcceptsNonsense(validator.title(), validator.status_of_valid());
        Ok((!self.is_strict).then(note))
    }

    /// Why `input` is refused, if it is.
    pub fn objection(
        &self,
        workers: &mut WorkerPool,
        input: &str,
        start: Start,
    ) -> Result<Objection, Error> {
        if let Some(Err(why)) = self.interface.as_ref().map(|it| it.tidy(input)) {
            return Ok(Some(why));
        }
        if let Some(Err(invalid)) = self.statement.as_ref().map(|it| it.check_input(input)) {
            return Ok(Some(invalid.to_string()));
        }
        if let Some(why) = self.objection_of_acceptor(input, start)? {
            return Ok(Some(why));
        }
        let validator = self.validator.as_ref();
        validator.map_or(Ok(None), |it| it.objection(workers, input, start))
    }

    /// The same for an input that may well be refused, where no reason is wanted.
    pub fn admits(&self, workers: &mut WorkerPool, input: &str) -> Result<bool, Error> {
        let is_well_formed = match (&self.statement, &self.interface) {
            (Some(statement), _) => statement.accepts(input),
            (None, Some(interface)) => interface.values(input).is_ok(),
            (None, None) => true,
        };
        let is_well_formed =
            is_well_formed && self.objection_of_acceptor(input, Start::Warm)?.is_none();
        let validator = self.validator.as_ref().filter(|_| is_well_formed);
        validator.map_or(Ok(is_well_formed), |it| it.admits(workers, input))
    }

    /// Refuses an invalid case of the problem's own.
    pub fn require(
        &self,
        workers: &mut WorkerPool,
        input: &str,
        origin: impl FnOnce() -> Origin,
    ) -> Result<(), Error> {
        match self.objection(workers, input, Start::Warm)? {
            None => Ok(()),
            Some(objection) => Err(Error::from(PartDefect::InvalidCase {
                origin: origin(),
                stray: stray_space(input),
                objection,
                input: input.to_owned(),
            })),
        }
    }

    /// A function's case in the one form that its drivers read. What is no case stays, to be refused.
    pub fn normal_form(&self, input: String) -> String {
        let tidy = self.interface.as_ref().and_then(|it| it.tidy(&input).ok());
        tidy.unwrap_or(input)
    }

    /// The bytes of an input as a case: UTF-8, with LF line ends and a final one.
    pub fn decode(&self, bytes: &[u8]) -> String {
        self.normal_form(with_line_end(decode_lossy(bytes)))
    }

    /// `input` as a judge would space it, if a statement tells how.
    pub fn respaced(&self, input: &str) -> Option<String> {
        self.statement.as_ref()?.respaced(input)
    }

    /// `input` without the space that pasting left, and a note, if only then it is valid.
    pub fn mended(&self, input: String, origin: &Origin) -> Result<(Case, Option<Note>), Error> {
        let (workers, whole) = (&mut WorkerPool::default(), self.normal_form(input.clone()));
        if let Some(stray) = stray_space(&input)
            && !self.admits(workers, &whole)?
        {
            let clean = self.normal_form(pasted::without_stray_space(&input));
            if self.admits(workers, &clean)? {
                let note = Note::StraySpaceRemoved(origin.clone(), stray);
                return Ok((Case::new(clean), Some(note)));
            }
        }
        Ok((Case::new(whole), None))
    }

    /// What shrinking lowers.
    pub fn size(&self, input: &str) -> Vec<u64> {
        match self.interface {
            Some(_) => call::size(input),
            None => text_shrinker::size(input),
        }
    }

    /// The passes that know most of an input's form. There are none if nothing would refuse a bad cut.
    pub fn shrinking(&self) -> Shrinking<String> {
        match (&self.statement, &self.interface) {
            _ if !self.is_strict => Shrinking::new(),
            (Some(statement), _) => statement.shrinking(text_shrinker::by_text()),
            (None, Some(_)) => call::shrinking(),
            (None, None) => text_shrinker::by_text(),
        }
    }

    pub fn halvings(&self, input: &str) -> Vec<Halving<String>> {
        match (&self.statement, &self.interface) {
            (Some(statement), _) => statement.halvings(input),
            (None, None) if self.is_strict => text_shrinker::halvings(input),
            (None, _) => Vec::new(),
        }
    }
}
