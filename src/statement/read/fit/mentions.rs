//! The values that the prose mentions, in order, and the counts that it mentions beside them.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::phrases::{Part, Piece, Role, Sentence};
use super::terms::{Kind, Name};
use crate::text::regex::regex;

/// What it costs a layout to leave a mention out.
const FREE: u32 = 0;
const DOUBTFUL: u32 = 1;
const LIKELY: u32 = 3;
const SURE: u32 = 5;

/// A value of the input, or a few that have no names.
#[derive(Clone, Debug, Default)]
pub(super) struct Mention {
    pub name: Option<Name>,
    /// The first and the last index of `a_1, ..., a_n`.
    pub run: Option<[String; 2]>,
    pub is_text: bool,
    /// Each tag of a query with the names that follow it.
    pub formats: Vec<(String, Vec<Name>)>,
    pub place: Place,
    pub cost_of_leaving_out: u32,
}

/// A sentence, the part of it that speaks of one line, and a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub sentence: usize,
    pub clause: usize,
    pub piece: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Count {
    pub text: String,
    /// `Lines`, `Items` or `Size`.
    pub role: Role,
    pub place: Place,
    pub is_in_gloss: bool,
}

#[derive(Default)]
pub(super) struct Mentions {
    pub values: Vec<Mention>,
    pub counts: Vec<Count>,
    /// The names that formulas speak of.
    pub bounded: Vec<Name>,
    /// Those of them that stand in a formula without bars, and so are no strings.
    pub numbers: Vec<Name>,
}

impl Mention {
    /// `x_1` and `x_2` are two values, and `x_i` and `x_j` one.
    pub fn key(&self) -> Option<Name> {
        let mut name = self.name.clone()?;
        name.indexes
            .retain(|it| self.run.is_none() && !is_running(it));
        Some(name)
    }
}

/// Whether an index is one such as `i` or `i+1`.
pub(super) fn is_running(index: &str) -> bool {
    regex!(r"^[ijk](?: ?[-+] ?1)?$").is_match(index)
}

impl Mentions {
    /// The first `given` sentences describe the input, and the others are constraints.
    pub fn of(sentences: &[Sentence], given: usize) -> Self {
        let mut found = Self::default();
        let (sentences, story) =
            sentences.split_at(sentences.partition_point(|it| it.part != Part::Story));
        for sentence in sentences {
            let formulas = sentence
                .pieces
                .iter()
                .filter(|it| it.role == Role::Term(Kind::Formula));
            let formulas =
                formulas.filter(|it| sentence.terms.written(&it.text).contains(['<', '>', '{']));
            for formula in formulas {
                let (names, text) = (
                    sentence.terms.names_in(&formula.text),
                    sentence.terms.written(&formula.text),
                );
                found.numbers.extend(
                    names
                        .iter()
                        .filter(|_| text.contains('<') && !text.contains('|'))
                        .cloned(),
                );
                found.bounded.extend(names);
            }
        }
        // Twice, as a formula may bound a name before a later sentence introduces it.
        let mut introduced = BTreeSet::new();
        for _ in 0..2 {
            (found.values, found.counts) = Default::default();
            let mut finder = Finder {
                found: &mut found,
                introduced: &introduced,
                stems: BTreeSet::new(),
                clause: 0,
            };
            // The formats of the queries may be in the story, and the queries come last.
            for sentence in story
                .iter()
                .filter(|_| sentences.iter().all(|it| !it.has(Role::Format)))
            {
                let place = Place {
                    sentence: given - 1,
                    clause: usize::MAX,
                    piece: 0,
                };
                sentence
                    .pieces
                    .iter()
                    .filter(|it| it.role == Role::Format)
                    .for_each(|it| finder.take_format(sentence, it, place));
            }
            finder.found.values.retain(|it| {
                it.formats.iter().filter(|it| !it.1.is_empty()).count() > 0 && it.formats.len() > 1
            });
            finder
                .found
                .values
                .iter_mut()
                .for_each(|it| it.cost_of_leaving_out = FREE);
            let of_story = finder.found.values.len();
            for (at, sentence) in sentences[..given].iter().enumerate() {
                finder.take(at, sentence);
            }
            introduced = finder.stems;
            found.values.rotate_left(of_story);
        }
        found.name_by_constraints(&sentences[given..]);
        found
    }

