//! The one tail of every stage: it confirms a failure, shrinks it and explains it.

mod calls;
mod diagnose;
mod growth;
mod large;
mod surroundings;
mod undefined;

use std::sync::Arc;

use super::context::Hunt;
use super::evidence::{Evidence, Halt};
use super::hunted::Hunted;
use super::sequence::Sequence;
use super::solution::{Solution, may_need_pypy};
use crate::engine::{
    self, Candidate, Counterexample, Crash, Decision, Error, Mode, Plan, Shard, Tester, Verdict,
    shrink_and_confirm,
};
use crate::jobs::note::{Cause, Missing};
use crate::jobs::{Finding, Note};
use crate::statement::{Description, Shaped};
use crate::task::{Case, KnownFault, Task, Uncertainty};

/// A failure that was seen once.
pub(super) enum Suspect<'a> {
    Searched(Counterexample<Case>),
    /// In a fresh process, though it passed in a warm one.
    Fresh(Counterexample<Case>),
    /// Of the solution under that hash seed.
    Reordered(Counterexample<Case>, u32, Arc<Solution>),
    Calls(Sequence),
    Large(Counterexample<Case>, &'a Description, Shaped),
}

impl Suspect<'_> {
    fn failure(&self) -> &Counterexample<Case> {
        match self {
            Self::Searched(found)
            | Self::Fresh(found)
            | Self::Reordered(found, ..)
            | Self::Large(found, ..) => found,
            Self::Calls(sequence) => &sequence.found,
        }
    }
}

/// Ends the hunt with the failure, unless it does not hold or is not certain. Then `evidence` has
/// what there is to say, and the stage goes on.
pub(super) fn finish(
    hunt: &Hunt<'_>,
    suspect: Suspect<'_>,
    evidence: &mut Evidence,
) -> Result<(), Halt> {
    let is_certain = uncertainty(hunt, suspect.failure())?.is_none();
    if !is_certain && evidence.suspect.is_some() {
        return evidence.go_on();
    }
    // A certain failure must not shrink to an uncertain one.
    hunt.solution.log.excuse_uncertain(is_certain);
    if let Some(hunted) = examine(hunt, suspect, evidence)? {
        let found = hunted.finding.counterexample.as_ref();
        let why = found.map(|found| uncertainty(hunt, found)).transpose()?;
        let Some(why) = why.flatten() else {
            if let Some(solution) = &hunted.solution
                && surroundings::is_in_time_under_pypy(solution, &hunted.finding)?
            {
                evidence.set_aside(hunted, Note::Missing(Missing::Interpreter));
                return Err(Halt::Undecided);
            }
            return Err(Halt::Found(hunted.into()));
        };
        evidence.doubts_new_cases |= matches!(why, Uncertainty::Promises(_) | Uncertainty::NoPyPy);
        let note = Note::Uncertain(hunted.finding.verdict, why);
        evidence.set_aside(hunted, note);
    }
    hunt.solution
        .log
        .excuse_uncertain(evidence.suspect.is_some());
    evidence.go_on()
}

fn uncertainty(
    hunt: &Hunt<'_>,
    found: &Counterexample<Case>,
) -> Result<Option<Uncertainty>, Error> {
    if may_need_pypy(&hunt.solution.program, found.verdict, found.crash.as_ref()) {
        return Ok(Some(Uncertainty::NoPyPy));
    }
    hunt.threads
        .alone(|tester| hunt.task.uncertainty(&mut tester.oracle_worker, found))
}

/// The failure, shrunk and explained, if it holds.
fn examine(
    hunt: &Hunt<'_>,
    suspect: Suspect<'_>,
    evidence: &mut Evidence,
) -> Result<Option<Hunted>, Halt> {
    let confirmed = confirm(hunt, suspect, evidence)?;
    if hunt.progress.is_stopped() {
        return Err(Error::Interrupted.into());
    }
    let Some(mut hunted) = confirmed else {
        return Ok(None);
    };
    if hunted.finding.verdict.blames() {
        (hunted.finding.index, hunted.finding.cases) = (evidence.index, evidence.cases());
    }
    hunted.finding.notes.splice(0..0, evidence.dismissed());
    match explain(hunt, &mut hunted) {
        Err(error @ Error::Harness(_)) => Err(error.into()),
        // The counterexample stands without an explanation.
        _ => Ok(Some(hunted)),
    }
}

