//! Takes the best few cases of a pool into a draft.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::draft::{Draft, LARGE};
use super::marks::{Mark, marks};
use super::note::Note;
use super::parallel::each;
use super::pool::{Pool, Pooled};
use super::select::Picker;
use super::sources::Source;
use super::wrong::{Trial, WrongSolver};
use crate::engine::{Error, Progress};
use crate::runner::Start;
use crate::task::{Name, NamedCase};
use crate::text::steady_hash;
use crate::text::words::counted;

/// What a subtask gets beside its largest cases.
const CASES_OF_A_SUBTASK: usize = 6;
/// A case whose answer was not needed so far may be beyond the reference. After so many choices
/// with such a case, only answered ones are chosen.
const MOST_CHOICES: usize = 3;

/// Fills `draft` up to `count` cases, and beyond if it takes more to catch the solver of every trial
/// and to reach every bound. Gives how many mutants that catches.
pub(crate) fn choose(
    draft: &mut Draft<'_>,
    pool: &mut Pool<'_>,
    trials: &[&Trial<'_>],
    count: usize,
    progress: &Progress,
) -> Result<usize, Error> {
    let room = count.saturating_sub(draft.entries.len());
    let is_answered = |pool: &Pool<'_>, at: usize| pool.cases[at].answer.is_some();
    let may_be_answered =
        |at: &usize| pool.cases[*at].made.source != Source::Largest && pool.is_cheap(*at);
    let mut open = BTreeSet::from_iter((0..pool.cases.len()).filter(may_be_answered));
    let drafted = BTreeSet::from_iter(draft.entries.iter().map(|it| steady_hash(&it.text.input)));
    let is_given = |it: &Pooled| it.made.source == Source::Given || drafted.contains(&it.made.hash);
    let given = Vec::from_iter(pool.cases.iter().positions(is_given));
    let (marks, mut choices) = (marks(pool, trials), 1..=MOST_CHOICES);
    let chosen = loop {
        let chosen = pick(pool, &marks, &given, room, |at| {
            is_answered(pool, at) || open.contains(&at)
        });
        if pool.answer_while_able(&chosen, progress)? {
            break chosen;
        }
        open.retain(|at| !chosen.contains(at));
        if choices.next() == Some(MOST_CHOICES) {
            open.clear();
        }
    };
    let answer_of = |at: usize| pool.cases[at].answer.as_ref().map_or("", |it| &it.text);
    let mutants = trials
        .iter()
        .filter(|it| matches!(it.solver, WrongSolver::Mutant(_)));
    let mutants = Vec::from_iter(mutants.map(|it| BTreeSet::from_iter(it.places())));
    let vouched = each(&chosen, progress, |(): &mut (), at| {
        let start = match pool.judged.contains(at) {
            true => Start::Warm,
            false => Start::Fresh,
        };
        let (pooled, caught) = (
            &pool.cases[*at],
            mutants.iter().filter(|it| it.contains(at)),
        );
        (pool.right).vouch_for(&pooled.made.case, answer_of(*at), start)?;
        Ok(named(pool, pooled, caught.count()))
    })?;
    for (case, at) in vouched.into_iter().zip(chosen) {
        draft.add_answered(case, answer_of(at));
    }
    let is_certain = !pool.notes.contains(&Note::ManyAnswers);
    Ok(mutants
        .iter()
        .filter(|places| is_certain && !places.is_empty())
        .count())
}

/// The places of `room` cases or more that are `usable`, beside those that are `given`.
fn pick(
    pool: &Pool<'_>,
    marks: &[BTreeSet<Mark>],
    given: &[usize],
    room: usize,
    usable: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let source_of = |at: usize| pool.cases[at].made.source;
    let others = Vec::from_iter((0..marks.len()).filter(|&at| usable(at)));
    let mut picker = Picker::new(marks, Mark::worth);
    given.iter().for_each(|&at| picker.take(at));

    let in_subtasks = BTreeSet::from_iter(pool.subtasks.iter().flatten());
    let largest = others
        .iter()
        .copied()
        .filter(|&at| source_of(at) == Source::Largest);
    let (of_subtasks, largest): (Vec<_>, Vec<_>) = largest.partition(|at| in_subtasks.contains(at));
    picker.pick(largest, room / 2);

    let is_needed = |mark: &&Mark| mark.is_needed();
    let offered = others.iter().flat_map(|&at| &marks[at]);
    let mut needed = BTreeSet::from_iter(offered.filter(is_needed));
    loop {
        needed.retain(|mark| !picker.picked.iter().any(|&at| marks[at].contains(mark)));
        if needed.is_empty() {
            break;
        }
        let helps = |at: &usize| needed.iter().any(|mark| marks[*at].contains(mark));
        picker.pick(others.iter().copied().filter(helps), 1);
    }
    let left = (given.len() + room).saturating_sub(picker.picked.len());
    picker.pick(others.iter().copied(), left);
    let mut chosen = picker.picked.split_off(given.len());

    // A subtask is marked by itself, so it must catch again what other cases have caught.
    chosen.extend(of_subtasks);
    for subtask in &pool.subtasks {
        let mut picker = Picker::new(marks, Mark::worth);
        picker.pick(
            subtask.iter().copied().filter(|&at| usable(at)),
            CASES_OF_A_SUBTASK,
        );
        chosen.extend(picker.picked);
    }
    chosen.into_iter().unique().collect()
}

fn named(pool: &Pool<'_>, Pooled { made, answer }: &Pooled, mutants: usize) -> NamedCase {
    let (task, mut reasons) = (pool.right.task, Vec::new());
    let stem = match made.source {
        Source::Largest => LARGE,
        _ => "rich",
    };
    let statement = task.facts().statement.iter();
    reasons.extend(statement.map(|it| it.outline(&task.print(&made.case))));
    reasons.extend(
        answer
            .iter()
            .flat_map(|it| &it.situations)
            .map(|it| it.to_string()),
    );
    if mutants > 0 {
        reasons.push(format!(
            "catches at least {}",
            counted(mutants as u64, "mutant")
        ));
    }
    reasons.retain(|reason| !reason.is_empty());
    NamedCase {
        case: made.case.clone(),
        name: Name::Tagged(stem.to_owned()),
        why: match reasons.is_empty() {
            true => "unlike the other cases".to_owned(),
            false => reasons.join("; "),
        },
    }
}
