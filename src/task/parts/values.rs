//! The checker of a function problem that brings none: it compares results as values.

use super::checker::CheckerWorker;
use super::{Checker, Objection, Part, SameTokens};
use crate::call::{Likeness, SameValues, Value};
use crate::engine::Error;
use crate::runner::Start;

const INNER_ORDER: &str = "its inner lists are in another order than the reference's. That was let \
    pass, as the statement allows any order: see that it means those too";

impl Part for SameValues {
    fn title(&self) -> &str {
        "the comparison of values"
    }
}

impl Checker for SameValues {
    fn objection(
        &self,
        worker: &mut CheckerWorker,
        texts @ [_, actual, expected]: [&str; 3],
        start: Start,
    ) -> Result<Objection, Error> {
        if actual == expected {
            return Ok(None);
        }
        // A program among the solutions may print what it likes.
        let (Ok(expected), Ok(actual)) = (Value::parse(expected), Value::parse(actual)) else {
            return SameTokens::default().objection(worker, texts, start);
        };
        let likeness = self.likeness(&expected, &actual);
        if likeness == Likeness::InInnerOrder {
            worker.notice(INNER_ORDER.to_owned());
        }
        Ok((likeness == Likeness::Different).then(String::new))
    }

    fn hint(&self, expected: &str, actual: &str) -> Option<String> {
        let loose = Self {
            in_any_order: true,
            ..*self
        };
        let likeness = loose.likeness(&Value::parse(expected).ok()?, &Value::parse(actual).ok()?);
        (likeness != Likeness::Different).then(|| {
            "the results differ only in order: if the judge allows that, give --any-order"
                .to_owned()
        })
    }
}
