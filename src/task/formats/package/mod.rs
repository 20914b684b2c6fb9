//! A contest package in the Kattis and ICPC format, legacy or current. docs/packages.md has what is read.

mod config;
mod default_validator;
pub(crate) mod generator_list;
mod input_validators;
mod interactor;
mod output_validators;
mod programs;
mod submissions;
mod test_data;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use programs::{is_part, is_submission};

use super::yaml::bad_file;
use super::{Settings, facts_of, folder, names_of, section};
use crate::engine::Error;
use crate::runner::{Additions, Entry, Judge, MB, PyPy, Start, digest};
use crate::task::answers::{Authority, RightSolution, SecondOpinions, Vetting};
use crate::task::cases::Variations;
use crate::task::checker::{Checker, CheckerWorker, TokenRule, build_checker};
use crate::task::composed::{Composed, Parts};
use crate::task::fixed::StoredAnswer;
use crate::task::jury::{Grader, Jury, MessageOf, Submission};
use crate::task::program::{OwnBuilder, WorkerPool, name_of, read_text};
use crate::task::{
    Case, Facts, FormatDefect, FormatNote, Note, Origin, Purpose, Role, SameTokens, Task,
};
use crate::text::words::counted;
use crate::text::{one_line, steady_hash};
use config::Config;
use default_validator::{DefaultValidator, SPACING_FLAG};
use input_validators::InputValidators;
use output_validators::OutputValidators;
use test_data::{Group, Test, TestData};

struct Package<'a> {
    path: &'a Path,
    settings: Settings<'a>,
    config: Config,
    data: TestData,
    input_validators: Vec<PathBuf>,
    output_validators: Vec<PathBuf>,
}

type Checkers = (Arc<dyn Checker>, Option<Arc<OutputValidators>>);

/// A folder that is a problem folder as it stands stays one.
pub(crate) fn is_package(path: &Path) -> bool {
    let has = |name: &str| path.join(name).exists();
    let has_its_shape = has(config::FILE) && (has("data") || has("submissions"))
        || has("data/secret") && has("submissions/accepted");
    has_its_shape && !folder::stands_alone(path)
}

/// Builds what `settings.purpose` needs. A fault of the package is an [`Error::Problem`].
pub(crate) fn open(path: &Path, settings: Settings<'_>) -> Result<Box<dyn Task>, Error> {
    let config = Config::read(path)?;
    let submissions = submissions::read(path, &config)?;
    let mut builder = settings.builder.clone().or_judge(Some(&Judge::KATTIS));
    let declared = |it: &Submission| Some((it.path.canonicalize().ok()?, it.declaration.clone()));
    builder.additions = Additions {
        package: path.canonicalize().ok(),
        constants: config.constants.clone(),
        included: Some(path.join("include")),
        declared: submissions.iter().filter_map(declared).collect(),
        code_limit: config.code_limit,
        prefers_pypy: builder.judge.is_some_and(|it| it.pypy == PyPy::Always),
    };
    let is_interactive = config.is_interactive || settings.named.interactor.is_some();
    if is_interactive && settings.purpose.keeps_answers() {
        return Err(FormatDefect::Interactive(path.to_owned()).into());
    }
    let paths = submissions.iter().map(|it| &it.path);
    (builder.sandbox).withhold(paths.chain(settings.named.programs()));
    if config.is_off_resolution && settings.is_for_verify() {
        let why = "limits.time_limit must be a multiple of limits.time_resolution";
        return Err(bad_file(&path.join(config::FILE), why));
    }
    let package = Package {
        path,
        data: TestData::read(path, &config, &builder.additions)?,
        input_validators: programs::input_validators(path)?,
        output_validators: programs::output_validators(path, &config)?,
        settings,
        config,
    };
    let mut limits = package.config.limits;
    limits.output = package
        .settings
        .named
        .output_limit
        .map_or(limits.output, |megabytes| megabytes * MB);
    let mut facts = Facts {
        description: package.describe(&submissions),
        own: OwnBuilder::new(builder, limits),
        ..facts_of(path, limits)
    };
    let mut parts = Parts::default();
    parts.answers.authority = Authority::Stored;
    if package.settings.purpose > Purpose::Describe {
        package.fill(&mut facts, &mut parts, submissions)?;
    }
    let mut task = Composed::new(facts, parts)?;
    if package.settings.purpose >= Purpose::Judge {
        task.vet_checker()?;
    }
    Ok(Box::new(task))
}

