//! Runs each solution of a hunt on the cases that its page and its sheet show.

use super::progress;
use crate::engine::{Plan, Shard, Verdict};
use crate::jobs::class::Student;
use crate::jobs::hunt::{Grades, Solution, grade};
use crate::report::table::{Row, groups, shortest};
use crate::runner::{Builder, Limits};
use crate::task::{Case, Task};

/// Every solution runs on the case of each, and a larger class has more of both.
const MOST_GROUPS: usize = 20;

pub(super) struct Grader<'a> {
    pub task: &'a dyn Task,
    pub builder: Builder,
    pub limits: Limits,
    pub plan: &'a Plan,
    /// One for each row.
    pub students: &'a [&'a Student],
}

impl Grader<'_> {
    /// Gives the names and the inputs of the page's cases. A solution that cannot be judged keeps
    /// its cells empty.
    pub fn fill_cells(&self, rows: &mut [Row]) -> Vec<(String, String)> {
        let (names, cases): (Vec<_>, Vec<_>) = cases_of(self.task, rows).into_iter().unzip();
        for (student, row) in self.students.iter().zip(rows) {
            let verdicts = self.verdicts(student, row, &cases, Grades::keeps_hanging);
            row.cells = verdicts.unwrap_or_default();
        }
        let inputs = cases.iter().map(|case| self.task.print(case));
        names.into_iter().zip(inputs).collect()
    }

    /// A hunt stops at its first failure, and a mark needs every test.
    pub fn fill_fixed(&self, rows: &mut [Row]) {
        let cases = self.task.fixed_cases().cases();
        let is_hopeless =
            |it: &Grades| it.keeps_hanging() && !it.verdicts.contains(&Some(Verdict::Pass));
        for (student, row) in self.students.iter().zip(rows) {
            row.fixed = match row.report.verdict {
                Verdict::Pass if self.plan.shard == Shard::WHOLE => {
                    Some(vec![Some(Verdict::Pass); cases.len()])
                }
                _ => self.verdicts(student, row, cases, is_hopeless),
            };
        }
    }

    /// Its verdict on each of `cases`, until there are `enough`. `None` if it cannot be run.
    pub fn run(
        &self,
        student: &Student,
        cases: &[Case],
        enough: impl Fn(&Grades) -> bool + Sync,
    ) -> Option<Vec<Option<Verdict>>> {
        let (task, file) = (self.task, student.program.as_ref()?);
        let label = format!("the tests of {}", student.name);
        progress::watch(&label, None, |progress| {
            let program = self.builder.build(file, &task.facts().entry).ok()?;
            let solution = Solution::new(task, program, self.limits, false);
            let lenient = solution.lenient_limits();
            let grades = grade(&solution, cases, &lenient, (self.plan, progress), enough);
            Some(grades.ok()?.verdicts)
        })
    }

    fn verdicts(
        &self,
        student: &Student,
        row: &Row,
        cases: &[Case],
        enough: impl Fn(&Grades) -> bool + Sync,
    ) -> Option<Vec<Option<Verdict>>> {
        let (task, report) = (self.task, &row.report);
        let is_built = report.verdict != Verdict::BuildError;
        let mut verdicts = is_built.then(|| self.run(student, cases, enough))??;
        // It may have taken the checked build or another hash seed to fail there.
        if let Some(own) = &report.counterexample {
            for (verdict, case) in verdicts.iter_mut().zip(cases) {
                if own.input == task.print(case) {
                    *verdict = Some(report.verdict);
                }
            }
        }
        Some(verdicts)
    }
}

/// The cases of a hunt's page, by name: the samples, and each group's counterexample.
fn cases_of(task: &dyn Task, rows: &[Row]) -> Vec<(String, Case)> {
    let samples = (1..).zip(task.fixed_cases().samples().cloned());
    let mut cases =
        Vec::from_iter(samples.map(|(number, case)| (format!("sample {number}"), case)));
    for (number, group) in (1..).zip(groups(rows)).take(MOST_GROUPS) {
        let report = shortest(&group)
            .map(|row| &row.report)
            .filter(|report| report.calls.is_none());
        let example = report.and_then(|report| report.counterexample.as_ref());
        let case = example.and_then(|example| task.parse(&example.input).ok());
        cases.extend(case.map(|case| (format!("group {number}"), case)));
    }
    cases
}
