//! Finds the gaps of a test set: the bounds that it never reaches, and the mistakes that get through.

use std::collections::{BTreeSet, HashSet};
use std::sync::OnceLock;

use itertools::Itertools;

use super::note::Note;
use super::parallel::each;
use super::pool::Pool;
use super::right::Workers;
use super::sources::Source;
use super::wrong::{Trial, WrongSolver};
use crate::engine::{Counterexample, Error, Progress, Verdict, check_case};
use crate::statement::Feature;
use crate::task::{self, Case, Task};
use crate::text::steady_hash;

/// So many of the cases that seemed to catch a mutant are looked at closely.
const MOST_WITNESSES: usize = 3;

pub(crate) struct Test {
    pub name: String,
    pub case: Case,
    pub answer: String,
}

#[derive(Default)]
pub(crate) struct Grade {
    /// How many mistakes the tests catch.
    pub caught: usize,
    pub gaps: Vec<Gap>,
    /// How many no case tells from the right solution.
    pub left_out: usize,
    /// How many fail first on a test that the right solution fails too, as a brute force does.
    pub unjudged: usize,
    /// Whether a mutant's other answer may be right, so that nothing is proved by it.
    lacks_checker: bool,
    /// Those that some valid case reaches. `None` without a statement.
    pub missed_bounds: Option<Vec<String>>,
    /// Whether the largest cases were among those.
    pub knows_largest: bool,
}

impl Grade {
    /// As if the tests were a solution, and each gap a wrong answer.
    pub fn verdict(&self) -> Verdict {
        if !self.gaps.is_empty() {
            Verdict::WrongAnswer
        } else if self.caught == 0 || self.unjudged > 0 || self.lacks_checker {
            Verdict::Undecided
        } else {
            Verdict::Pass
        }
    }
}

/// A mistake that passes every test, and a small case that catches it.
pub(crate) struct Gap {
    pub mistake: Mistake,
    pub found: Counterexample<Case>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mistake {
    /// With what it is about.
    Fault(&'static str, &'static str),
    /// The line's number, and its text before and after.
    Mutant(usize, [String; 2]),
}

/// A test, and whether the right solution passes it, once that matters.
type Controlled<'a> = (&'a Test, OnceLock<Result<bool, Error>>);

enum Fate {
    Caught,
    Through(Box<Gap>),
    LeftOut,
    Unjudged,
}

/// The task's own tests that have an answer.
pub(crate) fn own_tests(task: &dyn Task) -> Result<Vec<Test>, Error> {
    let (workers, mut tests) = (&mut task::Workers::default(), Vec::new());
    for (index, (_, origin)) in (0..).zip(task.fixed_cases().iter()) {
        if origin.is_own() {
            let case = task.case_at(workers, 0, index)?;
            let answer = task.reference(workers, &case, &mut Default::default())?;
            let name = origin.to_string();
            tests.push(Test { name, case, answer });
        }
    }
    Ok(tests)
}

/// Progress counts the trials.
pub(crate) fn grade(
    pool: &Pool<'_>,
    trials: &[Trial<'_>],
    tests: &[Test],
    progress: &Progress,
) -> Result<Grade, Error> {
    let task = pool.right.task;
    let hashes = HashSet::from_iter(tests.iter().map(|it| steady_hash(&task.print(&it.case))));
    let mut shortest_first = Vec::from_iter(tests.iter().map(|test| (test, OnceLock::new())));
    shortest_first.sort_by_cached_key(|(test, _)| task.print(&test.case).len());
    let fates = each(trials, progress, |(): &mut (), trial| {
        let fate = fate(pool, trial, (&shortest_first, &hashes), progress);
        progress.add(1);
        fate
    })?;
    let mut grade = Grade {
        missed_bounds: missed_bounds(pool, tests),
        knows_largest: pool
            .cases
            .iter()
            .any(|it| it.made.source == Source::Largest),
        lacks_checker: pool.notes.contains(&Note::ManyAnswers),
        ..Grade::default()
    };
    for fate in fates {
        match fate {
            Fate::Caught => grade.caught += 1,
            Fate::Through(gap) => grade.gaps.push(*gap),
            Fate::LeftOut => grade.left_out += 1,
            Fate::Unjudged => grade.unjudged += 1,
        }
    }
    grade
        .gaps
        .sort_by(|one, other| one.mistake.cmp(&other.mistake));
    Ok(grade)
}

fn fate(
    pool: &Pool<'_>,
    trial: &Trial<'_>,
    (tests, hashes): (&[Controlled<'_>], &HashSet<u64>),
    progress: &Progress,
) -> Result<Fate, Error> {
    let mistake = match &trial.solver {
        _ if trial.catches.is_empty() => return Ok(Fate::LeftOut),
        WrongSolver::Fault(fault) => Mistake::Fault(fault.name, fault.about),
        WrongSolver::Mutant(mutant) => Mistake::Mutant(mutant.line, mutant.change.clone()),
        WrongSolver::Solution(_) => return Ok(Fate::LeftOut),
    };
    if (trial.places()).any(|at| hashes.contains(&pool.cases[at].made.hash)) {
        return Ok(Fate::Caught);
    }
    let workers = &mut Workers::default();
    for (Test { case, answer, .. }, is_passed) in tests {
        let failure = (trial.solver).failure(pool.right, workers, (case, answer), None)?;
        if failure.is_some() {
            return match is_passed
                .get_or_init(|| pool.right.passes(case, answer))
                .clone()?
            {
                true => Ok(Fate::Caught),
                false => Ok(Fate::Unjudged),
            };
        }
    }
    for witness in trial.witnesses(pool).iter().take(MOST_WITNESSES) {
        match certain_failure(pool.right.task, &trial.solver, witness, progress) {
            Ok(Some(found)) => return Ok(Fate::Through(Gap { mistake, found }.into())),
            Ok(None) | Err(Error::Problem(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(Fate::LeftOut)
}

/// Held to the same proof as a hunt's counterexample, and shrunk unless only its time is wrong.
fn certain_failure(
    task: &dyn Task,
    solver: &WrongSolver<'_>,
    case: &Case,
    progress: &Progress,
) -> Result<Option<Counterexample<Case>>, Error> {
    let Some(first) = check_case(task, solver, case, None)? else {
        return Ok(None);
    };
    let shrunk = match first.verdict.is_limit() {
        true => None,
        false => check_case(task, solver, case, Some(progress))?,
    };
    let workers = &mut task::Workers::default();
    for found in shrunk.into_iter().chain([first]) {
        if found.verdict == Verdict::Flaky {
            break;
        }
        if task.recheck(workers, &found)? && task.uncertainty(workers, &found)?.is_none() {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

fn missed_bounds(pool: &Pool<'_>, tests: &[Test]) -> Option<Vec<String>> {
    let task = pool.right.task;
    let statement = task.facts().statement.as_ref()?;
    let features = tests
        .iter()
        .map(|it| statement.features(&task.print(&it.case)));
    let reached = BTreeSet::from_iter(features.flatten());
    let reachable = BTreeSet::from_iter(pool.cases.iter().flat_map(|it| &it.made.features));
    let missed = reachable.into_iter().filter_map(|feature| match feature {
        Feature::Reaches(bound) if !reached.contains(feature) => Some(statement.show_bound(*bound)),
        _ => None,
    });
    Some(missed.unique().collect())
}
