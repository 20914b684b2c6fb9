//! What is wrong with the parts of a problem.

use std::fmt::{self, Display, Formatter};

use crate::runner::{End, Limits, MB};
use crate::task::{Doubt, Note, Origin, PartDefect};
use crate::text::{quoted, shortened};

impl std::error::Error for PartDefect {}

impl Display for PartDefect {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::Unreadable(path, why) => format!("cannot read {}: {why}", path.display()),
            Self::DoesNotBuild(program, why) => format!("{program} does not build: {why}"),
            Self::LacksTestlib(program) => format!(
                "{program} does not build: it includes testlib.h, which was not found. Get that file \
                 from https://github.com/MikeMirzayanov/testlib and put it in the folder or in a \
                 parent's third_party/testlib, or name its folder with --include DIR"
            ),
            Self::Failed { program, end, occasion, allowed, error_output, refusal } => {
                let (advice, said) = (more_room(*end, allowed), its_error_output(error_output));
                let refusal = String::from_iter(refusal.map(|it| format!("\n[{it}]")));
                format!("{program} {end} {occasion}{advice}{said}{refusal}")
            }
            Self::GeneratorReadsInput(generator) => format!(
                "{generator} reads standard input, and gets none: it must make a case from the seed \
                 in its first argument"
            ),
            Self::GeneratorPrintsNothing(generator) => {
                format!("{generator} prints nothing: it must print one case on standard output")
            }
            Self::GeneratorWroteNothing { generator, file, seed } => {
                format!("{generator} wrote no case to {file} with the seed {seed}")
            }
            Self::NotUtf8(generator, occasion) => format!("{generator} printed bytes that are not UTF-8 {occasion}"),
            Self::MayWantArguments(defect) => format!(
                "{defect}\nIt got the seed as its only argument. Give others as in --generator-args '10 {{seed}}'"
            ),
            Self::CasesRanOut => "the folder has no generator, and its fixed cases ran out".to_owned(),
            Self::ConstraintsUnmet => "the statement's constraints can hardly be met together: \
                 thousands of tries gave no case"
                .to_owned(),
            Self::NoLargeCase => "no large case of any shape was valid".to_owned(),
            Self::AllRefused { count, objection, input } => format!(
                "the validator refused {count} of the statement's cases in a row: say more of what it \
                 wants in the constraints, or write a generator. It says:\n{}\nof this one:\n{}",
                quoted(objection),
                quoted(input)
            ),
            Self::InvalidCase { origin, stray, objection, input } => {
                let case = match origin {
                    Origin::Seed(..) | Origin::Generator(_) => origin.to_string(),
                    _ => format!("the case of {origin}"),
                };
                let stray = stray.map_or(String::new(), |stray| format!(", and has {stray}"));
                let [objection, input] = [objection, input].map(|text| quoted(text));
                format!("{case} is invalid{stray}. The validator says:\n{objection}\non this input:\n{input}")
            }
            Self::NoResult(reference, None, occasion) => format!("{reference} exited instead of returning {occasion}"),
            Self::NoResult(reference, Some(result), occasion) => format!(
                "{reference} returned `{}`, which is of no type that can be compared, {occasion}",
                shortened(result, 60)
            ),
            Self::ReferenceDisagrees { reference, file, occasion, printed, stored, hint } => format!(
                "{reference} disagrees with {file} {occasion}\nIt printed:\n{}\nThe file has:\n{}{}",
                quoted(printed),
                quoted(stored),
                hint.as_ref().map_or(String::new(), |hint| format!("\n{hint}"))
            ),
            Self::Disagrees(solution, file) => format!("{solution} disagrees with {file}"),
            Self::CannotStandIn(solution, file) => format!("the output of {solution} cannot stand in for {file}"),
            Self::DespitePromises(defect, promises) => {
                format!("{defect}\nNote that {}", Note::Promises(promises.clone()))
            }
            Self::Doubt(doubt, occasion) => format!("{doubt}\n{occasion}"),
            Self::CheckerRejectsNothing { checker, accepts_nonsense, status_of_wrong } => format!(
                "{checker} accepts {} and rejected nothing, so a pass would mean nothing: it must \
                 exit with {status_of_wrong} on a wrong answer",
                if *accepts_nonsense { "nonsense" } else { "spoiled answers" }
            ),
            Self::FunctionRejectsNothing(checker) => format!(
                "{checker} rejected none of the spoiled answers that it was tried on, so a pass would \
                 mean nothing: it must fail an assert on a wrong answer"
            ),
            Self::InteractorRejectsNothing(interactor) => format!(
                "{interactor} accepts a solution that prints nonsense, so a pass would mean nothing: it \
                 must fail an assert, or exit with 1, on a wrong answer"
            ),
            Self::InteractorWithholds(interactor, text, occasion) => format!(
                "{interactor} and the solution waited for each other {occasion}\nIt printed this only once \
                 its input was closed, so it seems to lack a flush:\n{}",
                quoted(text)
            ),
            Self::InDialogue(defect, dialogue) => format!("{defect}\nThe dialogue:\n{}", quoted(&dialogue.to_string())),
            Self::FailsDialogue { solution, verdict, occasion, dialogue } => {
                format!("{solution} gets {verdict} {occasion}\nThe dialogue:\n{}", quoted(&dialogue.to_string()))
            }
            Self::CheckerRejectsStored { checker, answer, why } => {
                format!("{checker} rejects {answer}, so it judges nobody:\n{}", quoted(why))
            }
            Self::LongOutputMayBeRight(limit) => format!(
                "the solution printed more than {} MB on a case with no known answer, so that may be \
                 right: --output-limit MB allows more",
                limit / MB
            ),
            Self::NothingPrinted(reference) => format!(
                "the solution printed nothing on any case, and that counted as right, so nothing was \
                 checked: it{} must print the answer on standard output",
                reference.as_ref().map_or(String::new(), |it| format!(" and {it}"))
            ),
            Self::NothingCompared(reference) => format!(
                "{reference} was too slow or ran out of memory on every case, so no answer was \
                 compared: add smaller cases, or a quicker reference"
            ),
        })
    }
}