    /// "The second line has n integers", and `1 <= x_i <= 100` among the constraints.
    fn name_by_constraints(&mut self, constraints: &[Sentence]) {
        let names = constraints
            .iter()
            .flat_map(|it| it.terms.names_in(&it.masked));
        let is_new = |name: &Name| {
            self.bounded.contains(name)
                && !self.knows(&name.stem)
                && !self.is_count(name)
                && !is_running(&name.stem)
        };
        let unknown = names
            .filter(is_new)
            .unique_by(|it| it.stem.clone())
            .collect_vec();
        let mut nameless = self
            .values
            .iter()
            .positions(|it| {
                it.name.is_none() && it.formats.is_empty() && it.cost_of_leaving_out > FREE
            })
            .collect_vec();
        if nameless.len() == 1 {
            nameless = (0..unknown.len()).map(|at| nameless[0] + at).collect();
            for &at in nameless.iter().skip(1) {
                self.values.insert(at, self.values[at - 1].clone());
            }
        }
        if nameless.len() == unknown.len() {
            for (at, name) in nameless.into_iter().zip(unknown) {
                self.values[at].name = Some(name);
            }
        }
    }

    fn knows(&self, stem: &str) -> bool {
        let of_formats = |it: &Mention| {
            it.formats
                .iter()
                .flat_map(|it| &it.1)
                .any(|it| it.stem == stem)
        };
        self.values
            .iter()
            .any(|it| it.name.as_ref().is_some_and(|it| it.stem == stem) || of_formats(it))
    }

    fn is_count(&self, name: &Name) -> bool {
        let of_runs = self.values.iter().flat_map(|it| &it.run).map(|it| &it[1]);
        let mut counts = self.counts.iter().map(|it| &it.text).chain(of_runs);
        counts.any(|it| Name::of(it).stem == name.stem)
    }
}

struct Finder<'a> {
    found: &'a mut Mentions,
    /// The names that some sentence introduces.
    introduced: &'a BTreeSet<String>,
    stems: BTreeSet<String>,
    clause: usize,
}

/// What the words about one line have said so far.
#[derive(Default)]
struct Clause {
    has_names: bool,
    /// A word for values, which no name has followed yet, and whether they are strings.
    noun: Option<(Place, bool)>,
    /// Whether that came with a count.
    is_counted: bool,
    is_in_gloss: bool,
    /// That has no plural, so its words may always be of further values.
    is_korean: bool,
    /// Whether a name that comes next is introduced, and whether even one that is known.
    introduces: bool,
    introduces_anew: bool,
}

