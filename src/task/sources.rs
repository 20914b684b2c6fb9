//! What a problem of the user's is made of, for a command that writes it out in another format.

use std::path::PathBuf;

use super::{MissingChecker, SameTokens};
use crate::statement::CommonPart;

pub(crate) struct Sources {
    pub title: Option<String>,
    /// It need not have been read, if other files do its work.
    pub statement: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    /// How answers compare without that.
    pub comparison: SameTokens,
    pub missing_checker: Option<MissingChecker>,
    pub common_part: CommonPart,
    /// What the statement says of an input beyond its rules.
    pub unchecked: Vec<String>,
}
