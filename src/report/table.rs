//! Many solutions in one table, grouped by the way they fail.

use std::collections::BTreeMap;
use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use crate::engine::Verdict;
use crate::jobs::Note;
use crate::jobs::class::Student;
use crate::jobs::hunt::Hunted;
use crate::jobs::note::{Cause, ClassNote};
use crate::report::json::Report;
use crate::report::terminal;
use crate::text::words::counted;
use crate::text::{self, printable, shortened};

const LONGEST_CELL: usize = 100;

/// One solution's result.
pub(crate) struct Row {
    pub report: Report,
    /// The name and the description of the known fault that it behaves like.
    pub fault: Option<(&'static str, &'static str)>,
    /// Why the expected answer is right. Safe to print.
    pub explanation: String,
    /// Its verdicts on the cases of a page.
    pub cells: Vec<Option<Verdict>>,
    /// Its verdicts on the fixed cases, if it was run on them for a sheet.
    pub fixed: Option<Vec<Option<Verdict>>>,
    /// The name and the text of each of its files, for a page.
    pub sources: Vec<(String, String)>,
    /// The notes that are about its own work, and not about the problem or the search.
    pub(super) own_notes: Vec<String>,
    /// Whether it goes by its student's name, and not by its path.
    is_named: bool,
    /// The report's notes, but for that on the fault, which its group gives.
    notes: Vec<String>,
    /// Why it was not judged, in a few words.
    complaint: String,
}

impl Row {
    pub fn new(report: Report, hunted: &Hunted) -> Self {
        let fault = |note: &Note| match note {
            Note::Cause(Cause::KnownFault { name, about }) => Some((*name, *about)),
            _ => None,
        };
        let fault = hunted.finding.notes.first().and_then(fault);
        let complaint = match hunted.finding.notes.first() {
            Some(Note::NotBuilt(failure)) => failure.headline().to_owned(),
            note => first_clause(&note.map(Note::to_string).unwrap_or_default()),
        };
        Self {
            notes: Vec::from_iter(report.notes.iter().skip(fault.iter().len()).cloned()),
            report,
            fault,
            explanation: hunted.explanation.clone(),
            cells: Vec::new(),
            fixed: None,
            sources: Vec::new(),
            own_notes: Vec::new(),
            is_named: false,
            complaint,
        }
    }

    pub fn of_student(report: Report, hunted: &Hunted, student: &Student) -> Self {
        let own = |note: &Note| match note {
            Note::Class(ClassNote::Several(_)) => None,
            Note::NotBuilt(_)
            | Note::Misfit(..)
            | Note::Habit(_)
            | Note::Cause(_)
            | Note::Class(_) => Some(student.in_own_terms(&note.to_string())),
            _ => None,
        };
        let row = Self::new(report, hunted);
        Self {
            own_notes: hunted.finding.notes.iter().filter_map(own).collect(),
            is_named: student.is_known,
            complaint: student.in_own_terms(&row.complaint),
            ..row
        }
    }

    /// Rows with the same key fail in the same way: as one fault, or else on one input.
    fn group(&self) -> (bool, Verdict, &str) {
        let input = self
            .report
            .counterexample
            .as_ref()
            .map_or("", |example| &example.input);
        let way = self.fault.map_or(input, |(name, _)| name);
        (
            self.report.verdict == Verdict::Pass,
            self.report.verdict,
            way,
        )
    }

    pub(super) fn name(&self) -> String {
        let Report {
            student, solution, ..
        } = &self.report;
        let name = if self.is_named { student } else { solution };
        one_line(name.as_deref().unwrap_or_default())
    }

    fn summary(&self) -> String {
        let report = &self.report;
        let summary = match (&report.counterexample, report.verdict) {
            (_, Verdict::Undecided) => self.complaint.clone(),
            (Some(example), Verdict::WrongAnswer) if report.checked_alone => {
                format!("the checker rejects {}", example.actual)
            }
            (Some(example), Verdict::WrongAnswer) if !example.actual.is_empty() => {
                format!("expected {}, got {}", example.expected, example.actual)
            }
            (Some(_), _) => report
                .failing_calls()
                .unwrap_or_else(|| format!("on case {}", report.cases)),
            (None, Verdict::Interrupted) if report.cases == 0 => "not judged".to_owned(),
            (None, Verdict::Pass | Verdict::Interrupted) => report.passed_cases(),
            (None, _) => self.complaint.clone(),
        };
        shortened(&one_line(&summary), LONGEST_CELL)
    }
}

fn has_no_input(group: &[&Row]) -> bool {
    group[0].report.counterexample.is_none()
}

