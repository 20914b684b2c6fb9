//! How a problem's judge calls a solution and reads its answer.

use serde::de::DeserializeOwned;

use crate::engine::{Oracle, Pure};
use crate::problems::Builtin;
use crate::runner::{Entry, Limits};

/// How many extremes run in a fresh process before a pass.
const SPOT_EXTREMES: usize = 3;

/// An oracle whose cases and answers have a text form, so that programs can be tried on it.
pub(crate) trait Judge: Oracle {
    fn entry(&self) -> Entry;

    /// Before the allowance for a solution's language.
    fn limits(&self) -> Limits;

    /// Reads a program's whole output, or a function's result.
    fn read_answer(&self, text: &str) -> Reading<Self::Answer>;

    /// The indexes of the cases that must also pass in a fresh process before a pass.
    fn spot_checks(&self) -> Vec<u64> {
        (0..4).collect()
    }
}

/// What a solution's text amounts to.
pub(crate) enum Reading<A> {
    Answer(A),
    /// An answer after other output, to which a judge would object.
    AfterOtherOutput(A),
    /// Not an answer, with the part of the text to show in its place.
    Malformed(String),
}

/// A built-in problem's judge. Its answers are written as JSON.
pub(crate) trait Judged: Builtin<Answer: DeserializeOwned> {
    const ENTRY: Entry;
    const LIMITS: Limits;
}

impl<P: Judged> Judge for Pure<P> {
    fn entry(&self) -> Entry {
        P::ENTRY
    }

    fn limits(&self) -> Limits {
        P::LIMITS
    }

    fn read_answer(&self, text: &str) -> Reading<P::Answer> {
        let text = text.trim();
        let (earlier, last) = match P::ENTRY {
            Entry::Program => text.rsplit_once('\n').unwrap_or(("", text)),
            Entry::Function(_) => ("", text),
        };
        match serde_json::from_str(last) {
            Ok(answer) if earlier.is_empty() => Reading::Answer(answer),
            Ok(answer) => Reading::AfterOtherOutput(answer),
            Err(_) => Reading::Malformed(last.trim().to_owned()),
        }
    }

    /// The samples, and the longest extremes, where a deep recursion would show.
    fn spot_checks(&self) -> Vec<u64> {
        let texts = |cases: &[P::Case]| -> Vec<String> {
            cases.iter().map(|case| self.print(case)).collect()
        };
        let mut extremes = texts(
            &self
                .problem
                .extremes()
                .into_iter()
                .map(|(_, case)| case)
                .collect::<Vec<_>>(),
        );
        extremes.sort_by_key(|text| std::cmp::Reverse(text.len()));
        extremes.truncate(SPOT_EXTREMES);
        let fixed = texts(self.fixed());
        let wanted = texts(&self.problem.samples()).into_iter().chain(extremes);
        let indexes = wanted.filter_map(|text| fixed.iter().position(|known| *known == text));
        indexes.map(|index| index as u64).collect()
    }
}
