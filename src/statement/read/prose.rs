//! What a statement says outside its picture and its constraints.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::normalize::pattern;
use super::phrases::is_english;
use super::picture::is_prose;
use super::sections::{Line, Sections, sentences};

/// How the judge runs and compares.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Terms {
    pub milliseconds: Option<u64>,
    pub megabytes: Option<u64>,
    /// How far a real number may be from the true one.
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// Whether a function's result is a list in any order.
    pub in_any_order: bool,
    /// The sentence that allows more than one right answer.
    pub many_answers: Option<String>,
}

/// Baekjoon's table has its heads on one line, and `2 초 128 MB` on the next.
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)(?:(?:time limit|실행 ?시간|시간 제한)(?: per test)?\W*(?:is )?)(\d[\d,]*(?:\.\d+)?) ?",
        r"(ms\b|milliseconds?|seconds?|secs?|s\b|초|\.?$)|^([\d.]+) (초)"
    ))
});
static MEMORY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)(?:(?:memory limit|메모리 제한)(?: per test)?\W*(?:is )?|^[\d.]+ 초\D*)(\d[\d,]*) ?",
        r"([kmg]i?b|(?:kilo|mega|giga)bytes?)"
    ))
});
/// "Differ by at most 0.05" is a tolerance only where it is said of the answer.
static TOLERANCE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)(?:error|accura|precision|tolerance|오차|(?:answer|output|accepted|correct).*(?:differ|within))",
        r".*?(?:10 ?\^? ?[{(]? ?- ?(\d+)|1e-(\d+)|(0\.0+[1-9]))"
    ))
});
static ANY_CASE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)case-insensitive|(?:output|print|answer).*(?:in any case|either uppercase or lowercase)",
    )
});
static MANY_ANSWERS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)(?:print|output|find|return)(?:ing)? any\b|any (?:one )?of (?:them|these|those) (?:will|is|can|may|would)",
        r"|\bany (?:\w+ )?(?:output|answer|solution)\b.*(?:accepted|correct)|(?:print|output)\w*.* in any order",
        r"|\b(?:multiple|several|many|more than one)\b.*\b(?:answer|solution|way)s?\b.*,.*\b(?:any|either)\b",
        r"|(?:print|find|construct) one (?:such|way|of them)|return (?:one of|a random|the \w+ (?:to|of) any)|special judge|스페셜 저지"
    ))
});
static ANY_ORDER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:return|answer|output|result)\w*\b.*\bany order|order (?:of the \w+ )?does ?n[o']t matter",
    )
});
static PROMISE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)guarantee|you (?:may|can) assume|generated (?:so|such) that|always (?:exists|possible|valid)|보장",
    )
});
static GIVEN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\b(?:given|there is|we have|line (?:holds|contains|has))\b.*"));
static SHAPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:tree|permutation|distinct|simple|connected|sorted|unique|complete|perfect|balanced|rotated|overlapping|appears)\b",
    )
});
static DIRECTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(?:directed|one-way)\b"));
static INTERACTIVE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)this is an? interactive"));
static LEAD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)format|follow|standard input|denotes|represents|^(?:each|every|a) .*(?:is|are|of):?$|:$",
    )
});

/// Whether the line says nothing but the limits or the tolerance.
pub(super) fn states_limits(line: &Line) -> bool {
    let rest = TIME.replace(&line.text, "");
    let rest = MEMORY.replace(&rest, "");
    let is_of_answers = line.text.starts_with("Answers within") && TOLERANCE.is_match(&line.text);
    is_of_answers || rest.len() < line.text.len() && !rest.contains(char::is_alphanumeric)
}

fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !["", "a", "i", "j"].contains(word) && !is_english(word))
}

