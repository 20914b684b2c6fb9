//! Answers that depend on more than the case: on Python's hash seed or interpreter, or on the input's line ends.

use itertools::Itertools;

use crate::engine::{self, Error, Mode, Verdict};
use crate::jobs::hunt::judge::is_right;
use crate::jobs::hunt::solution::{Solution, Workers};
use crate::jobs::note::Cause;
use crate::jobs::{Finding, Note};
use crate::runner::Entry;

/// Samples that must be right too, before a failure is put down to line ends.
const SAMPLES: usize = 3;

type Rewrite = fn(&str) -> String;

const OTHER_LINE_ENDS: [(Rewrite, Cause); 2] = [
    (|input| input.replace('\n', "\r\n"), Cause::NeedsCrLf),
    (
        |input| input.strip_suffix('\n').unwrap_or(input).to_owned(),
        Cause::NeedsNoLastLineEnd,
    ),
];

/// Says so if a counterexample of another hash `seed` is answered rightly under the usual one.
pub(super) fn try_usual_order(
    solution: &Solution,
    seed: u32,
    finding: &mut Finding,
) -> Result<(), Error> {
    if let Some(found) = &finding.counterexample
        && found.verdict != Verdict::Flaky
        && is_right(solution, &found.case, &found.input, Mode::Confirm)?
    {
        blame_hash_order(finding, seed, 0);
    }
    Ok(())
}

/// Says so if the counterexample is answered rightly in other surroundings.
pub(super) fn explain_failure(solution: &Solution, finding: &mut Finding) -> Result<(), Error> {
    let Some(found) = finding.counterexample.clone().filter(|found| {
        matches!(found.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            && !matches!(found.crash, Some(engine::Crash::Undefined(_)))
            && !found.expected.is_empty()
            && found.dialogue.is_none()
    }) else {
        return Ok(());
    };
    for (seed, reordered) in solution.under_hash_seeds() {
        if solution.clock.has_time_for(0)
            && is_right(&reordered, &found.case, &found.input, Mode::Confirm)?
        {
            blame_hash_order(finding, 0, seed);
            return Ok(());
        }
    }
    if *solution.program.entry() != Entry::Program {
        return Ok(());
    }
    let task = solution.task();
    let samples = task.fixed_cases().samples().take(SAMPLES).cloned();
    let cases = Vec::from_iter([found.case].into_iter().chain(samples));
    'rewrites: for (rewrite, cause) in OTHER_LINE_ENDS {
        for case in &cases {
            if !solution.clock.has_time_for(0)
                || !is_right(solution, case, &rewrite(&task.print(case)), Mode::Probe)?
            {
                continue 'rewrites;
            }
        }
        finding.notes.push(Note::Cause(cause));
        break;
    }
    Ok(())
}

/// Whether the inputs that are too much for CPython are none for PyPy, which the user may send it as.
pub(super) fn is_in_time_under_pypy(solution: &Solution, finding: &Finding) -> Result<bool, Error> {
    let is_slow = finding.verdict == Verdict::TimeLimit;
    let Some(program) = is_slow.then(|| solution.program.under_pypy()).flatten() else {
        return Ok(false);
    };
    let pypy = solution.built_as(program);
    let failures = finding.counterexample.iter().chain(&finding.first_found);
    for input in failures.map(|it| &it.input).dedup() {
        let run = pypy.run_plain(&mut Workers::default(), input, Mode::Confirm, 1)?;
        if !run.end.is_success() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn blame_hash_order(finding: &mut Finding, failing_seed: u32, passing_seed: u32) {
    finding.notes.push(Note::Cause(Cause::HashOrder {
        verdict: finding.verdict,
        failing_seed,
        passing_seed,
    }));
    finding.verdict = Verdict::Flaky;
    if let Some(found) = &mut finding.counterexample {
        found.verdict = Verdict::Flaky;
    }
}
