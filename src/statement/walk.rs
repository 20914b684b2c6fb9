//! The one walk through a layout that reads, prints, makes or cuts an input.

use std::ops::Range;

use super::evaluate::{Gap, Scope};
use super::formula::Expr;
use super::item::Slot;
use super::layout::{Ending, Mark, Node, Repeat};
use super::values::Values;

/// Is told of each part of an input in turn.
pub(super) trait Walker {
    type Stop;
    /// Whether it learns a count that is not in the input from the ending of its list.
    const FINDS_COUNTS: bool = false;

    /// Those that the walk has passed, at least.
    fn values(&self) -> &Values;

    /// The item that the layout has under `indexes`.
    fn field(&mut self, slot: Slot, indexes: &[Expr]) -> Result<(), Self::Stop>;

    fn mark(&mut self, _: &Mark) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// Only if it finds counts: whether the list is over.
    fn is_at(&self, _: &Ending) -> Result<bool, Self::Stop> {
        Ok(true)
    }

    /// The count that it has so found.
    fn counted(&mut self, _: Slot, _count: i32) -> Result<(), Self::Stop> {
        Ok(())
    }

    fn line_end(&mut self) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// A list begins, whose counter takes the values of `items`.
    fn list(&mut self, _: &Repeat, _items: Range<i32>, _: &Scope) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// That list's item begins whose counter is `at`.
    fn item(&mut self, _: &Repeat, _at: i32) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// `what` is no count, index or known format with these values.
    fn misfit(&self, what: &Expr) -> Self::Stop;
}

pub(super) fn walk<W: Walker>(layout: &[Node], walker: &mut W) -> Result<(), W::Stop> {
    walk_in(layout, &mut Scope::new(), walker)
}

fn walk_in<W: Walker>(nodes: &[Node], scope: &mut Scope, walker: &mut W) -> Result<(), W::Stop> {
    for node in nodes {
        match node {
            Node::Field(id, indexes) => match scope.slot(walker.values(), *id, indexes) {
                Ok(slot) => walker.field(slot, indexes)?,
                Err(_) => return Err(walker.misfit(&Expr::Variable(*id, indexes.clone()))),
            },
            Node::Mark(mark) => walker.mark(mark)?,
            Node::LineEnd => walker.line_end()?,
            Node::Repeat(
                repeat @ Repeat {
                    ending: Some(ending),
                    ..
                },
            ) if W::FINDS_COUNTS => {
                let first = scope.index(walker.values(), &repeat.first);
                let first = first.map_err(|_| walker.misfit(&repeat.first))?;
                let mut end = first;
                while !walker.is_at(ending)? {
                    walk_item(repeat, [first, end], scope, walker)?;
                    end += 1;
                }
                let count = scope.slot(walker.values(), ending.count.0, &ending.count.1);
                let count = count.map_err(|_| walker.misfit(&repeat.last))?;
                walker.counted(count, end - 1 - ending.shift)?;
            }
            Node::Repeat(repeat) => {
                let extent = scope.extent(walker.values(), repeat);
                let items = extent.map_err(|_| walker.misfit(&repeat.last))?;
                walker.list(repeat, items.clone(), scope)?;
                for at in items.clone() {
                    walk_item(repeat, [items.start, at], scope, walker)?;
                }
            }
            Node::Choice(tag, formats) => {
                let values = walker.values();
                let value = scope.evaluate(values, tag);
                let mut formats = formats.iter();
                let format = formats.find(|(tag, _)| scope.evaluate(values, tag) == value);
                let (_, body) = format.ok_or_else(|| walker.misfit(tag))?;
                walk_in(body, scope, walker)?;
            }
        }
    }
    Ok(())
}

fn walk_item<W: Walker>(
    repeat: &Repeat,
    [first, at]: [i32; 2],
    scope: &mut Scope,
    walker: &mut W,
) -> Result<(), W::Stop> {
    if let Some(separator) = repeat.separator.as_ref().filter(|_| at > first) {
        walker.mark(separator)?;
    }
    scope.bind(repeat.counter, at);
    walker.item(repeat, at)?;
    walk_in(&repeat.body, scope, walker)
}

impl Scope {
    /// The values that a list's counter takes.
    pub fn extent(&mut self, values: &Values, repeat: &Repeat) -> Result<Range<i32>, Gap> {
        let first = self.index(values, &repeat.first)?;
        let end = self.index(values, &repeat.last)? + 1;
        (first <= end).then_some(first..end).ok_or(Gap::Undefined)
    }
}
