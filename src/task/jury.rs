//! What a contest package says of its own submissions and tests.

use std::path::PathBuf;
use std::time::Duration;

use regex_lite::Regex;

use crate::engine::{Error, Verdict};

pub(crate) struct Jury {
    pub submissions: Vec<Submission>,
    /// The names of each fixed case, as `secret/group1/07`. Groups may share a test.
    pub tests: Vec<Vec<String>>,
    /// The submission that answers new cases.
    pub reference: Option<PathBuf>,
    /// How the time limit follows from the accepted submissions, if none is stated.
    pub timing: Option<Timing>,
    pub home_of: HomeOf,
}

/// The folder of the test group that can take a new input, if any can.
pub(crate) type HomeOf = Box<dyn Fn(&str) -> Result<Option<PathBuf>, Error> + Send + Sync>;

#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub multiplier: f64,
    /// In seconds.
    pub resolution: f64,
}

impl Timing {
    pub fn limit_for(self, slowest: Duration) -> Duration {
        let steps = (slowest.as_secs_f64() * self.multiplier / self.resolution).ceil();
        Duration::from_secs_f64(steps.max(1.0) * self.resolution)
    }
}

pub(crate) struct Submission {
    /// As `accepted/greedy.py`.
    pub name: String,
    pub path: PathBuf,
    pub is_supported: bool,
    /// In some scored problems, it may still fail tests.
    pub is_accepted: bool,
    pub rules: Vec<Rule>,
}

/// A test's verdict, as a contest tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Accepted,
    WrongAnswer,
    TimeLimit,
    RuntimeError,
}

impl Grade {
    pub const ALL: [Self; 4] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::RuntimeError,
    ];

    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Accepted,
            Verdict::WrongAnswer => Self::WrongAnswer,
            Verdict::TimeLimit => Self::TimeLimit,
            _ => Self::RuntimeError,
        }
    }

    pub fn code(self) -> &'static str {
        ["AC", "WA", "TLE", "RTE"][self as usize]
    }
}

#[derive(Clone)]
pub(crate) struct Rule {
    /// Matches the names of the tests that it is about, if that is not all of them.
    pub tests: Option<Regex>,
    /// Every test must get one of these.
    pub permitted: Vec<Grade>,
    /// Some test must get one of these. Empty if nothing is required.
    pub required: Vec<Grade>,
}

impl Rule {
    pub fn covers(&self, names: &[String]) -> bool {
        let is_named = |tests: &Regex| names.iter().any(|name| tests.is_match(name));
        self.tests.as_ref().is_none_or(is_named)
    }
}

impl Submission {
    pub fn must_get(&self, grade: Grade) -> bool {
        self.rules.iter().any(|rule| rule.required.contains(&grade))
    }

    /// Whether it must fail in another way than by its time alone.
    pub fn is_wrong(&self) -> bool {
        let may_be_right = |rule: &Rule| {
            let is_slow = rule.required.contains(&Grade::TimeLimit)
                && !rule.required.contains(&Grade::WrongAnswer);
            rule.required.is_empty() || rule.required.contains(&Grade::Accepted) || is_slow
        };
        !self
            .rules
            .iter()
            .filter(|rule| rule.tests.is_none())
            .all(may_be_right)
    }
}
