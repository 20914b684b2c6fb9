//! A problem made of programs and a statement in a folder. docs/folders.md has the format.

mod describe;
mod functions;
mod judge;
mod layout;
mod load;
mod metadata;
mod scripts;
mod terms;
mod usual_names;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::chain;

pub(crate) use layout::{is_same_file, without_parts};

use super::statement::StatementFile;
use super::{Settings, facts_of, names_of};
use crate::engine::{self, Error};
use crate::runner::{Entry, Judge, MB, digest};
use crate::task::cases::Variations;
use crate::task::checker::program_of_check;
use crate::task::composed::{Composed, Parts};
use crate::task::program::{name_of, read_text};
use crate::task::{Facts, FormatDefect, FormatNote, Note, Purpose, Role, Task, Workers};
use layout::Layout;
use metadata::Metadata;

struct Folder<'a> {
    path: &'a Path,
    metadata: Metadata,
    layout: Layout,
    settings: Settings<'a>,
    /// Only if it supplies something.
    statement: Option<StatementFile>,
    /// What was taken for a part by a usual name.
    guessed: Option<FormatNote>,
}

/// Builds what `settings.purpose` needs. A fault of the folder is an [`Error::Problem`].
pub(crate) fn open(path: &Path, settings: Settings<'_>) -> Result<Box<dyn Task>, Error> {
    // First, so that a newer format is refused before its files are misread.
    let metadata = Metadata::read(path)?;
    open_files(path, metadata, Layout::read(path)?, settings)
}

/// Whether the files of the folder itself give answers, whatever its subfolders hold.
pub(super) fn stands_alone(path: &Path) -> bool {
    Layout::read(path).is_ok_and(|layout| {
        !layout.references.is_empty() && layout.is_complete(&Default::default())
            || layout.statement.is_some()
    })
}

/// A statement by itself is a folder with no other file.
pub(crate) fn open_statement(path: &Path, settings: Settings<'_>) -> Result<Box<dyn Task>, Error> {
    let layout = Layout {
        statement: Some(path.to_owned()),
        ..Layout::default()
    };
    open_files(path, Metadata::none(), layout, settings)
}

fn open_files(
    path: &Path,
    metadata: Metadata,
    layout: Layout,
    settings: Settings<'_>,
) -> Result<Box<dyn Task>, Error> {
    let (purpose, mut layout) = (settings.purpose, layout.with(settings.named));
    let is_complete =
        layout.is_complete(settings.named) || metadata.output_only && !layout.references.is_empty();
    let guessed = (!is_complete)
        .then(|| layout.guess(settings.solutions))
        .flatten();
    let mut folder = Folder {
        path,
        metadata,
        layout,
        settings,
        statement: None,
        guessed,
    };
    (folder.settings.builder.sandbox).withhold(folder.layout.programs());
    let unused_statement = folder.read_statement()?;
    if let Some(megabytes) = folder.settings.named.output_limit {
        folder.metadata.limits.output = megabytes * MB;
    }
    folder.require_files(unused_statement.as_ref())?;
    let tested_reference = folder.choose_reference();
    let entry = folder.entry()?;
    if let Some(path) = folder
        .layout
        .interactor
        .as_ref()
        .filter(|_| entry != Entry::Program)
    {
        return Err(FormatDefect::InteractorForFunction(name_of(path)).into());
    }
    let is_function = entry != Entry::Program || folder.has_function_as_reference();
    folder.settings.builder.judge = folder.choose_judge(is_function);
    let notes = [folder.guessed.clone(), tested_reference, unused_statement];
    let mut facts = Facts {
        description: describe::describe(&folder, is_function),
        entry,
        own: folder.own_builder(),
        notes: notes.into_iter().flatten().map(Note::Format).collect(),
        accepted: folder.layout.references.clone(),
        rejected: folder.layout.rejected.clone(),
        ..facts_of(path, folder.metadata.limits)
    };
    if let Some(StatementFile { read, .. }) = &folder.statement {
        facts.subtasks = read.subtasks.clone();
        facts.unread_subtasks = read.unread_subtasks.clone();
    }
    let mut parts = folder.build(&mut facts)?;
    facts.sources = Some(folder.sources());
    if folder.layout.checker.is_none() {
        parts.checker = Some(folder.usual_checker(&facts));
    }
    match &folder.statement {
        Some(statement) => {
            statement.supply_rules(&facts, &mut parts, folder.source_of_cases().is_some())?
        }
        None if purpose >= Purpose::Generate => facts.notes.extend(parts.validity.try_nonsense()?),
        None => {}
    }
    if purpose >= Purpose::Generate {
        if let Some(statement) = folder.source_of_cases() {
            statement.supply_cases(&mut facts, &mut parts);
        }
        folder.load_fixed_cases(&mut facts, &mut parts)?;
        let has_judge = parts.answers.reference.is_some() || folder.has_stand_in();
        let can_vary = has_judge && !folder.metadata.output_only;
        if parts.generators.is_empty() && can_vary {
            let variations = Variations::of(&parts.answers.fixed, &parts.validity)?;
            parts
                .generators
                .extend(variations.map(|it| Arc::new(it) as _));
        }
        if !parts.generators.is_empty() {
            facts.tested_reference = folder
                .settings
                .tested(facts.accepted.first().map(PathBuf::as_path));
        }
        let notes = folder.notes(&parts, &facts.entry);
        facts.notes.extend(notes.into_iter().map(Note::Format));
    }
    if purpose >= Purpose::Judge {
        facts.digest = Some(folder.digest()?);
    }
    let mut task = Composed::new(facts, parts)?;
    if purpose >= Purpose::Judge {
        task.vet_checker()?;
    }
    // A search probes the checker before a pass, but a corpus is also checked without one.
    if purpose == Purpose::Curate {
        let note = match task.probe_checker(&mut Workers::default()) {
            Err(Error::Problem(defect)) => Some(engine::Note::Defect(defect).into()),
            probed => probed?,
        };
        let facts = Arc::get_mut(&mut task.facts).expect("it has no copy yet");
        facts.notes.extend(note);
    }
    Ok(Box::new(task))
}

