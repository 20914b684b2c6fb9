//! What each sentence says of a layout's values, as constraints in the notation.
//!
//! A phrase that is put on the wrong value narrows the cases, and a sample may refute it. So the one
//! danger is a phrase that is missed, and a sentence with any doubtful word left over stays open.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::bounds::Bounds;
use super::doubts::is_doubtful;
use super::layout::Form;
use super::phrases::{Part, Piece, Role, Sentence, letters_of};
use super::subjects::{Claim, Subject, claims_in};
use super::terms::{Kind, Name};
use super::values::{Value, Values};
use crate::statement::line::Line;
use crate::statement::read::constraints::condition_of;
use crate::statement::read::picture::Picture;
use crate::statement::read::unread::SKIP;
use crate::text::regex::regex;

/// A longer sentence is not tried as one constraint, which takes time.
const MOST_BYTES: usize = 250;

#[derive(Clone, Debug)]
pub(super) struct Stated {
    pub line: Line,
    /// The sentence that is open if this cannot be kept. A formula has none: it refutes the layout.
    pub fallback: Option<Line>,
}

pub(super) struct Reading<'a> {
    pub values: &'a Values<'a>,
    picture: &'a Picture,
    pub sentences: &'a [Sentence],
    /// How many of them describe the input. The others are constraints.
    given: usize,
    /// The lines of the story and of the input.
    pub text: &'a [&'a str],
    pub stated: Vec<Stated>,
    pub bounds: Bounds,
    /// For each value: its letters, and the words that are quoted of it, with their sentence.
    pub letters: Vec<(BTreeSet<char>, Vec<String>, Option<Line>)>,
    /// The lower bounds that hold for want of others.
    pub signs: Vec<(usize, Line)>,
}

pub(super) fn open(sentence: &Line) -> Stated {
    let line = Line::new(sentence.number, format!("{SKIP} {}", sentence.text));
    Stated {
        line,
        fallback: None,
    }
}

