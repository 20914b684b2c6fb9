//! Translates English into the exact notation, by the table in `phrases.txt`.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::LazyLock;

use super::grammar::Parser;
use super::tokens::{Lexeme, Names, Token, around, tokenize};
use crate::statement::formula::{Expr, Op};
use crate::text::regex::regex;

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
    /// Its name, and the section that reads it.
    Capture(&'static str, &'static str),
}

enum Output {
    Tokens(Vec<Token>),
    Capture(&'static str),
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
    let is_function = ["min", "max", "gcd", "abs", "len", "mod"].contains(&word);
    is_function || !is_capitals && TABLE.words.contains(&word.to_lowercase())
}

impl Table {
    fn read(text: &'static str) -> Self {
        let (mut sections, mut section) = (HashMap::<_, Vec<_>>::new(), "");
        let lines = text
            .lines()
            .filter(|it| !it.is_empty() && !it.starts_with('#'));
        for line in lines.clone() {
            match line.split_once(" -> ") {
                Some((pattern, notation)) => sections.entry(section).or_default().push(Row {
                    pattern: pieces(pattern),
                    notation: outputs(notation),
                }),
                None => section = line.trim_end_matches(':'),
            }
        }
        let words = lines.flat_map(|line| line.split(|letter: char| !letter.is_alphabetic()));
        let words = words.filter(|word| word.len() > 1);
        let words = words.map(str::to_lowercase).collect();
        Self { sections, words }
    }
}

fn pieces(pattern: &'static str) -> Vec<Piece> {
    let words = |run| Vec::from_iter(tokenize(run).iter().map(|it| it.text.to_lowercase()));
    let piece = |piece: &'static str| {
        let runs = || piece[1..piece.len() - 1].split('|');
        match piece.as_bytes() {
            [b'[', .., b']'] => Piece::Words(runs().chain([""]).map(words).collect()),
            [b'<', .., b'>'] => Piece::Words(runs().map(words).collect()),
            [b'$', ..] => {
                let bare = piece.trim_matches(|letter: char| !letter.is_alphabetic());
                let short = SHORT_NAMES
                    .iter()
                    .find(|it| bare.len() == 1 && it.0.contains(bare));
                Piece::Capture(piece, short.map_or(bare, |short| short.1))
            }
            _ => Piece::Words(vec![words(piece)]),
        }
    };
    let pieces = regex!(r"\[.*?\]|<[^=].*?>|\S+").find_iter(pattern);
    pieces.map(|found| piece(found.as_str())).collect()
}

fn outputs(notation: &'static str) -> Vec<Output> {
    let runs = regex!(r"\$=[A-Za-z0-9]*|\$.|[^$]+").find_iter(notation);
    let outputs = runs.map(|run| match run.as_str() {
        name if name.starts_with('$') => Output::Capture(name),
        text => Output::Tokens(tokenize(text)),
    });
    outputs.collect()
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
    let condition = translator.parser(&exact).whole(Parser::condition);
    condition.filter(|_| translator.steps_left > 0)
}

struct Translator<'a> {
    tokens: &'a [Token],
    names: Names<'a>,
    tags: &'a [Expr],
    known: HashMap<(&'static str, usize, usize), Option<Translation>>,
    steps_left: usize,
}

