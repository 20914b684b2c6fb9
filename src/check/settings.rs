//! The settings that every kind of check has.

use std::any::Any;
use std::env;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::case::{Shared, Value};

const SEED_VARIABLE: &str = "GRIDCHECK_SEED";
const CASES_VARIABLE: &str = "GRIDCHECK_CASES";
const HANG_VARIABLE: &str = "GRIDCHECK_HANG_SECONDS";

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub name: String,
    /// Gives the folder in the corpus of that name.
    pub folder_of: fn(&str) -> String,
    /// Where the check was made.
    pub place: &'static Location<'static>,
    pub cases: u64,
    /// A `Problem` has its own.
    pub fixed: Vec<Shared>,
    pub seed: Option<u64>,
    pub jobs: usize,
    pub corpus: Keep,
    pub timeout: Option<Duration>,
    /// Code that takes this long on one case in this process ends it.
    pub hang_limit: Duration,
    pub time_budget: Option<Duration>,
    /// How many combinations of draws to try before the random cases.
    pub exhaustive: u64,
    pub samples: u64,
    pub stops_at_first: bool,
    /// Labels that some case must reach.
    pub required: Vec<String>,
    pub serde: Option<Serde>,
    /// Whether the result goes to a reader, through `assert`, and not to a caller.
    pub is_asserted: bool,
}

/// Writes a case as one line, and reads it back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Serde {
    pub write: fn(&dyn Any) -> Result<String, String>,
    pub read: fn(&str) -> Result<Value, String>,
}

/// Where failing cases are kept.
#[derive(Clone, Debug)]
pub(super) enum Keep {
    InPackage,
    In(PathBuf),
    Nowhere,
}

impl Keep {
    pub fn dir(&self, package: Option<&Path>) -> Option<PathBuf> {
        match self {
            Self::InPackage => package.map(|package| package.join("corpus")),
            Self::In(dir) => Some(dir.clone()),
            Self::Nowhere => None,
        }
    }
}

/// The folder of the package that cargo is running.
pub(super) fn running_package() -> Option<PathBuf> {
    env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)
}

impl Settings {
    #[track_caller]
    pub fn new(name: String, folder_of: fn(&str) -> String) -> Self {
        Self {
            name,
            folder_of,
            place: Location::caller(),
            cases: 10_000,
            fixed: Vec::new(),
            seed: None,
            jobs: 0,
            corpus: Keep::InPackage,
            timeout: None,
            hang_limit: Duration::from_secs(60),
            time_budget: None,
            exhaustive: 0,
            samples: 0,
            stops_at_first: false,
            required: Vec::new(),
            serde: None,
            is_asserted: false,
        }
    }

    /// For cases of type `C`.
    #[cfg(any(test, feature = "serde"))]
    pub fn use_serde<C: serde::Serialize + serde::de::DeserializeOwned + 'static>(&mut self) {
        self.serde = Some(Serde {
            write: |case| {
                ron::to_string(super::case::typed::<C>(case)).map_err(|error| error.to_string())
            },
            read: |text| match ron::from_str::<C>(text) {
                Ok(case) => Ok(std::sync::Arc::new(case)),
                Err(error) => Err(error.to_string()),
            },
        });
    }

    pub fn folder(&self) -> String {
        (self.folder_of)(&self.name)
    }

    /// The test that runs the check, and last the file and the line that made it.
    pub fn keeper(&self) -> String {
        let test = test_name().map(|name| format!("`{name}` at "));
        let (file, line) = (self.place.file().replace('\\', "/"), self.place.line());
        format!("{}{file}:{line}", test.unwrap_or_default())
    }

    /// The environment's, if it has one.
    pub fn hang_limit(&self) -> Result<Duration, String> {
        Ok(number_in(HANG_VARIABLE)?.map_or(self.hang_limit, Duration::from_secs))
    }

    /// These settings, with the environment's in place of those that it wins over.
    pub fn with_environment(&self) -> Result<Self, String> {
        let settings = Self {
            cases: number_in(CASES_VARIABLE)?.unwrap_or(self.cases),
            seed: number_in(SEED_VARIABLE)?.or(self.seed),
            hang_limit: self.hang_limit()?,
            ..self.clone()
        };
        if settings.cases == 0 && settings.exhaustive == 0 {
            Err("a run of zero cases checks nothing".to_owned())
        } else if settings.timeout == Some(Duration::ZERO) || settings.hang_limit.is_zero() {
            Err("no solver can meet a timeout of zero".to_owned())
        } else {
            Ok(settings)
        }
    }
}

