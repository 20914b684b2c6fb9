//! Lists, and what is built from them.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::identity;
use std::ops::RangeInclusive;

use super::random::{RENEWAL_DRAWS, Random};
use super::{Bounds, Choices, Kind};

/// Lengths are drawn from all of their range, so a larger bound would only exhaust the memory.
const MOST_ITEMS: usize = 1 << 31;

/// Habits last through a list of this many items anyway.
const SHORT: usize = 32;
/// How often a key is drawn again, beyond twice the least length, before the case is rejected.
const MOST_REDRAWS: usize = 1_000;

/// Where a collection stands, between its items.
struct Walk {
    total: usize,
    /// After so many draws of the case, the habits are renewed.
    renewal: u64,
    /// The span of the latest item.
    opened: Option<usize>,
}

impl Choices<'_> {
    /// A list with a length in `lengths`, and each item from `item`. It shrinks by removing,
    /// reordering and simplifying whole items.
    ///
    /// ```
    /// fn points(c: &mut gridcheck::Choices<'_>) -> Vec<(i32, i32)> {
    ///     c.list(1..=30, |c| (c.number(-99..=99), c.number(-99..=99)))
    /// }
    /// ```
    ///
    /// # Panics
    /// If `lengths` is empty, or ends above 2^31.
    #[inline]
    #[track_caller]
    pub fn list<T>(
        &mut self,
        lengths: impl Bounds<usize>,
        item: impl FnMut(&mut Choices<'_>) -> T,
    ) -> Vec<T> {
        let lengths = lengths.inclusive();
        assert!(
            !lengths.is_empty(),
            "Choices::list needs a range of lengths that is not empty"
        );
        assert!(
            *lengths.end() <= MOST_ITEMS,
            "Choices::list draws lengths up to the end of their range, so that must fit in memory"
        );
        self.span(Kind::List, |choices| {
            let len = choices.length(lengths);
            choices.items(len, len, item)
        })
    }

    /// A set with a length in `lengths`, as [`map`](Self::map) draws its keys.
    ///
    /// # Panics
    /// If `lengths` is empty, or ends above 2^31.
    #[track_caller]
    pub fn set<T: Ord>(
        &mut self,
        lengths: impl Bounds<usize>,
        item: impl FnMut(&mut Choices<'_>) -> T,
    ) -> BTreeSet<T> {
        self.map(lengths, item, |_| ()).into_keys().collect()
    }

    /// A map with a length in `lengths`. It shrinks as a list of its entries does. If `key` gives
    /// too few different keys for the least length, the case is rejected as by
    /// [`assume`](Self::assume).
    ///
    /// ```
    /// fn stock(c: &mut gridcheck::Choices<'_>) -> std::collections::BTreeMap<String, u32> {
    ///     c.map(1..10, |c| c.text(1..4, "abc"), |c| c.number(..))
    /// }
    /// ```
    ///
    /// # Panics
    /// If `lengths` is empty, or ends above 2^31.
    #[track_caller]
    pub fn map<K: Ord, V>(
        &mut self,
        lengths: impl Bounds<usize>,
        mut key: impl FnMut(&mut Choices<'_>) -> K,
        mut value: impl FnMut(&mut Choices<'_>) -> V,
    ) -> BTreeMap<K, V> {
        let lengths = lengths.inclusive();
        let least = *lengths.start();
        let mut map = BTreeMap::new();
        self.list(lengths, |choices| {
            let (mut new, mut redraws) = (key(choices), 0);
            // Above the least length, a key that repeats only makes the map shorter.
            while map.len() < least && map.contains_key(&new) {
                choices.assume(redraws < 2 * least + MOST_REDRAWS);
                // As a part, the last try can take the place of all of them in shrinking.
                new = choices.evenly(|choices| choices.part(&mut key));
                redraws += 1;
            }
            map.insert(new, value(choices));
        });
        map
    }

    /// Rows of one width, with each cell from `cell`. It shrinks by whole rows and columns.
    ///
    /// # Panics
    /// If either range is empty, or ends above 2^31.
    #[track_caller]
    pub fn grid<T>(
        &mut self,
        heights: impl Bounds<usize>,
        widths: impl Bounds<usize>,
        mut cell: impl FnMut(&mut Choices<'_>) -> T,
    ) -> Vec<Vec<T>> {
        let (heights, widths) = (heights.inclusive(), widths.inclusive());
        assert!(
            !heights.is_empty() && !widths.is_empty(),
            "Choices::grid needs ranges that are not empty"
        );
        assert!(
            *heights.end().max(widths.end()) <= MOST_ITEMS,
            "Choices::grid draws sizes up to the ends of their ranges, so those must fit in memory"
        );
        self.span(Kind::Grid, |choices| {
            let (height, width) = (choices.length(heights), choices.length(widths));
            let cells = height.saturating_mul(width);
            let mut row = |choices: &mut Self| choices.items(width, cells, &mut cell);
            (0..height)
                .map(|_| choices.span(Kind::Item, &mut row))
                .collect()
        })
    }

    /// The numbers `0..n` in some order, for an `n` in `lengths`. It shrinks towards rising order.
    ///
    /// # Panics
    /// If `lengths` is empty.
    #[track_caller]
    pub fn permutation(&mut self, lengths: impl Bounds<usize>) -> Vec<usize> {
        with_inversions(self.ramp(lengths.inclusive()))
    }

    /// A list whose item `i` is in `0..=i`. Though their ranges differ, the items share a habit.
    #[track_caller]
    pub(super) fn ramp(&mut self, lengths: RangeInclusive<usize>) -> Vec<usize> {
        let subject = *lengths.end() as u64;
        let mut at = 0;
        self.list(lengths, |choices| {
            let max = at;
            at += 1;
            choices.draw(max, |random| random.place_like(subject, max)) as usize
        })
    }

    /// The next `count` of a collection's `total` items.
    #[inline(always)]
    fn items<T>(
        &mut self,
        count: usize,
        total: usize,
        mut generate: impl FnMut(&mut Choices<'_>) -> T,
    ) -> Vec<T> {
        let mut walk = Walk {
            total,
            renewal: if total > SHORT {
                RENEWAL_DRAWS
            } else {
                u64::MAX
            },
            opened: None,
        };
        // One comparison for each item stands for all that `start_item` does.
        let mut due = if self.recording.is_some() {
            0
        } else {
            walk.renewal
        };
        self.random.expect(count);
        let (choices, walking) = (&mut *self, &mut walk);
        let items = Vec::from_iter((0..count).map(move |_| {
            if choices.random.drawn() >= due {
                due = choices.start_item(walking);
            }
            generate(choices)
        }));
        self.close(walk.opened);
        items
    }

    /// Says after how many draws it is to be called again.
    #[cold]
    fn start_item(&mut self, walk: &mut Walk) -> u64 {
        if self.random.drawn() >= walk.renewal {
            self.random.renew_habits(walk.total as u64);
            walk.renewal = self.random.drawn() + RENEWAL_DRAWS;
        }
        self.close(walk.opened);
        walk.opened = self.open(Kind::Item);
        walk.opened.map_or(walk.renewal, |_| 0)
    }

    #[inline]
    fn length(&mut self, lengths: RangeInclusive<usize>) -> usize {
        let (least, most) = lengths.into_inner();
        least + self.extra_items(least as u64, (most - least) as u64) as usize
    }

    #[inline(never)]
    fn extra_items(&mut self, least: u64, max: u64) -> u64 {
        let sample = |random: &mut Random| random.length(least, max);
        self.draw_rank(least, max, sample, identity, identity)
    }
}

/// The permutation in which `larger[i]` of the items before item `i` are larger than it.
fn with_inversions(mut larger: Vec<usize>) -> Vec<usize> {
    let len = larger.len();
    // A Fenwick tree that counts the unused numbers, so that a long permutation is quick too.
    let mut unused: Vec<usize> = (0..=len).map(|node| node & node.wrapping_neg()).collect();
    for at in (0..len).rev() {
        let (mut number, mut smaller) = (0, at - larger[at]);
        for step in (0..=len.ilog2()).rev().map(|power| 1 << power) {
            match unused.get_mut(number + step) {
                Some(count) if *count <= smaller => {
                    (number, smaller) = (number + step, smaller - *count)
                }
                Some(count) => *count -= 1,
                None => {}
            }
        }
        larger[at] = number;
    }
    larger
}
