//! Has a reference that may be a brute force bear out a trusted solution's answers, where it can.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::pool::MOST_MISSES;
use crate::Situations;
use crate::engine::{self, Error, Outcome};
use crate::task::{Case, Task, Workers};
use crate::text::words::is_long_input;

/// What a short case gets. A long one gets the problem's limit.
const QUICK: Duration = Duration::from_millis(300);

pub(super) struct SecondLook<'a> {
    pub task: &'a dyn Task,
    /// Of long cases.
    misses: AtomicUsize,
}

impl<'a> SecondLook<'a> {
    pub fn new(task: &'a dyn Task) -> Self {
        let misses = AtomicUsize::new(0);
        Self { task, misses }
    }

    /// The reference's answer to a case that has the `trusted` one. `None` if it has none in time, or
    /// if it differs where a hunt would doubt it, as for an overflow.
    pub fn answer(
        &self,
        workers: &mut Workers,
        case: &Case,
        trusted: &str,
    ) -> Result<Option<String>, Error> {
        let (task, is_long) = (self.task, is_long_input(&self.task.print(case)));
        let time = match is_long {
            true if self.misses.load(Ordering::Relaxed) >= MOST_MISSES => None,
            true => Some(task.facts().limits.cpu),
            false => Some(QUICK),
        };
        if !task.prepare_answer(workers, case, time)? {
            self.misses.fetch_add(is_long.into(), Ordering::Relaxed);
            return Ok(None);
        }
        let answer = task.reference(workers, case, &mut Situations::default())?;
        let response = Outcome::Answer(trusted.to_owned()).into();
        let Some(found) = engine::judge(task, workers, case, Some(answer.clone()), response)?
        else {
            return Ok(Some(answer));
        };
        match task.recheck(workers, &found) {
            Err(Error::Problem(_)) => Ok(None),
            stands => Ok(stands?.then_some(answer)),
        }
    }
}
