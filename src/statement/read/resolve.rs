//! Gives a condition as it was written its full meaning: types, unwritten indexes and loops.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::statement::description::{Kind, Variable};
use crate::statement::formula::{
    Counter, Counters, Declared, Expr, OF_BLOCKS, Op, Step, free_counters_in,
};

/// More decimal places would leave too few of 128 bits for the rest.
const MOST_PLACES: u32 = 18;

/// Learns from a condition which variables are strings, and which have decimals.
pub(super) fn learn_kinds(condition: &Expr, variables: &mut [Variable]) -> Result<(), String> {
    for part in condition.parts() {
        let is_text = |expr: &Expr| match expr {
            Expr::Variable(id, _) => variables[*id].is_text(),
            expr => matches!(expr, Expr::Text(_) | Expr::Apply(Op::Letter, _)),
        };
        let texts = match part {
            Expr::Apply(
                Op::Declare(Declared::String)
                | Op::Letters
                | Op::Length
                | Op::Letter
                | Op::Balanced,
                of,
            ) => &of[..1],
            Expr::Apply(op, lists) if op.is_drawing() && !lists[0].is_many() => lists,
            // The count of a number in a list is no reason to take that for text.
            Expr::Apply(Op::Count, sides) if sides.iter().any(is_text) => &sides[..1],
            Expr::Apply(Op::Equal | Op::Unequal | Op::In, sides) if sides.iter().any(is_text) => {
                sides
            }
            Expr::Apply(Op::Declare(Declared::Decimals), arguments) => {
                let why = || format!("a number may have up to {MOST_PLACES} decimal places");
                learn_places(arguments, variables).ok_or_else(why)?;
                continue;
            }
            Expr::Apply(Op::Declare(Declared::Padded), of) => {
                let id = of[0]
                    .variable()
                    .ok_or("only a value of the input has digits")?;
                let digits = of[1].number().map_or(1, |it| it.floor() as u32);
                if variables[id].kind == Kind::Integer {
                    variables[id].kind = Kind::Padded(digits);
                }
                continue;
            }
            _ => continue,
        };
        for id in texts.iter().filter_map(Expr::variable) {
            variables[id].kind = Kind::Text;
        }
    }
    Ok(())
}

/// Of a variable, and the least and the most places that it has.
fn learn_places(of: &[Expr], variables: &mut [Variable]) -> Option<()> {
    let places = |at: usize| u32::try_from(of[at].number()?.whole()?).ok();
    let (least, most) = (places(1)?, places(2)?.max(places(1)?));
    let kind = &mut variables[of[0].variable().filter(|_| most <= MOST_PLACES)?].kind;
    *kind = match *kind {
        Kind::Decimal(from, to) if least.max(from) <= most.min(to) => {
            Kind::Decimal(least.max(from), most.min(to))
        }
        _ => Kind::Decimal(least, most),
    };
    Some(())
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Type {
    Truth,
    Number,
    Text,
    Tuple(Vec<Type>),
}

pub(super) fn resolve(condition: &Expr, variables: &[Variable]) -> Result<Expr, String> {
    let resolver = Resolver { variables };
    let condition = resolver.with_block_counter(condition);
    let placed = condition.rewrite(&|expr| resolver.placed(expr))?;
    let (typed, Type::Truth) = resolver.typed(&placed)? else {
        return Err("it is no condition".to_owned());
    };
    let outer = outer_counters(&typed);
    typed.rewrite(&|expr| resolver.with_loops(expr, outer))
}

struct Resolver<'a> {
    variables: &'a [Variable],
}

