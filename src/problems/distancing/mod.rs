//! Social distancing (Programmers 81302): which of five rooms are safe?
//!
//! A room is safe (1) unless two people are joined by a way of at most two steps that crosses no
//! partition (0). The answer is the five verdicts.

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

pub use case::{Places, Room, Seat};

use super::builtin::{About, Builtin, builtin_items, case_conveniences, problem_methods};
use crate::Problem;
#[cfg(feature = "cli")]
use crate::{
    call::Type,
    runner::{Basis, Entry, Limits, Signature},
};

/// The problem. Its case is a [`Places`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Distancing;

case_conveniences!(Distancing, Places);

impl Problem for Distancing {
    type Case = Places;
    type Answer = Vec<i32>;

    problem_methods!();

    fn reference(&self, case: &Places) -> Vec<i32> {
        case.rooms()
            .iter()
            .map(|room| i32::from(naive::is_safe(room, |_| {})))
            .collect()
    }

    fn print_answer(&self, answer: &Vec<i32>) -> String {
        format!("{answer:?}").replace(' ', "")
    }
}

impl Builtin for Distancing {
    const ABOUT: About = About {
        name: "distancing",
        title: "Social distancing",
        judge: "Programmers",
        number: "81302",
    };
    #[cfg(feature = "cli")]
    fn entry() -> Entry {
        let rows = Type::list_of(Type::list_of(Type::Text));
        Entry::Function(Signature::named(
            "solution",
            rows,
            Type::list_of(Type::Integer),
        ))
    }
    #[cfg(feature = "cli")]
    const LIMITS: Limits = Limits {
        cpu_basis: Basis::Stated,
        ..Limits::new(10_000, 256).guessed()
    };

    builtin_items!();

    fn fast(&self, case: &Places) -> Vec<i32> {
        fast::solve(case).map(i32::from).to_vec()
    }
}
