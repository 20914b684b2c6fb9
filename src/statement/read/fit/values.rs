//! The values of a layout under the names that its picture gives them, and that picture.

use itertools::{Itertools, chain};
use regex_lite::Captures;

use super::layout::{Form, Item, Layout, Row, Seen, Times};
use super::mentions::{Mentions, Place, is_running};
use super::terms::Name;
use crate::statement::line::Line;
use crate::statement::number::Number;
use crate::statement::read::counts::EACH_CASE;
use crate::statement::read::shorthand::EACH_QUERY;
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

    pub fn numbers(&self) -> impl Iterator<Item = (Number, u32)> {
        self.seen.iter().filter_map(|it| Number::parse(&it.word))
    }
}

pub(super) struct Values<'a> {
    pub layout: &'a Layout,
    pub all: Vec<Value>,
    /// The name of the count of test cases, where the input does not hold it.
    pub hidden_count: String,
    /// Over rows, and over a row's items.
    counters: [&'static str; 2],
}

impl<'a> Values<'a> {
    pub fn of(
        layout: &'a Layout,
        mentions: &Mentions,
        seen: &[Seen],
        hidden_count: String,
    ) -> Self {
        let mut all: Vec<Value> = Vec::new();
        for row in layout.rows() {
            for item in row.all_items().unique_by(|it| it.name.written()) {
                let mention = &mentions.values[item.mention];
                let is_own = |it: &&Seen| it.mention == item.mention && it.name == item.name;
                let seen = seen.iter().filter(is_own).cloned().collect_vec();
                let is_number =
                    |it: &Seen| regex!(r"^-?(?:0|[1-9]\d{0,37})(?:\.\d+)?$").is_match(&it.word);
                let is_long = seen.iter().any(|it| it.word.len() > 1);
                // Digits that are as many as a count says are no number.
                let is_as_long = |count: &String| {
                    count != "i" && seen.iter().all(|it| it.lengths.contains(count))
                };
                let is_joined = mention.name.is_none()
                    && row.items.len() == 1
                    && item.form == Form::Word
                    && seen
                        .first()
                        .is_some_and(|it| it.word.len() > 3 && it.lengths.iter().any(is_as_long));
                let is_again = |it: &&Value| {
                    it.item.name == item.name
                        || it.item.name.stem == item.name.stem
                            && it.is_in_rows != row.count.is_some()
                };
                let primes = all.iter().filter(is_again).count().min(1);
                all.push(Value {
                    stem: item.name.stem.clone() + &"'".repeat(primes),
                    place: mention.place,
                    is_in_rows: row.count.is_some() && row.formats.is_empty(),
                    is_text: !seen.iter().all(is_number)
                        || matches!(item.form, Form::Letters(_) | Form::Line)
                        || mention.is_text
                            && !mention
                                .name
                                .as_ref()
                                .is_some_and(|it| mentions.numbers.contains(it))
                            && item.form == Form::Word
                            && (is_long || row.items.len() == 1)
                        || is_joined,
                    was_indexed: mention.name != mention.key(),
                    item: item.clone(),
                    seen,
                });
            }
        }
        let mut free = "i j p q r s k l"
            .split(' ')
            .filter(|it| all.iter().all(|value| value.stem != *it));
        let counters = [(); 2].map(|()| free.next().unwrap_or("i"));
        Self {
            layout,
            all,
            hidden_count,
            counters,
        }
    }

    /// Those that `name` means in a sentence: the latest of that name, or in a list of constraints the `nth`.
    pub fn called(&self, name: &Name, sentence: usize, nth: Option<usize>) -> Option<&Value> {
        let mut same = self
            .all
            .iter()
            .filter(|it| it.item.name.stem == name.stem)
            .collect_vec();
        // A formula may have `n` for the `N` of the prose.
        if same.is_empty()
            && ["n", "m", "N", "M"].contains(&&*name.stem)
            && self.measured_by(name).is_none()
        {
            same.extend(
                self.all
                    .iter()
                    .filter(|it| it.stem.eq_ignore_ascii_case(&name.stem)),
            );
        }
        let exact = same
            .iter()
            .copied()
            .filter(|it| {
                it.item
                    .name
                    .indexes
                    .iter()
                    .all(|it| name.indexes.contains(it))
            })
            .collect_vec();
        let meant = if exact.is_empty() { same } else { exact };
        let earlier = || {
            meant
                .iter()
                .rfind(|it| it.place.sentence <= sentence)
                .or(meant.first())
        };
        nth.map_or_else(earlier, |nth| {
            meant.iter().unique_by(|it| &it.stem).take(nth + 1).last()
        })
        .copied()
    }

