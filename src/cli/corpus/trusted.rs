//! `--trusted FILE`: a fast solution takes the reference's place, once it has passed a hunt against it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::cli::part_args::PartArgs;
use crate::cli::target::Target;
use crate::cli::{Failure, console, progress};
use crate::engine::{Plan, Verdict};
use crate::jobs::class::Student;
use crate::jobs::hunt::{self, Large, Terms};
use crate::report::json::Report;
use crate::task::{Purpose, Task};

/// It is compared on so many cases, or for so long.
const CASES: u64 = 2_000;
const TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub(super) struct TrustedArg {
    /// A fast solution, for the cases that the reference cannot answer
    #[arg(long = "trusted", value_name = "FILE")]
    pub file: Option<PathBuf>,
}

pub(super) struct Problem {
    /// Its reference is the trusted solution, if there is one.
    pub task: Box<dyn Task>,
    /// That file, and the same problem with its own reference.
    pub trusted: Option<(PathBuf, Box<dyn Task>)>,
}

impl TrustedArg {
    /// `parts`, where a statement that has no reference gets the trusted solution as one.
    pub fn completed(&self, target: &Target, parts: &PartArgs) -> PartArgs {
        let is_alone = matches!(target, Target::Statement(_)) && parts.named().reference.is_none();
        match self.file.as_deref().filter(|_| is_alone) {
            Some(file) => parts.with_reference(file),
            None => parts.clone(),
        }
    }

    pub fn open(
        &self,
        target: &Target,
        parts: &PartArgs,
        students: &[Student],
        (seed, large): (u64, Large),
    ) -> Result<Problem, Failure> {
        let parts = &self.completed(target, parts);
        let own = target.open_aloud(Purpose::Curate, parts, students)?;
        let is_another = |file: &&Path| own.facts().reference_file() != Some(file);
        let Some(file) = self.file.as_deref().filter(is_another) else {
            return Ok(Problem {
                task: own,
                trusted: None,
            });
        };
        if !target.has_programs() {
            let why = "a built-in problem answers all its cases; leave out --trusted";
            return Err(Failure::new(why));
        }
        vet(&*own, file, seed, large)?;
        Ok(Problem {
            task: target.open(Purpose::Curate, &parts.with_reference(file), students)?,
            trusted: Some((file.to_owned(), own)),
        })
    }
}

fn vet(task: &dyn Task, file: &Path, seed: u64, large: Large) -> Result<(), Failure> {
    let (facts, name) = (task.facts(), file.to_string_lossy());
    let plan = task.fit(&Plan {
        time: Some(TIME),
        ..Plan::new(seed, CASES + task.fixed().len() as u64)
    });
    let hunted = progress::watch_plan(&name, &plan, |progress| {
        let built = facts.own.builder.build(file, &facts.entry);
        hunt::hunt(
            task,
            built,
            Terms::new(facts.limits, large),
            &plan,
            progress,
        )
    })?;
    match hunted.finding.verdict {
        Verdict::Pass => Ok(()),
        Verdict::Interrupted => Err(crate::engine::Error::Interrupted.into()),
        _ => {
            console::print_report(&Report::on_file(&name, &hunted.finding), false)?;
            Err(Failure::new(format!(
                "{name} cannot be trusted until it passes a hunt against the reference"
            )))
        }
    }
}
