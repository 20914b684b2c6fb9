//! Chooses a few sets out of many. Whole numbers only, so that every platform chooses alike.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

/// Branches that [`cover`] may try before it settles for the best so far.
const MOST_BRANCHES: u32 = 20_000;

/// The indexes of few `sets` that together hold every item, in order: the fewest possible, unless
/// the search runs out. Of equally good sets the earlier is taken.
pub(super) fn cover<T: Ord>(sets: &[BTreeSet<T>]) -> Vec<usize> {
    let holders = holders(sets);
    // From here on an item is just the list of the sets that hold it, the shortest list first.
    let mut items: Vec<&[usize]> = holders.values().map(Vec::as_slice).collect();
    items.sort_by_key(|holders| holders.len());
    let mut best = None;
    branch(&items, &mut Vec::new(), &mut best, &mut { MOST_BRANCHES });

    let mut chosen = best.unwrap_or_default();
    for set in chosen.clone() {
        let held_by_another = |holders: &&[usize]| {
            let mut others = chosen.iter().filter(|&&other| other != set);
            others.any(|other| holders.contains(other))
        };
        if items.iter().all(held_by_another) {
            chosen.retain(|&other| other != set);
        }
    }
    chosen.sort_unstable();
    chosen
}

/// The sets that hold each item, in order.
fn holders<T: Ord>(sets: &[BTreeSet<T>]) -> BTreeMap<&T, Vec<usize>> {
    let mut holders: BTreeMap<&T, Vec<usize>> = BTreeMap::new();
    for (index, set) in sets.iter().enumerate() {
        for item in set {
            holders.entry(item).or_default().push(index);
        }
    }
    holders
}

/// Tries each set that holds the rarest `missing` item, the most helpful first.
fn branch(
    missing: &[&[usize]],
    chosen: &mut Vec<usize>,
    best: &mut Option<Vec<usize>>,
    branches: &mut u32,
) {
    let Some(rarest) = missing.first() else {
        *best = Some(chosen.clone());
        return;
    };
    let mut options = rarest.to_vec();
    let lacks = |holders: &[usize], set: usize| holders.binary_search(&set).is_err();
    options.sort_by_cached_key(|&set| missing.iter().filter(|holders| lacks(holders, set)).count());
    for set in options {
        if best
            .as_ref()
            .is_some_and(|best| *branches == 0 || chosen.len() + 1 >= best.len())
        {
            return;
        }
        *branches = branches.saturating_sub(1);
        let mut rest = missing.to_vec();
        rest.retain(|holders| lacks(holders, set));
        chosen.push(set);
        branch(&rest, chosen, best, branches);
        chosen.pop();
    }
}

/// What an item adds to a set.
#[derive(Clone, Copy)]
pub(super) struct Worth {
    pub weight: u64,
    /// What is left of that, in percent, each time that a set with it is picked.
    pub remains: u64,
    /// It is in one set of so many. By default that is counted.
    pub one_in: Option<usize>,
}

/// Picks the sets whose items are worth most, one after another. An item is worth more the rarer it
/// is, and less each time that it is picked, so what is rare is covered several times.
pub(super) struct Picker {
    sets: Vec<Vec<usize>>,
    /// Each item's worth now, and the percentage that remains.
    items: Vec<(u64, u64)>,
    pub picked: Vec<usize>,
}

impl Picker {
    pub fn new<T: Ord>(sets: &[BTreeSet<T>], worth: impl Fn(&T) -> Worth) -> Self {
        let mut picker = Self {
            sets: vec![Vec::new(); sets.len()],
            items: Vec::new(),
            picked: Vec::new(),
        };
        for (item, holders) in holders(sets) {
            let worth = worth(item);
            let rarity = 1 + worth.one_in.unwrap_or(sets.len() / holders.len()).ilog2();
            for set in holders {
                picker.sets[set].push(picker.items.len());
            }
            let first = (worth.weight * u64::from(rarity)) << 32;
            picker.items.push((first, worth.remains));
        }
        picker
    }

    pub fn take(&mut self, set: usize) {
        for &item in &self.sets[set] {
            let (worth, remains) = &mut self.items[item];
            *worth = *worth * *remains / 100;
        }
        self.picked.push(set);
    }

    /// Takes the best `count` new ones of `candidates`. Of equally good sets the earlier is taken.
    pub fn pick(&mut self, candidates: impl IntoIterator<Item = usize>, count: usize) {
        let new = candidates
            .into_iter()
            .filter(|set| !self.picked.contains(set));
        let mut queue = BinaryHeap::from_iter(new.map(|set| (u64::MAX, Reverse(set))));
        let end = self.picked.len() + count;
        // Worth only falls, so a set whose fresh gain still tops the older gains of the rest is best.
        while self.picked.len() < end
            && let Some((_, Reverse(set))) = queue.pop()
        {
            let gain = self.sets[set].iter().map(|&item| self.items[item].0).sum();
            match queue
                .peek()
                .is_some_and(|rival| *rival > (gain, Reverse(set)))
            {
                true => queue.push((gain, Reverse(set))),
                false => self.take(set),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Choices;

    fn sets(words: &[&str]) -> Vec<BTreeSet<char>> {
        words.iter().map(|word| word.chars().collect()).collect()
    }

    #[test]
    fn a_cover_is_as_small_as_trying_every_subset_finds() {
        for index in 0..300 {
            let mut choices = Choices::seeded(1, index);
            let mut random_set = |_| (0..12).filter(|_| choices.chance(1, 4)).collect();
            let sets: Vec<BTreeSet<u8>> = (0..8).map(&mut random_set).collect();
            let held = |chosen: &[usize]| -> BTreeSet<_> {
                chosen.iter().flat_map(|&at| &sets[at]).collect()
            };
            let subset = |bits: u32| {
                (0..8)
                    .filter(|at| bits >> at & 1 == 1)
                    .collect::<Vec<usize>>()
            };
            let all = held(&subset(255));
            let fewest = (0..256)
                .filter(|&bits| held(&subset(bits)) == all)
                .map(u32::count_ones)
                .min();
            let chosen = cover(&sets);
            assert_eq!((held(&chosen), Some(chosen.len() as u32)), (all, fewest));
        }
    }

    #[test]
    fn variety_beats_size_and_repeats_come_last() {
        let picks = |words: &[&str]| {
            let worth = Worth {
                weight: 1,
                remains: 33,
                one_in: None,
            };
            let mut picker = Picker::new(&sets(words), |_| worth);
            picker.pick(0..words.len(), 3);
            picker.picked
        };
        assert_eq!(picks(&["abc", "abc", "ab", "z"]), [0, 3, 1]);
        assert_eq!(picks(&["a"]), [0]);
    }
}
