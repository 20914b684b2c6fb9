//! `gridcheck verify --exhaustive`

use super::search_args::SearchArgs;
use super::{Exit, Failure, progress};
use crate::engine::exhaust::{self, Exhaustive, Space};
use crate::engine::{Plan, Shard};
use crate::problems::{Builtin, BuiltinId, with_builtin};
use crate::report::json::Report;

pub(super) fn verify(id: BuiltinId, args: &SearchArgs) -> Result<Exit, Failure> {
    let report = with_builtin!(id, |problem| check(problem, args))?;
    args.print(report)
}

fn check<P: Builtin + Exhaustive>(problem: P, args: &SearchArgs) -> Result<Report, Failure> {
    let (name, space) = (P::ABOUT.name, problem.space());
    let plan = Plan {
        jobs: args.jobs.map_or(0, usize::from),
        shard: args.shard.unwrap_or(Shard::WHOLE),
        ..Plan::new(0, space.count())
    };
    let (finding, answers) =
        progress::watch(name, Some(exhaust::share(&space, &plan)), |progress| {
            exhaust::run(problem, &space, &plan, progress)
        })?;
    let report = Report::exhaustive(name, space.covers(), &plan, &finding, answers);
    Ok(report)
}
