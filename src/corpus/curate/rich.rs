//! Chooses the larger cases, which are there for the mistakes that nobody has listed.
//!
//! A smallest counterexample shows one mistake and little else. So many cases are generated, each
//! is described by its marks, and the few that together have the most varied marks are kept.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::select;
use crate::problems::{Builtin, Fault};
use crate::{Choices, Situations};

const CASES_PER_FAMILY: usize = 3_000;

/// A problem that can tell its cases apart more finely than by their situations.
pub(crate) trait Details: Builtin {
    /// Marks what the answer to `case` hangs on: which position, direction or length.
    fn details(&self, case: &Self::Case, marks: &mut Marks);
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Family(&'static str),
    Fault(&'static str),
    Situation(&'static str),
    Detail(&'static str, [i32; 4]),
}

/// All that is known of one case.
#[derive(Default)]
pub(crate) struct Marks(BTreeSet<Mark>);

impl Marks {
    /// Two details are the same if their `kind` and all their `values` are. At most four values.
    pub fn add<const N: usize>(&mut self, kind: &'static str, values: [i32; N]) {
        let mut padded = [0; 4];
        padded[..N].copy_from_slice(&values);
        self.0.insert(Mark::Detail(kind, padded));
    }

    /// 0, 1, 2 for 2 and 3, 3 for 4 to 7, and so on: for numbers whose exact value says little.
    pub fn magnitude(number: usize) -> i32 {
        number.checked_ilog2().map_or(0, |log| log as i32 + 1)
    }
}

pub(super) struct Rich<C> {
    pub case: C,
    pub family: &'static str,
    pub situations: Vec<&'static str>,
}

/// Whether `fault` shows on `case`, whose answer is `expected`.
pub(super) fn shows<P: Builtin>(
    problem: P,
    fault: &Fault<P::Case, P::Answer>,
    case: &P::Case,
    expected: &P::Answer,
) -> bool {
    !(fault.solve)(case).is_ok_and(|actual| problem.accepts(case, expected, &actual))
}

/// The `count` richest cases of `seed`. They also catch each of `faults` several times over.
pub(super) fn choose<P: Details>(
    problem: P,
    faults: &[Fault<P::Case, P::Answer>],
    seed: u64,
    count: usize,
) -> Vec<Rich<P::Case>> {
    let generate = |number: usize| {
        let family = &P::FAMILIES[number % P::FAMILIES.len()];
        let case = (family.generate)(&mut Choices::seeded(seed, number as u64));
        let mut reached = Situations::default();
        let answer = problem.observe(&case, &mut reached);
        let situations = reached.drain().collect();
        (
            Rich {
                case,
                family: family.name,
                situations,
            },
            answer,
        )
    };
    let describe = |number: usize| {
        let (rich, answer) = generate(number);
        let mut details = Marks::default();
        problem.details(&rich.case, &mut details);
        let mut marks = details.0;
        let caught = faults
            .iter()
            .filter(|fault| shows(problem, fault, &rich.case, &answer));
        marks.extend(caught.map(|fault| Mark::Fault(fault.name)));
        marks.extend(rich.situations.into_iter().map(Mark::Situation));
        marks.insert(Mark::Family(rich.family));
        marks
    };
    let pool = 0..CASES_PER_FAMILY * P::FAMILIES.len();
    let marks: Vec<_> = pool.into_par_iter().map(describe).collect();
    let chosen = select::varied(&marks, count, |mark| match mark {
        Mark::Family(_) | Mark::Fault(_) => 8,
        Mark::Situation(_) => 4,
        Mark::Detail(..) => 1,
    });
    chosen
        .into_iter()
        .map(|number| generate(number).0)
        .collect()
}
