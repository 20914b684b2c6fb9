//! Hunts for the smallest case on which a solution's source file fails.
//!
//! The `stages` run one after another, and each says what it ran and what it left out. One that
//! sees a failure hands it to `finish`, which confirms, shrinks and explains it, sets it aside as
//! uncertain, or dismisses it. If none holds, `verdict` says whether that is a pass.

mod checked;
mod clock;
mod context;
mod evidence;
mod finish;
mod grading;
mod hunted;
mod judge;
mod sequence;
mod solution;
mod stages;
mod verdict;
mod wrapping;

use std::sync::Arc;

pub(crate) use clock::DEFAULT_TIME;
pub(crate) use context::{Large, Terms};
pub(crate) use grading::{Grades, grade};
pub(crate) use hunted::Hunted;
pub(crate) use solution::{Solution, Workers, cannot_run, may_need_pypy};

use super::{Finding, Note};
use crate::engine::{Error, Plan, Progress, Verdict};
use crate::runner::{BuildError, Program};
use crate::task::Task;
use context::Hunt;
use evidence::{Evidence, Halt};

/// The one way in which a solution is judged, whatever the command.
pub(crate) fn hunt(
    task: &dyn Task,
    built: Result<Program, BuildError>,
    terms: Terms,
    plan: &Plan,
    progress: &Progress,
) -> Result<Hunted, Error> {
    let solution = match built {
        Ok(program) => Solution::new(task, program, terms.limits, terms.examines_reference),
        Err(BuildError::Cancelled) => return Ok(Hunted::unjudged(Error::Interrupted)),
        Err(error @ BuildError::Io(_)) => return Err(Error::Harness(error.to_string())),
        Err(BuildError::Failed(why)) => return Ok(Hunted::misbuilt(Note::NotBuilt(why))),
    };
    let solution = Arc::new(solution.on_the_clock(plan));
    let hunt = Hunt::new(&solution, terms, plan, progress)?;
    loop {
        let mut evidence = Evidence::new();
        solution.log.excuse_uncertain(false);
        let mut hunted = match stages::run_all(&hunt, &mut evidence) {
            Ok(()) | Err(Halt::Undecided) => verdict::without_failure(&hunt, &mut evidence),
            Err(Halt::Found(hunted)) => *hunted,
            Err(Halt::StartOver) => {
                progress.restart();
                continue;
            }
            // Ctrl-C also reaches the programs under test, so what they did then proves nothing.
            Err(Halt::Error(_)) if progress.is_stopped() => stopped(Error::Interrupted, &evidence)?,
            Err(Halt::Error(error)) => stopped(error, &evidence)?,
        };
        let finding = &mut hunted.finding;
        if finding.verdict != Verdict::BuildError {
            finding.seconds = hunt.started.elapsed().as_secs_f64();
            finding.notes.extend(solution.notes(finding.verdict));
        }
        return Ok(hunted);
    }
}

/// A hunt that `error` ended, which blames the solution for nothing.
fn stopped(error: Error, evidence: &Evidence) -> Result<Hunted, Error> {
    let mut finding = Finding::of_error(error)?;
    finding.cases = evidence.cases();
    finding.notes.extend(evidence.dismissed());
    match finding.verdict {
        Verdict::Interrupted => finding.situations = evidence.situations.clone(),
        _ => finding.index = evidence.index,
    }
    Ok(finding.into())
}
