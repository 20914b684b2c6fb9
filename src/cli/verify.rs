//! `gridcheck verify`

use std::time::Duration;

use super::part_args::PartArgs;
use super::search_args::SearchArgs;
use super::target::Target;
use super::{Exit, Failure, progress};
use crate::engine::{Error, Finding, Plan, Shard, fresh_seed};
use crate::jobs;
use crate::report::json::Report;
use crate::task::Purpose;

/// Check the fast solvers against the naive ones, or a problem folder against itself
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck verify snake --cases 1000000 --seed 7")]
pub(super) struct Args {
    /// Statements, problem folders or built-in problems [default: all built-in problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<Target>,
    /// Check every case of a stated space, in place of generated cases
    #[arg(long, conflicts_with_all = ["cases", "time", "seed"])]
    exhaustive: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    parts: PartArgs,
}

pub(super) fn run(mut args: Args) -> Result<Exit, Failure> {
    if !args.exhaustive && args.search.shard.is_none() {
        args.search.seed.get_or_insert_with(fresh_seed);
    }
    let mut exit = Exit::Well;
    let targets = Target::or_all(args.problems.clone());
    for target in &targets {
        let report = if args.exhaustive {
            exhaust(target, &args)?
        } else {
            search(target, &args)?
        };
        exit = exit.max(args.search.print(report, targets.len())?);
        if exit == Exit::Interrupted {
            break;
        }
    }
    Ok(exit)
}

fn search(target: &Target, args: &Args) -> Result<Report, Failure> {
    let (name, mut digest) = (target.name(), None);
    let mut plan = args.search.plan(Duration::ZERO)?;
    let mut verify = || -> Result<_, Error> {
        let task = target.open(Purpose::Judge, &args.parts, &[])?;
        let facts = task.facts();
        plan.time = args.search.time_or(facts.verify_time);
        (plan, digest) = (task.fit(&plan), facts.digest.clone());
        let programs = task.own_programs()?;
        let mut finding = progress::watch_plan(&name, &plan, |progress| {
            jobs::verify::verify(&*task, programs, &plan, progress)
        })?;
        finding.notes.extend_from_slice(&facts.notes);
        Ok(finding)
    };
    let finding = verify().or_else(Finding::of_error)?;
    let mut command = ["gridcheck", "verify", &name].map(str::to_owned).to_vec();
    let flags = target.own_flags(&args.parts);
    command.extend(flags.iter().map(|flag| flag.to_string_lossy().into_owned()));
    Ok(Report {
        digest,
        ..Report::new(&name, &command, &plan, &finding)
    })
}

fn exhaust(target: &Target, args: &Args) -> Result<Report, Failure> {
    let (name, task) = (
        target.name(),
        target.open(Purpose::Describe, &args.parts, &[])?,
    );
    let mut plan = Plan {
        jobs: args.search.jobs.map_or(0, usize::from),
        shard: args.search.shard.unwrap_or(Shard::WHOLE),
        ..Plan::new(0, 0)
    };
    let all = task.exhaustive(&plan)?;
    plan.cases = Some(all.count);
    let (finding, answers) = progress::watch(&name, Some(all.share), all.run)?;
    Ok(Report::exhaustive(
        &name, all.covers, &plan, &finding, answers,
    ))
}
