//! What the samples tell of a value where the prose is silent. None of it makes a case that is
//! unlike the samples.

use itertools::Itertools;
use regex_lite::{Regex, escape};

use super::claims::Reading;
use super::layout::{Form, Times};
use super::values::Value;
use crate::statement::line::Line;
use crate::statement::read::unread::Unread;
use crate::text::regex::{pattern, regex};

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
        // One edge fewer than vertices is a tree more often than the prose says so.
        let is_tree = values.edges().is_some_and(|ends| {
            values.layout.rows().any(|row| {
                row.items.contains(&ends[0].item)
                    && row
                        .count
                        .as_ref()
                        .is_some_and(|it| it.replace(' ', "").ends_with("-1"))
            })
        });
        let has_graph = self
            .text
            .iter()
            .any(|it| regex!(r"\b(?:edge|road|tree)s?\b|간선|도로").is_match(it));
        added.extend(
            (is_tree && has_graph && self.stated.iter().all(|it| !it.line.text.contains("tree")))
                .then(|| "tree()".to_owned()),
        );
        // The story's real numbers are then none of the input.
        let has_reals = |text: &str| regex!(r"(?i)\breals?\b|실수").is_match(text);
        let is_whole = values
            .all
            .iter()
            .flat_map(Value::numbers)
            .all(|it| it.1 == 0)
            && !self
                .sentences
                .iter()
                .any(|it| it.gives && has_reals(&it.line.text));
        if is_whole && self.text.iter().any(|it| has_reals(it)) {
            self.add("All values are integers", last_line, None);
        }
        added.retain(|text| self.add(text, last_line, Some(&Line::default())));
        (added, missing)
    }

    /// Whether the statement has `word` standing by itself, as in "0 is a wall" or "U (up)".
    fn has_word(&self, word: &str) -> bool {
        let quote = if word.chars().all(char::is_alphanumeric) {
            r"(?:^|[^\w.^-]){}(?:$|[^\w^])"
        } else {
            r#"[`'"( ]{}[`'") 은는이가로]"#
        };
        let pattern = pattern(&quote.replace("{}", &escape(word)));
        let is_formula = regex!(r"\([^()]*[<>][^()]*\)");
        self.text
            .iter()
            .any(|line| pattern.is_match(&is_formula.replace_all(line, "")))
    }

    /// Of a number that nothing bounds from above: a vertex, an item of a permutation, or one of a few codes.
    fn bounds_by_kind(&self, value: &Value) -> Option<String> {
        let (item, values) = (self.values.any_item(value), self.values);
        let says = |words: &Regex| self.text.iter().any(|line| words.is_match(line));
        let codes = value
            .seen
            .iter()
            .map(|it| &it.word)
            .sorted()
            .dedup()
            .collect_vec();
        let is_explained = |code: &&String| {
            let explains = pattern(&format!(
                r"(?:^|[ ,(]){code}(?: ?(?:[-은는이가로]|으로|denot|mean|stand|repres|indic|if|for|when|,|\)|or\b))|= {code}\b|(?:is|or|면) {code}\b"
            ));
            let mut told = self.sentences[value.place.sentence..].iter().take(4);
            ["-1", "0", "1", "2", "3"].contains(&code.as_str())
                && told.any(|it| explains.is_match(&it.line.text))
        };
        let is_end = values
            .edges()
            .is_some_and(|ends| ends.iter().any(|it| it.item == value.item));
        let vertices = values
            .all
            .iter()
            .find(|it| it.stem.eq_ignore_ascii_case("n") || it.stem == "V");
        match (&value.item.form, vertices) {
            (_, Some(last)) if is_end && says(regex!(r"\b(?:edge|road)s?\b|간선|정점")) => {
                Some(format!("1 <= {item} <= {}", last.stem))
            }
            (_, Some(side))
                if is_end
                    && values
                        .all
                        .iter()
                        .all(|it| !it.stem.eq_ignore_ascii_case("m"))
                    && says(regex!(r"\brow\b.*\bcolumn\b|행.* 열")) =>
            {
                Some(format!("1 <= {item} <= {}", side.stem))
            }
            (Form::List([first, last]), _)
                if first == "1" && !value.is_in_rows && says(regex!("permutation|순열")) =>
            {
                Some(format!("{} is a permutation of 1 to {last}", value.stem))
            }
            _ if (2..=4).contains(&codes.len())
                && value.seen.len() > 2
                && codes.iter().all(is_explained) =>
            {
                Some(format!("{item} in {{{}}}", codes.iter().join(", ")))
            }
            _ => None,
        }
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
            let mut counts = value
                .seen
                .first()
                .map_or(Vec::new(), |it| it.lengths.clone());
            counts.retain(|count| {
                count != "i" && value.seen.iter().all(|it| it.lengths.contains(count))
            });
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
            Some((least, most)) if least == most => {
                found.push(format!("{item} has {most} decimal places"))
            }
            Some((_, most)) => found.push(format!("{item} has at most {most} decimal places")),
        }
        let least = value.numbers().map(|it| it.0).min();
        let counts_cases = self.values.counts_something(value)
            && self.values.layout.head.len() == 2
            && self.values.layout.head[0].items.len() == 1;
        let most = value
            .numbers()
            .map(|it| it.0)
            .max()
            .filter(|_| !high && counts_cases && self.values.layout.head[1].count.is_some());
        found.extend(most.map(|most| format!("1 <= {item} <= {}", most.written(0))));
        found.extend((!high).then(|| self.bounds_by_kind(value)).flatten());
        match least.filter(|_| !low && high) {
            Some(least) if self.values.counts_something(value) => {
                found.push(format!("{} <= {item}", least.min(1.into()).written(0)))
            }
            Some(least) => found.push(format!("{} <= {item}", least.written(0))),
            None => {}
        }
        found
    }

    fn add_letters(&mut self, at: usize, value: &Value) -> Result<(), Unread> {
        let (item, number) = (
            self.values.any_item(value),
            self.sentences[value.place.sentence].line.number,
        );
        if let Some(length) = self.values.length_of(value) {
            self.add(&format!("|{item}| = {length}"), number, None);
        }
        let (mut letters, words, source) = self.letters[at].clone();
        let number = source.as_ref().map_or(number, |it| it.number);
        let is_choice = letters.is_empty()
            && !value.seen.is_empty()
            && value.seen.iter().all(|it| words.contains(&it.word));
        if is_choice && !self.bounds.of(value)[1] {
            let is_like = |word: &&String| !word.contains(' ');
            let choices = words
                .iter()
                .filter(is_like)
                .unique()
                .map(|it| quoted(it))
                .join(", ");
            self.add(&format!("{item} in {{{choices}}}"), number, source.as_ref());
            return Ok(());
        }
        let listed = words
            .iter()
            .filter_map(|it| it.chars().exactly_one().ok())
            .collect_vec();
        let shown = value
            .seen
            .iter()
            .flat_map(|it| it.word.chars())
            .sorted()
            .dedup()
            .collect::<String>();
        // "The capital letters P and A" are those two.
        if listed.iter().any(|it| letters.contains(it))
            && shown.chars().all(|it| listed.contains(&it))
        {
            letters.clear();
        }
        letters.extend(listed);
        if letters.contains(&' ') && value.seen.iter().all(|it| !it.word.contains("  ")) {
            self.add(&format!("count({item}, \"  \") = 0"), number, None);
        }
        let is_ruled = self.bounds.has_letters(value);
        let is_named = |letter: char| {
            letters.contains(&letter) || letter.is_ascii() && self.has_word(&letter.to_string())
        };
        if (1..=8).contains(&shown.chars().filter(|it| !letters.contains(it)).count())
            && shown.chars().all(is_named)
            && !is_ruled
            && (shown.len() > 1 || !letters.is_empty())
        {
            letters.extend(shown.chars());
        }
        if !letters.is_empty() && shown.chars().all(|it| letters.contains(&it)) {
            self.add(
                &format!("letters({item}, {})", quoted(&String::from_iter(letters))),
                number,
                source.as_ref(),
            );
        } else if !is_ruled {
            return Err(Unread::Missing {
                why: format!(
                    "nothing says which letters {} has, and these are the samples'",
                    value.stem
                ),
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
