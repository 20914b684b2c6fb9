//! What a run found.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(
    feature = "cli",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub(crate) enum Verdict {
    Pass,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Flaky,
    BuildError,
    ProblemError,
    Interrupted,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::Flaky => "flaky",
            Self::BuildError => "build-error",
            Self::ProblemError => "problem-error",
            Self::Interrupted => "interrupted",
        }
    }
}

/// A case on which the candidate fails.
#[derive(Clone, Debug)]
pub(crate) struct Counterexample<C> {
    pub case: C,
    /// Never a pass, nor one of the verdicts that blame nobody.
    pub verdict: Verdict,
    /// Which crash it was. Empty for the other verdicts.
    pub crash_kind: String,
    /// The case as text.
    pub input: String,
    pub expected: String,
    /// Empty where there was no answer.
    pub actual: String,
    /// The candidate's own error output, or its panic's message.
    pub detail: String,
}

impl<C> Counterexample<C> {
    pub fn fails_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict && self.crash_kind == other.crash_kind
    }
}

/// The result of a whole run.
#[derive(Clone, Debug)]
pub(crate) struct Finding<C> {
    pub verdict: Verdict,
    /// Cases judged; on a failure, its index plus one.
    pub cases: u64,
    pub seconds: f64,
    /// The index of the case that failed first.
    pub index: Option<u64>,
    /// The shrunk failure.
    pub counterexample: Option<Counterexample<C>>,
    /// The length in bytes of the failing input before it was shrunk.
    pub found_bytes: Option<usize>,
    /// How many cases reached each situation. Empty on a failure, where it would depend on timing.
    pub situations: BTreeMap<&'static str, u64>,
    /// For a problem error, the first one says what went wrong.
    pub notes: Vec<String>,
}

impl<C> Finding<C> {
    pub fn new(verdict: Verdict, cases: u64) -> Self {
        Self {
            verdict,
            cases,
            seconds: 0.0,
            index: None,
            counterexample: None,
            found_bytes: None,
            situations: BTreeMap::new(),
            notes: Vec::new(),
        }
    }
}
