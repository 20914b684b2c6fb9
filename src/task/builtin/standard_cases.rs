//! The cases that every corpus of a built-in problem holds.

use std::collections::HashSet;

use rayon::prelude::*;

use crate::engine::{Effort, Error, Progress, Pure, Verdict};
use crate::problems::{Builtin, Fault};
use crate::task::{Case, Name, NamedCase};

const THOROUGH_HUNTS: u64 = 3;
const SMALL_BYTES: usize = 256;
const QUICK: Effort = Effort {
    later_cases: 200,
    attempts: 4_000,
    patience: 500,
    ..Effort::IN_PROCESS
};
const CASES_PER_HUNT: u64 = 1_000_000;

pub(super) fn choose<P: Builtin>(
    oracle: &Pure<P>,
    seed: u64,
    progress: &Progress,
) -> Result<Vec<NamedCase>, Error> {
    let problem = oracle.problem;
    let (mut cases, mut inputs) = (Vec::new(), HashSet::new());
    let mut add = |case: P::Case, name: Name, why: String| {
        if inputs.insert(problem.print(&case)) {
            let case = Case::new(case);
            cases.push(NamedCase { case, name, why });
        }
    };
    for (case, number) in problem.samples().into_iter().zip(1..) {
        let why = format!("sample {number} of the statement");
        add(case, Name::Plain(format!("sample-{number}")), why);
    }
    for (name, case) in problem.extremes() {
        let why = format!(
            "at the limits of the constraints: {}",
            name.replace('-', " ")
        );
        add(case, Name::Plain(format!("extreme-{name}")), why);
    }
    let smallest = P::FAULTS
        .par_iter()
        .map(|fault| smallest(oracle, fault, seed, progress));
    for (fault, case) in P::FAULTS.iter().zip(smallest.collect::<Vec<_>>()) {
        let Fault { name, about, .. } = fault;
        let why = format!("the smallest counterexample found for {name}: {about}");
        add(case?, Name::Plain(format!("fault-{name}")), why);
    }
    Ok(cases)
}

/// A quick hunt, and then thorough ones if the case is small enough for every line to matter.
fn smallest<P: Builtin>(
    oracle: &Pure<P>,
    fault: &Fault<P::Case, P::Answer>,
    seed: u64,
    progress: &Progress,
) -> Result<P::Case, Error> {
    let hunt = |effort: Effort, seed: u64| {
        let fault = Fault { effort, ..*fault };
        let finding = fault.hunt(oracle, seed, CASES_PER_HUNT, progress)?;
        match (finding.counterexample, finding.verdict) {
            (Some(failure), _) => Ok(failure.case),
            (_, Verdict::Interrupted) => Err(Error::Interrupted),
            (_, Verdict::ProblemError) => Err(Error::problem(finding.notes[0].to_string())),
            _ => Err(Error::problem(format!(
                "no case shows the fault {}",
                fault.name
            ))),
        }
    };
    let mut best = hunt(QUICK, seed)?;
    if oracle.problem.print(&best).len() <= SMALL_BYTES {
        for number in 1..=THOROUGH_HUNTS {
            let found = hunt(Effort::IN_PROCESS, seed + number)?;
            best = std::cmp::min_by_key(best, found, |case| oracle.problem.size(case));
        }
    }
    Ok(best)
}
