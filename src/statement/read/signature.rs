//! From a function's examples and prose to its types, its variables and their layout.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::{Regex, escape};

use super::Unread;
use super::examples::Example;
use super::members::Members;
use super::normalize::pattern;
use super::picture::{MOST_VARIABLES, Picture};
use super::sections::{Line, Sections};
use crate::call::{Function, Interface, Parameter, Type, Value};
use crate::statement::arguments::{Arguments, Calls, Shape};
use crate::statement::description::{Kind, MOST_INDEXES, Variable};
use crate::statement::formula::{Counter, Expr, Op, VariableId};

/// As LeetCode prints real numbers.
const REAL: Kind = Kind::Decimal(1, 5);
/// No tree is deeper.
const HIGHEST_RANK: i128 = 1_000_000;

pub(super) fn read(
    examples: &[Example],
    sections: &Sections,
) -> Result<(Picture, Arguments), Unread> {
    let joined = |lines: &[Line]| {
        Vec::from_iter(lines.iter().map(|line| line.text.replace('`', ""))).join("\n")
    };
    let (prose, constraints) = (joined(&sections.prose), joined(&sections.constraints));
    let first = &examples[0].line;
    let line = Line {
        number: first.number,
        text: first.text.clone(),
        is_set_off: false,
        indent: 0,
    };
    let refuse = |why: String| Unread::at(&line, &why);
    let interface = interface_of(examples, &prose, &constraints).map_err(refuse)?;
    let mut maker = Maker {
        prose: &prose,
        constraints: &constraints,
        variables: Vec::new(),
        members: Members::default(),
        guides: Vec::new(),
        facts: Vec::new(),
    };
    let shown: Vec<_> = examples
        .iter()
        .flat_map(|example| interface.named(&example.values))
        .collect();
    let own = maker
        .shapes(&interface.function, &shown, 0)
        .map_err(refuse)?;
    let calls = interface
        .is_class()
        .then(|| maker.calls(&interface, &shown))
        .transpose()
        .map_err(refuse)?;
    if maker.variables.len() > MOST_VARIABLES {
        return Err(refuse(format!("it has more than {MOST_VARIABLES} names")));
    }
    let arguments = Arguments {
        interface,
        own,
        calls,
    };
    let facts = maker
        .facts
        .into_iter()
        .map(|fact| (line.clone(), fact))
        .collect();
    let picture = Picture {
        variables: maker.variables,
        layout: arguments.layout(),
        tags: Vec::new(),
        facts,
        guides: maker.guides,
        members: Some(maker.members),
    };
    Ok((picture, arguments))
}

fn interface_of(examples: &[Example], prose: &str, constraints: &str) -> Result<Interface, String> {
    let cases: Vec<_> = examples
        .iter()
        .map(|example| example.values.clone())
        .collect();
    let mut interface = match examples[0].names[0].as_str() {
        "" => class_of(&cases[0], prose)?,
        _ if examples
            .iter()
            .any(|example| example.names != examples[0].names) =>
        {
            return Err("the examples must all name the same arguments".to_owned());
        }
        _ => {
            let parameter = |name: &String| Parameter {
                name: name.clone(),
                kind: Type::Unknown,
            };
            let parameters = examples[0].names.iter().map(parameter).collect();
            Interface {
                function: Function {
                    parameters,
                    ..Function::default()
                },
                methods: Vec::new(),
            }
        }
    };
    for case in &cases {
        interface.learn(case).map_err(|(_, why)| why)?;
    }
    for parameter in &mut interface.function.parameters {
        let is_real =
            pattern(&format!(r"\d\.\d+ *<=? *{}\b", escape(&parameter.name))).is_match(constraints);
        if is_real && parameter.kind == Type::Integer {
            parameter.kind = Type::Real;
        }
        if let Some(nodes) = nodes_in(parameter, prose, constraints) {
            parameter.kind = parameter
                .kind
                .as_nodes(&nodes)
                .unwrap_or(parameter.kind.clone());
        }
    }
    Ok(interface)
}

