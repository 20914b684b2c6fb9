//! Cuts conditions into rules of one comparison each, in the forms that the generator knows.

use super::resolve::loops;
use crate::statement::description::{Kind, Rule, Variable};
use crate::statement::formula::{Counter, Expr, OF_BLOCKS, Op, Step, free_counters_in};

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
        condition.parts().all(|part| match part {
            Expr::Number(number) => number.whole().is_some(),
            Expr::Variable(id, _) => !matches!(variables[*id].kind, Kind::Decimal(..)),
            part => part.arguments_of(Op::Divide).is_none(),
        })
    };
    let hints = hints(&atoms, is_whole);
    let (mut rules, stated) = (Vec::new(), atoms.len());
    for (at, (guard, condition)) in atoms.into_iter().chain(hints).enumerate() {
        let (is_hint, is_declaration) = (at >= stated, condition.is_declaration());
        let (mut guard, condition) = as_distinct(&guard, &condition)
            .or_else(|| as_among(&guard, &condition))
            .map_or((guard, condition), |distinct| (Vec::new(), distinct));
        drop_idle_ranges(&mut guard, &condition);
        let exprs: Vec<&Expr> = [&condition].into_iter().chain(&guard).collect();
        let steps = match is_hint || is_declaration {
            true => Vec::new(),
            false => loops(free_counters_in(exprs.clone()), &exprs)?,
        };
        let parts = exprs.iter().flat_map(|expr| expr.parts());
        let declarations = parts.filter(|part| part.is_declaration()).count();
        if declarations > usize::from(is_declaration && guard.is_empty()) {
            return Err("what is said of a graph cannot depend on a condition".to_owned());
        }
        if !is_hint && !is_declaration && condition.first_variable().is_none() {
            return Err("a part of it speaks of no value of the input".to_owned());
        }
        if !is_hint && condition.parts().any(cancels_out) {
            let why = "it compares a value with itself: write the next item as `A_{i+1}`";
            return Err(why.to_owned());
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
    let is_item = |term: &&Expr| term.variable().is_some() && term.free_counters() != 0;
    match expr {
        Expr::Apply(Op::Less | Op::AtMost | Op::Equal | Op::Unequal, sides) => {
            let [one, other] = [0, 1].map(|side| sides[side].joined_by(Op::Add));
            one.iter().filter(is_item).any(|item| other.contains(item))
        }
        Expr::Apply(Op::Add, terms) => {
            let mut items = terms.iter().filter(is_item).cloned();
            items.any(|item| terms.contains(&Op::Negate.of([item])))
        }
        _ => false,
    }
}

fn split(condition: &Expr, guard: &[Expr], atoms: &mut Vec<Guarded>) {
    match condition {
        Expr::Apply(Op::And, parts) => parts.iter().for_each(|part| split(part, guard, atoms)),
        Expr::Apply(Op::Implies, parts) => split(
            &parts[1],
            &[guard, parts[0].joined_by(Op::And)].concat(),
            atoms,
        ),
        Expr::Each(steps, body) => {
            let mut guard = guard.to_vec();
            for step in steps {
                if let Step::Range(counter, [first, last]) = step {
                    let counter = Expr::Counter(*counter);
                    guard.push(Op::AtMost.of([first.clone(), counter.clone()]));
                    guard.push(Op::AtMost.of([counter, last.clone()]));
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
    let parts = condition.joined_by(Op::Or);
    let sides = |part| Expr::arguments_of(part, Op::Equal).or(part.arguments_of(Op::In));
    let mut set = vec![sides(parts.first()?)?[0].clone()];
    for part in parts {
        let (subject, members) = sides(part)?.split_first()?;
        let is_plain = *subject == set[0] && members.iter().all(Expr::is_literal);
        set.extend_from_slice(is_plain.then_some(members)?);
    }
    let op = if set.len() == 2 { Op::Equal } else { Op::In };
    Some(op.of(set))
}

/// Leaves out the range of a counter that the condition does not have. The rule only gets stronger.
fn drop_idle_ranges(guard: &mut Vec<Expr>, condition: &Expr) {
    let is_bare = |side: &Expr| side.shifted_counter().is_some();
    let is_range = |atom: &Expr| {
        atom.ordering()
            .is_some_and(|(a, _, b)| is_bare(a) || is_bare(b))
    };
    let others = guard.iter().filter(|atom| !is_range(atom));
    let used = free_counters_in(others.chain([condition]));
    guard.retain(|atom| !is_range(atom) || atom.free_counters() & !used == 0);
}

/// A rule over all pairs, `(A_i, B_i) != (A_j, B_j) if i != j`, as one that a set can check.
fn as_distinct(guard: &[Expr], condition: &Expr) -> Option<Expr> {
    let pairs = condition.joined_by(Op::Or).iter();
    let pairs: Vec<_> = pairs
        .map(|pair| pair.arguments_of(Op::Unequal))
        .collect::<Option<_>>()?;
    let [one, other] = [0, 1].map(|side| match &pairs[..] {
        [only] => only[side].clone(),
        pairs => Op::Tuple.of(pairs.iter().map(|pair| pair[side].clone())),
    });
    let paired = one.free_counters() ^ other.free_counters();
    let [own, theirs] = [&one, &other].map(|side| side.free_counters() & paired);
    let renaming = Counter::all_in(theirs).zip(Counter::all_in(own));
    let renamed = renaming.fold(other, |expr, (old, new)| {
        expr.with(old, &Expr::Counter(new))
    });
    let is_plain =
        |side: &Expr| matches!(side, Expr::Counter(_)) || side.free_counters() & paired == 0;
    let only_tells_apart = |atom: &Expr| match atom {
        Expr::Apply(Op::Less | Op::AtMost | Op::Unequal, sides) => {
            let mut parts = sides.iter().flat_map(|side| side.joined_by(Op::Tuple));
            parts.all(is_plain) && atom.free_counters() & !OF_BLOCKS != 0
        }
        _ => false,
    };
    if own == 0 || renamed != one || !guard.iter().all(only_tells_apart) {
        return None;
    }
    Some(Op::Distinct.of([Expr::Each(loops(own, &[&one]).ok()?, Box::new(one))]))
}

/// `B_i in {A_1, ..., A_N}` for every `i`, likewise.
fn as_among(guard: &[Expr], condition: &Expr) -> Option<Expr> {
    let [item @ Expr::Variable(..), source @ Expr::Each(..)] = condition.arguments_of(Op::In)?
    else {
        return None;
    };
    let own = item.free_counters() & !source.free_counters();
    let steps = loops(own, &[item])
        .ok()
        .filter(|_| own != 0 && guard.is_empty())?;
    Some(Op::Among.of([Expr::Each(steps, Box::new(item.clone())), source.clone()]))
}

/// What follows from the atoms, and bounds a value before its neighbours in a chain are drawn.
fn hints(atoms: &[Guarded], is_whole: impl Fn(&Expr) -> bool) -> Vec<Guarded> {
    let (mut hints, mut links) = (Vec::new(), Vec::new());
    for (guard, atom) in atoms {
        if let Some((low, op, high)) = atom.ordering() {
            let gap = i128::from(op == Op::Less && is_whole(atom));
            links.push((guard.clone(), low, gap, high));
        } else if guard.iter().all(|atom| atom.free_counters() != 0) {
            hints.extend(as_letters(atom).map(|hint| (Vec::new(), hint)));
        }
    }
    let (direct, mut at) = (links.clone(), 0);
    while at < links.len() && links.len() < direct.len() + MOST_HINTS {
        let (guard, low, gap, middle) = links[at].clone();
        for &(ref more, start, further, high) in &direct {
            let is_new = links.iter().all(|link| (link.1, link.3) != (low, high));
            if middle == start && !middle.is_literal() && low != high && is_new {
                let more = more.iter().filter(|atom| !guard.contains(atom));
                let guard = guard.iter().chain(more).cloned().collect();
                links.push((guard, low, gap + further, high));
            }
        }
        at += 1;
    }
    for (guard, low, gap, high) in links.split_off(direct.len()) {
        if !low.is_literal() || !high.is_literal() {
            hints.push((guard, Op::AtMost.of([low.clone().plus(gap), high.clone()])));
        }
    }
    hints
}

/// `S_j in {a, b}` for every `j` as the alphabet of `S`.
fn as_letters(atom: &Expr) -> Option<Expr> {
    let is_of_letters = atom.arguments_of(Op::Letters);
    let (subject, members) = atom.arguments_of(Op::In).or(is_of_letters)?.split_first()?;
    let [string, place] = subject.arguments_of(Op::Letter)? else {
        return None;
    };
    let letters = members.iter().map(|member| match member {
        Expr::Text(letter) if letter.len() == 1 || is_of_letters.is_some() => Some(letter.as_str()),
        _ => None,
    });
    let letters = Expr::Text(letters.collect::<Option<_>>()?);
    let is_of_all = place.shifted_counter()?.0.bit() & string.free_counters() == 0;
    is_of_all.then(|| Op::Letters.of([string.clone(), letters]))
}
