//! One way in which the mentioned values may stand in an input, and whether a sample has that form.

use itertools::Itertools;
use regex_lite::Captures;

use super::terms::Name;
use crate::statement::read::grammar::Parser;
use crate::statement::read::tokens::{Names, tokenize};
use crate::text::regex::regex;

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

#[derive(Clone, Debug, PartialEq, Eq)]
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

impl Row {
    /// Whether `name` counts its lines or one of its lists.
    pub fn is_counted_by(&self, name: &String) -> bool {
        let counts = |item: &Item| matches!(&item.form, Form::List([_, last]) if last == name);
        self.count.as_ref() == Some(name) || self.items.iter().any(counts)
    }

    pub fn all_items(&self) -> impl Iterator<Item = &Item> {
        self.items
            .iter()
            .chain(self.formats.iter().flat_map(|it| &it.1))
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

    /// Every word of `sample` with its item, if the sample has this form.
    pub fn words_of<'a>(&self, sample: &'a [Vec<&'a str>]) -> Option<Reader<'a>> {
        let mut reader = Reader::new(sample);
        reader.seen = Some(Vec::new());
        self.head.iter().try_for_each(|row| reader.read(row))?;
        if let Some((times, rows)) = &self.cases {
            let count = match times {
                Times::Counted(count) => Some(reader.value_of(count)?),
                Times::Until(_) => None,
            };
            let end = sample
                .len()
                .checked_sub(usize::from(matches!(times, Times::Until(Some(_)))))?;
            while count.map_or(reader.line < end, |count| reader.cases < count) {
                let start = reader.line;
                rows.iter().try_for_each(|row| reader.read(row))?;
                reader.cases += 1;
                (start + 1..=sample.len() + 1)
                    .contains(&reader.line)
                    .then_some(())?;
            }
            reader.line += sample.len() - end;
            // A first number that is the count of the other cases is no case by chance.
            let first = sample
                .first()
                .filter(|it| it.len() == 1)
                .and_then(|it| it[0].parse().ok());
            let is_counted =
                *times == Times::Until(None) && first == Some(reader.cases - 1) && reader.cases > 2;
            (reader.line == sample.len() && !is_counted || count.is_some()).then_some(())?;
        }
        (reader.line >= sample.len()).then_some(reader)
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

    pub fn words(&self) -> Option<&'a [&'a str]> {
        self.sample.get(self.line).map(Vec::as_slice)
    }

    pub fn lines_left(&self) -> usize {
        self.sample.len().saturating_sub(self.line)
    }

    pub fn value_of(&self, count: &str) -> Option<i128> {
        let known = |name: &str| self.values.iter().rfind(|it| it.0 == name).map(|it| it.1);
        if let Some(value) = count.parse().ok().or_else(|| known(count)) {
            return Some(value);
        }
        let name = regex!(r"[A-Za-z]+'?(?:_\{[^{}]*\}|_\w)?");
        let plain = name.replace_all(count, |it: &Captures<'_>| {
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

    pub fn read(&mut self, row: &Row) -> Option<()> {
        let count = row.count.as_ref().map_or(Some(1), |it| self.value_of(it))?;
        // The last line may be an empty list, which leaves no trace.
        (0..=self.lines_left() as i128 + 1)
            .contains(&count)
            .then_some(())?;
        for number in 1..=count {
            self.begin_row(row, number);
            let words = self.words().unwrap_or_default();
            let (items, words) = match words.split_first() {
                _ if row.formats.is_empty() => (&row.items, words),
                Some((tag, words)) => (
                    &row.formats
                        .iter()
                        .find(|it| it.0.trim_matches('"') == *tag)?
                        .1,
                    words,
                ),
                None => return None,
            };
            self.read_items(items, words)?.is_empty().then_some(())?;
            self.line += 1;
        }
        Some(())
    }

    /// The i-th row may have i items.
    fn begin_row(&mut self, row: &Row, number: i128) {
        if row.count.is_some() {
            self.set("i".to_owned(), Some(number));
        }
    }

    /// Whether the first line of `row` begins with its items.
    pub fn may_begin(&mut self, row: &Row) -> bool {
        let count = row.count.as_ref().map_or(Some(1), |it| self.value_of(it));
        self.begin_row(row, 1);
        let words = self.words().unwrap_or_default();
        count == Some(0)
            || count.is_some_and(|it| it <= self.lines_left() as i128 + 1)
                && self.read_items(&row.items, words).is_some()
    }

    /// Gives the words that are left.
    fn read_items(&mut self, items: &[Item], mut words: &'a [&'a str]) -> Option<&'a [&'a str]> {
        for item in items {
            let count = match &item.form {
                Form::Word | Form::Letters(_) => 1,
                Form::List([first, last]) => usize::try_from(
                    self.value_of(last)?
                        .checked_sub(self.value_of(first)?)?
                        .checked_add(1)?,
                )
                .ok()?,
                Form::Rest(_) | Form::Line => words.len().max(1),
            };
            let own = words.split_off(..count)?;
            match &item.form {
                Form::Letters(length) => {
                    let is_own = |it: i128| it == own[0].len() as i128;
                    let is_free = regex!(r"^[A-Za-z]+$").is_match(length);
                    self.value_of(length)
                        .map_or(is_free, is_own)
                        .then_some(())?;
                }
                Form::Word => self.set(item.name.written(), own[0].parse().ok()),
                _ => {}
            }
            if let Some(seen) = &mut self.seen {
                let whole = [own.join(" ")];
                let own = if item.form == Form::Line {
                    whole.to_vec()
                } else {
                    own.iter().map(|it| (*it).to_owned()).collect()
                };
                seen.extend(own.into_iter().map(|word| {
                    Seen {
                        mention: item.mention,
                        name: item.name.clone(),
                        lengths: self
                            .values
                            .iter()
                            .filter(|it| it.1 == word.len() as i128)
                            .map(|it| it.0.clone())
                            .collect_vec(),
                        word,
                    }
                }));
            }
        }
        Some(words)
    }
}
