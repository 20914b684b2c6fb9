//! `problem.yaml` in the legacy version of the format, which the most judges take.

use std::time::Duration;

use crate::corpus::export::{Content, Files};
use crate::runner::{Limits, MB, digest};
use crate::task::Sources;
use crate::text::regex::regex;

pub(super) const FILE: &str = "problem.yaml";
/// The format's own factors between the slowest accepted submission, the limit, and a clear excess.
const USUAL_MULTIPLIER: f64 = 5.0;
const USUAL_MARGIN: f64 = 2.0;

pub(super) struct Settings<'a> {
    pub title: &'a str,
    pub statement: &'a str,
    pub sources: &'a Sources,
    pub limits: Limits,
    pub is_scored: bool,
}

/// Adds the entries of an `old` file that only the setter can write.
pub(super) fn keep_credits(yaml: &mut Content, old: &str) {
    let entry =
        regex!(r"(?m)^(author|source|source_url|license|rights_owner|keywords):.*(\n[ \t-].*)*");
    if let Content::Text(text) = yaml {
        text.extend(entry.find_iter(old).map(|it| format!("{}\n", it.as_str())));
    }
}

impl Settings<'_> {
    /// This version has no key for the time limit. DOMjudge reads `.timelimit`, and problemtools
    /// derives one from the `slowest` accepted submission. The factors keep the stated limit between
    /// that one and its margin, so that each submission gets the verdict of its folder in both.
    pub fn files(&self, slowest: Duration) -> Files {
        let seconds = self.limits.cpu.as_secs_f64();
        let multiplier = (seconds / slowest.as_secs_f64())
            .floor()
            .clamp(1.0, USUAL_MULTIPLIER);
        let margin = seconds.ceil().max(USUAL_MARGIN);
        let name = serde_json::Value::from(self.title);
        let mut yaml = format!("name: {name}\nuuid: {}\n", self.uuid());
        if self.is_scored {
            yaml += "type: scoring\ngrading:\n  show_test_data_groups: true\n";
        }
        yaml += &match self.comparison().join(" ") {
            _ if self.sources.checker.is_some() => "validation: custom\n".to_owned(),
            flags if flags.is_empty() => flags,
            flags => format!("validator_flags: {flags}\n"),
        };
        yaml += &format!(
            "limits:\n  time_multiplier: {multiplier}\n  \
             time_safety_margin: {margin}\n  memory: {}\n  output: {}\n",
            self.limits.memory.div_ceil(MB),
            self.limits.output.div_ceil(MB),
        );
        vec![
            (FILE.into(), Content::Text(yaml)),
            (".timelimit".into(), Content::Text(format!("{seconds}\n"))),
        ]
    }

    /// The flags of the format's default output validator.
    fn comparison(&self) -> Vec<String> {
        let comparison = self.sources.comparison;
        let flags = [
            (!comparison.ignore_case).then(|| "case_sensitive".to_owned()),
            (comparison.strict_spacing).then(|| "space_change_sensitive".to_owned()),
            (comparison.tolerance).map(|error| format!("float_tolerance {error:e}")),
        ];
        flags.into_iter().flatten().collect()
    }

    /// Of version 8, which may be a hash, so that a second export changes no byte.
    fn uuid(&self) -> String {
        let hex = digest(self.statement);
        format!(
            "{}-{}-8{}-8{}-{}",
            &hex[..8],
            &hex[8..12],
            &hex[13..16],
            &hex[17..20],
            &hex[20..]
        )
    }
}
