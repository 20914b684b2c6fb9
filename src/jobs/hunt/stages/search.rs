//! The fixed cases and then the generated ones, on all threads, in warm runners.

use std::sync::atomic::Ordering;
use std::time::Instant;

use crate::engine::{Error, Plan};
use crate::jobs::hunt::context::Hunt;
use crate::jobs::hunt::evidence::{Evidence, Halt};
use crate::jobs::hunt::finish::{Suspect, finish};
use crate::jobs::note::Gap;
use crate::task::Origin;

/// They all run, however long that takes.
pub(super) fn fixed(hunt: &Hunt<'_>, evidence: &mut Evidence) -> Result<(), Halt> {
    let all = hunt.task.fixed().len() as u64;
    let end = hunt.plan.cases.map_or(all, |cases| cases.min(all));
    search(hunt, (0, Some(end)), None, evidence)?;
    // A built-in problem's corpus and extremes are only the start of its search.
    let mut left_out = hunt.task.fixed_cases().iter().skip(end as usize);
    if left_out.any(|(_, origin)| origin.is_own() || matches!(origin, Origin::UserFile(_))) {
        evidence.leave_out(Gap::FixedCases { ran: end, all });
    }
    Ok(())
}

pub(super) fn generated(hunt: &Hunt<'_>, evidence: &mut Evidence) -> Result<(), Halt> {
    // Slow fixed cases must leave these half the time.
    let half = hunt
        .search_time()
        .and_then(|time| Instant::now().checked_add(time / 2));
    let indexes = (hunt.task.fixed().len() as u64, hunt.plan.cases);
    search(hunt, indexes, deadline(hunt, evidence).max(half), evidence)?;
    evidence.distinct = hunt.solution.log.distinct_cases();
    Ok(())
}

/// The checked build has run beside the plain one, so that undefined behaviour shows on an early
/// case, and no case is made twice. Only its account is left to give.
pub(super) fn checked(hunt: &Hunt<'_>, evidence: &mut Evidence) -> Result<(), Halt> {
    let checked = hunt.solution.checked.as_ref();
    if checked.is_some_and(|it| it.was_unclear.load(Ordering::Relaxed)) {
        evidence.leave_out(Gap::CheckedBuild);
    }
    Ok(())
}

fn deadline(hunt: &Hunt<'_>, evidence: &Evidence) -> Option<Instant> {
    evidence.started.checked_add(hunt.search_time()?)
}

/// Judges the cases from the index `first` on, and before `end`.
fn search(
    hunt: &Hunt<'_>,
    (first, end): (u64, Option<u64>),
    mut deadline: Option<Instant>,
    evidence: &mut Evidence,
) -> Result<(), Halt> {
    let plan = Plan {
        cases: end,
        ..hunt.plan.clone()
    };
    let mut from = first;
    loop {
        let searched = hunt.threads.search(&plan, from, deadline, hunt.progress)?;
        evidence.coverage().ran =
            plan.shard.share(from) - plan.shard.share(first) + searched.passed;
        for (situation, count) in searched.situations {
            *evidence.situations.entry(situation).or_default() += count;
        }
        let Some(stop) = searched.stop else {
            return Ok(());
        };
        if !matches!(stop.cause, Err(Error::Interrupted)) {
            evidence.index = Some(stop.index);
        }
        let (had_suspect, stopped) = (evidence.suspect.is_some(), Instant::now());
        finish(hunt, Suspect::Searched(stop.cause?), evidence)?;
        // Shrinking a suspect must not use up the search for a certain failure.
        if !had_suspect && evidence.suspect.is_some() {
            deadline = deadline.and_then(|it| it.checked_add(stopped.elapsed()));
        }
        from = stop.index + 1;
    }
}
