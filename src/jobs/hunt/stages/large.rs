//! The largest inputs that a statement allows.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use rayon::prelude::*;

use super::slowest;
use crate::engine::{Counterexample, Defect, Error, Mode, Outcome, lock};
use crate::jobs::hunt::context::{Hunt, Large};
use crate::jobs::hunt::evidence::{Evidence, Halt};
use crate::jobs::hunt::finish::{Suspect, finish};
use crate::jobs::hunt::judge::{Judged, judge};
use crate::jobs::hunt::solution::{Workers, undefined};
use crate::jobs::note::{Cost, Excuse, Gap, Missing};
use crate::jobs::{Finding, Note};
use crate::runner::checks::{self, UndefinedBehaviour};
use crate::runner::{Limits, Start};
use crate::statement::{Description, Shape, Shaped};
use crate::task::{self, Case};
use crate::text::steady_hash;

/// Each case may take a judge's whole memory.
const MOST_AT_ONCE: usize = 4;
/// The reference gets this long, or a few times what the solution took.
const REFERENCE_TIME: Duration = Duration::from_millis(1_500);
/// A reference that fails on this many more cases than it answers is a brute force.
const MOST_MISSES: i32 = 2;
const CHECKED_TIME: Duration = Duration::from_secs(3);
/// Beyond the first cases, the checked build runs only where it is quick.
const ALWAYS_CHECKED: usize = 4;
const QUICK: Duration = Duration::from_millis(100);

struct Tried {
    shaped: Shaped,
    cost: Cost,
    failure: Option<Counterexample<Case>>,
    /// One that may be meant, where no answer could be compared.
    overflow: Option<Counterexample<Case>>,
}

struct Shapes<'a, 'h> {
    hunt: &'a Hunt<'h>,
    description: &'a Description,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    inputs: HashSet<u64>,
    reference_misses: i32,
    is_reference_unsound: bool,
    unchecked: u64,
    /// Cases that the validator refused.
    refused: u64,
    checker_error: Option<Defect>,
}

pub(super) fn run(hunt: &Hunt<'_>, evidence: &mut Evidence) -> Result<(), Halt> {
    let wants_slowest = hunt.terms.large == Large::Slowest;
    let Some(description) = hunt.task.facts().shapes.as_deref() else {
        if wants_slowest {
            slowest::among_those_tried(hunt.solution, evidence)?;
        }
        return Ok(());
    };
    let excuse = match hunt.terms.large {
        Large::Skip => Some(Excuse::NotWanted),
        // They are not split, as the first shape to fail must be the same however the run is.
        _ if hunt.plan.shard.number > 1 => return Ok(()),
        _ => hunt
            .solution
            .program
            .needs_answer()
            .then_some(Excuse::ResultHasNoLength),
    };
    if let Some(excuse) = excuse {
        evidence.leave_out(Gap::LargeCases(excuse));
        return Ok(());
    }
    let mut all = match wants_slowest {
        true => slowest::climb(hunt, description)?,
        false => Vec::new(),
    };
    all.extend(Shape::usual());
    let shapes = Shapes {
        hunt,
        description,
        seen: Mutex::default(),
    };
    let slowest = shapes.try_all(&all, evidence)?;
    evidence.slowest = slowest.filter(|_| wants_slowest);
    Ok(())
}

