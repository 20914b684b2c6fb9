//! Formulas that pasting from MathJax has doubled or tripled, such as `1≤N≤1051≤N≤105`.

use std::borrow::Cow;

use itertools::Itertools;
use regex_lite::Captures;

use super::numbers::Rewrite;
use super::sections::Sections;
use super::unread::Unread;
use crate::text::regex::regex;

/// What the copies of a formula may differ in.
const MARKS: [char; 5] = [' ', '^', '_', '{', '}'];

/// A page whose every formula is doubled, as `tt (1≤t≤1041≤t≤104)` is, with each of them once.
pub(super) fn halved(text: &str) -> Cow<'_, str> {
    let half = |word: &str| {
        let (one, other) = word.split_at_checked(word.len() / 2)?;
        (one == other).then(|| one.to_owned())
    };
    let word = regex!(r"(\(?)(\S+?)([).,:;]*(?:-th)?(?:\s|$))");
    let is_doubled = |line: &str| {
        word.captures_iter(line)
            .any(|it| it[2].contains('≤') && half(&it[2]).is_some())
    };
    if !text
        .lines()
        .any(|line| line.contains('≤') && line.contains(" (") && is_doubled(line))
    {
        return Cow::Borrowed(text);
    }
    let halve = |line: &str| match regex!(r"[A-Za-z]{3}.* [a-z]{3}").is_match(line) {
        true => word
            .replace_all(line, |it: &Captures<'_>| {
                format!(
                    "{}{}{}",
                    &it[1],
                    half(&it[2]).unwrap_or(it[2].to_owned()),
                    &it[3]
                )
            })
            .into_owned(),
        false => line.to_owned(),
    };
    Cow::Owned(text.lines().map(halve).join("\n"))
}

/// Keeps one copy where a line has nothing else, and refuses other lines. Gives a note.
pub(super) fn undouble(sections: &mut Sections) -> Result<Option<String>, Unread> {
    let mut rewrites = Vec::new();
    for line in sections.bounding_lines() {
        let text = line.text.trim_end_matches(['.', ',']);
        if let Some(copy) = fullest_copy(text) {
            rewrites.push(Rewrite {
                line: line.clone(),
                span: 0..text.len(),
                meant: copy.to_owned(),
            });
        } else if sections.constraints.contains(line)
            && (repeats_a_term(text) || repeats_a_power(text))
        {
            let why =
                "pasting seems to have doubled a formula. Write it once, as in `1 <= N <= 10^5`";
            return Err(Unread::at(line, why));
        }
    }
    let made = sections.rewrite(&rewrites).join(", ");
    let note = || format!("pasting doubles formulas, so the statement was read with {made}");
    Ok((!made.is_empty()).then(note))
}

/// The copy that has kept most of its superscripts and subscripts.
fn fullest_copy(text: &str) -> Option<&str> {
    let signs = text.char_indices().filter(|it| !MARKS.contains(&it.1));
    let (places, signs): (Vec<_>, Vec<_>) = signs.unzip();
    let mut lengths = [3, 2].into_iter().map(|copies| signs.len() / copies);
    let is_formula = text.contains(['<', '>', '=']);
    let length = lengths.find(|&it| is_formula && it > 2 && signs.chunks(it).all_equal())?;
    let starts = places.into_iter().step_by(length).chain([text.len()]);
    let copies = starts
        .tuple_windows()
        .map(|(from, to)| text[from..to].trim());
    copies.max_by_key(|copy| copy.replace(' ', "").len())
}

/// Whether a name stands twice within one chain of comparisons, which leaves it one value.
fn repeats_a_term(text: &str) -> bool {
    let terms = regex!("[<>]=?").split(text).collect_vec();
    let ends_chain = |term: &&str| regex!(r"[,;:(=]|\w \w").is_match(term);
    let inner = terms.get(1..terms.len() - 1).unwrap_or_default();
    inner.split_inclusive(ends_chain).any(|chain| {
        let names = chain.iter().filter(|it| it.contains(char::is_alphabetic));
        !names.map(|it| it.replace(MARKS, "")).all_unique()
    })
}

/// `10510^5`, where only the number was a formula.
fn repeats_a_power(text: &str) -> bool {
    let twice = regex!(r"\b10([2-9]|1[2-8])(?:\d ?\* ?)?10\^?\{?([2-9]|1[2-8])");
    twice.captures_iter(text).any(|it| it[1] == it[2])
}
