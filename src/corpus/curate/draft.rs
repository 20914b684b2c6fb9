//! Cases on their way into a store.

use super::Subject;
use crate::Situations;
use crate::corpus::{NewCase, tagged};
use crate::engine::Error;

/// How a case is named.
pub(crate) enum Name<'a> {
    /// The name says which case it is, as `sample-1` does.
    Plain(&'a str),
    /// Other cases may come by the same name. See [`tagged`].
    Tagged(&'a str),
}

pub(crate) struct Entry<C> {
    pub case: C,
    pub text: NewCase,
}

/// Distinct cases, each with its answer and the known faults that it catches.
pub(crate) struct Draft<'a, S: Subject> {
    pub subject: &'a S,
    worker: S::Worker,
    pub entries: Vec<Entry<S::Case>>,
}

impl<'a, S: Subject> Draft<'a, S> {
    pub fn new(subject: &'a S) -> Result<Self, Error> {
        Ok(Self {
            subject,
            worker: subject.worker()?,
            entries: Vec::new(),
        })
    }

    /// Gives the case's place in `entries`. An equal case keeps its first name and reason.
    pub fn add(&mut self, case: S::Case, name: Name<'_>, why: &str) -> Result<usize, Error> {
        let (subject, input) = (self.subject, self.subject.print(&case));
        if let Some(at) = self
            .entries
            .iter()
            .position(|entry| entry.text.input == input)
        {
            return Ok(at);
        }
        let answer = subject.reference(&mut self.worker, &case, &mut Situations::default())?;
        let text = NewCase {
            name: match name {
                Name::Plain(name) => name.to_owned(),
                Name::Tagged(stem) => tagged(stem, &input),
            },
            input,
            answer: subject.print_answer(&answer),
            why: why.to_owned(),
            catches: subject
                .faults_caught(&case, &answer)
                .into_iter()
                .map(str::to_owned)
                .collect(),
        };
        self.entries.push(Entry { case, text });
        Ok(self.entries.len() - 1)
    }
}
