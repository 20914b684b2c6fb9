//! One line of `--json`. Every other form of a report is made from this one.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::engine::exhaust::Answers;
use crate::engine::{Counterexample, Finding, Plan, Verdict};
use crate::jobs::class::Student;
use crate::jobs::hunt::Hunted;
use crate::task::{self, Basis};
use crate::text::words::{
    abridged, answers, counted, error_output, indented, labelled, shown_input,
};
use crate::text::{both_ends, one_line, without_line_end};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub problem: String,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    /// How a statement in prose was read, in the notation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reading: Option<String>,
    pub verdict: Verdict,
    pub cases: u64,
    /// How many of the cases that passed were different, if some came again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distinct: Option<u64>,
    pub seconds: f64,
    pub shard: String,
    pub index: Option<u64>,
    /// Whether it failed on one of the large cases that follow the others, which have no index.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub large: bool,
    /// How many calls in one process it takes to fail, if no case does by itself, whatever `index` says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calls: Option<usize>,
    pub counterexample: Option<Example>,
    pub notes: Vec<String>,
    /// The cases asked for, over all shards. `None` for a run that ends by the clock.
    pub planned: Option<u64>,
    pub situations: BTreeMap<String, u64>,
    /// The length in bytes of the failing input before it was shrunk.
    pub found_bytes: Option<usize>,
    /// That failure, if `hunt` shrank it. Shrinking can drift to another bug.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_found: Option<FirstFound>,
    /// How many tokens of the two answers count as the same, if some of those are written differently.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agreeing_tokens: Option<usize>,
    /// Whether the checker rejected the answer with no expected one to go by.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub checked_alone: bool,
    /// What the solution and the interactor said on the counterexample, a line each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dialogue: Option<String>,
    /// Who said what, where solutions were compared with each other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sides: Vec<Side>,
    /// Where a long input was written, for a report in text.
    #[serde(skip)]
    pub input_file: Option<String>,
    /// The solution's own error output on the counterexample.
    pub error_output: Option<String>,
    /// The command that finds the counterexample again.
    pub replay: Option<String>,
    /// For an exhaustive run, exactly which cases the whole run has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub covers: Option<String>,
    /// For an exhaustive run, how many cases gave each answer. Empty on a failure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<Answers>,
    /// The run's command line, without the flags that choose its seed, extent and threads.
    pub command: String,
    /// A digest of the user's files that the run depends on, so that `merge` notices an edit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// gridcheck's version. Another one may make other cases of the same seed.
    pub version: String,
    /// How many reports the command prints, so that `merge` notices one that every shard lacks.
    pub reports: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Example {
    pub input: String,
    pub expected: String,
    pub actual: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FirstFound {
    pub name: String,
    #[serde(flatten)]
    pub example: Example,
}

/// The solutions that give one answer, or that all fail with one verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Side {
    pub answer: Option<String>,
    pub verdict: Option<Verdict>,
    pub solutions: Vec<Sider>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sider {
    pub name: String,
    pub failed_samples: Vec<String>,
}

impl Side {
    fn of(task::Side { said, members }: &task::Side) -> Self {
        let sider = |(name, failed): &(String, Vec<task::Origin>)| Sider {
            name: name.clone(),
            failed_samples: failed.iter().map(ToString::to_string).collect(),
        };
        Self {
            answer: said.as_ref().ok().map(ToString::to_string),
            verdict: said.as_ref().err().copied(),
            solutions: members.iter().map(sider).collect(),
        }
    }

    /// Safe to print.
    fn shown(&self) -> String {
        let count = counted(self.solutions.len() as u64, "solution");
        let mut text = match (self.answer.as_deref(), self.verdict) {
            (_, Some(verdict)) => format!("No answer from {count}: {verdict}\n"),
            (None | Some(""), _) => format!("Answer of {count}: (nothing)\n"),
            (Some(answer), _) => labelled(&format!("Answer of {count}:"), answer),
        };
        for Sider {
            name,
            failed_samples,
        } in &self.solutions
        {
            let fails = match failed_samples[..] {
                [] => String::new(),
                _ => format!(", which fails {}", failed_samples.join(", ")),
            };
            text += &format!("  - {}\n", one_line(&(name.clone() + &fails)));
        }
        text
    }
}

impl Example {
    pub fn of<C>(found: &Counterexample<C>) -> Self {
        Self {
            input: found.input.clone(),
            expected: without_line_end(&found.expected).to_owned(),
            actual: without_line_end(&found.actual).to_owned(),
        }
    }
}

impl Report {
    /// `command` is the run's command line without `--seed`, `--cases` and the like, word by word.
    pub fn new<C, N: ToString>(
        problem: &str,
        command: &[impl AsRef<str>],
        plan: &Plan,
        finding: &Finding<C, N>,
    ) -> Self {
        let found = finding.counterexample.as_ref();
        // The large cases follow any number of others.
        let replay = finding
            .index
            .or(finding.is_large.then_some(0))
            .map(|index| {
                format!(
                    "{} --seed {} --cases {}",
                    shell_words(command),
                    plan.seed,
                    index + 1
                )
            });
        let (notes, mut said) = (finding.notes.iter().map(N::to_string), HashSet::new());
        Self {
            problem: problem.to_owned(),
            seed: plan.seed,
            solution: None,
            student: None,
            reading: None,
            verdict: finding.verdict,
            cases: finding.cases,
            distinct: finding.distinct,
            seconds: (finding.seconds * 1000.0).round() / 1000.0,
            shard: plan.shard.to_string(),
            index: finding.index,
            large: finding.is_large,
            calls: None,
            counterexample: found.map(Example::of),
            notes: notes.filter(|note| said.insert(note.clone())).collect(),
            planned: plan.cases,
            situations: finding
                .situations
                .iter()
                .map(|(&name, &count)| (name.to_owned(), count))
                .collect(),
            found_bytes: finding.first_found.as_ref().map(|found| found.input.len()),
            first_found: None,
            agreeing_tokens: None,
            checked_alone: false,
            dialogue: found.and_then(|found| Some(found.dialogue.as_ref()?.text.clone())),
            sides: Vec::new(),
            input_file: None,
            error_output: found
                .map(|found| found.detail.clone())
                .filter(|detail| !detail.is_empty()),
            replay,
            covers: None,
            answers: None,
            command: shell_words(command),
            digest: None,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            reports: 1,
        }
    }

    /// The report on the hunt of a student's solution.
    pub fn of_hunt(
        problem: &str,
        student: &Student,
        command: &[String],
        plan: &Plan,
        hunted: &Hunted,
    ) -> Self {
        let first = hunted
            .first_origin
            .as_ref()
            .zip(hunted.finding.first_found.as_ref());
        Self {
            solution: Some(student.shown.to_string_lossy().into_owned()),
            student: Some(student.name.clone()),
            calls: hunted.calls,
            first_found: first.map(|(origin, found)| FirstFound {
                name: origin.to_string(),
                example: Example::of(found),
            }),
            agreeing_tokens: hunted.agreeing_tokens,
            checked_alone: matches!(hunted.basis, Basis::Alone),
            sides: match &hunted.basis {
                Basis::Split(sides) => sides.iter().map(Side::of).collect(),
                _ => Vec::new(),
            },
            ..Self::new(problem, command, plan, &hunted.finding).in_terms_of(student)
        }
    }

    /// The same with the student's own paths, in place of those of the copies that were run.
    pub fn in_terms_of(mut self, student: &Student) -> Self {
        for text in self.notes.iter_mut().chain(&mut self.error_output) {
            *text = student.in_own_terms(text);
        }
        self
    }

    /// Reads a line that any release wrote.
    pub fn from_line(line: &[u8]) -> serde_json::Result<Self> {
        let mut report: Self = serde_json::from_slice(line)?;
        // A report of 0.1.0 may tell only in a note that it takes several calls, one to a line.
        let tells_of_calls = report
            .notes
            .iter()
            .any(|it| it.contains("calls is right alone"));
        if let Some(example) = report.counterexample.as_ref().filter(|_| tells_of_calls) {
            report.calls.get_or_insert(example.expected.lines().count());
        }
        Ok(report)
    }

    /// The report on one file, a solution or a case, that no command replays.
    pub fn on_file<C, N: ToString>(name: &str, finding: &Finding<C, N>) -> Self {
        Self::new(name, &[""; 0], &Plan::new(0, finding.cases), finding)
    }

    /// The report of `verify --exhaustive`, whose cases come in one order and need no seed.
    pub fn exhaustive<C, N: ToString>(
        problem: &str,
        covers: String,
        plan: &Plan,
        finding: &Finding<C, N>,
        answers: Answers,
    ) -> Self {
        let command = ["gridcheck", "verify", problem, "--exhaustive"];
        Self {
            replay: finding.index.map(|_| shell_words(&command)),
            covers: Some(covers),
            answers: Some(answers),
            ..Self::new(problem, &command, plan, finding)
        }
    }

    /// The cases that it passed, without those that came again.
    pub fn passed_cases(&self) -> String {
        match self.distinct {
            Some(distinct) => format!(
                "{} in {}",
                counted(distinct, "different case"),
                counted(self.cases, "run")
            ),
            None => counted(self.cases, "case"),
        }
    }

    /// Where it fails, if that takes several calls.
    pub fn failing_calls(&self) -> Option<String> {
        self.calls
            .map(|calls| format!("on {calls} calls in one process"))
    }

    /// The counterexample as text, with both answers and the error output. Safe to print.
    pub fn failure(&self) -> String {
        let Some(Example { input, .. }) = &self.counterexample else {
            return String::new();
        };
        let input = match &self.input_file {
            Some(file) => {
                let ends = both_ends(input.lines().collect(), (8, 4), 76).join("\n");
                let size = counted(input.len() as u64, "byte");
                shown_input(&ends)
                    + &format!("The whole input, {size}, is in {}\n\n", one_line(file))
            }
            None => shown_input(&abridged(input)),
        };
        input + &self.conduct()
    }

    /// What the solution does on the counterexample. Safe to print.
    pub fn conduct(&self) -> String {
        let detail = self.error_output.as_deref().unwrap_or_default();
        let Some(Example {
            expected, actual, ..
        }) = &self.counterexample
        else {
            return String::new();
        };
        let dialogue = String::from_iter(
            self.dialogue
                .iter()
                .map(|it| format!("Dialogue:\n{}", indented(it))),
        );
        let shown = if !dialogue.is_empty() && actual.is_empty() {
            String::new()
        } else if !self.sides.is_empty() {
            self.sides.iter().map(Side::shown).collect()
        } else if self.checked_alone {
            labelled(
                "Actual:",
                if actual.is_empty() {
                    "(no answer)"
                } else {
                    actual
                },
            )
        } else if expected.is_empty() && actual.is_empty() && self.verdict != Verdict::WrongAnswer {
            return error_output(detail);
        } else {
            return dialogue
                + &answers(expected, actual, detail, self.agreeing_tokens.unwrap_or(0));
        };
        match detail.trim() {
            "" => dialogue + &shown,
            _ => format!("{dialogue}{shown}\n{}", error_output(detail)),
        }
    }

    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a report has only string keys") + "\n"
    }
}

/// Words as a POSIX shell would read them back.
pub(crate) fn shell_words(words: &[impl AsRef<str>]) -> String {
    let quote = |word: &str| {
        if word.contains(char::is_control) {
            // Only this form keeps a control character out of the terminal.
            let escaped: String = word.bytes().map(|byte| format!("\\x{byte:02x}")).collect();
            return format!("$'{escaped}'");
        }
        shlex::try_quote(word).unwrap_or_default().into_owned()
    };
    words
        .iter()
        .map(|word| quote(word.as_ref()))
        .collect::<Vec<_>>()
        .join(" ")
}
