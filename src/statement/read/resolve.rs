//! Gives a condition as it was written its full meaning: types, unwritten indexes and loops.

use crate::statement::description::{Kind, Variable};
use crate::statement::formula::{Counter, Counters, Declared, Expr, OF_BLOCKS, Op, Step};

/// More decimal places would leave too few of 128 bits for the rest.
const MOST_PLACES: i128 = 18;

/// Learns from a condition which variables are strings, and which have decimals.
pub(super) fn learn_kinds(condition: &Expr, variables: &mut [Variable]) -> Result<(), String> {
    for part in condition.parts() {
        let is_text = |expr: &Expr| match expr {
            Expr::Variable(id, _) => variables[*id].kind == Kind::Text,
            expr => matches!(expr, Expr::Text(_) | Expr::Apply(Op::Letter, _)),
        };
        let texts = match part {
            Expr::Apply(
                Op::Declare(Declared::String) | Op::Letters | Op::Length | Op::Letter,
                of,
            ) => &of[..1],
            Expr::Apply(Op::Equal | Op::Unequal | Op::In | Op::Count, sides)
                if sides.iter().any(is_text) =>
            {
                // The count of a number in a list is no reason to take that for text.
                let is_count = matches!(part, Expr::Apply(Op::Count, _));
                if is_count { &sides[..1] } else { &sides[..] }
            }
            Expr::Apply(Op::Declare(Declared::Decimals), arguments) => {
                let places = |expr: &Expr| {
                    expr.number()?
                        .whole()
                        .filter(|n| (0..=MOST_PLACES).contains(n))
                };
                let (Expr::Variable(id, _), Some(least), Some(most)) =
                    (&arguments[0], places(&arguments[1]), places(&arguments[2]))
                else {
                    return Err(format!(
                        "a number may have up to {MOST_PLACES} decimal places"
                    ));
                };
                let (least, most) = (least as u32, most.max(least) as u32);
                let kind = &mut variables[*id].kind;
                *kind = match *kind {
                    Kind::Decimal(known_least, known_most)
                        if least.max(known_least) <= most.min(known_most) =>
                    {
                        Kind::Decimal(least.max(known_least), most.min(known_most))
                    }
                    _ => Kind::Decimal(least, most),
                };
                &[]
            }
            _ => &[],
        };
        for text in texts {
            if let Expr::Variable(id, _) = text {
                variables[*id].kind = Kind::Text;
            }
        }
    }
    Ok(())
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Type {
    Truth,
    Number,
    Text,
    Tuple(Vec<Type>),
}

pub(super) struct Resolver<'a> {
    pub variables: &'a [Variable],
}

