//! Parts a sentence's phrases by what they are said of.

use super::phrases::{Piece, Role, Sentence};
use super::terms::Kind;
use super::values::Values;
use crate::text::regex::regex;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    /// These values.
    Named(Vec<usize>),
    /// Those that were mentioned last.
    Latest,
    All,
    /// What the input has so many of.
    Things,
}

/// The phrases that have one subject.
pub(super) struct Claim<'a> {
    pub sentence: usize,
    pub subject: Subject,
    /// Each with what it measures: `Length`, `Magnitude`, or the `Items` of one line.
    pub pieces: Vec<(&'a Piece, Option<Role>)>,
    pub is_in_gloss: bool,
}

impl Claim<'_> {
    pub fn has(&self, role: Role) -> bool {
        self.pieces.iter().any(|it| it.0.role == role)
    }

    pub fn is_of_letters(&self) -> bool {
        self.has(Role::Letters) || self.has(Role::Term(Kind::Quoted))
    }

    pub fn is_of_text(&self) -> bool {
        let is_of_length = self.pieces.iter().any(|it| it.1 == Some(Role::Length));
        is_of_length || self.has(Role::Size) || self.is_of_letters()
    }

    pub fn bounds_above(&self) -> bool {
        self.pieces
            .iter()
            .any(|it| regex!("@ (?:<|in)").is_match(&it.0.text))
    }

    pub fn bounds_below(&self) -> bool {
        self.pieces
            .iter()
            .any(|it| regex!("@ >|<= @").is_match(&it.0.text))
    }
}

pub(super) fn claims_in<'a>(
    at: usize,
    sentence: &'a Sentence,
    values: &'a Values<'a>,
) -> Vec<Claim<'a>> {
    let mut parter = Parter {
        at,
        sentence,
        values,
        claims: Vec::new(),
        subject: Subject::Latest,
        is_new: true,
        measure: None,
        is_in_gloss: false,
    };
    let mut place = 0;
    while place < sentence.pieces.len() {
        place = parter.take(place);
    }
    parter.claims
}

struct Parter<'a> {
    at: usize,
    sentence: &'a Sentence,
    values: &'a Values<'a>,
    claims: Vec<Claim<'a>>,
    subject: Subject,
    /// Whether nothing has been said of that subject yet.
    is_new: bool,
    measure: Option<Role>,
    is_in_gloss: bool,
}

