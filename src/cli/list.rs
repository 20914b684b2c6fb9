//! `gridcheck list`

use super::part_args::PartArgs;
use super::target::Target;
use super::{Exit, Failure, console};
use crate::task::Purpose;

/// Show the problems with their families and known faults
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck list snake")]
pub(super) struct Args {
    /// Statements, problem folders, contest packages or built-in problems [default: all built-in problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<Target>,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let mut pages = Vec::new();
    for target in Target::or_all(args.problems) {
        let task = target.open(Purpose::Describe, &PartArgs::default(), &[])?;
        pages.push(task.facts().description.clone());
    }
    console::print(&pages.join("\n"))?;
    Ok(Exit::Well)
}
