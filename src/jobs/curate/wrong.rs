//! The wrong solvers that a pool is judged against: known faults, mutants and the user's solutions.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::mutants::{Mutant, Mutations};
use super::parallel::each;
use super::pool::{Pool, Pooled};
use super::right::{Right, Workers};
use super::sources::Source;
use crate::engine::{self, Candidate, Effort, Error, Mode, Progress, Response, Verdict};
use crate::jobs::hunt::{self, Solution};
use crate::problems::Breakdown;
use crate::runner::Start;
use crate::scan::mutations::Kind;
use crate::task::{Case, KnownFault, Task};

/// If no other case catches them, so many narrowed mutants are tried on so many of the largest.
/// A script takes far longer there.
const NARROWED_SCRIPTS: usize = 3;
const NARROWED_PROGRAMS: usize = 12;
const LARGE_FOR_NARROWED: usize = 4;
/// A solver that so many cases catch needs no searching for.
const ENOUGH_CATCHES: usize = 100;
const ENOUGH_HANGS: usize = 2;
/// A run counts as a hang after this long, and five times what the reference took.
const LEAST_HANG: Duration = Duration::from_millis(120);

pub(crate) enum WrongSolver<'a> {
    Fault(&'a KnownFault),
    Mutant(Mutant),
    Solution(Arc<Solution>),
}

/// A wrong solver, and the cases of the pool that catch it.
pub(crate) struct Trial<'a> {
    pub solver: WrongSolver<'a>,
    /// Places in the pool, each with how it failed there under a short time limit.
    pub(super) catches: Vec<(usize, Verdict)>,
    pub(super) tried: usize,
}

/// The trials of the known faults and of the mutants that build. Progress counts those.
pub(crate) fn try_mutants<'a>(
    pool: &Pool<'a>,
    mutations: &Mutations,
    progress: &Progress,
) -> Result<Vec<Trial<'a>>, Error> {
    let task = pool.right.task;
    if pool.judged.is_empty() {
        return Ok(Vec::new());
    }
    let faults = Vec::from_iter(task.faults());
    let mut trials = each(&faults, progress, |(): &mut (), fault| {
        Trial::of(WrongSolver::Fault(fault), pool, progress)
    })?;
    let mutants = each(&mutations.chosen, progress, |(): &mut (), mutation| {
        let mutant = mutations.build(task, mutation)?.map(WrongSolver::Mutant);
        let trial = mutant.map(|it| Trial::of(it, pool, progress)).transpose()?;
        Ok(trial.map(|trial| (mutation.kind, trial)))
    })?;
    let (kinds, mut mutants): (Vec<_>, Vec<_>) = mutants.into_iter().flatten().unzip();

    let most = match mutations.are_scripts() {
        true => NARROWED_SCRIPTS,
        false => NARROWED_PROGRAMS,
    };
    let may_need_large =
        |&at: &usize| kinds[at] == Kind::Narrowed && mutants[at].catches.is_empty();
    let narrowed = (0..kinds.len()).filter(may_need_large);
    let narrowed = Vec::from_iter(narrowed.take(most));
    let is_large = |it: &Pooled| it.made.source == Source::Largest && it.answer.is_some();
    let large = pool.cases.iter().positions(is_large);
    let large = large.filter(|at| !pool.judged.contains(at));
    let large = Vec::from_iter(large.take(LARGE_FOR_NARROWED));
    let found = each(&narrowed, progress, |(): &mut (), &at| {
        mutants[at].solver.catches(pool, &large, 1)
    })?;
    for (at, (catches, _)) in narrowed.into_iter().zip(found) {
        mutants[at].catches = catches;
    }
    trials.extend(mutants);
    Ok(trials)
}

/// One trial for each of `sources`, or `None` where trouble with it must stop none of the others.
pub(crate) fn try_solutions<'a, T: Sync>(
    pool: &Pool<'a>,
    sources: &[T],
    build: impl Fn(&T) -> Option<Arc<Solution>> + Sync,
    progress: &Progress,
) -> Result<Vec<Option<Trial<'a>>>, Error> {
    each(sources, progress, |(): &mut (), source| {
        let solver = build(source).map(WrongSolver::Solution);
        Ok(solver.and_then(|solver| Trial::of(solver, pool, progress).ok()))
    })
}

