//! Findings as text for people, and as JSON for programs.

#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod merge;
#[cfg(feature = "cli")]
pub(crate) mod terminal;
pub(crate) mod words;
