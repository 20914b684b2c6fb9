//! What one item may be, given the values so far.
//!
//! This only guides: it may allow too much or too little, and the rules have the last word.

use crate::statement::description::{Description, Rule};
use crate::statement::evaluate::Scope;
use crate::statement::formula::{Counter, Expr, Op};
use crate::statement::item::{Item, Slot};
use crate::statement::number::{Bounds, Number};
use crate::statement::values::Values;

/// Sums in a bound are worked out up to about this many terms.
const MOST_TURNS: u64 = 100_000;

/// Stands in for a bound that only a later item can give.
const PROVISIONAL_WIDTH: i128 = 20;

#[derive(Clone, Debug, Default)]
pub(in crate::statement) struct Domain {
    /// Of a number, or of a string's length.
    pub bounds: Bounds,
    pub options: Option<Vec<Item>>,
    pub letters: Option<Vec<u8>>,
    pub is_prime: bool,
    /// What it must not be, such as the closer of its list.
    pub banned: Vec<Item>,
    /// A modulus, and the remainder that it must leave.
    pub residue: Option<(i128, i128)>,
}

impl Domain {
    /// In units of the last decimal place, with stand-ins for open ones.
    pub fn ends(&self, places: u32) -> (i128, i128) {
        let width = PROVISIONAL_WIDTH * 10i128.pow(places);
        match self.bounds.units(places) {
            [Some(low), Some(high)] => (low, high),
            [Some(low), None] => (low, low.saturating_add(width)),
            [None, Some(high)] => (high.saturating_sub(width), high),
            [None, None] => (0, width),
        }
    }

    /// Those that lie within the bounds.
    pub fn fitting_options(&self) -> impl Iterator<Item = &Item> {
        let fits = |option: &&Item| option.number().is_none_or(|it| self.bounds.contains(it));
        let options = self.options.iter().flatten().filter(fits);
        options.filter(|option| !self.banned.contains(option))
    }

    /// `units`, or a number or a length next to it that has the right remainder and is not banned.
    pub fn allowed_near(&self, units: i128, places: u32) -> i128 {
        if self.banned.is_empty() && self.residue.is_none() {
            return units;
        }
        let (step, residue) = self.residue.filter(|_| places == 0).unwrap_or((1, 0));
        let base = units.saturating_sub(units.saturating_sub(residue).rem_euclid(step));
        let near = [0, 1, -1, 2, -2].map(|by| base.saturating_add(step.saturating_mul(by)));
        let (low, high) = self.ends(places);
        let is_allowed = |it: &i128| {
            let item = Item::Number(Number::from_units(*it, places));
            (low..=high).contains(it) && !self.banned.contains(&item)
        };
        near.into_iter().find(is_allowed).unwrap_or(units)
    }

    /// `None` if it has no letter.
    pub fn alphabet(&self) -> Option<&[u8]> {
        self.letters.as_deref().filter(|it| !it.is_empty())
    }
}

/// How much of the input there is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::statement) enum Stage {
    Whole,
    /// The items after this one are still to be made, and count with their own bounds.
    SoFar,
    /// The same for one of so many terms, which share alike what a rule allows their sum.
    Term(u64),
    /// This is one of those later items. Others that are not there yet may be anything.
    Ahead,
}

impl Description {
    /// Of conditions that are joined by "or", `branch` picks one.
    pub(in crate::statement) fn domain(
        &self,
        values: &Values,
        slot: Slot,
        branch: usize,
        stage: Stage,
    ) -> Domain {
        let narrowing = Narrowing {
            description: self,
            values,
            slot,
            branch,
            stage,
        };
        narrowing.domain()
    }
}

#[derive(Clone, Copy)]
struct Narrowing<'a> {
    description: &'a Description,
    values: &'a Values,
    slot: Slot,
    branch: usize,
    stage: Stage,
}

