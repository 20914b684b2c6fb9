//! Hunts one solution for `build`, and keeps what catches it.

use std::sync::Arc;

use crate::cli::{Failure, console, progress};
use crate::engine::{Counterexample, Error, Plan, Verdict};
use crate::jobs::Note;
use crate::jobs::class::Student;
use crate::jobs::curate::{Caught, Draft, Right};
use crate::jobs::hunt::{self, Hunted, Large, Solution, Terms};
use crate::report::{self, json::Report};
use crate::runner::{Builder, Limits};
use crate::task::{Case, Fixed, Name, NamedCase, Origin};
use crate::text::words::indented;

/// A solution that takes this share of its time limit on a usual shape is slow: another may stop it.
const SLOW_SHARE: u32 = 4;

pub(super) struct Catcher<'a> {
    pub right: &'a Right<'a>,
    pub builder: Builder,
    pub limits: Limits,
    pub plan: Plan,
    pub large: Large,
    /// The cases that the corpus had before.
    pub kept: &'a [(Case, Origin)],
}

impl Catcher<'_> {
    /// `None` if it does not build, which its hunt will say.
    pub fn build(&self, student: &Student) -> Option<Arc<Solution>> {
        let task = self.right.task;
        let program = self
            .builder
            .build(student.solution().ok()?, &task.facts().entry);
        Some(Solution::new(task, program.ok()?, self.limits, false).into())
    }

    /// Says how the hunt went. It starts from the `witness`, so that what is kept already cannot
    /// lead it to another counterexample.
    pub fn catch(
        &self,
        draft: &mut Draft<'_>,
        student: &Student,
        witness: Option<Case>,
    ) -> Result<Option<Caught<Solution>>, Failure> {
        let name = student.shown.to_string_lossy().into_owned();
        let mut fixed = self.right.task.fixed_cases().clone();
        let witness = witness.map(|case| (case, Origin::Generated));
        for (case, origin) in witness.iter().chain(self.kept) {
            fixed.push(case.clone(), origin.clone(), None);
        }
        let mut hunted = self.hunt(student, &fixed, self.large)?;
        let is_slow = |note: &Note| match note {
            Note::SlowestLarge { cost, allowed, .. } => cost.time * SLOW_SHARE > allowed.cpu,
            _ => false,
        };
        if hunted.finding.verdict == Verdict::Pass && hunted.finding.notes.iter().any(is_slow) {
            hunted = self.hunt(student, &fixed, Large::Slowest)?;
        }
        let Hunted {
            finding,
            solution,
            slowest,
            ..
        } = hunted;
        let report = Report::on_file(&name, &finding).in_terms_of(student);
        let stem = student.shown.file_stem().unwrap_or_default().display();
        let named = |case, why| NamedCase {
            case,
            name: Name::Tagged(format!("solution-{stem}")),
            why,
        };
        console::print(&report::corpus::hunted(&report, slowest.is_some()))?;
        if let Some(caveat) = student.caveat() {
            console::print(&indented(&caveat.to_string()))?;
        }
        if let Some(input) = slowest {
            let why = format!("the slowest case found for {name}");
            self.keep(draft, named(Case::new(input), why))?;
        }
        if solution.is_none() && finding.verdict.blames() {
            let why = report.notes.join("\n");
            let what = "it fails on no case by itself, so nothing is kept for it";
            console::print(&indented(&format!("{what}\n{why}")))?;
        }
        let Some((solution, found)) = solution.zip(finding.counterexample) else {
            return Ok(None);
        };
        let Counterexample { verdict, .. } = found;
        let why = format!("the smallest counterexample found for {name}: {verdict}");
        let entry = match draft.plainly_too_slow(&solution, &found)? {
            Some(entry) => Some(entry),
            None => self.keep(draft, named(found.case, why))?,
        };
        Ok(entry.map(|entry| Caught {
            name,
            solution,
            entry,
        }))
    }

    fn keep(&self, draft: &mut Draft<'_>, case: NamedCase) -> Result<Option<usize>, Failure> {
        let entry = draft.add_if_answered(case, self.right)?;
        if entry.is_none() {
            console::print(&indented(
                "nothing can answer that case, so it is not kept: name a fast solution with --trusted FILE",
            ))?;
        }
        Ok(entry)
    }

    fn hunt(&self, student: &Student, fixed: &Fixed, large: Large) -> Result<Hunted, Failure> {
        let task = &*self.right.task.with_fixed(fixed.clone());
        let (plan, name) = (task.fit(&self.plan), student.shown.to_string_lossy());
        let hunted = progress::watch_plan(&name, &plan, |progress| {
            let built = match student.solution() {
                Ok(file) => self.builder.build(file, &task.facts().entry),
                Err(finding) => return Ok(Hunted::from(*finding)),
            };
            hunt::hunt(task, built, Terms::new(self.limits, large), &plan, progress)
        });
        let hunted = hunted.unwrap_or_else(Hunted::unjudged);
        match hunted.finding.verdict {
            Verdict::Interrupted => Err(Error::Interrupted.into()),
            _ => Ok(hunted),
        }
    }
}
