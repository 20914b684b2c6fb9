//! Searches for a failing case, shrinks it and confirms it, for any oracle and any candidate.
//!
//! An [`Oracle`] makes cases and knows their answers, and a [`Candidate`] is what is being
//! checked. A failure of the oracle or of the harness is an [`Error`], never a verdict on the
//! candidate. [`run()`] is the whole check, and `check_case` checks one given case.

mod confirm;
mod crash;
mod error;
#[cfg(feature = "cli")]
pub(crate) mod exhaust;
mod finding;
mod in_process;
mod keep;
mod note;
mod plan;
mod pure;
mod roles;
mod run;
mod search;
pub(crate) mod shrink;
mod stack;
pub(crate) mod strategy;
mod tester;
#[cfg(test)]
mod tests;
mod unwind;
mod verdict;

pub(crate) use confirm::{Decision, shrink_and_confirm};
pub(crate) use crash::{Crash, Misfit, Undefined};
pub(crate) use error::{CodeDefect, Defect, Error};
pub(crate) use finding::Finding;
pub(crate) use in_process::Closure;
pub(crate) use note::Note;
pub(crate) use plan::{Plan, Progress, Shard, fresh_seed, has_passed};
pub(crate) use pure::Pure;
pub(crate) use roles::{Candidate, Effort, Mode, Oracle, Outcome, Ran, Recorded, Response, Streak};
pub(crate) use run::{check_case, run};
pub(crate) use search::Threads;
pub(crate) use shrink::cuts;
pub(crate) use stack::{STACK_BYTES, on_large_stack};
pub(crate) use tester::{Tester, judge};
pub(crate) use unwind::{Panic, catch, catch_traced, is_catching, lock};
pub(crate) use verdict::{Counterexample, Dialogue, Verdict};
