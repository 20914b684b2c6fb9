//! Runs a solution on given cases as a judge does: each once, in a fresh process.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::judge::{Judged, judge};
use super::solution::{Solution, Workers};
use crate::engine::{Counterexample, Error, Mode, Plan, Progress, Response, Verdict, lock};
use crate::runner::checks::UndefinedBehaviour;
use crate::runner::{Limits, Program, Start};
use crate::task::{self, Case, StandIn};

#[derive(Clone, Default)]
pub(crate) struct Grades {
    /// One for each case. `None` if it was not run, or if there is no answer to compare with.
    pub verdicts: Vec<Option<Verdict>>,
    /// The CPU time of each case that was run.
    pub times: Vec<Option<Duration>>,
    /// The first case that it fails, with its place.
    pub first_failure: Option<(usize, Counterexample<Case>)>,
}

impl Grades {
    pub fn none(cases: usize) -> Self {
        Self {
            verdicts: vec![None; cases],
            times: vec![None; cases],
            first_failure: None,
        }
    }

    pub fn slowest(&self) -> Duration {
        self.times
            .iter()
            .flatten()
            .max()
            .copied()
            .unwrap_or_default()
    }

    /// Whether it has used up its time so often that more runs are not worth the wait.
    pub fn keeps_hanging(&self) -> bool {
        let hangs = self
            .verdicts
            .iter()
            .filter(|it| **it == Some(Verdict::TimeLimit));
        hangs.count() >= 3
    }

    fn add(&mut self, at: usize, judged: Judged) {
        self.verdicts[at] = match &judged {
            Judged::Right => Some(Verdict::Pass),
            Judged::Uncompared => None,
            Judged::Wrong(found) => Some(found.verdict),
        };
        let is_first = self
            .first_failure
            .as_ref()
            .is_none_or(|(first, _)| at < *first);
        if let Some(found) = judged.failure().filter(|_| is_first) {
            self.first_failure = Some((at, found));
        }
    }
}

impl Solution {
    /// One run of the plain build within `cpu`, with the time that it took.
    pub fn respond(
        &self,
        workers: &mut Workers,
        case: &Case,
        cpu: Duration,
        start: Start,
    ) -> Result<(Response<String>, Duration), Error> {
        let limits = Limits {
            cpu,
            ..self.allowed()
        };
        let run = self.run_under(workers, &self.task().print(case), &limits, start)?;
        Ok((self.response(&run, Mode::Search), run.cpu))
    }

    /// What the checked build finds, if there is one.
    pub fn undefined_behaviour(&self, case: &Case) -> Result<Option<UndefinedBehaviour>, Error> {
        let input = &self.task().print(case);
        let found = self.run_checked(&mut Workers::default(), input, Mode::Confirm, 1)?;
        Ok(found.map(|(found, _)| found))
    }

    pub fn program(&self) -> &Program {
        &self.program
    }
}

/// Takes `cases` in order, on the plan's threads, until the grades so far are `enough`.
pub(crate) fn grade(
    solution: &Solution,
    cases: &[Case],
    limits: &Limits,
    (plan, progress): (&Plan, &Progress),
    enough: impl Fn(&Grades) -> bool + Sync,
) -> Result<Grades, Error> {
    let grades = Mutex::new(Grades::none(cases.len()));
    let so_far = || lock(&grades);
    let next = AtomicUsize::new(0);
    let has_peers = solution.task().stand_in() == Some(StandIn::Peers);
    let work = || {
        let workers = &mut task::Workers::default();
        while !enough(&so_far()) {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(case) = cases.get(at) else { break };
            let input = solution.task().print(case);
            let run = solution.run_under(&mut Workers::default(), &input, limits, Start::Fresh)?;
            let judged = judge(
                solution,
                workers,
                case,
                solution.response(&run, Mode::Search),
            )?;
            so_far().times[at] = Some(run.cpu);
            match &judged {
                Judged::Wrong(found) if solution.task().uncertainty(workers, found)?.is_some() => {
                    so_far().verdicts[at] = Some(Verdict::Undecided);
                }
                // To agree with the others is not to be right.
                Judged::Right if has_peers && !solution.task().fixed_cases().has_answer(case) => {}
                _ => so_far().add(at, judged),
            }
            progress.add(1);
        }
        Ok(())
    };
    let stop_all = |_: &Error| next.store(cases.len(), Ordering::Relaxed);
    let ends = plan
        .thread_pool()?
        .broadcast(|_| work().inspect_err(stop_all));
    ends.into_iter().collect::<Result<(), Error>>()?;
    Ok(std::mem::take(&mut so_far()))
}
