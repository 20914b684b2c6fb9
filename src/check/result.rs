//! What a check returns.

use std::collections::BTreeMap;
use std::fmt;

use super::case::Case;
use super::layout::{excerpt, folded, line_of_difference};
use super::observed::Counts;
use super::subject::{Form, Subject};
use super::trial::{Mistake, Role};
use crate::engine::Verdict;
use crate::text::words::{answers, counted, error_output, grouped, shown_input, situations};
use crate::text::{printable, shortened};

/// More of a panic's message, or of what a solver printed, would scroll the verdict away.
const MOST_DETAIL: usize = 20_000;

/// What a check that passed has tried. A pass is no proof.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) message: String,
    pub(super) seed: u64,
    pub(super) cases: u64,
    pub(super) rejected: u64,
    pub(super) is_exhaustive: bool,
    pub(super) highest_score: Option<f64>,
    pub(super) labels: BTreeMap<String, u64>,
}

/// What a search has been through.
#[derive(Default)]
pub(super) struct Coverage {
    /// With those that `counts` has as unjudged.
    pub judged: u64,
    /// How many combinations of draws made a case. `None` if the check was not asked to list them.
    pub listed: Option<u64>,
    /// Whether the generator makes no other cases than the listed ones.
    pub is_all: bool,
    /// Whether the time budget ended the search.
    pub is_cut_short: bool,
    /// How many cases came from a climb.
    pub climbed: u64,
    pub highest_score: Option<f64>,
    pub counts: Counts,
    pub notes: Vec<String>,
}

impl Summary {
    pub(super) fn new(name: &str, seed: u64, coverage: Coverage) -> Self {
        let Counts {
            labels,
            rejected,
            unjudged,
        } = coverage.counts;
        let cases = coverage.judged.saturating_sub(unjudged);
        let is_exhaustive = coverage.is_all && !coverage.is_cut_short;
        let mut message = format!(
            "{}: pass on {} (seed {seed})\n{}",
            printable(name),
            counted(cases, "case"),
            situations(&labels),
        );
        if rejected > 0 {
            message += &format!("`assume` rejected {} more.\n", grouped(rejected));
        }
        if let Some(listed) = coverage.listed.map(|listed| counted(listed, "case")) {
            message += &if is_exhaustive {
                format!("Exhaustive: the generator makes {listed}, and every one was tried.\n")
            } else {
                format!(
                    "Not exhaustive: the generator's draws go on beyond the {listed} tried in order.\n"
                )
            };
        }
        if let Some(score) = coverage.highest_score {
            let climbed = counted(coverage.climbed, "case");
            message += &format!("The highest score was {score}, after a climb of {climbed}.\n");
        }
        if coverage.is_cut_short {
            message += "The time budget ended the search.\n";
        }
        message += &notes(&coverage.notes);
        Self {
            message: message.trim_end().to_owned(),
            seed,
            cases,
            rejected,
            is_exhaustive,
            highest_score: coverage.highest_score,
            labels: BTreeMap::from_iter(labels.into_iter().map(|(label, n)| (label.into(), n))),
        }
    }

    /// How many cases were judged.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// How many others [`assume`](crate::assume) rejected, in the generator or later.
    pub fn rejected(&self) -> u64 {
        self.rejected
    }

    /// How many cases reached `label`: see [`observe`](crate::observe) and
    /// [`Problem::observe`](crate::Problem::observe).
    pub fn reached(&self, label: &str) -> u64 {
        self.labels.get(label).copied().unwrap_or(0)
    }

    /// The highest score that a case gave to [`target`](crate::target), if any gave one.
    pub fn highest_score(&self) -> Option<f64> {
        self.highest_score
    }

    /// The seed of the random cases.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether every case that the generator can make was judged: see
    /// [`exhaustive`](crate::Comparison::exhaustive).
    pub fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

/// In what way a check did not pass. The last two blame no solver, and come with no case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FailureKind {
    /// The answers differ, or a property or an invariant returned `false` or `Err`.
    WrongAnswer,
    /// The solver or the property panicked, or ended its child process.
    RuntimeError,
    /// The solver took longer than the `timeout`.
    TimeLimit,
    /// One case gave different results on different runs, even on one thread.
    Flaky,
    /// The generator, the reference or the checker failed.
    ProblemError,
    /// The check could not be done as asked: no cases, a kept case that cannot be replayed, a
    /// required label that no case reached.
    NotDone,
}