impl Translator<'_> {
    fn parser<'t>(&'t self, tokens: &'t [Token]) -> Parser<'t> {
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
            Some((Piece::Capture(name, section), rest)) => (from + 1..=to).rev().find_map(|end| {
                let mut found = self.fit(rest, end, to)?;
                found.push((name, self.translate(section, from, end)?));
                Some(found)
            }),
        }
    }

    fn is_word(&self, at: usize, word: &str) -> bool {
        let token = &self.tokens[at];
        // Within a sentence, `A` is a name.
        let is_name = at > 0 && token.text == "A";
        token.lexeme != Lexeme::Quoted && token.text.eq_ignore_ascii_case(word) && !is_name
    }

    /// The tokens, if they are of this section without any translation.
    fn as_it_stands(&self, section: &str, tokens: &[Token]) -> Option<Vec<Token>> {
        let parser = self.parser(tokens);
        let stands = match section {
            "sentence" => parser.whole(Parser::condition).is_some(),
            "subjects" => !parser.whole(Parser::list)?.iter().all(Expr::is_literal),
            "noun" => {
                let is_text = matches!(parser.whole(Parser::formula)?, Expr::Text(_));
                return (!is_text).then(|| around("(", tokens, ")"));
            }
            "values" => return self.values(tokens),
            "range" => {
                // "i (1 <= i <= N)" names its counter first.
                let bracket = tokens.iter().position(|token| token.is("("));
                let bracket = bracket.filter(|&at| self.are_indexes(&tokens[..at]));
                let tokens = &tokens[bracket.unwrap_or(0)..];
                let range = self.parser(tokens).whole(Parser::condition)?;
                let is_range = range.joined_by(Op::And).iter().all(has_bare_counter);
                return is_range.then(|| tokens.to_vec());
            }
            "indexes" => self.are_indexes(tokens),
            "token" => matches!(tokens, [only] if is_value(only)),
            section => section == "anything",
        };
        stands.then(|| tokens.to_vec())
    }

    fn are_indexes(&self, tokens: &[Token]) -> bool {
        let is_counter = |token: &Token| self.names.counter(&token.text).is_some();
        let fits = |token: &Token| is_counter(token) || token.is_any(&["(", ")", ",", "and"]);
        tokens.iter().any(is_counter) && tokens.iter().all(fits)
    }

    /// "`a`, `b`, or `c`" as the members of a set.
    fn values(&self, tokens: &[Token]) -> Option<Vec<Token>> {
        let is_between = |token: &Token| token.is_any(&[",", "and", "or"]);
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
        let members = Vec::from_iter(tokens.split(is_between).filter(|it| !it.is_empty()));
        let is_member = |member: &&[Token]| {
            let is_spelt = matches!(member, [only] if is_value(only) || only.is("..."));
            // `1-10` is more likely a range than a difference.
            let is_range = matches!(member, [first, dash, last] if first.is_number() && dash.is("-") && last.is_number());
            is_spelt || !is_range && self.parser(member).whole(Parser::formula).is_some()
        };
        let listed = members.join(&tokenize(",")[0]);
        members.iter().all(is_member).then_some(listed)
    }
}

/// A word in lower case is English, unless it is a single letter.
fn is_value(Token { lexeme, text, .. }: &Token) -> bool {
    let is_name = text.starts_with(char::is_uppercase) && !is_english(text) || text == "No";
    match lexeme {
        Lexeme::Word => text.len() == 1 || is_name,
        Lexeme::Symbol => text.len() == 1 && text != ",",
        Lexeme::Number | Lexeme::Quoted => true,
    }
}

fn has_bare_counter(expr: &Expr) -> bool {
    match expr {
        Expr::Counter(_) => true,
        Expr::Variable(..) => false,
        expr => expr.children().any(has_bare_counter),
    }
}

fn fill(notation: &[Output], found: &Found, section: &str) -> Vec<Token> {
    let part = |wanted: &str| Some(&found.iter().find(|(name, _)| *name == wanted)?.1);
    let placeholder = Token::new(Lexeme::Symbol, SUBJECT, true);
    let tokens = notation.iter().flat_map(|output| match output {
        Output::Tokens(tokens) => &tokens[..],
        Output::Capture(SUBJECT) => std::slice::from_ref(&placeholder),
        Output::Capture(name) => part(name).expect("a row's notation uses its own parts"),
    });
    let subject = part("$x").filter(|_| section == "sentence");
    let with_subject = |token: &Token| match subject {
        Some(subject) if *token == placeholder => around("each(", subject, ")"),
        _ => vec![token.clone()],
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
                if let Piece::Capture(name, section) = piece {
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
                if let Output::Capture(name) = output {
                    assert!(names.contains(name), "{name} is not among {names:?}");
                }
            }
        }
    }
}
