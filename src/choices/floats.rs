//! Floating-point numbers.
//!
//! A float is drawn as how many decimals to round it to, and its *ordinal*: its place among all
//! floats, counted from zero. Lowering either draw leaves the number near where it was.

use super::habits::Interval;
use super::numbers::Number;
use super::random::Random;
use super::ranges::Discrete;
use super::{Bounds, Choices, Kind};

/// What a float is multiplied by to be rounded. One draw more stands for no rounding.
const ROUNDINGS: [f64; 4] = [1.0, 10.0, 100.0, 1e6];
/// Beyond this not every whole number is a float.
const MOST_WHOLE: f64 = (1_u64 << 53) as f64;

/// A float type. Whichever it is, the work is done in `f64`.
trait Float: Discrete + Into<f64> {
    /// That of the float of this type nearest to `number`. `0.0` is 0 and `-0.0` is -1.
    fn ordinal(number: f64) -> i64;
    fn from_ordinal(ordinal: i64) -> f64;
}

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Float for $float {
            fn ordinal(number: f64) -> i64 {
                let size = (number as Self).abs().to_bits() as i64;
                if number.is_sign_negative() { !size } else { size }
            }

            fn from_ordinal(ordinal: i64) -> f64 {
                match f64::from(Self::from_bits(ordinal.max(!ordinal) as _)) {
                    size if size.is_nan() => f64::NAN,
                    size if ordinal < 0 => -size,
                    size => size,
                }
            }
        }

        impl Discrete for $float {
            const LEAST: Self = Self::MIN;
            const MOST: Self = Self::MAX;

            fn previous(self) -> Self {
                self.next_down()
            }
        }

        impl Number for $float {
            fn between(choices: &mut Choices<'_>, low: Self, high: Self) -> Self {
                let (low, high) = (Self::ordinal(low.into()), Self::ordinal(high.into()));
                // The two zeros are equal, so they may come in either order.
                choices.float_between::<Self>(low.min(high), high) as Self
            }
        }
    )*};
}

floats!(f32 f64);

impl Choices<'_> {
    /// An `f64` in `range`: never NaN, and infinite only if a bound is. It shrinks towards zero and
    /// towards fewer decimals. For an `f32`, use [`number`](Self::number).
    ///
    /// # Panics
    /// If the range is empty, or a bound is NaN.
    #[track_caller]
    pub fn float(&mut self, range: impl Bounds<f64>) -> f64 {
        let range = range.inclusive();
        assert!(
            !range.is_empty(),
            "Choices::float needs a range that is not empty"
        );
        self.number(range)
    }

    /// Any float: NaN, the infinities, `-0.0` and the tiniest too. It shrinks as
    /// [`float`](Self::float) does.
    pub fn any_float(&mut self) -> f64 {
        let nan = f64::ordinal(f64::INFINITY) + 1;
        self.float_between::<f64>(!nan, nan)
    }

    fn float_between<F: Float>(&mut self, low: i64, high: i64) -> f64 {
        self.span(Kind::Item, |choices| {
            let exact = ROUNDINGS.len() as u64;
            let rounding = choices.draw(exact, |random| random.way(exact, 2 * exact).min(exact));
            let sampled = choices
                .random()
                .map(|random| sample::<F>(random, low, high));
            let place = sampled.map(|ordinal| ordinal.abs_diff(low));
            let place = choices.ranked(Interval::between(low, high), place);
            let number = F::from_ordinal(low.wrapping_add(place as i64));
            let rounded = ROUNDINGS
                .get(rounding as usize)
                .map(|by| (number * by).round() / by);
            let fits = |rounded: &f64| (low..=high).contains(&F::ordinal(*rounded));
            rounded
                .filter(|_| number.abs() < MOST_WHOLE)
                .filter(fits)
                .unwrap_or(number)
        })
    }
}

/// An ordinal in `low..=high`. Even ordinals would nearly all be tiny or huge numbers.
fn sample<F: Float>(random: &mut Random, low: i64, high: i64) -> i64 {
    let largest = F::ordinal(F::MOST.into());
    let finite = |end: i64| F::from_ordinal(end.clamp(!largest, largest));
    let (from, to) = (finite(low), finite(high));
    let by_habit = |random: &mut Random, low: i64, high: i64| {
        low.wrapping_add(random.place_in(Interval::between(low, high)) as i64)
    };
    let drawn = match random.way(low as u64 ^ (high as u64).rotate_left(7), 4) {
        0 => by_habit(random, low, high),
        1 => {
            let whole = |end: f64| end.clamp(-MOST_WHOLE, MOST_WHOLE) as i64;
            F::ordinal(by_habit(random, whole(from), whole(to)) as f64)
        }
        way => {
            // Half of these stay at a size where sums still show their rounding errors.
            let reach = if way == 2 { f64::MAX } else { 1e3 };
            let middle = 0.0_f64.clamp(from, to);
            let (from, to) = (from.max(middle - reach), to.min(middle + reach));
            let share = by_habit(random, 0, 1 << 53) as f64 / MOST_WHOLE;
            F::ordinal(from * (1.0 - share) + to * share)
        }
    };
    drawn.clamp(low, high)
}
