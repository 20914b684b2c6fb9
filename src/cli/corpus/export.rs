//! `gridcheck corpus export`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::source::SourceArgs;
use crate::cli::part_args::PartArgs;
use crate::cli::target::Target;
use crate::cli::{Exit, Failure, console};
use crate::corpus::export::{self, Exported, Format};
use crate::task::Purpose;
use crate::text::printable;
use crate::text::words::counted;

/// Write the kept cases as another tool expects them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck corpus export snake --format oj --to test")]
pub(super) struct Args {
    /// A statement, a problem folder or a built-in problem
    problem: Target,
    /// The layout to write
    #[arg(long, value_name = "F")]
    format: Format,
    /// A folder; for `lines` a file, or - for standard output
    #[arg(long, value_name = "PATH")]
    to: PathBuf,
    /// Replace files that hold something else
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    parts: PartArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    if args.to == Path::new("-") && args.format != Format::Lines {
        return Err(Failure::new(
            "only --format lines can go to standard output; give --to a folder",
        ));
    }
    let task = &*args.problem.open_aloud(Purpose::Curate, &args.parts, &[])?;
    let source = args.source.open(&task.facts().corpus_name)?;
    let checked = source.check(task)?;
    let samples: Vec<String> = task.samples().iter().map(|case| task.print(case)).collect();
    let (mut cases, mut seen) = (Vec::new(), HashSet::new());
    for (kept, examined) in &checked.sound {
        let input = task.print(&examined.case);
        if seen.insert(input.clone()) {
            cases.push(Exported {
                name: kept.name.clone(),
                is_sample: samples.contains(&input),
                answer: examined.expected.clone(),
                input,
            });
        }
    }
    if cases.is_empty() {
        return Err(Failure::new(format!(
            "{} holds no sound case to export",
            source.place
        )));
    }
    cases.sort_by_key(|case| !case.is_sample);

    if args.format == Format::Lines && cases.iter().any(|case| case.input.lines().count() > 1) {
        console::note(
            "each case's lines are joined by spaces, which suits only a solution that reads tokens",
        );
    }
    if args.to == Path::new("-") {
        console::print_data(export::lines(&cases).as_bytes())?;
    } else {
        export::write(&cases, args.format, &args.to, args.force)?;
        let (count, to) = (counted(cases.len() as u64, "case"), args.to.display());
        console::print(&printable(&format!(
            "Wrote {count} from {} to {to}\n",
            source.place
        )))?;
    }
    match checked.flawed as u64 {
        0 => Ok(Exit::Well),
        flawed => Err(Failure::new(format!(
            "the export lacks {}",
            counted(flawed, "case")
        ))),
    }
}