impl<'a> Trial<'a> {
    fn of(solver: WrongSolver<'a>, pool: &Pool<'_>, progress: &Progress) -> Result<Self, Error> {
        let (catches, tried) = solver.catches(pool, &pool.judged, ENOUGH_CATCHES)?;
        progress.add(1);
        Ok(Self {
            solver,
            catches,
            tried,
        })
    }

    /// Those in the pool of the cases that catch it.
    pub(super) fn places(&self) -> impl Iterator<Item = usize> {
        self.catches.iter().map(|&(at, _)| at)
    }

    /// The cases that catch it, the shortest first, and those that it may only be slow on last.
    pub fn witnesses(&self, pool: &Pool<'_>) -> Vec<Case> {
        let order = |&&(at, verdict): &_| (verdict == Verdict::TimeLimit, pool.bytes_of(at));
        let places = self.catches.iter().sorted_by_key(order);
        places
            .map(|&(at, _)| pool.cases[at].made.case.clone())
            .collect()
    }
}

impl WrongSolver<'_> {
    fn program(&self) -> Result<&Solution, &KnownFault> {
        match self {
            Self::Fault(fault) => Err(fault),
            Self::Mutant(mutant) => Ok(&mutant.solution),
            Self::Solution(solution) => Ok(solution),
        }
    }

    /// Runs it on those `places` until `enough` catch it. Gives them, and how many were tried.
    fn catches(
        &self,
        pool: &Pool<'_>,
        places: &[usize],
        enough: usize,
    ) -> Result<(Vec<(usize, Verdict)>, usize), Error> {
        let (workers, mut catches, mut hangs) = (&mut Workers::default(), Vec::new(), 0);
        for (tried, &at) in (1..).zip(places) {
            let Pooled { made, answer } = &pool.cases[at];
            let Some(answer) = answer else { continue };
            let time = Some(LEAST_HANG + 5 * answer.time);
            if let Some(verdict) =
                self.failure(pool.right, workers, (&made.case, &answer.text), time)?
            {
                catches.push((at, verdict));
                hangs += usize::from(verdict.is_limit() && self.program().is_ok());
                if catches.len() == enough || hangs == ENOUGH_HANGS {
                    return Ok((catches, tried));
                }
            }
        }
        Ok((catches, places.len()))
    }

    /// How it fails on a case with that answer: in a warm runner within `time`, or else as on a judge.
    pub(super) fn failure(
        &self,
        right: &Right<'_>,
        workers: &mut Workers,
        (case, answer): (&Case, &str),
        time: Option<Duration>,
    ) -> Result<Option<Verdict>, Error> {
        let response = match (self.program(), time) {
            (Ok(program), Some(time)) => {
                program
                    .respond(&mut workers.solution, case, time, Start::Warm)?
                    .0
            }
            _ => self.run(&mut workers.solution, case, Mode::Confirm)?,
        };
        let expected = Some(answer.to_owned());
        match engine::judge(right.task, &mut workers.task, case, expected, response) {
            // A checker may not be made for a mutant's nonsense.
            Err(Error::Problem(_)) => Ok(Some(Verdict::WrongAnswer)),
            judged => Ok(judged?.map(|found| found.verdict)),
        }
    }
}

impl Candidate<dyn Task> for WrongSolver<'_> {
    type Worker = hunt::Workers;

    fn worker(&self) -> Result<Self::Worker, Error> {
        Ok(hunt::Workers::default())
    }

    fn run(
        &self,
        workers: &mut Self::Worker,
        case: &Case,
        mode: Mode,
    ) -> Result<Response<String>, Error> {
        match self.program() {
            Ok(program) => program.run(workers, case, mode),
            Err(fault) => Ok(Breakdown::response((fault.solve)(case))),
        }
    }

    fn effort(&self) -> Effort {
        // There may be dozens to shrink, and none need be the very smallest.
        Effort {
            attempts: 600,
            patience: 100,
            ..self.program().map_or(Effort::IN_PROCESS, Solution::effort)
        }
    }
}
