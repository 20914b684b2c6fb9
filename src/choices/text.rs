//! Characters and strings.

use std::hint::select_unpredictable;

use super::habits::Interval;
use super::numbers::Number;
use super::random::Random;
use super::ranges::Discrete;
use super::{Bounds, Choices, Feed};

/// The simplest characters, in order. The rest of Unicode follows them.
const PLAIN: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 _";
/// Quotes and line ends, each length in UTF-8, letters whose other case is longer, a combining
/// accent, invisible marks, and the ends of the ranges.
const AWKWARD: [char; 20] = [
    '\0',
    '\t',
    '\n',
    '\r',
    '"',
    '\'',
    '\\',
    '\u{7f}',
    '\u{a0}',
    'é',
    'ß',
    'İ',
    '\u{301}',
    '\u{200d}',
    '한',
    '\u{d7ff}',
    '\u{e000}',
    '\u{feff}',
    '🦀',
    char::MAX,
];
/// ASCII from the simplest character on: the plain ones, punctuation, and then control codes.
static ASCII: [u8; 128] = {
    let (mut ranked, mut rank, mut tried) = ([0; 128], PLAIN.len(), 0);
    ranked.split_at_mut(rank).0.copy_from_slice(PLAIN);
    while rank < ranked.len() {
        let code = (b' ' + tried) % 0x80;
        if !code.is_ascii_alphanumeric() && !matches!(code, b' ' | b'_') {
            ranked[rank] = code;
            rank += 1;
        }
        tried += 1;
    }
    ranked
};
static RANKS_OF_ASCII: [u8; 128] = {
    let (mut ranks, mut rank) = ([0; 128], 0);
    while rank < ranks.len() {
        ranks[ASCII[rank] as usize] = rank as u8;
        rank += 1;
    }
    ranks
};
const LAST_RANK: u64 = position(char::MAX);
const FIRST_SURROGATE: u32 = 0xd800;
const SURROGATE_COUNT: u32 = 0x800;

impl Choices<'_> {
    /// A string with a number of characters in `lengths`, each from `alphabet`. It shrinks as a
    /// list does, and each character towards the alphabet's first.
    ///
    /// # Panics
    /// If `lengths` or `alphabet` is empty.
    #[track_caller]
    pub fn text(&mut self, lengths: impl Bounds<usize>, alphabet: &str) -> String {
        assert!(
            !alphabet.is_empty(),
            "Choices::text needs an alphabet that is not empty"
        );
        let letters = Vec::from_iter(alphabet.chars());
        joined(&self.list(lengths, |choices| choices.pick(&letters)))
    }

    /// A string with a number of characters in `lengths`, from all of Unicode: often plain ones,
    /// and often those that break code. Each character shrinks towards `a`.
    ///
    /// # Panics
    /// If `lengths` is empty.
    #[track_caller]
    pub fn any_text(&mut self, lengths: impl Bounds<usize>) -> String {
        let rank_at = |position| rank_of(at_position(position));
        let position_of = |rank| position(character(rank));
        let letters = self.list(lengths, |choices| {
            match (&choices.feed, &choices.recording) {
                (Feed::Seed, None) => any_character(&mut choices.random),
                _ => {
                    let sample = |random: &mut Random| rank_of(any_character(random));
                    character(choices.draw_rank(0, LAST_RANK, sample, rank_at, position_of))
                }
            }
        });
        joined(&letters)
    }
}

fn joined(letters: &[char]) -> String {
    let mut text = String::with_capacity(4 * letters.len());
    for &letter in letters {
        text.push(letter);
    }
    text
}

impl Discrete for char {
    const LEAST: Self = '\0';
    const MOST: Self = Self::MAX;

    fn previous(self) -> Self {
        at_position(position(self) - 1)
    }
}

impl Number for char {
    fn between(choices: &mut Choices<'_>, low: Self, high: Self) -> Self {
        let place = |letter| {
            let is_inside = (low..=high).contains(&letter);
            is_inside.then(|| position(letter) - position(low))
        };
        let interval = Interval {
            low: position(low),
            zero: place('a').unwrap_or(0),
            last: position(high) - position(low),
        };
        // Most of a wide range is unassigned, so the characters of `any_text` come first.
        let sampled = choices.random().map(|random| {
            let usual = (interval.last > 0x80).then(|| any_character(random));
            usual
                .and_then(place)
                .unwrap_or_else(|| random.place_in(interval))
        });
        at_position(position(low) + choices.ranked(interval, sampled))
    }
}

/// A plain character, one of ASCII, an awkward one or any.
#[inline]
fn any_character(random: &mut Random) -> char {
    const LASTS: [u64; 4] = [
        PLAIN.len() as u64 - 1,
        127,
        AWKWARD.len() as u64 - 1,
        LAST_RANK,
    ];
    let way = random.way(LAST_RANK, 4);
    let place = random.place_like(way, LASTS[way as usize]);
    let awkward = AWKWARD[place as usize % AWKWARD.len()];
    select_unpredictable(way == 2, awkward, character(place))
}

/// Only ASCII is ranked in another order than that of its codes.
fn rank_of(character: char) -> u64 {
    let in_ascii = RANKS_OF_ASCII.get(character as usize);
    in_ascii.map_or(position(character), |&rank| rank.into())
}

#[inline]
fn character(rank: u64) -> char {
    let in_ascii = ASCII[rank as usize % ASCII.len()] as char;
    select_unpredictable(rank < ASCII.len() as u64, in_ascii, at_position(rank))
}

/// How many characters have a lower code.
const fn position(character: char) -> u64 {
    match character as u32 {
        code @ ..FIRST_SURROGATE => code as u64,
        code => (code - SURROGATE_COUNT) as u64,
    }
}

#[inline]
fn at_position(position: u64) -> char {
    let position = position as u32;
    let code = position + SURROGATE_COUNT * (position >= FIRST_SURROGATE) as u32;
    char::from_u32(code).expect("each position has a character")
}