fn more_room(end: End, allowed: &Limits) -> String {
    match end {
        End::TimeLimit | End::WallLimit => format!(
            "\nIt had {:?}; a higher timeLimitMs in metadata.yaml, or time limit in a statement or a \
             package, gives it more",
            allowed.cpu
        ),
        End::OutputLimit => format!(
            "\nIt may print {} MB; --output-limit MB, or outputLimitMb in metadata.yaml, allows more",
            allowed.output / MB
        ),
        _ => String::new(),
    }
}

pub(super) fn its_error_output(text: &str) -> String {
    match text.trim() {
        "" => String::new(),
        _ => format!("\nIts error output:\n{}", quoted(text)),
    }
}

impl Display for Doubt {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::InvalidTest(why) => {
                format!("the solution fails a test that is invalid. The validator says:\n{}", quoted(why))
            }
            Self::ValidatorWavers(why) => {
                format!("the validator accepted an input once, and then said:\n{}", quoted(why))
            }
            Self::CheckerRejectsReference(reference, why) => {
                format!("the checker rejects the answer of {reference}:\n{}", quoted(why))
            }
            Self::CheckerWavers => "the checker rejected an answer once, and then accepted it".to_owned(),
            Self::ReferenceWavers(reference, [one, other]) => format!(
                "{reference} answers differently from run to run:\n{}\nand then:\n{}",
                quoted(one),
                quoted(other)
            ),
            Self::ReferenceUndefined(reference, found) => format!(
                "{reference} {}, so its answer does not count: {found}\nMend it, or narrow the \
                 statement's constraints to what it can take",
                match found.what {
                    crate::engine::Undefined::Wrap => "overflows",
                    _ => "has undefined behaviour",
                }
            ),
            Self::ReferenceOverflows { reference, narrow, wide } => format!(
                "{reference} seems to overflow: its {narrow} is what a narrower integer keeps of the \
                 solution's {wide}\nMend whichever is wrong, or narrow the statement's constraints"
            ),
            Self::ReferencePrintsNothing(reference) => {
                format!("{reference} prints nothing: it must print the answer on standard output")
            }
        })
    }
}
