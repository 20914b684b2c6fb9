//! What a corpus of a built-in problem holds.

use rayon::prelude::*;

use super::rich::{self, Details};
use super::{Draft, Name, Subject};
use crate::ParseError;
use crate::engine::{
    self, Candidate, Closure, Counterexample, Effort, Error, Mode, Oracle, Plan, Progress, Pure,
    Run, Station, Verdict,
};
use crate::hunt::Judged;
use crate::problems::{Builtin, Fault};

/// Rich cases fill a corpus up to this size. Solutions' counterexamples come on top.
pub(super) const MOST_CASES: usize = 60;
const THOROUGH_HUNTS: u64 = 3;
const SMALL_BYTES: usize = 256;
const QUICK: Effort = Effort {
    later_cases: 200,
    attempts: 4_000,
    patience: 500,
    ..Effort::IN_PROCESS
};
const CASES_PER_HUNT: u64 = 1_000_000;

impl<P: Judged + Details> Subject for Pure<P> {
    fn name(&self) -> String {
        P::ABOUT.name.to_owned()
    }

    fn also_try(&mut self, _: &str, case: P::Case) {
        self.add_fixed(case);
    }

    fn parse(&self, text: &str) -> Result<P::Case, ParseError> {
        self.problem.parse(text)
    }

    fn samples(&self) -> Vec<P::Case> {
        self.problem.samples()
    }

    fn draft(
        &self,
        draft: &mut Draft<'_, Self>,
        seed: u64,
        progress: &Progress,
    ) -> Result<(), Error> {
        for (case, number) in self.samples().into_iter().zip(1..) {
            let why = format!("sample {number} of the statement");
            draft.add(case, Name::Plain(&format!("sample-{number}")), &why)?;
        }
        for (name, case) in self.problem.extremes() {
            let why = format!(
                "at the limits of the constraints: {}",
                name.replace('-', " ")
            );
            draft.add(case, Name::Plain(&format!("extreme-{name}")), &why)?;
        }
        // Not `self`, whose fixed cases may come from an earlier corpus.
        let oracle = Pure::new(self.problem);
        let smallest = P::FAULTS
            .par_iter()
            .map(|fault| smallest(&oracle, fault, seed, progress));
        for (fault, case) in P::FAULTS.iter().zip(smallest.collect::<Vec<_>>()) {
            let why = format!(
                "the smallest counterexample found for {}: {}",
                fault.name, fault.about
            );
            draft.add(case?, Name::Plain(&format!("fault-{}", fault.name)), &why)?;
        }
        let faults: Vec<_> = P::FAULTS.iter().collect();
        for rich in rich::choose(self.problem, &faults, seed, MOST_CASES) {
            if draft.entries.len() >= MOST_CASES {
                break;
            }
            let why = format!("rich in situations: {}", rich.situations.join("; "));
            let name = format!("rich-{}", rich.family);
            draft.add(
                rich.case,
                Name::Tagged(&name),
                why.trim_end_matches([':', ' ']),
            )?;
        }
        Ok(())
    }

    fn faults(&self) -> Vec<&'static str> {
        P::FAULTS.iter().map(|fault| fault.name).collect()
    }

    fn faults_caught(&self, case: &P::Case, expected: &P::Answer) -> Vec<&'static str> {
        let faults = P::FAULTS.iter();
        let caught = faults.filter(|fault| rich::shows(self.problem, fault, case, expected));
        caught.map(|fault| fault.name).collect()
    }

    fn disagreement(
        &self,
        case: &P::Case,
        shrink: Option<&Progress>,
    ) -> Result<Option<Counterexample<P::Case>>, Error> {
        let fast = Closure(|case: &P::Case| self.problem.fast(case));
        let mut station = Station::new(self, &fast)?;
        match (station.judge(case, Mode::Confirm)?, shrink) {
            (Some(failure), Some(progress)) => {
                engine::shrink_case(&mut station, failure, progress).map(Some)
            }
            (failure, _) => Ok(failure),
        }
    }
}

/// A quick hunt, and then thorough ones if the case is small enough for every line to matter.
fn smallest<P: Builtin>(
    oracle: &Pure<P>,
    fault: &Fault<P::Case, P::Answer>,
    seed: u64,
    progress: &Progress,
) -> Result<P::Case, Error> {
    let hunt = |effort: Effort, seed: u64| {
        let plan = Plan {
            jobs: 1,
            ..Plan::new(seed, CASES_PER_HUNT)
        };
        let finding = engine::run(oracle, &Budgeted { fault, effort }, &plan, progress)?;
        match (finding.counterexample, finding.verdict) {
            (Some(failure), _) => Ok(failure.case),
            (_, Verdict::Interrupted) => Err(Error::Interrupted),
            (_, Verdict::ProblemError) => Err(Error::Problem(finding.notes.join("\n"))),
            _ => Err(Error::Problem(format!(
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

/// A fault with an effort of its own.
struct Budgeted<'a, F> {
    fault: &'a F,
    effort: Effort,
}

impl<O: Oracle, F: Candidate<O>> Candidate<O> for Budgeted<'_, F> {
    type Worker = F::Worker;

    fn worker(&self) -> Result<F::Worker, Error> {
        self.fault.worker()
    }

    fn run(
        &self,
        worker: &mut F::Worker,
        case: &O::Case,
        mode: Mode,
    ) -> Result<Run<O::Answer>, Error> {
        self.fault.run(worker, case, mode)
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
