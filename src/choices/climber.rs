//! Seeks draws with a higher score, by changing the best so far: the *host*.
//!
//! A mutant that scores as well as its host takes its place too, which carries the climb over flat
//! ground. Which change helps depends on the generator and on how far the climb has come, so each
//! gets a share by its recent gains.
//!
//! A climb that has stalled is *annealed*: it takes worse mutants too, and less and less so. That
//! undoes early choices which lead nowhere. When it stalls again, it starts afresh from another case.

use super::random::Random;
use super::rejection::most_draws;
use super::{Choices, Mutant, Recording, unless_rejected};

/// A climb has stalled after this many mutants without a gain.
const PATIENCE: u64 = 250;
/// Annealing lasts for this many mutants, or for as many as are left.
const ANNEALING: u64 = 8_000;
/// It starts by allowing a loss of up to this share of the median one.
const HEAT: f64 = 0.5;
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
    phase: Phase,
    /// How many more cases will be asked for.
    left: u64,
    /// The mutants since the latest gain.
    idle: u64,
    /// An estimate, of those mutants that score less than their host.
    median_loss: f64,
    /// The most draws of a random case so far. It bounds the mutants, as a recursive generator does not.
    longest: usize,
}

#[derive(Clone, Copy)]
enum Phase {
    Rising,
    Annealing { left: u64, of: u64 },
    Cooled,
}

impl Climber {
    /// For so many `cases`. It starts from the generated `starts` in turn, and then from random ones.
    pub fn new(seed: u64, cases: u64, starts: impl DoubleEndedIterator<Item = (u64, u64)>) -> Self {
        Self {
            random: Random::even(seed, u64::MAX),
            starts: starts.rev().collect(),
            host: None,
            trial: None,
            gains: [MOST_WEIGHT / 4; CHANGES.len()],
            phase: Phase::Rising,
            left: cases,
            idle: 0,
            median_loss: 0.0,
            longest: 0,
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
            Some((random_case(seed, index, generate, &mut self.longest)?, None))
        });
        Some(self.trial.as_ref()?.0.values())
    }

    fn settle(&mut self, score: Option<f64>) {
        let Some((draws, change)) = self.trial.take() else {
            return;
        };
        let to_beat = self.host.as_ref().map(|&(score, _)| score);
        let has_gained = score > to_beat;
        if let Some(gains) = change.map(|change| &mut self.gains[change]) {
            *gains -= gains.div_ceil(MEMORY);
            *gains += u64::from(has_gained) * MOST_WEIGHT / MEMORY;
        }
        let loss = to_beat.zip(score).map(|(to_beat, score)| to_beat - score);
        if score >= to_beat || loss.is_some_and(|loss| self.allows(loss)) {
            self.host = score.map(|score| (score, draws));
        }
        self.left = self.left.saturating_sub(1);
        self.idle = if has_gained { 0 } else { self.idle + 1 };
        self.advance_phase();
    }

    /// It uses only the arithmetic that every platform rounds alike.
    fn allows(&mut self, loss: f64) -> bool {
        if loss.is_finite() {
            self.median_loss = match self.median_loss {
                0.0 => loss,
                median if loss > median => median * 1.02,
                median => median / 1.02,
            };
        }
        let Phase::Annealing { left, of } = self.phase else {
            return false;
        };
        let (warmth, luck) = (
            left as f64 / of as f64,
            self.random.up_to(1_000) as f64 / 1e3,
        );
        loss < self.median_loss * HEAT * warmth * warmth * luck
    }

    fn advance_phase(&mut self) {
        match &mut self.phase {
            Phase::Annealing { left: 0, .. } => self.phase = Phase::Cooled,
            Phase::Annealing { left, .. } => *left -= 1,
            _ if self.idle < PATIENCE => return,
            Phase::Rising => {
                let of = self.left.clamp(1, ANNEALING);
                self.phase = Phase::Annealing { left: of, of };
            }
            Phase::Cooled => (self.phase, self.host) = (Phase::Rising, None),
        }
        self.idle = 0;
    }

    fn mutant(
        &mut self,
        generate: &dyn Fn(&mut Choices<'_>),
    ) -> Option<(Recording, Option<usize>)> {
        let (_, host) = self.host.as_ref()?;
        let weights = self.gains.iter().map(|gains| gains + LEAST_WEIGHT);
        let change = self.random.branch(weights) as usize;
        let seed = self.random.up_to(u64::MAX);
        let mut fresh = || random_case(seed, 1, generate, &mut self.longest);
        let bytes = CHANGES[change](Mutant::of(host, seed), &mut fresh)?;
        // Draws beyond the bytes must not repeat the mutation's own random numbers.
        let (made, draws) = Choices::complete(&bytes, !seed, |choices| {
            unless_rejected(|| generate(choices))
        });
        let is_new = made.is_ok() && draws.draws != host.draws;
        (is_new && draws.len() <= most_draws(self.longest)).then_some((draws, Some(change)))
    }
}

fn random_case(
    seed: u64,
    index: u64,
    generate: &dyn Fn(&mut Choices<'_>),
    longest: &mut usize,
) -> Option<Recording> {
    let ((), draws) = Choices::record(seed, index, generate).ok()?;
    *longest = draws.len().max(*longest);
    Some(draws)
}
