//! Writes the picture and the constraints of a statement that describes its input in prose.
//!
//! The English is not parsed. `terms` and `phrases` find the names and the counts in it, `mentions`
//! puts those in order, and `search` finds each `layout` of them that takes in the samples. For that
//! layout's `values`, `claims` (with `subjects`, `doubts` and `defaults`) writes the constraints. It is all
//! then read as if it had been typed.

mod arguments;
mod bounds;
mod claims;
mod defaults;
mod doubts;
mod layout;
mod mentions;
mod phrases;
mod search;
mod subjects;
mod terms;
mod values;

use itertools::{Itertools, chain};

use super::assemble::Statement;
use super::counts::Counts;
use super::passages::unwrapped;
use super::picture;
use super::prose::states_limits;
use super::sections::{Sections, is_prose};
use super::unread::{Fitted, Unread, Unreadable};
use crate::statement::line::Line;
use crate::text::regex::regex;
pub(super) use arguments::translate;
use claims::{Reading, Stated, open};
use layout::Layout;
use mentions::Mentions;
use phrases::{Part, Role, Sentence, sentences_of};
use search::Frame;
use values::Values;

/// Of the description of the input.
const MOST_SENTENCES: usize = 60;
const MOST_STORY_LINES: usize = 200;
const MOST_SENTENCE_BYTES: usize = 1_500;
/// That are tried with their constraints, and of tries of one layout.
const MOST_LAYOUTS: usize = 6;
const MOST_TRIES: usize = 4;
/// A layout that costs more is only offered in a draft.
const MOST_SURE_COST: u32 = 4;

impl Sections {
    /// Whether the Input section is mostly sentences.
    pub(super) fn is_in_prose(&self) -> bool {
        let prose = self.input.iter().filter(|it| is_prose(it)).count();
        2 * prose > self.input.len()
            || prose > 1
                && self.input.iter().all(|it| !it.is_set_off)
                && is_prose(&self.input[0])
                && self.constraints.is_empty()
    }
}

type Tried = Result<Statement, Unreadable>;
type Read<'a> = &'a dyn Fn(&Sections) -> Tried;

struct Fitter<'a> {
    sections: &'a Sections,
    sentences: Vec<Sentence>,
    /// How many of them describe the input. The others are constraints.
    given: usize,
    mentions: Mentions,
    samples: Vec<Vec<Vec<&'a str>>>,
    has_closer: bool,
    spare_names: Vec<String>,
    read: Read<'a>,
}

pub(super) fn read(sections: &Sections, read: Read<'_>) -> Result<Statement, Unreadable> {
    let fitter = Fitter::new(sections, read)?;
    let layouts = fitter.layouts(&fitter.samples);
    let mut refuted = None;
    for (cost, level) in &layouts.iter().take(MOST_LAYOUTS).chunk_by(|it| it.0) {
        let tried = level.map(|it| fitter.try_out(&it.1));
        let (wrong, mut left): (Vec<_>, Vec<_>) =
            tried.partition(|it| it.as_ref().is_err_and(Unreadable::is_of_a_sample));
        refuted = refuted.or(wrong.into_iter().next());
        left.sort_by_key(Result::is_err);
        // Where only the names differ, the right ones are those that have bounds.
        let form = |tried: &Tried| {
            Vec::from_iter(parts_of(tried).0.picture.iter().map(|it| {
                regex!("[A-Za-z]+(_|$| )")
                    .replace_all(&it.text, "$1")
                    .into_owned()
            }))
        };
        if let Some(best) = left.first().filter(|it| it.is_ok()).map(form) {
            left.retain(|it| it.is_ok() || form(it) != best);
        }
        match &left[..] {
            [] => {}
            [only] if cost > MOST_SURE_COST => {
                return Err(unsure(
                    only,
                    0,
                    "the prose says little of this picture".to_owned(),
                ));
            }
            [_] => return left.remove(0),
            [one, other, ..] => return Err(undecided(one, other)),
        }
    }
    refuted.unwrap_or_else(|| match fitter.layouts(&[]).first() {
        Some((_, guess)) => {
            let why = "no layout of the values fits the samples, so this picture is a guess";
            Err(unsure(&fitter.try_out(guess), 0, why.to_owned()))
        }
        None => Err(Unread::Missing {
            why: "no value of the input was found in its description".to_owned(),
            example: "1 <= N <= 100".to_owned(),
        }
        .into()),
    })
}

