//! Cuts the Input section into the picture's main block, and those of its test cases and queries.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::sections::is_prose;
use super::tokens::{Lexeme, Token, tokenize};
use super::unread::{MOST_TOKENS, Unread};
use crate::statement::line::Line;
use crate::text::regex::regex;

/// After a list, these say that it goes on until the end of the file, or of its line.
pub(super) const EOF: &str = "EOF";
pub(super) const EOL: &str = "EOL";
pub(super) const DOTS: [&str; 3] = ["...", ":", "."];
const CASES: [&str; 3] = ["case", "test", "testcase"];
const QUERIES: [&str; 5] = ["query", "event", "operation", "op", "command"];

/// The lines of the picture, of a test case or of a query, with the words that led to them.
pub(super) struct Block {
    lead: String,
    pub lines: Vec<Row>,
}

pub(super) type Row = (Line, Vec<Token>);

pub(super) fn blocks(lines: &[Line]) -> Result<Vec<Block>, Unread> {
    let has_set_off = lines.iter().any(|line| line.is_set_off);
    let (mut blocks, mut lead) = (Vec::<Block>::new(), Some(String::new()));
    let mut indexed = BTreeSet::new();
    for line in lines {
        let mut texts = vec![line.text.as_str()];
        if is_prose(line) || has_set_off && !line.is_set_off {
            *lead.get_or_insert_default() += &line.text.to_lowercase();
            let formats = regex!(r"`\d[^`]*`").find_iter(&line.text);
            texts = formats.map(|it| it.as_str().trim_matches('`')).collect();
            texts.retain(|_| line.text.contains("format"));
        } else if line.text.matches('`').count() <= 2 && line.text.ends_with('`') {
            texts = vec![line.text.trim_matches('`')];
        }
        for text in texts {
            let mut tokens = tokenize(&with_subscripts(text, &mut indexed));
            for ending in tokens.iter_mut().filter(|it| it.is_any(&[EOF, EOL])) {
                ending.lexeme = Lexeme::Symbol;
            }
            if tokens.len() > MOST_TOKENS {
                return Err(Unread::too_long(line));
            }
            blocks.extend(lead.take().map(|lead| Block {
                lead,
                lines: Vec::new(),
            }));
            if let Some(block) = blocks.last_mut() {
                block.lines.push((line.clone(), tokens));
            }
        }
    }
    blocks.iter_mut().skip(1).for_each(quote_commands);
    // "T, and then T test cases, each of this form" has no `case_1`.
    if let [first, second, ..] = &mut blocks[..]
        && let [(line, count)] = &first.lines[..]
        && count.len() == 1
        && second.lead.contains("case")
    {
        let cases = ["case_1", "...", &format!("case_{}", count[0].text)];
        let cases = cases.map(|text| (line.clone(), tokenize(text)));
        first.lines.extend(cases);
    }
    if blocks.is_empty() {
        return Err(Unread::whole(
            "it has no picture of the input. Under a line `Input`, write the input's lines with \
             names for the values, such as `N` and then `A_1 ... A_N`",
        ));
    }
    Ok(blocks)
}

/// Whether the line stands for the rows between its neighbours.
pub(super) fn is_of_dots(row: &[Token]) -> bool {
    row.iter().all(|token| token.is_any(&DOTS))
}

pub(super) fn is_of_queries(block: &Block) -> bool {
    QUERIES.iter().any(|word| block.lead.contains(word))
}

/// Where the formats of a query are `push x` and `pop`, the first words are no names of values.
fn quote_commands(block: &mut Block) {
    let has_command = |(_, tokens): &Row| {
        let is_plain = |word: &str| word.len() > 2 && word.starts_with(char::is_lowercase);
        matches!(items(tokens).first(), Some([only])
            if only.lexeme == Lexeme::Quoted || only.word().is_some_and(is_plain))
    };
    if is_of_queries(block) && block.lines.len() > 1 && block.lines.iter().all(has_command) {
        for (_, tokens) in &mut block.lines {
            tokens[0].lexeme = Lexeme::Quoted;
        }
    }
}

/// Pasting loses subscripts: `A1 ... AN`.
fn with_subscripts(line: &str, indexed: &mut BTreeSet<String>) -> String {
    let numbered = regex!(r"^([A-Za-z]+)\d+(,[\dA-Za-z]+)*$");
    let mut words = line.split(' ').map(|word| {
        indexed.extend(numbered.captures(word).map(|name| name[1].to_owned()));
        let is_index =
            |rest: &&str| rest.starts_with(char::is_alphanumeric) && !rest.contains(['_', '[']);
        let is_name = word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        let split = |name: &String| {
            let index = word.strip_prefix(name).filter(is_index)?;
            (!is_name).then(|| format!("{name}_{{{index}}}"))
        };
        let split = indexed.iter().rev().find_map(split);
        split.unwrap_or(word.to_owned())
    });
    words.join(" ")
}

/// The items of a line, each with its subscripts.
pub(super) fn items(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        let opens = token.is("{") || token.is("[") && at > start;
        depth += i32::from(opens) - i32::from(depth > 0 && token.is_any(&["}", "]"]));
        let is_name = tokens[start].word().is_some();
        let is_indexed = tokens.get(at + 1).is_some_and(|it| it.is("_"))
            || is_name && opens_index(&tokens[at + 1..]);
        if depth <= 0 && !token.is("_") && !is_indexed {
            items.push(&tokens[start..=at]);
            start = at + 1;
        }
    }
    items.extend(Some(&tokens[start..]).filter(|rest| !rest.is_empty()));
    items
}

/// After a name, `[1]` is an index, and ` [A_1,...,A_N]` is another item.
fn opens_index(tokens: &[Token]) -> bool {
    let mut inside = tokens.iter().take_while(|token| !token.is("]"));
    let is_apart = |open: &Token| open.follows_space && inside.any(|it| it.is(",") || it.is("_"));
    let open = tokens.first().filter(|open| open.is("["));
    open.map(is_apart) == Some(false)
}

/// If the name stands in for other lines: whether those are a query's, and not a test case's.
pub(super) fn stands_for_block(name: &str) -> Option<bool> {
    let name = name.to_lowercase();
    let is_query = QUERIES.contains(&name.as_str());
    (is_query || CASES.contains(&name.as_str())).then_some(is_query)
}
