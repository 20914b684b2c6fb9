//! `NAME.about`: why a case is kept, what it catches, and the checksums that reveal an edit.
//!
//! Each line is `key: value`. Blank lines, `#` comments and unknown keys are skipped.

use crate::text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub why: String,
    pub input: u64,
    pub answer: u64,
    pub catches: Vec<String>,
    pub answered_by: Option<String>,
}

impl Record {
    pub fn new(input: &str, answer: &str, why: &str, catches: &[String]) -> Self {
        Self {
            why: one_line(why),
            input: checksum(input),
            answer: checksum(answer),
            catches: catches.iter().map(|name| one_line(name)).collect(),
            answered_by: None,
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let (mut why, mut input, mut answer) = (String::new(), None, None);
        let (mut catches, mut answered_by) = (Vec::new(), None);
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let (key, value) = line
                .split_once(':')
                .ok_or_else(|| format!("line {number} is not `key: value`"))?;
            let value = value.trim();
            let sum = || {
                u64::from_str_radix(value, 16)
                    .map_err(|_| format!("line {number} holds no checksum"))
            };
            match key {
                "why" => why = value.to_owned(),
                "input-checksum" => input = Some(sum()?),
                "answer-checksum" => answer = Some(sum()?),
                "catches" => catches.push(value.to_owned()),
                "answered-by" => answered_by = Some(value.to_owned()),
                _ => {}
            }
        }
        Ok(Self {
            why,
            input: input.ok_or("it has no `input-checksum` line")?,
            answer: answer.ok_or("it has no `answer-checksum` line")?,
            catches,
            answered_by,
        })
    }

    pub fn print(&self) -> String {
        let answered_by = self.answered_by.iter();
        let answered_by = String::from_iter(answered_by.map(|it| format!("answered-by: {it}\n")));
        format!(
            "why: {}\ninput-checksum: {:016x}\nanswer-checksum: {:016x}\n{answered_by}{}",
            self.why,
            self.input,
            self.answer,
            catch_lines(&self.catches)
        )
    }
}

pub(super) fn catch_lines(catches: &[String]) -> String {
    let line = |name| format!("catches: {name}\n");
    catches.iter().map(line).collect()
}

/// `value` as it reads back from a record.
pub(super) fn one_line(value: &str) -> String {
    text::one_line(value).trim().to_owned()
}

/// 64-bit FNV-1a. It guards against accidents, not against forgery.
pub(super) fn checksum(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |sum, byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
