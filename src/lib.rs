//! Checks a solver against a naive reference, and finds the smallest input that breaks it.

// The library alone leaves unused what only the command calls.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, unused_macros))]

mod check;
mod choices;
mod corpus;
mod engine;
mod problem;
mod problems;
mod report;
mod text;

#[cfg(feature = "cli")]
mod explain;
#[cfg(feature = "cli")]
mod folder;
#[cfg(feature = "cli")]
mod hunt;
#[cfg(feature = "cli")]
mod runner;

// These serve this package's own binary, benchmarks and fuzz targets. They are no part of the API.
#[doc(hidden)]
pub mod bench;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod fuzzing;

pub use check::{Check, Failure, Summary, check};
pub use choices::Choices;
pub use engine::strategy::strategy;
#[doc(inline)]
pub use fuzzing::fuzz;
pub use problem::{Problem, Shrinking, Situations};
pub use problems::{distancing, ladders, snake};
pub use text::ParseError;
