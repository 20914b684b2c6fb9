//! Changes items until the rules hold. Each change aims at one broken condition, and may break another.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::domain::{Stage, wanted_of, wanted_of_argument};
use super::drawn::drawn;
use super::maker::{Maker, Miss};
use crate::statement::brackets::balance;
use crate::statement::evaluate::{Scope, Value};
use crate::statement::formula::{Expr, Op};
use crate::statement::item::{Item, Slot};
use crate::statement::number::{Bounds, Number};
use crate::statement::values::Values;

const ROUNDS: usize = 12;
/// Of one rule in one round.
const MOST_MENDS: usize = 50_000;
/// Draws for an item that equals another.
const MOST_REDRAWS: u32 = 60;
/// Steps to a free value that cost no work.
const SHORT_WALK: usize = 32;

/// An argument, with the counters at which it stands.
type Term<'e> = (Scope, &'e Expr);

impl Maker<'_, '_> {
    pub fn repair(&mut self, work: &mut Scope) -> Result<(), Miss> {
        for round in 0..=ROUNDS {
            let mut is_sound = true;
            for rule in self.description.binding_rules() {
                let broke = Miss::Broke(rule.source);
                let breaches = work.breaches(&self.values, rule, MOST_MENDS).ok_or(broke)?;
                for counters in breaches {
                    if round == ROUNDS || !self.description.can_change(&rule.condition) {
                        return Err(broke);
                    }
                    let mut scope = work.clone();
                    scope.take_counters(&counters);
                    if scope.keeps(&self.values, rule) == Ok(false) {
                        self.mend(&mut scope, &rule.condition, true, rule.is_whole);
                    }
                    work.spend(work.turns_left() - scope.turns_left() + 10);
                    is_sound = false;
                }
            }
            if is_sound {
                break;
            }
        }
        Ok(())
    }

    /// Only the lists that are drawn from others.
    pub fn repair_drawn_lists(&mut self) {
        let work = &mut Scope::new();
        for rule in self.description.binding_rules() {
            if matches!(rule.condition, Expr::Apply(op, _) if op.is_drawing()) {
                for mut scope in work
                    .breaches(&self.values, rule, MOST_MENDS)
                    .unwrap_or_default()
                {
                    self.mend(&mut scope, &rule.condition, true, rule.is_whole);
                }
            }
        }
    }

