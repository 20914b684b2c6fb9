//! The checker of a problem that allows many answers and brings none. It blames only a difference
//! in what all right answers have in common, and leaves any other open.

use std::sync::Arc;

use super::{Checker, CheckerWorker, Ruling, real};
use crate::engine::Error;
use crate::runner::Start;
use crate::statement::CommonPart;
use crate::task::{Hint, Uncertainty};

pub(in crate::task) struct ByCommonPart {
    /// Tells answers that are the same.
    pub plain: Arc<dyn Checker>,
    pub common: CommonPart,
    /// That of a real optimum.
    pub tolerance: Option<f64>,
    pub why_open: Uncertainty,
}

impl ByCommonPart {
    /// Why at most one of the two is right.
    fn clash(&self, expected: &str, actual: &str) -> Option<Hint> {
        let refusals = || self.common.refusals.iter();
        // Of several test cases, only the first can be told from the rest.
        let refuses_all = |text: &str| {
            let is_refusal = |line: &str| refusals().any(|it| it.eq_ignore_ascii_case(line.trim()));
            !text.trim().is_empty() && text.trim().lines().all(is_refusal)
        };
        let opens_like_refusal = |text: &str| {
            let opening = |text: &str| text.split_whitespace().next().map(str::to_lowercase);
            refusals().any(|it| opening(it) == opening(text))
        };
        let denies = |one, other| refuses_all(one) && !opens_like_refusal(other);
        if denies(expected, actual) || denies(actual, expected) {
            return Some(Hint::WhetherAnswered);
        }
        let (wanted, given) = (leading_token(expected)?, leading_token(actual)?);
        let differs = match (wanted.parse::<i128>(), given.parse::<i128>()) {
            (Ok(wanted), Ok(given)) => wanted != given,
            _ => {
                let (wanted, given) = (real(wanted)?, real(given)?);
                (wanted - given).abs() > self.tolerance? * wanted.abs().max(1.0)
            }
        };
        (self.common.leads_with_number && differs).then_some(Hint::LeadingNumber)
    }
}

fn leading_token(answer: &str) -> Option<&str> {
    let mut tokens = answer.split_whitespace();
    tokens.find(|it| !it.eq_ignore_ascii_case("yes"))
}

impl Checker for ByCommonPart {
    fn rule(
        &self,
        worker: &mut CheckerWorker,
        texts @ [_, actual, expected]: [&str; 3],
        start: Start,
    ) -> Result<Ruling, Error> {
        Ok(match self.plain.rule(worker, texts, start)? {
            Ruling::Wrong(_) if self.clash(expected, actual).is_none() => {
                Ruling::Open(self.why_open.clone())
            }
            ruling => ruling,
        })
    }

    fn first_wrong_token(&self, expected: &str, actual: &str) -> Option<usize> {
        self.plain.first_wrong_token(expected, actual)
    }

    fn hint(&self, expected: &str, actual: &str) -> Option<Hint> {
        let clash = self.clash(expected, actual);
        clash.or_else(|| self.plain.hint(expected, actual))
    }
}
