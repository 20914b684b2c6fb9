//! Shrinks an input as text. Each pass guesses at its structure, and the validator has the last word.

mod counts;
mod cutting;
mod labels;
mod lowering;
mod page;
#[cfg(test)]
mod tests;
mod varying;

use std::sync::Arc;

pub(crate) use varying::{Material, extremes, varied};

use crate::Shrinking;
use crate::engine::shrink::{Halving, MOST_BYTES_FOR_PASSES};
use crate::problem::Trials;
use page::Page;

/// Cuts come again before the passes whose price grows with what is left.
const PASSES: &[fn(Page) -> Trials<String>] = &[
    cutting::drop_counted,
    labels::merge_along_edges,
    labels::drop_from_permutations,
    cutting::drop_uncounted,
    cutting::drop_tests,
    labels::drop_labelled,
    lowering::rank_fields,
    cutting::drop_counted,
    lowering::flatten_runs,
    lowering::lower_equal_numbers,
    lowering::lower_numbers,
    lowering::lower_together,
    lowering::round_reals,
    lowering::flatten_letters,
];

pub(crate) fn by_text() -> Shrinking<String> {
    PASSES.iter().fold(Shrinking::new(), |ways, &pass| {
        ways.pass(move |text: &String| match text.len() {
            ..=MOST_BYTES_FOR_PASSES => pass(Page::parse(text)),
            _ => Box::new(std::iter::empty()),
        })
    })
}

/// An input of a few numbers with each in turn counted up from 0. Where the failing values lie
/// scattered, as the secrets of a game do, no bisection finds the least.
#[cfg(feature = "cli")]
pub(crate) fn count_up(text: &str) -> Trials<String> {
    const MOST_TOKENS: usize = 3;
    const MOST_TRIED: u64 = 2_000;
    let pieces = text.split_inclusive([' ', '\n']).take(MOST_TOKENS + 1);
    let pieces = Vec::from_iter(pieces.map(str::to_owned));
    if pieces.len() > MOST_TOKENS {
        return Box::new(std::iter::empty());
    }
    Box::new((0..pieces.len()).flat_map(move |at| {
        let (before, after) = (pieces[..at].concat(), pieces[at + 1..].concat());
        let token = pieces[at].trim_end();
        let after = pieces[at][token.len()..].to_owned() + &after;
        let end = token
            .parse()
            .map_or(0, |number: u64| number.min(MOST_TRIED));
        (0..end).map(move |number| format!("{before}{number}{after}"))
    }))
}

/// The same cuts along counted lists as the passes make, for a text of megabytes.
pub(crate) fn halvings(text: &str) -> Vec<Halving<String>> {
    /// Each wrong guess costs the validator a few runs on the whole of it.
    const MOST_COUNTS: usize = 4;
    /// A page with so many takes about 300 MB.
    const MOST_TOKENS: usize = 8_000_000;
    if text.split([' ', '\n']).nth(MOST_TOKENS).is_some() {
        return Vec::new();
    }
    let (page, text) = (Page::parse(text), Arc::<str>::from(text));
    let counts = counts::counts(&page).into_iter();
    let counts = Vec::from_iter(counts.filter(|&(_, items)| items > 1).take(MOST_COUNTS));
    let mut axes = cutting::counted_axes(&page, &counts);
    // Rows such as queries are the likeliest to go without harm.
    axes.sort_by_key(|axis| !matches!(axis.parts[..], [counts::Counted::Lines(_)]));
    axes.extend(labels::labelled_axes(&page, &counts).into_iter().flatten());
    let halvings = axes.into_iter().map(|axis| -> Halving<String> {
        // The text is a fifth of its page, and reading it takes no longer than copying that.
        let text = Arc::clone(&text);
        Box::new(move |keep| {
            let mut page = Page::parse(&text);
            axis.cut(&mut page, &keep.dropped(axis.items));
            Some(page.print())
        })
    });
    halvings.collect()
}

/// Shorter forms of `text`, the boldest first. They may be invalid.
pub(crate) fn cuts_of(text: &str) -> impl Iterator<Item = String> + use<> {
    let passes = [
        cutting::drop_counted,
        labels::drop_labelled,
        cutting::drop_uncounted,
    ];
    let page = Page::parse(text);
    passes
        .into_iter()
        .flat_map(move |pass| pass(page.clone()).take(12))
}

/// The length, and then the sum of the numbers.
pub(crate) fn size(text: &str) -> Vec<u64> {
    let numbers = text.split_ascii_whitespace().filter_map(page::integer);
    let sum = numbers.fold(0u64, |sum, number| {
        sum.saturating_add(number.unsigned_abs())
    });
    vec![text.len() as u64, sum]
}
