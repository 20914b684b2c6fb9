//! Pictures that the exact notation would take too literally: their commas may only decorate them,
//! and the first words of their queries may be commands.

use itertools::Itertools;

use super::assemble::Statement;
use super::blocks::{Row, blocks, is_of_queries, items};
use super::sections::{Sections, is_prose};
use super::tokens::{Lexeme, Token};
use super::unread::{Unread, Unreadable};
use crate::statement::line::Line;
use crate::text::regex::regex;

type Read<'a> = &'a dyn Fn(Sections) -> Result<Statement, Unreadable>;

pub(super) fn read_with(sections: Sections, read: Read<'_>) -> Result<Statement, Unreadable> {
    let commands = quoted_commands(&sections.input);
    if commands.is_empty() {
        return settle_commas(sections, read);
    }
    // As a name, a command has no bounds. As a command, a name leaves its constraints unread.
    settle_commas(sections.clone(), read).or_else(|fault| {
        let statement = settle_commas(rewritten(&sections, &commands), read);
        statement.map_err(|_| fault)
    })
}

/// The lines of queries that all begin with a word of their own, with that in quotes.
fn quoted_commands(picture: &[Line]) -> Vec<(Line, String)> {
    let command = regex!(r"^`?([A-Za-z]+(?:[_-][A-Za-z]{2,})*)( [^`]*|)`?$");
    let mut quoted = Vec::new();
    for block in blocks(picture).unwrap_or_default().iter().skip(1) {
        let quote = |(line, tokens): &Row| match command.captures(&line.text) {
            Some(found) => Some((line.clone(), format!("\"{}\"{}", &found[1], &found[2]))),
            None => tokens
                .first()?
                .word()
                .is_none()
                .then(|| (line.clone(), line.text.clone())),
        };
        let lines: Option<Vec<_>> = block.lines.iter().map(quote).collect();
        quoted.extend(
            lines
                .filter(|it| it.len() > 1 && is_of_queries(block))
                .unwrap_or_default(),
        );
    }
    quoted.retain(|(line, text)| line.text != *text);
    quoted
}

/// The samples tell whether the input has commas, and whether a space follows them.
fn settle_commas(sections: Sections, read: Read<'_>) -> Result<Statement, Unreadable> {
    let blocks = blocks(&sections.input).unwrap_or_default();
    let has_comma = |row: &&Row| !is_prose(&row.0) && items(&row.1).iter().any(|it| it[0].is(","));
    let rows = Vec::from_iter(blocks.iter().flat_map(|it| &it.lines).filter(has_comma));
    if rows.is_empty() {
        return read(sections);
    }
    let refusal = |row: &Row| {
        let why = "nothing shows whether the input has these commas. Add a sample that does, or \
                   leave them out, or write each as `\",\"`";
        Err(Unread::at(&row.0, why).into())
    };
    let shown = sections.samples.iter().map(|it| &it.input).join("");
    if sections.samples.is_empty() {
        // Square brackets around a list are no ornament.
        let is_bare = |row: &&&Row| !items(&row.1).iter().any(|it| it[0].is("["));
        return rows
            .iter()
            .find(is_bare)
            .map_or_else(|| read(sections.clone()), |row| refusal(row));
    }
    let mut spaces = shown.split(',').skip(1).map(|it| it.starts_with(' '));
    let has_space = spaces.all_equal_value().ok();
    let is_ornament =
        |token: &Token| token.is_any(&[",", "(", ")", "[", "]"]) && !shown.contains(&token.text);
    let settled = |(line, tokens): &&Row| {
        let (mut text, mut gap) = (String::new(), None);
        for item in items(tokens) {
            if is_ornament(&item[0]) {
                gap = Some(true);
                continue;
            }
            let is_spaced = gap.unwrap_or(item[0].follows_space);
            text += if is_spaced && !text.is_empty() {
                " "
            } else {
                ""
            };
            text += item.iter().map(written).join("").trim_start();
            gap = has_space.filter(|_| item[0].is(","));
        }
        (line.clone(), text)
    };
    let lines = rows.iter().map(settled).collect_vec();
    let statement = read(rewritten(&sections, &lines))?;
    if shown.contains(',') {
        return Ok(statement);
    } else if read(sections).is_ok() {
        // Each list of the samples has one item.
        return refusal(rows[0]);
    }
    let number = rows[0].0.number;
    let note = format!(
        "the commas from line {number} of the statement on were left out, as no sample has one"
    );
    Ok(statement.with_notes([note]))
}

fn written(token: &Token) -> String {
    let space = if token.follows_space { " " } else { "" };
    let quote = match token.lexeme {
        Lexeme::Quoted if token.text.contains('"') => "'",
        Lexeme::Quoted => "\"",
        _ => "",
    };
    format!("{space}{quote}{}{quote}", token.text)
}

fn rewritten(sections: &Sections, lines: &[(Line, String)]) -> Sections {
    let mut sections = sections.clone();
    for line in &mut sections.input {
        if let Some((_, text)) = lines.iter().find(|(own, _)| own == line) {
            line.text.clone_from(text);
        }
    }
    sections
}
