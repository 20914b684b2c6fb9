//! The notes and defects of building and grading a corpus.

use std::fmt::{self, Display, Formatter};

use crate::jobs::curate::{Defect, Mistake, Note};
use crate::text::shortened;
use crate::text::words::{answers, counted, shown_input};

const LONGEST_INPUT: usize = 1_000;

impl Display for Note {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::LargeUnanswered(reference, count, all) => write!(
                out,
                "{} takes too long or crashes (`gridcheck verify` tells which), so {count} of the {} \
                 are left out, and a slow or overflowing solution may pass",
                reference.display(),
                counted(*all as u64, "large case"),
            ),
            Self::FewJudged(reference, 0) => write!(
                out,
                "{} takes too long even on the least cases for its mutants to be tried",
                reference.display(),
            ),
            Self::FewJudged(reference, count) => write!(
                out,
                "{} takes so long that its mutants are tried on only {}",
                reference.display(),
                counted(*count as u64, "case"),
            ),
            Self::Unchecked(trusted, count) => write!(
                out,
                "the reference could not bear out {} from {trusted}, so the word of that stands",
                counted(*count as u64, "kept answer"),
            ),
            Self::ManyAnswers => out.write_str(
                "many answers may be right, and there is no checker: a kept answer is only one of \
                 them, and a mutant that gives another may be right too; give --checker FILE",
            ),
            Self::NoNewCases => out.write_str("nothing can make a new case, so no mutant is tried"),
            Self::MayBreakPromises => out.write_str(
                "no generated case is used, as it might break a promise that `gridcheck list` shows \
                 as not checked: write that as a constraint, or give --validator FILE",
            ),
        }
    }
}

impl Display for Mistake {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fault(name, _) => out.write_str(name),
            Self::Mutant(line, [_, after]) => {
                write!(out, "the mutant whose line {line} is `{after}`")
            }
        }
    }
}

impl Display for Defect {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let input = |input: &str| shown_input(&shortened(input, LONGEST_INPUT));
        match self {
            Self::Undefined(file, text, found) => write!(
                out,
                "{} has undefined behaviour, so its answers cannot be kept.\n\n{}{found}",
                file.display(),
                input(text),
            ),
            Self::Disagrees(file, [text, expected, actual]) => write!(
                out,
                "{} cannot be trusted, as it differs from the reference.\n\n{}{}",
                file.display(),
                input(text),
                answers(expected, actual, "", 0).trim_end(),
            ),
            Self::Wavers(file, found) => write!(
                out,
                "{} does not repeat its answer, so that cannot be kept.\n\n{}{}",
                file.display(),
                input(&found.input),
                answers(&found.expected, &found.actual, &found.detail, 0).trim_end(),
            ),
        }
    }
}

impl std::error::Error for Defect {}
