//! Wording that the library's and the command's reports share.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::mismatch::{Mismatch, is_short};
pub(crate) use super::numbers::{bytes, counted, grouped, seconds};
use super::shorten::both_ends;
use super::{printable, split_after};

/// Between blank lines and not indented, so that it can be pasted.
pub(crate) fn shown_input(input: &str) -> String {
    format!("Input:\n\n{}\n\n", printable(input.trim_end_matches('\n')))
}

/// Short answers whole, and long ones around their first difference after `agreeing` words.
pub(crate) fn answers(expected: &str, actual: &str, detail: &str, agreeing: usize) -> String {
    let mismatch = Mismatch::find(expected, actual, agreeing).filter(|_| !actual.is_empty());
    let mut text = match &mismatch {
        Some(mismatch) if !is_short(expected) || !is_short(actual) => mismatch.context(),
        _ => {
            let actual = if actual.is_empty() {
                "(no answer)"
            } else {
                actual
            };
            labelled("Expected:", expected) + &labelled("Actual:  ", actual)
        }
    };
    if !is_at_a_glance(expected) || !is_at_a_glance(actual) {
        text.extend(mismatch.map(|mismatch| mismatch.sentence()));
    }
    if !detail.trim().is_empty() {
        let _ = write!(text, "\n{}", error_output(detail));
    }
    text
}

pub(crate) fn error_output(detail: &str) -> String {
    format!("Error output:\n{}", indented(detail.trim_end()))
}

/// Whether an input would scroll the verdict away.
pub(crate) fn is_long_input(input: &str) -> bool {
    input.len() > 2_000 || input.lines().count() > 60
}

/// Whether a reader needs no help to find a difference in `answer`.
pub(crate) fn is_at_a_glance(answer: &str) -> bool {
    answer.len() <= 40 && answer.lines().count() <= 2
}

/// Megabytes would scroll the verdict away. No built-in problem's case comes near this length.
pub(crate) fn abridged(text: &str) -> String {
    const MOST_LETTERS: usize = 20_000;
    match split_after(text, MOST_LETTERS) {
        (all, "") => all.to_owned(),
        (start, rest) => format!(
            "{start}\n[cut short: `--json` or the kept case has the other {}]",
            counted(rest.len() as u64, "byte")
        ),
    }
}

pub(crate) fn labelled(label: &str, value: &str) -> String {
    let value = &both_ends(value.split('\n').collect(), (8, 4), 200).join("\n");
    if value.contains('\n') {
        format!("{}\n{}", label.trim_end(), indented(value))
    } else {
        format!("{label} {}\n", printable(value))
    }
}

/// A user's text, made printable, with every line indented and ended.
pub(crate) fn indented(text: &str) -> String {
    text.lines()
        .map(|line| format!("  {}", printable(line)).trim_end().to_owned() + "\n")
        .collect()
}

/// How many cases reached each situation, commonest first.
pub(crate) fn situations(counts: &BTreeMap<impl AsRef<str>, u64>) -> String {
    let mut rows: Vec<_> = counts
        .iter()
        .map(|(name, &count)| (printable(name.as_ref()), count))
        .collect();
    rows.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let width = rows.first().map_or(0, |&(_, count)| grouped(count).len());
    rows.iter()
        .map(|(name, count)| format!("  {:>width$}  {name}\n", grouped(*count)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_input_is_cut_short_and_says_so() {
        let text = abridged(&"가".repeat(30_000));
        assert!(text.len() < 61_000 && text.contains("the other 30,000 bytes"));
    }

    #[test]
    fn a_failure_holds_no_control_characters() {
        let text = shown_input("1\x1b[2J\n") + &answers("2", "\x07\n\x1b", "\x1b]0;title\x07", 0);
        assert!(!text.contains(['\x1b', '\x07']), "{text:?}");
    }
}
