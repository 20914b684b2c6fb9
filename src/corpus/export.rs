//! Lays cases out as other tools expect them.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::Error;
use super::names::file_name;
use super::store::write_whole;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// NAME.in and NAME.out in one folder, for `oj test`
    Oj,
    /// NAME.in and NAME.ans under data/sample and data/secret
    Kattis,
    /// One file with one case a line, to paste into a judge's test box
    Lines,
}

/// A checked case, as the judge writes it.
pub(crate) struct Exported {
    pub name: String,
    pub input: String,
    pub answer: String,
    pub is_sample: bool,
    /// The test group that it joins, in a package.
    pub group: Option<PathBuf>,
}

/// One case a line. The lines of a longer case are joined by spaces.
pub(crate) fn lines(cases: &[Exported]) -> String {
    let line = |case: &Exported| case.input.lines().collect::<Vec<_>>().join(" ") + "\n";
    cases.iter().map(line).collect()
}

/// Unless `force` is set, writes nothing if that would replace a file that holds something else.
pub(crate) fn write(
    cases: &[Exported],
    format: Format,
    to: &Path,
    force: bool,
) -> Result<(), Error> {
    let files = match format {
        Format::Oj => pairs(cases, "out", |_| to.to_owned()),
        Format::Kattis => pairs(cases, "ans", |case| {
            let usual = || {
                to.join("data")
                    .join(if case.is_sample { "sample" } else { "secret" })
            };
            case.group.clone().unwrap_or_else(usual)
        }),
        Format::Lines => vec![(to.to_owned(), lines(cases))],
    };
    let mut changed = Vec::new();
    for (path, text) in files {
        let obstacle = match fs::metadata(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => Some(error),
            Ok(there) if !there.is_file() => {
                Some(io::Error::other("it exists and is not a plain file"))
            }
            Ok(there) if force || there.len() == 0 => None,
            Ok(_) if fs::read(&path).is_ok_and(|held| held == text.as_bytes()) => continue,
            Ok(_) => Some(io::Error::other(
                "it holds something else; choose another --to, or add --force",
            )),
        };
        if let Some(obstacle) = obstacle {
            return Err(Error::io("write", &path)(obstacle));
        }
        changed.push((path, text));
    }
    for (path, text) in changed {
        let folder = path.parent().unwrap_or(to);
        fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
        let unfinished = folder.join(format!(".unfinished-{}", std::process::id()));
        write_whole(&path, &text, &unfinished)?;
    }
    Ok(())
}

/// An input file and an answer file for each case, under distinct ASCII names, as Kattis demands.
fn pairs(
    cases: &[Exported],
    answer_extension: &str,
    folder: impl Fn(&Exported) -> PathBuf,
) -> Vec<(PathBuf, String)> {
    let (mut files, mut taken) = (Vec::new(), HashSet::new());
    for case in cases {
        let stem = file_name(&case.name.replace(|letter: char| !letter.is_ascii(), "-"));
        let (mut name, mut number) = (stem.clone(), 1);
        while !taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        let path = folder(case).join(name);
        files.push((path.with_extension("in"), case.input.clone()));
        files.push((
            path.with_extension(answer_extension),
            format!("{}\n", case.answer),
        ));
    }
    files
}
