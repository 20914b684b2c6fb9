//! Seeks draws with a higher score, by changing the best so far: the *host*.
//!
//! A mutant that scores as well as its host takes its place too, which carries the climb over flat
//! ground. Which change helps depends on the generator and on how far the climb has come, so each
//! gets a share by its recent gains. A climb that has stalled starts again from another case.

use super::random::Random;
use super::{Choices, Mutant, Recording, unless_rejected};

/// A climb has stalled after this many mutants without a gain, or as many as it had needed so far.
const PATIENCE: u64 = 1_000;
/// Mutants in a row that may be rejected, or be the host again, before a random case stands in.
const MOST_TRIES: u32 = 50;
/// A change's record fades over about this many of its uses.
const MEMORY: u64 = 32;
/// The weight of a change that always gains, and of one that never does.
const MOST_WEIGHT: u64 = 1 << 16;
const LEAST_WEIGHT: u64 = MOST_WEIGHT / 100;

/// Each gets the host, and a way to make a random case's draws.
type Change = fn(Mutant<'_>, &mut dyn FnMut() -> Option<Recording>) -> Option<Vec<u8>>;

const CHANGES: [Change; 8] = [
    |mutant, _| mutant.with_draws_changed(),
    |mutant, _| mutant.with_draw_moved(),
    |mutant, _| mutant.with_items_swapped(),
    |mutant, _| mutant.with_items_moved(),
    |mutant, _| mutant.with_items_deleted(),
    |mutant, _| mutant.with_items_repeated(),
    |mutant, _| mutant.with_own_items(),
    |mutant, fresh| mutant.with_items_from(&fresh()?),
];

pub(crate) struct Climber {
    random: Random,
    /// The seeds and indexes of the cases that later climbs start from, the next one last.
    starts: Vec<(u64, u64)>,
    host: Option<(f64, Recording)>,
    /// The latest mutant, with the change that made it.
    trial: Option<(Recording, Option<usize>)>,
    /// How often each change has gained of late, where always is [`MOST_WEIGHT`].
    gains: [u64; CHANGES.len()],
    /// The mutants of this climb: all of them, and those up to its latest gain.
    steps: u64,
    useful_steps: u64,
}

impl Climber {
    /// It starts from the generated cases `starts` in turn, and then from random ones.
    pub fn new(seed: u64, starts: impl DoubleEndedIterator<Item = (u64, u64)>) -> Self {
        Self {
            random: Random::even(seed, u64::MAX),
            starts: starts.rev().collect(),
            host: None,
            trial: None,
            gains: [MOST_WEIGHT / 4; CHANGES.len()],
            steps: 0,
            useful_steps: 0,
        }
    }

    /// The draws of the next case to score, given the `score` of the one before. `None` if
    /// `generate` rejects all.
    pub fn next(
        &mut self,
        score: Option<f64>,
        generate: &dyn Fn(&mut Choices<'_>),
    ) -> Option<Vec<u64>> {
        self.settle(score);
        let mutant = (0..MOST_TRIES).find_map(|_| self.mutant(generate));
        self.trial = mutant.or_else(|| {
            let fresh = (self.random.up_to(u64::MAX), 0);
            let (seed, index) = self.starts.pop_if(|_| self.host.is_none()).unwrap_or(fresh);
            Some((Choices::record(seed, index, generate).ok()?.1, None))
        });
        Some(self.trial.as_ref()?.0.values())
    }

    fn settle(&mut self, score: Option<f64>) {
        let Some((draws, change)) = self.trial.take() else {
            return;
        };
        let to_beat = self.host.as_ref().map(|&(score, _)| score);
        self.steps += 1;
        if score > to_beat {
            self.useful_steps = self.steps;
        }
        if let Some(gains) = change.map(|change| &mut self.gains[change]) {
            *gains -= gains.div_ceil(MEMORY);
            *gains += u64::from(score > to_beat) * MOST_WEIGHT / MEMORY;
        }
        if score >= to_beat {
            self.host = score.map(|score| (score, draws));
        }
        if self.steps - self.useful_steps > self.useful_steps.max(PATIENCE) {
            (self.host, self.steps, self.useful_steps) = (None, 0, 0);
        }
    }

    fn mutant(
        &mut self,
        generate: &dyn Fn(&mut Choices<'_>),
    ) -> Option<(Recording, Option<usize>)> {
        let (_, host) = self.host.as_ref()?;
        let weights = self.gains.iter().map(|gains| gains + LEAST_WEIGHT);
        let change = self.random.branch(weights) as usize;
        let seed = self.random.up_to(u64::MAX);
        let mut fresh = || Some(Choices::record(seed, 1, generate).ok()?.1);
        let bytes = CHANGES[change](Mutant::of(host, seed), &mut fresh)?;
        // Draws beyond the bytes must not repeat the mutation's own random numbers.
        let (made, draws) = Choices::complete(&bytes, !seed, |choices| {
            unless_rejected(|| generate(choices))
        });
        (made.is_ok() && draws.draws != host.draws).then_some((draws, Some(change)))
    }
}
