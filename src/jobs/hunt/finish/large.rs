//! Confirms a failure on a large case, and makes it as small or as plain as it can be.

use std::time::{Duration, Instant};

use super::growth::Growth;
use super::{failure, settle};
use crate::engine::{self, Counterexample, Error, Mode, Outcome, Plan, Tester, Verdict};
use crate::jobs::Note;
use crate::jobs::hunt::context::Hunt;
use crate::jobs::hunt::evidence::Evidence;
use crate::jobs::hunt::hunted::Hunted;
use crate::jobs::hunt::judge::judge;
use crate::jobs::hunt::solution::Workers;
use crate::jobs::note::{Cause, Gap};
use crate::statement::{Description, Shaped};
use crate::task::{self, Case};
use crate::text::words::is_long_input;

/// For finding the least size, and for shrinking an input that stays too long to read.
const BISECTION_TIME: Duration = Duration::from_secs(6);
const LONG_SHRINK_TIME: Duration = Duration::from_secs(2);

struct LargeCase<'a, 'h> {
    hunt: &'a Hunt<'h>,
    description: &'a Description,
    full: &'a Shaped,
    evidence: &'a mut Evidence,
    /// Those that go with the failure, if it holds.
    notes: Vec<Note>,
}

/// `None` if the failure does not hold, and then `evidence` says why.
pub(super) fn confirm(
    hunt: &Hunt<'_>,
    first: Counterexample<Case>,
    description: &Description,
    full: &Shaped,
    evidence: &mut Evidence,
) -> Result<Option<Hunted>, Error> {
    let mut case = LargeCase {
        hunt,
        description,
        full,
        evidence,
        notes: Vec::new(),
    };
    let found = match first.verdict {
        Verdict::OutputLimit => case.leave_out(Gap::LargeOutput(hunt.solution.allowed().output)),
        Verdict::TimeLimit | Verdict::MemoryLimit => case.confirm_limit(first)?,
        _ => case.confirm_mistake(&first.case)?,
    };
    Ok(found.map(|found| {
        let mut hunted = failure(hunt.solution, found, None, case.notes);
        hunted.finding.is_large = true;
        hunted
    }))
}

impl LargeCase<'_, '_> {
    fn leave_out(&mut self, gap: Gap) -> Option<Counterexample<Case>> {
        self.evidence.leave_out(gap);
        None
    }

