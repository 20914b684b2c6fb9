//! Works out what `...` stands for, from the items on both sides of it.

use crate::statement::formula::{Counter, Expr, Step};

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
        let is_period = |&width: &usize| {
            let before = &folded[folded.len() - width..];
            before
                .iter()
                .map(subject)
                .eq(after[..width].iter().map(subject))
        };
        let width = (1..=folded.len().min(after.len())).find(is_period)?;
        let mut units = |items: &mut dyn Iterator<Item = &[Expr]>| -> Vec<_> {
            items.map_while(&mut unit).collect()
        };
        let (before, counters): (Vec<_>, Vec<_>) =
            units(&mut folded.rchunks_exact(width)).into_iter().unzip();
        let (later, _): (Vec<_>, Vec<_>) =
            units(&mut after.chunks_exact(width)).into_iter().unzip();
        let (run, taken_before, taken_after) = run_of(&before, &later, *counters.first()?)?;
        folded.truncate(folded.len() - taken_before * width);
        folded.push(run);
        folded.extend_from_slice(&after[taken_after * width..]);
    }
    Some(folded)
}

/// The first list that an item speaks of.
fn subject(item: &Expr) -> Option<usize> {
    item.parts().into_iter().find_map(|part| match part {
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
        let is_short = !end
            .parts()
            .iter()
            .any(|part| matches!(part, Expr::Each(..)));
        (is_end(Expr::clone) || is_short && is_end(first_item))
            .then(|| (body.clone(), start + 1, last.clone()))
    });
    let (body, nearest_at, last) = by_neighbours.or_else(|| {
        let (body, start) = generalize(nearest, end, counter, false)?;
        let last = value_in(&body, end, counter)?;
        (body.with(counter, &last) == *end).then_some((body, start, last))
    })?;
    let is_at = |unit: &Expr, at: Expr| body.with(counter, &at) == *unit;
    let earlier = (1..).zip(&before[1..]);
    let earlier = earlier
        .take_while(|&(back, unit)| is_at(unit, Expr::whole(nearest_at - back)))
        .count();
    let later = (1..).zip(&after[1..]);
    let later = later
        .take_while(|&(on, unit)| is_at(unit, last.clone().plus(on)))
        .count();
    let first = Expr::whole(nearest_at - earlier as i128);
    let range = Step::Range(counter, first, last.plus(later as i128));
    Some((
        Expr::Each(vec![range], Box::new(body)),
        earlier + 1,
        later + 1,
    ))
}

/// The first list's item in `unit` as it first occurs, or all of it if it has none.
fn first_item(unit: &Expr) -> Expr {
    match unit {
        Expr::Each(steps, body) => match steps.first() {
            Some(Step::Range(counter, first, _)) => first_item(&body.with(*counter, first)),
            _ => unit.clone(),
        },
        Expr::Apply(_, parts) => {
            let part = parts.iter().find(|part| subject(part).is_some());
            part.map_or_else(|| unit.clone(), first_item)
        }
        _ => unit.clone(),
    }
}

/// `one` with the counter wherever `other` differs from it, and the counter's value in `one`.
/// If they `are_neighbours`, every difference is a number that is one more.
fn generalize(
    one: &Expr,
    other: &Expr,
    counter: Counter,
    are_neighbours: bool,
) -> Option<(Expr, i128)> {
    fn merge(
        one: &Expr,
        other: &Expr,
        differ: &mut impl FnMut(i128, &Expr) -> Option<Expr>,
    ) -> Option<Expr> {
        if one == other {
            return Some(one.clone());
        }
        if let Some(number) = one.number() {
            return differ(
                number.whole().filter(|number| number.abs() < 1 << 29)?,
                other,
            );
        }
        if !is_same_node(one, other) {
            return None;
        }
        let mut others = other.children().into_iter();
        one.try_map(|child| merge(child, others.next().ok_or(())?, differ).ok_or(()))
            .ok()
    }
    let mut start = None;
    let body = merge(one, other, &mut |number, other| {
        let offset = number - *start.get_or_insert(number);
        let fits = if are_neighbours {
            *other == Expr::whole(number + 1)
        } else {
            offset == 0
        };
        fits.then(|| Expr::Counter(counter).plus(offset))
    })?;
    Some((body, start?))
}

fn is_same_node(one: &Expr, other: &Expr) -> bool {
    let is_same_kind = match (one, other) {
        (Expr::Variable(one, _), Expr::Variable(other, _)) => one == other,
        (Expr::Apply(one, _), Expr::Apply(other, _)) => one == other,
        (Expr::Each(..), Expr::Each(..)) => true,
        _ => false,
    };
    is_same_kind && one.children().len() == other.children().len()
}

/// What stands in `instance` where `body` first has the counter.
fn value_in(body: &Expr, instance: &Expr, counter: Counter) -> Option<Expr> {
    if *body == Expr::Counter(counter) {
        return Some(instance.clone());
    }
    let mut pairs = body.children().into_iter().zip(instance.children());
    is_same_node(body, instance)
        .then(|| pairs.find_map(|(body, instance)| value_in(body, instance, counter)))?
}
