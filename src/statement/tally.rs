//! Remembers the sums that `before` stands for, or each query would add up all the earlier ones anew.

use std::sync::{Mutex, PoisonError};

use super::formula::{Counter, Expr, VariableId};
use super::item::Slot;
use super::number::Number;
use crate::engine::lock;

#[derive(Debug, Default)]
pub(super) struct Tallies(Mutex<Vec<Tally>>);

#[derive(Debug)]
struct Tally {
    term: Expr,
    /// The term's variables, each with the place of the index that is summed over, if it has that.
    variables: Vec<(VariableId, Option<usize>)>,
    /// The values of its other counters, such as that of the test case.
    outer: Vec<i32>,
    /// By index: the sum of the terms at all lower ones.
    sums: Vec<Number>,
}

impl Tally {
    fn new(term: &Expr, counter: Counter) -> Self {
        let place = |item: &Expr| item.children().position(|it| *it == Expr::Counter(counter));
        let variables = term
            .parts()
            .filter_map(|it| Some((it.variable()?, place(it))));
        Self {
            term: term.clone(),
            variables: variables.collect(),
            outer: Vec::new(),
            sums: vec![Number::ZERO],
        }
    }
}

impl Tallies {
    /// The sum of `term` while `counter` is below `end`. `add` adds the term at an index to a sum.
    pub fn sum<E>(
        &self,
        term: &Expr,
        counter: Counter,
        outer: Vec<i32>,
        end: i32,
        mut add: impl FnMut(Number, i32) -> Result<Number, E>,
    ) -> Result<Number, E> {
        // It is taken out, as its term may need another.
        let known = lock(&self.0).extract_if(.., |it| it.term == *term).next();
        let mut tally = known.unwrap_or_else(|| Tally::new(term, counter));
        if tally.outer != outer {
            tally.outer = outer;
            tally.sums.truncate(1);
        }
        let end = end.max(0) as usize;
        for at in tally.sums.len() - 1..end {
            tally.sums.push(add(tally.sums[at], at as i32)?);
        }
        let sum = tally.sums[end];
        lock(&self.0).push(tally);
        Ok(sum)
    }

    /// Drops the sums that a change of this item makes wrong.
    pub fn forget_after(&mut self, slot: Slot) {
        for tally in self.0.get_mut().unwrap_or_else(PoisonError::into_inner) {
            for (_, place) in tally.variables.iter().filter(|it| it.0 == slot.variable) {
                let index = place.map_or(0, |place| slot.index[place].max(0));
                tally.sums.truncate(index as usize + 1);
            }
        }
    }
}