impl<'a> Reading<'a> {
    pub fn of(
        values: &'a Values<'a>,
        picture: &'a Picture,
        sentences: &'a [Sentence],
        given: usize,
        text: &'a [&'a str],
    ) -> Self {
        let mut reading = Self {
            values,
            picture,
            sentences,
            given,
            text,
            stated: Vec::new(),
            bounds: Bounds::default(),
            letters: vec![Default::default(); values.all.len()],
            signs: Vec::new(),
        };
        let mut unnamed = Vec::new();
        let told = sentences.partition_point(|it| it.part != Part::Story);
        for (at, sentence) in sentences[..told].iter().enumerate() {
            if reading.take_whole(at) {
                continue;
            }
            reading.take_formulas(at);
            for claim in claims_in(at, sentence, values) {
                match &claim.subject {
                    Subject::Named(named) => reading.apply(&claim, &named.clone()),
                    _ => unnamed.push(claim),
                }
            }
            if is_doubtful(sentence) {
                reading.leave_open(at);
            }
        }
        for (at, claim) in unnamed.iter().enumerate() {
            let meant = reading.meant_by(claim, &unnamed[at + 1..]);
            reading.apply(claim, &meant);
        }
        (told..sentences.len()).for_each(|at| reading.take_from_story(at));
        reading
    }

    /// Only what the description of the input lacks.
    fn take_from_story(&mut self, at: usize) {
        let (sentence, all) = (&self.sentences[at], &self.values.all);
        for piece in sentence
            .pieces
            .iter()
            .filter(|it| it.role == Role::Term(Kind::Formula))
        {
            let names = sentence.terms.names_in(&piece.text);
            let mut named = names
                .iter()
                .filter_map(|it| self.values.called(it, at, None));
            let text = self.wordings(at, &piece.text).remove(0);
            if named.any(|it| !self.bounds.of(it)[1]) && regex!(r"^-?\d.*<.*<").is_match(&text) {
                self.add(&text, sentence.line.number, None);
            }
        }
        for mut claim in claims_in(at, sentence, self.values) {
            let is_of_letters = claim.has(Role::Letters);
            let lacks = |at: &usize| match is_of_letters {
                true => {
                    all[*at].is_text
                        && self.letters[*at].0.is_empty()
                        && self.letters[*at].1.is_empty()
                }
                false => claim.bounds_above() && !self.bounds.of(&all[*at])[1],
            };
            let meant = match &claim.subject {
                Subject::Named(named) => named.iter().copied().filter(lacks).collect_vec(),
                _ => (0..all.len())
                    .filter(|it| is_of_letters && lacks(it))
                    .collect(),
            };
            claim
                .pieces
                .retain(|it| it.0.role != Role::Fact || !is_of_letters);
            if !meant.is_empty() {
                self.apply(&claim, &meant);
            }
        }
    }

    fn leave_open(&mut self, sentence: usize) {
        self.stated.push(open(&self.sentences[sentence].line));
    }

    /// False if it is not in the notation.
    pub fn add(&mut self, text: &str, number: usize, fallback: Option<&Line>) -> bool {
        // A number of more than 38 digits is a string.
        let huge =
            regex!(r"^(?:([01]) <= ?|-[^<]*<= ?)?([\w, ]+?) ?<=? ?10\^\{?(\d{3,}|[4-9]\d)\}?$");
        if let Some(found) = huge.captures(text) {
            let first = if found.get(1).is_some_and(|it| it.as_str() == "0") {
                "unpadded(@)"
            } else {
                "letter(@, 1) != \"0\""
            };
            let rules = format!(
                "letters(@, \"0123456789\") and 1 <= |@| <= {} and {first}",
                &found[3]
            );
            return found[2]
                .split(", ")
                .all(|name| self.add(&rules.replace('@', name), number, fallback));
        }
        let Some(condition) = condition_of(text, self.picture) else {
            return false;
        };
        self.bounds.learn(&condition, self.picture);
        let (line, fallback) = (Line::new(number, text), fallback.cloned());
        self.stated.push(Stated { line, fallback });
        true
    }

    /// `masked` for each value that has one of its names.
    fn wordings(&self, at: usize, masked: &str) -> Vec<String> {
        let each = if at < self.given {
            vec![None]
        } else {
            vec![Some(0), Some(1)]
        };
        let terms = &self.sentences[at].terms;
        let wording = |nth| terms.unmask(masked, &|name| self.values.renamed(name, at, nth));
        each.into_iter().map(wording).dedup().collect()
    }

    fn take_whole(&mut self, at: usize) -> bool {
        let sentence = &self.sentences[at];
        let introduces = self.values.all.iter().any(|it| it.place.sentence == at);
        let is_formula = sentence.pieces.len() == 1 && sentence.has(Role::Term(Kind::Formula));
        !introduces && !is_formula && sentence.line.text.len() <= MOST_BYTES && {
            let wordings = self.wordings(at, &sentence.masked);
            wordings
                .iter()
                .all(|it| self.add(it, sentence.line.number, Some(&sentence.line)))
        }
    }

    fn take_formulas(&mut self, at: usize) {
        let sentence = &self.sentences[at];
        let (pieces, terms) = (&sentence.pieces, &sentence.terms);
        let is_formula = |it: &&Piece| it.role == Role::Term(Kind::Formula);
        let is_condition = |place: usize| {
            let next = pieces.get(place + 1).map_or(&sentence.ending, |it| &it.gap);
            regex!(r"(?i)\b(?:if|when|for|with|case)\b[^,(]*$").is_match(&pieces[place].gap)
                || regex!(r"^\)? ?(?:이?면|인 경우|일 때|이라면)").is_match(next)
        };
        let is_range = |piece: &Piece| {
            let names = terms.names_in(&piece.text);
            let is_counter = |it: &Name| {
                it.indexes.is_empty()
                    && "ijk".contains(&it.stem)
                    && self.values.called(it, at, None).is_none()
            };
            names.iter().any(is_counter)
                && names.iter().all(|it| it.indexes.is_empty())
                && !terms.written(&piece.text).contains("!=")
        };
        let is_conditional =
            regex!(r"(?i)\b(?:if|when|or|otherwise|type|example)\b|경우|이?면 |예를")
                .is_match(&sentence.masked);
        let mut guard = None;
        for (place, piece) in pieces
            .iter()
            .enumerate()
            .filter(|it| is_formula(&it.1) && !is_range(it.1))
        {
            let is_in_brackets = pieces[..=place]
                .iter()
                .flat_map(|it| it.gap.chars())
                .rfind(|it| "()".contains(*it))
                == Some('(');
            let is_equation = !regex!(r"[<>!]| in ").is_match(&terms.written(&piece.text));
            let after = pieces.get(place + 1).map_or(&sentence.ending, |it| &it.gap);
            let is_cut =
                regex!(r"(?:[+*/^|&%]|\\\w*|\b(?:xor|XOR|AND|OR|mod|div)|\.\.\.|[^ (,;:]-|\d) ?$")
                    .is_match(&terms.written(&piece.gap))
                    || regex!(r"^ ?(?:[+*/^|!&%\\\d]|xor|XOR|mod)|^[A-Za-z(]|^,\d")
                        .is_match(&terms.written(after));
            if is_cut && !is_equation {
                self.leave_open(at);
                continue;
            } else if is_condition(place) {
                guard = Some(&piece.text);
                continue;
            } else if is_equation
                && !is_in_brackets
                && at < self.given
                && !regex!(r"(?i)guarantee|assume|always|보장|항상").is_match(&sentence.line.text)
            {
                continue;
            }
            let next = pieces.get(place + 1).filter(|it| {
                is_formula(it)
                    && !is_range(it)
                    && is_condition(place + 1)
                    && it.gap.len() < 12
                    && !it.gap.contains(['.', ';'])
            });
            let masked = match next.map(|it| &it.text).or(guard) {
                Some(guard) => format!("if {guard} then {}", piece.text),
                None => self.with_tag(at, &piece.text),
            };
            let is_firm = !is_conditional && !is_equation && (is_in_brackets || at >= self.given);
            for wording in self.wordings(at, &masked) {
                let fallback = Some(&sentence.line).filter(|_| !is_firm);
                if !self.add(&wording, sentence.line.number, fallback) {
                    self.leave_open(at);
                    // Its other chains may still be read.
                    let parts = regex!(r", (-?\d[^,<]*<)")
                        .replace_all(&wording, "\n$1")
                        .into_owned();
                    for part in parts.lines().filter(|_| !wording.starts_with("if")) {
                        self.add(part, sentence.line.number, fallback);
                    }
                }
            }
        }
    }

    /// A formula beside one format of a query holds for that alone, if another has its own.
    fn with_tag(&self, at: usize, formula: &str) -> String {
        let format_of = |it: &'a Sentence| {
            it.pieces
                .iter()
                .filter(|it| it.role == Role::Format)
                .exactly_one()
                .ok()
        };
        let sentence = &self.sentences[at];
        let Some(format) = format_of(sentence) else {
            return formula.to_owned();
        };
        let own = sentence.terms.names_in(&format.text);
        let others = self
            .sentences
            .iter()
            .filter(|it| it.line != sentence.line && format_of(it).is_some());
        let formulas = others.flat_map(|it| {
            it.pieces
                .iter()
                .filter(|it| it.role == Role::Term(Kind::Formula))
                .flat_map(|piece| it.terms.names_in(&piece.text))
        });
        let elsewhere = formulas.collect_vec();
        let mut named = sentence
            .terms
            .names_in(formula)
            .into_iter()
            .filter(|it| own.contains(it))
            .peekable();
        match (
            named.peek().is_some() && named.all(|it| elsewhere.contains(&it)),
            format.text.chars().next(),
        ) {
            (true, Some(tag)) => format!("if type = {tag} then {formula}"),
            _ => formula.to_owned(),
        }
    }

    /// The values that a claim without a name is about: the latest that lack what it says. `later` are such claims.
    fn meant_by(&self, claim: &Claim, later: &[Claim]) -> Vec<usize> {
        let all = &self.values.all;
        let lacks = |at: &usize, claim: &Claim| {
            let value = &all[*at];
            let [low, high] = self.bounds.of(value);
            match () {
                () if claim.is_of_text() && !value.is_text => false,
                () if claim.has(Role::Letters) || claim.has(Role::Term(Kind::Quoted)) => {
                    self.letters[*at].0.is_empty() || value.place.sentence == claim.sentence
                }
                () if claim.bounds_above() => !high,
                () if claim.bounds_below() => !low,
                () => {
                    value.is_many()
                        || value.place.sentence == claim.sentence
                        || all.iter().all(|it| !it.is_many())
                }
            }
        };
        let has_total = regex!(r"(?i)\b(?:sum|total)\b|합[은이]")
            .is_match(&self.sentences[claim.sentence].masked)
            && !self.sentences[claim.sentence].gives;
        if claim.subject == Subject::Things || has_total && claim.bounds_above() {
            return Vec::new();
        }
        let is_earlier = |at: &usize| all[*at].place.sentence <= claim.sentence;
        let mut meant = (0..all.len())
            .filter(|it| is_earlier(it) && lacks(it, claim))
            .collect_vec();
        if !claim.is_of_text() && meant.iter().any(|&it| !all[it].is_text) {
            meant.retain(|&it| !all[it].is_text);
        }
        // "All numbers" are not the counts, if there are others.
        if meant
            .iter()
            .any(|&it| !self.values.counts_something(&all[it]))
            && claim.bounds_below()
            && claim.subject == Subject::All
        {
            meant.retain(|&it| !self.values.counts_something(&all[it]));
        }
        let rivals = later.iter().filter(|it| {
            it.bounds_above() && claim.bounds_above() && it.is_of_text() == claim.is_of_text()
        });
        let next = all
            .iter()
            .map(|it| it.place.sentence)
            .find(|&it| it > claim.sentence)
            .unwrap_or(usize::MAX);
        let rivals = rivals.filter(|it| it.sentence < next).count();
        if rivals + 1 == meant.len() && rivals > 0 {
            return meant[..1].to_vec();
        }
        let is_of_text =
            meant.iter().all(|&it| all[it].is_text) && !self.sentences[claim.sentence].gives;
        let is_of_all = (claim.subject == Subject::All || is_of_text)
            && (claim.bounds_above() || claim.bounds_below() || claim.is_of_text() || is_of_text);
        let latest = meant.last().map(|&it| all[it].place.clause);
        let form = meant
            .last()
            .map(|&it| &all[it].item.form)
            .filter(|it| **it != Form::Word && claim.bounds_above());
        meant.retain(|&it| {
            is_of_all || Some(all[it].place.clause) == latest || Some(&all[it].item.form) == form
        });
        if rivals > 0 && meant.len() > 1 {
            Vec::new()
        } else {
            meant
        }
    }

    fn apply(&mut self, claim: &Claim, meant: &[usize]) {
        let sentence = &self.sentences[claim.sentence];
        let values = meant
            .iter()
            .map(|&at| (at, &self.values.all[at]))
            .collect_vec();
        let mut is_read = true;
        for (piece, measure) in &claim.pieces {
            let text = match piece.role {
                Role::Letters => sentence.terms.written(&piece.text),
                _ => self.wordings(claim.sentence, &piece.text).remove(0),
            };
            let mut texts = values.iter().filter(|it| it.1.is_text).peekable();
            match piece.role {
                Role::Letters | Role::Term(Kind::Quoted) => {
                    is_read &= texts.peek().is_some()
                        || piece.role != Role::Letters
                        || claim.is_in_gloss
                        || sentence.gives;
                    for &(at, _) in texts {
                        let (letters, words, source) = &mut self.letters[at];
                        match piece.role {
                            Role::Letters => letters.extend(letters_of(&text)),
                            _ => words.push(text[1..text.len() - 1].to_owned()),
                        }
                        source.get_or_insert(sentence.line.clone());
                    }
                }
                Role::Sign => {
                    let numbers = values.iter().filter(|it| !it.1.is_text);
                    self.signs.extend(numbers.map(|it| {
                        (
                            it.0,
                            Line::new(
                                sentence.line.number,
                                text.replace('@', &self.values.any_item(it.1)),
                            ),
                        )
                    }));
                }
                Role::Size => {
                    for (_, value) in texts
                        .filter(|it| self.values.length_of(it.1).is_none() && !text.contains('|'))
                    {
                        is_read &= self.add(
                            &format!("|{}| = {text}", self.values.any_item(value)),
                            sentence.line.number,
                            Some(&sentence.line),
                        );
                    }
                }
                Role::TotalLength | Role::TotalCount => {
                    let of_cases = |it: &&Value| {
                        self.values
                            .layout
                            .cases
                            .iter()
                            .flat_map(|it| &it.1)
                            .any(|row| row.items.contains(&it.item))
                    };
                    let counts = |it: &Value| self.values.counts_something(it);
                    let sum = if self.values.layout.cases.is_some() {
                        "total"
                    } else {
                        "sum"
                    };
                    let terms = self
                        .values
                        .all
                        .iter()
                        .filter(|it| of_cases(it) || it.is_many())
                        .filter_map(|it| match piece.role {
                            Role::TotalLength if it.is_text => {
                                Some(format!("{sum}(len({}))", self.values.any_item(it)))
                            }
                            _ => (counts(it)
                                && self
                                    .values
                                    .all
                                    .iter()
                                    .all(|it| !it.is_text || piece.role == Role::TotalCount))
                            .then(|| format!("{sum}({})", self.values.any_item(it))),
                        });
                    is_read &= self.add(
                        &format!("{} <= {text}", terms.collect_vec().join(" + ")),
                        sentence.line.number,
                        Some(&sentence.line),
                    );
                }
                Role::Fact if text == "tree()" && self.values.edges().is_none() => {
                    let parents =
                        self.values.all.iter().find(
                            |it| matches!(&it.item.form, Form::List([first, _]) if first == "2"),
                        );
                    is_read &= match parents {
                        Some(parents) => self.add(
                            &format!("{} < i", self.values.any_item(parents)),
                            sentence.line.number,
                            Some(&sentence.line),
                        ),
                        None => claim.is_in_gloss,
                    };
                }
                Role::MostLines => {
                    is_read &= self.add(
                        &format!("{} <= {text}", self.values.hidden_count),
                        sentence.line.number,
                        Some(&sentence.line),
                    )
                }
                _ => {
                    let facts =
                        self.facts(&text, *measure, &values.iter().map(|it| it.1).collect_vec());
                    is_read &= !facts.is_empty() || claim.is_in_gloss && !text.contains("(@");
                    for fact in facts {
                        is_read &= self.add(&fact, sentence.line.number, Some(&sentence.line));
                    }
                }
            }
        }
        if !is_read {
            self.leave_open(claim.sentence);
        }
    }

    /// `fact` with each of `values` for its `@`.
    fn facts(&self, fact: &str, measure: Option<Role>, values: &[&Value]) -> Vec<String> {
        let item = |value: &&Value| self.values.any_item(value);
        let is_comparison = !fact.contains("(@");
        match values {
            _ if !fact.contains('@') => vec![fact.to_owned()],
            // Points and pairs are the first two values of a row.
            [one, other, ..] if fact.contains("((@))") && one.is_in_rows && other.is_in_rows => {
                vec![fact.replace('@', &format!("{}, {}", item(one), item(other)))]
            }
            [_, _, ..]
                if fact.starts_with("distinct")
                    && !values.iter().all(|it| it.is_many() && it.is_text) =>
            {
                let is_of_one_line =
                    measure == Some(Role::Items) || values.iter().all(|it| !it.is_many());
                let pairs = values
                    .iter()
                    .map(item)
                    .tuple_combinations()
                    .map(|(one, other)| format!("{one} != {other}"));
                pairs
                    .filter(|_| is_of_one_line && values.iter().all(|it| !it.is_list()))
                    .collect()
            }
            [_, _, ..] if fact.contains("creasing") => Vec::new(),
            _ => {
                let subject = |value: &&Value| match measure {
                    _ if value.is_text && fact.contains(" in ") => {
                        Some(format!("letter({}, j)", item(value)))
                    }
                    _ if fact.starts_with("count") => value.is_text.then(|| value.stem.clone()),
                    _ if !is_comparison => (value.is_many()
                        || !fact.contains("distinct") && !fact.contains("creasing"))
                    .then(|| item(value)),
                    Some(Role::Length) if value.is_list() && !value.is_text => None,
                    _ if value.is_text || measure == Some(Role::Magnitude) => {
                        Some(format!("|{}|", item(value)))
                    }
                    _ => Some(item(value)),
                };
                let is_moot = |value: &&&Value| fact.starts_with("unpadded") && !value.is_text;
                let facts = values.iter().map(|it| {
                    if is_moot(&it) {
                        Some("true".to_owned())
                    } else {
                        Some(fact.replace('@', &subject(it)?))
                    }
                });
                facts.collect::<Option<_>>().unwrap_or_default()
            }
        }
    }
}
