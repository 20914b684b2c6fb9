//! Reads an input from a file or from standard input.

use std::fs::File;
use std::io::{IsTerminal, Read};
use std::path::Path;

use super::{Failure, console};
use crate::problems::{BuiltinId, with_builtin};
use crate::text::{self, MOST_BYTES};
use crate::{ParseError, Problem};

/// A longer text is not tried as the other problems' input, so that its refusal comes at once.
const WORTH_GUESSING: usize = 20_000;

/// The bytes of one input.
pub(super) struct Input {
    /// The path, or `standard input`.
    pub name: String,
    /// At most one byte over the limit, which [`text`](Self::text) then refuses.
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads `file`, or standard input for `None` and `-`. It stops at the limit, so an endless
    /// pipe costs no more than a large file.
    pub fn read(file: Option<&Path>) -> Result<Self, Failure> {
        Self::read_up_to(file, MOST_BYTES as u64)
    }

    /// The same with another limit, for a caller that checks the length itself.
    pub fn read_up_to(file: Option<&Path>, most_bytes: u64) -> Result<Self, Failure> {
        let mut bytes = Vec::new();
        let mut fill = |from: &mut dyn Read| from.take(most_bytes + 1).read_to_end(&mut bytes);
        let (name, filled) = match file.filter(|&path| path != Path::new("-")) {
            Some(path) => (path, File::open(path).and_then(|mut file| fill(&mut file))),
            None => {
                if std::io::stdin().is_terminal() {
                    console::note("paste the input, then press Ctrl-D on an empty line");
                }
                (Path::new("standard input"), fill(&mut std::io::stdin()))
            }
        };
        filled.map_err(|error| Failure::cannot("read", name, error))?;
        let name = name.display().to_string().replace('\n', "\\n");
        Ok(Self { name, bytes })
    }

    pub fn text(&self) -> Result<String, ParseError> {
        if self.bytes.len() > MOST_BYTES {
            return Err(text::too_large());
        }
        text::decode(&self.bytes)
    }

    /// The case that it holds, with all five rooms for distancing.
    pub fn case<P: Problem>(&self, problem: &P) -> Result<P::Case, Failure> {
        self.parse(&problem.name(), |text| problem.parse(text))
    }

    /// What `parse` makes of it, as an input of the problem called `problem`. A failure names the
    /// input, shows the line, and says so if this is another problem's input.
    pub fn parse<T>(
        &self,
        problem: &str,
        parse: impl FnOnce(&str) -> Result<T, ParseError>,
    ) -> Result<T, Failure> {
        let text = self.text().map_err(|error| self.refusal(&error))?;
        parse(&text).map_err(|error| {
            let mut failure = self.refusal(&error);
            let fits = |id: &&BuiltinId| {
                id.about().name != problem
                    && with_builtin!(**id, |other| other.parse(&text).is_ok())
            };
            if text.len() <= WORTH_GUESSING
                && let Some(other) = BuiltinId::ALL.iter().find(fits)
            {
                let other = other.about().name;
                failure.message += &format!("\nThis is an input of {other}, not of {problem}.");
            }
            failure
        })
    }

    pub fn refusal(&self, error: &ParseError) -> Failure {
        Failure::new(format!("{}: {}", self.name, error.with_excerpt()))
    }
}
