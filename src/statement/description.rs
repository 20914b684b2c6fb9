//! What an input is: its variables, how they are laid out, and the rules that they keep.

use std::sync::{Arc, OnceLock};

use super::arguments::Arguments;
use super::formula::{Expr, Op, Step, VariableId};
use super::layout::Node;
use super::line::Line;
use crate::call::Interface;

#[derive(Default)]
pub(crate) struct Description {
    pub(super) variables: Vec<Variable>,
    pub(super) layout: Vec<Node>,
    pub(super) rules: Vec<Rule>,
    /// The lines that the rules came from.
    pub(super) sources: Vec<Line>,
    pub(super) graphs: Vec<Graph>,
    /// The letters whose counts a rule speaks of.
    pub(super) counted_letters: Vec<u8>,
    /// About how many items the least input has. 0 until that is known.
    pub(super) least_items: u64,
    /// If the input is a function's, and so is written as JSON.
    pub(super) arguments: Option<Arguments>,
    /// Whoever runs the statement's [`Acceptor`] sets this. Each input that is made goes through it.
    pub mender: OnceLock<Mender>,
}

/// Gives another input in place of one that can be mended.
type Mender = Box<dyn Fn(&Description, &str) -> Option<String> + Send + Sync>;

/// The Python function of a statement, which accepts or mends a case.
#[derive(Clone, Debug)]
pub(crate) struct Acceptor {
    /// Its lines have the numbers that they have in the statement.
    pub source: String,
    /// The names of the values that it takes.
    pub parameters: Vec<String>,
}

/// A part of the tests that keeps further constraints.
#[derive(Clone)]
pub(crate) struct Subtask {
    /// Its number, as the statement has it.
    pub name: String,
    pub points: Option<u32>,
    /// The statement's own, with those constraints. It is the same `Arc` if there are none.
    pub description: Arc<Description>,
}

impl Description {
    pub fn interface(&self) -> Option<&Interface> {
        Some(&self.arguments.as_ref()?.interface)
    }

    /// What an [`Acceptor`] may ask for: the variables, or the lines of a function's case.
    pub(super) fn names(&self) -> Vec<&str> {
        match self.interface() {
            None => self.variables.iter().map(|it| &*it.name).collect(),
            Some(interface) if interface.is_class() => vec!["calls", "arguments"],
            Some(interface) => interface
                .function
                .parameters
                .iter()
                .map(|it| &*it.name)
                .collect(),
        }
    }

    /// `input`, or what the mender makes of it if that keeps the rules.
    pub(super) fn mended(&self, input: String) -> String {
        let mended = self.mender.get().and_then(|mend| mend(self, &input));
        mended.unwrap_or(input)
    }

    /// The rules that an input must keep, without the hints.
    pub(super) fn binding_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| !rule.is_hint)
    }

    pub(super) fn orderings(&self) -> impl Iterator<Item = (&Expr, Op, &Expr)> {
        self.rules
            .iter()
            .filter_map(|rule| rule.condition.ordering())
    }

    /// Whether `expr` has an item that may change by itself.
    pub(super) fn can_change(&self, expr: &Expr) -> bool {
        expr.variables().any(|id| !self.variables[id].shapes_layout)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Variable {
    pub name: String,
    pub kind: Kind,
    /// How many blocks it is in. Each gives it an index that statements leave out.
    pub blocks: usize,
    /// Whether the innermost of those is a query, and not a test case.
    pub is_in_query: bool,
    /// How many indexes it has beyond those.
    pub rank: usize,
    /// The number of a string's first letter.
    pub first_letter: i128,
    /// Whether it stands alone on its line, so that it may be an empty string.
    pub is_alone: bool,
    /// Whether it is a string that may have spaces, and so is all the rest of its line.
    pub is_whole_line: bool,
    /// The signs that end it as a space does.
    pub stops: String,
    /// Whether it is a count that the input leaves out, as its list has an ending.
    pub is_unwritten: bool,
    /// Whether the layout depends on it, so that it cannot be changed by itself.
    pub shapes_layout: bool,
    /// If it counts things: how deeply the lists nest that grow with it.
    pub size_depth: Option<u32>,
    /// How deeply the lists around it nest.
    pub depth: u32,
    pub order: Option<Order>,
    /// Whether it is bounded by one of several conditions that are joined by "or".
    pub has_branches: bool,
    /// Whether it only stands for the form of a binary tree, and is not written in the input.
    pub is_hidden: bool,
    pub mentions: Vec<Mention>,
    /// The rules that tie it to the items before it.
    pub state_mentions: Vec<Mention>,
}

impl Variable {
    pub fn is_text(&self) -> bool {
        self.kind == Kind::Text
    }

    pub fn is_size(&self) -> bool {
        self.size_depth.is_some()
    }

    /// The most decimal places that it has.
    pub fn places(&self) -> u32 {
        match self.kind {
            Kind::Decimal(_, most) => most,
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Integer,
    /// An integer that zeros fill up to so many digits.
    Padded(u32),
    /// With the least and the most decimal places.
    Decimal(u32, u32),
    Text,
}

/// How a list's neighbours compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Order {
    pub is_strict: bool,
    pub is_falling: bool,
}

/// One place in a rule that can bound a variable.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub rule: usize,
    /// Which argument leads to it, from the rule's condition down.
    pub path: Vec<usize>,
    pub indexes: Vec<Expr>,
}

/// For all values of its steps' counters: if the guard holds, so does the condition. Where it
/// speaks of an item that the input does not have, it says nothing.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    /// Its place in the description's sources.
    pub source: usize,
    pub steps: Vec<Step>,
    pub guard: Vec<Expr>,
    pub condition: Expr,
    /// It follows from other rules, and only guides the generator.
    pub is_hint: bool,
    /// Whether it compares whole numbers, so that "less" is less by at least 1.
    pub is_whole: bool,
}

impl Rule {
    pub fn says_the_same(&self, other: &Self) -> bool {
        (&self.condition, &self.guard, &self.steps)
            == (&other.condition, &other.guard, &other.steps)
    }

    /// The two lists of a rule that no item of one equals any of the other.
    pub fn disjoint_lists(&self) -> Option<[VariableId; 2]> {
        let sides = self.condition.arguments_of(Op::Unequal)?;
        let ids = [sides[0].variable()?, sides[1].variable()?];
        let (own, others) = (sides[0].free_counters(), sides[1].free_counters());
        (ids[0] != ids[1] && own & !others != 0 && others & !own != 0).then_some(ids)
    }
}

/// Two fields of a list that are the ends of edges, and what is said of them.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub ends: [VariableId; 2],
    pub first_vertex: Expr,
    pub last_vertex: Expr,
    pub is_tree: bool,
    pub is_connected: bool,
    pub bans_loops: bool,
    pub bans_multiple_edges: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
}
