//! One bounded draw, fed by a seed, by a fuzzer's bytes or by a recording.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// A replay that draws this far past its recording is retrying on zeros, and is given up.
const MOST_OVERRUN: usize = 100_000;

/// The source of every decision that a generator makes.
///
/// Write a generator so that the lowest value of each draw is the simplest: the smallest board,
/// an empty cell, "stop". Shrinking lowers and removes draws, and a fuzzer's bytes give the
/// lowest value once they run out.
pub struct Choices<'a> {
    source: Source<'a>,
    recording: Option<Vec<Draw>>,
}

enum Source<'a> {
    Seed(Xoshiro256PlusPlus),
    Bytes(&'a mut dyn FnMut(u64) -> u64),
    Replay { values: &'a [u64], next: usize },
}

/// One recorded draw: `value` was taken from `0..=max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Draw {
    pub value: u64,
    pub max: u64,
}

/// The payload that unwinds out of a generator whose replay never ends.
pub(crate) struct Overrun;

impl<'a> Choices<'a> {
    /// The choices of case `index` under `seed`. They are the same on every platform.
    pub(crate) fn seeded(seed: u64, index: u64) -> Self {
        let stream = SplitMix64::seed_from_u64(seed).next_u64() ^ index;
        let stream = SplitMix64::seed_from_u64(stream).next_u64();
        Self::from_source(Source::Seed(Xoshiro256PlusPlus::seed_from_u64(stream)))
    }

    /// Gives `values` in order, each capped at its draw's bound, and then zeros.
    pub(crate) fn replaying(values: &'a [u64]) -> Self {
        Self::from_source(Source::Replay { values, next: 0 })
    }

    /// Runs `generate` on choices read from a fuzzer's bytes.
    pub(crate) fn with_bytes<T>(
        bytes: &mut Unstructured<'_>,
        generate: impl FnOnce(&mut Choices<'_>) -> T,
    ) -> T {
        let mut overrun = 0;
        let mut draw = |max: u64| {
            overrun += usize::from(bytes.is_empty());
            if overrun > MOST_OVERRUN {
                // A fuzz target cannot unwind, so end the generator's retries with varied values.
                return Choices::seeded(0, overrun as u64).draw(max);
            }
            bytes.int_in_range(0..=max).unwrap_or(0)
        };
        generate(&mut Choices::from_source(Source::Bytes(&mut draw)))
    }

    fn from_source(source: Source<'a>) -> Self {
        Self {
            source,
            recording: None,
        }
    }

    /// Runs `generate`, and also returns the draws that it made.
    pub(crate) fn record<T>(mut self, generate: impl FnOnce(&mut Self) -> T) -> (T, Vec<Draw>) {
        self.recording = Some(Vec::new());
        let made = generate(&mut self);
        (made, self.recording.unwrap_or_default())
    }

    #[inline]
    fn draw(&mut self, max: u64) -> u64 {
        let value = match &mut self.source {
            Source::Seed(rng) => {
                ((u128::from(rng.next_u64()) * (u128::from(max) + 1)) >> 64) as u64
            }
            Source::Bytes(draw) => draw(max),
            Source::Replay { values, next } => {
                if *next > values.len() + MOST_OVERRUN {
                    std::panic::resume_unwind(Box::new(Overrun));
                }
                *next += 1;
                values.get(*next - 1).map_or(0, |&value| value.min(max))
            }
        };
        if let Some(recording) = &mut self.recording {
            recording.push(Draw { value, max });
        }
        value
    }

    /// An integer in `range`, of any built-in type up to 64 bits. It shrinks towards the start.
    ///
    /// # Panics
    /// If the range is empty.
    #[inline]
    #[track_caller]
    pub fn int<T: Copy + TryInto<i128> + TryFrom<i128>>(&mut self, range: RangeInclusive<T>) -> T {
        let wide = |end: T| end.try_into().ok();
        let span = wide(*range.start())
            .zip(wide(*range.end()))
            .and_then(|(low, high)| Some((low, u64::try_from(high.checked_sub(low)?).ok()?)));
        let (low, max) =
            span.expect("Choices::int needs a range that is not empty and spans at most 64 bits");
        T::try_from(low + i128::from(self.draw(max))).unwrap_or(*range.start())
    }

    /// True `times` times in `out_of`. It shrinks towards false.
    ///
    /// # Panics
    /// If `out_of` is 0.
    #[inline]
    #[track_caller]
    pub fn chance(&mut self, times: u32, out_of: u32) -> bool {
        self.int(1..=out_of) > out_of.saturating_sub(times)
    }

    /// One of `items`. It shrinks towards the first.
    ///
    /// # Panics
    /// If there are no items.
    #[inline]
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        assert!(!items.is_empty(), "Choices::pick needs at least one item");
        items[self.int(0..=items.len() - 1)].clone()
    }

    /// One of `items`, each as often as its weight says. The weights must not all be 0.
    pub(crate) fn weighted<'i, T>(&mut self, items: &'i [T], weight: impl Fn(&T) -> u32) -> &'i T {
        let ticket = self.int(1..=items.iter().map(&weight).sum());
        let mut reached = 0;
        let winner = items.iter().find(|item| {
            reached += weight(item);
            reached >= ticket
        });
        winner.expect("the ticket is at most the sum of the weights")
    }

    /// Puts `items` in a random order. Lowest draws leave them as they are.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, at - self.int(0..=at));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn five(choices: &mut Choices<'_>) -> Vec<i32> {
        (0..5).map(|_| choices.int(-500..=500)).collect()
    }

    #[test]
    fn a_seed_gives_the_same_draws_everywhere() {
        assert_eq!(
            five(&mut Choices::seeded(1, 0)),
            [-252, -58, -500, -152, -109]
        );
        assert_eq!(
            five(&mut Choices::seeded(1, 1)),
            [276, 212, 187, -425, -449]
        );
    }

    #[test]
    fn a_recording_replays() {
        let (first, draws) = Choices::seeded(7, 7).record(five);
        let values: Vec<u64> = draws.iter().map(|draw| draw.value).collect();
        assert_eq!(five(&mut Choices::replaying(&values)), first);
    }

    #[test]
    fn a_replay_stays_in_range_and_ends_with_the_simplest() {
        assert_eq!(
            five(&mut Choices::replaying(&[9999, 3])),
            [500, -497, -500, -500, -500]
        );
    }

    #[test]
    fn spent_bytes_give_the_simplest() {
        let drawn = Choices::with_bytes(&mut Unstructured::new(&[]), |c| {
            (c.int(3..=9), c.chance(9, 10), c.pick(&['a', 'b']))
        });
        assert_eq!(drawn, (3, false, 'a'));
    }

    #[test]
    fn a_generator_that_retries_ends_on_spent_bytes() {
        let drawn = Choices::with_bytes(&mut Unstructured::new(&[]), |c| {
            (0..).map(|_| c.int(0..=1)).find(|&v| v == 1)
        });
        assert_eq!(drawn, Some(1));
    }

    #[test]
    fn the_widest_ranges_work() {
        assert_eq!(
            Choices::replaying(&[u64::MAX]).int(i64::MIN..=i64::MAX),
            i64::MAX
        );
        assert_eq!(Choices::replaying(&[u64::MAX]).int(0..=u64::MAX), u64::MAX);
    }
}
