//! A function's constraints in Korean, as Programmers has them, in the notation.

use std::collections::BTreeSet;

use itertools::Itertools;
use regex_lite::{Captures, escape};

use super::doubts::{is_doubtful, is_qualified};
use super::phrases::{Part, Piece, Role, Sentence, letters_of, respelt, sentences_of};
use super::terms::{Kind, Name};
use crate::call::Value;
use crate::statement::line::Line;
use crate::statement::read::examples::Example;
use crate::statement::read::unread::SKIP;
use crate::text::regex::{pattern, regex};

/// As a last index, it stands for the length.
const LENGTH: &str = "len";
const COUNTERS: [&str; 4] = ["i", "j", "k", "l"];

struct Argument<'a> {
    name: &'a str,
    /// A plain word that stands for it in a sentence.
    word: String,
    /// How deeply its lists nest.
    depth: usize,
    is_text: bool,
}

impl Argument<'_> {
    fn at(&self, depth: usize) -> Name {
        let indexes = COUNTERS.iter().take(depth).map(|it| (*it).to_owned());
        Name {
            stem: self.word.clone(),
            indexes: indexes.collect(),
        }
    }
}

struct Translator<'a> {
    arguments: Vec<Argument<'a>>,
    lines: Vec<Line>,
    /// The lower bounds that hold for want of others.
    signs: Vec<(String, Line)>,
    /// What the last line spoke of.
    subjects: Vec<Name>,
}

/// The sentences that it cannot read are skipped.
pub(in crate::statement::read) fn translate(
    constraints: &[Line],
    examples: &[Example],
) -> Vec<Line> {
    let arguments = ('a'..='z')
        .zip(&examples[0].names)
        .enumerate()
        .map(|(at, (letter, name))| {
            let shown = examples.iter().filter_map(|it| it.values.get(at));
            let (depth, is_text) = shown.map(form_of).max().unwrap_or_default();
            Argument {
                name,
                word: format!("arg{letter}"),
                depth,
                is_text,
            }
        });
    let mut translator = Translator {
        arguments: arguments.collect(),
        lines: Vec::new(),
        signs: Vec::new(),
        subjects: Vec::new(),
    };
    // What follows "return" is about the result.
    let end = constraints
        .iter()
        .position(|it| it.text.starts_with("return"));
    for line in constraints[..end.unwrap_or(constraints.len())]
        .iter()
        .flat_map(sentences_of)
    {
        translator.take(line);
    }
    translator.finish()
}

/// How deeply its lists nest, and whether strings are in them.
fn form_of(value: &Value) -> (usize, bool) {
    match value.items() {
        Some(items) => items
            .iter()
            .map(form_of)
            .max()
            .map_or((1, false), |it| (it.0 + 1, it.1)),
        None => (0, value.text().is_some()),
    }
}

