//! A whole run: searches, shrinks, and reports only what a plain run of the candidate confirms.

use std::time::Instant;

use super::search::{Crew, Searched, Stop};
use super::shrink::{Shrinker, drive};
use super::{
    Candidate, Counterexample, Error, Finding, Mode, Oracle, Plan, Progress, Station, Verdict,
};

/// Checks `candidate` against `oracle`. Problem errors and interruptions are verdicts in the
/// finding, so the only error is [`Error::Harness`].
pub(crate) fn run<O: Oracle, C: Candidate<O>>(
    oracle: &O,
    candidate: &C,
    plan: &Plan,
    progress: &Progress,
) -> Result<Finding<O::Case>, Error> {
    match (plan.cases, plan.time) {
        (None, None) => {
            return Err(Error::Harness(
                "a run needs a number of cases or a time".to_owned(),
            ));
        }
        (Some(0), _) => {
            return Err(Error::Harness(
                "a run of zero cases checks nothing".to_owned(),
            ));
        }
        (Some(total), _) if plan.shard.share(total) == 0 => {
            return Err(Error::Harness(format!(
                "shard {} of {total} cases is empty, and would check nothing",
                plan.shard
            )));
        }
        _ => {}
    }
    let started = Instant::now();
    let crew = Crew::new(oracle, candidate, plan)?;
    let mut finding = loop {
        let mut finding = Finding::new(Verdict::Pass, 0);
        let end = investigate(&crew, plan, progress, &mut finding);
        match end {
            Ok(End::StartOver) => progress.restart(),
            Ok(End::Done) => break finding,
            // Ctrl-C also reaches the programs under test, so what they did then proves nothing.
            Err(error) if error == Error::Interrupted || progress.is_stopped() => {
                break Finding {
                    situations: finding.situations,
                    ..Finding::new(Verdict::Interrupted, finding.cases)
                };
            }
            Err(Error::Problem(what)) => {
                break Finding {
                    notes: vec![what],
                    index: finding.index,
                    ..Finding::new(Verdict::ProblemError, finding.cases)
                };
            }
            Err(error) => return Err(error),
        }
    };
    finding.seconds = started.elapsed().as_secs_f64();
    Ok(finding)
}

enum End {
    Done,
    /// The candidate gave up its shortcuts, so nothing seen so far counts.
    StartOver,
}

/// What became of a failure on a closer look.
enum Settled<C> {
    Confirmed(Counterexample<C>),
    /// A limit was broken once but not again, as can happen on a busy machine.
    Excused,
    StartOver,
}

fn investigate<O: Oracle, C: Candidate<O>>(
    crew: &Crew<'_, O, C>,
    plan: &Plan,
    progress: &Progress,
    finding: &mut Finding<O::Case>,
) -> Result<End, Error> {
    let deadline = plan.time.and_then(|time| Instant::now().checked_add(time));
    let mut searched = crew.search(plan, 0, deadline, progress)?;
    let mut spot_checks = plan.spot_checks.iter().copied();
    loop {
        finding.cases = searched.passed;
        finding.situations = searched.situations.clone();
        let from_search = searched.stop.is_some();
        let stop = match searched.stop.take() {
            Some(stop) => stop,
            None => match crew.alone(|station| spot_check(station, plan, &mut spot_checks))? {
                Some(_) if crew.alone(|station| Ok(station.candidate.give_up_shortcuts()))? => {
                    return Ok(End::StartOver);
                }
                Some(stop) => stop,
                None => return Ok(End::Done),
            },
        };
        let index = stop.index;
        if !matches!(stop.cause, Err(Error::Interrupted)) {
            (finding.cases, finding.index) = (index + 1, Some(index));
        }
        let found = stop.cause?;
        let (verdict, found_bytes) = (found.verdict, found.input.len());
        let notes = &mut finding.notes;
        match crew.alone(|station| settle(station, plan, progress, index, found, notes))? {
            Settled::StartOver => return Ok(End::StartOver),
            Settled::Confirmed(_) if progress.is_stopped() => return Err(Error::Interrupted),
            Settled::Confirmed(counterexample) => {
                finding.verdict = counterexample.verdict;
                finding.counterexample = Some(counterexample);
                finding.found_bytes = Some(found_bytes);
                finding.situations.clear();
                return Ok(End::Done);
            }
            Settled::Excused => {
                finding.index = None;
                finding.notes.push(format!(
                    "case {index} gave {} once, and passed when it ran again",
                    verdict.name()
                ));
                if from_search {
                    let Searched { situations, .. } = searched;
                    searched = crew.search(plan, index + 1, deadline, progress)?;
                    searched.absorb(Searched {
                        passed: plan.shard.share(index + 1),
                        situations,
                        stop: None,
                    });
                }
            }
        }
    }
}