    /// The growth at lesser sizes may bear a time limit out. If it does not, a run by itself must.
    fn confirm_limit(
        &mut self,
        mut found: Counterexample<Case>,
    ) -> Result<Option<Counterexample<Case>>, Error> {
        let (solution, input, growth) = (self.hunt.solution, &self.full.input, self.growth()?);
        let (workers, is_about_time) =
            (&mut Workers::default(), found.verdict == Verdict::TimeLimit);
        // A write outside an array may have changed a loop's end.
        if let Some(checked) = solution.checked.as_ref().filter(|_| !growth.is_gradual())
            && solution
                .run_checked(workers, input, Mode::Probe, 1)?
                .is_some()
        {
            checked.check_every_case();
            return self.confirm_mistake(&found.case);
        }
        // This run is made however late it is: without it there would be no verdict.
        if !(is_about_time && growth.forecast() > Some(2 * solution.lenient_limits().cpu)) {
            let run = solution.run_timed(workers, input, Mode::Confirm)?;
            let response = solution.response(&run, Mode::Search);
            if matches!(response.outcome, Outcome::Crash(_)) {
                return self.confirm_mistake(&found.case);
            }
            let again = judge(
                solution,
                &mut task::Workers::default(),
                &found.case,
                response,
            )?;
            let is_limit = |it: &Counterexample<Case>| {
                matches!(it.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            };
            let Some(again) = again.failure().filter(is_limit) else {
                self.evidence
                    .dismiss(Note::LargeNotRepeated(Some(found.verdict)));
                return Ok(None);
            };
            found = again;
        }
        self.notes.extend(growth.notes(found.verdict, solution));
        Ok(Some(found))
    }

    /// The same shape at another `size`, unless the problem's own validator refuses that.
    fn resized(
        &self,
        workers: &mut task::Workers,
        size: u128,
    ) -> Result<Option<(Shaped, Case)>, Error> {
        let Some(shaped) = self.description.resized(self.full, size) else {
            return Ok(None);
        };
        let case = Case::new(shaped.input.clone());
        let is_valid = self.hunt.task.objection(workers, &case)?.is_none();
        Ok(is_valid.then_some((shaped, case)))
    }

    fn growth(&self) -> Result<Growth, Error> {
        let (solution, full, workers) =
            (self.hunt.solution, self.full, &mut task::Workers::default());
        let sizes = |shaped: &Shaped| {
            let sizes = self.description.scaled_sizes(full, shaped).into_iter();
            Vec::from_iter(sizes.take(3).map(|(name, size)| (name, size.to_string())))
        };
        let mut growth = Growth::new(full.size() as f64, sizes(full));
        for size in lesser_sizes(full.size()) {
            if let Some((shaped, _)) = self.resized(workers, size)?
                && !growth.measure(
                    solution,
                    &shaped.input,
                    shaped.size() as f64,
                    sizes(&shaped),
                )?
            {
                break;
            }
        }
        Ok(growth)
    }

    fn confirm_mistake(&mut self, case: &Case) -> Result<Option<Counterexample<Case>>, Error> {
        let hunt = self.hunt;
        let tester = &mut Tester::new(hunt.task, &**hunt.solution)?;
        let Some(whole) = tester.judge(case, Mode::Confirm)? else {
            self.evidence.dismiss(Note::LargeNotRepeated(None));
            return Ok(None);
        };
        let ((least, size), verdict) = (self.least_size(&whole)?, whole.verdict);
        let time = match is_long_input(&least.input) {
            true => Some(LONG_SHRINK_TIME),
            false => hunt.plan.shrink_time,
        };
        // At the very edge of a stack, a crash comes and goes.
        for (found, shrink_time) in [(least, time), (whole, Some(Duration::ZERO))] {
            let (is_last, mut notes) = (shrink_time == Some(Duration::ZERO), Vec::new());
            let plan = Plan {
                shrink_time,
                ..hunt.plan.clone()
            };
            match settle(hunt, tester, &plan, None, found, &mut notes) {
                Ok(Some(found)) if is_last || found.verdict != Verdict::Flaky => {
                    let is_long = is_long_input(&found.input);
                    notes.retain(|note| !is_long || !matches!(note, engine::Note::ShrinkingRanOut));
                    self.notes.extend(size.filter(|_| is_long).map(Note::Cause));
                    self.notes.extend(notes.into_iter().map(Note::from));
                    let has_reference =
                        hunt.task.facts().reference.is_some() && !found.expected.is_empty();
                    if found.verdict == Verdict::WrongAnswer && is_long && has_reference {
                        self.notes.push(Note::Cause(Cause::ReferenceMayOverflow));
                    }
                    return Ok(Some(found));
                }
                // A brute force need not be sound at this size.
                Err(Error::Problem(defect)) => {
                    return Ok(self.leave_out(Gap::LargeCase(defect, verdict)));
                }
                other => drop(other?),
            }
        }
        Ok(None)
    }

    /// The same shape at the least size at which it fails alike, with that size.
    fn least_size(
        &self,
        whole: &Counterexample<Case>,
    ) -> Result<(Counterexample<Case>, Option<Cause>), Error> {
        let (solution, full) = (self.hunt.solution, self.full);
        let mut tester = Tester::new(self.hunt.task, &**solution)?;
        let (mut least, mut passes, mut fails) = (whole.clone(), 0, full.size());
        let (mut rising, end) = (
            lesser_sizes(fails).into_iter(),
            Instant::now() + BISECTION_TIME,
        );
        while fails - passes > 1 && Instant::now() < end && solution.clock.has_time_for(0) {
            // Small sizes are cheap, so they come first.
            let size = rising.find(|&size| passes < size && size < fails);
            let size = size.unwrap_or(passes + (fails - passes) / 2);
            let resized = self.resized(&mut tester.oracle_worker, size)?;
            match resized.map(|(_, case)| tester.probe(&case, whole.verdict)) {
                Some(Ok(Some(found))) if found.fails_like(whole) => (least, fails) = (found, size),
                None | Some(Ok(_) | Err(Error::Problem(_))) => passes = size,
                Some(Err(error)) => return Err(error),
            }
        }
        let first = self.description.scaled_sizes(full, full).into_iter().next();
        let size = first.map(|(name, _)| Cause::Size {
            name,
            fails,
            passes,
        });
        Ok((least, size.filter(|_| passes > 0)))
    }
}

/// The least size, and then ever larger halves of `full`. For a size that stands in an exponent
/// those are too far apart.
fn lesser_sizes(full: u128) -> Vec<u128> {
    let step = |&size: &u128| match full {
        ..=64 => size.checked_sub(full.div_ceil(12)),
        _ if size > 1 << 40 => Some(size / 16),
        _ => Some(size / 2),
    };
    let halves = std::iter::successors(Some(full), step).skip(1);
    let mut sizes: Vec<u128> = halves
        .take_while(|&size| size > full.min(1_000) / 50)
        .collect();
    sizes.push(1);
    sizes.dedup();
    sizes.retain(|&size| size < full);
    sizes.reverse();
    sizes
}
