//! A function's arguments as a description's variables: their layout, and their JSON.

use std::collections::VecDeque;

use super::description::{Description, Kind, MOST_INDEXES, Node, Repeat};
use super::formula::{Counter, Expr, VariableId};
use super::number::Number;
use super::validate::Invalid;
use super::values::{Item, Slot, Values};
use crate::call::{Interface, Value, case_of};

/// Where the parts of one value are kept.
#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// A number or a string.
    Plain(VariableId),
    /// As 0 or 1.
    Boolean(VariableId),
    List {
        length: VariableId,
        item: Box<Shape>,
    },
    /// A short row whose items each mean something else: `[from, to, cost]`.
    Columns(Vec<Shape>),
    /// Its nodes from left to right, each with a rank. The lowest rank of any run is the root of
    /// that run, so all ranks make a tree, and a search tree is a list that rises.
    Tree {
        length: VariableId,
        value: VariableId,
        rank: VariableId,
    },
}

pub(super) struct Arguments {
    pub interface: Interface,
    /// Of the function, or of the constructor.
    pub own: Vec<Shape>,
    pub calls: Option<Calls>,
}

pub(super) struct Calls {
    pub count: VariableId,
    /// The name of each call's method.
    pub method: VariableId,
    /// In the interface's order.
    pub methods: Vec<Vec<Shape>>,
}

fn slot(variable: VariableId, within: &[i32]) -> Slot {
    let mut index = [0; MOST_INDEXES];
    index[..within.len()].copy_from_slice(within);
    Slot { variable, index }
}

fn whole(number: usize) -> Item {
    Item::Number((number as i128).into())
}

impl Shape {
    fn layout(&self, within: &[Expr], depth: u8) -> Vec<Node> {
        let field = |id: &VariableId, within: &[Expr]| Node::Field(*id, within.to_vec());
        let counter = Counter(Counter::FIRST_OF_LISTS + depth);
        let inner = [within, &[Expr::Counter(counter)]].concat();
        let (length, body) = match self {
            Self::Plain(id) | Self::Boolean(id) => return vec![field(id, within)],
            Self::Columns(columns) => {
                let fields = columns
                    .iter()
                    .flat_map(|column| column.layout(within, depth));
                return fields.chain([Node::LineEnd]).collect();
            }
            Self::List { length, item } => (length, item.layout(&inner, depth + 1)),
            Self::Tree {
                length,
                value,
                rank,
            } => (length, vec![field(value, &inner), field(rank, &inner)]),
        };
        let last = Expr::Variable(*length, within.to_vec()).plus(-1);
        let repeat = Repeat {
            counter,
            first: Expr::whole(0),
            last,
            body,
        };
        vec![
            field(length, within),
            Node::LineEnd,
            Node::Repeat(repeat),
            Node::LineEnd,
        ]
    }
}

impl Arguments {
    pub fn layout(&self) -> Vec<Node> {
        let of = |shapes: &[Shape], within: &[Expr]| {
            Vec::from_iter(shapes.iter().flat_map(|shape| shape.layout(within, 0)))
        };
        let mut nodes = of(&self.own, &[]);
        if let Some(Calls {
            count,
            method,
            methods,
        }) = &self.calls
        {
            let call = vec![Expr::Counter(Counter(0))];
            let names = self
                .interface
                .methods
                .iter()
                .map(|method| Expr::Text(method.name.clone()));
            let formats = names
                .zip(methods.iter().map(|shapes| of(shapes, &call)))
                .collect();
            let choice = Node::Choice(Expr::Variable(*method, call.clone()), formats);
            nodes.push(Node::Field(*count, Vec::new()));
            nodes.push(Node::Repeat(Repeat {
                counter: Counter(0),
                first: Expr::whole(1),
                last: Expr::Variable(*count, Vec::new()),
                body: vec![Node::Field(*method, call), choice, Node::LineEnd],
            }));
        }
        nodes.push(Node::LineEnd);
        nodes
    }

    fn shapes_of(&self, name: &str) -> Option<&[Shape]> {
        let at = self
            .interface
            .methods
            .iter()
            .position(|method| method.name == name)?;
        Some(&self.calls.as_ref()?.methods[at])
    }

