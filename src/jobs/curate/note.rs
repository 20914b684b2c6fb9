//! What a user should know of a corpus, and what stops one being built. `report` words these.

use std::path::PathBuf;

use crate::engine::Counterexample;
use crate::runner::checks::UndefinedBehaviour;
use crate::task::Case;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// The reference could not answer so many of so many large cases.
    LargeUnanswered(PathBuf, usize, usize),
    /// The reference is so slow that mutants run on only so many cases.
    FewJudged(PathBuf, usize),
    MayBreakPromises,
    /// And there is no checker.
    ManyAnswers,
    NoNewCases,
    /// So many kept answers rest on this trusted solution alone.
    Unchecked(String, usize),
}

impl Note {
    pub fn wants_a_fast_solution(&self) -> bool {
        matches!(self, Self::LargeUnanswered(..) | Self::FewJudged(..))
    }
}

/// A fault of the program that gives the answers.
#[derive(Debug)]
pub(crate) enum Defect {
    /// On this input.
    Undefined(PathBuf, String, UndefinedBehaviour),
    /// The input, the reference's answer, and that of the trusted solution.
    Disagrees(PathBuf, [String; 3]),
    /// A fresh process did not repeat a warm one's answer.
    Wavers(PathBuf, Box<Counterexample<Case>>),
}