impl Resolver<'_> {
    /// Whether an index more than the picture has tells the query or test case, and not a letter.
    fn names_block(&self, id: usize, written: usize) -> bool {
        let variable = &self.variables[id];
        let is_letter = variable.is_text() && !variable.is_in_query && written == variable.rank + 1;
        variable.blocks > 0 && written > variable.rank && !is_letter
    }

    /// In `1 <= x_q <= N`, the `q` is the counter of queries that `1 <= x <= N` leaves out.
    fn with_block_counter(&self, condition: &Expr) -> Expr {
        let mut written = condition.parts().filter_map(|part| match part {
            Expr::Variable(id, indexes) if self.names_block(*id, indexes.len()) => {
                Some((indexes[0].shifted_counter()?.0, self.variables[*id].blocks))
            }
            _ => None,
        });
        match written.all_equal_value() {
            Ok((counter, blocks)) if condition.free_counters() & counter.bit() != 0 => {
                condition.with(counter, &Expr::Counter(Counter(blocks as u8 - 1)))
            }
            _ => condition.clone(),
        }
    }

    /// With every index of each variable, and its letters as such.
    fn placed(&self, expr: Expr) -> Result<Expr, String> {
        let Expr::Variable(id, mut indexes) = expr else {
            return Ok(expr);
        };
        let variable = &self.variables[id];
        let unwritten = variable.blocks - usize::from(self.names_block(id, indexes.len()));
        indexes.splice(0..0, Counter::of_blocks(unwritten));
        let name = &variable.name;
        match indexes.len().checked_sub(variable.blocks + variable.rank) {
            Some(0) => Ok(Expr::Variable(id, indexes)),
            Some(1) if variable.is_text() => {
                let place = indexes.remove(indexes.len() - 1);
                let place = place.plus(1 - variable.first_letter);
                Ok(Op::Letter.of([Expr::Variable(id, indexes), place]))
            }
            _ => Err(format!("{name} has other indexes in the picture")),
        }
    }

    fn typed(&self, expr: &Expr) -> Result<(Expr, Type), String> {
        // "N is an integer" may be said of each `N_i`.
        if let Expr::Each(_, body) = expr
            && let Some([Expr::Variable(..)]) = body.arguments_of(Op::Declare(Declared::Integer))
        {
            return Ok((Expr::TRUE, Type::Truth));
        }
        let typed = expr.children().map(|child| self.typed(child));
        let (mut arguments, mut types): (Vec<_>, Vec<_>) = typed.collect::<Result<_, _>>()?;

        let mixed = || "it treats a string as a number, or a number as a string".to_owned();
        let &Expr::Apply(op, _) = expr else {
            let own = match expr {
                Expr::Text(_) => Type::Text,
                Expr::Variable(id, _) if self.variables[*id].is_text() => Type::Text,
                Expr::Each(..) => types.remove(0),
                _ => Type::Number,
            };
            let typed = expr.with_children(arguments);
            let fits = types.iter().all(|own| *own == Type::Number);
            return fits.then_some((typed, own)).ok_or_else(mixed);
        };
        if let Some(letters) = as_letters(op, &arguments) {
            return Ok((letters, Type::Truth));
        }
        if matches!(op, Op::Equal | Op::Unequal | Op::In | Op::Count) && types.contains(&Type::Text)
        {
            for (argument, own) in arguments.iter_mut().zip(&mut types) {
                if let Some(number) = argument.number() {
                    (*argument, *own) = (Expr::Text(number.written(0)), Type::Text);
                }
            }
        }
        let are = |wanted: Type| types.iter().all(|own| *own == wanted);
        let is_item = |it: &Expr| matches!(it, Expr::Variable(..) | Expr::Apply(Op::Letter, _));
        let (op, own, fits) = match op {
            Op::Abs | Op::Length if are(Type::Text) => (Op::Length, Type::Number, true),
            Op::Count if are(Type::Number) => {
                arguments = vec![Op::Equal.of(arguments)];
                (Op::Holds, Type::Number, true)
            }
            Op::Count => (op, Type::Number, are(Type::Text)),
            Op::Letter => (op, Type::Text, types == [Type::Text, Type::Number]),
            Op::Holds => (op, Type::Number, are(Type::Truth)),
            Op::Tuple => (op, Type::Tuple(types), !arguments.iter().any(Expr::is_many)),
            Op::Less | Op::AtMost | Op::Prime => (op, Type::Truth, are(Type::Number)),
            Op::Equal
            | Op::Unequal
            | Op::In
            | Op::Distinct
            | Op::Among
            | Op::Subsequence
            | Op::Rearrangement => (op, Type::Truth, types.iter().all_equal_value().is_ok()),
            Op::Letters | Op::Balanced => (op, Type::Truth, are(Type::Text)),
            Op::And | Op::Or | Op::Not | Op::Implies => (op, Type::Truth, are(Type::Truth)),
            Op::Declare(Declared::Integer) if !is_item(&arguments[0]) => {
                arguments.push(Op::Floor.of(arguments.clone()));
                (Op::Equal, Type::Truth, are(Type::Number))
            }
            Op::Declare(
                Declared::Integer | Declared::String | Declared::Decimals | Declared::Padded,
            ) => {
                return Ok((Expr::TRUE, Type::Truth));
            }
            Op::Declare(_) | Op::Connected => (op, Type::Truth, true),
            Op::Every | Op::Length => (op, Type::Number, false),
            _ if matches!(arguments[..], [Expr::Number(_), Expr::Number(_)]) => {
                let why = "a number in it is undefined or has more than 128 bits. Write a longer one \
                           as a string: `S is a string of digits`, and `1 <= |S| <= 1000`";
                return Err(why.to_owned());
            }
            _ => (op, Type::Number, are(Type::Number)),
        };
        fits.then(|| (op.of(arguments), own)).ok_or_else(mixed)
    }

    /// Works out what each sum and the like runs over, where that was not written.
    fn with_loops(&self, expr: Expr, outer: Counters) -> Result<Expr, String> {
        if let Some([term]) = expr.arguments_of(Op::Before) {
            let why =
                "`before` takes a value of a query, or of a list with one index such as `A_i`";
            let free = term.free_counters();
            let counter = match Counter::all_in(free & !OF_BLOCKS).at_most_one() {
                Ok(named) => named.or(Counter::all_in(free).last()),
                Err(_) => None,
            };
            let counter = counter
                .filter(|_| term.first_variable().is_some())
                .ok_or(why)?;
            return Ok(Op::Before.of([term.clone(), Expr::Counter(counter)]));
        }
        let Expr::Each(steps, body) = &expr else {
            return Ok(expr);
        };
        let [Step::Implied(is_over_cases)] = steps[..] else {
            return Ok(expr);
        };
        let free = body.free_counters();
        let (named, of_blocks) = (free & !OF_BLOCKS, free & OF_BLOCKS);
        let innermost = of_blocks.checked_ilog2().map_or(0, |last| 1 << last);
        let choices = [named & !outer, named, innermost];
        let own = choices.into_iter().find(|&own| own != 0);
        let own = own.ok_or("it speaks of many values where the picture has one")?;
        let own = if is_over_cases { own | of_blocks } else { own };
        Ok(Expr::Each(loops(own, &[body])?, body.clone()))
    }
}