    /// Whether it is the count of a list, of rows or of the test cases.
    pub fn counts_something(&self, value: &Value) -> bool {
        let name = value.item.name.written();
        let counts = [format!("{name}-1"), format!("{name} - 1"), name];
        let of_cases = |count: &String| matches!(&self.layout.cases, Some((Times::Counted(own), _)) if own == count);
        counts
            .iter()
            .any(|count| of_cases(count) || self.layout.rows().any(|row| row.is_counted_by(count)))
    }

    /// The first two values of the first rows that may be a graph's edges.
    pub fn edges(&self) -> Option<[&Value; 2]> {
        let is_end = |it: &Value| it.is_in_rows && !it.is_text && !it.is_list();
        let share_a_row = |one: &Value, other: &Value| {
            self.layout
                .rows()
                .any(|row| row.items.contains(&one.item) && row.items.contains(&other.item))
        };
        let mut pairs = self.all.iter().tuple_windows();
        pairs
            .find(|(one, other)| is_end(one) && is_end(other) && share_a_row(one, other))
            .map(<[_; 2]>::from)
    }

    /// Any item of it, or all of it if it is a string.
    pub fn any_item(&self, value: &Value) -> String {
        let running = usize::from(value.is_in_rows) + usize::from(value.is_list());
        let indexes = self.counters[..running].iter().map(|it| (*it).to_owned());
        let indexes = indexes.chain(value.item.name.indexes.clone()).collect();
        Name {
            stem: value.stem.clone(),
            indexes,
        }
        .written()
    }

    /// The string whose length is `name`, which the input does not hold.
    fn measured_by(&self, name: &Name) -> Option<&Value> {
        self.all
            .iter()
            .find(|it| it.item.form == Form::Letters(name.stem.clone()))
    }

    /// `name` with the indexes that the picture gives it.
    pub fn renamed(&self, name: &Name, sentence: usize, nth: Option<usize>) -> String {
        let Some(value) = self.called(name, sentence, nth) else {
            return self
                .measured_by(name)
                .map_or(name.written(), |it| format!("|{}|", self.any_item(it)));
        };
        let has_inner = value.is_list() || !value.item.name.indexes.is_empty();
        let rank = usize::from(value.is_in_rows) + usize::from(has_inner);
        let [row, column] = self.counters.map(str::to_owned);
        let own = |index: &String| {
            if index == "i" {
                row.clone()
            } else {
                index.clone()
            }
        };
        let mut indexes = name.indexes.iter().map(own).collect_vec();
        let has_letter =
            value.is_text && !(value.was_indexed && value.item.form == Form::Word && rank == 0);
        let fixed = &value.item.name.indexes;
        // `1 <= a_x <= 9` stands for all of the list.
        let is_any = |index: &String| index.len() == 1 && index.chars().all(char::is_alphabetic);
        match indexes.len() {
            2 if !fixed.is_empty() && fixed[0] == indexes[0] && rank == 2 => indexes.reverse(),
            1 if rank == 1
                && indexes[0] != "j"
                && is_any(&indexes[0])
                && self.called(&Name::of(&indexes[0]), sentence, nth).is_none() =>
            {
                indexes = vec![row]
            }
            0 if value.is_in_rows && !has_inner => indexes.push(row),
            1 if rank == 2 && is_running(&name.indexes[0]) => indexes = vec![row, column],
            1 if rank == 2 => indexes.insert(0, row),
            count if count == rank + 1 && !has_letter => drop(indexes.remove(0)),
            _ => {}
        }
        Name {
            stem: value.stem.clone(),
            indexes,
        }
        .written()
    }

