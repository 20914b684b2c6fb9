//! Writes a description out again, so that a user can see how the statement was read.

use itertools::Itertools;

use super::description::{Description, Kind, Rule};
use super::formula::{Counter, Expr, OF_BLOCKS, Op, Step, VariableId};
use super::item::Slot;
use super::layout::{Closes, Mark, Node, Repeat};

/// Stands beside a mark until its line is put together, and takes the space there away.
const GLUE: &str = "\u{8}";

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
        if let Some(interface) = self.interface() {
            page.extend(interface.functions().map(|it| format!("    {it}\n")));
        } else {
            self.picture(&self.layout, 2, &mut page);
            let named = self.variables.iter().filter(|it| !it.name.is_empty());
            let kinds = named.map(|it| (kind_name(it.kind), &it.name));
            for (kind, names) in kinds.into_group_map().into_iter().sorted() {
                page += &format!("  {kind}: {}\n", names.iter().join(", "));
            }
            let unwritten = self.variables.iter().filter(|it| it.is_unwritten);
            let unwritten = unwritten.map(|it| &it.name).join(", ");
            if !unwritten.is_empty() {
                page += &format!("  Not written in the input: {unwritten}\n");
            }
        }
        page += "  Constraints:\n";
        for (at, source) in self.sources.iter().enumerate() {
            let rules = self.binding_rules().filter(|rule| rule.source == at);
            let rules = rules.map(|rule| self.show_rule(rule)).join("; ");
            if !rules.is_empty() {
                page += &format!("    line {}: {rules}\n", source.number);
            }
        }
        page
    }

    /// The rules that it has and `wider` has not.
    pub fn rules_beyond(&self, wider: &Self) -> String {
        let known = wider
            .binding_rules()
            .map(|it| wider.show_rule(it))
            .collect_vec();
        let own = self.binding_rules().map(|it| self.show_rule(it));
        own.filter(|it| !known.contains(it)).join("; ")
    }

    pub(super) fn slot_name(&self, Slot { variable, index }: Slot) -> String {
        let blocks = self.variables[variable].blocks;
        let written = &index[blocks..blocks + self.variables[variable].rank];
        let indexes = written.iter().map(|&at| Expr::whole(at.into()));
        self.show_variable(variable, &indexes.collect_vec())
    }

    /// Of any item of the variable: `A_i`, or `grid[i][j]`.
    pub(super) fn item_name(&self, id: VariableId) -> String {
        let variable = &self.variables[id];
        let counters = &["i", "j", "k", "l"][..variable.rank];
        match (&self.arguments, counters) {
            (None, [_, ..]) => format!("{}_{}", variable.name, counters.concat()),
            _ => with_indexes(&variable.name, counters),
        }
    }

    pub(super) fn size_name(&self, id: VariableId) -> String {
        let bar = if self.variables[id].is_text() {
            "|"
        } else {
            ""
        };
        format!("{bar}{}{bar}", self.item_name(id))
    }

    fn picture(&self, nodes: &[Node], indent: usize, page: &mut String) {
        let margin = "  ".repeat(indent);
        let mut line = Vec::new();
        for node in nodes {
            match node {
                Node::LineEnd => {
                    let line = std::mem::take(&mut line).join(" ");
                    let line = line.replace(&format!("{GLUE} "), GLUE);
                    let line = line.replace(&format!(" {GLUE}"), "").replace(GLUE, "");
                    *page += &format!("{margin}{line}\n")
                }
                Node::Field(id, _) if self.variables[*id].is_unwritten => {}
                Node::Repeat(repeat) if !is_within_a_line(repeat) => {
                    let (name, first) = (repeat.counter.name(), self.show(&repeat.first));
                    let last = self.show(&repeat.last);
                    *page += &format!("{margin}for {name} from {first} to {last}:\n");
                    self.picture(&repeat.body, indent + 1, page);
                    page.extend(end_of(repeat).map(|end| format!("{margin}{end}\n")));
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
                    let fields = repeat.body.iter();
                    fields.map(|node| self.show_inline(node, at)).join(" ")
                });
                let separator = repeat.separator.as_ref().map(show_mark);
                let dots = separator.map_or(" ... ".to_owned(), |it| format!(" {it} ... {it} "));
                let list = ends.join(&dots);
                end_of(repeat).map_or(list.clone(), |end| format!("{list} {end}"))
            }
            Node::Mark(mark) => show_mark(mark),
            Node::LineEnd | Node::Choice(..) => String::new(),
        }
    }

    fn show_rule(&self, rule: &Rule) -> String {
        let condition = self.show(&rule.condition);
        match self.joined(Binding::And, &rule.guard, " and ").as_str() {
            "" => condition,
            guard => format!("{condition} if {guard}"),
        }
    }

    fn joined(&self, least: Binding, exprs: &[Expr], sign: &str) -> String {
        exprs.iter().map(|it| self.within(least, it)).join(sign)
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

    fn show_variable(&self, id: VariableId, indexes: &[Expr]) -> String {
        let name = &self.variables[id].name;
        let is_written =
            |index: &&Expr| !matches!(index, Expr::Counter(c) if c.bit() & OF_BLOCKS != 0);
        let mut indexes = indexes.iter().filter(is_written).map(|it| self.show(it));
        if self.arguments.is_some() {
            return with_indexes(name, indexes);
        }
        match indexes.join(",").replace(' ', "").as_str() {
            "" => name.clone(),
            plain if plain.chars().all(char::is_alphanumeric) => format!("{name}_{plain}"),
            indexes => format!("{name}_{{{indexes}}}"),
        }
    }

    fn show_each(&self, steps: &[Step], body: &Expr) -> String {
        let mut loops = steps.iter().map(|step| {
            let counters = Counter::all_in(step.binds()).map(Counter::name).join(", ");
            let Step::Range(_, [first, last]) = step else {
                return format!("each {counters}");
            };
            let (first, last) = (self.show(first), self.show(last));
            format!("{counters} from {first} to {last}")
        });
        format!("{} for {}", self.show(body), loops.join(", "))
    }

    fn show_applied(&self, op: Op, arguments: &[Expr]) -> (Binding, String) {
        let listed = |arguments| self.joined(Binding::Implication, arguments, ", ");
        let infix = match op {
            _ if arguments.iter().any(Expr::is_many) => None,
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
            let text = self.joined(of_arguments, arguments, sign);
            return (binding, text.replace("+ -", "- "));
        }
        let name = match op {
            Op::Negate => {
                let operand = self.joined(Binding::Atom, arguments, "");
                return (Binding::Product, format!("-{operand}"));
            }
            Op::In => {
                let (item, set) = (self.show(&arguments[0]), listed(&arguments[1..]));
                return (Binding::Relation, format!("{item} in {{{set}}}"));
            }
            Op::Before => {
                let term = arguments[0].joined_by(Op::Holds);
                return (Binding::Atom, format!("before({})", listed(term)));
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

fn show_mark(Mark { text, is_glued }: &Mark) -> String {
    let [before, after] = is_glued.map(|is_glued| if is_glued { GLUE } else { "" });
    let is_word = text.contains(char::is_alphabetic);
    let quote = if is_word { "\"" } else { "" };
    format!("{before}{quote}{text}{quote}{after}")
}

/// The word for an ending that has no marks.
fn end_of(repeat: &Repeat) -> Option<&'static str> {
    let ending = repeat.ending.as_ref().filter(|it| it.marks.is_empty())?;
    Some(if ending.closes == Closes::File {
        "EOF"
    } else {
        "EOL"
    })
}

fn is_within_a_line(repeat: &Repeat) -> bool {
    repeat.body.iter().all(|node| match node {
        Node::Field(..) | Node::Mark(_) => true,
        Node::Repeat(inner) => is_within_a_line(inner),
        Node::LineEnd | Node::Choice(..) => false,
    })
}

fn kind_name(kind: Kind) -> String {
    match kind {
        Kind::Integer => "Integers".to_owned(),
        Kind::Padded(digits) => format!("Integers with zeros up to {digits} digits"),
        Kind::Decimal(least, most) => format!("Numbers with {least} to {most} decimal places"),
        Kind::Text => "Strings".to_owned(),
    }
}

/// The name of an argument has a place for each index: `grid[].length`.
fn with_indexes(name: &str, indexes: impl IntoIterator<Item: std::fmt::Display>) -> String {
    let filled = |name: String, index| name.replacen("[]", &format!("[{index}]"), 1);
    indexes.into_iter().fold(name.to_owned(), filled)
}
