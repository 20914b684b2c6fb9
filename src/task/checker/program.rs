//! A checker that is a program, called as testlib has it.

use super::{Checker, CheckerWorker, Ruling, real};
use crate::engine::Error;
use crate::runner::{End, Run, Start, crash};
use crate::task::Occasion;
use crate::task::program::OwnProgram;
use crate::task::validity::Objection;

/// testlib's wrong answer, presentation error, extra output and early end of output.
pub(super) const REJECTIONS: [i32; 4] = [1, 2, 4, 8];

/// What a checker says of a wrong answer, in lower case.
const WORDS_OF_REJECTION: [&str; 5] = [
    "wa",
    "wrong",
    "incorrect",
    "presentation error",
    "partially correct",
];

/// What `quitp` exits with.
const POINTS: i32 = 7;

impl Checker for OwnProgram {
    /// Some checkers insist on a final line end, and others on there being none. So an answer is right
    /// if it is accepted in either form. If not, the form that suits the expected answer tells why.
    fn rule(
        &self,
        worker: &mut CheckerWorker,
        texts @ [input, _, expected]: [&str; 3],
        start: Start,
    ) -> Result<Ruling, Error> {
        let usual = worker.ends_lines;
        let verdict = worker.ask(self, texts, usual, start);
        if !matches!(verdict, Ok(Some(_)) | Err(Error::Problem(_))) {
            return verdict.map(Ruling::from);
        }
        let other = worker.ask(self, texts, !usual, start);
        let mut accepts_expected = |form| {
            matches!(
                worker.ask(self, [input, expected, expected], form, start),
                Ok(None)
            )
        };
        if matches!(other, Ok(None))
            || (other.as_ref().ok() != verdict.as_ref().ok()
                && !accepts_expected(usual)
                && accepts_expected(!usual))
        {
            worker.ends_lines = !usual;
            return other.map(Ruling::from);
        }
        verdict.map(Ruling::from)
    }

    fn programs(&self) -> Vec<&OwnProgram> {
        vec![self]
    }
}

impl CheckerWorker {
    /// Runs `checker INPUT OUTPUT ANSWER`.
    fn run(
        &mut self,
        checker: &OwnProgram,
        [input, actual, expected]: [&str; 3],
        ends_lines: bool,
        start: Start,
    ) -> Result<Run, Error> {
        let end = if ends_lines { "\n" } else { "" };
        let files = [
            ("input", input.to_owned()),
            ("output", without_trailing_space(actual) + end),
            ("answer", without_trailing_space(expected) + end),
        ];
        let paths = self.write_all(files.iter().map(|(name, text)| (*name, &**text)))?;
        let args: Vec<&str> = paths.iter().map(String::as_str).collect();
        checker.run(self.program(0), "", &args, start)
    }

    fn ask(
        &mut self,
        checker: &OwnProgram,
        texts @ [input, actual, expected]: [&str; 3],
        ends_lines: bool,
        start: Start,
    ) -> Result<Objection, Error> {
        let run = self.run(checker, texts, ends_lines, start)?;
        let (message, crashed) = (
            OwnProgram::message(&run),
            crash::shows_uncaught_exception(&run.stderr, checker.program.crash_sign()),
        );
        // Only what the expected answer gets tells what full credit is.
        if let Some(own) = credit(&run) {
            let full = self.run(checker, [input, expected, expected], ends_lines, start)?;
            let is_full = credit(&full).is_some_and(|full| own >= full - 1e-9 * full.abs());
            return Ok((!is_full).then_some(message));
        }
        match run.end {
            End::Exit(0) => {
                let said = [&*run.stderr, &String::from_utf8_lossy(&run.stdout)].map(str::to_owned);
                let rejection = said.iter().find(|said| rejects_in_words(said));
                // Words that it also says of the expected answer are no verdict.
                let rejects = rejection.is_some()
                    && actual != expected
                    && self
                        .ask(checker, [input, expected, expected], ends_lines, start)?
                        .is_none()
                    && !self.used_words_of_rejection;
                let all = said.concat();
                let letters = all
                    .trim_start()
                    .chars()
                    .take_while(|letter| letter.is_alphabetic());
                self.first_word = letters.take(40).collect();
                self.used_words_of_rejection = rejection.is_some();
                Ok(rejection.filter(|_| rejects).cloned())
            }
            End::Exit(code) if REJECTIONS.contains(&code) && !crashed => Ok(Some(message)),
            _ => {
                let (input, output) = (input.to_owned(), actual.to_owned());
                Err(checker.failure(&run, Occasion::Output { input, output }))
            }
        }
    }
}

/// The number that testlib's `quitp` or `_pc` gives an answer. The latter exits with it, or with 50 more.
fn credit(run: &Run) -> Option<f64> {
    let said = run.stderr.trim_start();
    let number = match run.end {
        End::Exit(_) if said.starts_with("partially correct (") => said.split(['(', ')']).nth(1),
        End::Exit(POINTS) => said.split_whitespace().find(|&word| word != "points"),
        _ => None,
    };
    real(number?)
}

fn rejects_in_words(said: &str) -> bool {
    let said = said.trim_start().to_lowercase();
    let mut rests = WORDS_OF_REJECTION
        .iter()
        .filter_map(|words| said.strip_prefix(words));
    rests.any(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// An answer as testcase-ac hands it to a checker, some of which read line ends strictly.
fn without_trailing_space(answer: &str) -> String {
    let lines: Vec<&str> = answer.lines().map(str::trim_ascii_end).collect();
    lines.join("\n")
}
