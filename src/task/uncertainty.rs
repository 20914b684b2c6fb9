//! Why a failure that was seen may be no fault of the solution. `report` words it.

use std::sync::Arc;

use super::Title;

#[derive(Clone, Debug)]
pub(crate) enum Uncertainty {
    /// The input may break one of these sentences of the statement.
    Promises(Arc<[String]>),
    /// With the name of the problem.
    ManyAnswers(MissingChecker, Arc<str>),
    /// There is no reference, and other solutions answer otherwise.
    Split,
    /// The results differ only in the order inside their items, which "any order" leaves open.
    InnerOrder,
    /// It ran under CPython, and its judge has PyPy.
    NoPyPy,
    /// Another right solution differs from the reference too, so the input may be invalid.
    Disputed { reference: Title, other: Title },
}

/// What tells that many answers may be right, where there is no checker.
#[derive(Clone, Debug)]
pub(crate) enum MissingChecker {
    Sentence(String),
    Metadata,
    /// An interactor has left an output for one.
    Interactor,
    /// A file that is named like a checker, and was not used.
    File(String),
}
