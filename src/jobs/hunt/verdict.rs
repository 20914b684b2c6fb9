//! The verdict of a hunt in which nothing has failed for certain: `pass`, or else `undecided`.

use super::context::Hunt;
use super::evidence::Evidence;
use super::hunted::Hunted;
use crate::engine::Verdict;
use crate::jobs::note::{Excuse, Gap, Missing};
use crate::jobs::{Finding, Note};
use crate::task::{self, FormatNote, StandIn};

/// For `undecided`, the first note says what is missing.
pub(super) fn without_failure(hunt: &Hunt<'_>, evidence: &mut Evidence) -> Hunted {
    if let Some(suspect) = evidence.suspect.take() {
        return suspect;
    }
    let (facts, log, cases) = (hunt.task.facts(), &hunt.solution.log, evidence.cases());
    let (stand_in, is_uncompared) = (
        hunt.task.stand_in(),
        log.has_compared_no_new_case(hunt.task.fixed()),
    );
    let reference = match (&facts.reference, stand_in) {
        // An interactor that leaves nothing to compare has judged it all.
        _ if facts.interactor.is_some() && !log.has_seen_output() => None,
        _ if hunt.terms.is_reference => Some(Missing::OtherReference),
        (Some(_), _) => is_uncompared.then_some(Missing::QuickerReference),
        (None, Some(StandIn::Peers)) if is_uncompared => Some(Missing::Reference),
        (None, Some(StandIn::Peers)) => Some(Missing::MoreThanAgreement),
        (None, _) if log.has_lacked_answer() => Some(Missing::AnswerForChecker),
        (None, Some(_)) => None,
        (None, None) => log.has_uncompared().then_some(Missing::Reference),
    };
    let is_open = facts.sources.iter().any(|it| it.missing_checker.is_some());
    let only_common = (is_open && stand_in == Some(StandIn::Peers))
        .then(|| task::Note::OnlyCommonPart(facts.name.clone()));
    let is_link = |it: &task::Note| matches!(it, task::Note::Format(FormatNote::BrokenLink(_)));
    let missing = reference.or(facts.notes.iter().any(is_link).then_some(Missing::Test));
    let reach = log
        .reach(facts, stand_in)
        .filter(|_| !hunt.terms.is_reference);
    let notes = (missing.map(Note::Missing).into_iter())
        .chain(reach.into_iter().chain(only_common).map(Note::Task))
        .chain(evidence.notes());
    let (mut notes, others): (Vec<_>, Vec<_>) = notes.partition(rules_out_a_pass);
    let verdict = match notes[..] {
        [] => Verdict::Pass,
        _ => Verdict::Undecided,
    };
    notes.extend(others);
    let finding = Finding {
        distinct: evidence.distinct.filter(|&distinct| distinct < cases),
        situations: evidence.situations.clone(),
        notes,
        ..Finding::new(verdict, cases)
    };
    Hunted {
        slowest: evidence.slowest.take(),
        ..finding.into()
    }
}

fn rules_out_a_pass(note: &Note) -> bool {
    match note {
        Note::Missing(_) | Note::LargeNotRepeated(None) => true,
        // A busy machine may break a limit once.
        Note::CallNotRepeated(_, verdict) => !verdict.is_limit(),
        Note::LeftOut(gap) => is_essential(gap),
        _ => false,
    }
}

/// Whether a judge's tests would have had that work, and the user has not waived it by name.
fn is_essential(gap: &Gap) -> bool {
    match gap {
        Gap::LargeCases(Excuse::ResultHasNoLength)
        | Gap::FixedCases { .. }
        | Gap::NoLargeCaseJudged
        | Gap::LargeOutput(_) => true,
        // It takes two calls to show state that outlives one.
        Gap::Calls { answered, all, .. } => *answered < 2 && answered < all,
        // A crash needs no answer, so a doubtful reference does not excuse it.
        Gap::LargeCase(_, verdict) => *verdict != Verdict::WrongAnswer,
        Gap::LargeCases(Excuse::NotWanted)
        | Gap::CheckedBuild
        | Gap::CallsNotMade(_)
        | Gap::LargeReduced(_)
        | Gap::LargeRefused(_)
        | Gap::LargeUnchecked(_)
        | Gap::LargeAnswers(_) => false,
    }
}
