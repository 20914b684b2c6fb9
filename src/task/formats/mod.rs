//! The ways in which a problem is written down. A format only fills in [`Parts`](super::parts::Parts).

pub(crate) mod folder;
mod statement;

use std::path::PathBuf;

use super::parts::SameTokens;
use super::{Purpose, Replacements};
use crate::runner::Builder;

/// How a command wants a problem opened.
pub(crate) struct Settings<'a> {
    pub builder: Builder,
    /// How the flags want answers compared, where there is no checker.
    pub comparison: SameTokens,
    /// The files under test, which give the answers only if nothing else can.
    pub solutions: &'a [PathBuf],
    pub named: &'a Replacements,
    pub purpose: Purpose,
}