    fn terms<'e>(&self, scope: &mut Scope, arguments: &'e [Expr]) -> Vec<Term<'e>> {
        let mut terms = Vec::new();
        let _ = scope.spread(&self.values, arguments, &mut |scope, argument| {
            terms.push((scope.clone(), argument));
            Ok(true)
        });
        terms
    }

    fn any_term<'e>(&mut self, scope: &mut Scope, arguments: &'e [Expr]) -> Option<Term<'e>> {
        let terms = self.terms(scope, arguments);
        self.habits.any_of(terms)
    }

    /// One of the arguments that have an item which may change.
    fn free_argument(&mut self, arguments: &[Expr]) -> Option<usize> {
        let is_free = |argument| self.description.can_change(argument);
        let free = arguments.iter().positions(is_free).collect_vec();
        self.habits.any_of(free)
    }

    /// Moves towards a condition being `wanted`.
    fn mend(&mut self, scope: &mut Scope, expr: &Expr, wanted: bool, is_whole: bool) -> Option<()> {
        let Expr::Apply(op, arguments) = expr else {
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
                let (mut scope, part) = self.any_term(scope, arguments)?;
                self.mend(&mut scope, part, wanted, is_whole)
            }
            (Op::Less | Op::AtMost, _) => {
                let at = self.free_argument(arguments)?;
                let other = Bounds::exactly(scope.number(&self.values, &arguments[1 - at])?);
                let (op, side) = match (op, wanted) {
                    (_, true) => (*op, at),
                    (Op::Less, false) => (Op::AtMost, 1 - at),
                    (_, false) => (Op::Less, 1 - at),
                };
                self.steer(scope, &arguments[at], wanted_of(op, side, other, is_whole))
            }
            (Op::Equal, true) | (Op::Unequal, false) => {
                let at = self.free_argument(arguments)?;
                let other = &mut (scope.clone(), &arguments[1 - at]);
                self.equate(scope, &arguments[at], other)
            }
            (Op::In, true) => {
                let member = &mut self.any_term(scope, &arguments[1..])?;
                self.equate(scope, &arguments[0], member)
            }
            (Op::Balanced, true) => self.edit(scope, &arguments[0], |_, alphabet, letters| {
                balance(letters, alphabet)
            }),
            (op, true) if op.is_drawing() => self.draw_from(scope, *op, arguments),
            (Op::Distinct, true) => self.separate(scope, arguments),
            _ => {
                let at = self.free_argument(arguments)?;
                let boldness = self.habits.below(6) as u32;
                self.change(scope, &arguments[at], boldness)
            }
        }
    }

    /// Replaces those items of the first list that the second does not give.
    fn draw_from(&mut self, scope: &mut Scope, op: Op, lists: &[Expr]) -> Option<()> {
        if !lists[0].is_many() {
            let source = scope.text(&self.values, &lists[1])?.as_bytes().to_vec();
            return self.edit(scope, &lists[0], |maker, _, letters| {
                let is_whole = op == Op::Rearrangement || letters.len() > source.len();
                letters.resize(
                    if is_whole {
                        source.len()
                    } else {
                        letters.len()
                    },
                    0,
                );
                drawn(op, letters, source, false, maker.habits.choices)
            });
        }
        let (description, mut slots) = (self.description, Vec::new());
        let _ = scope.spread(&self.values, &lists[..1], &mut |scope, item| {
            slots.push(self.free_slot(scope, item));
            Ok(true)
        });
        let slots: Vec<Slot> = slots.into_iter().collect::<Option<_>>()?;
        let [mut items, mut source] = [0, 1].map(|at| {
            let items = scope.sequence(&self.values, &lists[at]).unwrap_or_default();
            items.iter().filter_map(Value::item).collect_vec()
        });
        let first = *slots.first()?;
        let own = description.domain(&Values::new(description), first, 0, Stage::Ahead);
        source.retain(|item| item.number().is_none_or(|it| own.bounds.contains(it)));
        let order = self.variable(first).order;
        let must_differ =
            order.is_some_and(|it| it.is_strict) || description.must_differ(first.variable);
        drawn(op, &mut items, source, must_differ, self.habits.choices)?;
        if let Some(order) = order.filter(|_| op != Op::Subsequence) {
            items.sort_unstable_by(|a, b| if order.is_falling { b.cmp(a) } else { a.cmp(b) });
        }
        slots
            .into_iter()
            .zip(items)
            .try_for_each(|(slot, item)| self.replace(slot, item))
    }

    fn equate(&mut self, scope: &mut Scope, expr: &Expr, (own, other): &mut Term) -> Option<()> {
        if let (Expr::Apply(Op::Tuple, parts), Expr::Apply(Op::Tuple, others)) = (expr, *other) {
            let mut pairs = parts.iter().zip(others);
            return pairs.try_for_each(|(a, b)| self.equate(scope, a, &mut (own.clone(), b)));
        }
        match (own.evaluate(&self.values, other).ok()?.item()?, expr) {
            (Item::Number(number), _) => self.steer(scope, expr, Bounds::exactly(number)),
            (Item::Text(letter), Expr::Apply(Op::Letter, of)) => {
                self.set_letter(scope, of, Some(letter.bytes().next()?))
            }
            (text, expr) => self.replace(self.free_slot(scope, expr)?, text),
        }
    }

    /// `of` are a string and a place in it. Without a `letter`, one is drawn.
    fn set_letter(&mut self, scope: &mut Scope, of: &[Expr], letter: Option<u8>) -> Option<()> {
        let place = usize::try_from(scope.index(&self.values, &of[1]).ok()? - 1).ok()?;
        self.edit(scope, &of[0], |maker, alphabet, letters| {
            *letters.get_mut(place)? =
                letter.unwrap_or_else(|| maker.habits.choices.pick(alphabet));
            Some(())
        })
    }

    fn replace(&mut self, slot: Slot, item: Item) -> Option<()> {
        self.values.set(slot, item).map(drop)
    }

    fn free_slot(&self, scope: &mut Scope, expr: &Expr) -> Option<Slot> {
        let Expr::Variable(id, indexes) = expr else {
            return None;
        };
        let slot = scope.slot(&self.values, *id, indexes).ok()?;
        (!self.variable(slot).shapes_layout && self.values.get(slot).is_some()).then_some(slot)
    }

    /// Changes a string, whose alphabet `change` is told.
    fn edit(
        &mut self,
        scope: &mut Scope,
        string: &Expr,
        change: impl FnOnce(&mut Self, &[u8], &mut Vec<u8>) -> Option<()>,
    ) -> Option<()> {
        let slot = self.free_slot(scope, string)?;
        let mut letters = self.values.get(slot)?.text()?.as_bytes().to_vec();
        let domain = self.domain(slot, Stage::Whole);
        let spelt = domain
            .options
            .iter()
            .flatten()
            .filter_map(|it| it.borrowed().text());
        let alphabet = domain
            .letters
            .unwrap_or_else(|| spelt.flat_map(str::bytes).collect());
        (!alphabet.is_empty()).then(|| change(self, &alphabet, &mut letters))??;
        self.replace(slot, Item::Text(String::from_utf8(letters).ok()?))
    }

    /// Moves the value of `expr` into `wanted`, or as near as the other rules let it.
    fn steer(&mut self, scope: &mut Scope, expr: &Expr, wanted: Bounds) -> Option<()> {
        let Expr::Apply(op, arguments) = expr else {
            return self.steer_item(self.free_slot(scope, expr)?, wanted);
        };
        let nearest = wanted.nearest(scope.number(&self.values, expr).unwrap_or(Number::ZERO));
        match op {
            Op::Add => self.steer_sum(scope, arguments, wanted),
            Op::Holds => self.mend(scope, &arguments[0], nearest > Number::ZERO, true),
            Op::Count => {
                let part = scope.text(&self.values, &arguments[1])?.as_bytes().to_vec();
                let count = usize::try_from(nearest.ceil()).unwrap_or(0);
                self.edit(
                    scope,
                    &arguments[0],
                    |maker, alphabet, letters| match part[..] {
                        [letter] => maker.set_count(alphabet, letters, letter, count),
                        _ => maker.set_count_of_word(alphabet, letters, &part, count),
                    },
                )
            }
            Op::Length => {
                let length = usize::try_from(nearest.ceil()).unwrap_or(0);
                self.edit(scope, &arguments[0], |maker, alphabet, letters| {
                    let added = length.saturating_sub(letters.len());
                    maker.take_items(added as u64).ok()?;
                    letters.resize_with(length, || maker.habits.letter(alphabet));
                    Some(())
                })
            }
            Op::Remainder => {
                let [now, modulus] = [0, 1].map(|at| scope.number(&self.values, &arguments[at]));
                let base = now?
                    .minus(scope.number(&self.values, expr)?)?
                    .plus(nearest)?;
                let step = modulus?.times(self.habits.choices.pick(&[0, 0, 1, -1]).into())?;
                self.steer(scope, &arguments[0], Bounds::exactly(base.plus(step)?))
            }
            Op::Abs => {
                let mut wanted = wanted.and(Bounds::NOT_NEGATIVE);
                if !self.habits.one_in(2) {
                    wanted = wanted.negated();
                }
                self.steer(scope, &arguments[0], wanted)
            }
            Op::Min | Op::Max => {
                let (mut scope, term) = self.any_term(scope, arguments)?;
                self.steer(&mut scope, term, wanted)
            }
            _ => {
                let at = self.free_argument(arguments)?;
                let others = |other: &Expr| Bounds::around(scope.number(&self.values, other));
                match wanted_of_argument(*op, arguments, at, wanted, others) {
                    Bounds::ANY => self.change(scope, &arguments[at], 0),
                    wanted => self.steer(scope, &arguments[at], wanted),
                }
            }
        }
    }

    fn steer_item(&mut self, slot: Slot, wanted: Bounds) -> Option<()> {
        let places = self.variable(slot).places();
        let mut domain = self.domain(slot, Stage::Whole);
        let both = domain.bounds.and(wanted);
        domain.bounds = match both.units(places) {
            [Some(low), Some(high)] if low > high => {
                let (low, high) = domain.ends(places);
                let aim = wanted.nearest(self.values.get(slot)?.number()?);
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
        self.replace(slot, item)
    }

    /// The terms first share the change, and then each takes what it can of the rest.
    fn steer_sum(&mut self, scope: &mut Scope, arguments: &[Expr], wanted: Bounds) -> Option<()> {
        let mut terms = self.terms(scope, arguments);
        self.habits.choices.shuffle(&mut terms);
        let numbers = terms.iter_mut();
        let mut numbers = numbers.filter_map(|(scope, term)| scope.number(&self.values, term));
        let mut sum = numbers.try_fold(Number::ZERO, Number::plus)?;
        let count = terms.len();
        let is_greedy = count < 2 || self.habits.one_in(3);
        for is_sharing in [true, false].into_iter().skip(usize::from(is_greedy)) {
            for (done, (scope, term)) in terms.iter_mut().enumerate() {
                let missing = wanted.nearest(sum).minus(sum)?;
                if missing.is_zero() {
                    return Some(());
                }
                let before = scope.number(&self.values, term);
                let Some(before) = before.filter(|_| !term.is_literal()) else {
                    continue;
                };
                let percent = (count - done) * 50 + self.habits.below((count - done) * 100);
                let share = missing.over((percent as i128 / 100).max(1).into())?;
                let aim = match is_sharing {
                    true if share.floor() == 0 => continue,
                    true => Bounds::exactly(before.plus(share.floor().into())?),
                    false => wanted.plus(Bounds::exactly(before.minus(sum)?)),
                };
                self.steer(scope, term, aim);
                sum = sum.minus(before)?.plus(scope.number(&self.values, term)?)?;
            }
        }
        Some(())
    }

    fn set_count(
        &mut self,
        alphabet: &[u8],
        text: &mut [u8],
        letter: u8,
        count: usize,
    ) -> Option<()> {
        let now = text.iter().filter(|&&other| other == letter).count();
        let may_change = |&own: &u8| (own == letter) == (now > count);
        let mut places = text.iter().positions(may_change).collect_vec();
        self.habits.choices.shuffle(&mut places);
        // What is added in place of one counted letter should not be another.
        places.sort_by_key(|&at| self.description.counted_letters.contains(&text[at]));
        let others = alphabet.iter().copied().filter(|&other| other != letter);
        let others = self.least_counted(others.collect());
        for at in places.into_iter().take(now.abs_diff(count)) {
            text[at] = match now > count {
                true => (!others.is_empty()).then(|| self.habits.letter(&others))?,
                false => letter,
            };
        }
        Some(())
    }

    /// Spoils those that are too many, or writes one more.
    fn set_count_of_word(
        &mut self,
        alphabet: &[u8],
        text: &mut [u8],
        word: &[u8],
        count: usize,
    ) -> Option<()> {
        let others = alphabet.iter().filter(|it| Some(*it) != word.last());
        let (others, mut found) = (others.copied().collect_vec(), 0);
        let starts = (text.len() + 1).checked_sub(word.len())?;
        for at in 0..starts {
            if text[at..].starts_with(word) {
                found += 1;
                if found > count {
                    text[at + word.len() - 1] = *self.habits.any_of(&others)?;
                }
            }
        }
        if found < count && starts > 0 {
            let at = self.habits.below(starts);
            text[at..at + word.len()].copy_from_slice(word);
        }
        Some(())
    }

    /// Draws one item of `expr` again. The higher the `boldness`, the less it keeps to its habit.
    fn change(&mut self, scope: &mut Scope, expr: &Expr, boldness: u32) -> Option<()> {
        match expr {
            Expr::Apply(Op::Letter, of) => self.set_letter(scope, of, None),
            Expr::Apply(_, arguments) => {
                let at = self.free_argument(arguments)?;
                self.change(scope, &arguments[at], boldness)
            }
            Expr::Each(..) => {
                let (mut scope, term) = self.any_term(scope, std::slice::from_ref(expr))?;
                self.change(&mut scope, term, boldness)
            }
            _ => self.redraw(self.free_slot(scope, expr)?, boldness),
        }
    }

    pub fn redraw(&mut self, slot: Slot, boldness: u32) -> Option<()> {
        let domain = self.domain(slot, Stage::Whole);
        let places = self.variable(slot).places();
        let ((low, high), habits) = (domain.ends(places), &mut self.habits);
        let item = match (self.values.get(slot)?, &domain.options) {
            (_, Some(options)) if boldness > 0 && !options.is_empty() => {
                habits.choices.pick(options)
            }
            (Item::Number(number), _) if boldness > 0 && !domain.is_prime && low <= high => {
                let now = number.in_units(places)?.floor().clamp(low, high);
                let width = 1 << boldness.min(100);
                let from = now.saturating_sub(width).max(low);
                let units = habits.even(from, now.saturating_add(width).min(high));
                Item::Number(Number::from_units(units, places))
            }
            (Item::Text(text), None) if boldness > 1 => {
                let (mut text, alphabet) = (text.as_bytes().to_vec(), domain.alphabet()?);
                let at = habits.below(text.len() + usize::from((text.len() as i128) < high));
                text.resize(text.len().max(at + 1), 0);
                text[at] = habits.choices.pick(alphabet);
                Item::Text(String::from_utf8(text).ok()?)
            }
            _ => self.draw(slot, &domain).ok()?,
        };
        self.replace(slot, item)
    }

    /// Makes the arguments differ.
    fn separate(&mut self, scope: &mut Scope, arguments: &[Expr]) -> Option<()> {
        let mut terms = self.terms(scope, arguments);
        // What cannot change keeps its value.
        terms.sort_by_key(|(_, term)| term.first_variable().is_some());
        let step = if self.habits.one_in(2) { -1 } else { 1 };
        let (mut taken, mut next_free) = (BTreeSet::new(), BTreeMap::new());
        if self.habits.choices.chance(2, 3) {
            let fixed = terms.partition_point(|(_, term)| term.first_variable().is_none());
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
                let slot = self.free_slot(term_scope, term).filter(|_| boldness > 0);
                slot.and_then(|slot| self.step_aside(scope, slot, &taken, &mut next_free, step))
                    .or_else(|| self.change(term_scope, term, boldness))?;
            }
        }
        Some(())
    }

    /// Gives an integer the next value that is free, going round at the end of its range.
    fn step_aside(
        &mut self,
        work: &mut Scope,
        slot: Slot,
        taken: &BTreeSet<Vec<Item>>,
        next_free: &mut BTreeMap<i128, i128>,
        step: i128,
    ) -> Option<()> {
        let mut number = self.values.get(slot)?.whole()?;
        let (domain, mut passed) = (self.domain(slot, Stage::Whole), Vec::new());
        let (low, high) = domain.ends(0);
        if domain.options.is_some() || domain.is_prime || !(low..=high).contains(&number) {
            return None;
        }
        while taken.contains(&vec![number.into()]) {
            // Where each item has its own range, the skips of one mislead the next, and walks stay long.
            let has_time = passed.len() < SHORT_WALK || work.spend(1);
            (has_time && passed.len() <= taken.len()).then(|| passed.push(number))?;
            let skip = next_free.get(&number).copied();
            number = match skip.unwrap_or(number.saturating_add(step)) {
                next if next < low => high,
                next if next > high => low,
                next => next,
            };
        }
        next_free.extend(passed.into_iter().map(|passed| (passed, number)));
        self.replace(slot, Item::Number(number.into()))
    }
}

fn owned(value: &Value<'_>) -> Vec<Item> {
    match value {
        Value::Tuple(parts) => parts.iter().flat_map(owned).collect(),
        value => Vec::from_iter(value.item()),
    }
}
