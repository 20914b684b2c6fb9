//! A folder of kept cases with their answers.
