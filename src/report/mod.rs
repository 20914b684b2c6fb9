//! Findings as text for people, and as JSON for programs.

#[cfg(feature = "cli")]
pub(crate) mod corpus;
#[cfg(feature = "cli")]
mod feedback;
#[cfg(feature = "cli")]
pub(crate) mod grade;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod merge;
#[cfg(feature = "cli")]
pub(crate) mod page;
#[cfg(feature = "cli")]
pub(crate) mod sheet;
#[cfg(feature = "cli")]
pub(crate) mod table;
#[cfg(feature = "cli")]
pub(crate) mod terminal;
mod wording;
