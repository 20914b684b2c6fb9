//! What a reader has to say of a problem's files, and why it may refuse them. `report` words both.

use std::path::PathBuf;

use super::{Role, Title};
use crate::engine::Error;

/// Files are given by their names within the problem.
#[derive(Clone, Debug)]
pub(crate) enum FormatNote {
    /// The files that were taken for parts by their usual names.
    Guessed(Vec<(String, Role)>),
    /// Unused files that may be meant for a part that is missing.
    MayBe(Vec<String>, Role),
    ForeignChecker(String),
    NoToolchain(Vec<String>),
    MisnamedMetadata(String),
    /// With the key that it may mean.
    MisspeltKey(String, &'static str),
    StatementOfFunction(String),
    StatementUnread(PathBuf),
    /// What was made of its prose might refuse the folder's own cases.
    StatementInProse(String),
    /// What the reader of a statement says of one of its lines.
    OfStatement(String),
    /// Of a statement with sentences that were not understood.
    Draft(PathBuf),
    ReferenceIsTested(String),
    NoGenerator,
    UnusedGeneratorArguments,
    UnusedFunctionFlags,
    /// A flag that compares answers, where a folder has a checker.
    UnusedFlag(&'static str),
    SubmissionIsReference(String),
    NoInputValidator,
    TestsTooLargeToVary,
    ScoresNotCompared,
    UnusedComparisonFlags,
    /// The answer files of an interactive package differ, so no new case can have one.
    InteractorNeedsAnswers,
    BrokenLink(String),
    Ignored(Vec<String>),
    /// So many tests are not UTF-8 with LF after every line, and this is the first.
    TestsMended(u64, String),
}

#[derive(Debug)]
pub(crate) enum FormatDefect {
    /// With the complaint of the file's parser.
    BadFile(PathBuf, String),
    /// With its draft.
    BadStatement(PathBuf, String, Option<PathBuf>),
    StatementLacksReference(PathBuf),
    StatementLacksInteractor(PathBuf),
    /// The command takes answers, and the problem has only dialogues.
    Interactive(PathBuf),
    /// The notes say what may have been meant for that part.
    Lacks(PathBuf, Role, Vec<FormatNote>),
    MoreThanOne(Role, [String; 2]),
    FunctionForProgram(String),
    InteractorForFunction(String),
    /// The file is a function, and the cases are no arguments.
    NoArguments(String, CaseDefect),
    ResultHasNoLength(Title),
    Polygon(PathBuf),
    NoTests(PathBuf),
    /// Two tests with one input.
    AnswersDiffer([String; 2]),
    NoInputValidator(PathBuf),
    /// With the objection to the first.
    OwnTestsRefused(PathBuf, String),
    /// With the objection to that test, and the number of the others that are invalid.
    InvalidTest(String, String, u64),
    NoOutputValidator(PathBuf),
    UnaskedOutputValidator(PathBuf),
    UnknownFlag(String),
    FlagLacksNumber(String),
    UnsupportedValidator(Title),
    NoTranslator(Title),
    /// With what the translator of Checktestdata says.
    NotTranslated(Title, String),
}

/// Why cases tell nothing of a function's parameters.
#[derive(Debug)]
pub(crate) enum CaseDefect {
    None,
    Empty,
    NoValue {
        line: usize,
        why: String,
        case: String,
    },
    Disagree(String),
}

impl From<FormatDefect> for Error {
    fn from(defect: FormatDefect) -> Self {
        Self::problem(defect)
    }
}
