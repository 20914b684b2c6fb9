//! Brings a large failing case down by halves before anything finer is tried. The two ends of a
//! cut are judged at once, on two threads, unless that would take too much memory.

use std::time::Instant;

use crate::engine::keep::Keep;
use crate::engine::{Candidate, Counterexample, Error, Oracle, Progress, Tester, has_passed};

/// The usual passes are quick enough on an input of this size.
const SMALL_BYTES: usize = 16 << 10;
/// Cutting and checking an input takes about ten times its size.
const MOST_BYTES_AT_ONCE: usize = 8 << 20;
/// How many 32nds of the items stay, boldest first.
const SHARES: [usize; 3] = [1, 16, 24];

enum Tried<C> {
    Invalid,
    Passed,
    Failed(Counterexample<C>),
}

pub(in crate::engine) fn halve<O: Oracle + ?Sized, C: Candidate<O>>(
    tester: &mut Tester<'_, O, C>,
    mut best: Counterexample<O::Case>,
    deadline: Option<Instant>,
    progress: &Progress,
) -> Result<Counterexample<O::Case>, Error> {
    let oracle = tester.oracle;
    let must_stop = |best: &Counterexample<_>| {
        best.input.len() <= SMALL_BYTES || progress.is_stopped() || has_passed(deadline)
    };
    let mut ways = if must_stop(&best) {
        Vec::new()
    } else {
        oracle.halvings(&best.case)
    };
    if ways.is_empty() {
        return Ok(best);
    }
    let mut second = Tester::new(oracle, tester.candidate)?;
    let (mut way, mut share, mut fruitless_ways) = (0, 0, 0);
    while fruitless_ways < ways.len() && !must_stop(&best) {
        let attempt = |tester: &mut Tester<'_, O, C>, is_head| {
            let thirty_seconds = SHARES[share];
            let trial = ways[way % ways.len()](Keep {
                thirty_seconds,
                is_head,
            });
            match trial.map(|trial| judge(tester, &trial, &best)) {
                None | Some(Err(Error::Problem(_))) => Ok(Tried::Invalid),
                Some(tried) => tried,
            }
        };
        let (head, tail) = match best.input.len() {
            ..=MOST_BYTES_AT_ONCE => {
                rayon_core::join(|| attempt(tester, true), || attempt(&mut second, false))
            }
            _ => match attempt(tester, true)? {
                failed @ Tried::Failed(_) => (Ok(failed), Ok(Tried::Passed)),
                head => (Ok(head), attempt(tester, false)),
            },
        };
        match (head?, tail?) {
            (Tried::Failed(smaller), _) | (_, Tried::Failed(smaller)) => {
                // The old ones hold on to the old case.
                ways.clear();
                (best, fruitless_ways) = (smaller, 0);
                ways = oracle.halvings(&best.case);
            }
            // A wrong guess at the structure stays wrong, but the boldest cut may only be too bold.
            tried
                if share + 1 == SHARES.len()
                    || share > 0 && matches!(tried, (Tried::Invalid, Tried::Invalid)) =>
            {
                (way, share, fruitless_ways) = (way + 1, 0, fruitless_ways + 1);
            }
            _ => share += 1,
        }
    }
    Ok(best)
}

fn judge<O: Oracle + ?Sized, C: Candidate<O>>(
    tester: &mut Tester<'_, O, C>,
    trial: &O::Case,
    best: &Counterexample<O::Case>,
) -> Result<Tried<O::Case>, Error> {
    let oracle = tester.oracle;
    if oracle.print(trial).len() >= best.input.len()
        || !oracle.admits(&mut tester.oracle_worker, trial)?
    {
        return Ok(Tried::Invalid);
    }
    let failure = tester.probe(trial, best.verdict)?;
    let failure = failure.filter(|failure| failure.fails_like(best));
    Ok(failure.map_or(Tried::Passed, Tried::Failed))
}
