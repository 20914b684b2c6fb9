//! Finds a function's examples, as LeetCode writes them: `Input: nums = [1,2], k = 3` and `Output: 4`.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::normalize::pattern;
use super::{Sample, Source, Unread};
use crate::call::{Value, case_of, values_of};

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^[\s>*]*(input|output|explanation|example \d+|constraints|note|follow[- ]?up)\**(?::\**|\s*$)",
    )
});
static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"</?(?:strong|b|pre|p|span|div|code)\b[^<>]*>|^\s*```.*"));
/// What an input begins with: a name, or the calls of a class.
static START: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^\s*(?:[A-Za-z_]\w*\s*=\s*[-\d\["'tf]|\[\s*"[A-Z])"#));

/// The heading under which prose goes on.
const NOTE: &str = "Note";

pub(super) struct Example {
    pub line: Source,
    pub names: Vec<String>,
    pub values: Vec<Value>,
    pub result: Option<Value>,
    /// Whether more follows its result, as in `2, nums = [1,2,_]`.
    pub has_more: bool,
    /// The line of its explanation which allows another answer.
    pub other_answer: Option<String>,
}

impl Example {
    pub fn sample(&self) -> Sample {
        Sample {
            input: case_of(&self.values),
            answer: self.result.as_ref().map(Value::to_string),
        }
    }
}

/// The examples, and the text with empty lines in their place. A program's statement has none.
pub(super) fn take_from(text: &str) -> Result<(Vec<Example>, String), Unread> {
    let lines: Vec<_> = text
        .lines()
        .map(|line| MARKUP.replace_all(line, ""))
        .collect();
    let labelled = |at: usize| {
        let label = LABEL.captures(&lines[at])?;
        Some((label[1].to_lowercase(), label[0].len()))
    };
    let (mut examples, mut rest) = (Vec::<Example>::new(), Vec::from_iter(text.lines()));
    for start in 0..lines.len() {
        let Some((label, length)) = labelled(start) else {
            continue;
        };
        let (mut part, mut end) = (lines[start][length..].to_owned(), start + 1);
        let ends = |at: usize, part: &str| {
            labelled(at).is_some()
                || lines[at].starts_with('#')
                || lines[at].trim().is_empty() && !part.trim().is_empty()
        };
        while end < lines.len() && !ends(end, &part) {
            part += &format!("\n{}", lines[end]);
            end += 1;
        }
        let part =
            html_escape::decode_html_entities(part.trim().trim_matches('`')).replace('\u{a0}', " ");
        let line = Source {
            number: start + 1,
            text: lines[start].trim().to_owned(),
        };
        match (label.as_str(), examples.last_mut()) {
            ("input", _) if START.is_match(&part) => {
                let refuse = |(_, why)| Unread {
                    can_be_skipped: false,
                    why,
                    ..Unread::of_source(&line, "")
                };
                let (names, values) = values_of(&part)
                    .map_err(refuse)?
                    .into_iter()
                    .map(|(name, value)| (name.to_owned(), value))
                    .unzip();
                examples.push(Example {
                    line,
                    names,
                    values,
                    result: None,
                    has_more: false,
                    other_answer: None,
                });
            }
            ("output", Some(example)) if example.result.is_none() => {
                if let Ok((result, after)) = Value::parse_start(&part) {
                    (example.result, example.has_more) = (Some(result), after.starts_with(','));
                }
            }
            ("explanation", Some(example)) => {
                static ALSO: LazyLock<Regex> = LazyLock::new(|| {
                    pattern(
                        r"(?i)also (?:be )?(?:accepted|correct|a (?:valid|correct) answer)|another (?:\w+ )?answer",
                    )
                });
                example.other_answer = part
                    .lines()
                    .find(|line| ALSO.is_match(line))
                    .map(str::to_owned);
            }
            // These end the constraints, and may still promise something.
            ("note" | "follow-up" | "follow up" | "followup", Some(_)) => {
                rest[start] = NOTE;
                rest.push(NOTE);
                rest.extend(text.lines().nth(start).filter(|_| label == "note"));
                continue;
            }
            _ => continue,
        }
        rest[start..end].fill("");
    }
    Ok((examples, rest.join("\n")))
}
