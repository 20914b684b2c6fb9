//! Checks kept cases against their problem.

use super::Subject;
use crate::Situations;
use crate::corpus::Kept;
use crate::engine::Error;
use crate::hunt::Reading;

/// A valid case with the reference's answer.
pub(crate) struct Examined<S: Subject> {
    pub case: S::Case,
    pub expected: S::Answer,
}

/// What is wrong with a kept case. Each starts with the name of the file at fault.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("{name}.in is not a valid case: {cause}")]
    Invalid { name: String, cause: String },
    #[error("{name}.ans says {stored}, but the answer is {expected}")]
    WrongAnswer {
        name: String,
        stored: String,
        expected: String,
    },
    #[error("{name}.in could not be checked: {cause}")]
    Unchecked { name: String, cause: String },
}

pub(crate) fn examine<S: Subject>(
    subject: &S,
    worker: &mut S::Worker,
    kept: &Kept,
) -> Result<Result<Examined<S>, Flaw>, Error> {
    match compare(subject, worker, kept) {
        Err(Error::Problem(cause)) => Ok(Err(Flaw::Unchecked {
            name: kept.name.clone(),
            cause,
        })),
        compared => compared,
    }
}

fn compare<S: Subject>(
    subject: &S,
    worker: &mut S::Worker,
    kept: &Kept,
) -> Result<Result<Examined<S>, Flaw>, Error> {
    let name = kept.name.clone();
    let case = match subject.parse(&kept.input) {
        Ok(case) => case,
        Err(error) => {
            return Ok(Err(Flaw::Invalid {
                name,
                cause: error.to_string(),
            }));
        }
    };
    if let Some(cause) = subject.objection(worker, &case)? {
        return Ok(Err(Flaw::Invalid { name, cause }));
    }
    let expected = subject.reference(worker, &case, &mut Situations::default())?;
    if let Some(stored) = &kept.answer {
        let is_right = match subject.read_answer(stored) {
            Reading::Answer(stored) => subject.accepts(worker, &case, &expected, &stored)?,
            _ => false,
        };
        if !is_right {
            let (stored, expected) = (quoted(stored), quoted(&subject.print_answer(&expected)));
            return Ok(Err(Flaw::WrongAnswer {
                name,
                stored,
                expected,
            }));
        }
    }
    Ok(Ok(Examined { case, expected }))
}

/// The start of an answer, on one line.
fn quoted(answer: &str) -> String {
    const MOST_LETTERS: usize = 60;
    match answer.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{:?}...", &answer[..end]),
        None => format!("{answer:?}"),
    }
}
