//! Tries the checker and the interactor on answers that are known to be right, and on spoiled ones.

use std::sync::Arc;

use super::Composed;
use crate::engine::Error;
use crate::runner::Start;
use crate::task::answers::Authority;
use crate::task::checker::{self, Ruling};
use crate::task::validity::NONSENSE;
use crate::task::{Note, PartDefect, StandIn, Workers};

/// The most cases that a checker is probed on.
const PROBING_CASES: u64 = 12;

impl Composed {
    /// An error if it rejects no spoiled answer, and a note if it is only doubtful.
    pub(super) fn probe_with_spoiled(&self, workers: &mut Workers) -> Result<Option<Note>, Error> {
        let (answers, checker) = (&self.answers, self.checker()?);
        let answered = |index| {
            let input = self.cases().at(workers, 0, index)?.text().to_owned();
            if answers.is_beyond_reference(&input) && answers.stored(&input).is_none() {
                return Ok(None);
            }
            let answer = answers.answer(&mut workers.answers, &input, Start::Warm)?;
            Ok(Some([input, answer]))
        };
        let has_answers = answers.reference.is_some() || checker.is_function();
        let indexes = self.first_indexes(PROBING_CASES).filter(|_| has_answers);
        let cases = indexes.map(answered).filter_map(Result::transpose);
        checker::probe(checker, cases, &answers.title())
    }

    /// An error if it passes nonsense. A package's may do so, with no score.
    pub(super) fn probe_interactor(&self, workers: &mut Workers) -> Result<(), Error> {
        let Some(interactor) = self
            .facts
            .interactor
            .as_ref()
            .filter(|_| self.facts.jury.is_none())
        else {
            return Ok(());
        };
        for index in self.first_indexes(PROBING_CASES) {
            if !interactor.accepts_nonsense(self.cases().at(workers, 0, index)?.text())? {
                return Ok(());
            }
        }
        Err(PartDefect::InteractorRejectsNothing(interactor.own.title.clone()).into())
    }

    /// A function has not been through a contest, as a program may have. So it judges nobody until
    /// it has accepted the right answers and rejected a spoiled one. That also tells whether it
    /// can stand in for a reference.
    pub(in crate::task) fn vet_checker(&mut self) -> Result<(), Error> {
        let (checker, workers) = (self.checker()?, &mut Workers::default());
        let Some(own) = checker.programs().pop().filter(|_| checker.is_function()) else {
            return Ok(());
        };
        let (answers, mut needs_answers) = (&self.answers, false);
        // A package's answer file need not be an output.
        let are_outputs = answers.authority != Authority::Stored;
        for (input, stored) in answers.fixed.answered().filter(|_| are_outputs) {
            let (worker, text) = (&mut workers.checker, &*stored.text);
            let beside = checker.rule(worker, [input, text, text], Start::Warm)?;
            let alone = checker.rule_alone(worker, [input, text], Start::Warm)?;
            needs_answers |= alone.is_none();
            if let Some(why) = beside.objection().or(alone.and_then(Ruling::objection)) {
                let (checker, answer) = (own.title.clone(), stored.origin.clone());
                return Err(PartDefect::CheckerRejectsStored {
                    checker,
                    answer,
                    why,
                }
                .into());
            }
        }
        self.probe_with_spoiled(workers)?;
        if answers.reference.is_some() {
            return Ok(());
        }
        if answers.fixed.answered().next().is_none() {
            let case = self.cases().at(workers, 0, 0)?;
            match checker.rule_alone(&mut workers.checker, [case.text(), NONSENSE], Start::Warm)? {
                Some(Ruling::Right) => {
                    return Err(PartDefect::FunctionRejectsNothing(own.title.clone()).into());
                }
                ruling => needs_answers |= ruling.is_none(),
            }
        }
        if !needs_answers {
            let facts = Arc::get_mut(&mut self.facts).expect("it has no copy yet");
            facts.stand_in.get_or_insert(StandIn::Checker);
        }
        Ok(())
    }
}
