//! What a case has to offer. A corpus is chosen to have each mark several times.
//!
//! Mutants stand for the mistakes that people make in a solution like the right one. The other marks
//! are for those who solve it another way.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::pool::{Pool, Pooled};
use super::right::AnswerKind;
use super::select::Worth;
use super::wrong::Trial;
use crate::statement::{Feature, magnitude};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    /// A trial by its place, and one case in how many catches its solver.
    Catches(usize, usize),
    Input(Trait),
    /// The first token of the answer.
    Answer(AnswerKind),
    AnswerHas(AnswerKind),
    /// Such as `N = 1` where the answer is `No`.
    Both(AnswerKind, Trait),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trait {
    Feature(Feature),
    Situation(&'static str),
    /// The [`magnitude`] of an input's bytes, where no statement tells more.
    Length(i8),
}

impl Mark {
    /// Whether a corpus must have it, however small it is to be.
    pub fn is_needed(&self) -> bool {
        matches!(
            self,
            Self::Catches(..) | Self::Input(Trait::Feature(Feature::Reaches(_)))
        )
    }

    pub fn worth(&self) -> Worth {
        let (weight, remains) = match self {
            Self::Catches(..) => (16, 50),
            Self::Answer(_) => (8, 50),
            Self::AnswerHas(_) => (4, 50),
            Self::Input(Trait::Feature(Feature::Reaches(_)) | Trait::Situation(_)) => (6, 33),
            Self::Input(_) => (2, 33),
            Self::Both(..) => (1, 33),
        };
        let one_in = match self {
            Self::Catches(_, one_in) => Some(*one_in),
            _ => None,
        };
        Worth {
            weight,
            remains,
            one_in,
        }
    }
}

/// Those of each case in the pool.
pub(super) fn marks(pool: &Pool<'_>, trials: &[&Trial<'_>]) -> Vec<BTreeSet<Mark>> {
    let mut marks = Vec::from_iter(pool.cases.iter().map(own_marks));
    // Mutants that fail alike are one mistake.
    let distinct = trials
        .iter()
        .unique_by(|trial| trial.places().collect_vec());
    for (number, trial) in distinct.enumerate() {
        for at in trial.places() {
            let one_in = (trial.tried / trial.catches.len()).max(1);
            marks[at].insert(Mark::Catches(number, one_in));
        }
    }
    marks
}

fn own_marks(Pooled { made, answer }: &Pooled) -> BTreeSet<Mark> {
    let mut traits = Vec::from_iter(made.features.iter().copied().map(Trait::Feature));
    if traits.is_empty() {
        traits.push(Trait::Length(magnitude(made.bytes as i128)));
    }
    let situations = answer.iter().flat_map(|it| &it.situations);
    traits.extend(situations.map(|it| Trait::Situation(it)));
    let mut marks = BTreeSet::from_iter(traits.iter().copied().map(Mark::Input));
    if let Some(answer) = answer {
        let rough = match answer.kind() {
            AnswerKind::Number(magnitude) => AnswerKind::Number(magnitude.clamp(-2, 1)),
            kind => kind,
        };
        marks.extend(traits.into_iter().map(|it| Mark::Both(rough.clone(), it)));
        marks.extend(answer.kinds().map(Mark::AnswerHas));
        marks.insert(Mark::Answer(answer.kind()));
    }
    marks
}
