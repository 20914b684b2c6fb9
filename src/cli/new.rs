//! `gridcheck new`

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::part_args::PartArgs;
use super::target::Target;
use super::{Exit, Failure, console};
use crate::report::json::shell_words;
use crate::statement::checker_starter;
use crate::task::Purpose;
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

/// Write a small problem folder, or a checker, to start from
///
/// It has a statement, and a reference and a wrong solution in Python.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck new mine\n  gridcheck hunt mine mine/solution.py")]
pub(super) struct Args {
    /// Where to write it: a folder that is absent or empty, or a new file for a checker
    #[arg(value_name = "PATH")]
    dir: PathBuf,
    /// Write a generator and a validator in place of the statement
    #[arg(long)]
    programs: bool,
    /// Write only a checker in Python, which reads the input of this statement or folder
    #[arg(long, value_name = "PROBLEM", conflicts_with = "programs")]
    checker_for: Option<Target>,
}

fn write_checker(path: &Path, problem: &Target) -> Result<Exit, Failure> {
    let cannot =
        |why: &dyn ToString| Failure::cannot("write a checker into", path, why.to_string());
    if path.extension() != Some("py".as_ref()) {
        return Err(cannot(&"its name must end with .py"));
    }
    let task = problem.open(Purpose::Describe, &PartArgs::default(), &[])?;
    let facts = task.facts();
    let Some(sources) = &facts.sources else {
        return Err(cannot(
            &"--checker-for takes a statement or a problem folder",
        ));
    };
    let text = checker_starter(facts.statement.as_deref(), &sources.common_part.refusals);
    let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| cannot(&error))?;
    let flag = shell_words(&["--checker", &path.to_string_lossy()]);
    console::print(&printable(&format!(
        "Wrote {}. Assert at its end what makes an answer right, and then hunt with {flag}\n",
        path.display()
    )))?;
    Ok(Exit::Well)
}

pub(super) fn run(
    Args {
        dir,
        programs,
        checker_for,
    }: Args,
) -> Result<Exit, Failure> {
    if let Some(problem) = &checker_for {
        return write_checker(&dir, problem);
    }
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
