//! Ways to draw from a range that look for trouble.
//!
//! Even draws from a wide range never meet a bound, a zero or each other. So each range has
//! *traits* in each case: random bits that name its *habit*. All the draws from one range then lean
//! the same way, as the items of a list must to be all large, while its length leans another way.
//!
//! Branches on random bits are what a draw would spend its time on, so these work out both ways.

use std::hint::select_unpredictable as either;

/// A range of at most this many values is taken to choose between branches.
const MOST_BRANCHES: u8 = 12;

/// A range of numbers, in words of 64 or 128 bits. A *place* counts from its start.
#[derive(Clone, Copy)]
pub(super) struct Interval<W = u64> {
    /// The first number, modulo the word.
    pub low: W,
    /// The place of the number nearest to zero.
    pub zero: W,
    pub last: W,
}

impl Interval {
    pub fn between(low: i64, high: i64) -> Self {
        Self {
            low: low as u64,
            zero: 0.clamp(low, high).abs_diff(low),
            last: high.abs_diff(low),
        }
    }
}

/// The first five draw evenly from a [`Window`] of the range.
#[derive(Clone, Copy)]
pub(super) enum Habit {
    Even,
    /// Within a few of zero.
    Small,
    NearStart,
    NearEnd,
    Anywhere,
    /// Each number of digits is as likely as any other.
    AnySize,
    /// Often a bound, zero, a power of two, or next to one of those.
    Edges,
    /// Often an earlier draw, or next to it.
    Echo,
    /// Never one of the branches. In a wider range, bits that are nearly all clear or all set.
    Gaps,
    /// Another habit for each draw.
    Mixed,
}

/// Those that draw from a window cost a fraction of the others, and so come more often.
static HABITS: [Habit; 32] = {
    use Habit::*;
    [
        Even, Even, Even, Even, Even, Even, Small, Small, Small, Small, Small, Small, NearStart,
        NearStart, NearStart, NearEnd, NearEnd, NearEnd, Anywhere, Anywhere, Anywhere, AnySize,
        AnySize, Edges, Edges, Edges, Echo, Echo, Echo, Gaps, Gaps, Mixed,
    ]
};

impl Habit {
    /// Traits of 0 name `Even`.
    #[inline(always)]
    pub fn of(traits: u64) -> Self {
        HABITS[traits as usize % HABITS.len()]
    }
}

/// A stretch of any range, as numbers from which it follows without a branch. Each `i8` is widened
/// to a word, so -1 is all ones.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Window {
    /// Its width is that of the range, halved so often, and at most `most_width`.
    halvings: u8,
    most_width: i8,
    /// Whether the traits choose the halvings.
    is_share: bool,
    /// Masks. With neither, it lies at the start.
    is_anywhere: i8,
    is_at_end: i8,
    /// Whether it reaches `most_width` to both sides of zero instead.
    is_around_zero: bool,
    exists: bool,
}

/// By the lowest byte of the traits: the habit, and three bits of its setting.
static WINDOWS: [Window; 256] = {
    const WHOLE: Window = Window {
        halvings: 0,
        most_width: -1,
        is_share: false,
        is_anywhere: 0,
        is_at_end: 0,
        is_around_zero: false,
        exists: false,
    };
    let (mut windows, mut at) = ([WHOLE; 256], 0);
    while at < windows.len() {
        let setting = at / HABITS.len();
        // A few values, or a share of the range.
        let part = Window {
            halvings: if setting == 5 { 3 } else { 1 },
            most_width: [0, 1, 3, 10, -1, -1, -1, -1][setting],
            is_share: setting > 5,
            exists: true,
            ..WHOLE
        };
        windows[at] = match HABITS[at % HABITS.len()] {
            Habit::Even => Window {
                exists: true,
                ..WHOLE
            },
            Habit::Small => Window {
                most_width: [1, 2, 4, 8, 16, 32, 2, 8][setting],
                is_around_zero: true,
                ..part
            },
            Habit::NearStart => part,
            Habit::NearEnd => Window {
                is_at_end: -1,
                ..part
            },
            Habit::Anywhere => Window {
                is_anywhere: -1,
                ..part
            },
            _ => WHOLE,
        };
        at += 1;
    }
    windows
};

#[inline(always)]
pub(super) fn has_window(traits: u64) -> bool {
    WINDOWS[traits as u8 as usize].exists
}

static NUDGES: [i8; 4] = [0, -1, 1, 0];

/// How strong a habit is, or how wide its window.
#[inline(always)]
fn setting(traits: u64) -> u8 {
    (traits >> 5) as u8
}

/// One time in eight, half of the time, seven times in eight, or always.
#[inline(always)]
fn is_now(traits: u64, dice: u64) -> bool {
    (dice >> 8) as u8 % 8 < (0x0807_0401_u32 >> (setting(traits) % 4 * 8)) as u8
}

/// Maps random bits, by the highest of them, to `0..count`.
#[inline(always)]
pub(super) fn below(bits: u64, count: u64) -> u64 {
    ((bits as u128).wrapping_mul(count as u128) >> 64) as u64
}