/// The largest group is first, and those with no counterexample are last.
pub(crate) fn groups(rows: &[Row]) -> Vec<Vec<&Row>> {
    let mut groups: BTreeMap<_, Vec<&Row>> = BTreeMap::new();
    for row in rows {
        groups.entry(row.group()).or_default().push(row);
    }
    let mut groups: Vec<Vec<&Row>> = groups.into_values().collect();
    groups.sort_by_key(|group| {
        if has_no_input(group) {
            usize::MAX
        } else {
            rows.len() - group.len()
        }
    });
    groups
}

/// The row whose counterexample stands for its group.
pub(crate) fn shortest<'a>(group: &[&'a Row]) -> Option<&'a Row> {
    let with_input = group
        .iter()
        .filter_map(|&row| Some((row, row.report.counterexample.as_ref()?)));
    with_input
        .min_by_key(|(_, example)| example.input.len())
        .map(|(row, _)| row)
}

/// The table, then an input for each way of failing, then the notes.
pub(crate) fn render(rows: &[Row]) -> String {
    let groups = groups(rows);
    let name_width = rows
        .iter()
        .map(|row| row.name().width())
        .fold("Solution".len(), usize::max);
    let verdict_width = rows
        .iter()
        .map(|row| row.report.verdict.name().len())
        .fold("Verdict".len(), usize::max);
    let mut text = format!(
        "Group  {:name_width$}  {:verdict_width$}  Result\n",
        "Solution", "Verdict"
    );
    let mut examples = String::new();
    for (number, group) in (1..).zip(&groups) {
        let label = if has_no_input(group) {
            "-".to_owned()
        } else {
            number.to_string()
        };
        for row in group {
            let (name, verdict) = (row.name(), row.report.verdict);
            let _ = writeln!(
                text,
                "{label:<5}  {name}{}  {}{}  {}",
                " ".repeat(name_width - name.width()),
                terminal::verdict(verdict),
                " ".repeat(verdict_width - verdict.name().len()),
                row.summary()
            );
        }
        examples += &example(number, group).unwrap_or_default();
    }
    text + &examples + &notes(rows) + &totals(rows)
}

fn example(number: usize, group: &[&Row]) -> Option<String> {
    let row = shortest(group)?;
    let mut text = format!(
        "\nGroup {number}, {}",
        counted(group.len() as u64, "solution")
    );
    if let Some((name, about)) = row.fault {
        let _ = write!(
            text,
            ", like the known fault {name}: {}",
            about.trim_end_matches('.')
        );
    }
    let _ = write!(text, ".\n{}", row.report.failure());
    if let Some(replay) = &row.report.replay {
        let _ = writeln!(text, "Replay: {}", printable(replay));
    }
    Some(text)
}

/// A note that every row has is given once, without a name.
pub(super) fn named_notes(rows: &[Row]) -> Vec<String> {
    let is_shared = |note: &&String| rows.iter().all(|row| row.report.notes.contains(note));
    let own = rows.iter().flat_map(|row| {
        let notes = row.notes.iter().filter(|note| !is_shared(note));
        notes.map(|note| format!("{}: {note}", row.name()))
    });
    let shared = rows
        .iter()
        .take(1)
        .flat_map(|row| &row.notes)
        .filter(is_shared);
    own.chain(shared.cloned()).collect()
}

fn notes(rows: &[Row]) -> String {
    let lines = named_notes(rows).into_iter();
    let text = String::from_iter(lines.map(|note| printable(&note).replace('\n', "\n  ") + "\n"));
    if text.is_empty() {
        text
    } else {
        format!("\n{text}")
    }
}

pub(super) fn totals(rows: &[Row]) -> String {
    let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
    for row in rows {
        *counts.entry(row.report.verdict).or_default() += 1;
    }
    let parts: Vec<_> = counts
        .iter()
        .map(|(verdict, count)| format!("{count} {}", verdict.name()))
        .collect();
    let caveat = if counts.contains_key(&Verdict::Pass) {
        " A pass is not a proof."
    } else {
        ""
    };
    let seed = rows.first().map_or(0, |row| row.report.seed);
    format!(
        "\n{} (seed {seed}): {}.{caveat}\n",
        counted(rows.len() as u64, "solution"),
        parts.join(", ")
    )
}

fn first_clause(note: &str) -> String {
    note.split([':', '\n'])
        .next()
        .unwrap_or_default()
        .to_owned()
}

fn one_line(text: &str) -> String {
    text::one_line(text).replace('\t', "\\t")
}
