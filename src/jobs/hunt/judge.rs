//! The verdict on a run that a hunt makes outside its search. The engine gives it, as for any other.

use super::solution::{Solution, Workers};
use crate::Situations;
use crate::engine::{self, Counterexample, Error, Mode, Response};
use crate::task::{self, Case};

pub(super) enum Judged {
    Right,
    /// It answered, and there is nothing to compare that with.
    Uncompared,
    Wrong(Box<Counterexample<Case>>),
}

impl Judged {
    pub fn failure(self) -> Option<Counterexample<Case>> {
        match self {
            Self::Wrong(found) => Some(*found),
            Self::Right | Self::Uncompared => None,
        }
    }
}

pub(super) fn judge(
    solution: &Solution,
    workers: &mut task::Workers,
    case: &Case,
    response: Response<String>,
) -> Result<Judged, Error> {
    let task = solution.task();
    let expected = task.expected(workers, case, Mode::Confirm, &mut Situations::default())?;
    let is_compared = expected.is_some();
    Ok(
        match engine::judge(task, workers, case, expected, response)? {
            Some(found) => Judged::Wrong(found.into()),
            None if is_compared || solution.log.has_compared(case) => Judged::Right,
            None => Judged::Uncompared,
        },
    )
}

/// Whether the plain build answers `case` rightly when it is given as `input`.
pub(super) fn is_right(
    solution: &Solution,
    case: &Case,
    input: &str,
    mode: Mode,
) -> Result<bool, Error> {
    let run = solution.run_plain(&mut Workers::default(), input, mode, 1)?;
    // A search's notes are dropped from a failure's report, and this run's should be too.
    let response = solution.response(&run, Mode::Search);
    let judged = judge(solution, &mut task::Workers::default(), case, response)?;
    Ok(matches!(judged, Judged::Right))
}
