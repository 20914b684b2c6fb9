//! Whether an output is right: by its tokens, by its values, by what all right answers have in
//! common, or by the word of a program, a function or an interactor.

mod common_part;
mod feedback;
mod interactor;
mod one_function;
mod probe;
mod program;
mod tokens;
mod values;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

pub(super) use common_part::ByCommonPart;
pub(super) use feedback::{ACCEPTS, REJECTS};
pub(crate) use interactor::Interactor;
pub(super) use interactor::{Protocol, Setup};
pub(super) use one_function::build_checker;
pub(crate) use one_function::program_of_check;
pub(super) use probe::probe;
pub(crate) use tokens::SameTokens;
pub(super) use tokens::{LetterCase, Spacing, TokenRule, real};

use super::program::{OwnProgram, WorkerPool};
use super::{Hint, SpacingDifference, Uncertainty};
use crate::engine::Error;
use crate::runner::{Start, TempFolder, Worker};

pub(super) trait Checker: Send + Sync {
    /// Rules on the input, the actual answer and the expected one.
    fn rule(
        &self,
        worker: &mut CheckerWorker,
        texts: [&str; 3],
        start: Start,
    ) -> Result<Ruling, Error>;

    /// The same without an expected answer. `None` if it cannot do without.
    fn rule_alone(
        &self,
        _: &mut CheckerWorker,
        _texts: [&str; 2],
        _: Start,
    ) -> Result<Option<Ruling>, Error> {
        Ok(None)
    }

    /// Only a function may rule alone.
    fn is_function(&self) -> bool {
        false
    }

    fn rejects(&self, worker: &mut CheckerWorker, texts: [&str; 3]) -> Result<bool, Error> {
        Ok(self.rule(worker, texts, Start::Warm)?.objection().is_some())
    }

    /// The user's programs behind it.
    fn programs(&self) -> Vec<&OwnProgram> {
        Vec::new()
    }

    /// What those must exit with on a wrong answer.
    fn status_of_wrong(&self) -> i32 {
        1
    }

    /// The number, from 0, of the first token that is wrong, if it goes by tokens.
    fn first_wrong_token(&self, _expected: &str, _actual: &str) -> Option<usize> {
        None
    }

    fn hint(&self, _expected: &str, _actual: &str) -> Option<Hint> {
        None
    }
}

pub(super) enum Ruling {
    Right,
    LetPass(SpacingDifference),
    /// It differs, and may be right all the same.
    Open(Uncertainty),
    /// With the reason, which may be empty.
    Wrong(String),
}

impl Ruling {
    pub fn objection(self) -> Option<String> {
        match self {
            Self::Wrong(why) => Some(why),
            Self::Right | Self::LetPass(_) | Self::Open(_) => None,
        }
    }
}

impl From<Option<String>> for Ruling {
    fn from(objection: Option<String>) -> Self {
        objection.map_or(Self::Right, Self::Wrong)
    }
}

/// One thread's checker, with the folder for the files that it reads.
#[derive(Default)]
pub(super) struct CheckerWorker {
    programs: WorkerPool,
    files: Option<TempFolder>,
    /// Whether the checker was last found to need a final line end.
    ends_lines: bool,
    /// Of its last message that came with the status 0.
    first_word: String,
    used_words_of_rejection: bool,
}

impl CheckerWorker {
    fn folder(&mut self) -> io::Result<&Path> {
        let folder = match &mut self.files {
            Some(folder) => folder,
            none => none.insert(TempFolder::new("checker")?),
        };
        Ok(folder.path())
    }

    /// The worker for one of the checker's programs, which may use the folder.
    pub fn program(&mut self, number: usize) -> &mut Worker {
        let worker = self.programs.nth(number);
        self.files.iter().for_each(|it| worker.share(it.path()));
        worker
    }

    /// Writes files by their names, and gives their paths.
    fn write_all<'a>(
        &mut self,
        files: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<Vec<String>, Error> {
        let paths: io::Result<_> = files.map(|(name, text)| self.write(name, text)).collect();
        paths.map_err(|error| Error::Harness(format!("cannot write the checker's files: {error}")))
    }

    /// Gives the file's path.
    fn write(&mut self, name: &str, text: &str) -> io::Result<String> {
        let (path, mut options) = (self.folder()?.join(name), File::options());
        // Emptying the file first would make ext4 write it to the disk each time.
        let mut file = options
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)?;
        file.write_all(text.as_bytes())?;
        file.set_len(text.len() as u64)?;
        Ok(path.to_string_lossy().into_owned())
    }
}
