//! Checks a solver against a naive reference, and finds the smallest input that breaks it.

#[cfg(feature = "cli")]
mod runner;
