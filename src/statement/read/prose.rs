//! What a statement says outside its picture and its constraints.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::normalize::pattern;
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

static TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?:time limit|실행 ?시간|시간 제한)(?: per test)?\W*(?:is )?(\d+(?:\.\d+)?) ?(ms|milliseconds?|seconds?|secs?|s|초)",
    )
});
static MEMORY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?:memory limit|메모리 제한)(?: per test)?\W*(?:is )?(\d+) ?(mi?b|megabytes?|gi?b|gigabytes?)",
    )
});
static TOLERANCE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?:error|differ|within|tolerance|오차).*?(?:10 ?\^? ?[{(]? ?- ?(\d+)|1e-(\d+)|(0\.0+[1-9]))",
    )
});
static ANY_CASE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)case-insensitive|in any case|(?:output|print|answer).*either uppercase or lowercase",
    )
});
static MANY_ANSWERS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)(?:print|output|find|choose|return)(?:ing)? any\b|any (?:one )?of (?:them|these|those) (?:will|is|can|may|would)",
        r"|return \w*\W*(?:one of|randomly|a random)|\bany (?:\w+ )?(?:output|answer|solution)\b.*(?:accepted|correct)|(?:print|output)\w*.* in any order",
        r"|(?:print|find|construct) one (?:such|way|of them)|special judge|스페셜 저지"
    ))
});
static ANY_ORDER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:return|answer|output|result)\w*\b.*\bany order|order (?:of the \w+ )?does ?n[o']t matter",
    )
});
static PROMISE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)guarantee|you (?:may|can) assume|always (?:exists|possible|valid)|보장")
});
static SHAPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:given|there is|we have)\b.*\b(tree|permutation|distinct|simple|connected|sorted|unique)\b",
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
            let amount = found[1].parse::<f64>().ok()? * scale(&found[2].to_lowercase());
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
            megabytes: amount(
                &MEMORY,
                |unit| if unit.starts_with('m') { 1.0 } else { 1_024.0 },
            ),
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
        let is_stated = |word: &str| {
            self.constraints
                .iter()
                .any(|line| line.text.to_lowercase().contains(&word.to_lowercase()))
        };
        let promises = |sentence: &&str| {
            PROMISE.is_match(sentence)
                || SHAPE
                    .captures(sentence)
                    .is_some_and(|shape| !is_stated(&shape[1]))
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
            .chain(self.sentences_of(&[&of_input]).filter(says_more))
            .map(str::to_owned)
            .collect()
    }

    /// "Given the root of a binary search tree" as a constraint.
    pub fn search_tree(&self) -> Option<Line> {
        static GIVEN: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(?i)\bgiven the \W?root\W? (?:node )?of (?:a|the) (?:binary search tree|BST)\b",
            )
        });
        let is_given = |line: &&Line| {
            GIVEN.is_match(&line.text)
                && !line.text.contains("duplicates")
                && !line.text.contains("mistake")
        };
        let line = self.prose.iter().find(is_given)?;
        Some(Line {
            text: "The tree is a binary search tree".to_owned(),
            indent: 0,
            ..line.clone()
        })
    }

    pub fn speaks_of_direction(&self) -> bool {
        self.sentences_of(&[&self.prose, &self.constraints])
            .any(|sentence| DIRECTED.is_match(sentence))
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
