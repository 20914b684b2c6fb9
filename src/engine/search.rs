//! The parallel search for the failing case with the lowest index.
//!
//! Threads take batches in order and give a batch up only for a failure at a lower index, so the
//! cases judged are a whole prefix of the run, whatever the number of threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use super::{
    Candidate, Counterexample, Error, Oracle, Plan, Progress, Shard, Streak, Tester, has_passed,
    lock, on_large_stack,
};

/// What ended a search before its plan did.
pub(crate) struct Stop<C> {
    pub index: u64,
    pub cause: Result<Counterexample<C>, Error>,
}

pub(crate) struct Searched<C> {
    pub passed: u64,
    pub situations: BTreeMap<&'static str, u64>,
    pub stop: Option<Stop<C>>,
}

/// The threads of a run. Each keeps its tester from one search to the next, as workers can be
/// slow to start.
pub(crate) struct Threads<'a, O: Oracle + ?Sized, C: Candidate<O>> {
    oracle: &'a O,
    candidate: &'a C,
    /// `None` if the caller's thread is the only one.
    pool: Option<rayon_core::ThreadPool>,
    testers: Vec<Mutex<Option<Tester<'a, O, C>>>>,
}

impl<'a, O: Oracle + ?Sized, C: Candidate<O>> Threads<'a, O, C> {
    pub fn new(oracle: &'a O, candidate: &'a C, plan: &Plan) -> Result<Self, Error> {
        let threads = plan.threads()?;
        // As many again stay free, or a solver's own rayon tasks would wait behind the cases for ever.
        let roomy = Plan {
            jobs: threads.saturating_mul(2),
            ..plan.clone()
        };
        let pool = (plan.jobs != 1).then(|| roomy.thread_pool()).transpose()?;
        let testers = (0..threads).map(|_| Mutex::new(None)).collect();
        Ok(Self {
            oracle,
            candidate,
            pool,
            testers,
        })
    }

    /// Runs `work` on the caller's thread.
    pub fn alone<T>(
        &self,
        work: impl FnOnce(&mut Tester<'a, O, C>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        on_large_stack(|| self.with_tester(0, work))
    }

    fn with_tester<T>(
        &self,
        number: usize,
        work: impl FnOnce(&mut Tester<'a, O, C>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut slot = lock(&self.testers[number]);
        // Moved to this thread's stack, so that no two threads write to one cache line.
        let mut tester = slot
            .take()
            .map_or_else(|| Tester::new(self.oracle, self.candidate), Ok)?;
        let result = work(&mut tester);
        *slot = Some(tester);
        result
    }

    /// Judges the plan's cases from index `from` on. The fixed cases, and a first batch of
    /// the others, run whatever the deadline.
    pub fn search(
        &self,
        plan: &Plan,
        from: u64,
        deadline: Option<Instant>,
        progress: &Progress,
    ) -> Result<Searched<O::Case>, Error> {
        let first = plan.shard.share(from);
        let end = plan.cases.map_or(u64::MAX, |total| plan.shard.share(total));
        let batch = self
            .candidate
            .effort()
            .batch
            .min((end.saturating_sub(first) / (8 * self.testers.len() as u64)).max(1));
        let first_generated = first.max(plan.shard.share(self.oracle.fixed().len() as u64));
        let next = AtomicU64::new(first);
        let lowest_stop = AtomicU64::new(u64::MAX);
        // Slow fixed cases must leave the others half the time.
        let grace = plan
            .time
            .filter(|_| first < first_generated)
            .map(|time| time / 2);
        let extended = OnceLock::new();
        let extend = || deadline.max(grace.and_then(|grace| Instant::now().checked_add(grace)));
        let take_batch = || {
            let is_generating = next.load(Ordering::Relaxed) > first_generated;
            let late =
                is_generating && deadline.is_some() && has_passed(*extended.get_or_init(extend));
            let start = (!late).then(|| next.fetch_add(batch, Ordering::Relaxed))?;
            (start < end).then(|| start..end.min(start.saturating_add(batch)))
        };

        let search_on = |thread| {
            self.with_tester(thread, |tester| {
                let mut tally = Tally::default();
                while let Some(mut positions) = take_batch() {
                    let before = tally.passed;
                    while !positions.is_empty() {
                        let index = plan.shard.index(positions.start);
                        // A shard's cases do not stand in a row.
                        let is_whole = plan.shard == Shard::WHOLE;
                        let mut streak = Streak {
                            seed: plan.seed,
                            next: index,
                            end: if is_whole {
                                positions.end
                            } else {
                                index.saturating_add(1)
                            },
                            lowest_stop: &lowest_stop,
                        };
                        if !streak.is_open() {
                            return Ok(tally.finish(None));
                        }
                        let judged = match progress.is_stopped() {
                            true => Err(Error::Interrupted),
                            false => tester.judge_streak(&mut streak),
                        };
                        positions.start += streak.next - index;
                        tally.passed += streak.next - index;
                        if let Some(cause) = judged.transpose() {
                            let index = streak.next;
                            lowest_stop.fetch_min(index, Ordering::Relaxed);
                            return Ok(tally.finish(Some(Stop { index, cause })));
                        }
                        tally.count(tester.reached.drain());
                    }
                    progress.add(tally.passed - before);
                }
                Ok(tally.finish(None))
            })
        };
        let parts = match &self.pool {
            Some(pool) => pool.broadcast(|thread| {
                (thread.index() < self.testers.len()).then(|| search_on(thread.index()))
            }),
            None => vec![Some(on_large_stack(|| search_on(0)))],
        };

        let mut whole = Tally::default().finish(None);
        for part in parts.into_iter().flatten() {
            whole.absorb(part?);
        }
        Ok(whole)
    }
}

impl<C> Searched<C> {
    /// Adds the cases of `other`, and keeps the earlier of the two stops.
    pub fn absorb(&mut self, other: Self) {
        self.passed += other.passed;
        for (situation, count) in other.situations {
            *self.situations.entry(situation).or_default() += count;
        }
        self.stop = self
            .stop
            .take()
            .into_iter()
            .chain(other.stop)
            .min_by_key(|stop| stop.index);
    }
}

/// One thread's counts.
#[derive(Default)]
struct Tally {
    passed: u64,
    /// Keyed by the name's address, which is quicker to compare than its letters.
    situations: Vec<(&'static str, u64)>,
}

impl Tally {
    #[inline]
    fn count(&mut self, reached: impl Iterator<Item = &'static str>) {
        for situation in reached {
            match self
                .situations
                .iter_mut()
                .find(|(known, _)| std::ptr::eq(*known, situation))
            {
                Some((_, count)) => *count += 1,
                None => self.situations.push((situation, 1)),
            }
        }
    }

    fn finish<C>(self, stop: Option<Stop<C>>) -> Searched<C> {
        let mut situations = BTreeMap::new();
        for (situation, count) in self.situations {
            *situations.entry(situation).or_default() += count;
        }
        Searched {
            passed: self.passed,
            situations,
            stop,
        }
    }
}