/// Which nodes a list of integers stands for, if it is no array.
fn nodes_in(parameter: &Parameter, prose: &str, constraints: &str) -> Option<Type> {
    let (name, (depth, inner)) = (&parameter.name, parameter.kind.levels());
    let has = |text: &str, regex: &str| pattern(&format!("(?i){regex}")).is_match(text);
    let items = format!(r"\b{}(\[\w+\]){{{depth}}}", escape(name));
    // `lists[i][j]` bounds the nodes of "an array of k linked-lists".
    let is_said = depth == 2 && has(prose, &format!(r"linked[- ]lists {}\b", escape(name)));
    let is_a_list_of_nodes = has(
        constraints,
        r"Node\.val|node's value|number of (the )?nodes",
    ) && !has(constraints, &items);
    if *inner == Type::Tree || !is_said && (depth != 1 || !is_a_list_of_nodes) {
        return None;
    }
    let is_linked = has(name, r"head|list|^l\d$")
        || !has(name, "root|tree") && !has(&format!("{prose} {constraints}"), "tree|BST");
    Some(if is_linked {
        Type::LinkedList
    } else {
        Type::Tree
    })
}

/// The prose declares each method: `void put(int key, int value)`.
fn class_of(case: &[Value], prose: &str) -> Result<Interface, String> {
    static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?m)^(?:([\w<>\[\]]+) )?(\w+) ?\(((?:(?:[\w<>\[\]]+\*? )?\w+(?:, ?|\b))*)\)")
    });
    let class = case[0]
        .items()
        .and_then(|names| names.first()?.text())
        .unwrap_or_default();
    // One that takes nothing need not be declared.
    let mut constructor = Function {
        name: class.to_owned(),
        ..Function::default()
    };
    let mut methods = Vec::<Function>::new();
    for found in DECLARATION.captures_iter(prose) {
        let parameters = found[3]
            .split(',')
            .map(str::trim)
            .filter(|it| !it.is_empty());
        let parameters = parameters.map(|parameter| {
            let (kind, name) = parameter.split_once(' ').unwrap_or(("", parameter));
            Ok(Parameter {
                name: name.to_owned(),
                kind: type_of(kind.trim_end_matches('*'))?,
            })
        });
        // Prose has the like of `f(x)` too.
        let is_called = case[0]
            .items()
            .is_some_and(|names| names.contains(&Value::Text(found[2].to_owned())));
        let is_declared = is_called || found.get(1).is_some() || found[3].contains(' ');
        let is_void = found.get(1).is_some_and(|result| result.as_str() == "void");
        let function = Function {
            name: found[2].to_owned(),
            parameters: parameters.collect::<Result<_, String>>()?,
            result: if is_void {
                Type::Nothing
            } else {
                Type::Unknown
            },
        };
        if function.name == class {
            constructor = function;
        } else if is_declared && methods.iter().all(|known| known.name != function.name) {
            methods.push(function);
        }
    }
    let function = Some(constructor).filter(|_| !methods.is_empty()).ok_or_else(|| {
        format!("declare the constructor and each method on a line of its own, as in `{class}(int size)` and `void add(int value)`")
    })?;
    Ok(Interface { function, methods })
}

fn type_of(written: &str) -> Result<Type, String> {
    let item = written.strip_suffix("[]").or(written
        .strip_prefix("List<")
        .and_then(|rest| rest.strip_suffix('>')));
    if let Some(item) = item.filter(|_| written.len() < 60) {
        return type_of(item).map(Type::list_of);
    }
    Ok(match written.to_lowercase().as_str() {
        "" => Type::Unknown,
        "int" | "long" | "integer" => Type::Integer,
        "double" | "float" => Type::Real,
        "bool" | "boolean" => Type::Boolean,
        "string" | "char" | "character" => Type::Text,
        "treenode" => Type::Tree,
        "listnode" => Type::LinkedList,
        _ => return Err(format!("the type `{written}` cannot be passed")),
    })
}

struct Maker<'a> {
    prose: &'a str,
    constraints: &'a str,
    variables: Vec<Variable>,
    members: Members,
    /// Bounds that only the generator needs.
    guides: Vec<Expr>,
    facts: Vec<Expr>,
}

