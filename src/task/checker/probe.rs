//! Finds out whether a checker can reject anything. One that cannot would make every run a pass.

use std::collections::BTreeSet;

use super::{Checker, CheckerWorker};
use crate::engine::Error;
use crate::runner::Start;
use crate::task::validity::NONSENSE;
use crate::task::{Doubt, Note, Occasion, PartDefect, Title};

/// The probe ends after the fewer cases once the checker has rejected something.
const LEAST_CASES: usize = 3;

/// Refuses a checker that gives no sign of telling wrong answers by its exit status, and gives a
/// note on one that is only doubtful. Nonsense proves little, as a checker's reader may refuse it,
/// so it is mostly given answers in the shape of those that `cases` have.
pub(in crate::task) fn probe(
    checker: &dyn Checker,
    cases: impl Iterator<Item = Result<[String; 2], Error>>,
    reference: &Title,
) -> Result<Option<Note>, Error> {
    let Some(title) = checker.programs().first().map(|own| own.title.clone()) else {
        return Ok(None);
    };
    let (worker, status_of_wrong) = (&mut CheckerWorker::default(), checker.status_of_wrong());
    // The first words of its messages when it exits with 0.
    let (mut of_right, mut of_spoiled) = (BTreeSet::new(), BTreeSet::new());
    let (mut has_rejected, mut has_crashed) = (false, false);
    let [mut input, mut answer] = <[String; 2]>::default();
    for (count, case) in (1..).zip(cases) {
        let earlier = answer;
        [input, answer] = case?;
        let ruling = checker.rule(worker, [&input, &answer, &answer], Start::Warm)?;
        if let Some(why) = ruling.objection().filter(|_| checker.is_function()) {
            let doubt = Doubt::CheckerRejectsReference(reference.clone(), why);
            return Err(PartDefect::Doubt(doubt, Occasion::Input(input, None)).into());
        }
        of_right.insert(worker.first_word.clone());
        for wrong in spoiled(&answer, &earlier) {
            match checker.rejects(worker, [&input, &wrong, &answer]) {
                Ok(true) => has_rejected = true,
                Ok(false) => drop(of_spoiled.insert(worker.first_word.clone())),
                Err(Error::Problem(_)) => has_crashed = true,
                Err(error) => return Err(error),
            }
        }
        if has_rejected && count >= LEAST_CASES && !checker.is_function() {
            break;
        }
    }
    if checker.is_function() {
        return match has_rejected || of_spoiled.is_empty() && !has_crashed {
            true => Ok(None),
            false => Err(PartDefect::FunctionRejectsNothing(title).into()),
        };
    }
    let other_word = of_spoiled
        .difference(&of_right)
        .find(|word| !word.is_empty());
    if has_rejected || of_spoiled.is_empty() {
        return Ok(other_word.map(|word| Note::CheckerRejectsInWords {
            checker: title,
            word: word.clone(),
            status_of_wrong,
        }));
    }
    let on_nonsense = checker.rejects(worker, [&input, NONSENSE, &answer]);
    let accepts_nonsense = matches!(on_nonsense, Ok(false));
    // Nearly every answer may be right, or it may raise an error on a wrong one.
    if !accepts_nonsense && other_word.is_none() && (on_nonsense.is_ok() || has_crashed) {
        return Ok(Some(Note::CheckerRejectedNothing {
            checker: title,
            status_of_wrong,
        }));
    }
    Err(Error::from(PartDefect::CheckerRejectsNothing {
        checker: title,
        accepts_nonsense,
        status_of_wrong,
    }))
}

/// Answers like `answer` but not it. Some may be right too; hardly all.
fn spoiled(answer: &str, another: &str) -> Vec<String> {
    let last = answer.split_ascii_whitespace().count().saturating_sub(1);
    let changed = |change: &dyn Fn(usize, &str) -> Option<String>| {
        let mut at = 0..;
        let mut token =
            |token: &str| change(at.next().unwrap_or(0), token).unwrap_or(token.to_owned());
        let line =
            |line: &str| Vec::from_iter(line.split_ascii_whitespace().map(&mut token)).join(" ");
        Vec::from_iter(answer.lines().map(line)).join("\n")
    };
    let next = |token: &str| match token.parse::<f64>() {
        Ok(number) if number.abs() < 1e15 => (number + 1.0).to_string(),
        Ok(_) => "1".to_owned(),
        Err(_) => token.chars().skip(1).chain(['z']).collect(),
    };
    let numbers_as =
        |value: &str| changed(&|_, token| token.parse::<f64>().ok().map(|_| value.to_owned()));
    let mut all = vec![
        changed(&|at, token| (at == last).then(|| next(token))),
        changed(&|at, token| (at == 0).then(|| next(token))),
        changed(&|_, token| Some(next(token))),
        numbers_as("1"),
        numbers_as("-987654321"),
        another.to_owned(),
    ];
    all.retain(|wrong| {
        !wrong.is_empty()
            && !wrong
                .split_ascii_whitespace()
                .eq(answer.split_ascii_whitespace())
    });
    all.dedup();
    all
}
