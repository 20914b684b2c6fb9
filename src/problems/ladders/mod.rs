//! Snakes and Ladders (LeetCode 909): how few rolls reach the last square?
//!
//! Squares are numbered from 1 at the bottom left, each row running against the one below it.
//! A roll moves 1 to 6 squares. A jump on the square reached must be taken, and no second one in
//! that roll. The answer is the least number of rolls, or -1.

mod case;
#[cfg(feature = "cli")]
mod exhaust;
#[cfg(feature = "cli")]
mod explain;
mod extremes;
pub(crate) mod fast;
mod faults;
mod format;
mod generate;
#[cfg(any(test, feature = "dev"))]
mod invariants;
mod naive;
mod shrink;
mod situations;
#[cfg(test)]
mod tests;
mod track;

pub use case::Board;

use super::builtin::{About, Builtin, builtin_items, case_conveniences, problem_methods};
use crate::Problem;
#[cfg(feature = "cli")]
use crate::{
    call::Type,
    runner::{Entry, Limits, Signature},
};

/// The problem. Its case is a [`Board`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Ladders;

case_conveniences!(Ladders, Board);

impl Problem for Ladders {
    type Case = Board;
    type Answer = i32;

    problem_methods!();

    fn reference(&self, case: &Board) -> i32 {
        naive::solve(case, |_| {})
    }
}

impl Builtin for Ladders {
    const ABOUT: About = About {
        name: "ladders",
        title: "Snakes and Ladders",
        judge: "LeetCode",
        number: "909",
    };
    #[cfg(feature = "cli")]
    fn entry() -> Entry {
        let rows = Type::list_of(Type::list_of(Type::Integer));
        Entry::Function(Signature::named("snakesAndLadders", rows, Type::Integer))
    }
    #[cfg(feature = "cli")]
    const LIMITS: Limits = Limits::new(1_000, 256).guessed();

    builtin_items!();

    fn fast(&self, case: &Board) -> i32 {
        fast::solve(case)
    }
}
