//! Hunts for the smallest case on which a solution's source file fails.

mod crash;
mod diagnose;
mod files;
mod judge;
mod solution;
pub(crate) mod table;

use std::time::Duration;

pub(crate) use diagnose::behaves_like;
pub(crate) use files::{digest, solution_files};
pub(crate) use judge::{Judge, Judged, Reading};
pub(crate) use solution::Solution;

use crate::engine::{self, Error, Finding, Plan, Progress, Verdict};
use crate::runner::BuildError;

/// Ends the shrinking of a solution that is slow on every case.
const SHRINK_TIME: Duration = Duration::from_secs(30);

/// Checks a built solution. The plan's spot checks are the oracle's own.
pub(crate) fn check<O: Judge>(
    solution: &Solution<'_, O>,
    plan: &Plan,
    progress: &Progress,
) -> Result<Finding<O::Case>, Error> {
    let oracle = solution.oracle();
    let is_planned = |&index: &u64| {
        plan.cases.is_none_or(|total| index < total)
            && index % plan.shard.of == plan.shard.number - 1
    };
    let mut spot_checks: Vec<u64> = oracle
        .spot_checks()
        .into_iter()
        .filter(is_planned)
        .collect();
    if spot_checks.is_empty() {
        spot_checks.push(plan.shard.index(0));
    }
    let shrink_time = plan.shrink_time.or(Some(SHRINK_TIME));
    let plan = Plan {
        spot_checks,
        shrink_time,
        ..plan.clone()
    };
    let mut finding = engine::run(oracle, solution, &plan, progress)?;
    let crashed = finding
        .counterexample
        .as_ref()
        .filter(|found| found.verdict == Verdict::RuntimeError);
    if let Some(found) = crashed
        && let Some(advice) = crash::advice(&found.detail)
    {
        return Ok(unbuilt(BuildError::Failed(format!(
            "{advice}\n{}",
            found.detail
        ))));
    }
    finding.notes.extend(solution.notes(finding.verdict));
    Ok(finding)
}

/// The finding for a solution that never ran.
pub(crate) fn unbuilt<C>(error: BuildError) -> Finding<C> {
    match error {
        BuildError::Cancelled => Finding::new(Verdict::Interrupted, 0),
        BuildError::Failed(why) => Finding {
            notes: vec![why],
            ..Finding::new(Verdict::BuildError, 0)
        },
    }
}
