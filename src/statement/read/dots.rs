//! Works out what `...` stands for, from the items on both sides of it.

use crate::statement::formula::{Counter, Expr, Op, Step};

/// The items of a list that has `None` for each `...`, with each run folded into an [`Expr::Each`].
/// A run's unit may be several items; `unit` makes one of them, and gives the counter to use.
pub(super) fn fold(
    items: Vec<Option<Expr>>,
    mut unit: impl FnMut(&[Expr]) -> Option<(Expr, Counter)>,
) -> Option<Vec<Expr>> {
    let mut runs = items
        .split(Option::is_none)
        .map(|run| run.iter().flatten().cloned());
    let mut folded: Vec<Expr> = runs.next()?.collect();
    for after in runs {
        let after: Vec<Expr> = after.collect();
        // Dots twice in a row mean the same as once.
        if after.is_empty() && items.last()?.is_some() {
            continue;
        }
        // So does `a_1 ... a_1` as `a_1`.
        if folded
            .last()
            .is_some_and(|it| Some(it) == after.first() && it.variable().is_some())
        {
            folded.extend_from_slice(&after[1..]);
            continue;
        }
        let is_period = |&width: &usize| {
            let mut pairs = folded[folded.len() - width..].iter().zip(&after);
            pairs.all(|pair| match pair {
                (Expr::Text(_), _) | (_, Expr::Text(_)) => pair.0 == pair.1,
                (one, other) => subject(one) == subject(other),
            })
        };
        let width = (1..=folded.len().min(after.len())).find(is_period)?;
        let before = folded.rchunks_exact(width).map_while(&mut unit);
        let (before, counters): (Vec<_>, Vec<_>) = before.unzip();
        let later = Vec::from_iter(after.chunks_exact(width).map_while(|it| Some(unit(it)?.0)));
        let run = triangle(&before, later.first()?)
            .or_else(|| run_of(&before, &later, *counters.first()?));
        let (run, taken_before, taken_after) = run?;
        folded.truncate(folded.len() - taken_before * width);
        folded.push(run);
        folded.extend_from_slice(&after[taken_after * width..]);
    }
    Some(folded)
}

/// The first list that an item speaks of.
fn subject(item: &Expr) -> Option<usize> {
    item.parts().find_map(|part| match part {
        Expr::Variable(id, indexes) if !indexes.is_empty() => Some(*id),
        _ => None,
    })
}

/// `before` runs backwards from the dots. Also gives how many units of each side the run takes.
fn run_of(before: &[Expr], after: &[Expr], counter: Counter) -> Option<(Expr, usize, usize)> {
    let (nearest, end) = (before.first()?, after.first()?);
    let by_neighbours = before.get(1).and_then(|earlier| {
        let (body, start) = generalize(earlier, nearest, counter, true)?;
        let last = value_in(&first_item(&body), &first_item(end), counter)?;
        // The last row of a triangle has one item, and so no dots of its own.
        let is_end = |shape: fn(&Expr) -> Expr| shape(&body.with(counter, &last)) == shape(end);
        let is_short = !end.parts().any(Expr::is_many);
        (is_end(Expr::clone) || is_short && is_end(first_item))
            .then(|| (body.clone(), start + 1, last.clone()))
    });
    let (body, nearest_at, last) = by_neighbours.or_else(|| {
        let (body, start) = generalize(nearest, end, counter, false)?;
        let last = value_in(&body, end, counter)?;
        (body.with(counter, &last) == *end).then_some((body, start, last))
    })?;
    // How many of the further `units` go on from `start` by `step`.
    let reach = |units: &[Expr], start: &Expr, step: i128| {
        let goes_on =
            |&(by, unit): &(_, &Expr)| body.with(counter, &start.clone().plus(by * step)) == *unit;
        (1..).zip(&units[1..]).take_while(goes_on).count()
    };
    let first = Expr::whole(nearest_at);
    let (earlier, later) = (reach(before, &first, -1), reach(after, &last, 1));
    let (first, last) = (first.plus(-(earlier as i128)), last.plus(later as i128));
    let run = Expr::each(Step::Range(counter, [first, last]), body);
    Some((run, earlier + 1, later + 1))
}

