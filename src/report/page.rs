//! Many solutions on one page: each against each case, then each way of failing, then each student.

use maud::{Markup, html};

use super::feedback::Feedback;
use super::table::{Row, groups, named_notes, shortest, totals};
use crate::engine::Verdict;
use crate::text::html::document;
use crate::text::words::{abridged, counted};
use crate::text::{one_line, printable, shortened, steady_hash};

/// A package may have hundreds of tests, each of megabytes.
const LONGEST_CASE: usize = 600;
const LONGEST_SOURCE: usize = 100_000;
pub(super) const LEGEND: &str = "AC is right. WA is a wrong answer, and RTE a crash. TLE, MLE and OLE break the limit on time, memory or output. A dash was not judged.";

pub(crate) struct Page<'a> {
    pub problem: &'a str,
    /// The name and the input of each column of the rows' `cells`.
    pub cases: &'a [(String, String)],
    pub rows: &'a [Row],
    /// Those that are about no one row.
    pub notes: &'a [String],
}

impl Page<'_> {
    pub fn render(&self) -> String {
        let groups = groups(self.rows);
        let body = html! {
            p { (totals(self.rows).trim()) }
            div .grid { table {
                thead { tr {
                    th { "Solution" } th { "Verdict" } th { "Group" }
                    (case_heads(self.cases))
                } }
                tbody {
                    @for (number, group) in (1..).zip(&groups) {
                        @for row in group { (self.row(number, row)) }
                    }
                }
            } }
            p .quiet { (LEGEND) }
            @for (number, group) in (1..).zip(&groups) {
                @if let Some(row) = shortest(group) { (failure(number, group, row)) }
            }
            (self.students())
            (self.all_notes())
            (cases(self.cases))
        };
        document(
            &one_line(self.problem),
            include_str!("page.css"),
            body,
            None,
        )
    }

    fn row(&self, group: usize, row: &Row) -> Markup {
        let verdict = row.report.verdict;
        html! {
            tr {
                th scope="row" {
                    @if let Some(id) = anchor(row) { a href={ "#" (id) } { (row.name()) } } @else { (row.name()) }
                }
                td class=(tone(verdict)) { (verdict.name()) }
                td { @if row.report.counterexample.is_some() { a href={ "#group-" (group) } { (group) } } }
                (cells(&row.cells, self.cases.len()))
            }
        }
    }

    fn students(&self) -> Markup {
        let feedback = Feedback::for_class(self.rows);
        html! {
            @for row in self.rows {
                @if let Some(id) = anchor(row) { (student(&id, row, &feedback.to(row))) }
            }
        }
    }

    fn all_notes(&self) -> Markup {
        let notes = [self.notes, &named_notes(self.rows)].concat();
        html! {
            @if !notes.is_empty() {
                h2 { "Notes" }
                ul #notes { @for note in notes { li { (printable(&note)) } } }
            }
        }
    }
}

pub(super) fn case_heads(cases: &[(String, String)]) -> Markup {
    html! { @for (name, _) in cases { th .case { span { (one_line(name)) } } } }
}

pub(super) fn cells(verdicts: &[Option<Verdict>], count: usize) -> Markup {
    html! {
        @for cell in (0..count).map(|at| verdicts.get(at).copied().flatten()) {
            td class={ "cell " (cell.map_or("quiet", tone)) } { (cell.map_or("-", code)) }
        }
    }
}

pub(super) fn cases(cases: &[(String, String)]) -> Markup {
    html! {
        h2 { "Cases" }
        @for (name, input) in cases {
            details { summary { (one_line(name)) } pre { (printable(&shortened(input, LONGEST_CASE))) } }
        }
    }
}

/// The id of a student's section. A package's submissions have none.
fn anchor(row: &Row) -> Option<String> {
    let name = row.report.student.as_ref()?;
    Some(format!("student-{:x}", steady_hash(name)))
}

fn student(id: &str, row: &Row, feedback: &str) -> Markup {
    let report = &row.report;
    let [name, file] =
        [&report.student, &report.solution].map(|it| one_line(it.as_deref().unwrap_or_default()));
    html! {
        section .student id=(id) {
            h2 { (name) ": " span class=(tone(report.verdict)) { (report.verdict.name()) } }
            p .quiet { (file) }
            div .beside {
                div {
                    @for (name, text) in &row.sources {
                        h3 { (one_line(name)) }
                        pre .source { @for line in printable(&shortened(text, LONGEST_SOURCE)).lines() { span { (line) "\n" } } }
                    }
                }
                div {
                    // The page runs no script, so it has no button.
                    h3 { "Feedback " span .quiet { "(a click selects it, to copy)" } }
                    pre .feedback { (feedback) }
                    @if report.verdict == Verdict::Undecided {
                        h3 { "In question" }
                        pre { (printable(report.notes.first().map_or("", String::as_str))) "\n\n" (report.failure()) }
                    }
                }
            }
        }
    }
}

fn failure(number: usize, group: &[&Row], row: &Row) -> Markup {
    let report = &row.report;
    let names = Vec::from_iter(group.iter().map(|row| row.name()));
    html! {
        section id={ "group-" (number) } {
            h2 { "Group " (number) ": " (report.verdict.name()) ", " (counted(names.len() as u64, "solution")) }
            p .quiet { (names.join(", ")) }
            @if let Some((name, about)) = row.fault { p { "Like the known fault " (name) ": " (about) } }
            @if let Some(example) = &report.counterexample {
                h3 { "Input" }
                pre .input { (printable(&abridged(&example.input))) }
                h3 { "What " (row.name()) " does" }
                pre .difference { (report.conduct()) }
            }
            @if !row.explanation.is_empty() {
                h3 { "Why" }
                pre .explanation { (row.explanation) }
            }
            @if let Some(replay) = &report.replay {
                h3 { "Replay" }
                pre { (printable(replay)) }
            }
        }
    }
}

fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "right",
        _ if verdict.blames() => "wrong",
        _ => "quiet",
    }
}

fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "AC",
        Verdict::WrongAnswer => "WA",
        Verdict::RuntimeError => "RTE",
        Verdict::TimeLimit => "TLE",
        Verdict::MemoryLimit => "MLE",
        Verdict::OutputLimit => "OLE",
        other => other.name(),
    }
}