impl Resolver<'_> {
    pub fn resolve(&self, condition: &Expr) -> Result<Expr, String> {
        let placed = self.placed(&self.with_block_counter(condition))?;
        let (typed, Type::Truth) = self.typed(&placed)? else {
            return Err("it is no condition".to_owned());
        };
        self.with_loops(&typed, outer_counters(&typed))
    }

    /// Whether an index more than the picture has tells the query or test case, and not a letter.
    fn names_block(&self, id: usize, written: usize) -> bool {
        let variable = &self.variables[id];
        let is_letter =
            variable.kind == Kind::Text && !variable.is_in_query && written == variable.rank + 1;
        variable.blocks > 0 && written > variable.rank && !is_letter
    }

    /// In `1 <= x_q <= N`, the `q` is the counter of queries that `1 <= x <= N` leaves out.
    fn with_block_counter(&self, condition: &Expr) -> Expr {
        let mut written = condition.parts().into_iter().filter_map(|part| match part {
            Expr::Variable(id, indexes) if self.names_block(*id, indexes.len()) => {
                Some((indexes[0].shifted_counter()?.0, self.variables[*id].blocks))
            }
            _ => None,
        });
        match written.next() {
            Some(only @ (counter, blocks))
                if written.all(|other| other == only)
                    && condition.free_counters() & counter.bit() != 0 =>
            {
                condition.with(counter, &Expr::Counter(Counter(blocks as u8 - 1)))
            }
            _ => condition.clone(),
        }
    }

    /// With every index of each variable, and its letters as such.
    fn placed(&self, expr: &Expr) -> Result<Expr, String> {
        let expr = expr.try_map(|child| self.placed(child))?;
        let Expr::Variable(id, mut indexes) = expr else {
            return Ok(expr);
        };
        let variable = &self.variables[id];
        let unwritten = variable.blocks - usize::from(self.names_block(id, indexes.len()));
        indexes.splice(
            0..0,
            (0..unwritten as u8).map(|at| Expr::Counter(Counter(at))),
        );
        match indexes.len().checked_sub(variable.blocks + variable.rank) {
            Some(0) => Ok(Expr::Variable(id, indexes)),
            Some(1) if variable.kind == Kind::Text => {
                let place = indexes
                    .remove(indexes.len() - 1)
                    .plus(1 - variable.first_letter);
                Ok(Expr::apply(
                    Op::Letter,
                    [Expr::Variable(id, indexes), place],
                ))
            }
            _ => Err(format!(
                "{} has other indexes in the picture",
                variable.name
            )),
        }
    }

    fn typed(&self, expr: &Expr) -> Result<(Expr, Type), String> {
        let typed = expr.children().into_iter().map(|child| self.typed(child));
        let (mut arguments, mut types): (Vec<_>, Vec<_>) = typed.collect::<Result<_, _>>()?;
        let are = |wanted: Type, types: &[Type]| types.iter().all(|own| *own == wanted);
        let mixed = || "it treats a string as a number, or a number as a string".to_owned();
        let &Expr::Apply(op, _) = expr else {
            let own = match expr {
                Expr::Text(_) => Type::Text,
                Expr::Variable(id, _) if self.variables[*id].kind == Kind::Text => Type::Text,
                Expr::Each(..) => types.remove(0),
                _ => Type::Number,
            };
            let mut children = arguments.into_iter();
            let typed = expr.map(|child| children.next().unwrap_or_else(|| child.clone()));
            return are(Type::Number, &types)
                .then_some((typed, own))
                .ok_or_else(mixed);
        };
        if let Some(digits) = as_digits(op, &arguments) {
            return Ok((digits, Type::Truth));
        }
        if matches!(op, Op::Equal | Op::Unequal | Op::In | Op::Count) && types.contains(&Type::Text)
        {
            for (argument, own) in arguments.iter_mut().zip(&mut types) {
                if let Some(number) = argument.number() {
                    (*argument, *own) = (Expr::Text(number.written(0)), Type::Text);
                }
            }
        }
        let are_alike = types
            .first()
            .is_some_and(|first| are(first.clone(), &types));
        let (op, own, fits) = match op {
            Op::Abs | Op::Length if are(Type::Text, &types) => (Op::Length, Type::Number, true),
            Op::Count if are(Type::Number, &types) => {
                arguments = vec![Expr::apply(Op::Equal, arguments)];
                (Op::Holds, Type::Number, true)
            }
            Op::Count => (op, Type::Number, are(Type::Text, &types)),
            Op::Letter => (op, Type::Text, types == [Type::Text, Type::Number]),
            Op::Holds => (op, Type::Number, are(Type::Truth, &types)),
            Op::Tuple => (
                op,
                Type::Tuple(types.clone()),
                !arguments.iter().any(|part| matches!(part, Expr::Each(..))),
            ),
            Op::Less | Op::AtMost | Op::Prime => (op, Type::Truth, are(Type::Number, &types)),
            Op::Equal | Op::Unequal | Op::In | Op::Distinct => (op, Type::Truth, are_alike),
            Op::Letters => (op, Type::Truth, are(Type::Text, &types)),
            Op::And | Op::Or | Op::Not | Op::Implies => (op, Type::Truth, are(Type::Truth, &types)),
            Op::Declare(Declared::Integer)
                if !matches!(
                    arguments[0],
                    Expr::Variable(..) | Expr::Apply(Op::Letter, _)
                ) =>
            {
                arguments.push(Expr::apply(Op::Floor, &arguments[..]));
                (Op::Equal, Type::Truth, are(Type::Number, &types))
            }
            Op::Declare(Declared::Integer | Declared::String | Declared::Decimals) => {
                return Ok((Expr::TRUE, Type::Truth));
            }
            Op::Declare(_) | Op::Connected => (op, Type::Truth, true),
            Op::Every | Op::Length => (op, Type::Number, false),
            _ if arguments.len() == 2 && arguments.iter().all(|part| part.number().is_some()) => {
                let why = "a number in it is undefined or has more than 128 bits. Write a longer one \
                           as a string: `S is a string of digits`, and `1 <= |S| <= 1000`";
                return Err(why.to_owned());
            }
            _ => (op, Type::Number, are(Type::Number, &types)),
        };
        fits.then(|| (Expr::apply(op, arguments), own))
            .ok_or_else(mixed)
    }

    /// Works out what each sum and the like runs over, where that was not written.
    fn with_loops(&self, expr: &Expr, outer: Counters) -> Result<Expr, String> {
        let expr = expr.try_map(|child| self.with_loops(child, outer))?;
        let Expr::Each(steps, body) = &expr else {
            return Ok(expr);
        };
        let [Step::Implied(is_over_cases)] = steps[..] else {
            return Ok(expr);
        };
        let (named, of_blocks) = (
            body.free_counters() & !OF_BLOCKS,
            body.free_counters() & OF_BLOCKS,
        );
        let innermost = of_blocks.checked_ilog2().map_or(0, |last| 1 << last);
        let own = [named & !outer, named, innermost]
            .into_iter()
            .find(|&own| own != 0);
        let own = own.ok_or("it speaks of many values where the picture has one")?;
        let own = if is_over_cases { own | of_blocks } else { own };
        Ok(Expr::Each(loops(own, &[body])?, body.clone()))
    }
}

