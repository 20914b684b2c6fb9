//! A task put together from generators, validity, answers and a checker. Its cases are text.
//!
//! Each of those may be a program or work in this process. Whatever goes wrong with one is a problem error.

mod doubt;
mod oracle;
#[cfg(test)]
mod tests;
mod uncertainty;
mod vetting;

use std::sync::Arc;
use std::time::Duration;

use super::answers::{Answers, Authority, Peers, as_answer};
use super::cases::{Cases, Generator};
use super::checker::{Checker, CheckerWorker, Ruling, TokenRule};
use super::fixed::StoredAnswer;
use super::program::{OwnProgram, in_parallel};
use super::validity::{Validity, stray_space};
use super::{
    Basis, Case, Facts, Fixed, Hint, HuntLog, Input, Note, Origin, Peer, Reading, Remark, Solver,
    StandIn, Task, Uncertainty, Workers,
};
use crate::engine::{self, Counterexample, Error, Finding, Outcome, Plan, Progress, Verdict};
use crate::runner::{Limits, Start};
use crate::text::printable;
use crate::text::words::{indented, is_at_a_glance, is_long_input};

/// What a format chooses. A part that the [`Purpose`](super::Purpose) does not need may be absent.
#[derive(Default)]
pub(super) struct Parts {
    pub generators: Vec<Arc<dyn Generator>>,
    pub validity: Validity,
    pub answers: Answers,
    pub checker: Option<Arc<dyn Checker>>,
}

#[derive(Clone)]
pub(super) struct Composed {
    pub facts: Arc<Facts>,
    generators: Vec<Arc<dyn Generator>>,
    validity: Arc<Validity>,
    answers: Answers,
    checker: Option<Arc<dyn Checker>>,
}

impl Composed {
    /// Tries the generators and times the reference, and completes `facts` with what the parts tell.
    pub fn new(mut facts: Facts, mut parts: Parts) -> Result<Self, Error> {
        let notes = in_parallel(&parts.generators, |generator| generator.probe())?;
        facts.notes.extend(notes.into_iter().flatten());
        let cases = Cases {
            generators: &parts.generators,
            validity: &parts.validity,
            answers: &parts.answers,
        };
        if let Some(least) = cases.least()? {
            parts.answers.set_pace(least.text())?;
        }
        let families = parts.generators.iter().map(|it| it.family());
        let families = families.chain(facts.shapes.as_ref().map(|_| "large"));
        facts.families = families.map(str::to_owned).collect();
        facts.reference = parts.answers.reference.as_ref().map(|it| it.title());
        let stands_in = facts.interactor.is_some() && facts.reference.is_none();
        facts.stand_in = stands_in.then_some(StandIn::Interactor);
        facts.has_validator = parts.validity.checks_constraints();
        facts.statement.clone_from(&parts.validity.statement);
        facts.may_break_promises = facts.shapes.is_some()
            && !parts.answers.promises.is_empty()
            && !parts.validity.checks_promises();
        parts.answers.time_limit = facts.limits.cpu;
        Ok(Self {
            facts: Arc::new(facts),
            generators: parts.generators,
            validity: Arc::new(parts.validity),
            answers: parts.answers,
            checker: parts.checker,
        })
    }

