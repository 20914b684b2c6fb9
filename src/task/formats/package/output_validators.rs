//! A package's own output validators. They exit with 42 on a right answer and 43 on a wrong one.

use std::path::PathBuf;

use super::input_validators::build_validator;
use super::test_data::Arguments;
use crate::engine::Error;
use crate::runner::{End, Start};
use crate::task::checker::{ACCEPTS, Checker, CheckerWorker, REJECTS, Ruling};
use crate::task::program::{OwnBuilder, OwnProgram, in_parallel};
use crate::task::validity::Objection;
use crate::task::{Occasion, Role};

pub(super) struct OutputValidators {
    programs: Vec<OwnProgram>,
    arguments: Arguments<Vec<String>>,
}

impl OutputValidators {
    pub fn build(
        paths: &[PathBuf],
        arguments: Arguments<Vec<String>>,
        own: &OwnBuilder,
    ) -> Result<Self, Error> {
        let programs = in_parallel(paths, |path| {
            build_validator(Role::OutputValidator, path, own)
        })?;
        Ok(Self {
            programs,
            arguments,
        })
    }

    /// What the last of them writes in `judgemessage.txt`.
    pub fn judge_message(&self, texts: [&str; 3]) -> Result<String, Error> {
        let worker = &mut CheckerWorker::default();
        self.rule(worker, texts, Start::Fresh)?;
        Ok(worker.judge_message())
    }

    /// Runs `validator INPUT ANSWER FEEDBACK/ ARGUMENTS < OUTPUT`.
    fn ask(
        &self,
        worker: &mut CheckerWorker,
        [input, actual, expected]: [&str; 3],
        arguments: &[String],
        start: Start,
    ) -> Result<Objection, Error> {
        for (number, program) in self.programs.iter().enumerate() {
            let paths = worker.prepare_feedback(input, expected)?;
            let args = Vec::from_iter(paths.iter().chain(arguments).map(String::as_str));
            let mut run = program.run(worker.program(number), actual, &args, start)?;
            if run.start == Start::Warm && !matches!(run.end, End::Exit(ACCEPTS | REJECTS)) {
                run = program.run(worker.program(number), actual, &args, Start::Fresh)?;
            }
            match run.end {
                End::Exit(ACCEPTS) => {}
                End::Exit(REJECTS) => return Ok(Some(worker.objection_of(&run))),
                _ => {
                    let (input, output) = (input.to_owned(), actual.to_owned());
                    return Err(program.failure(&run, Occasion::Output { input, output }));
                }
            }
        }
        Ok(None)
    }
}

impl Checker for OutputValidators {
    fn rule(
        &self,
        worker: &mut CheckerWorker,
        texts: [&str; 3],
        start: Start,
    ) -> Result<Ruling, Error> {
        let ask = |arguments: &Vec<String>| self.ask(worker, texts, arguments, start);
        self.arguments.objection(texts[0], ask).map(Ruling::from)
    }

    fn programs(&self) -> Vec<&OwnProgram> {
        self.programs.iter().collect()
    }

    fn status_of_wrong(&self) -> i32 {
        REJECTS
    }
}
