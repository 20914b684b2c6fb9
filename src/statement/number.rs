//! Exact numbers, and bounds on them.

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, Signed, Zero};

/// A fraction of two 128-bit integers. Every operation gives `None` where that is too little.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Number(Ratio<i128>);

impl From<i128> for Number {
    fn from(whole: i128) -> Self {
        Self(Ratio::from_integer(whole))
    }
}

impl Number {
    pub const ZERO: Self = Self(Ratio::new_raw(0, 1));
    pub const ONE: Self = Self(Ratio::new_raw(1, 1));

    /// `units` of the last of `places` decimal places.
    pub fn from_units(units: i128, places: u32) -> Self {
        match places {
            0 => units.into(),
            _ => Self(Ratio::new(units, 10i128.pow(places))),
        }
    }

    pub fn in_units(self, places: u32) -> Option<Self> {
        self.times(10i128.checked_pow(places)?.into())
    }

    /// Reads `-12.50`, with its number of decimal places.
    pub fn parse(text: &str) -> Option<(Self, u32)> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let places = u32::try_from(fraction.len()).ok().filter(|&n| n <= 36)?;
        let units: i128 = match places {
            0 => whole.parse().ok()?,
            _ => format!("{whole}{fraction}").parse().ok()?,
        };
        // The least integer has no opposite.
        (units > i128::MIN).then(|| (Self::from_units(units, places), places))
    }

    pub fn whole(self) -> Option<i128> {
        (*self.0.denom() == 1).then(|| *self.0.numer())
    }

    /// Its numerator and its denominator.
    pub fn parts(self) -> [i128; 2] {
        [*self.0.numer(), *self.0.denom()]
    }

    fn unless_least(ratio: Ratio<i128>) -> Option<Self> {
        (*ratio.numer() > i128::MIN).then_some(Self(ratio))
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        Self::unless_least(match (self.whole(), other.whole()) {
            (Some(one), Some(other)) => one.checked_add(other)?.into(),
            _ => self.0.checked_add(&other.0)?,
        })
    }

    pub fn minus(self, other: Self) -> Option<Self> {
        self.plus(other.negated())
    }

    pub fn times(self, other: Self) -> Option<Self> {
        Self::unless_least(match (self.whole(), other.whole()) {
            (Some(one), Some(other)) => one.checked_mul(other)?.into(),
            _ => self.0.checked_mul(&other.0)?,
        })
    }

    pub fn over(self, other: Self) -> Option<Self> {
        Self::unless_least(self.0.checked_div(&other.0)?)
    }

    pub fn power(self, exponent: Self) -> Option<Self> {
        let exponent = exponent.whole()?;
        let times = u32::try_from(exponent.unsigned_abs()).ok()?;
        let [above, below] = [self.0.numer(), self.0.denom()].map(|n| n.checked_pow(times));
        let power = Self::unless_least(Ratio::new_raw(above?, below?))?;
        if exponent < 0 {
            Self::ONE.over(power)
        } else {
            Some(power)
        }
    }

    pub fn negated(self) -> Self {
        Self(-self.0)
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub fn is_zero(self) -> bool {
        self.0.is_zero()
    }

    pub fn floor(self) -> i128 {
        let divided = || self.0.numer().div_euclid(*self.0.denom());
        self.whole().unwrap_or_else(divided)
    }

    pub fn ceil(self) -> i128 {
        -self.negated().floor()
    }

    /// With at least `places` decimal places, or as a fraction if no decimal is exact.
    pub fn written(self, places: u32) -> String {
        let exact = (places..=36).find_map(|n| Some((self.in_units(n)?.whole()?, n as usize)));
        let Some((units, places)) = exact else {
            return self.0.to_string();
        };
        if places == 0 {
            return units.to_string();
        }
        let digits = format!("{:01$}", units.unsigned_abs(), places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        format!("{}{whole}.{fraction}", if units < 0 { "-" } else { "" })
    }
}

/// The numbers from `low` to `high`. An end that is not known is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bounds {
    pub low: Option<Number>,
    pub high: Option<Number>,
}

impl Bounds {
    pub const ANY: Self = Self::new(None, None);
    pub const NOT_NEGATIVE: Self = Self::new(Some(Number::ZERO), None);

    pub const fn new(low: Option<Number>, high: Option<Number>) -> Self {
        Self { low, high }
    }

    pub fn exactly(number: Number) -> Self {
        Self::new(Some(number), Some(number))
    }

