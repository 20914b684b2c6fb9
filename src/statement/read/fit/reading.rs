//! The constraints of one layout, as they are gathered from the sentences.
//!
//! A phrase that is put on the wrong value narrows the cases, and a sample may refute it. So the one
//! danger is a phrase that is missed, and a sentence with any doubtful word left over stays open.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::bounds::Bounds;
use super::phrases::Part;
use super::prose::Prose;
use super::values::Values;
use crate::statement::line::Line;
use crate::statement::read::constraints::condition_of;
use crate::statement::read::picture::Picture;
use crate::statement::read::unread::{SKIP, Unread};
use crate::text::regex::regex;

/// How far a constraint can be trusted, which says what happens if a sample breaks it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    /// The layout is wrong then.
    Firm,
    /// Its sentence is open then.
    Guess,
    /// It is left out then, as no sentence says it.
    Default,
}

struct Stated {
    text: String,
    sentence: usize,
    trust: Trust,
}

/// What is said of the letters of one string.
#[derive(Clone, Default)]
pub(super) struct Alphabet {
    pub letters: BTreeSet<char>,
    /// Those that are quoted: its letters, or its values.
    pub words: Vec<String>,
    pub sentence: Option<usize>,
}

pub(super) struct Reading<'a> {
    pub values: &'a Values<'a>,
    pub prose: &'a Prose<'a>,
    picture: &'a Picture,
    stated: Vec<Stated>,
    pub bounds: Bounds,
    /// One for each value.
    pub alphabets: Vec<Alphabet>,
    /// The lower bounds that hold for want of others, each with its value and its sentence.
    pub signs: Vec<(usize, String, usize)>,
}

impl<'a> Reading<'a> {
    pub fn new(values: &'a Values<'a>, picture: &'a Picture, prose: &'a Prose<'a>) -> Self {
        Self {
            values,
            prose,
            picture,
            stated: Vec::new(),
            bounds: Bounds::default(),
            alphabets: vec![Alphabet::default(); values.all.len()],
            signs: Vec::new(),
        }
    }

    /// False if it is not in the notation.
    pub fn add(&mut self, text: &str, sentence: usize, trust: Trust) -> bool {
        if let Some(rules) = as_strings_of_digits(text) {
            return rules.iter().all(|it| self.add(it, sentence, trust));
        }
        let Some(condition) = condition_of(text, self.picture) else {
            return false;
        };
        self.bounds.learn(&condition, self.picture);
        self.stated.push(Stated {
            // In a draft, a minus and a space would be a bullet.
            text: regex!("^- +").replace(text, "-").into_owned(),
            sentence,
            trust,
        });
        true
    }

    pub fn leave_open(&mut self, sentence: usize) {
        let text = format!("{SKIP} {}", self.prose.sentences[sentence].line.text);
        self.stated.push(Stated {
            text,
            sentence,
            trust: Trust::Firm,
        });
    }

    /// Takes back the constraint that `reason` is about. False if that would not help.
    pub fn give_up(&mut self, reason: &Unread) -> bool {
        let is_meant = |it: &mut Stated| {
            let refutes_layout = it.trust == Trust::Firm && matches!(reason, Unread::Sample(..));
            !refutes_layout && reason.line().is_some_and(|line| line.text == it.text)
        };
        let given_up = self.stated.extract_if(.., is_meant).collect_vec();
        for stated in given_up.iter().filter(|it| it.trust != Trust::Default) {
            self.leave_open(stated.sentence);
        }
        !given_up.is_empty()
    }

    pub fn speaks_of(&self, word: &str) -> bool {
        self.stated.iter().any(|it| it.text.contains(word))
    }

    pub fn constraints(&self) -> Vec<Line> {
        let line = |it: &Stated| Line::new(self.prose.sentences[it.sentence].line.number, &it.text);
        let says_something = self.stated.iter().filter(|it| it.text != "true");
        let lines = says_something.map(line).sorted_by_key(|it| it.number);
        lines.unique_by(|it| it.text.clone()).collect()
    }

    /// Names what the samples have stood in for.
    pub fn note_on_defaults(&self) -> Option<String> {
        let defaults = self.stated.iter().filter(|it| it.trust == Trust::Default);
        let defaults = defaults.map(|it| &it.text).join("; ");
        let note = "the statement does not say so, but cases keep to what the samples show";
        (!defaults.is_empty()).then(|| format!("{note}: {defaults}"))
    }

    /// A part of a sentence with the picture's names. A constraint holds for each value that has one of its names.
    pub fn wordings(&self, at: usize, masked: &str) -> Vec<String> {
        let sentence = &self.prose.sentences[at];
        let each: &[_] = if sentence.part == Part::Input {
            &[None]
        } else {
            &[Some(0), Some(1)]
        };
        let wording = |&nth: &_| {
            sentence
                .terms
                .unmask(masked, &|name| self.values.renamed(name, at, nth))
        };
        each.iter().map(wording).dedup().collect()
    }
}

/// The bounds of numbers of more than 38 digits, which are strings.
fn as_strings_of_digits(text: &str) -> Option<Vec<String>> {
    let huge =
        regex!(r"^(?:(0) <= ?|1 <= ?|-[^<]*<= ?)?([\w, ]+?) ?<=? ?10\^\{?(\d{3,}|[4-9]\d)\}?$");
    let found = huge.captures(text)?;
    let first = found
        .get(1)
        .map_or(r#"letter(@, 1) != "0""#, |_| "unpadded(@)");
    let rules = format!(
        r#"letters(@, "0123456789") and 1 <= |@| <= {} and {first}"#,
        &found[3]
    );
    Some(
        found[2]
            .split(", ")
            .map(|name| rules.replace('@', name))
            .collect(),
    )
}
