//! The ways in which a problem is written down. A format only fills in [`Parts`](super::parts::Parts).

pub(crate) mod folder;
mod statement;

use std::path::PathBuf;

use super::Purpose;
use super::parts::SameTokens;
use crate::runner::Builder;

/// How a command wants a problem opened.
pub(crate) struct Settings<'a> {
    pub builder: Builder,
    /// How the flags want answers compared, where there is no checker.
    pub comparison: SameTokens,
    /// The files under test, which give the answers only if nothing else can.
    pub solutions: &'a [PathBuf],
    pub named: &'a NamedParts,
    pub purpose: Purpose,
}

/// The files that flags put in place of a problem's own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NamedParts {
    pub reference: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
}
