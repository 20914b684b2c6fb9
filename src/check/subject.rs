//! A check with its solver, whichever entry point described it, and with its types erased.

use std::any::Any;

use super::case::{Case, Origin, Shared, Value};
use super::observed;
use super::settings::Settings;
use super::streak::{Halt, Turn};
use super::trial::{Judgement, Trial};
use crate::engine::{CodeDefect, Error, catch};
use crate::{Choices, Shrinking};

/// So many runs of a generator show whether it makes the same of the same draws.
const STEADY_RUNS: usize = 8;

/// Each `case` is a value that the same subject has made.
pub(super) trait Subject: Sync {
    fn settings(&self) -> &Settings;

    fn form(&self) -> Form;

    fn generate(&self, choices: &mut Choices<'_>) -> Value;

    fn fixed_cases(&self) -> Vec<Shared> {
        self.settings().fixed.clone()
    }

    fn print(&self, case: &dyn Any) -> String;

    fn parse(&self, text: &str) -> Result<Value, String> {
        let serde = self.settings().serde;
        (serde.ok_or("this check does not call `serde`")?.read)(text)
    }

    /// Runs the reference and the solver, and compares their answers.
    fn judge(&self, case: &dyn Any, trial: &Trial<'_>) -> Judgement;

    /// Calls [`Turn::take`] with the generator and with [`Self::judge`].
    fn take_turn(&self, turn: &mut Turn<'_>) -> Result<(), Halt>;

    /// Whether the reference runs again in the solver's turn, whose limit must then allow for it.
    fn repeats_reference(&self) -> bool {
        false
    }

    /// The reference's answer, if there is a reference.
    fn answer(&self, case: &dyn Any) -> Option<String>;

    /// Two answers of the reference, if it contradicts itself.
    fn two_answers(&self, case: &dyn Any) -> Option<[String; 2]>;

    /// With no size, the draws alone decide what is simpler.
    fn size(&self, _case: &dyn Any) -> Vec<u64> {
        Vec::new()
    }

    fn shrinking(&self) -> Shrinking<Case> {
        Shrinking::new()
    }
}

/// Decides how a failure is shown. Only a `Problem` is kept as text; the others are kept as draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Problem,
    /// A comparison or a property.
    Closures,
    /// A case and its answer have one line for each step.
    Steps,
}

impl dyn Subject + '_ {
    pub fn name(&self) -> &str {
        &self.settings().name
    }

    /// A new value of `origin`.
    #[inline]
    pub fn make(&self, origin: &Origin) -> Result<Value, Error> {
        let generate = |choices: &mut Choices<'_>| self.generate(choices);
        let made = catch(|| match origin {
            Origin::Seeded { seed, number } => Choices::with_habits(*seed, *number)
                .first_accepted(generate, observed::reject_try)
                .map_err(Error::problem),
            Origin::Draws(draws) => match Choices::replay(draws, generate) {
                Ok((value, _)) => Ok(value),
                Err(_) => Err(Error::problem("the generator does not repeat itself")),
            },
            Origin::Text(text) => self.parse(text).map_err(Error::problem),
            Origin::Fixed(_, value) | Origin::Edited(value) => Ok(value.clone() as Value),
        });
        made.map_err(|panic| Error::problem(CodeDefect::GeneratorPanicked(panic)))?
    }

    pub fn text_of(&self, origin: &Origin) -> Option<String> {
        Some(self.print(&*self.make(origin).ok()?))
    }

    /// The value that this thread holds of `case`, unless a run has changed it through a `RefCell`.
    pub fn value(&self, case: &Case) -> Result<Value, Error> {
        let is_unchanged = |value: &Value| {
            let text = case.text().filter(|_| case.mistake().is_some());
            text.is_none_or(|text| text.get().is_none_or(|text| *text == self.print(&**value)))
        };
        if let Some(value) = case.held().filter(is_unchanged) {
            return Ok(value);
        }
        let value = self.make(&case.origin())?;
        case.hold(value.clone());
        Ok(value)
    }

    /// The text of `case` before any run. Empty if it cannot be made.
    pub fn input(&self, case: &Case) -> String {
        if let Some(text) = case.text().and_then(|text| text.get().cloned()) {
            return text;
        }
        let print = |value: Value| {
            let text = case.text().unwrap_or_default();
            text.get_or_init(|| self.print(&*value)).clone()
        };
        self.value(case).map(print).unwrap_or_default()
    }

    /// Has `case` hold `used`, on which it has just failed, unless a new value would do as well: the
    /// run may have changed this one.
    pub fn hold_unless_steady(&self, case: &Case, used: Value) {
        let again = || self.text_of(&case.origin());
        let first = again();
        if first == Some(self.print(&*used)) || (1..STEADY_RUNS).any(|_| again() != first) {
            case.hold(used);
        }
    }

    /// [`Subject::answer`]. A panic is left to the search, which shrinks it.
    pub fn expected(&self, case: &dyn Any) -> Option<String> {
        catch(|| self.answer(case)).ok().flatten()
    }

    /// The draws of `origin`, if the generator made it.
    pub fn draws(&self, origin: &Origin) -> Option<Vec<u64>> {
        match origin {
            Origin::Seeded { seed, number } => {
                let recorded = catch(|| Choices::record(*seed, *number, |c| self.generate(c)));
                Some(recorded.ok()?.ok()?.1.values())
            }
            Origin::Draws(draws) => Some(draws.to_vec()),
            _ => None,
        }
    }
}
