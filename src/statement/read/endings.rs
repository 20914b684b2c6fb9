//! The conditions that keep an item from looking like the ending of its list.

use super::picture::Picture;
use crate::statement::description::Variable;
use crate::statement::formula::{Expr, Op};
use crate::statement::layout::{Closes, Ending, Node, Repeat};
use crate::statement::line::Line;
use crate::statement::number::Number;

/// They can be made once the kinds of the variables are known.
pub(super) fn bans(picture: &Picture) -> Vec<(Line, Expr)> {
    let variables = &picture.variables;
    let ban = |(line, list): &(Line, Repeat)| {
        let ending = list.ending.as_ref()?;
        let ban = match ending.closes {
            Closes::File => ends_with_something(list, variables)?,
            _ => differs_from_closer(list, ending, variables)?,
        };
        Some((line.clone(), without_blocks(&ban, variables)))
    };
    picture.closed.iter().filter_map(ban).collect()
}

/// An empty last line cannot be told from the end of the file.
fn ends_with_something(list: &Repeat, variables: &[Variable]) -> Option<Expr> {
    let (id, indexes) = list.body.first()?.field()?;
    let (variable, item) = (&variables[id], Expr::Variable(id, indexes.to_vec()));
    let size = match () {
        () if variable.is_unwritten => item,
        () if variable.is_text() && variable.is_alone => Op::Length.of([item]),
        () => return None,
    };
    let is_last = Op::Equal.of([Expr::Counter(list.counter), list.last.clone()]);
    Some(Op::Implies.of([is_last, Op::AtMost.of([Expr::whole(1), size])]))
}

/// Solutions read word by word, so no item may even begin with all of the closer.
fn differs_from_closer(list: &Repeat, ending: &Ending, variables: &[Variable]) -> Option<Expr> {
    let marks = ending.marks.iter();
    let is_sign = |text: &str| !text.contains(|it: char| it.is_ascii_alphanumeric());
    let marks = marks.filter(|it| !(it.is_glued.contains(&true) && is_sign(&it.text)));
    let words = Vec::from_iter(marks.map(|mark| mark.text.as_str()));
    let mut fields = Vec::new();
    first_fields(&list.body, words.len(), variables, &mut fields)?;
    let mut pairs = Vec::new();
    for (at, field) in fields.into_iter().enumerate() {
        let variable = &variables[field.variable()?];
        let value = match () {
            () if variable.is_whole_line => Expr::Text(words[at..].join(" ")),
            () if variable.is_text() => Expr::Text(words[at].to_owned()),
            () => Expr::Number(Number::parse(words[at])?.0),
        };
        pairs.push([field, value]);
    }
    let differs = Op::Unequal.of(pairs.pop()?);
    let earlier = pairs.into_iter().map(|pair| Op::Equal.of(pair));
    Some(Op::Implies.of([Op::And.of(earlier), differs]))
}

/// Up to `most` of the first line. `None` if it depends on the format of a query which those are.
fn first_fields(
    nodes: &[Node],
    most: usize,
    variables: &[Variable],
    fields: &mut Vec<Expr>,
) -> Option<()> {
    for node in nodes {
        match node {
            _ if fields.len() == most => break,
            Node::Field(id, _) if variables[*id].is_unwritten => {}
            Node::Field(id, indexes) => fields.push(Expr::Variable(*id, indexes.clone())),
            Node::Mark(_) => {}
            Node::LineEnd => break,
            Node::Choice(..) => return None,
            Node::Repeat(inner) => {
                let mut own = Vec::new();
                first_fields(&inner.body, most, variables, &mut own)?;
                let turns = if inner.body.contains(&Node::LineEnd) {
                    1
                } else {
                    most
                };
                let items = (0..turns as i128).flat_map(|turn| {
                    let at = inner.first.clone().plus(turn);
                    own.iter().map(move |it| it.with(inner.counter, &at))
                });
                fields.extend(items.take(most - fields.len()));
                break;
            }
        }
    }
    Some(())
}

/// As a constraint has it, without the indexes of test cases and queries.
fn without_blocks(expr: &Expr, variables: &[Variable]) -> Expr {
    let skipped = expr.variable().map_or(0, |id| variables[id].blocks);
    let children = expr.children().skip(skipped);
    expr.with_children(children.map(|it| without_blocks(it, variables)).collect())
}
