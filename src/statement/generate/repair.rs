//! Changes items until the rules hold. Each change aims at one broken condition, and may break another.

use std::collections::{BTreeMap, BTreeSet};

use super::domain::{Domain, item_of, wanted_of, wanted_of_argument};
use super::{Maker, Miss, domain_of, ends};
use crate::statement::description::{Kind, Rule};
use crate::statement::evaluate::{Gap, Scope, Value};
use crate::statement::formula::{Expr, Op};
use crate::statement::number::{Bounds, Number};
use crate::statement::values::{Item, Slot};

const ROUNDS: usize = 12;
/// Of one rule in one round.
const MOST_MENDS: usize = 50_000;
/// Draws for an item that equals another.
const MOST_REDRAWS: u32 = 60;

/// An argument, with the counters at which it stands.
type Term<'e> = (Scope, &'e Expr);

impl<'a> Maker<'a, '_> {
    pub(super) fn repair(&mut self, work: &mut Scope) -> Result<(), Miss> {
        let rules = || self.description.rules.iter().filter(|rule| !rule.is_hint);
        for round in 0..=ROUNDS {
            let mut last_broken = None;
            for rule in rules() {
                let broken = self.broken(rule, work).ok_or(Miss::Broke(rule.source))?;
                last_broken = last_broken.or(Some(rule).filter(|_| !broken.is_empty()));
                let is_free = |id: usize| !self.description.variables[id].shapes_layout;
                if !broken.is_empty()
                    && (round == ROUNDS || !rule.condition.variables().any(is_free))
                {
                    return Err(Miss::Broke(rule.source));
                }
                for counters in broken {
                    let mut scope = work.clone();
                    scope.take_counters(&counters);
                    if scope.keeps(&self.values, rule) == Ok(false) {
                        self.mend(&mut scope, &rule.condition, true, rule.is_whole);
                    }
                    scope.take_counters(work);
                    *work = scope;
                    work.spend(10);
                }
            }
            if last_broken.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// The counters at which the rule is broken. `None` if there is no work left to find out.
    fn broken(&self, rule: &Rule, work: &mut Scope) -> Option<Vec<Scope>> {
        let mut broken = Vec::new();
        if rule.plainly_holds(&self.values) {
            return Some(broken);
        }
        let ended = work.run(&self.values, &rule.steps, &mut |scope| {
            if !scope.keeps(&self.values, rule)? {
                broken.push(scope.clone());
            }
            Ok(broken.len() < MOST_MENDS)
        });
        matches!(ended, Ok(_) | Err(Gap::Absent)).then_some(broken)
    }

    fn terms<'e>(&self, scope: &mut Scope, arguments: &'e [Expr]) -> Vec<Term<'e>> {
        let mut terms = Vec::new();
        let _ = scope.spread(&self.values, arguments, &mut |scope, argument| {
            terms.push((scope.clone(), argument));
            Ok(true)
        });
        terms
    }

    fn number_of(&self, scope: &mut Scope, expr: &Expr) -> Option<Number> {
        scope.evaluate(&self.values, expr).ok()?.number().ok()
    }

    /// One of the arguments that have an item which may change.
    fn free_argument(&mut self, arguments: &[Expr]) -> Option<usize> {
        let is_free = |at: &usize| {
            arguments[*at]
                .variables()
                .any(|id| !self.description.variables[id].shapes_layout)
        };
        let free: Vec<usize> = (0..arguments.len()).filter(is_free).collect();
        free.get(self.habits.below(free.len())).copied()
    }

    /// Moves towards `condition` being `wanted`.
    fn mend(
        &mut self,
        scope: &mut Scope,
        condition: &Expr,
        wanted: bool,
        is_whole: bool,
    ) -> Option<()> {
        let Expr::Apply(op, arguments) = condition else {
            return None;
        };
        match (op, wanted) {
            (Op::Not, _) => self.mend(scope, &arguments[0], !wanted, is_whole),
            (Op::Implies, true) => self.mend(scope, &arguments[1], true, is_whole),
            (Op::And, true) | (Op::Or, false) => {
                for (mut scope, part) in self.terms(scope, arguments) {
                    if scope.holds(&self.values, part) == Ok(!wanted) {
                        self.mend(&mut scope, part, wanted, is_whole);
                    }
                }
                Some(())
            }
            (Op::Or, true) | (Op::And, false) => {
                let mut terms = self.terms(scope, arguments);
                let at = self.habits.below(terms.len());
                let (scope, part) = terms.get_mut(at)?;
                self.mend(scope, part, wanted, is_whole)
            }
            (Op::Less | Op::AtMost, _) => {
                let at = self.free_argument(arguments)?;
                let other = Bounds::exactly(self.number_of(scope, &arguments[1 - at])?);
                let opposite = if *op == Op::Less {
                    Op::AtMost
                } else {
                    Op::Less
                };
                let (op, side) = if wanted {
                    (*op, at)
                } else {
                    (opposite, 1 - at)
                };
                self.steer(scope, &arguments[at], wanted_of(op, side, other, is_whole))
            }
            (Op::Equal, true) | (Op::Unequal, false) => {
                let at = self.free_argument(arguments)?;
                self.equate(
                    scope,
                    &arguments[at],
                    &mut scope.clone(),
                    &arguments[1 - at],
                )
            }
            (Op::In, true) => {
                let mut members = self.terms(scope, &arguments[1..]);
                let at = self.habits.below(members.len());
                let (own, member) = members.get_mut(at)?;
                self.equate(scope, &arguments[0], own, member)
            }
            (Op::Distinct, true) => self.separate(scope, arguments),
            _ => {
                let at = self.free_argument(arguments)?;
                let boldness = self.habits.below(6) as u32;
                self.change(scope, &arguments[at], boldness)
            }
        }
    }

    fn equate(
        &mut self,
        scope: &mut Scope,
        expr: &Expr,
        own: &mut Scope,
        other: &Expr,
    ) -> Option<()> {
        if let (Some(parts), Some(others)) =
            (expr.arguments_of(Op::Tuple), other.arguments_of(Op::Tuple))
        {
            return parts
                .iter()
                .zip(others)
                .try_for_each(|(part, other)| self.equate(scope, part, own, other));
        }
        match (item_of(&own.evaluate(&self.values, other).ok()?)?, expr) {
            (Item::Number(number), _) => self.steer(scope, expr, Bounds::exactly(number)),
            (Item::Text(letter), Expr::Apply(Op::Letter, of)) => {
                let place = usize::try_from(scope.index(&self.values, &of[1]).ok()? - 1).ok()?;
                self.edit(scope, &of[0], |_, _, letters| {
                    *letters.get_mut(place)? = *letter.as_bytes().first()?;
                    Some(())
                })
            }
            (text, expr) => {
                let slot = self.free_slot(scope, expr)?;
                self.values.set(slot, text).map(drop)
            }
        }
    }

    fn free_slot(&self, scope: &mut Scope, expr: &Expr) -> Option<Slot> {
        let Expr::Variable(id, indexes) = expr else {
            return None;
        };
        let slot = scope.slot(&self.values, *id, indexes).ok()?;
        (!self.description.variables[*id].shapes_layout && self.values.get(slot).is_some())
            .then_some(slot)
    }

    fn domain(&mut self, slot: Slot) -> Domain {
        let branch = self.branch(slot);
        domain_of(self.description, &self.values, slot, branch)
    }

    /// Changes a string, whose alphabet `change` is told.
    fn edit(
        &mut self,
        scope: &mut Scope,
        string: &Expr,
        change: impl FnOnce(&mut Self, &[u8], &mut Vec<u8>) -> Option<()>,
    ) -> Option<()> {
        let slot = self.free_slot(scope, string)?;
        let mut letters = self
            .values
            .get(slot)?
            .value()
            .text()
            .ok()?
            .as_bytes()
            .to_vec();
        let domain = self.domain(slot);
        let spelt = domain
            .options
            .iter()
            .flatten()
            .filter_map(|option| option.value().text().ok());
        let alphabet = domain
            .letters
            .clone()
            .unwrap_or_else(|| spelt.flat_map(str::bytes).collect());
        change(
            self,
            Some(&alphabet[..]).filter(|letters| !letters.is_empty())?,
            &mut letters,
        )?;
        self.values
            .set(slot, Item::Text(String::from_utf8(letters).ok()?))
            .map(drop)
    }

    /// Moves the value of `expr` into `wanted`, or as near as the other rules let it.
    fn steer(&mut self, scope: &mut Scope, expr: &Expr, wanted: Bounds) -> Option<()> {
        let Expr::Apply(op, arguments) = expr else {
            return self.steer_item(self.free_slot(scope, expr)?, wanted);
        };
        let nearest = wanted.nearest(self.number_of(scope, expr).unwrap_or(Number::ZERO));
        match op {
            Op::Add => self.steer_sum(scope, arguments, wanted),
            Op::Holds => self.mend(scope, &arguments[0], nearest > Number::ZERO, true),
            Op::Count => {
                let letter = *scope
                    .evaluate(&self.values, &arguments[1])
                    .ok()?
                    .text()
                    .ok()?
                    .as_bytes()
                    .first()?;
                let count = usize::try_from(nearest.ceil()).unwrap_or(0);
                self.edit(scope, &arguments[0], |maker, alphabet, letters| {
                    maker.set_count(alphabet, letters, letter, count)
                })
            }
            Op::Length => {
                let length = usize::try_from(nearest.ceil()).unwrap_or(0);
                self.edit(scope, &arguments[0], |maker, alphabet, letters| {
                    maker
                        .take_items(length.saturating_sub(letters.len()) as u64)
                        .ok()?;
                    letters.resize_with(length, || maker.habits.letter(alphabet));
                    Some(())
                })
            }
            Op::Remainder => {
                let [now, modulus] = [0, 1].map(|at| self.number_of(scope, &arguments[at]));
                let base = now?.minus(self.number_of(scope, expr)?)?.plus(nearest)?;
                let step = modulus?.times(self.habits.choices.pick(&[0, 0, 1, -1]).into())?;
                self.steer(scope, &arguments[0], Bounds::exactly(base.plus(step)?))
            }
            Op::Abs if self.habits.choices.chance(1, 2) => {
                self.steer(scope, &arguments[0], wanted.and(Bounds::NOT_NEGATIVE))
            }
            Op::Abs => self.steer(
                scope,
                &arguments[0],
                wanted.and(Bounds::NOT_NEGATIVE).negated(),
            ),
            Op::Min | Op::Max => {
                let mut terms = self.terms(scope, arguments);
                let at = self.habits.below(terms.len());
                let (scope, term) = terms.get_mut(at)?;
                self.steer(scope, term, wanted)
            }
            _ => {
                let at = self.free_argument(arguments)?;
                let others = |other: usize| {
                    self.number_of(scope, &arguments[other])
                        .map_or(Bounds::ANY, Bounds::exactly)
                };
                match wanted_of_argument(*op, arguments.len(), at, wanted, others) {
                    Bounds::ANY => self.change(scope, &arguments[at], 0),
                    wanted => self.steer(scope, &arguments[at], wanted),
                }
            }
        }
    }

    fn steer_item(&mut self, slot: Slot, wanted: Bounds) -> Option<()> {
        let places = self.description.variables[slot.variable].kind.places();
        let mut domain = self.domain(slot);
        let both = domain.bounds.and(wanted);
        domain.bounds = match both.units(places) {
            (Some(low), Some(high)) if low > high => {
                let (low, high) = ends(&domain, places);
                let aim = wanted.nearest(self.values.get(slot)?.value().number().ok()?);
                let aim = aim.in_units(places)?.floor();
                // Where the rules contradict each other, the next round moves the other side.
                let nearest = if low <= high {
                    aim.clamp(low, high)
                } else {
                    self.habits.choices.pick(&[low, high])
                };
                Bounds::exactly(Number::from_units(nearest, places))
            }
            _ => both,
        };
        let item = self.draw(slot, &domain).ok()?;
        self.values.set(slot, item).map(drop)
    }

    /// The terms first share the change, and then each takes what it can of the rest.
    fn steer_sum(&mut self, scope: &mut Scope, arguments: &[Expr], wanted: Bounds) -> Option<()> {
        let mut terms = self.terms(scope, arguments);
        self.habits.choices.shuffle(&mut terms);
        let mut numbers = terms
            .iter_mut()
            .filter_map(|(scope, term)| self.number_of(scope, term));
        let mut sum = numbers.try_fold(Number::ZERO, Number::plus)?;
        let count = terms.len();
        for is_sharing in [true, false]
            .into_iter()
            .skip(usize::from(count < 2 || self.habits.choices.chance(1, 3)))
        {
            for (done, (scope, term)) in terms.iter_mut().enumerate() {
                let missing = wanted.nearest(sum).minus(sum)?;
                if missing.is_zero() {
                    return Some(());
                }
                let Some(before) = self.number_of(scope, term).filter(|_| !term.is_literal())
                else {
                    continue;
                };
                let share = missing.over(
                    (((count - done) * 50 + self.habits.below((count - done) * 100)) as i128 / 100)
                        .max(1)
                        .into(),
                )?;
                let aim = match is_sharing {
                    true if share.floor() == 0 => continue,
                    true => Bounds::exactly(before.plus(share.floor().into())?),
                    false => wanted.plus(Bounds::exactly(before.minus(sum)?)),
                };
                self.steer(scope, term, aim);
                sum = sum.minus(before)?.plus(self.number_of(scope, term)?)?;
            }
        }
        Some(())
    }

    fn set_count(
        &mut self,
        alphabet: &[u8],
        letters: &mut [u8],
        letter: u8,
        count: usize,
    ) -> Option<()> {
        let now = letters.iter().filter(|&&other| other == letter).count();
        let mut places: Vec<usize> = (0..letters.len())
            .filter(|&at| (letters[at] == letter) == (now > count))
            .collect();
        self.habits.choices.shuffle(&mut places);
        // What is added in place of one counted letter should not be another.
        let is_counted = |other: &u8| self.description.counted_letters.contains(other);
        places.sort_by_key(|&at| is_counted(&letters[at]));
        let mut others: Vec<u8> = alphabet
            .iter()
            .copied()
            .filter(|&other| other != letter)
            .collect();
        if !others.iter().all(is_counted) {
            others.retain(|other| !is_counted(other));
        }
        for at in places.into_iter().take(now.abs_diff(count)) {
            letters[at] = if now > count {
                self.habits
                    .letter(Some(&others[..]).filter(|others| !others.is_empty())?)
            } else {
                letter
            };
        }
        Some(())
    }

    /// Draws one item of `expr` again. The higher the `boldness`, the less it keeps to its habit.
    fn change(&mut self, scope: &mut Scope, expr: &Expr, boldness: u32) -> Option<()> {
        match expr {
            Expr::Apply(Op::Letter, of) => {
                let place = usize::try_from(scope.index(&self.values, &of[1]).ok()? - 1).ok()?;
                self.edit(scope, &of[0], |maker, alphabet, letters| {
                    *letters.get_mut(place)? = maker.habits.choices.pick(alphabet);
                    Some(())
                })
            }
            Expr::Apply(_, arguments) => {
                let at = self.free_argument(arguments)?;
                self.change(scope, &arguments[at], boldness)
            }
            Expr::Each(..) => {
                let mut terms = self.terms(scope, std::slice::from_ref(expr));
                let at = self.habits.below(terms.len());
                let (scope, term) = terms.get_mut(at)?;
                self.change(scope, term, boldness)
            }
            _ => self.redraw(self.free_slot(scope, expr)?, boldness),
        }
    }

    pub(super) fn redraw(&mut self, slot: Slot, boldness: u32) -> Option<()> {
        let (domain, kind) = (
            self.domain(slot),
            self.description.variables[slot.variable].kind,
        );
        let (low, high) = ends(&domain, kind.places());
        let item = match (self.values.get(slot)?, &domain.options) {
            (_, Some(options)) if boldness > 0 && !options.is_empty() => {
                self.habits.choices.pick(options)
            }
            (Item::Number(number), _) if boldness > 0 && !domain.is_prime && low <= high => {
                let (now, width) = (
                    number.in_units(kind.places())?.floor().clamp(low, high),
                    1 << boldness.min(100),
                );
                let units = self.habits.even(
                    now.saturating_sub(width).max(low),
                    now.saturating_add(width).min(high),
                );
                Item::Number(Number::from_units(units, kind.places()))
            }
            (Item::Text(text), None) if boldness > 1 && kind == Kind::Text => {
                let (mut text, alphabet) = (
                    text.clone().into_bytes(),
                    domain.letters.filter(|letters| !letters.is_empty())?,
                );
                let at = self
                    .habits
                    .below(text.len() + usize::from((text.len() as i128) < high));
                text.resize(text.len().max(at + 1), 0);
                text[at] = self.habits.choices.pick(&alphabet);
                Item::Text(String::from_utf8(text).ok()?)
            }
            _ => self.draw(slot, &domain).ok()?,
        };
        self.values.set(slot, item).map(drop)
    }

    /// Makes the arguments differ.
    fn separate(&mut self, scope: &mut Scope, arguments: &[Expr]) -> Option<()> {
        let mut terms = self.terms(scope, arguments);
        // What cannot change keeps its value.
        terms.sort_by_key(|(_, term)| term.variables().next().is_some());
        let is_falling = self.habits.choices.chance(1, 2);
        let (mut taken, mut next_free) = (BTreeSet::new(), BTreeMap::new());
        if self.habits.choices.chance(2, 3) {
            let fixed = terms
                .iter()
                .take_while(|(_, term)| term.variables().next().is_none())
                .count();
            self.habits.choices.shuffle(&mut terms[fixed..]);
        }
        for (term_scope, term) in &mut terms {
            for boldness in 0.. {
                let Ok(value) = term_scope.evaluate(&self.values, term) else {
                    break;
                };
                if taken.insert(owned(&value)) {
                    break;
                }
                (boldness < MOST_REDRAWS && scope.spend(5)).then_some(())?;
                match self.free_slot(term_scope, term).filter(|_| boldness > 0) {
                    Some(slot)
                        if self
                            .step_aside(slot, &taken, &mut next_free, is_falling)
                            .is_some() => {}
                    _ => self.change(term_scope, term, boldness)?,
                }
            }
        }
        Some(())
    }

    /// Gives an integer the next value that is free, going round at the end of its range.
    fn step_aside(
        &mut self,
        slot: Slot,
        taken: &BTreeSet<Vec<Item>>,
        next_free: &mut BTreeMap<i128, i128>,
        is_falling: bool,
    ) -> Option<()> {
        let (start, domain) = (self.values.get(slot)?.whole()?, self.domain(slot));
        let (low, high) = ends(&domain, 0);
        let is_plain =
            domain.options.is_none() && !domain.is_prime && (low..=high).contains(&start);
        let mut passed = Vec::new();
        let mut number = Some(start).filter(|_| is_plain)?;
        while taken.contains(&vec![Item::Number(number.into())]) {
            (passed.len() <= taken.len()).then(|| passed.push(number))?;
            let next = if is_falling {
                number - 1
            } else {
                number.saturating_add(1)
            };
            let next = next_free.get(&number).copied().unwrap_or(next);
            number = if next < low {
                high
            } else if next > high {
                low
            } else {
                next
            };
        }
        next_free.extend(passed.into_iter().map(|passed| (passed, number)));
        self.values.set(slot, Item::Number(number.into())).map(drop)
    }
}

fn owned(value: &Value<'_>) -> Vec<Item> {
    match value {
        Value::Tuple(parts) => parts.iter().flat_map(owned).collect(),
        value => Vec::from_iter(item_of(value)),
    }
}
