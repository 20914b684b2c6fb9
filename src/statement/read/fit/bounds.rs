//! Which values the constraints have bounded so far.

use std::collections::BTreeSet;

use super::values::Value;
use crate::statement::formula::{Expr, Op};
use crate::statement::read::picture::Picture;

/// The names with a bound from below, and from above. A string's bounds are those of its length.
#[derive(Default)]
pub(super) struct Bounds([BTreeSet<String>; 2], BTreeSet<String>, BTreeSet<String>);

impl Bounds {
    pub fn of(&self, value: &Value) -> [bool; 2] {
        let [low, high] = self.of_name(&value.stem);
        [low || !value.is_text && self.2.contains(&value.stem), high]
    }

    pub fn of_name(&self, name: &str) -> [bool; 2] {
        self.0.each_ref().map(|names| names.contains(name))
    }

    pub fn close(&mut self, value: &Value) {
        self.0.iter_mut().for_each(|names| drop(names.insert(value.stem.clone())));
    }

    /// Whether a formula such as `0 <= s_i <= 9` bounds its letters.
    pub fn has_digits(&self, value: &Value) -> bool {
        self.1.contains(&value.stem)
    }

    pub fn learn(&mut self, condition: &Expr, picture: &Picture) {
        let mut magnitudes = Vec::new();
        let mut bound = |side: usize, term: &Expr, is_text: bool| {
            if let Expr::Variable(id, indexes) = term
                && indexes.len() > picture.variables[*id].rank
            {
                self.1.insert(picture.variables[*id].name.clone());
                return;
            }
            let own = match term {
                Expr::Apply(Op::Abs | Op::Length, of) => of[0].variable(),
                term => term.variable().filter(|_| !is_text),
            };
            self.0[side].extend(own.map(|id| picture.variables[id].name.clone()));
        };
        for part in condition.parts() {
            let Expr::Apply(op, sides) = part else { continue };
            let is_text = sides.iter().any(|it| matches!(it, Expr::Text(_)));
            match op {
                Op::Less | Op::AtMost => {
                    bound(1, &sides[0], false);
                    bound(0, &sides[1], false);
                    if sides[0].arguments_of(Op::Abs).is_some() && sides[1].first_variable().is_none() {
                        magnitudes.extend(sides[0].first_variable());
                    }
                }
                Op::Equal | Op::In => (0..2).for_each(|side| bound(side, &sides[0], is_text)),
                _ => {}
            }
        }
        self.2.extend(magnitudes.into_iter().map(|id| picture.variables[id].name.clone()));
    }
}
