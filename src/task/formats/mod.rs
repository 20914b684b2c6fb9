//! The ways in which a problem is written down. A format only fills in [`Parts`](super::parts::Parts).

pub(crate) mod folder;
pub(crate) mod package;
mod statement;

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::parts::{GeneratorProgram, SameTokens, name_of};
use super::{Facts, Purpose, Replacements};
use crate::engine::Error;
use crate::problems::BuiltinId;
use crate::runner::{Additions, Builder, Entry, Limits, MB};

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

    fn is_tested(&self, path: &Path) -> bool {
        self.solutions
            .iter()
            .any(|file| folder::is_same_file(file, path))
    }

    fn build_generator(&self, path: &Path, limits: Limits) -> Result<GeneratorProgram, Error> {
        let arguments = self.named.generator_arguments.as_deref();
        GeneratorProgram::build(path, arguments, &self.builder, limits)
    }
}

/// The limits of a problem's own programs. A reference may be a slow brute force.
fn own_limits(limits: Limits) -> Limits {
    Limits {
        cpu: limits.cpu.saturating_mul(2).max(Duration::from_secs(3)),
        memory: limits.memory.max(1024 * MB),
        ..limits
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
    Facts {
        name: path.display().to_string(),
        corpus_name,
        description: String::new(),
        entry: Entry::Program,
        limits,
        additions: Additions::default(),
        notes: Vec::new(),
        digest: None,
        rejected: Vec::new(),
        jury: None,
        has_fast_solver: false,
        verify_time: Duration::from_secs(3),
    }
}
