//! How the judge calls a solution.

use super::Distancing;
use crate::hunt::Judged;
use crate::runner::{Argument, Entry, Limits, Returns, Signature};

impl Judged for Distancing {
    const ENTRY: Entry = Entry::Function(Signature {
        name: "solution",
        method: false,
        argument: Argument::StringRows,
        returns: Returns::IntegerList,
    });
    const LIMITS: Limits = Limits::new(1_000, 256);
}
