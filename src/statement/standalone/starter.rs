//! A checker to start from, in Python, which reads an input into the statement's names.

use itertools::Itertools;

use super::formulas::literal;
use crate::call::Interface;
use crate::statement::description::{Description, Kind};
use crate::statement::formula::{Counter, Expr, Op, VariableId};
use crate::statement::layout::{Closes, Ending, Node, Repeat, nodes_in};

const HEAD: &str = r#""""Judges an output. A failed assert is a wrong answer, and so is an output that cannot be parsed.""""#;
const TABLES: &str = r#"def table():
    return defaultdict(table)


def listed(items):
    return [listed(items[at]) for at in sorted(items)] if isinstance(items, dict) else items
"#;
const REST: &str = r#"    words = output.split()
    # `answer` is the reference's output, or None if there is no reference.
    raise NotImplementedError("assert here what makes `words` a right answer")
"#;
/// Python's own words, and the names that the script needs for itself.
const TAKEN: &str = "and as assert break class continue def del elif else except finally for from global if import in is \
    lambda nonlocal not or pass raise return try while with yield input output answer words lines word table listed int \
    any map list len max min abs range json text";

/// With no `description`, or one whose counts or signs it cannot write, the input is left as text.
pub(crate) fn checker_starter(description: Option<&Description>, refusals: &[String]) -> String {
    let reading = description.and_then(|it| match it.interface() {
        Some(interface) => Some(of_function(interface)),
        None => Reader::new(it).script(),
    });
    let (definitions, first_lines) = reading.unwrap_or_default();
    let refusal = refusals.first().map(|word| {
        let word = literal(word);
        format!(
            "    if output == {word}:\n        assert answer == {word}, \"there is an answer\"\n        return\n"
        )
    });
    let refusal = refusal.unwrap_or_default();
    format!(
        "{HEAD}\n{definitions}\n\ndef check(input, output, answer):\n{first_lines}{refusal}{REST}"
    )
}

fn of_function(interface: &Interface) -> (String, String) {
    let parameters = interface.function.parameters.iter().enumerate();
    let names = match interface.methods[..] {
        [] => parameters.map(|(at, it)| usable(&it.name, at)).join(", "),
        _ => "calls, arguments".to_owned(),
    };
    let line = format!("    [{names}] = map(json.loads, input.splitlines())\n");
    ("\nimport json\n".to_owned(), line)
}

/// `name` as one of Python's, or else one made of its `number`.
fn usable(name: &str, number: usize) -> String {
    let is_plain = name.starts_with(|it: char| it.is_ascii_alphabetic())
        && name
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '_');
    match (is_plain, TAKEN.split(' ').contains(&name)) {
        (true, false) => name.to_owned(),
        (true, true) => format!("{name}_"),
        (false, _) => format!("value_{number}"),
    }
}

/// Fills tables by the statement's own indexes, and hands them out as lists.
struct Reader<'a> {
    description: &'a Description,
    names: Vec<String>,
    body: String,
}

impl<'a> Reader<'a> {
    fn new(description: &'a Description) -> Self {
        let mut names = Vec::new();
        for (id, variable) in description.variables.iter().enumerate() {
            let name = usable(&variable.name, id);
            let is_taken = names.contains(&name);
            names.push(if is_taken {
                format!("{name}_{id}")
            } else {
                name
            });
        }
        let body = String::new();
        Self {
            description,
            names,
            body,
        }
    }

    /// Its definitions, and the lines that use them.
    fn script(mut self) -> Option<(String, String)> {
        let layout = &self.description.layout;
        let fields = nodes_in(layout)
            .into_iter()
            .filter_map(|(node, _)| node.field())
            .filter(|(id, _)| self.is_written(*id));
        let fields = fields.unique_by(|(id, _)| *id).collect_vec();
        let mut results = Vec::new();
        for &(id, indexes) in &fields {
            let name = self.names[id].clone();
            if !indexes.is_empty() {
                self.line(1, &format!("{name} = table()"));
            } else if is_optional(layout, id) {
                self.line(1, &format!("{name} = None"));
            }
            // A list would not show which queries lack it.
            results.push(match indexes.is_empty() || is_optional(layout, id) {
                true => name,
                false => format!("listed({name})"),
            });
        }
        self.read(1, layout)?;
        let definitions = format!(
            "\nfrom collections import defaultdict, deque\nfrom fractions import Fraction\n\n\n{TABLES}\n\n\
             def read_input(text):\n    lines = deque(deque(line.split(\" \")) for line in text.split(\"\\n\"))\n\n    \
             def word():\n        return lines[0].popleft()\n\n{}    return {}\n",
            self.body,
            results.join(", ")
        );
        let has_decimals = self.body.contains("Fraction(");
        let unused = if has_decimals {
            ""
        } else {
            "from fractions import Fraction\n"
        };
        let names = fields.iter().map(|(id, _)| &self.names[*id]).join(", ");
        let has_lists = fields.iter().any(|(_, indexes)| !indexes.is_empty());
        let remark = if has_lists {
            "  # Lists count from 0."
        } else {
            ""
        };
        let line = format!("    {names} = read_input(input){remark}\n");
        (!fields.is_empty()).then(|| (definitions.replacen(unused, "", 1), line))
    }

    fn line(&mut self, depth: usize, line: &str) {
        self.body += &format!("{}{line}\n", "    ".repeat(depth));
    }

