//! The order in which the items of an input stand.

use super::formula::{Counter, Expr, VariableId};

/// How many indexes a variable may have, those of test cases and queries included.
pub(super) const MOST_INDEXES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Node {
    Field(VariableId, Vec<Expr>),
    Mark(Mark),
    LineEnd,
    Repeat(Repeat),
    /// The layout that follows each value of a field, which was laid out just before.
    Choice(Expr, Vec<(Expr, Vec<Node>)>),
}

impl Node {
    pub fn field(&self) -> Option<(VariableId, &[Expr])> {
        match self {
            Self::Field(id, indexes) => Some((*id, indexes)),
            _ => None,
        }
    }
}

/// What every input has at its place: the `:` of a time, or a closing `0`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Mark {
    pub text: String,
    /// Whether no space stands before it, and after it.
    pub is_glued: [bool; 2],
}

/// What shows the end of a list whose count is not in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ending {
    /// These follow the list in the layout too.
    pub marks: Vec<Mark>,
    /// What ends after them.
    pub closes: Closes,
    /// The count, and how far the last index lies above it.
    pub count: (VariableId, Vec<Expr>),
    pub shift: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Closes {
    List,
    Line,
    File,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Repeat {
    pub counter: Counter,
    pub first: Expr,
    pub last: Expr,
    pub body: Vec<Node>,
    /// What stands between two items, if that is more than a space.
    pub separator: Option<Mark>,
    pub ending: Option<Ending>,
}

impl Repeat {
    pub fn new(counter: Counter, [first, last]: [Expr; 2], body: Vec<Node>) -> Self {
        Self {
            counter,
            first,
            last,
            body,
            separator: None,
            ending: None,
        }
    }

    /// The fields of one item, but not those of the lists within it.
    pub fn fields(&self) -> impl Iterator<Item = (VariableId, &[Expr])> {
        self.body.iter().filter_map(Node::field)
    }
}

/// Every node at any depth, in order, with the lists around it, the outermost first.
pub(super) fn nodes_in(layout: &[Node]) -> Vec<(&Node, Vec<&Repeat>)> {
    let mut all = Vec::new();
    for node in layout {
        all.push((node, Vec::new()));
        match node {
            Node::Repeat(list) => {
                let inner = nodes_in(&list.body).into_iter();
                all.extend(inner.map(|(node, around)| (node, [vec![list], around].concat())));
            }
            Node::Choice(_, formats) => all.extend(formats.iter().flat_map(|it| nodes_in(&it.1))),
            Node::Field(..) | Node::Mark(_) | Node::LineEnd => {}
        }
    }
    all
}

/// The same for the variables of the fields.
pub(super) fn fields_in(layout: &[Node]) -> impl Iterator<Item = (VariableId, Vec<&Repeat>)> {
    let nodes = nodes_in(layout).into_iter();
    nodes.filter_map(|(node, around)| Some((node.field()?.0, around)))
}