fn parts_of(tried: &Tried) -> (Fitted, Vec<Unread>) {
    match tried {
        Ok(statement) => (statement.fitted.clone().unwrap_or_default(), Vec::new()),
        Err(unreadable) => (
            unreadable.fitted.clone().unwrap_or_default(),
            unreadable.reasons.clone(),
        ),
    }
}

/// Marks the first line of the picture in which the `other` differs.
fn undecided(best: &Tried, other: &Tried) -> Unreadable {
    let [own, rival] = [best, other].map(|it| parts_of(it).0.picture);
    let at = own
        .iter()
        .zip(&rival)
        .position(|(one, other)| one.text != other.text)
        .unwrap_or(0);
    let rival = rival[at..].iter().take(3).map(|it| &it.text).join(" / ");
    unsure(
        best,
        at,
        format!("the samples fit this, and also `{rival}`"),
    )
}

/// Marks that line of the picture.
fn unsure(tried: &Tried, at: usize, why: String) -> Unreadable {
    let (fitted, mut reasons) = parts_of(tried);
    reasons.retain(|it| !matches!(it, Unread::Sample(..) | Unread::Unsure(..)));
    reasons.splice(
        0..0,
        fitted
            .picture
            .get(at)
            .map(|line| Unread::Unsure(line.clone(), why)),
    );
    Unreadable {
        reasons,
        fitted: Some(fitted),
        draft: None,
    }
}

/// Whether the sentence says that the input ends with the line that ends the samples.
fn tells_closer(sentence: &str, samples: &[Vec<Vec<&str>>]) -> bool {
    let of_end = regex!(
        r"(?i)\b(?:ends?|ended|ending|terminat\w+|until)\b|\b(?:last|final) (?:test|case|line|data)|끝|종료|마지막"
    );
    let has = |word: &str| {
        let mut words = sentence
            .split(|it: char| it.is_alphabetic() && !it.is_ascii() || " ,.`'\"()".contains(it));
        words.any(|it| it == word || word == "0" && it.starts_with("zero"))
    };
    let closer = samples
        .iter()
        .map(|it| it.last())
        .all_equal_value()
        .ok()
        .flatten();
    let is_closer = |line: &Vec<&str>| {
        line.iter().all_equal()
            && line
                .iter()
                .all(|it| has(it) && !regex!(r"^[1-9]\d?$").is_match(it))
    };
    of_end.is_match(&regex!(r"\([^()]*<[^()]*\)").replace_all(sentence, ""))
        && closer.is_some_and(is_closer)
        && !regex!(r"^[^<]*\b0 <").is_match(sentence)
}

