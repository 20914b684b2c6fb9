//! Bounded draws, fed by a seed, by a fuzzer's bytes or by a recording, and all that stands on them.

mod arbitrary;
mod climber;
mod combinations;
mod floats;
#[cfg(test)]
mod fuzzing_tests;
mod graphs;
mod habits;
mod lists;
mod mutation;
mod numbers;
mod patterns;
mod random;
mod ranges;
mod recording;
mod rejection;
mod scale;
mod strategy;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::convert::identity;

use ::arbitrary::Unstructured;

pub(crate) use climber::Climber;
pub(crate) use combinations::Combinations;
pub(crate) use mutation::Mutant;
use random::Random;
pub(crate) use ranges::Bounds;
use recording::Word;
pub(crate) use recording::{Draw, Kind, Recording, Span, WORD_BYTES};
pub(crate) use rejection::{AllRejected, Rejected, unless_rejected};
pub(crate) use scale::Scale;
pub(crate) use strategy::Step;
use words::Words;

/// A generator that draws this far past its bytes is retrying on zeros.
const MOST_OVERRUN: usize = 100_000;

/// The source of every decision that a generator makes.
///
/// Write a generator so that the lowest value of each draw is the simplest: the smallest board,
/// an empty cell, "stop". Shrinking lowers and removes draws, and a fuzzer's bytes give the
/// lowest value once they run out.
///
/// Draws are not uniform. Each case picks habits for each range, such as staying near a bound or
/// repeating an earlier draw, because that is where bugs are. Only [`chance`](Self::chance)
/// promises its odds.
pub struct Choices<'a> {
    feed: Feed<'a>,
    /// It stands outside the feed, so that a draw from its stock need not ask what the feed is.
    random: Random,
    recording: Option<Recording>,
}

