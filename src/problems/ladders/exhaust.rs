//! The spaces of cases that are checked completely.
