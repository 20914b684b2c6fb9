//! Works out what the generator needs to know of each variable.

use crate::statement::description::{
    Description, Kind, Mention, Node, Order, Repeat, Rule, visit_nodes,
};
use crate::statement::formula::{Expr, Op};

impl Description {
    pub(super) fn find_roles(&mut self) {
        for (at, rule) in self.rules.iter().enumerate() {
            mentions(
                &rule.condition,
                &mut Vec::new(),
                &mut |id, indexes, path| {
                    let (path, indexes) = (path.to_vec(), indexes.to_vec());
                    self.variables[id].has_branches |=
                        rule.condition.arguments_of(Op::Or).is_some();
                    self.variables[id].mentions.push(Mention {
                        rule: at,
                        path,
                        indexes,
                    });
                },
            );
            for part in rule.condition.parts() {
                let summed = part
                    .arguments_of(Op::Holds)
                    .and_then(|of| of[0].arguments_of(Op::Equal));
                if let Some([_, Expr::Text(letter)]) = part.arguments_of(Op::Count).or(summed) {
                    self.counted_letters.extend(letter.bytes());
                }
            }
            if let Some((id, order)) = order_of(rule) {
                self.variables[id].order = Some(order);
            }
        }
        let variables = &mut self.variables;
        visit_nodes(&self.layout, &mut Vec::new(), &mut |node, around| {
            let ends = |list: &Repeat| {
                [&list.first, &list.last]
                    .map(|end| end.variables().collect::<Vec<_>>())
                    .concat()
            };
            match node {
                Node::Field(id, _) => {
                    // A list of a fixed length does not grow.
                    let depth = around.iter().filter(|list| !ends(list).is_empty()).count() as u32;
                    variables[*id].depth = depth;
                    for size in around.iter().flat_map(|list| ends(list)) {
                        variables[size].shapes_layout = true;
                        variables[size].size_depth = variables[size].size_depth.max(Some(depth));
                    }
                }
                Node::Choice(tag, _) => tag
                    .variables()
                    .for_each(|id| variables[id].shapes_layout = true),
                Node::Repeat(_) | Node::LineEnd => {}
            }
        });
        self.find_lengths();
    }

    /// A string's length is a size, and so is what it is said to be.
    fn find_lengths(&mut self) {
        let mut sizes = Vec::new();
        for rule in &self.rules {
            let Some(sides) = rule.condition.arguments_of(Op::Equal) else {
                continue;
            };
            for (length, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
                // So is the `n` of `edges.length == n - 1`.
                if let Expr::Variable(id, _) = length
                    && let Some(depth) = self.variables[*id]
                        .size_depth
                        .filter(|_| self.arguments.is_some())
                {
                    sizes.extend(
                        other
                            .variables()
                            .filter(|&id| {
                                self.variables[id].rank == 0
                                    && self.variables[id].kind == Kind::Integer
                            })
                            .map(|size| (size, depth)),
                    );
                }
                if let Some([string @ Expr::Variable(id, _)]) = length.arguments_of(Op::Length) {
                    let depth = self.variables[*id].depth + 1;
                    let numbers = other
                        .variables()
                        .filter(|&id| self.variables[id].kind == Kind::Integer);
                    sizes.extend(numbers.map(|size| (size, depth)));
                    sizes.extend(
                        self.counts_around(string)
                            .into_iter()
                            .map(|size| (size, depth))
                            .filter(|_| !other.is_literal()),
                    );
                }
            }
        }
        for graph in &self.graphs {
            let depth = self.variables[graph.ends[0]].depth;
            sizes.extend(graph.last_vertex.variables().map(|size| (size, depth)));
        }
        for (size, depth) in sizes {
            let known = &mut self.variables[size].size_depth;
            *known = Some(depth).max(*known);
        }
    }

    /// The variables that count the lists around a field.
    fn counts_around(&self, field: &Expr) -> Vec<usize> {
        let mut counts = Vec::new();
        visit_nodes(&self.layout, &mut Vec::new(), &mut |node, around| {
            if matches!(node, Node::Field(id, _) if field.variables().next() == Some(*id)) {
                counts.extend(around.iter().flat_map(|list| list.last.variables()));
            }
        });
        counts
    }
}

/// Finds the variables whose values a condition can bound.
fn mentions(expr: &Expr, path: &mut Vec<usize>, found: &mut impl FnMut(usize, &[Expr], &[usize])) {
    use Op::*;
    let through = match expr {
        Expr::Variable(id, indexes) => return found(*id, indexes, path),
        Expr::Apply(In | Letters | Prime | Divide | Power, _) | Expr::Each(..) => 1,
        Expr::Apply(
            Less | AtMost | Equal | And | Or | Add | Negate | Multiply | Abs | Length | Min | Max,
            _,
        ) => usize::MAX,
        _ => 0,
    };
    for (at, child) in expr.children().into_iter().enumerate().take(through) {
        path.push(at);
        mentions(child, path, found);
        path.pop();
    }
}

/// The list whose neighbours the rule compares.
fn order_of(rule: &Rule) -> Option<(usize, Order)> {
    let (Expr::Variable(id, lesser), op, Expr::Variable(other, greater)) = rule.ordering()? else {
        return None;
    };
    let ((lesser, row), (greater, other_row)) = (lesser.split_last()?, greater.split_last()?);
    let ((counter, from), (same, to)) = (lesser.shifted_counter()?, greater.shifted_counter()?);
    let are_neighbours =
        id == other && row == other_row && counter == same && from.abs_diff(to) == 1;
    are_neighbours.then_some((
        *id,
        Order {
            is_strict: op == Op::Less,
            is_falling: from > to,
        },
    ))
}
