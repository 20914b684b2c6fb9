//! A description as a validator in Python that needs no gridcheck. It accepts what `validate`
//! accepts, but only with the judge's own spacing.

mod formulas;
mod starter;

pub(crate) use starter::checker_starter;

use itertools::Itertools;

use super::description::{Description, Kind, Rule, Subtask};
use super::formula::{Counters, Expr, VariableId};
use super::layout::{Closes, Mark, Node, Repeat};
use formulas::{Python, counter_name, literal};

const PRELUDE: &str = include_str!("prelude.py");

impl Subtask {
    /// With this, the validator checks the subtask's constraints too.
    pub fn argument(&self) -> String {
        format!("subtask{}", self.name)
    }
}

impl Description {
    /// The source of a contest package's input validator. The input must be a program's.
    pub fn standalone_validator(&self, subtasks: &[Subtask]) -> String {
        let mut script = Script {
            python: Python {
                description: self,
                bound: Counters::MAX,
            },
            text: format!("{PRELUDE}\n\ndef check(read, arguments):\n"),
        };
        let python = script.python;
        for id in (0..self.variables.len()).filter(|&id| !python.is_scalar(id)) {
            script.line(1, &format!("{} = {{}}", python.name(id)));
        }
        script.read(1, &self.layout);
        script.line(1, "read.end()");
        for rule in self.binding_rules() {
            script.require(1, self, rule);
        }
        for subtask in subtasks {
            let narrow = &*subtask.description;
            let is_new = |rule: &&Rule| !self.binding_rules().any(|it| it.says_the_same(rule));
            for (at, rule) in narrow.binding_rules().filter(is_new).enumerate() {
                if at == 0 {
                    let argument = literal(&subtask.argument());
                    script.line(1, &format!("if {argument} in arguments:"));
                }
                script.require(2, narrow, rule);
            }
        }
        script.text + "\n\nmain(check)\n"
    }
}

fn mark_of(Mark { text, is_glued }: &Mark) -> String {
    let [before, after] = is_glued.map(|it| if it { "True" } else { "False" });
    format!("({}, {before}, {after})", literal(text))
}

struct Script<'a> {
    python: Python<'a>,
    text: String,
}

impl Script<'_> {
    fn line(&mut self, depth: usize, line: &str) {
        self.text += &format!("{}{line}\n", "    ".repeat(depth));
    }

    fn require(&mut self, depth: usize, owner: &Description, rule: &Rule) {
        let python = Python {
            bound: 0,
            ..self.python
        };
        let (source, outcomes) = (&owner.sources[rule.source].text, python.outcomes(rule));
        self.line(
            depth,
            &format!("require({}, lambda: {outcomes})", literal(source)),
        );
    }

    fn read(&mut self, depth: usize, nodes: &[Node]) {
        let python = self.python;
        if nodes.is_empty() {
            self.line(depth, "pass");
        }
        for node in nodes {
            match node {
                Node::Field(id, _) if python.description.variables[*id].is_unwritten => {}
                Node::Mark(mark) => self.line(depth, &format!("read.mark({})", mark_of(mark))),
                Node::Field(id, indexes) => self.line(depth, &self.field(*id, indexes)),
                Node::LineEnd => self.line(depth, "read.end_line()"),
                Node::Repeat(list) => self.list(depth, list),
                Node::Choice(field, formats) => {
                    for (at, (tag, body)) in formats.iter().enumerate() {
                        let word = if at == 0 { "if" } else { "elif" };
                        let [field, tag] = [field, tag].map(|it| python.value(it));
                        self.line(depth, &format!("{word} {field} == {tag}:"));
                        self.read(depth + 1, body);
                    }
                    self.line(depth, "else:");
                    self.line(depth + 1, r#"read.refuse("no format begins like this")"#);
                }
            }
        }
    }

    fn list(&mut self, depth: usize, list: &Repeat) {
        let (python, counter) = (self.python, counter_name(list.counter));
        let [first, last] = [&list.first, &list.last].map(|it| python.value(it));
        let items = match &list.ending {
            None => format!("read.items({first}, {last})"),
            Some(ending) => {
                let marks = ending.marks.iter().map(mark_of).join(", ");
                let closes = match ending.closes {
                    Closes::List => "LIST",
                    Closes::Line => "LINE",
                    Closes::File => "FILE",
                };
                let (table, shift) = (python.name(ending.count.0), ending.shift);
                let indexes = python.indexes(&ending.count.1).join(", ");
                format!("read.until({first}, [{marks}], {closes}, {table}, [{indexes}], {shift})")
            }
        };
        self.line(depth, &format!("for {counter} in {items}:"));
        if let Some(separator) = &list.separator {
            self.line(depth + 1, &format!("if {counter} > {first}:"));
            self.line(depth + 2, &format!("read.mark({})", mark_of(separator)));
        }
        self.read(depth + 1, &list.body);
    }

    fn field(&self, id: VariableId, indexes: &[Expr]) -> String {
        let (python, description) = (self.python, self.python.description);
        let (variable, name) = (
            &description.variables[id],
            literal(&description.item_name(id)),
        );
        let stops = match variable.stops.as_str() {
            "" => String::new(),
            stops => format!(", stops={}", literal(stops)),
        };
        let item = match variable.kind {
            Kind::Integer => format!("read.integer({name}{stops})"),
            Kind::Padded(digits) => format!("read.integer({name}, {digits}{stops})"),
            Kind::Decimal(least, most) => format!("read.decimal({name}, {least}, {most}{stops})"),
            Kind::Text if variable.is_whole_line => "read.rest_of_line()".to_owned(),
            Kind::Text if variable.is_alone => format!("read.word_or_nothing({name})"),
            Kind::Text => format!("read.word({name}{stops})"),
        };
        let table = python.name(id);
        match &python.indexes(indexes)[..] {
            _ if python.is_scalar(id) => format!("{table} = {item}"),
            [outer @ .., last] if !outer.is_empty() => {
                format!("level({table}, {})[{last}] = {item}", outer.join(", "))
            }
            only => format!("{table}[{}] = {item}", only.concat()),
        }
    }
}
