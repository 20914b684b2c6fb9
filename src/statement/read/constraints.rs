//! Reads each line of the Constraints section as a condition, or says that it could not.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::normalize::pattern;
use super::phrases::{is_english, understand};
use super::picture::Picture;
use super::prose::states_limits;
use super::sections::{Line, sentences};
use super::tokens::{Names, Token, tokenize};
use super::{MOST_TOKENS, Unread};
use crate::statement::formula::{Expr, Op};

/// Before a line, this leaves it out on purpose.
pub(super) const SKIP: &str = "skip:";

#[derive(Default)]
pub(super) struct Constraints {
    pub conditions: Vec<(Line, Expr)>,
    pub skipped: Vec<String>,
    pub unread: Vec<Unread>,
}

pub(super) fn read(lines: &[Line], picture: &Picture) -> Constraints {
    let mut read = Constraints::default();
    for line in with_headers(lines)
        .into_iter()
        .filter(|line| !states_limits(line))
    {
        if line
            .text
            .get(..SKIP.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(SKIP))
        {
            read.skipped.push(line.text[SKIP.len()..].trim().to_owned());
        } else if tokenize(&line.text).len() > MOST_TOKENS {
            read.unread.push(Unread::too_long(&line));
        } else {
            // In Markdown, formulas may stand in backticks as literals do.
            let condition = condition_of(&line.text, picture);
            match condition.or_else(|| condition_of(&line.text.replace('`', ""), picture)) {
                Some(condition) => read.conditions.push((line, condition)),
                None => read.unread.push(Unread::constraint(&line, "")),
            }
        }
    }
    read
}

/// Puts "For a query of the first kind:" before each of the bullets under it.
fn with_headers(lines: &[Line]) -> Vec<Line> {
    let (mut whole, mut at) = (Vec::new(), 0);
    while let Some(line) = lines.get(at) {
        let under = lines[at + 1..]
            .iter()
            .take_while(|next| next.indent > line.indent);
        let under: Vec<&Line> = under.collect();
        at += 1;
        if under.is_empty()
            || !line.text.ends_with([':', ',']) && !RESTATES.is_match(&under[0].text)
        {
            whole.push(line.clone());
            continue;
        }
        at += under.len();
        whole.extend(under.into_iter().map(|item| {
            let own = item
                .text
                .trim_end_matches(" and")
                .trim_end_matches([',', ';']);
            let stop = if line.text.ends_with([':', ',', '.']) {
                ""
            } else {
                "."
            };
            let text = match own.to_lowercase().starts_with(SKIP) {
                true => format!("{SKIP} {} {}", line.text, own[SKIP.len()..].trim()),
                false => format!("{}{stop} {own}", line.text),
            };
            Line {
                text,
                ..item.clone()
            }
        }));
    }
    whole
}

static RESTATES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:that is|in other words|namely|i\.e\.)[,:]? "));

/// Every sentence must be understood, or else one that says the same in other words.
fn condition_of(text: &str, picture: &Picture) -> Option<Expr> {
    static ASIDE: LazyLock<Regex> = LazyLock::new(|| pattern(r" \((i\.e\..*)\)\.?$"));
    let text = ASIDE.replace(text, ". $1");
    let sentences = sentences(&text);
    let mut conditions = Vec::new();
    for wordings in sentences.chunk_by(|_, next| RESTATES.is_match(next)) {
        let wordings = wordings
            .iter()
            .map(|sentence| RESTATES.replace(sentence, ""));
        let understood: Vec<_> = wordings
            .filter_map(|sentence| sentence_of(&sentence, picture))
            .collect();
        conditions.extend(Some(understood).filter(|understood| !understood.is_empty())?);
    }
    Some(Expr::apply(Op::And, conditions))
}

fn sentence_of(sentence: &str, picture: &Picture) -> Option<Expr> {
    let names = Names::new(&picture.variables);
    let sentence = sentence.replace(". (", " (");
    let Some(members) = &picture.members else {
        return understood(
            names.split_words(&tokenize(&sentence), is_english),
            names,
            picture,
        );
    };
    let mut readings = Vec::from(members.readings(&sentence, &picture.variables));
    readings.dedup();
    readings.retain(|tokens| tokens.len() <= 2 * MOST_TOKENS);
    let condition = readings
        .into_iter()
        .find_map(|tokens| understood(tokens, names, picture))?;
    // What only names a size, or counts a row's items, is in the layout.
    let says_something =
        |atom: &&Expr| !matches!(atom.arguments_of(Op::Equal), Some([one, other]) if one == other);
    Some(Expr::apply(
        Op::And,
        Vec::from_iter(condition.conjuncts().iter().filter(says_something).cloned()),
    ))
}

fn understood(mut tokens: Vec<Token>, names: Names<'_>, picture: &Picture) -> Option<Expr> {
    let names = names.with_counters_of(&tokens);
    // A last dot is a full stop, unless it is the letter in "consists of # and .".
    let is_stop = |at: usize| [".", ",", ";"].iter().any(|stop| tokens[at].is(stop));
    let stop = tokens.len().checked_sub(1).filter(|&last| is_stop(last));
    let whole = tokens.clone();
    tokens.truncate(stop.unwrap_or(tokens.len()));
    let understood = understand(&tokens, names, &picture.tags);
    understood.or_else(|| understand(&whole, names, &picture.tags).filter(|_| stop.is_some()))
}
