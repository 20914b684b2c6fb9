//! From a statement's text to a description. In order: `normalize`, `sections`, `blocks`, `picture`,
//! `constraints` (by `phrases`, `conditions` and `grammar`), and then `assemble` (by `resolve`, `rules`,
//! `roles` and `trial`). For a `function`, `examples`, `signature` and `members` take the place of `picture`.
//!
//! What people write loosely is made exact or refused on the way: by `limits`, `doubles`, `numbers`, `powers`,
//! `shorthand` and `counts` in the text, and by `reals` and `spaces` in what the constraints say.
//!
//! The prose gives `promises` about the input (by `passages`, `wordings` and `subjects`), and which `answers` are right.
//! `scoring` takes the list of `subtasks` out of it first.

mod acceptor;
mod answers;
mod assemble;
mod blocks;
mod common_part;
mod conditions;
mod constraints;
mod counts;
mod defaults;
mod dots;
mod doubles;
mod draft;
mod endings;
mod examples;
mod fit;
mod function;
mod grammar;
mod graphs;
mod limits;
mod marks;
mod members;
mod normalize;
mod numbers;
mod page;
mod passages;
mod phrases;
mod picture;
mod powers;
mod promises;
mod prose;
mod reals;
mod resolve;
mod rewrites;
mod roles;
mod rules;
mod scoring;
mod sections;
mod shorthand;
mod signature;
mod spaces;
mod subjects;
mod subtasks;
mod tables;
mod tokens;
mod trial;
mod unread;
mod wordings;

use std::collections::BTreeSet;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

pub(crate) use assemble::Statement;
pub(crate) use common_part::CommonPart;
pub(crate) use prose::Terms;

use examples::Example;
use numbers::Source;
use sections::Sections;
use unread::{TODO, Unread, Unreadable};

pub(crate) const MOST_BYTES: usize = 1 << 20;
/// Of the picture, and of the constraints.
const MOST_LINES: usize = 200;

impl Statement {
    /// It need not be readable.
    pub fn lists_subtasks(text: &str) -> bool {
        let scoring = sections::split(text).scoring;
        !scoring.listed.is_empty() || !scoring.strays.is_empty()
    }

    pub fn read(text: &str) -> Result<Self, Unreadable> {
        if text.len() > MOST_BYTES {
            return Err(Unread::whole("it is over 1 MB: leave out the long samples").into());
        }
        // Some systems save a Korean syllable as its letters.
        let text = &text.nfc().collect::<String>();
        let converted = page::text_of(text);
        let (is_html, whole) = (
            converted.is_some(),
            doubles::halved(converted.as_deref().unwrap_or(text)).replace('\u{a0}', " "),
        );
        let (acceptor, text) = acceptor::take_from(&whole)?;
        let text = &*text;
        let (examples, rest) = match tables::examples_in(text)? {
            in_table if in_table.is_empty() => examples::take_from(text)?,
            in_table => (in_table, text.to_owned()),
        };
        let sections = sections::split(if examples.is_empty() { text } else { &rest });
        let source = match Source::of(text, !examples.is_empty()) {
            _ if is_html => Source::Markup,
            source => source,
        };
        let draft_of = |fitted: &Option<_>, unread: &[_], unchecked: &[_]| {
            draft::of(&whole, &sections, fitted.as_ref(), unread, unchecked)
        };
        match Self::of_sections(&sections, &examples, source) {
            Ok(mut statement) => {
                statement.take_acceptor(acceptor)?;
                let is_open = statement.is_fitted() && !statement.unchecked.is_empty()
                    || !statement.open_promises.is_empty();
                statement.draft = is_open
                    .then(|| draft_of(&statement.fitted, &[], &statement.open_promises))
                    .flatten();
                Ok(statement)
            }
            Err(mut unreadable) => {
                // One that is still marked is a draft already.
                let draft = sections
                    .unmended
                    .is_empty()
                    .then(|| draft_of(&unreadable.fitted, &unreadable.reasons, &[]));
                unreadable.draft = draft.flatten();
                Err(unreadable)
            }
        }
    }

    fn of_sections(
        sections: &Sections,
        examples: &[Example],
        source: Source,
    ) -> Result<Self, Unreadable> {
        let open = sections.unmended.iter().map(|line| {
            Unread::at(
                line,
                format!("it is still marked `{TODO}`: mend it, and take the mark away"),
            )
        });
        if !sections.unmended.is_empty() {
            return Err(Vec::from_iter(open).into());
        }
        // Its prose tells what the solution is given, and its samples are dialogues.
        if sections.is_for_interaction() && (sections.input.is_empty() || sections.is_in_prose()) {
            let why = "the problem is interactive: add an Input section that pictures what the interactor is given";
            return Err(Unread::whole(why).into());
        }
        if sections.input.len().max(sections.constraints.len()) > MOST_LINES {
            let why = format!("its Input or its Constraints have more than {MOST_LINES} lines");
            return Err(Unread::whole(why).into());
        }
        sections.limit_reader.check()?;
        let mut statement =
            powers::read_exactly(sections.clone(), source, |sections| match examples[..] {
                [] => read_input(sections),
                _ => function::read(sections, examples),
            })?;
        statement.read_subtasks(sections, source);
        Ok(statement)
    }
}

/// By its picture, or else by its prose.
fn read_input(sections: Sections) -> Result<Statement, Unreadable> {
    let by_picture = shorthand::read_with(sections.clone(), read_program);
    match by_picture {
        Err(_) if sections.is_in_prose() => fit::read(&sections, &read_program),
        by_picture => by_picture,
    }
}

/// Whether letters have spaces between them is often not seen in a picture. If it does not fit as
/// it is pictured, all lists of letters are tried as strings, and then none.
fn read_program(sections: &Sections) -> Result<Statement, Unreadable> {
    let read = |joined: Option<&BTreeSet<String>>, letters: &mut BTreeSet<String>| {
        let mut picture = picture::read(&sections.input, joined)?;
        let mut constraints = constraints::read(&sections.constraints, &mut picture);
        let mut notes = reals::learn_from_bounds(&mut picture, &mut constraints, &sections.samples);
        let unsettled = reals::learn_from_prose(&mut picture, &constraints, sections, &mut notes);
        let texts = picture.variables.iter().filter(|it| it.is_text());
        letters.extend(texts.map(|variable| variable.name.clone()));
        spaces::allow(&mut picture, &mut constraints, sections);
        let statement = Statement::assemble(sections, picture, constraints)?;
        // A promise may have settled it.
        match unsettled.filter(|_| !statement.description.variables.iter().any(reals::is_real)) {
            Some(unread) => Err(Unreadable::from(unread)),
            None => Ok(statement.with_notes(notes)),
        }
    };
    let mut letters = BTreeSet::new();
    read(None, &mut letters).or_else(|unreadable| {
        let mut others = [letters, BTreeSet::new()].into_iter().dedup();
        let found = others.find_map(|joined| read(Some(&joined), &mut BTreeSet::new()).ok());
        found.ok_or(unreadable)
    })
}
