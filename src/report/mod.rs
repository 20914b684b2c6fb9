//! Findings as text for people, and as JSON for programs.

pub(crate) mod corpus;
pub(crate) mod json;
pub(crate) mod merge;
pub(crate) mod page;
pub(crate) mod table;
pub(crate) mod terminal;
