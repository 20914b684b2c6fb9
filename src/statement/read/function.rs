//! Reads the statement of a function, with the constraints that its prose takes for granted.

use regex_lite::Captures;

use super::assemble::Statement;
use super::examples::Example;
use super::sections::Sections;
use super::unread::{Fitted, Unreadable};
use super::{constraints, fit, signature};
use crate::call::{JUDGES_TOLERANCE, Value};
use crate::statement::line::Line;
use crate::text::regex::regex;

pub(super) fn read(mut sections: Sections, examples: &[Example]) -> Result<Statement, Unreadable> {
    if !examples[0].is_in_table || sections.was_in_prose {
        return read_notation(sections, examples);
    }
    sections.constraints = fit::translate(&sections.constraints, examples);
    sections.was_in_prose = true;
    let fitted = Some(Fitted {
        picture: Vec::new(),
        constraints: sections.constraints.clone(),
    });
    match read_notation(sections, examples) {
        Ok(mut statement) => {
            statement.fitted = fitted;
            Ok(statement)
        }
        Err(unreadable) => Err(Unreadable {
            fitted,
            ..unreadable
        }),
    }
}

fn read_notation(mut sections: Sections, examples: &[Example]) -> Result<Statement, Unreadable> {
    sections.samples = examples.iter().map(Example::sample).collect();
    let tree = tree_of_edges(&sections);
    let mut implied = Vec::from_iter(tree.clone());
    implied.extend(rectangles(examples, &sections.constraints));
    sections.constraints.extend(implied);
    let mut picture = signature::read(examples, &sections)?;
    for line in sections.constraints.clone() {
        let implied = picture
            .members
            .learn_aliases(&line.text, &picture.variables);
        sections
            .constraints
            .extend(implied.into_iter().map(|text| Line::new(line.number, text)));
    }
    let constraints = constraints::read(&sections.constraints, &mut picture);
    let mut statement = Statement::assemble(&sections, picture, constraints)?;

    let Statement { notes, terms, .. } = &mut statement;
    notes.extend(
        tree.map(|_| "the edges of all cases form a tree, as the prose speaks of one".to_owned()),
    );
    if examples.iter().any(|example| example.has_more) {
        let note = "only the returned value was compared, and not what follows it in the examples";
        notes.push(note.to_owned());
    }
    let mut results = examples.iter().flat_map(|example| &example.result);
    if results.any(|it| it.is_real() || it.items().unwrap_or_default().iter().any(Value::is_real)) {
        terms.tolerance.get_or_insert(JUDGES_TOLERANCE);
    }
    if terms.many_answers.is_none() && !terms.in_any_order {
        terms.many_answers = examples.iter().find_map(|it| it.other_answer.clone());
    }
    Ok(statement)
}

fn says(lines: &[Line], words: &str) -> bool {
    lines.iter().any(|line| line.text.contains(words))
}

/// Where the prose speaks of a tree, `edges.length == n - 1` means that they are one.
fn tree_of_edges(sections: &Sections) -> Option<Line> {
    let lines = &sections.constraints;
    let has_pairs = |list: Captures<'_>| {
        (2..=3).any(|width| says(lines, &format!("{}[i].length == {width}", &list[1])))
    };
    let count = regex!(r"^`?(\w+)\.length == n ?- ?1\b");
    let line = lines
        .iter()
        .find(|it| count.captures(&it.text).is_some_and(has_pairs))?;
    let is_unsaid = says(&sections.prose, "tree") && !says(lines, "tree");
    is_unsaid.then(|| Line::new(line.number, "The graph is a tree"))
}

/// "The rows are of one length", for each table of which the constraints take that for granted.
fn rectangles(examples: &[Example], constraints: &[Line]) -> Vec<Line> {
    let table = regex!(r"(?i)grid|matrix|^mat\d?$|board|image|maze");
    let width = |row: &Value| row.items().map(<[Value]>::len).or(row.text().map(str::len));
    let is_even = |rows: &[Value]| {
        rows.iter()
            .all(|it| width(it).is_some() && width(it) == width(&rows[0]))
    };
    let mut lines = Vec::new();
    for (at, name) in examples[0].names.iter().enumerate() {
        let (first, any) = (format!("{name}[0].length"), format!("{name}[i].length"));
        let is_meant = says(constraints, &first) || table.is_match(name) && says(constraints, &any);
        let mut shown = examples.iter().filter_map(|it| it.values.get(at)?.items());
        if is_meant && shown.all(is_even) {
            lines.push(Line::new(
                examples[0].line.number,
                format!("{any} == {first}"),
            ));
        }
    }
    lines
}
