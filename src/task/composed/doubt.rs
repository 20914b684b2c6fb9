//! Looks at the problem's own side of a verdict before it is put on a solution.

use super::{Composed, is_interactors_word};
use crate::engine::{Counterexample, Error, Verdict};
use crate::runner::checks::{self, Panic, UndefinedBehaviour};
use crate::runner::{Start, Worker};
use crate::task::answers::Authority;
use crate::task::checker::Ruling;
use crate::task::program::OwnProgram;
use crate::task::{Case, Doubt, Facts, PartDefect, Role, Workers};

/// Fresh runs in which the reference must stand by its answer.
const REFERENCE_RUNS: usize = 2;
/// A reference that prints nothing for so many cases is unfinished.
const SILENT_CASES: u64 = 50;
const SAMPLES_TRIED: usize = 10;

/// Where a doubt was seen.
#[derive(PartialEq, Eq)]
enum Seen {
    /// In fresh processes alone, so that giving up warm ones cannot help.
    Fresh,
    BesideWarm,
}

/// Whether fresh processes agree that `failure` is one. If only warm ones were at fault, they are
/// given up and this is false. Otherwise the problem is at fault.
pub(super) fn stands_by(
    task: &Composed,
    workers: &mut Workers,
    failure: &Counterexample<Case>,
) -> Result<bool, Error> {
    let (input, expected) = (&failure.input, &failure.expected);
    workers.answers.rechecked = None;
    let Some((doubt, seen)) = doubt(task, workers, failure)? else {
        let answers = &task.answers;
        let is_answered = (!expected.is_empty() || !answers.is_beyond_reference(input))
            && !answers.is_put_to_vote(input);
        workers.answers.rechecked = is_answered.then(|| (input.clone(), expected.clone()));
        return Ok(true);
    };
    let mut warm = task.judging_programs();
    warm.retain(|own| own.program.runs_warm());
    if warm.is_empty() || seen == Seen::Fresh {
        return Err(PartDefect::Doubt(doubt, task.answers.fixed.occasion(input)).into());
    }
    warm.iter().for_each(|own| own.program.stop_running_warm());
    Ok(false)
}

fn doubt(
    task: &Composed,
    workers: &mut Workers,
    failure: &Counterexample<Case>,
) -> Result<Option<(Doubt, Seen)>, Error> {
    let (answers, input, expected) = (&task.answers, &*failure.input, &*failure.expected);
    let is_trusted = answers.trusted(input).is_some();
    if let Some(why) = task
        .validity
        .objection(&mut workers.validator, input, Start::Fresh)?
    {
        return Ok(Some(match is_trusted {
            true => (Doubt::InvalidTest(why), Seen::Fresh),
            false => (Doubt::ValidatorWavers(why), Seen::BesideWarm),
        }));
    }
    let is_checkers_word = failure.verdict == Verdict::WrongAnswer && !is_interactors_word(failure);
    if task.is_unanswered(failure) {
        if !is_checkers_word || !expected.is_empty() {
            return Ok(None);
        }
        let texts = [input, &failure.actual];
        let ruling = task
            .checker()?
            .rule_alone(&mut workers.checker, texts, Start::Fresh)?;
        // Among peers, the empty answer may be theirs.
        let wavers = matches!(ruling, Some(Ruling::Right)) && answers.peers.is_none();
        return Ok(wavers.then_some((Doubt::CheckerWavers, Seen::BesideWarm)));
    }
    let (mut earlier, mut seen) = (expected.to_owned(), Seen::BesideWarm);
    // An answer file need not be an output that its checker accepts.
    for _ in (0..REFERENCE_RUNS).filter(|_| !is_trusted) {
        let answer = answers.answer(&mut workers.answers, input, Start::Fresh)?;
        if let Some(why) = task.rejection(
            &mut workers.checker,
            [input, &answer, &earlier],
            Start::Fresh,
        )? {
            return Ok(Some(match answer == earlier {
                true => (
                    Doubt::CheckerRejectsReference(answers.title(), why),
                    Seen::Fresh,
                ),
                false => (
                    Doubt::ReferenceWavers(answers.title(), [earlier, answer]),
                    seen,
                ),
            }));
        }
        (earlier, seen) = (answer, Seen::Fresh);
    }
    if !is_checkers_word {
        return Ok(None);
    }
    if let Some(doubt) = overtaxed_reference(task, failure)? {
        return Ok(Some((doubt, Seen::Fresh)));
    }
    let texts = [input, &failure.actual, expected];
    let ruling = task
        .checker()?
        .rule(&mut workers.checker, texts, Start::Fresh)?;
    if matches!(ruling, Ruling::Right | Ruling::LetPass(_)) {
        return Ok(Some((Doubt::CheckerWavers, Seen::BesideWarm)));
    }
    if expected.is_empty() && prints_nothing(task, workers)? {
        return Ok(Some((
            Doubt::ReferencePrintsNothing(answers.title()),
            Seen::Fresh,
        )));
    }
    Ok(None)
}

