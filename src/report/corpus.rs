//! The short forms of a report that the corpus commands print, one for each file.

use std::path::Path;

use super::json::Report;
use super::terminal::verdict;
use crate::engine::Verdict;
use crate::text::words::{counted, indented};
use crate::text::{one_line, printable};

/// How the hunt for a solution's counterexample went.
pub(crate) fn hunted(report: &Report, has_slowest_case: bool) -> String {
    let head = format!("{}: {}", one_line(&report.problem), verdict(report.verdict));
    match report.verdict {
        Verdict::Pass => {
            let kept = match has_slowest_case {
                true => "but slowly, so its slowest case is kept",
                false => "so nothing is kept for it",
            };
            format!("{head} on {}, {kept}\n", report.passed_cases())
        }
        verdict if verdict.blames() => head + "\n",
        _ => format!(
            "{head}, so nothing is kept for it\n{}",
            indented(&report.notes.join("\n"))
        ),
    }
}

/// A case that the fast solver fails on, under `headline`.
pub(crate) fn disagreement(report: &Report, headline: &str) -> String {
    format!(
        "{}: {headline}\n\n{}\n",
        one_line(&report.problem),
        report.failure()
    )
}

/// The last line of a build, with how many known faults, mutants and solutions it `catches`.
pub(crate) fn built(folder: &Path, [held, new]: [usize; 2], catches: [usize; 3]) -> String {
    let kinds = catches
        .into_iter()
        .zip(["known fault", "mutant", "solution"]);
    let counts = kinds.filter(|(count, _)| *count > 0);
    let counts = Vec::from_iter(counts.map(|(count, kind)| counted(count as u64, kind)));
    let catching = match counts.is_empty() {
        true => String::new(),
        false => format!(", catching {}", counts.join(" and ")),
    };
    let (folder, held) = (folder.display(), counted(held as u64, "case"));
    printable(&format!("{folder} holds {held} ({new} new){catching}\n"))
}
