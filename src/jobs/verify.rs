//! Checks a task against itself: its answers, and the solutions that come with it.

use std::path::PathBuf;
use std::time::Duration;

use super::hunt::{Large, Terms, hunt};
use super::note::Verified;
use super::{Finding, Note};
use crate::engine::{Error, Plan, Progress, Shard, Verdict};
use crate::runner::Limits;
use crate::task::program::{OwnProgram, in_parallel, name_of};
use crate::task::{Role, Task, Title};

/// A hunt begins with small cases, even where only its large ones are wanted.
const FEW_CASES: u64 = 10;
/// The names of references that are written for small inputs.
const BRUTE_FORCES: [&str; 3] = ["brute", "naive", "slow"];

/// Gives each solution the whole of `plan`. The wrong ones are held to `limits`. The notes say
/// what was checked.
pub(crate) fn verify(
    task: &dyn Task,
    limits: Limits,
    plan: &Plan,
    progress: &Progress,
) -> Result<Finding, Error> {
    let facts = task.facts();
    let build =
        |role, paths: &[PathBuf]| in_parallel(paths, |it| facts.own.build(role, it, &facts.entry));
    // A lone reference meets itself, which still tries the generators and the checker.
    let has_others = facts.accepted.len() > 1;
    let (accepted, rejected) = rayon::join(
        || build(Role::Reference, &facts.accepted[usize::from(has_others)..]),
        || build(Role::Solution, &facts.rejected),
    );
    let (accepted, rejected) = (accepted?, rejected?);
    let mut whole = task
        .check_answers(plan, progress)?
        .convert(|case| case, Note::Task);
    let Some(reference) = facts
        .accepted
        .first()
        .filter(|_| whole.verdict == Verdict::Pass)
    else {
        return Ok(whole);
    };
    let examine = |program, limits, large, plan: &Plan| {
        let terms = Terms {
            examines_reference: true,
            ..Terms::new(limits, large)
        };
        progress.restart();
        hunt(task, Ok(program), terms, plan, progress).map(|hunted| hunted.finding)
    };
    let mut checked = std::mem::take(&mut whole.notes);
    whole.cases = u64::MAX;
    // It stands only if nothing certain follows.
    let mut undecided = None;
    for own in accepted {
        let mut finding = examine(own.program.clone(), own.limits, Large::Skip, plan)?;
        finding.seconds += whole.seconds;
        let mut on_large = None;
        // By themselves, as it may be a brute force. Like any large cases, they are the first shard's.
        if finding.verdict == Verdict::Pass && facts.shapes.is_some() && plan.shard.number == 1 {
            let few = Plan {
                cases: Some(task.fixed().len() as u64 + FEW_CASES),
                shard: Shard::WHOLE,
                ..plan.clone()
            };
            let mut large = examine(own.program, limits, Large::UsualShapes, &few)?;
            large.seconds += finding.seconds;
            (finding.seconds, large.cases, large.distinct) =
                (large.seconds, finding.cases, finding.distinct);
            match excuse(&own.title, &large) {
                Some(note) => on_large = Some(Note::Verified(note)),
                None => finding = large,
            }
        }
        if finding.verdict != Verdict::Pass {
            blame_problem(task, own.title, name_of(reference), &mut finding);
            if finding.verdict == Verdict::Undecided {
                undecided.get_or_insert(finding);
                continue;
            }
            finding.notes.extend(checked);
            return Ok(finding);
        }
        checked.push(Note::Verified(match has_others {
            true => Verified::Agrees(own.title, name_of(reference)),
            false => Verified::OnlyReference(name_of(reference)),
        }));
        checked.extend(on_large);
        if finding.cases <= whole.cases {
            (whole.cases, whole.distinct) = (finding.cases, finding.distinct);
        }
        whole.seconds = finding.seconds;
    }
    let has_validator = facts.has_validator;
    checked.push(Note::Verified(Verified::Validity { has_validator }));

    // No part of a run can tell that the whole misses a solution, so one shard does it all.
    let rejected = rejected.into_iter().filter(|_| plan.shard.number == 1);
    let plan = Plan {
        shard: Shard::WHOLE,
        shrink_time: Some(Duration::ZERO),
        ..plan.clone()
    };
    for OwnProgram { title, program, .. } in rejected {
        let finding = examine(program, limits, Large::UsualShapes, &plan)?;
        whole.seconds += finding.seconds;
        if finding.verdict.blames() {
            let case = (!finding.is_large).then_some(finding.cases);
            checked.push(Note::Verified(Verified::Caught(
                title,
                finding.verdict,
                case,
            )));
        } else if finding.verdict == Verdict::Interrupted {
            whole.verdict = Verdict::Interrupted;
            break;
        } else if finding.verdict == Verdict::Undecided {
            whole.verdict = whole.verdict.max(Verdict::Undecided);
            whole
                .notes
                .push(Note::Verified(Verified::NotJudged(title, finding.notes)));
        } else {
            whole.verdict = Verdict::ProblemError;
            whole.notes.extend(why_not_caught(title, finding));
        }
    }
    match undecided {
        Some(finding) if whole.verdict <= Verdict::Undecided => whole = finding,
        Some(finding) => whole.cases = whole.cases.min(finding.cases),
        None => {}
    }
    whole.notes.extend(checked);
    Ok(whole)
}

/// What to say of a reference's `finding` on the large cases, unless that is a fault of the problem.
fn excuse(reference: &Title, finding: &Finding) -> Option<Verified> {
    let is_brute_force = matches!(reference, Title::Program(_, name)
        if BRUTE_FORCES.iter().any(|it| name.to_lowercase().contains(it)));
    let verdict = finding
        .counterexample
        .as_ref()
        .map_or(finding.verdict, |it| it.verdict);
    let is_of_large = |note: &&Note| matches!(note, Note::SlowestLarge { .. } | Note::LeftOut(_));
    match verdict {
        Verdict::Undecided if !is_brute_force => None,
        Verdict::Pass | Verdict::Undecided => {
            let notes = finding
                .notes
                .iter()
                .filter(|it| verdict != Verdict::Pass || is_of_large(it));
            Some(Verified::OnLarge(
                reference.clone(),
                notes.cloned().collect(),
            ))
        }
        _ if verdict.is_limit() || finding.is_large && is_brute_force => {
            Some(Verified::OnlySmall(reference.clone(), verdict))
        }
        _ => None,
    }
}

/// Says what it means that a `solution` which is said to be right has not passed.
fn blame_problem(task: &dyn Task, solution: Title, reference: String, finding: &mut Finding) {
    let note = match finding.verdict {
        Verdict::ProblemError | Verdict::Interrupted => None,
        Verdict::WrongAnswer => Some(Verified::Disagrees(solution, reference)),
        // The reason stays the first note.
        Verdict::Undecided => {
            finding
                .notes
                .push(Note::Verified(Verified::Undecided(solution)));
            None
        }
        _ => {
            (finding.verdict, finding.first_found) = (Verdict::ProblemError, None);
            finding.counterexample.take().map(|found| Verified::Fails {
                solution,
                verdict: found.verdict,
                occasion: task.fixed_cases().occasion(&found.input),
                error_output: found.detail,
            })
        }
    };
    finding.notes.splice(0..0, note.map(Note::Verified));
}

fn why_not_caught(solution: Title, finding: Finding) -> Vec<Note> {
    vec![Note::Verified(match finding.verdict {
        Verdict::Pass => Verified::NotCaught(solution, finding.distinct.unwrap_or(finding.cases)),
        Verdict::BuildError => Verified::NotJudged(solution, finding.notes),
        _ => return finding.notes,
    })]
}
