//! The meaning of formulas. The validator is this and nothing more.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::brackets::is_balanced;
use super::components::{Components, is_acyclic};
use super::description::Rule;
use super::formula::{Counter, Counters, Expr, Op, Step, VariableId};
use super::item::{Item, Slot};
use super::number::{Number, is_prime};
use super::values::Values;

/// Turns of all the loops in one check. A rule over pairs would otherwise never end on a large input.
const MOST_TURNS: u64 = 30_000_000;
/// Keeps every index, and the sum of two, in an `i32`.
const MOST_INDEX: i128 = 1 << 29;
/// `before` keeps a sum for each index below its own.
const MOST_SUMS: i32 = 1 << 23;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Value<'a> {
    Truth(bool),
    Number(Number),
    Text(&'a str),
    Tuple(Vec<Value<'a>>),
}

/// Why a formula has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    /// It speaks of an item that the input does not have, or not yet.
    Absent,
    /// It divides by zero, or leaves 128 bits.
    Undefined,
    TooLong,
}

impl<'a> Value<'a> {
    fn number(&self) -> Result<Number, Gap> {
        match self {
            Self::Number(number) => Ok(*number),
            _ => Err(Gap::Undefined),
        }
    }

    fn whole(&self) -> Result<i128, Gap> {
        self.number()?.whole().ok_or(Gap::Undefined)
    }

    fn text(&self) -> Result<&'a str, Gap> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(Gap::Undefined),
        }
    }

    pub fn item(&self) -> Option<Item> {
        match self {
            Self::Number(number) => Some(Item::Number(*number)),
            Self::Text(text) => Some(Item::Text((*text).to_owned())),
            Self::Truth(_) | Self::Tuple(_) => None,
        }
    }

    fn count(count: usize) -> Self {
        Self::Number((count as i128).into())
    }
}

/// Whether a loop goes on.
pub(super) type Turn = Result<bool, Gap>;
/// What a loop does in each turn.
type Body<'a> = &'a mut dyn FnMut(&mut Scope) -> Turn;

/// The counters' values, and how much work is left.
#[derive(Clone)]
pub(super) struct Scope {
    counters: [i32; Counter::COUNT as usize],
    bound: Counters,
    turns_left: u64,
}

impl Scope {
    pub fn new() -> Self {
        Self::within(MOST_TURNS)
    }

    pub fn within(turns: u64) -> Self {
        Self {
            counters: [0; _],
            bound: 0,
            turns_left: turns,
        }
    }

    pub fn turns_left(&self) -> u64 {
        self.turns_left
    }

    pub fn is_spent(&self) -> bool {
        self.turns_left == 0
    }

    /// False once no work is left.
    pub fn spend(&mut self, turns: u64) -> bool {
        self.turns_left = self.turns_left.saturating_sub(turns);
        !self.is_spent()
    }

    pub fn bind(&mut self, counter: Counter, value: i32) {
        self.counters[usize::from(counter.0)] = value;
        self.bound |= counter.bit();
    }

    /// The counters of `other`, with this one's work.
    pub fn take_counters(&mut self, other: &Self) {
        (self.counters, self.bound) = (other.counters, other.bound);
    }

    fn get(&self, counter: Counter) -> Option<i32> {
        (self.bound & counter.bit() != 0).then(|| self.counters[usize::from(counter.0)])
    }

    pub fn number(&mut self, values: &Values, expr: &Expr) -> Option<Number> {
        self.evaluate(values, expr).ok()?.number().ok()
    }

    pub fn text<'a>(&mut self, values: &'a Values, expr: &'a Expr) -> Option<&'a str> {
        self.evaluate(values, expr).ok()?.text().ok()
    }

    pub fn index(&mut self, values: &Values, expr: &Expr) -> Result<i32, Gap> {
        if let Expr::Counter(counter) = expr {
            return self.get(*counter).ok_or(Gap::Absent);
        }
        as_index(self.evaluate(values, expr)?.whole()?).ok_or(Gap::Absent)
    }

    pub fn slot(&mut self, values: &Values, id: VariableId, indexes: &[Expr]) -> Result<Slot, Gap> {
        let mut slot = Slot::new(id, &[]);
        for (place, expr) in slot.index.iter_mut().zip(indexes) {
            *place = self.index(values, expr)?;
        }
        Ok(slot)
    }

