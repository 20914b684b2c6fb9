//! `gridcheck solve FOLDER` and `gridcheck validate FOLDER`

use std::path::{Path, PathBuf};

use super::{Exit, Failure, FolderArgs, console};
use crate::cli::input::Input;
use crate::engine::Oracle;
use crate::folder::{Purpose, as_case};
use crate::report::words::indented;
use crate::runner::{MB, Start};
use crate::text::printable;

/// As much as a generator may print.
const MOST_BYTES: u64 = 64 * MB;

/// `file` is `None` for standard input.
pub(in crate::cli) fn solve(
    path: &Path,
    file: Option<&Path>,
    args: &FolderArgs,
) -> Result<Exit, Failure> {
    let (name, input) = read(file)?;
    let folder = args.open_for(Purpose::Solve, path, &[])?;
    let mut workers = folder.worker()?;
    if let Some(why) = folder.objection(&mut workers, &input)? {
        return Err(Failure::new(refusal(&name, &why)));
    }
    let answer = folder.answer(&mut workers, &input, Start::Fresh)?;
    console::print_data((answer + "\n").as_bytes())?;
    Ok(Exit::Well)
}

/// No files means standard input.
pub(in crate::cli) fn validate(
    path: &Path,
    files: &[PathBuf],
    args: &FolderArgs,
) -> Result<Exit, Failure> {
    let files: Vec<Option<&Path>> = files.iter().map(|file| Some(&**file)).collect();
    // Read before Ctrl-C is taken over, so that it still ends the wait for a paste.
    let pasted = files.is_empty().then(|| read(None));
    let folder = args.open_for(Purpose::Validate, path, &[])?;
    let mut workers = folder.worker()?;
    let mut exit = Exit::Well;
    for input in pasted.into_iter().chain(files.into_iter().map(read)) {
        let judged =
            input.and_then(|(name, input)| Ok((folder.objection(&mut workers, &input)?, name)));
        match judged {
            Ok((None, name)) => console::print(&format!("{}: valid\n", printable(&name)))?,
            Ok((Some(why), name)) => {
                console::print(&printable(&refusal(&name, &why)))?;
                exit = exit.max(Exit::Found);
            }
            Err(failure) if failure.exit == Exit::Interrupted => return Err(failure),
            Err(failure) => {
                console::error(&failure.message);
                exit = exit.max(failure.exit);
            }
        }
    }
    Ok(exit)
}

fn refusal(name: &str, why: &str) -> String {
    format!("{name}: invalid. The validator says:\n{}", indented(why))
}

/// The input's name and its text.
pub(in crate::cli) fn read(file: Option<&Path>) -> Result<(String, String), Failure> {
    let Input { name, bytes } = Input::read_up_to(file, MOST_BYTES)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(Failure::cannot(
            "read",
            Path::new(&name),
            "it is over 64 MB",
        ));
    }
    Ok((name, as_case(&bytes)))
}
