//! The languages. Each is one [`Language`]: a file here with its drivers in `../drivers`, or a `row` of the `table`.

/// Files of `../drivers`, each with its path in a build.
macro_rules! drivers {
    ($folder:literal: $($name:literal),*) => {
        &[$((concat!($folder, $name), include_str!(concat!("../drivers/", $name)))),*]
    };
}

mod c;
mod calling;
mod commands;
mod java;
mod javascript;
mod job;
mod placeholders;
mod python;
mod row;
mod rust;
mod scripted;
mod table;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::error::failed;
use super::locate::{has_extension, locate};
use super::{BuildError, Entry, Judge, Limits, Start};
use crate::scan::{Declared, Syntax, functions_in};

pub(super) use super::build_dir::BUNDLE;
pub(super) use job::{Built, Job};
pub(crate) use row::RowDefect;
pub(super) use row::{Found, Row};
pub(super) use scripted::{SCRIPTED, SCRIPTS};
pub(super) use table::all;
pub(crate) use table::{TableDefect, TableError, load_user_languages};

/// The name of our copy of a source, without its extension. Messages get the user's name instead.
pub(super) const STEM: &str = "gridcheck_solution";
pub(super) const EXECUTABLE: &str = "program";
pub(super) const CHECKED_EXECUTABLE: &str = "checked";
const FORK_SERVER: &str = include_str!("../drivers/fork_server.c");

pub(super) static WITH_DRIVERS: &[&Language] = &[
    &python::PYTHON,
    &c::C,
    &c::CPP,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &rust::RUST,
];

/// What judges take and the runner does not, without what helper files have too, as `.sh` and `.d`.
const OTHER_EXTENSIONS: &str = "adb asm bf clj cr dart erl ex exs f90 f95 fs groovy hs ipynb jl lisp lua ml \
    nim pas php pl py2 rkt scala scm swift ts vb zig";

/// The user's own file of rows, where it usually is.
pub(super) const TABLE: &str = "~/.config/gridcheck/languages.yaml";

type Step<T> = fn(&Job<'_>) -> Result<T, BuildError>;
/// Arguments that make a tool print something, and the real tool's path in what it printed.
type Unshim = (&'static [&'static str], fn(&str) -> Option<PathBuf>);

pub(super) struct Language {
    pub name: &'static str,
    /// Its name in a contest package, and in a judge's allowances.
    pub code: &'static str,
    extensions: &'static [&'static str],
    pub syntax: Syntax,

    /// The flag that chooses its compiler or interpreter, without the dashes. A row has none.
    pub flag: &'static str,
    pub help: &'static str,
    /// What is looked for on `PATH` without that flag.
    pub tools: &'static [&'static str],
    /// Sees through a version manager's shim, which is slow and needs the user's environment.
    pub unshim: Option<Unshim>,
    /// Arguments that make it print the folders of its modules, which a confined program may read.
    pub print_search_path: Option<&'static [&'static str]>,

    /// The CPU time and the bytes that its runtime takes, which are not held against a program.
    pub start_up: Duration,
    pub runtime_memory: u64,
    /// What its runtime prints when it is refused memory.
    pub out_of_memory: &'static [&'static str],
    /// What its runtime prints when the machine does not let it start.
    pub cannot_start: &'static [&'static str],

    /// Whether it has a checked build, and names the line of a crash only when asked.
    pub is_c_or_cpp: bool,
    /// Whether it has a checked build that is made only when a case calls for it.
    pub checks_on_demand: bool,
    /// Whether its integers overflow without a word.
    pub wraps_integers: bool,
    /// Whether a function takes each list with its sizes.
    passes_sizes: bool,
    /// Whether its warm driver can pass command-line arguments.
    pub warm_arguments: bool,
    /// Whether its warm driver leaves the standard streams as they are, so that they may be pipes.
    pub warm_pipes: bool,
    /// Whether a generator in it runs inside the recorder of draws.
    pub records_draws: bool,
    /// Whether a program in it may have several sources.
    pub builds_bundles: bool,

    /// The files that each build starts with.
    drivers: &'static [(&'static str, &'static str)],
    /// The functions that a source declares.
    functions: Step<Vec<Declared>>,
    build: Step<Built>,
    /// Adds the arguments with which its tool runs a build. Without it the build is an executable.
    pub launch: Option<fn(&Launch<'_>, &mut Command)>,
    /// The row that it is made from, whose command then runs a build.
    pub row: Option<&'static Row>,
}

impl Language {
    /// What a language has unless it says otherwise.
    const USUAL: Self = Self {
        name: "",
        code: "",
        extensions: &[],
        syntax: Syntax::C,
        flag: "",
        help: "",
        tools: &[],
        unshim: None,
        print_search_path: None,
        start_up: Duration::from_millis(10),
        runtime_memory: 0,
        out_of_memory: &[],
        cannot_start: &[],
        is_c_or_cpp: false,
        checks_on_demand: false,
        wraps_integers: true,
        passes_sizes: false,
        warm_arguments: true,
        warm_pipes: true,
        records_draws: false,
        builds_bundles: true,
        drivers: &[],
        functions: |job| {
            Ok(functions_in(
                job.text,
                job.language.syntax,
                job.language.is_c_or_cpp,
            ))
        },
        build: |_| Ok(Built::default()),
        launch: None,
        row: None,
    };

    pub fn of(path: &Path) -> Result<&'static Self, BuildError> {
        let is_its = |it: &&&Self| has_extension(path, it.extensions.iter().copied());
        all().iter().find(is_its).copied().ok_or_else(|| {
            let known = Vec::from_iter(all().iter().map(|it| it.extensions[0])).join(", .");
            let name = path.display();
            if has_extension(path, OTHER_EXTENSIONS.split(' ')) {
                let headline = format!("the language of {name} is not supported");
                return failed(
                    headline,
                    format!("those of .{known} are, and {TABLE} can add others"),
                );
            }
            let headline = format!("cannot tell the language of {name}");
            failed(headline, format!("name it with one of .{known}"))
        })
    }
}

/// Whether the name of `path` is that of a source in a supported language.
pub(crate) fn is_source_file(path: &Path) -> bool {
    Language::of(path).is_ok()
}

/// Whether `path` is named as somebody's solution would be, which a report must not leave out.
pub(crate) fn is_in_other_language(path: &Path) -> bool {
    has_extension(path, OTHER_EXTENSIONS.split(' ')) && !is_source_file(path)
}

/// Whether `path` is a source in the language of a row whose tool is not installed.
pub(crate) fn lacks_toolchain(path: &Path) -> bool {
    let row = Language::of(path).ok().and_then(|it| it.row);
    row.is_some_and(|row| locate(&row.tool).is_none())
}

/// The languages without their versions, as in "Python, C or Rust".
pub(crate) fn language_names() -> String {
    let mut names = Vec::from_iter(all().iter().filter_map(|it| it.name.split(' ').next()));
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}

/// One process to start.
pub(super) struct Launch<'a> {
    pub folder: &'a Path,
    pub home: &'a Path,
    pub built: &'a Built,
    pub entry: &'a Entry,
    pub judge: &'static Judge,
    /// With the allowance.
    pub limits: &'a Limits,
    pub start: Start,
}

impl Launch<'_> {
    /// Which of a language's two drivers it needs. A program in a fresh process needs none.
    fn driver<'a>(&self, caller: &'a str, server: &'a str) -> Option<&'a str> {
        match self.start {
            Start::Warm => Some(server),
            Start::Fresh => self.entry.signature().map(|_| caller),
        }
    }
}
