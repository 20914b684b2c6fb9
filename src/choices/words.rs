//! Draws laid out for a fuzzer: one *word* of eight little-endian bytes for each.
//!
//! A word holds the drawn number itself, and not its distance from a bound. libFuzzer looks for the
//! operands of each comparison in its input, and puts one in the other's place, which works only for
//! plain numbers of four or eight bytes. As all words are of one size, changing a draw, or the range
//! of another by way of it, leaves the later ones in place.

use super::random::Random;
use super::{Choices, Feed, Recording, Rejected, WORD_BYTES, Word, unless_rejected};

/// Draws past the end are the simplest, until a generator seems to be retrying or recursing on them.
const MOST_MISSING: u32 = 500;

pub(super) struct Words<'a> {
    whole: std::slice::Iter<'a, [u8; WORD_BYTES]>,
    /// The bytes after the last whole word.
    rest: &'a [u8],
    /// How many more missing draws are the simplest, before the others are random.
    simplest_left: u32,
    /// If they are to be random from the first, their seed.
    seed: Option<u64>,
}

impl Words<'_> {
    /// The place of the next word among the numbers from `low` on. One beyond `max` wraps around.
    #[inline]
    fn read(&mut self, low: u64, max: u64) -> Option<u64> {
        let word = self.whole.next().copied().or_else(|| self.padded_rest())?;
        let place = place_of(word, low, max);
        Some(place.checked_rem(max.wrapping_add(1)).unwrap_or(place))
    }

    #[cold]
    fn padded_rest(&mut self) -> Option<[u8; WORD_BYTES]> {
        let (rest, mut word) = (std::mem::take(&mut self.rest), [0; WORD_BYTES]);
        word[..rest.len()].copy_from_slice(rest);
        (!rest.is_empty()).then_some(word)
    }
}

impl<'a> Choices<'a> {
    fn of_words(bytes: &'a [u8], seed: Option<u64>) -> Self {
        let (whole, rest) = bytes.as_chunks();
        Self::fed_by(Feed::Words(Words {
            whole: whole.iter(),
            rest,
            simplest_left: MOST_MISSING,
            seed,
        }))
    }

    /// What `generate` makes of a fuzzer's `bytes`.
    #[inline]
    pub(crate) fn decode<T>(
        bytes: &[u8],
        generate: impl FnOnce(&mut Choices<'_>) -> T,
    ) -> Result<T, Rejected> {
        unless_rejected(|| generate(&mut Choices::of_words(bytes, None)))
    }

    /// The same case as [`Self::decode`] gives, with its draws.
    pub(crate) fn decode_recorded<T>(
        bytes: &[u8],
        generate: impl FnOnce(&mut Choices<'_>) -> T,
    ) -> Result<(T, Recording), Rejected> {
        Self::decode(bytes, |choices| choices.recorded(generate))
    }

    /// Records `generate` on the draws of `bytes`, and where those end, on random ones.
    pub(crate) fn complete<T>(
        bytes: &[u8],
        seed: u64,
        generate: impl FnOnce(&mut Choices<'_>) -> T,
    ) -> (T, Recording) {
        let mut choices = Choices::of_words(bytes, Some(seed));
        choices.leave_spent_words();
        choices.recorded(generate)
    }

    /// The place that the next word gives, if there is one.
    #[inline(never)]
    pub(super) fn read_word(&mut self, low: u64, max: u64) -> Option<u64> {
        let Feed::Words(words) = &mut self.feed else {
            return None;
        };
        let place = words.read(low, max);
        if words.whole.len() == 0 {
            words.simplest_left -= u32::from(place.is_none());
            self.leave_spent_words();
        }
        place
    }

    /// A draw asks for its random numbers before it is made, so they must be ready by then.
    fn leave_spent_words(&mut self) {
        if let Feed::Words(words) = &self.feed
            && words.whole.len() == 0
            && (words.seed.is_some() || words.simplest_left == 0)
        {
            match words.seed {
                Some(seed) => self.random.restart(seed, 0),
                None => self.random = Random::even(0, 0),
            }
            self.feed = Feed::Seed;
        }
    }
}

impl Recording {
    /// The bytes of which [`Choices::decode`] makes the same case.
    pub fn to_bytes(&self) -> Vec<u8> {
        to_bytes(&self.words)
    }
}

pub(super) fn to_bytes(words: &[Word]) -> Vec<u8> {
    Vec::from_iter(words.iter().map(|word| word.to_bytes())).into_flattened()
}

/// The place of `word` among the numbers from `low` on. It may be beyond `max`.
#[inline]
pub(super) fn place_of(word: [u8; WORD_BYTES], low: u64, max: u64) -> u64 {
    let place = u64::from_le_bytes(word).wrapping_sub(low);
    // A comparison of 32 bits replaces half of a word, and leaves the old sign in the other.
    let is_narrow = max <= u32::MAX.into();
    if is_narrow {
        place & u64::from(u32::MAX)
    } else {
        place
    }
}
