//! Tells the files of a folder apart by their names. This is version 1 of the stored format.

use std::fs;
use std::path::{Path, PathBuf};

use super::scripts::{finds_its_own_files, is_foreign_checker, starts_programs};
use crate::engine::Error;
use crate::runner::{is_source_file, lacks_toolchain};
use crate::task::program::name_of;
use crate::task::{FormatDefect, Replacements, Role};

/// The starts of a reference's name. The first reference in this order gives the answers.
const REFERENCES: [&str; 4] = ["correct", "reference", "brute", "naive"];
const STATEMENTS: [&str; 3] = ["statement.md", "statement.txt", "statement.html"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// With its rank in [`REFERENCES`].
    Reference(usize),
    Rejected,
    Generator,
    SingleGenerator,
    Validator,
    Checker,
    Interactor,
    FixedCase,
}

/// The files of a folder by role, each list in the order of the names.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub references: Vec<PathBuf>,
    pub rejected: Vec<PathBuf>,
    pub generators: Vec<PathBuf>,
    /// Input files, and then the programs that each print one input.
    pub fixed: Vec<FixedFile>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// Programs that the folder can do without, in the language of a row that is not installed.
    pub skipped: Vec<PathBuf>,
    /// Sources in such a language that have no role by their names.
    pub unrunnable: Vec<PathBuf>,
    pub statement: Option<PathBuf>,
    /// Sources whose names give them no role.
    pub unused: Vec<PathBuf>,
}

#[derive(Debug)]
pub(crate) struct FixedFile {
    pub path: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Layout {
    /// All that have a role.
    pub fn programs(&self) -> impl Iterator<Item = &PathBuf> {
        let lists = [
            &self.references,
            &self.rejected,
            &self.generators,
            &self.skipped,
        ];
        let fixed = self.fixed.iter().filter(|it| it.is_program());
        (lists.into_iter().flatten().chain(self.singles())).chain(fixed.map(|it| &it.path))
    }

    /// The programs of which a folder has at most one.
    pub fn singles(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.validator, &self.checker, &self.interactor]
            .into_iter()
            .flatten()
    }

    pub fn read(folder: &Path) -> Result<Self, Error> {
        let unreadable =
            |error| Error::Harness(format!("cannot read {}: {error}", folder.display()));
        let entries = fs::read_dir(folder).map_err(unreadable)?;
        let paths = entries.map(|entry| entry.map(|entry| entry.path()));
        let mut paths: Vec<PathBuf> = paths.collect::<Result<_, _>>().map_err(unreadable)?;
        paths.retain(|path| !path.is_dir());
        // Samples are what a user knows, so a failure shows on one of them if it can.
        paths.sort_by_key(|path| (!name_of(path).starts_with("sample"), path.clone()));

        let mut layout = Self::default();
        let is_named = |name| {
            paths
                .iter()
                .find(|path| name_of(path).eq_ignore_ascii_case(name))
        };
        layout.statement = STATEMENTS.into_iter().find_map(is_named).cloned();
        let mut references = Vec::new();
        for path in paths {
            match kind_of(&path) {
                None if lacks_toolchain(&path) => layout.unrunnable.push(path),
                None if is_source_file(&path) && !name_of(&path).starts_with('.') => {
                    layout.unused.push(path)
                }
                None => {}
                Some(Kind::Checker) if is_foreign_checker(&path) && finds_its_own_files(&path) => {
                    layout.unused.push(path)
                }
                Some(Kind::Validator) => only_one(&mut layout.validator, path, Role::Validator)?,
                Some(Kind::Checker) => only_one(&mut layout.checker, path, Role::Checker)?,
                Some(Kind::Interactor) => only_one(&mut layout.interactor, path, Role::Interactor)?,
                Some(_) if lacks_toolchain(&path) => layout.skipped.push(path),
                Some(Kind::Reference(rank)) => references.push((rank, path)),
                Some(Kind::Rejected) => layout.rejected.push(path),
                Some(Kind::Generator) => layout.generators.push(path),
                Some(Kind::SingleGenerator | Kind::FixedCase) => layout.fixed.push(FixedFile {
                    answer: answer_names(&path).find(|answer| answer.is_file()),
                    path,
                }),
            }
        }
        references.sort();
        layout.references = references.into_iter().map(|(_, path)| path).collect();
        layout.fixed.sort_by_key(FixedFile::is_program);
        Ok(layout)
    }

    pub fn with(mut self, named: &Replacements) -> Self {
        if let Some(reference) = &named.reference {
            self.references = vec![reference.clone()];
        }
        if let Some(generator) = &named.generator {
            self.generators = vec![generator.clone()];
        }
        self.validator = named.validator.clone().or(self.validator);
        self.checker = named.checker.clone().or(self.checker);
        self.interactor = named.interactor.clone().or(self.interactor);
        let is_named = |path: &Path| named.programs().any(|it| is_same_file(it, path));
        self.unused.retain(|path| !is_named(path));
        self
    }

    /// Whether a hunt runs on it as it is. With a statement or a named generator that takes no reference.
    pub fn is_complete(&self, named: &Replacements) -> bool {
        let has_cases = self.generators.len() + self.fixed.len() > 0;
        let judges_limits =
            self.statement.is_some() && self.generators.is_empty() || named.generator.is_some();
        judges_limits || has_cases && (!self.references.is_empty() || self.interactor.is_some())
    }
}