impl<'a> Fitter<'a> {
    fn new(sections: &'a Sections, read: Read<'a>) -> Result<Self, Unread> {
        let whole = |lines: &[Line]| {
            Vec::from_iter(unwrapped(lines).iter().flat_map(|it| sentences_of(&it.0)))
        };
        let mut lines = whole(&sections.input);
        let words = |line: &'a str| line.split_whitespace().collect_vec();
        let samples = sections
            .samples
            .iter()
            .map(|it| it.input.trim_end().lines().map(words).collect_vec())
            .collect_vec();
        let tells_closer = |line: &Line| tells_closer(&line.text, &samples);
        let has_closer = lines.iter().any(tells_closer);
        let told = lines.len();
        lines.retain(|it| {
            told == 1
                || !tells_closer(it)
                || it.text.contains('<')
                || regex!(r"(?i)^(?:the )?input (?:will )?consists?").is_match(&it.text)
        });
        let given = lines.len();
        if given == 0
            || regex!(r"(?i)\bno input\b|^(?:\S+ 문제는 )?(?:입력[이은] )?(?:없|주어지지 않)")
                .is_match(&lines[0].text)
        {
            return Err(Unread::whole(
                "the problem has no input, so there is nothing to generate",
            ));
        }
        let constraints = sections.constraints.iter().filter(|it| !states_limits(it));
        lines.extend(constraints.flat_map(sentences_of));
        if lines.len() > MOST_SENTENCES
            || lines.iter().any(|it| it.text.len() > MOST_SENTENCE_BYTES)
        {
            return Err(Unread::whole(format!(
                "its input is described in more than {MOST_SENTENCES} sentences, or in one of over {MOST_SENTENCE_BYTES} bytes"
            )));
        }
        let told = lines.len();
        let may_bound = regex!(
            r#"<|letters|binary|bracket|이하|작거나|넘지|[대소]문자|^-? ?["`]?\w+(?: [A-Za-z](?:_\S+)?)*["`]? ?[-:]"#
        );
        let story = sections
            .prose
            .iter()
            .take(MOST_STORY_LINES)
            .filter(|it| it.number < sections.input[0].number)
            .cloned()
            .collect_vec();
        let story = whole(&story)
            .into_iter()
            .filter(|it| it.text.len() < MOST_SENTENCE_BYTES / 3 && may_bound.is_match(&it.text));
        lines.extend(story.take(MOST_SENTENCES / 3));
        let texts =
            terms::without_labels(lines.iter().map(|it| phrases::respelt(&it.text)).collect());
        let names = terms::bounded_words(texts.iter().map(String::as_str));
        let part = |at| {
            [Part::Input, Part::Constraints, Part::Story]
                [usize::from(at >= given) + usize::from(at >= told)]
        };
        let sentence = |(at, line): (usize, &Line)| {
            Sentence::of(part(at), line.clone(), &texts[at], &names)
                .ok_or_else(|| Unread::too_long(line))
        };
        let mut sentences: Vec<_> = lines.iter().enumerate().map(sentence).try_collect()?;
        if sentences.iter().all(|it| !it.gives) {
            sentences[0].gives = true;
        }
        let all = chain!(&sections.prose, &lines)
            .flat_map(|it| it.text.split(|it: char| !it.is_ascii_alphabetic()));
        let used = all
            .filter(|it| it.len() <= 2)
            .collect::<std::collections::BTreeSet<_>>();
        let spare = "X Y Z U V W P Q R B C D E F G H x y z u v w"
            .split(' ')
            .filter(|it| !used.contains(it));
        Ok(Self {
            sections,
            mentions: Mentions::of(&sentences, given),
            sentences,
            given,
            samples,
            has_closer,
            spare_names: spare.map(str::to_owned).collect(),
            read,
        })
    }

    /// Each picture once.
    fn layouts(&self, samples: &[Vec<Vec<&str>>]) -> Vec<(u32, Layout)> {
        let text = self.sentences[..self.given]
            .iter()
            .map(|it| &it.line.text)
            .join(" ");
        let said = Counts::of(self.sections);
        let of_cases = regex!(
            r"(?i)test ?cases?|\btests\b|each (?:test|case)|data ?sets?|sets of (?:the )?input|테스트|데이터의 (?:수|개수)"
        );
        let frame = Frame {
            has_cases: of_cases.is_match(&text) || said.several_cases.is_some(),
            ends_with_file: said.open_end.is_some()
                || self.sentences.iter().any(|it| it.has(Role::MostLines))
                || regex!(
                    r"(?i)^(?:each line|각 줄|한 줄에)|여러 줄|several lines|number of lines of"
                )
                .is_match(&text),
            has_closer: self.has_closer && !samples.is_empty(),
            has_spaces: self
                .sentences
                .iter()
                .flat_map(|it| &it.pieces)
                .any(|it| it.role == Role::Letters && it.text.contains(' ')),
        };
        let found = search::layouts(&self.mentions, frame, samples, &self.spare_names);
        let picture = |layout: &Layout| {
            Values::of(layout, &self.mentions, &[], String::new()).picture(&self.numbers())
        };
        let picture = |layout: &Layout| picture(layout).into_iter().map(|it| it.text).join("\n");
        found
            .into_iter()
            .take(20 * MOST_LAYOUTS)
            .unique_by(|it| picture(&it.1))
            .collect()
    }