impl Parter<'_> {
    fn turn_to(&mut self, subject: Subject) {
        (self.subject, self.is_new) = (subject, true);
    }

    /// Gives the place of the next piece to be taken.
    fn take(&mut self, place: usize) -> usize {
        let piece = &self.sentence.pieces[place];
        match piece.role {
            _ if piece.is_name() => return self.take_names(place),
            Role::Topic if self.is_of_the_same(place) => {}
            Role::Line | Role::Topic => {
                self.turn_to(Subject::Latest);
                self.measure = None;
                self.is_in_gloss &= piece.role == Role::Topic;
            }
            Role::All => self.subject = Subject::All,
            Role::Gloss if self.sentence.gives => {
                self.turn_to(Subject::Latest);
                self.is_in_gloss = true;
            }
            Role::Items => {
                self.turn_to(Subject::Latest);
                self.measure = Some(Role::Items);
            }
            // The length of a cable is a number like any other.
            Role::Length if self.values.all.iter().all(|it| !it.is_text) => {}
            Role::Length | Role::Magnitude => {
                self.measure = Some(piece.role);
                // "At most 100 in absolute value".
                let is_after = !self.is_new && piece.is_adjacent() && piece.phrase.is_ascii();
                if let Some(last) = self.claims.last_mut().and_then(|it| it.pieces.last_mut()) {
                    last.1 = if is_after { self.measure } else { last.1 };
                }
            }
            role if role.claims() => self.take_phrase(place),
            _ => {}
        }
        place + 1
    }

    /// The values that are named side by side from `start` on, and the place after them.
    fn names_from(&self, start: usize) -> (Vec<usize>, usize) {
        let pieces = &self.sentence.pieces[start..];
        let goes_on = |it: &&Piece| {
            it.is_adjacent() && (it.is_name() || it.role == Role::Term(Kind::Formula))
        };
        let count = 1 + pieces[1..].iter().take_while(goes_on).count();
        let named = pieces[..count]
            .iter()
            .filter(|it| it.is_name())
            .filter_map(|piece| {
                let name = self
                    .sentence
                    .terms
                    .names_in(&piece.text)
                    .into_iter()
                    .next()?;
                let value = self.values.called(&name, self.at, None)?;
                self.values.all.iter().position(|it| it.item == value.item)
            });
        (named.collect(), start + count)
    }

    fn take_names(&mut self, place: usize) -> usize {
        let (pieces, (named, end)) = (&self.sentence.pieces, self.names_from(place));
        let before = &pieces[place].gap;
        let is_measured = pieces[..place]
            .last()
            .is_some_and(|it| matches!(it.role, Role::Length | Role::Magnitude));
        let preposition = regex!(r"\b(?:of|in|to|from|between|at|by|on|with)(?: the| each)? $");
        let is_object =
            preposition.is_match(before) && !is_measured && !before.ends_with("each of ");
        let verb = regex!(
            r"^[\s,)]*$|^\)? ?(?:[은는의도] |[이가] $|모두|둘 다)",
            r"|^\)?,? (?:which |that |both |each |all )?(?:is|are|has|have|consist|contain|can|will|do|must|lie|only|with|of|that)"
        );
        if !named.is_empty() && !is_object && verb.is_match(self.sentence.after(end - 1)) {
            self.turn_to(Subject::Named(named));
            self.measure = self.measure.filter(|_| is_measured);
        }
        end
    }

    /// Whether a Korean subject is "the range of N", or of all numbers.
    fn is_of_the_same(&self, place: usize) -> bool {
        let pieces = &self.sentence.pieces;
        pieces[..place]
            .last()
            .is_some_and(|last| match pieces[place].gap.trim() {
                "의" => last.is_name(),
                gap => gap.is_empty() && last.role == Role::All,
            })
    }

    /// The new values that the phrase leads up to, as in "positive integers a and b".
    fn introduced_after(&self, place: usize) -> Option<Vec<usize>> {
        let pieces = &self.sentence.pieces;
        let ends = |it: &Piece| {
            let turns = matches!(
                it.role,
                Role::Gloss | Role::Gives | Role::Line | Role::Topic | Role::Term(Kind::Formula)
            );
            turns || it.is_name() || !it.is_adjacent()
        };
        let next = (place + 1..pieces.len()).find(|&it| ends(&pieces[it]))?;
        let (named, _) = (pieces[next].is_name() && pieces[next].is_adjacent())
            .then(|| self.names_from(next))?;
        let first = self.values.all[*named.first()?].place;
        (first.sentence == self.at && first.piece > place).then_some(named)
    }

    fn take_phrase(&mut self, place: usize) {
        let piece = &self.sentence.pieces[place];
        let is_bound = piece.role == Role::Fact && piece.text.contains(['<', '>']);
        let is_length = is_bound && counts_letters(self.sentence, place);
        let subject = match self.introduced_after(place) {
            _ if is_bound && !is_length && counts_things(self.sentence, place) => Subject::Things,
            Some(named) => Subject::Named(named),
            None => self.subject.clone(),
        };
        if self.is_new || self.claims.last().is_none_or(|it| it.subject != subject) {
            let (sentence, is_in_gloss) = (self.at, self.is_in_gloss);
            self.claims.push(Claim {
                sentence,
                subject,
                pieces: Vec::new(),
                is_in_gloss,
            });
        }
        let measure = if is_length {
            Some(Role::Length)
        } else {
            self.measure
        };
        self.claims
            .iter_mut()
            .rev()
            .take(1)
            .for_each(|it| it.pieces.push((piece, measure)));
        self.is_new = false;
    }
}

/// "At most 100 characters".
fn counts_letters(sentence: &Sentence, place: usize) -> bool {
    let own = &sentence.pieces[place].phrase;
    let is_letters = |next: &Piece| {
        matches!(next.role, Role::Text | Role::Letters)
            && next.is_adjacent()
            && (next.phrase.is_ascii() || own.contains('개'))
    };
    own.contains('자') || sentence.pieces.get(place + 1).is_some_and(is_letters)
}

/// "At least one free cell".
fn counts_things(sentence: &Sentence, place: usize) -> bool {
    let (own, after) = (&sentence.pieces[place].phrase, sentence.after(place));
    let no_noun = regex!(
        r"^ (?:and|or|in|by|inclusive|each|respectively|that|which|with|is|are|for|on|the",
        r"|separated|representing|denoting|seconds|meters)\b"
    );
    let has_numbers = after == " "
        && sentence
            .pieces
            .get(place + 1)
            .is_some_and(|it| it.role == Role::Number);
    match own.starts_with(|it: char| it.is_ascii()) {
        true => has_numbers || regex!("^ [a-z]").is_match(after) && !no_noun.is_match(after),
        false => regex!("^최.*[개명]").is_match(own) && after.starts_with('의'),
    }
}
