//! The random numbers of one case, and the habit that each of its ranges has.
//!
//! A list's items mostly come from one range. So their numbers are made ahead in one tight loop, as
//! a *stock*, and a draw only takes the next. A draw from another range throws the rest away.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::habits::{Habit, Interval, below, has_window, scaled, scaled_wide};

/// A case's habits end after this many draws. A generator that retries, or that recurses until a
/// draw says stop, may never end under a habit, and must get even draws before its stack is full.
const HABIT_DRAWS: u64 = 400;
/// A long list is no such loop, so habits last this many draws more for each item of the longest.
const HABIT_DRAWS_PER_ITEM: u64 = 8;
/// A long list renews the habits after this many draws.
pub(super) const RENEWAL_DRAWS: u64 = 128;
/// How far back an echo reaches.
const MEMORY: usize = 8;
/// Room for those draws and for the stock.
const RING: usize = 128;
/// How many habits make a stock of `Mixed`.
const MIXED_HABITS: usize = 4;
/// How many ranges it keeps the habits of. Those of others are worked out again.
const LEANINGS: usize = 8;
/// wyrand's constants.
const STEP: u64 = 0x2d35_8dcc_aa6c_78a5;
const TWIST: u64 = 0x8bb8_4b93_962e_acc9;

pub(super) struct Random {
    /// The seed, and the index of the case.
    origin: (u64, u64),
    /// While the draws are those of [`Self::even`], their stream. Otherwise it rests, once seeded.
    even: Option<Xoshiro256PlusPlus>,
    resting: Option<Xoshiro256PlusPlus>,
    /// All other bits come from wyrand, as its one word is seeded and stepped in next to no time.
    state: u64,
    key: u64,
    /// All ones while the case has habits, and else 0, which makes every habit `Even`.
    traits_mask: u64,
    /// Habits hold while `drawn` is below `habits_end`.
    drawn: u64,
    habits_end: u64,
    /// By their draws' indexes, modulo 2^64: the latest numbers, and from `drawn` on the stock.
    numbers: [u64; RING],
    stock: Stock,
    earlier_wide: Vec<u128>,
    /// Which range each leaning is of. 0 is none.
    tags: [u64; LEANINGS],
    leanings: [Leaning; LEANINGS],
}

#[derive(Clone, Copy, Default)]
struct Stock {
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
    fn clear(&mut self) {
        (self.end, self.offered_end, self.wanted) = (0, 0, 0);
    }
}

/// A range's habit, worked out once for all of its draws in a case.
#[derive(Clone, Copy, Default)]
struct Leaning {
    low: u64,
    last: u64,
    traits: u64,
    /// The first number of its window, and how many that has. 0 is no window.
    from: u64,
    count: u64,
}

