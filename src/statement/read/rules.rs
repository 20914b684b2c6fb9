//! Cuts conditions into rules of one comparison each, in the forms that the generator knows.

use super::resolve::loops;
use crate::statement::description::{Kind, Rule, Variable};
use crate::statement::formula::{Counter, Counters, Expr, OF_BLOCKS, Op, Step};

/// A long chain has many more pairs than help.
const MOST_HINTS: usize = 120;

/// A condition with its guard.
type Guarded = (Vec<Expr>, Expr);

/// The rules of a resolved condition from `source`. One about a graph is still a declaration.
pub(super) fn rules_of(
    condition: &Expr,
    source: usize,
    variables: &[Variable],
) -> Result<Vec<Rule>, String> {
    let mut atoms = Vec::new();
    split(condition, &[], &mut atoms);
    let is_whole = |condition: &Expr| {
        condition.parts().iter().all(|part| match part {
            Expr::Number(number) => number.whole().is_some(),
            Expr::Variable(id, _) => !matches!(variables[*id].kind, Kind::Decimal(..)),
            part => part.arguments_of(Op::Divide).is_none(),
        })
    };
    let hints = hints(&atoms, is_whole);
    let mut rules = Vec::new();
    let all = atoms
        .into_iter()
        .map(|atom| (atom, false))
        .chain(hints.into_iter().map(|hint| (hint, true)));
    for ((guard, condition), is_hint) in all {
        let (mut guard, condition) = as_distinct(&guard, &condition)
            .map_or((guard, condition), |distinct| (Vec::new(), distinct));
        drop_idle_ranges(&mut guard, &condition);
        let exprs: Vec<&Expr> = [&condition].into_iter().chain(&guard).collect();
        let counters = exprs.iter().fold(0, |all, expr| all | expr.free_counters());
        let is_declaration = matches!(condition, Expr::Apply(Op::Declare(_), _));
        let steps = if is_hint || is_declaration {
            Vec::new()
        } else {
            loops(counters, &exprs)?
        };
        let is_nested = |part: &&Expr| matches!(part, Expr::Apply(Op::Declare(_), _));
        if exprs
            .iter()
            .flat_map(|expr| expr.parts())
            .filter(is_nested)
            .count()
            > usize::from(is_declaration && guard.is_empty())
        {
            return Err("what is said of a graph cannot depend on a condition".to_owned());
        }
        if !is_hint && !is_declaration && condition.variables().next().is_none() {
            return Err("a part of it speaks of no value of the input".to_owned());
        }
        if !is_hint && condition.parts().into_iter().any(cancels_out) {
            return Err(
                "it compares a value with itself: write the next item as `A_{i+1}`".to_owned(),
            );
        }
        let is_whole = is_whole(&condition);
        rules.push(Rule {
            source,
            steps,
            guard,
            condition,
            is_hint,
            is_whole,
        });
    }
    Ok(rules)
}

/// `A_i < A_i + 1` or `A_i + 1 - A_i`, where the 1 was surely meant as a part of the index.
fn cancels_out(expr: &Expr) -> bool {
    fn terms(expr: &Expr) -> &[Expr] {
        expr.arguments_of(Op::Add)
            .unwrap_or(std::slice::from_ref(expr))
    }
    let is_item = |term: &&Expr| matches!(term, Expr::Variable(..)) && term.free_counters() != 0;
    match expr {
        Expr::Apply(Op::Less | Op::AtMost | Op::Equal | Op::Unequal, sides) => terms(&sides[0])
            .iter()
            .filter(is_item)
            .any(|item| terms(&sides[1]).contains(item)),
        Expr::Apply(Op::Add, terms) => terms
            .iter()
            .filter(is_item)
            .any(|item| terms.contains(&Expr::apply(Op::Negate, [item.clone()]))),
        _ => false,
    }
}

fn split(condition: &Expr, guard: &[Expr], atoms: &mut Vec<Guarded>) {
    match condition {
        Expr::Apply(Op::And, parts) => parts.iter().for_each(|part| split(part, guard, atoms)),
        Expr::Apply(Op::Implies, parts) => {
            split(&parts[1], &[guard, parts[0].conjuncts()].concat(), atoms)
        }
        Expr::Each(steps, body) => {
            let mut guard = guard.to_vec();
            for step in steps {
                if let Step::Range(counter, first, last) = step {
                    let counter = Expr::Counter(*counter);
                    guard.push(Expr::apply(Op::AtMost, [first.clone(), counter.clone()]));
                    guard.push(Expr::apply(Op::AtMost, [counter, last.clone()]));
                }
            }
            split(body, &guard, atoms);
        }
        condition => atoms.push((
            guard.to_vec(),
            as_set(condition).unwrap_or_else(|| condition.clone()),
        )),
    }
}

/// `x = 1 or x = 2` as `x in {1, 2}`.
fn as_set(condition: &Expr) -> Option<Expr> {
    let parts = condition
        .arguments_of(Op::Or)
        .unwrap_or(std::slice::from_ref(condition));
    let sides = |part| Expr::arguments_of(part, Op::Equal).or(part.arguments_of(Op::In));
    let mut set = vec![sides(parts.first()?)?[0].clone()];
    for part in parts {
        let (subject, members) = sides(part)?.split_first()?;
        let is_plain = *subject == set[0] && members.iter().all(Expr::is_literal);
        set.extend_from_slice(is_plain.then_some(members)?);
    }
    Some(Expr::apply(
        if set.len() == 2 { Op::Equal } else { Op::In },
        set,
    ))
}

