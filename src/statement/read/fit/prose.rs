//! All that is taken from a statement in prose before any layout is tried.

use std::collections::BTreeSet;

use itertools::{Itertools, chain};

use super::finder::mentions_in;
use super::layout::{Layout, Words};
use super::mentions::Mentions;
use super::phrases::{Part, Role, Sentence, respelt, sentences_of};
use super::search;
use super::terms::{bounded_words, without_labels};
use super::values::Values;
use super::ways::{Frame, Ways};
use crate::statement::line::Line;
use crate::statement::read::counts::Counts;
use crate::statement::read::passages::unwrapped;
use crate::statement::read::prose::states_limits;
use crate::statement::read::sections::{Sections, is_prose};
use crate::statement::read::unread::Unread;
use crate::text::regex::regex;

/// Of the description of the input with its constraints.
const MOST_SENTENCES: usize = 60;
const MOST_SENTENCE_BYTES: usize = 1_500;
/// So much of the story is searched for what the description lacks.
const MOST_STORY_LINES: usize = 200;
const MOST_STORY_SENTENCES: usize = 20;
const MOST_STORY_SENTENCE_BYTES: usize = 500;
/// Of the layouts that were found. Many of them have one picture.
const MOST_DRAWN: usize = 120;

impl Sections {
    /// Whether the Input section is mostly sentences, or opens with them and has all the bounds.
    pub(in crate::statement::read) fn is_in_prose(&self) -> bool {
        let prose = self.input.iter().filter(|it| is_prose(it)).count();
        let is_plain = self.constraints.is_empty() && self.input.iter().all(|it| !it.is_set_off);
        2 * prose > self.input.len() || prose > 1 && is_plain && is_prose(&self.input[0])
    }
}

pub(super) struct Prose<'a> {
    /// Those of the input, then the constraints, and then some of the story.
    pub sentences: Vec<Sentence>,
    /// The lines of the input and of the story.
    pub lines: Vec<&'a str>,
    pub mentions: Mentions,
    pub samples: Vec<Words<'a>>,
    frame: Frame,
    /// For values that have none.
    spare_names: Vec<&'static str>,
}

impl<'a> Prose<'a> {
    pub fn of(sections: &'a Sections) -> Result<Self, Unread> {
        let words = |line: &'a str| line.split_whitespace().collect_vec();
        let samples = sections.samples.iter();
        let samples = samples.map(|it| it.input.trim_end().lines().map(words).collect_vec());
        let samples = samples.collect_vec();
        let sentences = sentences_in(sections, &samples)?;
        let all = || chain!(&sections.input, &sections.constraints, &sections.prose);
        let used = all().flat_map(|it| it.text.split(|it: char| !it.is_ascii_alphabetic()));
        let used: BTreeSet<_> = used.filter(|it| it.len() == 1).collect();
        let spare = "X Y Z U V W P Q R B C D E F G H x y z u v w".split(' ');
        let lines = chain!(&sections.input, &sections.prose).take(MOST_STORY_LINES);
        Ok(Self {
            lines: lines.map(|it| it.text.as_str()).collect(),
            mentions: mentions_in(&sentences),
            frame: frame_of(&sentences, sections),
            spare_names: spare.filter(|it| !used.contains(it)).collect(),
            sentences,
            samples,
        })
    }

