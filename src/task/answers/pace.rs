//! Keeps cases within what the reference can answer. A brute force that is too slow for a case
//! that we chose to make large is no error: a smaller one takes its place.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::engine::{Error, lock};

/// What the reference gets for a case, beyond a few times what the least one takes.
const PATIENCE: Duration = Duration::from_millis(60);
/// A case that is already in hand gets this many times as long.
const FOR_A_GIVEN_CASE: u32 = 5;
/// At most one part in this many of a run goes to cases like those that were too slow.
const WASTED_SHARE: u32 = 6;
/// From here on a case is tiny, and is tried whatever happened to others.
const LAST_LEARNT_RETREAT: u32 = 3;

/// A brute force is slow for many values, or for large ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Load {
    /// Numbers, and the letters of words.
    values: usize,
    digits: usize,
}

impl Load {
    pub fn of(input: &str) -> Self {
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

    /// 0 if it is tiny, 1 if it is modest, and 2 for any other.
    pub fn class(self) -> u8 {
        u8::from(!self.is_tiny()) + u8::from(self.values > 100 || self.digits > 4)
    }

    fn is_at_least(self, other: Self) -> bool {
        self.values >= other.values && self.digits >= other.digits
    }
}

pub(in crate::task) fn is_tiny(input: &str) -> bool {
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
        lock(&self.seen)
    }

    /// For a reference that takes `least` on the least case.
    pub fn new(least: Duration) -> Self {
        Self {
            limit: PATIENCE + 3 * least,
            started: Instant::now(),
            seen: Mutex::default(),
        }
    }

    fn is_worth_trying(&self, load: Load) -> bool {
        let seen = self.seen();
        let has_time = seen.wasted * WASTED_SHARE <= self.started.elapsed();
        has_time || !seen.too_slow.iter().any(|&slow| load.is_at_least(slow))
    }

    pub fn for_a_given_case(&self) -> Duration {
        self.limit * FOR_A_GIVEN_CASE
    }

    /// Whether `input` is worth trying, and the reference `answers_within` its time.
    pub fn attempt(
        &self,
        input: &str,
        retreats: u32,
        answers_within: impl FnOnce(Duration) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let (load, started) = (Load::of(input), Instant::now());
        if retreats < LAST_LEARNT_RETREAT && !self.is_worth_trying(load) {
            return Ok(false);
        }
        let is_answered = answers_within(self.limit)?;
        if !is_answered {
            let mut seen = self.seen();
            seen.wasted += started.elapsed();
            seen.too_slow.retain(|slow| !slow.is_at_least(load));
            seen.too_slow.push(load);
        }
        Ok(is_answered)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_values_or_long_numbers_are_not_tiny() {
        assert!(is_tiny("3\n-99 0 7\nabc\n"));
        assert!(!is_tiny("100\n") && !is_tiny(&"1 ".repeat(21)) && !is_tiny(&"a".repeat(21)));
    }

    #[test]
    fn once_time_is_wasted_only_cases_unlike_the_slow_ones_are_tried() {
        let pace = Pace::new(Duration::ZERO);
        assert!(!pace.attempt("100 100", 0, |_| Ok(false)).unwrap());
        let is_tried = |input, retreats| pace.attempt(input, retreats, |_| Ok(true)).unwrap();
        pace.seen().wasted = Duration::ZERO;
        assert!(is_tried("100 100 1", 0));
        pace.seen().wasted = Duration::from_secs(3_600);
        assert!(!is_tried("100 100 1", 0) && !is_tried("5 1000", 0));
        assert!(is_tried("1000", 0) && is_tried("1 2 3", 0));
        assert!(is_tried("100 100 1", LAST_LEARNT_RETREAT));
    }
}
