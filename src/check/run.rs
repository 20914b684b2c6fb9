//! One whole check, for every entry point: kept cases, the search, and the report.

use std::path::Path;
use std::time::Duration;

use super::case::{Case, Origin, release_unused, typed};
use super::isolation::{self, Isolation, Turn};
use super::kept::Corpus;
use super::result::{Failure, Summary};
use super::search::{SHRINK_TIME, Search};
use super::settings::{Settings, replay_line, running_package};
use super::solver::Solver;
use super::subject::{Form, Subject};
use crate::engine::{catch, fresh_seed, is_catching, on_large_stack};
use crate::text::printable;

/// A short time budget should not leave a failure unshrunk.
const LEAST_SHRINK_TIME: Duration = Duration::from_secs(10);

/// `C` is the type of the subject's cases.
pub(super) fn run<C: Clone + 'static>(subject: &dyn Subject) -> Result<Summary, Failure<C>> {
    let own = |case: Case| Some(typed::<C>(&*subject.value(&case).ok()?).clone());
    let result = run_erased(subject).map_err(|failure| on_large_stack(|| failure.map(&own)));
    release_unused();
    result
}

fn run_erased(subject: &dyn Subject) -> Result<Summary, Failure<Case>> {
    let name = subject.name();
    match isolation::turn(subject) {
        Turn::Run => {}
        Turn::Recall(result) => return result,
        Turn::Serve => isolation::serve(subject),
    }
    let resolved = subject.settings().with_environment();
    let given = resolved.as_ref().unwrap_or(subject.settings()).seed;
    let seed = given.unwrap_or_else(fresh_seed);
    // A check inside another changes with the outer case, so nothing that it kept would replay.
    let package = running_package().filter(|_| !is_catching());
    let checked = resolved.and_then(|settings| {
        let isolation = settings
            .timeout
            .map(|limit| Isolation::new(name, limit, settings.hang_limit));
        let isolation = isolation.transpose()?;
        catch(|| {
            on_large_stack(|| {
                check(
                    subject,
                    &settings,
                    seed,
                    package.as_deref(),
                    isolation.as_ref(),
                )
            })
        })
        .unwrap_or_else(|panic| Err(format!("the problem's own code {panic}")))
    });
    let result = checked.unwrap_or_else(|cause| Err(Failure::not_done(name, seed, &cause)));
    isolation::remember(subject, &result);
    result
}

/// The error says why the check could not be done.
fn check(
    subject: &dyn Subject,
    settings: &Settings,
    seed: u64,
    package: Option<&Path>,
    isolation: Option<&Isolation>,
) -> Result<Result<Summary, Failure<Case>>, String> {
    print_samples(subject, seed, settings.samples)?;
    let own = subject.fixed_cases().into_iter().enumerate();
    let own = Vec::from_iter(own.map(|(place, value)| Origin::Fixed(place, value)));
    let dir = settings.corpus.dir(package);
    let mut corpus = Corpus::new(subject, dir.as_deref(), Some(settings.keeper()));
    let kept = corpus.load(subject, &own, settings.hang_limit)?;
    let fixed = Vec::from_iter(kept.into_iter().chain(own).map(Case::from));

    let budget = settings.time_budget;
    let mut solver = Solver::new(subject, isolation);
    // A problem's own cases serve many solvers, and each may assume what it needs.
    if subject.form() != Form::Problem {
        solver.must_judge = &fixed;
    }
    let search = Search {
        solver,
        settings,
        corpus: &corpus,
        seed,
        shrink_time: budget.map_or(SHRINK_TIME, |time| time.max(LEAST_SHRINK_TIME)),
        replay: Some(replay_line(seed)),
    };
    let summary = match search.run(&fixed).map_err(|error| error.to_string())? {
        Ok(coverage) => Summary::new(subject.name(), seed, coverage),
        Err(failure) => return Ok(Err(failure)),
    };
    if summary.cases() == 0 {
        return Err("`assume` rejected every case that was tried".to_owned());
    }
    if let Some(case) = search.solver.unjudged.get() {
        return Err(corpus.advice_on_rejected(subject, case));
    }
    let mut required = settings.required.iter();
    match required.find(|label| summary.reached(label) == 0) {
        Some(label) => Err(format!(
            "no case reached the required label {label:?}. Without that it would be\n{summary}"
        )),
        None => Ok(Ok(summary)),
    }
}

fn print_samples(subject: &dyn Subject, seed: u64, count: u64) -> Result<(), String> {
    for number in 0..count {
        let case = subject.make(&Origin::Seeded { seed, number });
        let text = subject.print(&*case.map_err(|why| why.to_string())?);
        let text = text.trim_end();
        let gap = if text.contains('\n') { '\n' } else { ' ' };
        let sample = format!("{}: sample {}:{gap}{text}", subject.name(), number + 1);
        println!("{}", printable(&sample));
    }
    Ok(())
}
