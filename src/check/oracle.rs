//! A check's cases as the engine's oracle. The answers are left to `solver`, as they stay typed.

use std::sync::{Arc, Mutex};

use super::agenda::Stretch;
use super::case::{Case, Origin};
use super::climb::Climb;
use super::likeness::prints_as;
use super::lock;
use super::subject::Subject;
use super::trial::Role;
use super::watchdog::{Slot, Watchdog};
use crate::engine::{CodeDefect, Counterexample, Error, Oracle, Recorded, catch};
use crate::{Choices, Shrinking, Situations};

/// Those of one stretch.
pub(super) struct Cases<'a> {
    pub subject: &'a dyn Subject,
    pub watchdog: &'a Watchdog,
    pub stretch: Stretch<'a>,
    pub climb: &'a Mutex<Climb>,
    /// Whether a case that a pass has edited must survive being printed and parsed.
    pub is_sent_as_text: bool,
}

impl Cases<'_> {
    /// Which random case has that `index`, if it is one. All that follow it are then too.
    pub fn random_number(&self, index: u64) -> Option<u64> {
        let stretch = &self.stretch;
        let generated = index.checked_sub((stretch.fixed.len() + stretch.listed.len()) as u64)?;
        (!stretch.is_climb).then_some(stretch.first_number + generated)
    }

    #[inline]
    fn origin(&self, seed: u64, number: u64) -> Origin {
        match number.checked_sub(self.stretch.listed.len() as u64) {
            Some(generated) => Origin::Seeded {
                seed,
                number: self.stretch.first_number + generated,
            },
            None => self.stretch.listed[number as usize].clone(),
        }
    }
}

impl Oracle for Cases<'_> {
    type Case = Case;
    type Answer = ();
    type Worker = Arc<Slot>;

    fn worker(&self) -> Result<Arc<Slot>, Error> {
        Ok(self.watchdog.new_slot())
    }

    fn fixed(&self) -> &[Case] {
        self.stretch.fixed
    }

    /// The run makes the value, so that nothing is held of a case that passes.
    #[inline]
    fn case_at(&self, slot: &mut Arc<Slot>, seed: u64, index: u64) -> Result<Case, Error> {
        Ok(match index.checked_sub(self.fixed().len() as u64) {
            Some(_) if self.stretch.is_climb => {
                let _busy = slot.start(Origin::Draws(Arc::default()));
                lock(self.climb)
                    .next(self.subject, seed, self.stretch.generated)?
                    .into()
            }
            Some(number) => self.origin(seed, number).into(),
            None => self.fixed()[index as usize].clone(),
        })
    }

    fn generate(&self, slot: &mut Arc<Slot>, seed: u64, number: u64) -> Result<Case, Error> {
        let case = Case::from(self.origin(seed, number));
        let _busy = slot.start(case.origin());
        self.subject.value(&case)?;
        Ok(case)
    }

    fn reference(&self, _: &mut Arc<Slot>, _: &Case, _: &mut Situations) -> Result<(), Error> {
        Ok(())
    }

    fn accepts(&self, _: &mut Arc<Slot>, _: &Case, (): &(), (): &()) -> Result<bool, Error> {
        Ok(true)
    }

    /// No solver is blamed on the word of a reference that contradicts itself or changes its case.
    fn recheck(&self, slot: &mut Arc<Slot>, failure: &Counterexample<Case>) -> Result<bool, Error> {
        let _busy = slot.start(failure.case.origin());
        let value = self.subject.value(&failure.case)?;
        let input = self.subject.print(&*value);
        slot.enter(Role::Reference);
        // Twice could undo what once has done.
        self.subject.expected(&*value);
        if self.subject.print(&*value) != input {
            return Err(Error::problem(format!(
                "the reference changes the case that the solver gets next; let it work on a copy\n\
                 on this input:\n{input}"
            )));
        }
        match catch(|| self.subject.two_answers(&*value)) {
            Ok(Some(answers)) => Err(Error::problem(CodeDefect::TwoAnswers { answers, input })),
            _ => Ok(true),
        }
    }

    fn admits(&self, _: &mut Arc<Slot>, case: &Case) -> Result<bool, Error> {
        if !(self.is_sent_as_text && matches!(case.origin(), Origin::Edited(_))) {
            return Ok(true);
        }
        let text = self.print(case);
        let sent = Origin::Text(text.as_str().into());
        Ok(prints_as(&text, || self.subject.text_of(&sent)))
    }

    fn print(&self, case: &Case) -> String {
        self.subject.input(case)
    }

    fn print_answer(&self, (): &()) -> String {
        String::new()
    }

    fn size(&self, case: &Case) -> Vec<u64> {
        let value = self.subject.value(case);
        value.map_or_else(|_| Vec::new(), |value| self.subject.size(&*value))
    }

    fn shrinking(&self) -> Shrinking<Case> {
        self.subject.shrinking()
    }

    fn record(
        &self,
        slot: &mut Arc<Slot>,
        seed: u64,
        number: u64,
        values: Option<&[u64]>,
    ) -> Result<Option<Recorded<Case>>, Error> {
        let _busy = slot.start(self.origin(seed, number));
        let generate = |choices: &mut Choices<'_>| self.subject.generate(choices);
        // Every case with draws has its `values_of`.
        let replayed = values.and_then(|values| catch(|| Choices::replay(values, generate)).ok());
        Ok(replayed.and_then(Result::ok).map(|(value, draws)| {
            let case = Case::from(Origin::Draws(draws.values().into()));
            case.hold(value);
            Recorded { case, draws }
        }))
    }

    fn values_of(&self, case: &Case) -> Option<Vec<u64>> {
        self.subject.draws(&case.origin())
    }
}
