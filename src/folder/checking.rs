//! Decides whether an input is valid, and whether an answer is right.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempDir;

use super::tool::{Tool, on_input, quoted};
use crate::engine::Error;
use crate::runner::{End, Run, Start, Worker};

/// What `assert` ends a C or C++ program with.
const SIGABRT: i32 = 6;
/// testlib's wrong answer, presentation error, extra output and early end of output.
const REJECTIONS: [i32; 4] = [1, 2, 4, 8];
/// An uncaught exception also exits with 1, and is known by these in the error output.
const CRASH_SIGNS: [&str; 3] = [
    "Traceback (most recent call last)",
    "Exception in thread",
    "\n    at ",
];

/// Why something was refused, or `None` if it was accepted.
pub(super) type Objection = Option<String>;

/// What a validator's run on `input` means.
pub(super) fn validity(validator: &Tool, run: &Run, input: &str) -> Result<Objection, Error> {
    match run.end {
        End::Exit(0) => Ok(None),
        End::Exit(_) | End::Signal(SIGABRT) => Ok(Some(message(run))),
        _ => Err(validator.failure(run, &on_input(input))),
    }
}

fn message(run: &Run) -> String {
    let stdout = String::from_utf8_lossy(&run.stdout);
    let said = [run.stderr.trim(), stdout.trim()].into_iter();
    let said = said.into_iter().find(|text| !text.is_empty());
    said.map_or_else(|| format!("it {}", run.end), str::to_owned)
}

/// One thread's checker, with the folder for the three files that it reads.
#[derive(Default)]
pub(super) struct CheckerWorker {
    worker: Worker,
    files: Option<TempDir>,
}

impl CheckerWorker {
    /// Runs `checker INPUT OUTPUT ANSWER`, as testlib has it.
    pub fn check(
        &mut self,
        checker: &Tool,
        [input, actual, expected]: [&str; 3],
        start: Start,
    ) -> Result<Objection, Error> {
        let files = [
            ("input", input.to_owned()),
            ("output", without_trailing_space(actual)),
            ("answer", without_trailing_space(expected)),
        ];
        let paths = files.iter().map(|(name, text)| self.write(name, text));
        let paths: Vec<String> = paths.collect::<io::Result<_>>().map_err(|error| {
            Error::Harness(format!("cannot write the checker's files: {error}"))
        })?;
        let args: Vec<&str> = paths.iter().map(String::as_str).collect();
        let run = checker.run(&mut self.worker, "", &args, start)?;
        let crashed = CRASH_SIGNS.iter().any(|sign| run.stderr.contains(sign));
        match run.end {
            End::Exit(0) => Ok(None),
            End::Exit(code) if REJECTIONS.contains(&code) && !crashed => Ok(Some(message(&run))),
            _ => {
                let occasion = format!("{}\nand this output:\n{}", on_input(input), quoted(actual));
                Err(checker.failure(&run, &occasion))
            }
        }
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<String> {
        let folder = match &mut self.files {
            Some(folder) => folder,
            none => none.insert(TempDir::with_prefix("gridcheck-checker-")?),
        };
        let path = folder.path().join(name);
        overwrite(&path, text)?;
        Ok(path.to_string_lossy().into_owned())
    }
}

/// An answer as testcase-ac hands it to a checker, some of which read line ends strictly.
fn without_trailing_space(answer: &str) -> String {
    let lines: Vec<&str> = answer.lines().map(str::trim_ascii_end).collect();
    lines.join("\n")
}

/// Emptying the file first would make ext4 write it to the disk each time.
fn overwrite(path: &Path, text: &str) -> io::Result<()> {
    let mut options = File::options();
    let mut file = options
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)
}

/// Whether two answers have the same tokens. Numbers may differ by `tolerance`, absolute or
/// relative, unless both are written as integers.
pub(super) fn same_tokens(expected: &str, actual: &str, tolerance: Option<f64>) -> bool {
    let is_close = |expected: &str, actual: &str| {
        let is_integer = |token: &str| !token.contains(['.', 'e', 'E']);
        let real = |token: &str| token.parse().ok().filter(|real: &f64| real.is_finite());
        let (tolerance, wanted, got) = (tolerance?, real(expected)?, real(actual)?);
        let are_integers = is_integer(expected) && is_integer(actual);
        Some(!are_integers && (wanted - got).abs() <= tolerance * wanted.abs().max(1.0))
    };
    let mut actual = actual.split_ascii_whitespace();
    expected.split_ascii_whitespace().all(|expected| {
        actual
            .next()
            .is_some_and(|actual| expected == actual || is_close(expected, actual) == Some(true))
    }) && actual.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_does_not_count_but_every_token_does() {
        assert!(same_tokens("1 2\n3", " 1\r\n2 3 \n\n", None));
        for actual in ["1 2", "1 2 3 4", "1 23", "1 2 3.0", ""] {
            assert!(!same_tokens("1 2 3", actual, None), "{actual}");
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_reals() {
        let same = |expected, actual| same_tokens(expected, actual, Some(1e-6));
        assert!(
            same("x 0.0", "x -0.0000009") && same("5000000.0", "5.000004e6") && same("3", "3.0")
        );
        assert!(!same("0.0", "0.000002") && !same("5000000.0", "5000006"));
        assert!(!same("1.0", "nan") && !same("1.0", "inf") && !same("x 1.0", "y 1.0"));
        assert!(!same("1000000007", "1000000008"));
    }
}
