//! The values of one input, and the walk through a layout that reads, prints or makes them.

use std::fmt::Write;

use super::column::Column;
use super::description::{Description, Kind, MOST_INDEXES, Node, Repeat};
use super::evaluate::{Gap, Scope, Value};
use super::formula::{Expr, VariableId};
use super::number::Number;

/// Unused places are 0.
pub(super) type Index = [i32; MOST_INDEXES];

/// One item of one variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot {
    pub variable: VariableId,
    pub index: Index,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Item {
    Number(Number),
    Text(String),
}

impl Item {
    pub fn value(&self) -> Value<'_> {
        match self {
            Self::Number(number) => Value::Number(*number),
            Self::Text(text) => Value::Text(text),
        }
    }

    pub fn whole(&self) -> Option<i128> {
        self.value().number().ok()?.whole()
    }

    pub fn written(&self, kind: Kind) -> String {
        match (self, kind) {
            (Self::Number(number), Kind::Decimal(least, _)) => number.written(least),
            (Self::Number(number), _) => number.written(0),
            (Self::Text(text), _) => text.clone(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Values(Vec<Column>);

impl Values {
    pub fn new(description: &Description) -> Self {
        Self(vec![Column::default(); description.variables.len()])
    }

    pub fn get(&self, slot: Slot) -> Option<&Item> {
        self.0[slot.variable].get(&slot.index)
    }

    pub fn set(&mut self, slot: Slot, item: Item) -> Option<Item> {
        self.0[slot.variable].set(slot.index, item)
    }

    /// The items of `variable` whose index starts with `prefix`, in order.
    pub fn under(
        &self,
        variable: VariableId,
        prefix: &[i32],
    ) -> impl DoubleEndedIterator<Item = (Slot, &Item)> + use<'_> {
        let (mut first, mut last) = ([i32::MIN; MOST_INDEXES], [i32::MAX; MOST_INDEXES]);
        first[..prefix.len()].copy_from_slice(prefix);
        last[..prefix.len()].copy_from_slice(prefix);
        let items = self.0[variable].between(first, last);
        items.map(move |(&index, item)| (Slot { variable, index }, item))
    }

    pub fn all(&self) -> impl Iterator<Item = (Slot, &Item)> {
        (0..self.0.len()).flat_map(|variable| self.under(variable, &[]))
    }
}

/// Is told of each part of an input in turn.
pub(super) trait Walker {
    type Stop;

    /// Those that the walk has passed, at least.
    fn values(&self) -> &Values;

    /// The item that the layout has under `indexes`.
    fn field(&mut self, slot: Slot, indexes: &[Expr]) -> Result<(), Self::Stop>;

    fn line_end(&mut self) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// A list of `count` items begins, whose counter starts at `first`.
    fn list(&mut self, _: &Repeat, _first: i32, _count: i32, _: &Scope) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// That list's item begins whose counter is `at`.
    fn item(&mut self, _: &Repeat, _at: i32) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// `what` is no count, index or known format with these values.
    fn misfit(&self, what: &Expr) -> Self::Stop;
}

pub(super) fn walk<W: Walker>(
    nodes: &[Node],
    scope: &mut Scope,
    walker: &mut W,
) -> Result<(), W::Stop> {
    for node in nodes {
        match node {
            Node::Field(id, indexes) => match scope.slot(walker.values(), *id, indexes) {
                Ok(slot) => walker.field(slot, indexes)?,
                Err(_) => return Err(walker.misfit(&Expr::Variable(*id, indexes.clone()))),
            },
            Node::LineEnd => walker.line_end()?,
            Node::Repeat(repeat) => {
                let extent = scope.extent(walker.values(), repeat);
                let (first, count) = extent.map_err(|_| walker.misfit(&repeat.last))?;
                walker.list(repeat, first, count, scope)?;
                for at in first..first + count {
                    scope.bind(repeat.counter, at);
                    walker.item(repeat, at)?;
                    walk(&repeat.body, scope, walker)?;
                }
            }
            Node::Choice(tag, formats) => {
                let values = walker.values();
                let value = scope.evaluate(values, tag);
                let mut formats = formats.iter();
                let format = formats.find(|(tag, _)| scope.evaluate(values, tag) == value);
                let (_, body) = format.ok_or_else(|| walker.misfit(tag))?;
                walk(body, scope, walker)?;
            }
        }
    }
    Ok(())
}

impl Scope {
    /// The first value of a list's counter, and how many items it has.
    pub fn extent(&mut self, values: &Values, repeat: &Repeat) -> Result<(i32, i32), Gap> {
        let first = self.index(values, &repeat.first)?;
        let count = self.index(values, &repeat.last)? - first + 1;
        (count >= 0).then_some((first, count)).ok_or(Gap::Undefined)
    }
}

impl Description {
    /// `None` if the values do not fill the layout.
    pub(super) fn print(&self, values: &Values) -> Option<String> {
        match &self.arguments {
            Some(arguments) => self.print_arguments(arguments, values),
            None => self.print_lines(values),
        }
    }

    pub(super) fn print_lines(&self, values: &Values) -> Option<String> {
        let mut printer = Printer {
            description: self,
            values,
            text: String::new(),
            is_in_line: false,
        };
        walk(&self.layout, &mut Scope::new(), &mut printer).ok()?;
        Some(printer.text)
    }
}

struct Printer<'a> {
    description: &'a Description,
    values: &'a Values,
    text: String,
    is_in_line: bool,
}

impl Walker for Printer<'_> {
    type Stop = ();

    fn values(&self) -> &Values {
        self.values
    }

    fn field(&mut self, slot: Slot, _: &[Expr]) -> Result<(), ()> {
        if std::mem::replace(&mut self.is_in_line, true) {
            self.text.push(' ');
        }
        let kind = self.description.variables[slot.variable].kind;
        let item = self.values.get(slot).ok_or(())?;
        match (
            item,
            item.whole().and_then(|whole| i64::try_from(whole).ok()),
        ) {
            (Item::Text(text), _) => self.text += text,
            // Most items are these, and need no string of their own.
            (_, Some(whole)) if kind == Kind::Integer => {
                write!(self.text, "{whole}").map_err(drop)?
            }
            _ => self.text += &item.written(kind),
        }
        Ok(())
    }

    fn line_end(&mut self) -> Result<(), ()> {
        self.is_in_line = false;
        self.text.push('\n');
        Ok(())
    }

    fn misfit(&self, _: &Expr) {}
}
