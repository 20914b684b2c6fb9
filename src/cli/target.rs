//! The PROBLEM argument. No other file here knows which kind of problem it has.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TryMapValueParser, TypedValueParser, ValueParserFactory};

use super::part_args::PartArgs;
use super::{Failure, console, input};
use crate::engine::Error;
use crate::jobs::class::Student;
use crate::problems::BuiltinId;
use crate::problems::reading::MOST_BYTES;
use crate::runner::{MB, RunError, is_source_file};
use crate::task::formats::{Settings, folder, package, polygon};
use crate::task::{Input, Purpose, Replacements, Task, builtin};
use crate::text;

/// As much as a generator may print.
const MOST_FOLDER_INPUT: u64 = 64 * MB;

/// Names a clone of testcase-ac, where a Baekjoon number is looked up.
const ARCHIVE: &str = "GRIDCHECK_TESTCASE_AC";

/// A built-in problem, a problem folder, a contest package or a statement. Built-in names win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Builtin(BuiltinId),
    Folder(PathBuf),
    Package(PathBuf),
    Statement(PathBuf),
}

impl Target {
    /// The given problems, or all the built-in ones if there are none.
    pub fn or_all(given: Vec<Self>) -> Vec<Self> {
        if given.is_empty() {
            BuiltinId::ALL.iter().copied().map(Self::Builtin).collect()
        } else {
            given
        }
    }

    /// Whether `word` means a built-in problem, even where a folder has that name.
    pub fn is_reserved(word: &str) -> bool {
        BuiltinId::named(word).is_some()
    }

    /// The problem as a report and a replay name it.
    pub fn name(&self) -> String {
        match self {
            Self::Builtin(id) => id.about().name.to_owned(),
            Self::Folder(path) | Self::Package(path) | Self::Statement(path) => {
                path.to_string_lossy().into_owned()
            }
        }
    }

    /// Its folder, if it is a contest package.
    pub fn package(&self) -> Option<&Path> {
        match self {
            Self::Package(path) => Some(path),
            _ => None,
        }
    }

    /// Builds only what `purpose` needs, for judging `students`, none of whom may read another's files.
    pub fn open(
        &self,
        purpose: Purpose,
        args: &PartArgs,
        students: &[Student],
    ) -> Result<Box<dyn Task>, Error> {
        let named = &args.named();
        let solutions = &Vec::from_iter(students.iter().filter_map(|it| it.program.clone()));
        let mut builder = args.toolchains.builder();
        (builder.sandbox).withhold(students.iter().flat_map(|it| &it.private));
        if let Self::Folder(path) | Self::Package(path) | Self::Statement(path) = self {
            builder.sandbox.set_problem(path);
        }
        if !solutions.is_empty() {
            let unsupported = |error: RunError| Error::Harness(error.to_string());
            builder.check_support().map_err(unsupported)?;
        }
        let settings = || Settings {
            builder: builder.clone(),
            comparison: args.comparison(),
            solutions,
            named,
            purpose,
        };
        if let Self::Folder(path) | Self::Statement(path) = self {
            polygon::refuse(path)?;
        }
        Ok(match self {
            Self::Builtin(_) if *named != Replacements::default() => {
                return Err(Error::Harness(format!(
                    "{} is built in with all its parts: --reference, --generator, --generator-args, \
                     --validator, --checker, --interactor, --function and --output-limit are for a statement or a folder",
                    self.name()
                )));
            }
            Self::Builtin(id) => builtin::open(*id, purpose, builder.clone()),
            Self::Folder(path) => folder::open(path, settings())?,
            Self::Package(path) => package::open(path, settings())?,
            Self::Statement(path) => folder::open_statement(path, settings())?,
        })
    }

    /// The same for a command with no report to put the problem's notes in.
    pub fn open_aloud(
        &self,
        purpose: Purpose,
        args: &PartArgs,
        students: &[Student],
    ) -> Result<Box<dyn Task>, Error> {
        let task = self.open(purpose, args, students)?;
        console::notes(&task.facts().notes);
        Ok(task)
    }

    /// Whether it has programs of its own, on which [`PartArgs`] bear.
    pub fn has_programs(&self) -> bool {
        !matches!(self, Self::Builtin(_))
    }

    /// Whether `path` lies among its own files, where a document is no student's.
    pub fn holds(&self, path: &Path) -> bool {
        match self {
            Self::Builtin(_) => false,
            Self::Statement(own) => folder::is_same_file(own, path),
            Self::Folder(own) => {
                folder::is_same_file(own, &Path::new(".").join(path).with_file_name(""))
            }
            Self::Package(own) => path.ancestors().any(|it| folder::is_same_file(own, it)),
        }
    }

    /// `hunt . .` and `hunt . *.py` do not mean the generator.
    pub fn without_parts(&self, args: &PartArgs, mut files: Vec<PathBuf>) -> Vec<PathBuf> {
        match self {
            Self::Folder(path) => files = folder::without_parts(path, &args.named(), files),
            Self::Package(path) => files.retain(|file| !package::is_part(path, file)),
            _ => {}
        }
        files
    }

    /// Reads an input, but not much more than a case of this problem can have.
    pub fn read_input(&self, file: Option<&Path>) -> Result<Input, Failure> {
        match self {
            // One that is too long is invalid, and the problem says so.
            Self::Builtin(_) => input::read_start(file, MOST_BYTES as u64 + 1),
            _ => input::read_whole(file, MOST_FOLDER_INPUT),
        }
    }

    fn find(word: &OsStr) -> Result<Self, String> {
        if let Some(id) = word.to_str().and_then(BuiltinId::named) {
            return Ok(Self::Builtin(id));
        }
        if package::is_package(word.as_ref()) {
            return Ok(Self::Package(word.into()));
        }
        if Path::new(word).is_dir() {
            return Ok(Self::Folder(word.into()));
        }
        if Path::new(word).is_file() && !is_source_file(word.as_ref()) {
            return Ok(Self::Statement(word.into()));
        }
        let names: Vec<_> = BuiltinId::ALL
            .iter()
            .map(|id| format!("{} ({})", id.about().name, id.about().number))
            .collect();
        let unknown = format!(
            "no such problem or folder, and no statement; the built-in problems are {}",
            names.join(", ")
        );
        match word.to_str().and_then(|word| word.parse().ok()) {
            Some(number) => Self::in_archive(number).map_err(|why| format!("{unknown}.\n{why}")),
            None => Err(unknown),
        }
    }

    fn in_archive(number: u32) -> Result<Self, String> {
        let Some(clone) = std::env::var_os(ARCHIVE)
            .filter(|path| !path.is_empty())
            .map(PathBuf::from)
        else {
            return Err(format!(
                "For Baekjoon {number}, run `git clone --depth 1 https://github.com/testcase-ac/testcase-ac` \
                 and set {ARCHIVE} to that folder, or save the statement in a file and name that"
            ));
        };
        let places =
            ["testcase/boj", "boj", ""].map(|within| clone.join(within).join(number.to_string()));
        let found = places.into_iter().find(|place| place.is_dir());
        found.map(Self::Folder).ok_or_else(|| {
            let clone = text::one_line(&clone.to_string_lossy());
            format!("{ARCHIVE} is {clone}, which has no testcase/boj/{number}: save the statement in a file and name that")
        })
    }
}

impl ValueParserFactory for Target {
    type Parser = TryMapValueParser<OsStringValueParser, fn(OsString) -> Result<Self, String>>;

    fn value_parser() -> Self::Parser {
        OsStringValueParser::new().try_map(|word| Self::find(&word))
    }
}
