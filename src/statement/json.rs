//! Reads and prints a function's input as JSON.

use std::collections::VecDeque;

use super::arguments::{Arguments, Storage};
use super::description::{Description, Kind};
use super::formula::VariableId;
use super::item::{Item, Slot};
use super::number::Number;
use super::values::{Invalid, Values};
use crate::call::{Value, case_of, children_in};

impl Description {
    pub(super) fn parse_json(&self, arguments: &Arguments, input: &str) -> Result<Values, Invalid> {
        let refuse = |(line, what)| Invalid { line, what };
        let given = arguments.interface.values(input).map_err(refuse)?;
        let mut values = Values::new(self);
        let Some(calls) = &arguments.calls else {
            for (line, (storage, value)) in (1..).zip(arguments.own.iter().zip(&given)) {
                let kept = self.keep(storage, value, &[], &mut values);
                kept.map_err(|why| refuse((line, why)))?;
            }
            return Ok(values);
        };
        let [names, lists] = [0, 1].map(|line| given[line].items().unwrap_or_default());
        values.set(Slot::new(calls.count, &[]), whole(names.len() - 1));
        for (at, (name, list)) in (0..).zip(names.iter().zip(lists)) {
            let (name, call) = (name.text().unwrap_or_default(), [at]);
            let (mut storages, mut within) = (&arguments.own, &[][..]);
            if let Some(method) = calls.arguments_of(name).filter(|_| at > 0) {
                values.set(Slot::new(calls.method, &call), Item::Text(name.to_owned()));
                (storages, within) = (method, &call);
            }
            for (storage, value) in storages.iter().zip(list.items().unwrap_or_default()) {
                let kept = self.keep(storage, value, within, &mut values);
                kept.map_err(|why| refuse((2, why)))?;
            }
        }
        Ok(values)
    }

    /// The interface has checked the value's type.
    fn keep(
        &self,
        storage: &Storage,
        value: &Value,
        within: &[i32],
        values: &mut Values,
    ) -> Result<(), String> {
        let items = value.items().unwrap_or_default();
        let inner = |at: usize| [within, &[at as i32]].concat();
        match storage {
            Storage::Plain(id) | Storage::Boolean(id) => {
                let item = self.item_of(Slot::new(*id, within), value)?;
                values.set(Slot::new(*id, within), item);
            }
            Storage::List(length, item) => {
                values.set(Slot::new(*length, within), whole(items.len()));
                for (at, value) in items.iter().enumerate() {
                    self.keep(item, value, &inner(at), values)?;
                }
            }
            Storage::Columns(columns) if columns.len() != items.len() => {
                let (given, wanted) = (items.len(), columns.len());
                return Err(format!("a row has {given} items, and not {wanted}"));
            }
            Storage::Columns(columns) => {
                for (column, value) in columns.iter().zip(items) {
                    self.keep(column, value, within, values)?;
                }
            }
            Storage::Tree(length, [value, rank]) => {
                let nodes = left_to_right(items).ok_or("a node of the tree has no parent")?;
                values.set(Slot::new(*length, within), whole(nodes.len()));
                for (at, (node, depth)) in nodes.into_iter().enumerate() {
                    self.keep(&Storage::Plain(*value), node, &inner(at), values)?;
                    values.set(Slot::new(*rank, &inner(at)), whole(depth));
                }
            }
        }
        Ok(())
    }

    fn item_of(&self, slot: Slot, value: &Value) -> Result<Item, String> {
        let variable = &self.variables[slot.variable];
        let most = variable.places();
        let item = match (value, variable.is_text()) {
            (Value::Boolean(truth), false) => Some(whole((*truth).into())),
            (Value::Text(text), true) => text.is_ascii().then(|| Item::Text(text.clone())),
            (Value::Number(written), false) => {
                let unpadded = written.trim_end_matches('0').trim_end_matches('.');
                let plain = if value.is_real() { unpadded } else { written };
                let number = Number::parse(plain).filter(|&(_, places)| places <= most);
                number.map(|(number, _)| Item::Number(number))
            }
            _ => None,
        };
        item.ok_or_else(|| {
            let wanted = match variable.kind {
                Kind::Integer | Kind::Padded(_) => "an integer of at most 128 bits",
                Kind::Decimal(..) => &format!("a number with at most {most} decimal places"),
                Kind::Text => "a string in ASCII",
            };
            format!("{} must be {wanted}", self.slot_name(slot))
        })
    }

    pub(super) fn print_json(&self, arguments: &Arguments, values: &Values) -> Option<String> {
        let own = self.values_of(&arguments.own, &[], values)?;
        let Some(calls) = &arguments.calls else {
            return Some(case_of(&own));
        };
        let mut names = vec![Value::Text(arguments.interface.function.name.clone())];
        let mut lists = vec![Value::List(own)];
        for at in 1..=i32::try_from(values.get(Slot::new(calls.count, &[]))?.whole()?).ok()? {
            let name = values.get(Slot::new(calls.method, &[at]))?.text()?;
            let own = self.values_of(calls.arguments_of(name)?, &[at], values)?;
            lists.push(Value::List(own));
            names.push(Value::Text(name.to_owned()));
        }
        Some(case_of(&[Value::List(names), Value::List(lists)]))
    }

    fn values_of(&self, all: &[Storage], within: &[i32], values: &Values) -> Option<Vec<Value>> {
        let value = |storage| self.value_of(storage, within, values);
        all.iter().map(value).collect()
    }

    fn value_of(&self, storage: &Storage, within: &[i32], values: &Values) -> Option<Value> {
        let get = |id: &VariableId, within: &[i32]| values.get(Slot::new(*id, within));
        let places = |length| {
            let count = i32::try_from(get(length, within)?.whole()?).ok()?;
            Some((0..count).map(|at| [within, &[at]].concat()))
        };
        Some(match storage {
            Storage::Plain(id) => match get(id, within)? {
                Item::Text(text) => Value::Text(text.to_owned()),
                number => Value::Number(number.written(self.variables[*id].kind)),
            },
            Storage::Boolean(id) => Value::Boolean(get(id, within)?.whole()? != 0),
            Storage::List(length, item) => {
                let items = places(length)?.map(|at| self.value_of(item, &at, values));
                Value::List(items.collect::<Option<_>>()?)
            }
            Storage::Columns(columns) => Value::List(self.values_of(columns, within, values)?),
            Storage::Tree(length, [value, rank]) => {
                let node = |at: Vec<i32>| {
                    let value = self.value_of(&Storage::Plain(*value), &at, values)?;
                    Some((value, get(rank, &at)?.whole()?))
                };
                let nodes: Option<Vec<_>> = places(length)?.map(node).collect();
                Value::List(level_by_level(&nodes?))
            }
        })
    }
}

fn whole(number: usize) -> Item {
    (number as i128).into()
}

/// The nodes of a tree as LeetCode writes it, each with its depth.
fn left_to_right(items: &[Value]) -> Option<Vec<(&Value, usize)>> {
    let children = children_in(items)?;
    let root = items.first().filter(|it| **it != Value::Null).map(|_| 0);
    let (mut nodes, mut above, mut next) = (Vec::new(), Vec::new(), (root, 0));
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
