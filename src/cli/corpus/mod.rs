//! `gridcheck corpus`

/// `with_subject!(&target, &folder_args, &solutions, |subject| body)` evaluates `body` with the problem as a
/// [`Subject`].
macro_rules! with_subject {
    ($target:expr, $folder:expr, $solutions:expr, |$subject:ident| $body:expr) => {
        match $target {
            Target::Builtin(id) => crate::problems::with_builtin!(*id, |problem| {
                let $subject = &mut super::builtin_subject(problem);
                $body
            }),
            Target::Folder(path) => {
                let $subject = &mut super::folder_subject(path, $folder, $solutions)?;
                $body
            }
        }
    };
}

mod add;
mod build;
mod export;
mod kept;
mod replay;
mod source;

use std::path::{Path, PathBuf};

use super::folder::FolderArgs;
use super::{Exit, Failure, console};
use crate::corpus::curate::Subject;
use crate::corpus::{self, Store, Writer};
use crate::engine::Pure;
use crate::folder::Folder;
use crate::problems::Builtin;

pub(super) use kept::try_kept;

pub(super) const DEFAULT_DIR: &str = "corpus";

/// Keep cases with their answers, check them, and export them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck corpus export snake --format oj --to test")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Build(build::Args),
    Add(add::Args),
    Replay(replay::Args),
    Export(export::Args),
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    match args.command {
        Command::Build(args) => build::run(&args),
        Command::Add(args) => add::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Export(args) => export::run(&args),
    }
}

impl From<corpus::Error> for Failure {
    fn from(error: corpus::Error) -> Self {
        Self::new(error)
    }
}

/// A search for a solution's counterexample tries the built-in corpus too.
fn builtin_subject<P: Builtin>(problem: P) -> Pure<P> {
    let mut fixed = problem.samples_and_extremes();
    fixed.extend(corpus::builtin_cases(problem));
    Pure::starting_with(problem, fixed)
}

fn folder_subject(
    path: &Path,
    args: &FolderArgs,
    solutions: &[PathBuf],
) -> Result<Folder, Failure> {
    let folder = args.open(path, solutions)?;
    folder.notes().iter().for_each(|note| console::note(note));
    Ok(folder)
}

/// Opens `store` for writing.
fn writer<'a>(subject: &impl Subject, store: &'a Store) -> Result<Writer<'a>, Failure> {
    Ok(store.writer(|kept| Some(subject.print(&subject.parse(&kept.input).ok()?)))?)
}