/// Where a value is: its argument, and the lists around it.
#[derive(Clone)]
struct Place<'a> {
    argument: &'a str,
    /// As `grid[][]`.
    name: String,
    blocks: usize,
    rank: usize,
    /// What the examples have there.
    shown: Vec<&'a Value>,
}

impl Place<'_> {
    fn inner(&self, suffix: &str) -> Self {
        let shown = self
            .shown
            .iter()
            .flat_map(|value| value.items().unwrap_or_default())
            .collect();
        Self {
            name: format!("{}{suffix}", self.name),
            rank: self.rank + 1,
            shown,
            ..*self
        }
    }
}

impl Maker<'_> {
    /// Methods share what they call by one name.
    fn shapes(
        &mut self,
        function: &Function,
        shown: &[(&str, &Value)],
        blocks: usize,
    ) -> Result<Vec<Shape>, String> {
        let shape = |Parameter { name, kind }: &Parameter| {
            if let Some((shape, known)) = self.members.arguments.get(name) {
                let is_shared = blocks > 0 && *known == (kind.clone(), blocks);
                return is_shared
                    .then(|| shape.clone())
                    .ok_or(format!("{name} names two different things: rename one"));
            }
            let shown = shown
                .iter()
                .filter(|(own, _)| own == name)
                .map(|(_, value)| *value)
                .collect();
            let shape = self.shape(
                kind,
                &Place {
                    argument: name,
                    name: name.clone(),
                    blocks,
                    rank: 0,
                    shown,
                },
            )?;
            self.members
                .arguments
                .insert(name.clone(), (shape.clone(), (kind.clone(), blocks)));
            Ok(shape)
        };
        function.parameters.iter().map(shape).collect()
    }

    fn calls(&mut self, interface: &Interface, shown: &[(&str, &Value)]) -> Result<Calls, String> {
        let place = |name: &str, blocks| Place {
            argument: "",
            name: name.to_owned(),
            blocks,
            rank: 0,
            shown: Vec::new(),
        };
        let count = self.variable(&place("calls.length", 0), "", Kind::Integer);
        let method = self.variable(&place("method", 1), "", Kind::Text);
        self.members.calls = Some(count);
        let names = interface
            .methods
            .iter()
            .map(|method| Expr::Text(method.name.clone()));
        self.guides.push(Expr::apply(
            Op::In,
            Vec::from_iter([self.item(method)].into_iter().chain(names)),
        ));
        let methods = interface
            .methods
            .iter()
            .map(|method| self.shapes(method, shown, 1));
        Ok(Calls {
            count,
            method,
            methods: methods.collect::<Result<_, _>>()?,
        })
    }

    fn variable(&mut self, place: &Place<'_>, suffix: &str, kind: Kind) -> VariableId {
        self.variables.push(Variable {
            name: format!("{}{suffix}", place.name),
            kind,
            blocks: place.blocks,
            is_in_query: place.blocks > 0,
            rank: place.rank,
            is_alone: true,
            ..Variable::default()
        });
        self.variables.len() - 1
    }

    /// Any item of the variable.
    fn item(&self, id: VariableId) -> Expr {
        let counters =
            (0..self.variables[id].rank as u8).map(|at| Counter(Counter::FIRST_UNNAMED + at));
        Expr::Variable(id, counters.map(Expr::Counter).collect())
    }

    fn bounded(&mut self, place: &Place<'_>, suffix: &str, highest: i128) -> VariableId {
        let id = self.variable(place, suffix, Kind::Integer);
        let sides = [
            [Expr::whole(0), self.item(id)],
            [self.item(id), Expr::whole(highest)],
        ];
        self.guides
            .extend(sides.map(|sides| Expr::apply(Op::AtMost, sides)));
        id
    }

    fn shape(&mut self, kind: &Type, place: &Place<'_>) -> Result<Shape, String> {
        if place.blocks + place.rank >= MOST_INDEXES
            && matches!(kind, Type::List(_) | Type::Tree | Type::LinkedList)
        {
            return Err(format!(
                "{} has more than {MOST_INDEXES} indexes",
                place.argument
            ));
        }
        if let Type::List(item) = kind
            && let Some(names) = self.columns(item, place)
        {
            let column = |(at, name): (usize, String)| {
                let shown = place
                    .shown
                    .iter()
                    .filter_map(|row| row.items()?.get(at))
                    .collect();
                let own = Place {
                    name: format!("{}[{at}]", place.name),
                    shown,
                    ..place.clone()
                };
                let shape = self.shape(item, &own)?;
                self.members.columns.insert(name, shape.clone());
                Ok(shape)
            };
            return names
                .into_iter()
                .enumerate()
                .map(column)
                .collect::<Result<_, _>>()
                .map(Shape::Columns);
        }
        Ok(match kind {
            Type::Integer | Type::Unknown | Type::Nothing => {
                Shape::Plain(self.variable(place, "", Kind::Integer))
            }
            Type::Real => Shape::Plain(self.variable(place, "", REAL)),
            Type::Boolean => Shape::Boolean(self.bounded(place, "", 1)),
            Type::Text => Shape::Plain(self.string(place)),
            Type::List(_) | Type::LinkedList => {
                let length = self.variable(place, ".length", Kind::Integer);
                let item = match kind {
                    Type::List(item) => item,
                    _ => &Type::Integer,
                };
                Shape::List {
                    length,
                    item: Box::new(self.shape(item, &place.inner("[]"))?),
                }
            }
            Type::Tree => Shape::Tree {
                length: self.variable(place, ".length", Kind::Integer),
                value: self.variable(&place.inner("[]"), "", Kind::Integer),
                rank: self.bounded(&place.inner("[]"), ".rank", HIGHEST_RANK),
            },
        })
    }

    /// The items of a list are letters if the examples have nothing else, and nothing bounds their length.
    fn string(&mut self, place: &Place<'_>) -> VariableId {
        let id = self.variable(place, "", Kind::Text);
        let length = format!(
            r"\b{}(\[\w+\]){{{}}}\.length",
            escape(place.argument),
            place.rank
        );
        let is_letter = |value: &&Value| value.text().is_some_and(|text| text.len() == 1);
        let is_plain = !place.name.contains(|letter: char| letter.is_ascii_digit())
            || place.name.ends_with("[]")
            || place.rank == 0;
        let is_bounded = pattern(&length).is_match(self.constraints)
            || self
                .constraints
                .contains(&format!("len({}", place.argument));
        if is_plain && !is_bounded && !place.shown.is_empty() && place.shown.iter().all(is_letter) {
            let length = Expr::apply(Op::Length, [self.item(id)]);
            self.facts
                .push(Expr::apply(Op::Equal, [length, Expr::whole(1)]));
        }
        id
    }

    /// The names of a row's items, without their `i`, if it is short and of a fixed length.
    fn columns(&self, item: &Type, place: &Place<'_>) -> Option<Vec<String>> {
        let argument = escape(place.argument);
        (place.rank == 1
            && matches!(
                item,
                Type::Integer | Type::Real | Type::Text | Type::Unknown
            ))
        .then_some(())?;
        let named = pattern(&format!(r"\b{argument}\[([ijk])\] ?=+ ?\[([\w{{}}, ]+)\]"));
        let named = [self.prose, self.constraints]
            .into_iter()
            .find_map(|text| named.captures(text));
        let names: Vec<String> = match named {
            Some(found) => {
                let bare = |name: &str| name.replace(['_', '{', '}', ' '], "");
                let names = found[2].split(',').map(bare);
                names
                    .map(|name| {
                        name.strip_suffix(&found[1])
                            .filter(|it| !it.is_empty())
                            .unwrap_or(&name)
                            .to_owned()
                    })
                    .collect()
            }
            None => {
                let fixed = pattern(&format!(r"(?m)^{argument}\[\w\]\.length ==? ([2-4])\.?$"))
                    .captures(self.constraints)?;
                vec![String::new(); fixed[1].parse().ok()?]
            }
        };
        let fits = |row: &&Value| row.items().is_some_and(|items| items.len() == names.len());
        place.shown.iter().all(fits).then_some(names)
    }
}

/// The arguments by their names, each with its type and whether it is a method's.
pub(super) type Named = BTreeMap<String, (Shape, (Type, usize))>;
