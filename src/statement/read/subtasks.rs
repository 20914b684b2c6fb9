//! A subtask's description: the statement's own, with the subtask's constraints added.

use std::sync::Arc;

use itertools::Itertools;

use super::assemble::Statement;
use super::numbers::Source;
use super::powers;
use super::scoring::Listed;
use super::sections::Sections;
use super::unread::{Unread, Unreadable};
use crate::statement::description::Subtask;
use crate::statement::line::Line;
use crate::text::regex::regex;
use crate::text::{one_line, shortened};

/// Each is tried out, which takes time.
const MOST_SUBTASKS: u32 = 40;
const MOST_CONSTRAINTS: usize = 50;

impl Statement {
    /// One that cannot be read does not spoil the statement, whose own constraints hold of every test.
    pub(super) fn read_subtasks(&mut self, sections: &Sections, source: Source) {
        let of_samples =
            regex!(r"(?i)^(?:the )?(?:samples?|examples?|예제)(?: tests?| cases?)*\.?$");
        let is_of_samples = |it: &&Listed| {
            it.points == Some(0)
                && matches!(&it.constraints[..], [only] if of_samples.is_match(&only.text))
        };
        let all = sections
            .scoring
            .listed
            .iter()
            .filter(|it| !is_of_samples(it));
        for (number, listed) in (1..).zip(all) {
            let name = listed.label.unwrap_or(number).to_string();
            let refused = |why: &str| Err(Unread::at(&listed.head, why).into());
            let read = if number > MOST_SUBTASKS {
                refused(&format!("there are more than {MOST_SUBTASKS} subtasks"))
            } else if self.subtasks.iter().any(|it| it.name == name) {
                refused("another subtask has that number")
            } else if listed.constraints.len() > MOST_CONSTRAINTS {
                refused(&format!("it has more than {MOST_CONSTRAINTS} constraints"))
            } else if listed.constraints.is_empty() {
                refused(
                    "it has no constraints: if it needs none, write `No additional constraints`",
                )
            } else {
                self.narrowed_by(listed, sections, source)
            };
            match read {
                Ok(Some(narrowed)) => {
                    let own = narrowed.notes.iter().filter(|it| !self.notes.contains(it));
                    let own = own.map(|note| format!("for subtask {name}, {note}"));
                    self.notes.extend(own.collect_vec());
                    self.subtasks.push(Subtask {
                        name,
                        points: listed.points,
                        description: narrowed.description,
                    });
                }
                Ok(None) => self.subtasks.push(Subtask {
                    name,
                    points: listed.points,
                    description: Arc::clone(&self.description),
                }),
                Err(Unreadable { reasons: why, .. }) => {
                    let why = why
                        .iter()
                        .map(|it| it.to_string().split_whitespace().join(" "));
                    let why = one_line(&why.collect_vec().join("; "));
                    self.unread_subtasks
                        .push(format!("subtask {name} cannot be read: {why}"));
                }
            }
        }
        for Line { number, text, .. } in &sections.scoring.strays {
            let text = shortened(text, 100);
            self.unread_subtasks.push(format!(
                "line {number}, \"{text}\", gives no subtask of the form `Subtask 1 (30 points): N <= 100`"
            ));
        }
        self.notes.extend(self.unread_subtasks.clone());
    }

    /// `None` if the subtask adds nothing.
    fn narrowed_by(
        &self,
        listed: &Listed,
        sections: &Sections,
        source: Source,
    ) -> Result<Option<Self>, Unreadable> {
        let adds_nothing = regex!(
            r"(?i)^(?:(?:there (?:are|is) )?no (?:additional |further |extra |other |special |more )?(?:constraint|restriction|limit)s?(?: apply)?",
            r"|(?:the )?(?:original|full) constraints|none|-+|(?:추가|별도)\S* (?:제약|제한|조건)[^.<=]*없\S*|없음|追加の制約はない。?)\.?$"
        );
        let own = listed
            .constraints
            .iter()
            .filter(|it| !adds_nothing.is_match(&it.text));
        // Beside the statement's constraints, which show how it writes numbers.
        let (mut sections, first) = (sections.clone(), sections.constraints.len());
        sections.constraints.extend(own.cloned());
        if sections.constraints.len() == first {
            return Ok(None);
        }
        let narrow = |sections: Sections| self.narrowed(&sections.constraints[first..], &sections);
        powers::read_exactly(sections, source, narrow).map(Some)
    }
}
