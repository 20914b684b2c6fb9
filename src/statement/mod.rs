//! A problem's statement as a typed description of its input, and from that alone a generator, a
//! validator and a shrinker. docs/notation.md says what is read.
//!
//! A `description` has a `layout` and rules, which are `formula`s. An input is parsed into `values`
//! from `lines` or `json`, and `validate` checks those by `evaluate`. On that stand `generate` and
//! `shrink`, and last `read`, which makes a description and tries it out. `standalone` writes a
//! description out as a validator in Python.

mod arguments;
mod brackets;
mod components;
mod description;
mod evaluate;
mod features;
mod formula;
mod generate;
mod item;
mod json;
mod layout;
mod line;
mod lines;
#[cfg(feature = "cli")]
mod named;
mod number;
mod outline;
mod read;
mod show;
mod shrink;
#[cfg(feature = "cli")]
mod standalone;
mod tally;
#[cfg(test)]
mod tests;
mod validate;
mod values;
mod walk;

pub(crate) use description::{Description, Subtask};
pub(crate) use features::{Feature, magnitude};
pub(crate) use generate::{Constants, Shape, Shaped};
pub(crate) use read::{MOST_BYTES, Statement, Terms};
#[cfg(feature = "cli")]
pub(crate) use {read::CommonPart, standalone::checker_starter};
