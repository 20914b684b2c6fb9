//! What one item may be, given the values so far.
//!
//! This only guides: it may allow too much or too little, and the rules have the last word.

use crate::statement::description::{Description, Kind, Mention, Rule};
use crate::statement::evaluate::{Scope, Value};
use crate::statement::formula::{Expr, Op};
use crate::statement::number::{Bounds, Number};
use crate::statement::values::{Item, Slot, Values};

/// Sums in a bound are worked out up to about this many terms.
const MOST_TURNS: u64 = 100_000;

#[derive(Clone, Debug)]
pub(in crate::statement) struct Domain {
    /// Of a number, or of a string's length.
    pub bounds: Bounds,
    pub options: Option<Vec<Item>>,
    pub letters: Option<Vec<u8>>,
    pub is_prime: bool,
}

impl Domain {
    const ANY: Self = Self {
        bounds: Bounds::ANY,
        options: None,
        letters: None,
        is_prime: false,
    };

    pub fn is_open(&self, is_upper: bool) -> bool {
        let end = if is_upper {
            self.bounds.high
        } else {
            self.bounds.low
        };
        end.is_none() && self.options.is_none()
    }
}

/// The domain of an item of a whole input. Of conditions joined by "or", `branch` picks one.
pub(in crate::statement) fn domain_of(
    description: &Description,
    values: &Values,
    slot: Slot,
    branch: usize,
) -> Domain {
    Narrowing {
        is_whole_input: true,
        ..Narrowing::new(description, values, slot, branch)
    }
    .domain()
}

/// The same while the items after it are still to be made.
pub(in crate::statement) fn domain_so_far(
    description: &Description,
    values: &Values,
    slot: Slot,
    branch: usize,
) -> Domain {
    Narrowing::new(description, values, slot, branch).domain()
}

/// The same for one of so many `terms`, which share alike what a rule allows their sum.
pub(super) fn domain_of_term(
    description: &Description,
    values: &Values,
    slot: Slot,
    branch: usize,
    terms: u64,
) -> Domain {
    Narrowing {
        terms: Some(terms.max(1)),
        ..Narrowing::new(description, values, slot, branch)
    }
    .domain()
}

#[derive(Clone, Copy)]
struct Narrowing<'a> {
    description: &'a Description,
    values: &'a Values,
    slot: Slot,
    branch: usize,
    terms: Option<u64>,
    is_whole_input: bool,
    /// Whether an item that is not there yet counts with its own bounds.
    looks_ahead: bool,
}

impl<'a> Narrowing<'a> {
    fn new(description: &'a Description, values: &'a Values, slot: Slot, branch: usize) -> Self {
        Self {
            description,
            values,
            slot,
            branch,
            terms: None,
            is_whole_input: false,
            looks_ahead: true,
        }
    }

