//! What a task has to say beside a verdict. `report` words it.

use std::sync::Arc;

use super::{FormatNote, Origin, StandIn, Title};
use crate::engine::{self, Defect};

#[derive(Clone, Debug)]
pub(crate) enum Note {
    Search(engine::Note),
    Format(FormatNote),
    /// A generator printed different cases for one seed.
    SeedDoesNotRepeat(Title),
    /// A generator printed one case for so many seeds.
    SeedChangesNothing {
        generator: Title,
        seeds: u64,
        gets_seed: bool,
    },
    /// With the exit status that means valid.
    ValidatorAcceptsNonsense(Title, i32),
    ValidatorSays(String),
    StraySpaceRemoved(Origin, StraySpace),
    StraySpaceUnchecked(StraySpace),
    /// With what is wrong with the first that was tried.
    NoReferenceWorks(Option<Defect>),
    /// A checker accepted a spoiled answer, but with another word than it has for right ones.
    CheckerRejectsInWords {
        checker: Title,
        word: String,
        status_of_wrong: i32,
    },
    CheckerRejectedNothing {
        checker: Title,
        status_of_wrong: i32,
    },
    CheckerSays(String),
    /// The first difference of two long answers need not be the mistake.
    CheckerDecides,
    Hint(Hint),
    /// A difference that was let pass.
    Spacing(SpacingDifference),
    /// The new cases on which this reference crashed were left out.
    ReferenceCrashed(Title),
    /// The sizes of a long input.
    Outline(String),
    /// The sentences of a statement that nothing checks.
    Promises(Arc<[String]>),
    /// The failing case is the problem's own, and a smaller one might break such a promise.
    NotShrunk,
    /// The input is none of a package's tests, and this gave its answer.
    NewCase(Title),
    /// Solutions were compared with each other only in what all right answers to this problem share.
    OnlyCommonPart(String),
    ShrunkUnvalidated,
    ReferenceDisagrees(Title, Origin),
    /// With the number of stored answers.
    ReferenceAgrees(Title, u64),
    /// How far answers were compared, and how far only limits were judged.
    Reach {
        compared: Option<Extent>,
        uncompared: Option<Extent>,
        has_reference: bool,
        stand_in: Option<StandIn>,
    },
}

impl From<engine::Note> for Note {
    fn from(note: engine::Note) -> Self {
        Self::Search(note)
    }
}

impl From<FormatNote> for Note {
    fn from(note: FormatNote) -> Self {
        Self::Format(note)
    }
}

/// The space that pasting leaves in a case.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StraySpace {
    EndOfLine(usize),
    EmptyLastLine,
}

/// The only way in which two answers differ, and so what might make them count as the same.
#[derive(Clone, Debug)]
pub(crate) enum Hint {
    Spacing(SpacingDifference),
    Rounding,
    LetterCase,
    Order,
    /// None of those, but both may be right.
    ManyAnswers,
    /// Many are right, but these two differ in what all right ones have in common.
    WhetherAnswered,
    LeadingNumber,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SpacingDifference {
    pub line: u64,
    pub expected: String,
    pub actual: String,
}

/// A number of cases, and the largest of them.
#[derive(Clone, Debug)]
pub(crate) struct Extent {
    pub cases: u64,
    pub bytes: usize,
    /// As a statement names them. Empty without one.
    pub sizes: String,
}
