//! Reads the files of one problem's folder as cases. Nothing here touches a disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::Error;
use super::record::{Record, checksum};
use crate::text::decode_unicode;

pub(super) const VERSION: u64 = 1;
pub(super) const FORMAT_FILE: &str = "FORMAT";
const FORMAT_PREFIX: &str = "gridcheck corpus format ";
/// The files of one case, in the order in which they are written.
pub(super) const EXTENSIONS: [&str; 3] = ["in", "ans", "about"];

pub(super) fn format_line() -> String {
    format!("{FORMAT_PREFIX}{VERSION}\n")
}

/// Each file's bytes, or why it could not be read, by the file's name.
pub(crate) type Files = BTreeMap<String, Result<Vec<u8>, String>>;

/// All that one problem's folder holds, in the order of the names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contents {
    pub cases: Vec<Kept>,
    pub damaged: Vec<Damaged>,
}

/// A sound case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Kept {
    pub name: String,
    /// Exactly the text that was kept. A hand-dropped file loses only its BOM and its CRs.
    pub input: String,
    /// Without the line end that the file adds. `None` if there is no `.ans` file.
    pub answer: Option<String>,
    /// `None` if there is no `.about` file, as for a case that was dropped in by hand.
    pub why: Option<String>,
    pub catches: Vec<String>,
    /// The path of the trusted solution, if that gave the answer in the reference's place.
    pub answered_by: Option<String>,
}

/// A case that is not what was kept. Its files are never written again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Damaged {
    pub name: String,
    /// Starts with the name of the file at fault, and says what to do.
    pub cause: String,
}

impl fmt::Display for Damaged {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.cause)
    }
}

impl std::error::Error for Damaged {}

impl Contents {
    /// `folder` is only for messages.
    pub fn read(folder: &Path, files: &Files) -> Result<Self, Error> {
        // A folder that was made by hand has no version, and is of format 1.
        if let Some(file) = files.get(FORMAT_FILE) {
            check_version(folder.join(FORMAT_FILE), file)?;
        }
        let names: BTreeSet<&str> = files.keys().filter_map(|file| case_name(file)).collect();
        let mut contents = Self::default();
        for name in names {
            match read_case(name, files) {
                Ok(case) => contents.cases.push(case),
                Err(cause) => contents.damaged.push(Damaged {
                    name: name.to_owned(),
                    cause,
                }),
            }
        }
        Ok(contents)
    }

    pub fn is_empty(&self) -> bool {
        self.cases.is_empty() && self.damaged.is_empty()
    }
}

/// The case that `file` belongs to. Hidden files are the litter of editors and archivers.
pub(super) fn case_name(file: &str) -> Option<&str> {
    let (name, extension) = file.rsplit_once('.')?;
    (!file.starts_with('.') && EXTENSIONS.contains(&extension)).then_some(name)
}

/// The number after `prefix` in the first line of a file.
pub(super) fn version_in(text: &str, prefix: &str) -> Option<u64> {
    let number = text.lines().next()?.strip_prefix(prefix)?;
    number.trim().parse().ok()
}

fn check_version(path: PathBuf, file: &Result<Vec<u8>, String>) -> Result<(), Error> {
    let unreadable = |cause| Error::io("read", &path)(io::Error::other(cause));
    let bytes = file.clone().map_err(unreadable)?;
    match decode_unicode(&bytes).and_then(|text| version_in(&text, FORMAT_PREFIX)) {
        Some(VERSION) => Ok(()),
        Some(version) if version > VERSION => Err(Error::Newer { path, version }),
        _ => Err(Error::UnknownFormat { path }),
    }
}

fn read_case(name: &str, files: &Files) -> Result<Kept, String> {
    let bytes = |extension: &str| match files.get(&format!("{name}.{extension}")) {
        Some(Err(cause)) => Err(format!("{name}.{extension} cannot be read: {cause}")),
        Some(Ok(bytes)) => Ok(Some(bytes.as_slice())),
        None => Ok(None),
    };
    let text = |extension: &str, sum: Option<u64>| {
        let Some(bytes) = bytes(extension)? else {
            return Ok(None);
        };
        // The line end after an answer is the file's, and no part of the answer.
        let own = |text: &str| match text.strip_suffix('\n') {
            Some(answer) if extension == "ans" => answer.to_owned(),
            _ => text.to_owned(),
        };
        let exact = str::from_utf8(bytes).ok().map(own);
        if let Some(exact) = exact.filter(|exact| Some(checksum(exact)) == sum) {
            return Ok(Some(exact));
        }
        match decode_unicode(bytes).as_deref().map(own) {
            None => Err(format!("{name}.{extension} is not UTF-8 text")),
            Some(plain) if sum.is_none_or(|sum| sum == checksum(&plain)) => Ok(Some(plain)),
            Some(_) => Err(format!(
                "{name}.{extension} was changed after it was kept; \
                 restore it, or delete {name}.about to accept the change"
            )),
        }
    };

    let record = text("about", None)?.as_deref().map(Record::parse);
    let record = record.transpose().map_err(|cause| {
        format!("{name}.about is damaged: {cause}; restore it, or delete it and keep the case")
    })?;
    let input = text("in", record.as_ref().map(|record| record.input))?.ok_or_else(|| {
        format!("{name}.in is missing; restore it, or delete the other files of that name")
    })?;
    let answer = text("ans", record.as_ref().map(|record| record.answer))?;
    let answered_by = record.as_ref().and_then(|it| it.answered_by.clone());
    let (why, catches) = record.map(|record| (record.why, record.catches)).unzip();
    Ok(Kept {
        name: name.to_owned(),
        input,
        answer,
        why,
        catches: catches.unwrap_or_default(),
        answered_by,
    })
}
