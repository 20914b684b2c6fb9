//! Strings with spaces in a program's input.

use super::constraints::Constraints;
use super::picture::Picture;
use super::promises::Promises;
use super::sections::Sections;
use super::unread::Unread;
use crate::statement::description::Kind;
use crate::statement::formula::{Counter, Expr, Op, VariableId};
use crate::statement::layout::Node;

/// From the space to `~`.
const PRINTABLE_LETTERS: usize = 95;

/// Makes each string that may have a space all the rest of its line.
///
/// Judges trim their lines, and right solutions do the same or rely on it. So no line ends with a
/// space, and none begins with one unless a sample's does.
pub(super) fn allow(picture: &mut Picture, constraints: &mut Constraints, sections: &Sections) {
    let mut sample_lines = sections
        .samples
        .iter()
        .flat_map(|sample| sample.input.lines());
    let may_lead = sample_lines.any(|line| line.starts_with(' '));
    let promised = Promises::find(sections, picture).conditions();
    for (line, condition) in [constraints.conditions.clone(), promised].concat() {
        for (id, allowed) in condition.parts().filter_map(with_spaces) {
            let variable = &mut picture.variables[id];
            // Said of a word, "printable characters" are those that it can have.
            let is_word = allowed.len() == PRINTABLE_LETTERS;
            if !variable.is_alone && (is_word || !ends_its_lines(&picture.layout, id)) {
                if !is_word {
                    let why = format!(
                        "more follows {} on its line, so nothing would tell where a string with spaces ends. \
                         Picture it last on its line, or leave the spaces out",
                        variable.name
                    );
                    constraints.unread.push(Unread::at(&line, why));
                }
            } else if !std::mem::replace(&mut variable.is_whole_line, true) {
                variable.kind = Kind::Text;
                let counters = ["i", "j", "k", "l"].into_iter().filter_map(Counter::named);
                let indexes = counters.take(variable.rank).map(Expr::Counter);
                let string = Expr::Variable(id, indexes.collect());
                let ends = [Expr::whole(1), Op::Length.of([string.clone()])];
                for end in ends
                    .into_iter()
                    .skip(usize::from(may_lead && variable.is_alone))
                {
                    let letter = Op::Letter.of([string.clone(), end]);
                    let rule = Op::Unequal.of([letter, Expr::Text(" ".to_owned())]);
                    constraints.conditions.push((line.clone(), rule));
                }
            }
        }
    }
}

fn ends_its_lines(nodes: &[Node], id: VariableId) -> bool {
    nodes.iter().enumerate().all(|(at, node)| match node {
        Node::Field(own, _) => *own != id || nodes.get(at + 1) == Some(&Node::LineEnd),
        Node::Repeat(list) => ends_its_lines(&list.body, id),
        Node::Choice(_, formats) => formats.iter().all(|(_, body)| ends_its_lines(body, id)),
        Node::Mark(_) | Node::LineEnd => true,
    })
}

/// The string to which a condition gives letters or a value with a space, and those.
fn with_spaces(condition: &Expr) -> Option<(VariableId, &str)> {
    let Expr::Apply(Op::Letters | Op::In | Op::Equal, sides) = condition else {
        return None;
    };
    let (subject, allowed) = sides.split_first()?;
    let allowed = allowed.iter().find_map(|it| match it {
        Expr::Text(text) if text.contains(' ') => Some(text),
        _ => None,
    })?;
    Some((subject.first_variable()?, allowed))
}
