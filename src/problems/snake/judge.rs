//! How the judge calls a solution.

use super::Snake;
use crate::hunt::Judged;
use crate::runner::{Entry, Limits};

impl Judged for Snake {
    const ENTRY: Entry = Entry::Program;
    const LIMITS: Limits = Limits::new(1_000, 128);
}
