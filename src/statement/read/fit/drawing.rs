//! Writes a layout as a picture in the notation.

use itertools::{Itertools, chain};
use regex_lite::Captures;

use super::layout::{Form, Item, Row, Times};
use super::phrases::Sentence;
use super::terms::{Name, name_in_count};
use super::values::{Value, Values};
use crate::statement::line::Line;
use crate::statement::read::counts::EACH_CASE;
use crate::statement::read::shorthand::EACH_QUERY;

/// Each with the first mention that it shows.
type Lines = Vec<(usize, String)>;

impl Values<'_> {
    /// Each line has the number of the line of prose that tells of it.
    pub fn picture(&self, sentences: &[Sentence]) -> Vec<Line> {
        let mut queries = Lines::new();
        let mut lines = self.block(&self.layout.head, &mut queries);
        if let Some((times, rows)) = &self.layout.cases {
            let first = rows.first().map_or(0, Row::first_mention);
            let (count, end) = match times {
                Times::Counted(count) => (self.count_in(count, first, None), None),
                Times::Until(closer) => (
                    self.hidden_count.clone(),
                    Some(closer.as_deref().map_or("EOF".to_owned(), literals)),
                ),
            };
            let texts = chain!(repeated("case", &count), end, [EACH_CASE.to_owned()]);
            lines.extend(texts.map(|text| (first, text)));
            lines.extend(self.block(rows, &mut queries));
        }
        let line = |(mention, text): (usize, String)| {
            let value = self.all.iter().find(|it| it.item.mention == mention);
            let sentence = &sentences[value.map_or(0, |it| it.place.sentence)];
            Line {
                is_set_off: ![EACH_CASE, EACH_QUERY].contains(&&*text),
                ..Line::new(sentence.line.number, text)
            }
        };
        chain(lines, queries).map(line).collect()
    }

    /// The length that its form gives a string, unless that is a name which the input does not hold.
    pub fn length_of(&self, value: &Value) -> Option<String> {
        let Form::Letters(length) = &value.item.form else {
            return None;
        };
        let is_name = length != "i" && length.chars().all(char::is_alphabetic);
        let row = Some(self.counters[0]).filter(|_| value.is_in_rows);
        (!is_name || self.called(&Name::of(length), 0, None).is_some())
            .then(|| self.count_in(length, value.item.mention, row))
    }

    fn block(&self, rows: &[Row], queries: &mut Lines) -> Lines {
        let mut lines = Lines::new();
        for row in rows {
            let mention = row.first_mention();
            let texts = match row
                .count
                .as_ref()
                .map(|it| self.count_in(it, mention, None))
            {
                None => vec![self.line(&row.items, None)],
                Some(count) if row.formats.is_empty() => {
                    let [first, last] =
                        ["1", &count].map(|index| self.line(&row.items, Some(index)));
                    vec![first, "...".to_owned(), last]
                }
                Some(count) => {
                    let format =
                        |(tag, items): &(_, Vec<_>)| format!("{tag} {}", self.line(items, None));
                    let formats = chain([EACH_QUERY.to_owned()], row.formats.iter().map(format));
                    queries.extend(formats.map(|text| (mention, text.trim().to_owned())));
                    repeated("query", &count).to_vec()
                }
            };
            lines.extend(texts.into_iter().map(|text| (mention, text)));
        }
        lines
    }

    fn line(&self, items: &[Item], row: Option<&str>) -> String {
        let written = |item: &Item| {
            let value = self.all.iter().find(|it| it.item == *item)?;
            let at =
                |index: &str| value.at(chain(row, [&*self.count_in(index, item.mention, row)]));
            Some(match &item.form {
                Form::List([first, last]) => format!("{} ... {}", at(first), at(last)),
                Form::Rest(count) => format!("{} ... {} EOL", at("1"), at(count)),
                _ => value.at(row),
            })
        };
        items.iter().filter_map(written).join(" ")
    }

    /// `count` as it stands at a mention, in the row with this index.
    fn count_in(&self, count: &str, mention: usize, row: Option<&str>) -> String {
        let placed = name_in_count().replace_all(count, |found: &Captures<'_>| {
            let name = Name::of(&found[0]);
            let is_it = |Value { item, .. }: &&Value| {
                item.mention <= mention && item.name.stem == name.stem && item.form == Form::Word
            };
            let mut known = self.all.iter().filter(is_it);
            match (
                known
                    .clone()
                    .rfind(|it| it.item.name == name)
                    .or(known.next_back()),
                row,
            ) {
                (Some(value), _) => value.at(row.filter(|_| value.is_in_rows)),
                (None, Some(row)) if name.stem == "i" => row.to_owned(),
                _ => found[0].to_owned(),
            }
        });
        placed.replace(' ', "")
    }
}

fn repeated(stem: &str, count: &str) -> [String; 3] {
    let last = Name {
        stem: stem.to_owned(),
        indexes: vec![count.to_owned()],
    };
    [format!("{stem}_1"), "...".to_owned(), last.written()]
}

fn literals(line: &str) -> String {
    let literal = |word: &str| {
        word.parse::<i64>()
            .map_or(format!("\"{word}\""), |it| it.to_string())
    };
    line.split(' ').map(literal).join(" ")
}
