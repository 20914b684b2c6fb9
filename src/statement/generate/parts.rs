//! What each variable is to a large input: a size, an end of a range, a kind of query, and so on.

use crate::statement::description::{Description, Kind, Node, Repeat, visit_nodes};
use crate::statement::formula::{Counter, Expr, Op, VariableId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    Tests,
    /// 0 for the first size or length, and 1 for the others.
    Size(usize),
    Scalar(usize),
    End(usize),
    /// It chooses a query's format.
    Tag,
    #[default]
    Item,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub role: Role,
    /// Those of the lists around it, the outermost first.
    pub counters: Vec<Counter>,
    /// Whether its row has other fields too.
    pub is_in_row: bool,
    /// Whether all the items of one list have the same domain.
    pub is_steady: bool,
    pub must_differ: bool,
    /// Whether it is a later member of rows that must differ.
    pub helps_to_differ: bool,
    /// Lists that must share no value take turns at the values of their range: its turn, and of how many.
    pub lane: Option<(u128, u128)>,
}

impl Description {
    pub(super) fn parts(&self) -> Vec<Part> {
        let mut parts = vec![Part::default(); self.variables.len()];
        let (mut sizes, mut scalars, mut seen) = (0, 0, Vec::new());
        let next = |count: &mut usize| std::mem::replace(count, 1);
        visit_nodes(&self.layout, &mut Vec::new(), &mut |node, around| {
            let &Node::Field(id, _) = node else { return };
            if seen.contains(&id) {
                return;
            }
            seen.push(id);
            let (variable, part) = (&self.variables[id], &mut parts[id]);
            let row = around.last().map_or(Vec::new(), |list| row_of(list, id));
            part.counters = around.iter().map(|list| list.counter).collect();
            (part.is_in_row, part.is_steady) = (row.len() > 1, self.is_steady(id));
            part.role = if self.counts_tests(id) {
                Role::Tests
            } else if variable.shapes_layout && variable.size_depth.is_none() {
                Role::Tag
            } else if variable.size_depth.is_some() || variable.kind == Kind::Text {
                Role::Size(next(&mut sizes))
            } else if variable.rank == 0 && !variable.is_in_query {
                Role::Scalar(next(&mut scalars))
            } else {
                let ends = self.ends_among(&row);
                let end = ends.and_then(|ends| ends.iter().position(|&end| end == id));
                end.map_or(Role::Item, Role::End)
            };
        });
        let conditions = self.rules.iter().flat_map(|rule| rule.condition.parts());
        for member in conditions
            .filter_map(|it| it.arguments_of(Op::Distinct))
            .flatten()
        {
            let Expr::Each(_, body) = member else {
                continue;
            };
            for (at, id) in body.variables().enumerate() {
                parts[id].must_differ |= at == 0;
                parts[id].helps_to_differ |= at > 0;
            }
        }
        let distinct = self
            .rules
            .iter()
            .filter_map(|rule| rule.condition.arguments_of(Op::Distinct));
        let distinct = distinct.map(|members| {
            Vec::from_iter(members.iter().filter_map(|member| match member {
                Expr::Each(_, body) if matches!(**body, Expr::Variable(..)) => {
                    body.variables().next()
                }
                _ => None,
            }))
        });
        let disjoint = self
            .rules
            .iter()
            .filter_map(|rule| rule.disjoint_lists().map(Vec::from));
        for lists in distinct.chain(disjoint).filter(|lists| lists.len() > 1) {
            for (lane, &id) in (0..).zip(&lists) {
                parts[id].lane = Some((lane, lists.len() as u128));
            }
        }
        parts
    }

    fn counts_tests(&self, id: VariableId) -> bool {
        let is_of_tests = |list: &Repeat| {
            list.counter.0 < Counter::FIRST_OF_LISTS
                && list.fields().any(|(id, _)| !self.variables[id].is_in_query)
                && list.last.variables().any(|count| count == id)
        };
        let mut nodes = self.layout.iter();
        nodes.any(|node| matches!(node, Node::Repeat(list) if is_of_tests(list)))
    }

    /// The first two numbers of a row that name things of one size, or of which one bounds the other.
    fn ends_among(&self, row: &[VariableId]) -> Option<[VariableId; 2]> {
        let orderings = || self.rules.iter().filter_map(|rule| rule.ordering());
        let bounds = |id: VariableId| {
            let own = orderings().filter(move |(low, ..)| low.variables().next() == Some(id));
            own.flat_map(|(.., high)| high.variables())
        };
        let is_size = |id: &VariableId| self.variables[*id].size_depth.is_some();
        let are_ends = |[one, other]: &[VariableId; 2]| {
            bounds(*one).any(|bound| bound == *other)
                || bounds(*one).any(|bound| is_size(&bound))
                    && bounds(*other).any(|bound| is_size(&bound))
        };
        let free = row.iter().filter(|&&id| !self.variables[id].shapes_layout);
        let free: Vec<_> = free.copied().collect();
        free.windows(2)
            .map(|pair| [pair[0], pair[1]])
            .find(are_ends)
    }

    fn is_steady(&self, id: VariableId) -> bool {
        let variable = &self.variables[id];
        let is_counter = |index: &Expr| matches!(index, Expr::Counter(_));
        fn stays(expr: &Expr, variable_stays: &impl Fn(VariableId) -> bool) -> bool {
            match expr {
                Expr::Counter(_) => false,
                Expr::Variable(id, _) => variable_stays(*id),
                Expr::Each(_, body) => stays(body, variable_stays),
                _ => expr.children().iter().all(|it| stays(it, variable_stays)),
            }
        }
        let variable_stays = |other: VariableId| {
            let theirs = &self.variables[other];
            other == id || theirs.rank == 0 && theirs.depth < variable.depth
        };
        !variable.has_branches
            && variable.mentions.iter().all(|mention| {
                let rule = &self.rules[mention.rule];
                rule.guard.is_empty()
                    && mention.indexes.iter().all(is_counter)
                    && rule.condition.variables().filter(|&own| own == id).count() == 1
                    && stays(&rule.condition, &variable_stays)
            })
    }
}

/// The fields that stand beside `id` in an item of `list`, in the format of query that has it.
fn row_of(list: &Repeat, id: VariableId) -> Vec<VariableId> {
    let mut row: Vec<_> = list.fields().map(|(id, _)| id).collect();
    for node in &list.body {
        let Node::Choice(_, formats) = node else {
            continue;
        };
        let fields = formats.iter().map(|(_, body)| {
            Vec::from_iter(body.iter().filter_map(|node| match node {
                Node::Field(id, _) => Some(*id),
                _ => None,
            }))
        });
        row.extend(
            fields
                .filter(|fields| fields.contains(&id))
                .take(1)
                .flatten(),
        );
    }
    row
}