/// `1 <= S_i` or `"a" <= S_i` of a letter, as the letters that it may be.
fn as_letters(op: Op, sides: &[Expr]) -> Option<Expr> {
    let is_letter = |side: &Expr| side.arguments_of(Op::Letter).is_some();
    let at = sides.iter().position(is_letter).filter(|_| op.is_order())?;
    let (letters, bound) = match &sides[1 - at] {
        Expr::Text(bound) if bound.len() == 1 => {
            (b'!'..=b'~', i128::from(bound.as_bytes()[0]).into())
        }
        bound => (b'0'..=b'9', bound.number()?.plus(i128::from(b'0').into())?),
    };
    let fits = |&letter: &u8| match bound.cmp(&i128::from(letter).into()) {
        Ordering::Less => at == 1,
        Ordering::Equal => op == Op::AtMost,
        Ordering::Greater => at == 0,
    };
    let letters = letters
        .filter(fits)
        .map(|it| Expr::Text(char::from(it).into()));
    Some(Op::In.of([sides[at].clone()].into_iter().chain(letters)))
}

/// The counters that stand outside every sum and the like.
fn outer_counters(expr: &Expr) -> Counters {
    match expr {
        Expr::Counter(counter) => counter.bit(),
        Expr::Each(steps, _) if matches!(steps[..], [Step::Implied(_)]) => 0,
        expr => expr.children().fold(0, |all, it| all | outer_counters(it)),
    }
}

