//! Reads the sentences for one layout: finds the values that each claim is about, and writes its constraints.

use itertools::Itertools;

use super::claims::{Claim, Subject, claims_in};
use super::doubts::{is_doubtful, is_of_a_subtask, is_qualified};
use super::layout::Form;
use super::phrases::{Part, Piece, Role, letters_of};
use super::prose::Prose;
use super::reading::{Reading, Trust};
use super::terms::Kind;
use super::values::{Value, Values};
use crate::statement::read::picture::Picture;
use crate::text::regex::regex;

impl<'a> Reading<'a> {
    /// What names its values comes first, as a claim without a name is about those that are left.
    pub fn of(values: &'a Values<'a>, picture: &'a Picture, prose: &'a Prose<'a>) -> Self {
        let (mut reading, mut unnamed) = (Self::new(values, picture, prose), Vec::new());
        let sentences = prose.sentences.iter().enumerate();
        let sentences = sentences.filter(|it| !is_of_a_subtask(it.1));
        let (story, told): (Vec<_>, Vec<_>) = sentences.partition(|it| it.1.part == Part::Story);
        for (at, sentence) in told {
            if reading.take_whole(at) {
                continue;
            }
            reading.take_formulas(at);
            let lays_out = reading.lays_out(at);
            let holds_always = lays_out || !is_qualified(sentence);
            for claim in claims_in(at, sentence, values) {
                match &claim.subject {
                    _ if !holds_always && (claim.has(Role::Fact) || claim.has(Role::Size)) => {
                        reading.leave_open(at)
                    }
                    Subject::Named(named) => reading.apply(&claim, named),
                    _ => unnamed.push(claim),
                }
            }
            if is_doubtful(sentence, lays_out) {
                reading.leave_open(at);
            }
        }
        for (at, claim) in unnamed.iter().enumerate() {
            reading.apply(claim, &reading.meant_by(claim, &unnamed[at + 1..]));
        }
        for (at, sentence) in story.into_iter().filter(|it| !is_qualified(it.1)) {
            reading.take_missing_formulas(at);
            claims_in(at, sentence, values)
                .into_iter()
                .for_each(|it| reading.take_missing(it));
        }
        reading
    }

    /// Whether the sentence brings in a value or a line.
    fn lays_out(&self, at: usize) -> bool {
        let sentence = &self.prose.sentences[at];
        let of_lines = [Role::Line, Role::Lines, Role::Items, Role::Format];
        self.values.all.iter().any(|it| it.place.sentence == at)
            || sentence.gives && of_lines.into_iter().any(|it| sentence.has(it))
    }

    /// From the story, only the letters or the bounds that the description of the input lacks.
    fn take_missing(&mut self, mut claim: Claim<'_>) {
        let (all, is_of_letters) = (&self.values.all, claim.has(Role::Letters));
        let mut meant = match &claim.subject {
            Subject::Named(named) => named.clone(),
            _ => (0..all.len()).filter(|_| is_of_letters).collect(),
        };
        meant.retain(|&at| match is_of_letters {
            true => all[at].is_text && self.alphabets[at].sentence.is_none(),
            false => claim.bounds_above() && !self.bounds.has_high(&all[at]),
        });
        claim
            .pieces
            .retain(|it| it.0.role != Role::Fact || !is_of_letters);
        if !meant.is_empty() {
            self.apply(&claim, &meant);
        }
    }

    /// The values before a claim that lack what it says.
    fn lacking(&self, claim: &Claim<'_>) -> Vec<usize> {
        let all = &self.values.all;
        let lacks = |&at: &usize| {
            let (value, is_here) = (&all[at], all[at].place.sentence == claim.sentence);
            match () {
                () if value.place.sentence > claim.sentence
                    || claim.is_of_text() && !value.is_text =>
                {
                    false
                }
                () if claim.is_of_letters() => is_here || self.alphabets[at].letters.is_empty(),
                () if claim.bounds_above() => !self.bounds.has_high(value),
                () if claim.bounds_below() => !self.bounds.has_low(value),
                () => is_here || value.is_many() || all.iter().all(|it| !it.is_many()),
            }
        };
        let mut lacking = (0..all.len()).filter(lacks).collect_vec();
        let mut prefer = |is_better: &dyn Fn(&Value) -> bool| {
            if lacking.iter().any(|&at| is_better(&all[at])) {
                lacking.retain(|&at| is_better(&all[at]));
            }
        };
        prefer(&|it| !it.is_text);
        // "All numbers" are not the counts, if there are others.
        if claim.subject == Subject::All && claim.bounds_below() {
            prefer(&|it| !self.values.counts_something(it));
        }
        lacking
    }

