//! Decides which cases a corpus holds, and checks those that it has.
//!
//! A `pool` has many cases from its `sources`, which the `right` solution answers. Each `wrong` solver
//! is tried on them. From that, `choose` takes a few by their `marks` into a `draft`, and `grade`
//! finds what a test set lacks.

mod choose;
mod draft;
mod examine;
mod grade;
mod marks;
mod minimal;
mod mutants;
mod note;
mod parallel;
mod pool;
mod right;
mod second_look;
mod select;
mod sources;
mod standard;
#[cfg(test)]
mod tests;
mod wrong;

pub(crate) use choose::choose;
pub(crate) use draft::{Draft, faults_caught};
pub(crate) use examine::{Flaw, SoundCase, sound_cases, unchecked};
pub(crate) use grade::{Gap, Grade, Mistake, Test, grade, own_tests};
pub(crate) use minimal::{Caught, minimize};
pub(crate) use mutants::Mutations;
pub(crate) use note::{Defect, Note};
pub(crate) use pool::Pool;
pub(crate) use right::Right;
pub(crate) use standard::standard_cases;
pub(crate) use wrong::{Trial, try_mutants, try_solutions};
