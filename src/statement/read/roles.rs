//! Works out what the generator needs to know of each variable.

use crate::statement::description::{Description, Kind, Mention, Order};
use crate::statement::formula::{Expr, Op, VariableId};
use crate::statement::layout::{Node, Repeat, fields_in, nodes_in};

impl Description {
    pub(super) fn find_roles(&mut self) {
        for (rule, condition) in self.rules.iter().map(|it| &it.condition).enumerate() {
            for (id, indexes, path) in mentions(condition, Vec::new()) {
                let variable = &mut self.variables[id];
                variable.has_branches |= condition.arguments_of(Op::Or).is_some();
                variable.mentions.push(Mention {
                    rule,
                    path,
                    indexes,
                });
            }
            for part in condition.parts() {
                let summed = part.arguments_of(Op::Holds);
                let summed = summed.and_then(|of| of[0].arguments_of(Op::Equal));
                if let Some([_, Expr::Text(letter)]) = part.arguments_of(Op::Count).or(summed) {
                    self.counted_letters.extend(letter.bytes());
                }
            }
            if let Some((id, order)) = order_of(condition) {
                self.variables[id].order = Some(order);
            }
        }
        self.find_state_mentions();
        for (node, around) in nodes_in(&self.layout) {
            if let Node::Field(id, _) = node {
                // A list of a fixed length does not grow.
                let growing = around.iter().filter(|list| sizes_of(list).next().is_some());
                let depth = growing.count() as u32;
                self.variables[*id].depth = depth;
                for size in around.into_iter().flat_map(sizes_of) {
                    let size = &mut self.variables[size];
                    (size.shapes_layout, size.size_depth) =
                        (true, size.size_depth.max(Some(depth)));
                }
            } else if let Node::Choice(Expr::Variable(tag, _), _) = node {
                self.variables[*tag].shapes_layout = true;
            }
        }
        for (size, depth) in self.other_sizes() {
            let known = &mut self.variables[size].size_depth;
            *known = Some(depth).max(*known);
        }
    }

    fn find_state_mentions(&mut self) {
        for (rule, own) in self.rules.iter_mut().enumerate() {
            let has_state = |it: &Expr| it.parts().any(|it| it.arguments_of(Op::Before).is_some());
            if !own.guard.iter().chain([&own.condition]).any(has_state) {
                continue;
            }
            // A format must not be chosen when the state leaves no value for one of its fields.
            let items = current_items(&own.condition);
            let formats = items
                .iter()
                .filter_map(|item| is_in_a_format_with(&self.layout, item.0, item.1));
            let formats = Vec::from_iter(formats.filter(|_| own.guard.is_empty()).take(1));
            own.guard.extend(formats);
            for (id, indexes) in own
                .guard
                .iter()
                .chain([&own.condition])
                .flat_map(current_items)
            {
                let (path, indexes) = (Vec::new(), indexes.to_vec());
                self.variables[id].state_mentions.push(Mention {
                    rule,
                    path,
                    indexes,
                });
            }
        }
    }

    /// Those that count no list, with their depths: a string's length is a size, and so is what it is said to be.
    fn other_sizes(&self) -> Vec<(VariableId, u32)> {
        let (mut sizes, variables) = (Vec::new(), &self.variables);
        let equations = self
            .rules
            .iter()
            .filter_map(|it| it.condition.arguments_of(Op::Equal));
        for (length, other) in equations.flat_map(|it| [(&it[0], &it[1]), (&it[1], &it[0])]) {
            let numbers = other
                .variables()
                .filter(|&id| variables[id].kind == Kind::Integer);
            if let Some([Expr::Variable(string, _)]) = length.arguments_of(Op::Length) {
                let fields =
                    fields_in(&self.layout).filter(|it| it.0 == *string && !other.is_literal());
                let counts = fields
                    .flat_map(|it| it.1)
                    .flat_map(|list| list.last.variables());
                let depth = variables[*string].depth + 1;
                sizes.extend(numbers.chain(counts).map(|size| (size, depth)));
            } else if let Some(depth) = length.variable().and_then(|id| variables[id].size_depth)
                && self.arguments.is_some()
            {
                // So is the `n` of `edges.length == n - 1`.
                let scalars = numbers.filter(|&id| variables[id].rank == 0);
                sizes.extend(scalars.map(|size| (size, depth)));
            }
        }
        for graph in &self.graphs {
            let depth = variables[graph.ends[0]].depth;
            sizes.extend(graph.last_vertex.variables().map(|size| (size, depth)));
        }
        sizes
    }
}

fn sizes_of(list: &Repeat) -> impl Iterator<Item = VariableId> {
    list.first.variables().chain(list.last.variables())
}

/// The items whose values a condition can bound, each with its indexes and the path to it.
fn mentions(expr: &Expr, path: Vec<usize>) -> Vec<(VariableId, Vec<Expr>, Vec<usize>)> {
    use Op::*;
    let through = match expr {
        Expr::Variable(id, indexes) => return vec![(*id, indexes.clone(), path)],
        Expr::Apply(Unequal, sides) if path.is_empty() && sides[1].is_literal() => 1,
        Expr::Apply(Remainder, _) if path == [0] => 1,
        Expr::Apply(op, _) if op.is_drawing() => 1,
        Expr::Apply(In | Letters | Prime | Divide | Power, _) | Expr::Each(..) => 1,
        Expr::Apply(Less | AtMost | Equal | And | Or, _) => usize::MAX,
        Expr::Apply(Add | Negate | Multiply | Abs | Length | Min | Max, _) => usize::MAX,
        _ => 0,
    };
    let below = |(at, child)| mentions(child, [&path[..], &[at]].concat());
    (0..through).zip(expr.children()).flat_map(below).collect()
}

/// The condition that a query is of a format that has this item.
fn is_in_a_format_with(layout: &[Node], id: VariableId, indexes: &[Expr]) -> Option<Expr> {
    nodes_in(layout).into_iter().find_map(|(node, _)| {
        let Node::Choice(tag, formats) = node else {
            return None;
        };
        let own = formats
            .iter()
            .filter(|(_, body)| fields_in(body).any(|it| it.0 == id));
        let tags = Vec::from_iter(own.map(|(tag, _)| tag.clone()));
        let is_its_own = tag.children().zip(indexes).all(|(one, other)| one == other);
        (is_its_own && !tags.is_empty()).then(|| Op::In.of([tag.clone()].into_iter().chain(tags)))
    })
}

/// Those that stand outside every `before`.
fn current_items(expr: &Expr) -> Vec<(VariableId, &[Expr])> {
    match expr {
        Expr::Variable(id, indexes) => vec![(*id, indexes)],
        Expr::Apply(Op::Before, _) => Vec::new(),
        _ => expr.children().flat_map(current_items).collect(),
    }
}

/// The list whose neighbours the condition compares.
fn order_of(condition: &Expr) -> Option<(VariableId, Order)> {
    let (Expr::Variable(id, lesser), op, Expr::Variable(other, greater)) = condition.ordering()?
    else {
        return None;
    };
    let ((lesser, row), (greater, other_row)) = (lesser.split_last()?, greater.split_last()?);
    let ((counter, from), (same, to)) = (lesser.shifted_counter()?, greater.shifted_counter()?);
    let are_neighbours = (id, row, counter) == (other, other_row, same) && from.abs_diff(to) == 1;
    let order = Order {
        is_strict: op == Op::Less,
        is_falling: from > to,
    };
    are_neighbours.then_some((*id, order))
}
