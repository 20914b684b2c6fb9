//! Runs a generator, which may reject what it drew.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use super::random::Random;
use super::{Choices, Recording};

/// How many times in a row a generator may reject its draws for one case.
const MOST_TRIES: u64 = 1_000;

/// Why some draws gave no case. It is also the payload that unwinds out of the generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rejected {
    Assumption,
    /// A replay kept drawing long after its values had run out.
    Endless,
}

/// Every try at one generated case was rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AllRejected;

impl fmt::Display for AllRejected {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "the generator rejected {MOST_TRIES} cases in a row: build what `assume` or a filter \
             asks for, as chance hardly ever gives it"
        )
    }
}

impl std::error::Error for AllRejected {}

/// Where a replay is taken for endless, if a whole case makes `usual` draws. A generator that
/// recurses on zeros must be stopped before its stack is full.
pub(super) fn most_draws(usual: usize) -> usize {
    4 * usual + 500
}

impl Rejected {
    /// Unwinds to [`unless_rejected`]. No panic hook runs, so nothing is printed and a fuzzer sees
    /// no crash.
    pub fn raise(self) -> ! {
        panic::resume_unwind(Box::new(self))
    }
}

/// Runs code that may reject its case. A panic of its own passes through.
#[inline]
pub(crate) fn unless_rejected<T>(generate: impl FnOnce() -> T) -> Result<T, Rejected> {
    panic::catch_unwind(AssertUnwindSafe(generate)).map_err(|payload| match payload.downcast() {
        Ok(why) => *why,
        Err(payload) => panic::resume_unwind(payload),
    })
}

impl Choices<'_> {
    /// Gives this case up unless `holds`: the generator stops here, and starts again on new draws.
    ///
    /// A rejected case is not judged and not counted. After 1,000 in a row the check ends with an
    /// error, so keep this for conditions that often hold. It works by unwinding.
    ///
    /// ```
    /// fn two_different(c: &mut gridcheck::Choices<'_>) -> (u8, u8) {
    ///     let pair = (c.number(0..=9), c.number(0..=9));
    ///     c.assume(pair.0 != pair.1);
    ///     pair
    /// }
    /// ```
    #[inline]
    pub fn assume(&mut self, holds: bool) {
        if !holds {
            Rejected::Assumption.raise();
        }
    }

    /// Case `index` under `seed`.
    #[inline]
    pub(crate) fn generate<T>(
        seed: u64,
        index: u64,
        generate: impl FnMut(&mut Choices<'_>) -> T,
    ) -> Result<T, AllRejected> {
        Choices::with_habits(seed, index).first_accepted(generate, || ())
    }

    /// The first case that is not rejected, each try with habits of its own.
    #[inline(always)]
    pub(crate) fn first_accepted<T>(
        &mut self,
        mut generate: impl FnMut(&mut Choices<'_>) -> T,
        mut on_rejection: impl FnMut(),
    ) -> Result<T, AllRejected> {
        for _ in 0..MOST_TRIES {
            if let Ok(made) = unless_rejected(|| generate(self)) {
                return Ok(made);
            }
            on_rejection();
            self.random().map(Random::choose_habits);
        }
        Err(AllRejected)
    }

    /// The same case as [`Self::generate`] gives, with the draws of the try that made it.
    pub(crate) fn record<T>(
        seed: u64,
        index: u64,
        mut generate: impl FnMut(&mut Choices<'_>) -> T,
    ) -> Result<(T, Recording), AllRejected> {
        Self::generate(seed, index, |choices| choices.recorded(&mut generate))
    }

    /// What `generate` makes of `values`, each capped at its draw's bound, and then of zeros.
    pub(crate) fn replay<T>(
        values: &[u64],
        generate: impl FnOnce(&mut Choices<'_>) -> T,
    ) -> Result<(T, Recording), Rejected> {
        // These values come from a whole case, and a shrinker has no use for one many times its size.
        let most_draws = most_draws(values.len());
        unless_rejected(|| Choices::replaying_within(values, most_draws).recorded(generate))
    }

    pub(super) fn recorded<T>(
        &mut self,
        generate: impl FnOnce(&mut Choices<'_>) -> T,
    ) -> (T, Recording) {
        self.recording = Some(Recording::default());
        let made = generate(self);
        (made, self.recording.take().unwrap_or_default())
    }
}
