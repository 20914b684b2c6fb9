//! Overflow in a language that defines it. A right solution may wrap on purpose, as a hash does, so
//! the checked build is asked only about a case whose answer is wrong or cannot be compared.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::judge::{Judged, judge};
use super::solution::{Solution, Workers};
use crate::engine::{Counterexample, Crash, Error, Mode, Outcome, Response, lock};
use crate::runner::checks::{self, Panic};
use crate::runner::{BuildError, Program, Start, Worker};
use crate::task::{self, Case};

/// The cases after the fixed ones that show what wrapping in one place does to the answer.
const CASES: u64 = 200;
const PATIENCE: Duration = Duration::from_secs(5);
/// A sum that overflows may come back by luck, so it takes this many more right answers than wrong.
const LEAD: i32 = 4;

#[derive(Default)]
pub(super) struct Wrapping {
    seed: u64,
    checked: OnceLock<Option<Program>>,
    /// By the place of the overflow.
    is_harmless: Mutex<HashMap<String, bool>>,
}

impl Wrapping {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            ..Self::default()
        }
    }

    /// The overflow on `case` as a crash, with its line, unless the solution lives with it.
    pub fn on(
        &self,
        solution: &Solution,
        case: &Case,
    ) -> Result<Option<Counterexample<Case>>, Error> {
        let Some(checked) = self.checked(&solution.program)? else {
            return Ok(None);
        };
        let (traced, input) = (checked.with_backtrace(), &solution.task().print(case));
        let Some(panic) = panic_on(solution, &traced, &mut traced.worker(), input, Start::Fresh)?
        else {
            return Ok(None);
        };
        let mut known = lock(&self.is_harmless);
        if !known.contains_key(&panic.place) {
            let is_harmless = is_harmless(solution, self.seed, checked, &panic.place)?;
            known.insert(panic.place.clone(), is_harmless);
        }
        let site = panic.site_in(checked.file_name());
        if known[&panic.place] {
            return Ok(None);
        }
        let response = Response {
            outcome: Outcome::Crash(Crash::Undefined(panic.found.what)),
            detail: format!("{site}: {}", panic.found),
            dialogue: None,
        };
        Ok(judge(solution, &mut task::Workers::default(), case, response)?.failure())
    }

    fn checked(&self, plain: &Program) -> Result<Option<&Program>, Error> {
        let mut outcome = Ok(());
        let checked = self.checked.get_or_init(|| {
            let built = plain.checked_on_demand();
            built.map_err(|error| outcome = Err(error)).ok()?
        });
        match outcome {
            Err(BuildError::Cancelled) => Err(Error::Interrupted),
            Err(error @ BuildError::Io(_)) => Err(Error::Harness(error.to_string())),
            _ => Ok(checked.as_ref()),
        }
    }
}

fn panic_on(
    solution: &Solution,
    checked: &Program,
    worker: &mut Worker,
    input: &str,
    start: Start,
) -> Result<Option<Panic>, Error> {
    let limits = checks::room(&solution.limits_for(Mode::Probe, 1));
    let run = solution.run_build(checked, worker, input, &limits, start)?;
    Ok(Panic::in_run(&run))
}

/// Whether the first cases that overflow in `place` are answered rightly as a rule.
fn is_harmless(
    solution: &Solution,
    seed: u64,
    checked: &Program,
    place: &str,
) -> Result<bool, Error> {
    let task = solution.task();
    let (worker, plain) = (&mut checked.worker(), &mut Workers::default());
    let (workers, mut lead) = (&mut task::Workers::default(), 0);
    let (all, started) = (task.case_count(), Instant::now());
    for index in 0..all.unwrap_or(task.fixed().len() as u64 + CASES) {
        if lead == LEAD || lead == -LEAD || started.elapsed() > PATIENCE {
            break;
        }
        let case = task.case_at(workers, seed, index)?;
        let input = task.print(&case);
        let panic = panic_on(solution, checked, worker, &input, Start::Warm)?;
        if panic.is_some_and(|it| it.place == place) {
            let run = solution.run_plain(plain, &input, Mode::Probe, 1)?;
            let response = solution.response(&run, Mode::Search);
            lead += match judge(solution, workers, &case, response)? {
                Judged::Right => 1,
                Judged::Uncompared => 0,
                Judged::Wrong(_) => -1,
            };
        }
    }
    Ok(lead == LEAD)
}
