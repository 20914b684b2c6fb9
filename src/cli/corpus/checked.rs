//! The corpus that `replay` and `export` read, with every case checked.

use std::path::{Path, PathBuf};

use super::DEFAULT_DIR;
use super::trusted::TrustedArg;
use crate::cli::{Exit, Failure, console, progress};
use crate::corpus::{Store, builtin_contents};
use crate::jobs::curate::{Flaw, Right, SoundCase, sound_cases, unchecked};
use crate::task::Task;

#[derive(clap::Args)]
pub(super) struct CorpusArgs {
    /// The corpus [default: ./corpus if it exists, or else the built-in one]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    pub trusted: TrustedArg,
}

/// One problem's kept cases.
pub(super) struct CheckedCorpus {
    /// Where they are, for messages.
    pub place: String,
    pub sound: Vec<SoundCase>,
    /// The status for each other case, which has been named on standard error.
    pub flawed: Vec<Exit>,
}

impl CorpusArgs {
    /// `None` stands for the built-in corpus.
    pub fn dir(&self) -> Option<&Path> {
        let default = Some(Path::new(DEFAULT_DIR)).filter(|dir| dir.is_dir());
        self.dir.as_deref().or(default)
    }

    /// Whether there is a corpus to [`check`](Self::check), or the user has said that there is.
    pub fn has_cases_of(&self, task: &dyn Task) -> Result<bool, Failure> {
        let name = &task.facts().corpus_name;
        Ok(match self.dir() {
            Some(dir) => self.dir.is_some() || Store::new(dir, name).folder().is_dir(),
            None => !builtin_contents(name)?.is_empty(),
        })
    }

    pub fn check(&self, task: &dyn Task) -> Result<CheckedCorpus, Failure> {
        let name = &task.facts().corpus_name;
        let (place, contents) = match self.dir() {
            None => ("the built-in corpus".to_owned(), builtin_contents(name)?),
            Some(dir) => {
                dir.read_dir()
                    .map_err(|error| Failure::cannot("read", dir, error))?;
                let store = Store::new(dir, name);
                let (place, contents) = (store.folder().display().to_string(), store.read()?);
                for stray in store.strays() {
                    console::note(&format!(
                        "in {place}, {stray} is ignored: a case is NAME.in, and its answer NAME.ans"
                    ));
                }
                (place, contents)
            }
        };
        if contents.is_empty() {
            return Err(Failure::new(format!(
                "{place} holds no cases of {name}; `gridcheck corpus build` and `add` keep some"
            )));
        }
        let mut flawed = Vec::new();
        let complain = |flaw| {
            console::error(&format!("in {place}, {flaw}"));
            flawed.push(match flaw {
                Flaw::WrongAnswer { .. } => Exit::Found,
                _ => Exit::NotDone,
            });
        };
        let trusted = self.trusted.file.as_deref();
        let trusted = trusted
            .map(|file| Right::of(task, Some(file)))
            .transpose()?;
        let sound = progress::watch(&place, Some(contents.cases.len() as u64), |progress| {
            sound_cases(task, trusted.as_ref(), contents, progress, complain)
        })?;
        console::notes(unchecked(&sound));
        Ok(CheckedCorpus {
            place,
            sound,
            flawed,
        })
    }
}