    fn domain(self) -> Domain {
        let variable = &self.description.variables[self.slot.variable];
        let (mut domain, mut as_a_term) = (Domain::ANY, Bounds::ANY);
        for Mention {
            rule,
            path,
            indexes,
        } in &variable.mentions
        {
            let (rule, scope) = (
                &self.description.rules[*rule],
                &mut Scope::within(MOST_TURNS),
            );
            if scope.point_at(self.values, indexes, self.slot)
                && scope.all_hold(self.values, &rule.guard) == Ok(true)
            {
                self.narrow(scope, rule, path, &mut domain, &mut as_a_term);
            }
        }
        // A bound on a sum bounds its terms only if none is negative, so it is the last resort.
        domain.bounds.high = domain.bounds.high.or(as_a_term.high);
        if self.terms.is_some() {
            domain.bounds = domain.bounds.and(as_a_term);
        }
        if variable.kind == Kind::Text || variable.shapes_layout && variable.size_depth.is_some() {
            // Where nothing says so, a list or a string is not taken to be empty.
            let low = domain.bounds.low.unwrap_or(Number::ONE);
            let may_be_empty = variable.kind != Kind::Text || variable.is_alone;
            domain.bounds.low = Some(low.max(i128::from(!may_be_empty).into()));
        }
        domain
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
        let is_text = self.description.variables[self.slot.variable].kind == Kind::Text;
        match op {
            Op::Prime if path.is_empty() => domain.is_prime = true,
            Op::Letters if path.is_empty() => {
                let allowed = scope
                    .evaluate(self.values, &sides[1])
                    .ok()?
                    .text()
                    .ok()?
                    .bytes();
                // On a line, a space would part the string in two.
                let has_spaces = self.description.arguments.is_some();
                let is_usable =
                    |letter: &u8| letter.is_ascii_graphic() || has_spaces && *letter == b' ';
                let mut letters: Vec<u8> = allowed.filter(is_usable).collect();
                letters.retain(|letter| {
                    domain
                        .letters
                        .as_ref()
                        .is_none_or(|known| known.contains(letter))
                });
                domain.letters = Some(letters);
            }
            Op::In | Op::Equal if path.is_empty() && (is_text || op == Op::In) => {
                let others = if at == 0 { &sides[1..] } else { &sides[..1] };
                let mut options = self.options(scope, others)?;
                options.retain(|option| {
                    domain
                        .options
                        .as_ref()
                        .is_none_or(|known| known.contains(option))
                });
                domain.options = Some(options);
            }
            Op::Less | Op::AtMost | Op::Equal => {
                let other = self.bounds_of(scope, &sides[1 - at]);
                let (mut wanted, mut expr) = (wanted_of(op, at, other, rule.is_whole), &sides[at]);
                let (mut bounds, mut is_sum) = (&mut domain.bounds, false);
                for &at in path {
                    (wanted, expr) = match expr {
                        Expr::Apply(op, arguments) => {
                            is_sum = *op == Op::Add;
                            let others = |other: usize| self.bounds_of(scope, &arguments[other]);
                            (
                                wanted_of_argument(*op, arguments.len(), at, wanted, others),
                                &arguments[at],
                            )
                        }
                        Expr::Each(_, body) => {
                            bounds = &mut *as_a_term;
                            let terms = self.terms.filter(|_| is_sum).unwrap_or(1);
                            let share = |high: Number| match terms {
                                1 => Some(high),
                                _ => Some(high.over(i128::from(terms).into())?.floor().into()),
                            };
                            (Bounds::new(None, wanted.high.and_then(share)), &**body)
                        }
                        _ => return None,
                    };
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
            options.extend(item_of(&scope.evaluate(self.values, member)?));
            Ok(true)
        });
        (ended.is_ok() && !options.is_empty()).then_some(options)
    }

    fn bounds_of(self, scope: &mut Scope, expr: &Expr) -> Bounds {
        let has_many =
            |arguments: &[Expr]| arguments.iter().any(|part| matches!(part, Expr::Each(..)));
        match expr {
            Expr::Number(number) => return Bounds::exactly(*number),
            Expr::Variable(id, indexes) => return self.bounds_of_item(scope, *id, indexes),
            Expr::Each(..) => return Bounds::ANY,
            Expr::Apply(_, arguments) if has_many(arguments) && !self.is_whole_input => {
                return Bounds::ANY;
            }
            Expr::Apply(op, arguments) if !has_many(arguments) => {
                let mut each = arguments
                    .iter()
                    .map(|argument| self.bounds_of(scope, argument));
                let ends = |one: Bounds, other: Bounds, is_min: bool| {
                    let pick = |a: Number, b: Number| if is_min { a.min(b) } else { a.max(b) };
                    let both = |a: Option<Number>, b: Option<Number>| Some(pick(a?, b?));
                    let either = |a: Option<Number>, b: Option<Number>| both(a, b).or(a).or(b);
                    match is_min {
                        true => Bounds::new(both(one.low, other.low), either(one.high, other.high)),
                        false => {
                            Bounds::new(either(one.low, other.low), both(one.high, other.high))
                        }
                    }
                };
                let combined = match op {
                    Op::Add => each.reduce(Bounds::plus),
                    Op::Multiply => each.reduce(Bounds::times),
                    Op::Divide => each.reduce(Bounds::over),
                    Op::Min | Op::Max => each.reduce(|one, other| ends(one, other, *op == Op::Min)),
                    Op::Negate => each.next().map(Bounds::negated),
                    Op::Length => each.next(),
                    _ => None,
                };
                if let Some(combined) = combined {
                    return combined;
                }
            }
            _ => {}
        }
        let number = scope
            .evaluate(self.values, expr)
            .and_then(|value| value.number());
        number.map_or(Bounds::ANY, Bounds::exactly)
    }

    fn bounds_of_item(self, scope: &mut Scope, id: usize, indexes: &[Expr]) -> Bounds {
        let Ok(slot) = scope.slot(self.values, id, indexes) else {
            return Bounds::ANY;
        };
        match self.values.get(slot) {
            _ if slot == self.slot => Bounds::ANY,
            Some(Item::Number(number)) => Bounds::exactly(*number),
            Some(Item::Text(text)) => Bounds::exactly((text.len() as i128).into()),
            // The next item of the same list may never come.
            None if self.looks_ahead
                && !self.is_whole_input
                && (id != self.slot.variable || !self.is_in_list()) =>
            {
                let ahead = Self {
                    slot,
                    terms: None,
                    looks_ahead: false,
                    ..self
                }
                .domain()
                .bounds;
                if ahead.is_empty() { Bounds::ANY } else { ahead }
            }
            None => Bounds::ANY,
        }
    }

    fn is_in_list(self) -> bool {
        self.description.variables[self.slot.variable].depth > 0
    }
}

pub(super) fn item_of(value: &Value<'_>) -> Option<Item> {
    match value {
        Value::Number(number) => Some(Item::Number(*number)),
        Value::Text(text) => Some(Item::Text((*text).to_owned())),
        Value::Truth(_) | Value::Tuple(_) => None,
    }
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

/// Where argument `at` of `count` must lie, for the result to lie in `wanted`.
pub(super) fn wanted_of_argument(
    op: Op,
    count: usize,
    at: usize,
    wanted: Bounds,
    others: impl FnMut(usize) -> Bounds,
) -> Bounds {
    let mut others = (0..count).filter(|&other| other != at).map(others);
    match op {
        Op::Add => others.fold(wanted, |wanted, other| wanted.plus(other.negated())),
        Op::Multiply => others.fold(wanted, Bounds::over),
        Op::Divide if at == 0 => match others.next().and_then(Bounds::only) {
            Some(divisor) => wanted.times(Bounds::exactly(divisor)),
            None => Bounds::ANY,
        },
        Op::Power if at == 0 => {
            let exponent = others.next().and_then(Bounds::only).and_then(Number::whole);
            let exponent = exponent
                .and_then(|exponent| u32::try_from(exponent).ok())
                .filter(|&n| n > 0);
            let high = exponent.zip(wanted.high).map(|(exponent, high)| {
                (
                    Number::from(num_integer::Roots::nth_root(&high.floor().max(0), exponent)),
                    exponent,
                )
            });
            let low = high
                .filter(|(_, exponent)| exponent % 2 == 0)
                .map(|(high, _)| high.negated());
            Bounds::new(low, high.map(|(high, _)| high))
        }
        Op::Negate => wanted.negated(),
        Op::Abs => Bounds::new(wanted.high.map(Number::negated), wanted.high),
        Op::Length => wanted,
        Op::Min => Bounds::new(wanted.low, None),
        Op::Max => Bounds::new(None, wanted.high),
        _ => Bounds::ANY,
    }
}
