//! One problem's folder on disk.
//!
//! Every file appears whole, by a rename, and a case's files appear in the order `.in`, `.ans`,
//! `.about`. Each state on the way is a sound case, as if dropped in by hand. So a kill or a full
//! disk damages nothing, and readers need no lock. Writers take turns.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::contents::{EXTENSIONS, FORMAT_FILE, case_name, format_line};
use super::names::{file_name, tagged};
use super::record::{Record, catch_lines, checksum, one_line};
use super::{Contents, Error, Files, Kept};
use crate::text::decode_unicode;

const MOST_FILE_BYTES: u64 = 256 << 20;
/// Only the holder of the lock writes it, so the next writer clears what a kill left.
const UNFINISHED_FILE: &str = ".unfinished";

/// The folder `DIR/PROBLEM`. It is created when the first case is kept.
#[derive(Clone, Debug)]
pub(crate) struct Store {
    pub(super) folder: PathBuf,
}

/// A case to keep.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NewCase {
    /// Any text; it is made safe and unique. See [`tagged`].
    pub name: String,
    pub input: String,
    /// Without a final line end.
    pub answer: String,
    pub why: String,
    /// The faults and solutions that fail on it.
    pub catches: Vec<String>,
    /// The path of the trusted solution, if that gave the answer in the reference's place.
    pub answered_by: Option<String>,
}

/// Where a case is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Saved {
    /// The `.in` file.
    pub path: PathBuf,
    /// False if an equal input was there already.
    pub is_new: bool,
}

impl Store {
    pub fn new(dir: &Path, problem: &str) -> Self {
        Self {
            folder: dir.join(file_name(problem)),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The `.in` file of the case `name`.
    pub fn input_path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.in"))
    }

    /// The names of all that the folder holds. One that does not exist holds nothing.
    pub(super) fn listing(&self) -> Result<BTreeSet<OsString>, Error> {
        match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(BTreeSet::new()),
            entries => entries
                .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect())
                .map_err(Error::io("read", &self.folder)),
        }
    }

    /// Writes nothing.
    pub fn read(&self) -> Result<Contents, Error> {
        let (mut files, mut names) = (Files::new(), BTreeSet::new());
        for file in self.listing()? {
            if let Some(file) = file.to_str() {
                names.extend(case_name(file).map(str::to_owned));
            } else {
                let cause = "its name is not UTF-8; rename it".to_owned();
                files.insert(file.to_string_lossy().into_owned(), Err(cause));
            }
        }
        // Against the order of writing, so that a case being written never seems to lack its input.
        let wanted = names.iter().flat_map(|name| {
            let extensions = EXTENSIONS.iter().rev();
            extensions.map(move |extension| format!("{name}.{extension}"))
        });
        for file in wanted.chain([FORMAT_FILE.to_owned()]) {
            let path = self.folder.join(&file);
            match read_file(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => {}
                read => drop(files.insert(file, read.map_err(|error| error.to_string()))),
            }
        }
        Contents::read(&self.folder, &files)
    }

    /// The visible files and folders that are no part of a case, in the order of their names.
    pub fn strays(&self) -> Vec<String> {
        let names = self.listing().into_iter().flatten();
        let names = names.map(|name| name.display().to_string());
        let is_stray = |name: &String| {
            !name.starts_with('.') && name != FORMAT_FILE && case_name(name).is_none()
        };
        names.filter(is_stray).collect()
    }

    /// Keeps one case, unless the very same text is kept already.
    pub fn keep(&self, case: &NewCase) -> Result<Saved, Error> {
        self.writer(|_| None)?.keep(case)
    }

    /// Waits for other writers. `canonical` rewrites a kept input as its problem would print it,
    /// so that a hand-dropped input counts as equal however it is spaced.
    pub fn writer(
        &self,
        mut canonical: impl FnMut(&Kept) -> Option<String>,
    ) -> Result<Writer<'_>, Error> {
        let lock = self.lock()?;
        let Contents { cases, damaged } = self.read()?;
        let names = cases.iter().map(|case| &case.name);
        let names = names.chain(damaged.iter().map(|case| &case.name));
        let mut writer = Writer {
            store: self,
            _lock: lock,
            taken: names.map(|name| name.to_lowercase()).collect(),
            by_input: HashMap::new(),
        };
        for case in cases {
            let input = canonical(&case).unwrap_or_else(|| case.input.clone());
            writer.by_input.entry(input).or_insert(case);
        }
        if !self.folder.join(FORMAT_FILE).exists() {
            self.write(FORMAT_FILE, &format_line())?;
        }
        Ok(writer)
    }

    /// Creates the folder, and waits for other writers.
    pub(super) fn lock(&self) -> Result<File, Error> {
        fs::create_dir_all(&self.folder).map_err(Error::io("create", &self.folder))?;
        let locked = |file: File| file.lock().map(|()| file);
        // Locking the folder itself leaves no file behind, but Windows and NFS do not allow it.
        let lock = File::open(&self.folder).and_then(locked).or_else(|_| {
            let mut options = File::options();
            options.create(true).write(true).truncate(false);
            options.open(self.folder.join(".lock")).and_then(locked)
        });
        lock.map_err(Error::io("lock", &self.folder))
    }

    pub(super) fn write(&self, file: &str, text: &str) -> Result<(), Error> {
        let unfinished = self.folder.join(UNFINISHED_FILE);
        write_whole(&self.folder.join(file), text, &unfinished)
    }
}