impl Translator<'_> {
    fn called(&self, name: &Name) -> Option<&Argument<'_>> {
        self.arguments.iter().find(|it| it.word == name.stem)
    }

    fn written(&self, name: &Name) -> String {
        let index = |it: &String| {
            if it == LENGTH {
                ".length".to_owned()
            } else {
                format!("[{it}]")
            }
        };
        let stem = self.called(name).map_or(&*name.stem, |it| it.name);
        format!("{stem}{}", name.indexes.iter().map(index).join(""))
    }

    /// With a name and its indexes for "the length of each item of a".
    fn with_members(&self, text: &str) -> String {
        let mut text = regex!(r#"`(\w[\w\[\]]*)`|`("[^`]*")`| ?\([가-힣][가-힣 ]*\)"#)
            .replace_all(text, "$1$2")
            .into_owned();
        for argument in &self.arguments {
            let member = pattern(&format!(
                r"(?:배열 |문자열 )?\b{}\b((?:\[\w+\])*)(?: ?배열)?(?:(?:의|에 있는|에 담긴)? ?(?:각 |모든 )?(원소|수|숫자|문자열|값|항목)들?(?:의 (?:값|크기))?)?(?:의? ?(?:각 )?(행|열)?의? ?(길이|크기|개수))?",
                escape(argument.name)
            ));
            let named = |found: &Captures<'_>| {
                let depth = match found.get(3).map(|it| it.as_str()) {
                    Some("열") => 1,
                    _ if found.get(2).is_some()
                        && found[1].is_empty()
                        && !found[0].ends_with("개수") =>
                    {
                        argument.depth
                    }
                    _ => 0,
                };
                let is_measured = found.get(4).is_some()
                    && (argument.is_text || argument.depth > depth + found[1].matches('[').count());
                let indexes = argument
                    .at(depth)
                    .indexes
                    .into_iter()
                    .chain(is_measured.then(|| LENGTH.to_owned()));
                format!(
                    "{}{}{}",
                    argument.word,
                    &found[1],
                    indexes.map(|it| format!("[{it}]")).join("")
                )
            };
            text = member.replace_all(&text, named).into_owned();
        }
        // "The lengths of a, b".
        let shared =
            regex!(r"\b(arg\w)((?:, |[와과] )(?:arg\w(?:, |[와과] ))*arg\w((?:\[\w+\])+)[은는 ])");
        for _ in 1..self.arguments.len() {
            text = shared.replace(&text, "$1$3$2").into_owned();
        }
        text
    }

    fn take(&mut self, line: Line) {
        let names = BTreeSet::from_iter(self.arguments.iter().map(|it| it.word.clone()));
        if line.text.starts_with(SKIP) || line.text.is_ascii() && !line.text.contains('`') {
            return self.lines.push(line);
        }
        let mut is_square = false;
        let text = regex!(r"\b(\w+) ?[xX*] ?(\w+)\b ?(크기)?").replace_all(
            &line.text,
            |sides: &Captures<'_>| {
                is_square |= sides[1] == sides[2];
                match sides[1].parse::<u32>() {
                    _ if sides[1] != sides[2] => sides[0].to_owned(),
                    Ok(side) => format!("{side} "),
                    Err(_) => String::new(),
                }
            },
        );
        let text = regex!(r"(최[대소]) 크기는").replace_all(&text, "크기는 $1");
        let text = respelt(&self.with_members(&text));
        let sentence = Sentence::of(Part::Input, line.clone(), &text, &names);
        let sentence = sentence.filter(|it| !is_qualified(it));
        let is_read = sentence.is_some_and(|it| self.take_pieces(&it) && !is_doubtful(&it, false));
        let grid = self
            .subjects
            .first()
            .filter(|_| is_square)
            .and_then(|it| self.called(it));
        let square = grid
            .filter(|it| it.depth + usize::from(it.is_text) == 2)
            .map(|it| format!("{0}[i].length = {0}.length", it.name));
        self.lines
            .extend(square.map(|it| Line::new(line.number, it)));
        if !is_read && !regex!(r"^예를 들|return|리턴|반환").is_match(&line.text) {
            self.lines
                .push(Line::new(line.number, format!("{SKIP} {}", line.text)));
        }
    }

    /// False if a phrase has no subject.
    fn take_pieces(&mut self, sentence: &Sentence) -> bool {
        let (mut is_read, mut is_length, mut is_named) = (true, false, false);
        let (mut letters, mut words, mut texts) = (BTreeSet::new(), Vec::new(), Vec::new());
        let number = sentence.line.number;
        // A word for a list's items, as "the heights" is, goes on from the last line.
        self.subjects.retain(|it| {
            sentence.has(Role::Topic)
                && it
                    .indexes
                    .last()
                    .is_some_and(|it| COUNTERS.contains(&&**it))
        });
        for (at, piece) in sentence.pieces.iter().enumerate() {
            let names = sentence.terms.names_in(&piece.text);
            let are_known = names.iter().all(|it| self.called(it).is_some());
            let text = sentence
                .terms
                .unmask(&piece.text, &|name| self.written(name));
            match piece.role {
                Role::Term(Kind::Name) if are_known => {
                    if !(at > 0
                        && piece.is_adjacent()
                        && sentence.pieces[at - 1].role == piece.role)
                    {
                        self.subjects.clear();
                    }
                    self.subjects.extend(names);
                    (is_length, is_named) = (false, true);
                }
                Role::Length => is_length = true,
                Role::Term(Kind::Formula)
                    if regex!(r"이?면|경우|일 때").is_match(&sentence.masked) =>
                {
                    is_read = false
                }
                Role::Term(Kind::Formula) => {
                    let is_plain = are_known && text.is_ascii();
                    is_read &= is_plain || !text.contains(['<', '>']);
                    texts.extend(is_plain.then_some(text));
                }
                Role::Letters if are_known && !names.is_empty() => is_read = false,
                Role::Letters => letters.extend(letters_of(&sentence.terms.written(&piece.text))),
                Role::Term(Kind::Quoted) if is_named => words.push(text),
                Role::Fact | Role::Sign | Role::Size => {
                    let facts = self.facts(piece, &text, is_length);
                    is_read &= !facts.is_empty() || piece.role == Role::Sign;
                    match piece.role {
                        Role::Sign => self.signs.extend(
                            facts
                                .into_iter()
                                .map(|(of, text)| (of, Line::new(number, text))),
                        ),
                        _ => texts.extend(facts.into_iter().map(|it| it.1)),
                    }
                }
                _ => {}
            }
        }
        let strings = self
            .subjects
            .iter()
            .filter_map(|it| self.called(it))
            .filter(|it| it.is_text);
        let strings = strings
            .map(|it| self.written(&it.at(it.depth)))
            .collect_vec();
        let is_choice = letters.is_empty() && words.len() > 1 && !sentence.masked.contains("이루");
        letters.extend(
            words
                .iter()
                .filter(|_| !is_choice)
                .filter_map(|it| it[1..it.len() - 1].chars().exactly_one().ok()),
        );
        is_read &= letters.is_empty() || !strings.is_empty();
        for string in strings {
            texts.extend(is_choice.then(|| format!("{string} in {{{}}}", words.join(", "))));
            texts.extend(
                (!letters.is_empty())
                    .then(|| format!("letters({string}, \"{}\")", String::from_iter(&letters))),
            );
        }
        self.lines
            .extend(texts.into_iter().map(|it| Line::new(number, it)));
        is_read
    }

    /// Each with what it is about.
    fn facts(&self, piece: &Piece, text: &str, is_length: bool) -> Vec<(String, String)> {
        let fact = |subject: &Name| {
            let argument = self.called(subject)?;
            let is_whole = subject.indexes.last().is_some_and(|it| it == LENGTH);
            let has_length = argument.is_text || subject.indexes.len() < argument.depth;
            let mut name = subject.clone();
            match () {
                () if is_whole => {}
                () if text.contains("(@") => name = argument.at(argument.depth),
                () if has_length && (is_length || piece.role == Role::Size) => {
                    name.indexes.push(LENGTH.to_owned())
                }
                () if argument.is_text => {
                    name.indexes =
                        [argument.at(argument.depth).indexes, vec![LENGTH.to_owned()]].concat()
                }
                () if has_length => name = argument.at(argument.depth),
                () => {}
            }
            let name = self.written(&name);
            let text = if piece.role == Role::Size {
                format!("{name} = {text}")
            } else {
                text.replace('@', &name)
            };
            Some((name, text))
        };
        self.subjects.iter().filter_map(fact).collect()
    }

    /// No list or string is empty unless a line says that it may be.
    fn finish(mut self) -> Vec<Line> {
        let number = self.lines.last().map_or(0, |it| it.number);
        for argument in &self.arguments {
            let is_choice = self.lines.iter().any(|it| {
                it.text.starts_with(&format!(
                    "{} in ",
                    self.written(&argument.at(argument.depth))
                ))
            });
            for depth in 0..argument.depth + usize::from(argument.is_text && !is_choice) {
                let name = format!("{}.length", self.written(&argument.at(depth)));
                self.signs
                    .push((name.clone(), Line::new(number, format!("{name} >= 1"))));
            }
        }
        for (name, line) in self.signs {
            let name = escape(&name);
            let is_bounded = pattern(&format!(
                r"<=? ?(?:[\w.\[\]]+, ?)*{name}(?:$|[ ,])|(?:^| ){name} ?(?:>|=|in )"
            ));
            if !self.lines.iter().any(|it| is_bounded.is_match(&it.text)) {
                self.lines.push(line);
            }
        }
        self.lines
    }
}
