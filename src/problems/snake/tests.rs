//! Tests that need the whole problem.
