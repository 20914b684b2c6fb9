//! One way in which the mentioned values may stand in an input, and whether a sample has that form.

use itertools::{Itertools, chain};
use regex_lite::Captures;

use super::terms::{Name, name_in_count};
use crate::statement::read::grammar::Parser;
use crate::statement::read::tokens::{Names, tokenize};

/// A sample: the words of each of its lines.
pub(super) type Words<'a> = Vec<Vec<&'a str>>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Layout {
    pub head: Vec<Row>,
    pub cases: Option<(Times, Vec<Row>)>,
}

/// How many test cases there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Times {
    Counted(String),
    /// Until this line, or else until the end of the file.
    Until(Option<String>),
}

/// One line, or so many that are alike.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Row {
    pub count: Option<String>,
    pub items: Vec<Item>,
    /// In place of items: each tag with its own.
    pub formats: Vec<(String, Vec<Item>)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Item {
    /// Its place among the mentions.
    pub mention: usize,
    /// With no index but a fixed one, as of `x_1`.
    pub name: Name,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Word,
    /// From the first index to the last.
    List([String; 2]),
    /// A list that its line ends, with the name of its count.
    Rest(String),
    /// A string of this length, which may be a name that the input does not hold.
    Letters(String),
    /// A string with spaces.
    Line,
}

impl Form {
    pub fn list_of(count: &str) -> Self {
        Self::List(["1".to_owned(), count.to_owned()])
    }
}

impl Row {
    pub fn all_items(&self) -> impl Iterator<Item = &Item> {
        self.items
            .iter()
            .chain(self.formats.iter().flat_map(|it| &it.1))
    }

    pub fn first_mention(&self) -> usize {
        self.all_items().next().map_or(0, |it| it.mention)
    }
}

impl Layout {
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.head
            .iter()
            .chain(self.cases.iter().flat_map(|it| &it.1))
    }

    pub fn add(&mut self, row: Row) {
        self.cases
            .as_mut()
            .map_or(&mut self.head, |it| &mut it.1)
            .push(row);
    }

    pub fn count_of_cases(&self) -> Option<&String> {
        match &self.cases {
            Some((Times::Counted(count), _)) => Some(count),
            _ => None,
        }
    }

    /// Of its test cases, its rows, its lists and its strings' letters.
    pub fn counts(&self) -> Vec<&String> {
        let of_items = self
            .rows()
            .flat_map(Row::all_items)
            .filter_map(|item| match &item.form {
                Form::List([_, count]) | Form::Rest(count) | Form::Letters(count) => Some(count),
                Form::Word | Form::Line => None,
            });
        chain!(
            self.count_of_cases(),
            self.rows().flat_map(|it| &it.count),
            of_items
        )
        .collect()
    }

    /// Whether `count` is that of some rows or of a list.
    pub fn is_counted_by(&self, count: &String) -> bool {
        let is_list = |item: &Item| matches!(&item.form, Form::List([_, last]) if last == count);
        self.rows()
            .any(|row| row.count.as_ref() == Some(count) || row.items.iter().any(is_list))
    }

    /// `reader` at the end of its sample, if that has this form.
    pub fn read<'a>(&self, mut reader: Reader<'a>) -> Option<Reader<'a>> {
        let lines = reader.sample.len();
        self.head.iter().try_for_each(|row| reader.read(row))?;
        match &self.cases {
            None => {}
            Some((Times::Counted(count), rows)) => {
                (0..reader.value_of(count)?).try_for_each(|_| reader.read_case(rows))?;
            }
            Some((Times::Until(closer), rows)) => {
                let end = lines.checked_sub(usize::from(closer.is_some()))?;
                while reader.line < end {
                    reader.read_case(rows)?;
                }
                // A first number that is the count of the other cases is no case by chance.
                let is_count = reader.sample.first()? == &[&*(reader.cases - 1).to_string()]
                    && reader.cases > 2;
                return (reader.line == end && (closer.is_some() || !is_count)).then_some(reader);
            }
        }
        (reader.line >= lines).then_some(reader)
    }
}

/// A place in one sample.
#[derive(Clone)]
pub(super) struct Reader<'a> {
    sample: &'a [Vec<&'a str>],
    pub line: usize,
    pub cases: i128,
    /// The latest value of each name.
    values: Vec<(String, i128)>,
    /// The words so far, if they are noted.
    pub seen: Option<Vec<Seen>>,
}

