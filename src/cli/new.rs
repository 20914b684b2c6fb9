//! `gridcheck new`

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use super::target::Target;
use super::{Exit, Failure, console};
use crate::report::json::shell_words;
use crate::text::printable;

/// The manual's examples, so that its tests cover what is written here.
macro_rules! example {
    ($name:literal) => {
        (
            $name,
            include_str!(concat!("../../docs/examples/largest-sum/", $name)),
        )
    };
}

const WITH_STATEMENT: &[(&str, &str)] = &[
    (
        "statement.md",
        include_str!("../../docs/examples/largest-sum.md"),
    ),
    example!("brute.py"),
    example!("solution.py"),
];
const WITH_PROGRAMS: &[(&str, &str)] = &[
    example!("brute.py"),
    example!("gen.py"),
    example!("metadata.yaml"),
    example!("sample_1.in"),
    example!("sample_1.out"),
    example!("solution.py"),
    example!("validator.py"),
];

/// Write a small problem folder to start from
///
/// It has a statement, and a reference and a wrong solution in Python.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck new mine\n  gridcheck hunt mine mine/solution.py")]
pub(super) struct Args {
    /// Where to write it: a folder that is absent or empty
    dir: PathBuf,
    /// Write a generator and a validator in place of the statement
    #[arg(long)]
    programs: bool,
}

pub(super) fn run(Args { dir, programs }: Args) -> Result<Exit, Failure> {
    let (files, next) = match programs {
        true => (
            WITH_PROGRAMS,
            "gen.py and brute.py, and rewrite or delete the rest",
        ),
        false => (
            WITH_STATEMENT,
            "statement.md, and a slow but sure solution in brute.py",
        ),
    };
    let cannot =
        |why: &dyn ToString| Failure::cannot("write a problem into", &dir, why.to_string());
    fs::create_dir_all(&dir).map_err(|error| cannot(&error))?;
    let entries = fs::read_dir(&dir).map_err(|error| cannot(&error))?;
    // Hidden files, such as .git, have no role in a problem.
    if entries
        .flatten()
        .any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        return Err(cannot(&"it is not empty"));
    }
    for (name, text) in files {
        let path = dir.join(name);
        File::create_new(&path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(|error| Failure::cannot("write", &path, error))?;
    }
    let mut problem = dir.to_string_lossy().into_owned();
    if Target::is_reserved(&problem) || problem.starts_with('-') {
        problem.insert_str(0, "./");
    }
    let solution = format!("{}/solution.py", problem.trim_end_matches('/'));
    console::print(&printable(&format!(
        "Wrote {} files. The solution among them is wrong; find out where with:\n  {}\n\
         Then put your own problem in {next}.\n",
        files.len(),
        shell_words(&["gridcheck", "hunt", &problem, &solution])
    )))?;
    Ok(Exit::Well)
}
