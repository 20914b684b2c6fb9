//! A problem made of programs and a statement in a folder. docs/folders.md has the format.

mod describe;
mod functions;
mod layout;
mod load;
mod metadata;
mod terms;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use layout::is_part;

use super::Settings;
use super::statement::StatementFile;
use crate::call::SameValues;
use crate::engine::{Error, Oracle};
use crate::problems::BuiltinId;
use crate::runner::{Entry, MB, digest};
use crate::task::parts::{Parts, SameTokens, name_of, read_text};
use crate::task::{Facts, Purpose};
use layout::{Layout, is_same_file};
use metadata::Metadata;

struct Folder<'a> {
    path: &'a Path,
    metadata: Metadata,
    layout: Layout,
    settings: Settings<'a>,
    /// Only if it supplies something.
    statement: Option<StatementFile>,
}

/// Builds what `settings.purpose` needs. A fault of the folder is an [`Error::Problem`].
pub(crate) fn open(path: &Path, settings: Settings<'_>) -> Result<Parts, Error> {
    // First, so that a newer format is refused before its files are misread.
    let metadata = Metadata::read(path)?;
    open_files(path, metadata, Layout::read(path)?, settings)
}

/// A statement by itself is a folder with no other file.
pub(crate) fn open_statement(path: &Path, settings: Settings<'_>) -> Result<Parts, Error> {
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
) -> Result<Parts, Error> {
    let (purpose, layout) = (settings.purpose, layout.with(settings.named));
    let mut folder = Folder {
        path,
        metadata,
        layout,
        settings,
        statement: None,
    };
    let unused_statement = folder.read_statement()?;
    if let Some(megabytes) = folder.settings.named.output_limit {
        folder.metadata.limits.output = megabytes * MB;
    }
    folder
        .require_files()
        .map_err(|error| match (error, &unused_statement) {
            (Error::Problem(what), Some(why)) => Error::Problem(format!("{what}\n{why}")),
            (error, _) => error,
        })?;
    let mut parts = Parts::new(folder.facts());
    parts.facts.notes.extend(folder.choose_reference());
    parts.facts.notes.extend(unused_statement);
    parts.facts.entry = folder.entry()?;
    parts.accepted.clone_from(&folder.layout.references);
    parts.builder = folder.settings.builder.clone();
    parts.own_limits = folder.own_limits();
    folder.build(&mut parts)?;
    if folder.layout.checker.is_none() {
        let comparison = folder.comparison();
        let SameTokens {
            tolerance,
            ignore_case,
            in_any_order,
            ..
        } = comparison;
        parts.checker = Some(match parts.facts.entry {
            Entry::Program => Box::new(comparison),
            Entry::Function(_) => Box::new(SameValues {
                tolerance,
                ignore_case,
                in_any_order,
            }),
        });
        parts.missing_checker = folder.missing_checker(comparison);
    }
    match &folder.statement {
        Some(statement) => statement.supply_validator(&mut parts),
        None if purpose >= Purpose::Generate => parts.try_nonsense()?,
        None => {}
    }
    if purpose >= Purpose::Generate {
        if let Some(statement) = folder.source_of_cases() {
            statement.supply_samples(&mut parts);
            statement.supply_generator(&mut parts);
        }
        folder.load_fixed_cases(&mut parts)?;
        parts.probe_generators()?;
        parts.facts.notes.extend(folder.notes(&parts.facts.entry));
        parts.set_pace()?;
    }
    if purpose >= Purpose::Judge {
        parts.facts.digest = Some(folder.digest()?);
    }
    // A search probes the checker before a pass, but a corpus is also checked without one.
    if purpose == Purpose::Curate {
        let probed = parts.probe_checker(&mut parts.worker()?);
        parts.facts.notes.extend(match probed {
            Err(Error::Problem(what)) => Some(what),
            probed => probed?,
        });
    }
    Ok(parts)
}

