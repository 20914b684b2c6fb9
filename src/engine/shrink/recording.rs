//! Passes that simplify the draws that a generator made, knowing nothing of what they mean.

use std::cmp::Ordering;

use crate::choices::Draw;
use crate::problem::Trials;

/// Lists the values to replay, the boldest first.
type Pass = fn(&[Draw]) -> Trials<Vec<u64>>;

pub(super) const PASSES: &[Pass] = &[lower_draws];

/// Fewer draws are simpler, and then lower ones.
pub(super) fn compare(one: &[Draw], other: &[Draw]) -> Ordering {
    one.len()
        .cmp(&other.len())
        .then_with(|| values(one).cmp(&values(other)))
}

fn values(draws: &[Draw]) -> Vec<u64> {
    draws.iter().map(|draw| draw.value).collect()
}

fn lower_draws(draws: &[Draw]) -> Trials<Vec<u64>> {
    let values = values(draws);
    Box::new((0..values.len()).flat_map(move |at| {
        let values = values.clone();
        super::cuts::lower(0, values[at]).map(move |value| {
            let mut lowered = values.clone();
            lowered[at] = value;
            lowered
        })
    }))
}
