//! Chooses the larger cases, which are there for the mistakes that nobody has listed.
//!
//! A smallest counterexample shows one mistake and little else. So many cases are generated, each
//! is described by its marks, and the few that together have the most varied marks are kept.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::select;
use crate::problems::{Builtin, Fault};
use crate::{Choices, Situations};

const CASES_PER_FAMILY: usize = 1_500;
const SHORTLIST: usize = 400;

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

impl Mark {
    fn weight(&self) -> u64 {
        match self {
            Self::Family(_) | Self::Fault(_) => 8,
            Self::Situation(_) => 4,
            Self::Detail(..) => 1,
        }
    }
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

/// The `count` richest cases of `seed`, the richest first. Together they catch `faults` several
/// times over.
pub(super) fn choose<P: Details>(
    problem: P,
    faults: &[&Fault<P::Case, P::Answer>],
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
        let (rich, _) = generate(number);
        let mut marks = Marks(rich.situations.into_iter().map(Mark::Situation).collect());
        marks.0.insert(Mark::Family(rich.family));
        problem.details(&rich.case, &mut marks);
        marks.0
    };
    let pool = 0..CASES_PER_FAMILY * P::FAMILIES.len();
    let pool: Vec<_> = pool.into_par_iter().map(describe).collect();

    // Running every fault costs the most, so only a shortlist gets that far.
    let shortlist = select::varied(&pool, SHORTLIST, Mark::weight);
    let with_faults = |&number: &usize| {
        let (Rich { case, .. }, answer) = generate(number);
        let caught = faults
            .iter()
            .filter(|fault| shows(problem, fault, &case, &answer));
        let caught = caught.map(|fault| Mark::Fault(fault.name));
        pool[number].iter().cloned().chain(caught).collect()
    };
    let marks: Vec<_> = shortlist.par_iter().map(with_faults).collect();
    let chosen = select::varied(&marks, count, Mark::weight).into_iter();
    chosen.map(|at| generate(shortlist[at]).0).collect()
}
