//! Cuts a plain line into tokens, and tells its names apart.

use crate::statement::description::Variable;
use crate::statement::formula::{Counter, Counters, VariableId};
use crate::statement::number::Number;

const SYMBOLS: [&str; 9] = ["...", "===", "<=", ">=", "!=", "==", "=>", "&&", "||"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    Word(String),
    /// As it was written, as `01` may be a string.
    Number(String),
    Quoted(String),
    Symbol(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Token {
    pub lexeme: Lexeme,
    pub follows_space: bool,
}

impl Token {
    pub fn new(lexeme: Lexeme, follows_space: bool) -> Self {
        Self {
            lexeme,
            follows_space,
        }
    }

    pub fn text(&self) -> &str {
        let (Lexeme::Word(text)
        | Lexeme::Number(text)
        | Lexeme::Quoted(text)
        | Lexeme::Symbol(text)) = &self.lexeme;
        text
    }

    /// Whether it is this word or symbol of the notation, and not a literal.
    pub fn is(&self, text: &str) -> bool {
        !matches!(self.lexeme, Lexeme::Quoted(_)) && self.text() == text
    }

    pub fn word(&self) -> Option<&str> {
        matches!(self.lexeme, Lexeme::Word(_)).then(|| self.text())
    }

    pub fn is_number(&self) -> bool {
        matches!(self.lexeme, Lexeme::Number(_))
    }
}

/// The value of a number token. `None` beyond 128 bits.
pub(super) fn value_of(written: &str) -> Option<Number> {
    let (digits, exponent) = written.split_once(['e', 'E']).unwrap_or((written, "0"));
    let scale = Number::from(10).power(Number::parse(exponent)?.0)?;
    Number::parse(digits)?.0.times(scale)
}

pub(super) fn tokenize(line: &str) -> Vec<Token> {
    let (mut tokens, mut rest) = (Vec::<Token>::new(), line);
    loop {
        let follows_space = rest.starts_with(' ') || tokens.is_empty();
        rest = rest.trim_start_matches(' ');
        let Some(first) = rest.chars().next() else {
            return tokens;
        };
        let last = tokens.last().filter(|_| !follows_space);
        if last.is_some_and(|last| matches!(last.lexeme, Lexeme::Quoted(_) | Lexeme::Number(_)))
            && let Some(after) = rest.strip_prefix("'s").or(rest.strip_prefix('s'))
            && !after.starts_with(char::is_alphanumeric)
        {
            // A plural: "two `x`s".
            rest = after;
            continue;
        }
        let quoted = matches!(first, '`' | '"' | '\'').then(|| rest[1..].split_once(first));
        let (lexeme, length) =
            if let Some((inside, _)) = quoted.flatten().filter(|(inside, _)| !inside.is_empty()) {
                let bare = inside
                    .strip_prefix('\'')
                    .and_then(|inside| inside.strip_suffix('\''));
                (
                    Lexeme::Quoted(bare.unwrap_or(inside).to_owned()),
                    inside.len() + 2,
                )
            } else if first.is_ascii_digit() {
                let length = number_length(rest, tokens.last());
                (
                    Lexeme::Number(rest[..length].replace([',', ' '], "")),
                    length,
                )
            } else if first.is_alphabetic() {
                let letters = rest
                    .find(|letter: char| !letter.is_alphabetic())
                    .unwrap_or(rest.len());
                let length = letters + usize::from(letters == 1 && rest[1..].starts_with('\''));
                (Lexeme::Word(rest[..length].to_owned()), length)
            } else {
                let symbol = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol));
                let mut length = symbol.map_or(first.len_utf8(), str::len);
                let symbol = rest[..length].to_owned();
                if symbol == "..." {
                    length = rest.len() - rest.trim_start_matches('.').len();
                }
                (Lexeme::Symbol(symbol), length)
            };
        tokens.push(Token::new(lexeme, follows_space));
        rest = &rest[length..];
    }
}

/// `200,000` is one number only beside an order, as elsewhere it may be two members of a set.
fn number_length(text: &str, before: Option<&Token>) -> usize {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    let mut grouped = end;
    while end <= 3 && text[grouped..].starts_with([',', ' ']) && digits(grouped + 1) == 3 {
        grouped += 4;
    }
    let leads = ["<", "<=", ">", ">=", "-", "most", "than", "exceed", "and"];
    if before.is_some_and(|before| leads.iter().any(|lead| before.is(lead)))
        || text[grouped..].trim_start().starts_with(['<', '>'])
    {
        end = grouped;
    }
    for marks in [&["."][..], &["e", "E", "e-", "E-"]] {
        let is_next =
            |mark: &&&str| text[end..].starts_with(**mark) && digits(end + mark.len()) > 0;
        if let Some(mark) = marks.iter().find(is_next) {
            end += mark.len() + digits(end + mark.len());
        }
    }
    end
}

