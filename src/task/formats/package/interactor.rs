//! An interactive package's output validator, which talks to the submissions.

use itertools::{Itertools, iproduct};

use super::Package;
use super::input_validators::build_validator;
use super::test_data::Test;
use crate::engine::Error;
use crate::task::checker::{Interactor, Protocol, Setup};
use crate::task::program::{OwnBuilder, name_of};
use crate::task::{FormatDefect, Role};
use crate::text::steady_hash;

impl Package<'_> {
    /// It takes the answer files, which are no outputs, and leaves `tests` with empty ones. It has no
    /// setup for new cases if those files differ, as nothing could then write one.
    pub(super) fn interactor(
        &self,
        tests: &mut [Test],
        own: &OwnBuilder,
    ) -> Result<Option<Interactor>, Error> {
        let own = OwnBuilder {
            limits: self.config.validation,
            ..own.clone()
        };
        let mut interactor = match (&self.settings.named.interactor, &self.output_validators[..]) {
            (Some(path), _) => Interactor::build(&own, path)?,
            _ if !self.config.is_interactive => return Ok(None),
            (None, [one, other, ..]) => {
                let names = [name_of(one), name_of(other)];
                return Err(FormatDefect::MoreThanOne(Role::Interactor, names).into());
            }
            (None, paths) => Interactor::new(
                build_validator(Role::Interactor, &paths[0], &own)?,
                Protocol::Kattis,
            ),
        };
        let is_own = self.settings.named.interactor.is_none();
        let arguments = self.data.arguments(tests, |group| match is_own {
            true => group.output_arguments.clone(),
            false => Vec::new(),
        });
        let setups = |input: Option<&str>, answers: &[String]| {
            let pairs = iproduct!(arguments.of(input), answers);
            Vec::from_iter(pairs.map(|(arguments, answer)| Setup {
                answer: Some(answer.clone()),
                arguments: arguments.clone(),
            }))
        };
        let mut all = Vec::new();
        for test in tests {
            let first = test.answer.replace(String::new()).unwrap_or_default();
            let others = test.other_answers.drain(..).map(|(_, answer)| answer);
            let answers = Vec::from_iter([first].into_iter().chain(others));
            interactor.of_tests.insert(
                steady_hash(&test.input),
                setups(Some(&test.input), &answers),
            );
            all.extend(answers);
        }
        let are_alike = all.iter().map(|it| it.trim()).all_equal();
        interactor.of_new_cases = setups(None, &all[..all.len().min(are_alike.into())]);
        Ok(Some(interactor))
    }
}
