//! What a task has to say.

use std::fmt::{self, Display, Formatter};

use crate::task::{Extent, Hint, Note, SpacingDifference, StandIn, StraySpace};
use crate::text::words::{bytes, counted, grouped};
use crate::text::{quoted, shortened};

impl Display for Note {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::Search(note) => note.to_string(),
            Self::Format(note) => note.to_string(),
            Self::SeedDoesNotRepeat(generator) => format!(
                "{generator} ignores its seed: it printed different cases for the same one, so --seed \
                 will not repeat this run"
            ),
            Self::SeedChangesNothing { generator, seeds, gets_seed } => {
                let advice = match gets_seed {
                    true => "Seed it from its first argument",
                    false => "Put {seed} in --generator-args",
                };
                format!(
                    "{generator} ignores its seed: it printed the same case for {seeds} seeds in a row, \
                     so few different cases were tried. {advice}"
                )
            }
            Self::ValidatorAcceptsNonsense(validator, valid) => format!(
                "{validator} accepts nonsense, so it was not used for shrinking: it must exit with a \
                 status other than {valid} on an invalid input"
            ),
            Self::ValidatorSays(why) => format!("the validator says: {}", why.trim()),
            Self::StraySpaceRemoved(origin, stray) => format!(
                "{origin} has {stray}, which the validator refuses, so it was used without such space"
            ),
            Self::StraySpaceUnchecked(stray) => format!(
                "the input has {stray}, and no validator saw it: see that the judge's would too"
            ),
            Self::NoReferenceWorks(defect) => format!(
                "nothing answers new cases, so there are only the problem's own tests, and a failing \
                 one is not shrunk:\n{}",
                match defect {
                    Some(defect) => shortened(&defect.to_string(), 600),
                    None => "there is no accepted submission to run".to_owned(),
                }
            ),
            Self::CheckerRejectsInWords { checker, word, status_of_wrong } => format!(
                "{checker} says {word:?} of a spoiled answer and exits with 0, which counts as right: \
                 it must exit with {status_of_wrong} on a wrong answer"
            ),
            Self::CheckerRejectedNothing { checker, status_of_wrong } => format!(
                "{checker} rejected none of the spoiled answers that it was tried on: it must exit \
                 with {status_of_wrong} on a wrong answer"
            ),
            Self::CheckerSays(why) => format!("the checker says: {}", quoted(why).trim_start()),
            Self::CheckerDecides => "the checker decides, so the first difference need not be the \
                 mistake; --json has both answers whole"
                .to_owned(),
            Self::Hint(hint) => hint.to_string(),
            Self::Spacing(difference) => format!(
                "its spacing differs from the expected answer's: {difference}. Only the tokens were \
                 compared, but Baekjoon and others count leading and doubled spaces; so does --strict-spacing"
            ),
            Self::ReferenceCrashed(reference) => format!(
                "{reference} crashed on some new cases that the validator accepts, so they were left \
                 out: `gridcheck verify` shows one"
            ),
            Self::Outline(sizes) => format!("the input has {sizes}"),
            Self::Promises(sentences) => format!(
                "the statement also says this, which was not checked, so see that the input keeps to it:{}",
                listed(sentences)
            ),
            Self::NotShrunk => "the input was not shrunk, as a smaller one might break a promise in the \
                 statement's text: `gridcheck list` shows those"
                .to_owned(),
            Self::NewCase(reference) => format!(
                "this is none of the package's tests, and the expected answer is that of {reference}. \
                 A validator may leave out a rule, so read the input against the statement"
            ),
            Self::ShrunkUnvalidated => "no validator saw the shrunk input: the generator made it, so \
                 check that it meets the constraints"
                .to_owned(),
            Self::ReferenceDisagrees(reference, file) => format!("{reference} disagrees with {file}"),
            Self::ReferenceAgrees(reference, count) => {
                format!("{reference} agrees with {}", counted(*count, "fixed answer"))
            }
            Self::OnlyCommonPart(problem) => format!(
                "many answers are right, so only what they all share was compared. {}",
                offer_of_checker(problem)
            ),
            Self::Reach { compared: Some(compared), uncompared, stand_in: Some(stand_in), .. } => {
                let judged = match stand_in {
                    StandIn::Checker => "there is no reference, so the checker alone judged",
                    StandIn::Interactor => "the interactor judged",
                    StandIn::Peers => "there is no reference, so it was compared with the others on",
                };
                let rest = uncompared.iter().map(|it| format!("; only time, memory and crashes were judged on {it}"));
                format!("{judged} {compared}{}", String::from_iter(rest))
            }
            Self::Reach { compared, uncompared, has_reference, .. } => {
                reach(compared.as_ref(), uncompared.as_ref(), *has_reference)
            }
        })
    }
}

pub(super) fn offer_of_checker(problem: &str) -> String {
    let problem = shlex::try_quote(problem).unwrap_or_default();
    format!("To write a checker to start from: gridcheck new check.py --checker-for {problem}")
}

/// Each on a line of its own.
pub(super) fn listed(sentences: &[String]) -> String {
    const MOST_SHOWN: usize = 6;
    let shown = sentences.iter().take(MOST_SHOWN);
    let mut text = String::from_iter(shown.map(|it| format!("\n  {}", shortened(it, 300))));
    if let more @ 1.. = sentences.len().saturating_sub(MOST_SHOWN) {
        text += &format!("\n  and {more} more, which `gridcheck list` shows");
    }
    text
}

fn reach(compared: Option<&Extent>, uncompared: Option<&Extent>, has_reference: bool) -> String {
    let answers = match compared {
        None => "no answer was compared:".to_owned(),
        Some(extent) if uncompared.is_none() => format!("answers were compared on {extent}"),
        Some(extent) if has_reference => format!("answers were compared on {extent};"),
        Some(_) => "the stored answers were compared;".to_owned(),
    };
    let why = match has_reference {
        true => "the reference was too slow there, or failed",
        false => "there is no reference",
    };
    match uncompared {
        Some(extent) => {
            format!("{answers} only time, memory and crashes were judged on {extent}, as {why}")
        }
        None => answers,
    }
}

impl Display for Extent {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} of up to {}",
            counted(self.cases, "case"),
            bytes(self.bytes)
        )?;
        match self.sizes.as_str() {
            "" => Ok(()),
            sizes => write!(out, " ({sizes})"),
        }
    }
}

impl Display for Hint {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Spacing(difference) => {
                return write!(out, "the answers differ only in spacing, which is strict here: {difference}");
            }
            Self::Rounding => {
                "the answers differ only slightly, in real numbers: if the problem allows an error, \
                 give it as in --tolerance 1e-6"
            }
            Self::LetterCase => "the answers differ only in letter case: if the judge allows that, give --ignore-case",
            Self::Order => "the results differ only in order: if the judge allows that, give --any-order",
            Self::WhetherAnswered => "many answers may be right, but these two differ on whether there is one",
            Self::LeadingNumber => "many answers may be right, but the statement asks for a number that opens them all",
            Self::ManyAnswers => "if both are right, give a program that judges an answer with --checker FILE",
        })
    }
}

impl Display for SpacingDifference {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let line = grouped(self.line);
        write!(
            out,
            "line {line} is {:?}, not {:?}",
            self.actual, self.expected
        )
    }
}

impl Display for StraySpace {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::EndOfLine(line) => write!(out, "a space at the end of line {line}"),
            Self::EmptyLastLine => out.write_str("an empty last line"),
        }
    }
}