impl FixedFile {
    pub fn is_program(&self) -> bool {
        is_source_file(&self.path)
    }
}

/// `files` without those that make or check the cases of `folder`, and so are nobody's solutions.
pub(crate) fn without_parts(
    folder: &Path,
    named: &Replacements,
    mut files: Vec<PathBuf>,
) -> Vec<PathBuf> {
    let judges = || named.checker.iter().chain(&named.interactor);
    files.retain(|file| !is_part(folder, file) && !judges().any(|it| is_same_file(it, file)));
    // One file is a solution whatever its name.
    if let (Ok(layout), 2..) = (Layout::read(folder), files.len()) {
        let mut layout = layout.with(named);
        if !layout.is_complete(named) {
            layout.guess(&[]);
            let loops = layout.unused.iter().filter(|path| starts_programs(path));
            let singles = layout.validator.iter().chain(&layout.checker);
            let parts = Vec::from_iter(layout.generators.iter().chain(singles).chain(loops));
            files.retain(|file| !parts.iter().any(|part| is_same_file(part, file)));
        }
    }
    files
}

fn is_part(folder: &Path, file: &Path) -> bool {
    use Kind::{Checker, Generator, Interactor, SingleGenerator, Validator};
    matches!(
        kind_of(file),
        Some(Generator | SingleGenerator | Validator | Checker | Interactor)
    ) && is_same_file(&folder.join(name_of(file)), file)
}

pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize()
        .is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn only_one(slot: &mut Option<PathBuf>, path: PathBuf, role: Role) -> Result<(), Error> {
    let name = name_of(&path);
    match slot.replace(path) {
        None => Ok(()),
        Some(first) => Err(FormatDefect::MoreThanOne(role, [name_of(&first), name]).into()),
    }
}

fn kind_of(path: &Path) -> Option<Kind> {
    let name = name_of(path).to_lowercase();
    if name.starts_with('.') || name.ends_with('~') {
        return None;
    }
    if !is_source_file(path) {
        let has = |wanted: &str| name.split('.').skip(1).any(|part| part == wanted);
        let is_text = name.ends_with(".txt") || !name.contains('.');
        let is_input =
            name.ends_with(".in") || is_text && (has("in") || name.starts_with("testcase"));
        return (is_input && !has("out") && !has("ans")).then_some(Kind::FixedCase);
    }
    let (stem, _) = name.rsplit_once('.')?;
    let first_word = stem.split(|letter: char| !letter.is_alphabetic()).next()?;
    match stem {
        "validator" => Some(Kind::Validator),
        "checker" => Some(Kind::Checker),
        "interactor" => Some(Kind::Interactor),
        _ if first_word == "gen" || stem.starts_with("generator") => Some(Kind::Generator),
        _ if stem.starts_with("singlegen") => Some(Kind::SingleGenerator),
        _ if stem.starts_with("rejected") => Some(Kind::Rejected),
        _ => REFERENCES
            .iter()
            .position(|start| stem.starts_with(start))
            .map(Kind::Reference),
    }
}

/// Where the answer to a fixed case may be.
fn answer_names(input: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let (name, input) = (name_of(input), input.to_owned());
    ["out", "ans"].into_iter().filter_map(move |ending| {
        let answer = if is_source_file(&input) {
            format!("{name}.{ending}")
        } else if let Some(stem) = name.strip_suffix(".in") {
            format!("{stem}.{ending}")
        } else {
            let (stem, rest) = name.split_once(".in.")?;
            format!("{stem}.{ending}.{rest}")
        };
        Some(input.with_file_name(answer))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_roles() {
        for (name, expected) in [
            ("correct_basic.cpp", Some(Kind::Reference(0))),
            ("BruteForce.java", Some(Kind::Reference(2))),
            ("naive.rs", Some(Kind::Reference(3))),
            ("gen.py", Some(Kind::Generator)),
            ("gen2.cpp", Some(Kind::Generator)),
            ("generator_random.cpp", Some(Kind::Generator)),
            ("singlegen_large.py", Some(Kind::SingleGenerator)),
            ("rejected.py", Some(Kind::Rejected)),
            ("validator.kt", Some(Kind::Validator)),
            ("checker.cpp", Some(Kind::Checker)),
            ("sample_1.in", Some(Kind::FixedCase)),
            ("sample.in.txt", Some(Kind::FixedCase)),
            ("testcase_1.txt", Some(Kind::FixedCase)),
            ("testcase_1.out.txt", None),
            ("testcase_generator.py", None),
            ("singlegen_large.py.out", None),
            ("sample_1.in.bak", None),
            ("genetic.py", None),
            ("brute", None),
            ("brute.exe", None),
            ("setup.ini", None),
            ("._correct.cpp", None),
            ("solution.cpp", None),
        ] {
            assert_eq!(kind_of(Path::new(name)), expected, "{name}");
        }
    }

    #[test]
    fn answers_lie_beside_their_inputs() {
        let first = |name| {
            answer_names(Path::new(name))
                .next()
                .map(|path| name_of(&path))
        };
        assert_eq!(first("a.initial.in").unwrap(), "a.initial.out");
        assert_eq!(first("testcase_1.in.txt").unwrap(), "testcase_1.out.txt");
        assert_eq!(first("singlegen_1.py").unwrap(), "singlegen_1.py.out");
        assert_eq!(first("testcase_1.txt"), None);
    }
}