    /// `count` as the row with this index has it.
    fn count_in(&self, count: &str, item: usize, index: Option<&str>) -> String {
        let name = regex!(r"[A-Za-z]+'?(?:_\{[^{}]*\}|_\w)?");
        let placed = name.replace_all(count, |found: &Captures<'_>| {
            let name = Name::of(&found[0]);
            let is_it = |it: &&Value| {
                it.item.mention <= item
                    && it.item.name.stem == name.stem
                    && it.item.form == Form::Word
            };
            let mut known = self.all.iter().filter(is_it);
            let value = known
                .clone()
                .rfind(|it| it.item.name == name)
                .or(known.next_back());
            match (value, index) {
                (Some(value), _) => self.field(value, index.filter(|_| value.is_in_rows), None),
                (None, Some(index)) if name.stem == "i" => index.to_owned(),
                _ => found[0].to_owned(),
            }
        });
        placed.replace(' ', "")
    }

    /// The length that its form gives a string, if the input holds that.
    pub fn length_of(&self, value: &Value) -> Option<String> {
        let Form::Letters(length) = &value.item.form else {
            return None;
        };
        let is_held = self.measured_by(&Name::of(length)).is_none()
            || self.called(&Name::of(length), 0, None).is_some()
            || length.parse::<u32>().is_ok()
            || !length.chars().all(char::is_alphabetic);
        let index = Some(self.counters[0]).filter(|_| value.is_in_rows);
        (is_held || length == "i").then(|| self.count_in(length, value.item.mention, index))
    }

    fn field(&self, value: &Value, row: Option<&str>, column: Option<&str>) -> String {
        let indexes = chain!(row, column)
            .map(str::to_owned)
            .chain(value.item.name.indexes.clone());
        Name {
            stem: value.stem.clone(),
            indexes: indexes.collect(),
        }
        .written()
    }

    fn line(&self, items: &[Item], row: Option<&str>) -> String {
        let written = |item: &Item| {
            let value = self.all.iter().find(|it| it.item == *item)?;
            let at = |index: &str| {
                self.field(value, row, Some(&self.count_in(index, item.mention, row)))
            };
            Some(match &item.form {
                Form::List([first, last]) => format!("{} ... {}", at(first), at(last)),
                Form::Rest(count) => format!("{} ... {} EOL", at("1"), at(count)),
                _ => self.field(value, row, None),
            })
        };
        items.iter().filter_map(written).join(" ")
    }

    /// Each line has the number of the line of prose that `numbers` gives for its sentence.
    pub fn picture(&self, numbers: &[usize]) -> Vec<Line> {
        let mut queries = Vec::new();
        let mut lines = self.block(&self.layout.head, &mut queries);
        if let Some((times, rows)) = &self.layout.cases {
            let first = rows
                .iter()
                .flat_map(Row::all_items)
                .next()
                .map_or(0, |it| it.mention);
            let (count, end) = match times {
                Times::Counted(count) => (self.count_in(count, first, None), None),
                Times::Until(None) => (self.hidden_count.clone(), Some("EOF".to_owned())),
                Times::Until(Some(closer)) => (self.hidden_count.clone(), Some(literals(closer))),
            };
            let texts = chain!(repeated("case", &count), end, [EACH_CASE.to_owned()]);
            lines.extend(texts.map(|text| (first, text)));
            lines.extend(self.block(rows, &mut queries));
        }
        let line = |(mention, text): (usize, String)| {
            let value = self.all.iter().find(|it| it.item.mention == mention);
            Line {
                is_set_off: ![EACH_CASE, EACH_QUERY].contains(&&*text),
                ..Line::new(numbers[value.map_or(0, |it| it.place.sentence)], text)
            }
        };
        chain(lines, queries).map(line).collect()
    }

    fn block(&self, rows: &[Row], queries: &mut Vec<(usize, String)>) -> Vec<(usize, String)> {
        let mut lines = Vec::new();
        for row in rows {
            let mention = row.all_items().next().map_or(0, |it| it.mention);
            let count = row
                .count
                .as_ref()
                .map(|it| self.count_in(it, mention, None));
            let texts = match &count {
                None => vec![self.line(&row.items, None)],
                Some(count) if row.formats.is_empty() => {
                    vec![
                        self.line(&row.items, Some("1")),
                        "...".to_owned(),
                        self.line(&row.items, Some(count)),
                    ]
                }
                Some(count) => {
                    let formats = row.formats.iter().map(|(tag, items)| {
                        format!("{tag} {}", self.line(items, None))
                            .trim()
                            .to_owned()
                    });
                    queries.extend(
                        chain([EACH_QUERY.to_owned()], formats).map(|text| (mention, text)),
                    );
                    repeated("query", count).to_vec()
                }
            };
            lines.extend(texts.into_iter().map(|text| (mention, text)));
        }
        lines
    }
}

fn repeated(stem: &str, count: &str) -> [String; 3] {
    let at = |index: &str| {
        Name {
            stem: stem.to_owned(),
            indexes: vec![index.to_owned()],
        }
        .written()
    };
    [at("1"), "...".to_owned(), at(count)]
}

fn literals(line: &str) -> String {
    let literal = |word: &str| {
        word.parse::<i64>()
            .map_or(format!("\"{word}\""), |it| it.to_string())
    };
    line.split(' ').map(literal).join(" ")
}