fn spot_check<O: Oracle, C: Candidate<O>>(
    station: &mut Station<'_, O, C>,
    plan: &Plan,
    indexes: &mut impl Iterator<Item = u64>,
) -> Result<Option<Stop<O::Case>>, Error> {
    for index in indexes {
        let case = station.case_at(plan.seed, index)?;
        if let Some(failure) = station.judge(&case, Mode::Confirm)? {
            return Ok(Some(Stop {
                index,
                cause: Ok(failure),
            }));
        }
    }
    Ok(None)
}

fn settle<O: Oracle, C: Candidate<O>>(
    station: &mut Station<'_, O, C>,
    plan: &Plan,
    progress: &Progress,
    index: u64,
    found: Counterexample<O::Case>,
    notes: &mut Vec<String>,
) -> Result<Settled<O::Case>, Error> {
    // Confirming a hang takes the whole limit, so it is done once, after shrinking.
    let hangs = found.verdict == Verdict::TimeLimit;
    if !hangs {
        let again = station.judge(&found.case, Mode::Confirm)?;
        if !again.as_ref().is_some_and(|again| again.fails_like(&found)) {
            return Ok(disagreement(station, found, again, notes));
        }
    }

    let shrinker = Shrinker::found_at(
        station.oracle,
        found.case.clone(),
        plan.seed,
        index,
        station.candidate.effort(),
    );
    let deadline = plan
        .shrink_time
        .and_then(|time| Instant::now().checked_add(time));
    let shrunk = drive(station, shrinker, found.clone(), deadline, progress, notes)?;

    let again = station.judge(&shrunk.case, Mode::Confirm)?;
    match again {
        Some(confirmed) if confirmed.fails_like(&shrunk) => Ok(Settled::Confirmed(confirmed)),
        // Under the probing limit a slow case looks like a hang, so fall back to the case found.
        _ if hangs && shrunk.input != found.input => {
            match station.judge(&found.case, Mode::Confirm)? {
                Some(confirmed) if confirmed.fails_like(&found) => {
                    notes.push(
                        "smaller inputs were slow but within the limit, so this one is not shrunk"
                            .to_owned(),
                    );
                    Ok(Settled::Confirmed(confirmed))
                }
                again => Ok(disagreement(station, found, again, notes)),
            }
        }
        again => Ok(disagreement(station, shrunk, again, notes)),
    }
}

/// Decides what it means that a case failed as `first`, and then gave `again` when confirmed.
fn disagreement<O: Oracle, C: Candidate<O>>(
    station: &Station<'_, O, C>,
    first: Counterexample<O::Case>,
    again: Option<Counterexample<O::Case>>,
    notes: &mut Vec<String>,
) -> Settled<O::Case> {
    if station.candidate.give_up_shortcuts() {
        return Settled::StartOver;
    }
    match again {
        Some(again) => {
            notes.push(format!(
                "this input fails on every run, but not always alike: it also gave {}",
                first.verdict.name()
            ));
            Settled::Confirmed(again)
        }
        None if matches!(first.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) => {
            Settled::Excused
        }
        None => {
            notes.push(format!(
                "this input gave {} on one run and the right answer on another",
                first.verdict.name()
            ));
            Settled::Confirmed(Counterexample {
                verdict: Verdict::Flaky,
                ..first
            })
        }
    }
}