fn number_in(variable: &str) -> Result<Option<u64>, String> {
    let Some(value) = env::var_os(variable).filter(|value| !value.is_empty()) else {
        return Ok(None);
    };
    let number = value.to_str().and_then(|text| text.parse().ok());
    number
        .map(Some)
        .ok_or_else(|| format!("{variable} must be a whole number, but it is {value:?}"))
}

/// The test harness names each thread after its test.
fn test_name() -> Option<String> {
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    let is_test = |name: &&str| *name != "main" && name.chars().all(is_in_path);
    std::thread::current()
        .name()
        .filter(is_test)
        .map(str::to_owned)
}

/// The command that repeats this thread's check.
pub(super) fn replay_line(seed: u64) -> String {
    let cases = number_in(CASES_VARIABLE).ok().flatten();
    let cases = cases
        .map(|cases| format!(" {CASES_VARIABLE}={cases}"))
        .unwrap_or_default();
    let test = test_name().map(|name| format!(" {name}"));
    let test = test.unwrap_or_default();
    // Without this, the line would skip an ignored test, and cargo would say "ok".
    let may_be_ignored = env::args_os().any(|arg| arg == "--ignored" || arg == "--include-ignored");
    let flags = if may_be_ignored {
        " -- --include-ignored"
    } else {
        ""
    };
    format!("{SEED_VARIABLE}={seed}{cases} cargo test{test}{flags}")
}

/// The builder methods of a type with a `settings` field.
macro_rules! setters {
    () => {
        /// How many random cases to generate: 10,000 by default, and `GRIDCHECK_CASES` wins. The
        /// kept and the fixed cases come on top.
        pub fn cases(mut self, cases: u64) -> Self {
            self.settings.cases = cases;
            self
        }

        /// Generates the same cases on every run and platform. `GRIDCHECK_SEED` wins.
        pub fn seed(mut self, seed: u64) -> Self {
            self.settings.seed = Some(seed);
            self
        }

        /// How many threads to use; 0 is one for each core, and 1 is the caller's own, with its
        /// thread-locals. A failure that does not repeat alone starts the search again with 1.
        pub fn jobs(mut self, jobs: usize) -> Self {
            self.settings.jobs = jobs;
            self
        }

        /// Keeps failures in `dir`, in a folder with the check's name. Under cargo the default is
        /// `corpus` beside the package's `Cargo.toml`; elsewhere there is none.
        pub fn corpus(mut self, dir: impl Into<std::path::PathBuf>) -> Self {
            self.settings.corpus = crate::check::settings::Keep::In(dir.into());
            self
        }

        /// Reads and writes no files.
        pub fn without_corpus(mut self) -> Self {
            self.settings.corpus = crate::check::settings::Keep::Nowhere;
            self
        }

        /// Runs the solver in a child process, with `limit` for each case. A hang, an abort or a
        /// stack overflow is then a verdict and is shrunk, and the report has what the solver
        /// printed on that case alone. On Linux, time spent waiting for a core does not count.
        ///
        /// The child is this test, or this program, started again. **The code before the check
        /// runs again in each child**, and must lead to the same check; earlier checks are not
        /// repeated, but give their results. What the solver writes to memory stays in the child.
        /// Call the check on the test's own thread.
        pub fn timeout(mut self, limit: std::time::Duration) -> Self {
            self.settings.timeout = Some(limit);
            self
        }

        /// Starts no generated case after `time`, even if fewer than [`cases`](Self::cases) have
        /// run; the summary then says so. Kept and fixed cases always run. Shrinking gets as long
        /// again, and at least ten seconds.
        pub fn time_budget(mut self, time: std::time::Duration) -> Self {
            self.settings.time_budget = Some(time);
            self
        }

        /// First tries the generator's combinations of draws in order, the lowest first, up to
        /// `budget` of them. If that was all of them, no random cases follow, and
        /// [`Summary::is_exhaustive`](crate::Summary::is_exhaustive) says so.
        pub fn exhaustive(mut self, budget: u64) -> Self {
            self.settings.exhaustive = budget;
            self
        }

        /// Ends the check with its first failure. By default it goes on for up to 2,000 cases or a
        /// second, to find [failures that differ](crate::Failure::others).
        pub fn stop_at_first_failure(mut self) -> Self {
            self.settings.stops_at_first = true;
            self
        }

        /// Fails a check in which no case has reached `label`: see [`observe`](crate::observe).
        pub fn require(mut self, label: &str) -> Self {
            self.settings.required.push(label.to_owned());
            self
        }

        /// Prints the first `count` random cases before the check. `cargo test -- --nocapture`
        /// shows them.
        pub fn print_samples(mut self, count: u64) -> Self {
            self.settings.samples = count;
            self
        }
    };
}
pub(super) use setters;
