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
pub(super) struct Claim {
    pub sentence: usize,
    pub subject: Subject,
    /// Each with what it measures: `Length`, `Magnitude`, or the `Items` of one line.
    pub pieces: Vec<(Piece, Option<Role>)>,
    pub is_in_gloss: bool,
}

impl Claim {
    pub fn has(&self, role: Role) -> bool {
        self.pieces.iter().any(|it| it.0.role == role)
    }

    pub fn is_of_text(&self) -> bool {
        let is_of_length =
            |it: &(Piece, Option<Role>)| it.1 == Some(Role::Length) || it.0.role == Role::Size;
        self.has(Role::Letters)
            || self.has(Role::Term(Kind::Quoted))
            || self.pieces.iter().any(is_of_length)
    }

    pub fn bounds_above(&self) -> bool {
        self.pieces
            .iter()
            .any(|it| regex!(r"@ (?:<|in)").is_match(&it.0.text))
    }

    pub fn bounds_below(&self) -> bool {
        self.pieces
            .iter()
            .any(|it| regex!("@ >|<= @").is_match(&it.0.text))
    }
}

pub(super) fn claims_in(at: usize, sentence: &Sentence, values: &Values<'_>) -> Vec<Claim> {
    let pieces = &sentence.pieces;
    let is_name = |it: &Piece| matches!(it.role, Role::Term(Kind::Name | Kind::Run));
    let named = |piece: &Piece| {
        let name = sentence.terms.names_in(&piece.text).into_iter().next()?;
        let value = values.called(&name, at, None)?;
        values.all.iter().position(|it| std::ptr::eq(it, value))
    };
    // The names from a place on, and the words after them.
    let run_from = |start: usize| {
        let goes_on = |&it: &usize| {
            (it == start || pieces[it].is_adjacent())
                && (is_name(&pieces[it]) || pieces[it].role == Role::Term(Kind::Formula))
        };
        let end = (start..pieces.len())
            .find(|it| !goes_on(it))
            .unwrap_or(pieces.len());
        let run = Vec::from_iter(
            pieces[start..end]
                .iter()
                .filter(|it| is_name(it))
                .filter_map(named),
        );
        (run, end)
    };
    let (mut claims, mut subject) = (Vec::<Claim>::new(), Subject::Latest);
    let (mut measure, mut is_in_gloss, mut is_new, mut done) = (None, false, true, 0);
    for (place, piece) in pieces.iter().enumerate() {
        match piece.role {
            Role::Term(Kind::Name | Kind::Run) if place >= done => {
                let run;
                (run, done) = run_from(place);
                let after = pieces.get(done).map_or(&sentence.ending, |it| &it.gap);
                let is_measured =
                    place > 0 && matches!(pieces[place - 1].role, Role::Length | Role::Magnitude);
                let is_object =
                    regex!(r"\b(?:of|in|to|from|between|at|by|on|with)(?: the| each)? $")
                        .is_match(&piece.gap)
                        && !is_measured
                        && !piece.gap.ends_with("each of ");
                let is_subject = regex!(r"^[\s,)]*$|^\)? ?(?:[은는의도] |[이가] $|모두|둘 다)|^\)?,? (?:which |that |both |each |all )?(?:is|are|has|have|consist|contain|can|will|do|must|lie|only|with|of|that)").is_match(after);
                if is_subject && !is_object && !run.is_empty() {
                    (subject, is_new) = (Subject::Named(run), true);
                    measure = measure.filter(|_| is_measured);
                }
            }
            // "The range of N" keeps that subject.
            Role::Topic
                if place > 0
                    && piece.gap.trim().len() <= "의".len()
                    && (is_name(&pieces[place - 1]) || pieces[place - 1].role == Role::All)
                    && piece.gap.contains('의') == is_name(&pieces[place - 1]) => {}
            Role::Line | Role::Topic => {
                (subject, measure, is_new) = (Subject::Latest, None, true);
                is_in_gloss &= piece.role != Role::Line;
            }
            Role::All => subject = Subject::All,
            Role::Gloss => {
                is_in_gloss = sentence.gives;
                if is_in_gloss {
                    (subject, is_new) = (Subject::Latest, true);
                }
            }
            Role::Length if values.all.iter().all(|it| !it.is_text) => {}
            Role::Length | Role::Magnitude => {
                measure = Some(piece.role);
                // "At most 100 in absolute value".
                let last = claims
                    .last_mut()
                    .filter(|_| !is_new && piece.is_adjacent() && piece.phrase.is_ascii());
                last.into_iter()
                    .flat_map(|it| it.pieces.last_mut())
                    .for_each(|it| it.1 = measure);
            }
            Role::Items => {
                measure = Some(Role::Items);
                (subject, is_new) = (Subject::Latest, true);
            }
            Role::Fact
            | Role::Sign
            | Role::Letters
            | Role::Size
            | Role::MostLines
            | Role::TotalLength
            | Role::TotalCount
            | Role::Term(Kind::Quoted) => {
                // "Positive integers a and b", where those are new.
                let leads_on = |it: &usize| {
                    pieces[*it].is_adjacent()
                        && !is_name(&pieces[*it])
                        && !matches!(
                            pieces[*it].role,
                            Role::Gloss
                                | Role::Gives
                                | Role::Line
                                | Role::Term(Kind::Formula)
                                | Role::Topic
                        )
                };
                let next = (place + 1..pieces.len()).find(|it| !leads_on(it));
                let next = next.filter(|&it| pieces[it].is_adjacent() && is_name(&pieces[it]));
                let introduced = next.map(|it| run_from(it).0).filter(|run| {
                    run.first().is_some_and(|&it| {
                        values.all[it].place.sentence == at && values.all[it].place.piece > place
                    })
                });
                let own = introduced.map_or(subject.clone(), Subject::Named);
                // "At most 100 characters" is a length.
                let is_of_letters = pieces.get(place + 1).is_some_and(|it| {
                    matches!(it.role, Role::Text | Role::Letters)
                        && it.is_adjacent()
                        && (it.phrase.is_ascii() || piece.phrase.contains('개'))
                }) || regex!("[글자]").is_match(&piece.phrase)
                    && !piece.phrase.contains("자연");
                // "At least one free cell" bounds no value.
                let after = pieces.get(place + 1).map_or(&sentence.ending, |it| &it.gap);
                let is_of_things = piece.role == Role::Fact && piece.text.contains(['<', '>']) && !is_of_letters
                    && (regex!(r"^ [a-z]").is_match(after) && !regex!(r"^ (?:and|or|in|by|inclusive|each|respectively|that|which|with|is|are|for|on|separated|representing|denoting|the|seconds|meters)\b").is_match(after)
                        || regex!("^최.*[개명]").is_match(&piece.phrase) && after.starts_with('의')
                        || after == " " && piece.phrase.is_ascii() && pieces.get(place + 1).is_some_and(|it| it.role == Role::Number));
                let own = if is_of_things { Subject::Things } else { own };
                let entry = (
                    piece.clone(),
                    if is_of_letters && piece.role == Role::Fact && piece.text.contains(['<', '>'])
                    {
                        Some(Role::Length)
                    } else {
                        measure
                    },
                );
                match claims.last_mut().filter(|it| !is_new && it.subject == own) {
                    Some(claim) => claim.pieces.push(entry),
                    None => claims.push(Claim {
                        sentence: at,
                        subject: own,
                        pieces: vec![entry],
                        is_in_gloss,
                    }),
                }
                is_new = false;
            }
            _ => {}
        }
    }
    claims
}