    /// With their costs, the least first, and each picture once.
    pub fn layouts(&self, samples: &[Words<'_>]) -> Vec<(u32, Layout)> {
        let has_closer = self.frame.has_closer && !samples.is_empty();
        let ways = Ways {
            mentions: &self.mentions,
            frame: Frame {
                has_closer,
                ..self.frame
            },
            closer: closer_of(samples)
                .filter(|_| has_closer)
                .map(|it| it.join(" ")),
            spare_names: &self.spare_names,
        };
        let picture = |layout: &Layout| {
            let lines = Values::of(layout, &self.mentions, &[]).picture(&self.sentences);
            lines.into_iter().map(|it| it.text).collect_vec()
        };
        let found = search::layouts(&ways, samples).into_iter().take(MOST_DRAWN);
        found.unique_by(|it| picture(&it.1)).collect()
    }
}

fn sentences_in(sections: &Sections, samples: &[Words<'_>]) -> Result<Vec<Sentence>, Unread> {
    let whole = |lines: &[Line]| {
        unwrapped(lines)
            .into_iter()
            .flat_map(|it| sentences_of(&it.0))
    };
    let constraints = sections.constraints.iter().filter(|it| !states_limits(it));
    let mut lines = Vec::from_iter(whole(&sections.input).map(|it| (Part::Input, it)));
    lines.extend(
        constraints
            .flat_map(sentences_of)
            .map(|it| (Part::Constraints, it)),
    );
    let is_empty = regex!(r"(?i)\bno input\b|^(?:\S+ 문제는 )?(?:입력[이은] )?(?:없|주어지지 않)");
    let Some((_, first)) = lines.first().filter(|it| !is_empty.is_match(&it.1.text)) else {
        return Err(Unread::whole(
            "the problem has no input, so there is nothing to generate",
        ));
    };
    if lines.len() > MOST_SENTENCES || lines.iter().any(|it| it.1.text.len() > MOST_SENTENCE_BYTES)
    {
        return Err(Unread::whole(format!(
            "its input is described in more than {MOST_SENTENCES} sentences, or in one of over \
             {MOST_SENTENCE_BYTES} bytes"
        )));
    }
    let story = sections
        .prose
        .iter()
        .take_while(|it| it.number < first.number);
    let story = story.take(MOST_STORY_LINES).cloned().collect_vec();
    let may_tell = regex!(
        r"<|letters|binary|bracket|이하|작거나|넘지|[대소]문자",
        r#"|^-? ?["`]?\w+(?: [A-Za-z](?:_\S+)?)*["`]? ?[-:]"#
    );
    let story = whole(&story)
        .filter(|it| it.text.len() < MOST_STORY_SENTENCE_BYTES && may_tell.is_match(&it.text));
    lines.extend(story.take(MOST_STORY_SENTENCES).map(|it| (Part::Story, it)));

    let texts = without_labels(lines.iter().map(|it| respelt(&it.1.text)).collect());
    let names = bounded_words(texts.iter().map(String::as_str));
    let mut sentences = Vec::new();
    for ((part, line), text) in lines.into_iter().zip(&texts) {
        let sentence = Sentence::of(part, line.clone(), text, &names);
        let mut sentence = sentence.ok_or_else(|| Unread::too_long(&line))?;
        sentence.tells_closer = part == Part::Input && tells_closer(&line.text, samples);
        let tells_more = regex!(r"(?i)<|^(?:the )?input (?:will )?consists?");
        sentence.gives &= !sentence.tells_closer || tells_more.is_match(&line.text);
        sentences.push(sentence);
    }
    sentences[0].gives |= sentences.iter().all(|it| !it.gives);
    Ok(sentences)
}

fn frame_of(sentences: &[Sentence], sections: &Sections) -> Frame {
    let of_input = sentences.iter().filter(|it| it.part == Part::Input);
    let (text, said) = (
        of_input.map(|it| &it.line.text).join(" "),
        Counts::of(sections),
    );
    let of_cases = regex!(
        r"(?i)test ?cases?|\btests\b|each (?:test|case)|data ?sets?|sets of (?:the )?input",
        r"|테스트|데이터의 (?:수|개수)"
    );
    let of_lines =
        regex!(r"(?i)^(?:each line|각 줄|한 줄에)|여러 줄|several lines|number of lines of");
    let mut pieces = sentences.iter().flat_map(|it| &it.pieces);
    Frame {
        has_cases: of_cases.is_match(&text) || said.several_cases.is_some(),
        ends_with_file: said.open_end.is_some()
            || of_lines.is_match(&text)
            || sentences.iter().any(|it| it.has(Role::MostLines)),
        has_closer: sentences.iter().any(|it| it.tells_closer),
        has_spaces: pieces.any(|it| it.role == Role::Letters && it.text.contains(' ')),
    }
}

/// The line with which all samples end.
fn closer_of<'a>(samples: &'a [Words<'a>]) -> Option<&'a Vec<&'a str>> {
    samples.iter().map(|it| it.last()).all_equal_value().ok()?
}

/// Whether the sentence says that the input ends with the line that ends the samples.
fn tells_closer(sentence: &str, samples: &[Words<'_>]) -> bool {
    let of_end = regex!(
        r"(?i)\b(?:ends?|ended|ending|terminat\w+|until)\b|\b(?:last|final) (?:test|case|line|data)",
        r"|끝|종료|마지막"
    );
    let words = regex!(r#"[^ ,.`'"()가-힣]+"#)
        .find_iter(sentence)
        .collect_vec();
    let is_named = |word: &&str| {
        let mut words = words.iter().map(|it| it.as_str());
        let is_count = regex!(r"^[1-9]\d?$").is_match(word);
        !is_count && words.any(|it| it == *word || *word == "0" && it.starts_with("zero"))
    };
    closer_of(samples).is_some_and(|line| line.iter().all_equal() && line.iter().all(is_named))
        && of_end.is_match(sentence)
        && !regex!(r"^[^<]*\b0 <").is_match(sentence)
}
