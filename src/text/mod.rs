//! Decoding, tokens, positions and parse errors, and the wording of messages.
//!
//! An input goes from bytes to text ([`decode`]), loses what people put around the data
//! (`envelope`), and becomes nested lists of words ([`read`]). Each problem's `format` then checks
//! its own constraints. Nothing here knows a problem: it is told a [`Dialect`].

#[cfg(any(test, feature = "cli", feature = "dev"))]
mod decode;
#[cfg(feature = "cli")]
mod differences;
mod encoding;
mod envelope;
mod error;
#[cfg(feature = "cli")]
pub(crate) mod html;
mod lists;
mod mismatch;
mod shorten;
mod show;
mod tokens;
mod word;
pub(crate) mod words;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

#[cfg(any(test, feature = "cli", feature = "dev"))]
pub(crate) use decode::decode;
pub(crate) use encoding::decode_unicode;
pub use error::ParseError;
pub(crate) use lists::{Data, List, Node, read};
pub(crate) use shorten::{shortened, split_after};
pub(crate) use show::{one_line, printable, push_number};
pub(crate) use word::Word;
#[cfg(any(feature = "cli", feature = "dev"))]
pub(crate) use {decode::decode_lossy, shorten::quoted};
#[cfg(feature = "cli")]
pub(crate) use {
    differences::{differences, first_difference},
    shorten::both_ends,
};

/// The most bytes that a built-in problem's input may have. Its longest case has under 2,000.
pub(crate) const MOST_BYTES: usize = 1_000_000;

/// The refusal of an input over [`MOST_BYTES`].
pub(crate) fn too_large() -> ParseError {
    ParseError::new("the input is over 1 MB, far more than any case of this problem")
}

/// What tells one problem's data from the words around it.
pub(crate) struct Dialect {
    /// Whether a word has letters and yet is data, right or mistyped.
    pub is_data: fn(Word<'_>) -> bool,
    /// Whether a word is so typical of the data that its line is hardly a title.
    pub is_telltale: fn(Word<'_>) -> bool,
    /// Whether a word opens a heading that may stand between parts of the data.
    pub is_heading: fn(Word<'_>) -> bool,
    /// How deep brackets may nest.
    pub depth: usize,
    /// How many values an answer has.
    pub answer_values: usize,
    /// What an input is, to follow "expected".
    pub shape: &'static str,
}

/// Stands for a text in a set. It is the same in every run, so that a seed replays.
pub(crate) fn steady_hash(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(text)
}
