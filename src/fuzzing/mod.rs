//! The checks behind the fuzz targets. Each target in `fuzz/` is one call to a function here, and
//! `cargo test` makes the same calls. A check that fails panics, which is how a fuzzer is told.

mod corpus_reader;
mod invariants;
mod shrinkers;
mod solver;
#[cfg(test)]
mod tests;
mod witness;

use arbitrary::Unstructured;

pub use corpus_reader::corpus_reader;
pub(crate) use invariants::{Invariants, ensure};
pub use shrinkers::shrinkers;
pub use solver::fuzz;

use crate::problems::{BuiltinId, with_builtin};
use crate::{Choices, Problem, Situations, text};
use witness::Witness;

/// Whatever the parser of `problem` accepts of `bytes` passes every check of [`simulation`].
/// Returns whether it was accepted.
pub fn parser(problem: &str, bytes: &[u8]) -> bool {
    with_builtin!(builtin(problem), |problem| check_text(problem, bytes))
}

/// The case that `bytes` generate is valid, survives print and parse, keeps the invariants of
/// `problem`, and gets the same answer from fast and naive.
pub fn simulation(problem: &str, bytes: &[u8]) {
    with_builtin!(builtin(problem), |problem| {
        check_case(problem, &generated(&problem, bytes));
    });
}

fn builtin(name: &str) -> BuiltinId {
    BuiltinId::named(name).expect("a fuzz target names a built-in problem")
}

fn generated<P: Problem>(problem: &P, bytes: &[u8]) -> P::Case {
    Choices::with_bytes(&mut Unstructured::new(bytes), |choices| {
        problem.generate(choices)
    })
}

fn check_text<P: Invariants>(problem: P, bytes: &[u8]) -> bool {
    match text::decode(bytes).and_then(|text| problem.parse(&text)) {
        Ok(case) => {
            check_case(problem, &case);
            true
        }
        Err(error) => {
            assert!(
                !error.with_excerpt().is_empty(),
                "a refusal gives no reason"
            );
            false
        }
    }
}

fn check_case<P: Invariants>(problem: P, case: &P::Case) {
    let witness = Witness::of(&problem, case);
    witness.require(invariants::valid(problem, case));
    let naive = problem.observe(case, &mut Situations::default());
    witness.compare(&problem, case, &naive, &problem.fast(case));
    witness.require(problem.invariants(case, &naive));
}
