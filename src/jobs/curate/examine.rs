//! Checks kept cases against their problem.

use super::note::Note;
use super::parallel::each;
use super::right::Right;
use super::second_look::SecondLook;
use crate::Situations;
use crate::corpus::{Contents, Damaged, Kept};
use crate::engine::{Error, Progress};
use crate::task::formats::folder::is_same_file;
use crate::task::{Case, Reading, Task, Workers};
use crate::text::split_after;

/// A kept case that is undamaged, valid and rightly answered.
pub(crate) struct SoundCase {
    pub kept: Kept,
    pub case: Case,
    /// The reference's answer, or else the one that a trusted solution gave.
    pub expected: String,
    /// False if that is only the kept answer, as nothing here could give it again.
    pub is_checked: bool,
}

/// What is wrong with a kept case. Each starts with the name of the file at fault.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Flaw {
    #[error(transparent)]
    Damaged(Damaged),
    #[error("{name}.in is not a valid case: {cause}")]
    Invalid { name: String, cause: String },
    #[error(
        "{name}.ans says {}, but the answer is {}",
        start_of(stored),
        start_of(expected)
    )]
    WrongAnswer {
        name: String,
        stored: String,
        expected: String,
    },
    #[error("{name}.in could not be checked: {cause}")]
    Unchecked { name: String, cause: String },
}

/// What to say of the answers that were not checked, if there are any.
pub(crate) fn unchecked(cases: &[SoundCase]) -> Option<Note> {
    let unchecked = Vec::from_iter(cases.iter().filter(|it| !it.is_checked));
    let trusted = unchecked.first()?.kept.answered_by.clone()?;
    Some(Note::Unchecked(trusted, unchecked.len()))
}

/// The sound cases of `contents`. What is wrong with each other one goes to `on_flaw`.
pub(crate) fn sound_cases(
    task: &dyn Task,
    trusted: Option<&Right<'_>>,
    contents: Contents,
    progress: &Progress,
    mut on_flaw: impl FnMut(Flaw),
) -> Result<Vec<SoundCase>, Error> {
    for damaged in contents.damaged {
        on_flaw(Flaw::Damaged(damaged));
    }
    let look = &SecondLook::new(task);
    let examined = each(&contents.cases, progress, |workers, kept| {
        progress.add(1);
        match examine(look, trusted, workers, kept.clone()) {
            Err(Error::Problem(defect)) => Ok(Err(Flaw::Unchecked {
                name: kept.name.clone(),
                cause: defect.to_string(),
            })),
            examined => examined,
        }
    })?;
    let sound = examined
        .into_iter()
        .filter_map(|it| it.map_err(&mut on_flaw).ok());
    Ok(sound.collect())
}

fn examine(
    look: &SecondLook<'_>,
    trusted: Option<&Right<'_>>,
    workers: &mut Workers,
    kept: Kept,
) -> Result<Result<SoundCase, Flaw>, Error> {
    let (task, name) = (look.task, kept.name.clone());
    let case = match task.parse(&kept.input) {
        Ok(case) => case,
        Err(cause) => return Ok(Err(Flaw::Invalid { name, cause })),
    };
    if let Some(cause) = task.objection(workers, &case)?.map(|why| why.to_string()) {
        return Ok(Err(Flaw::Invalid { name, cause }));
    }
    let read = |stored: &String| match task.read_answer(&format!("{stored}\n")) {
        Reading::Answer(answer) => Some(answer),
        _ => None,
    };
    let stored = kept.answer.as_ref().and_then(read);
    let is_the_reference = |file: &String| {
        let mut own = task.facts().reference_file().into_iter();
        own.any(|own| is_same_file(own, file.as_ref()))
    };
    let expected = match (&kept.answered_by, &stored) {
        (Some(file), Some(stored)) if !is_the_reference(file) => {
            match (look.answer(workers, &case, stored)?, trusted) {
                (None, Some(trusted)) => trusted.answer_alone(&case)?,
                (answer, _) => answer,
            }
        }
        _ => Some(task.reference(workers, &case, &mut Situations::default())?),
    };
    if let (Some(expected), Some(written)) = (&expected, &kept.answer) {
        let is_right = match &stored {
            Some(answer) => task.accepts(workers, &case, expected, answer)?,
            None => false,
        };
        if !is_right {
            return Ok(Err(Flaw::WrongAnswer {
                name,
                stored: written.clone(),
                expected: expected.clone(),
            }));
        }
    }
    Ok(Ok(SoundCase {
        is_checked: expected.is_some(),
        expected: expected.or(stored).unwrap_or_default(),
        kept,
        case,
    }))
}

/// The start of an answer, on one line.
fn start_of(answer: &str) -> String {
    let (start, rest) = split_after(answer, 60);
    format!("{start:?}{}", if rest.is_empty() { "" } else { "..." })
}
