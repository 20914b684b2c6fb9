//! A folder as an oracle.

use super::running::Workers;
use super::tool::quoted;
use super::{Folder, shrink};
use crate::engine::{Counterexample, Error, Oracle, Recorded};
use crate::hunt::{Judge, Reading};
use crate::runner::{Entry, Limits, Start};
use crate::{Shrinking, Situations};

impl Oracle for Folder {
    type Case = String;
    type Answer = String;
    type Worker = Workers;

    fn worker(&self) -> Result<Workers, Error> {
        Ok(Workers::new(self.generators.len()))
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
        let may_be_valid = self.validator_is_strict || self.fixed.contains(case);
        Ok(may_be_valid && self.passes_validator(workers, case)?)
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
