//! A composed task as the engine sees it.

use super::Composed;
use crate::engine::shrink::Halving;
use crate::engine::{Counterexample, Error, Mode, Oracle, Outcome, Recorded};
use crate::runner::Start;
use crate::task::checker::Ruling;
use crate::task::{Case, Hint, PartDefect, Workers};
use crate::{Shrinking, Situations, text_shrinker};

impl Oracle for Composed {
    type Case = Case;
    type Answer = String;
    type Worker = Workers;

    fn worker(&self) -> Result<Workers, Error> {
        Ok(Workers::default())
    }

    fn fixed(&self) -> &[Case] {
        self.answers.fixed.cases()
    }

    fn case_at(&self, workers: &mut Workers, seed: u64, index: u64) -> Result<Case, Error> {
        self.cases().at(workers, seed, index)
    }

    fn generate(&self, workers: &mut Workers, seed: u64, number: u64) -> Result<Case, Error> {
        self.cases().spare(workers, seed, number)
    }

    fn record(
        &self,
        workers: &mut Workers,
        seed: u64,
        number: u64,
        values: Option<&[u64]>,
    ) -> Result<Option<Recorded<Case>>, Error> {
        self.cases().record(workers, seed, number, values)
    }

    fn reference(
        &self,
        workers: &mut Workers,
        case: &Case,
        _: &mut Situations,
    ) -> Result<String, Error> {
        let (answers, input) = (&self.answers, case.text());
        let rechecked = workers.answers.rechecked.as_ref();
        let rechecked = rechecked.filter(|(known, _)| known == input);
        if let Some(answer) = answers
            .trusted(input)
            .or(rechecked.map(|(_, answer)| answer))
        {
            return Ok(answer.clone());
        }
        let printed = answers.answer(&mut workers.answers, input, Start::Warm)?;
        // Without its checker, a problem cannot tell another right answer from a wrong one.
        if let Some(checker) = &self.checker
            && let Some(stored) = self.contradiction(&mut workers.checker, input, &printed)?
        {
            let may_be_many = self.facts.shapes.is_some() && checker.programs().is_empty();
            let hint = checker.hint(&stored.text, &printed);
            return Err(Error::from(PartDefect::ReferenceDisagrees {
                reference: answers.title(),
                file: stored.origin.clone(),
                occasion: answers.fixed.occasion(input),
                printed,
                stored: stored.text.clone(),
                hint: hint.or(may_be_many.then_some(Hint::ManyAnswers)),
            }));
        }
        Ok(printed)
    }

    fn expected(
        &self,
        workers: &mut Workers,
        case: &Case,
        mode: Mode,
        reached: &mut Situations,
    ) -> Result<Option<String>, Error> {
        let (answers, input) = (&self.answers, case.text());
        let expected = match answers.can_answer(&mut workers.answers, input, mode, true)? {
            true => Some(self.reference(workers, case, reached)?),
            false => match (answers.stored(input), answers.voters(input)) {
                (None, Some(peers)) => {
                    let workers = (&mut workers.answers.others, &mut workers.checker);
                    peers.vote(workers, input, &answers.log.source)?
                }
                (stored, _) => stored.cloned(),
            },
        };
        // Otherwise it is counted once it is known whether that worked.
        if mode == Mode::Search && (expected.is_some() || !self.may_judge_alone()) {
            answers.log.count(case, expected.is_some());
        }
        Ok(expected)
    }

    fn can_answer(&self, workers: &mut Workers, case: &Case) -> Result<bool, Error> {
        let (answers, input) = (&self.answers, case.text());
        Ok(
            answers.can_answer(&mut workers.answers, input, Mode::Probe, false)?
                || answers.stored(input).is_some()
                || answers.voters(input).is_some()
                || self.may_judge_alone(),
        )
    }

