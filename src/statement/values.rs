//! The values of one input: the items of each variable, by index.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::description::Description;
use super::formula::VariableId;
use super::item::{Index, Item, ItemRef, Slot};
use super::layout::MOST_INDEXES;
use super::tally::Tallies;

/// Why an input is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {what}")]
pub(crate) struct Invalid {
    pub(super) line: usize,
    pub(super) what: String,
}

#[derive(Debug)]
pub(super) struct Values(Vec<Column>, Tallies);

impl Values {
    pub fn new(description: &Description) -> Self {
        Self(
            description
                .variables
                .iter()
                .map(|_| Column::default())
                .collect(),
            Tallies::default(),
        )
    }

    pub fn tallies(&self) -> &Tallies {
        &self.1
    }

    pub fn get(&self, slot: Slot) -> Option<ItemRef<'_>> {
        self.0[slot.variable].get(&slot.index)
    }

    pub fn set(&mut self, slot: Slot, item: Item) -> Option<Item> {
        self.1.forget_after(slot);
        self.0[slot.variable].set(slot.index, item)
    }

    /// The items of `variable` whose index starts with `prefix`, in order.
    pub fn under(
        &self,
        variable: VariableId,
        prefix: &[i32],
    ) -> impl DoubleEndedIterator<Item = (Slot, ItemRef<'_>)> + use<'_> {
        let (mut first, mut last) = ([i32::MIN; MOST_INDEXES], [i32::MAX; MOST_INDEXES]);
        first[..prefix.len()].copy_from_slice(prefix);
        last[..prefix.len()].copy_from_slice(prefix);
        let items = self.0[variable].between(first, last);
        items.map(move |(&index, item)| (Slot { variable, index }, item))
    }

    pub fn items(&self, variable: VariableId) -> impl Iterator<Item = ItemRef<'_>> {
        self.under(variable, &[]).map(|(_, item)| item)
    }

    pub fn all(&self) -> impl Iterator<Item = (Slot, ItemRef<'_>)> {
        (0..self.0.len()).flat_map(|variable| self.under(variable, &[]))
    }
}

/// An item as it is kept. Nearly all are small whole numbers, and those take a third of the room.
#[derive(Debug)]
enum Cell {
    Small(i64),
    Other(Box<Item>),
}

impl Cell {
    fn new(item: Item) -> Self {
        match item.whole().map(i64::try_from) {
            Some(Ok(small)) => Self::Small(small),
            _ => Self::Other(Box::new(item)),
        }
    }

    fn item(&self) -> ItemRef<'_> {
        match self {
            Self::Small(small) => Item::Number(i128::from(*small).into()),
            Self::Other(item) => item.borrowed(),
        }
    }

    fn into_item(self) -> Item {
        match self {
            Self::Small(small) => i128::from(small).into(),
            Self::Other(item) => *item,
        }
    }
}

/// Items nearly always come in order and are looked up in order, so they are kept in a list. The
/// first that does not, as in a matrix pictured by columns, moves them all to a map.
#[derive(Debug, Default)]
struct Column {
    indexes: Vec<Index>,
    items: Vec<Cell>,
    /// The place of the last item that was found.
    found: AtomicUsize,
    scattered: BTreeMap<Index, Cell>,
}

impl Column {
    fn place(&self, index: &Index) -> Option<usize> {
        let last = self.found.load(Ordering::Relaxed);
        let mut guesses = [last, last + 1, self.indexes.len().checked_sub(1)?].into_iter();
        let place = match guesses.find(|&at| self.indexes.get(at) == Some(index)) {
            None if self.indexes.last() < Some(index) => return None,
            None => self.indexes.binary_search(index).ok()?,
            Some(place) => place,
        };
        self.found.store(place, Ordering::Relaxed);
        Some(place)
    }

    fn get(&self, index: &Index) -> Option<ItemRef<'_>> {
        match self.place(index) {
            Some(place) => Some(self.items[place].item()),
            None => self.scattered.get(index).map(Cell::item),
        }
    }

    /// Gives the item that it replaces.
    fn set(&mut self, index: Index, item: Item) -> Option<Item> {
        let item = Cell::new(item);
        if self.scattered.is_empty() && self.indexes.last() < Some(&index) {
            self.indexes.push(index);
            self.items.push(item);
            return None;
        }
        if let Some(place) = self.place(&index) {
            return Some(std::mem::replace(&mut self.items[place], item).into_item());
        }
        self.scattered
            .extend(self.indexes.drain(..).zip(self.items.drain(..)));
        self.scattered.insert(index, item).map(Cell::into_item)
    }

    /// In order, with both ends.
    fn between(
        &self,
        first: Index,
        last: Index,
    ) -> impl DoubleEndedIterator<Item = (&Index, ItemRef<'_>)> {
        let from = self.indexes.partition_point(|index| *index < first);
        let to = self.indexes.partition_point(|index| *index <= last);
        let listed = self.indexes[from..to].iter().zip(&self.items[from..to]);
        let cells = listed.chain(self.scattered.range(first..=last));
        cells.map(|(index, cell)| (index, cell.item()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Choices;

    #[test]
    fn it_behaves_as_a_map_whatever_the_order() {
        for number in 0..200 {
            let choices = &mut Choices::seeded(1, number);
            let (mut column, mut map) = (Column::default(), BTreeMap::new());
            for step in 0..30 {
                let row = if choices.chance(1, 20) {
                    choices.int(0..=9)
                } else {
                    step / 3
                };
                let index = [row, step % 3, 0, 0];
                let item = Item::from(1i128 << (3 * step));
                assert_eq!(column.set(index, item.clone()), map.insert(index, item));
                let sought = [choices.int(0..=10), choices.int(0..=2), 0, 0];
                assert_eq!(column.get(&sought), map.get(&sought).map(Item::borrowed));
                let rest = map.range(sought..).map(|(at, item)| (at, item.borrowed()));
                assert!(column.between(sought, [11; 4]).eq(rest));
            }
        }
    }
}
