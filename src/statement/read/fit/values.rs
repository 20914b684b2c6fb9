//! The values of a layout, with what the samples show of each, under the names that its picture gives them.

use itertools::Itertools;

use super::layout::{Form, Item, Layout, Reader, Row, Seen, Words};
use super::mentions::{Mention, Mentions, Place};
use super::phrases::Role;
use super::terms::{Name, is_running};
use crate::statement::number::Number;
use crate::text::regex::regex;

pub(super) struct Value {
    pub item: Item,
    /// A name that comes a second time gets a prime.
    pub stem: String,
    pub place: Place,
    /// Whether it has an index for its row.
    pub is_in_rows: bool,
    pub is_text: bool,
    /// Whether the prose gave it an index, as in "each of T lines has s_i".
    was_indexed: bool,
    pub seen: Vec<Seen>,
}

impl Value {
    pub fn is_list(&self) -> bool {
        matches!(self.item.form, Form::List(_) | Form::Rest(_))
    }

    pub fn is_many(&self) -> bool {
        self.is_list() || self.is_in_rows
    }

    /// Those of the samples, with their decimal places.
    pub fn numbers(&self) -> impl Iterator<Item = (Number, u32)> {
        self.seen.iter().filter_map(|it| Number::parse(&it.word))
    }

    /// The name whose value is its length in all samples. Of a square grid's two, the width comes second.
    pub fn common_length(&self) -> Option<&str> {
        let is_common =
            |name: &&String| *name != "i" && self.seen.iter().all(|it| it.lengths.contains(name));
        Some(self.seen.first()?.lengths.iter().rfind(is_common)?)
    }

    /// Digits may be a string too, if the prose says so or they are as many as a count says.
    fn is_string(&self, mention: &Mention, row: &Row, numbers: &[Name]) -> bool {
        let is_number = |it: &Seen| regex!(r"^-?(?:0|[1-9]\d{0,37})(?:\.\d+)?$").is_match(&it.word);
        let (is_alone, has_length) = (row.items.len() == 1, |least| {
            self.seen.iter().any(|it| it.word.len() >= least)
        });
        let is_said =
            mention.is_text && mention.name.as_ref().is_none_or(|it| !numbers.contains(it));
        let is_joined =
            mention.is_nameless() && is_alone && has_length(4) && self.common_length().is_some();
        match self.item.form {
            Form::Letters(_) | Form::Line => true,
            Form::Word if is_joined || is_said && (is_alone || has_length(2)) => true,
            _ => !self.seen.iter().all(is_number),
        }
    }

    /// With these indexes before its own fixed one.
    pub fn at<'a>(&self, indexes: impl IntoIterator<Item = &'a str>) -> String {
        let indexes = indexes
            .into_iter()
            .map(str::to_owned)
            .chain(self.item.name.indexes.clone());
        Name {
            stem: self.stem.clone(),
            indexes: indexes.collect(),
        }
        .written()
    }
}

pub(super) struct Values<'a> {
    pub layout: &'a Layout,
    pub all: Vec<Value>,
    /// The name of the count of test cases, where the input does not hold it.
    pub hidden_count: String,
    /// In one sample.
    pub most_cases: i128,
    /// Over rows, and over a row's items.
    pub counters: [&'static str; 2],
}

