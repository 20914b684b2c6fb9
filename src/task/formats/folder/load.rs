//! Builds a folder's programs, and reads its fixed cases.

use std::path::PathBuf;
use std::sync::Arc;

use super::Folder;
use super::layout::FixedFile;
use crate::engine::Error;
use crate::runner::{Entry, Signature, Start, Worker};
use crate::task::answers::RightSolution;
use crate::task::cases::printed_case;
use crate::task::checker::{Interactor, Setup, build_checker};
use crate::task::composed::Parts;
use crate::task::fixed::StoredAnswer;
use crate::task::program::{
    OwnBuilder, OwnProgram, in_parallel, name_of, read_text, with_line_end,
};
use crate::task::{Case, Facts, FormatDefect, Occasion, Origin, Purpose, Role};
use crate::text::steady_hash;

impl Folder<'_> {
    pub(super) fn own_builder(&self) -> OwnBuilder {
        OwnBuilder::new(self.settings.builder.clone(), self.metadata.limits)
    }

    pub(super) fn build(&self, facts: &mut Facts) -> Result<Parts, Error> {
        let (layout, purpose) = (&self.layout, self.settings.purpose);
        let single = |&role: &Role| {
            let (path, needed_from, entry) = match role {
                Role::Reference => (layout.references.first(), Purpose::Solve, &facts.entry),
                _ => (
                    layout.validator.as_ref(),
                    Purpose::Validate,
                    &Entry::Program,
                ),
            };
            let path = path.filter(|_| purpose >= needed_from);
            path.map(|it| facts.own.build(role, it, entry)).transpose()
        };
        let generators = Some(&layout.generators[..]).filter(|_| purpose >= Purpose::Generate);
        let generator = |path: &PathBuf| {
            Ok(Arc::new(self.settings.build_generator(path, self.metadata.limits)?) as _)
        };
        let checker = layout
            .checker
            .as_ref()
            .filter(|_| purpose >= Purpose::Judge);
        let (singles, ((checker, interactor), generators)) = rayon::join(
            || in_parallel(&[Role::Reference, Role::Validator], single),
            || {
                rayon::join(
                    || {
                        rayon::join(
                            || checker.map(|it| build_checker(&facts.own, it)).transpose(),
                            || self.interactor(&facts.own),
                        )
                    },
                    || in_parallel(generators.unwrap_or_default(), generator),
                )
            },
        );
        let (mut singles, mut parts) = (singles?.into_iter(), Parts::default());
        let [reference, validator] = [(); 2].map(|()| singles.next().flatten());
        facts.interactor = interactor?.map(Arc::new);
        if let Some(own) = reference {
            learn_from(&own, &mut facts.entry)?;
            let (keeps_spacing, interactor) = (false, facts.interactor.clone());
            parts.answers.reference = Some(Arc::new(RightSolution {
                own,
                keeps_spacing,
                interactor,
            }));
        }
        parts.validity.interface = facts.entry.signature().map(|it| it.interface.clone());
        parts.validity.validator = validator.map(|program| Box::new(program) as _);
        parts.checker = checker?;
        parts.generators = generators?;
        Ok(parts)
    }

    /// It gets the answer files of the fixed cases, which may hold what only it should know.
    fn interactor(&self, own: &OwnBuilder) -> Result<Option<Interactor>, Error> {
        let path = self.layout.interactor.as_ref();
        let Some(path) = path.filter(|_| self.settings.purpose >= Purpose::Solve) else {
            return Ok(None);
        };
        let mut interactor = Interactor::build(own, path)?;
        for file in &self.layout.fixed {
            if let Some(path) = &file.answer {
                let setup = Setup {
                    answer: Some(read_text(path)?),
                    ..Setup::default()
                };
                let input = steady_hash(&self.fixed_input(file)?);
                interactor.of_tests.entry(input).or_default().push(setup);
            }
        }
        Ok(Some(interactor))
    }

    pub(super) fn load_fixed_cases(
        &self,
        facts: &mut Facts,
        parts: &mut Parts,
    ) -> Result<(), Error> {
        let (files, fixed) = (&self.layout.fixed, Arc::make_mut(&mut parts.answers.fixed));
        for (file, input) in files
            .iter()
            .zip(in_parallel(files, |it| self.fixed_input(it))?)
        {
            let origin = match name_of(&file.path) {
                name if name.starts_with("sample") => Origin::SampleFile(name),
                name => Origin::TestFile(name),
            };
            let is_output = facts.interactor.is_none() || self.layout.checker.is_some();
            let answer = match file.answer.as_ref().filter(|_| is_output) {
                Some(path) => Some(StoredAnswer {
                    origin: Origin::TestFile(name_of(path)),
                    text: read_text(path)?.trim_end().to_owned(),
                }),
                None => None,
            };
            let (case, note) = parts.validity.mended(input, &origin)?;
            facts.notes.extend(note);
            fixed.push(case, origin, answer);
        }
        if self.metadata.output_only && files.is_empty() {
            fixed.push(Case::new(String::new()), Origin::EmptyInput, None);
        }
        Ok(())
    }

    pub(super) fn fixed_input(&self, file: &FixedFile) -> Result<String, Error> {
        if !file.is_program() {
            return Ok(with_line_end(read_text(&file.path)?));
        }
        let program = self
            .own_builder()
            .build(Role::Generator, &file.path, &Entry::Program)?;
        let run = program.run(&mut Worker::default(), "", &[], Start::Fresh)?;
        printed_case(&program, run, Occasion::Nothing)
    }
}

/// The reference's signature tells what cases cannot: its name, its nodes, and where its result is.
fn learn_from(reference: &OwnProgram, entry: &mut Entry) -> Result<(), Error> {
    if reference.program.needs_answer() {
        return Err(FormatDefect::ResultHasNoLength(reference.title.clone()).into());
    }
    if let Some(signature) = reference.program.entry().signature() {
        *entry = Entry::Function(Signature {
            is_named: false,
            ..signature.clone()
        });
    }
    Ok(())
}
