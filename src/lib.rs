//! Checks a solver against a naive reference, and finds the smallest input that breaks it.
//!
//! ```
//! fn naive(items: &[u32]) -> usize {
//!     (0..items.len()).filter(|&at| !items[..at].contains(&items[at])).count()
//! }
//!
//! fn fast(items: &[u32]) -> usize {
//!     std::collections::HashSet::<_>::from_iter(items).len()
//! }
//!
//! gridcheck::compare("distinct", |c| c.list(0..=30, |c| c.number(0..=99)), |items| naive(items))
//!     .assert(|items| fast(items));
//! ```
//!
//! | To | Use |
//! |---|---|
//! | compare a function with a reference in `cargo test` | [`compare()`], with a generator that draws from [`Choices`] |
//! | assert a property | [`property`] |
//! | check a structure against a model | [`steps()`] |
//! | reject a case, or count what the cases reach | [`assume`], [`observe`] |
//! | seek the cases with the highest score | [`target`] |
//! | shrink hangs and stack overflows | [`Comparison::timeout`] |
//! | try every small case | [`Comparison::exhaustive`] |
//! | use a built-in problem | [`check()`] or [`Check`], with [`snake`], [`distancing`] or [`ladders`] |
//! | add a problem whose cases are kept as a judge's text | [`Problem`] |
//! | write a proptest property | [`strategy()`] |
//! | fuzz any of these | [`Comparison::fuzz`] and [`fuzz_mutator!`] |
//!
//! Depend on the crate with `default-features = false`: the default `cli` feature only builds the
//! `gridcheck` command. The `serde` feature adds a method, `serde`, with which kept cases outlive a
//! change to their generator. Items that these pages do not show are no part of the API.

#[cfg(any(feature = "cli", feature = "dev"))]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod call;
mod check;
mod choices;
// Only the command uses all of these.
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod corpus;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod engine;
mod problem;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, unused_macros))]
mod problems;
mod report;
#[cfg(any(feature = "cli", feature = "dev"))]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod scan;
#[cfg(any(feature = "cli", feature = "dev"))]
// The reader's fuzz target has no use for some of what is read.
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod statement;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod text;
#[cfg(any(feature = "cli", feature = "dev"))]
mod text_shrinker;

#[cfg(feature = "cli")]
mod jobs;
#[cfg(feature = "cli")]
mod runner;
#[cfg(feature = "cli")]
mod task;

// These serve this package's own binary, benchmarks and fuzz targets. They are no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
#[cfg(any(feature = "cli", feature = "dev"))]
pub mod dev;

#[doc(hidden)]
pub use check::fuzz::mutator::{cross as __cross, mutate as __mutate};
pub use check::{
    Check, Comparison, Failure, FailureKind, Holds, Invariants, Steps, Summary, assume, check,
    compare, observe, property, steps, target,
};
pub use choices::Choices;
pub use engine::strategy::strategy;
pub use problem::{Problem, Shrinking, Situations};
pub use problems::{distancing, ladders, snake};
pub use text::ParseError;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryManual;

#[cfg(doctest)]
#[doc = include_str!("../docs/generators.md")]
struct GeneratorsManual;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
