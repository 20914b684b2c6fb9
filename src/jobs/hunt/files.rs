//! The SOLUTION arguments.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::engine::Error;
use crate::runner::{digest, is_in_other_language, is_source_file, language_names};
use crate::task::formats::package::is_submission;
use crate::text::decode_lossy;

/// Folders that tools fill with sources of their own.
const NOT_SOLUTIONS: [&str; 4] = ["node_modules", "__pycache__", "__MACOSX", "venv"];

/// `paths`, with each folder replaced by the source files in and under it, in the order of their names.
pub(crate) fn solution_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() || is_submission(path) {
            files.push(path.clone());
            continue;
        }
        let (before, shown) = (files.len(), path.display());
        add_sources(path, &mut files)
            .map_err(|error| Error::Harness(format!("cannot read {shown}: {error}")))?;
        if files.len() == before {
            return Err(Error::Harness(format!(
                "{shown} holds no source file in {}",
                language_names()
            )));
        }
    }
    Ok(files)
}

/// Tells one version of a source from another, on any machine. `None` if it cannot be read.
pub(crate) fn source_digest(path: &Path) -> Option<String> {
    let is_small_file = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() < 1 << 25);
    let bytes = is_small_file.then(|| fs::read(path))?.ok()?;
    Some(digest(&decode_lossy(&bytes)))
}

fn add_sources(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (name, path) = (entry.file_name(), entry.path());
        if name.as_encoded_bytes().starts_with(b".")
            || NOT_SOLUTIONS.iter().any(|skipped| name == *skipped)
        {
            continue;
        }
        // Links to folders are not followed, as they may form a loop.
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        if is_folder && is_submission(&path) {
            files.push(path);
            continue;
        }
        let is_unreadable = is_folder && add_sources(&path, files).is_err();
        // An unreadable folder gets a row of its own, as does a file that cannot be run.
        let is_solution = is_source_file(&path) || is_in_other_language(&path);
        if is_unreadable || (is_solution && !path.is_dir()) {
            files.push(path);
        }
    }
    Ok(())
}
