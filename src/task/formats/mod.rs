//! The ways in which a problem is written down. A format only chooses the parts and the limits.

mod draft;
pub(crate) mod folder;
pub(crate) mod package;
pub(crate) mod polygon;
mod statement;
mod yaml;

use std::path::{Path, PathBuf};

use super::cases::GeneratorProgram;
use super::program::{OwnBuilder, name_of};
use super::{Facts, Purpose, Replacements, SameTokens};
use crate::engine::Error;
use crate::problems::BuiltinId;
use crate::runner::{Builder, Limits};
use crate::text::one_line;

/// How a command wants a problem opened.
pub(crate) struct Settings<'a> {
    pub builder: Builder,
    /// How the flags want answers compared, where there is no checker.
    pub comparison: SameTokens,
    /// The files under test, which give the answers only if nothing else can.
    pub solutions: &'a [PathBuf],
    pub named: &'a Replacements,
    pub purpose: Purpose,
}

impl Settings<'_> {
    /// Whether the problem itself is under test.
    fn is_for_verify(&self) -> bool {
        self.purpose == Purpose::Judge && self.solutions.is_empty()
    }

    /// `path` as it was given, if it is under test.
    fn tested(&self, path: Option<&Path>) -> Option<PathBuf> {
        let (path, mut files) = (path?, self.solutions.iter());
        files.find(|file| folder::is_same_file(file, path)).cloned()
    }

    fn is_tested(&self, path: &Path) -> bool {
        self.tested(Some(path)).is_some()
    }

    fn build_generator(&self, path: &Path, limits: Limits) -> Result<GeneratorProgram, Error> {
        let arguments = self.named.generator_arguments.as_deref();
        GeneratorProgram::build(
            path,
            arguments,
            &OwnBuilder::new(self.builder.clone(), limits),
        )
    }
}

/// What the path of a problem tells of it.
fn facts_of(path: &Path, limits: Limits) -> Facts {
    let real_path = path.canonicalize();
    let real_path = real_path.as_deref().unwrap_or(path);
    let (named, suffix) = match (path.is_dir(), real_path.parent()) {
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
    Facts::new(path.display().to_string(), corpus_name, limits)
}

/// One list of a description.
fn section(title: &str, lines: &[String]) -> String {
    let none = if lines.is_empty() { " none" } else { "" };
    let lines = lines.iter().map(|line| format!("    {}\n", one_line(line)));
    format!("  {title}:{none}\n{}", String::from_iter(lines))
}

fn names_of(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| name_of(path)).collect()
}
