//! Checks an input against the rules, and says what breaks which.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::description::{Description, Rule};
use super::evaluate::Scope;
use super::formula::{Expr, Op};
use super::item::Slot;
use super::line::Line;
use super::values::{Invalid, Values};
use crate::text::shortened;

/// How many values of a broken rule a message shows.
const MOST_SHOWN: usize = 4;

impl Description {
    /// Extra spaces within a line, and empty lines at the end, are let pass.
    pub fn check_input(&self, input: &str) -> Result<(), Invalid> {
        let values = self.parse(input)?;
        match self.first_broken(&values) {
            None => Ok(()),
            Some((rule, scope)) => Err(self.complaint(input, &values, rule, scope)),
        }
    }

    /// The constraint that `input` breaks, if it has the picture's form.
    pub(super) fn broken_line(&self, input: &str) -> Option<&Line> {
        let (rule, _) = self.first_broken(&self.parse(input).ok()?)?;
        Some(&self.sources[rule.source])
    }

    /// The same without the work of saying why not.
    pub fn accepts(&self, input: &str) -> bool {
        let is_sound = |values| self.first_broken(&values).is_none();
        self.parse(input).is_ok_and(is_sound)
    }

    /// `input` with the judge's own spacing, if it has the picture's form.
    pub fn respaced(&self, input: &str) -> Option<String> {
        self.print(&self.parse(input).ok()?)
    }

    pub(super) fn parse(&self, input: &str) -> Result<Values, Invalid> {
        match &self.arguments {
            Some(arguments) => self.parse_json(arguments, input),
            None => self.parse_lines(input),
        }
    }

    /// `None` if the values do not fill the layout.
    pub(super) fn print(&self, values: &Values) -> Option<String> {
        match &self.arguments {
            Some(arguments) => self.print_json(arguments, values),
            None => self.print_lines(values),
        }
    }

    /// With the counters at which it is broken, or none if it could not be checked.
    fn first_broken(&self, values: &Values) -> Option<(&Rule, Option<Scope>)> {
        let mut work = Scope::new();
        self.binding_rules()
            .find_map(|rule| match work.breaches(values, rule, 1) {
                Some(mut breaches) => Some((rule, Some(breaches.pop()?))),
                None => Some((rule, None)),
            })
    }

    fn complaint(&self, input: &str, values: &Values, rule: &Rule, at: Option<Scope>) -> Invalid {
        let source = &self.sources[rule.source];
        let constraint = format!(
            "`{}` (line {} of the statement)",
            source.text, source.number
        );
        let Some(mut scope) = at else {
            let what = format!("the input is too large to be checked against {constraint}");
            return Invalid { line: 1, what };
        };
        let slots = culprits(values, &mut scope, &rule.condition);
        let are_few = slots.len() <= MOST_SHOWN;
        let line = match &self.arguments {
            Some(arguments) => slots.iter().map(|it| arguments.line_of(it.variable)).max(),
            None if are_few => self.last_line_of(input, &slots),
            None => self.last_line_of(input, &slots[slots.len() - 1..]),
        };
        let shown = |&slot: &Slot| {
            let written = values
                .get(slot)?
                .written(self.variables[slot.variable].kind);
            let (name, written) = (self.slot_name(slot), shortened(&written, 40));
            Some(format!("{name} = {written}"))
        };
        let shown = slots
            .iter()
            .filter(|_| are_few)
            .filter_map(shown)
            .join(", ");
        let what = match shown.as_str() {
            "" => format!("the input up to here breaks {constraint}"),
            shown => format!("{shown} breaks {constraint}"),
        };
        let line = line.unwrap_or(1);
        Invalid { line, what }
    }
}

/// The items that a broken condition speaks of: of many that must differ, two that do not.
fn culprits(values: &Values, scope: &mut Scope, condition: &Expr) -> Vec<Slot> {
    let (mut slots, mut seen) = (Vec::new(), BTreeMap::new());
    if let Expr::Variable(id, indexes) = condition {
        slots.extend(scope.slot(values, *id, indexes));
    } else if let Expr::Apply(op, arguments) = condition {
        let _ = scope.spread(values, arguments, &mut |scope, argument| {
            let own = culprits(values, scope, argument);
            if *op != Op::Distinct {
                slots.extend(own);
            } else if let Some(twin) = seen.insert(scope.evaluate(values, argument)?, own.clone()) {
                slots = [twin, own].concat();
            }
            Ok(*op != Op::Distinct || slots.is_empty())
        });
    }
    slots.into_iter().unique().collect()
}
