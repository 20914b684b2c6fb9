//! What a statement says outside its picture and its constraints.

use super::common_part::CommonPart;
use super::limits::{self, StatedLimits};
use super::passages::sentences_in;
use super::sections::Sections;
use crate::statement::line::Line;
use crate::text::regex::regex;

/// How the judge runs and compares.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Terms {
    pub limits: StatedLimits,
    /// How far a real number may be from the true one.
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// Whether a function's result is a list in any order.
    pub in_any_order: bool,
    /// Whether the items of that list are sets, so that their own order is free too.
    pub inner_order_is_free: bool,
    /// The sentence that allows more than one right answer.
    pub many_answers: Option<String>,
    pub common_part: CommonPart,
    pub is_interactive: bool,
}

/// "Differ by at most 0.05" is a tolerance only where it is said of the answer.
pub(super) fn tolerance_in(sentence: &str) -> Option<f64> {
    let tolerance = regex!(
        r"(?i)(?:error|accura|precision|tolerance|오차|(?:answer|output|accepted|correct).*(?:differ|within))",
        r".*?(?:(?:10 ?\^? ?[{(]? ?- ?|1e-)(\d+)|(0\.0+[1-9]))"
    );
    let found = tolerance.captures(sentence)?;
    match found.get(1) {
        Some(power) => format!("1e-{}", power.as_str()).parse().ok(),
        None => found[2].parse().ok(),
    }
}

/// LeetCode gives the tolerance among the constraints.
fn is_of_tolerance(sentence: &str) -> bool {
    sentence.starts_with("Answers within") && tolerance_in(sentence).is_some()
}

/// Whether the line says nothing but the limits or the tolerance.
pub(super) fn states_limits(Line { text, .. }: &Line) -> bool {
    is_of_tolerance(text) || limits::is_only_limits(text)
}

impl Sections {
    pub fn terms(&self, is_function: bool) -> Terms {
        let any_case = regex!(
            r"(?i)case-insensitive|(?:output|print|answer).*(?:in any case|either uppercase or lowercase)"
        );
        let all = sentences_in([&self.prose, &self.input, &self.constraints, &self.output]);
        let mut of_tolerance = self
            .of_answers()
            .chain(all.filter(|it| is_of_tolerance(it)));
        let tolerance = of_tolerance.find_map(tolerance_in);
        let ignores_case = self.of_answers().any(|it| any_case.is_match(it));
        let in_any_order = is_function && self.frees_order();
        let many_answers = self.many_answers(is_function, ignores_case || tolerance.is_some());
        Terms {
            limits: self.limits(),
            tolerance,
            ignores_case,
            in_any_order,
            inner_order_is_free: in_any_order && self.frees_inner_order(),
            many_answers: many_answers.map(str::to_owned),
            common_part: self.common_part(is_function),
            is_interactive: self.is_for_interaction(),
        }
    }

    /// In doubt it is not, as a simple undirected graph is also a simple directed one.
    pub fn speaks_of_direction(&self) -> bool {
        let directed = regex!(r"(?i)\b(?:directed|one-way)\b");
        let denial = regex!(r"(?i)\bundirected|\b(?:no|not|never)\b[^,]*\b(?:directed|one-way)\b");
        let all = || sentences_in([&self.prose, &self.constraints]);
        all().any(|it| directed.is_match(it)) && !all().any(|it| denial.is_match(it))
    }

    pub fn is_for_interaction(&self) -> bool {
        let interactive = regex!(r"(?i)this is an? interactive");
        self.is_interactive || sentences_in([&self.prose]).any(|it| interactive.is_match(it))
    }

    /// The literals in backticks, which may be words that matter to the answer.
    pub fn literals(&self) -> Vec<String> {
        let lines = self.prose.iter().chain(&self.output);
        let literals = lines.flat_map(|line| line.text.split('`').skip(1).step_by(2));
        literals.map(str::to_owned).collect()
    }
}
