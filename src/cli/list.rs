//! `gridcheck list`

use std::fmt::Write;

use super::target::Target;
use super::{Exit, Failure, console, folder};
use crate::problems::{Builtin, with_builtin};

/// Show the problems with their families and known faults
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck list snake")]
pub(super) struct Args {
    /// Built-in problems or problem folders [default: all built-in problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<Target>,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let mut pages = Vec::new();
    for target in Target::or_all(args.problems) {
        pages.push(match target {
            Target::Builtin(id) => with_builtin!(id, |problem| describe(problem)),
            Target::Folder(path) => folder::describe(&path)?,
        });
    }
    console::print(&pages.join("\n"))?;
    Ok(Exit::Well)
}

fn describe<P: Builtin>(_: P) -> String {
    let about = P::ABOUT;
    let mut text = format!(
        "{}: {} ({} {})\n  Families:\n",
        about.name, about.title, about.judge, about.number
    );
    for family in P::FAMILIES {
        let _ = writeln!(text, "    {:<16}{}", family.name, family.about);
    }
    text += "  Faults:\n";
    for fault in P::FAULTS {
        let _ = writeln!(text, "    {}\n        {}", fault.name, fault.about);
    }
    text
}
