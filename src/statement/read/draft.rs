//! A draft: the statement with all that was found in the notation, and with its open lines marked.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::normalize::{join_rendered, normalize};
use super::sections::{Sections, is_prose};
use super::unread::{COMMENT, Fitted, PROSE_MARK, SKIP, TODO, Unread};
use crate::statement::line::Line;

/// How many lines one sentence may be wrapped over.
const MOST_WRAPPED: usize = 12;

/// `unchecked` are the promises of the story that are no rules. `None` if no line is to be mended.
pub(super) fn of(
    text: &str,
    sections: &Sections,
    fitted: Option<&Fitted>,
    unread: &[Unread],
    unchecked: &[Line],
) -> Option<String> {
    let mut lines: BTreeMap<usize, String> = join_rendered(text).into_iter().collect();
    // A sample that is not of the picture's form leaves all of that in doubt.
    let first = fitted.map_or(sections.input.iter().find(|it| !is_prose(it)), |it| {
        it.picture.first()
    });
    let placed = |reason: &Unread| match reason {
        Unread::Sample(None, why) => Unread::Sample(first.cloned(), why.clone()),
        reason => reason.clone(),
    };
    let unread = &unread.iter().map(placed).collect_vec();
    let mut added = Vec::from_iter(unread.iter().filter_map(missing));
    for promise in unchecked {
        cut_out(promise, &mut lines);
        added.push(format!("{SKIP} {}", promise.text));
    }
    let marked = |line: &Line, written: &str| {
        let reason = unread.iter().find(|it| it.line() == Some(line))?;
        Some(format!(
            "{COMMENT} {}\n{TODO} {}",
            reason.advice(),
            written.trim()
        ))
    };
    let own = || sections.input.iter().chain(&sections.constraints);
    let end = own()
        .map(|it| it.number)
        .max()
        .or(lines.keys().copied().last())?;
    let mut ending = Vec::new();
    if let Some(Fitted {
        picture,
        constraints,
    }) = fitted
    {
        for number in own().chain(&sections.echoes).map(|it| it.number).unique() {
            lines
                .entry(number)
                .and_modify(|it| *it = format!("{COMMENT} {it}"));
        }
        let written = |line: &Line| marked(line, &line.text).unwrap_or(line.text.clone());
        let first = lines.get_mut(&own().next()?.number)?;
        first.insert_str(0, &format!("{PROSE_MARK}\n"));
        if let Some(last) = sections.input.last() {
            *lines.get_mut(&last.number)? +=
                &format!("\n\n{}", picture.iter().map(written).join("\n"));
        }
        ending.extend(constraints.iter().map(written));
    }
    let is_fitted = |line: &&Line| {
        fitted.is_some_and(|it| it.picture.contains(line) || it.constraints.contains(line))
    };
    let others = unread
        .iter()
        .filter_map(Unread::line)
        .filter(|it| !is_fitted(it));
    let others = others.unique_by(|it| it.number).collect_vec();
    for line in &others {
        let is_own = own().any(|it| it.number == line.number);
        let written = lines.get_mut(&line.number)?;
        let quote = if written.starts_with("> ") {
            "\n> "
        } else {
            "\n"
        };
        *written =
            marked(line, if is_own { &line.text } else { written })?.replacen('\n', quote, 1);
    }
    ending.extend(added);
    if ending.is_empty() && others.is_empty() {
        return None;
    }
    if !ending.is_empty() {
        // A picture's fence closes on the next line.
        let is_fence = |number| lines.get(&number).is_some_and(|it| it.trim() == "```");
        let last = sections.constraints.last();
        let after = last.map_or(end + usize::from(is_fence(end + 1)), |it| it.number);
        let heading = if last.is_some() {
            ""
        } else {
            "\n\nConstraints"
        };
        *lines.get_mut(&after)? += &format!("{heading}\n{}\n", ending.join("\n"));
    }
    Some(lines.into_values().join("\n") + "\n")
}

fn missing(reason: &Unread) -> Option<String> {
    let Unread::Missing { example, .. } = reason else {
        return None;
    };
    Some(format!("{COMMENT} {}\n{TODO} {example}", reason.advice()))
}

/// Takes a sentence out of the story, where it would go on being a promise.
fn cut_out(sentence: &Line, lines: &mut BTreeMap<usize, String>) {
    let mut joined = String::new();
    for number in (sentence.number..).take(MOST_WRAPPED) {
        joined += &format!(
            " {}",
            lines.get(&number).map_or(String::new(), |it| normalize(it))
        );
        if joined.contains(&sentence.text) {
            lines.retain(|at, _| !(sentence.number..number).contains(at));
            let rest = joined.replace(&sentence.text, "");
            lines.insert(number, rest.split_whitespace().join(" "));
            return;
        }
    }
}
