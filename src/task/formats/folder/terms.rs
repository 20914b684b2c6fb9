//! What a folder takes from its statement, and how its answers compare.

use std::sync::Arc;

use super::Folder;
use super::scripts::only_compares;
use crate::call::SameValues;
use crate::engine::Error;
use crate::runner::Entry;
use crate::statement::{CommonPart, Statement, Terms};
use crate::task::checker::{ByCommonPart, Checker, TokenRule};
use crate::task::formats::statement::StatementFile;
use crate::task::program::name_of;
use crate::task::{
    Facts, FormatDefect, FormatNote, MissingChecker, Purpose, SameTokens, Sources, Uncertainty,
};

impl Folder<'_> {
    /// A folder with cases of its own works without its statement, so then a fault is only a note.
    pub(super) fn read_statement(&mut self) -> Result<Option<FormatNote>, Error> {
        let layout = &self.layout;
        let lacks_a_part = layout.validator.is_none() || layout.generators.is_empty();
        let is_wanted = !self.path.is_dir() || lacks_a_part && !self.metadata.output_only;
        let Some(path) = layout.statement.as_ref().filter(|_| is_wanted) else {
            return Ok(None);
        };
        let has_cases = self.path.is_dir() && layout.generators.len() + layout.fixed.len() > 0;
        let purpose = self.settings.purpose;
        let runs_solutions = purpose >= Purpose::Solve
            && (purpose != Purpose::Generate || !layout.references.is_empty());
        let lacks_interactor = layout.interactor.is_none() && runs_solutions;
        match StatementFile::read(path, !has_cases) {
            Ok(statement)
                if has_cases
                    && statement.read.description.interface().is_some()
                    && self.has_program_as_reference() =>
            {
                return Ok(Some(FormatNote::StatementOfFunction(name_of(path))));
            }
            Ok(statement) if has_cases && !self.can_lean_on(&statement.read) => {
                return Ok(Some(FormatNote::StatementInProse(name_of(path))));
            }
            Ok(statement) if statement.read.terms.is_interactive && lacks_interactor => {
                return match has_cases {
                    true => Ok(Some(FormatNote::StatementUnread(path.clone()))),
                    false => Err(FormatDefect::StatementLacksInteractor(path.clone()).into()),
                };
            }
            Ok(statement) => self.statement = Some(statement),
            Err(Error::Problem(_)) if has_cases => {
                return Ok(Some(FormatNote::StatementUnread(path.clone())));
            }
            Err(error) => return Err(error),
        }
        if let Some(terms) = self.terms().cloned() {
            self.metadata.add_limits(&terms);
        }
        Ok(None)
    }

    /// What is made of prose may be narrower than the truth, and must not refuse the folder's own cases.
    fn can_lean_on(&self, statement: &Statement) -> bool {
        let is_accepted = |file| {
            self.fixed_input(file)
                .is_ok_and(|it| statement.description.accepts(&it))
        };
        let mut fixed = self.layout.fixed.iter();
        !statement.is_fitted()
            || self.layout.generators.is_empty()
                && fixed.all(|it| !it.is_program() && is_accepted(it))
    }

    pub(super) fn source_of_cases(&self) -> Option<&StatementFile> {
        self.statement
            .as_ref()
            .filter(|_| self.layout.generators.is_empty())
    }

    /// A folder with a generator of its own has its terms in metadata.yaml and in flags.
    pub(super) fn terms(&self) -> Option<&Terms> {
        let applies = !self.path.is_dir() || self.layout.generators.is_empty();
        self.statement
            .as_ref()
            .filter(|_| applies)
            .map(|statement| &statement.read.terms)
    }

    pub(super) fn comparison(&self) -> SameTokens {
        let (given, terms) = (self.settings.comparison, self.terms());
        SameTokens {
            // The reference may be as far from the true value as the solution, on the other side.
            tolerance: given
                .tolerance
                .or(terms.and_then(|terms| Some(2.0 * terms.tolerance?))),
            strict_spacing: given.strict_spacing || self.metadata.strict_spacing,
            in_any_order: given.in_any_order || terms.is_some_and(|terms| terms.in_any_order),
            ignore_case: given.ignore_case
                || self.metadata.ignore_case
                || terms.is_some_and(|terms| terms.ignores_case),
        }
    }

    /// What judges an output where the folder has no checker of its own.
    pub(super) fn usual_checker(&self, facts: &Facts) -> Arc<dyn Checker> {
        let comparison @ SameTokens {
            tolerance,
            ignore_case,
            in_any_order,
            ..
        } = self.comparison();
        let plain: Arc<dyn Checker> = match facts.entry {
            Entry::Program => Arc::new(TokenRule::from(comparison)),
            Entry::Function(_) => Arc::new(SameValues {
                tolerance,
                ignore_case,
                in_any_order,
                inner_order_is_free: self.settings.comparison.in_any_order
                    || self.terms().is_some_and(|it| it.inner_order_is_free),
            }),
        };
        match facts
            .sources
            .as_ref()
            .and_then(|it| it.missing_checker.clone())
        {
            Some(sign) => Arc::new(ByCommonPart {
                plain,
                common: self.common_part(),
                comparison,
                why_open: Uncertainty::ManyAnswers(sign, facts.name.as_str().into()),
            }),
            None => plain,
        }
    }

    /// Only a statement can tell that `-1` is no answer among others.
    fn common_part(&self) -> CommonPart {
        match &self.statement {
            _ if self.layout.interactor.is_some() => CommonPart::default(),
            Some(statement) => statement.read.terms.common_part.clone(),
            None => CommonPart {
                refusals: ["NO", "IMPOSSIBLE"].map(str::to_owned).into(),
                leads_with_number: false,
            },
        }
    }

    pub(super) fn sources(&self) -> Sources {
        let unchecked = self.statement.iter().flat_map(|it| &it.read.unchecked);
        let acceptor = self.statement.iter().flat_map(|it| &it.read.acceptor);
        let acceptor = acceptor.map(|_| "what the statement's function `accept` checks".to_owned());
        Sources {
            title: self.metadata.title.clone(),
            statement: self.layout.statement.clone(),
            validator: self.layout.validator.clone(),
            checker: self.layout.checker.clone(),
            comparison: self.comparison(),
            missing_checker: self.missing_checker(),
            common_part: self.common_part(),
            unchecked: unchecked.cloned().chain(acceptor).collect(),
        }
    }

    fn missing_checker(&self) -> Option<MissingChecker> {
        match self.terms().and_then(|terms| terms.many_answers.as_ref()) {
            _ if self.layout.checker.is_some() => None,
            _ if self.layout.interactor.is_some() => Some(MissingChecker::Interactor),
            Some(sentence) => Some(MissingChecker::Sentence(sentence.clone())),
            None if self.metadata.special_judge && self.comparison().tolerance.is_none() => {
                Some(MissingChecker::Metadata)
            }
            None => {
                let files = self.layout.unused_checkers(self.settings.solutions);
                let path = files.iter().find(|path| !only_compares(path))?;
                Some(MissingChecker::File(name_of(path)))
            }
        }
    }
}
