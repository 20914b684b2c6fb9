//! Translates English into the exact notation, by the table in `phrases.txt`.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::LazyLock;

use super::grammar::Parser;
use super::tokens::{Lexeme, Names, Token, tokenize};
use crate::statement::formula::Expr;

/// Bounds the work on one line, which a long one of commas could make large.
const MOST_STEPS: usize = 3_000_000;
const SUBJECT: &str = "$$";
/// The sections that a single letter stands for. The last five have no rows.
const SHORT_NAMES: [(&str, &str); 13] = [
    ("cd", "sentence"),
    ("pq", "predicate"),
    ("tu", "trait"),
    ("xy", "subjects"),
    ("ab", "noun"),
    ("lm", "letters"),
    ("kj", "formats"),
    ("gh", "graph"),
    ("vw", "values"),
    ("rs", "range"),
    ("i", "indexes"),
    ("on", "token"),
    ("z", "anything"),
];

enum Piece {
    /// One of these runs of words, which are in lower case. An optional piece has an empty one.
    Words(Vec<Vec<String>>),
    Part {
        name: &'static str,
        section: &'static str,
    },
}

enum Output {
    Tokens(Vec<Token>),
    Part(&'static str),
}

struct Row {
    pattern: Vec<Piece>,
    notation: Vec<Output>,
}

struct Table {
    sections: HashMap<&'static str, Vec<Row>>,
    words: HashSet<String>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::read(include_str!("phrases.txt")));

/// Whether `word` is one of the table's, and so no product of names.
pub(super) fn is_english(word: &str) -> bool {
    let is_capitals = word.len() > 1 && word.chars().all(|letter| letter.is_ascii_uppercase());
    !is_capitals && TABLE.words.contains(&word.to_lowercase())
}

impl Table {
    fn read(text: &'static str) -> Self {
        let (mut sections, mut section) = (HashMap::<_, Vec<_>>::new(), "");
        for line in text
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            match line.split_once(" -> ") {
                Some((pattern, notation)) => sections.entry(section).or_default().push(Row {
                    pattern: pieces(pattern),
                    notation: outputs(notation),
                }),
                None => section = line.trim_end_matches(':'),
            }
        }
        let words = text.lines().filter(|line| !line.starts_with('#'));
        let words = words.flat_map(|line| line.split(|letter: char| !letter.is_alphabetic()));
        let words = words
            .filter(|word| word.len() > 1)
            .map(str::to_lowercase)
            .collect();
        Self { sections, words }
    }
}

/// The length of the part's name that `text` begins with.
fn name_length(text: &str) -> usize {
    let name = text
        .strip_prefix("$=")
        .map(|name| name.bytes().take_while(u8::is_ascii_alphanumeric));
    2 + name.map_or(0, Iterator::count)
}

fn pieces(mut pattern: &'static str) -> Vec<Piece> {
    let words = |text: &str| {
        tokenize(text)
            .iter()
            .map(|token| token.text().to_lowercase())
            .collect()
    };
    let mut pieces = Vec::new();
    while !pattern.is_empty() {
        let close = match pattern.as_bytes() {
            [b'[', ..] => pattern.find(']'),
            [b'<', next, ..] if *next != b'=' => pattern.find('>'),
            _ => None,
        };
        let end = close.map_or(pattern.find(' ').unwrap_or(pattern.len()), |close| {
            close + 1
        });
        let piece = &pattern[..end];
        pieces.push(if close.is_some() {
            let runs = piece[1..end - 1]
                .split('|')
                .chain(piece.starts_with('[').then_some(""));
            Piece::Words(runs.map(words).collect())
        } else if let Some(letter) = piece.strip_prefix('$') {
            let short = SHORT_NAMES
                .iter()
                .find(|(letters, _)| letters.contains(letter.trim_end_matches(char::is_numeric)));
            let section = short.map_or(
                letter.trim_matches(|letter: char| !letter.is_alphabetic()),
                |short| short.1,
            );
            Piece::Part {
                name: piece,
                section,
            }
        } else {
            Piece::Words(vec![words(piece)])
        });
        pattern = pattern[end..].trim_start();
    }
    pieces
}

fn outputs(mut notation: &'static str) -> Vec<Output> {
    let mut outputs = Vec::new();
    while let Some(at) = notation.find('$') {
        let end = at + name_length(&notation[at..]);
        outputs.extend([
            Output::Tokens(tokenize(&notation[..at])),
            Output::Part(&notation[at..end]),
        ]);
        notation = &notation[end..];
    }
    outputs.push(Output::Tokens(tokenize(notation)));
    outputs
}

