//! What a statement's prose promises of the input. A promise that is missed blames a right solution,
//! a needless one costs a verdict, and a wrong rule hides cases. So a sentence counts only in the right
//! `voice`, by those `clauses` that have `ties` to the input or one of the `topics`. Its `claims` become
//! rules only where nothing else can be meant.

mod claims;
mod clauses;
mod introductions;
mod ties;
mod topics;
mod voice;

use std::collections::BTreeSet;

use itertools::Itertools;

use super::passages::{Place, sentences_in};
use super::picture::Picture;
use super::sections::Sections;
use super::subjects::Subjects;
use crate::statement::description::{Description, Rule};
use crate::statement::formula::Expr;
use crate::statement::line::Line;
use crate::text::regex::regex;
use claims::{Claim, Reader};
use topics::Topic;

/// Each that fails is tried by itself, which takes time.
const MOST_CONDITIONS: usize = 16;

pub(super) struct Promises {
    claims: Vec<(Line, Claim)>,
    /// As AtCoder's are, which repeat what its stories say.
    are_constraints_complete: bool,
    has_one_list: bool,
}

impl Promises {
    pub fn find(sections: &Sections, picture: &Picture) -> Self {
        let is_atcoders =
            sentences_in([&sections.input]).any(|it| it.contains("from Standard Input"));
        let mut reader = Reader::new(picture, is_atcoders);
        // "Sorted" may then tell how the list once was.
        let disturbs = regex!(r"(?i)\b(?:rotated|shuffle[sd]|scramble[sd]|were swapped)\b");
        let is_disturbed = sentences_in([&sections.prose]).any(|it| disturbs.is_match(it));
        let adds = regex!(r"(?i)\b(?:extra|additional|more|new) (?:edge|road)s?\b");
        let has_more_edges = sentences_in([&sections.prose]).any(|it| adds.is_match(it));
        let mut has_changed = false;
        let (mut claims, mut made) = (Vec::new(), BTreeSet::<String>::new());
        for passage in sections.passages() {
            let text = &passage.line.text;
            if sections.was_in_prose && text.starts_with("## ") {
                continue;
            }
            // After "Print the K least numbers", "the numbers" may be those.
            let is_of_made = !text.contains("given") && made.iter().any(|it| text.contains(it));
            // After "Sort the array", a fact may be one about the result.
            let of_input = regex!(r"(?i)given|guarantee|assume|input|initial|주어|보장|입력");
            let is_of_result =
                has_changed && passage.place == Place::Story && !of_input.is_match(text);
            for mut claim in reader.claims_of(&passage) {
                // A grid may be sorted by its columns too.
                let is_grid = |id: usize| picture.variables[id].rank > 1;
                let has_grid = claim
                    .condition
                    .iter()
                    .flat_map(Expr::variables)
                    .any(is_grid);
                let is_doubtful = is_of_made && claim.names.is_empty()
                    || is_of_result
                    || claim.topics.contains(&Topic::Tree) && has_more_edges
                    || claim.topics.contains(&Topic::Order) && (is_disturbed || has_grid);
                if is_doubtful {
                    claim.doubt();
                }
                if sections.was_in_prose && passage.place == Place::Story {
                    claim
                        .topics
                        .retain(|topic| counts_in_a_long_story(*topic, text, &reader.subjects));
                }
                claims.push((passage.line.clone(), claim));
            }
            made.extend(nouns_made_in(text));
            has_changed |= voice::leaves_the_input(text);
        }
        let lists = reader.subjects.0.iter().filter(|it| it.is_many).count();
        Self {
            claims,
            are_constraints_complete: is_atcoders,
            has_one_list: lists <= 1,
        }
    }

    /// Crosses off the topics that the constraints deal with.
    pub fn compare_with(&mut self, constrained: &Description) {
        for (_, claim) in &mut self.claims {
            let is_named = |rule: &Rule| {
                let mut variables = rule
                    .condition
                    .variables()
                    .map(|id| &constrained.variables[id].name);
                variables.any(|name| {
                    claim
                        .names
                        .iter()
                        .any(|it| name.split(['[', '.']).next() == Some(it))
                })
            };
            // A rule on the topic is then about the same values.
            let needs_no_name =
                claim.names.is_empty() && (self.are_constraints_complete || self.has_one_list);
            let is_stated = |topic: &Topic| {
                let is_about_it = |rule: &Rule| needs_no_name || is_named(rule);
                topic.is_stated(constrained, self.are_constraints_complete, is_about_it)
            };
            if !claim.topics.is_empty() && claim.topics.iter().all(is_stated) {
                // A constraint knows better which pairs are the edges, and which letters there are.
                let is_less_exact = matches!(claim.topics[..], [Topic::Tree | Topic::Alphabet]);
                if is_less_exact || self.are_constraints_complete {
                    claim.condition = None;
                }
                claim.topics.clear();
            }
        }
    }

    /// Those that could be read, each with its sentence.
    pub fn conditions(&self) -> Vec<(Line, Expr)> {
        let read = self
            .claims
            .iter()
            .filter_map(|(line, claim)| Some((line.clone(), claim.condition.clone()?)));
        read.take(MOST_CONDITIONS).collect()
    }

    /// The sentences that promise more than the constraints and the `kept` conditions.
    pub fn unchecked(&self, kept: &[(Line, Expr)]) -> Vec<Line> {
        let is_kept = |claim: &Claim| {
            kept.iter()
                .any(|(_, it)| Some(it) == claim.condition.as_ref())
        };
        let open = self
            .claims
            .iter()
            .filter(|(_, claim)| !claim.topics.is_empty() && !is_kept(claim));
        open.map(|(line, _)| line.clone())
            .unique_by(|it| it.text.clone())
            .collect()
    }
}

/// A judge who describes the input in prose puts its promises there, and tells much else in the story.
fn counts_in_a_long_story(topic: Topic, sentence: &str, subjects: &Subjects) -> bool {
    let is_of_tree = sentence.contains("tree") && !sentence.contains("guarantee");
    let is_of_input = regex!(r"(?i)guarantee|assume|\bgiven\b|it is known|\balways\b|항상|무조건|없다고 가정|주어[진지]|보장|입력[은이으]").is_match(sentence);
    let is_goal =
        regex!(r"(?i)\b(?:must|task is|example)\b|[어해여]야|싶|정의|[을를] 의미|아래[와의]")
            .is_match(sentence);
    match topic {
        Topic::Other | Topic::Unnamed | Topic::Length | Topic::Divisors => {
            !is_of_tree && (is_of_input || subjects.is_subject_of(sentence) && !is_goal)
        }
        _ => is_of_input || !is_goal,
    }
}

/// Whether `text` has a word such as "sorted" or "distinct".
pub(super) fn names_a_property(text: &str) -> bool {
    !topics::cues_in(text).0.is_empty()
}

/// What the sentence tells to make, of the nouns that may also stand for the input.
fn nouns_made_in(sentence: &str) -> impl Iterator<Item = String> {
    let makes = regex!(
        r"(?i)\b(?:print|output|return|build|construct|make|create|choose|pick)s? ((?:\w+ ){1,3})",
        r"(array|list|sequence|string|numbers|integers|values|elements)\b"
    );
    let made = makes.captures_iter(sentence);
    let objects = made.filter(|it| !regex!(r"\b(?:of|in|from)\b").is_match(&it[1]));
    objects.map(|it| it[2].to_lowercase())
}
