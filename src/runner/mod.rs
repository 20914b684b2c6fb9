//! Runs a source file under limits.