type Translation = Rc<[Token]>;
type Found = Vec<(&'static str, Translation)>;

/// The condition that `tokens` state, in English or in the exact notation.
pub(super) fn understand(tokens: &[Token], names: Names<'_>, tags: &[Expr]) -> Option<Expr> {
    let mut translator = Translator {
        tokens,
        names,
        tags,
        known: HashMap::new(),
        steps_left: MOST_STEPS,
    };
    let exact = translator.translate("sentence", 0, tokens.len())?;
    // With no steps left, a row may have been passed over that fits better.
    translator
        .parser(&exact)
        .whole(Parser::condition)
        .filter(|_| translator.steps_left > 0)
}

struct Translator<'a> {
    tokens: &'a [Token],
    names: Names<'a>,
    tags: &'a [Expr],
    known: HashMap<(&'static str, usize, usize), Option<Translation>>,
    steps_left: usize,
}

impl<'a> Translator<'a> {
    fn parser<'t>(&self, tokens: &'t [Token]) -> Parser<'t>
    where
        'a: 't,
    {
        Parser::new(tokens, self.names, self.tags)
    }

    fn translate(&mut self, section: &'static str, from: usize, to: usize) -> Option<Translation> {
        if let Some(known) = self.known.get(&(section, from, to)) {
            return known.clone();
        }
        self.steps_left = self.steps_left.saturating_sub(20 + to - from);
        // A row that leads back to the same words does not fit them.
        self.known.insert((section, from, to), None);
        let exact =
            (self.steps_left > 0).then(|| self.as_it_stands(section, &self.tokens[from..to]))?;
        let translation = exact.map(Rc::from).or_else(|| {
            TABLE.sections.get(section)?.iter().find_map(|row| {
                let filled = fill(&row.notation, &self.fit(&row.pattern, from, to)?, section);
                let is_sound = section != "sentence"
                    || self.parser(&filled).whole(Parser::condition).is_some();
                is_sound.then(|| filled.into())
            })
        });
        self.known.insert((section, from, to), translation.clone());
        translation
    }

    /// The parts of `pattern` translated, if it fits the tokens.
    fn fit(&mut self, pattern: &'static [Piece], from: usize, to: usize) -> Option<Found> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        match pattern.split_first() {
            None => (from == to).then(Vec::new),
            Some((Piece::Words(runs), rest)) => runs.iter().find_map(|run| {
                let fits = from + run.len() <= to
                    && (from..).zip(run).all(|(at, word)| self.is_word(at, word));
                fits.then(|| self.fit(rest, from + run.len(), to))?
            }),
            // The longest first, so that a guard at the end is the sentence's last bracket.
            Some((Piece::Part { name, section }, rest)) => (from + 1..=to).rev().find_map(|end| {
                let mut found = self.fit(rest, end, to)?;
                found.push((name, self.translate(section, from, end)?));
                Some(found)
            }),
        }
    }

    fn is_word(&self, at: usize, word: &str) -> bool {
        let token = &self.tokens[at];
        // Within a sentence, `A` is a name.
        let is_name = at > 0 && word == "a" && token.text() == "A";
        !matches!(token.lexeme, Lexeme::Quoted(_))
            && token.text().eq_ignore_ascii_case(word)
            && !is_name
    }

    /// The tokens, if they are of this section without any translation.
    fn as_it_stands(&self, section: &str, tokens: &[Token]) -> Option<Vec<Token>> {
        let parser = self.parser(tokens);
        let stands = match section {
            "sentence" => parser.whole(Parser::condition).is_some(),
            "subjects" => parser
                .whole(Parser::list)
                .is_some_and(|items| !items.iter().all(Expr::is_literal)),
            "noun" => {
                parser
                    .whole(Parser::formula)
                    .filter(|noun| !matches!(noun, Expr::Text(_)))?;
                return Some([&tokenize("(")[..], tokens, &tokenize(")")].concat());
            }
            "values" => return self.values(tokens),
            "range" => {
                // "i (1 <= i <= N)" names its counter first.
                let bracket = tokens
                    .iter()
                    .position(|token| token.is("("))
                    .filter(|&at| at > 0 && self.are_indexes(&tokens[..at]));
                let tokens = &tokens[bracket.unwrap_or(0)..];
                let range = self.parser(tokens).whole(Parser::condition)?;
                return range
                    .conjuncts()
                    .iter()
                    .all(has_bare_counter)
                    .then(|| tokens.to_vec());
            }
            "indexes" => self.are_indexes(tokens),
            "token" => matches!(tokens, [only] if is_value(only)),
            section => section == "anything",
        };
        stands.then(|| tokens.to_vec())
    }

    fn are_indexes(&self, tokens: &[Token]) -> bool {
        let is_counter = |token: &Token| self.names.counter(token.text()).is_some();
        let is_between = |token: &Token| ["(", ")", ",", "and"].iter().any(|text| token.is(text));
        tokens.iter().any(is_counter)
            && tokens
                .iter()
                .all(|token| is_counter(token) || is_between(token))
    }

    /// "`a`, `b`, or `c`" as the members of a set.
    fn values(&self, tokens: &[Token]) -> Option<Vec<Token>> {
        let is_between = |token: &Token| [",", "and", "or"].iter().any(|text| token.is(text));
        if let [open, inside @ .., close] = tokens
            && (open.is("(") && close.is(")") || open.is("{") && close.is("}"))
            && inside.len() > 2
            && let Some(values) = self.values(inside)
        {
            return Some(values);
        }
        if is_between(tokens.first()?) || is_between(tokens.last()?) {
            return None;
        }
        let members: Vec<_> = tokens
            .split(is_between)
            .filter(|member| !member.is_empty())
            .collect();
        let is_member = |member: &&[Token]| {
            let is_spelt = matches!(member, [only] if is_value(only) || only.is("..."));
            // `1-10` is more likely a range than a difference.
            let is_range = matches!(member, [first, dash, last] if first.is_number() && dash.is("-") && last.is_number());
            is_spelt || !is_range && self.parser(member).whole(Parser::formula).is_some()
        };
        members
            .iter()
            .all(is_member)
            .then(|| members.join(&tokenize(",")[0]))
    }
}

