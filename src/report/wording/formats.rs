//! What is said of the files of a folder, a statement or a package.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use crate::task::program::name_of;
use crate::task::{CaseDefect, FormatDefect, FormatNote, Note, Role};
use crate::text::words::counted;
use crate::text::{quoted, shortened};

impl Display for FormatNote {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Guessed(taken) => {
                let mut taken = taken
                    .iter()
                    .map(|(file, role)| format!("{file} for the {role}"));
                &format!("by their names, took {}", taken.join(", "))
            }
            Self::MayBe(files, role) => &match &files[..] {
                [file] => {
                    format!("{file} was not used: if it is the {role}, name it with --{role}")
                }
                _ => format!(
                    "each of {} may be the {role}, so none was used: name one with --{role}",
                    files.join(", ")
                ),
            },
            Self::ForeignChecker(file) => &format!(
                "{file} was not used, as a checker must take its files as arguments: INPUT OUTPUT ANSWER"
            ),
            Self::NoToolchain(files) => &format!(
                "skipped, as the toolchain is not installed: {}",
                files.join(", ")
            ),
            Self::MisnamedMetadata(file) => &format!("{file} was not read: name it metadata.yaml"),
            Self::MisspeltKey(key, right) => {
                &format!("metadata.yaml has the key {key}, which was ignored: it may mean {right}")
            }
            Self::StatementOfFunction(file) => &format!(
                "{file} was not used, as it is of a function, and the reference is a program"
            ),
            Self::StatementUnread(path) => &format!(
                "{} was not used, as it is not in the notation; `gridcheck list {}` says why",
                name_of(path),
                path.display()
            ),
            Self::StatementInProse(file) => &format!(
                "{file} was not used, as what is read of its prose may be narrower than the folder's own cases"
            ),
            Self::OfStatement(note) => note,
            Self::Draft(path) => &format!(
                "a sentence about the input was not understood, so cases may break it. In the draft {}, \
                 write each line that is marked `skip:` as a constraint or delete it, and give that in place of the statement",
                path.display()
            ),
            Self::ReferenceIsTested(file) => &format!(
                "{file} is the reference, so its own answers were checked only against any fixed ones"
            ),
            Self::NoGenerator => "the folder has no generator, so there are only its fixed cases",
            Self::UnusedGeneratorArguments => {
                "--generator-args was not used, as no program makes the cases"
            }
            Self::UnusedFunctionFlags => {
                "--function and --any-order do nothing here, as the problem's solutions are programs"
            }
            Self::UnusedFlag(flag) => {
                &format!("{flag} was not used, as the folder's checker decides")
            }
            Self::SubmissionIsReference(file) => &format!(
                "{file} is the reference, so its own answers were checked only on the package's tests"
            ),
            Self::NoInputValidator => {
                "the package has no input validator, so there are only its own tests, and a failing \
                 one is not shrunk: --validator FILE names one"
            }
            Self::TestsTooLargeToVary => {
                "the package's tests are all too large to vary, so there are no new cases: \
                 --generator FILE makes some"
            }
            Self::ScoresNotCompared => "scores were not compared: a test is passed or failed",
            Self::InteractorNeedsAnswers => {
                "the tests' answer files differ, and the interactor may need them, so \
                 there are only the package's own tests, and a failing one is not shrunk"
            }
            Self::UnusedComparisonFlags => {
                "the flags that compare answers were not used, as a program decides"
            }
            Self::BrokenLink(test) => {
                &format!("{test}.in is a broken link, so that test was left out")
            }
            Self::Ignored(files) => &format!(
                "ignored, as the format has no such name, folder or language: {}",
                shortened(&files.join(", "), 300)
            ),
            Self::TestsMended(count, first) => &format!(
                "{} had to be read as UTF-8 with LF after every line, as a judge would not: the first \
                 is {first}.in",
                counted(*count, "test")
            ),
        };
        out.write_str(text)
    }
}

impl std::error::Error for FormatDefect {}

