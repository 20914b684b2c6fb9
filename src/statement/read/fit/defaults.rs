//! What the samples tell of a value where the prose is silent. None of it makes a case that is
//! unlike the samples.

use itertools::Itertools;
use regex_lite::{Regex, escape};

use super::layout::{Form, Times};
use super::phrases::Part;
use super::reading::{Alphabet, Reading, Trust};
use super::terms::quoted;
use super::values::Value;
use crate::statement::read::unread::Unread;
use crate::text::regex::{pattern, regex};

/// So many test cases where nothing bounds them and the samples have fewer.
const FEW_CASES: i128 = 2;
/// So many letters may be taken from the samples, if the statement names each.
const MOST_NAMED_LETTERS: usize = 8;

impl Reading<'_> {
    /// Gives what is still missing, of that which reading the constraints would not show.
    pub fn complete(&mut self) -> Vec<Unread> {
        let values = self.values;
        let strings = values.all.iter().enumerate().filter(|it| it.1.is_text);
        let missing = Vec::from_iter(strings.filter_map(|(at, it)| self.add_letters(at, it).err()));
        for (value, text, sentence) in self.signs.clone() {
            if !self.bounds.has_low(&values.all[value]) {
                self.add(&text, sentence, Trust::Firm);
            }
        }
        self.keep_permutations();
        let of_cases = values.layout.cases.as_ref().map(|(times, _)| match times {
            Times::Counted(count) => count,
            Times::Until(_) => &values.hidden_count,
        });
        let mut defaults = Vec::new();
        if let Some(count) = of_cases {
            let ([low, high], most) =
                (self.bounds.of_name(count), values.most_cases.max(FEW_CASES));
            defaults.extend((!low).then(|| format!("1 <= {count}")));
            defaults.extend((!high).then(|| format!("{count} <= {most}")));
        }
        for value in values.all.iter().filter(|it| Some(&it.stem) != of_cases) {
            defaults.extend(if value.is_text {
                self.of_string(value)
            } else {
                self.of_number(value)
            });
            if let Form::Rest(count) = &value.item.form {
                defaults.extend((!self.bounds.of_name(count)[0]).then(|| format!("1 <= {count}")));
            }
        }
        defaults.extend(self.has_unsaid_tree().then(|| "tree()".to_owned()));
        let last = self
            .prose
            .sentences
            .partition_point(|it| it.part == Part::Input)
            - 1;
        for text in defaults {
            self.add(&text, last, Trust::Default);
        }
        if self.has_reals_only_in_story() {
            self.add("All values are integers", last, Trust::Firm);
        }
        missing
    }

    /// Its bounds do not make a list a permutation.
    fn keep_permutations(&mut self) {
        let calls_it_so = regex!(r"(?i)permutation|순열|까지의? 수[가들].*순서");
        for value in self.values.all.iter().filter(|it| it.is_list()) {
            let at = value.place.sentence;
            if calls_it_so.is_match(&self.prose.sentences[at].line.text) {
                let rule = format!("distinct({})", self.values.any_item(value));
                if !self.add(&rule, at, Trust::Guess) {
                    self.leave_open(at);
                }
            }
        }
    }

    fn says(&self, words: &Regex) -> bool {
        self.prose.lines.iter().any(|line| words.is_match(line))
    }

    /// One edge fewer than vertices is a tree more often than the prose says so.
    fn has_unsaid_tree(&self) -> bool {
        let first_end = self.values.edges().map(|[first, _]| &first.item);
        let mut rows = self.values.layout.rows();
        let row = rows.find(|row| first_end.is_some_and(|it| row.items.contains(it)));
        row.and_then(|it| it.count.as_ref())
            .is_some_and(|it| it.replace(' ', "").ends_with("-1"))
            && self.says(regex!(r"\b(?:edge|road|tree)s?\b|간선|도로"))
            && !self.speaks_of("tree")
    }

    fn has_reals_only_in_story(&self) -> bool {
        let reals = regex!(r"(?i)\breals?\b|실수");
        let mut giving = self.prose.sentences.iter().filter(|it| it.gives);
        self.values
            .all
            .iter()
            .flat_map(Value::numbers)
            .all(|it| it.1 == 0)
            && !giving.any(|it| reals.is_match(&it.line.text))
            && self.says(reals)
    }

    fn of_string(&self, value: &Value) -> Vec<String> {
        let length = format!("|{}|", self.values.any_item(value));
        let is_letter = !value.seen.is_empty() && value.seen.iter().all(|it| it.word.len() == 1);
        let width = if is_letter {
            Some("1")
        } else {
            value.common_length()
        };
        Vec::from_iter(match width.filter(|_| !self.bounds.has_high(value)) {
            Some(width) => Some(format!("{length} = {width}")),
            None => (!self.bounds.has_low(value)).then(|| format!("1 <= {length}")),
        })
    }

    fn of_number(&self, value: &Value) -> Vec<String> {
        let (item, mut found) = (self.values.any_item(value), Vec::new());
        match value.numbers().map(|it| it.1).minmax().into_option() {
            None | Some((_, 0)) => {}
            Some((least, most)) if least == most => {
                found.push(format!("{item} has {most} decimal places"))
            }
            Some((_, most)) => found.push(format!("{item} has at most {most} decimal places")),
        }
        let Some((least, most)) = value.numbers().map(|it| it.0).minmax().into_option() else {
            return found;
        };
        let is_count = self.values.counts_something(value);
        // Rows after nothing but their count are as good as test cases.
        let is_of_cases = matches!(&self.values.layout.head[..], [first, rows] if first.items.len() == 1 && rows.count.is_some());
        found.extend(
            match (self.bounds.has_low(value), self.bounds.has_high(value)) {
                (true, true) => None,
                (false, true) if is_count => {
                    Some(format!("{} <= {item}", least.min(1.into()).written(0)))
                }
                (false, true) => Some(format!("{} <= {item}", least.written(0))),
                (_, false) if is_count && is_of_cases => {
                    Some(format!("1 <= {item} <= {}", most.written(0)))
                }
                (_, false) => self.of_kind(value),
            },
        );
        found
    }

    /// Of a number that nothing bounds from above: a vertex, a square, an item of a permutation, or a code.
    fn of_kind(&self, value: &Value) -> Option<String> {
        let (item, all) = (self.values.any_item(value), &self.values.all);
        let called = |name: &str| all.iter().find(|it| it.stem.eq_ignore_ascii_case(name));
        let is_end = self
            .values
            .edges()
            .is_some_and(|ends| ends.iter().any(|it| it.item == value.item));
        let is_vertex = self.says(regex!(r"\b(?:edge|road)s?\b|간선|정점"));
        let is_square = called("m").is_none() && self.says(regex!(r"\brow\b.*\bcolumn\b|행.* 열"));
        let size = called("n").or(all.iter().find(|it| it.stem == "V"));
        if let Some(size) = size.filter(|_| is_end && (is_vertex || is_square)) {
            return Some(format!("1 <= {item} <= {}", size.stem));
        }
        if let Form::List([first, last]) = &value.item.form
            && first == "1"
            && !value.is_in_rows
            && self.says(regex!("permutation|순열"))
        {
            return Some(format!("{} is a permutation of 1 to {last}", value.stem));
        }
        let is_explained = |code: &&String| {
            let explains = pattern(&format!(
                r"(?:^|[ ,(]){code} ?(?:[-은는이가로,)]|으로|denot|mean|stand|repres|indic|if|for|when|or\b)|(?:=|is|or|면) {code}\b"
            ));
            let mut told = self.prose.sentences[value.place.sentence..].iter().take(4);
            told.any(|it| explains.is_match(&it.line.text))
        };
        let codes = value
            .seen
            .iter()
            .map(|it| &it.word)
            .sorted()
            .dedup()
            .collect_vec();
        let are_small = codes.iter().all(|it| regex!("^(?:-1|[0-3])$").is_match(it));
        let are_codes =
            are_small && codes.len() > 1 && value.seen.len() > 2 && codes.iter().all(is_explained);
        are_codes.then(|| format!("{item} in {{{}}}", codes.iter().join(", ")))
    }

    /// Whether the statement has `letter` standing by itself, as in "B is black" or "U (up)".
    fn names_letter(&self, letter: char) -> bool {
        let around = match letter.is_alphanumeric() {
            true => r"(?:^|[^\w.^-]){}(?:$|[^\w^])",
            false => r#"[`'"( ]{}[`'") 은는이가로]"#,
        };
        let alone = pattern(&around.replace("{}", &escape(&letter.to_string())));
        let formula = regex!(r"\([^()]*[<>][^()]*\)");
        letter.is_ascii()
            && self
                .prose
                .lines
                .iter()
                .any(|it| alone.is_match(&formula.replace_all(it, "")))
    }

    fn add_letters(&mut self, at: usize, value: &Value) -> Result<(), Unread> {
        let item = self.values.any_item(value);
        if let Some(length) = self.values.length_of(value) {
            self.add(
                &format!("|{item}| = {length}"),
                value.place.sentence,
                Trust::Firm,
            );
        }
        let Alphabet {
            mut letters,
            words,
            sentence,
        } = self.alphabets[at].clone();
        let trust = sentence.map_or(Trust::Default, |_| Trust::Guess);
        let sentence = sentence.unwrap_or(value.place.sentence);
        let is_choice =
            !value.seen.is_empty() && value.seen.iter().all(|it| words.contains(&it.word));
        if is_choice && letters.is_empty() && !self.bounds.has_high(value) {
            let choices = words.iter().filter(|it| !it.contains(' ')).unique();
            let choices = choices.map(|it| quoted(it)).join(", ");
            self.add(&format!("{item} in {{{choices}}}"), sentence, trust);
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
            .collect_vec();
        // "The capital letters P and A" are those two.
        for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
            let mut shown = shown.iter().filter(|it| class.contains(it));
            if listed.iter().any(|it| class.contains(it)) && shown.all(|it| listed.contains(it)) {
                letters.retain(|it| !class.contains(it));
            }
        }
        letters.extend(listed);
        if letters.contains(&' ') && value.seen.iter().all(|it| !it.word.contains("  ")) {
            self.add(
                &format!(r#"count({item}, "  ") = 0"#),
                sentence,
                Trust::Default,
            );
        }
        let is_ruled = self.bounds.has_letters(value);
        let others = shown
            .iter()
            .filter(|it| !letters.contains(it))
            .collect_vec();
        let may_be_named =
            !is_ruled && others.len() <= MOST_NAMED_LETTERS && letters.len() + others.len() > 1;
        if others.is_empty() && !letters.is_empty()
            || may_be_named && others.iter().all(|it| self.names_letter(**it))
        {
            letters.extend(&shown);
            self.add(
                &format!("letters({item}, {})", quoted(&String::from_iter(letters))),
                sentence,
                trust,
            );
        } else if !is_ruled {
            return Err(Unread::Missing {
                why: format!(
                    "nothing says which letters {} has, and these are the samples'",
                    value.stem
                ),
                example: format!("letters({item}, {})", quoted(&String::from_iter(shown))),
            });
        }
        Ok(())
    }
}
