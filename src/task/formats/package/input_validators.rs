//! A package's input validators. An input is valid if they all exit with 42.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use super::programs::is_supported;
use super::test_data::{Arguments, Group, InputArguments, Test, TestData};
use crate::engine::Error;
use crate::runner::{End, Entry, Limits, Start, TempFolder};
use crate::task::checker::ACCEPTS;
use crate::task::program::{OwnBuilder, OwnProgram, WorkerPool, in_parallel, name_of, read_text};
use crate::task::validity::{Objection, Validator};
use crate::task::{FormatDefect, Occasion, Role, Title};

/// The format gives an input validator no limit. A mere variation gets only the usual time.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct InputValidators {
    programs: Vec<(PathBuf, OwnProgram)>,
    arguments: Arguments<InputArguments>,
    groups: Vec<Group>,
}

/// Builds a validator of either kind, or says by name why it cannot be run.
pub(super) fn build_validator(
    role: Role,
    path: &Path,
    own: &OwnBuilder,
) -> Result<OwnProgram, Error> {
    let title = Title::Program(role, name_of(path));
    if path.extension().is_some_and(|it| it == "ctd") {
        let script = own.builder.additions.with_constants(&read_text(path)?);
        let python = translated(&script, title)?;
        let built = own
            .builder
            .build_text(&path.with_extension("py"), &python, &Entry::Program);
        return OwnProgram::new(role, path, built, own.limits);
    }
    if !is_supported(path) {
        return Err(FormatDefect::UnsupportedValidator(title).into());
    }
    own.build_packaged(role, path)
}

/// A Checktestdata script as a Python program.
fn translated(script: &str, title: Title) -> Result<String, Error> {
    let harness = |error| Error::Harness(format!("cannot run pyctd for {title}: {error}"));
    let folder = TempFolder::new("ctd").map_err(harness)?;
    let [source, target] = ["validator.ctd", "validator.py"].map(|name| folder.path().join(name));
    fs::write(&source, script).map_err(harness)?;
    let mut command = Command::new("pyctd");
    command.arg(&source).arg("--convert").arg(&target);
    let output = match command.stdin(Stdio::null()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Err(FormatDefect::NoTranslator(title).into());
        }
        output => output.map_err(harness)?,
    };
    match fs::read_to_string(&target) {
        Ok(python) if !python.is_empty() => Ok(python),
        _ => {
            let said = [output.stderr, output.stdout].concat();
            Err(FormatDefect::NotTranslated(title, String::from_utf8_lossy(&said).into()).into())
        }
    }
}

impl InputValidators {
    pub fn build(
        paths: &[PathBuf],
        data: &TestData,
        tests: &[Test],
        own: &OwnBuilder,
    ) -> Result<Self, Error> {
        let build = |path: &PathBuf| {
            Ok((
                path.clone(),
                build_validator(Role::InputValidator, path, own)?,
            ))
        };
        let programs = in_parallel(paths, build)?;
        Ok(Self {
            programs,
            arguments: data.arguments(tests, |group| group.input_arguments.clone()),
            groups: data.groups.clone(),
        })
    }

    /// The last secret group that accepts `input` and can take another test.
    pub fn home_of(&self, input: &str) -> Result<Option<PathBuf>, Error> {
        let workers = &mut WorkerPool::default();
        for group in self
            .groups
            .iter()
            .rev()
            .filter(|it| it.is_secret() && it.folder.is_some())
        {
            if self
                .ask(
                    workers,
                    input,
                    &group.input_arguments,
                    Start::Fresh,
                    PATIENCE,
                )?
                .is_none()
            {
                return Ok(group.folder.clone());
            }
        }
        Ok(None)
    }

    fn ask(
        &self,
        workers: &mut WorkerPool,
        input: &str,
        arguments: &InputArguments,
        start: Start,
        least_time: Duration,
    ) -> Result<Objection, Error> {
        for (number, (path, program)) in self.programs.iter().enumerate() {
            let is_script = path.extension().is_some_and(|it| it == "ctd");
            let is_named =
                |name: &String| [path.file_name(), path.file_stem()].contains(&Some(name.as_ref()));
            let own = arguments
                .iter()
                .filter(|(name, _)| !is_script && name.as_ref().is_none_or(is_named));
            let own = Vec::from_iter(own.flat_map(|(_, words)| words).map(String::as_str));
            let usual = program.program.allowed(&program.limits);
            let limits = Limits {
                cpu: usual.cpu.max(least_time),
                ..usual
            };
            let run = program.run_allowed(&limits, workers.nth(number), input, &own, start)?;
            let name = || name_of(path);
            let objection = match run.end {
                End::Exit(ACCEPTS) => continue,
                End::Exit(0) => format!("{} exited with 0, and only {ACCEPTS} means valid", name()),
                End::Exit(_) | End::Signal(_) => {
                    format!("{}: {}", name(), OwnProgram::message(&run))
                }
                _ => return Err(program.failure(&run, Occasion::Input(input.to_owned(), None))),
            };
            return Ok(Some(objection));
        }
        Ok(None)
    }
}

impl Validator for Arc<InputValidators> {
    fn title(&self) -> Title {
        match &self.programs[..] {
            [(_, only)] => only.title.clone(),
            _ => Title::InputValidators,
        }
    }

    fn programs(&self) -> Vec<&OwnProgram> {
        self.programs.iter().map(|(_, program)| program).collect()
    }

    /// If a warm process refuses, a fresh one has the last word.
    fn objection(
        &self,
        workers: &mut WorkerPool,
        input: &str,
        start: Start,
    ) -> Result<Objection, Error> {
        let mut ask = |start| {
            self.arguments.objection(input, |arguments| {
                self.ask(workers, input, arguments, start, PATIENCE)
            })
        };
        let objection = ask(start)?;
        if objection.is_none() || start == Start::Fresh {
            return Ok(objection);
        }
        let fresh = ask(Start::Fresh)?;
        if fresh.is_none() {
            self.programs()
                .iter()
                .for_each(|own| own.program.stop_running_warm());
        }
        Ok(fresh)
    }

    fn admits(&self, workers: &mut WorkerPool, input: &str) -> Result<bool, Error> {
        match self.arguments.objection(input, |arguments| {
            self.ask(workers, input, arguments, Start::Warm, Duration::ZERO)
        }) {
            // One that believes a huge count may run out of time or memory.
            Err(Error::Problem(_)) => Ok(false),
            objection => Ok(objection?.is_none()),
        }
    }

    fn status_of_valid(&self) -> i32 {
        ACCEPTS
    }
}
