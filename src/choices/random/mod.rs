//! The random numbers of one case, and the habit that each of its ranges has.

mod stock;

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::habits::{Habit, Interval, below, scaled, scaled_wide};
use stock::{Leaning, Stock};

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
        // Lengths and items often share a range, and should not share a habit.
        self.place_by(!subject(least, max), least, max)
    }

    /// A place in `0..=max`, by the habit of `subject`.
    #[inline(always)]
    pub fn place_like(&mut self, subject: u64, max: u64) -> u64 {
        self.place_by(subject, 0, max)
    }

    /// For draws that seldom come twice in a row from one range, so that nothing is kept for the next.
    #[inline(always)]
    fn place_by(&mut self, subject: u64, low: u64, last: u64) -> u64 {
        if let Some(stream) = &mut self.even {
            return scaled(stream.next_u64(), last);
        }
        self.end_habits_if_due();
        let interval = Interval { low, zero: 0, last };
        self.fill_one(Leaning::of(self.traits_of(subject), interval), 0);
        self.take().wrapping_sub(low)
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
                    // The ring keeps no signs, so a range with negative numbers takes it for signed.
                    0 => match self.numbers[echoed(self.drawn, dice) % RING] {
                        word if interval.zero > 0 => word as i64 as u128,
                        word => word.into(),
                    },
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
