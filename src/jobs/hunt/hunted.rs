//! What a hunt comes to.

use std::sync::Arc;

use super::solution::Solution;
use crate::engine::{Error, Verdict};
use crate::jobs::{Finding, Note};
use crate::task::{Basis, Origin};

#[derive(Clone)]
pub(crate) struct Hunted {
    pub finding: Finding,
    /// For trying it on more cases, if it fails on one by itself.
    pub solution: Option<Arc<Solution>>,
    /// The number of calls in one process, if it takes several to fail.
    pub calls: Option<usize>,
    /// That of the case first found, if it was shrunk.
    pub first_origin: Option<Origin>,
    /// Why the expected answer is right. Safe to print.
    pub explanation: String,
    pub agreeing_tokens: Option<usize>,
    pub basis: Basis,
    /// The slowest input of a pass, if that was asked for.
    pub slowest: Option<String>,
}

impl From<Finding> for Hunted {
    fn from(finding: Finding) -> Self {
        Self {
            finding,
            solution: None,
            calls: None,
            first_origin: None,
            explanation: String::new(),
            agreeing_tokens: None,
            basis: Basis::Expected,
            slowest: None,
        }
    }
}

impl Hunted {
    /// A solution that could not be judged, which stops none of the others.
    pub fn unjudged(error: Error) -> Self {
        match error {
            Error::Interrupted => Finding::new(Verdict::Interrupted, 0).into(),
            error => Self::misbuilt(Note::Error(error)),
        }
    }

    pub(super) fn misbuilt(why: Note) -> Self {
        Finding::not_run(Verdict::BuildError, why).into()
    }
}