/// What the words of one line may name.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub variables: &'a [Variable],
    pub counters: Counters,
}

impl<'a> Names<'a> {
    pub fn new(variables: &'a [Variable]) -> Self {
        Self {
            variables,
            counters: 0,
        }
    }

    pub fn variable(&self, name: &str) -> Option<VariableId> {
        self.variables
            .iter()
            .position(|variable| variable.name == name)
    }

    pub fn counter(&self, name: &str) -> Option<Counter> {
        Counter::named(name).filter(|counter| self.counters & counter.bit() != 0)
    }

    /// Splits `HW` into a product and `Ai` into a name and its index, unless it `is_english`.
    pub fn split_words(&self, tokens: &[Token], is_english: impl Fn(&str) -> bool) -> Vec<Token> {
        let is_name = |word: &str| {
            let mut names = self
                .variables
                .iter()
                .map(|variable| variable.name.split('_'));
            names.any(|mut parts| parts.any(|part| part == word))
        };
        let rank = |token: &Token| {
            let variable = token.word().and_then(|word| self.variable(word));
            variable.map_or(0, |id| self.variables[id].rank)
        };
        let mut split: Vec<Token> = Vec::new();
        for token in tokens {
            let is_script = split
                .last()
                .is_some_and(|last| last.is("_") || last.is("^"));
            let word = token
                .word()
                .filter(|word| word.is_ascii() && !word.ends_with('\''));
            let word = word.filter(|word| !is_name(word) && (is_script || !is_english(word)));
            let letters: Vec<String> = word.unwrap_or_default().chars().map(String::from).collect();
            let is_known = |letter: &String| is_name(letter) || "ijk".contains(letter.as_str());
            let is_product = letters.len() > 1 && (is_script || letters.iter().all(is_known));
            let letters = letters.into_iter().enumerate().map(|(at, letter)| {
                Token::new(Lexeme::Word(letter), at == 0 && token.follows_space)
            });
            let parts = if is_product {
                letters.collect()
            } else {
                vec![token.clone()]
            };
            for part in parts {
                let is_index = !part.follows_space && (part.is_number() || part.word().is_some());
                if is_index && split.last().is_some_and(|last| rank(last) > 0) {
                    split.push(Token::new(Lexeme::Symbol("_".to_owned()), false));
                }
                split.push(part);
            }
        }
        split
    }

    /// Takes the letters that stand in the line's subscripts for its counters.
    pub fn with_counters_of(mut self, tokens: &[Token]) -> Self {
        let mut depth = 0;
        for (at, token) in tokens.iter().enumerate() {
            let before = |back: usize| at.checked_sub(back).map(|at| &tokens[at]);
            let is_script = before(1).is_some_and(|before| before.is("_"));
            if token.is("[") || token.is("{") && (is_script || depth > 0) {
                depth += 1;
            } else if depth > 0 && (token.is("]") || token.is("}")) {
                depth -= 1;
            }
            let next = tokens.get(at + 1);
            let is_declared = before(1)
                .is_some_and(|before| ["each", "all", "every"].iter().any(|word| before.is(word)))
                || next.is_some_and(|next| next.is("-"))
                    && tokens.get(at + 2).is_some_and(|th| th.is("th"));
            let is_indexed = next.is_some_and(|next| next.is("_") || next.is("["));
            let Some(word) = token.word().filter(|_| !is_indexed) else {
                continue;
            };
            let is_usual = ["i", "j", "k"].contains(&word) && self.variable(word).is_none();
            if !(is_script || depth > 0 || is_declared || is_usual) {
                continue;
            }
            // A query's own `i` is not what `A_i` speaks of.
            let is_free = self
                .variable(word)
                .map(|id| &self.variables[id])
                .is_none_or(|variable| {
                    variable.rank > 0
                        || variable.is_in_query && !is_declared && "ijk".contains(word)
                });
            if let Some(counter) = Counter::named(word).filter(|_| is_free) {
                self.counters |= counter.bit();
            }
        }
        self
    }
}
