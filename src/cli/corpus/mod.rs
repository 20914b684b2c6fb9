//! `gridcheck corpus`

mod add;
mod build;
mod catch;
mod checked;
mod export;
mod grade;
mod kept;
mod package;
mod replay;
mod survey;
mod trusted;

use std::path::PathBuf;

use super::{Exit, Failure};
use crate::corpus::{self, Store, Writer};
use crate::jobs::class::Student;
use crate::task::Task;

pub(super) use kept::try_kept;

pub(super) const DEFAULT_DIR: &str = "corpus";

/// Keep cases with their answers, check and grade them, and export them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck corpus export snake --format oj --to test")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Build(build::Args),
    Grade(grade::Args),
    Add(add::Args),
    Replay(replay::Args),
    Export(export::Args),
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    match args.command {
        Command::Build(args) => build::run(&args),
        Command::Grade(args) => grade::run(&args),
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

/// The problem's own solutions in `files`, but for those that were `given` too.
fn not_among<'a>(given: &[&Student], files: impl Iterator<Item = &'a PathBuf>) -> Vec<Student> {
    let given = Vec::from_iter(given.iter().map(|it| it.shown.canonicalize().ok()));
    let others = files.filter(|file| !given.contains(&file.canonicalize().ok()));
    others.map(|file| Student::at(file)).collect()
}

/// Opens `store` for writing.
fn writer<'a>(task: &dyn Task, store: &'a Store) -> Result<Writer<'a>, Failure> {
    Ok(store.writer(|kept| Some(task.print(&task.parse(&kept.input).ok()?)))?)
}
