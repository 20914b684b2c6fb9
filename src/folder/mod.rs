//! A problem made of programs in a folder. docs/folders.md has the format.
//!
//! [`Layout`] and [`Metadata`] say what is in a folder, and [`Folder`] builds its programs and
//! serves as an oracle whose cases and answers are text.

mod checking;
mod generator;
mod layout;
mod metadata;
mod oracle;
mod running;
mod shrink;
mod tool;
mod trust;
mod verify;

use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};

pub(crate) use layout::{Layout, is_part, name_of};
pub(crate) use metadata::Metadata;

use crate::engine::{Error, Plan};
use crate::runner::{Builder, Limits, MB, Start, decode_source};
use generator::{Generator, printed_case, with_line_end};
use layout::{FixedFile, is_same_file};
use tool::{Source, Tool, in_parallel, read_text};

/// The least time that a folder's own programs get. A reference may be a slow brute force.
const LEAST_OWN_TIME: Duration = Duration::from_secs(3);

/// How a command wants a folder opened.
pub(crate) struct Settings<'a> {
    pub builder: Builder,
    /// How far real numbers may be off, where there is no checker.
    pub tolerance: Option<f64>,
    /// The files under test, which give the answers only if nothing else can.
    pub solutions: &'a [PathBuf],
    pub purpose: Purpose,
}

/// Each purpose needs the programs of those before it. Nothing more is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    Validate,
    Solve,
    Generate,
    Judge,
}

pub(crate) struct Folder {
    layout: Layout,
    metadata: Metadata,
    builder: Builder,
    tolerance: Option<f64>,
    validator: Option<Tool>,
    reference: Option<Tool>,
    generators: Vec<Generator>,
    checker: Option<Tool>,
    /// Whether the validator refuses enough for shrinking to lean on it.
    validator_is_strict: bool,
    /// The fixed cases, and beside them where each came from.
    fixed: Vec<String>,
    origins: Vec<Origin>,
    notes: Vec<String>,
}

struct Origin {
    name: String,
    /// The name of the answer's file, and the answer.
    answer: Option<(String, String)>,
}

/// The bytes of a user's input as a case: UTF-8, with LF line ends and a final one.
pub(crate) fn as_case(bytes: &[u8]) -> String {
    with_line_end(decode_source(bytes))
}

