//! What an input is: its variables, how they are laid out, and the rules that they keep.

use super::arguments::Arguments;
use super::formula::{Counter, Expr, Op, Step, VariableId};

/// How many indexes a variable may have, those of test cases and queries included.
pub(super) const MOST_INDEXES: usize = 4;

pub(crate) struct Description {
    pub(super) variables: Vec<Variable>,
    pub(super) layout: Vec<Node>,
    pub(super) rules: Vec<Rule>,
    /// The lines that the rules came from.
    pub(super) sources: Vec<Source>,
    pub(super) graphs: Vec<Graph>,
    /// The letters whose counts a rule speaks of.
    pub(super) counted_letters: Vec<u8>,
    /// About how many items the least input has. 0 until that is known.
    pub(super) least_items: u64,
    /// If the input is a function's, and so is written as JSON.
    pub(super) arguments: Option<Arguments>,
}

impl Description {
    pub fn interface(&self) -> Option<&crate::call::Interface> {
        self.arguments
            .as_ref()
            .map(|arguments| &arguments.interface)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Variable {
    pub name: String,
    pub kind: Kind,
    /// How many blocks it is in. Each gives it an index that statements leave out.
    pub blocks: usize,
    /// Whether the innermost of those is a query, and not a test case.
    pub is_in_query: bool,
    /// How many indexes it has beyond those.
    pub rank: usize,
    /// The number of a string's first letter.
    pub first_letter: i128,
    /// Whether it stands alone on its line, so that it may be an empty string.
    pub is_alone: bool,
    /// Whether the layout depends on it, so that it cannot be changed by itself.
    pub shapes_layout: bool,
    /// If it counts things: how deeply the lists nest that grow with it.
    pub size_depth: Option<u32>,
    /// How deeply the lists around it nest.
    pub depth: u32,
    pub order: Option<Order>,
    /// Whether it is bounded by one of several conditions that are joined by "or".
    pub has_branches: bool,
    pub mentions: Vec<Mention>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Integer,
    /// With the least and the most decimal places.
    Decimal(u32, u32),
    Text,
}

impl Kind {
    pub fn places(self) -> u32 {
        match self {
            Self::Decimal(_, most) => most,
            _ => 0,
        }
    }
}

/// How a list's neighbours compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Order {
    pub is_strict: bool,
    pub is_falling: bool,
}

/// One place in a rule that can bound a variable.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub rule: usize,
    /// Which argument leads to it, from the rule's condition down.
    pub path: Vec<usize>,
    pub indexes: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Node {
    Field(VariableId, Vec<Expr>),
    LineEnd,
    Repeat(Repeat),
    /// The layout that follows each value of a field, which was laid out just before.
    Choice(Expr, Vec<(Expr, Vec<Node>)>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Repeat {
    pub counter: Counter,
    pub first: Expr,
    pub last: Expr,
    pub body: Vec<Node>,
}

impl Repeat {
    /// The fields of one item, but not those of the lists within it.
    pub fn fields(&self) -> impl Iterator<Item = (VariableId, &[Expr])> {
        self.body.iter().filter_map(|node| match node {
            Node::Field(id, indexes) => Some((*id, &indexes[..])),
            _ => None,
        })
    }
}

/// Calls `visit` on every node, with the lists around it, the outermost first.
pub(super) fn visit_nodes<'a>(
    nodes: &'a [Node],
    around: &mut Vec<&'a Repeat>,
    visit: &mut impl FnMut(&'a Node, &[&'a Repeat]),
) {
    for node in nodes {
        visit(node, around);
        match node {
            Node::Repeat(repeat) => {
                around.push(repeat);
                visit_nodes(&repeat.body, around, visit);
                around.pop();
            }
            Node::Choice(_, formats) => {
                for (_, body) in formats {
                    visit_nodes(body, around, visit);
                }
            }
            Node::Field(..) | Node::LineEnd => {}
        }
    }
}

/// For all values of its steps' counters: if the guard holds, so does the condition. Where it
/// speaks of an item that the input does not have, it says nothing.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    /// Its place in the description's sources.
    pub source: usize,
    pub steps: Vec<Step>,
    pub guard: Vec<Expr>,
    pub condition: Expr,
    /// It follows from other rules, and only guides the generator.
    pub is_hint: bool,
    /// Whether it compares whole numbers, so that "less" is less by at least 1.
    pub is_whole: bool,
}

impl Rule {
    /// The two lists of a rule that no item of one equals any of the other.
    pub fn disjoint_lists(&self) -> Option<[VariableId; 2]> {
        match self.condition.arguments_of(Op::Unequal)? {
            [
                one @ Expr::Variable(id, _),
                other @ Expr::Variable(other_id, _),
            ] => {
                let (own, others) = (one.free_counters(), other.free_counters());
                (id != other_id && own & !others != 0 && others & !own != 0)
                    .then_some([*id, *other_id])
            }
            _ => None,
        }
    }

    /// The lesser side, the relation and the greater side.
    pub fn ordering(&self) -> Option<(&Expr, Op, &Expr)> {
        match &self.condition {
            Expr::Apply(op, sides) if op.is_order() => Some((&sides[0], *op, &sides[1])),
            _ => None,
        }
    }
}

/// A line of the statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Source {
    /// From 1 on.
    pub number: usize,
    pub text: String,
}

/// Two fields of a list that are the ends of edges, and what is said of them.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub ends: [VariableId; 2],
    pub first_vertex: Expr,
    pub last_vertex: Expr,
    pub is_connected: bool,
    pub is_simple: bool,
    pub is_directed: bool,
}
