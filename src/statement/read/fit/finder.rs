//! Goes through the sentences, and notes each value and count where it is first given.

use std::collections::BTreeSet;
use std::mem::take;

use itertools::Itertools;

use super::mentions::{BOUNDED, Count, DOUBTFUL, FREE, LIKELY, Mention, Mentions, Place, SURE};
use super::phrases::{Part, Piece, Role, Sentence};
use super::terms::{Kind, Name, is_running};
use crate::text::regex::regex;

pub(super) fn mentions_in(sentences: &[Sentence]) -> Mentions {
    let of = |part| sentences.iter().filter(move |it| it.part == part);
    let told = || of(Part::Input).chain(of(Part::Constraints));
    let mut found = Mentions::default();
    told().for_each(|sentence| note_bounded(sentence, &mut found));
    let formats_of_story = match told().any(|it| it.has(Role::Format)) {
        true => None,
        false => formats_in(of(Part::Story), of(Part::Input).count() - 1),
    };
    // Twice, as a formula may bound a name before a later sentence introduces it.
    let mut introduced = BTreeSet::new();
    for _ in 0..2 {
        (found.values, found.counts) = (Vec::from_iter(formats_of_story.clone()), Vec::new());
        let mut finder = Finder {
            found: &mut found,
            to_be_introduced: &take(&mut introduced),
            introduced: &mut introduced,
            place: Place::default(),
            clause: Clause::default(),
        };
        of(Part::Input)
            .enumerate()
            .for_each(|(at, it)| finder.take(at, it));
        // The queries come last.
        found
            .values
            .rotate_left(usize::from(formats_of_story.is_some()));
    }
    name_by_constraints(of(Part::Constraints), &mut found);
    found
}

fn note_bounded(sentence: &Sentence, found: &mut Mentions) {
    for (_, formula) in sentence.formulas() {
        let (names, text) = (
            sentence.terms.names_in(&formula.text),
            sentence.terms.written(&formula.text),
        );
        if text.contains('<') && !text.contains('|') {
            found.numbers.extend(names.clone());
        }
        if text.contains(['<', '>', '{']) {
            found.bounded.extend(names);
        }
    }
}

/// The formats of the queries, where the story lists them.
fn formats_in<'a>(story: impl Iterator<Item = &'a Sentence>, last: usize) -> Option<Mention> {
    let formats = story.flat_map(|sentence| {
        let formats = sentence.pieces.iter().filter(|it| it.role == Role::Format);
        formats.map(|it| format_of(sentence, it))
    });
    let formats = formats.unique_by(|it| it.0.clone()).collect_vec();
    let place = Place {
        sentence: last,
        clause: usize::MAX,
        piece: 0,
    };
    let has_values = formats.iter().any(|it| !it.1.is_empty());
    (formats.len() > 1 && has_values).then(|| Mention {
        formats,
        place,
        ..Mention::default()
    })
}

fn format_of(sentence: &Sentence, piece: &Piece) -> (String, Vec<Name>) {
    let tag = String::from_iter(piece.text.chars().take(1));
    (
        sentence.terms.written(&tag),
        sentence.terms.names_in(&piece.text),
    )
}

/// "The second line has n integers", and `1 <= x_i <= 100` among the constraints.
fn name_by_constraints<'a>(constraints: impl Iterator<Item = &'a Sentence>, found: &mut Mentions) {
    let is_new = |name: &Name| {
        let is_known = found.knows(&name.stem) || found.is_count(&name.stem);
        found.bounded.contains(name) && !is_known && !is_running(&name.stem)
    };
    let names = constraints.flat_map(|it| it.terms.names_in(&it.masked));
    let names = names
        .filter(is_new)
        .unique_by(|it| it.stem.clone())
        .collect_vec();
    let values = &mut found.values;
    let nameless = values
        .iter()
        .positions(|it| it.is_nameless() && !it.is_free())
        .collect_vec();
    let named = |mention: &Mention, name| Mention {
        name: Some(name),
        ..mention.clone()
    };
    match nameless[..] {
        [only] if !names.is_empty() => {
            let all = names
                .into_iter()
                .map(|name| named(&values[only], name))
                .collect_vec();
            values.splice(only..=only, all);
        }
        _ if nameless.len() == names.len() => {
            for (at, name) in nameless.into_iter().zip(names) {
                values[at] = named(&values[at], name);
            }
        }
        _ => {}
    }
}