    /// The line of a case that has the variable's items.
    pub fn line_of(&self, id: VariableId) -> usize {
        fn first(shape: &Shape) -> VariableId {
            match shape {
                Shape::Plain(id) | Shape::Boolean(id) => *id,
                Shape::List { length, .. } | Shape::Tree { length, .. } => *length,
                Shape::Columns(columns) => first(&columns[0]),
            }
        }
        // Variables are numbered in the arguments' order.
        self.calls.as_ref().map_or(
            self.own.iter().filter(|shape| first(shape) <= id).count(),
            |_| 2,
        )
    }
}

impl Description {
    pub(super) fn parse_arguments(
        &self,
        arguments: &Arguments,
        input: &str,
    ) -> Result<Values, Invalid> {
        let refuse = |(line, what)| Invalid { line, what };
        let given = arguments.interface.values(input).map_err(refuse)?;
        let mut values = Values::new(self);
        let Some(calls) = &arguments.calls else {
            for (line, (shape, value)) in (1..).zip(arguments.own.iter().zip(&given)) {
                self.keep(shape, value, &[], &mut values)
                    .map_err(|why| refuse((line, why)))?;
            }
            return Ok(values);
        };
        let [names, lists] = [0, 1].map(|line| given[line].items().unwrap_or_default());
        values.set(slot(calls.count, &[]), whole(names.len() - 1));
        for (at, (name, list)) in (0..).zip(names.iter().zip(lists)) {
            let (name, call) = (name.text().unwrap_or_default(), [at]);
            let (shapes, within) = match arguments.shapes_of(name).filter(|_| at > 0) {
                Some(shapes) => (shapes, &call[..]),
                None => (&arguments.own[..], &[][..]),
            };
            if at > 0 {
                values.set(slot(calls.method, within), Item::Text(name.to_owned()));
            }
            for (shape, value) in shapes.iter().zip(list.items().unwrap_or_default()) {
                self.keep(shape, value, within, &mut values)
                    .map_err(|why| refuse((2, why)))?;
            }
        }
        Ok(values)
    }

    /// The interface has checked the value's type.
    fn keep(
        &self,
        shape: &Shape,
        value: &Value,
        within: &[i32],
        values: &mut Values,
    ) -> Result<(), String> {
        let items = value.items().unwrap_or_default();
        let inner = |at: usize| [within, &[at as i32]].concat();
        match shape {
            Shape::Plain(id) | Shape::Boolean(id) => {
                let item = self.item_of(slot(*id, within), value)?;
                values.set(slot(*id, within), item);
            }
            Shape::List { length, item } => {
                values.set(slot(*length, within), whole(items.len()));
                for (at, value) in items.iter().enumerate() {
                    self.keep(item, value, &inner(at), values)?;
                }
            }
            Shape::Columns(columns) if columns.len() != items.len() => {
                return Err(format!(
                    "a row has {} items, and not {}",
                    items.len(),
                    columns.len()
                ));
            }
            Shape::Columns(columns) => {
                for (column, value) in columns.iter().zip(items) {
                    self.keep(column, value, within, values)?;
                }
            }
            Shape::Tree {
                length,
                value,
                rank,
            } => {
                let nodes = left_to_right(items).ok_or("a node of the tree has no parent")?;
                values.set(slot(*length, within), whole(nodes.len()));
                for (at, (node, depth)) in nodes.into_iter().enumerate() {
                    self.keep(&Shape::Plain(*value), node, &inner(at), values)?;
                    values.set(slot(*rank, &inner(at)), whole(depth));
                }
            }
        }
        Ok(())
    }

    fn item_of(&self, slot: Slot, value: &Value) -> Result<Item, String> {
        let kind = self.variables[slot.variable].kind;
        let item = match value {
            Value::Boolean(truth) => Some(whole((*truth).into())),
            Value::Text(text) => text.is_ascii().then(|| Item::Text(text.clone())),
            Value::Number(written) => {
                let plain = if value.is_real() {
                    written.trim_end_matches('0').trim_end_matches('.')
                } else {
                    written
                };
                let number = Number::parse(plain).filter(|&(_, places)| places <= kind.places());
                number.map(|(number, _)| Item::Number(number))
            }
            Value::Null | Value::List(_) => None,
        };
        item.filter(|item| matches!(item, Item::Text(_)) == (kind == Kind::Text))
            .ok_or_else(|| {
                let wanted = match kind {
                    Kind::Integer => "an integer of at most 128 bits".to_owned(),
                    Kind::Decimal(_, most) => {
                        format!("a number with at most {most} decimal places")
                    }
                    Kind::Text => "a string in ASCII".to_owned(),
                };
                format!("{} must be {wanted}", self.slot_name(slot))
            })
    }

