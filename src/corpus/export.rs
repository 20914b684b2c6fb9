//! Lays cases out as other tools expect them.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Error;
use super::names::file_name;
use super::store::write_whole;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// NAME.in and NAME.out in one folder, for `oj test`
    Oj,
    /// NAME.in and NAME.ans under data/sample and data/secret
    Kattis,
    /// A whole contest package in the Kattis format, with the solutions sorted by verdict
    Package,
    /// One file with one case a line, to paste into a judge's test box
    Lines,
}

/// A checked case, as the judge writes it.
pub(crate) struct Exported {
    pub name: String,
    pub input: Arc<str>,
    pub answer: String,
    pub is_sample: bool,
    /// The test group that it joins in a package, below `data`.
    pub group: Option<PathBuf>,
}

/// One case a line. The lines of a longer case are joined by spaces.
pub(crate) fn lines(cases: &[Exported]) -> String {
    let line = |case: &Exported| case.input.lines().collect::<Vec<_>>().join(" ") + "\n";
    cases.iter().map(line).collect()
}

#[derive(Clone)]
pub(crate) enum Content {
    Text(String),
    /// A file of a test, which may be large and is wanted in several places.
    Test(Arc<str>),
    Bytes(Vec<u8>),
    /// A text that may be run.
    Script(String),
    /// A text that keeps all that the file has, and so needs no `--force`.
    Extended(String),
    Link(PathBuf),
}

pub(crate) type Files = Vec<(PathBuf, Content)>;

impl Content {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) | Self::Script(text) | Self::Extended(text) => text.as_bytes(),
            Self::Test(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
            Self::Link(_) => &[],
        }
    }

    fn is_at(&self, path: &Path) -> bool {
        match self {
            Self::Link(target) => fs::read_link(path).is_ok_and(|held| held == *target),
            _ => fs::read(path).is_ok_and(|held| held == self.bytes()),
        }
    }
}

/// Gives the cases distinct ASCII names, as Kattis demands.
pub(crate) fn make_names_portable(cases: &mut [Exported]) {
    let mut taken = HashSet::new();
    for case in cases {
        let (stem, mut number) = (ascii_name(&case.name), 1);
        case.name.clone_from(&stem);
        while !taken.insert(case.name.to_lowercase()) {
            number += 1;
            case.name = format!("{stem}-{number}");
        }
    }
}

/// The same for the name of a source file.
pub(crate) fn portable_name(path: &Path) -> String {
    let parts = [path.file_stem(), path.extension()].into_iter().flatten();
    Vec::from_iter(parts.map(|it| ascii_name(&it.to_string_lossy().replace('+', "p")))).join(".")
}

fn ascii_name(name: &str) -> String {
    file_name(&name.replace(|letter: char| !letter.is_ascii(), "-"))
}

/// The input file and the answer file of a case.
pub(crate) fn pair(
    case: &Exported,
    folder: &Path,
    answer_extension: &str,
) -> [(PathBuf, Content); 2] {
    let texts = [
        ("in", case.input.clone()),
        (answer_extension, format!("{}\n", case.answer).into()),
    ];
    texts.map(|(extension, text)| {
        (
            folder.join(format!("{}.{extension}", case.name)),
            Content::Test(text),
        )
    })
}

/// Writes `files` below the folder `to`. Unless `force` is set, it writes nothing if that would
/// replace a file that holds something else.
pub(crate) fn write_files(files: Files, to: &Path, force: bool) -> Result<(), Error> {
    let mut changed = Vec::new();
    for (path, content) in files {
        let path = to.join(path);
        let obstacle = match fs::metadata(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => Some(error),
            Ok(there) if !there.is_file() => {
                Some(io::Error::other("it exists and is not a plain file"))
            }
            Ok(_) if content.is_at(&path) => continue,
            Ok(there) if force || there.len() == 0 || matches!(content, Content::Extended(_)) => {
                None
            }
            Ok(_) => Some(io::Error::other(
                "it holds something else; choose another --to, or add --force",
            )),
        };
        if let Some(obstacle) = obstacle {
            return Err(Error::io("write", &path)(obstacle));
        }
        changed.push((path, content));
    }
    for (path, content) in changed {
        let folder = path.parent().unwrap_or(to);
        fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
        let unfinished = folder.join(format!(".unfinished-{}", std::process::id()));
        if let Content::Link(target) = &content {
            let linked = link(target, &unfinished).and_then(|()| fs::rename(&unfinished, &path));
            linked.map_err(Error::io("write", &path))?;
            continue;
        }
        write_whole(&path, content.bytes(), &unfinished)?;
        #[cfg(unix)]
        if let Content::Script(_) = content {
            let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
            fs::set_permissions(&path, runnable).map_err(Error::io("write", &path))?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(not(unix))]
fn link(target: &Path, path: &Path) -> io::Result<()> {
    fs::copy(path.with_file_name(target), path).map(drop)
}
