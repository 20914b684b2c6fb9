//! The two roles that the engine sees: the oracle and the candidate.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use super::keep::Halving;
use super::{Counterexample, Crash, Dialogue, Error};
use crate::choices::Recording;
use crate::{Shrinking, Situations};

/// A generated case, with the draws that made it.
pub(crate) struct Recorded<C> {
    pub case: C,
    pub draws: Recording,
}

/// Makes cases and knows their answers. Every step may fail, and gets its thread's worker.
pub(crate) trait Oracle: Sync {
    type Case: Clone + Send + Sync + 'static;
    type Answer: Send;
    type Worker: Send;

    fn worker(&self) -> Result<Self::Worker, Error>;

    /// The cases that a run starts with.
    fn fixed(&self) -> &[Self::Case];

    /// Generated case `number`, which counts from 0 after the fixed cases.
    fn generate(
        &self,
        worker: &mut Self::Worker,
        seed: u64,
        number: u64,
    ) -> Result<Self::Case, Error>;

    fn reference(
        &self,
        worker: &mut Self::Worker,
        case: &Self::Case,
        reached: &mut Situations,
    ) -> Result<Self::Answer, Error>;

    /// The answer to judge a run by. `None` if the case is beyond the reference, so that only
    /// limits and crashes can be judged.
    #[inline]
    fn expected(
        &self,
        worker: &mut Self::Worker,
        case: &Self::Case,
        _: Mode,
        reached: &mut Situations,
    ) -> Result<Option<Self::Answer>, Error> {
        self.reference(worker, case, reached).map(Some)
    }

    /// Is shown what a candidate made of such a case. An error if that takes an answer to judge.
    fn review_unanswered(
        &self,
        _: &mut Self::Worker,
        _: &Outcome<Self::Answer>,
    ) -> Result<(), Error> {
        Ok(())
    }

    fn accepts(
        &self,
        worker: &mut Self::Worker,
        case: &Self::Case,
        expected: &Self::Answer,
        actual: &Self::Answer,
    ) -> Result<bool, Error>;

    /// The same where nothing is expected. An answer that cannot be judged alone is let through.
    fn accepts_alone(
        &self,
        _worker: &mut Self::Worker,
        _case: &Self::Case,
        _actual: &Self::Answer,
    ) -> Result<bool, Error> {
        Ok(true)
    }

    /// Whether a failure is passed over, as it may be no fault of the candidate.
    fn excuses(
        &self,
        _worker: &mut Self::Worker,
        _failure: &Counterexample<Self::Case>,
    ) -> Result<bool, Error> {
        Ok(false)
    }

    fn print(&self, case: &Self::Case) -> String;

    fn print_answer(&self, answer: &Self::Answer) -> String;

    /// What shrinking lowers, the most important number first.
    fn size(&self, case: &Self::Case) -> Vec<u64>;

    fn shrinking(&self) -> Shrinking<Self::Case>;

    /// The ways to cut a large case boldly.
    fn halvings(&self, _case: &Self::Case) -> Vec<Halving<Self::Case>> {
        Vec::new()
    }

    /// Whether a case that came out of a shrinking pass is valid.
    fn admits(&self, _worker: &mut Self::Worker, _case: &Self::Case) -> Result<bool, Error> {
        Ok(true)
    }

    /// False if only this case is known to be valid, and nothing could tell of a smaller one.
    fn may_shrink(&self, _case: &Self::Case) -> bool {
        true
    }

    /// Whether the reference can answer a trial of shrinking a wrong answer in good time.
    fn can_answer(&self, _worker: &mut Self::Worker, _case: &Self::Case) -> Result<bool, Error> {
        Ok(true)
    }

    /// Whether the oracle stands by a failure's input and expected answer without its own
    /// shortcuts. False if it has just given one up.
    fn recheck(
        &self,
        _worker: &mut Self::Worker,
        _failure: &Counterexample<Self::Case>,
    ) -> Result<bool, Error> {
        Ok(true)
    }

    /// Generated case `number` again with its draws, or else what its generator makes of `values`.
    /// `None` if the generator cannot be recorded, or if that is no valid case.
    fn record(
        &self,
        worker: &mut Self::Worker,
        seed: u64,
        number: u64,
        values: Option<&[u64]>,
    ) -> Result<Option<Recorded<Self::Case>>, Error>;

    /// The values that [`Self::record`] makes `case` from, if the case carries them. With these,
    /// a case that did not come from the run's seed is shrunk by its draws too.
    fn values_of(&self, _case: &Self::Case) -> Option<Vec<u64>> {
        None
    }