    pub(super) fn print_arguments(&self, arguments: &Arguments, values: &Values) -> Option<String> {
        let all = |shapes: &[Shape], within: &[i32]| -> Option<Vec<Value>> {
            shapes
                .iter()
                .map(|shape| self.value_of(shape, within, values))
                .collect()
        };
        let own = all(&arguments.own, &[])?;
        let Some(calls) = &arguments.calls else {
            return Some(case_of(&own));
        };
        let mut names = vec![Value::Text(arguments.interface.function.name.clone())];
        let mut lists = vec![Value::List(own)];
        for at in 1..=i32::try_from(values.get(slot(calls.count, &[]))?.whole()?).ok()? {
            let name = values.get(slot(calls.method, &[at]))?.written(Kind::Text);
            lists.push(Value::List(all(arguments.shapes_of(&name)?, &[at])?));
            names.push(Value::Text(name));
        }
        Some(case_of(&[Value::List(names), Value::List(lists)]))
    }

    fn value_of(&self, shape: &Shape, within: &[i32], values: &Values) -> Option<Value> {
        let get = |id: &VariableId, within: &[i32]| values.get(slot(*id, within));
        let places = |length| {
            let count = i32::try_from(get(length, within)?.whole()?).ok()?;
            Some((0..count).map(|at| [within, &[at]].concat()))
        };
        Some(match shape {
            Shape::Plain(id) => match get(id, within)? {
                Item::Text(text) => Value::Text(text.clone()),
                number => Value::Number(number.written(self.variables[*id].kind)),
            },
            Shape::Boolean(id) => Value::Boolean(get(id, within)?.whole()? != 0),
            Shape::List { length, item } => Value::List(
                places(length)?
                    .map(|at| self.value_of(item, &at, values))
                    .collect::<Option<_>>()?,
            ),
            Shape::Columns(columns) => Value::List(
                columns
                    .iter()
                    .map(|column| self.value_of(column, within, values))
                    .collect::<Option<_>>()?,
            ),
            Shape::Tree {
                length,
                value,
                rank,
            } => {
                let node = |at: Vec<i32>| {
                    Some((
                        self.value_of(&Shape::Plain(*value), &at, values)?,
                        get(rank, &at)?.whole()?,
                    ))
                };
                Value::List(level_by_level(
                    &places(length)?.map(node).collect::<Option<Vec<_>>>()?,
                ))
            }
        })
    }
}

/// The nodes of a tree as LeetCode writes it, each with its depth.
fn left_to_right(items: &[Value]) -> Option<Vec<(&Value, usize)>> {
    // The last place stands for what holds the root.
    let mut children = vec![[None; 2]; items.len() + 1];
    let mut places = VecDeque::from([(items.len(), 0)]);
    for (at, _) in items.iter().enumerate() {
        let place = places.pop_front();
        if items[at] != Value::Null {
            children[place?.0][place?.1] = Some(at);
            places.extend([(at, 0), (at, 1)]);
        }
    }
    let (mut nodes, mut above, mut next) = (Vec::new(), Vec::new(), (children[items.len()][0], 0));
    loop {
        while let (Some(node), depth) = next {
            above.push((node, depth));
            next = (children[node][0], depth + 1);
        }
        let Some((node, depth)) = above.pop() else {
            return Some(nodes);
        };
        nodes.push((&items[node], depth));
        next = (children[node][1], depth + 1);
    }
}

fn level_by_level(nodes: &[(Value, i128)]) -> Vec<Value> {
    // Nodes of one rank make a balanced tree.
    let rank = |at: usize| (nodes[at].1, usize::BITS - (at + 1).trailing_zeros());
    let (mut children, mut right_edge) = (vec![[None; 2]; nodes.len()], Vec::<usize>::new());
    for at in 0..nodes.len() {
        while let Some(lower) = right_edge.pop_if(|last| rank(*last) > rank(at)) {
            children[at][0] = Some(lower);
        }
        if let Some(&parent) = right_edge.last() {
            children[parent][1] = Some(at);
        }
        right_edge.push(at);
    }
    let (mut waiting, mut items) = (VecDeque::from([right_edge.first().copied()]), Vec::new());
    while let Some(node) = waiting.pop_front() {
        items.push(node.map_or(Value::Null, |at| nodes[at].0.clone()));
        waiting.extend(node.into_iter().flat_map(|at| children[at]));
    }
    while items.pop_if(|last| *last == Value::Null).is_some() {}
    items
}