/// Tests with one input are run once, so their answers must agree.
fn require_one_answer(checker: &dyn Checker, tests: &[Test]) -> Result<(), Error> {
    for test in tests {
        for (first, (name, other)) in test.answer.iter().cycle().zip(&test.other_answers) {
            if checker.rejects(&mut CheckerWorker::default(), [&test.input, other, first])? {
                let names = [test.names[0].clone(), name.clone()];
                return Err(FormatDefect::AnswersDiffer(names).into());
            }
        }
    }
    Ok(())
}

impl Package<'_> {
    fn fill(
        &self,
        facts: &mut Facts,
        parts: &mut Parts,
        submissions: Vec<Submission>,
    ) -> Result<(), Error> {
        let (named, purpose) = (self.settings.named, self.settings.purpose);
        let is_sensitive =
            |group: &Group| group.output_arguments.iter().any(|it| it == SPACING_FLAG);
        let has_own = !self.output_validators.is_empty();
        let keeps_spacing =
            named.checker.is_none() && (has_own || self.data.groups.iter().any(is_sensitive));
        parts.answers.keeps_spacing = keeps_spacing;
        let mut tests = self.data.load(keeps_spacing, &mut facts.notes)?;
        let mut own = facts.own.clone();
        own.builder.additions = own.builder.additions.for_validators();
        facts.interactor = self.interactor(&mut tests, &own)?.map(Arc::new);
        let interactor = facts.interactor.clone();
        let takes_new_cases = interactor.iter().all(|it| !it.of_new_cases.is_empty());
        facts
            .notes
            .extend((!takes_new_cases).then(|| FormatNote::InteractorNeedsAnswers.into()));
        let build = |role, path: &PathBuf| own.build(role, path, &Entry::Program);
        let own_validators = if named.validator.is_some() {
            &[][..]
        } else {
            &self.input_validators
        };
        let (validators, checker) = rayon::join(
            || InputValidators::build(own_validators, &self.data, &tests, &own),
            || match &named.checker {
                Some(path) => Ok((build_checker(&own, path)?, None)),
                None if interactor.is_some() => Ok((Arc::new(TokenRule::default()) as _, None)),
                None => self.checker(&tests, &own),
            },
        );
        let (validators, (checker, output_validators)) = (Arc::new(validators?), checker?);
        parts.checker = Some(Arc::clone(&checker));
        parts.validity.validator = match &named.validator {
            Some(path) => Some(Box::new(build(Role::Validator, path)?)),
            None => (!own_validators.is_empty()).then(|| Box::new(validators.clone()) as _),
        };
        if purpose == Purpose::Validate && parts.validity.validator.is_none() {
            return Err(FormatDefect::NoInputValidator(self.path.to_owned()).into());
        }
        if !has_own {
            require_one_answer(&*checker, &tests)?;
        }
        let mut names = Vec::new();
        for test in tests {
            let name = &test.names[0];
            let answer = test.answer.map(|text| StoredAnswer {
                origin: Origin::TestFile(format!("{name}.ans")),
                text,
            });
            let origin = match name.starts_with("sample") {
                true => Origin::SampleFile(format!("{name}.in")),
                false => Origin::TestFile(format!("{name}.in")),
            };
            Arc::make_mut(&mut parts.answers.fixed).push(Case::new(test.input), origin, answer);
            names.push(test.names);
        }
        self.require_working_validator(parts)?;
        if purpose == Purpose::Validate {
            return Ok(());
        }
        facts.notes.extend(parts.validity.try_nonsense()?);
        let reference = match &named.reference {
            Some(path) => {
                let own = facts.own.build_packaged(Role::Reference, path)?;
                parts.answers.reference = Some(Arc::new(RightSolution {
                    own,
                    keeps_spacing,
                    interactor,
                }));
                Some(path.clone())
            }
            None => {
                let vetting = Vetting {
                    builder: facts.own.clone(),
                    keeps_spacing,
                    may_be_partial: self.data.accepts_partial(),
                    fixed: Arc::clone(&parts.answers.fixed),
                    checker,
                    interactor,
                };
                self.choose_reference(vetting, &submissions, parts, &mut facts.notes)?
            }
        };
        // Nothing could answer a smaller case.
        parts.validity.is_strict &= reference.is_some() && takes_new_cases;
        parts.generators.extend(match &named.generator {
            _ if !takes_new_cases => None,
            Some(path) => Some(Arc::new(self.settings.build_generator(path, facts.limits)?) as _),
            None => {
                Variations::of(&parts.answers.fixed, &parts.validity)?.map(|it| Arc::new(it) as _)
            }
        });
        if !parts.generators.is_empty() {
            facts.tested_reference = self.settings.tested(named.reference.as_deref());
        }
        facts.notes.extend(self.notes(parts, &submissions));
        facts.digest = Some(self.digest(facts, parts, &submissions));
        let wrong = submissions
            .iter()
            .filter(|it| it.is_wrong() && it.is_supported);
        facts.rejected = wrong.map(|it| it.path.clone()).collect();
        let is_altered = |note: &Note| {
            use FormatNote::{BrokenLink, TestsMended};
            matches!(note, Note::Format(BrokenLink(_) | TestsMended(..)))
        };
        let answers = parts.answers.clone();
        let message_of = |validators: Arc<OutputValidators>| -> MessageOf {
            Box::new(move |input, output| {
                let expected = answers.answer(&mut Default::default(), input, Start::Fresh)?;
                validators.judge_message([input, output, &expected])
            })
        };
        facts.jury = Some(Jury {
            submissions,
            grader: (self.config.is_legacy).then(|| Grader::new(&names, &self.data.gradings)),
            tests: names,
            cases: parts.answers.fixed.cases().to_vec(),
            derived_limit: Default::default(),
            reference,
            timing: self.config.timing,
            has_altered_tests: facts.notes.iter().any(is_altered),
            home_of: Box::new(move |input| validators.home_of(input)),
            message_of: output_validators.map(message_of),
        });
        Ok(())
    }

    /// With the package's own validators, if it is those.
    fn checker(&self, tests: &[Test], own: &OwnBuilder) -> Result<Checkers, Error> {
        let arguments = self
            .data
            .arguments(tests, |group| group.output_arguments.clone());
        if self.output_validators.is_empty() {
            let usual = DefaultValidator::new(arguments, self.settings.comparison)?;
            return Ok((Arc::new(usual), None));
        }
        let own = OwnBuilder {
            limits: self.config.validation,
            ..own.clone()
        };
        let all = Arc::new(OutputValidators::build(
            &self.output_validators,
            arguments,
            &own,
        )?);
        Ok((all.clone(), Some(all)))
    }

    /// One that refuses even the smallest tests, as one in Python 2 does, would refuse every new case.
    fn require_working_validator(&self, parts: &Parts) -> Result<(), Error> {
        let (workers, mut first) = (&mut WorkerPool::default(), None);
        for case in parts.answers.fixed.cases().iter().take(4) {
            match parts
                .validity
                .objection(workers, case.text(), Start::Warm)?
            {
                None => return Ok(()),
                Some(why) => first = first.or(Some(why)),
            }
        }
        let refusal = |why| Err(FormatDefect::OwnTestsRefused(self.path.to_owned(), why).into());
        first.map_or(Ok(()), refusal)
    }

    /// Makes the first accepted submission that works the reference. Those after it give second opinions.
    fn choose_reference(
        &self,
        vetting: Vetting,
        submissions: &[Submission],
        parts: &mut Parts,
        notes: &mut Vec<Note>,
    ) -> Result<Option<PathBuf>, Error> {
        let accepted = submissions
            .iter()
            .filter(|it| it.is_accepted && it.is_supported);
        let mut accepted = Vec::from_iter(accepted.map(|it| it.path.clone()));
        let is_tested = |path: &PathBuf| self.settings.is_tested(path);
        accepted.sort_by_cached_key(|path| (is_tested(path), programs::slowness(path)));
        let (mut sources, mut first_defect) = (accepted.into_iter(), None);
        let reference = loop {
            let Some(source) = sources.next() else {
                notes.push(Note::NoReferenceWorks(first_defect));
                return Ok(None);
            };
            match vetting.build(&source) {
                Ok(solution) => {
                    parts.answers.reference = Some(Arc::new(solution));
                    break source;
                }
                Err(Error::Problem(defect)) => first_defect = first_defect.or(Some(defect)),
                Err(error) => return Err(error),
            }
        };
        if is_tested(&reference) {
            notes.push(FormatNote::SubmissionIsReference(name_of(&reference)).into());
        }
        let others = SecondOpinions::new(vetting, sources.collect());
        parts.answers.second_opinions = Some(Arc::new(others));
        Ok(Some(reference))
    }

    fn notes(&self, parts: &Parts, submissions: &[Submission]) -> impl Iterator<Item = Note> {
        let validators = self.input_validators.iter().chain(&self.output_validators);
        let taken = Vec::from_iter(validators.chain(submissions.iter().map(|it| &it.path)));
        let ignored = programs::ignored(self.path, &taken);
        let (validity, is_fixed) = (&parts.validity, parts.generators.is_empty());
        let has_own_checker =
            !self.output_validators.is_empty() || self.settings.named.checker.is_some();
        let has_flags = self.settings.comparison != SameTokens::default();
        let notes = [
            (!ignored.is_empty()).then_some(FormatNote::Ignored(ignored)),
            (is_fixed && validity.validator.is_none()).then_some(FormatNote::NoInputValidator),
            (is_fixed && validity.is_strict).then_some(FormatNote::TestsTooLargeToVary),
            (self.config.is_scored).then_some(FormatNote::ScoresNotCompared),
            (has_own_checker && has_flags).then_some(FormatNote::UnusedComparisonFlags),
        ];
        let notes = notes.into_iter().flatten().chain(self.data.notes.clone());
        notes.map(Note::Format)
    }

    fn digest(&self, facts: &Facts, parts: &Parts, submissions: &[Submission]) -> String {
        let groups = self.data.groups.iter();
        let arguments =
            Vec::from_iter(groups.map(|it| (&it.input_arguments, &it.output_arguments)));
        let (limits, comparison) = (facts.limits, self.settings.comparison);
        let mut all = format!("{limits:?} {comparison:?} {arguments:?}");
        all += &self.config.text;
        let mut programs = parts.validity.programs();
        programs.extend(parts.checker.iter().flat_map(|it| it.programs()));
        programs.extend(parts.answers.reference.iter().flat_map(|it| it.program()));
        programs.extend(facts.interactor.iter().map(|it| &it.own));
        all.extend(programs.iter().map(|own| own.program.source()));
        for case in parts.answers.fixed.cases() {
            let _ = write!(all, " {}", steady_hash(case.text()));
        }
        for submission in submissions {
            all += &submission.name;
            all.extend(read_text(&submission.path));
        }
        digest(&all)
    }

    fn describe(&self, submissions: &[Submission]) -> String {
        let Config {
            title,
            limits,
            timing,
            ..
        } = &self.config;
        let time = match timing.is_stated {
            true => format!("{} ms", limits.cpu.as_millis()),
            false => "no stated time limit".to_owned(),
        };
        let title = title.as_deref().unwrap_or("a contest package");
        let head = format!(
            "{}: {title} ({time}, {} MB)",
            self.path.display(),
            limits.memory / MB
        );
        let mut text = one_line(&head) + "\n";
        let submissions = submissions.iter().map(|it| match it.is_supported {
            true => it.name.clone(),
            false => format!("{} (in an unsupported language)", it.name),
        });
        let groups = self
            .data
            .sizes()
            .map(|(group, tests)| format!("{group}: {}", counted(tests, "test")));
        for (role, lines) in [
            ("Tests", groups.collect()),
            ("Input validators", names_of(&self.input_validators)),
            (
                if self.config.is_interactive {
                    "Interactor"
                } else {
                    "Output validators"
                },
                names_of(&self.output_validators),
            ),
            ("Submissions", submissions.collect()),
        ] {
            text += &section(role, &lines);
        }
        text
    }
}