    fn read(&mut self, depth: usize, nodes: &[Node]) -> Option<()> {
        if nodes.is_empty() {
            self.line(depth, "pass");
        }
        for node in nodes {
            match node {
                Node::Field(id, _) if !self.is_written(*id) => {}
                Node::Field(id, indexes) => {
                    let variable = &self.description.variables[*id];
                    let item = match variable.kind {
                        Kind::Integer | Kind::Padded(_) => "int(word())",
                        Kind::Decimal(..) => "Fraction(word())",
                        Kind::Text if variable.is_whole_line => "\" \".join(lines[0])",
                        Kind::Text => "word()",
                    };
                    self.line(depth, &format!("{} = {item}", self.place(*id, indexes)?));
                }
                Node::Mark(mark) if mark.is_glued == [false; 2] => self.line(depth, "word()"),
                Node::Mark(_)
                | Node::Repeat(Repeat {
                    separator: Some(_), ..
                }) => return None,
                Node::LineEnd => self.line(depth, "lines.popleft()"),
                Node::Repeat(list) => {
                    for (id, indexes) in list
                        .fields()
                        .filter(|it| it.1.len() > 1)
                        .unique_by(|it| it.0)
                    {
                        let row = &indexes[..indexes.len() - 1];
                        if row
                            .iter()
                            .all(|it| it.free_counters() & list.counter.bit() == 0)
                        {
                            let row = self.place(id, row)?;
                            self.line(depth, &format!("{row} = {row}  # The row may stay empty."));
                        }
                    }
                    let (counter, first) = (self.counter(list.counter), self.value(&list.first)?);
                    let last = match list.ending {
                        Some(_) => "len(text)".to_owned(),
                        None => self.value(&list.last)?,
                    };
                    self.line(
                        depth,
                        &format!("for {counter} in range({first}, {last} + 1):"),
                    );
                    if let Some(ending) = &list.ending {
                        self.line(depth + 1, &format!("if {}:", is_reached(ending)));
                        self.line(depth + 2, "break");
                    }
                    self.read(depth + 1, &list.body)?;
                }
                Node::Choice(field, formats) => {
                    for (at, (tag, body)) in formats.iter().enumerate() {
                        let word = if at == 0 { "if" } else { "elif" };
                        self.line(
                            depth,
                            &format!("{word} {} == {}:", self.value(field)?, self.value(tag)?),
                        );
                        self.read(depth + 1, body)?;
                    }
                }
            }
        }
        Some(())
    }

    fn is_written(&self, id: VariableId) -> bool {
        !self.description.variables[id].is_unwritten
    }

    fn counter(&self, counter: Counter) -> String {
        let name = usable(&counter.name(), counter.0.into());
        match self.names.contains(&name) || counter == Counter(1) {
            true => format!("{name}_{}_", counter.0),
            false => name,
        }
    }

    fn place(&self, id: VariableId, indexes: &[Expr]) -> Option<String> {
        let indexes = indexes
            .iter()
            .map(|it| Some(format!("[{}]", self.value(it)?)));
        let place = self.names[id].clone() + &indexes.collect::<Option<String>>()?;
        self.is_written(id).then_some(place)
    }

    /// Only what counts and indexes are made of.
    fn value(&self, expr: &Expr) -> Option<String> {
        let (op, arguments) = match expr {
            Expr::Number(number) => return Some(number.whole()?.to_string()),
            Expr::Text(text) => return Some(literal(text)),
            Expr::Counter(counter) => return Some(self.counter(*counter)),
            Expr::Variable(id, indexes) => return self.place(*id, indexes),
            Expr::Apply(op, arguments) => (op, arguments),
            Expr::Each(..) => return None,
        };
        let all: Vec<String> = arguments
            .iter()
            .map(|it| self.value(it))
            .collect::<Option<_>>()?;
        let between = |sign| format!("({})", all.join(sign).replace("+ -", "- "));
        let call = |name| format!("{name}({})", all.join(", "));
        Some(match op {
            Op::Add => between(" + "),
            Op::Multiply => between(" * "),
            Op::Divide => between(" // "),
            Op::Power => between(" ** "),
            Op::Negate => format!("-{}", all.concat()),
            Op::Floor => all.concat(),
            Op::Min => call("min"),
            Op::Max => call("max"),
            Op::Length => call("len"),
            _ => return None,
        })
    }
}

/// The condition under which a list has come to its `ending`.
fn is_reached(Ending { marks, closes, .. }: &Ending) -> String {
    let words = marks.iter().map(|it| literal(&it.text)).join(", ");
    match (marks.len(), closes) {
        (0, Closes::File) => "not any(map(any, lines))".to_owned(),
        (0, _) => "not any(lines[0])".to_owned(),
        (count, _) => format!("list(lines[0])[:{count}] == [{words}]"),
    }
}

/// Whether only some formats of a query have it.
fn is_optional(layout: &[Node], id: VariableId) -> bool {
    let has_it = |body: &[Node]| {
        let mut nodes = nodes_in(body).into_iter();
        nodes.any(|(node, _)| node.field().is_some_and(|(own, _)| own == id))
    };
    nodes_in(layout).into_iter().any(|(node, _)| match node {
        Node::Choice(_, formats) => {
            formats.iter().any(|it| has_it(&it.1)) && !formats.iter().all(|it| has_it(&it.1))
        }
        _ => false,
    })
}
