//! The cases that a user has kept, as other commands meet them.

use std::collections::HashSet;

use crate::cli::{Failure, console};
use crate::corpus::curate::{Flaw, Subject, examine};
use crate::corpus::{Kept, Store};

/// The cases of `store` that are undamaged, valid and rightly answered. Each other one is named.
pub(super) fn sound_cases<S: Subject>(
    subject: &S,
    store: &Store,
) -> Result<Vec<(Kept, S::Case)>, Failure> {
    let (contents, place) = (store.read()?, store.folder().display());
    for damaged in contents.damaged {
        console::note(&format!("in {place}, {damaged}"));
    }
    let (mut worker, mut sound, mut has_other_answers) = (subject.worker()?, Vec::new(), false);
    for kept in contents.cases {
        match examine(subject, &mut worker, &kept)? {
            Ok(examined) => sound.push((kept, examined.case)),
            Err(flaw) => {
                has_other_answers |= matches!(flaw, Flaw::WrongAnswer { .. });
                console::note(&format!("in {place}, {flaw}"));
            }
        }
    }
    if has_other_answers {
        console::note(&format!(
            "if {place} belongs to another problem of that name, choose another --dir; \
             if the reference is right, delete the .ans and .about files of those cases"
        ));
    }
    Ok(sound)
}

/// Has every search of `subject` try the sound cases of `store` too, and returns them.
pub(in crate::cli) fn try_kept<S: Subject>(
    subject: &mut S,
    store: &Store,
) -> Result<Vec<(Kept, S::Case)>, Failure> {
    let sound = sound_cases(subject, store)?;
    let mut known: HashSet<String> = subject
        .fixed()
        .iter()
        .map(|case| subject.print(case))
        .collect();
    for (kept, case) in &sound {
        if known.insert(subject.print(case)) {
            subject.also_try(&format!("{}.in", kept.name), case.clone());
        }
    }
    Ok(sound)
}
