//! A plain function as a candidate.

use super::unwind::catch;
use super::{Candidate, Crash, Error, Mode, Oracle, Outcome, Response};

/// A panic is a crash.
pub(crate) struct Closure<F>(pub F);

impl<O: Oracle + ?Sized, F: Fn(&O::Case) -> O::Answer + Sync> Candidate<O> for Closure<F> {
    type Worker = ();

    fn worker(&self) -> Result<(), Error> {
        Ok(())
    }

    fn run(&self, (): &mut (), case: &O::Case, _: Mode) -> Result<Response<O::Answer>, Error> {
        Ok(match catch(|| self.0(case)) {
            Ok(answer) => Outcome::Answer(answer).into(),
            Err(panic) => Response {
                detail: panic.to_string(),
                dialogue: None,
                outcome: Outcome::Crash(Crash::Raised(panic.place)),
            },
        })
    }
}
