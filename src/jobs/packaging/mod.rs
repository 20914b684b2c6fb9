//! Makes a whole contest package of a problem and its cases. docs/export.md has what it holds.
//!
//! The package is first written to a scratch folder and opened like any other. So its own
//! validators check its tests, and its own checker sorts the solutions.

mod data;
mod groups;
pub(crate) mod outcome;
mod package;
mod programs;
mod settings;
mod sorting;
mod statement;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use data::kattis_files;
pub(crate) use package::Package;
pub(crate) use sorting::{Entrant, Repute};

use crate::corpus::export::{self, Content, Exported, Files};
use crate::engine::{Error, Plan, Progress};
use crate::runner::{Basis, Builder, Entry, Limits, TempFolder};
use crate::statement::{Description, Statement, Subtask};
use crate::task::program::{in_parallel, read_text};
use crate::task::{Facts, Sources, Task};
use groups::Groups;
use outcome::{Caveat, Refusal};
use package::harness;
use settings::Settings;
use sorting::Tests;

/// Opens the package at a path, and gives what builds its submissions.
type Open<'a> = &'a (dyn Fn(&Path) -> Result<(Box<dyn Task>, Builder), Error> + Sync);

/// A problem that has all that a package needs.
pub(crate) struct Problem<'a> {
    facts: &'a Facts,
    sources: &'a Sources,
    limits: Limits,
    text: String,
    description: Option<Arc<Description>>,
    subtasks: Vec<Subtask>,
    caveats: Vec<Caveat>,
}

impl<'a> Problem<'a> {
    pub fn new(facts: &'a Facts, limits: Limits) -> Result<Self, Error> {
        let refused = |why| Err(Error::problem(why));
        let sources = match &facts.sources {
            _ if facts.entry != Entry::Program => return refused(Refusal::Function),
            Some(sources) => sources,
            None if facts.jury.is_some() => return refused(Refusal::IsPackage),
            None => return refused(Refusal::BuiltIn),
        };
        let Some(path) = &sources.statement else {
            return refused(Refusal::NoStatement);
        };
        if let Some(missing) = &sources.missing_checker {
            return refused(Refusal::NoChecker(missing.clone()));
        }
        let (text, mut caveats) = (read_text(path)?, Vec::new());
        let (mut description, mut subtasks, mut unread) = (
            facts.statement.clone(),
            facts.subtasks.clone(),
            facts.unread_subtasks.clone(),
        );
        // A folder with all its programs has not read its statement.
        if description.is_none() && Statement::lists_subtasks(&text) {
            match Statement::read(&text) {
                Ok(read) => {
                    description = Some(read.description);
                    (subtasks, unread) = (read.subtasks, read.unread_subtasks);
                }
                Err(_) => caveats.push(Caveat::SubtasksUnknown),
            }
        }
        if !unread.is_empty() {
            return refused(Refusal::UnreadSubtasks(unread));
        }
        if description.is_none() && sources.validator.is_none() {
            return refused(Refusal::NoValidator);
        }
        if sources.validator.is_none() && !sources.unchecked.is_empty() {
            caveats.push(Caveat::Promises(sources.unchecked.clone()));
        }
        caveats.extend(
            (limits.cpu_basis == Basis::Guessed).then_some(Caveat::GuessedTime(limits.cpu)),
        );
        let counts_spacing = sources.comparison.strict_spacing && sources.checker.is_none();
        caveats.extend(counts_spacing.then_some(Caveat::ExactSpacing));
        Ok(Self {
            facts,
            sources,
            limits,
            text,
            description,
            subtasks,
            caveats,
        })
    }

    pub fn package(
        self,
        mut cases: Vec<Exported>,
        entrants: &[Entrant],
        open: Open<'_>,
        progress: &Progress,
    ) -> Result<Package, Error> {
        let mut seen = HashSet::new();
        cases.retain_mut(|case| {
            let respaced = self
                .description
                .as_ref()
                .and_then(|it| it.respaced(&case.input));
            case.input = respaced.map_or(Arc::clone(&case.input), Arc::from);
            seen.insert(case.input.clone())
        });
        let mut caveats = Vec::new();
        let groups = Groups::of(&cases, &self.subtasks, &mut caveats).map_err(Error::problem)?;
        let title = self
            .sources
            .title
            .as_deref()
            .or(statement::title_in(&self.text));
        let settings = Settings {
            title: title.unwrap_or(&self.facts.corpus_name),
            statement: &self.text,
            sources: self.sources,
            limits: self.limits,
            is_scored: groups.is_scored,
        };
        let mut files = self.own_files(settings.title)?;
        files.extend(data::files(&cases, &groups));

        let scratch = TempFolder::new("package").map_err(harness)?;
        let folder = scratch.path().join("package");
        let draft = files
            .iter()
            .filter(|(path, _)| !path.starts_with("generators"));
        let draft = draft.cloned().chain(settings.files(Duration::ZERO));
        export::write_files(draft.collect(), &folder, false).map_err(harness)?;
        let (task, builder) = open(&folder)?;
        let plan = Plan::new(0, 0);
        require_valid_tests(&*task)?;

        let filled = groups.all.iter().filter(|it| !it.cases.is_empty());
        let mut package = Package {
            files,
            groups: Vec::from_iter(filled.map(|it| (it.path.clone(), it.cases.len() as u64))),
            submissions: Vec::new(),
            caveats,
        };
        let tests = Tests {
            package: &*task,
            cases: &cases,
            groups: &groups,
            run: (&plan, progress),
        };
        let slowest = package.add_submissions(entrants, &tests, &builder, &folder)?;
        package.files.extend(settings.files(slowest));
        package.caveats.splice(0..0, self.caveats);
        Ok(package)
    }

    /// The statement, the validators and the checker.
    fn own_files(&self, title: &str) -> Result<Files, Error> {
        let validator = self
            .description
            .as_ref()
            .map(|it| it.standalone_validator(&self.subtasks));
        let texts = [
            (
                "problem_statement/problem.en.tex",
                Some(statement::latex(title, &self.text)),
            ),
            // DOMjudge shows this one.
            ("problem_statement/problem.txt", Some(self.text.clone())),
            ("input_validators/statement.py", validator),
        ];
        let file = |(path, text): (&str, Option<String>)| Some((path.into(), Content::Text(text?)));
        let mut files = Vec::from_iter(texts.into_iter().filter_map(file));
        if let Some(source) = &self.sources.validator {
            files.extend(programs::validator(self.facts, source)?);
        }
        if let Some(source) = &self.sources.checker {
            files.extend(programs::checker(self.facts, source)?);
        }
        Ok(files)
    }
}

fn require_valid_tests(package: &dyn Task) -> Result<(), Error> {
    let names = package.facts().jury.iter().flat_map(|jury| &jury.tests);
    let tests = Vec::from_iter(package.fixed().iter().zip(names));
    let validate = |&(case, names): &(_, &Vec<String>)| match package
        .objection(&mut package.worker()?, case)?
    {
        Some(why) => Err(Error::problem(Refusal::InvalidTest(
            names[0].clone(),
            why.to_string(),
        ))),
        None => Ok(()),
    };
    in_parallel(&tests, validate).map(drop)
}
