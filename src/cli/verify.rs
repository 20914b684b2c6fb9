//! `gridcheck verify`

use std::time::Duration;

use super::folder::FolderArgs;
use super::search_args::SearchArgs;
use super::target::Target;
use super::{Exit, Failure, exhaustive, folder, progress};
use crate::engine::{self, Closure, Plan, Pure, fresh_seed};
use crate::problems::{Builtin, with_builtin};
use crate::report::json::Report;

/// For each problem.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Check the fast solvers against the naive ones, or a problem folder against itself
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck verify snake --cases 1000000 --seed 7")]
pub(super) struct Args {
    /// Built-in problems or problem folders [default: all built-in problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<Target>,
    /// Check every case of a stated space, in place of generated cases
    #[arg(long, conflicts_with_all = ["cases", "time", "seed"])]
    exhaustive: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    folder: FolderArgs,
}

pub(super) fn run(mut args: Args) -> Result<Exit, Failure> {
    if !args.exhaustive && args.search.shard.is_none() {
        args.search.seed.get_or_insert_with(fresh_seed);
    }
    let mut exit = Exit::Well;
    let targets = Target::or_all(args.problems);
    args.search.reports = targets.len();
    for target in targets {
        exit = exit.max(match target {
            Target::Builtin(id) if args.exhaustive => exhaustive::verify(id, &args.search)?,
            Target::Builtin(id) => {
                let plan = args.search.plan(DEFAULT_TIME)?;
                let report = with_builtin!(id, |problem| verify(problem, &plan))?;
                args.search.print(report)?
            }
            Target::Folder(path) if args.exhaustive => {
                return Err(Failure::cannot(
                    "check every case of",
                    &path,
                    "a problem folder has a generator, but no list of all its cases",
                ));
            }
            Target::Folder(path) => folder::verify(&path, &args.search, &args.folder)?,
        });
        if exit == Exit::Interrupted {
            break;
        }
    }
    Ok(exit)
}

fn verify<P: Builtin>(problem: P, plan: &Plan) -> Result<Report, Failure> {
    let name = P::ABOUT.name;
    let fast = Closure(|case: &P::Case| problem.fast(case));
    let finding = progress::watch_plan(name, plan, |progress| {
        engine::run(&Pure::new(problem), &fast, plan, progress)
    })?;
    Ok(Report::new(
        name,
        &["gridcheck", "verify", name],
        plan,
        &finding,
    ))
}
