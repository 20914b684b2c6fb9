//! One way to run a property under each of the three libraries.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use gridcheck::Choices;
use hegel::{HealthCheck, Hegel, Settings, TestCase, Verbosity};
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

/// How many cases each library may try. It is gridcheck's default.
pub const CASES: u32 = 10_000;

static IS_RUNNING: AtomicBool = AtomicBool::new(false);

/// Whether a panic now is a property's, and expected.
pub fn is_running() -> bool {
    IS_RUNNING.load(Ordering::Relaxed)
}

/// The message that `test` panics with, if it does.
pub fn panic_of(test: impl FnOnce()) -> Option<String> {
    IS_RUNNING.store(true, Ordering::Relaxed);
    let panic = catch_unwind(AssertUnwindSafe(test)).err();
    IS_RUNNING.store(false, Ordering::Relaxed);
    panic.map(|panic| panic.downcast().map_or(String::new(), |message| *message))
}

pub struct Run<T> {
    /// The counterexample that was reported.
    pub shrunk: Option<T>,
    /// Calls of the property up to its first failure, and after it.
    pub searching: u64,
    pub shrinking: u64,
}

/// Counts the calls of a property, and remembers the last case that failed.
struct Watched<T> {
    holds: fn(&T) -> bool,
    run: Mutex<Run<T>>,
}

impl<T: Clone> Watched<T> {
    fn new(holds: fn(&T) -> bool) -> Self {
        let run = Mutex::new(Run {
            shrunk: None,
            searching: 0,
            shrinking: 0,
        });
        Self { holds, run }
    }

    fn holds(&self, case: &T) -> bool {
        let mut run = self.run.lock().unwrap();
        match run.shrunk {
            None => run.searching += 1,
            Some(_) => run.shrinking += 1,
        }
        let holds = (self.holds)(case);
        if !holds {
            run.shrunk = Some(case.clone());
        }
        holds
    }

    fn finish(self) -> Run<T> {
        self.run.into_inner().unwrap()
    }
}

pub fn with_gridcheck<T: Clone + Debug + Send + Sync + 'static>(
    seed: u64,
    generate: fn(&mut Choices<'_>) -> T,
    holds: fn(&T) -> bool,
) -> Run<T> {
    let watched = Watched::new(holds);
    let check = gridcheck::compare("peers", generate, |_| true).cases(CASES.into());
    let result = check
        .seed(seed)
        .jobs(1)
        .without_corpus()
        .stop_at_first_failure()
        .run(|case| watched.holds(case));
    let shrunk = result.err().and_then(|failure| failure.case().cloned());
    Run {
        shrunk,
        ..watched.finish()
    }
}

/// hegel ends with a run on the case that it reports, so that is the last to fail.
pub fn with_hegel<T: Clone>(
    seed: u64,
    generate: fn(&TestCase) -> T,
    holds: fn(&T) -> bool,
) -> Run<T> {
    let watched = Watched::new(holds);
    let settings = Settings::new()
        .test_cases(CASES.into())
        .seed(Some(seed))
        .database(None::<String>)
        .verbosity(Verbosity::Quiet)
        .print_blob(false)
        .report_multiple_failures(false)
        .suppress_health_check(HealthCheck::all());
    let test = |case: TestCase| assert!(watched.holds(&generate(&case)));
    panic_of(|| Hegel::new(test).settings(settings).run());
    watched.finish()
}

pub fn proptest_config(seed: u64, cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_local_rejects: u32::MAX,
        ..Config::default()
    }
}

pub fn with_proptest<T: Clone + Debug>(
    seed: u64,
    strategy: impl Strategy<Value = T>,
    holds: fn(&T) -> bool,
) -> Run<T> {
    let watched = Watched::new(holds);
    let test = |case| {
        watched
            .holds(&case)
            .then_some(())
            .ok_or(TestCaseError::fail("wrong"))
    };
    let shrunk = match TestRunner::new(proptest_config(seed, CASES)).run(&strategy, test) {
        Err(TestError::Fail(_, case)) => Some(case),
        _ => None,
    };
    Run {
        shrunk,
        ..watched.finish()
    }
}