impl Folder<'_> {
    fn facts(&self) -> Facts {
        let real_path = self.path.canonicalize();
        let real_path = real_path.as_deref().unwrap_or(self.path);
        let (named, suffix) = match (self.path.is_dir(), real_path.parent()) {
            (true, _) => (real_path.to_owned(), "-folder"),
            (false, Some(folder)) if real_path.file_stem() == Some("statement".as_ref()) => {
                (folder.to_owned(), "-folder")
            }
            (false, _) => (real_path.with_extension(""), "-statement"),
        };
        let mut corpus_name = name_of(&named);
        // Its cases must not mix with a built-in problem's.
        let mut builtins = BuiltinId::ALL.iter().map(|id| id.about().name);
        if builtins.any(|builtin| builtin.eq_ignore_ascii_case(&corpus_name)) {
            corpus_name += suffix;
        }
        Facts {
            name: self.path.display().to_string(),
            corpus_name,
            description: describe::describe(self),
            entry: Entry::Program,
            limits: self.metadata.limits,
            notes: Vec::new(),
            digest: None,
            rejected: self.layout.rejected.clone(),
            has_fast_solver: false,
            verify_time: Duration::from_secs(3),
        }
    }

    fn digest(&self) -> Result<String, Error> {
        let layout = &self.layout;
        let fixed = layout.fixed.iter();
        let programs = [&layout.references, &layout.rejected, &layout.generators];
        let files = (programs.into_iter().flatten())
            .chain(layout.validator.iter().chain(&layout.checker))
            .chain(fixed.flat_map(|file| file.answer.iter().chain([&file.path])));
        let mut all = format!(
            "{} {:?}",
            self.metadata.summary(),
            self.settings.comparison.tolerance
        );
        for file in files {
            let text = read_text(file)?;
            all += &format!("\0{}\0{}\0{text}", name_of(file), text.len());
        }
        if let Some(statement) = &self.statement {
            all += &format!("\0statement\0{}", statement.text);
        }
        Ok(digest(&all))
    }

    fn require_files(&self) -> Result<(), Error> {
        let (layout, purpose) = (&self.layout, self.settings.purpose);
        let has_statement = self.statement.is_some();
        let has_cases = has_statement
            || self.metadata.output_only
            || layout.generators.len() + layout.fixed.len() > 0;
        // A hunt can judge limits alone, but not where a folder's reference has just gone missing.
        let is_hunt = purpose == Purpose::Judge && !self.settings.solutions.is_empty();
        let needs_answers = purpose >= Purpose::Solve
            && !(has_statement && purpose == Purpose::Generate)
            && !(is_hunt
                && (self.source_of_cases().is_some() || self.settings.named.generator.is_some()));
        if needs_answers && layout.references.is_empty() && !self.path.is_dir() {
            return Err(Error::Problem(format!(
                "{} has no reference: name a solution that is surely right, however slow, with --reference FILE",
                self.path.display()
            )));
        }
        let missing = if purpose == Purpose::Validate
            && layout.validator.is_none()
            && !has_statement
        {
            "no validator: add a program named validator.* that exits with 0 on a valid input"
        } else if needs_answers && layout.references.is_empty() {
            "no reference: add a right solution named correct*, reference*, brute* or naive*"
        } else if purpose >= Purpose::Generate && !has_cases {
            "no cases: add a statement.md, or a program named gen.* or generator* that prints one for a seed"
        } else {
            return Ok(());
        };
        let advice = self.skipped_note();
        let advice =
            advice.unwrap_or("`gridcheck new DIR` writes a folder to start from".to_owned());
        let path = self.path.display();
        Err(Error::Problem(format!("{path} has {missing}\n{advice}")))
    }

    fn skipped_note(&self) -> Option<String> {
        let names: Vec<_> = self
            .layout
            .skipped
            .iter()
            .map(|path| name_of(path))
            .collect();
        (!names.is_empty()).then(|| {
            let names = names.join(", ");
            format!("skipped, as the language is not supported: {names}")
        })
    }

    /// Moves the solutions under test behind the other references, with a note if that is all of them.
    fn choose_reference(&mut self) -> Option<String> {
        let solutions = self.settings.solutions;
        let is_tested = |path: &PathBuf| solutions.iter().any(|file| is_same_file(file, path));
        self.layout.references.sort_by_cached_key(is_tested);
        let reference = self
            .layout
            .references
            .first()
            .filter(|path| is_tested(path))?;
        Some(format!(
            "{} is the reference, so its own answers were checked only against any fixed ones",
            name_of(reference)
        ))
    }

    fn notes(&self, entry: &Entry) -> Vec<String> {
        let mut notes = Vec::from_iter(self.skipped_note());
        if self.layout.generators.is_empty()
            && self.statement.is_none()
            && !self.metadata.output_only
        {
            notes.push("the folder has no generator, so there are only its fixed cases".to_owned());
        }
        let given = self.settings.comparison;
        if *entry == Entry::Program
            && (given.in_any_order || !self.settings.named.functions.is_empty())
        {
            notes.push("--function and --any-order do nothing here, as the problem's solutions are programs".to_owned());
        }
        for (flag, is_given) in [
            ("--any-order", given.in_any_order),
            ("--tolerance", given.tolerance.is_some()),
            ("--strict-spacing", given.strict_spacing),
            ("--ignore-case", given.ignore_case),
        ] {
            if is_given && self.layout.checker.is_some() {
                notes.push(format!(
                    "{flag} was not used, as the folder's checker decides"
                ));
            }
        }
        notes
    }
}
