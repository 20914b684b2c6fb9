//! The built-in problems and their registry.

mod builtin;
#[cfg(feature = "cli")]
pub(crate) mod explain;
mod fault;
#[cfg(any(test, feature = "dev"))]
pub(crate) mod invariants;
#[cfg(test)]
mod laws;
pub(crate) mod reading;
mod registry;

pub(crate) use builtin::{About, Builtin, Family};
pub(crate) use fault::{Breakdown, Fault};
pub(crate) use registry::{BuiltinId, with_builtin};

pub mod distancing;
pub mod ladders;
pub mod snake;