    fn cases(&self) -> Cases<'_> {
        Cases {
            generators: &self.generators,
            validity: &self.validity,
            answers: &self.answers,
        }
    }

    /// The first `most` cases of a run, or all that there are.
    fn first_indexes(&self, most: u64) -> std::ops::Range<u64> {
        0..<dyn Task>::case_count(self).map_or(most, |count| count.min(most))
    }

    fn checker(&self) -> Result<&dyn Checker, Error> {
        let absent = || Error::Harness("the problem was opened without its checker".to_owned());
        self.checker.as_deref().ok_or_else(absent)
    }

    /// Why the actual answer is wrong, of the input, the actual answer and the expected one.
    fn rejection(
        &self,
        worker: &mut CheckerWorker,
        texts: [&str; 3],
        start: Start,
    ) -> Result<Option<String>, Error> {
        Ok(self.checker()?.rule(worker, texts, start)?.objection())
    }

    /// Whether neither the reference nor a file has given the answer to a failure's input.
    fn is_unanswered(
        &self,
        Counterexample {
            input, expected, ..
        }: &Counterexample<Case>,
    ) -> bool {
        let answers = &self.answers;
        (expected.is_empty() || answers.reference.is_none())
            && answers.is_beyond_reference(input)
            && answers.stored(input).is_none()
    }

    fn may_judge_alone(&self) -> bool {
        self.facts.interactor.is_some() || self.checker.as_ref().is_some_and(|it| it.is_function())
    }

    /// The first stored answer to `input` that `answer` does not match.
    fn contradiction<'a>(
        &'a self,
        worker: &mut CheckerWorker,
        input: &'a str,
        answer: &str,
    ) -> Result<Option<&'a StoredAnswer>, Error> {
        for stored in self.answers.fixed.answers_to(input) {
            if self
                .checker()?
                .rejects(worker, [input, answer, &stored.text])?
            {
                return Ok(Some(stored));
            }
        }
        Ok(None)
    }

    /// The programs that a verdict rests on.
    fn judging_programs(&self) -> Vec<&OwnProgram> {
        let mut programs = self.validity.programs();
        programs.extend(self.answers.reference.iter().flat_map(|it| it.program()));
        programs.extend(self.checker.iter().flat_map(|it| it.programs()));
        programs.extend(self.facts.interactor.iter().map(|it| &it.own));
        programs
    }

    /// A user's input, spaced as a judge would if a statement tells how.
    fn tidy(&self, input: &Input) -> String {
        let text = self.validity.decode(&input.bytes);
        self.validity.respaced(&text).unwrap_or(text)
    }

    /// The text of a valid `input`, or its refusal.
    fn valid(&self, workers: &mut Workers, input: &Input) -> Result<Result<String, String>, Error> {
        let (name, text) = (&input.name, self.tidy(input));
        let objection = self
            .validity
            .objection(&mut workers.validator, &text, Start::Warm)?;
        Ok(match objection {
            None => Ok(text),
            Some(why) => Err(format!(
                "{name}: invalid. The validator says:\n{}",
                indented(&why)
            )),
        })
    }

    fn remark_on_answers(&self, found: &Counterexample<Case>) -> Result<Remark, Error> {
        let (checker, expected, actual) = (self.checker()?, &found.expected, &found.actual);
        let (answers, input, worker) =
            (&self.answers, &*found.input, &mut CheckerWorker::default());
        let is_voted = answers.is_put_to_vote(input);
        if (is_voted || self.is_unanswered(found))
            && let Some(Ruling::Wrong(why)) =
                checker.rule_alone(worker, [input, actual], Start::Fresh)?
        {
            return Ok(Remark {
                notes: vec![Note::CheckerSays(why)],
                basis: Basis::Alone,
                ..Remark::default()
            });
        }
        if let Some(peers) = answers.peers.as_ref().filter(|_| is_voted) {
            let promises = self
                .facts
                .may_break_promises
                .then(|| Note::Promises(answers.promises.clone()));
            return Ok(Remark {
                notes: promises
                    .into_iter()
                    .chain(checker.hint(expected, actual).map(Note::Hint))
                    .collect(),
                basis: Basis::Split(peers.sides(input)?),
                ..Remark::default()
            });
        }
        let why = self.rejection(worker, [input, actual, expected], Start::Fresh)?;
        let mut notes = Vec::from_iter(match why.filter(|why| !why.is_empty()) {
            Some(why) => Some(Note::CheckerSays(why)),
            None => checker.hint(expected, actual).map(Note::Hint),
        });
        let is_long = !is_at_a_glance(expected) || !is_at_a_glance(actual);
        notes.extend((is_long && !checker.programs().is_empty()).then_some(Note::CheckerDecides));
        let as_written = TokenRule::default().first_wrong_token(expected, actual);
        let as_judged = checker.first_wrong_token(expected, actual);
        Ok(Remark {
            notes,
            agreeing_tokens: as_judged.filter(|_| as_judged != as_written),
            ..Remark::default()
        })
    }

    /// Why `input` may not be one that the judge would give.
    fn caveats(&self, input: &str, was_shrunk: bool) -> impl Iterator<Item = Note> + use<> {
        let (answers, validity) = (&self.answers, &self.validity);
        let is_fixed = answers.fixed.has(input);
        let is_new = !answers.fixed.is_own(input);
        let is_contest = answers.authority == Authority::Stored;
        let is_unchecked = is_fixed && !validity.checks_constraints() && !is_contest;
        let notes = [
            // Without a validator, they are the reason of an `undecided`.
            (is_new && !answers.promises.is_empty() && !self.facts.may_break_promises)
                .then(|| Note::Promises(answers.promises.clone())),
            (!is_new && self.facts.may_break_promises).then_some(Note::NotShrunk),
            self.facts
                .reference
                .clone()
                .filter(|_| is_new && is_contest)
                .map(Note::NewCase),
            (was_shrunk && !validity.is_strict && !is_fixed).then_some(Note::ShrunkUnvalidated),
            stray_space(input)
                .filter(|_| is_unchecked)
                .map(Note::StraySpaceUnchecked),
        ];
        notes.into_iter().flatten()
    }
}