/// Loops that give `counters` every value for which the items in `exprs` exist. A counter that is
/// no index runs between the bounds that stand among `exprs`.
pub(super) fn loops(mut counters: Counters, exprs: &[&Expr]) -> Result<Vec<Step>, String> {
    let mut steps = Vec::new();
    while counters != 0 {
        let by_index = exprs.iter().find_map(|expr| index_loop(expr, counters, 0));
        // What `before` adds up may be in only some of the queries.
        let mut terms = exprs
            .iter()
            .flat_map(|it| it.parts())
            .filter_map(|it| it.arguments_of(Op::Before));
        let by_index = by_index.or_else(|| terms.find_map(|of| index_loop(&of[0], counters, 0)));
        let Some(step) = by_index.or_else(|| range_loop(exprs, counters)) else {
            let name = Counter(counters.trailing_zeros() as u8).name();
            return Err(format!("nothing says which values {name} takes"));
        };
        counters &= !step.binds();
        steps.push(step);
    }
    Ok(steps)
}

/// `inner` are the counters of the quantifiers around `expr`, which a loop outside cannot use.
fn index_loop(expr: &Expr, open: Counters, mut inner: Counters) -> Option<Step> {
    let (usable, unknown) = (open & !inner, open | inner);
    let own = |index: &Expr| {
        index
            .shifted_counter()
            .filter(|it| it.0.bit() & usable != 0)
    };
    let is_known = |expr: &Expr| expr.free_counters() & unknown == 0;
    match expr {
        Expr::Variable(id, indexes) => {
            // Within a sum over a row, the indexes before the row's own tell which rows there are.
            let is_leading = |index: &&Expr| own(index).is_some() || is_known(index);
            let leading = indexes.iter().take_while(is_leading).cloned().collect_vec();
            let counters = free_counters_in(&leading) & usable;
            if counters != 0 {
                return Some(Step::Indexes(counters, *id, leading));
            }
        }
        Expr::Apply(Op::Letter, of) if is_known(&of[0]) => {
            if let Some((counter, offset)) = own(&of[1]) {
                let ends = [Expr::whole(1), Op::Length.of([of[0].clone()])];
                let ends = ends.map(|end| end.plus(-i128::from(offset)));
                return Some(Step::Range(counter, ends));
            }
        }
        Expr::Apply(Op::Before, _) => return None,
        Expr::Each(steps, _) => inner = steps.iter().fold(inner, |all, step| all | step.binds()),
        _ => {}
    }
    expr.children().find_map(|it| index_loop(it, open, inner))
}

fn range_loop(exprs: &[&Expr], open: Counters) -> Option<Step> {
    let atoms = exprs.iter().flat_map(|expr| expr.joined_by(Op::And));
    let orders = atoms.filter_map(Expr::ordering).collect_vec();
    Counter::all_in(open).find_map(|counter| {
        let bounds = |own: &Expr, end: &Expr| {
            *own == Expr::Counter(counter) && end.free_counters() & open == 0
        };
        let &(first, ..) = orders.iter().find(|(low, _, high)| bounds(high, low))?;
        let &(.., last) = orders.iter().find(|(low, _, high)| bounds(low, high))?;
        Some(Step::Range(counter, [first.clone(), last.clone()]))
    })
}