    fn numbers(&self) -> Vec<usize> {
        self.sentences.iter().map(|it| it.line.number).collect()
    }

    /// With the most test cases that a sample has.
    fn values_of<'l>(&self, layout: &'l Layout) -> (Values<'l>, i128) {
        let readers = self
            .samples
            .iter()
            .filter_map(|it| layout.words_of(it))
            .collect_vec();
        let cases = readers.iter().map(|it| it.cases).max().unwrap_or(0);
        let seen = readers
            .into_iter()
            .flat_map(|it| it.seen)
            .flatten()
            .collect_vec();
        let is_held = |name: &String| {
            layout
                .rows()
                .flat_map(|it| &it.items)
                .any(|it| it.name.stem == *name)
        };
        let said = self
            .mentions
            .counts
            .iter()
            .filter(|it| it.role == Role::Lines)
            .map(|it| &it.text);
        let mut names = said
            .filter(|it| it.chars().all(char::is_alphabetic))
            .cloned()
            .chain("T K L J O".split(' ').map(str::to_owned));
        let hidden = names.find(|it| !is_held(it)).unwrap_or_default();
        (Values::of(layout, &self.mentions, &seen, hidden), cases)
    }

    fn try_out(&self, layout: &Layout) -> Result<Statement, Unreadable> {
        let (values, cases) = self.values_of(layout);
        let lines = values.picture(&self.numbers());
        let mut fitted = Fitted {
            picture: lines.clone(),
            constraints: Vec::new(),
        };
        let refusal = |reasons, fitted| Unreadable {
            reasons,
            fitted: Some(fitted),
            draft: None,
        };
        let picture = picture::read(&lines, Some(&Default::default()))
            .map_err(|it| refusal(vec![it], fitted.clone()))?;
        let text = chain!(&self.sections.input, &self.sections.prose)
            .take(MOST_STORY_LINES)
            .map(|it| it.text.as_str())
            .collect_vec();
        let mut reading = Reading::of(&values, &picture, &self.sentences, self.given, &text);
        let (mut added, missing) = reading.complete(cases, self.numbers()[self.given - 1]);
        let mut stated = reading.stated;
        let mut reasons = Vec::new();
        for _ in 0..MOST_TRIES {
            stated.retain(|it| it.line.number > 0);
            added.retain(|text| stated.iter().any(|it| it.line.text == *text));
            stated.sort_by_key(|it| it.line.number);
            fitted.constraints = stated
                .iter()
                .map(|it| it.line.clone())
                .unique_by(|it| it.text.clone())
                .collect();
            if !missing.is_empty() {
                return Err(refusal(missing, fitted));
            }
            let sections = Sections {
                input: lines.clone(),
                constraints: fitted.constraints.clone(),
                was_in_prose: true,
                ..self.sections.clone()
            };
            reasons = match (self.read)(&sections) {
                Ok(statement) if self.samples.is_empty() => {
                    let why = "there is no sample to show that this picture is right".to_owned();
                    return Err(refusal(
                        vec![Unread::Unsure(lines[0].clone(), why)],
                        statement.fitted.unwrap_or(fitted),
                    ));
                }
                Ok(mut statement) => {
                    statement.fitted = Some(fitted);
                    let note = format!(
                        "the statement does not say so, but cases keep to what the samples show: {}",
                        added.join("; ")
                    );
                    return Ok(statement.with_notes((!added.is_empty()).then_some(note)));
                }
                Err(unreadable) => unreadable.reasons,
            };
            if !reasons.iter().all(|reason| give_up(&mut stated, reason)) {
                break;
            }
        }
        Err(refusal(reasons, fitted))
    }
}

/// Opens the sentence of a constraint that cannot be kept. False if that would not help.
fn give_up(stated: &mut [Stated], reason: &Unread) -> bool {
    let mut has_helped = false;
    for own in stated
        .iter_mut()
        .filter(|it| reason.line().is_some_and(|line| line.text == it.line.text))
    {
        let itself = Some(&own.line).filter(|_| !matches!(reason, Unread::Sample(..)));
        if let Some(sentence) = own.fallback.as_ref().or(itself) {
            (*own, has_helped) = (open(sentence), true);
        }
    }
    has_helped
}
