//! Which values the constraints have bounded so far.

use std::collections::BTreeSet;

use super::values::Value;
use crate::statement::formula::{Expr, Op};
use crate::statement::read::picture::Picture;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bound {
    /// Of a number, or of the length of a string.
    Low,
    High,
    /// `|x| <= 9` bounds a number from below too.
    Magnitude,
    Letters,
}

#[derive(Default)]
pub(super) struct Bounds(BTreeSet<(String, Bound)>);

impl Bounds {
    fn has(&self, name: &str, bound: Bound) -> bool {
        self.0.contains(&(name.to_owned(), bound))
    }

    /// From below, and from above.
    pub fn of_name(&self, name: &str) -> [bool; 2] {
        [Bound::Low, Bound::High].map(|bound| self.has(name, bound))
    }

    pub fn has_low(&self, value: &Value) -> bool {
        self.has(&value.stem, Bound::Low)
            || !value.is_text && self.has(&value.stem, Bound::Magnitude)
    }

    pub fn has_high(&self, value: &Value) -> bool {
        self.has(&value.stem, Bound::High)
    }

    pub fn has_letters(&self, value: &Value) -> bool {
        self.has(&value.stem, Bound::Letters)
    }

    pub fn learn(&mut self, condition: &Expr, picture: &Picture) {
        let mut note = |term: &Expr, bounds: &[Bound]| {
            let (inner, is_measured) = match term {
                Expr::Apply(Op::Abs | Op::Length, of) => (&of[0], true),
                Expr::Apply(Op::Letter, of) => (&of[0], false),
                term => (term, false),
            };
            let Expr::Variable(id, indexes) = inner else {
                return;
            };
            let variable = &picture.variables[*id];
            let is_letter = indexes.len() > variable.rank || inner != term && !is_measured;
            let magnitude = (is_measured && bounds == [Bound::High]).then_some(&Bound::Magnitude);
            let bounds = if is_letter { &[Bound::Letters] } else { bounds };
            self.0.extend(
                bounds
                    .iter()
                    .chain(magnitude)
                    .map(|it| (variable.name.clone(), *it)),
            );
        };
        for part in condition.parts() {
            match part {
                Expr::Apply(Op::Less | Op::AtMost, sides)
                    if sides[0]
                        .variable()
                        .is_none_or(|id| sides[1].variable() != Some(id)) =>
                {
                    note(&sides[0], &[Bound::High]);
                    note(&sides[1], &[Bound::Low]);
                }
                Expr::Apply(Op::Equal | Op::In, sides) => {
                    let is_text = matches!(sides[1], Expr::Text(_));
                    note(
                        &sides[0],
                        &[Bound::Low, Bound::High, Bound::Letters][..2 + usize::from(is_text)],
                    );
                }
                Expr::Apply(Op::Letters, sides) => note(&sides[0], &[Bound::Letters]),
                _ => {}
            }
        }
    }
}
