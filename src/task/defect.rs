//! What may be wrong with the parts of a problem. None of it is a solution's fault. `report` words it.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Hint, Occasion, Origin, StraySpace, Title};
use crate::engine::{Defect, Error, Verdict};
use crate::runner::checks::UndefinedBehaviour;
use crate::runner::{BuildFailure, Dialogue, End, Limits, Refusal};

#[derive(Debug)]
pub(crate) enum PartDefect {
    Unreadable(PathBuf, std::io::Error),
    DoesNotBuild(Title, BuildFailure),
    LacksTestlib(Title),
    Failed {
        program: Title,
        end: End,
        occasion: Occasion,
        allowed: Limits,
        error_output: String,
        refusal: Option<Refusal>,
    },
    GeneratorReadsInput(Title),
    GeneratorPrintsNothing(Title),
    GeneratorWroteNothing {
        generator: Title,
        file: String,
        seed: String,
    },
    NotUtf8(Title, Occasion),
    /// That of a generator which got only the seed, and may want more arguments.
    MayWantArguments(Defect),
    CasesRanOut,
    ConstraintsUnmet,
    NoLargeCase,
    /// The validator refused so many of a statement's cases in a row.
    AllRefused {
        count: u32,
        objection: String,
        input: String,
    },
    InvalidCase {
        origin: Origin,
        stray: Option<StraySpace>,
        objection: String,
        input: String,
    },
    /// A reference's function gave this, which is no value, or else did not return.
    NoResult(Title, Option<String>, Occasion),
    ReferenceDisagrees {
        reference: Title,
        file: Origin,
        occasion: Occasion,
        printed: String,
        stored: String,
        hint: Option<Hint>,
    },
    /// A solution that is said to be right differs from a stored answer.
    Disagrees(Title, Origin),
    /// The checker does not take its output in a stored answer's place.
    CannotStandIn(Title, Origin),
    /// That of a reference, on an input that may break one of these promises.
    DespitePromises(Defect, Arc<[String]>),
    Doubt(Doubt, Occasion),
    CheckerRejectsNothing {
        checker: Title,
        accepts_nonsense: bool,
        status_of_wrong: i32,
    },
    FunctionRejectsNothing(Title),
    InteractorRejectsNothing(Title),
    /// Both sides waited, and it printed this once its input was closed.
    InteractorWithholds(Title, String, Occasion),
    /// That of an interactor, with what had been said.
    InDialogue(Defect, Dialogue),
    /// A solution that is said to be right is rejected, or stalls.
    FailsDialogue {
        solution: Title,
        verdict: Verdict,
        occasion: Occasion,
        dialogue: Dialogue,
    },
    CheckerRejectsStored {
        checker: Title,
        answer: Origin,
        why: String,
    },
    /// The output limit in bytes, broken on a case that has no answer.
    LongOutputMayBeRight(u64),
    /// With the reference, if there is one.
    NothingPrinted(Option<Title>),
    NothingCompared(Title),
}

impl PartDefect {
    pub(super) fn in_dialogue(error: Error, dialogue: Dialogue) -> Error {
        match error {
            Error::Problem(defect) => Self::InDialogue(defect, dialogue).into(),
            error => error,
        }
    }
}

impl From<PartDefect> for Error {
    fn from(defect: PartDefect) -> Self {
        Self::problem(defect)
    }
}

/// A reason not to blame the solution for a failure.
#[derive(Debug)]
pub(crate) enum Doubt {
    /// With the validator's objection.
    InvalidTest(String),
    ValidatorWavers(String),
    CheckerRejectsReference(Title, String),
    CheckerWavers,
    ReferenceWavers(Title, [String; 2]),
    ReferenceUndefined(Title, UndefinedBehaviour),
    ReferenceOverflows {
        reference: Title,
        narrow: i128,
        wide: i128,
    },
    ReferencePrintsNothing(Title),
}