    /// Binds the free counters of `indexes` so that they name `slot`, if they can.
    pub fn point_at(&mut self, values: &Values, indexes: &[Expr], slot: Slot) -> bool {
        let places = || indexes.iter().zip(slot.index);
        for (expr, at) in places() {
            if let Some((counter, offset)) = expr.shifted_counter()
                && self.get(counter).is_none()
            {
                self.bind(counter, at.saturating_sub(offset));
            }
        }
        places().all(|(expr, at)| self.index(values, expr) == Ok(at))
    }

    /// Calls `turn` with the steps' counters at each of their values. False if it stopped them.
    fn run(&mut self, values: &Values, steps: &[Step], turn: Body<'_>) -> Turn {
        let Some((step, rest)) = steps.split_first() else {
            return turn(self);
        };
        // An inner loop may reuse an outer one's counter.
        let hidden = (self.bound & step.binds() != 0).then_some(self.counters);
        let bound = self.bound;
        let ended = self.run_step(values, step, &mut |scope| scope.run(values, rest, turn));
        self.bound = bound;
        if let Some(counters) = hidden {
            self.counters = counters;
        }
        ended
    }

    fn run_step(&mut self, values: &Values, step: &Step, turn: Body<'_>) -> Turn {
        let mut goes_on = |scope: &mut Self| {
            scope.spend(1).then_some(()).ok_or(Gap::TooLong)?;
            match turn(scope) {
                Err(Gap::Absent) => Ok(true),
                other => other,
            }
        };
        match step {
            Step::Range(counter, [first, last]) => {
                let mut end = |expr| {
                    let end = self.evaluate(values, expr)?.number()?.floor();
                    as_index(end).ok_or(Gap::TooLong)
                };
                for at in end(first)?..=end(last)? {
                    self.bind(*counter, at);
                    if !goes_on(self)? {
                        return Ok(false);
                    }
                }
            }
            Step::Indexes(counters, variable, indexes) => {
                self.bound &= !counters;
                let known = |expr| self.index(values, expr).ok();
                let prefix = indexes.iter().map_while(known).collect_vec();
                let lead = indexes.len();
                let slots = values.under(*variable, &prefix).map(|(slot, _)| slot);
                for slot in slots.dedup_by(|one, next| one.index[..lead] == next.index[..lead]) {
                    self.bound &= !counters;
                    if self.point_at(values, indexes, slot) && !goes_on(self)? {
                        return Ok(false);
                    }
                }
            }
            Step::Implied(_) => return Err(Gap::Undefined),
        }
        Ok(true)
    }

