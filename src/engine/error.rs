//! Why a run could not go on. None of this is the candidate's fault.

use std::error::Error as StdError;
use std::fmt;
use std::sync::Arc;

use super::unwind::Panic;

#[derive(Clone, Debug)]
pub(crate) enum Error {
    /// The problem's own generator, reference or checker failed.
    Problem(Defect),
    /// The machine or the request is at fault.
    Harness(String),
    Interrupted,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Problem(defect) => defect.fmt(out),
            Self::Harness(why) => out.write_str(why),
            Self::Interrupted => out.write_str("interrupted"),
        }
    }
}

impl StdError for Error {}

impl Error {
    pub fn problem(defect: impl Into<Box<dyn StdError + Send + Sync>>) -> Self {
        Self::Problem(Defect::new(defect))
    }
}

/// What is wrong with a problem. Each kind of oracle has its own enum of these, which `report` words.
#[derive(Clone, Debug)]
pub(crate) struct Defect(Arc<dyn StdError + Send + Sync>);

impl Defect {
    pub fn new(defect: impl Into<Box<dyn StdError + Send + Sync>>) -> Self {
        Self(defect.into().into())
    }

    #[cfg(feature = "cli")]
    pub fn as_kind<T: StdError + 'static>(&self) -> Option<&T> {
        self.0.downcast_ref()
    }
}

impl fmt::Display for Defect {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// A defect of a [`Problem`](crate::Problem)'s own code.
#[derive(Debug)]
pub(crate) enum CodeDefect {
    GeneratorPanicked(Panic),
    ReferencePanicked {
        panic: Panic,
        input: String,
    },
    AcceptsPanicked {
        panic: Panic,
        input: String,
    },
    /// An exhaustive check failed at this input, which passes on its own.
    #[cfg(feature = "cli")]
    PassesAlone {
        input: String,
    },
    /// `reference` and `observe` differ.
    TwoAnswers {
        answers: [String; 2],
        input: String,
    },
}
