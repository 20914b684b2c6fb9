//! A function's arguments as a description's variables, and their layout.

use super::formula::{Counter, Expr, VariableId};
use super::layout::{Node, Repeat};
use crate::call::Interface;

/// Where the parts of one value are kept.
#[derive(Clone, Debug)]
pub(super) enum Storage {
    /// A number or a string.
    Plain(VariableId),
    /// As 0 or 1.
    Boolean(VariableId),
    /// Its length, and its items.
    List(VariableId, Box<Storage>),
    /// A short row whose items each mean something else: `[from, to, cost]`.
    Columns(Vec<Storage>),
    /// Its size, and the values and the ranks of its nodes from left to right. The lowest rank of
    /// any run is the root of that run, so all ranks make a tree, and a search tree is a list that rises.
    Tree(VariableId, [VariableId; 2]),
}

pub(super) struct Arguments {
    pub interface: Interface,
    /// Of the function, or of the constructor.
    pub own: Vec<Storage>,
    pub calls: Option<Calls>,
}

pub(super) struct Calls {
    pub count: VariableId,
    /// The name of each call's method.
    pub method: VariableId,
    /// The name and the arguments of each.
    pub methods: Vec<(String, Vec<Storage>)>,
}

impl Calls {
    pub fn arguments_of(&self, name: &str) -> Option<&Vec<Storage>> {
        Some(&self.methods.iter().find(|(own, _)| own == name)?.1)
    }
}

impl Storage {
    fn first_variable(&self) -> VariableId {
        match self {
            Self::Plain(id) | Self::Boolean(id) | Self::List(id, _) | Self::Tree(id, _) => *id,
            Self::Columns(columns) => columns[0].first_variable(),
        }
    }

    fn layout(&self, within: &[Expr], depth: u8) -> Vec<Node> {
        let field = |id: VariableId, within: &[Expr]| Node::Field(id, within.to_vec());
        let counter = Counter(Counter::FIRST_OF_LISTS + depth);
        let inner = [within, &[Expr::Counter(counter)]].concat();
        let (length, body) = match self {
            Self::Plain(id) | Self::Boolean(id) => return vec![field(*id, within)],
            Self::Columns(columns) => {
                return [layout_of(columns, within, depth), vec![Node::LineEnd]].concat();
            }
            Self::List(length, item) => (*length, item.layout(&inner, depth + 1)),
            Self::Tree(length, node) => (*length, node.map(|id| field(id, &inner)).into()),
        };
        let last = Expr::Variable(length, within.to_vec()).plus(-1);
        let list = Node::Repeat(Repeat::new(counter, [Expr::whole(0), last], body));
        vec![field(length, within), Node::LineEnd, list, Node::LineEnd]
    }
}

fn layout_of(storages: &[Storage], within: &[Expr], depth: u8) -> Vec<Node> {
    let nodes = storages.iter().flat_map(|it| it.layout(within, depth));
    nodes.collect()
}

impl Arguments {
    pub fn layout(&self) -> Vec<Node> {
        let mut nodes = layout_of(&self.own, &[], 0);
        if let Some(calls) = &self.calls {
            let call = Vec::from_iter(Counter::of_blocks(1));
            let methods = calls.methods.iter();
            let formats =
                methods.map(|(name, it)| (Expr::Text(name.clone()), layout_of(it, &call, 0)));
            let choice = Node::Choice(
                Expr::Variable(calls.method, call.clone()),
                formats.collect(),
            );
            nodes.push(Node::Field(calls.count, Vec::new()));
            let ends = [Expr::whole(1), Expr::Variable(calls.count, Vec::new())];
            let body = vec![Node::Field(calls.method, call), choice, Node::LineEnd];
            nodes.push(Node::Repeat(Repeat::new(Counter(0), ends, body)));
        }
        nodes.push(Node::LineEnd);
        nodes
    }

    /// The line of a case that has the variable's items.
    pub fn line_of(&self, id: VariableId) -> usize {
        // Variables are numbered in the arguments' order.
        let before = self.own.iter().filter(|it| it.first_variable() <= id);
        if self.calls.is_some() {
            2
        } else {
            before.count()
        }
    }
}
