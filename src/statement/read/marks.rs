//! What a picture has beside its names: signs as in `H:M`, the commas of a list, and what closes one.
//!
//! While a picture is read, a mark is a text, with a space on each side on which it may have one.

use std::mem::take;

use super::blocks::{Block, EOF, EOL, is_of_dots, items};
use super::dots;
use super::tokens::{Lexeme, Token};
use crate::statement::formula::{Counter, Expr, Op};
use crate::statement::layout::{Closes, Mark, Node};

/// These need no quotes.
const SIGNS: [&str; 15] = [
    ":", ",", ";", ".", "/", "-", "+", "*", "=", "#", "@", "(", ")", "[", "]",
];

pub(super) enum Item<'a> {
    /// A name with its subscripts, or dots.
    Field(&'a [Token]),
    Mark(Expr),
}

/// What follows a list and ends it.
pub(super) struct Closer {
    pub marks: Vec<Mark>,
    pub closes: Closes,
    /// How many parts of the picture it takes, and how those are laid out.
    pub parts: usize,
    pub nodes: Vec<Node>,
}

pub(super) fn line_end() -> Expr {
    Expr::Text("\n".to_owned())
}

/// `EOF` or `EOL`, which no input has.
fn ending(word: &str) -> Expr {
    Expr::Text(format!("\n{word}"))
}

fn is_mark(item: &[Token]) -> bool {
    matches!(item, [only] if only.is_number() || only.lexeme == Lexeme::Quoted || only.is_any(&SIGNS))
}

/// Tells a line's marks from its fields. `None` if one is not ASCII.
pub(super) fn among<'a>(items: &[&'a [Token]]) -> Option<Vec<Item<'a>>> {
    let (mut found, mut minus) = (Vec::new(), None);
    for (at, &item) in items.iter().enumerate() {
        let (token, next) = (&item[0], items.get(at + 1).map(|next| &next[0]));
        if token.is_any(&[EOF, EOL]) {
            found.push(Item::Mark(ending(&token.text)));
            continue;
        } else if !is_mark(item) {
            found.push(Item::Field(item));
            continue;
        }
        // A bracket looks the same in each item of a list, whatever sign stands outside it.
        let follows_name = at > 0 && items[at - 1][0].word().is_some();
        let is_glued_before = !token.follows_space && (follows_name || !token.is_any(&["(", "["]));
        let is_glued_after = next.is_some_and(|next| {
            let opens = next.word().is_some() || next.is_any(&["(", "["]);
            !next.follows_space && (opens || !token.is_any(&[")", "]"]))
        });
        let gap = |is_glued| if is_glued { "" } else { " " };
        if token.is("-") && is_glued_after && next.is_some_and(Token::is_number) {
            minus = Some(format!("{}-", gap(is_glued_before)));
            continue;
        }
        let mut lead = take(&mut minus).unwrap_or_else(|| gap(is_glued_before).to_owned());
        let mut words = token.text.split_ascii_whitespace().peekable();
        while let Some(word) = words.next() {
            word.bytes().all(|it| it.is_ascii_graphic()).then_some(())?;
            let after = gap(is_glued_after && words.peek().is_none());
            found.push(Item::Mark(Expr::Text(format!("{lead}{word}{after}"))));
            lead = " ".to_owned();
        }
    }
    Some(found)
}

pub(super) fn mark_of(part: &Expr) -> Option<Mark> {
    match part {
        Expr::Text(text) if !text.starts_with('\n') => Some(Mark {
            text: text.trim().to_owned(),
            is_glued: [!text.starts_with(' '), !text.ends_with(' ')],
        }),
        _ => None,
    }
}

/// The token that a mark or an ending came from.
pub(super) fn text_of(part: &Expr) -> Option<&str> {
    match part {
        Expr::Text(text) => Some(text.trim().trim_start_matches('-')),
        _ => None,
    }
}

/// As [`dots::fold`], for a line whose lists may have a separator: `A_1,...,A_N`.
pub(super) fn fold(
    mut items: Vec<Option<Expr>>,
    unit: fn(&[Expr]) -> Option<(Expr, Counter)>,
) -> Option<Vec<Expr>> {
    let sign = |item: &Option<Expr>| Some(mark_of(item.as_ref()?)?.text);
    let is_separated = |it: &[Option<Expr>]| {
        it[1].is_none() && sign(&it[0]).is_some() && sign(&it[0]) == sign(&it[2])
    };
    while let Some(at) = items.windows(3).position(is_separated) {
        let (separator, rest) = (items[at].clone(), &items[at + 3..]);
        let most = rest.iter().take_while(|it| it.is_some()).count();
        // With a separator after its last item too, it is a list like any other.
        items = (1..=most).rev().find_map(|length| {
            let line = [
                &items[..at + 2],
                &rest[..length],
                std::slice::from_ref(&separator),
            ];
            let mut folded = dots::fold(line.concat(), unit)?;
            let Expr::Each(_, body) = folded.last_mut()? else {
                return None;
            };
            let mut parts = body.arguments_of(Op::Tuple)?.to_vec();
            let last = parts.pop();
            parts.push(Op::Every.of(last));
            **body = Op::Tuple.of(parts);
            let folded = folded.into_iter().map(Some);
            Some(folded.chain(rest[length..].iter().cloned()).collect())
        })?;
    }
    dots::fold(items, unit)
}

/// The item of a list that [`fold`] has made, and its separator.
pub(super) fn without_separator(body: &Expr) -> (Expr, Option<Mark>) {
    match body.joined_by(Op::Tuple) {
        [item @ .., Expr::Apply(Op::Every, separator)] => {
            (Op::Tuple.of(item.to_vec()), mark_of(&separator[0]))
        }
        _ => (body.clone(), None),
    }
}

/// The closer that the parts after a list begin with: of a row, or of a block.
pub(super) fn closer_in(after: &[Expr]) -> Option<Closer> {
    let row = after.first()?.arguments_of(Op::Tuple);
    let parts = row.unwrap_or(after);
    let marks = Vec::from_iter(parts.iter().map_while(mark_of));
    let mut nodes = Vec::from_iter(marks.iter().cloned().map(Node::Mark));
    let (closes, taken) = match (row, &parts[marks.len()..]) {
        (_, [word, _]) if marks.is_empty() && *word == ending(EOF) => (Closes::File, 1),
        (None, [word, _]) if marks.is_empty() && *word == ending(EOL) => (Closes::Line, 1),
        _ if marks.is_empty() => return None,
        (None, _) => (Closes::List, marks.len()),
        (Some(_), [_]) => {
            nodes.push(Node::LineEnd);
            (Closes::Line, 1)
        }
        (Some(_), _) => return None,
    };
    Some(Closer {
        marks,
        closes,
        parts: taken,
        nodes,
    })
}

/// Whether a mark or an ending follows dots, at the end of their line or as a line of its own.
pub(super) fn shows_an_ending(block: &Block) -> bool {
    let is_closer = |item: &&[Token]| is_mark(item) || item[0].is_any(&[EOF, EOL]);
    let mut follows_rows = false;
    block.lines.iter().any(|(_, row)| {
        follows_rows |= is_of_dots(row);
        let (items, has_dots) = (items(row), row.iter().any(|it| it.is("...")));
        let closes_rows = follows_rows && items.iter().all(is_closer);
        !is_of_dots(row) && (closes_rows || has_dots && items.last().is_some_and(is_closer))
    })
}
