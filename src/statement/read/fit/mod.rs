//! Writes the picture and the constraints of a statement that describes its input in prose.
//!
//! The English is not parsed. `terms` and `phrases` find the names and the counts in each sentence of
//! the `prose`, and `finder` puts those `mentions` in order. `search` tries the `ways` to place them, and
//! gives each `layout` that takes in the samples. For a layout's `values`, `drawing` writes the picture,
//! and a `reading` the constraints: from `formulas`, from `claims` (by `facts`) and from `defaults`, with
//! `doubts` about the rest. All that is then read as if it had been typed.
//!
//! `arguments` uses the same phrases for a function's constraints.

mod arguments;
mod bounds;
mod claims;
mod defaults;
mod doubts;
mod drawing;
mod facts;
mod finder;
mod formulas;
mod layout;
mod mentions;
mod phrases;
mod prose;
mod reading;
mod search;
mod terms;
mod values;
mod ways;

use std::collections::BTreeSet;

use itertools::Itertools;

pub(super) use arguments::translate;

use super::assemble::Statement;
use super::picture;
use super::sections::Sections;
use super::unread::{Fitted, Unread, Unreadable};
use crate::statement::line::Line;
use crate::text::regex::regex;
use layout::Layout;
use prose::Prose;
use reading::Reading;
use values::Values;

/// So many layouts are tried with their constraints.
const MOST_LAYOUTS: usize = 6;
/// Each try of a layout gives up the constraints that the last one could not keep.
const MOST_TRIES: usize = 4;
/// A layout that costs more is only offered in a draft.
const MOST_SURE_COST: u32 = 4;

type Tried = Result<Statement, Unreadable>;

/// `read` reads a picture and constraints.
pub(super) fn read(sections: &Sections, read: &dyn Fn(&Sections) -> Tried) -> Tried {
    let prose = &Prose::of(sections)?;
    let try_out = |layout: &Layout| try_out(layout, prose, sections, read);
    let layouts = prose.layouts(&prose.samples);
    let mut refuted = None;
    for (cost, level) in &layouts.iter().take(MOST_LAYOUTS).chunk_by(|it| it.0) {
        let is_refuted = |it: &Tried| it.as_ref().is_err_and(Unreadable::is_of_a_sample);
        let (wrong, left): (Vec<_>, _) = level.map(|it| try_out(&it.1)).partition(is_refuted);
        refuted = refuted.or(wrong.into_iter().next());
        let mut left = without_namesakes(left);
        let why = match &left[..] {
            [] => continue,
            [best, other, ..] => return Err(undecided(best, other)),
            [_] if prose.samples.is_empty() => "there is no sample to show that it is right",
            [_] if cost > MOST_SURE_COST => "the prose says little of this picture",
            [_] => return left.remove(0),
        };
        return Err(unsure(&left[0], 0, why));
    }
    refuted.unwrap_or_else(|| match prose.layouts(&[]).first() {
        Some((_, guess)) => {
            let why = "no layout of the values fits the samples, so this picture is a guess";
            Err(unsure(&try_out(guess), 0, why))
        }
        None => Err(Unread::whole(
            "no layout of the input was found in its description. Under `Input`, write the \
             input's lines with names for the values, such as `N` and then `A_1 ... A_N`",
        )
        .into()),
    })
}

fn try_out(
    layout: &Layout,
    prose: &Prose<'_>,
    sections: &Sections,
    read: &dyn Fn(&Sections) -> Tried,
) -> Tried {
    let values = Values::of(layout, &prose.mentions, &prose.samples);
    let lines = values.picture(&prose.sentences);
    let refusal = |reasons, constraints| Unreadable {
        reasons,
        fitted: Some(Fitted {
            picture: lines.clone(),
            constraints,
        }),
        draft: None,
    };
    let picture = picture::read(&lines, Some(&BTreeSet::new()));
    let picture = picture.map_err(|reason| refusal(vec![reason], Vec::new()))?;
    let mut reading = Reading::of(&values, &picture, prose);
    let mut reasons = reading.complete();
    if !reasons.is_empty() {
        return Err(refusal(reasons, reading.constraints()));
    }
    for _ in 0..MOST_TRIES {
        let (input, constraints) = (lines.clone(), reading.constraints());
        let typed = Sections {
            input,
            constraints,
            was_in_prose: true,
            ..sections.clone()
        };
        reasons = match read(&typed) {
            Ok(mut statement) => {
                statement.fitted = Some(Fitted {
                    picture: typed.input,
                    constraints: typed.constraints,
                });
                return Ok(statement.with_notes(reading.note_on_defaults()));
            }
            Err(unreadable) => unreadable.reasons,
        };
        if !reasons.iter().all(|reason| reading.give_up(reason)) {
            return Err(refusal(reasons, typed.constraints));
        }
    }
    Err(refusal(reasons, reading.constraints()))
}

/// The best first. Where only the names differ, the right ones are those that could be read.
fn without_namesakes(mut tried: Vec<Tried>) -> Vec<Tried> {
    let unnamed = |line: &Line| {
        regex!("[A-Za-z]+(_|$| )")
            .replace_all(&line.text, "$1")
            .into_owned()
    };
    let form = |it: &Tried| parts_of(it).0.picture.iter().map(unnamed).collect_vec();
    tried.sort_by_key(Result::is_err);
    let best = tried.first().filter(|it| it.is_ok()).map(form);
    tried.retain(|it| it.is_ok() || Some(form(it)) != best);
    tried
}

fn parts_of(tried: &Tried) -> (Fitted, Vec<Unread>) {
    let (fitted, reasons) = match tried {
        Ok(statement) => (&statement.fitted, &[][..]),
        Err(unreadable) => (&unreadable.fitted, &unreadable.reasons[..]),
    };
    (fitted.clone().unwrap_or_default(), reasons.to_vec())
}

/// Marks the first line of the picture in which the `other` differs.
fn undecided(best: &Tried, other: &Tried) -> Unreadable {
    let [own, rival] = [best, other].map(|it| parts_of(it).0.picture);
    let differs = |(one, other): (&Line, &Line)| one.text != other.text;
    let at = own.iter().zip(&rival).position(differs).unwrap_or(0);
    let rival = rival[at..].iter().take(3).map(|it| &it.text).join(" / ");
    unsure(
        best,
        at,
        &format!("the samples fit this, and also `{rival}`"),
    )
}

/// Marks that line of the picture.
fn unsure(tried: &Tried, at: usize, why: &str) -> Unreadable {
    let (fitted, mut reasons) = parts_of(tried);
    reasons.retain(|it| !matches!(it, Unread::Sample(..)));
    let line = fitted.picture.get(at).cloned();
    reasons.splice(0..0, line.map(|line| Unread::Unsure(line, why.to_owned())));
    Unreadable {
        reasons,
        fitted: Some(fitted),
        draft: None,
    }
}
