//! Why a verdict is `undecided`. Each first line says what is missing, and how to supply it.

use std::fmt::{self, Display, Formatter};

use super::names::megabytes;
use super::task::{listed, offer_of_checker};
use crate::engine::Verdict;
use crate::jobs::note::Missing;
use crate::task::{MissingChecker, Uncertainty};
use crate::text::words::seconds;

pub(super) fn uncertain(verdict: Verdict, why: &Uncertainty) -> String {
    match why {
        Uncertainty::Promises(sentences) => format!(
            "this is {verdict} if the input keeps a promise that was not checked: write that as a \
             constraint in its place, give --validator FILE, or delete it if it is none{}",
            listed(sentences)
        ),
        Uncertainty::ManyAnswers(MissingChecker::Sentence(sentence), problem) => format!(
            "the answers differ, but the statement allows more than one: give a function that judges \
             an answer with --checker FILE, or delete this sentence if only one is right{}\n{}",
            listed(std::slice::from_ref(sentence)),
            offer_of_checker(problem)
        ),
        Uncertainty::ManyAnswers(MissingChecker::Metadata, problem) => format!(
            "the answers differ, but metadata.yaml allows more than one and there is no checker: add \
             checker.*, or give --tolerance for real numbers\n{}",
            offer_of_checker(problem)
        ),
        Uncertainty::ManyAnswers(MissingChecker::File(name), _) => format!(
            "the answers differ, but {name} looks like a checker and was not used: name it with \
             --checker (it must define `check` or take INPUT OUTPUT ANSWER), or move it away if only one answer is right"
        ),
        Uncertainty::ManyAnswers(MissingChecker::Interactor, _) => "the interactor accepts it, but leaves \
             another output than for the reference: name what judges that with --checker FILE"
            .to_owned(),
        Uncertainty::Split => "the solutions split on this input, and a majority can be wrong: work the \
             answer out, and name a solution that is right with --reference FILE"
            .to_owned(),
        Uncertainty::InnerOrder => "the results differ only in the order inside their items, which \
             \"any order\" may not free: give --any-order if it does, and otherwise this is wrong-answer"
            .to_owned(),
        Uncertainty::NoPyPy => format!(
            "this is {verdict} under CPython, but a package's Python is PyPy: install a pypy3 that \
             can run it, or give --python python3 if your judge has CPython"
        ),
        Uncertainty::Disputed { reference, other } => format!(
            "this is {verdict} if the input is valid, but {other} differs from {reference} on it too: \
             read it against the statement, and mend the validator or that submission"
        ),
    }
}

impl Display for Missing {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reference => out.write_str(
                "no answer to a generated case was compared: give a right solution, however slow, \
                 with --reference FILE",
            ),
            Self::MoreThanAgreement => out.write_str(
                "it agrees with most of the others, but a majority can be wrong: name a solution that \
                 is right with --reference FILE",
            ),
            Self::AnswerForChecker => out.write_str(
                "some outputs cannot be judged without the right answer: give a right solution, \
                 however slow, with --reference FILE",
            ),
            Self::QuickerReference => out.write_str(
                "the reference answered no generated case in time: give a quicker one, or let the \
                 generator make smaller cases",
            ),
            Self::OtherReference => out.write_str(
                "it is the reference itself, so nothing checked its answers to generated cases: give \
                 another right solution with --reference FILE",
            ),
            Self::Interpreter => out.write_str(
                "this is time-limit under CPython, but it is in time under PyPy, which the judge has \
                 too: say which you would send, with --python pypy3 or --python python3",
            ),
            Self::AnswerToOverflow => out.write_str(
                "an integer overflows on this input, and no reference has answered it: use a wider \
                 type, or a method such as wrapping_add if that is meant",
            ),
            Self::Test => out.write_str("a test is a broken link, and was not run: mend it or remove it"),
            Self::MemoryMargin { used, limit } => write!(
                out,
                "this input took {} of {}, but judges measure so low a limit in their own ways: use \
                 less, or give the limit for this machine with --memory-limit MB",
                megabytes(*used),
                megabytes(*limit)
            ),
            Self::TimeMargin { time, limit } => write!(
                out,
                "this input took {} of {}, which is over the limit by less than machines differ: make \
                 it faster, or give the limit for this machine with --time-limit MS",
                seconds(*time),
                seconds(*limit)
            ),
        }
    }
}