/// `1 <= S_i` of a letter, as the digits that it may be.
fn as_digits(op: Op, sides: &[Expr]) -> Option<Expr> {
    let at = sides
        .iter()
        .position(|side| side.arguments_of(Op::Letter).is_some())
        .filter(|_| op.is_order())?;
    let bound = sides[1 - at].number()?;
    let fits = |&digit: &i128| {
        let (lesser, greater) = if at == 0 {
            (digit.into(), bound)
        } else {
            (bound, digit.into())
        };
        lesser < greater || op == Op::AtMost && lesser == greater
    };
    let digits = (0..=9)
        .filter(fits)
        .map(|digit| Expr::Text(digit.to_string()));
    Some(Expr::apply(
        Op::In,
        [sides[at].clone()]
            .into_iter()
            .chain(digits)
            .collect::<Vec<_>>(),
    ))
}

/// The counters that stand outside every sum and the like.
fn outer_counters(expr: &Expr) -> Counters {
    match expr {
        Expr::Counter(counter) => counter.bit(),
        Expr::Each(steps, _) if matches!(steps[..], [Step::Implied(_)]) => 0,
        expr => expr
            .children()
            .into_iter()
            .fold(0, |all, child| all | outer_counters(child)),
    }
}

/// Loops that give `counters` every value for which the items in `exprs` exist. A counter that is
/// no index runs between the bounds that stand among `exprs`.
pub(super) fn loops(mut counters: Counters, exprs: &[&Expr]) -> Result<Vec<Step>, String> {
    let mut steps = Vec::new();
    while counters != 0 {
        let by_index = exprs.iter().find_map(|expr| index_loop(expr, counters, 0));
        let step = by_index
            .or_else(|| range_loop(exprs, counters))
            .ok_or_else(|| {
                let name = Counter(counters.trailing_zeros() as u8).name();
                format!("nothing says which values {name} takes")
            })?;
        counters &= !step.binds();
        steps.push(step);
    }
    Ok(steps)
}

/// `inner` are the counters of the quantifiers around `expr`, which a loop outside cannot use.
fn index_loop(expr: &Expr, open: Counters, inner: Counters) -> Option<Step> {
    let own = |index: &Expr| {
        index
            .shifted_counter()
            .map_or(0, |(counter, _)| counter.bit() & open & !inner)
    };
    let is_known = |expr: &Expr| expr.free_counters() & (open | inner) == 0;
    let (found, inner) = match expr {
        Expr::Variable(id, indexes) => {
            // Within a sum over a row, the indexes before the row's own tell which rows there are.
            let leading = indexes
                .iter()
                .take_while(|index| own(index) != 0 || is_known(index));
            let leading: Vec<Expr> = leading.cloned().collect();
            let counters = leading.iter().fold(0, |all, index| all | own(index));
            (
                (counters != 0).then_some(Step::Indexes(counters, *id, leading)),
                inner,
            )
        }
        Expr::Apply(Op::Letter, of) if is_known(&of[0]) && own(&of[1]) != 0 => {
            let length = Expr::apply(Op::Length, [of[0].clone()]);
            let range = |(counter, offset): (Counter, i32)| {
                Step::Range(
                    counter,
                    Expr::whole((1 - offset).into()),
                    length.plus((-offset).into()),
                )
            };
            (of[1].shifted_counter().map(range), inner)
        }
        Expr::Each(steps, _) => (
            None,
            steps.iter().fold(inner, |all, step| all | step.binds()),
        ),
        _ => (None, inner),
    };
    found.or_else(|| {
        expr.children()
            .into_iter()
            .find_map(|child| index_loop(child, open, inner))
    })
}

fn range_loop(exprs: &[&Expr], open: Counters) -> Option<Step> {
    let orders = || {
        exprs
            .iter()
            .flat_map(|expr| expr.conjuncts())
            .filter_map(|atom| match atom {
                Expr::Apply(op, sides) if op.is_order() => Some((&sides[0], &sides[1])),
                _ => None,
            })
    };
    let counters = (0..Counter::COUNT)
        .map(Counter)
        .filter(|counter| counter.bit() & open != 0);
    counters.into_iter().find_map(|counter| {
        let bounds = |own: &Expr, end: &Expr| {
            *own == Expr::Counter(counter) && end.free_counters() & open == 0
        };
        let (first, _) = orders().find(|(low, high)| bounds(high, low))?;
        let (_, last) = orders().find(|(low, high)| bounds(low, high))?;
        Some(Step::Range(counter, first.clone(), last.clone()))
    })
}