fn confirm(
    hunt: &Hunt<'_>,
    suspect: Suspect<'_>,
    evidence: &mut Evidence,
) -> Result<Option<Hunted>, Halt> {
    let (solution, index) = (hunt.solution, evidence.index);
    let mut notes = Vec::new();
    let not_repeated = |verdict| engine::Note::NotRepeated(index.unwrap_or(0), verdict);
    Ok(match suspect {
        Suspect::Fresh(_) if solution.give_up_shortcuts() => return Err(Halt::StartOver),
        Suspect::Searched(first) | Suspect::Fresh(first) => {
            let (plan, progress) = (&hunt.plan, hunt.progress);
            let decision = hunt.threads.alone(|tester| {
                shrink_and_confirm(tester, plan, progress, index, first.clone(), &mut notes)
            })?;
            match decision {
                Decision::StartOver => return Err(Halt::StartOver),
                Decision::NotRepeated => {
                    evidence.dismiss(not_repeated(first.verdict));
                    None
                }
                Decision::Confirmed(found) => Some(match found.crash {
                    Some(Crash::Misfit(misfit)) if found.verdict == Verdict::RuntimeError => {
                        Hunted::misbuilt(Note::Misfit(misfit, found.detail))
                    }
                    _ => failure(solution, found, Some(first), notes),
                }),
            }
        }
        Suspect::Reordered(first, seed, reordered) => {
            let tester = &mut Tester::new(hunt.task, &*reordered)?;
            match settle(hunt, tester, &hunt.plan, index, first.clone(), &mut notes)? {
                Some(found) => {
                    let mut hunted = failure(&reordered, found, Some(first), notes);
                    surroundings::try_usual_order(solution, seed, &mut hunted.finding)?;
                    Some(hunted)
                }
                None => {
                    evidence.dismiss(not_repeated(first.verdict));
                    None
                }
            }
        }
        Suspect::Calls(sequence) => {
            let (call, verdict) = (sequence.calls.len(), sequence.found.verdict);
            let last = sequence.found.case.clone();
            let hunted = calls::confirm(hunt, sequence)?;
            if hunted.is_none() {
                // A case that fails by itself has passed in a warm runner, unless it is another shard's.
                let judge = |tester: &mut Tester<'_, _, _>| tester.judge(&last, Mode::Confirm);
                if hunt.plan.shard == Shard::WHOLE
                    && hunt.threads.alone(judge)?.is_some()
                    && solution.give_up_shortcuts()
                {
                    return Err(Halt::StartOver);
                }
                evidence.dismiss(Note::CallNotRepeated(call, verdict));
            }
            hunted
        }
        Suspect::Large(first, description, shaped) => {
            large::confirm(hunt, first, description, &shaped, evidence)?
        }
    })
}

/// Shrinks and confirms a failure that is its own search, so that starting over is judging it again.
fn settle(
    hunt: &Hunt<'_>,
    tester: &mut Tester<'_, dyn Task, Solution>,
    plan: &Plan,
    index: Option<u64>,
    found: Counterexample<Case>,
    notes: &mut Vec<engine::Note>,
) -> Result<Option<Counterexample<Case>>, Error> {
    let (case, mut next) = (found.case.clone(), Some(found));
    while let Some(found) = next {
        next = match shrink_and_confirm(tester, plan, hunt.progress, index, found, notes)? {
            Decision::Confirmed(confirmed) => return Ok(Some(confirmed)),
            Decision::NotRepeated => None,
            Decision::StartOver => tester.judge(&case, Mode::Confirm)?,
        };
    }
    Ok(None)
}

/// That of a `solution` which fails on one case by itself.
fn failure(
    solution: &Arc<Solution>,
    found: Counterexample<Case>,
    first_found: Option<Counterexample<Case>>,
    notes: Vec<impl Into<Note>>,
) -> Hunted {
    let finding = Finding {
        first_found,
        notes: notes.into_iter().map(Into::into).collect(),
        ..Finding::of_case(found)
    };
    Hunted {
        solution: Some(Arc::clone(solution)),
        ..finding.into()
    }
}

fn explain(hunt: &Hunt<'_>, hunted: &mut Hunted) -> Result<(), Error> {
    let (Some(solution), finding) = (&hunted.solution, &mut hunted.finding) else {
        return Ok(());
    };
    // Another hash seed is cause enough, and a large case's growth has been measured.
    let is_explained =
        !Arc::ptr_eq(solution, hunt.solution) || finding.is_large && finding.verdict.is_limit();
    if !is_explained
        && let Err(error @ (Error::Harness(_) | Error::Interrupted)) = find_causes(hunt, finding)
    {
        return Err(error);
    }
    let Some(found) = finding
        .counterexample
        .as_ref()
        .filter(|_| hunt.terms.remarks)
    else {
        return Ok(());
    };
    let (task, seed) = (hunt.task, hunt.plan.seed);
    let was_shrunk = finding
        .first_found
        .as_ref()
        .is_some_and(|it| it.input != found.input);
    hunted.first_origin = finding
        .index
        .filter(|_| was_shrunk)
        .map(|it| task.origin(seed, it));
    let remark = task.remark(found, was_shrunk)?;
    (hunted.explanation, hunted.agreeing_tokens) = (remark.explanation, remark.agreeing_tokens);
    hunted.basis = remark.basis;
    finding.notes.splice(0..0, remark.outline.map(Note::Task));
    finding
        .notes
        .extend(remark.notes.into_iter().map(Note::Task));
    if let Some(&KnownFault { name, about, .. }) = diagnose::behaves_like(solution, found, seed)? {
        finding
            .notes
            .insert(0, Note::Cause(Cause::KnownFault { name, about }));
    }
    Ok(())
}

fn find_causes(hunt: &Hunt<'_>, finding: &mut Finding) -> Result<(), Error> {
    undefined::check_counterexample(hunt.solution, hunt.progress, finding)?;
    undefined::name_overflow(hunt, finding)?;
    surroundings::explain_failure(hunt.solution, finding)?;
    match hunt.solution.has_stalled() {
        true => Ok(()),
        false => growth::explain_slowness(hunt.solution, finding),
    }
}
