//! Snake (Baekjoon 3190): in which second does the snake hit a wall or itself?
//!
//! The snake starts at row 1, column 1, with length 1, facing right. Each second its head moves
//! one cell. The game ends if that cell is a wall or any part of the body, the tail included.
//! On an apple the snake grows; otherwise the tail moves up. A turn happens after its second ends.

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
mod player;
mod route;
mod shrink;
mod situations;
#[cfg(test)]
mod tests;

pub use case::{Cell, Game, Side, Turn};

use super::builtin::{About, Builtin, builtin_items, case_conveniences, problem_methods};
use crate::Problem;
#[cfg(feature = "cli")]
use crate::runner::{Entry, Limits};

/// The problem. Its case is a [`Game`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Snake;

case_conveniences!(Snake, Game);

impl Problem for Snake {
    type Case = Game;
    type Answer = u32;

    problem_methods!();

    fn reference(&self, case: &Game) -> u32 {
        naive::solve(case, |_| {})
    }
}

impl Builtin for Snake {
    const ABOUT: About = About {
        name: "snake",
        title: "Snake",
        judge: "Baekjoon",
        number: "3190",
    };
    #[cfg(feature = "cli")]
    fn entry() -> Entry {
        Entry::Program
    }
    #[cfg(feature = "cli")]
    const LIMITS: Limits = Limits::new(1_000, 128);

    builtin_items!();

    fn fast(&self, case: &Game) -> u32 {
        fast::solve(case)
    }
}
