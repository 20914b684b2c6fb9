//! What a run is asked to do, and how it is watched from outside.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::{Error, STACK_BYTES};

/// A run ends at `cases` or at `time`, whichever comes first. It needs at least one of them.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub seed: u64,
    /// The total over all shards, fixed cases included.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    /// Threads. 0 is one for each core, and 1 is the caller's.
    pub jobs: usize,
    pub shard: Shard,
    /// Stops the shrinking of a candidate so slow that its budget of attempts would take too long.
    pub shrink_time: Option<Duration>,
    /// The same for a candidate that breaks a limit, in place of a short part of `shrink_time`.
    pub runaway_shrink_time: Option<Duration>,
}

impl Plan {
    /// A whole run of `cases` cases on every core.
    pub fn new(seed: u64, cases: u64) -> Self {
        Self {
            seed,
            cases: Some(cases),
            time: None,
            jobs: 0,
            shard: Shard::WHOLE,
            shrink_time: None,
            runaway_shrink_time: None,
        }
    }

    /// Refuses a plan that would check nothing, or never end.
    pub fn check(&self) -> Result<(), Error> {
        Err(Error::Harness(match (self.cases, self.time) {
            (None, None) => "a run needs a number of cases or a time".to_owned(),
            (Some(0), _) => "a run of zero cases checks nothing".to_owned(),
            (Some(total), _) if self.shard.share(total) == 0 => {
                format!(
                    "shard {} of {total} cases is empty, and would check nothing",
                    self.shard
                )
            }
            _ => return Ok(()),
        }))
    }

    /// How many cases run at once.
    pub fn threads(&self) -> Result<usize, Error> {
        // Only a pool can say how many rayon would choose, and one is slow to start.
        static DEFAULT: OnceLock<usize> = OnceLock::new();
        match (self.jobs, DEFAULT.get()) {
            (0, Some(&threads)) => Ok(threads),
            (0, None) => {
                let pool = self.thread_pool()?;
                Ok(*DEFAULT.get_or_init(|| pool.current_num_threads()))
            }
            (jobs, _) => Ok(jobs.min(rayon_core::max_num_threads())),
        }
    }

    pub fn thread_pool(&self) -> Result<rayon_core::ThreadPool, Error> {
        let pool = rayon_core::ThreadPoolBuilder::new()
            .num_threads(self.jobs)
            .stack_size(STACK_BYTES)
            .build();
        pool.map_err(|error| Error::Harness(format!("cannot start threads: {error}")))
    }
}

/// A random seed, short enough to type.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

pub(crate) fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

/// Part `number` of `of`, counted from 1. It holds every `of`-th index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub number: u64,
    pub of: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// The index of this shard's `position`-th item.
    pub fn index(self, position: u64) -> u64 {
        position
            .saturating_mul(self.of)
            .saturating_add(self.number - 1)
    }

    /// How many of the first `total` indexes are this shard's.
    pub fn share(self, total: u64) -> u64 {
        total.saturating_sub(self.number - 1).div_ceil(self.of)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text
            .split_once('/')
            .and_then(|(number, of)| Some((number.parse().ok()?, of.parse().ok()?)));
        match parts {
            Some((number, of)) if (1..=of).contains(&number) => Ok(Self { number, of }),
            _ => Err("a shard is I/N with I from 1 to N, such as 2/4".to_owned()),
        }
    }
}

/// Lets another thread watch a run and stop it.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    judged: AtomicU64,
    stop: Arc<AtomicBool>,
}

impl Progress {
    pub fn add(&self, cases: u64) {
        self.judged.fetch_add(cases, Ordering::Relaxed);
    }

    pub fn restart(&self) {
        self.judged.store(0, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// The run ends as interrupted once `stop` is set.
    pub fn stopped_by(stop: Arc<AtomicBool>) -> Self {
        Self {
            judged: AtomicU64::new(0),
            stop,
        }
    }

    pub fn judged(&self) -> u64 {
        self.judged.load(Ordering::Relaxed)
    }
}
