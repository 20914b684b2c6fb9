//! The short forms of a report that the corpus commands print, one for each file.

use super::json::Report;
use super::terminal::verdict;
use crate::engine::Verdict;
use crate::text::one_line;
use crate::text::words::indented;

/// How the hunt for a solution's counterexample went.
pub(crate) fn hunted(report: &Report, has_large_cases: bool) -> String {
    let head = format!("{}: {}", one_line(&report.problem), verdict(report.verdict));
    match report.verdict {
        Verdict::Pass => {
            let cases = report.passed_cases();
            let rest = if has_large_cases {
                "; `hunt` tries the largest inputs too"
            } else {
                ""
            };
            format!("{head} on {cases}, so nothing is kept for it{rest}\n")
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
