//! Numbers by their range's habit, made ahead where that pays.
//!
//! A list's items mostly come from one range. So their numbers are made in one tight loop, as a
//! *stock*, and a draw only takes the next. A draw from another range throws the rest away.

use rand_xoshiro::rand_core::Rng;

use super::{LEANINGS, MEMORY, RING, Random, STEP, echoed, next, subject};
use crate::choices::habits::{Habit, Interval, below, has_window, scaled};

/// How many habits make a stock of `Mixed`.
const MIXED_HABITS: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Stock {
    low: u64,
    last: u64,
    /// The index of the first draw that it has no number for.
    end: u64,
    /// The same for [`Random::take_offered`].
    offered_end: u64,
    /// How many more numbers a list has asked for.
    wanted: usize,
}

impl Stock {
    #[inline(always)]
    pub fn clear(&mut self) {
        (self.end, self.offered_end, self.wanted) = (0, 0, 0);
    }
}

/// A range's habit, worked out once for all of its draws in a case.
#[derive(Clone, Copy, Default)]
pub(super) struct Leaning {
    low: u64,
    last: u64,
    traits: u64,
    /// The first number of its window, and how many that has. 0 is no window.
    from: u64,
    count: u64,
}

impl Leaning {
    #[inline(always)]
    pub fn of(traits: u64, interval: Interval) -> Self {
        let (from, width) = interval.window(traits);
        Self {
            low: interval.low,
            last: interval.last,
            traits,
            from: interval.low.wrapping_add(from),
            count: width.saturating_add(1) * has_window(traits) as u64,
        }
    }

    /// One of its window.
    #[inline(always)]
    fn number(&self, bits: u64) -> u64 {
        self.from.wrapping_add(below(bits, self.count))
    }
}

impl Random {
    /// Says that so many draws from one range are likely to follow.
    #[inline(always)]
    pub fn expect(&mut self, draws: usize) {
        self.stock.clear();
        self.stock.wanted = draws;
    }

    /// A place in `interval`, by its habit in this case.
    #[inline(always)]
    pub fn place_in(&mut self, interval: Interval) -> u64 {
        let Interval { low, zero, last } = interval;
        if let Some(stream) = &mut self.even {
            return scaled(stream.next_u64(), last);
        }
        let Stock { end, wanted, .. } = self.stock;
        let is_stocked = self.stock.low == low && self.stock.last == last;
        if self.drawn >= end || !is_stocked {
            let at = self.lean(interval);
            if self.drawn >= end && wanted > 1 {
                self.restock(at, zero);
            } else {
                self.fill_one(self.leanings[at], zero);
            }
        }
        self.take().wrapping_sub(low)
    }

    /// The number whose place [`Self::place_in`] would give, if that takes no call: there is no
    /// stock to mind, and the range is known to have a window.
    #[inline(always)]
    pub fn take_from_window(&mut self, low: u64, last: u64) -> Option<u64> {
        if self.drawn >= self.habits_end || self.drawn < self.stock.end || self.stock.wanted > 0 {
            return None;
        }
        let leaning = self.leanings[self.known_leaning(low, last)?];
        if leaning.count == 0 {
            return None;
        }
        self.numbers[self.drawn as usize % RING] = leaning.number(self.next());
        Some(self.take())
    }

    /// Lets [`Self::take_offered`] have the stock that [`Self::place_in`] has just taken from.
    #[inline]
    pub fn offer_stock(&mut self) {
        self.stock.offered_end = self.stock.end;
    }

    /// The number whose place [`Self::place_in`] would give. It is short, so that a list's loop
    /// can hold all of it.
    #[inline(always)]
    pub fn take_offered(&mut self, low: u64, last: u64) -> Option<u64> {
        let stock = &self.stock;
        if self.drawn < stock.offered_end && stock.low == low && stock.last == last {
            return Some(self.take());
        }
        None
    }

    #[inline(always)]
    pub(super) fn take(&mut self) -> u64 {
        let at = self.drawn;
        self.drawn = at + 1;
        self.numbers[at as usize % RING]
    }

    /// Says which of the leanings is that of `interval`.
    #[inline(always)]
    fn lean(&mut self, interval: Interval) -> usize {
        self.end_habits_if_due();
        let known = self.known_leaning(interval.low, interval.last);
        known.unwrap_or_else(|| {
            let subject = subject(interval.low, interval.last);
            let (tag, at) = tag_of(subject);
            self.tags[at] = tag;
            self.leanings[at] = Leaning::of(self.traits_of(subject), interval);
            at
        })
    }

    #[inline(always)]
    fn known_leaning(&self, low: u64, last: u64) -> Option<usize> {
        let (tag, at) = tag_of(subject(low, last));
        let known = &self.leanings[at];
        (self.tags[at] == tag && known.low == low && known.last == last).then_some(at)
    }

