//! Whole numbers, and the one method that draws from a range of any type.

use std::convert::identity;

use super::habits::Interval;
use super::random::Random;
use super::ranges::Discrete;
use super::{Bounds, Choices, Feed, Kind, Scale};

/// A built-in integer or float type, or `char`. It cannot be named outside this crate.
#[diagnostic::on_unimplemented(message = "`{Self}` is no built-in integer or float, nor `char`")]
pub trait Number: Discrete {
    /// One of `low..=high`, which is not empty.
    fn between(choices: &mut Choices<'_>, low: Self, high: Self) -> Self;
}

/// Which number of a range is the simplest.
#[derive(Clone, Copy)]
enum Order {
    FromZero,
    FromStart,
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Discrete for $integer {
            const LEAST: Self = Self::MIN;
            const MOST: Self = Self::MAX;

            #[inline]
            fn previous(self) -> Self {
                self - 1
            }
        }

        impl Number for $integer {
            #[inline(always)]
            fn between(choices: &mut Choices<'_>, low: Self, high: Self) -> Self {
                let nearest = if low > 0 { low } else { high.min(0) };
                let (zero, last) = (nearest.abs_diff(low) as u128, high.abs_diff(low) as u128);
                if last > u64::MAX as u128 {
                    let interval = Interval { low: low as u128, zero, last };
                    return low.wrapping_add(choices.wide_place(interval) as Self);
                }
                let number = choices.number_in(low as u64, zero as u64, last as u64, Order::FromZero);
                // Only a type of 128 bits has more of them than the number.
                low.wrapping_add(number.wrapping_sub(low as u64) as Self)
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl Choices<'_> {
    /// An integer, a float or a `char` in `range`, such as `0..n`, `-9..=9`, `'a'..='z'` or `..`.
    /// An open end stands for the type's `MIN` or `MAX`.
    ///
    /// An integer shrinks towards the value nearest to zero, positive first: 0, 1, -1, 2, -2. A
    /// float shrinks as [`float`](Self::float) does, and a `char` towards `a` or else the start.
    ///
    /// ```
    /// fn sample(c: &mut gridcheck::Choices<'_>) -> (u64, f32, char) {
    ///     (c.number(..), c.number(0.0..1.0), c.number('A'..='Z'))
    /// }
    /// ```
    ///
    /// # Panics
    /// If the range is empty.
    #[inline(always)]
    #[track_caller]
    pub fn number<T: Number>(&mut self, range: impl Bounds<T>) -> T {
        let (low, high) = range.inclusive().into_inner();
        assert!(
            low <= high,
            "Choices::number needs a range that is not empty"
        );
        T::between(self, low, high)
    }

    /// A number in the [`Interval`] of these, modulo 2^64. One would go through memory.
    ///
    /// It takes three steps, from the commonest draws to the rarest, so that each pays only for its own.
    #[inline(always)]
    fn number_in(&mut self, low: u64, zero: u64, last: u64, order: Order) -> u64 {
        match self.random.take_offered(low, last) {
            Some(number) => number,
            None => self.unstocked_number(low, zero, last, order),
        }
    }

    #[inline(never)]
    fn unstocked_number(&mut self, low: u64, zero: u64, last: u64, order: Order) -> u64 {
        if self.recording.is_none()
            && let Some(number) = self.random.take_from_window(low, last)
        {
            return number;
        }
        self.any_number(low, zero, last, order)
    }

    #[inline(never)]
    fn any_number(&mut self, low: u64, zero: u64, last: u64, order: Order) -> u64 {
        let interval = Interval { low, zero, last };
        let sampled = self.random().map(|random| random.place_in(interval));
        low.wrapping_add(match (sampled, &self.recording, order) {
            (Some(place), None, _) => {
                self.random.offer_stock();
                place
            }
            (.., Order::FromZero) => self.ranked(interval, sampled),
            (.., Order::FromStart) => {
                self.draw_rank(low, last, |_| sampled.unwrap_or(0), identity, identity)
            }
        })
    }

    /// Draws a place, which is `sampled` if there is a seed. Only a recording needs its rank.
    #[inline]
    pub(super) fn ranked(&mut self, interval: Interval, sampled: Option<u64>) -> u64 {
        match (sampled, &self.feed, &self.recording) {
            (Some(place), _, None) => place,
            (_, Feed::Words(_), None) => {
                let place = self.read_word(interval.low, interval.last);
                place.unwrap_or(interval.zero)
            }
            _ => self.by_rank(interval, sampled),
        }
    }

    #[inline(never)]
    fn by_rank(&mut self, Interval { low, zero, last }: Interval, sampled: Option<u64>) -> u64 {
        let scale = Scale {
            origin: zero.into(),
            last: last.into(),
        };
        let rank_of = |place: u64| scale.rank(place.into()) as u64;
        let place_of = |rank: u64| scale.place(rank.into()) as u64;
        let sample = |_: &mut Random| sampled.map_or(0, rank_of);
        place_of(self.span(Kind::Number(scale), |choices| {
            choices.draw_rank(low, last, sample, rank_of, place_of)
        }))
    }

    /// A place among more than 2^64, whose rank takes two draws.
    #[inline(never)]
    fn wide_place(&mut self, interval: Interval<u128>) -> u128 {
        let (origin, last) = (interval.zero, interval.last);
        let scale = Scale { origin, last };
        let sampled = self.random().map(|random| random.place_in_wide(interval));
        let rank = sampled.map_or(0, |place| scale.rank(place));
        self.span(Kind::Number(scale), |choices| {
            let last_high = (last >> 64) as u64;
            let high = choices.draw(last_high, |_| (rank >> 64) as u64);
            let last_low = if high == last_high {
                last as u64
            } else {
                u64::MAX
            };
            let low = choices.draw(last_low, |_| rank as u64);
            scale.place(u128::from(high) << 64 | u128::from(low))
        })
    }

    /// An integer in `range`, of any built-in type up to 64 bits. It shrinks towards the start.
    ///
    /// # Panics
    /// If the range is empty.
    #[inline]
    #[track_caller]
    pub fn int<T: Copy + TryInto<i128> + TryFrom<i128>>(&mut self, range: impl Bounds<T>) -> T {
        let range = range.inclusive();
        let wide = |end: T| end.try_into().ok();
        let span = wide(*range.start())
            .zip(wide(*range.end()))
            .and_then(|(low, high)| Some((low, u64::try_from(high.checked_sub(low)?).ok()?)));
        let (low, max): (i128, u64) =
            span.expect("Choices::int needs a range that is not empty and spans at most 64 bits");
        let zero = low.saturating_neg().clamp(0, max.into()) as u64;
        let number = self.number_in(low as u64, zero, max, Order::FromStart);
        let place = number.wrapping_sub(low as u64);
        T::try_from(low + i128::from(place)).unwrap_or(*range.start())
    }
}
