//! `gridcheck solve`

use std::path::{Path, PathBuf};

use super::folder::FolderArgs;
use super::input::Input;
use super::target::Target;
use super::{Exit, Failure, console, folder};
use crate::explain::Explain;
use crate::problems::with_builtin;

/// Print the answer to an input
///
/// The input may be pasted from a statement, from code or from a spreadsheet. For distancing it may have one to five rooms.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '[[-1,-1],[-1,3]]' | gridcheck solve ladders")]
pub(super) struct Args {
    /// A built-in problem or a problem folder
    problem: Target,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Which of a built-in problem's solvers answers [default: fast]
    #[arg(long, value_enum)]
    solver: Option<Solver>,
    #[command(flatten)]
    folder: FolderArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Solver {
    /// The optimized solver
    Fast,
    /// The reference, which reads like the statement
    Naive,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let file = args.file.as_deref().filter(|&path| path != Path::new("-"));
    match &args.problem {
        Target::Builtin(id) => with_builtin!(*id, |problem| solve(problem, file, args.solver)),
        Target::Folder(path) if args.solver == Some(Solver::Fast) => Err(Failure::cannot(
            "use the fast solver of",
            path,
            "a problem folder answers with its reference; leave out --solver",
        )),
        Target::Folder(path) => folder::solve(path, file, &args.folder),
    }
}

fn solve<P: Explain>(
    problem: P,
    file: Option<&Path>,
    solver: Option<Solver>,
) -> Result<Exit, Failure> {
    let question = Input::read(file)?.parse(P::ABOUT.name, |text| problem.read_question(text))?;
    let answer = match solver.unwrap_or(Solver::Fast) {
        Solver::Fast => problem.answer(&question, P::fast),
        Solver::Naive => problem.answer(&question, P::reference),
    };
    console::print(&(answer + "\n"))?;
    Ok(Exit::Well)
}
