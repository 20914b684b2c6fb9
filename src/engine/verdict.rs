//! What a run found of one case.

use std::fmt;

use super::Crash;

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
    /// Nothing has failed for certain, but a pass or blame would say more than was checked.
    Undecided,
    BuildError,
    ProblemError,
    Interrupted,
}

impl Verdict {
    /// Whether the candidate is at fault for certain.
    pub fn blames(self) -> bool {
        !matches!(
            self,
            Self::Pass
                | Self::Undecided
                | Self::BuildError
                | Self::ProblemError
                | Self::Interrupted
        )
    }

    /// Whether a limit was broken. A runaway may meet any of them first.
    pub fn is_limit(self) -> bool {
        matches!(
            self,
            Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit
        )
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::Flaky => "flaky",
            Self::Undecided => "undecided",
            Self::BuildError => "build-error",
            Self::ProblemError => "problem-error",
            Self::Interrupted => "interrupted",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// A case on which the candidate fails.
#[derive(Clone, Debug)]
pub(crate) struct Counterexample<C> {
    pub case: C,
    /// Never a pass, nor one of the verdicts that blame nobody.
    pub verdict: Verdict,
    pub crash: Option<Crash>,
    /// The case as text.
    pub input: String,
    /// Empty where the case is beyond the reference.
    pub expected: String,
    /// Empty where there was no answer.
    pub actual: String,
    /// The candidate's own error output, or its panic's message.
    pub detail: String,
    pub dialogue: Option<Dialogue>,
}

/// What a candidate and an interactor said to each other.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) struct Dialogue {
    pub text: String,
    /// Whether the verdict is the interactor's.
    pub is_rejected: bool,
}

impl<C> Counterexample<C> {
    pub fn fails_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict && self.crash == other.crash
    }

    pub fn map<D>(self, change: impl FnOnce(C) -> D) -> Counterexample<D> {
        Counterexample {
            case: change(self.case),
            verdict: self.verdict,
            crash: self.crash,
            input: self.input,
            expected: self.expected,
            actual: self.actual,
            detail: self.detail,
            dialogue: self.dialogue,
        }
    }
}