impl Narrowing<'_> {
    fn domain(self) -> Domain {
        let variable = &self.description.variables[self.slot.variable];
        let (mut domain, mut as_a_term) = (Domain::default(), Bounds::ANY);
        let mut inherited = None;
        for mention in &variable.mentions {
            let rule = &self.description.rules[mention.rule];
            let scope = &mut Scope::within(MOST_TURNS);
            if scope.point_at(self.values, &mention.indexes, self.slot)
                && scope.all_hold(self.values, &rule.guard) == Ok(true)
            {
                self.narrow(scope, rule, &mention.path, &mut domain, &mut as_a_term);
                inherited = inherited.or_else(|| self.domain_of_source(scope, &rule.condition));
            }
        }
        if let Some(source) = inherited {
            let Bounds { low, high } = domain.bounds;
            domain.bounds = Bounds::new(low.or(source.bounds.low), high.or(source.bounds.high));
            domain.letters = domain.letters.or(source.letters);
            domain.options = domain.options.or(source.options);
        }
        // A bound on a sum bounds its terms only if none is negative, so it is the last resort.
        domain.bounds.high = domain.bounds.high.or(as_a_term.high);
        if let Stage::Term(_) = self.stage {
            domain.bounds = domain.bounds.and(as_a_term);
        }
        if variable.is_text() || variable.shapes_layout && variable.is_size() {
            // Where nothing says so, a list or a string is not taken to be empty.
            let low = domain.bounds.low.unwrap_or(Number::ONE);
            let may_be_empty = !variable.is_text() || variable.is_alone;
            domain.bounds.low = Some(low.max(i128::from(!may_be_empty).into()));
        }
        domain
    }

    /// A list that is drawn from another needs no bounds of its own.
    fn domain_of_source(mut self, scope: &mut Scope, condition: &Expr) -> Option<Domain> {
        let source = match condition {
            Expr::Apply(op, lists) if op.is_drawing() && self.stage != Stage::Ahead => &lists[1],
            _ => return None,
        };
        if let Expr::Text(text) = source {
            return Some(Domain {
                bounds: Bounds::new(None, Some((text.len() as i128).into())),
                letters: Some(text.clone().into_bytes()),
                ..Domain::default()
            });
        }
        let item = source.parts().find(|part| part.variable().is_some())?;
        for counter in Counter::all_in(item.free_counters() & !source.free_counters()) {
            scope.bind(counter, 1);
        }
        let indexes = Vec::from_iter(item.children().cloned());
        self.slot = scope.slot(self.values, item.variable()?, &indexes).ok()?;
        self.stage = Stage::Ahead;
        Some(self.domain())
    }

    fn narrow(
        self,
        scope: &mut Scope,
        rule: &Rule,
        mut path: &[usize],
        domain: &mut Domain,
        as_a_term: &mut Bounds,
    ) -> Option<()> {
        let mut condition = &rule.condition;
        let (op, sides, at) = loop {
            let Expr::Apply(op, arguments) = condition else {
                return None;
            };
            let at = *path.split_off_first()?;
            match op {
                Op::Or if self.branch % arguments.len() != at => return None,
                Op::And | Op::Or => condition = &arguments[at],
                _ => break (*op, arguments, at),
            }
        };
        let variable = &self.description.variables[self.slot.variable];
        match op {
            Op::Prime if path.is_empty() => domain.is_prime = true,
            Op::Unequal if path.is_empty() => {
                domain.banned.extend(self.options(scope, &sides[1..])?)
            }
            Op::Letters if path.is_empty() => {
                let allowed = scope.text(self.values, &sides[1])?.bytes();
                // Among the words of a line, a space would part the string in two.
                let has_spaces = self.description.arguments.is_some() || variable.is_whole_line;
                let usable =
                    allowed.filter(|&it| it.is_ascii_graphic() || has_spaces && it == b' ');
                let usable = usable.filter(|it| !variable.stops.as_bytes().contains(it));
                intersect(&mut domain.letters, usable.collect());
            }
            Op::In | Op::Equal if path.is_empty() && (variable.is_text() || op == Op::In) => {
                let others = if at == 0 { &sides[1..] } else { &sides[..1] };
                intersect(&mut domain.options, self.options(scope, others)?);
            }
            Op::Equal if sides[at].arguments_of(Op::Remainder).is_some() => {
                let mut whole = |expr| scope.number(self.values, expr)?.whole();
                let [item, modulus] = sides[at].joined_by(Op::Remainder) else {
                    return None;
                };
                item.joined_by(Op::Length)[0].variable()?;
                domain.residue = whole(modulus).filter(|it| *it > 0).zip(whole(&sides[1]));
            }
            Op::Less | Op::AtMost | Op::Equal => {
                let other = self.bounds_of(scope, &sides[1 - at]);
                let (mut wanted, mut expr) = (wanted_of(op, at, other, rule.is_whole), &sides[at]);
                let (mut bounds, mut is_sum) = (&mut domain.bounds, false);
                for &at in path {
                    if let Expr::Apply(op, arguments) = expr {
                        let others = |other: &Expr| self.bounds_of(scope, other);
                        wanted = wanted_of_argument(*op, arguments, at, wanted, others);
                        (is_sum, expr) = (*op == Op::Add, &arguments[at]);
                    } else if let Expr::Each(_, body) = expr {
                        let share = |high: Number| match self.stage {
                            Stage::Term(terms @ 2..) if is_sum => {
                                Some(high.over(i128::from(terms).into())?.floor().into())
                            }
                            _ => Some(high),
                        };
                        wanted = Bounds::new(None, wanted.high.and_then(share));
                        (bounds, expr) = (&mut *as_a_term, body);
                    }
                }
                *bounds = bounds.and(wanted);
            }
            _ => {}
        }
        Some(())
    }

    fn options(self, scope: &mut Scope, members: &[Expr]) -> Option<Vec<Item>> {
        let mut options = Vec::new();
        let ended = scope.spread(self.values, members, &mut |scope, member| {
            options.extend(scope.evaluate(self.values, member)?.item());
            Ok(true)
        });
        (ended.is_ok() && !options.is_empty()).then_some(options)
    }

    fn bounds_of(self, scope: &mut Scope, expr: &Expr) -> Bounds {
        let combined = match expr {
            Expr::Number(number) => Some(Bounds::exactly(*number)),
            Expr::Variable(id, indexes) => {
                let slot = scope.slot(self.values, *id, indexes);
                Some(slot.map_or(Bounds::ANY, |slot| self.bounds_of_item(slot)))
            }
            Expr::Apply(_, arguments) if arguments.iter().any(Expr::is_many) => {
                (self.stage != Stage::Whole).then_some(Bounds::ANY)
            }
            Expr::Apply(op, arguments) => {
                let mut each = arguments.iter().map(|it| self.bounds_of(scope, it));
                match op {
                    Op::Add => each.reduce(Bounds::plus),
                    Op::Multiply => each.reduce(Bounds::times),
                    Op::Divide => each.reduce(Bounds::over),
                    Op::Min => each.reduce(Bounds::lesser),
                    Op::Max => each.reduce(Bounds::greater),
                    Op::Negate => each.next().map(Bounds::negated),
                    Op::Length => each.next(),
                    _ => None,
                }
            }
            _ => None,
        };
        combined.unwrap_or_else(|| Bounds::around(scope.number(self.values, expr)))
    }

    fn bounds_of_item(mut self, slot: Slot) -> Bounds {
        let is_in_list = self.description.variables[slot.variable].depth > 0;
        match self.values.get(slot) {
            _ if slot == self.slot => Bounds::ANY,
            Some(Item::Number(number)) => Bounds::exactly(number),
            Some(Item::Text(text)) => Bounds::exactly((text.len() as i128).into()),
            None if matches!(self.stage, Stage::Whole | Stage::Ahead) => Bounds::ANY,
            // The next item of the same list may never come.
            None if slot.variable == self.slot.variable && is_in_list => Bounds::ANY,
            None => {
                (self.slot, self.stage) = (slot, Stage::Ahead);
                let ahead = self.domain().bounds;
                if ahead.is_empty() { Bounds::ANY } else { ahead }
            }
        }
    }
}

