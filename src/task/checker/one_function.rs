//! A checker or an interactor that is one function in Python. `one_function.py` makes a program of it.

use std::path::Path;
use std::sync::Arc;

use super::{Checker, CheckerWorker, Ruling};
use crate::engine::Error;
use crate::runner::{End, Entry, Start};
use crate::task::program::{OwnBuilder, OwnProgram, read_text};
use crate::task::{Occasion, Role};
use crate::text::regex::{pattern, regex};

const CALLER: &str = include_str!("one_function.py");
const WRONG: i32 = 2;
const NEEDS_ANSWER: i32 = 5;

/// The names of the parameters of the top-level `function`. A file that takes its own arguments and
/// gives its own verdict is a program, whatever it defines.
fn parameters_of(function: &str, path: &Path, source: &str) -> Option<Vec<String>> {
    let is_python = path.extension().is_some_and(|it| it == "py" || it == "py3");
    let code = regex!(r"(?m)(?:^|\s)#.*$").replace_all(source, "");
    let is_program = regex!(r"\b(?:argv|argparse|fileinput)\b").is_match(&code)
        && regex!(r"(?i)(?:exit|quit|print|write)\s*\(").is_match(&code);
    let definition = pattern(&format!(r"(?m)^def\s+{function}\s*\(([^)]*)\)"));
    let list = definition
        .captures(&code)
        .filter(|_| is_python && !is_program)?;
    let list = regex!(r"\[[^\]]*\]").replace_all(&list[1], "").into_owned();
    let names = list.split(',').filter_map(|it| regex!(r"\w+").find(it));
    Some(names.map(|it| it.as_str().to_owned()).collect())
}

/// `source` with `call` at its end. Its lines keep their numbers, and its own tests do not run.
fn with_caller(source: &str, call: &str) -> String {
    let source = regex!(r#"__name__\s*==\s*["']__main__["']"#).replace_all(source, "False");
    format!("{source}\n\n{CALLER}\n\n{call}\n")
}

/// The program that is called as `checker INPUT OUTPUT [ANSWER]`, if the file defines `check`.
pub(crate) fn program_of_check(path: &Path) -> Option<String> {
    let source = read_text(path).ok()?;
    let has_answer = parameters_of("check", path, &source)?.len() >= 3;
    has_answer.then(|| with_caller(&source, "_gridcheck_check(check)"))
}

/// The same for `interactor INPUT OUTPUT`, if the file defines `interact`.
pub(super) fn program_of_interact(path: &Path) -> Option<String> {
    let source = read_text(path).ok()?;
    parameters_of("interact", path, &source)?;
    Some(with_caller(&source, "_gridcheck_interact(interact)"))
}

/// The checker in the file at `path`: a function, or else a program.
pub(in crate::task) fn build_checker(
    own: &OwnBuilder,
    path: &Path,
) -> Result<Arc<dyn Checker>, Error> {
    Ok(match program_of_check(path) {
        Some(text) => Arc::new(Check(own.build_text(
            Role::Checker,
            path,
            &text,
            &Entry::Program,
        )?)),
        None => Arc::new(own.build(Role::Checker, path, &Entry::Program)?),
    })
}

struct Check(OwnProgram);

impl Check {
    /// `texts` may lack the answer. `None` if it cannot do without.
    fn ask(
        &self,
        worker: &mut CheckerWorker,
        texts: &[&str],
        start: Start,
    ) -> Result<Option<Ruling>, Error> {
        let paths = worker.write_all(
            ["input", "output", "answer"]
                .into_iter()
                .zip(texts.iter().copied()),
        )?;
        let args = Vec::from_iter(paths.iter().map(String::as_str));
        let run = self.0.run(worker.program(0), "", &args, start)?;
        match run.end {
            End::Exit(0) => Ok(Some(Ruling::Right)),
            End::Exit(WRONG) => Ok(Some(Ruling::Wrong(
                String::from_utf8_lossy(&run.stdout).trim().to_owned(),
            ))),
            End::Exit(NEEDS_ANSWER) if texts.len() < 3 => Ok(None),
            _ => {
                let (input, output) = (texts[0].to_owned(), texts[1].to_owned());
                Err(self.0.failure(&run, Occasion::Output { input, output }))
            }
        }
    }
}

impl Checker for Check {
    fn rule(
        &self,
        worker: &mut CheckerWorker,
        texts: [&str; 3],
        start: Start,
    ) -> Result<Ruling, Error> {
        Ok(self
            .ask(worker, &texts, start)?
            .expect("it was given an answer"))
    }

    fn rule_alone(
        &self,
        worker: &mut CheckerWorker,
        texts: [&str; 2],
        start: Start,
    ) -> Result<Option<Ruling>, Error> {
        self.ask(worker, &texts, start)
    }

    fn is_function(&self) -> bool {
        true
    }

    fn programs(&self) -> Vec<&OwnProgram> {
        vec![&self.0]
    }
}
