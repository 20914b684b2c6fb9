//! Makes the cases of a run, which are mostly small, from habits.

use std::ops::Range;

use super::constants::Constants;
use super::domain::Stage;
use super::habits::{Habits, Reach};
use super::maker::{Maker, Miss};
use crate::Choices;
use crate::statement::description::Description;
use crate::statement::evaluate::Scope;
use crate::statement::formula::Expr;
use crate::statement::item::Slot;
use crate::statement::layout::Repeat;
use crate::statement::values::Values;
use crate::statement::walk::{Walker, walk};

/// How often one case is drawn again before it is given up.
const MOST_TRIES: u64 = 20_000;

impl Description {
    /// Case `number` of `seed`. Another `variant` is another case, and each of its `retreats` makes
    /// it smaller. `None` if no try met the rules.
    pub fn generate(
        &self,
        seed: u64,
        number: u64,
        variant: u32,
        retreats: u32,
        constants: &Constants,
    ) -> Option<String> {
        let seed = seed ^ u64::from(variant).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let choices = &mut Choices::seeded(seed, number);
        let mut reach = Reach::new(number, retreats, 3 * Reach::MOST_ITEMS);
        let mut work = Scope::within(20_000_000);
        for tries in 1..=MOST_TRIES {
            match self.attempt(choices, reach, constants, &mut work) {
                Ok(values) => return self.print(&values).map(|it| self.mended(it)),
                Err(_) if work.is_spent() && reach.number > 12 => {
                    (reach.number, work) = (12, Scope::new());
                }
                Err(_) if work.is_spent() => break,
                // The least cases may all be invalid.
                Err(_) if tries % 8 == 0 => {
                    reach.number = reach.number.max((tries / 4).min(40));
                    reach.retreats = reach.retreats.saturating_sub(u32::from(tries % 64 == 0));
                }
                Err(_) => {}
            }
        }
        None
    }

    /// One try, which takes its work from `work`.
    pub(in crate::statement) fn attempt(
        &self,
        choices: &mut Choices<'_>,
        reach: Reach,
        constants: &Constants,
        work: &mut Scope,
    ) -> Result<Values, Miss> {
        let habits = Habits::new(choices, reach, constants);
        // Sizes multiply, or stand in an exponent. A case many times its aim is drawn again, unless
        // the statement allows nothing less.
        let aim = 40 * habits.size as u64 + 4 * self.least_items + 200;
        let mut maker = Maker::new(self, habits, Values::new(self));
        let aim = if self.least_items == 0 { u64::MAX } else { aim };
        let most_items = reach.most_items.min(aim);
        maker.items_left = most_items;
        let made = walk(&self.layout, &mut maker);
        let items = most_items - maker.items_left;
        work.spend(10 + 4 * items);
        made?;
        // A rule over all pairs of items would make a large case cost too much.
        let turns = 20_000 + 60 * items + self.least_items.saturating_pow(2).min(4_000_000);
        let own = &mut Scope::within(turns);
        let repaired = maker.repair(own);
        work.spend(turns - own.turns_left());
        repaired?;
        Ok(maker.values)
    }

    /// After a cut: a list that is drawn from another follows what has become of that.
    pub(in crate::statement) fn with_drawn_lists(&self, values: Values) -> Values {
        let (choices, constants) = (&mut Choices::seeded(0, 0), Constants::default());
        let habits = Habits::new(choices, Reach::new(16, 1, 0), &constants);
        let mut maker = Maker::new(self, habits, values);
        maker.repair_drawn_lists();
        maker.values
    }

    /// A valid input that differs from `values` in a few items.
    pub(in crate::statement) fn vary(
        &self,
        values: Values,
        choices: &mut Choices<'_>,
    ) -> Option<Values> {
        let is_free = |slot: &Slot| !self.variables[slot.variable].shapes_layout;
        let slots: Vec<Slot> = values.all().map(|(slot, _)| slot).filter(is_free).collect();
        let (constants, reach) = (Constants::default(), Reach::new(16, 1, 0));
        let mut maker = Maker::new(self, Habits::new(choices, reach, &constants), values);
        for _ in 0..=maker.habits.below(3) {
            let slot = *maker.habits.any_of(&slots)?;
            maker.redraw(slot, 0);
        }
        maker.repair(&mut Scope::within(100_000)).ok()?;
        Some(maker.values)
    }
}

impl Walker for Maker<'_, '_> {
    type Stop = Miss;

    fn values(&self) -> &Values {
        &self.values
    }

    fn field(&mut self, slot: Slot, _: &[Expr]) -> Result<(), Miss> {
        let domain = self.domain(slot, Stage::SoFar);
        let item = self.draw(slot, &domain)?;
        self.add(slot, item)
    }

    fn list(&mut self, list: &Repeat, items: Range<i32>, scope: &Scope) -> Result<(), Miss> {
        self.take_items(items.len() as u64)?;
        self.plan_graphs(list, items.clone(), scope, None);
        self.plan_orders(list, items, scope);
        Ok(())
    }

    fn misfit(&self, _: &Expr) -> Miss {
        Miss::Misfit
    }
}
