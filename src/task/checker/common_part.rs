//! The checker of a problem that allows many answers and brings none. It blames only a difference
//! in what all right answers have in common, and leaves any other open.

use std::sync::Arc;

use super::{Checker, CheckerWorker, Ruling, SameTokens, real};
use crate::engine::Error;
use crate::runner::Start;
use crate::statement::CommonPart;
use crate::task::{Hint, Uncertainty};

pub(in crate::task) struct ByCommonPart {
    /// Tells answers that are the same.
    pub plain: Arc<dyn Checker>,
    pub common: CommonPart,
    /// How a refusal and a real optimum compare.
    pub comparison: SameTokens,
    pub why_open: Uncertainty,
}

impl ByCommonPart {
    /// Why at most one of the two is right.
    fn clash(&self, expected: &str, actual: &str) -> Option<Hint> {
        let refusals = || self.common.refusals.iter();
        // Of several test cases, only the first can be told from the rest.
        let refuses_all = |text: &str| {
            // `no` may be a word like any other, where the refusal is `NO`.
            let is_refusal = |line: &str| match self.comparison.ignore_case {
                true => refusals().any(|it| it.eq_ignore_ascii_case(line.trim())),
                false => refusals().any(|it| it == line.trim()),
            };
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
                (wanted - given).abs() > self.comparison.tolerance? * wanted.abs().max(1.0)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::task::checker::TokenRule;

    #[test]
    fn only_what_no_two_right_answers_differ_in_is_wrong() {
        let checker = ByCommonPart {
            plain: Arc::new(TokenRule::default()),
            common: CommonPart {
                refusals: vec!["NO".to_owned()],
                leads_with_number: true,
            },
            comparison: SameTokens::default(),
            why_open: Uncertainty::Split,
        };
        for (one, other, is_wrong) in [
            ("NO", "YES\n2", true),
            ("NO\nNO", "", true),
            ("YES\n2\n5 6", "YES\n3\n5 6 7", true),
            ("YES\n2\n5 6", "Yes\n02\n6 5", false),
            ("NO", "No", false),
            ("on", "no", false),
            ("NO\nNO", "NO\nYES\n2", false),
            ("0.5 a", "0.50001 b", false),
        ] {
            for texts in [["", one, other], ["", other, one]] {
                let rejects = checker.rejects(&mut CheckerWorker::default(), texts);
                assert_eq!(rejects.unwrap(), is_wrong, "{texts:?}");
            }
        }
    }
}