/// `None` allows everything.
fn intersect<T: PartialEq>(known: &mut Option<Vec<T>>, mut allowed: Vec<T>) {
    allowed.retain(|it| known.as_ref().is_none_or(|known| known.contains(it)));
    *known = Some(allowed);
}

/// Where side `at` of a comparison must lie, if the other lies in `other`.
pub(super) fn wanted_of(op: Op, at: usize, other: Bounds, is_whole: bool) -> Bounds {
    let gap = match op {
        Op::Less if is_whole => Number::ONE,
        Op::Less => Number::from_units(1, 12),
        Op::AtMost => Number::ZERO,
        _ => return other,
    };
    match at {
        0 => Bounds::new(None, other.high.and_then(|high| high.minus(gap))),
        _ => Bounds::new(other.low.and_then(|low| low.plus(gap)), None),
    }
}

/// Where the argument `at` must lie, for the result to lie in `wanted`.
pub(super) fn wanted_of_argument(
    op: Op,
    arguments: &[Expr],
    at: usize,
    wanted: Bounds,
    others: impl FnMut(&Expr) -> Bounds,
) -> Bounds {
    let mut others = arguments[..at]
        .iter()
        .chain(&arguments[at + 1..])
        .map(others);
    match op {
        Op::Add => others.fold(wanted, |wanted, other| wanted.plus(other.negated())),
        Op::Multiply => others.fold(wanted, Bounds::over),
        Op::Divide if at == 0 => match others.next().and_then(Bounds::only) {
            Some(divisor) => wanted.times(Bounds::exactly(divisor)),
            None => Bounds::ANY,
        },
        Op::Power if at == 0 => {
            let exponent = others.next().and_then(Bounds::only).and_then(Number::whole);
            let exponent = exponent.and_then(|exponent| u32::try_from(exponent).ok());
            let (Some(exponent @ 1..), Some(high)) = (exponent, wanted.high) else {
                return Bounds::ANY;
            };
            let root = num_integer::Roots::nth_root(&high.floor().max(0), exponent);
            Bounds::new(
                (exponent % 2 == 0).then_some((-root).into()),
                Some(root.into()),
            )
        }
        Op::Negate => wanted.negated(),
        Op::Abs => Bounds::new(wanted.high.map(Number::negated), wanted.high),
        Op::Length => wanted,
        Op::Min => Bounds::new(wanted.low, None),
        Op::Max => Bounds::new(None, wanted.high),
        _ => Bounds::ANY,
    }
}
