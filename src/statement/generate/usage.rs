//! What each variable is to a large input: a size, an end of a range, a kind of query, and so on.

use itertools::Itertools;

use crate::statement::description::{Description, Rule};
use crate::statement::formula::{Counter, Expr, Op, VariableId};
use crate::statement::layout::{Node, Repeat, fields_in};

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
pub(super) struct Usage {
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
    pub(super) fn usages(&self) -> Vec<Usage> {
        let mut usages = vec![Usage::default(); self.variables.len()];
        let (mut sizes, mut scalars) = (0, 0);
        let next = |count: &mut usize| std::mem::replace(count, 1);
        for (id, around) in fields_in(&self.layout).unique_by(|(id, _)| *id) {
            let (variable, usage) = (&self.variables[id], &mut usages[id]);
            let row = around.last().map_or(Vec::new(), |list| row_of(list, id));
            usage.counters = around.iter().map(|list| list.counter).collect();
            (usage.is_in_row, usage.is_steady) = (row.len() > 1, self.is_steady(id));
            usage.role = if self.counts_tests(id) {
                Role::Tests
            } else if variable.shapes_layout && !variable.is_size() {
                Role::Tag
            } else if variable.is_size() || variable.is_text() {
                Role::Size(next(&mut sizes))
            } else if variable.rank == 0 && !variable.is_in_query {
                Role::Scalar(next(&mut scalars))
            } else {
                self.end_among(&row, id).map_or(Role::Item, Role::End)
            };
        }
        let conditions = || self.rules.iter().map(|rule| &rule.condition);
        for body in conditions().flat_map(Expr::parts).flat_map(distinct_lists) {
            for (at, id) in body.variables().enumerate() {
                usages[id].must_differ |= at == 0;
                usages[id].helps_to_differ |= at > 0;
            }
        }
        // Items that must differ can only be drawn from items that do.
        for lists in conditions().filter_map(|it| {
            it.arguments_of(Op::Among)
                .or(it.arguments_of(Op::Subsequence))
        }) {
            if let (Some(drawn), Some(source)) =
                (lists[0].first_variable(), lists[1].first_variable())
            {
                usages[source].must_differ |= usages[drawn].must_differ;
            }
        }
        let lists =
            |condition| Vec::from_iter(distinct_lists(condition).filter_map(Expr::variable));
        let disjoint = self.rules.iter().filter_map(Rule::disjoint_lists);
        let apart = conditions().map(lists).chain(disjoint.map(Vec::from));
        for lists in apart.filter(|lists| lists.len() > 1) {
            for (lane, &id) in (0..).zip(&lists) {
                usages[id].lane = Some((lane, lists.len() as u128));
            }
        }
        usages
    }

    pub(super) fn must_differ(&self, id: VariableId) -> bool {
        let mut lists = self
            .rules
            .iter()
            .flat_map(|it| distinct_lists(&it.condition));
        lists.any(|item| item.variable() == Some(id))
    }

    fn counts_tests(&self, id: VariableId) -> bool {
        let is_of_tests = |list: &Repeat| {
            list.counter.0 < Counter::FIRST_OF_LISTS
                && list.fields().any(|(id, _)| !self.variables[id].is_in_query)
                && list.last.variables().contains(&id)
        };
        let mut nodes = self.layout.iter();
        nodes.any(|node| matches!(node, Node::Repeat(list) if is_of_tests(list)))
    }

    /// Its place in the row's first two numbers that name things of one size, or of which one bounds the other.
    fn end_among(&self, row: &[VariableId], id: VariableId) -> Option<usize> {
        let bounds = |id: VariableId| {
            let own = self
                .orderings()
                .filter(move |it| it.0.first_variable() == Some(id));
            own.flat_map(|(.., high)| high.variables())
        };
        let is_label = |id| bounds(id).any(|bound| self.variables[bound].is_size());
        let free = row.iter().filter(|&&id| !self.variables[id].shapes_layout);
        let mut pairs = free.copied().tuple_windows();
        let (a, b) = pairs.find(|&(a, b)| bounds(a).contains(&b) || is_label(a) && is_label(b))?;
        [a, b].iter().position(|&end| end == id)
    }

    fn is_steady(&self, id: VariableId) -> bool {
        let variable = &self.variables[id];
        let is_counter = |index: &Expr| matches!(index, Expr::Counter(_));
        fn stays(expr: &Expr, variable_stays: &impl Fn(VariableId) -> bool) -> bool {
            match expr {
                Expr::Counter(_) => false,
                Expr::Variable(id, _) => variable_stays(*id),
                Expr::Each(_, body) => stays(body, variable_stays),
                _ => expr.children().all(|it| stays(it, variable_stays)),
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
    let fields = |nodes: &[Node]| Vec::from_iter(nodes.iter().filter_map(|it| Some(it.field()?.0)));
    let mut row = fields(&list.body);
    for node in &list.body {
        if let Node::Choice(_, formats) = node {
            let mut formats = formats.iter().map(|(_, body)| fields(body));
            row.extend(formats.find(|it| it.contains(&id)).unwrap_or_default());
        }
    }
    row
}

/// The items of the lists that the condition wants to be distinct.
fn distinct_lists(condition: &Expr) -> impl Iterator<Item = &Expr> {
    let members = condition.arguments_of(Op::Distinct).unwrap_or_default();
    members.iter().filter_map(|member| match member {
        Expr::Each(_, body) => Some(&**body),
        _ => None,
    })
}
