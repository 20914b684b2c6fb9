//! Finds each solution's folder by running it as a judge would, on the package as it was written.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::groups::{Groups, SAMPLE};
use super::outcome::Failure;
use crate::corpus::export::Exported;
use crate::engine::{Error, Plan, Progress, Verdict};
use crate::jobs::hunt::{Grades, Solution, grade};
use crate::runner::{Limits, Program, Start};
use crate::task::jury::Grade;
use crate::task::{Case, Task};

pub(super) const ACCEPTED: &str = "accepted";

/// What is known of a solution beforehand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Repute {
    Trusted,
    /// Right, but it may be a brute force.
    Reference,
    Wrong,
    Unknown,
}

pub(crate) struct Entrant {
    /// As the user knows it.
    pub shown: PathBuf,
    pub source: PathBuf,
    pub repute: Repute,
}

pub(super) struct Sorted {
    pub folder: &'static str,
    pub failure: Option<Failure>,
    pub slowest: Duration,
}

pub(super) struct Tests<'a> {
    /// The package, without submissions.
    pub package: &'a dyn Task,
    pub cases: &'a [Exported],
    pub groups: &'a Groups,
    pub run: (&'a Plan, &'a Progress),
}

impl Tests<'_> {
    pub fn sort(&self, program: &Program) -> Result<Sorted, Error> {
        let stated = self.package.facts().limits;
        let solution = Solution::new(self.package, program.clone(), stated, false);
        // A judge counts the start of a runtime too.
        let limits = Limits {
            cpu: stated.cpu.saturating_sub(program.start_up(Start::Fresh)),
            ..program.allowed(&stated)
        };
        let has_failed = |it: &Grades| it.verdicts.iter().flatten().any(|&it| it != Verdict::Pass);
        let (mut verdicts, mut slowest) = (HashMap::new(), Duration::ZERO);
        let (mut failures, mut passes_a_group) = (Vec::new(), false);
        for group in self.groups.all.iter().filter(|it| !it.cases.is_empty()) {
            // A group ends at its first failure, which may be known from another group.
            let fails = |at: &usize| verdicts.get(at).is_some_and(|&it| it != Verdict::Pass);
            let open = group.cases.iter().take_while(|at| !fails(at));
            let open = Vec::from_iter(open.copied().filter(|at| !verdicts.contains_key(at)));
            let inputs = Vec::from_iter(
                open.iter()
                    .map(|&at| Case::new(self.cases[at].input.to_string())),
            );
            let grades = grade(&solution, &inputs, &limits, self.run, has_failed)?;
            slowest = slowest.max(grades.slowest());
            verdicts.extend(
                open.into_iter()
                    .zip(grades.verdicts)
                    .filter_map(|(at, it)| Some((at, it?))),
            );
            let failure = group.cases.iter().find_map(|&at| {
                let verdict = *verdicts.get(&at).filter(|&&it| it != Verdict::Pass)?;
                let test = Path::new(&group.path).join(&self.cases[at].name);
                let test = test.display().to_string();
                Some(Failure { test, verdict })
            });
            // Where points are given, the samples count only as members of the subtasks.
            if self.groups.is_scored && group.path == SAMPLE {
                continue;
            }
            passes_a_group |= failure.is_none();
            failures.extend(failure);
            if !self.groups.is_scored && !failures.is_empty() {
                break;
            }
        }
        let failure = failures.into_iter().next();
        let folder = match failure.as_ref().map(|it| Grade::of(it.verdict)) {
            None | Some(Grade::Accepted) => ACCEPTED,
            _ if self.groups.is_scored && passes_a_group => "partially_accepted",
            Some(Grade::WrongAnswer) => "wrong_answer",
            Some(Grade::TimeLimit) => "time_limit_exceeded",
            Some(Grade::RuntimeError) => "run_time_error",
        };
        Ok(Sorted {
            folder,
            failure,
            slowest,
        })
    }
}
