//! Finds a function's examples as Programmers writes them: a table with a column for each argument.

use itertools::Itertools;

use super::examples::Example;
use super::unread::Unread;
use crate::call::{Value, named_values_of};
use crate::statement::line::Line;
use crate::text::regex::regex;

/// Cells are parted by tabs, or by the bars of Markdown.
fn cells(line: &str) -> Vec<&str> {
    let line = line.trim();
    let cells = match line.strip_prefix('|') {
        Some(rest) => rest.trim_end_matches('|').split('|'),
        None => line.split(if line.contains('\t') { '\t' } else { '|' }),
    };
    cells.map(|it| it.trim().trim_matches('`')).collect()
}

pub(super) fn examples_in(text: &str) -> Result<Vec<Example>, Unread> {
    let lines = (1..)
        .zip(text.lines())
        .skip_while(|it| !regex!(r"^\W*입출력 ?예제?\W*$").is_match(it.1));
    let is_rule = |line: &str| line.trim_matches(['|', '-', ':', ' ', '\t']).is_empty();
    let mut rows = lines
        .skip(1)
        .filter(|it| !is_rule(it.1))
        .map(|(number, line)| (number, line, cells(line)));
    let Some((_, _, heads)) = rows.next() else {
        return Ok(Vec::new());
    };
    let names = &heads[..heads.len() - 1];
    if names.is_empty()
        || !names
            .iter()
            .all(|it| regex!(r"^[A-Za-z_]\w*$").is_match(it))
    {
        return Ok(Vec::new());
    }
    let example = |(number, written, cells): (usize, &str, Vec<&str>)| {
        let line = Line::new(number, written.trim());
        let named = names
            .iter()
            .zip(&cells)
            .map(|(name, cell)| format!("{name} = {cell}"))
            .join(", ");
        let named = named_values_of(&named).map_err(|(_, why)| Unread::at(&line, why))?;
        let (names, values) = named.into_iter().map(|it| (it.0.to_owned(), it.1)).unzip();
        let result = cells.last().and_then(|it| Value::parse_start(it).ok());
        Ok(Example {
            line,
            names,
            values,
            result: result.map(|it| it.0),
            is_in_table: true,
            ..Example::default()
        })
    };
    rows.take_while(|it| it.2.len() == heads.len())
        .map(example)
        .collect()
}