fn is_interactors_word(found: &Counterexample<Case>) -> bool {
    found.dialogue.iter().any(|it| it.is_rejected)
}

impl Task for Composed {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn fixed_cases(&self) -> &Fixed {
        &self.answers.fixed
    }

    fn with_fixed(&self, fixed: Fixed) -> Box<dyn Task> {
        let mut copy = self.clone();
        copy.answers.fixed = Arc::new(fixed);
        Box::new(copy)
    }

    fn lacks_answers(&self) -> bool {
        let has_open_cases = !self.generators.is_empty() || !self.answers.fixed.is_answered();
        let facts = &self.facts;
        has_open_cases
            && facts.reference.is_none()
            && facts.stand_in.is_none()
            && facts.jury.is_none()
    }

    fn with_peers(&self, peers: &[Peer], limits: Limits) -> Result<Box<dyn Task>, Error> {
        let (mut copy, checker) = (self.clone(), self.checker.clone());
        let peers = checker.map(|it| Peers::new(peers, limits, &self.answers.fixed, it));
        copy.answers.peers = peers.transpose()?.map(Arc::new);
        Ok(Box::new(copy))
    }

    fn stand_in(&self) -> Option<StandIn> {
        let peers = self.answers.peers.as_ref().map(|_| StandIn::Peers);
        peers.or(self.facts.stand_in)
    }

    fn for_hunt(&self, log: &Arc<HuntLog>) -> Box<dyn Task> {
        let mut copy = self.clone();
        for generator in &mut copy.generators {
            if let Some(aimed) = generator.aimed_at(&log.source) {
                *generator = aimed;
            }
        }
        copy.answers.log = Arc::clone(log);
        Box::new(copy)
    }

    fn generate_from(
        &self,
        workers: &mut Workers,
        family: usize,
        seed: u64,
        number: u64,
    ) -> Result<Case, Error> {
        match &self.facts.shapes {
            Some(shapes) if family == self.generators.len() => {
                self.cases().large(workers, shapes, seed, number)
            }
            _ => self.cases().generated(workers, family, seed, number, true),
        }
    }

    fn origin_of_generated(&self, seed: u64, number: u64) -> Origin {
        self.cases().origin(seed, number)
    }

    fn parse(&self, text: &str) -> Result<Case, String> {
        Ok(Case::new(self.validity.decode(text.as_bytes())))
    }

    fn read(&self, input: &Input) -> Result<(Case, Option<Note>), Error> {
        let origin = Origin::UserFile(input.name.clone());
        self.validity.mended(self.tidy(input), &origin)
    }

    fn objection(&self, workers: &mut Workers, case: &Case) -> Result<Option<Note>, Error> {
        let why = self
            .validity
            .objection(&mut workers.validator, case.text(), Start::Warm)?;
        Ok(why.map(Note::ValidatorSays))
    }

    /// A validator that is a program decides for itself how strict it is.
    fn validate(
        &self,
        workers: &mut Workers,
        input: &Input,
        strict: bool,
    ) -> Result<Result<String, String>, Error> {
        let name = &input.name;
        Ok(self.valid(workers, input)?.and_then(|text| {
            let lines = |bytes| <[u8]>::split_inclusive(bytes, |&byte| byte == b'\n');
            let pairs = lines(text.as_bytes()).zip(lines(&input.bytes));
            let line = pairs.take_while(|(one, other)| one == other).count() + 1;
            let why = format!("a judge would space or end line {line} otherwise");
            let differs = text.as_bytes() != input.bytes && self.validity.respaced(&text).is_some();
            match (differs, strict) {
                (false, _) => Ok(format!("{name}: valid")),
                (true, false) => Ok(format!("{name}: valid, but {why}")),
                (true, true) => Err(format!("{name}: invalid with --strict: {why}")),
            }
        }))
    }

