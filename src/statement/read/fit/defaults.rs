//! What the samples tell of a value where the prose is silent. None of it makes a case that is
//! unlike the samples.

use itertools::Itertools;

use super::claims::Reading;
use super::layout::{Form, Row, Times};
use super::values::Value;
use crate::statement::line::Line;
use crate::statement::read::unread::Unread;

/// So many test cases where nothing bounds them and the samples have fewer.
const FEW_CASES: i128 = 2;

impl Reading<'_> {
    /// Gives the bounds that it has added, and what is still missing. `cases` is the most in a sample.
    pub fn complete(&mut self, cases: i128, last_line: usize) -> (Vec<String>, Vec<Unread>) {
        let (values, mut missing) = (self.values, Vec::new());
        for (at, value) in values.all.iter().enumerate().filter(|it| it.1.is_text) {
            missing.extend(self.add_letters(at, value).err());
        }
        for (at, line) in self.signs.clone() {
            if !self.bounds.of(&values.all[at])[0] {
                self.add(&line.text, line.number, None);
            }
        }
        let of_cases = match &values.layout.cases {
            Some((Times::Counted(count), _)) => Some(count),
            Some((Times::Until(_), _)) => Some(&values.hidden_count),
            None => None,
        };
        let mut added = Vec::new();
        if let Some(count) = of_cases {
            let [low, high] = self.bounds.of_name(count);
            added.extend((!low).then(|| format!("1 <= {count}")));
            added.extend((!high).then(|| format!("{count} <= {}", cases.max(FEW_CASES))));
        }
        for value in values.all.iter().filter(|it| Some(&it.stem) != of_cases) {
            added.extend(self.bounds_from_samples(value));
        }
        added.retain(|text| self.add(text, last_line, None));
        (added, missing)
    }

    fn counts_something(&self, value: &Value) -> bool {
        let name = value.item.name.written();
        let mut rows = self.values.layout.rows();
        let counts = |row: &Row| row.count.as_ref() == Some(&name) || row.items.iter().any(|it| matches!(&it.form, Form::List([_, last]) if *last == name));
        rows.any(counts)
    }

    fn bounds_from_samples(&self, value: &Value) -> Vec<String> {
        let (item, [low, high]) = (self.values.any_item(value), self.bounds.of(value));
        let mut found = Vec::new();
        if let Form::Rest(count) = &value.item.form {
            found.extend((!self.bounds.of_name(count)[0]).then(|| format!("1 <= {count}")));
        }
        if value.is_text {
            let mut lengths = value.seen.iter().map(|it| it.word.len());
            let is_letter = !value.seen.is_empty() && lengths.all(|it| it == 1);
            let mut counts = value.seen.first().map_or(Vec::new(), |it| it.lengths.clone());
            counts.retain(|count| count != "i" && value.seen.iter().all(|it| it.lengths.contains(count)));
            // Of a grid that is square in the samples, the width comes second.
            match counts.last() {
                _ if high && low => {}
                Some(count) if !high && !is_letter => found.push(format!("|{item}| = {count}")),
                _ if !high && is_letter => found.push(format!("|{item}| = 1")),
                _ if !low => found.push(format!("1 <= |{item}|")),
                _ => {}
            }
            return found;
        }
        match value.numbers().map(|it| it.1).minmax().into_option() {
            None | Some((_, 0)) => {}
            Some((least, most)) if least == most => found.push(format!("{item} has {most} decimal places")),
            Some((_, most)) => found.push(format!("{item} has at most {most} decimal places")),
        }
        let least = value.numbers().map(|it| it.0).min();
        match least.filter(|_| !low && high) {
            Some(least) if self.counts_something(value) => found.push(format!("{} <= {item}", least.min(1.into()).written(0))),
            Some(least) => found.push(format!("{} <= {item}", least.written(0))),
            None => {}
        }
        found
    }

    fn add_letters(&mut self, at: usize, value: &Value) -> Result<(), Unread> {
        let (item, number) = (self.values.any_item(value), self.sentences[value.place.sentence].line.number);
        if let Some(length) = self.values.length_of(value) {
            self.add(&format!("|{item}| = {length}"), number, None);
        }
        let (mut letters, words, source) = self.letters[at].clone();
        let number = source.as_ref().map_or(number, |it| it.number);
        let is_choice = letters.is_empty() && !value.seen.is_empty() && value.seen.iter().all(|it| words.contains(&it.word));
        if is_choice && !self.bounds.of(value)[1] {
            let is_like = |word: &&String| !word.contains(' ');
            let choices = words.iter().filter(is_like).unique().map(|it| quoted(it)).join(", ");
            self.add(&format!("{item} in {{{choices}}}"), number, source.as_ref());
            self.bounds.close(value);
            return Ok(());
        }
        letters.extend(words.iter().filter_map(|it| it.chars().exactly_one().ok()));
        let shown = value.seen.iter().flat_map(|it| it.word.chars()).sorted().dedup().collect::<String>();
        let has_rule = |line: &Line| line.text.contains(&value.stem) && ["consist", "letter", "contain", " in ", "either", " or "].iter().any(|it| line.text.contains(it));
        let is_ruled = self.stated.iter().any(|it| it.fallback.is_some() && has_rule(&it.line)) || self.bounds.has_digits(value);
        if !letters.is_empty() && shown.chars().all(|it| letters.contains(&it)) {
            self.add(&format!("letters({item}, {})", quoted(&String::from_iter(letters))), number, source.as_ref());
        } else if !is_ruled {
            return Err(Unread::Missing {
                why: format!("nothing says which letters {} has, and these are the samples'", value.stem),
                example: format!("letters({item}, {})", quoted(&shown)),
            });
        }
        Ok(())
    }
}

fn quoted(text: &str) -> String {
    let quote = if text.contains('"') { '`' } else { '"' };
    format!("{quote}{text}{quote}")
}