/// The same for `0..=max`.
#[inline(always)]
pub(super) fn scaled(bits: u64, max: u64) -> u64 {
    either(max == u64::MAX, bits, below(bits, max.wrapping_add(1)))
}

/// [`scaled`], but for one value of the widest range, which a habit can do without.
#[inline(always)]
fn scaled_narrow(bits: u64, max: u64) -> u64 {
    below(bits, max.saturating_add(1))
}

/// The upper half of the product, without its carries.
pub(super) fn scaled_wide(bits: u128, max: u128) -> u128 {
    let halves = |number: u128| (number >> 64, number & u128::from(u64::MAX));
    let ((high, low), (many, few)) = (halves(bits), halves(max.saturating_add(1)));
    high * many + ((high * few) >> 64) + ((low * many) >> 64)
}

/// Each habit gives a place, of a word of random `bits` and of `dice`, which are 64 more.
macro_rules! habits {
    ($word:ty, $scaled:ident) => {
        impl Interval<$word> {
            /// The first place and the width of the window. For another habit, the whole range.
            #[inline(always)]
            pub fn window(self, traits: u64) -> ($word, $word) {
                let (window, last) = (&WINDOWS[traits as u8 as usize], self.last);
                let share = (setting(traits) / 8) as u32 * Self::digits(last) / 32;
                let halvings = (share * window.is_share as u32).max(window.halvings as u32);
                let width = (last >> halvings).min(window.most_width as $word);
                let anywhere = Self::fraction(traits, last - width) & window.is_anywhere as $word;
                let from = anywhere | (last - width) & window.is_at_end as $word;
                let near_zero = self.around_zero(window.most_width as $word);
                (
                    either(window.is_around_zero, near_zero.0, from),
                    either(window.is_around_zero, near_zero.1, width),
                )
            }

            #[inline(always)]
            pub fn of_any_size(self, bits: $word, dice: u64) -> $word {
                let widest = self.zero.max(self.last - self.zero);
                let dropped = below(dice, Self::digits(widest) as u64);
                let (from, width) = self.around_zero(widest >> dropped);
                from + $scaled(bits, width)
            }

            #[inline(always)]
            pub fn at_edges(self, traits: u64, bits: $word, dice: u64) -> $word {
                let Self { low, zero, last } = self;
                let most_shift = Self::digits(last).min(<$word>::BITS - 1);
                let power: $word = 1 << below(dice, most_shift as u64 + 1);
                let negative = power.wrapping_neg().wrapping_sub(low);
                let is_negative = (dice & 4 == 0) & (negative <= zero);
                let power = either(is_negative, negative, power.wrapping_sub(low)).min(last);
                let edge = self.nudged([0, last, zero, power][dice as usize % 4], dice >> 3);
                either(is_now(traits, dice), edge, $scaled(bits, last))
            }

            #[inline(always)]
            pub fn echoing(self, earlier: $word, traits: u64, bits: $word, dice: u64) -> $word {
                let place = earlier.wrapping_sub(self.low);
                let is_echo = is_now(traits, dice) & (place <= self.last);
                let echo = self.nudged(place, dice >> 1);
                either(is_echo, echo, $scaled(bits, self.last))
            }

            #[inline(always)]
            pub fn with_gaps(self, traits: u64, bits: $word, dice: u64) -> $word {
                let Self { zero, last, .. } = self;
                if last > 0 && last < MOST_BRANCHES as $word {
                    let place = $scaled(bits, last - 1);
                    return place + (place >= Self::fraction(traits, last)) as $word;
                }
                // Carries and roundings go wrong on long runs of equal bits, which even draws lack.
                let is_below = Self::fraction(dice, last) < zero;
                let reach = either(is_below, zero, last - zero);
                let all = <$word>::MAX.unbounded_shr(reach.leading_zeros());
                // A quarter of the bits, or down to a thirty-second. A turn by 0 clears no more.
                let thin =
                    |by: u32, from: u8| bits.rotate_left(by * (setting(traits) >= from) as u32);
                let few = all & bits & thin(7, 0) & thin(17, 64) & thin(30, 128) & thin(45, 192);
                let size = either(setting(traits).is_multiple_of(3), all ^ few, few);
                let size = either(size > reach, size & (all >> 1), size);
                either(is_below, zero.wrapping_sub(size), zero.wrapping_add(size))
            }

            #[inline(always)]
            fn around_zero(self, reach: $word) -> ($word, $word) {
                let down = either(reach < self.zero, reach, self.zero);
                let above = self.last - self.zero;
                (self.zero - down, down + either(reach < above, reach, above))
            }

            /// Half of the time `place` itself, and else its neighbour on one side.
            #[inline(always)]
            fn nudged(self, place: $word, dice: u64) -> $word {
                let moved = place.wrapping_add(NUDGES[dice as usize % 4] as $word);
                either(moved <= self.last, moved, place)
            }

            #[inline(always)]
            fn fraction(dice: u64, max: $word) -> $word {
                $scaled((dice as $word) << (<$word>::BITS - 64), max)
            }

            #[inline(always)]
            fn digits(number: $word) -> u32 {
                <$word>::BITS - number.leading_zeros()
            }
        }
    };
}

habits!(u64, scaled_narrow);
habits!(u128, scaled_wide);
