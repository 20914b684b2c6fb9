//! The space that pasting leaves in a case: at the ends of its lines, and after the last one.

use super::{Parts, with_line_end};
use crate::engine::{Error, Oracle};

/// Where `input` first has such space.
pub(super) fn stray_space(input: &str) -> Option<String> {
    let padded = input.lines().position(|line| line.trim_end() != line);
    match padded {
        Some(line) => Some(format!("a space at the end of line {}", line + 1)),
        None => input
            .ends_with("\n\n")
            .then(|| "an empty last line".to_owned()),
    }
}

impl Parts {
    /// The case called `name` without that space, and a note, if only then it is valid.
    pub fn cleaned(&self, name: &str, input: &str) -> Result<Option<(String, String)>, Error> {
        let Some(stray) = stray_space(input) else {
            return Ok(None);
        };
        let workers = &mut self.worker()?;
        if self.passes_validator(workers, &self.as_given(input.to_owned()))? {
            return Ok(None);
        }
        let lines = Vec::from_iter(input.trim_end().lines().map(str::trim_end));
        let clean = with_line_end(lines.join("\n"));
        let note = format!(
            "{name} has {stray}, which the validator refuses, so it was used without such space"
        );
        Ok(self
            .passes_validator(workers, &clean)?
            .then_some((clean, note)))
    }
}