/// One word of a sample.
#[derive(Clone)]
pub(super) struct Seen {
    pub mention: usize,
    pub name: Name,
    pub word: String,
    /// The names whose values are its length.
    pub lengths: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(sample: &'a [Vec<&'a str>]) -> Self {
        Self {
            sample,
            line: 0,
            cases: 0,
            values: Vec::new(),
            seen: None,
        }
    }

    pub fn noting(sample: &'a [Vec<&'a str>]) -> Self {
        Self {
            seen: Some(Vec::new()),
            ..Self::new(sample)
        }
    }

    pub fn lines_left(&self) -> usize {
        self.sample.len().saturating_sub(self.line)
    }

    fn words(&self) -> &'a [&'a str] {
        self.sample.get(self.line).map_or(&[], Vec::as_slice)
    }

    fn value_of(&self, count: &str) -> Option<i128> {
        let known = |name: &str| self.values.iter().find(|it| it.0 == name).map(|it| it.1);
        if let Some(value) = count.parse().ok().or_else(|| known(count)) {
            return Some(value);
        }
        let plain = name_in_count().replace_all(count, |it: &Captures<'_>| {
            let value = known(&it[0]).or_else(|| known(&Name::of(&it[0]).stem));
            value.map_or(it[0].to_owned(), |it| format!("({it})"))
        });
        let tokens = tokenize(&plain);
        Parser::new(&tokens, Names::default(), &[])
            .whole(Parser::formula)?
            .number()?
            .whole()
    }

    fn set(&mut self, name: String, value: Option<i128>) {
        self.values.retain(|it| it.0 != name);
        self.values.extend(value.map(|value| (name, value)));
    }

    /// `None` if the sample has too few. Its last line may be an empty list, which leaves no trace.
    fn lines_of(&self, row: &Row) -> Option<usize> {
        let count = row.count.as_ref().map_or(Some(1), |it| self.value_of(it))?;
        usize::try_from(count)
            .ok()
            .filter(|it| it.saturating_add(self.line) <= self.sample.len() + 1)
    }

    fn read_case(&mut self, rows: &[Row]) -> Option<()> {
        let start = self.line;
        rows.iter().try_for_each(|row| self.read(row))?;
        self.cases += 1;
        (self.line > start).then_some(())
    }

    pub fn read(&mut self, row: &Row) -> Option<()> {
        for number in 1..=self.lines_of(row)? {
            self.read_line(row, number)?.is_empty().then_some(())?;
            self.line += 1;
        }
        Some(())
    }

    /// Whether the first line of `row` begins with its items.
    pub fn may_begin(&mut self, row: &Row) -> bool {
        self.lines_of(row)
            .is_some_and(|count| count == 0 || self.read_line(row, 1).is_some())
    }

    /// Gives the words that are left.
    fn read_line(&mut self, row: &Row, number: usize) -> Option<&'a [&'a str]> {
        if row.count.is_some() {
            // The i-th row may have i items.
            self.set("i".to_owned(), Some(number as i128));
        }
        let (mut items, mut words) = (&row.items, self.words());
        if !row.formats.is_empty() {
            let tag = words.split_off_first()?;
            items = &row
                .formats
                .iter()
                .find(|it| it.0.trim_matches('"') == *tag)?
                .1;
        }
        for item in items {
            let own = words.split_off(..self.width_of(&item.form, words)?)?;
            match &item.form {
                Form::Word => self.set(item.name.written(), own[0].parse().ok()),
                Form::Line => {
                    self.note(item, &[&own.join(" ")]);
                    continue;
                }
                _ => {}
            }
            self.note(item, own);
        }
        Some(words)
    }

    /// How many of the `words` an item of this form takes.
    fn width_of(&self, form: &Form, words: &[&str]) -> Option<usize> {
        match form {
            Form::Word => Some(1),
            Form::Letters(length) => {
                let own = words.first()?.len() as i128;
                let is_free = length.chars().all(|it| it.is_ascii_alphabetic());
                self.value_of(length)
                    .map_or(is_free, |it| it == own)
                    .then_some(1)
            }
            Form::List([first, last]) => {
                let span = self.value_of(last)?.checked_sub(self.value_of(first)?)?;
                span.checked_add(1)?.try_into().ok()
            }
            Form::Rest(_) | Form::Line => Some(words.len().max(1)),
        }
    }

    fn note(&mut self, item: &Item, words: &[&str]) {
        let Some(seen) = &mut self.seen else { return };
        for word in words {
            let lengths = self.values.iter().filter(|it| it.1 == word.len() as i128);
            seen.push(Seen {
                mention: item.mention,
                name: item.name.clone(),
                word: (*word).to_owned(),
                lengths: lengths.map(|it| it.0.clone()).collect_vec(),
            });
        }
    }
}
