//! Candidates that are plain functions: closures and known faults.

use super::unwind::catch;
use super::{Candidate, Error, Mode, Oracle, Outcome, Run};
use crate::problems::{Breakdown, Fault};

/// A function as a candidate. A panic is a crash.
pub(crate) struct Closure<F>(pub F);

impl<O: Oracle, F: Fn(&O::Case) -> O::Answer + Sync> Candidate<O> for Closure<F> {
    type Worker = ();

    fn worker(&self) -> Result<(), Error> {
        Ok(())
    }

    fn run(&self, (): &mut (), case: &O::Case, _: Mode) -> Result<Run<O::Answer>, Error> {
        Ok(match catch(|| self.0(case)) {
            Ok(answer) => Outcome::Answer(answer).into(),
            Err(panic) => Run {
                detail: panic.to_string(),
                outcome: Outcome::Crash { kind: panic.place },
            },
        })
    }
}

impl<O: Oracle> Candidate<O> for Fault<O::Case, O::Answer> {
    type Worker = ();

    fn worker(&self) -> Result<(), Error> {
        Ok(())
    }

    fn run(&self, (): &mut (), case: &O::Case, _: Mode) -> Result<Run<O::Answer>, Error> {
        let outcome = match (self.solve)(case) {
            Ok(answer) => Outcome::Answer(answer),
            Err(Breakdown::Crash) => Outcome::Crash {
                kind: String::new(),
            },
            Err(Breakdown::NeverEnds) => Outcome::TimeLimit,
        };
        Ok(outcome.into())
    }
}