struct Finder<'a> {
    found: &'a mut Mentions,
    /// The names that the last pass found introduced, and those that this one has.
    to_be_introduced: &'a BTreeSet<String>,
    introduced: &'a mut BTreeSet<String>,
    place: Place,
    clause: Clause,
}

/// What the words about one line have said so far.
#[derive(Default)]
struct Clause {
    has_names: bool,
    /// Where a word for values stands that no name has followed yet.
    noun: Option<Place>,
    /// Whether that is a word for strings, and whether it came with a count.
    is_of_text: bool,
    is_counted: bool,
    is_in_gloss: bool,
    /// Whether a name that comes next is introduced, and whether even one that is known.
    introduces: bool,
    introduces_anew: bool,
}

impl Clause {
    fn has_values(&self) -> bool {
        self.has_names || self.noun.is_some()
    }
}

impl Finder<'_> {
    fn take(&mut self, at: usize, sentence: &Sentence) {
        (self.place.sentence, self.place.clause) = (at, self.place.clause + 1);
        for (number, piece) in sentence.pieces.iter().enumerate() {
            if piece.role == Role::Line && self.clause.has_values() {
                self.end_clause(sentence);
                self.place.clause += 1;
            }
            self.place.piece = number;
            let clause = &mut self.clause;
            clause.introduces &= piece.is_adjacent();
            clause.introduces_anew &= piece.is_adjacent();
            match piece.role {
                Role::Gloss => clause.is_in_gloss = clause.has_values(),
                Role::Line | Role::Gives => clause.introduces = !clause.is_in_gloss,
                // Korean puts the noun that counts last: "the word's length".
                Role::Length if sentence.is_korean() => clause.is_of_text = false,
                Role::Lines | Role::Items | Role::Size => self.take_count(sentence, piece),
                Role::Number | Role::Text | Role::Letters => self.take_noun(sentence, piece),
                Role::Format => self.take_format(sentence, piece),
                Role::Term(Kind::Name | Kind::Run) => self.take_name(sentence, piece),
                Role::Term(Kind::Formula) => self.take_formula(sentence, piece),
                _ => {}
            }
        }
        self.end_clause(sentence);
    }

    fn take_count(&mut self, sentence: &Sentence, piece: &Piece) {
        let (clause, text) = (&mut self.clause, sentence.terms.written(&piece.text));
        // "n - the number of rows, and then n integers".
        let goes_on = regex!(r"\b(?:then|followed by|and) $").is_match(&piece.gap);
        clause.is_in_gloss &= piece.role == Role::Size || !goes_on;
        let is_in_gloss = clause.is_in_gloss || !sentence.gives;
        if piece.role != Role::Lines && !is_in_gloss {
            let (is_of_items, is_numeral) =
                (piece.role == Role::Items, text.parse::<u32>().is_ok());
            clause.noun.get_or_insert(self.place);
            clause.is_counted |= is_of_items && !is_numeral;
            clause.introduces |= is_of_items;
            clause.introduces_anew = is_of_items && is_numeral;
        }
        let (role, place) = (piece.role, self.place);
        self.found.counts.push(Count {
            text,
            role,
            place,
            is_in_gloss,
        });
    }

    fn take_noun(&mut self, sentence: &Sentence, piece: &Piece) {
        let clause = &mut self.clause;
        let is_further = clause.noun.is_some() || !clause.has_names || piece.gap.contains("and ");
        if is_further && !clause.is_in_gloss {
            clause.noun.get_or_insert(self.place);
            clause.is_of_text =
                piece.role != Role::Number || clause.is_of_text && !sentence.is_korean();
        }
        // "The length of the string s" introduces none.
        let goes_on = regex!(r"\b(?:and|then|by)\b[ ,]*(?:an? |the )?$").is_match(&piece.gap);
        clause.introduces = sentence.gives && (!clause.is_in_gloss || goes_on || clause.introduces);
    }

    fn take_format(&mut self, sentence: &Sentence, piece: &Piece) {
        let (values, (tag, names)) = (&mut self.found.values, format_of(sentence, piece));
        let known = values.iter().rposition(|it| !it.formats.is_empty());
        let at = known.unwrap_or(values.len());
        values.extend(known.is_none().then(|| Mention {
            place: self.place,
            ..Mention::default()
        }));
        let mention = &mut values[at];
        if mention.formats.iter().all(|it| it.0 != tag) {
            mention.cost_of_leaving_out += if names.is_empty() { FREE } else { LIKELY };
            mention.formats.push((tag, names));
        }
    }

    /// A name may be given only by its bounds: "n integers (1 <= a_i <= 9)", "an integer 1 <= n <= 9".
    fn take_formula(&mut self, sentence: &Sentence, piece: &Piece) {
        let is_introduced = sentence.gives
            && (self.clause.introduces || sentence.is_korean())
            && !self.clause.has_names
            && !piece.gap.contains(['(', ',', ';']);
        for name in sentence.terms.names_in(&piece.text) {
            let (found, stem) = (&*self.found, &name.stem);
            let is_elsewhere = self.to_be_introduced.contains(stem) || found.is_count(stem);
            let is_misspelt = ["n", "m"].contains(&&**stem) && found.knows(&stem.to_uppercase());
            let is_new = !found.knows(stem) && !is_misspelt && !is_running(stem);
            if is_new && found.bounded.contains(&name) && (is_introduced || !is_elsewhere) {
                let mention = Mention {
                    name: Some(name),
                    cost_of_leaving_out: LIKELY,
                    ..Mention::default()
                };
                self.add(mention, true, sentence);
            }
        }
    }

    /// How sure it is by the words around it that the name at hand is given here.
    fn certainty(&self, sentence: &Sentence, piece: &Piece) -> u32 {
        let (clause, after) = (&self.clause, sentence.after(self.place.piece));
        let is_run = piece.role == Role::Term(Kind::Run) && !clause.is_in_gloss;
        // "The x-coordinate", and Korean's "the i-th" or "of the matrix A".
        let is_attribute = regex!(r"^-\S..").is_match(after);
        let has_particle = regex!(r"^ ?(?:번|의 ?(?:[^값 ]|$)|째|행|열|보다|[은는] |부터|까지|x)");
        match () {
            () if is_attribute || !sentence.gives => FREE,
            () if clause.introduces || is_run => SURE,
            () if sentence.is_korean() && !has_particle.is_match(after) => DOUBTFUL,
            () => FREE,
        }
    }

    fn take_name(&mut self, sentence: &Sentence, piece: &Piece) {
        let Some((mut mention, stem)) = mention_of(&sentence.terms.names_in(&piece.text)) else {
            return;
        };
        if let Some(name) = &mut mention.name
            && name.indexes.is_empty()
            && !self.found.numbers.contains(name)
            && is_called_a_list(sentence, self.place.piece)
        {
            // "The size of the array A".
            if sentence.after(self.place.piece).starts_with('의') {
                return;
            }
            name.indexes.push("i".to_owned());
        }
        let certainty = self.certainty(sentence, piece);
        if self.is_known(&mention, &stem, certainty) {
            return;
        }
        let is_bounded = self.found.bounded.iter().any(|it| it.stem == stem);
        let is_no_value = self.to_be_introduced.contains(&stem)
            || self.found.is_count(&stem)
            || is_running(&stem);
        let has_index = mention
            .name
            .as_ref()
            .is_some_and(|it| !it.indexes.is_empty());
        let cost = match certainty {
            FREE if is_no_value => return,
            FREE if is_bounded || mention.run.is_some() => BOUNDED,
            FREE if !sentence.gives && self.clause.noun.is_none() && !has_index => return,
            DOUBTFUL if is_bounded => SURE,
            certainty => certainty,
        };
        self.introduced.extend((cost == SURE).then_some(stem));
        let takes_noun = self.clause.introduces || cost < SURE;
        (mention.cost_of_leaving_out, self.clause.introduces) = (cost, cost > FREE);
        self.add(mention, takes_noun, sentence);
    }

    /// Whether it is only another mention of a value that has been found.
    fn is_known(&mut self, mention: &Mention, stem: &str, certainty: u32) -> bool {
        let (values, clause) = (&mut self.found.values, self.place.clause);
        // A name may come up in a gloss before it is given.
        let is_early = |it: &Mention| {
            it.is_called(stem) && it.cost_of_leaving_out < SURE && it.place.clause < clause
        };
        values.retain(|it| certainty < SURE || !is_early(it));
        let numbered = |it: &Mention| it.key().filter(|it| !it.indexes.is_empty());
        let is_sibling = |it: &Mention| {
            let keys = numbered(it).zip(numbered(mention));
            certainty > FREE && keys.is_some_and(|(one, other)| one != other)
        };
        let is_in_formats = values.iter().any(|it| it.has_in_formats(stem));
        match values
            .iter_mut()
            .rfind(|it| it.is_called(stem) && !is_sibling(it))
        {
            Some(known) if known.place.clause == clause => {
                known.run = known.run.take().or(mention.run.clone());
                true
            }
            Some(_) => !self.clause.introduces_anew,
            None => is_in_formats && certainty < SURE,
        }
    }

    /// A name takes the place of the nameless values that it follows.
    fn add(&mut self, mut mention: Mention, takes_noun: bool, sentence: &Sentence) {
        let (values, clause) = (&mut self.found.values, &mut self.clause);
        mention.place = self.place;
        if !mention.is_free() {
            let last = values
                .last()
                .filter(|it| it.place.clause == self.place.clause);
            let is_of_text = take(&mut clause.is_of_text);
            let is_text = clause
                .noun
                .take()
                .map_or(last.is_some_and(|it| it.is_text), |_| is_of_text);
            mention.is_text = is_text && takes_noun;
            if let Some(nameless) = values.pop_if(|it| !sentence.gives && it.is_nameless()) {
                (mention.place, mention.is_text) = (nameless.place, nameless.is_text);
            }
            (clause.has_names, clause.is_counted) = (true, false);
        }
        values.push(mention);
    }

    /// Words that give something and name nothing stand for nameless values. Korean has no plural,
    /// so its words may always be of further ones.
    fn end_clause(&mut self, sentence: &Sentence) {
        let clause = take(&mut self.clause);
        let is_all_named = clause.has_names && clause.noun.is_none() && !sentence.is_korean();
        let is_likely = clause.noun.is_some() && (clause.is_counted || !clause.has_names);
        if sentence.gives && !is_all_named {
            self.found.values.push(Mention {
                is_text: clause.is_of_text,
                place: clause.noun.unwrap_or(Place {
                    piece: usize::MAX,
                    ..self.place
                }),
                cost_of_leaving_out: if is_likely { DOUBTFUL } else { FREE },
                ..Mention::default()
            });
        }
    }
}

/// "The array A".
fn is_called_a_list(sentence: &Sentence, place: usize) -> bool {
    let last = sentence.pieces[..place].last().map_or("", |it| &it.phrase);
    let before = format!("{last}{}", sentence.pieces[place].gap);
    regex!(r"(?:\barray|수열|배열) $").is_match(&before)
}

/// Of one name or of a run's names, with the stem.
fn mention_of(names: &[Name]) -> Option<(Mention, String)> {
    let (mut name, mut run) = (names.first()?.clone(), None);
    if let [first, .., last] = names {
        let ends = first
            .indexes
            .iter()
            .zip(&last.indexes)
            .rfind(|it| it.0 != it.1);
        run = ends.map(|(first, last)| [first.clone(), last.clone()]);
        name.indexes.truncate(1);
    }
    let stem = name.stem.clone();
    Some((
        Mention {
            name: Some(name),
            run,
            ..Mention::default()
        },
        stem,
    ))
}