    /// The values that a claim without a name is about. `later` are such claims too.
    fn meant_by(&self, claim: &Claim<'_>, later: &[Claim<'_>]) -> Vec<usize> {
        let (all, sentence) = (&self.values.all, &self.prose.sentences[claim.sentence]);
        let is_of_sum =
            !sentence.gives && regex!(r"(?i)\b(?:sum|total)\b|합[은이]").is_match(&sentence.masked);
        if claim.subject == Subject::Things || is_of_sum && claim.bounds_above() {
            return Vec::new();
        }
        let mut meant = self.lacking(claim);
        // As many bounds as values go to those in order.
        let next = all
            .iter()
            .map(|it| it.place.sentence)
            .find(|&it| it > claim.sentence);
        let is_rival = |it: &&Claim<'_>| {
            let is_alike =
                it.bounds_above() && claim.bounds_above() && it.is_of_text() == claim.is_of_text();
            is_alike && it.sentence < next.unwrap_or(usize::MAX)
        };
        let rivals = later.iter().filter(is_rival).count();
        if rivals > 0 && rivals + 1 == meant.len() {
            return vec![meant[0]];
        }
        let has_bound = claim.bounds_above() || claim.bounds_below() || claim.is_of_text();
        let are_strings = !sentence.gives && meant.iter().all(|&it| all[it].is_text);
        let is_of_all = are_strings || claim.subject == Subject::All && has_bound;
        if let Some(&last) = meant.last().filter(|_| !is_of_all) {
            let (last, is_of_lists) = (&all[last], all[last].is_list() && claim.bounds_above());
            let is_like = |it: &Value| {
                it.place.clause == last.place.clause
                    || is_of_lists && it.item.form == last.item.form
            };
            meant.retain(|&it| is_like(&all[it]));
        }
        if rivals > 0 && meant.len() > 1 {
            Vec::new()
        } else {
            meant
        }
    }

    fn apply(&mut self, claim: &Claim<'_>, meant: &[usize]) {
        let mut is_read = true;
        for &(piece, measure) in &claim.pieces {
            match self.constraints_of(claim, piece, measure, meant) {
                Some(texts) => texts
                    .iter()
                    .for_each(|it| is_read &= self.add(it, claim.sentence, Trust::Guess)),
                None => is_read = false,
            }
        }
        if !is_read {
            self.leave_open(claim.sentence);
        }
    }

    /// `None` if it cannot be said of these values. Letters and signs are kept for the end.
    fn constraints_of(
        &mut self,
        claim: &Claim<'_>,
        piece: &Piece,
        measure: Option<Role>,
        meant: &[usize],
    ) -> Option<Vec<String>> {
        let (values, at) = (self.values, claim.sentence);
        let (sentence, text) = (
            &self.prose.sentences[at],
            self.wordings(at, &piece.text).remove(0),
        );
        let (strings, numbers): (Vec<usize>, Vec<_>) =
            meant.iter().partition(|&&it| values.all[it].is_text);
        let item = |at: usize| values.any_item(&values.all[at]);
        match piece.role {
            Role::Letters | Role::Term(Kind::Quoted) => {
                for &string in &strings {
                    let alphabet = &mut self.alphabets[string];
                    match piece.role {
                        Role::Letters => alphabet
                            .letters
                            .extend(letters_of(&sentence.terms.written(&piece.text))),
                        _ => alphabet.words.push(text[1..text.len() - 1].to_owned()),
                    }
                    alphabet.sentence.get_or_insert(at);
                }
                let is_lost = strings.is_empty() && piece.role == Role::Letters && !sentence.gives;
                (!is_lost).then(Vec::new)
            }
            Role::Sign => {
                self.signs.extend(
                    numbers
                        .iter()
                        .map(|&it| (it, text.replace('@', &item(it)), at)),
                );
                Some(Vec::new())
            }
            Role::Size => {
                let is_open = |&&it: &&usize| {
                    values.length_of(&values.all[it]).is_none() && !text.contains('|')
                };
                Some(
                    strings
                        .iter()
                        .filter(is_open)
                        .map(|&it| format!("|{}| = {text}", item(it)))
                        .collect(),
                )
            }
            Role::MostLines => Some(vec![format!("{} <= {text}", values.hidden_count)]),
            Role::TotalLength | Role::TotalCount => {
                Some(vec![format!("{} <= {text}", total_of(values, piece.role))])
            }
            _ if text == "tree()" && values.edges().is_none() => {
                let of_parents =
                    |it: &&Value| matches!(&it.item.form, Form::List([first, _]) if first == "2");
                let parents = values.all.iter().find(of_parents);
                let rule = parents.map(|it| vec![format!("{} < i", values.any_item(it))]);
                rule.or(claim.is_in_gloss.then(Vec::new))
            }
            _ => {
                let meant = meant.iter().map(|&it| &values.all[it]).collect_vec();
                let facts = said_of(&text, measure, &meant, values).filter(|it| !it.is_empty());
                // A gloss compares all sorts of things.
                facts.or((claim.is_in_gloss && !is_property(&text)).then(Vec::new))
            }
        }
    }
}

