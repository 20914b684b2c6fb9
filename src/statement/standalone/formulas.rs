//! Formulas as Python expressions that mean what `evaluate` makes of them.

use itertools::Itertools;

use crate::statement::description::{Description, Rule};
use crate::statement::formula::{Counter, Counters, Expr, Op, Step, VariableId};
use crate::statement::layout::Node;

/// Writes formulas at a place where the `bound` counters have values.
#[derive(Clone, Copy)]
pub(super) struct Python<'a> {
    pub description: &'a Description,
    pub bound: Counters,
}

/// JSON's escapes are all Python's too.
pub(super) fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub(super) fn counter_name(counter: Counter) -> String {
    format!("i{}", counter.0)
}

fn tuple(items: &[String]) -> String {
    let comma = if items.len() == 1 { "," } else { "" };
    format!("({}{comma})", items.join(", "))
}

impl Python<'_> {
    /// No name of Python's or of the prelude ends with `_`.
    pub fn name(self, id: VariableId) -> String {
        let all = &self.description.variables;
        let name = &all[id].name;
        let is_plain = name.starts_with(|it: char| it.is_ascii_alphabetic())
            && name.chars().all(|it| it.is_ascii_alphanumeric());
        match is_plain && all.iter().filter(|it| it.name == *name).count() == 1 {
            true => format!("{name}_"),
            false => format!("value_{id}_"),
        }
    }

    /// Whether every input has exactly one of it. Any other is kept in nested dictionaries.
    pub fn is_scalar(self, id: VariableId) -> bool {
        let mut fields = self.description.layout.iter().filter_map(Node::field);
        !self.description.variables[id].is_unwritten && fields.any(|field| field == (id, &[][..]))
    }

    pub fn indexes(self, indexes: &[Expr]) -> Vec<String> {
        let index = |index: &Expr| match index.shifted_counter() {
            None if index.number().is_none() => format!("whole({})", self.value(index)),
            _ => self.value(index),
        };
        match indexes {
            [] => vec!["0".to_owned()],
            _ => indexes.iter().map(index).collect(),
        }
    }

    /// Whether it holds, for each turn of its loops.
    pub fn outcomes(self, rule: &Rule) -> String {
        let guard = Expr::Apply(Op::And, rule.guard.clone());
        let kept = match rule.guard[..] {
            [] => rule.condition.clone(),
            _ => Expr::Apply(Op::Implies, vec![guard, rule.condition.clone()]),
        };
        let outcomes = self.each(&rule.steps, &kept);
        // This saves going through all pairs of two lists.
        match rule.disjoint_lists().map(|ids| ids.map(|id| self.name(id))) {
            Some([one, other]) => {
                format!(
                    "[] if set(all_items({one})).isdisjoint(all_items({other})) else {outcomes}"
                )
            }
            None => outcomes,
        }
    }

    /// An iterable of the values that `body` takes.
    fn each(self, steps: &[Step], body: &Expr) -> String {
        let Some((step, rest)) = steps.split_first() else {
            return match body {
                Expr::Each(steps, body) => self.each(steps, body),
                body => format!("[{}]", self.value(body)),
            };
        };
        let (mut inner, mut names, mut checks) = (self, Vec::new(), Vec::new());
        let turns = match step {
            Step::Range(counter, [first, last]) => {
                inner.bound |= counter.bit();
                names.push(counter_name(*counter));
                format!("span({}, {})", self.value(first), self.value(last))
            }
            Step::Indexes(counters, id, indexes) => {
                inner.bound &= !counters;
                let is_known = |it: &&Expr| {
                    it.free_counters() & !inner.bound == 0 && it.first_variable().is_none()
                };
                let known = indexes.iter().take_while(is_known);
                let known = known.map(|it| inner.value(it)).collect_vec();
                let mut shifts = Vec::new();
                for (at, index) in indexes.iter().enumerate().skip(known.len()) {
                    let free = index.shifted_counter();
                    let free = free.filter(|(counter, _)| inner.bound & counter.bit() == 0);
                    shifts.push(free.map_or(0, |it| it.1).to_string());
                    names.push(free.map_or(format!("at{at}"), |it| counter_name(it.0)));
                    match free {
                        Some((counter, _)) => inner.bound |= counter.bit(),
                        None => checks.push((at, index)),
                    }
                }
                let (table, known, shifts) = (self.name(*id), tuple(&known), tuple(&shifts));
                format!("under({table}, {known}, {shifts})")
            }
            Step::Implied(_) => unreachable!("reading has resolved it"),
        };
        let is_last = rest.is_empty() && !body.is_many();
        let mut turn = match is_last {
            true => inner.value(body),
            false => inner.each(rest, body),
        };
        for (at, index) in checks {
            turn = format!("({turn} if at{at} == {} else absent())", inner.value(index));
        }
        let each = format!("each({turns}, lambda {}: {turn})", names.join(", "));
        if is_last {
            each
        } else {
            format!("flatten({each})")
        }
    }

    /// A list of the arguments' values.
    fn list(self, arguments: &[Expr]) -> String {
        let mut items = arguments.iter().map(|it| match it {
            Expr::Each(steps, body) => format!("*{}", self.each(steps, body)),
            single => self.value(single),
        });
        format!("[{}]", items.join(", "))
    }

    /// Conditions joined by `sign`, of which `all` does the same for many.
    fn joined(self, conditions: &[Expr], sign: &str, all: &str) -> String {
        let mut parts = conditions.iter().map(|it| match it {
            Expr::Each(steps, body) => format!("{all}({})", self.each(steps, body)),
            single => self.value(single),
        });
        match conditions {
            [] => format!("{all}([])"),
            _ => format!("({})", parts.join(sign)),
        }
    }

    pub fn value(self, expr: &Expr) -> String {
        match expr {
            Expr::Number(number) => match number.whole() {
                Some(whole) => whole.to_string(),
                None => format!("Fraction({})", number.parts().iter().join(", ")),
            },
            Expr::Text(text) => literal(text),
            Expr::Counter(counter) if self.bound & counter.bit() == 0 => "absent()".to_owned(),
            Expr::Counter(counter) => counter_name(*counter),
            Expr::Variable(id, _) if self.is_scalar(*id) => self.name(*id),
            Expr::Variable(id, indexes) => {
                format!("{}[{}]", self.name(*id), self.indexes(indexes).join("]["))
            }
            Expr::Apply(op, arguments) => self.apply(*op, arguments),
            Expr::Each(..) => UNDEFINED.to_owned(),
        }
    }

    fn apply(self, op: Op, arguments: &[Expr]) -> String {
        let at = |at: usize| self.value(&arguments[at]);
        let all = || arguments.iter().map(|it| self.value(it)).collect_vec();
        let list = || self.list(arguments);
        let sequence = |place: usize| match arguments[place].is_many() {
            true => self.list(&arguments[place..=place]),
            false => at(place),
        };
        let between = |sign: &str| format!("({})", all().join(sign));
        let is_few = !arguments.is_empty() && !arguments.iter().any(Expr::is_many);
        match op {
            Op::Add if is_few => between(" + "),
            Op::Add => format!("sum({})", list()),
            Op::Multiply if is_few => between(" * "),
            Op::Multiply => format!("product({})", list()),
            Op::Negate => format!("(-{})", at(0)),
            Op::Divide => format!("(Fraction({}) / {})", at(0), all()[1..].join(" / ")),
            Op::Power => format!("reduce(power, {})", list()),
            Op::Remainder => format!("(whole({}) % abs(whole({})))", at(0), at(1)),
            Op::Min => format!("min({} or absent())", list()),
            Op::Max => format!("max({} or absent())", list()),
            Op::Gcd => format!("gcd({})", list()),
            Op::Abs => format!("abs({})", at(0)),
            Op::Floor => format!("math.floor({})", at(0)),
            Op::Length => format!("len({})", at(0)),
            Op::Letter => format!("letter({}, {})", at(0), at(1)),
            Op::Count => format!("str.count({}, {})", at(0), at(1)),
            Op::Holds => format!("int({})", at(0)),
            Op::Tuple => tuple(&all()),
            Op::Less => between(" < "),
            Op::AtMost => between(" <= "),
            Op::Equal => between(" == "),
            Op::Unequal => between(" != "),
            Op::In if arguments[1..].iter().all(Expr::is_literal) => {
                format!("({} in {})", at(0), tuple(&all()[1..]))
            }
            Op::In => {
                let mut tests = arguments[1..].iter().map(|it| self.each(&[], it));
                let sign = format!(" or {} in ", at(0));
                format!("({} in {})", at(0), tests.join(&sign))
            }
            Op::Letters => format!("(not str.strip({}, {}))", at(0), at(1)),
            Op::Prime => format!("is_prime({})", at(0)),
            Op::Distinct => format!("are_distinct({})", list()),
            Op::Connected => {
                let edges = self.list(&arguments[2..]);
                format!("is_connected({}, {}, {edges})", at(0), at(1))
            }
            Op::Acyclic => format!("is_acyclic({})", list()),
            Op::Forest => format!("is_forest({})", list()),
            Op::Balanced => format!("is_balanced({})", at(0)),
            Op::Among => format!("(set({}) <= set({}))", sequence(0), sequence(1)),
            Op::Subsequence => format!("is_subsequence({}, {})", sequence(0), sequence(1)),
            Op::Rearrangement => format!("(sorted({}) == sorted({}))", sequence(0), sequence(1)),
            Op::Before => {
                let (term, own) = (&arguments[0], arguments[1].free_counters());
                let outer = Counter::all_in(term.free_counters() & !own);
                let mut key = outer.map(|it| self.value(&Expr::Counter(it))).collect_vec();
                key.push(literal(&at(0)));
                let name = Counter::all_in(own).map(counter_name).join("");
                format!(
                    "before({}, {}, lambda {name}: {})",
                    tuple(&key),
                    at(1),
                    at(0)
                )
            }
            Op::And => self.joined(arguments, " and ", "all"),
            Op::Or => self.joined(arguments, " or ", "any"),
            Op::Not => format!("(not {})", at(0)),
            Op::Implies => format!("(not {} or {})", at(0), at(1)),
            Op::Every | Op::Declare(_) => UNDEFINED.to_owned(),
        }
    }
}

const UNDEFINED: &str = "(1 // 0)";
