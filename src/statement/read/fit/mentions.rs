//! The values that the prose mentions, in order, and the counts that it mentions beside them.

use super::phrases::Role;
use super::terms::{Name, is_running};

/// What it costs a layout to leave a mention out.
pub(super) const FREE: u32 = 0;
pub(super) const DOUBTFUL: u32 = 1;
pub(super) const BOUNDED: u32 = 2;
pub(super) const LIKELY: u32 = 3;
pub(super) const SURE: u32 = 5;

/// A value of the input, or a few that have no names.
#[derive(Clone, Debug, Default)]
pub(super) struct Mention {
    pub name: Option<Name>,
    /// The first and the last index of `a_1, ..., a_n`.
    pub run: Option<[String; 2]>,
    pub is_text: bool,
    /// Each tag of a query with the names that follow it.
    pub formats: Vec<(String, Vec<Name>)>,
    pub place: Place,
    pub cost_of_leaving_out: u32,
}

/// A sentence, the part of it that speaks of one line, and a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub sentence: usize,
    pub clause: usize,
    pub piece: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Count {
    pub text: String,
    /// `Lines`, `Items` or `Size`.
    pub role: Role,
    pub place: Place,
    pub is_in_gloss: bool,
}

#[derive(Default)]
pub(super) struct Mentions {
    pub values: Vec<Mention>,
    pub counts: Vec<Count>,
    /// The names that formulas speak of.
    pub bounded: Vec<Name>,
    /// Those of them that stand in a formula without bars, and so are no strings.
    pub numbers: Vec<Name>,
}

impl Mention {
    /// `x_1` and `x_2` are two values, and `x_i` and `x_j` one.
    pub fn key(&self) -> Option<Name> {
        let mut name = self.name.clone()?;
        name.indexes
            .retain(|it| self.run.is_none() && !is_running(it));
        Some(name)
    }

    /// Whether it has an index such as `i`.
    pub fn is_indexed(&self) -> bool {
        self.name != self.key()
    }

    pub fn is_nameless(&self) -> bool {
        self.name.is_none() && self.formats.is_empty()
    }

    pub fn is_called(&self, stem: &str) -> bool {
        self.name.as_ref().is_some_and(|it| it.stem == stem)
    }

    pub fn has_in_formats(&self, stem: &str) -> bool {
        let mut names = self.formats.iter().flat_map(|it| &it.1);
        names.any(|it| it.stem == stem)
    }

    /// Whether the prose may just as well not speak of a value here.
    pub fn is_free(&self) -> bool {
        self.cost_of_leaving_out == FREE
    }
}

impl Mentions {
    pub fn knows(&self, stem: &str) -> bool {
        self.values
            .iter()
            .any(|it| it.is_called(stem) || it.has_in_formats(stem))
    }

    pub fn is_count(&self, stem: &str) -> bool {
        let of_runs = self.values.iter().flat_map(|it| &it.run).map(|it| &it[1]);
        let mut counts = self.counts.iter().map(|it| &it.text).chain(of_runs);
        counts.any(|it| Name::of(it).stem == stem)
    }
}
