//! A statement's prose as whole sentences, each with where it stands and what leads to it.

use super::sections::{Sections, is_prose, sentences};
use crate::statement::line::Line;
use crate::text::regex::regex;
use crate::text::shortened;

/// Each item of its list has a copy.
const LONGEST_LEAD: usize = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Story,
    Input,
    /// Right after the constraints.
    Note,
    Output,
    /// After a sample, and so about that sample.
    Remarks,
}

pub(super) struct Passage {
    /// One sentence, and those that say it again in other words.
    pub line: Line,
    pub place: Place,
    /// The sentence that opens the list or the example in which it stands.
    pub lead: Option<String>,
}

pub(super) fn sentences_in<const N: usize>(
    sections: [&Vec<Line>; N],
) -> impl Iterator<Item = &str> {
    let lines = sections.into_iter().flatten();
    lines.flat_map(|line| sentences(&line.text))
}

/// The words that open a sentence which says the last one again.
pub(super) fn restates() -> &'static regex_lite::Regex {
    regex!(r"(?i)^(?:that is|in other words|namely|i\.e\.)[,:]? ")
}

impl Sections {
    pub fn passages(&self) -> Vec<Passage> {
        let first_note = |line: &Line| self.after_constraints.first() == Some(line);
        let start = self.prose.iter().position(first_note);
        let (story, rest) = self.prose.split_at(start.unwrap_or(self.prose.len()));
        let (notes, more) = rest.split_at(self.after_constraints.len().min(rest.len()));
        let input = Vec::from_iter(self.input.iter().filter(|it| is_prose(it)).cloned());
        // Judges who write in prose explain their samples under a heading of its own.
        let end = self
            .output
            .last()
            .filter(|_| self.was_in_prose)
            .map_or(usize::MAX, |it| it.number);
        let is_title = |line: &&Line| self.was_in_prose && line.text.starts_with("# ");
        let lines = story.iter().chain(more).filter(|it| !is_title(it)).cloned();
        let (story, late): (Vec<_>, Vec<_>) = lines.partition(|it| it.number < end);
        let (story, more) = story.split_at(story.len().min(start.unwrap_or(usize::MAX)));
        let places = [
            (story, Place::Story),
            (notes, Place::Note),
            (more, Place::Story),
            (&late, Place::Remarks),
            (&input, Place::Input),
            (&self.output, Place::Output),
            (&self.remarks, Place::Remarks),
        ];
        let passages = places.map(|(lines, place)| passages_of(lines, place));
        passages.into_iter().flatten().collect()
    }
}

fn passages_of(lines: &[Line], place: Place) -> Vec<Passage> {
    let opens_list = regex!(r"(?i):$|\b(?:following|follows|below)\b");
    let opens_example =
        regex!(r"(?i)^\(?(?:for (?:example|instance)|e\.g\.|follow[- ]?up|예를 들)");
    let ends_list = regex!(r"^(?:Given|You are (?:\w+ )?given|Return|Note)\b");
    let (mut passages, mut list) = (Vec::new(), None::<String>);
    // The line at which a list goes on, once it has an item. An empty line ends it.
    let mut next_item = None;
    for (line, last) in unwrapped(lines) {
        if next_item.is_some_and(|next| line.number > next) || ends_list.is_match(&line.text) {
            list = None;
        }
        // The question may stand between a lead and its list.
        let is_item = next_item.is_some() || !regex!(r"^(?:Print|Find)\b").is_match(&line.text);
        next_item = list.as_ref().filter(|_| is_item).map(|_| last + 1);
        let mut lead = list.clone();
        for text in with_restatements(&line.text) {
            let as_lead = || shortened(&text, LONGEST_LEAD).to_string();
            if opens_example.is_match(&text) {
                lead = Some(as_lead());
            }
            let own_lead = lead.clone();
            if list.is_none() && opens_list.is_match(&text) {
                list = Some(as_lead());
            }
            passages.push(Passage {
                line: Line::new(line.number, text),
                place,
                lead: own_lead,
            });
        }
    }
    passages
}

/// Joins the lines that a sentence was wrapped over. Each comes with the number of its last one.
pub(super) fn unwrapped(lines: &[Line]) -> Vec<(Line, usize)> {
    let mut whole = Vec::<(Line, usize)>::new();
    for line in lines {
        let goes_on = |(open, last): &&mut (Line, usize)| {
            let is_open = !open.text.ends_with(['.', ':', '?', '!', ')', ';']);
            let is_full =
                open.text.len() > 60 || regex!(r"^(?:[a-z]|[<>]=? )").is_match(&line.text);
            *last + 1 == line.number && is_open && is_full && open.text.contains(' ')
        };
        match whole.last_mut().filter(goes_on) {
            Some((open, last)) => {
                open.text += &format!(" {}", line.text);
                *last = line.number;
            }
            None => whole.push((line.clone(), line.number)),
        }
    }
    whole
}

fn with_restatements(text: &str) -> Vec<String> {
    let mut whole = Vec::<String>::new();
    for sentence in text.split_inclusive("? ").flat_map(sentences) {
        match whole.last_mut().filter(|_| restates().is_match(sentence)) {
            Some(last) => *last += &format!(" {sentence}"),
            None => whole.push(sentence.to_owned()),
        }
    }
    whole
}
