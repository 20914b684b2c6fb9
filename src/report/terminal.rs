//! A report as text. Colours are stripped on the way out where they are not wanted.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::json::{FirstFound, Report};
use crate::engine::Verdict;
use crate::text::words::{counted, grouped, indented, situations};
use crate::text::{one_line, printable, shortened};

/// The verdict's name in its colour.
pub(crate) fn verdict(verdict: Verdict) -> String {
    let style = style_of(verdict);
    format!("{style}{}{style:#}", verdict.name())
}

pub(super) fn style_of(verdict: Verdict) -> Style {
    let colour = match verdict {
        Verdict::Pass => AnsiColor::Green,
        _ if verdict.blames() => AnsiColor::Red,
        _ => AnsiColor::Yellow,
    };
    Style::new().bold().fg_color(Some(colour.into()))
}

/// The whole report. `explanation` follows the counterexample, and is already safe to print.
pub(crate) fn render(report: &Report, explanation: &str) -> String {
    let mut text = headline(report);
    // What is missing comes first, or the suspect input would read as blame.
    let reasons = usize::from(report.verdict == Verdict::Undecided).min(report.notes.len());
    let (reason, notes) = report.notes.split_at(reasons);
    text.extend(reason.iter().map(|it| note("Why: ", it)));
    if let Some(example) = &report.counterexample {
        if let Some(found) = report
            .found_bytes
            .filter(|&found| found > example.input.len())
        {
            let _ = writeln!(
                text,
                "Shrunk from {} to {}.",
                grouped(found as u64),
                counted(example.input.len() as u64, "byte")
            );
        }
        let _ = write!(text, "\n{}\n", report.failure());
        if !explanation.is_empty() {
            let _ = writeln!(text, "{}\n", explanation.trim_end());
        }
    }
    text += &coverage(report);
    text += &situations(&report.situations);
    let label = if matches!(report.verdict, Verdict::BuildError | Verdict::ProblemError) {
        ""
    } else {
        "Note: "
    };
    text.extend(notes.iter().map(|it| note(label, it)));
    text.extend(report.first_found.as_ref().map(first_found));
    if let Some(replay) = &report.replay {
        let _ = writeln!(text, "Replay: {}", printable(replay));
    }
    text
}

/// What comes before the reports on a statement in prose.
pub(crate) fn reading(notation: &str) -> String {
    format!("The statement was read as:\n{}\n", printable(notation))
}

fn note(label: &str, text: &str) -> String {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    format!("{label}{}\n{}", printable(first), indented(rest))
}

fn first_found(FirstFound { name, example }: &FirstFound) -> String {
    let brief = |text: &str| one_line(&shortened(text, 20));
    let answers = match example.actual.as_str() {
        "" => String::new(),
        actual if example.expected.is_empty() => format!(" (got {})", brief(actual)),
        actual => format!(
            " (expected {}, got {})",
            brief(&example.expected),
            brief(actual)
        ),
    };
    format!(
        "First found: {}{answers}. Shrinking can drift to another bug; --json has both cases.\n",
        one_line(name)
    )
}

fn headline(report: &Report) -> String {
    let name = one_line(report.solution.as_ref().unwrap_or(&report.problem));
    let shard = if report.shard == "1/1" {
        String::new()
    } else {
        format!(", shard {}", printable(&report.shard))
    };
    let extent = match (report.verdict, report.index) {
        (Verdict::BuildError, _) => return format!("{name}: {}\n", verdict(report.verdict)),
        (Verdict::Pass, _) => format!("on {}", report.passed_cases()),
        (Verdict::Interrupted, _) => format!("after {}", counted(report.cases, "case")),
        _ if report.large => format!("on a large case, after {}", counted(report.cases, "other")),
        (_, Some(_)) => report
            .failing_calls()
            .unwrap_or_else(|| format!("on case {}", grouped(report.cases))),
        (_, None) => format!("after {}", counted(report.cases, "case")),
    };
    let source = match report.covers {
        Some(_) => "exhaustive".to_owned(),
        None => format!("seed {}", report.seed),
    };
    format!(
        "{name}: {} {extent} ({:.2} s, {source}{shard})\n",
        verdict(report.verdict),
        report.seconds,
    )
}

/// What an exhaustive run covered, and the answers that it met.
fn coverage(report: &Report) -> String {
    /// More answers than this are left to the JSON.
    const MOST_LISTED: usize = 4;
    let (Some(covers), Some(answers)) = (&report.covers, &report.answers) else {
        return String::new();
    };
    let (Some(lowest), Some(highest)) = (answers.keys().next(), answers.keys().last()) else {
        return String::new();
    };
    let part = match report.planned.filter(|&all| all != report.cases) {
        Some(all) => format!("only a part of these {}: ", counted(all, "case")),
        None => String::new(),
    };
    let answers = if answers.len() > MOST_LISTED {
        format!(
            "{} different ones, from {lowest} to {highest}",
            answers.len()
        )
    } else {
        let each = answers
            .iter()
            .map(|(answer, &count)| format!("{answer} in {}", counted(count, "case")));
        each.collect::<Vec<_>>().join(", ")
    };
    format!(
        "  Covered: {part}{}\n  Answers: {answers}\n",
        printable(covers)
    )
}