impl Folder<'_> {
    fn digest(&self) -> Result<String, Error> {
        let layout = &self.layout;
        let fixed = layout.fixed.iter();
        let programs = [&layout.references, &layout.rejected, &layout.generators];
        let files = (programs.into_iter().flatten())
            .chain(layout.singles())
            .chain(fixed.flat_map(|file| file.answer.iter().chain([&file.path])));
        let mut all = format!(
            "{} {:?}",
            self.metadata.summary(),
            self.settings.comparison.tolerance
        );
        // Stored reports were all made for Baekjoon, and do not name it.
        let judge = self.settings.builder.judge;
        all.extend(judge.filter(|&it| *it != Judge::BAEKJOON).map(|it| it.code));
        if let Some(words) = &self.settings.named.generator_arguments {
            all += &format!(" {words:?}");
        }
        for file in files {
            let text = read_text(file)?;
            all += &format!("\0{}\0{}\0{text}", name_of(file), text.len());
        }
        if let Some(statement) = &self.statement {
            all += &format!("\0statement\0{}", statement.text);
        }
        Ok(digest(&all))
    }

    /// Whether something may judge a hunt's answers in place of a reference.
    fn has_stand_in(&self) -> bool {
        let mut checkers = self.layout.checker.iter();
        self.settings.solutions.len() > 1
            || self.layout.interactor.is_some()
            || checkers.any(|it| program_of_check(it).is_some())
    }

    fn require_files(&self, unused_statement: Option<&FormatNote>) -> Result<(), Error> {
        let (layout, purpose) = (&self.layout, self.settings.purpose);
        if layout.interactor.is_some() && purpose.keeps_answers() {
            return Err(FormatDefect::Interactive(self.path.to_owned()).into());
        }
        let has_statement = self.statement.is_some();
        let has_cases = has_statement
            || self.metadata.output_only
            || layout.generators.len() + layout.fixed.len() > 0;
        // A hunt can judge limits alone, but not where a folder's reference has just gone missing.
        let is_hunt = purpose == Purpose::Judge && !self.settings.solutions.is_empty();
        let needs_answers = purpose >= Purpose::Solve
            && !((has_statement || layout.interactor.is_some()) && purpose == Purpose::Generate)
            && !(is_hunt
                && (self.source_of_cases().is_some()
                    || self.settings.named.generator.is_some()
                    || self.has_stand_in()));
        if needs_answers && layout.references.is_empty() && !self.path.is_dir() {
            return Err(FormatDefect::StatementLacksReference(self.path.to_owned()).into());
        }
        let missing =
            if purpose == Purpose::Validate && layout.validator.is_none() && !has_statement {
                Role::Validator
            } else if needs_answers && layout.references.is_empty() {
                Role::Reference
            } else if purpose >= Purpose::Generate && !has_cases {
                Role::Generator
            } else {
                return Ok(());
            };
        let notes = chain!(
            self.guessed.clone(),
            self.ignored(),
            unused_statement.cloned()
        );
        Err(FormatDefect::Lacks(self.path.to_owned(), missing, notes.collect()).into())
    }

    /// Notes on what may have been meant to count, and does not.
    fn ignored(&self) -> Vec<FormatNote> {
        let (layout, solutions) = (&self.layout, self.settings.solutions);
        let skipped = Some(names_of(&layout.skipped)).filter(|names| !names.is_empty());
        let foreign = names_of(&layout.foreign_checkers(solutions));
        Vec::from_iter(chain!(
            skipped.map(FormatNote::NoToolchain),
            layout.near_misses(solutions),
            foreign.into_iter().map(FormatNote::ForeignChecker),
            self.metadata.near_misses.clone(),
        ))
    }

    /// Moves the solutions under test behind the other references, with a note if that is all of them.
    fn choose_reference(&mut self) -> Option<FormatNote> {
        let is_tested = |path: &PathBuf| self.settings.is_tested(path);
        self.layout.references.sort_by_cached_key(is_tested);
        let reference = self.layout.references.first()?;
        is_tested(reference).then(|| FormatNote::ReferenceIsTested(name_of(reference)))
    }

    fn notes(&self, parts: &Parts, entry: &Entry) -> Vec<FormatNote> {
        let mut notes = self.ignored();
        if parts.generators.is_empty() && !self.metadata.output_only {
            notes.push(FormatNote::NoGenerator);
        }
        if self.layout.generators.is_empty() && self.settings.named.generator_arguments.is_some() {
            notes.push(FormatNote::UnusedGeneratorArguments);
        }
        let given = self.settings.comparison;
        if *entry == Entry::Program
            && (given.in_any_order || !self.settings.named.functions.is_empty())
        {
            notes.push(FormatNote::UnusedFunctionFlags);
        }
        for (flag, is_given) in [
            ("--any-order", given.in_any_order),
            ("--tolerance", given.tolerance.is_some()),
            ("--strict-spacing", given.strict_spacing),
            ("--ignore-case", given.ignore_case),
        ] {
            if is_given && self.layout.checker.is_some() {
                notes.push(FormatNote::UnusedFlag(flag));
            }
        }
        notes
    }
}
