//! The checker of a problem that brings none: it compares the answers' tokens.

use super::checker::CheckerWorker;
use super::{Checker, Objection, Part};
use crate::engine::Error;
use crate::runner::Start;
use crate::text::shortened;
use crate::text::words::grouped;

/// Answers this close probably differ only in how real numbers were rounded.
const LOOSEST_TOLERANCE: f64 = 1e-4;

/// How two answers are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SameTokens {
    /// How far real numbers may be off, absolutely or relatively.
    pub tolerance: Option<f64>,
    /// Whether all spacing counts, but for that at the end of a line or of the answer.
    pub strict_spacing: bool,
    pub ignore_case: bool,
    /// Only a function's result can be.
    pub in_any_order: bool,
}

impl Part for SameTokens {
    fn title(&self) -> &str {
        "the comparison of tokens"
    }
}

impl Checker for SameTokens {
    fn objection(
        &self,
        worker: &mut CheckerWorker,
        [_, actual, expected]: [&str; 3],
        _: Start,
    ) -> Result<Objection, Error> {
        if actual == expected {
            return Ok(None);
        }
        if self.first_wrong_token(expected, actual).is_some() {
            return Ok(Some(String::new()));
        }
        let Some(difference) = spacing_difference(expected, actual) else {
            return Ok(None);
        };
        if self.strict_spacing {
            return Ok(Some(String::new()));
        }
        worker.notice(format!(
            "its spacing differs from the expected answer's: {difference}. Only the tokens were \
             compared, but Baekjoon and others count leading and doubled spaces; so does --strict-spacing"
        ));
        Ok(None)
    }

    fn first_wrong_token(&self, expected: &str, actual: &str) -> Option<usize> {
        let (mut expected, mut actual) = (
            expected.split_ascii_whitespace(),
            actual.split_ascii_whitespace(),
        );
        for number in 0.. {
            match (expected.next(), actual.next()) {
                (None, None) => break,
                (Some(expected), Some(actual)) if self.is_same(expected, actual) => {}
                _ => return Some(number),
            }
        }
        None
    }

    fn hint(&self, expected: &str, actual: &str) -> Option<String> {
        let agree = |rule: Self| rule.first_wrong_token(expected, actual).is_none();
        let tolerance = self.tolerance.or(Some(LOOSEST_TOLERANCE));
        let hint = if agree(*self) {
            return Some(format!(
                "the answers differ only in spacing, which is strict here: {}",
                spacing_difference(expected, actual)?
            ));
        } else if agree(Self { tolerance, ..*self }) {
            "the answers differ only slightly, in real numbers: if the problem allows an error, \
             give it as in --tolerance 1e-6"
        } else if agree(Self {
            ignore_case: true,
            ..*self
        }) {
            "the answers differ only in letter case: if the judge allows that, give --ignore-case"
        } else {
            return None;
        };
        Some(hint.to_owned())
    }
}

impl SameTokens {
    /// Two numbers that are both written as integers get no tolerance.
    fn is_same(&self, expected: &str, actual: &str) -> bool {
        let is_close = || {
            let is_integer = |token: &str| !token.contains(['.', 'e', 'E']);
            let real = |token: &str| token.parse().ok().filter(|real: &f64| real.is_finite());
            let (tolerance, wanted, got) = (self.tolerance?, real(expected)?, real(actual)?);
            let are_integers = is_integer(expected) && is_integer(actual);
            Some(!are_integers && (wanted - got).abs() <= tolerance * wanted.abs().max(1.0))
        };
        expected == actual
            || (self.ignore_case && expected.to_lowercase() == actual.to_lowercase())
            || is_close() == Some(true)
    }
}

/// The first line that two answers space differently, whatever their tokens are.
fn spacing_difference(expected: &str, actual: &str) -> Option<String> {
    fn lines(answer: &str) -> impl Iterator<Item = &str> {
        answer.lines().map(str::trim_ascii_end)
    }
    fn gaps(line: &str) -> impl Iterator<Item = &str> {
        let gaps = line
            .split(|letter: char| !letter.is_ascii_whitespace())
            .enumerate();
        let gaps = gaps.filter(|&(at, gap)| at == 0 || !gap.is_empty());
        gaps.map(|(_, gap)| gap)
            .chain(line.is_empty().then_some("\n"))
    }
    let mut pairs = (1..).zip(lines(expected).zip(lines(actual)));
    let (number, (expected, actual)) =
        pairs.find(|(_, (one, other))| one != other && !gaps(one).eq(gaps(other)))?;
    let [expected, actual] = [expected, actual].map(|line| shortened(line, 40));
    Some(format!(
        "line {} is {actual:?}, not {expected:?}",
        grouped(number)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(rule: SameTokens, expected: &str, actual: &str) -> bool {
        let texts = ["", actual, expected];
        rule.objection(&mut CheckerWorker::default(), texts, Start::Warm)
            .unwrap()
            .is_none()
    }

    fn same_tokens(expected: &str, actual: &str, tolerance: Option<f64>) -> bool {
        accepts(
            SameTokens {
                tolerance,
                ..SameTokens::default()
            },
            expected,
            actual,
        )
    }

    #[test]
    fn strict_spacing_forgives_only_the_ends_of_lines() {
        let rule = SameTokens {
            strict_spacing: true,
            ignore_case: true,
            tolerance: Some(0.1),
            in_any_order: false,
        };
        assert!(accepts(rule, " a 1.0\n\nÉ", " A 1.01 \r\n\né\n\n"));
        for actual in [
            "a 1\n\nb",
            " a  1\n\nb",
            " a\t1\n\nb",
            " a 1\nb",
            " a 1 b",
            "\n a 1\n\nb",
        ] {
            assert!(!accepts(rule, " a 1\n\nb", actual), "{actual:?}");
        }
    }

    #[test]
    fn spacing_does_not_count_but_every_token_does() {
        assert!(same_tokens("1 2\n3", " 1\r\n2 3 \n\n", None));
        for actual in ["1 2", "1 2 3 4", "1 23", "1 2 3.0", ""] {
            assert!(!same_tokens("1 2 3", actual, None), "{actual}");
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_reals() {
        let same = |expected, actual| same_tokens(expected, actual, Some(1e-6));
        assert!(
            same("x 0.0", "x -0.0000009") && same("5000000.0", "5.000004e6") && same("3", "3.0")
        );
        assert!(!same("0.0", "0.000002") && !same("5000000.0", "5000006"));
        assert!(!same("1.0", "nan") && !same("1.0", "inf") && !same("x 1.0", "y 1.0"));
        assert!(!same("1000000007", "1000000008"));
    }
}
