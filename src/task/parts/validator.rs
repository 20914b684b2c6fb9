//! Decides whether an input is valid.

use super::{Crew, Objection, OwnProgram, Part, on_input};
use crate::Shrinking;
use crate::engine::Error;
use crate::runner::{End, Start};

/// What `assert` ends a C or C++ program with.
const SIGABRT: i32 = 6;

pub(crate) trait Validator: Part {
    fn objection(&self, crew: &mut Crew, input: &str, start: Start) -> Result<Objection, Error>;

    /// The same for a trial of shrinking. Most are refused, so a refusal needs no second opinion.
    fn admits(&self, crew: &mut Crew, input: &str) -> Result<bool, Error> {
        Ok(self.objection(crew, input, Start::Warm)?.is_none())
    }

    /// What its programs exit with on a valid input.
    fn status_of_valid(&self) -> i32 {
        0
    }

    /// `input` as a judge would space it, if it knows the format and is lenient about spaces.
    fn respaced(&self, _input: &str) -> Option<String> {
        None
    }

    /// Passes that know the format, if it has any, with those `by_text` among them.
    fn shrinking(&self, _by_text: Shrinking<String>) -> Option<Shrinking<String>> {
        None
    }
}

impl Validator for OwnProgram {
    fn objection(&self, crew: &mut Crew, input: &str, start: Start) -> Result<Objection, Error> {
        let run = self.run_to_succeed(crew.nth(0), input, &[], start)?;
        match run.end {
            End::Exit(0) => Ok(None),
            End::Exit(_) | End::Signal(SIGABRT) => Ok(Some(Self::message(&run))),
            _ => Err(self.failure(&run, &on_input(input))),
        }
    }

    fn admits(&self, crew: &mut Crew, input: &str) -> Result<bool, Error> {
        Ok(self
            .run(crew.nth(0), input, &[], Start::Warm)?
            .end
            .is_success())
    }
}
