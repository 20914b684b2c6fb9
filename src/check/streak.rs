//! Random cases in a row, for as long as they pass: the loop in which a check spends its time.
//!
//! A case that passes is not recorded, boxed or printed. Its seed and its number can make it again.

use std::sync::Arc;

use super::case::{Origin, Value};
use super::observed::{self, Observed};
use super::trial::{Judged, Judgement, Mistake, Role, Trial};
use super::watchdog::Slot;
use crate::Choices;
use crate::choices::{AllRejected, unless_rejected};
use crate::engine::{CodeDefect, Error, Streak, catch};

/// What one case of a streak needs.
pub(super) struct Turn<'a> {
    choices: Choices<'static>,
    trial: &'a Trial<'a>,
    unpassed: Option<Value>,
}

/// Why a turn ends its streak, other than by unwinding.
pub(super) enum Halt {
    NoCase,
    Wrong(Box<Mistake>),
}

/// The case at which a streak has ended, with the value that its run had.
pub(super) struct Unpassed {
    pub origin: Origin,
    pub value: Value,
    pub judged: Judged,
}

impl Turn<'_> {
    /// Makes a case and judges it. This alone is compiled for each type of case.
    #[inline]
    pub fn take<C: 'static>(
        &mut self,
        generate: impl FnMut(&mut Choices<'_>) -> C,
        judge: impl FnOnce(&C, &Trial<'_>) -> Judgement,
    ) -> Result<(), Halt> {
        /// Hands the value over when the run fails or unwinds.
        struct Held<'a, C: 'static>(Option<C>, &'a mut Option<Value>);

        impl<C> Drop for Held<'_, C> {
            #[inline]
            fn drop(&mut self) {
                if let Some(value) = self.0.take() {
                    *self.1 = Some(Arc::new(value));
                }
            }
        }

        let Ok(value) = self.choices.first_accepted(generate, observed::reject_try) else {
            return Err(Halt::NoCase);
        };
        let mut held = Held(None, &mut self.unpassed);
        self.trial.enter(Role::Reference);
        judge(held.0.insert(value), self.trial).map_err(Halt::Wrong)?;
        self.trial.enter(Role::Generator);
        drop(held.0.take());
        Ok(())
    }
}

/// Goes through `streak`, whose next case is random case `first` and is shown in `slot`. `count` gets
/// the origin of each case that passes and has observed anything.
#[inline]
pub(super) fn run(
    streak: &mut Streak<'_>,
    first: u64,
    slot: &Slot,
    take_turn: impl Fn(&mut Turn<'_>) -> Result<(), Halt>,
    mut count: impl FnMut(Origin, Observed),
) -> Result<Option<Unpassed>, Error> {
    let (seed, mut number) = (streak.seed, first);
    let trial = Trial::on(&slot.floor);
    let mut turn = Turn {
        choices: Choices::with_habits(seed, number),
        trial: &trial,
        unpassed: None,
    };
    let turns = || {
        while streak.is_open() {
            take_turn(&mut turn)?;
            if let Some(observed) = observed::take() {
                count(Origin::Seeded { seed, number }, observed);
            }
            (streak.next, number) = (streak.next + 1, number + 1);
            slot.move_on(number - first);
            turn.choices.restart(seed, number);
        }
        Ok(())
    };
    let ending = match catch(|| unless_rejected(turns)) {
        Ok(Ok(Ok(()))) => return Ok(None),
        Ok(Ok(Err(Halt::NoCase))) => return Err(Error::problem(AllRejected)),
        Ok(Ok(Err(Halt::Wrong(mistake)))) => Ok(Ok(Err(mistake))),
        Ok(Err(rejected)) => Ok(Err(rejected)),
        Err(panic) if trial.role() == Role::Generator => {
            return Err(Error::problem(CodeDefect::GeneratorPanicked(panic)));
        }
        Err(panic) => Err(panic),
    };
    let judged = trial.judged(ending);
    slot.enter(Role::Checker);
    Ok(turn.unpassed.map(|value| Unpassed {
        origin: Origin::Seeded { seed, number },
        value,
        judged,
    }))
}