impl<'a> Values<'a> {
    pub fn of(layout: &'a Layout, mentions: &Mentions, samples: &[Words<'_>]) -> Self {
        let readers = samples
            .iter()
            .filter_map(|it| layout.read(Reader::noting(it)))
            .collect_vec();
        let mut all: Vec<Value> = Vec::new();
        for row in layout.rows() {
            for item in row.all_items().unique_by(|it| it.name.written()) {
                let (mention, name) = (&mentions.values[item.mention], &item.name);
                let seen = readers.iter().flat_map(|it| it.seen.iter().flatten());
                let seen = seen.filter(|it| it.mention == item.mention && it.name == *name);
                let is_namesake = |it: &Value| {
                    it.item.name == *name
                        || it.item.name.stem == name.stem && it.is_in_rows != row.count.is_some()
                };
                let mut value = Value {
                    item: item.clone(),
                    stem: name.stem.clone() + if all.iter().any(is_namesake) { "'" } else { "" },
                    place: mention.place,
                    is_in_rows: row.count.is_some() && row.formats.is_empty(),
                    is_text: false,
                    was_indexed: mention.is_indexed(),
                    seen: seen.cloned().collect(),
                };
                value.is_text = value.is_string(mention, row, &mentions.numbers);
                all.push(value);
            }
        }
        let is_free = |name: &&str| all.iter().all(|it| it.stem != *name);
        let mut counters = ["i", "j", "p", "q", "r", "s", "k", "l"]
            .into_iter()
            .filter(is_free);
        let said = mentions
            .counts
            .iter()
            .filter(|it| it.role == Role::Lines)
            .map(|it| &*it.text);
        let said = said.filter(|it| it.chars().all(char::is_alphabetic));
        Self {
            layout,
            hidden_count: said
                .chain(["T", "K", "L", "J", "O"])
                .find(is_free)
                .unwrap_or("TC")
                .to_owned(),
            most_cases: readers.iter().map(|it| it.cases).max().unwrap_or(0),
            counters: [(); 2].map(|()| counters.next().unwrap_or("i")),
            all,
        }
    }

    /// The one that `name` means in a sentence: the latest of that name, or in a list of constraints the `nth`.
    pub fn called(&self, name: &Name, sentence: usize, nth: Option<usize>) -> Option<&Value> {
        let with = |fits: &dyn Fn(&Name) -> bool| {
            self.all
                .iter()
                .filter(|it| fits(&it.item.name))
                .collect_vec()
        };
        // A formula may have `n` for the `N` of the prose.
        let may_be_misspelt =
            ["n", "m", "N", "M"].contains(&&*name.stem) && self.measured_by(name).is_none();
        let meant = [
            with(&|it| {
                it.stem == name.stem && it.indexes.iter().all(|it| name.indexes.contains(it))
            }),
            with(&|it| it.stem == name.stem),
            with(&|it| may_be_misspelt && it.stem.eq_ignore_ascii_case(&name.stem)),
        ];
        let meant = meant.into_iter().find(|it| !it.is_empty())?;
        match nth {
            Some(nth) => meant
                .into_iter()
                .unique_by(|it| &it.stem)
                .take(nth + 1)
                .last(),
            None => meant
                .iter()
                .rfind(|it| it.place.sentence <= sentence)
                .or(meant.first())
                .copied(),
        }
    }

    /// Whether it is the count of a list, of rows or of the test cases.
    pub fn counts_something(&self, value: &Value) -> bool {
        let name = value.item.name.written();
        let counts = [format!("{name}-1"), format!("{name} - 1"), name];
        counts
            .iter()
            .any(|it| self.layout.count_of_cases() == Some(it) || self.layout.is_counted_by(it))
    }

    /// The first two values of the first rows that may be a graph's edges.
    pub fn edges(&self) -> Option<[&Value; 2]> {
        let are_ends = |ends: &[&Value; 2]| {
            ends.iter()
                .all(|it| it.is_in_rows && !it.is_text && !it.is_list())
                && self
                    .layout
                    .rows()
                    .any(|row| ends.iter().all(|it| row.items.contains(&it.item)))
        };
        self.all
            .windows(2)
            .map(|it| [&it[0], &it[1]])
            .find(are_ends)
    }

    /// Any item of it, or all of it if it is a string.
    pub fn any_item(&self, value: &Value) -> String {
        let running = usize::from(value.is_in_rows) + usize::from(value.is_list());
        value.at(self.counters.into_iter().take(running))
    }

    /// The string whose length is `name`.
    fn measured_by(&self, name: &Name) -> Option<&Value> {
        self.all
            .iter()
            .find(|it| matches!(&it.item.form, Form::Letters(length) if *length == name.stem))
    }

    /// `name` with the indexes that the picture gives it. A length that the input does not hold gets bars.
    pub fn renamed(&self, name: &Name, sentence: usize, nth: Option<usize>) -> String {
        let Some(value) = self.called(name, sentence, nth) else {
            let length = self
                .measured_by(name)
                .map(|it| format!("|{}|", self.any_item(it)));
            return length.unwrap_or_else(|| name.written());
        };
        let (fixed, [row, column]) = (&value.item.name.indexes, self.counters);
        let has_inner = value.is_list() || !fixed.is_empty();
        let rank = usize::from(value.is_in_rows) + usize::from(has_inner);
        let is_of_case = value.was_indexed && value.item.form == Form::Word && rank == 0;
        let is_any = |index: &str| {
            regex!("^[a-ik-zA-Z]$").is_match(index)
                && self.called(&Name::of(index), sentence, nth).is_none()
        };
        let written = name
            .indexes
            .iter()
            .map(|it| if it == "i" { row } else { it })
            .collect_vec();
        let indexes = match (&written[..], rank) {
            ([], 1) if !has_inner => vec![row],
            // `1 <= a_x <= 9` stands for all of the list.
            (&[index], 1) if is_any(index) => vec![row],
            ([_], 2) if is_running(&name.indexes[0]) => vec![row, column],
            (&[index], 2) => vec![row, index],
            (&[first, second], 2) if fixed.first().is_some_and(|it| it == first) => {
                vec![second, first]
            }
            // The first index is that of a test case, unless the last is that of a letter.
            ([_, own @ ..], _) if own.len() == rank && (!value.is_text || is_of_case) => {
                own.to_vec()
            }
            _ => written,
        };
        let indexes = indexes.into_iter().map(str::to_owned).collect();
        Name {
            stem: value.stem.clone(),
            indexes,
        }
        .written()
    }
}
