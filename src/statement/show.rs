//! Writes a description out again, so that a user can see how the statement was read.

use std::fmt::Write;

use super::description::{Description, Kind, Node, Repeat, Rule};
use super::formula::{Counter, Expr, OF_BLOCKS, Op, Step};

/// How tightly a form binds, the loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Implication,
    Or,
    And,
    Relation,
    Sum,
    Product,
    Atom,
}

impl Description {
    /// The layout, the types, and each constraint with the rules that it gave.
    pub fn explain(&self) -> String {
        let mut page = "  Input:\n".to_owned();
        for function in self
            .interface()
            .iter()
            .flat_map(|interface| interface.functions())
        {
            let _ = writeln!(page, "    {function}");
        }
        if self.arguments.is_none() {
            self.picture(&self.layout, 2, &mut page);
        }
        let kind_name = |kind| match kind {
            Kind::Integer => "Integers".to_owned(),
            Kind::Decimal(least, most) => format!("Numbers with {least} to {most} decimal places"),
            Kind::Text => "Strings".to_owned(),
        };
        let mut kinds = std::collections::BTreeMap::<_, Vec<_>>::new();
        for variable in self
            .variables
            .iter()
            .filter(|variable| !variable.name.is_empty() && self.arguments.is_none())
        {
            let names = kinds.entry(kind_name(variable.kind)).or_default();
            names.push(variable.name.as_str());
        }
        for (kind, names) in kinds {
            let _ = writeln!(page, "  {kind}: {}", names.join(", "));
        }
        page += "  Constraints:\n";
        for (at, source) in self.sources.iter().enumerate() {
            let rules = self
                .rules
                .iter()
                .filter(|rule| rule.source == at && !rule.is_hint);
            let rules: Vec<_> = rules.map(|rule| self.show_rule(rule)).collect();
            if !rules.is_empty() {
                let _ = writeln!(page, "    line {}: {}", source.number, rules.join("; "));
            }
        }
        page
    }

    fn picture(&self, nodes: &[Node], indent: usize, page: &mut String) {
        let margin = "  ".repeat(indent);
        let mut line = Vec::new();
        for node in nodes {
            match node {
                Node::LineEnd => {
                    *page += &format!("{margin}{}\n", std::mem::take(&mut line).join(" "))
                }
                Node::Repeat(repeat) if !is_within_a_line(repeat) => {
                    let (name, first) = (repeat.counter.name(), self.show(&repeat.first));
                    let last = self.show(&repeat.last);
                    *page += &format!("{margin}for {name} from {first} to {last}:\n");
                    self.picture(&repeat.body, indent + 1, page);
                }
                Node::Choice(_, formats) => {
                    line.clear();
                    for (at, (tag, body)) in formats.iter().enumerate() {
                        let mut rest = String::new();
                        self.picture(body, indent, &mut rest);
                        let lead = if at == 0 { "either" } else { "or" };
                        let rest = rest.trim_start_matches(' ');
                        let format = format!("{margin}{lead} {} {rest}", self.show(tag));
                        *page += &format.replace(" \n", "\n");
                    }
                }
                node => line.push(self.show_inline(node, None)),
            }
        }
    }

    fn show_inline(&self, node: &Node, at: Option<(Counter, &Expr)>) -> String {
        let placed = |expr: &Expr| at.map_or(expr.clone(), |(counter, at)| expr.with(counter, at));
        match node {
            Node::Field(id, indexes) => self.show(&placed(&Expr::Variable(*id, indexes.clone()))),
            Node::Repeat(repeat) => {
                let ends = [&repeat.first, &repeat.last].map(|end| {
                    let at = Some((repeat.counter, &placed(end)));
                    let fields = repeat.body.iter().map(|node| self.show_inline(node, at));
                    fields.collect::<Vec<_>>().join(" ")
                });
                ends.join(" ... ")
            }
            Node::LineEnd | Node::Choice(..) => String::new(),
        }
    }

    fn show_rule(&self, rule: &Rule) -> String {
        let guard = rule
            .guard
            .iter()
            .map(|guard| self.within(Binding::And, guard));
        let condition = self.show(&rule.condition);
        match guard.collect::<Vec<_>>().join(" and ").as_str() {
            "" => condition,
            guard => format!("{condition} if {guard}"),
        }
    }

    pub(super) fn show(&self, expr: &Expr) -> String {
        self.within(Binding::Implication, expr)
    }

