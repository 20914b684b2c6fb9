//! Saves the draft of a statement in the temporary folder, so that a problem's own files stay as they are.

use std::env;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::corpus::tagged;

/// So many drafts of one statement may have been mended.
const MOST_DRAFTS: usize = 100;

/// `None` if it cannot be written. A file that holds something else is never replaced.
pub(super) fn save(statement: &Path, draft: &str) -> Option<PathBuf> {
    let stem = statement.file_stem()?.to_string_lossy();
    let name = tagged(&format!("{stem}-draft"), draft);
    for number in 1..=MOST_DRAFTS {
        let ending = if number == 1 {
            String::new()
        } else {
            format!("-{number}")
        };
        let path = env::temp_dir().join(format!("{name}{ending}.md"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                let is_file = fs::symlink_metadata(&path).is_ok_and(|it| it.is_file());
                if is_file && fs::read(&path).is_ok_and(|held| held == draft.as_bytes()) {
                    return Some(path);
                }
            }
            created => {
                return created
                    .and_then(|mut file| file.write_all(draft.as_bytes()))
                    .ok()
                    .map(|()| path);
            }
        }
    }
    None
}