/// Leaves out the range of a counter that the condition does not have. The rule only gets stronger.
fn drop_idle_ranges(guard: &mut Vec<Expr>, condition: &Expr) {
    let is_bare = |side: &Expr| side.shifted_counter().is_some();
    let is_range = |atom: &Expr| match atom {
        Expr::Apply(op, sides) => op.is_order() && sides.iter().any(is_bare),
        _ => false,
    };
    let others = guard.iter().filter(|atom| !is_range(atom));
    let used = others.fold(condition.free_counters(), |all, atom| {
        all | atom.free_counters()
    });
    guard.retain(|atom| !is_range(atom) || atom.free_counters() & !used == 0);
}

/// A rule over all pairs, `(A_i, B_i) != (A_j, B_j) if i != j`, as one that a set can check.
fn as_distinct(guard: &[Expr], condition: &Expr) -> Option<Expr> {
    let pairs = condition
        .arguments_of(Op::Or)
        .unwrap_or(std::slice::from_ref(condition));
    let sides = pairs.iter().map(|pair| pair.arguments_of(Op::Unequal));
    let sides: Vec<&[Expr]> = sides.collect::<Option<_>>()?;
    let [one, other] = [0, 1].map(|side| match &sides[..] {
        [only] => only[side].clone(),
        sides => Expr::apply(
            Op::Tuple,
            sides
                .iter()
                .map(|pair| pair[side].clone())
                .collect::<Vec<_>>(),
        ),
    });
    let (own, theirs) = (
        one.free_counters() & !other.free_counters(),
        other.free_counters() & !one.free_counters(),
    );
    let each = |counters: Counters| {
        (0..Counter::COUNT)
            .map(Counter)
            .filter(move |counter| counter.bit() & counters != 0)
    };
    let renamed = each(theirs)
        .zip(each(own))
        .fold(other.clone(), |expr, (old, new)| {
            expr.with(old, &Expr::Counter(new))
        });
    let paired = own | theirs;
    let is_plain =
        |side: &Expr| matches!(side, Expr::Counter(_)) || side.free_counters() & paired == 0;
    let only_tells_apart = |atom: &Expr| match atom {
        Expr::Apply(Op::Less | Op::AtMost | Op::Unequal, sides) => {
            let parts = || {
                sides.iter().flat_map(|side| {
                    side.arguments_of(Op::Tuple)
                        .unwrap_or(std::slice::from_ref(side))
                })
            };
            parts().all(is_plain) && atom.free_counters() & !OF_BLOCKS != 0
        }
        _ => false,
    };
    if own == 0 || renamed != one || !guard.iter().all(only_tells_apart) {
        return None;
    }
    let each = Expr::Each(loops(own, &[&one]).ok()?, Box::new(one));
    Some(Expr::apply(Op::Distinct, [each]))
}

/// What follows from the atoms, and bounds a value before its neighbours in a chain are drawn.
fn hints(atoms: &[Guarded], is_whole: impl Fn(&Expr) -> bool) -> Vec<Guarded> {
    let mut hints = Vec::new();
    let mut links = Vec::new();
    for (guard, atom) in atoms {
        match atom {
            Expr::Apply(op, sides) if op.is_order() => {
                let gap = i128::from(*op == Op::Less && is_whole(atom));
                links.push((guard.clone(), &sides[0], gap, &sides[1]));
            }
            Expr::Apply(Op::In, sides) => hints.extend(
                as_letters(sides)
                    .map(|hint| (Vec::new(), hint))
                    .filter(|_| guard.iter().all(|atom| atom.free_counters() != 0)),
            ),
            _ => {}
        }
    }
    let (direct, mut at) = (links.len(), 0);
    while at < links.len() && links.len() < direct + MOST_HINTS {
        for next in 0..direct {
            let ((guard, low, gap, middle), (more, start, further, high)) =
                (&links[at], &links[next]);
            let is_new = links.iter().all(|link| (link.1, link.3) != (*low, *high));
            if middle == start && !middle.is_literal() && low != high && is_new {
                let mut guard = guard.clone();
                guard.extend(
                    more.iter()
                        .filter(|atom| !links[at].0.contains(atom))
                        .cloned(),
                );
                links.push((guard, low, gap + further, high));
            }
        }
        at += 1;
    }
    let derived = links
        .into_iter()
        .skip(direct)
        .filter(|(_, low, _, high)| !low.is_literal() || !high.is_literal());
    hints.extend(derived.map(|(guard, low, gap, high)| {
        (
            guard,
            Expr::apply(Op::AtMost, [low.clone().plus(gap), high.clone()]),
        )
    }));
    hints
}

/// `S_j in {a, b}` for every `j` as the alphabet of `S`.
fn as_letters(sides: &[Expr]) -> Option<Expr> {
    let [string, place] = sides[0].arguments_of(Op::Letter)? else {
        return None;
    };
    let letters = sides[1..].iter().map(|member| match member {
        Expr::Text(letter) if letter.len() == 1 => Some(letter.as_str()),
        _ => None,
    });
    place
        .shifted_counter()
        .filter(|(counter, _)| counter.bit() & string.free_counters() == 0)?;
    Some(Expr::apply(
        Op::Letters,
        [string.clone(), Expr::Text(letters.collect::<Option<_>>()?)],
    ))
}