impl FailureKind {
    /// In the order of their numbers.
    pub(super) const ALL: [Self; 6] = [
        Self::WrongAnswer,
        Self::RuntimeError,
        Self::TimeLimit,
        Self::Flaky,
        Self::ProblemError,
        Self::NotDone,
    ];

    pub(super) fn verdict(self) -> Verdict {
        match self {
            Self::WrongAnswer => Verdict::WrongAnswer,
            Self::RuntimeError => Verdict::RuntimeError,
            Self::TimeLimit => Verdict::TimeLimit,
            Self::Flaky => Verdict::Flaky,
            Self::ProblemError | Self::NotDone => Verdict::ProblemError,
        }
    }
}

/// What ended a search, before it is worded.
pub(super) struct Found {
    pub kind: FailureKind,
    /// It has its mistake. `None` if no run is at fault; the notes then say what is.
    pub case: Option<Case>,
    pub notes: Vec<String>,
    /// Whether it has left something behind that fails other cases.
    pub spoils_later_runs: bool,
}

impl Found {
    pub fn new(case: Option<Case>, notes: Vec<String>) -> Self {
        let mistake = case.as_ref().and_then(Case::mistake);
        let kind = match mistake.map(|mistake| (mistake.culprit, mistake.verdict)) {
            Some((Role::Solver, Verdict::WrongAnswer)) => FailureKind::WrongAnswer,
            Some((Role::Solver, Verdict::TimeLimit)) => FailureKind::TimeLimit,
            Some((Role::Solver, _)) => FailureKind::RuntimeError,
            _ => FailureKind::ProblemError,
        };
        Self {
            kind,
            case,
            notes,
            spoils_later_runs: false,
        }
    }

    /// Whether later failures would say anything of the solver.
    pub fn allows_more(&self) -> bool {
        let is_steady = !matches!(self.kind, FailureKind::Flaky | FailureKind::ProblemError);
        is_steady && !self.spoils_later_runs
    }

    /// Says that its mistake did not repeat. One of the reference still blames no solver.
    pub fn call_flaky(&mut self) {
        if self.kind != FailureKind::ProblemError {
            self.kind = FailureKind::Flaky;
        }
    }

    /// The case, if the solver is to blame.
    pub fn blamed_case(&self) -> Option<&Case> {
        let is_blamed = self.kind != FailureKind::ProblemError;
        self.case.as_ref().filter(|_| is_blamed)
    }
}

/// Why a check did not pass. Its message shows the shrunk input, both answers and how to replay it,
/// and then does the same for the [`others`](Self::others).
#[derive(Clone)]
pub struct Failure<C> {
    pub(super) report: Box<Report>,
    pub(super) case: Option<Box<C>>,
    pub(super) others: Vec<Self>,
}

#[derive(Clone)]
pub(super) struct Report {
    pub kind: FailureKind,
    pub message: String,
    pub seed: u64,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

impl Failure<Case> {
    fn new(kind: FailureKind, message: String, seed: u64) -> Self {
        let report = Box::new(Report {
            kind,
            message,
            seed,
            expected: None,
            actual: None,
        });
        Self {
            report,
            case: None,
            others: Vec::new(),
        }
    }

    pub(super) fn not_done(name: &str, seed: u64, cause: &str) -> Self {
        let message = format!("{name}: the check could not be done: {cause}");
        Self::new(FailureKind::NotDone, printable(&message), seed)
    }

    /// `place` follows the verdict in the headline. A search with no `replay` has no seed.
    pub(super) fn found(
        subject: &dyn Subject,
        found: Found,
        place: &str,
        seed: u64,
        replay: Option<&str>,
    ) -> Self {
        let (name, verdict) = (printable(subject.name()), found.kind.verdict());
        let headline = match replay {
            Some(_) => format!("{name}: {verdict} {place} (seed {seed})\n"),
            None => format!("{name}: {verdict} while fuzzing\n"),
        };
        let mut failure = Self::new(found.kind, headline, seed);
        let report = &mut failure.report;
        match found.case.and_then(|case| Some((case.mistake()?, case))) {
            Some((mistake, case)) if mistake.culprit == Role::Solver => {
                report.show(subject, &case, &mistake);
                failure.case = Some(Box::new(case));
            }
            Some((mistake, case)) => {
                let (culprit, input) = (mistake.culprit, shown(subject, &case, &mistake));
                let what = format!("{culprit} {}\non this input:\n{input}", detail(&mistake));
                report.message += &notes(&[what.trim_end().to_owned()]);
            }
            None => {}
        }
        report.message += &notes(&found.notes);
        report
            .message
            .extend(replay.map(|line| format!("Replay: {line}")));
        failure
    }