/// A statement's cases reach bounds that a brute force's `int` or its arrays were not made for.
fn overtaxed_reference(
    task: &Composed,
    failure: &Counterexample<Case>,
) -> Result<Option<Doubt>, Error> {
    let (answers, input) = (&task.answers, &failure.input);
    let may_be = answers.authority == Authority::BruteForce && answers.stored(input).is_none();
    let own = answers.reference.as_ref().and_then(|it| it.program());
    let Some(own) = own.filter(|_| may_be) else {
        return Ok(None);
    };
    if let Some(checked) = checked_reference(&task.facts, own)? {
        let run = |input: &str| checked.run(&mut Worker::default(), input, &[], Start::Fresh);
        let suspect = run(input)?;
        let mut panic = Panic::in_run(&suspect);
        // Rust may wrap on purpose, and then it does so where its answer is known to be right.
        for (sample, _) in answers.fixed.answered().take(SAMPLES_TRIED) {
            let Some(found) = &panic else { break };
            if Panic::in_run(&run(sample)?).is_some_and(|it| it.place == found.place) {
                panic = None;
            }
        }
        if let Some(found) = UndefinedBehaviour::in_run(&suspect).or(panic.map(|it| it.found)) {
            return Ok(Some(Doubt::ReferenceUndefined(checked.title, found)));
        }
    }
    let numbers = wrapped(&failure.expected, &failure.actual);
    let numbers = numbers.filter(|_| own.program.wraps_integers());
    Ok(numbers.map(|(narrow, wide)| Doubt::ReferenceOverflows {
        reference: answers.title(),
        narrow,
        wide,
    }))
}

/// Built only now, as a hunt that finds nothing has no use for it.
fn checked_reference(facts: &Facts, plain: &OwnProgram) -> Result<Option<OwnProgram>, Error> {
    let builder = &facts.own.builder;
    let is_wanted = builder.checks && plain.program.can_be_checked();
    let Some(path) = facts.accepted.first().filter(|_| is_wanted) else {
        return Ok(None);
    };
    let (built, limits) = (
        builder
            .build(path, &facts.entry)
            .and_then(|it| Ok(it.checked_on_demand()?.unwrap_or(it))),
        checks::room(&plain.limits),
    );
    let own = match OwnProgram::new(Role::Reference, path, built, limits) {
        Err(Error::Problem(_)) => return Ok(None),
        own => own?,
    };
    Ok(own
        .program
        .checked()
        .map(|program| OwnProgram { program, ..own }))
}

/// Whether the reference is silent on other cases too, as an unfinished one is.
fn prints_nothing(task: &Composed, workers: &mut Workers) -> Result<bool, Error> {
    let answers = &task.answers;
    if answers.reference.is_none()
        || answers.authority == Authority::Stored
        || answers.fixed.answered().any(|(_, it)| !it.text.is_empty())
    {
        return Ok(false);
    }
    for index in task.first_indexes(SILENT_CASES) {
        let case = task.cases().at(workers, 0, index)?;
        if !answers
            .answer(&mut workers.answers, case.text(), Start::Warm)?
            .is_empty()
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The first numbers that differ, if the expected one is the actual one cut to 32 or 64 bits.
fn wrapped(expected: &str, actual: &str) -> Option<(i128, i128)> {
    let is_separator = |letter: char| letter.is_whitespace() || "[],".contains(letter);
    let [expected, actual] =
        [expected, actual].map(|text| text.split(is_separator).filter(|word| !word.is_empty()));
    let (narrow, wide) = expected.zip(actual).find(|(one, other)| one != other)?;
    let (narrow, wide) = (narrow.parse::<i128>().ok()?, wide.parse::<i128>().ok()?);
    let kept: [i128; 4] = [
        (wide as i32).into(),
        (wide as u32).into(),
        (wide as i64).into(),
        (wide as u64).into(),
    ];
    let is_narrower = (narrow.unsigned_abs(), narrow) < (wide.unsigned_abs(), wide);
    // A small negative number that is printed as a huge one is the solution's unsigned type at work.
    // A small number beside a multiple of a huge power of two is its stand-in for infinity.
    let is_huge = (1 << 40..1 << 64).contains(&wide.unsigned_abs());
    let is_its_own = narrow.unsigned_abs() < 1 << 16 && (narrow < 0 || is_huge);
    (kept.contains(&narrow) && is_narrower && !is_its_own).then_some((narrow, wide))
}

#[cfg(test)]
mod tests {
    use super::wrapped;

    #[test]
    fn only_the_narrower_of_two_congruent_answers_is_doubted() {
        let is_doubted = |expected, actual| wrapped(expected, actual).is_some();
        assert!(is_doubted("7 -2147450880", "7\n2147516416"));
        assert!(is_doubted("[0]", "[18446744073709551616]"));
        assert!(!is_doubted("2147516416", "-2147450880"));
        assert!(!is_doubted("2147483648", "-2147483648"));
        assert!(!is_doubted("0", "-9223372036854775808"));
        assert!(!is_doubted("-1", "4294967295"));
        assert!(!is_doubted("5", "4294967302"));
    }
}