    /// Makes the next draw's number, in place of any stock.
    #[inline(always)]
    pub(super) fn fill_one(&mut self, leaning: Leaning, zero: u64) {
        self.stock.clear();
        match leaning.count {
            0 => self.fill_one_without_window(leaning.traits, leaning.low, zero, leaning.last),
            _ => self.numbers[self.drawn as usize % RING] = leaning.number(self.next()),
        }
    }

    /// The interval comes in parts, which stay in registers.
    #[inline(never)]
    fn fill_one_without_window(&mut self, traits: u64, low: u64, zero: u64, last: u64) {
        self.fill_without_window(self.drawn, 1, traits, Interval { low, zero, last });
    }

    /// Makes as many of the wanted numbers as there is room for, by leaning `at`.
    #[inline(never)]
    fn restock(&mut self, at: usize, zero: u64) {
        let (leaning, wanted) = (self.leanings[at], self.stock.wanted);
        let room = RING - MEMORY.max(self.drawn as usize % RING);
        let len = (wanted.min(room) as u64).min(self.habits_end - self.drawn);
        self.stock = Stock {
            low: leaning.low,
            last: leaning.last,
            end: self.drawn + len,
            offered_end: 0,
            wanted: wanted - len as usize,
        };
        self.fill(self.drawn, len as usize, leaning, zero);
    }

    /// Makes the numbers of `len` draws from `first` on, which must stand in a row in the ring.
    #[inline(always)]
    fn fill(&mut self, first: u64, len: usize, leaning: Leaning, zero: u64) {
        let Leaning {
            low, last, traits, ..
        } = leaning;
        if leaning.count == 0 {
            return self.fill_without_window(first, len, traits, Interval { low, zero, last });
        }
        let (mut state, start) = (self.state, first as usize % RING);
        // Each half of a word is enough for most windows. An odd one out is made in any case.
        let is_narrow = last <= u32::MAX as u64;
        let stock = &mut self.numbers[start..start + len];
        stock[len - 1] = leaning.number(next(&mut state));
        for pair in stock.as_chunks_mut().0 {
            let bits = next(&mut state);
            let more = if is_narrow {
                dice_of(bits)
            } else {
                next(&mut state)
            };
            *pair = [leaning.number(bits), leaning.number(more)];
        }
        self.state = state;
    }

    #[inline(always)]
    fn fill_without_window(&mut self, first: u64, len: usize, traits: u64, interval: Interval) {
        let (Interval { low, last, .. }, start) = (interval, first as usize % RING);
        let (mut state, stock) = (self.state, &mut self.numbers[start..start + len]);
        macro_rules! fill {
            (|$bits:ident, $dice:pat_param| $place:expr) => {
                for number in stock {
                    let $bits = next(&mut state);
                    let $dice = dice_of($bits);
                    *number = low.wrapping_add($place);
                }
            };
        }
        match Habit::of(traits) {
            Habit::AnySize => fill!(|bits, dice| interval.of_any_size(bits, dice)),
            Habit::Edges => fill!(|bits, dice| interval.at_edges(traits, bits, dice)),
            Habit::Gaps => fill!(|bits, dice| interval.with_gaps(traits, bits, dice)),
            Habit::Echo => {
                for drawn in first..first + len as u64 {
                    let bits = next(&mut state);
                    let place = match (drawn, dice_of(bits)) {
                        (0, _) => scaled(bits, last),
                        (_, dice) => {
                            let earlier = self.numbers[echoed(drawn, dice) % RING];
                            interval.echoing(earlier, traits, bits, dice)
                        }
                    };
                    self.numbers[drawn as usize % RING] = low.wrapping_add(place);
                }
            }
            _ => return self.fill_mixed(first, len, interval),
        }
        self.state = state;
    }

    #[inline(never)]
    fn fill_mixed(&mut self, first: u64, len: usize, interval: Interval) {
        let (start, part) = (first as usize % RING, len.div_ceil(MIXED_HABITS));
        for done in (0..len).step_by(part) {
            let leaning = Leaning::of(self.next(), interval);
            self.fill(
                first + done as u64,
                part.min(len - done),
                leaning,
                interval.zero,
            );
        }
        for at in 1..len {
            let other = scaled(self.next(), at as u64) as usize;
            self.numbers.swap(start + at, start + other);
        }
    }
}

/// What stands for `subject` among the leanings, and where.
#[inline(always)]
fn tag_of(subject: u64) -> (u64, usize) {
    let tag = subject.wrapping_mul(STEP) | 1;
    (tag, (tag >> (u64::BITS - LEANINGS.ilog2())) as usize)
}

/// A place rests on the highest of `bits`, so the others can decide the rest of its draw.
#[inline(always)]
fn dice_of(bits: u64) -> u64 {
    bits.rotate_left(32)
}
