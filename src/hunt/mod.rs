//! A solution's source file as a candidate.
