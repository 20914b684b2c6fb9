//! Cuts a draft down to a few cases that still catch every known fault and every solution.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Draft, select};
use crate::engine::{Candidate, Error, Mode, Progress, Tester, Verdict, check_case};
use crate::task::Task;

/// A solution that is not tried on more cases once it has broken a limit on this many.
const MOST_BROKEN_LIMITS: usize = 12;

/// A solution that is known to fail.
pub(crate) struct Caught<C> {
    pub name: String,
    pub solution: Arc<C>,
    /// The draft's entry on which a search saw it fail.
    pub entry: usize,
}

/// How well it is known that a solution fails on a case.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    Confirmed,
    /// It failed in a warm runner.
    Probed,
    /// It ran past a short time limit. Confirming that takes the full limit.
    Slow,
}

/// By entry and solution.
type Failures = BTreeMap<(usize, usize), Evidence>;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum WrongSolver<'a> {
    Fault(&'a str),
    Solution(usize),
}

/// Every `catches` that is left rests on a plain run under the full limits.
pub(crate) fn minimize<C: Candidate<dyn Task>>(
    draft: &mut Draft<'_>,
    caught: &[Caught<C>],
    progress: &Progress,
) -> Result<(), Error> {
    let mut failures = Failures::new();
    for (number, solution) in caught.iter().enumerate() {
        // A solution that cannot be probed still has its own counterexample.
        let probed = unless_interrupted(probe(draft, &*solution.solution, progress))?;
        let probed = probed.into_iter().flatten();
        failures.extend(probed.map(|(entry, evidence)| ((entry, number), evidence)));
        failures.insert((solution.entry, number), Evidence::Confirmed);
    }
    let chosen = loop {
        let chosen = choose(draft, &failures);
        if confirm(draft, caught, &chosen, &mut failures, progress)? {
            break chosen;
        }
    };
    for ((entry, number), evidence) in failures {
        if evidence == Evidence::Confirmed {
            draft.entries[entry]
                .text
                .catches
                .push(caught[number].name.clone());
        }
    }
    let mut is_chosen = (0..).map(|entry| chosen.contains(&entry));
    draft.entries.retain(|_| is_chosen.next() == Some(true));
    Ok(())
}

fn probe<C: Candidate<dyn Task>>(
    draft: &Draft<'_>,
    solution: &C,
    progress: &Progress,
) -> Result<Vec<(usize, Evidence)>, Error> {
    let mut tester = Tester::new(draft.task, solution)?;
    let (mut failures, mut slow) = (Vec::new(), 0);
    for (at, entry) in draft.entries.iter().enumerate() {
        if progress.is_stopped() {
            return Err(Error::Interrupted);
        }
        match tester.judge(&entry.case, Mode::ProbeHang)? {
            None => {}
            Some(failure) if failure.verdict != Verdict::TimeLimit => {
                failures.push((at, Evidence::Probed))
            }
            Some(_) => {
                failures.push((at, Evidence::Slow));
                slow += 1;
                if slow == MOST_BROKEN_LIMITS {
                    break;
                }
            }
        }
    }
    Ok(failures)
}

/// The entries of a small cover, which prefers short inputs.
fn choose(draft: &Draft<'_>, failures: &Failures) -> Vec<usize> {
    let mut order: Vec<usize> = (0..draft.entries.len()).collect();
    order.sort_by_key(|&entry| draft.entries[entry].text.input.len());
    let wrong_solvers = |&entry: &usize| -> BTreeSet<WrongSolver<'_>> {
        let faults = draft.entries[entry].text.catches.iter();
        let solutions = failures.range((entry, 0)..(entry + 1, 0));
        let solutions = solutions.map(|(&(_, number), _)| WrongSolver::Solution(number));
        faults
            .map(|name| WrongSolver::Fault(name))
            .chain(solutions)
            .collect()
    };
    let sets: Vec<_> = order.iter().map(wrong_solvers).collect();
    select::cover(&sets)
        .into_iter()
        .map(|at| order[at])
        .collect()
}

/// Runs again what the `chosen` entries are thought to catch. False if a solution got away.
fn confirm<C: Candidate<dyn Task>>(
    draft: &Draft<'_>,
    caught: &[Caught<C>],
    chosen: &[usize],
    failures: &mut Failures,
    progress: &Progress,
) -> Result<bool, Error> {
    let mut all_caught = true;
    for (number, Caught { solution, .. }) in caught.iter().enumerate() {
        let is_caught = |failures: &Failures| {
            let mut evidence = chosen.iter().map(|&entry| failures.get(&(entry, number)));
            evidence.any(|evidence| evidence == Some(&Evidence::Confirmed))
        };
        for &entry in chosen {
            match failures.get(&(entry, number)) {
                None | Some(Evidence::Confirmed) => continue,
                Some(Evidence::Slow) if is_caught(failures) => continue,
                Some(_) => {}
            }
            let judged = check_case(draft.task, &**solution, &draft.entries[entry].case, None);
            if progress.is_stopped() {
                return Err(Error::Interrupted);
            }
            match unless_interrupted(judged)?.flatten() {
                Some(_) => failures.insert((entry, number), Evidence::Confirmed),
                None => failures.remove(&(entry, number)),
            };
        }
        all_caught &= is_caught(failures);
    }
    Ok(all_caught)
}

/// Trouble with one solution stops none of the others.
fn unless_interrupted<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Interrupted) => Err(Error::Interrupted),
        result => Ok(result.ok()),
    }
}
