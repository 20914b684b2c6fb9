//! A package's own output validators. They exit with 42 on a right answer and 43 on a wrong one.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::input_validators::{ACCEPTS, build_validator};
use super::test_data::Arguments;
use crate::engine::Error;
use crate::runner::{Builder, End, Limits, Start};
use crate::task::parts::{
    Checker, CheckerWorker, Objection, OwnProgram, Part, in_parallel, on_input, read_text,
};
use crate::text::quoted;

const REJECTS: i32 = 43;
const MESSAGES: [&str; 3] = ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"];

pub(super) struct OutputValidators {
    programs: Vec<OwnProgram>,
    arguments: Arguments<Vec<String>>,
}

impl OutputValidators {
    pub fn build(
        paths: &[PathBuf],
        arguments: Arguments<Vec<String>>,
        builder: &Builder,
        limits: Limits,
    ) -> Result<Self, Error> {
        let programs = in_parallel(paths, |path| {
            build_validator("output validator", path, builder, limits)
        })?;
        Ok(Self {
            programs,
            arguments,
        })
    }

    /// Runs `validator INPUT ANSWER FEEDBACK/ ARGUMENTS < OUTPUT`.
    fn ask(
        &self,
        worker: &mut CheckerWorker,
        [input, actual, expected]: [&str; 3],
        arguments: &[String],
        start: Start,
    ) -> Result<Objection, Error> {
        let output = as_printed(actual);
        for (number, program) in self.programs.iter().enumerate() {
            let paths = prepare(worker, input, expected).map_err(|error| {
                Error::Harness(format!(
                    "cannot write the output validator's files: {error}"
                ))
            })?;
            let args = Vec::from_iter(paths.iter().chain(arguments).map(String::as_str));
            let mut run = program.run(worker.crew.nth(number), &output, &args, start)?;
            if run.start == Start::Warm && !matches!(run.end, End::Exit(ACCEPTS | REJECTS)) {
                run = program.run(worker.crew.nth(number), &output, &args, Start::Fresh)?;
            }
            match run.end {
                End::Exit(ACCEPTS) => {}
                End::Exit(REJECTS) => {
                    let printed = [
                        run.stderr,
                        String::from_utf8_lossy(&run.stdout).into_owned(),
                    ];
                    let written = MESSAGES
                        .iter()
                        .filter_map(|name| read_text(&Path::new(&paths[2]).join(name)).ok());
                    let said = written.chain(printed).find(|said| !said.trim().is_empty());
                    return Ok(Some(said.unwrap_or_default().trim().to_owned()));
                }
                _ => {
                    let occasion =
                        format!("{}\nand this output:\n{}", on_input(input), quoted(actual));
                    return Err(program.failure(&run, &occasion));
                }
            }
        }
        Ok(None)
    }
}

fn as_printed(answer: &str) -> String {
    if answer.is_empty() {
        String::new()
    } else {
        format!("{answer}\n")
    }
}

/// The input's file, the answer's file and an empty folder for feedback.
fn prepare(worker: &mut CheckerWorker, input: &str, expected: &str) -> io::Result<[String; 3]> {
    let feedback = worker.folder()?.join("feedback");
    fs::create_dir_all(&feedback)?;
    for entry in fs::read_dir(&feedback)? {
        let path = entry?.path();
        fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
    }
    Ok([
        worker.write("test.in", input)?,
        worker.write("test.ans", &as_printed(expected))?,
        format!("{}/", feedback.display()),
    ])
}

impl Part for OutputValidators {
    fn title(&self) -> &str {
        &self.programs[0].title
    }

    fn program(&self) -> Option<&OwnProgram> {
        self.programs.first()
    }

    fn programs(&self) -> Vec<&OwnProgram> {
        self.programs.iter().collect()
    }
}

impl Checker for OutputValidators {
    fn objection(
        &self,
        worker: &mut CheckerWorker,
        texts: [&str; 3],
        start: Start,
    ) -> Result<Objection, Error> {
        self.arguments.objection(texts[0], |arguments| {
            self.ask(worker, texts, arguments, start)
        })
    }

    fn status_of_wrong(&self) -> i32 {
        REJECTS
    }
}