impl Finder<'_> {
    fn take(&mut self, at: usize, sentence: &Sentence) {
        let gives = sentence.gives;
        let is_korean = regex!("[가-힣]").is_match(&sentence.masked);
        let mut clause = Clause {
            is_korean,
            ..Clause::default()
        };
        self.clause += 1;
        for (number, piece) in sentence.pieces.iter().enumerate() {
            if piece.role == Role::Line && (clause.has_names || clause.noun.is_some()) {
                self.end(
                    std::mem::replace(
                        &mut clause,
                        Clause {
                            is_korean,
                            ..Clause::default()
                        },
                    ),
                    at,
                    gives,
                );
                self.clause += 1;
            }
            let place = Place {
                sentence: at,
                clause: self.clause,
                piece: number,
            };
            let next = sentence
                .pieces
                .get(number + 1)
                .map_or(&sentence.ending, |it| &it.gap);
            clause.introduces &= piece.is_adjacent();
            clause.introduces_anew &= piece.is_adjacent();
            // "n - the number of rows, and an integer k".
            clause.is_in_gloss &= !(piece.role == Role::Items || piece.role == Role::Lines)
                || !regex!(r"\b(?:then|followed by|and) $").is_match(&piece.gap);
            match piece.role {
                Role::Gloss => clause.is_in_gloss = clause.has_names || clause.noun.is_some(),
                Role::Line | Role::Gives => clause.introduces = !clause.is_in_gloss,
                Role::Lines | Role::Items | Role::Size => {
                    let text = sentence.terms.written(&piece.text);
                    let is_numeral = text.parse::<u32>().is_ok();
                    if piece.role != Role::Lines && !clause.is_in_gloss && gives {
                        clause.noun.get_or_insert((place, false));
                        clause.is_counted |= !is_numeral && piece.role == Role::Items;
                        clause.introduces = piece.role == Role::Items || clause.introduces;
                        clause.introduces_anew = is_numeral && piece.role == Role::Items;
                    }
                    let is_in_gloss = clause.is_in_gloss || !gives;
                    self.found.counts.push(Count {
                        text,
                        role: piece.role,
                        place,
                        is_in_gloss,
                    });
                }
                Role::Number | Role::Text | Role::Letters => {
                    let is_text = piece.role != Role::Number;
                    if !clause.is_in_gloss
                        && (clause.noun.is_some()
                            || !clause.has_names
                            || piece.gap.contains("and "))
                    {
                        let noun = clause.noun.get_or_insert((place, false));
                        // Korean puts the noun that counts last: "the length of the word".
                        noun.1 = is_text || noun.1 && !is_korean;
                    }
                    // "The length of the string s" introduces none.
                    clause.introduces = gives
                        && (!clause.is_in_gloss
                            || regex!(r"\b(?:and|then|by)\b[ ,]*(?:an? |the )?$")
                                .is_match(&piece.gap)
                            || clause.introduces);
                }
                Role::Length if is_korean => clause.noun.iter_mut().for_each(|it| it.1 = false),
                Role::Format => self.take_format(sentence, piece, place),
                Role::Term(kind @ (Kind::Name | Kind::Run)) => {
                    let is_of_korean_list = is_korean
                        && gives
                        && !regex!(r"^ ?(?:번|의 ?(?:[^값 ]|$)|째|행|열|보다|[은는] |부터|까지|x)")
                            .is_match(next);
                    let cost = match () {
                        () if next.starts_with('-')
                            && next.len() > 3
                            && !next.starts_with("- ") =>
                        {
                            FREE
                        }
                        () if gives
                            && (clause.introduces || kind == Kind::Run && !clause.is_in_gloss) =>
                        {
                            SURE
                        }
                        () if is_of_korean_list => DOUBTFUL,
                        () => FREE,
                    };
                    self.take_name(sentence, piece, place, cost, &mut clause);
                }
                Role::Term(Kind::Formula) => {
                    let is_bare = gives
                        && (clause.introduces || is_korean)
                        && !piece.gap.contains(['(', ',', ';'])
                        && !clause.has_names;
                    for name in sentence.terms.names_in(&piece.text) {
                        let is_own = is_bare
                            || !self.introduced.contains(&name.stem) && !self.found.is_count(&name);
                        let is_misspelt = ["n", "m"].contains(&&*name.stem)
                            && self.found.knows(&name.stem.to_uppercase());
                        if is_own
                            && !is_misspelt
                            && !self.found.knows(&name.stem)
                            && !is_running(&name.stem)
                            && self.found.bounded.contains(&name)
                        {
                            self.add(
                                Mention {
                                    name: Some(name),
                                    is_text: true,
                                    place,
                                    cost_of_leaving_out: LIKELY,
                                    ..Mention::default()
                                },
                                &mut clause,
                                gives,
                            );
                        }
                    }
                }
                _ => {}
            }
        }
        self.end(clause, at, gives);
    }

    fn take_name(
        &mut self,
        sentence: &Sentence,
        piece: &Piece,
        place: Place,
        cost: u32,
        clause: &mut Clause,
    ) {
        let names = sentence.terms.names_in(&piece.text);
        let mut mention = Mention {
            name: names.first().cloned(),
            place,
            ..Mention::default()
        };
        let Some(name) = &mut mention.name else {
            return;
        };
        if let [first, .., last] = &names[..] {
            let differs = |it: &(&String, &String)| it.0 != it.1;
            let ends = first.indexes.iter().zip(&last.indexes).rfind(differs);
            mention.run = ends.map(|(first, last)| [first.clone(), last.clone()]);
            name.indexes.truncate(1);
        }
        let (stem, key) = (name.stem.clone(), mention.key());
        let is_bounded = self.found.bounded.iter().any(|it| it.stem == stem);
        let is_same = |it: &&mut Mention| {
            let is_numbered =
                |key: &Option<Name>| key.as_ref().is_some_and(|it| !it.indexes.is_empty());
            let is_other =
                cost > FREE && is_numbered(&key) && is_numbered(&it.key()) && it.key() != key;
            it.name.as_ref().is_some_and(|it| it.stem == stem) && !is_other
        };
        let is_of_format = self
            .found
            .values
            .iter()
            .flat_map(|it| &it.formats)
            .any(|it| it.1.iter().any(|it| it.stem == stem));
        // A name may come up in a gloss before it is given.
        let is_early = |it: &Mention| {
            cost == SURE
                && it.cost_of_leaving_out < SURE
                && it.place.clause < place.clause
                && it.name.as_ref().is_some_and(|it| it.stem == stem)
        };
        self.found.values.retain(|it| !is_early(it));
        let known = self.found.values.iter_mut().rfind(is_same);
        match known {
            Some(known) if known.place.clause == place.clause || !clause.introduces_anew => {
                if known.place.clause == place.clause {
                    known.run = known.run.take().or(mention.run);
                }
                return;
            }
            None if is_of_format && cost < SURE => return,
            _ => {}
        }
        let is_late = self.introduced.contains(&stem) && cost == FREE;
        let is_count = self.found.is_count(&Name::of(&stem)) && cost == FREE;
        let cost = match cost {
            _ if is_late || is_count || is_running(&stem) && cost == FREE => return,
            FREE if is_bounded || mention.run.is_some() => LIKELY - 1,
            FREE if sentence.gives
                || clause.noun.is_some()
                || mention
                    .name
                    .as_ref()
                    .is_some_and(|it| !it.indexes.is_empty()) =>
            {
                FREE
            }
            FREE => return,
            DOUBTFUL if is_bounded => SURE,
            cost => cost,
        };
        if cost == SURE {
            self.stems.insert(stem);
        }
        (mention.cost_of_leaving_out, mention.is_text) = (cost, clause.introduces || cost < SURE);
        clause.introduces = cost > FREE;
        self.add(mention, clause, sentence.gives);
    }

    /// A name takes the place of the nameless values that it follows.
    fn add(&mut self, mut mention: Mention, clause: &mut Clause, gives: bool) {
        let values = &mut self.found.values;
        if mention.cost_of_leaving_out == FREE {
            return values.push(mention);
        }
        let is_nameless = |it: &mut Mention| !gives && it.name.is_none() && it.formats.is_empty();
        let last_text = values
            .last()
            .is_some_and(|it| it.place.clause == mention.place.clause && it.is_text);
        mention.is_text = clause.noun.take().map_or(last_text, |it| it.1) && mention.is_text;
        if let Some(nameless) = values.pop_if(is_nameless) {
            (mention.place, mention.is_text) = (nameless.place, nameless.is_text);
        }
        (clause.has_names, clause.is_counted) = (true, false);
        values.push(mention);
    }

    fn take_format(&mut self, sentence: &Sentence, piece: &Piece, place: Place) {
        let tag = sentence
            .terms
            .written(&String::from_iter(piece.text.chars().take(1)));
        let names = sentence.terms.names_in(&piece.text);
        let values = &mut self.found.values;
        let known = values.iter().rposition(|it| !it.formats.is_empty());
        let at = known.unwrap_or_else(|| {
            values.push(Mention {
                place,
                ..Mention::default()
            });
            values.len() - 1
        });
        let mention = &mut values[at];
        if mention.formats.iter().all(|it| it.0 != tag) {
            mention.cost_of_leaving_out += if names.is_empty() { FREE } else { LIKELY };
            mention.formats.push((tag, names));
        }
    }

    fn end(&mut self, clause: Clause, sentence: usize, gives: bool) {
        let cost_of_leaving_out = match clause.noun {
            _ if !gives || clause.has_names && clause.noun.is_none() && !clause.is_korean => return,
            Some(_) if clause.is_counted || !clause.has_names => DOUBTFUL,
            _ => FREE,
        };
        let whole = Place {
            sentence,
            clause: self.clause,
            piece: usize::MAX,
        };
        let (place, is_text) = clause.noun.unwrap_or((whole, false));
        self.found.values.push(Mention {
            is_text,
            place,
            cost_of_leaving_out,
            ..Mention::default()
        });
    }
}
