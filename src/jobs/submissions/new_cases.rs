//! Hunts a submission that passes the tests. Only the package's validator vouches for a new case,
//! so one that an accepted submission fails may be invalid, and blames nobody.

use std::mem::take;

use super::Check;
use crate::engine::{self, Counterexample, Error, Shard, Verdict};
use crate::jobs::hunt::{Hunted, Large, Terms, hunt};
use crate::jobs::note::OnNewCases;
use crate::jobs::{Finding, Note};
use crate::runner::{Limits, crash};
use crate::task::jury::{Jury, Submission};
use crate::task::program::name_of;
use crate::task::{self, Case, Occasion, PartDefect, Role, Task, Title, Uncertainty};

/// The reference meets itself, which still shows a crash.
pub(super) fn hunt_one(
    check: &Check<'_>,
    (task, jury): (&dyn Task, &Jury),
    submission: &Submission,
    limits: Limits,
) -> Result<(Hunted, OnNewCases), Error> {
    let reference = jury.reference.as_deref();
    let reference = reference.filter(|&it| it != submission.path).map(name_of);
    check.progress.restart();
    let terms = Terms {
        remarks: true,
        examines_reference: reference.is_none(),
        ..Terms::new(limits, Large::Skip)
    };
    let built = check.builder.build(&submission.path, &task.facts().entry);
    let mut plan = check.plan.clone();
    // No part of a run can tell that the whole misses a wrong one.
    if !submission.is_accepted {
        plan.shard = Shard::WHOLE;
    }
    let on_samples = &*task.with_fixed(task.fixed_cases().only_samples());
    let mut hunted = hunt(on_samples, built, terms, &plan, check.progress)?;
    let finding = &mut hunted.finding;
    if let Some(found) = crash_of_reference(task, finding).filter(|_| reference.is_none()) {
        (finding.verdict, finding.notes) = (found.verdict, Vec::new());
        finding.counterexample = Some(found);
    }
    let is_new =
        |found: &Counterexample<Case>| !task.fixed().iter().any(|it| task.print(it) == found.input);
    let mut inputs = finding.counterexample.iter().chain(&finding.first_found);
    let mut verdict = finding.verdict;
    if submission.is_accepted && finding.counterexample.is_some() && inputs.all(is_new) {
        let found = finding.counterexample.as_ref();
        verdict = found.map_or(verdict, |it| it.verdict);
        finding.verdict = Verdict::Undecided;
        // The submission's own line says that.
        let is_dispute =
            |note: &Note| matches!(note, Note::Uncertain(_, Uncertainty::Disputed { .. }));
        finding.notes.retain(|note| !is_dispute(note));
    }
    let notes = match verdict {
        Verdict::Interrupted => return Err(Error::Interrupted),
        verdict if verdict == Verdict::Pass || verdict.blames() => Vec::new(),
        _ => take(&mut finding.notes),
    };
    let on_new_cases = OnNewCases {
        verdict,
        cases: finding.distinct.unwrap_or(finding.cases),
        is_accepted: submission.is_accepted,
        reference,
        notes,
    };
    Ok((hunted, on_new_cases))
}

/// The case on which the reference gave no answer, if that is what ended a hunt.
fn crash_of_reference(task: &dyn Task, finding: &Finding) -> Option<Counterexample<Case>> {
    let Some(Note::Task(task::Note::Search(engine::Note::Defect(defect)))) = finding.notes.first()
    else {
        return None;
    };
    let (title, verdict, occasion, error_output, dialogue) = match defect.as_kind()? {
        PartDefect::Failed {
            program,
            end,
            occasion,
            error_output,
            ..
        } => (program, end.as_failure(), occasion, &**error_output, None),
        PartDefect::FailsDialogue {
            solution,
            verdict,
            occasion,
            dialogue,
        } => (solution, *verdict, occasion, "", Some(dialogue)),
        _ => return None,
    };
    let (Title::Program(Role::AcceptedSubmission, _), Occasion::Input(input, _)) =
        (title, occasion)
    else {
        return None;
    };
    Some(Counterexample {
        case: task.parse(input).ok()?,
        verdict,
        crash: None,
        input: input.clone(),
        expected: String::new(),
        actual: String::new(),
        detail: crash::excerpt(error_output),
        dialogue: dialogue.map(Into::into),
    })
}
