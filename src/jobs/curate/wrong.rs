//! The wrong solvers that a pool is judged against: known faults, mutants and the user's solutions.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::parallel::each;
use super::pool::{Pool, Pooled};
use super::right::{Right, Workers};
use super::sources::Source;
use crate::Choices;
use crate::engine::{
    self, Candidate, Crash, Effort, Error, Mode, Outcome, Progress, Response, Verdict,
};
use crate::jobs::hunt::{self, Solution};
use crate::problems::Breakdown;
use crate::runner::{BuildError, Entry, Original, Start};
use crate::scan::mutations::{Kind, Mutation, mutations};
use crate::task::{Case, KnownFault, Task};

/// How many mutants there are by default, of a script and of a source that must be compiled.
const MUTANTS: [usize; 2] = [120, 64];
/// So many narrowed mutants are tried on so many of the largest cases, if no other catches them.
const NARROWED_ON_LARGE: [usize; 2] = [3, 12];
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

pub(crate) struct Mutant {
    pub line: usize,
    /// That line before and after.
    pub change: [String; 2],
    solution: Box<Solution>,
}

/// A wrong solver, and the cases of the pool that catch it.
pub(crate) struct Trial<'a> {
    pub solver: WrongSolver<'a>,
    /// Places in the pool, each with how it failed there under a short time limit.
    pub(super) catches: Vec<(usize, Verdict)>,
    pub(super) tried: usize,
}

/// The mutants of a pool's reference that are to be tried.
pub(crate) struct Mutations {
    original: Option<Original>,
    chosen: Vec<Mutation>,
}

impl Mutations {
    /// At most `most`. Each kind and each line gets its turn before any gets another.
    pub fn of(pool: &Pool<'_>, most: Option<usize>, seed: u64) -> Self {
        let (facts, file) = (pool.right.task.facts(), pool.right.file());
        let file = file.filter(|_| !pool.judged.is_empty());
        let Some(original) = file.and_then(|it| Original::read(&facts.own.builder, it).ok()) else {
            return Self {
                original: None,
                chosen: Vec::new(),
            };
        };
        let is_program = facts.entry == Entry::Program;
        let mut all = mutations(original.text(), original.syntax(), is_program);
        let choices = &mut Choices::seeded(seed, 0);
        for at in 1..all.len() {
            all.swap(at, choices.int(0..=at));
        }
        let groups = all.into_iter().into_group_map_by(|it| (it.kind, it.line));
        let turns = groups.into_values().flat_map(|group| (0..).zip(group));
        let scattered = |line: usize| Choices::seeded(seed, line as u64).int(0..=u32::MAX);
        let turns = turns.sorted_by_key(|(turn, it)| (*turn, it.kind, scattered(it.line), it.line));
        let most = most.unwrap_or(MUTANTS[usize::from(!original.is_script())]);
        Self {
            chosen: turns.map(|(_, it)| it).take(most).collect(),
            original: Some(original),
        }
    }

    pub fn count(&self) -> usize {
        self.chosen.len()
    }

    /// `None` if it does not build.
    fn build(&self, task: &dyn Task, mutation: &Mutation) -> Result<Option<Mutant>, Error> {
        let (original, facts) = (self.original.as_ref(), task.facts());
        let original = original.expect("only an original has mutations");
        match original.build_variant(mutation.apply(original.text()), &facts.entry) {
            Ok(program) => Ok(Some(Mutant {
                line: mutation.line,
                change: mutation.lines(original.text()),
                solution: Solution::new(task, program, facts.limits, false).into(),
            })),
            Err(BuildError::Failed(_)) => Ok(None),
            Err(BuildError::Cancelled) => Err(Error::Interrupted),
            Err(error) => Err(Error::Harness(format!("cannot build a mutant: {error}"))),
        }
    }
}

/// The trials of the known faults and of the mutants that build. Progress counts those.
pub(crate) fn try_mutants<'a>(
    pool: &Pool<'a>,
    mutations: &Mutations,
    progress: &Progress,
) -> Result<Vec<Trial<'a>>, Error> {
    let task = pool.right.task;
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

    let is_script = mutations.original.as_ref().is_some_and(Original::is_script);
    let may_need_large =
        |&at: &usize| kinds[at] == Kind::Narrowed && mutants[at].catches.is_empty();
    let narrowed = (0..kinds.len()).filter(may_need_large);
    let narrowed = Vec::from_iter(narrowed.take(NARROWED_ON_LARGE[usize::from(!is_script)]));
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
        Ok(match self.program().map_err(|fault| (fault.solve)(case)) {
            Ok(program) => return program.run(workers, case, mode),
            Err(Ok(answer)) => Outcome::Answer(answer),
            Err(Err(Breakdown::Crash)) => Outcome::Crash(Crash::Status(1)),
            Err(Err(Breakdown::NeverEnds)) => Outcome::TimeLimit,
        }
        .into())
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
