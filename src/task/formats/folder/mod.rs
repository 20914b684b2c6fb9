//! A problem made of programs and a statement in a folder. docs/folders.md has the format.

mod describe;
mod layout;
mod metadata;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use layout::is_part;

use super::Settings;
use super::statement::StatementFile;
use crate::engine::{Error, Oracle};
use crate::problems::BuiltinId;
use crate::runner::{Entry, Limits, MB, Start, Worker, digest};
use crate::statement::Terms;
use crate::task::parts::{
    GeneratorProgram, Origin, OwnProgram, Parts, SameTokens, Source, in_parallel, name_of,
    printed_case, read_text, with_line_end,
};
use crate::task::{Facts, Purpose};
use crate::text::quoted;
use layout::{FixedFile, Layout, is_same_file};
use metadata::Metadata;

/// The least time that a folder's own programs get. A reference may be a slow brute force.
const LEAST_OWN_TIME: Duration = Duration::from_secs(3);
const MISSING_CHECKER: &str = "metadata.yaml says that a case can have many right answers, but \
    there is no checker: add checker.*, or give --tolerance for real numbers";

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
    folder
        .require_files()
        .map_err(|error| match (error, &unused_statement) {
            (Error::Problem(what), Some(why)) => Error::Problem(format!("{what}\n{why}")),
            (error, _) => error,
        })?;
    let mut parts = Parts::new(folder.facts());
    parts.facts.notes.extend(folder.choose_reference());
    parts.facts.notes.extend(unused_statement);
    parts.accepted.clone_from(&folder.layout.references);
    parts.builder = folder.settings.builder.clone();
    parts.own_limits = folder.own_limits();
    folder.build(&mut parts)?;
    if folder.layout.checker.is_none() {
        let comparison = folder.comparison();
        parts.checker = Some(Box::new(comparison));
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
        parts.facts.notes.extend(folder.notes());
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
    /// A folder with cases of its own works without its statement, so then a fault is only a note.
    fn read_statement(&mut self) -> Result<Option<String>, Error> {
        let layout = &self.layout;
        let lacks_a_part = layout.validator.is_none() || layout.generators.is_empty();
        let is_wanted = !self.path.is_dir() || lacks_a_part && !self.metadata.output_only;
        let Some(path) = layout.statement.as_ref().filter(|_| is_wanted) else {
            return Ok(None);
        };
        let has_cases = self.path.is_dir() && layout.generators.len() + layout.fixed.len() > 0;
        match StatementFile::read(path) {
            Ok(statement) => self.statement = Some(statement),
            Err(Error::Problem(_)) if has_cases => {
                return Ok(Some(format!(
                    "{} was not used, as it is not in the notation; `gridcheck list {}` says why",
                    name_of(path),
                    path.display()
                )));
            }
            Err(error) => return Err(error),
        }
        if let Some(terms) = self.terms().cloned() {
            self.metadata.add_limits(&terms);
        }
        Ok(None)
    }

    fn source_of_cases(&self) -> Option<&StatementFile> {
        self.statement
            .as_ref()
            .filter(|_| self.layout.generators.is_empty())
    }

    /// A folder with a generator of its own has its terms in metadata.yaml and in flags.
    fn terms(&self) -> Option<&Terms> {
        let applies = !self.path.is_dir() || self.layout.generators.is_empty();
        self.statement
            .as_ref()
            .filter(|_| applies)
            .map(|statement| &statement.read.terms)
    }

    fn comparison(&self) -> SameTokens {
        let (given, terms) = (self.settings.comparison, self.terms());
        SameTokens {
            // The reference may be as far from the true value as the solution, on the other side.
            tolerance: given
                .tolerance
                .or(terms.and_then(|terms| Some(2.0 * terms.tolerance?))),
            strict_spacing: given.strict_spacing || self.metadata.strict_spacing,
            ignore_case: given.ignore_case
                || self.metadata.ignore_case
                || terms.is_some_and(|terms| terms.ignores_case),
        }
    }

    fn missing_checker(&self, comparison: SameTokens) -> Option<String> {
        match self.terms().and_then(|terms| terms.many_answers.as_ref()) {
            Some(sentence) => Some(format!(
                "the answers differ, but the statement allows more than one:\n{}\nGive a program that \
                 judges an answer with --checker FILE, or delete that sentence if only one is right",
                quoted(sentence)
            )),
            None if self.metadata.special_judge && comparison.tolerance.is_none() => {
                Some(MISSING_CHECKER.to_owned())
            }
            None => None,
        }
    }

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
        let needs_answers =
            purpose >= Purpose::Solve && !(has_statement && purpose == Purpose::Generate);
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

    fn own_limits(&self) -> Limits {
        let limits = self.metadata.limits;
        Limits {
            cpu: limits.cpu.saturating_mul(2).max(LEAST_OWN_TIME),
            memory: limits.memory.max(1024 * MB),
            ..limits
        }
    }

    fn build_one(&self, role: &str, path: &Path) -> Result<OwnProgram, Error> {
        Source::read(role, path)?.build(&self.settings.builder, self.own_limits())
    }

    fn build(&self, parts: &mut Parts) -> Result<(), Error> {
        let (layout, purpose) = (&self.layout, self.settings.purpose);
        let singles = [
            ("reference", layout.references.first(), Purpose::Solve),
            ("validator", layout.validator.as_ref(), Purpose::Validate),
            ("checker", layout.checker.as_ref(), Purpose::Judge),
        ];
        let single = |&(role, path, needed_from): &(&str, Option<&PathBuf>, Purpose)| {
            let path = path.filter(|_| purpose >= needed_from);
            path.map(|path| self.build_one(role, path)).transpose()
        };
        let generators = Some(&layout.generators[..]).filter(|_| purpose >= Purpose::Generate);
        let generator = |path: &PathBuf| {
            GeneratorProgram::build(path, &self.settings.builder, self.own_limits())
        };
        let (singles, generators) = rayon::join(
            || in_parallel(&singles, single),
            || in_parallel(generators.unwrap_or_default(), generator),
        );
        let mut singles = singles?.into_iter();
        let [reference, validator, checker] = [(); 3].map(|()| singles.next().flatten());
        parts.reference = reference.map(|program| Box::new(program) as _);
        parts.validator = validator.map(|program| Box::new(program) as _);
        parts.checker = checker.map(|program| Box::new(program) as _);
        parts.generators.extend(
            generators?
                .into_iter()
                .map(|program| Box::new(program) as _),
        );
        Ok(())
    }

    fn load_fixed_cases(&self, parts: &mut Parts) -> Result<(), Error> {
        for (input, origin) in in_parallel(&self.layout.fixed, |file| self.load_fixed_case(file))? {
            parts.push_fixed(input, origin);
        }
        if self.metadata.output_only && self.layout.fixed.is_empty() {
            let name = "the empty input".to_owned();
            parts.push_fixed(
                String::new(),
                Origin {
                    name,
                    ..Origin::default()
                },
            );
        }
        Ok(())
    }

    fn load_fixed_case(&self, file: &FixedFile) -> Result<(String, Origin), Error> {
        let input = if file.is_program() {
            let program = self.build_one("generator", &file.path)?;
            let run = program.run(&mut Worker::default(), "", &[], Start::Fresh)?;
            printed_case(&program, run, "when it ran")?
        } else {
            with_line_end(read_text(&file.path)?)
        };
        let answer = match &file.answer {
            Some(path) => Some((name_of(path), read_text(path)?.trim_end().to_owned())),
            None => None,
        };
        let (name, is_own) = (name_of(&file.path), true);
        Ok((
            input,
            Origin {
                name,
                is_own,
                answer,
                ..Origin::default()
            },
        ))
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.skipped_note());
        if self.layout.generators.is_empty()
            && self.statement.is_none()
            && !self.metadata.output_only
        {
            notes.push("the folder has no generator, so there are only its fixed cases".to_owned());
        }
        let given = self.settings.comparison;
        for (flag, is_given) in [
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
