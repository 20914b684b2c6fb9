//! How the judge calls a solution.

use super::Ladders;
use crate::hunt::Judged;
use crate::runner::{Argument, Entry, Limits, Returns, Signature};

impl Judged for Ladders {
    const ENTRY: Entry = Entry::Function(Signature {
        name: "snakesAndLadders",
        method: true,
        argument: Argument::IntegerRows,
        returns: Returns::Integer,
    });
    const LIMITS: Limits = Limits::new(1_000, 256);
}
