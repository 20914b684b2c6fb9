//! The checker of a function problem that brings none: it compares results as values.

use super::{Checker, CheckerWorker, Ruling, TokenRule};
use crate::call::{Likeness, SameValues, Value};
use crate::engine::Error;
use crate::runner::Start;
use crate::task::{Hint, Uncertainty};

impl Checker for SameValues {
    fn rule(
        &self,
        worker: &mut CheckerWorker,
        texts @ [_, actual, expected]: [&str; 3],
        start: Start,
    ) -> Result<Ruling, Error> {
        if actual == expected {
            return Ok(Ruling::Right);
        }
        // A program among the solutions may print what it likes.
        let (Ok(expected), Ok(actual)) = (Value::parse(expected), Value::parse(actual)) else {
            return TokenRule::default().rule(worker, texts, start);
        };
        Ok(match self.likeness(&expected, &actual) {
            Likeness::Different => Ruling::Wrong(String::new()),
            Likeness::InInnerOrder => Ruling::Open(Uncertainty::InnerOrder),
            Likeness::Same => Ruling::Right,
        })
    }

    fn hint(&self, expected: &str, actual: &str) -> Option<Hint> {
        let loose = Self {
            in_any_order: true,
            ..*self
        };
        let likeness = loose.likeness(&Value::parse(expected).ok()?, &Value::parse(actual).ok()?);
        (likeness != Likeness::Different).then_some(Hint::Order)
    }
}