    /// Case `index` of a run: the fixed cases, and then the generated ones. An oracle may put a
    /// smaller case in place of one that its reference is too slow for.
    #[inline]
    fn case_at(
        &self,
        worker: &mut Self::Worker,
        seed: u64,
        index: u64,
    ) -> Result<Self::Case, Error> {
        match index.checked_sub(self.fixed().len() as u64) {
            Some(number) => self.generate(worker, seed, number),
            None => Ok(self.fixed()[index as usize].clone()),
        }
    }
}

/// What is being checked: anything that answers the cases of `O`.
pub(crate) trait Candidate<O: Oracle + ?Sized>: Sync {
    type Worker: Send;

    fn worker(&self) -> Result<Self::Worker, Error>;

    fn run(
        &self,
        worker: &mut Self::Worker,
        case: &O::Case,
        mode: Mode,
    ) -> Result<Response<O::Answer>, Error>;

    /// Makes and runs the cases of `streak` in one go, for a candidate that can tell by itself that
    /// one passes. It gives the run of the case at which it stopped, if it has made that run.
    fn run_streak(
        &self,
        _worker: &mut Self::Worker,
        _oracle: &O,
        _streak: &mut Streak<'_>,
    ) -> Result<Option<Ran<O>>, Error> {
        Ok(None)
    }

    /// How much work suits the cost of one run.
    fn effort(&self) -> Effort {
        Effort::IN_PROCESS
    }

    /// When optional runs must end, if there is to be time left for so many that hang.
    fn cutoff(&self, _hangs: u32) -> Option<Instant> {
        None
    }

    /// Stops using shortcuts that [`Mode::Confirm`] does not take, because the two disagreed.
    /// False if there were none left to give up.
    fn give_up_shortcuts(&self) -> bool {
        false
    }
}

/// A case, and what a candidate did with it.
pub(crate) type Ran<O> = (<O as Oracle>::Case, Response<<O as Oracle>::Answer>);

/// Cases of a search that stand in a row.
pub(crate) struct Streak<'a> {
    pub seed: u64,
    /// The index of the first that has not passed.
    pub next: u64,
    pub(super) end: u64,
    pub(super) lowest_stop: &'a AtomicU64,
}

impl Streak<'_> {
    /// Whether the search still needs the next case.
    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.next < self.end && self.next <= self.lowest_stop.load(Ordering::Relaxed)
    }
}

/// What a run of the candidate is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Search,
    /// A trial while shrinking.
    Probe,
    /// A trial while shrinking a time-limit failure: a short limit stands in for the full one.
    ProbeHang,
    /// The run that a report rests on: fresh state, full limits, no shortcuts.
    Confirm,
}

/// What a candidate did with one case.
pub(crate) struct Response<A> {
    pub outcome: Outcome<A>,
    /// The candidate's own error output, or its panic's message.
    pub detail: String,
    pub dialogue: Option<Dialogue>,
}

impl<A> From<Outcome<A>> for Response<A> {
    fn from(outcome: Outcome<A>) -> Self {
        Self {
            outcome,
            detail: String::new(),
            dialogue: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome<A> {
    Answer(A),
    /// Text that cannot be read as an answer. It is a wrong answer.
    Malformed(String),
    Crash(Crash),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

/// Budgets for one candidate. They count attempts, not time, so that a seed replays exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort {
    /// Cases that a thread takes at a time. The clock is read between batches.
    pub batch: u64,
    /// Cases generated after the first failure, to start shrinking from the smallest that fails.
    pub later_cases: u64,
    /// Runs of the candidate in one shrinking.
    pub attempts: u64,
    /// Runs spent looking for a way out of one local minimum.
    pub patience: u64,
    /// Attempts charged for a run that hits the probing time limit.
    pub hang_cost: u64,
    /// Runs of a failing case, to see whether it always fails alike.
    pub repeats: u64,
}

impl Effort {
    pub const IN_PROCESS: Self = Self {
        batch: 256,
        later_cases: 1_000,
        attempts: 100_000,
        patience: 12_000,
        hang_cost: 1,
        repeats: 2,
    };
    /// A program that runs a thousand or more cases a second.
    pub const WARM_PROCESS: Self = Self {
        batch: 4,
        later_cases: 200,
        attempts: 8_000,
        patience: 1_200,
        hang_cost: 40,
        repeats: 30,
    };
    /// A program that starts afresh for each case.
    pub const FRESH_PROCESS: Self = Self {
        batch: 1,
        later_cases: 40,
        attempts: 600,
        patience: 100,
        hang_cost: 5,
        repeats: 8,
    };
}
