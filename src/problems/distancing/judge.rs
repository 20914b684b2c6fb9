//! How the judge calls a solution.