impl Leaning {
    #[inline(always)]
    fn of(traits: u64, interval: Interval) -> Self {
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

/// What [`Random::resume_habits`] needs.
pub(super) struct Suspended {
    was_even: bool,
    habits_end: u64,
}

impl Random {
    /// For draws that come from elsewhere.
    #[inline]
    pub fn unseeded() -> Self {
        Self {
            origin: (0, 0),
            even: None,
            resting: None,
            state: 0,
            key: 0,
            traits_mask: 0,
            drawn: 0,
            habits_end: 0,
            numbers: [0; RING],
            stock: Stock::default(),
            earlier_wide: Vec::new(),
            tags: [0; LEANINGS],
            leanings: [Leaning::default(); LEANINGS],
        }
    }

    /// With habits.
    #[inline]
    pub fn new(seed: u64, index: u64) -> Self {
        let mut random = Self::unseeded();
        random.restart(seed, index);
        random
    }

    /// Without.
    #[inline]
    pub fn even(seed: u64, index: u64) -> Self {
        Self {
            even: Some(even_stream((seed, index))),
            ..Self::unseeded()
        }
    }

    /// Becomes what [`Self::new`] gives, at a fraction of the cost.
    #[inline]
    pub fn restart(&mut self, seed: u64, index: u64) {
        (self.origin, self.even, self.resting) = ((seed, index), None, None);
        self.state = nth_of(nth_of(seed, 1), index);
        self.choose_habits();
    }

    /// One case in eight is even throughout, so whatever even draws find is still found.
    #[inline]
    pub fn choose_habits(&mut self) {
        // A rejection may have unwound past `resume_habits`.
        if self.even.is_some() {
            self.resting = self.even.take();
        }
        self.key = self.next();
        self.traits_mask = u64::from(!self.key.is_multiple_of(8)).wrapping_neg();
        (self.drawn, self.habits_end) = (0, HABIT_DRAWS);
        self.earlier_wide.clear();
        self.tags = [0; LEANINGS];
        self.stock.clear();
    }

    #[inline(always)]
    fn end_habits_if_due(&mut self) {
        if self.drawn >= self.habits_end {
            (self.traits_mask, self.habits_end) = (0, u64::MAX);
            self.tags = [0; LEANINGS];
        }
    }

    #[inline]
    fn has_habits(&self) -> bool {
        (self.drawn < self.habits_end) & (self.traits_mask != 0)
    }

    /// Goes on with the draws of [`Self::even`].
    pub fn suspend_habits(&mut self) -> Suspended {
        let was_even = self.even.is_some();
        self.stock.clear();
        if !was_even {
            let fresh = || even_stream(self.origin);
            self.even = Some(self.resting.take().unwrap_or_else(fresh));
        }
        Suspended {
            was_even,
            habits_end: std::mem::take(&mut self.habits_end),
        }
    }

    pub fn resume_habits(&mut self, before: Suspended) {
        self.habits_end = before.habits_end;
        if !before.was_even {
            self.resting = self.even.take();
        }
    }

    #[inline(always)]
    pub fn drawn(&self) -> u64 {
        self.drawn
    }

    /// Makes the habits last through the next few of `items` items. If they got the whole list's
    /// draws at once, a recursion in or after the list could spend it all on depth.
    #[inline(never)]
    pub fn renew_habits(&mut self, items: u64) {
        if self.has_habits() {
            let earned = items.saturating_mul(HABIT_DRAWS_PER_ITEM).min(self.drawn);
            self.habits_end = self.habits_end.max(earned + HABIT_DRAWS);
        }
    }

    #[inline(always)]
    fn next(&mut self) -> u64 {
        next(&mut self.state)
    }

    #[inline(always)]
    fn bits(&mut self) -> u64 {
        match &mut self.even {
            Some(stream) => stream.next_u64(),
            None => self.next(),
        }
    }

    /// An even draw from `0..=max`.
    #[inline(always)]
    pub fn up_to(&mut self, max: u64) -> u64 {
        scaled(self.bits(), max)
    }

    /// How many items a list has above `least`, at most `max`.
    #[inline]
    pub fn length(&mut self, least: u64, max: u64) -> u64 {
        if let Some(stream) = &mut self.even {
            return scaled(stream.next_u64(), max);
        }
        self.end_habits_if_due();
        // Lengths and items often share a range, and should not share a habit.
        let traits = self.traits_of(!subject(least, max));
        let interval = Interval {
            low: least,
            zero: 0,
            last: max,
        };
        self.fill_one(Leaning::of(traits, interval), 0);
        self.take().wrapping_sub(least)
    }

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
            let at = self.lean(subject(low, last), interval);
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
        let leaning = self.leanings[self.known_leaning(subject(low, last), low, last)?];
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

    /// The number whose place [`Self::place_in`] would give. It is short, so that a list's loop can hold all of it.
    #[inline(always)]
    pub fn take_offered(&mut self, low: u64, last: u64) -> Option<u64> {
        let stock = &self.stock;
        if self.drawn < stock.offered_end && stock.low == low && stock.last == last {
            return Some(self.take());
        }
        None
    }

    /// A place in `0..=max`, by the habit of `subject`.
    #[inline(always)]
    pub fn place_like(&mut self, subject: u64, max: u64) -> u64 {
        if let Some(stream) = &mut self.even {
            return scaled(stream.next_u64(), max);
        }
        let at = self.lean(
            subject,
            Interval {
                low: 0,
                zero: 0,
                last: max,
            },
        );
        self.fill_one(self.leanings[at], 0);
        self.take()
    }

    #[inline(always)]
    fn take(&mut self) -> u64 {
        let at = self.drawn;
        self.drawn = at + 1;
        self.numbers[at as usize % RING]
    }

    /// Says which of the leanings is that of `interval` under `subject`.
    #[inline(always)]
    fn lean(&mut self, subject: u64, interval: Interval) -> usize {
        self.end_habits_if_due();
        let known = self.known_leaning(subject, interval.low, interval.last);
        known.unwrap_or_else(|| {
            let (tag, at) = tag_of(subject);
            self.tags[at] = tag;
            self.leanings[at] = Leaning::of(self.traits_of(subject), interval);
            at
        })
    }

    #[inline(always)]
    fn known_leaning(&self, subject: u64, low: u64, last: u64) -> Option<usize> {
        let (tag, at) = tag_of(subject);
        let known = &self.leanings[at];
        (self.tags[at] == tag && known.low == low && known.last == last).then_some(at)
    }

    /// Makes the next draw's number, in place of any stock.
    #[inline(always)]
    fn fill_one(&mut self, leaning: Leaning, zero: u64) {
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

    /// [`Self::place_in`], for a range of more than 2^64 numbers.
    #[cold]
    pub fn place_in_wide(&mut self, interval: Interval<u128>) -> u128 {
        let bits = u128::from(self.bits()) << 64 | u128::from(self.bits());
        if !self.has_habits() {
            return scaled_wide(bits, interval.last);
        }
        let mut traits = self.traits_of(subject(interval.low as u64, interval.last as u64));
        if matches!(Habit::of(traits), Habit::Mixed) {
            traits = self.next();
        }
        let dice = self.next();
        let place = match Habit::of(traits) {
            Habit::AnySize => interval.of_any_size(bits, dice),
            Habit::Edges => interval.at_edges(traits, bits, dice),
            Habit::Echo if self.drawn > 0 => {
                let earlier = match self.earlier_wide.len() as u64 {
                    0 => self.numbers[echoed(self.drawn, dice) % RING] as i64 as u128,
                    count => self.earlier_wide[echoed(count, dice)],
                };
                interval.echoing(earlier, traits, bits, dice)
            }
            Habit::Gaps => interval.with_gaps(traits, bits, dice),
            _ => {
                let (from, width) = interval.window(traits);
                from + scaled_wide(bits, width)
            }
        };
        let number = interval.low.wrapping_add(place);
        self.earlier_wide.push(number);
        self.stock.clear();
        self.numbers[self.drawn as usize % RING] = number as u64;
        self.drawn += 1;
        place
    }

    /// An index into `weights`, none of which is 0. One case in four has a branch switched off.
    #[inline]
    pub fn branch(&mut self, weights: impl Iterator<Item = u64> + Clone) -> u64 {
        let (total, last) = (weights.clone().sum::<u64>(), weights.clone().count() - 1);
        let traits = self.traits_of(total.rotate_left(32) ^ last as u64);
        let has_one_off = self.has_habits() && last > 0 && traits.is_multiple_of(4);
        let off = has_one_off.then(|| scaled(traits, last as u64) as usize);
        self.pass_draw();
        let open = weights.zip(0..);
        let open = open.map(|(weight, at)| if Some(at) == off { 0 } else { weight });
        let ticket = self.up_to(open.clone().sum::<u64>() - 1);
        let reached = open.scan(0, |reached, weight| {
            *reached += weight;
            Some(*reached)
        });
        reached.filter(|&reached| reached <= ticket).count() as u64
    }

    /// One of `ways` ways to draw `subject`: in half of the cases always the same one.
    #[inline]
    pub fn way(&mut self, subject: u64, ways: u64) -> u64 {
        let traits = self.traits_of(subject);
        let is_settled = self.has_habits() && traits.is_multiple_of(2);
        self.pass_draw();
        below(if is_settled { traits } else { self.bits() }, ways)
    }

    /// Brings the habits' end nearer, for a draw that leaves no number to remember.
    #[inline]
    fn pass_draw(&mut self) {
        self.habits_end = self.habits_end.saturating_sub(1);
    }

    /// Random bits that stay the same for `subject` for as long as the case has habits.
    #[inline(always)]
    fn traits_of(&self, subject: u64) -> u64 {
        nth_of(self.key, subject) & self.traits_mask
    }
}

#[inline(always)]
fn subject(low: u64, last: u64) -> u64 {
    low ^ last.rotate_left(29)
}

/// What stands for `subject` among the leanings, and where.
#[inline(always)]
fn tag_of(subject: u64) -> (u64, usize) {
    let tag = subject.wrapping_mul(STEP) | 1;
    (tag, (tag >> (u64::BITS - LEANINGS.ilog2())) as usize)
}

/// Which of `count` draws is echoed: half of the time the latest, and else any that is remembered.
#[inline(always)]
fn echoed(count: u64, dice: u64) -> usize {
    let back = scaled(dice, count.min(MEMORY as u64) - 1) * (dice & 1);
    (count - 1 - back) as usize
}

#[inline]
fn even_stream((seed, index): (u64, u64)) -> Xoshiro256PlusPlus {
    let first_of = |seed| SplitMix64::seed_from_u64(seed).next_u64();
    Xoshiro256PlusPlus::seed_from_u64(first_of(first_of(seed) ^ index))
}

/// A place rests on the highest of `bits`, so the others can decide the rest of its draw.
#[inline(always)]
fn dice_of(bits: u64) -> u64 {
    bits.rotate_left(32)
}

#[inline(always)]
fn next(state: &mut u64) -> u64 {
    *state = state.wrapping_add(STEP);
    mixed(*state)
}

/// The output of wyrand, so many `steps` after `state`.
#[inline(always)]
fn nth_of(state: u64, steps: u64) -> u64 {
    mixed(state.wrapping_add(steps.wrapping_mul(STEP)))
}

#[inline(always)]
fn mixed(state: u64) -> u64 {
    let product = (state as u128).wrapping_mul((state ^ TWIST) as u128);
    (product >> 64) as u64 ^ product as u64
}
