//! The formulas of a sentence as constraints.

use itertools::Itertools;

use super::phrases::{Part, Piece, Role, Sentence};
use super::reading::{Reading, Trust};
use super::terms::{Kind, Name};
use crate::text::regex::regex;

/// A longer sentence is not tried as one constraint, which takes time.
const MOST_BYTES: usize = 250;

impl Reading<'_> {
    /// Whether all of the sentence is a constraint as it stands.
    pub fn take_whole(&mut self, at: usize) -> bool {
        let sentence = &self.prose.sentences[at];
        let introduces = self.values.all.iter().any(|it| it.place.sentence == at);
        let is_formula = sentence.pieces.len() == 1 && sentence.has(Role::Term(Kind::Formula));
        let may_be_one = !introduces && !is_formula && sentence.line.text.len() <= MOST_BYTES;
        may_be_one
            && self
                .wordings(at, &sentence.masked)
                .iter()
                .all(|it| self.add(it, at, Trust::Guess))
    }

    pub fn take_formulas(&mut self, at: usize) {
        let sentence = &self.prose.sentences[at];
        let has_cases = regex!(
            r"(?i)\b(?:if|when|or|otherwise|type|example|possible|may|can|means?)\b|경우|이?면 |예를"
        );
        let has_cases = has_cases.is_match(&sentence.masked);
        let gloss = sentence.pieces.iter().position(|it| it.role == Role::Gloss);
        let formulas = sentence
            .formulas()
            .filter(|it| !self.is_range(at, it.1))
            .collect_vec();
        let mut guard = None;
        for (number, &(place, piece)) in formulas.iter().enumerate() {
            let is_equation = !regex!(r"[<>!]| in ").is_match(&sentence.terms.written(&piece.text));
            let is_set_apart =
                sentence.part == Part::Constraints || is_in_brackets(sentence, place);
            let explains = has_cases || gloss.is_some_and(|it| it < place);
            if is_cut(sentence, place) && !is_equation {
                self.leave_open(at);
            } else if is_condition(sentence, place, is_equation) {
                guard = Some(&piece.text);
            } else if !is_equation || is_set_apart || !explains && !is_cut(sentence, place) {
                // "a_i != a_j if i != j".
                let is_near = |next: &Piece| next.gap.len() < 12 && !next.gap.contains(['.', ';']);
                let next = formulas
                    .get(number + 1)
                    .filter(|it| it.0 == place + 1 && is_near(it.1));
                let next = next.filter(|it| is_condition(sentence, it.0, true));
                let masked = match next.map(|it| &it.1.text).or(guard) {
                    Some(guard) => format!("if {guard} then {}", piece.text),
                    None => self.with_tag(sentence, &piece.text),
                };
                let is_firm = is_set_apart && !has_cases && !is_equation;
                self.add_formula(
                    at,
                    &masked,
                    if is_firm { Trust::Firm } else { Trust::Guess },
                );
            }
        }
    }

    /// The story's bounds of a value that has none.
    pub fn take_missing_formulas(&mut self, at: usize) {
        let sentence = &self.prose.sentences[at];
        for (_, piece) in sentence.formulas() {
            let names = sentence.terms.names_in(&piece.text);
            let mut named = names
                .iter()
                .filter_map(|it| self.values.called(it, at, None));
            let text = self.wordings(at, &piece.text).remove(0);
            if named.any(|it| !self.bounds.has_high(it)) && regex!(r"^-?\d.*<.*<").is_match(&text) {
                self.add(&text, at, Trust::Firm);
            }
        }
    }

    fn add_formula(&mut self, at: usize, masked: &str, trust: Trust) {
        for wording in self.wordings(at, masked) {
            if !self.add(&wording, at, trust) {
                self.leave_open(at);
                // Its other chains may still be read.
                let chains = regex!(r", (-?\d[^,<]*<)").replace_all(&wording, "\n$1");
                for chain in chains.lines().filter(|_| !wording.starts_with("if")) {
                    self.add(chain, at, trust);
                }
            }
        }
    }

    /// Whether it only says what an index runs over: `1 <= i <= n`.
    fn is_range(&self, at: usize, formula: &Piece) -> bool {
        let terms = &self.prose.sentences[at].terms;
        let names = terms.names_in(&formula.text);
        let is_index = |it: &Name| {
            ["i", "j", "k"].contains(&&*it.stem) && self.values.called(it, at, None).is_none()
        };
        names.iter().any(is_index)
            && names.iter().all(|it| it.indexes.is_empty())
            && !terms.written(&formula.text).contains("!=")
    }

    /// A formula beside one format of a query holds for that alone, if another has its own.
    fn with_tag(&self, sentence: &Sentence, formula: &str) -> String {
        let Some(format) = only_format(sentence) else {
            return formula.to_owned();
        };
        let others = self.prose.sentences.iter();
        let others = others.filter(|it| it.line != sentence.line && only_format(it).is_some());
        let elsewhere = others.flat_map(|it| {
            it.formulas()
                .flat_map(|(_, piece)| it.terms.names_in(&piece.text))
        });
        let (elsewhere, own) = (
            elsewhere.collect_vec(),
            sentence.terms.names_in(&format.text),
        );
        let mut named = sentence.terms.names_in(formula);
        named.retain(|it| own.contains(it));
        match format.text.chars().next() {
            Some(tag) if !named.is_empty() && named.iter().all(|it| elsewhere.contains(it)) => {
                format!("if type = {tag} then {formula}")
            }
            _ => formula.to_owned(),
        }
    }
}

fn only_format(sentence: &Sentence) -> Option<&Piece> {
    sentence
        .pieces
        .iter()
        .filter(|it| it.role == Role::Format)
        .exactly_one()
        .ok()
}

/// Whether it says when something else holds. "For t = 1" does, and "for each query l <= r" does not.
fn is_condition(sentence: &Sentence, place: usize, may_be_a_case: bool) -> bool {
    let before = &sentence.pieces[place].gap;
    regex!(r"(?i)\b(?:if|when)\b[^,(]*$").is_match(before)
        || may_be_a_case && regex!(r"(?i)\b(?:for|with|case)\b[^,(]*$").is_match(before)
        || regex!(r"^\)? ?(?:이?면|인 경우|일 때|이라면)").is_match(sentence.after(place))
}

fn is_in_brackets(sentence: &Sentence, place: usize) -> bool {
    let mut before = sentence.pieces[..=place]
        .iter()
        .flat_map(|it| it.gap.chars());
    before.rfind(|it| "()".contains(*it)) == Some('(')
}

/// Whether it is a part of a larger one with signs that are not known.
fn is_cut(sentence: &Sentence, place: usize) -> bool {
    let leads_on =
        regex!(r"(?:[+*/^|&%]|\\\w*|\b(?:xor|XOR|AND|OR|mod|div)|\.\.\.|[^ (,;:]-|\d) ?$");
    let goes_on = regex!(r"^ ?(?:[+*/^|!&%\\\d]|xor|XOR|mod)|^[A-Za-z(]|^,\d");
    leads_on.is_match(&sentence.terms.written(&sentence.pieces[place].gap))
        || goes_on.is_match(&sentence.terms.written(sentence.after(place)))
}