    fn review_unanswered(&self, _: &mut Workers, outcome: &Outcome<String>) -> Result<(), Error> {
        match outcome {
            Outcome::Answer(actual) => self.answers.log.saw_answer(actual),
            Outcome::OutputLimit => {
                return Err(PartDefect::LongOutputMayBeRight(self.facts.limits.output).into());
            }
            _ => {}
        }
        Ok(())
    }

    fn accepts(
        &self,
        workers: &mut Workers,
        case: &Case,
        expected: &String,
        actual: &String,
    ) -> Result<bool, Error> {
        let (input, log) = (case.text(), &self.answers.log);
        log.saw_answer(actual);
        let texts = [input, actual, expected];
        match self
            .checker()?
            .rule(&mut workers.checker, texts, Start::Warm)
        {
            Ok(Ruling::Right) => {}
            Ok(Ruling::LetPass(difference)) => log.let_pass(difference),
            // Among peers nobody passes anyway, and it would hide a split that matters.
            Ok(Ruling::Open(_)) => return Ok(self.answers.peers.is_some()),
            Ok(Ruling::Wrong(_)) => return Ok(false),
            // It may have found that the answer which it was given is wrong.
            Err(Error::Problem(_)) if self.answers.is_put_to_vote(input) => return Ok(false),
            Err(error) => return Err(error),
        }
        Ok(true)
    }

    fn accepts_alone(
        &self,
        workers: &mut Workers,
        case: &Case,
        actual: &String,
    ) -> Result<bool, Error> {
        if !self.may_judge_alone() {
            return Ok(true);
        }
        let (texts, log) = ([case.text(), actual], &self.answers.log);
        let checker = self.checker()?;
        let is_left_to_interactor =
            self.facts.interactor.is_some() && actual.is_empty() && checker.programs().is_empty();
        let ruling = match is_left_to_interactor {
            true => Some(Ruling::Right),
            false => checker.rule_alone(&mut workers.checker, texts, Start::Warm)?,
        };
        log.count(case, ruling.is_some());
        if ruling.is_none() {
            log.lacked_answer();
        }
        Ok(ruling.and_then(Ruling::objection).is_none())
    }

    fn excuses(&self, workers: &mut Workers, found: &Counterexample<Case>) -> Result<bool, Error> {
        Ok(self.answers.log.excuses_uncertain()
            && self.uncertainty_of_failure(workers, found)?.is_some())
    }

    fn recheck(
        &self,
        workers: &mut Workers,
        failure: &Counterexample<Case>,
    ) -> Result<bool, Error> {
        super::doubt::stands_by(self, workers, failure)
    }

    fn print(&self, case: &Case) -> String {
        case.text().to_owned()
    }

    fn print_answer(&self, answer: &String) -> String {
        answer.clone()
    }

    fn size(&self, case: &Case) -> Vec<u64> {
        self.validity.size(case.text())
    }

    fn shrinking(&self) -> Shrinking<Case> {
        let mut ways = self.validity.shrinking();
        if self.facts.interactor.is_some() && self.validity.is_strict {
            ways = ways.pass(|input: &String| text_shrinker::count_up(input));
        }
        ways.recorded = self.facts.shapes.is_none();
        Case::shrinking(ways)
    }

    fn may_shrink(&self, case: &Case) -> bool {
        !(self.facts.may_break_promises && self.answers.fixed.is_own(case.text()))
    }

    fn halvings(&self, case: &Case) -> Vec<Halving<Case>> {
        let typed = |way: Halving<String>| -> Halving<Case> {
            Box::new(move |keep| way(keep).map(Case::new))
        };
        Vec::from_iter(self.validity.halvings(case.text()).into_iter().map(typed))
    }

    fn admits(&self, workers: &mut Workers, case: &Case) -> Result<bool, Error> {
        let (validity, input) = (&self.validity, case.text());
        Ok((validity.is_strict || self.answers.fixed.has(input))
            && validity.respaced(input).is_none_or(|it| it == input)
            && validity.admits(&mut workers.validator, input)?)
    }
}