impl Shapes<'_, '_> {
    fn seen(&self) -> MutexGuard<'_, Seen> {
        lock(&self.seen)
    }

    /// In rounds, so that the first shape to fail is the same on any number of threads. Gives the
    /// slowest input.
    fn try_all(&self, all: &[Shape], evidence: &mut Evidence) -> Result<Option<String>, Halt> {
        let hunt = self.hunt;
        let (mut slowest, mut memory, mut count, mut reduced) = (None::<Tried>, 0, 0, 0);
        let numbered = Vec::from_iter(all.iter().enumerate());
        let pool = hunt.plan.thread_pool()?;
        for round in numbered.chunks(pool.current_num_threads().min(MOST_AT_ONCE)) {
            let tried = round
                .par_iter()
                .map(|&(at, shape)| self.try_shape(at, shape));
            for tried in pool.install(|| tried.collect::<Vec<_>>()) {
                let Some(mut tried) = tried? else { continue };
                if let Some(found) = tried.overflow.take() {
                    let finding = Finding {
                        cases: evidence.cases(),
                        is_large: true,
                        ..Finding::of_case(found)
                    };
                    evidence.set_aside(finding.into(), Note::Missing(Missing::AnswerToOverflow));
                }
                if let Some(found) = tried.failure {
                    finish(
                        hunt,
                        Suspect::Large(found, self.description, tried.shaped),
                        evidence,
                    )?;
                    // A reference that is unsound on one large case would be so on the next.
                    if let Some(Gap::LargeCase(..)) = evidence.coverage().left_out.last() {
                        self.seen().is_reference_unsound = true;
                    }
                    continue;
                }
                reduced += u64::from(tried.shaped.is_reduced);
                (memory, count) = (memory.max(tried.cost.memory), count + 1);
                slowest = slowest
                    .into_iter()
                    .chain([tried])
                    .max_by_key(|it| it.cost.time);
            }
        }
        if let Some(Tried { shaped, cost, .. }) = &slowest {
            evidence.note(Note::SlowestLarge {
                cases: count,
                cost: Cost { memory, ..*cost },
                allowed: hunt.solution.allowed(),
                outline: self.description.outline(&shaped.input),
            });
        }
        let (seen, coverage) = (self.seen(), evidence.coverage());
        let gaps = [
            (count == 0).then_some(Gap::NoLargeCaseJudged),
            (2 * reduced > count).then_some(Gap::LargeReduced(reduced)),
            (seen.refused > 0).then_some(Gap::LargeRefused(seen.refused)),
            (seen.unchecked > 0).then_some(Gap::LargeUnchecked(seen.unchecked)),
            seen.checker_error.clone().map(Gap::LargeAnswers),
        ];
        coverage.left_out.extend(gaps.into_iter().flatten());
        Ok(slowest.map(|tried| tried.shaped.input))
    }

    /// `None` if the shape gives no new case that can be judged.
    fn try_shape(&self, at: usize, shape: &Shape) -> Result<Option<Tried>, Error> {
        let (solution, task) = (self.hunt.solution, self.hunt.task);
        let shaped = self
            .description
            .largest(shape, self.hunt.plan.seed, Shaped::MOST_ROOM);
        let is_new = |shaped: &Shaped| {
            let hash = steady_hash(&shaped.input);
            self.seen().inputs.insert(hash)
        };
        let Some(shaped) = shaped.filter(is_new) else {
            return Ok(None);
        };
        let (case, workers) = (
            Case::new(shaped.input.clone()),
            &mut task::Workers::default(),
        );
        if task.objection(workers, &case)?.is_some() {
            self.seen().refused += 1;
            return Ok(None);
        }
        let run = solution.run_timed(&mut Workers::default(), &shaped.input, Mode::Confirm)?;
        let (cost, response) = (Cost::of(&run), solution.response(&run, Mode::Search));
        let has_finished = matches!(
            response.outcome,
            Outcome::Answer(_) | Outcome::Malformed(_) | Outcome::Crash(_)
        );
        self.prepare_answer(workers, &case, has_finished.then_some(cost.time))?;
        let is_beyond_checker =
            self.seen().checker_error.is_some() && matches!(response.outcome, Outcome::Answer(_));
        let judged = (!is_beyond_checker).then(|| judge(solution, workers, &case, response));
        let judged = match judged.unwrap_or(Ok(Judged::Uncompared)) {
            // A checker, like a brute force, may have been written for small inputs.
            Err(Error::Problem(defect)) => {
                self.seen().checker_error = Some(defect);
                Judged::Uncompared
            }
            judged => judged?,
        };
        solution.log.count(&case, matches!(judged, Judged::Right));
        let overflow = match judged {
            Judged::Uncompared => self.hunt.wrapping.on(solution, &case)?,
            _ => None,
        };
        let mut failure = judged.failure();
        let is_due = failure.is_some() || at < ALWAYS_CHECKED || cost.time < QUICK;
        if has_finished && let Some(found) = self.check(&shaped.input, is_due)? {
            failure = judge(solution, workers, &case, undefined(&found))?.failure();
        }
        Ok(Some(Tried {
            shaped,
            cost,
            failure,
            overflow,
        }))
    }

    /// Asks the reference, if the solution has finished in some `time` and asking has been worth it.
    fn prepare_answer(
        &self,
        workers: &mut task::Workers,
        case: &Case,
        time: Option<Duration>,
    ) -> Result<(), Error> {
        let is_worth_asking = |seen: &Seen| {
            seen.reference_misses < MOST_MISSES
                && !seen.is_reference_unsound
                && seen.checker_error.is_none()
        };
        let time = time.filter(|_| is_worth_asking(&self.seen()));
        let time = time.map(|time| (2 * time).clamp(REFERENCE_TIME, 2 * REFERENCE_TIME));
        let is_answered = self.hunt.task.prepare_answer(workers, case, time)?;
        if time.is_some() {
            self.seen().reference_misses += if is_answered { -1 } else { 1 };
        }
        Ok(())
    }

    /// What the checked build finds, if there is one and it `is_due`.
    fn check(&self, input: &str, is_due: bool) -> Result<Option<UndefinedBehaviour>, Error> {
        let solution = self.hunt.solution;
        let Some(checked) = &solution.checked else {
            return Ok(None);
        };
        let limits = Limits {
            cpu: solution.clock.grant(CHECKED_TIME),
            ..checks::room(&solution.allowed())
        };
        let program = &checked.program;
        let run =
            || solution.run_build(program, &mut program.worker(), input, &limits, Start::Fresh);
        let run = is_due.then(run).transpose()?;
        let found = run.as_ref().and_then(UndefinedBehaviour::in_run);
        if found.is_some() {
            checked.check_every_case();
        } else if !run.is_some_and(|run| run.end.is_success()) {
            self.seen().unchecked += 1;
        }
        Ok(found)
    }
}