impl Folder {
    /// Builds what `settings.purpose` needs. A fault of the folder is an [`Error::Problem`].
    pub fn open(path: &Path, settings: Settings<'_>) -> Result<Self, Error> {
        // First, so that a newer format is refused before its files are misread.
        let metadata = Metadata::read(path)?;
        let mut folder = Self {
            layout: Layout::read(path)?,
            metadata,
            builder: settings.builder,
            tolerance: settings.tolerance,
            validator: None,
            reference: None,
            generators: Vec::new(),
            checker: None,
            validator_is_strict: false,
            fixed: Vec::new(),
            origins: Vec::new(),
            notes: Vec::new(),
        };
        folder.require_files(path, settings.purpose)?;
        folder.choose_reference(settings.solutions);
        folder.build(settings.purpose)?;
        if settings.purpose >= Purpose::Generate {
            folder.load_fixed_cases()?;
            folder.take_notes()?;
        }
        if settings.purpose == Purpose::Judge {
            folder.try_nonsense()?;
        }
        Ok(folder)
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// What a user should know about the folder, whatever the verdict.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// How many cases there are, if there is no generator.
    pub fn case_count(&self) -> Option<u64> {
        self.generators
            .is_empty()
            .then_some(self.fixed.len() as u64)
    }

    /// `plan`, ending where the cases do.
    pub fn fit(&self, plan: &Plan) -> Plan {
        let cases = plan.cases.into_iter().chain(self.case_count()).min();
        Plan {
            cases,
            ..plan.clone()
        }
    }

    /// Stands for all that decides a verdict, and is the same on every machine.
    pub fn digest(&self) -> Result<String, Error> {
        let layout = &self.layout;
        let fixed = layout.fixed.iter();
        let programs = [&layout.references, &layout.rejected, &layout.generators];
        let files = (programs.into_iter().flatten())
            .chain(layout.validator.iter().chain(&layout.checker))
            .chain(fixed.flat_map(|file| file.answer.iter().chain([&file.path])));
        let mut digest = Sha256::new();
        digest.update(format!("{:?} {:?}", self.metadata, self.tolerance));
        for file in files {
            let text = read_text(file)?;
            digest.update(format!("\0{}\0{}\0{text}", name_of(file), text.len()));
        }
        let digest = digest.finalize();
        Ok(digest[..16]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect())
    }

    fn require_files(&self, path: &Path, purpose: Purpose) -> Result<(), Error> {
        let layout = &self.layout;
        let has_cases =
            self.metadata.output_only || layout.generators.len() + layout.fixed.len() > 0;
        let missing = if purpose == Purpose::Validate && layout.validator.is_none() {
            "no validator: add a program named validator.* that exits with 0 on a valid input"
        } else if purpose >= Purpose::Solve && layout.references.is_empty() {
            "no reference: add a right solution named correct*, reference*, brute* or naive*"
        } else if purpose >= Purpose::Generate && !has_cases {
            "no cases: add a program named gen.* or generator* that prints one for a seed"
        } else {
            return Ok(());
        };
        let advice = self.skipped_note();
        let advice =
            advice.unwrap_or("`gridcheck new DIR` writes a folder to start from".to_owned());
        let path = path.display();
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

    /// Moves the solutions under test behind the other references.
    fn choose_reference(&mut self, solutions: &[PathBuf]) {
        let is_tested = |path: &PathBuf| solutions.iter().any(|file| is_same_file(file, path));
        self.layout.references.sort_by_cached_key(is_tested);
        if let Some(reference) = self
            .layout
            .references
            .first()
            .filter(|path| is_tested(path))
        {
            self.notes.push(format!(
                "{} is the reference, so its own answers were checked only against any fixed ones",
                name_of(reference)
            ));
        }
    }

    /// The limits of the folder's own programs.
    fn own_limits(&self) -> Limits {
        let limits = self.metadata.limits;
        Limits {
            cpu: limits.cpu.saturating_mul(2).max(LEAST_OWN_TIME),
            memory: limits.memory.max(1024 * MB),
            ..limits
        }
    }

    fn build_tool(&self, role: &str, path: &Path) -> Result<Tool, Error> {
        Source::read(role, path)?.build(&self.builder, self.own_limits())
    }

    fn build(&mut self, purpose: Purpose) -> Result<(), Error> {
        let layout = &self.layout;
        let tool = |role, path: Option<&PathBuf>, needed_from| {
            let path = path.filter(|_| purpose >= needed_from);
            path.map(|path| self.build_tool(role, path)).transpose()
        };
        let singles = [
            ("reference", layout.references.first(), Purpose::Solve),
            ("validator", layout.validator.as_ref(), Purpose::Validate),
            ("checker", layout.checker.as_ref(), Purpose::Judge),
        ];
        let generators = Some(&layout.generators[..]).filter(|_| purpose >= Purpose::Generate);
        let (singles, generators) = rayon::join(
            || in_parallel(&singles, |&(role, path, from)| tool(role, path, from)),
            || {
                in_parallel(generators.unwrap_or_default(), |path| {
                    Generator::build(path, &self.builder, self.own_limits())
                })
            },
        );
        let mut singles = singles?.into_iter();
        [self.reference, self.validator, self.checker] = [(); 3].map(|()| singles.next().flatten());
        self.generators = generators?;
        Ok(())
    }

    /// Adds a case from outside the folder, with no answer of its own.
    pub fn add_fixed(&mut self, name: &str, case: String) {
        self.fixed.push(case);
        self.origins.push(Origin {
            name: name.to_owned(),
            answer: None,
        });
    }

    fn load_fixed_cases(&mut self) -> Result<(), Error> {
        let loaded = in_parallel(&self.layout.fixed, |file| self.load_fixed_case(file))?;
        (self.fixed, self.origins) = loaded.into_iter().unzip();
        if self.metadata.output_only && self.fixed.is_empty() {
            self.fixed.push(String::new());
            self.origins.push(Origin {
                name: "the empty input".to_owned(),
                answer: None,
            });
        }
        Ok(())
    }

    fn load_fixed_case(&self, file: &FixedFile) -> Result<(String, Origin), Error> {
        let input = if file.is_program() {
            let tool = self.build_tool("generator", &file.path)?;
            let run = tool.run(&mut tool.program.worker(), "", &[], Start::Fresh)?;
            printed_case(&tool, run, "when it ran")?
        } else {
            with_line_end(read_text(&file.path)?)
        };
        let answer = match &file.answer {
            Some(path) => Some((name_of(path), read_text(path)?.trim_end().to_owned())),
            None => None,
        };
        let name = name_of(&file.path);
        Ok((input, Origin { name, answer }))
    }

    fn take_notes(&mut self) -> Result<(), Error> {
        let about_seeds = in_parallel(&self.generators, Generator::probe)?;
        self.notes.extend(about_seeds.into_iter().flatten());
        self.notes.extend(self.skipped_note());
        if self.generators.is_empty() && !self.metadata.output_only {
            let note = "the folder has no generator, so there are only its fixed cases";
            self.notes.push(note.to_owned());
        }
        if self.checker.is_some() && self.tolerance.is_some() {
            let note = "--tolerance was not used, as the folder's checker decides";
            self.notes.push(note.to_owned());
        }
        Ok(())
    }
}
