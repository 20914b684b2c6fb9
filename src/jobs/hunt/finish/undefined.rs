//! What the checked build adds to a counterexample.

use crate::engine::{self, Counterexample, Error, Mode, Progress, Verdict};
use crate::jobs::hunt::context::Hunt;
use crate::jobs::hunt::judge::is_right;
use crate::jobs::hunt::solution::{Solution, Workers, cannot_run};
use crate::jobs::note::Cause;
use crate::jobs::{Finding, Note};
use crate::runner::{Program, Start, checks};
use crate::task::Case;
use crate::text::words::is_long_input;

/// Where undefined behaviour lies behind a failure, that becomes the failure. A crash gets its line.
pub(super) fn check_counterexample(
    solution: &Solution,
    progress: &Progress,
    finding: &mut Finding,
) -> Result<(), Error> {
    let Some(found) = &mut finding.counterexample else {
        return Ok(());
    };
    let behaviour = solution.run_checked(&mut Workers::default(), &found.input, Mode::Probe, 1)?;
    if let Some((checked, (behaviour, _))) = solution.checked.as_ref().zip(behaviour)
        && Some(engine::Crash::Undefined(behaviour.what)) != found.crash
    {
        checked.check_every_case();
        let judge = |case, shrink| engine::check_case(solution.task(), solution, case, shrink);
        // Shrinking a runaway's input would take a time limit for each trial without a finding.
        let is_quick = !found.verdict.is_limit() && !is_long_input(&found.input);
        let shrunk = judge(&found.case, Some(progress).filter(|_| is_quick))?;
        if let Some(shrunk) = shrunk
            && let Some(confirmed) = judge(&shrunk.case, None)?
            && confirmed.crash == Some(engine::Crash::Undefined(behaviour.what))
        {
            (finding.verdict, *found) = (confirmed.verdict, confirmed);
        }
    }
    if name_line(solution, found, 1)? && is_right(solution, &found.case, &found.input, Mode::Probe)?
    {
        finding.notes.push(Note::Cause(Cause::RightByLuck));
    }
    Ok(())
}

/// Where Rust's wrapping lies behind a certain failure, that becomes the failure.
pub(super) fn name_overflow(hunt: &Hunt<'_>, finding: &mut Finding) -> Result<(), Error> {
    let Some(found) = &mut finding.counterexample else {
        return Ok(());
    };
    if found.verdict != Verdict::Flaky
        && let Some(overflow) = hunt.wrapping.on(hunt.solution, &found.case)?
        && super::uncertainty(hunt, found)?.is_none()
    {
        (finding.verdict, *found) = (overflow.verdict, overflow);
        (finding.notes).retain(|note| !matches!(note, Note::Cause(Cause::ReferenceMayOverflow)));
    }
    Ok(())
}

/// Adds `FILE:LINE` to a crash of C or C++. True if it is the checked build's finding.
pub(super) fn name_line(
    solution: &Solution,
    found: &mut Counterexample<Case>,
    calls: u32,
) -> Result<bool, Error> {
    let is_finding = matches!(found.crash, Some(engine::Crash::Undefined(_)));
    if found.verdict != Verdict::RuntimeError && !is_finding {
        return Ok(false);
    }
    let site_in = |program: &Program, limits| {
        let Some(traced) = program.traced() else {
            return Ok(None);
        };
        let run = solution.run_build(
            &traced,
            &mut traced.worker(),
            &found.input,
            &limits,
            Start::Fresh,
        )?;
        traced.crash_site(&run).map_err(cannot_run)
    };
    // Without optimization its lines are the more exact, but only the plain build must crash.
    let mode = if is_finding {
        Mode::Confirm
    } else {
        Mode::Probe
    };
    let mut site = match &solution.checked {
        Some(checked) => site_in(
            &checked.program,
            checks::room(&solution.limits_for(mode, calls)),
        )?,
        None => None,
    };
    if site.is_none() && !is_finding {
        site = site_in(&solution.program, solution.limits_for(Mode::Confirm, calls))?;
    }
    let detail = &found.detail;
    found.detail = match site {
        Some(site) if is_finding => format!("{site}: {detail}"),
        None if is_finding => format!("{}: {detail}", solution.program.file_name()),
        Some(site) => format!("{site}: it crashes here\n{detail}"),
        None => return Ok(false),
    };
    Ok(is_finding)
}