/// A word in lower case is English, unless it is a single letter.
fn is_value(token: &Token) -> bool {
    match &token.lexeme {
        Lexeme::Word(word) => {
            word.len() == 1
                || word.starts_with(char::is_uppercase) && !is_english(word)
                || word == "No"
        }
        Lexeme::Symbol(symbol) => symbol.len() == 1 && symbol != ",",
        Lexeme::Number(_) | Lexeme::Quoted(_) => true,
    }
}

fn has_bare_counter(expr: &Expr) -> bool {
    match expr {
        Expr::Counter(_) => true,
        Expr::Variable(..) => false,
        expr => expr.children().into_iter().any(has_bare_counter),
    }
}

fn fill(notation: &[Output], found: &Found, section: &str) -> Vec<Token> {
    let part = |wanted: &str| {
        found
            .iter()
            .find(|(name, _)| *name == wanted)
            .map(|(_, tokens)| tokens)
    };
    let placeholder = Token::new(Lexeme::Symbol(SUBJECT.to_owned()), true);
    let tokens = notation.iter().flat_map(|output| match output {
        Output::Tokens(tokens) => tokens.clone(),
        Output::Part(SUBJECT) => vec![placeholder.clone()],
        Output::Part(name) => part(name)
            .expect("a row's notation uses its own parts")
            .to_vec(),
    });
    let subject = part("$x").filter(|_| section == "sentence");
    let subject = subject.map(|subject| [&tokenize("each(")[..], subject, &tokenize(")")].concat());
    let with_subject = |token: Token| match &subject {
        Some(subject) if token == placeholder => subject.clone(),
        _ => vec![token],
    };
    tokens.flat_map(with_subject).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_names_only_sections_and_parts_that_exist() {
        let without_rows = &SHORT_NAMES[SHORT_NAMES.len() - 5..];
        for row in TABLE.sections.values().flatten() {
            let mut names = vec![SUBJECT];
            for piece in &row.pattern {
                if let Piece::Part { name, section } = piece {
                    let is_built_in = without_rows.iter().any(|(_, known)| known == section);
                    assert!(
                        is_built_in || TABLE.sections.contains_key(section),
                        "{name}"
                    );
                    assert!(!names.contains(name), "{name} twice");
                    names.push(name);
                }
            }
            for output in &row.notation {
                if let Output::Part(name) = output {
                    assert!(names.contains(name), "{name} is not among {names:?}");
                }
            }
        }
    }
}
