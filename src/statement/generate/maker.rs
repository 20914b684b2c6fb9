//! An input in the making, and the drawing of one of its items.

use std::collections::BTreeMap;

use super::domain::{Domain, Stage};
use super::habits::{Habits, Reach};
use crate::statement::description::{Description, Variable};
use crate::statement::evaluate::Scope;
use crate::statement::formula::{Expr, VariableId};
use crate::statement::item::{Item, Slot};
use crate::statement::number::{Number, first_prime};
use crate::statement::values::Values;

/// Of the values that an item without options tries, when the state forbids its first.
const MOST_KINDS: usize = 10;

/// Why a try gave no input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::statement) enum Miss {
    /// The rule's place in the description's sources.
    Broke(usize),
    TooLarge,
    Misfit,
    NoLetters(VariableId),
    /// A large input's size that was to be fair left too little for a later one.
    Squeezed,
    /// A large input's rules took too long to check, as one over all pairs does.
    TooCostly,
}

pub(super) struct Maker<'a, 'c> {
    pub description: &'a Description,
    pub habits: Habits<'a, 'c>,
    pub values: Values,
    /// Numbers that were drawn together with the rest of their list.
    pub planned: BTreeMap<Slot, i128>,
    pub items_left: u64,
}

impl<'a, 'c> Maker<'a, 'c> {
    pub fn new(description: &'a Description, habits: Habits<'a, 'c>, values: Values) -> Self {
        Self {
            description,
            habits,
            values,
            planned: BTreeMap::new(),
            items_left: Reach::MOST_ITEMS,
        }
    }

    pub fn take_items(&mut self, count: u64) -> Result<(), Miss> {
        self.items_left = self.items_left.checked_sub(count).ok_or(Miss::TooLarge)?;
        Ok(())
    }

    pub fn variable(&self, slot: Slot) -> &'a Variable {
        &self.description.variables[slot.variable]
    }

    /// Of several conditions that are joined by "or", it draws the one that the item sets out to meet.
    pub fn domain(&mut self, slot: Slot, stage: Stage) -> Domain {
        let branch = match self.variable(slot).has_branches {
            true => self.habits.option(slot.variable, 6),
            false => 0,
        };
        self.description.domain(&self.values, slot, branch, stage)
    }

    /// Without those whose counts a rule speaks of, unless that leaves none.
    pub fn least_counted(&self, mut letters: Vec<u8>) -> Vec<u8> {
        let is_counted = |letter: &u8| self.description.counted_letters.contains(letter);
        if !letters.iter().all(is_counted) {
            letters.retain(|letter| !is_counted(letter));
        }
        letters
    }

    /// Adds an item that the input does not have yet.
    pub fn add(&mut self, slot: Slot, item: Item) -> Result<(), Miss> {
        let replaced = self.values.set(slot, item);
        if self.breaks_state(slot) {
            self.choose_again(slot);
        }
        replaced.map_or(Ok(()), |_| Err(Miss::Misfit))
    }

    /// Whether the items before it do not allow it, or leave no value for the rest of its row.
    fn breaks_state(&self, slot: Slot) -> bool {
        let (description, values) = (self.description, &self.values);
        self.variable(slot).state_mentions.iter().any(|mention| {
            let (rule, scope) = (&description.rules[mention.rule], &mut Scope::new());
            if !scope.point_at(values, &mention.indexes, slot) {
                return false;
            }
            let is_kept = scope.keeps(values, rule);
            let has_no_room = |part: &Expr| match part {
                Expr::Variable(id, indexes) => {
                    scope.slot(values, *id, indexes).is_ok_and(|later| {
                        let domain = || description.domain(values, later, 0, Stage::SoFar);
                        values.get(later).is_none() && domain().bounds.is_empty()
                    })
                }
                _ => false,
            };
            is_kept == Ok(false) || is_kept.is_err() && rule.condition.parts().any(has_no_room)
        })
    }

    /// Tries the other values of an item that has few, as the kind of a query has.
    fn choose_again(&mut self, slot: Slot) {
        let (domain, places) = (
            self.domain(slot, Stage::SoFar),
            self.variable(slot).places(),
        );
        let mut others = Vec::from_iter(domain.fitting_options().cloned());
        if others.is_empty() && !self.variable(slot).is_text() {
            let (low, high) = domain.ends(places);
            let numbers = (low..=high)
                .take(MOST_KINDS)
                .map(|it| Number::from_units(it, places));
            others.extend(numbers.map(Item::Number));
        }
        self.habits.choices.shuffle(&mut others);
        for other in others {
            self.values.set(slot, other);
            if !self.breaks_state(slot) {
                return;
            }
        }
    }

    pub fn draw(&mut self, slot: Slot, domain: &Domain) -> Result<Item, Miss> {
        let (id, variable, habits) = (slot.variable, self.variable(slot), &mut self.habits);
        let options: Vec<&Item> = domain.fitting_options().collect();
        if !options.is_empty() {
            return Ok(options[habits.option(id, options.len())].clone());
        }
        let places = variable.places();
        let (low, high) = domain.ends(places);
        let high = high.max(low);
        if variable.is_text() {
            let letters = domain.alphabet().ok_or(Miss::NoLetters(id))?;
            let known = habits.one_in(4).then(|| habits.known_length()).flatten();
            let known = known.filter(|length| (low..=high).contains(length));
            let length = known.unwrap_or_else(|| habits.count(low, high, variable.depth + 1));
            let length = domain.allowed_near(length, 0);
            self.take_items(u64::try_from(length).map_err(|_| Miss::TooLarge)?)?;
            return Ok(Item::Text(self.habits.string(id, letters, length as usize)));
        }
        let mut units = match (self.planned.remove(&slot), variable.size_depth) {
            (Some(planned), _) => planned.clamp(low, high),
            (None, Some(depth)) => habits.count(low, high, depth),
            // So few values are kinds of something.
            (None, None) if variable.depth > 0 && high.abs_diff(low) < 3 => {
                low + habits.option(id, (high - low) as usize + 1) as i128
            }
            (None, None) => habits.number(id, low, high, 10i128.pow(places)),
        };
        if domain.is_prime {
            units = first_prime(units.max(2)..=high, (low.max(2)..units).rev()).unwrap_or(units);
        }
        let units = domain.allowed_near(units, places);
        Ok(Item::Number(Number::from_units(units, places)))
    }
}