impl Sections {
    fn sentences_of<'a>(&self, parts: &[&'a [Line]]) -> impl Iterator<Item = &'a str> + use<'a> {
        let lines = parts.iter().flat_map(|part| part.iter());
        lines
            .flat_map(|line| sentences(&line.text))
            .collect::<Vec<_>>()
            .into_iter()
    }

    pub fn terms(&self, is_function: bool) -> Terms {
        let all =
            || self.sentences_of(&[&self.prose, &self.input, &self.constraints, &self.output]);
        let of_answers = || self.sentences_of(&[&self.output, &self.prose]);
        let is_of_order = |sentence: &str| is_function && ANY_ORDER.is_match(sentence);
        let amount = |pattern: &Regex, scale: fn(&str) -> f64| {
            let found = all().find_map(|sentence| pattern.captures(sentence))?;
            let mut parts = found.iter().skip(1).flatten().map(|part| part.as_str());
            let (number, unit) = (parts.next()?.replace(',', ""), parts.next()?.to_lowercase());
            let amount = number.parse::<f64>().ok()? * scale(&unit);
            (1.0..=3_600_000.0)
                .contains(&amount)
                .then_some(amount as u64)
        };
        let tolerance = of_answers()
            .chain(all().filter(|sentence| sentence.starts_with("Answers within")))
            .filter_map(|sentence| TOLERANCE.captures(sentence))
            .find_map(|found| {
                let power = found
                    .get(1)
                    .or(found.get(2))
                    .map(|power| format!("1e-{}", power.as_str()));
                power
                    .or(found.get(3).map(|plain| plain.as_str().to_owned()))?
                    .parse()
                    .ok()
            });
        Terms {
            milliseconds: amount(
                &TIME,
                |unit| if unit.starts_with('m') { 1.0 } else { 1_000.0 },
            ),
            megabytes: amount(&MEMORY, |unit| match unit.as_bytes()[0] {
                b'k' => 1.0 / 1_024.0,
                b'm' => 1.0,
                _ => 1_024.0,
            }),
            tolerance,
            ignores_case: of_answers().any(|sentence| ANY_CASE.is_match(sentence)),
            in_any_order: of_answers().any(is_of_order),
            many_answers: of_answers()
                .find(|sentence| {
                    MANY_ANSWERS.is_match(
                        &sentence.replace("any order", if is_function { "" } else { "any order" }),
                    )
                })
                .map(str::to_owned),
        }
    }

    /// The sentences that may say more of the input than the constraints do.
    pub fn promises(&self) -> Vec<String> {
        // Of values, a constraint must also name the same ones.
        let is_stated = |word: &str, sentence: &str| {
            let is_of_graph = ["tree", "simple", "connected"].contains(&word);
            let shares_a_name = |line: &Line| {
                names_in(&line.text).any(|name| names_in(sentence).any(|own| own == name))
            };
            let mut lines = self
                .constraints
                .iter()
                .filter(|line| line.text.to_lowercase().contains(word));
            lines.any(|line| is_of_graph || shares_a_name(line))
        };
        let promises = |sentence: &&str| {
            // "There is a unique integer" is said of answers, and so is what follows "return".
            let given = GIVEN
                .find(sentence)
                .filter(|_| !sentence.contains("is a unique"));
            let given = given
                .and_then(|given| given.as_str().split(", return").next())
                .unwrap_or_default();
            let mut shapes = SHAPE
                .find_iter(given)
                .map(|shape| shape.as_str().to_lowercase());
            PROMISE.is_match(sentence) || shapes.any(|shape| !is_stated(&shape, sentence))
        };
        let of_input: Vec<Line> = self
            .input
            .iter()
            .filter(|line| is_prose(line))
            .cloned()
            .collect();
        let says_more = |sentence: &&str| {
            !LEAD.is_match(sentence) || promises(sentence) || sentence.contains(['<', '>'])
        };
        let found = self
            .sentences_of(&[&self.prose, &self.output])
            .filter(promises);
        found
            .chain(
                self.sentences_of(&[&self.after_constraints])
                    .filter(|sentence| !promises(sentence)),
            )
            .chain(self.sentences_of(&[&of_input]).filter(says_more))
            .chain(
                self.sentences_of(&[&self.remarks])
                    .filter(|sentence| sentence.contains("guarantee")),
            )
            .map(str::to_owned)
            .collect()
    }

    /// In doubt it is not, as a simple undirected graph is also a simple directed one.
    pub fn speaks_of_direction(&self) -> bool {
        static DENIAL: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"(?i)\bundirected|\b(?:no|not|never)\b[^,]*\b(?:directed|one-way)\b")
        });
        let says = |pattern: &Regex| {
            self.sentences_of(&[&self.prose, &self.constraints])
                .any(|sentence| pattern.is_match(sentence))
        };
        says(&DIRECTED) && !says(&DENIAL)
    }

    pub fn is_for_interaction(&self) -> bool {
        self.is_interactive
            || self
                .sentences_of(&[&self.prose])
                .any(|sentence| INTERACTIVE.is_match(sentence))
    }

    /// The literals in backticks, which may be words that matter to the answer.
    pub fn literals(&self) -> Vec<String> {
        let lines = self.prose.iter().chain(&self.output);
        let literals = lines.flat_map(|line| line.text.split('`').skip(1).step_by(2));
        literals.map(str::to_owned).collect()
    }
}