    pub(super) fn add_other(&mut self, other: Self) {
        self.add_line(&format!("It also fails in another way.\n\n{other}"));
        self.others.push(other);
    }

    pub(super) fn add_line(&mut self, line: &str) {
        self.report.message = format!("{}\n\n{line}", self.report.message.trim_end());
    }

    pub(super) fn map<C>(self, change: &impl Fn(Case) -> Option<C>) -> Failure<C> {
        Failure {
            report: self.report,
            case: self.case.and_then(|case| change(*case)).map(Box::new),
            others: self.others.into_iter().map(|it| it.map(change)).collect(),
        }
    }
}

impl Report {
    /// Adds the input, the answers and the error output.
    fn show(&mut self, subject: &dyn Subject, case: &Case, mistake: &Mistake) {
        let form = subject.form();
        let input = shown_input(&shown(subject, case, mistake));
        (self.expected, self.actual) = match mistake.answers.clone() {
            Some([expected, actual]) => (Some(expected), Some(actual)),
            None if form == Form::Steps => (None, None),
            None => {
                let value = subject.value(case).ok();
                (value.and_then(|value| subject.expected(&*value)), None)
            }
        };
        let fold = |text: &str| match form {
            Form::Problem => text.to_owned(),
            _ => folded(text),
        };
        let (actual, detail) = (self.actual.as_deref().unwrap_or(""), detail(mistake));
        let outcome = match &self.expected {
            Some(expected) => answers(&fold(expected), &fold(actual), &detail, 0),
            None => error_output(&detail),
        };
        self.message += &format!("\n{input}{outcome}\n");
        if let Some(place) = mistake
            .step
            .checked_sub(1)
            .filter(|_| self.actual.is_some())
        {
            let steps = subject.input(case);
            let step = shortened(steps.lines().nth(place).unwrap_or(""), 200);
            self.message += &format!("The first step that differs is {}\n", printable(&step));
        }
    }
}

/// The input as a report shows it. A problem's own text stays as it is, to be pasted.
fn shown(subject: &dyn Subject, case: &Case, mistake: &Mistake) -> String {
    let input = subject.input(case);
    match subject.form() {
        Form::Problem => excerpt(&input, None),
        Form::Steps => excerpt(&input, mistake.step.checked_sub(1)),
        Form::Closures => {
            let input = folded(&input);
            let line = mistake.answers.as_ref().and_then(|[expected, actual]| {
                line_of_difference(&input, [&folded(expected), &folded(actual)])
            });
            excerpt(&input, line)
        }
    }
}

fn detail(mistake: &Mistake) -> String {
    let detail = shortened(&mistake.detail, MOST_DETAIL);
    match mistake.step {
        step @ 1.. if mistake.answers.is_none() => format!("{detail}\nin step {step}"),
        _ => detail,
    }
}

impl<C> Failure<C> {
    /// In what way the check did not pass.
    pub fn kind(&self) -> FailureKind {
        self.report.kind
    }

    /// The smallest failing case that was found. `None` if the solver is not to blame.
    pub fn case(&self) -> Option<&C> {
        self.case.as_deref()
    }

    /// The later failures that differ from this one and from each other: in their kind, or in the
    /// place of their panic. Each is shrunk and kept as well.
    pub fn others(&self) -> &[Self] {
        &self.others
    }

    /// The seed that repeats the run.
    pub fn seed(&self) -> u64 {
        self.report.seed
    }

    /// The reference's answer to [`case`](Self::case), as text; for steps, the model's result of
    /// the first step that differs. `None` if there is no such thing, as for a property.
    pub fn expected(&self) -> Option<&str> {
        self.report.expected.as_deref()
    }

    /// The solver's answer in the same form. `None` also if it gave none, as on a panic.
    pub fn actual(&self) -> Option<&str> {
        self.report.actual.as_deref()
    }
}

fn notes(notes: &[String]) -> String {
    let line = |note: &String| format!("Note: {}\n", printable(note));
    notes.iter().map(line).collect()
}

impl<C> fmt::Display for Failure<C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.report.message)
    }
}

// `unwrap` and `?` in a test show this form, so it is the readable one too.
impl<C> fmt::Debug for Failure<C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.report.message)
    }
}

impl<C> std::error::Error for Failure<C> {}

#[track_caller]
pub(super) fn assert<C>(result: Result<Summary, Failure<C>>) {
    match result {
        Ok(summary) => println!("{summary}"),
        Err(failure) => panic!("{failure}"),
    }
}