/// Writes all of `text` to `path` or none of it, by way of the file `unfinished` beside it.
pub(super) fn write_whole(
    path: &Path,
    text: impl AsRef<[u8]>,
    unfinished: &Path,
) -> Result<(), Error> {
    // Usually there is nothing to remove, and any other failure shows in the next step.
    let clear = || drop(fs::remove_file(unfinished));
    clear();
    File::create_new(unfinished)
        .and_then(|mut out| out.write_all(text.as_ref()).and_then(|()| out.sync_all()))
        .and_then(|()| fs::rename(unfinished, path))
        .inspect_err(|_| clear())
        .map_err(Error::io("write", path))
}

/// The one who may write to a store, until it is dropped.
pub(crate) struct Writer<'a> {
    store: &'a Store,
    _lock: File,
    /// In lower case, as some file systems do not tell cases apart.
    taken: HashSet<String>,
    by_input: HashMap<String, Kept>,
}

impl Writer<'_> {
    /// Keeps `case`. An equal input that is kept already only gains the files and the `catches`
    /// that it lacks.
    pub fn keep(&mut self, case: &NewCase) -> Result<Saved, Error> {
        let is_new = !self.by_input.contains_key(&case.input);
        if is_new {
            let name = self.free_name(case);
            self.store.write(&format!("{name}.in"), &case.input)?;
            let kept = Kept {
                name,
                input: case.input.clone(),
                answer: None,
                why: None,
                catches: Vec::new(),
                answered_by: None,
            };
            self.by_input.insert(case.input.clone(), kept);
        }
        let kept = self.by_input.get_mut(&case.input);
        let kept = kept.expect("the input was found or has just been inserted");
        complete(self.store, kept, case)?;
        let path = self.store.input_path(&kept.name);
        Ok(Saved { path, is_new })
    }

    fn free_name(&mut self, case: &NewCase) -> String {
        let with_tag = tagged(&case.name, &case.input);
        let numbered = (2_u64..).map(|number| format!("{with_tag}-{number}"));
        let first_choices = [file_name(&case.name), with_tag.clone()];
        let mut names = first_choices.into_iter().chain(numbered);
        let name = names.find(|name| self.taken.insert(name.to_lowercase()));
        name.expect("the numbers do not run out")
    }
}

/// Writes what `kept` lacks of `case`, and replaces nothing that it has.
fn complete(store: &Store, kept: &mut Kept, case: &NewCase) -> Result<(), Error> {
    let about_file = format!("{}.about", kept.name);
    let about_path = store.folder.join(&about_file);
    let about = match kept.why {
        Some(_) => decode_unicode(&read_file(&about_path).map_err(Error::io("read", &about_path))?),
        None => None,
    };
    let answer_sum = checksum(&case.answer);
    let record = about.as_deref().and_then(|text| Record::parse(text).ok());
    if kept.answer.is_none() && record.is_none_or(|record| record.answer == answer_sum) {
        store.write(&format!("{}.ans", kept.name), &format!("{}\n", case.answer))?;
        kept.answer = Some(case.answer.clone());
    }

    let mut catches: Vec<String> = case.catches.iter().map(|name| one_line(name)).collect();
    catches.retain(|name| !kept.catches.contains(name));
    match about {
        Some(_) if catches.is_empty() => {}
        // Appending keeps the user's own comments.
        Some(about) => {
            let longer = format!("{}\n{}", about.trim_end(), catch_lines(&catches));
            store.write(&about_file, &longer)?;
        }
        // A hand-written answer that differs gets no checksum.
        None if kept.answer.as_ref() != Some(&case.answer) => return Ok(()),
        None => {
            let record = Record {
                answered_by: case.answered_by.as_deref().map(one_line),
                ..Record::new(&kept.input, &case.answer, &case.why, &catches)
            };
            store.write(&about_file, &record.print())?;
            kept.why = Some(record.why);
        }
    }
    kept.catches.extend(catches);
    Ok(())
}

pub(super) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    if metadata.len() > MOST_FILE_BYTES {
        let limit = MOST_FILE_BYTES >> 20;
        return Err(io::Error::other(format!("it is larger than {limit} MB")));
    }
    let mut bytes = Vec::new();
    let mut file = File::open(path)?.take(MOST_FILE_BYTES);
    file.read_to_end(&mut bytes).map(|_| bytes)
}
