//! The grade of a test set, as text and as a page.

use std::fmt::Write;

use itertools::Itertools;
use maud::html;

use super::page::{LEGEND, case_heads, cases, cells};
use super::terminal::style_of;
use crate::engine::Verdict;
use crate::jobs::curate::{Gap, Grade, Mistake};
use crate::text::html::document;
use crate::text::words::{answers, counted, indented, is_long_input, shown_input};
use crate::text::{one_line, printable, shortened};

const LONGEST_INPUT: usize = 400;

pub(crate) struct Graded<'a> {
    pub problem: &'a str,
    /// Each place that has tests, and how many.
    pub places: &'a [(String, usize)],
    /// The source of the mutants. Without one, they are the known faults.
    pub mutated: Option<&'a str>,
    pub grade: &'a Grade,
    /// The name and the input of each test.
    pub tests: &'a [(String, String)],
    /// Each solution's verdict on each test. `None` if it does not build.
    pub solutions: &'a [(String, Option<Vec<Option<Verdict>>>)],
}

impl Graded<'_> {
    pub fn text(&self) -> String {
        let style = style_of(self.grade.verdict());
        let (problem, outcome) = (one_line(self.problem), self.outcome());
        let mut text = format!("{problem}: {style}{outcome}{style:#}\n");
        text.extend(self.summary().iter().map(|line| printable(line) + "\n"));
        for (gaps, input) in self.gaps_by_input() {
            text += "\n";
            text.extend(gaps.iter().map(|gap| self.mistake(gap)));
            let _ = write!(text, "{}{}", shown_input(&input), failure(gaps[0]));
        }
        text
    }

    pub fn page(&self) -> String {
        let body = html! {
            p { (self.outcome()) }
            ul { @for line in self.summary() { li { (printable(&line)) } } }
            @if !self.solutions.is_empty() {
                div .grid { table {
                    thead { tr { th { "Solution" } (case_heads(self.tests)) } }
                    tbody { @for (name, verdicts) in self.solutions {
                        tr {
                            th scope="row" { (one_line(name)) }
                            (cells(verdicts.as_deref().unwrap_or_default(), self.tests.len()))
                        }
                    } }
                } }
                p .quiet { (LEGEND) }
            }
            @for (number, (gaps, input)) in (1..).zip(self.gaps_by_input()) {
                h2 { "Gap " (number) }
                @for gap in &gaps { pre .mistake { (self.mistake(gap)) } }
                h3 { "Input" }
                pre .input { (printable(&input)) }
                pre .difference { (failure(gaps[0])) }
            }
            (cases(self.tests))
        };
        document(
            &one_line(self.problem),
            include_str!("page.css"),
            body,
            None,
        )
    }

    fn outcome(&self) -> String {
        let Grade { caught, gaps, .. } = self.grade;
        let all = (caught + gaps.len()) as u64;
        let mistakes = match self.mutated {
            Some(file) => format!("{} of {}", counted(all, "mutant"), one_line(file)),
            None => counted(all, "known fault"),
        };
        match gaps.len() {
            _ if all == 0 => "undecided, as no mutant was shown to be wrong".to_owned(),
            0 if self.grade.verdict() != Verdict::Pass => {
                format!("undecided, though the tests catch {caught} of {mistakes}")
            }
            0 => format!("the tests catch {caught} of {mistakes}"),
            1 => format!("1 of {mistakes} gets through the tests"),
            count => format!("{count} of {mistakes} get through the tests"),
        }
    }

    fn summary(&self) -> Vec<String> {
        let places = self.places.iter().filter(|(_, count)| *count > 0);
        let mut places = places.map(|(place, count)| format!("{count} of {place}"));
        let is_whole = self.grade.knows_largest;
        let bounds = match self.grade.missed_bounds.as_deref() {
            None => {
                "not graded, as they come only from a statement that gridcheck reads".to_owned()
            }
            Some([]) if is_whole => "the tests reach all that a generated case does".to_owned(),
            Some([]) => "not graded, as the statement's largest cases were not made".to_owned(),
            Some(missed) if is_whole => format!("no test has {}", missed.join(", or ")),
            Some(missed) => format!(
                "no test has {}; the largest are not graded",
                missed.join(", or ")
            ),
        };
        let mut lines = vec![format!("Tests: {}", places.join(", and "))];
        lines.extend(self.mutated.map(|_| format!("Bounds: {bounds}")));
        if let count @ 1.. = self.grade.left_out as u64 {
            let kind = self.mutated.map_or("known fault", |_| "mutant");
            let count = counted(count, kind);
            lines.push(format!(
                "Left out: {count} that no new case showed to be wrong"
            ));
        }
        if let count @ 1.. = self.grade.unjudged as u64 {
            lines.push(format!(
                "Not judged: {}, as the right solution itself fails a test or is too slow for it; \
                 name a fast one with --trusted FILE",
                counted(count, "mutant")
            ));
        }
        let solutions = self.solutions.iter();
        lines.extend(solutions.map(|(name, it)| format!("{name} {}", self.fate(it.as_deref()))));
        lines
    }

    fn fate(&self, verdicts: Option<&[Option<Verdict>]>) -> String {
        let Some(verdicts) = verdicts else {
            return "could not be run; `gridcheck hunt` tells why".to_owned();
        };
        let named = verdicts.iter().zip(self.tests);
        let mut failures =
            named.filter_map(|(it, (name, _))| Some((it.filter(|it| it.blames())?, name)));
        let passes = verdicts.iter().filter(|it| **it == Some(Verdict::Pass));
        match (failures.next(), passes.count()) {
            (Some((verdict, name)), _) => {
                let count = counted(1 + failures.count() as u64, "test");
                format!("fails {count}, first with {verdict} on {name}")
            }
            (None, passes) if passes == verdicts.len() => "passes every test".to_owned(),
            (None, passes) => format!("passes {passes}, and the other tests are undecided"),
        }
    }

    fn gaps_by_input(&self) -> Vec<(Vec<&Gap>, String)> {
        let inputs = self.grade.gaps.iter().map(|gap| &gap.found.input).unique();
        let group = |input: &String| {
            let gaps = self
                .grade
                .gaps
                .iter()
                .filter(|gap| gap.found.input == *input);
            let shown = match is_long_input(input) {
                true => shortened(input, LONGEST_INPUT),
                false => input.clone(),
            };
            (gaps.collect(), shown)
        };
        inputs.map(group).collect()
    }

    fn mistake(&self, gap: &Gap) -> String {
        let verdict = gap.found.verdict;
        match &gap.mistake {
            Mistake::Fault(name, about) => format!("{name}: {verdict}\n{}", indented(about)),
            Mistake::Mutant(line, [before, after]) => format!(
                "{}, line {line}: {verdict}\n{}",
                one_line(self.mutated.unwrap_or_default()),
                indented(&format!("- {before}\n+ {after}"))
            ),
        }
    }
}

/// What the first of the mistakes does there.
fn failure(gap: &Gap) -> String {
    answers(&gap.found.expected, &gap.found.actual, "", 0)
}