/// Rows that grow, as `a_{1,1}`, `a_{2,1} a_{2,2}` and, after the dots, `a_{N,1} ... a_{N,N}`.
/// The first are too short for dots of their own, so the last one shows the form of all.
fn triangle(before: &[Expr], end: &Expr) -> Option<(Expr, usize, usize)> {
    let inner = end.parts().filter_map(|part| Some(part.run()?.0.0)).max()?;
    let counter = Some(Counter(inner + 1)).filter(|it| it.0 < Counter::FIRST_NAMED)?;
    let row_of = |unit: &Expr| first_item(unit).children().next().cloned();
    let last = row_of(end).filter(|last| last.first_variable().is_some())?;
    let body = end.replace(&last, &Expr::Counter(counter));
    let nearest = row_of(before.first()?)?.number()?.whole()?;
    let fits = |&(back, unit): &(i128, &Expr)| {
        unrolled(&body.with(counter, &Expr::whole(nearest - back))) == unrolled(unit)
    };
    let taken = (0..).zip(before).take_while(fits).count();
    let is_short = taken > 0 && !before[taken - 1].parts().any(Expr::is_many);
    let ends = [Expr::whole(nearest + 1 - taken as i128), last];
    is_short.then(|| (Expr::each(Step::Range(counter, ends), body), taken, 1))
}

/// The items of a unit, with those of each run that has a few.
fn unrolled(unit: &Expr) -> Vec<Expr> {
    let small = |end: &Expr| end.number()?.whole().filter(|it| it.abs() < 20);
    if let Some((counter, [first, last], body)) = unit.run()
        && let (Some(first), Some(last)) = (small(first), small(last))
    {
        let items = (first..=last).map(|at| body.with(counter, &Expr::whole(at)));
        return items.flat_map(|item| unrolled(&item)).collect();
    }
    match unit.arguments_of(Op::Tuple) {
        Some(parts) => parts.iter().flat_map(unrolled).collect(),
        None => vec![unit.clone()],
    }
}

/// The first list's item in `unit` as it first occurs, or all of it if it has none.
fn first_item(unit: &Expr) -> Expr {
    if let Some((counter, [first, _], body)) = unit.run() {
        return first_item(&body.with(counter, first));
    }
    let Expr::Apply(_, parts) = unit else {
        return unit.clone();
    };
    let part = parts.iter().find(|part| subject(part).is_some());
    part.map_or_else(|| unit.clone(), first_item)
}

/// `one` with the counter wherever `other` differs from it, and the counter's value in `one`.
/// If they `are_neighbours`, every difference is a number that is one more.
fn generalize(
    one: &Expr,
    other: &Expr,
    counter: Counter,
    are_neighbours: bool,
) -> Option<(Expr, i128)> {
    let mut start = None;
    let body = merge(one, other, &mut |number, other| {
        let offset = number - *start.get_or_insert(number);
        let fits = match are_neighbours {
            true => *other == Expr::whole(number + 1),
            false => offset == 0,
        };
        fits.then(|| Expr::Counter(counter).plus(offset))
    })?;
    Some((body, start?))
}

/// `one` with what `differ` makes of each number at which `other` has something else.
fn merge(
    one: &Expr,
    other: &Expr,
    differ: &mut impl FnMut(i128, &Expr) -> Option<Expr>,
) -> Option<Expr> {
    if one == other {
        return Some(one.clone());
    }
    if let Some(number) = one.number() {
        return differ(number.whole().filter(|it| it.abs() < 1 << 29)?, other);
    }
    let pairs = side_by_side(one, other)?;
    let children = pairs.map(|(one, other)| merge(one, other, differ));
    Some(one.with_children(children.collect::<Option<_>>()?))
}

/// The children of two nodes of one form, in pairs.
fn side_by_side<'a>(
    one: &'a Expr,
    other: &'a Expr,
) -> Option<impl Iterator<Item = (&'a Expr, &'a Expr)>> {
    let is_same_kind = match (one, other) {
        (Expr::Variable(one, _), Expr::Variable(other, _)) => one == other,
        (Expr::Apply(one, _), Expr::Apply(other, _)) => one == other,
        _ => one.is_many() && other.is_many(),
    };
    let is_alike = is_same_kind && one.children().count() == other.children().count();
    is_alike.then(|| one.children().zip(other.children()))
}

/// What stands in `instance` where `body` first has the counter.
fn value_in(body: &Expr, instance: &Expr, counter: Counter) -> Option<Expr> {
    if *body == Expr::Counter(counter) {
        return Some(instance.clone());
    }
    side_by_side(body, instance)?.find_map(|(body, instance)| value_in(body, instance, counter))
}
