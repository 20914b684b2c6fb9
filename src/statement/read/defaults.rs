//! What goes without saying: the letters of some strings, and the bound that a sum gives a count.

use itertools::Itertools;

use crate::statement::brackets::is_bracket;
use crate::statement::description::{Description, Rule};
use crate::statement::formula::{Expr, Op, VariableId};
use crate::statement::layout::fields_in;

impl Description {
    pub(super) fn add_defaults(&mut self) {
        for default in [
            Self::letters_beside,
            Self::even_lengths_beside,
            Self::counts_beside,
        ] {
            for rule in self.rules.clone() {
                let conditions = default(self, &rule).filter(|_| rule.guard.is_empty());
                for (condition, is_hint) in conditions.unwrap_or_default() {
                    let added = Rule {
                        condition,
                        is_hint,
                        ..rule.clone()
                    };
                    self.rules.push(added);
                }
            }
        }
    }

    /// The sides of each rule with that comparison, either way round.
    fn equations(&self) -> impl Iterator<Item = [&Expr; 2]> {
        let rules = self.binding_rules().filter(|it| it.guard.is_empty());
        let sides = rules.filter_map(|it| it.condition.arguments_of(Op::Equal));
        sides.flat_map(|it| [[&it[0], &it[1]], [&it[1], &it[0]]])
    }

    fn letters_of(&self, string: VariableId) -> Option<&[Expr]> {
        let conditions = self.rules.iter().map(|it| &it.condition);
        let mut sides =
            conditions.filter_map(|it| it.arguments_of(Op::Letters).or(it.arguments_of(Op::In)));
        sides.find(|sides| sides[0].variable() == Some(string))
    }

    /// Unless a line names its letters, a balanced string has round brackets, and one "with one `R`
    /// and two `S`" has just those. Each condition comes with whether it is a hint.
    fn letters_beside(&self, rule: &Rule) -> Option<Vec<(Expr, bool)>> {
        let (string, is_counted) = match &rule.condition {
            Expr::Apply(Op::Balanced, of) => (&of[0], false),
            other => (
                &other.arguments_of(Op::Equal)?[0].arguments_of(Op::Count)?[0],
                true,
            ),
        };
        self.letters_of(string.variable()?)
            .is_none()
            .then_some(())?;
        let with = |letters: String| (Op::Letters.of([string.clone(), Expr::Text(letters)]), false);
        if !is_counted {
            return Some(vec![with("()".to_owned())]);
        }
        let counts =
            self.equations()
                .filter_map(|[count, times]| match count.arguments_of(Op::Count)? {
                    [own, Expr::Text(letter)] if own == string && letter.len() == 1 => {
                        Some((&**letter, times.clone()))
                    }
                    _ => None,
                });
        let (letters, counts): (String, Vec<_>) = counts.unique_by(|it| it.0).unzip();
        let length = Op::Equal.of([Op::Length.of([string.clone()]), Op::Add.of(counts)]);
        (letters.len() > 1).then(|| vec![with(letters), (length, false)])
    }

    /// Brackets come in pairs, and the generator must know before it draws a length.
    fn even_lengths_beside(&self, rule: &Rule) -> Option<Vec<(Expr, bool)>> {
        let string = &rule.condition.arguments_of(Op::Balanced)?[0];
        let [_, Expr::Text(letters)] = self.letters_of(string.variable()?)? else {
            return None;
        };
        let is_length = |it: &Expr| {
            it.arguments_of(Op::Length).is_some() && it.first_variable() == string.variable()
        };
        let sizes = self
            .equations()
            .filter(|it| is_length(it[0]))
            .map(|it| it[1].clone());
        let even = |size| Op::Equal.of([Op::Remainder.of([size, Expr::whole(2)]), Expr::whole(0)]);
        let sizes = sizes.chain([Op::Length.of([string.clone()])]);
        letters
            .bytes()
            .all(is_bracket)
            .then(|| sizes.map(|it| (even(it), true)).collect())
    }

    /// A count that nothing else bounds is no more than the sum of its list may be.
    fn counts_beside(&self, rule: &Rule) -> Option<Vec<(Expr, bool)>> {
        let (sum, _, most) = rule.condition.ordering()?;
        let [Expr::Each(_, term)] = sum.arguments_of(Op::Add)? else {
            return None;
        };
        let id = term.first_variable().filter(|_| most.is_literal())?;
        let is_positive = |(low, _, high): (&Expr, Op, &Expr)| {
            low.number().is_some_and(|it| it.floor() >= 1) && high.first_variable() == Some(id)
        };
        let (_, lists) = fields_in(&self.layout).find(|it| it.0 == id)?;
        let count = &lists
            .last()
            .filter(|_| self.orderings().any(is_positive))?
            .last;
        let is_bounded = |low: &Expr| low.variables().any(|it| Some(it) == count.variable());
        let mut lows = self
            .orderings()
            .map(|it| it.0)
            .chain(self.equations().map(|it| it[0]));
        let is_open = count.variable().is_some() && !lows.any(is_bounded);
        is_open.then(|| vec![(Op::AtMost.of([count.clone(), most.clone()]), true)])
    }
}