/// Whether it is such as `distinct(@)`, and no comparison.
fn is_property(fact: &str) -> bool {
    fact.contains("(@")
}

/// The sum that a total without a name bounds: of the strings' lengths, or of the counts.
fn total_of(values: &Values<'_>, role: Role) -> String {
    let cases = values
        .layout
        .cases
        .iter()
        .flat_map(|it| &it.1)
        .collect_vec();
    let sum = if cases.is_empty() { "sum" } else { "total" };
    let is_of_strings = role == Role::TotalLength && values.all.iter().any(|it| it.is_text);
    let is_repeated =
        |it: &&Value| it.is_many() || cases.iter().any(|row| row.items.contains(&it.item));
    let terms = values
        .all
        .iter()
        .filter(is_repeated)
        .filter_map(|it| match is_of_strings {
            true => it
                .is_text
                .then(|| format!("{sum}(len({}))", values.any_item(it))),
            false => values
                .counts_something(it)
                .then(|| format!("{sum}({})", values.any_item(it))),
        });
    terms.collect_vec().join(" + ")
}

/// `fact` with the `meant` values for its `@`.
fn said_of(
    fact: &str,
    measure: Option<Role>,
    meant: &[&Value],
    values: &Values<'_>,
) -> Option<Vec<String>> {
    let item = |value: &Value| values.any_item(value);
    let (is_of_order, is_of_repeats) = (fact.contains("creasing"), fact.starts_with("distinct"));
    let of_one = |value: &&Value| {
        let subject = match measure {
            _ if fact.starts_with("unpadded") && !value.is_text => return Some("true".to_owned()),
            _ if fact.starts_with("count") => value.is_text.then(|| value.stem.clone())?,
            _ if value.is_text && fact.contains(" in ") => format!("letter({}, j)", item(value)),
            _ if (is_of_order || is_of_repeats) && !value.is_many() => return None,
            _ if is_property(fact) => item(value),
            Some(Role::Length) if value.is_list() && !value.is_text => return None,
            _ if value.is_text || measure == Some(Role::Magnitude) => format!("|{}|", item(value)),
            _ => item(value),
        };
        Some(fact.replace('@', &subject))
    };
    match meant {
        _ if !fact.contains('@') => Some(vec![fact.to_owned()]),
        // Points and pairs are the first two values of a row.
        [one, other, ..] if fact.contains("((@))") && one.is_in_rows && other.is_in_rows => {
            Some(vec![
                fact.replace('@', &format!("{}, {}", item(one), item(other))),
            ])
        }
        [_, _, ..] if is_of_repeats && !meant.iter().all(|it| it.is_many() && it.is_text) => {
            let is_of_one_line =
                |it: &&Value| !it.is_list() && (measure == Some(Role::Items) || !it.is_in_rows);
            let pairs = meant.iter().map(|it| item(it)).tuple_combinations();
            meant.iter().all(is_of_one_line).then(|| {
                pairs
                    .map(|(one, other)| format!("{one} != {other}"))
                    .collect()
            })
        }
        [_, _, ..] if is_of_order => None,
        _ => meant.iter().map(of_one).collect(),
    }
}
