//! Finds the Python function that a statement may carry, in a fenced block.

use std::borrow::Cow;

use itertools::Itertools;

use super::assemble::Statement;
use super::unread::Unread;
use crate::statement::description::Acceptor;
use crate::statement::line::Line;
use crate::text::regex::regex;

/// A function with the line that opens it.
type Found = Option<(Line, Acceptor)>;

/// The function, and the text with empty lines in its place. Other code is a part of the story.
pub(super) fn take_from(text: &str) -> Result<(Found, Cow<'_, str>), Unread> {
    let opening = regex!(r"^def accept\(");
    let mut lines = text.lines().collect_vec();
    let fences = lines
        .iter()
        .positions(|line| line.trim_start().starts_with("```"));
    let (fences, mut found) = (fences.collect_vec(), None);
    for block in fences.chunks(2) {
        let (start, end) = (block[0], block.get(1).copied());
        let code = &lines[start + 1..end.unwrap_or(lines.len())];
        let Some(at) = code.iter().position(|line| opening.is_match(line)) else {
            continue;
        };
        let line = Line::new(start + at + 2, code[at]);
        let end = end.ok_or_else(|| Unread::at(&line, "its block has no closing ```"))?;
        if found.is_some() {
            return Err(Unread::at(
                &line,
                "a statement may have only one function `accept`",
            ));
        }
        let why = "`accept` takes plain names of the input's values, as in `def accept(N, A):`";
        let parameters =
            parameters_in(&code[at..].join(" ")).ok_or_else(|| Unread::at(&line, why))?;
        let source = format!("{}{}\n", "\n".repeat(start + 1), code.join("\n"));
        found = Some((line, Acceptor { source, parameters }));
        lines[start..=end].fill("");
    }
    let rest = found
        .as_ref()
        .map_or(text.into(), |_| lines.join("\n").into());
    Ok((found, rest))
}

/// They may have annotations.
fn parameters_in(definition: &str) -> Option<Vec<String>> {
    let (_, rest) = definition.split_once('(')?;
    let bare = regex!(r"\[[^=)]*?\]+").replace_all(rest.split_once(')')?.0, "");
    let parameters = bare.split(',').filter(|it| !it.trim().is_empty());
    let name = |it| Some(regex!(r"^\s*(\w+)\s*(?::[^=]*)?$").captures(it)?[1].to_owned());
    parameters
        .map(name)
        .collect::<Option<Vec<_>>>()
        .filter(|it| !it.is_empty())
}

impl Statement {
    pub(super) fn take_acceptor(&mut self, found: Found) -> Result<(), Unread> {
        let Some((line, acceptor)) = found else {
            return Ok(());
        };
        let names = self.description.names();
        if let Some(unknown) = acceptor
            .parameters
            .iter()
            .find(|it| !names.contains(&it.as_str()))
        {
            let names = names.iter().filter(|it| !it.is_empty()).unique().join(", ");
            return Err(Unread::at(
                &line,
                format!("the input has no {unknown}. Its names are {names}"),
            ));
        }
        let number = line.number;
        self.notes.push(format!(
            "all cases are accepted by the function in line {number} of the statement"
        ));
        self.acceptor = Some(acceptor);
        Ok(())
    }
}
