//! Finds a function's examples, as LeetCode writes them: `Input: nums = [1,2], k = 3` and `Output: 4`.

use super::answers::other_answer_in;
use super::sections::Sample;
use super::unread::Unread;
use crate::call::{Value, case_of, named_values_of};
use crate::statement::line::Line;
use crate::text::regex::regex;

/// The heading under which prose goes on.
const NOTE: &str = "Note";

#[derive(Default)]
pub(super) struct Example {
    pub line: Line,
    pub names: Vec<String>,
    pub values: Vec<Value>,
    pub result: Option<Value>,
    /// Whether more follows its result, as in `2, nums = [1,2,_]`.
    pub has_more: bool,
    /// Whether it is a row of a table, as on Programmers.
    pub is_in_table: bool,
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
    let markup = regex!(r"</?(?:strong|b|pre|p|span|div|code)\b[^<>]*>|^\s*```.*");
    let labels = regex!(
        r"(?i)^[\s>*]*(input|output|explanation|example \d+|constraints|note|follow[- ]?up)\**(?::\**|\s*$)"
    );
    // What an input begins with: a name, or the calls of a class.
    let input = regex!(r#"^\s*(?:[A-Za-z_]\w*\s*=\s*[-\d\["'tf]|\[\s*"[A-Z])"#);
    let lines = Vec::from_iter(text.lines().map(|line| markup.replace_all(line, "")));
    let labelled = |at: usize| {
        let label = labels.captures(&lines[at])?;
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
        match (label.as_str(), examples.last_mut()) {
            ("input", _) if input.is_match(&part) => {
                let line = Line::new(start + 1, lines[start].trim());
                let named = named_values_of(&part).map_err(|(_, why)| Unread::at(&line, why))?;
                let (names, values) = named.into_iter().map(|it| (it.0.to_owned(), it.1)).unzip();
                examples.push(Example {
                    line,
                    names,
                    values,
                    ..Example::default()
                });
            }
            ("output", Some(example)) if example.result.is_none() => {
                if let Ok((result, after)) = Value::parse_start(&part) {
                    (example.result, example.has_more) = (Some(result), after.starts_with(','));
                }
            }
            ("explanation", Some(example)) => {
                let has_parts = (example.result.as_ref())
                    .is_some_and(|it| it.items().is_some() || it.text().is_some());
                example.other_answer = other_answer_in(&part, has_parts).map(str::to_owned);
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
