//! The parts that a statement supplies. docs/notation.md has the format.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::draft;
use crate::engine::Error;
use crate::statement::{MOST_BYTES, Statement};
use crate::task::answers::Authority;
use crate::task::cases::FromStatement;
use crate::task::composed::Parts;
use crate::task::fixed::StoredAnswer;
use crate::task::validity::AcceptorProgram;
use crate::task::{Case, Facts, FormatDefect, FormatNote, Note, Origin};
use crate::text::decode_lossy;

/// A statement, with its text.
pub(super) struct StatementFile {
    pub path: PathBuf,
    pub text: String,
    pub read: Statement,
}

impl StatementFile {
    /// One that `is_needed` and cannot be read gets a draft.
    pub fn read(path: &Path, is_needed: bool) -> Result<Self, Error> {
        let cannot = |why: &dyn ToString, draft| {
            FormatDefect::BadStatement(path.into(), why.to_string(), draft)
        };
        let mut bytes = Vec::new();
        // Twice the limit, as UTF-16 takes that for the same text.
        let read = |file: File| file.take(2 * MOST_BYTES as u64 + 4).read_to_end(&mut bytes);
        File::open(path)
            .and_then(read)
            .map_err(|error| cannot(&error, None))?;
        let text = decode_lossy(&bytes);
        let read = Statement::read(&text).map_err(|why| {
            let draft = why.draft.as_ref().filter(|_| is_needed);
            cannot(&why, draft.and_then(|it| draft::save(path, it)))
        })?;
        let path = path.to_owned();
        Ok(Self { path, text, read })
    }

    pub fn supply_rules(
        &self,
        facts: &Facts,
        parts: &mut Parts,
        makes_cases: bool,
    ) -> Result<(), Error> {
        parts.validity.acceptor = AcceptorProgram::of(&self.read, &self.path, &facts.own)?;
        parts.validity.statement = Some(Arc::clone(&self.read.description));
        // A generator of the user's keeps the promises, and the rules alone would let a cut break them.
        parts.validity.is_strict =
            makes_cases || self.read.unchecked.is_empty() || parts.validity.checks_promises();
        parts.answers.promises = self.read.unchecked.clone().into();
        Ok(())
    }

    /// Its samples and its generator.
    pub fn supply_cases(&self, facts: &mut Facts, parts: &mut Parts) {
        for (number, sample) in (1..).zip(&self.read.samples) {
            // With an interactor, it is one side of a dialogue.
            let answer = sample
                .answer
                .as_ref()
                .filter(|_| facts.interactor.is_none());
            let answer = answer.map(|answer| StoredAnswer {
                origin: Origin::SampleOutput(number),
                text: answer.trim_end().to_owned(),
            });
            let case = Case::new(parts.validity.normal_form(sample.input.clone()));
            Arc::make_mut(&mut parts.answers.fixed).push(case, Origin::Sample(number), answer);
        }
        let reference = parts.answers.reference.as_ref().and_then(|it| it.program());
        let reference = reference.map_or("", |own| own.program.source());
        parts
            .generators
            .push(Arc::new(FromStatement::new(&self.read, reference)));
        parts.answers.authority = Authority::BruteForce;
        facts.reading = self.read.reading();
        let draft = self
            .read
            .draft
            .as_ref()
            .filter(|_| !parts.validity.checks_promises());
        let draft = draft.and_then(|it| draft::save(&self.path, it));
        facts
            .notes
            .extend(draft.map(|it| Note::Format(FormatNote::Draft(it))));
        facts.shapes = Some(Arc::clone(&self.read.description));
        let notes = self.read.notes.iter().cloned().map(FormatNote::OfStatement);
        facts.notes.extend(notes.map(Note::Format));
    }
}