    /// Calls `turn` on each argument, and on each of the many that an [`Expr::Each`] stands for.
    pub fn spread<'a>(
        &mut self,
        values: &Values,
        arguments: &'a [Expr],
        turn: &mut dyn FnMut(&mut Self, &'a Expr) -> Turn,
    ) -> Turn {
        for argument in arguments {
            let goes_on = match argument {
                Expr::Each(steps, body) => self.run(values, steps, &mut |scope| {
                    scope.spread(values, std::slice::from_ref(body), turn)
                })?,
                argument => turn(self, argument)?,
            };
            if !goes_on {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `test` is true of the values of all the arguments.
    fn all<'a>(
        &mut self,
        values: &'a Values,
        arguments: &'a [Expr],
        mut test: impl FnMut(Value<'a>) -> Turn,
    ) -> Turn {
        self.spread(values, arguments, &mut |scope, argument| {
            test(scope.evaluate(values, argument)?)
        })
    }

    fn listed<'a>(
        &mut self,
        values: &'a Values,
        arguments: &'a [Expr],
    ) -> Result<Vec<Value<'a>>, Gap> {
        let mut all = Vec::new();
        self.all(values, arguments, |value| {
            all.push(value);
            Ok(true)
        })?;
        Ok(all)
    }

    /// The items of a list, or the letters of a string.
    pub fn sequence<'a>(
        &mut self,
        values: &'a Values,
        of: &'a Expr,
    ) -> Result<Vec<Value<'a>>, Gap> {
        if of.is_many() {
            return self.listed(values, std::slice::from_ref(of));
        }
        let letters = self.evaluate(values, of)?.text()?.split_inclusive(|_| true);
        Ok(letters.map(Value::Text).collect())
    }

    pub fn holds(&mut self, values: &Values, condition: &Expr) -> Turn {
        Ok(self.evaluate(values, condition)? == Value::Truth(true))
    }

    pub fn all_hold(&mut self, values: &Values, conditions: &[Expr]) -> Turn {
        self.all(values, conditions, |value| Ok(value == Value::Truth(true)))
    }

    /// Whether the rule holds for the counters as they stand. What is undefined does not.
    pub fn keeps(&mut self, values: &Values, rule: &Rule) -> Turn {
        let mut holds =
            || Ok(!self.all_hold(values, &rule.guard)? || self.holds(values, &rule.condition)?);
        match holds() {
            Err(Gap::Undefined) => Ok(false),
            other => other,
        }
    }

    /// The counters at which the rule is broken, up to `most` times. `None` if there is no work
    /// left to find out.
    pub fn breaches(&mut self, values: &Values, rule: &Rule, most: usize) -> Option<Vec<Self>> {
        let mut breaches = Vec::new();
        // This saves going through all pairs of two lists.
        let set = |id| BTreeSet::from_iter(values.items(id));
        if rule
            .disjoint_lists()
            .is_some_and(|[a, b]| set(a).is_disjoint(&set(b)))
        {
            return Some(breaches);
        }
        let ended = self.run(values, &rule.steps, &mut |scope| {
            if !scope.keeps(values, rule)? {
                breaches.push(scope.clone());
            }
            Ok(breaches.len() < most)
        });
        matches!(ended, Ok(_) | Err(Gap::Absent)).then_some(breaches)
    }

    pub fn evaluate<'a>(&mut self, values: &'a Values, expr: &'a Expr) -> Result<Value<'a>, Gap> {
        match expr {
            Expr::Number(number) => Ok(Value::Number(*number)),
            Expr::Text(text) => Ok(Value::Text(text)),
            Expr::Counter(counter) => {
                let value = self.get(*counter).ok_or(Gap::Absent)?;
                Ok(Value::Number(i128::from(value).into()))
            }
            Expr::Variable(id, indexes) => {
                let slot = self.slot(values, *id, indexes)?;
                Ok(match values.get(slot).ok_or(Gap::Absent)? {
                    Item::Number(number) => Value::Number(number),
                    Item::Text(text) => Value::Text(text),
                })
            }
            Expr::Apply(op, arguments) => self.apply(values, *op, arguments),
            Expr::Each(..) => Err(Gap::Undefined),
        }
    }

    fn apply<'a>(
        &mut self,
        values: &'a Values,
        op: Op,
        arguments: &'a [Expr],
    ) -> Result<Value<'a>, Gap> {
        let mut argument = |at: usize| self.evaluate(values, &arguments[at]);
        let truth = match op {
            Op::Negate => return Ok(Value::Number(argument(0)?.number()?.negated())),
            Op::Abs => return Ok(Value::Number(argument(0)?.number()?.abs())),
            Op::Floor => return Ok(Value::Number(argument(0)?.number()?.floor().into())),
            Op::Length => return Ok(Value::count(argument(0)?.text()?.len())),
            Op::Letter => {
                let (text, place) = (argument(0)?.text()?, argument(1)?.whole()?);
                let letter = usize::try_from(place).ok();
                let letter = letter.and_then(|place| text.get(place.checked_sub(1)?..place));
                return letter.map(Value::Text).ok_or(Gap::Absent);
            }
            Op::Count => {
                let (text, part) = (argument(0)?.text()?, argument(1)?.text()?);
                return Ok(Value::count(text.matches(part).count()));
            }
            Op::Holds => return Ok(Value::count(self.holds(values, &arguments[0])?.into())),
            Op::Tuple => {
                let parts = (0..arguments.len()).map(argument);
                return parts.collect::<Result<_, _>>().map(Value::Tuple);
            }
            Op::Less => argument(0)? < argument(1)?,
            Op::AtMost => argument(0)? <= argument(1)?,
            Op::Equal => argument(0)? == argument(1)?,
            Op::Unequal => argument(0)? != argument(1)?,
            Op::In => {
                let wanted = argument(0)?;
                !self.all(values, &arguments[1..], |member| Ok(member != wanted))?
            }
            Op::Letters => {
                let (text, letters) = (argument(0)?.text()?, argument(1)?.text()?);
                text.bytes().all(|byte| letters.as_bytes().contains(&byte))
            }
            Op::Prime => is_prime(argument(0)?.whole()?).ok_or(Gap::Undefined)?,
            Op::Distinct => {
                let mut all = self.listed(values, arguments)?;
                all.sort_unstable();
                all.windows(2).all(|pair| pair[0] != pair[1])
            }
            Op::Connected => self.is_connected(values, arguments)?,
            Op::Acyclic => is_acyclic(&self.edges(values, arguments)?),
            Op::Forest => {
                let mut parts = Components::default();
                self.edges(values, arguments)?
                    .into_iter()
                    .all(|ends| parts.join(ends))
            }
            Op::Balanced => is_balanced(argument(0)?.text()?.as_bytes()),
            Op::Among | Op::Subsequence | Op::Rearrangement => {
                self.is_drawn(values, op, arguments)?
            }
            Op::Before => return self.sum_before(values, arguments).map(Value::Number),
            Op::And => self.all_hold(values, arguments)?,
            Op::Or => !self.all(values, arguments, |value| Ok(value != Value::Truth(true)))?,
            Op::Not => !self.holds(values, &arguments[0])?,
            Op::Implies => {
                !self.holds(values, &arguments[0])? || self.holds(values, &arguments[1])?
            }
            Op::Every | Op::Declare(_) => return Err(Gap::Undefined),
            arithmetic => return self.fold(values, arithmetic, arguments).map(Value::Number),
        };
        Ok(Value::Truth(truth))
    }

    fn fold(&mut self, values: &Values, op: Op, arguments: &[Expr]) -> Result<Number, Gap> {
        let mut result: Option<Number> = None;
        self.all(values, arguments, |value| {
            let number = value.number()?;
            let next = result.map_or(Some(number), |result| op.on_numbers(result, number));
            result = Some(next.ok_or(Gap::Undefined)?);
            Ok(true)
        })?;
        let of_nothing = match op {
            Op::Add => Some(Number::ZERO),
            Op::Multiply => Some(Number::ONE),
            _ => None,
        };
        result.or(of_nothing).ok_or(Gap::Absent)
    }

    fn is_connected(&mut self, values: &Values, arguments: &[Expr]) -> Turn {
        let first = self.evaluate(values, &arguments[0])?.whole()?;
        let last = self.evaluate(values, &arguments[1])?.whole()?;
        let (edges, mut parts) = (self.edges(values, &arguments[2..])?, Components::default());
        let are_vertices = edges
            .iter()
            .flatten()
            .all(|end| (first..=last).contains(end));
        let joins = edges.into_iter().filter(|&ends| parts.join(ends)).count();
        Ok(are_vertices && joins as i128 >= last.saturating_sub(first))
    }

    fn edges(&mut self, values: &Values, arguments: &[Expr]) -> Result<Vec<[i128; 2]>, Gap> {
        let mut edges = Vec::new();
        self.all(values, arguments, |edge| {
            let Value::Tuple(ends) = edge else {
                return Err(Gap::Undefined);
            };
            edges.push([ends[0].whole()?, ends[1].whole()?]);
            Ok(true)
        })?;
        Ok(edges)
    }

    fn is_drawn(&mut self, values: &Values, op: Op, lists: &[Expr]) -> Turn {
        let mut drawn = self.sequence(values, &lists[0])?;
        let mut source = self.sequence(values, &lists[1])?;
        if op == Op::Subsequence {
            let mut rest = source.iter();
            return Ok(drawn.iter().all(|item| rest.contains(item)));
        }
        source.sort_unstable();
        drawn.sort_unstable();
        Ok(match op {
            Op::Among => drawn.iter().all(|item| source.binary_search(item).is_ok()),
            _ => drawn == source,
        })
    }

    /// An item that lacks what the term speaks of adds nothing.
    fn sum_before(&mut self, values: &Values, arguments: &[Expr]) -> Result<Number, Gap> {
        let [term, Expr::Counter(counter)] = arguments else {
            return Err(Gap::Undefined);
        };
        let at = self.get(*counter).ok_or(Gap::Absent)?;
        (at < MOST_SUMS).then_some(()).ok_or(Gap::TooLong)?;
        let outer = Counter::all_in(term.free_counters() & !counter.bit());
        let outer: Option<_> = outer.map(|outer| self.get(outer)).collect();
        let sum = values.tallies().sum(
            term,
            *counter,
            outer.ok_or(Gap::Absent)?,
            at,
            |sum, earlier| {
                self.spend(1).then_some(()).ok_or(Gap::TooLong)?;
                self.bind(*counter, earlier);
                match self.evaluate(values, term) {
                    Err(Gap::Absent) => Ok(sum),
                    value => sum.plus(value?.number()?).ok_or(Gap::Undefined),
                }
            },
        );
        self.bind(*counter, at);
        sum
    }
}

fn as_index(number: i128) -> Option<i32> {
    (number.abs() < MOST_INDEX).then_some(number as i32)
}
