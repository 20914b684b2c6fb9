//! Powers whose superscripts were lost in pasting, such as `105` for 10^5.
//!
//! To read a true 105 as a power would make invalid inputs, and the other mistake would pass a slow
//! solution. So it takes evidence either way, and without any the line is refused.

use itertools::Itertools;

use super::assemble::Statement;
use super::doubles::undouble;
use super::numbers::{Rewrite, Source, make_plain};
use super::sections::Sections;
use super::unread::{Unread, Unreadable};
use crate::statement::line::Line;
use crate::text::regex::regex;

/// So many bytes around a number tell what it is.
const NEAR: usize = 200;

/// How much a number looks like a power by itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    /// `250`, which is a far more usual bound than 2^50.
    Faint,
    /// `220`, which is as good a bound as 2^20.
    Possible,
    /// `105`.
    Likely,
    /// `109`, `1018` and `-105`, which nobody chooses as bounds.
    Telling,
    /// `2*105`, `109+7` and `231-1`, which make no sense otherwise.
    Sure,
}

struct Suspect {
    written: String,
    as_power: Rewrite,
    look: Look,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Power,
    Plain,
    /// Plain, but worth a note.
    Doubted,
    Unknown,
}

/// Reads `sections` once their numbers are in the plain notation.
pub(super) fn read_exactly(
    mut sections: Sections,
    source: Source,
    read: impl Fn(Sections) -> Result<Statement, Unreadable>,
) -> Result<Statement, Unreadable> {
    let notes = [undouble(&mut sections)?, make_plain(&mut sections, source)?];
    Ok(read_with(sections, source, read)?.with_notes(notes.into_iter().flatten()))
}

fn read_with(
    sections: Sections,
    source: Source,
    read: impl Fn(Sections) -> Result<Statement, Unreadable>,
) -> Result<Statement, Unreadable> {
    let suspects = suspects_in(&sections, source);
    if suspects.is_empty() {
        return read(sections);
    }
    let meaning = meanings(&sections, source, &suspects);
    let read_as = |is_power: &dyn Fn(Look) -> bool| {
        let (powers, plain): (Vec<_>, Vec<_>) = suspects.iter().partition(|it| is_power(it.look));
        let mut sections = sections.clone();
        let powers = sections.rewrite(&Vec::from_iter(powers.iter().map(|it| it.as_power.clone())));
        Ok::<_, Unreadable>(read(sections)?.with_notes(notes(&powers, &plain, &meaning)))
    };
    let by_evidence = read_as(&|look| meaning(look) == Meaning::Power);
    if by_evidence.is_err() {
        // A sample that breaks the plain bound shows that it is a power.
        let looks = [Look::Telling, Look::Likely, Look::Possible, Look::Faint].into_iter();
        let is_new = |least| {
            suspects
                .iter()
                .any(|it| it.look == least && meaning(it.look) != Meaning::Power)
        };
        let mut looks = looks.filter(|&least| is_new(least));
        let by_sample = looks.find_map(|least| read_as(&|look| look >= least).ok());
        return by_sample.map_or(by_evidence, Ok);
    }
    let is_fitted = by_evidence.as_ref().is_ok_and(Statement::is_fitted);
    // A promise with such a number is no rule, but is quoted as not checked.
    let is_unknown = |it: &&Suspect| {
        let line = &it.as_power.line;
        let is_rule =
            sections.constraints.contains(line) || is_fitted && sections.input.contains(line);
        meaning(it.look) == Meaning::Unknown && is_rule
    };
    let unknown = suspects.iter().filter(is_unknown);
    match Vec::from_iter(unknown.map(refusal)) {
        unread if unread.is_empty() => by_evidence,
        unread => Err(unread.into()),
    }
}

/// What the rest of the statement says of a number with some look.
fn meanings(
    sections: &Sections,
    source: Source,
    suspects: &[Suspect],
) -> impl Fn(Look) -> Meaning + use<> {
    let has = |look| suspects.iter().any(|it| it.look == look);
    let of_prose = || {
        [&sections.prose, &sections.input, &sections.output]
            .into_iter()
            .flatten()
    };
    let power = regex!(r"\b(?:10|2) ?\^|\d[eE]\d");
    // LeetCode's prose has `10^9 + 7` as plain text, which pasting keeps.
    let are_kept = source == Source::Markup
        || sections
            .constraints
            .iter()
            .any(|it| it.text.contains('^') || power.is_match(&it.text))
        || source != Source::FunctionPage && of_prose().any(|it| power.is_match(&it.text));
    let is_one_lost =
        has(Look::Sure) || of_prose().any(|it| regex!(r"\b109 ?\+ ?[79]\b").is_match(&it.text));
    let likely = suspects.iter().filter(|it| it.look == Look::Likely);
    let seem_lost = source != Source::Keyboard
        || has(Look::Telling)
        || !likely.map(|it| &it.written).all_equal();
    move |look| match look {
        Look::Sure => Meaning::Power,
        Look::Faint if is_one_lost || seem_lost && !are_kept => Meaning::Doubted,
        Look::Faint => Meaning::Plain,
        _ if are_kept && is_one_lost => Meaning::Unknown,
        Look::Telling if are_kept && source != Source::Markup => Meaning::Unknown,
        _ if are_kept => Meaning::Plain,
        Look::Possible if is_one_lost || seem_lost => Meaning::Unknown,
        Look::Possible => Meaning::Plain,
        _ if is_one_lost || seem_lost => Meaning::Power,
        _ => Meaning::Unknown,
    }
}

