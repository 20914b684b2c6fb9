//! A folder as an oracle.

use super::checking::{CheckerWorker, Objection, same_tokens, validity};
use super::generator::{Generator, argument};
use super::tool::{Tool, on_input, quoted};
use super::{Folder, name_of, shrink};
use crate::engine::{Counterexample, Error, Oracle, Recorded};
use crate::hunt::{Judge, Reading};
use crate::runner::{Entry, Limits, Start, Worker};
use crate::{Shrinking, Situations};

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
    fn family_of(&self, number: u64) -> Option<usize> {
        let family = number.checked_rem(self.generators.len() as u64)?;
        Some(family as usize)
    }

    fn recorded(
        &self,
        workers: &mut Workers,
        seed: u64,
        number: u64,
        values: Option<&[u64]>,
    ) -> Result<Option<Recorded<String>>, Error> {
        let Some(family) = self.family_of(number) else {
            return Ok(None);
        };
        let generator: &Generator = &self.generators[family];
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

impl Oracle for Folder {
    type Case = String;
    type Answer = String;
    type Worker = Workers;

    fn worker(&self) -> Result<Workers, Error> {
        let generators = self.generators.iter().map(|_| Worker::default());
        Ok(Workers {
            generators: generators.collect(),
            ..Workers::default()
        })
    }

    fn fixed(&self) -> &[String] {
        &self.fixed
    }

    fn case_at(&self, workers: &mut Workers, seed: u64, index: u64) -> Result<String, Error> {
        if let Some(number) = index.checked_sub(self.fixed.len() as u64) {
            return self.generate(workers, seed, number);
        }
        let (case, origin) = (&self.fixed[index as usize], &self.origins[index as usize]);
        self.require_valid(workers, case, || format!("the case of {}", origin.name))?;
        Ok(case.clone())
    }

    fn generate(&self, workers: &mut Workers, seed: u64, number: u64) -> Result<String, Error> {
        let family = self.family_of(number).ok_or_else(|| {
            Error::Problem("the folder has no generator, and its fixed cases ran out".to_owned())
        })?;
        self.generate_from(workers, family, seed, number)
    }

    fn reference(
        &self,
        workers: &mut Workers,
        case: &String,
        _: &mut Situations,
    ) -> Result<String, Error> {
        if let Some((_, answer)) = workers.vouched.as_ref().filter(|(input, _)| input == case) {
            return Ok(answer.clone());
        }
        let answer = self.answer(workers, case, Start::Warm)?;
        // Without its checker, a folder cannot tell another right answer from a wrong one.
        if self.checker.is_some() == self.layout.checker.is_some()
            && let Some((file, fixed)) = self.contradiction(workers, case, &answer)?
        {
            return Err(Error::Problem(format!(
                "{} disagrees with {file} {}\nIt printed:\n{}\nThe file has:\n{}{}",
                self.reference_tool()?.title,
                self.on_case(case),
                quoted(&answer),
                quoted(fixed),
                self.hint(fixed, &answer)
                    .map_or(String::new(), |hint| format!("\n{hint}"))
            )));
        }
        Ok(answer)
    }

    fn accepts(
        &self,
        workers: &mut Workers,
        case: &String,
        expected: &String,
        actual: &String,
    ) -> Result<bool, Error> {
        let texts = [case.as_str(), actual, expected];
        Ok(self.rejection(workers, texts, Start::Warm)?.is_none())
    }

    fn vouch(
        &self,
        workers: &mut Workers,
        failure: &Counterexample<String>,
    ) -> Result<bool, Error> {
        self.stands_by(workers, failure)
    }

    fn print(&self, case: &String) -> String {
        case.clone()
    }

    fn print_answer(&self, answer: &String) -> String {
        answer.clone()
    }

    fn size(&self, case: &String) -> Vec<u64> {
        shrink::size(case)
    }

    fn shrinking(&self) -> Shrinking<String> {
        if self.validator_is_strict {
            shrink::by_text()
        } else {
            Shrinking::new()
        }
    }

    fn admits(&self, workers: &mut Workers, case: &String) -> Result<bool, Error> {
        Ok(self.validator_is_strict && self.passes_validator(workers, case)?)
    }

    fn record(
        &self,
        workers: &mut Workers,
        seed: u64,
        number: u64,
    ) -> Result<Option<Recorded<String>>, Error> {
        self.recorded(workers, seed, number, None)
    }

    fn replay(
        &self,
        workers: &mut Workers,
        seed: u64,
        number: u64,
        values: &[u64],
    ) -> Result<Option<Recorded<String>>, Error> {
        self.recorded(workers, seed, number, Some(values))
    }
}

impl Judge for Folder {
    fn entry(&self) -> Entry {
        Entry::Program
    }

    fn limits(&self) -> Limits {
        self.metadata.limits
    }

    fn read_answer(&self, text: &str) -> Reading<String> {
        Reading::Answer(text.trim_ascii_end().to_owned())
    }

    /// The first cases, and the longest fixed one, where a deep recursion would show.
    fn spot_checks(&self) -> Vec<u64> {
        let longest = (0..self.fixed.len()).max_by_key(|&at| self.fixed[at].len());
        let longest = longest.map(|at| at as u64).filter(|&at| at >= 3);
        (0..3).chain(longest).collect()
    }
}
