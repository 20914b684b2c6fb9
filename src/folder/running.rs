//! Runs a folder's programs, one step at a time.

use super::checking::{CheckerWorker, Objection, same_tokens, validity};
use super::generator::argument;
use super::tool::{Tool, on_input, quoted};
use super::{Folder, name_of};
use crate::engine::{Error, Recorded};
use crate::runner::{Start, Worker};

/// One thread's processes.
#[derive(Default)]
pub(crate) struct Workers {
    validator: Worker,
    reference: Worker,
    generators: Vec<Worker>,
    checker: CheckerWorker,
    /// The last input that was vouched for, with its answer from a fresh process.
    pub(super) vouched: Option<(String, String)>,
}

impl Workers {
    pub(super) fn new(generators: usize) -> Self {
        Self {
            generators: (0..generators).map(|_| Worker::default()).collect(),
            ..Self::default()
        }
    }
}

impl Folder {
    pub fn has_validator(&self) -> bool {
        self.validator.is_some()
    }

    /// Why the validator refuses `input`. `None` if it accepts it, or if there is no validator.
    pub fn objection(&self, workers: &mut Workers, input: &str) -> Result<Objection, Error> {
        self.objection_from(Start::Warm, workers, input)
    }

    pub(super) fn objection_from(
        &self,
        start: Start,
        workers: &mut Workers,
        input: &str,
    ) -> Result<Objection, Error> {
        let Some(validator) = &self.validator else {
            return Ok(None);
        };
        let run = validator.run_to_succeed(&mut workers.validator, input, &[], start)?;
        validity(validator, &run, input)
    }

    /// Refuses an invalid case of the folder's own, which came from `origin`.
    pub(super) fn require_valid(
        &self,
        workers: &mut Workers,
        input: &str,
        origin: impl FnOnce() -> String,
    ) -> Result<(), Error> {
        let Some(why) = self.objection(workers, input)? else {
            return Ok(());
        };
        Err(Error::Problem(format!(
            "{} is invalid. The validator says:\n{}\n{}",
            origin(),
            quoted(&why),
            on_input(input)
        )))
    }

    pub(super) fn reference_tool(&self) -> Result<&Tool, Error> {
        let unbuilt = || Error::Harness("the folder was opened without its reference".to_owned());
        self.reference.as_ref().ok_or_else(unbuilt)
    }

    /// What the reference prints for `input`.
    pub fn answer(
        &self,
        workers: &mut Workers,
        input: &str,
        start: Start,
    ) -> Result<String, Error> {
        let reference = self.reference_tool()?;
        let run = reference.run_to_succeed(&mut workers.reference, input, &[], start)?;
        if !run.end.is_success() {
            return Err(reference.failure(&run, &self.on_case(input)));
        }
        Ok(String::from_utf8_lossy(run.stdout.trim_ascii_end()).into_owned())
    }

    /// "on sample_1.in", or else the input itself.
    pub(super) fn on_case(&self, input: &str) -> String {
        match self.fixed.iter().position(|fixed| fixed == input) {
            Some(at) => format!("on {}:\n{}", self.origins[at].name, quoted(input)),
            None => on_input(input),
        }
    }

    /// Why `actual` is wrong. The reason is empty without a checker.
    pub(super) fn rejection(
        &self,
        workers: &mut Workers,
        texts @ [_, actual, expected]: [&str; 3],
        start: Start,
    ) -> Result<Objection, Error> {
        match &self.checker {
            Some(checker) => workers.checker.check(checker, texts, start),
            None => Ok((!same_tokens(expected, actual, self.tolerance)).then(String::new)),
        }
    }

    /// The first fixed answer to `input` that `answer` does not match, with its file's name.
    pub(super) fn contradiction(
        &self,
        workers: &mut Workers,
        input: &str,
        answer: &str,
    ) -> Result<Option<&(String, String)>, Error> {
        let cases = self.fixed.iter().zip(&self.origins);
        let origins = cases.filter(|(fixed, _)| *fixed == input);
        for fixed in origins.filter_map(|(_, origin)| origin.answer.as_ref()) {
            let texts = [input, answer, &fixed.1];
            if self.rejection(workers, texts, Start::Warm)?.is_some() {
                return Ok(Some(fixed));
            }
        }
        Ok(None)
    }

    /// The generators' file names, which serve as the folder's families.
    pub fn families(&self) -> Vec<String> {
        let paths = self.generators.iter().map(|generator| &generator.path);
        paths.map(|path| name_of(path)).collect()
    }

    /// Case `number` of the generator at `family` in [`Self::families`].
    pub fn generate_from(
        &self,
        workers: &mut Workers,
        family: usize,
        seed: u64,
        number: u64,
    ) -> Result<String, Error> {
        let (generator, argument) = (&self.generators[family], argument(seed, number));
        let case = generator.generate(&mut workers.generators[family], &argument)?;
        self.require_valid(workers, &case, || {
            format!(
                "the case of {} for the seed {argument}",
                generator.tool.title
            )
        })?;
        Ok(case)
    }

    /// The generators take turns.
    pub(super) fn family_of(&self, number: u64) -> Option<usize> {
        let family = number.checked_rem(self.generators.len() as u64)?;
        Some(family as usize)
    }

    pub(super) fn recorded(
        &self,
        workers: &mut Workers,
        seed: u64,
        number: u64,
        values: Option<&[u64]>,
    ) -> Result<Option<Recorded<String>>, Error> {
        let Some(family) = self.family_of(number) else {
            return Ok(None);
        };
        let generator = &self.generators[family];
        let worker = &mut workers.generators[family];
        match generator.record(worker, &argument(seed, number), values)? {
            Some(recorded) if self.passes_validator(workers, &recorded.case)? => Ok(Some(recorded)),
            _ => Ok(None),
        }
    }

    /// Most trials are refused, so a refusal gets no second opinion here.
    pub(super) fn passes_validator(
        &self,
        workers: &mut Workers,
        input: &str,
    ) -> Result<bool, Error> {
        let Some(validator) = &self.validator else {
            return Ok(true);
        };
        let run = validator.run(&mut workers.validator, input, &[], Start::Warm)?;
        Ok(run.end.is_success())
    }
}
