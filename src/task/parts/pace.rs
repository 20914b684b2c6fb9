//! Keeps cases within what the reference can answer. A brute force that is too slow for a case
//! that we chose to make large is no error: a smaller one takes its place.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Parts, Workers, text};
use crate::engine::Error;
use crate::task::Task;

/// What the reference gets for a case, beyond a few times what the least one takes.
const PATIENCE: Duration = Duration::from_millis(60);
/// A case that is already in hand gets this many times as long.
const FOR_A_GIVEN_CASE: u32 = 5;
/// At most one part in this many of a run goes to cases like those that were too slow.
const WASTED_SHARE: u32 = 6;
/// From here on a case is tiny, and is tried whatever happened to others.
const LAST_LEARNT_RETREAT: u32 = 3;

/// How many cases have been passed over for one place in a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PassedOver {
    pub invalid: u32,
    pub too_slow: u32,
}

/// A brute force is slow for many values, or for large ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Load {
    /// Numbers, and the letters of words.
    values: usize,
    digits: usize,
}

impl Load {
    fn of(input: &str) -> Self {
        input
            .split_ascii_whitespace()
            .fold(Self::default(), |load, word| match word.parse::<f64>() {
                Ok(_) if word.len() < 40 => Self {
                    values: load.values + 1,
                    digits: load.digits.max(word.trim_start_matches('-').len().min(10)),
                },
                _ => Self {
                    values: load.values + word.len(),
                    ..load
                },
            })
    }

    fn is_tiny(self) -> bool {
        self.values <= 20 && self.digits <= 2
    }

    fn is_at_least(self, other: Self) -> bool {
        self.values >= other.values && self.digits >= other.digits
    }
}

pub(super) fn is_tiny(input: &str) -> bool {
    input.len() < 1_000 && Load::of(input).is_tiny()
}

pub(super) struct Pace {
    limit: Duration,
    started: Instant,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    too_slow: Vec<Load>,
    wasted: Duration,
}

impl Pace {
    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_worth_trying(&self, load: Load) -> bool {
        let seen = self.seen();
        let has_time = seen.wasted * WASTED_SHARE <= self.started.elapsed();
        has_time || !seen.too_slow.iter().any(|&slow| load.is_at_least(slow))
    }

    pub fn for_a_given_case(&self) -> Duration {
        self.limit * FOR_A_GIVEN_CASE
    }
}

impl Parts {
    /// Times the reference on the least case, if any generator ventures beyond its usual ones.
    pub fn set_pace(&mut self) -> Result<(), Error> {
        let mut workers = Workers::new(self.generators.len());
        let Some(reference) = &self.reference else {
            return Ok(());
        };
        let Some(family) = (0..self.generators.len()).find(|&family| self.ventures(family)) else {
            return Ok(());
        };
        // A generated case may break a promise, and a sample may be large.
        let sample = self.fixed.iter().min_by_key(|case| text(case).len());
        let sample = sample.filter(|case| is_tiny(text(case))).cloned();
        let case = sample.map_or_else(|| self.usual_case(&mut workers, family, 0, 0), Ok)?;
        let on_case = || self.on_case(text(&case));
        let least = match reference.least_time(&mut workers.reference, text(&case), &on_case) {
            // The run itself meets that again, and can then tell which case it was.
            Err(Error::Problem(_)) if !self.is_open_ended => Duration::ZERO,
            least => least.map_err(|error| self.with_promises(error))?,
        };
        self.pace = Some(Pace {
            limit: PATIENCE + 3 * least,
            started: Instant::now(),
            seen: Mutex::default(),
        });
        Ok(())
    }

    /// Whether the reference answers a ventured case soon enough. It is not even tried if its like
    /// has cost too much.
    pub(super) fn is_within_reach(
        &self,
        workers: &mut Workers,
        input: &str,
        retreats: u32,
    ) -> Result<bool, Error> {
        let Some(pace) = &self.pace else {
            return Ok(true);
        };
        let (load, started) = (Load::of(input), Instant::now());
        let is_tried = retreats >= LAST_LEARNT_RETREAT || pace.is_worth_trying(load);
        let is_answered = match is_tried.then(|| self.ask_within(workers, input, pace.limit)) {
            Some(Err(Error::Problem(_))) if self.varies && !self.examines_reference => {
                let title = self.reference_part()?.title();
                workers.pass_over(format!(
                    "{title} crashed on some new cases that the validator accepts, so they were left out: `gridcheck verify` shows one"
                ));
                return Ok(false);
            }
            asked => asked.transpose()? == Some(true),
        };
        if is_tried && !is_answered {
            let mut seen = pace.seen();
            seen.wasted += started.elapsed();
            seen.too_slow.retain(|slow| !slow.is_at_least(load));
            seen.too_slow.push(load);
        }
        Ok(is_answered)
    }
}
