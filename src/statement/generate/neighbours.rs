//! Makes inputs close to a given one. Next to a rare answer lie more of them, and the near misses.

use super::constants::Constants;
use super::habits::{Habits, Reach};
use super::maker::Maker;
use crate::Choices;
use crate::statement::description::Description;
use crate::statement::evaluate::Scope;
use crate::statement::item::{Item, Slot};

impl Description {
    /// A valid input that differs from `input` in an item or two. `None` if this try gave none.
    pub fn neighbour(&self, input: &str, choices: &mut Choices<'_>) -> Option<String> {
        let values = self.parse(input).ok()?;
        let is_free = |slot: &Slot| !self.variables[slot.variable].shapes_layout;
        let slots = Vec::from_iter(values.all().map(|(slot, _)| slot).filter(is_free));
        let (constants, reach) = (Constants::default(), Reach::new(16, 1, 1_000));
        let mut maker = Maker::new(self, Habits::new(choices, reach, &constants), values);
        for _ in 0..maker.habits.choices.pick(&[1, 1, 1, 2, 2, 3]) {
            let slot = *maker.habits.any_of(&slots)?;
            maker.disturb(slot, &slots)?;
        }
        maker.repair(&mut Scope::within(100_000)).ok()?;
        let input = self.print(&maker.values).filter(|it| self.accepts(it));
        input.map(|it| self.mended(it))
    }
}

impl Maker<'_, '_> {
    fn disturb(&mut self, slot: Slot, slots: &[Slot]) -> Option<()> {
        let own = self.values.get(slot)?.owned();
        let of_its_kind = |other: &&Slot| other.variable == slot.variable || slots.len() < 8;
        let other = *self
            .habits
            .any_of(Vec::from_iter(slots.iter().filter(of_its_kind)))?;
        let others = self.values.get(other)?.owned();
        let is_alike = other != slot && self.variable(other).kind == self.variable(slot).kind;
        let item = match (self.habits.below(8), own) {
            (0, _) => return self.redraw(slot, 0),
            (1, _) if is_alike => others,
            (2, own) if is_alike => {
                self.values.set(other, own);
                others
            }
            (3 | 4, Item::Text(text)) => {
                let mut letters = text.into_bytes();
                let [from, to] = [(); 2].map(|()| self.habits.below(letters.len()));
                let letter = *letters.get(from)?;
                match self.habits.below(3) {
                    0 => letters.swap(from, to),
                    1 => letters.insert(to, letter),
                    _ => drop(letters.remove(from)),
                }
                Item::Text(String::from_utf8(letters).ok()?)
            }
            (_, Item::Text(_)) => return self.redraw(slot, 2),
            (_, Item::Number(_)) => return self.redraw(slot, 1),
        };
        self.values.set(slot, item).map(drop)
    }
}