    /// Just that number, if it is known.
    pub fn around(number: Option<Number>) -> Self {
        Self::new(number, number)
    }

    pub fn only(self) -> Option<Number> {
        self.low.filter(|_| self.low == self.high)
    }

    pub fn is_empty(self) -> bool {
        self.high.is_some() && self.low > self.high
    }

    pub fn contains(self, number: Number) -> bool {
        self.nearest(number) == number && !self.is_empty()
    }

    pub fn nearest(self, number: Number) -> Number {
        let number = self.high.map_or(number, |high| number.min(high));
        self.low.map_or(number, |low| number.max(low))
    }

    pub fn and(self, other: Self) -> Self {
        let high = self.high.into_iter().chain(other.high).min();
        Self::new(self.low.max(other.low), high)
    }

    pub fn plus(self, other: Self) -> Self {
        let add = |one: Option<Number>, other: Option<Number>| one?.plus(other?);
        Self::new(add(self.low, other.low), add(self.high, other.high))
    }

    pub fn negated(self) -> Self {
        let [low, high] = [self.high, self.low].map(|end| end.map(Number::negated));
        Self::new(low, high)
    }

    /// Nothing is claimed of factors that may have either sign.
    pub fn times(self, other: Self) -> Self {
        let times = |one: Option<Number>, other: Option<Number>| one?.times(other?);
        match (self.only(), other.only()) {
            (_, Some(factor)) if factor < Number::ZERO => self.times(other.negated()).negated(),
            (Some(_), None) => other.times(self),
            (_, None) if self.low.min(other.low) < Some(Number::ZERO) => Self::ANY,
            _ => Self::new(times(self.low, other.low), times(self.high, other.high)),
        }
    }

    /// Where the greater of one number from each lies.
    pub fn greater(self, other: Self) -> Self {
        let high = self.high.zip(other.high).map(|(one, other)| one.max(other));
        Self::new(self.low.max(other.low), high)
    }

    pub fn lesser(self, other: Self) -> Self {
        self.negated().greater(other.negated()).negated()
    }

    /// The quotients by a divisor that is known, or known to be positive.
    pub fn over(self, divisor: Self) -> Self {
        let over = |one: Option<Number>, other: Option<Number>| one?.over(other?);
        if let Some(divisor) = divisor.only() {
            let inverse = Number::ONE.over(divisor);
            return inverse.map_or(Self::ANY, |inverse| self.times(Self::exactly(inverse)));
        }
        if divisor.low.is_none_or(|low| low <= Number::ZERO) {
            return Self::ANY;
        }
        let is_negative = |end: Option<Number>| end.is_some_and(|end| end < Number::ZERO);
        let by = |is_least: bool| if is_least { divisor.low } else { divisor.high };
        Self::new(
            over(self.low, by(is_negative(self.low))),
            over(self.high, by(!is_negative(self.high))),
        )
    }

    /// The multiples of the last of `places` decimal places within these, as counts of it.
    pub fn units(self, places: u32) -> [Option<i128>; 2] {
        let [low, high] = [self.low, self.high].map(|end| end?.in_units(places));
        [low.map(Number::ceil), high.map(Number::floor)]
    }
}

/// The first prime on the way `ahead`, or else on the way `back`, within a short search.
pub(super) fn first_prime(
    ahead: impl Iterator<Item = i128>,
    back: impl Iterator<Item = i128>,
) -> Option<i128> {
    let mut near = ahead.take(2_000).chain(back.take(2_000));
    near.find(|&number| is_prime(number) == Some(true))
}

/// `None` beyond 64 bits, where the test is not known to be exact.
pub(super) fn is_prime(number: i128) -> Option<bool> {
    let number = u64::try_from(number.max(0)).ok()?;
    Some(primal_check::miller_rabin(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_written_as_they_were_read() {
        for text in ["0", "-7", "-0.05", "12.500", &i128::MAX.to_string()] {
            let (number, places) = Number::parse(text).unwrap();
            assert_eq!(number.written(places), text);
        }
        assert_eq!(Number::parse(&i128::MIN.to_string()), None);
    }

    #[test]
    fn primes_are_those_without_a_divisor() {
        for number in -2..3_000 {
            let is_plain = number > 1 && (2..number).all(|divisor| number % divisor != 0);
            assert_eq!(is_prime(number), Some(is_plain), "{number}");
        }
        assert_eq!(is_prime(998_244_353), Some(true));
        // A strong pseudoprime to the first nine bases.
        assert_eq!(is_prime(3_825_123_056_546_413_051), Some(false));
    }
}
