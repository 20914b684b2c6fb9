//! `gridcheck corpus`

mod add;
mod build;
mod checked;
mod export;
mod kept;
mod package;
mod replay;

use super::{Exit, Failure};
use crate::corpus::{self, Store, Writer};
use crate::task::Task;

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

/// Opens `store` for writing.
fn writer<'a>(task: &dyn Task, store: &'a Store) -> Result<Writer<'a>, Failure> {
    Ok(store.writer(|kept| Some(task.print(&task.parse(&kept.input).ok()?)))?)
}
