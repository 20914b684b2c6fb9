//! The cases that a user has kept, as other commands meet them.

use std::collections::HashSet;

use crate::cli::{Failure, console};
use crate::corpus::Store;
use crate::engine::Progress;
use crate::jobs::curate::{Flaw, SoundCase, sound_cases, unchecked};
use crate::task::{Fixed, Origin, StoredAnswer, Task};

/// The sound cases of `store`. Each other one is named in a note.
pub(super) fn read_kept(task: &dyn Task, store: &Store) -> Result<Vec<SoundCase>, Failure> {
    let (place, mut has_other_answers) = (store.folder().display(), false);
    let sound = sound_cases(task, None, store.read()?, &Progress::default(), |flaw| {
        has_other_answers |= matches!(flaw, Flaw::WrongAnswer { .. });
        console::note(&format!("in {place}, {flaw}"));
    })?;
    if has_other_answers {
        console::note(&format!(
            "if {place} belongs to another problem of that name, choose another --dir; \
             if the reference is right, delete the .ans and .about files of those cases"
        ));
    }
    Ok(sound)
}

/// Adds the sound cases of `store` to `fixed`, and returns them.
pub(in crate::cli) fn try_kept(
    task: &dyn Task,
    store: &Store,
    fixed: &mut Fixed,
) -> Result<Vec<SoundCase>, Failure> {
    let sound = read_kept(task, store)?;
    console::notes(unchecked(&sound));
    add_to(fixed, task, &sound);
    Ok(sound)
}

/// Each with its kept answer, where only that can stand.
pub(super) fn add_to(fixed: &mut Fixed, task: &dyn Task, sound: &[SoundCase]) {
    let mut known: HashSet<String> = task.fixed().iter().map(|case| task.print(case)).collect();
    for SoundCase {
        kept,
        case,
        expected,
        is_checked,
    } in sound
    {
        if known.insert(task.print(case)) {
            let origin = Origin::UserFile(format!("{}.in", kept.name));
            let answer = (!is_checked).then(|| StoredAnswer {
                origin: Origin::UserFile(format!("{}.ans", kept.name)),
                text: expected.clone(),
            });
            fixed.push(case.clone(), origin, answer);
        }
    }
}