fn suspects_in(sections: &Sections, source: Source) -> Vec<Suspect> {
    let number = regex!(r"\b10-\d\d?\b|[\w.]*\w");
    let mut suspects = Vec::new();
    for line @ Line { text, .. } in sections.bounding_lines() {
        // "K is 101, 103 or 105".
        let lists_values = text.contains(" or ") && !text.contains(['<', '>']);
        for found in number
            .find_iter(text)
            .filter(|it| !lists_values && it.as_str().starts_with(['1', '2']) && it.len() > 2)
        {
            let from = (found.start().saturating_sub(NEAR)..).find(|&at| text.is_char_boundary(at));
            let to = (found.end() + NEAR..text.len()).find(|&at| text.is_char_boundary(at));
            let before = &text[from.unwrap_or(0)..found.start()];
            let (written, after) = (found.as_str(), &text[found.end()..to.unwrap_or(text.len())]);
            let look = look_of(before, written, after, source);
            suspects.extend(look.map(|look| {
                let (base, exponent) = base_and_exponent(written);
                let (span, meant) = (found.range(), format!("{base}^{exponent}"));
                Suspect {
                    written: written.to_owned(),
                    as_power: Rewrite {
                        line: line.clone(),
                        span,
                        meant,
                    },
                    look,
                }
            }));
        }
    }
    suspects
}

fn base_and_exponent(written: &str) -> (&str, &str) {
    written.split_at(if written.starts_with('2') { 1 } else { 2 })
}

fn look_of(before: &str, written: &str, after: &str, source: Source) -> Option<Look> {
    let of_ten = regex!(r"^10(?:[2-9]|1[0-8]|10{2,6}|-[1-9]\d?)$").is_match(written);
    let of_two = regex!(r"^2(?:[1-46]\d|5[0-47-9])$").is_match(written) && written <= "264";
    // Beyond 64 bits. 1023 to 1025 are near a power of their own.
    let of_large_ten = regex!(r"^10(?:19|2[0-26-9]|[3-9]\d)$").is_match(written);
    let is_one_less = regex!(r"^ ?- ?1\b").is_match(after) && written != "256";
    let is_of_function = source == Source::FunctionPage;
    // A function's judges set formulas in backticks, and others set strings in them.
    let is_quoted = before.ends_with(['\'', '"'])
        || before.ends_with('`') && after.starts_with('`') && !is_of_function;
    let is_in_braces = before.matches('{').count() > before.matches('}').count();
    let is_part = regex!(r"(?:\^-?|\d,)$").is_match(before) && !after.starts_with([']', ')'])
        || regex!(r"^(?: ?\^|[, ]\d{3}\b)").is_match(after)
        || regex!(r"\d $").is_match(before);
    if is_quoted || is_in_braces || is_part {
        return None;
    }
    let is_multiplied = regex!(r"\d ?\* ?$").is_match(before);
    let is_modulus = written == "109" && regex!(r"^ ?\+ ?[79]\b").is_match(after);
    let is_negative = regex!(r"(?:^|[^\w) ]) ?-$").is_match(before);
    let is_strict_bound = before.trim_end().ends_with('<');
    Some(match written {
        _ if of_ten && (is_multiplied || is_modulus) => Look::Sure,
        _ if is_one_less && (of_ten || regex!(r"^2[1-6]\d$").is_match(written)) => Look::Sure,
        _ if of_large_ten && (written <= "1030" || is_strict_bound || is_multiplied) => {
            Look::Possible
        }
        _ if of_large_ten => Look::Faint,
        _ if !of_ten && !of_two => return None,
        "109" | "1018" => Look::Telling,
        _ if is_negative && (of_ten || written == "231") => Look::Telling,
        "231" | "232" | "263" | "264" => Look::Likely,
        "240" | "250" if is_strict_bound => Look::Possible,
        _ if of_ten || is_strict_bound => Look::Likely,
        "215" | "216" | "217" | "218" | "220" | "230" | "260" | "261" | "262" if is_of_function => {
            Look::Likely
        }
        "210" | "225" | "240" | "250" => Look::Faint,
        _ => Look::Possible,
    })
}

fn refusal(suspect: &Suspect) -> Unread {
    let (written, power) = (&suspect.written, &suspect.as_power.meant);
    let plain = match base_and_exponent(written) {
        (base, exponent) if exponent.starts_with('-') => format!("{base} - {}", &exponent[1..]),
        (base, exponent) => format!("({base}{} + {exponent})", "0".repeat(exponent.len())),
    };
    let why = format!(
        "{written} may be a power whose superscript was lost in pasting. \
         Write `{power}` if it is, and `{plain}` if it is not"
    );
    Unread::at(&suspect.as_power.line, why)
}

fn notes(powers: &[String], plain: &[&Suspect], meaning: impl Fn(Look) -> Meaning) -> Vec<String> {
    let doubted = plain
        .iter()
        .filter(|it| meaning(it.look) == Meaning::Doubted);
    let doubted = doubted.map(|it| format!("{} may be {}", it.written, it.as_power.meant));
    let is_told = |look| look > Look::Possible && meaning(look) == Meaning::Plain;
    let plain = plain.iter().filter(|it| is_told(it.look));
    let plain = plain.map(|it| format!("{} is not {}", it.written, it.as_power.meant));
    [
        (
            "pasting loses superscripts, so the statement was read with",
            powers.join(", "),
        ),
        (
            "the statement has kept its superscripts, so",
            plain.unique().join(", "),
        ),
        (
            "these were read as they stand, so write the power if pasting has lost one:",
            doubted.unique().join(", "),
        ),
    ]
    .into_iter()
    .filter(|(_, numbers)| !numbers.is_empty())
    .map(|(why, numbers)| format!("{why} {numbers}"))
    .collect()
}