enum Feed<'a> {
    Seed,
    /// As few bytes for each draw as its bound allows, as `Arbitrary` wants it.
    Bytes(&'a mut dyn FnMut(u64) -> u64),
    Words(Words<'a>),
    Replay {
        values: &'a [u64],
        next: usize,
        most_draws: usize,
    },
}

impl<'a> Choices<'a> {
    /// Even draws, with no habits, for case `index` under `seed`. They are the same on every
    /// platform.
    #[inline]
    pub(crate) fn seeded(seed: u64, index: u64) -> Self {
        Self::of_random(Random::even(seed, index))
    }

    /// Draws with habits, for case `index` under `seed`.
    #[inline]
    pub(crate) fn with_habits(seed: u64, index: u64) -> Self {
        Self::of_random(Random::new(seed, index))
    }

    /// Turns those of [`Self::with_habits`] to another case, which is quicker than making new ones.
    #[inline]
    pub(crate) fn restart(&mut self, seed: u64, index: u64) {
        self.random.restart(seed, index);
    }

    /// Gives `values` in order, each capped at its draw's bound, and then zeros.
    #[cfg(test)]
    fn replaying(values: &'a [u64]) -> Self {
        Self::replaying_within(values, values.len() + MOST_OVERRUN)
    }

    fn replaying_within(values: &'a [u64], most_draws: usize) -> Self {
        Self::fed_by(Feed::Replay {
            values,
            next: 0,
            most_draws,
        })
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
                return Random::even(0, overrun as u64).up_to(max);
            }
            bytes.int_in_range(0..=max).unwrap_or(0)
        };
        generate(&mut Choices::fed_by(Feed::Bytes(&mut draw)))
    }

    #[inline]
    fn fed_by(feed: Feed<'a>) -> Self {
        Self {
            feed,
            random: Random::unseeded(),
            recording: None,
        }
    }

    #[inline]
    fn of_random(random: Random) -> Self {
        Self {
            feed: Feed::Seed,
            random,
            recording: None,
        }
    }

    /// Runs `generate` with its habits switched off.
    pub(crate) fn evenly<T>(&mut self, generate: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.random().map(Random::suspend_habits);
        let made = generate(self);
        if let Some((random, before)) = self.random().zip(before) {
            random.resume_habits(before);
        }
        made
    }

    #[inline(always)]
    fn random(&mut self) -> Option<&mut Random> {
        match self.feed {
            Feed::Seed => Some(&mut self.random),
            _ => None,
        }
    }

    /// A value in `0..=max`. Only a seed uses `sample`, so a replay needs nothing but the values.
    #[inline]
    fn draw(&mut self, max: u64, sample: impl FnOnce(&mut Random) -> u64) -> u64 {
        self.draw_rank(0, max, sample, identity, identity)
    }

    /// A draw that is the rank of one of the numbers from `low` on. `rank_of` and `place_of` map
    /// between the two orders, as a fuzzer's bytes hold the number itself.
    #[inline(always)]
    fn draw_rank(
        &mut self,
        low: u64,
        max: u64,
        sample: impl FnOnce(&mut Random) -> u64,
        rank_of: impl FnOnce(u64) -> u64,
        place_of: impl FnOnce(u64) -> u64,
    ) -> u64 {
        let value = match &mut self.feed {
            Feed::Seed => sample(&mut self.random),
            Feed::Words(_) => self.read_word(low, max).map_or(0, rank_of),
            _ => self.given(max),
        };
        if let Some(recording) = &mut self.recording {
            let place = place_of(value);
            recording.push(Draw { value, max }, Word { low, place });
        }
        value
    }

    #[inline(never)]
    fn given(&mut self, max: u64) -> u64 {
        match &mut self.feed {
            Feed::Bytes(draw) => draw(max),
            Feed::Replay {
                values,
                next,
                most_draws,
            } => {
                if next > most_draws {
                    Rejected::Endless.raise();
                }
                *next += 1;
                values.get(*next - 1).map_or(0, |&value| value.min(max))
            }
            Feed::Seed | Feed::Words(_) => unreachable!("`draw_rank` reads these"),
        }
    }

    /// Records that the draws of `generate` belong together.
    #[inline(always)]
    fn span<T>(&mut self, kind: Kind, generate: impl FnOnce(&mut Self) -> T) -> T {
        let opened = self.open(kind);
        let made = generate(self);
        self.close(opened);
        made
    }

    #[inline(always)]
    fn open(&mut self, kind: Kind) -> Option<usize> {
        Some(self.recording.as_mut()?.open(kind))
    }

    #[inline(always)]
    fn close(&mut self, opened: Option<usize>) {
        if let (Some(opened), Some(recording)) = (opened, &mut self.recording) {
            recording.close(opened);
        }
    }

    /// True `times` times in `out_of`, whatever the case's habits. It shrinks towards false.
    ///
    /// # Panics
    /// If `out_of` is 0.
    #[inline]
    #[track_caller]
    pub fn chance(&mut self, times: u32, out_of: u32) -> bool {
        assert!(out_of > 0, "Choices::chance needs an `out_of` above 0");
        let misses = u64::from(out_of.saturating_sub(times));
        let last = u64::from(out_of - 1);
        if let Feed::Bytes(draw) = &mut self.feed {
            return draw(last) >= misses;
        }
        let is_open = misses > 0 && times > 0;
        let hit = self.draw(u64::from(is_open), |random| {
            u64::from(random.up_to(last) >= misses && is_open)
        });
        hit == 1 || misses == 0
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

    /// One of `items`, each about as often as its weight says, and never one of weight 0. Some
    /// cases leave one item out altogether. It shrinks towards the first.
    ///
    /// ```
    /// fn step(c: &mut gridcheck::Choices<'_>) -> &'static str {
    ///     c.weighted(&[(5, "push"), (3, "pop"), (1, "clear")])
    /// }
    /// ```
    ///
    /// # Panics
    /// If no weight is above 0.
    #[track_caller]
    pub fn weighted<T: Clone>(&mut self, items: &[(u32, T)]) -> T {
        let possible = || items.iter().filter(|(weight, _)| *weight > 0);
        let weights = possible().map(|&(weight, _)| u64::from(weight));
        let last = possible().count().checked_sub(1);
        let last = last.expect("Choices::weighted needs a weight above 0");
        let drawn = self.draw(last as u64, |random| random.branch(weights));
        let winner = possible().nth(drawn as usize);
        winner.expect("a draw is at most its bound").1.clone()
    }

    /// Marks what `generate` draws as one part of the case. Put it around the body of a recursive
    /// generator, and shrinking swaps whole subtrees and puts an inner one in an outer one's place.
    #[inline]
    pub fn part<T>(&mut self, generate: impl FnOnce(&mut Choices<'_>) -> T) -> T {
        self.span(Kind::Item, generate)
    }

    /// As [`Self::weighted`], but by a ticket from an even draw, as the built-in problems pin it.
    pub(crate) fn by_weight<'i, T>(&mut self, items: &'i [T], weight: impl Fn(&T) -> u32) -> &'i T {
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
