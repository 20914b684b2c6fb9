//! Values of proptest strategies.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::patterns;
use super::{Choices, Feed, Kind, Rejected};

/// The most steps that a value takes, and the most times that one is taken back.
const MOST_STEPS: u64 = 1 << 16;
/// proptest's own bound on the length of `any::<Vec<_>>()` and its like.
const DEFAULT_SIZE_RANGE: usize = 100;

/// What one draw after a strategy's seed does to its value.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// Simplifies it once, and then complicates it so many times, or as often as it can.
    TakenBack(u64),
    /// Simplifies it so many times.
    Repeated(u64),
}

impl Step {
    pub fn to_draw(self) -> u64 {
        match self {
            Self::TakenBack(times) => times,
            Self::Repeated(times) => MOST_STEPS + times.min(MOST_STEPS),
        }
    }

    pub fn of_draw(draw: u64) -> Self {
        match draw {
            ..=MOST_STEPS => Self::TakenBack(draw),
            _ => Self::Repeated(draw - MOST_STEPS),
        }
    }

    /// How often it simplifies.
    pub fn count(self) -> u64 {
        match self {
            Self::TakenBack(_) => 1,
            Self::Repeated(times) => times,
        }
    }

    /// False if `tree` cannot take it.
    fn take(self, tree: &mut impl ValueTree) -> bool {
        match self {
            Self::TakenBack(times) => {
                let is_taken = tree.simplify();
                (0..times).all(|_| is_taken && tree.complicate());
                is_taken
            }
            Self::Repeated(times) => (0..times).all(|_| tree.simplify()),
        }
    }
}

impl Choices<'_> {
    /// A value of a proptest strategy. It shrinks by proptest's own steps. If a filter gives up,
    /// the case is rejected as by [`assume`](Self::assume).
    ///
    /// ```
    /// fn address(c: &mut gridcheck::Choices<'_>) -> String {
    ///     c.strategy("[a-z]{1,8}@[a-z]{1,8}")
    /// }
    /// ```
    ///
    /// Threads cannot share a `BoxedStrategy`. Make it inside the generator, or box it with `sboxed`.
    ///
    /// # Panics
    /// If `PROPTEST_MAX_DEFAULT_SIZE_RANGE` changes proptest's default. A strategy has read it
    /// before it gets here, so seeds and kept draws would give other cases.
    #[track_caller]
    pub fn strategy<S: Strategy>(&mut self, strategy: S) -> S::Value {
        match patterns::parsed(&strategy) {
            Some(parsed) => patterns::value_of::<S>(self.value_of(&*parsed)),
            None => self.value_of(&strategy),
        }
    }

    #[track_caller]
    fn value_of<S: Strategy>(&mut self, strategy: &S) -> S::Value {
        let config = config();
        self.span(Kind::Strategy, |choices| {
            let seed = choices.draw(u64::MAX, |random| random.up_to(u64::MAX));
            let mut bytes = [0; 16];
            SplitMix64::seed_from_u64(seed).fill_bytes(&mut bytes);
            let random = TestRng::from_seed(RngAlgorithm::XorShift, &bytes);
            let tree = strategy.new_tree(&mut TestRunner::new_with_rng(config, random));
            let mut tree = tree.unwrap_or_else(|_| Rejected::Assumption.raise());
            choices.take_steps(&mut tree);
            tree.current()
        })
    }

    /// A new value has taken no steps. The shrinker adds them.
    fn take_steps(&mut self, tree: &mut impl ValueTree) {
        let is_replay = matches!(self.feed, Feed::Replay { .. } | Feed::Words(_));
        for _ in 0..self.draw(if is_replay { MOST_STEPS } else { 0 }, |_| 0) {
            let step = self.draw(2 * MOST_STEPS, |_| 0);
            self.assume(Step::of_draw(step).take(tree));
        }
    }
}

/// It sets all that a strategy reads from its runner, so the environment changes none of that.
#[track_caller]
fn config() -> Config {
    let config = Config {
        cases: 32,
        max_local_rejects: 1_000,
        max_flat_map_regens: 1_000_000,
        failure_persistence: None,
        ..Config::default()
    };
    assert!(
        config.max_default_size_range == DEFAULT_SIZE_RANGE,
        "PROPTEST_MAX_DEFAULT_SIZE_RANGE would change the cases of seeds and of kept draws: \
         unset it, and give the strategy its sizes"
    );
    config
}
