//! `gridcheck validate`

use std::path::{Path, PathBuf};

use super::folder::FolderArgs;
use super::input::Input;
use super::target::Target;
use super::{Exit, Failure, console, folder};
use crate::Problem;
use crate::problems::with_builtin;
use crate::text::{differences, first_difference, printable};

/// Say which constraint an input breaks
///
/// It takes the same forms as `solve`, and notes where the judge's own format would differ.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck validate snake --strict cases/*.in")]
pub(super) struct Args {
    /// A built-in problem or a problem folder
    problem: Target,
    /// The inputs [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take only the judge's own format, byte for byte
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    folder: FolderArgs,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    match &args.problem {
        Target::Builtin(id) => with_builtin!(*id, |problem| validate(&problem, &args)),
        // A folder's own validator decides how strict it is.
        Target::Folder(path) => folder::validate(path, &args.files, &args.folder),
    }
}

fn validate(problem: &impl Problem, args: &Args) -> Result<Exit, Failure> {
    let mut files: Vec<Option<&Path>> = args.files.iter().map(|file| Some(&**file)).collect();
    if files.is_empty() {
        files.push(None);
    }
    let mut exit = Exit::Well;
    for file in files {
        exit = exit.max(match Input::read(file) {
            Ok(input) => {
                let (verdict, exit) = match check(problem, &input, args.strict) {
                    Ok(verdict) => (verdict, Exit::Well),
                    Err(refusal) => (refusal.message, Exit::Found),
                };
                console::print(&(printable(&verdict) + "\n"))?;
                exit
            }
            Err(failure) => {
                console::error(&failure.message);
                failure.exit
            }
        });
    }
    Ok(exit)
}

/// What to say of a valid input, or why it is invalid.
fn check(problem: &impl Problem, input: &Input, strict: bool) -> Result<String, Failure> {
    let clean = problem.print(&input.case(problem)?);
    if input.bytes == clean.as_bytes() {
        return Ok(format!("{}: valid", input.name));
    }
    let text = input.text().map_err(|error| input.refusal(&error))?;
    let kinds = differences(&input.bytes, &text, &clean).join("; ");
    let note = format!("Note: unlike the judge's own format, it has: {kinds}.");
    if strict {
        let refusal = input.refusal(&first_difference(&text, &clean));
        return Err(Failure::new(format!("{}\n{note}", refusal.message)));
    }
    Ok(format!("{}: valid\n{note}", input.name))
}