impl Display for FormatDefect {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::BadFile(path, why) => format!("{}: {why}", path.display()),
            Self::BadStatement(path, why, None) => format!("cannot use the statement {}: {why}", path.display()),
            Self::BadStatement(path, why, Some(draft)) => format!(
                "cannot use the statement {}: {why}\nA draft with all that was found is in {}. Mend its lines that \
                 are marked TODO, and give it in place of the statement",
                path.display(),
                draft.display()
            ),
            Self::StatementLacksReference(path) => format!(
                "{} has no reference: name a solution that is surely right, however slow, with --reference FILE",
                path.display()
            ),
            Self::StatementLacksInteractor(path) => format!(
                "{} is of an interactive problem: name what talks to a solution with --interactor FILE",
                path.display()
            ),
            Self::Interactive(path) => format!(
                "{} is interactive, so it has no answers to print or to keep: `hunt`, `verify`, `gen` and \
                 `validate` take it, but `solve` and `corpus` do not",
                path.display()
            ),
            Self::Lacks(folder, role, notes) => format!(
                "{} has {}\n{}--reference, --generator and --validator name a file as it is, and \
                 `gridcheck new DIR` writes a folder to start from",
                folder.display(),
                lack(*role),
                String::from_iter(notes.iter().map(|note| format!("{note}\n")))
            ),
            Self::MoreThanOne(role, [one, other]) => {
                format!("the folder has more than one {role}, {one} and {other}: keep one")
            }
            Self::FunctionForProgram(file) => format!(
                "{file} is a function, but the statement pictures a program's input. Read standard input \
                 in it, or give the statement an example such as `Input: nums = [1,2], k = 3`"
            ),
            Self::InteractorForFunction(file) => {
                format!("the interactor {file} talks to programs, but the solutions of this problem are functions")
            }
            Self::NoArguments(file, why) => format!(
                "{file} is a function, so a case must have one value a line, in JSON or as Python writes it. But {why}"
            ),
            Self::ResultHasNoLength(reference) => format!(
                "{reference} returns a list without its length, so it cannot give the answers: add `int *returnSize`"
            ),
            Self::Polygon(path) => format!(
                "{} is a Polygon package, which gridcheck does not read. Make a problem folder of it: copy \
                 its main solution, checker, validator and a generator to an empty folder as reference.*, \
                 checker.*, validator.* and gen.*, beside testlib.h, and write the limits of problem.xml \
                 in metadata.yaml as timeLimitMs and memoryLimitMb",
                path.display()
            ),
            Self::NoTests(data) => {
                format!("{} has no tests: they are NAME.in and NAME.ans in sample/ and secret/", data.display())
            }
            Self::AnswersDiffer([first, other]) => format!("{other} has the input of {first}, and another answer"),
            Self::NoInputValidator(package) => format!("{} has no input validator", package.display()),
            Self::OwnTestsRefused(package, why) => {
                let why = Note::ValidatorSays(why.clone());
                format!("{}: its own first tests are refused; {why}", package.display())
            }
            Self::InvalidTest(test, why, others) => {
                let others = match others {
                    0 => String::new(),
                    _ => format!("\nIt refuses {} too.", counted(*others, "other test")),
                };
                format!("{test}.in is invalid:\n{}{others}", quoted(why))
            }
            Self::NoOutputValidator(folder) => {
                format!("problem.yaml says `validation: custom`, but {} holds no program", folder.display())
            }
            Self::UnaskedOutputValidator(path) => format!(
                "{} is an output validator, but problem.yaml does not ask for one: add `validation: \
                 custom`, or remove it",
                path.display()
            ),
            Self::UnknownFlag(flag) => format!("the default output validator's flag `{flag}` is unknown"),
            Self::FlagLacksNumber(flag) => {
                format!("the default output validator's flag `{flag}` needs a number after it")
            }
            Self::UnsupportedValidator(title) => format!("{title} cannot be run, as its language is not supported"),
            Self::NoTranslator(title) => format!(
                "{title} cannot be run: it is a Checktestdata script, which takes `pyctd` on the PATH: \
                 run `pip install checktestdata`"
            ),
            Self::NotTranslated(title, said) => format!("{title} cannot be run: pyctd says:\n{}", quoted(said)),
        })
    }
}

fn lack(role: Role) -> &'static str {
    match role {
        Role::Validator => {
            "no validator: add a program named validator.* that exits with 0 on a valid input"
        }
        Role::Reference => {
            "no reference: add a right solution named correct*, reference*, brute* or naive*"
        }
        _ => {
            "no cases: add a statement.md, or a program named gen.* or generator* that prints one for a seed"
        }
    }
}

impl Display for CaseDefect {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => out.write_str("the folder has no case to take its types from"),
            Self::Empty => out.write_str("one is empty"),
            Self::NoValue { line, why, case } => {
                let case = quoted(case);
                write!(out, "line {line} of this one does not: {why}\n{case}")
            }
            Self::Disagree(why) => write!(out, "the cases do not agree: {why}"),
        }
    }
}
