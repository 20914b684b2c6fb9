//! What the corpus commands need of a problem.

use std::path::PathBuf;

use super::Draft;
use crate::ParseError;
use crate::engine::{Counterexample, Error, Plan, Progress};
use crate::hunt::Judge;

/// A problem that cases can be kept for: a built-in one, or a folder.
pub(crate) trait Subject: Judge + Sized {
    /// The name of its folder in a corpus.
    fn name(&self) -> String;

    /// Reads a case. Costly checks are left to [`objection`](Self::objection).
    fn parse(&self, text: &str) -> Result<Self::Case, ParseError>;

    /// Why a case that was read is not valid after all.
    fn objection(&self, _: &mut Self::Worker, _: &Self::Case) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// Has every search try `case`, which is called `name`, after the other fixed cases.
    fn also_try(&mut self, name: &str, case: Self::Case);

    /// The cases that the statement shows.
    fn samples(&self) -> Vec<Self::Case>;

    /// Adds the cases that every corpus of the problem holds.
    fn draft(
        &self,
        draft: &mut Draft<'_, Self>,
        seed: u64,
        progress: &Progress,
    ) -> Result<(), Error>;

    /// The files that a build hunts, when the user has named those `given`.
    fn solutions(&self, given: Vec<PathBuf>) -> Vec<PathBuf> {
        given
    }

    /// `plan`, ending where the problem's cases do.
    fn fit(&self, plan: &Plan) -> Plan {
        plan.clone()
    }

    /// The names of the known faults.
    fn faults(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn faults_caught(&self, _: &Self::Case, _expected: &Self::Answer) -> Vec<&'static str> {
        Vec::new()
    }

    /// How the fast solver fails on `case`, if there is one and it does. `shrink` shrinks that.
    fn disagreement(
        &self,
        _: &Self::Case,
        _shrink: Option<&Progress>,
    ) -> Result<Option<Counterexample<Self::Case>>, Error> {
        Ok(None)
    }
}