    fn solve(&self, input: &Input, solver: Option<Solver>) -> Result<String, Error> {
        if solver == Some(Solver::Fast) {
            return Err(Error::Harness(format!(
                "cannot use the fast solver of {}: a problem folder answers with its reference; leave out --solver",
                self.facts.name
            )));
        }
        let workers = &mut Workers::default();
        let text = self.valid(workers, input)?.map_err(Error::Harness)?;
        self.answers
            .answer(&mut workers.answers, &text, Start::Fresh)
    }

    fn read_answer(&self, text: &str) -> Reading {
        Reading::Answer(as_answer(text, self.answers.keeps_spacing))
    }

    fn prepare_answer(
        &self,
        workers: &mut Workers,
        case: &Case,
        time: Option<Duration>,
    ) -> Result<bool, Error> {
        let (answers, input) = (&self.answers, case.text());
        match time.map(|time| answers.ask_once(&mut workers.answers, input, time)) {
            None | Some(Err(Error::Problem(_))) => {
                answers.log.give_up_on(input);
                Ok(false)
            }
            Some(asked) => Ok(asked? || answers.peers.is_some()),
        }
    }

    fn probe_checker(&self, workers: &mut Workers) -> Result<Option<Note>, Error> {
        self.probe_interactor(workers)?;
        // A function was tried when the problem was opened.
        match self.checker()?.is_function() {
            true => Ok(None),
            false => self.probe_with_spoiled(workers),
        }
    }

    fn uncertainty(
        &self,
        workers: &mut Workers,
        found: &Counterexample<Case>,
    ) -> Result<Option<Uncertainty>, Error> {
        self.uncertainty_of_failure(workers, found)
    }

    fn remark(&self, found: &Counterexample<Case>, was_shrunk: bool) -> Result<Remark, Error> {
        let (input, validity) = (&found.input, &self.validity);
        let mut remark = match found.verdict {
            Verdict::WrongAnswer if !is_interactors_word(found) => self.remark_on_answers(found)?,
            _ => Remark::default(),
        };
        if is_long_input(input) {
            let outline = validity.statement.as_ref().map(|it| it.outline(input));
            remark.outline = outline.filter(|it| !it.is_empty()).map(Note::Outline);
        } else if let Some(interface) = &validity.interface {
            remark.explanation = printable(&interface.draw(input));
        }
        remark.notes.extend(self.caveats(input, was_shrunk));
        Ok(remark)
    }

    /// All of this shard's fixed cases are checked, however short the plan.
    fn check_answers(&self, plan: &Plan, _: &Progress) -> Result<Finding<Case, Note>, Error> {
        let (workers, answers, mut open) = (&mut Workers::default(), &self.answers, 0);
        let reference = answers.reference()?.title();
        let own_share = plan.shard.share(answers.fixed.cases().len() as u64);
        for index in (0..own_share).map(|position| plan.shard.index(position)) {
            let case = self.cases().at(workers, plan.seed, index)?;
            let actual = answers.answer(&mut workers.answers, case.text(), Start::Fresh)?;
            for StoredAnswer { origin, text } in answers.fixed.answers_to(case.text()) {
                let response = Outcome::Answer(actual.clone()).into();
                if let Some(found) =
                    engine::judge(self, workers, &case, Some(text.clone()), response)?
                {
                    let is_certain = self.uncertainty_of_failure(workers, &found)?.is_none();
                    // A statement's sample shows only one of the answers.
                    if !is_certain && matches!(origin, Origin::SampleOutput(_)) {
                        open += 1;
                        continue;
                    }
                    let hint = (!is_certain).then_some(Note::Hint(Hint::ManyAnswers));
                    let note = Note::ReferenceDisagrees(reference, origin.clone());
                    return Ok(Finding {
                        verdict: if is_certain {
                            found.verdict
                        } else {
                            Verdict::Undecided
                        },
                        cases: index + 1,
                        index: Some(index),
                        notes: [note].into_iter().chain(hint).collect(),
                        ..Finding::of_case(found)
                    });
                }
            }
        }
        let answered = answers.fixed.answered();
        let count = answered
            .filter(|(input, _)| !answers.is_beyond_reference(input))
            .count()
            .saturating_sub(open);
        Ok(Finding {
            notes: Vec::from_iter(
                (count > 0).then_some(Note::ReferenceAgrees(reference, count as u64)),
            ),
            ..Finding::new(Verdict::Pass, own_share)
        })
    }
}
