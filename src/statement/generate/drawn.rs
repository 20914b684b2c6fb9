//! Draws one list from another. It keeps the items that fit, so that a small change stays small.

use std::collections::{BTreeMap, BTreeSet};

use crate::Choices;
use crate::statement::formula::Op;

/// Makes `op` hold of `items` and `source`. `None` if the source has too few items.
pub(super) fn drawn<T: Ord + Clone>(
    op: Op,
    items: &mut [T],
    mut source: Vec<T>,
    must_differ: bool,
    choices: &mut Choices<'_>,
) -> Option<()> {
    if op == Op::Subsequence {
        return in_order(items, &source, choices);
    } else if op == Op::Rearrangement {
        return (items.len() == source.len()).then(|| each_once(items, source, choices))?;
    }
    source = Vec::from_iter(BTreeSet::from_iter(source));
    if must_differ {
        return each_once(items, source, choices);
    }
    for item in items
        .iter_mut()
        .filter(|it| source.binary_search(it).is_err())
    {
        *item = source[choices.int(0..=source.len().checked_sub(1)?)].clone();
    }
    Some(())
}

fn in_order<T: Ord + Clone>(
    items: &mut [T],
    mut rest: &[T],
    choices: &mut Choices<'_>,
) -> Option<()> {
    for (left, item) in (1..=items.len()).rev().zip(items) {
        // A far jump would leave the later items no choice.
        let spare = rest.len().checked_sub(left)?;
        let near = &rest[..=spare.min(2 * spare / left + 3)];
        let found = near.iter().position(|it| it == item);
        let at = found.unwrap_or_else(|| choices.int(0..=spare.min(2 * spare / left + 1)));
        (*item, rest) = (rest[at].clone(), &rest[at + 1..]);
    }
    Some(())
}

fn each_once<T: Ord + Clone>(
    items: &mut [T],
    source: Vec<T>,
    choices: &mut Choices<'_>,
) -> Option<()> {
    let mut unused = BTreeMap::<T, usize>::new();
    for item in source {
        *unused.entry(item).or_default() += 1;
    }
    let mut take = |item: &T| {
        unused
            .get_mut(item)
            .filter(|it| **it > 0)
            .map(|it| *it -= 1)
    };
    let strays = Vec::from_iter(items.iter_mut().filter(|item| take(item).is_none()));
    let unused = unused
        .into_iter()
        .flat_map(|(item, count)| std::iter::repeat_n(item, count));
    let mut unused = Vec::from_iter(unused);
    if choices.chance(3, 4) {
        choices.shuffle(&mut unused);
    }
    for item in strays {
        *item = unused.pop()?;
    }
    Some(())
}
