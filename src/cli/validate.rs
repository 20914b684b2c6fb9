//! `gridcheck validate`

use std::path::PathBuf;

use super::part_args::PartArgs;
use super::target::Target;
use super::{Exit, Failure, console};
use crate::task::Purpose;
use crate::text::printable;

/// Say which constraint an input breaks
///
/// It takes the same forms as `solve`, and notes where the judge's own format would differ.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck validate snake --strict cases/*.in")]
pub(super) struct Args {
    /// A statement, a problem folder, a contest package or a built-in problem
    problem: Target,
    /// The inputs [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take only the judge's own format, byte for byte
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    parts: PartArgs,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    // Read before Ctrl-C is taken over, so that it still ends the wait for a paste.
    let pasted = args.files.is_empty().then(|| args.problem.read_input(None));
    let files = args
        .files
        .iter()
        .map(|file| args.problem.read_input(Some(file)));
    let task = args.problem.open(Purpose::Validate, &args.parts, &[])?;
    let (mut workers, mut exit) = (task.worker()?, Exit::Well);
    for input in pasted.into_iter().chain(files) {
        let said = input.and_then(|input| Ok(task.validate(&mut workers, &input, args.strict)?));
        exit = exit.max(match said {
            Ok(said) => {
                let (Ok(text) | Err(text)) = &said;
                console::print(&(printable(text.trim_end_matches('\n')) + "\n"))?;
                said.map_or(Exit::Found, |_| Exit::Well)
            }
            Err(failure) => failure.go_on()?,
        });
    }
    Ok(exit)
}