    fn within(&self, least: Binding, expr: &Expr) -> String {
        let (binding, text) = match expr {
            Expr::Number(number) => (Binding::Atom, number.written(0)),
            Expr::Text(text) => (Binding::Atom, format!("{text:?}")),
            Expr::Counter(counter) => (Binding::Atom, counter.name()),
            Expr::Variable(id, indexes) => (Binding::Atom, self.show_variable(*id, indexes)),
            Expr::Each(steps, body) => (Binding::Implication, self.show_each(steps, body)),
            Expr::Apply(op, arguments) => self.show_applied(*op, arguments),
        };
        if binding < least {
            format!("({text})")
        } else {
            text
        }
    }

    fn show_variable(&self, id: usize, indexes: &[Expr]) -> String {
        let name = &self.variables[id].name;
        let is_written =
            |index: &&Expr| !matches!(index, Expr::Counter(c) if c.bit() & OF_BLOCKS != 0);
        let indexes: Vec<_> = indexes
            .iter()
            .filter(is_written)
            .map(|index| self.show(index))
            .collect();
        if self.arguments.is_some() {
            // The name has a place for each index: `grid[].length`.
            let filled =
                |name: String, index: &String| name.replacen("[]", &format!("[{index}]"), 1);
            return indexes.iter().fold(name.clone(), filled);
        }
        match indexes.join(",").replace(' ', "").as_str() {
            "" => name.clone(),
            plain if plain.chars().all(char::is_alphanumeric) => format!("{name}_{plain}"),
            indexes => format!("{name}_{{{indexes}}}"),
        }
    }

    fn show_each(&self, steps: &[Step], body: &Expr) -> String {
        let loops = steps.iter().map(|step| match step {
            Step::Range(counter, first, last) => {
                format!(
                    "{} from {} to {}",
                    counter.name(),
                    self.show(first),
                    self.show(last)
                )
            }
            step => {
                let counters = (0..Counter::COUNT).map(Counter);
                let bound = counters.filter(|counter| counter.bit() & step.binds() != 0);
                format!(
                    "each {}",
                    bound.map(Counter::name).collect::<Vec<_>>().join(", ")
                )
            }
        });
        format!(
            "{} for {}",
            self.show(body),
            loops.collect::<Vec<_>>().join(", ")
        )
    }

    fn show_applied(&self, op: Op, arguments: &[Expr]) -> (Binding, String) {
        let joined = |binding, arguments: &[Expr], sign: &str| {
            let shown = arguments
                .iter()
                .map(|argument| self.within(binding, argument));
            shown.collect::<Vec<_>>().join(sign)
        };
        let listed = |arguments| joined(Binding::Implication, arguments, ", ");
        let has_many = arguments
            .iter()
            .any(|argument| matches!(argument, Expr::Each(..)));
        let infix = match op {
            _ if has_many && op != Op::In => None,
            Op::Add => Some((Binding::Sum, Binding::Product, " + ")),
            Op::Multiply => Some((Binding::Product, Binding::Product, " * ")),
            Op::Divide => Some((Binding::Product, Binding::Atom, " / ")),
            Op::Remainder => Some((Binding::Sum, Binding::Atom, " % ")),
            Op::Power => Some((Binding::Product, Binding::Atom, "^")),
            Op::Less => Some((Binding::Relation, Binding::Sum, " < ")),
            Op::AtMost => Some((Binding::Relation, Binding::Sum, " <= ")),
            Op::Equal => Some((Binding::Relation, Binding::Sum, " = ")),
            Op::Unequal => Some((Binding::Relation, Binding::Sum, " != ")),
            Op::And => Some((Binding::And, Binding::Relation, " and ")),
            Op::Or => Some((Binding::Or, Binding::And, " or ")),
            Op::Implies => Some((Binding::Implication, Binding::Or, " => ")),
            _ => None,
        };
        if let Some((binding, of_arguments, sign)) = infix {
            return (
                binding,
                joined(of_arguments, arguments, sign).replace("+ -", "- "),
            );
        }
        let name = match op {
            Op::Negate => {
                return (
                    Binding::Product,
                    format!("-{}", joined(Binding::Atom, arguments, "")),
                );
            }
            Op::In => {
                let (item, set) = (self.show(&arguments[0]), listed(&arguments[1..]));
                return (Binding::Relation, format!("{item} in {{{set}}}"));
            }
            Op::Tuple | Op::Holds => String::new(),
            Op::Add => "sum".to_owned(),
            Op::Multiply => "product".to_owned(),
            Op::And => "all".to_owned(),
            Op::Or => "any".to_owned(),
            Op::Length => "len".to_owned(),
            op => format!("{op:?}").to_lowercase(),
        };
        (Binding::Atom, format!("{name}({})", listed(arguments)))
    }
}

fn is_within_a_line(repeat: &Repeat) -> bool {
    repeat.body.iter().all(|node| match node {
        Node::Field(..) => true,
        Node::Repeat(inner) => is_within_a_line(inner),
        Node::LineEnd | Node::Choice(..) => false,
    })
}
