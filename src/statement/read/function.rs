//! Reads the statement of a function, with the constraints that its prose takes for granted.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::examples::Example;
use super::normalize::pattern;
use super::sections::{Line, Sections};
use super::{Unreadable, members, signature};
use crate::call::{JUDGES_TOLERANCE, Value};
use crate::statement::Statement;

impl Statement {
    pub(super) fn read_function(
        sections: &mut Sections,
        examples: &[Example],
    ) -> Result<Self, Unreadable> {
        sections.samples = examples.iter().map(Example::sample).collect();
        let mut powers = BTreeSet::new();
        // Where one power kept its sign, none was lost.
        if !sections
            .constraints
            .iter()
            .any(|line| line.text.contains('^'))
        {
            for line in &mut sections.constraints {
                let (text, read) = members::with_powers(&line.text);
                line.text = text;
                powers.extend(read);
            }
        }
        let implied = [search_tree(sections), tree_of_edges(sections)]
            .into_iter()
            .flatten();
        sections
            .constraints
            .extend(implied.chain(rectangles(examples, sections)));
        let (mut picture, arguments) = signature::read(examples, sections)?;
        if let Some(members) = &mut picture.members {
            for line in &sections.constraints {
                members.learn_aliases(&line.text, &picture.variables);
            }
        }
        let mut statement =
            Self::of_picture(sections, picture, Some(arguments), &mut BTreeSet::new())?;
        if !powers.is_empty() {
            let powers = Vec::from_iter(powers).join(", ");
            statement.notes.push(format!(
                "pasting loses superscripts, so the statement was read with {powers}"
            ));
        }
        if examples.iter().any(|example| example.has_more) {
            statement.notes.push(
                "only the returned value was compared, and not what follows it in the examples"
                    .to_owned(),
            );
        }
        let terms = &mut statement.terms;
        let has_reals = |result: &Value| {
            result.is_real()
                || result
                    .items()
                    .is_some_and(|items| items.iter().any(Value::is_real))
        };
        if examples
            .iter()
            .filter_map(|example| example.result.as_ref())
            .any(has_reals)
        {
            terms.tolerance.get_or_insert(JUDGES_TOLERANCE);
        }
        let other = examples
            .iter()
            .find_map(|example| example.other_answer.clone());
        terms.many_answers = terms
            .many_answers
            .take()
            .or(other.filter(|_| !terms.in_any_order));
        Ok(statement)
    }
}

/// "Given the root of a binary search tree" as a constraint.
fn search_tree(sections: &Sections) -> Option<Line> {
    static GIVEN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)\bgiven (?:the \W?root\W? (?:node )?of )?(?:a|the) (?:binary search tree|BST)\b",
        )
    });
    let is_given = |line: &&Line| {
        GIVEN.is_match(&line.text)
            && !line.text.contains("duplicates")
            && !line.text.contains("mistake")
    };
    let line = sections.prose.iter().find(is_given)?;
    Some(Line {
        text: "The tree is a binary search tree".to_owned(),
        indent: 0,
        ..line.clone()
    })
}

/// Where the prose speaks of a tree, `edges.length == n - 1` means that they are one.
fn tree_of_edges(sections: &Sections) -> Option<Line> {
    static COUNT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^`?(\w+)\.length == n ?- ?1\b"));
    let says = |lines: &[Line], words: &str| lines.iter().any(|line| line.text.contains(words));
    let has_pairs = |list: &str| {
        ["2", "3"].iter().any(|width| {
            says(
                &sections.constraints,
                &format!("{list}[i].length == {width}"),
            )
        })
    };
    let has_edges = |line: &&Line| {
        COUNT
            .captures(&line.text)
            .is_some_and(|list| has_pairs(&list[1]))
    };
    let line = sections.constraints.iter().find(has_edges)?;
    (says(&sections.prose, "tree") && !says(&sections.constraints, "tree")).then(|| Line {
        text: "The graph is a tree".to_owned(),
        ..line.clone()
    })
}

/// "The rows are of one length", for each table of which the constraints take that for granted.
fn rectangles(examples: &[Example], sections: &Sections) -> Vec<Line> {
    static TABLE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)grid|matrix|^mat\d?$|board|image|maze"));
    let is_rectangle = |(at, name): &(usize, &String)| {
        let tables = examples
            .iter()
            .filter_map(|example| example.values.get(*at)?.items());
        let width = |row: &Value| row.items().map(<[Value]>::len).or(row.text().map(str::len));
        let is_even = |rows: &[Value]| {
            rows.iter()
                .all(|row| width(row).is_some() && width(row) == width(&rows[0]))
        };
        let has = |text: String| {
            sections
                .constraints
                .iter()
                .any(|line| line.text.contains(&text))
        };
        let is_meant = has(format!("{name}[0].length"))
            || TABLE.is_match(name) && has(format!("{name}[i].length"));
        is_meant && tables.into_iter().all(is_even)
    };
    let tables = examples[0].names.iter().enumerate().filter(is_rectangle);
    let line = |(_, name)| Line {
        number: examples[0].line.number,
        text: format!("{name}[i].length == {name}[0].length"),
        is_set_off: false,
        indent: 0,
    };
    tables.map(line).collect()
}
