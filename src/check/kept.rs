//! The corpus in a user's project: failures are saved there, and replayed first next time.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::case::{Case, Origin};
use super::likeness::{is_renamed, prints_as, same_value};
use super::result::FailureKind;
use super::subject::{Form, Subject};
use super::trial::Role;
use super::watchdog::{Fatality, Slot, Watchdog};
use crate::Choices;
use crate::corpus::{Drawn, Kept, NewCase, Store, tagged};
use crate::engine::catch;
use crate::text::{one_line, shortened};

/// So many generated cases show whether a name is still in use.
const SAMPLES: u64 = 300;
/// So do so many of a kept case's neighbours, in which one draw differs by at most so much.
const NEIGHBOURS: usize = 2_000;
const NEAR: i64 = 8;

/// One check's folder, if it has one.
pub(super) struct Corpus {
    store: Option<Store>,
    /// The place of this check, by which another of its name can tell that a file is not its own.
    keeper: Option<String>,
    /// The present text and the file of each `.draws` case.
    replayed: Vec<(String, PathBuf)>,
}

impl Corpus {
    pub fn new(subject: &dyn Subject, dir: Option<&Path>, keeper: Option<String>) -> Self {
        Self {
            store: dir.map(|dir| Store::new(dir, &subject.settings().folder())),
            keeper,
            replayed: Vec::new(),
        }
    }

    /// The kept cases, shortest first. One that cannot be replayed, and is none of the `fixed` ones,
    /// is an error, as skipping it would pass a check that did not run.
    pub fn load(
        &mut self,
        subject: &dyn Subject,
        fixed: &[Origin],
        hang_limit: Duration,
    ) -> Result<Vec<Origin>, String> {
        let Some(store) = self.store.clone() else {
            return Ok(Vec::new());
        };
        let (watchdog, folder) = (Watchdog::default(), store.folder().display().to_string());
        let report = |fatality: Fatality| {
            let (name, (_, what)) = (subject.name(), fatality.describe(hang_limit));
            format!("{name}: the generator or the reference {what} on a case kept in {folder}")
        };
        watchdog.during(hang_limit, &report, || {
            let slot = watchdog.new_slot();
            let _busy = slot.start(Origin::Draws(Arc::default()));
            match subject.form() {
                Form::Problem => load_texts(&store, subject, &slot),
                _ => self.load_drawn(&store, subject, fixed, &slot),
            }
        })
    }

    fn load_drawn(
        &mut self,
        store: &Store,
        subject: &dyn Subject,
        fixed: &[Origin],
        slot: &Slot,
    ) -> Result<Vec<Origin>, String> {
        let mut files = store.read_drawn().map_err(|error| error.to_string())?;
        files.sort_by_key(|(_, kept)| kept.text.len());
        let (mut cases, mut lost) = (Vec::new(), Vec::new());
        for (path, kept) in files {
            slot.enter(Role::Generator);
            let Some((origin, text)) = revived(subject, &kept, slot) else {
                lost.push((path, kept));
                continue;
            };
            check_answer(subject, &origin, &kept, &path, slot)?;
            self.replayed.push((text, path));
            cases.push(origin);
        }
        let is_tried = |kept: &Drawn| {
            let mut tried = cases.iter().chain(fixed);
            tried.any(|origin| prints_as(&kept.text, || subject.text_of(origin)))
        };
        lost.retain(|(_, kept)| !is_tried(kept));
        if lost.is_empty() {
            return Ok(cases);
        }
        let advice = |(path, kept): &(PathBuf, Drawn)| self.advice(subject, path, kept);
        Err(Vec::from_iter(lost.iter().map(advice)).join("\n"))
    }

    /// One line on a file whose case this check cannot make. It may be another check's.
    fn advice(&self, subject: &dyn Subject, path: &Path, kept: &Drawn) -> String {
        let (path, name, case) = (path.display(), subject.name(), brief(&kept.text));
        let replay = || Choices::replay(&kept.draws, |choices| subject.generate(choices));
        if let Err(panic) = catch(replay) {
            return format!("{path}: on these draws, which made {case}, the generator {panic}");
        }
        let own_files = self.replayed.iter().flat_map(|(_, path)| path.file_name());
        let own_files = Vec::from_iter(own_files.map(|name| name.to_string_lossy())).join(", ");
        let rename = match own_files.as_str() {
            "" => "give this check another name".to_owned(),
            files => {
                format!("give this check another name, and copy {files} to that name's folder")
            }
        };
        // Lines move.
        let test = |keeper: &str| keeper.rsplit_once(':').map(|(test, _)| test.to_owned());
        if let (Some(here), Some(there)) = (&self.keeper, &kept.check)
            && test(here) != test(there)
        {
            return format!(
                "two checks are named {name:?}: this one, {here}, and {there}, which kept {path}; \
                 {rename}. If the two are one check that has moved, add {case} to its `fixed_cases`"
            );
        }
        let unread = kept
            .value
            .as_ref()
            .and_then(|text| subject.parse(text).err());
        let unread = unread.map(|error| format!(", and its value cannot be read ({error})"));
        let keeper = kept.check.as_ref().map(|it| format!(", kept by {it}"));
        let keeper = keeper.unwrap_or_default();
        format!(
            "{path}{keeper}: the generator no longer makes {case} of these draws{}. If another \
             check is named {name:?} too, {rename}. If not, add the case to `fixed_cases` to keep it, or \
             delete the file to drop it",
            unread.unwrap_or_default()
        )
    }

    /// One line on a kept or a fixed `case` that `assume` rejects.
    pub fn advice_on_rejected(&self, subject: &dyn Subject, case: &Case) -> String {
        let input = subject.input(case);
        let step = match self.file_of(&input) {
            Some(path) => format!("delete {}", path.display()),
            None => "take it out of `fixed_cases`".to_owned(),
        };
        format!(
            "`assume` rejects {}, so it was not judged; if it is no valid case, {step}",
            brief(&input)
        )
    }

    fn file_of(&self, input: &str) -> Option<&Path> {
        let mut replayed = self.replayed.iter();
        Some(&replayed.find(|(text, _)| same_value(text, input))?.1)
    }

    /// Keeps a failing `case`, and says where, or why not. A failure to save never hides it.
    pub fn keep(&self, subject: &dyn Subject, case: &Case, kind: FailureKind) -> Option<String> {
        self.store.as_ref()?;
        let (origin, input) = (case.origin(), subject.input(case));
        match (origin, self.file_of(&input)) {
            (Origin::Fixed(..), _) if subject.form() != Form::Problem => {
                Some("this is one of the check's `fixed_cases`".to_owned())
            }
            (Origin::Text(_), Some(path)) => Some(format!(
                "this case is from {}, and the generator has changed since; \
                 if the case is no longer valid, delete the file",
                path.display()
            )),
            (_, Some(path)) => Some(kept_in(path)),
            _ => {
                let verdict = kind.verdict().name();
                let why = format!("A solver under test gave {verdict} here.");
                // It may be the reference that has to be mended.
                let kept = self.write(subject, case, verdict, &why, false);
                Some(kept.unwrap_or_else(|cause| format!("the case was not kept: {cause}")))
            }
        }
    }

    /// Keeps a case that passes, with its answer, and says where.
    pub fn keep_for_coverage(&self, subject: &dyn Subject, case: &Case) -> Result<String, String> {
        let why = "A fuzzer reached code with it that it had reached with no smaller case.";
        self.write(subject, case, "coverage", why, true)
    }

    /// The file's name starts with `stem`. A text is kept with its answer, and draws if `pins_answer`.
    fn write(
        &self,
        subject: &dyn Subject,
        case: &Case,
        stem: &str,
        why: &str,
        pins_answer: bool,
    ) -> Result<String, String> {
        let store = self.store.as_ref().ok_or("the check has no corpus")?;
        let input = subject.input(case);
        let value = subject.value(case).map_err(|error| error.to_string())?;
        let write = || {
            if subject.form() == Form::Problem {
                let answer = answer_as_read_back(subject, &*value, &input)?;
                let case = NewCase {
                    name: tagged(stem, &input),
                    why: why.to_owned(),
                    input,
                    answer,
                    ..NewCase::default()
                };
                let saved = store.keep(&case).map_err(|error| error.to_string())?;
                return Ok(kept_in(&saved.path));
            }
            let draws = subject.draws(&case.origin());
            let draws = draws.filter(|draws| draws_make(subject, draws, &input));
            let (serialized, remark) = match serialized(subject, &*value, &input).transpose() {
                Ok(text) => (text, String::new()),
                Err(cause) => (None, format!("; serde could not keep its value: {cause}")),
            };
            let case = Drawn {
                check: self.keeper.clone(),
                draws: draws.ok_or("the generator makes another case of the same draws")?,
                value: serialized,
                answer: pins_answer.then(|| subject.answer(&*value)).flatten(),
                text: input,
            };
            let kept = store.keep_drawn(stem, why, &case);
            Ok(kept_in(&kept.map_err(|error| error.to_string())?) + &remark)
        };
        catch(write).unwrap_or_else(|panic| Err(format!("reading it back {panic}")))
    }
}

/// The origin of a kept case and its present text, if the check can still make it.
fn revived(subject: &dyn Subject, kept: &Drawn, slot: &Slot) -> Option<(Origin, String)> {
    let with_text = |origin: Origin| subject.text_of(&origin).map(|text| (origin, text));
    let drawn = with_text(Origin::Draws(kept.draws.as_slice().into()));
    if draws_make(subject, &kept.draws, &kept.text) {
        return drawn;
    }
    let parsed = kept.value.as_deref().map(|text| Origin::Text(text.into()));
    let samples = samples(subject, kept, slot, |case| Some(subject.print(case)));
    let renamed = || drawn.filter(|(_, text)| is_renamed(&kept.text, text, samples));
    parsed.and_then(with_text).or_else(renamed)
}

/// What `show` makes of some generated cases, and of those near a `kept` one, which may be rare.
fn samples(
    subject: &dyn Subject,
    kept: &Drawn,
    slot: &Slot,
    show: impl Fn(&dyn Any) -> Option<String>,
) -> impl Iterator<Item = String> {
    let changes = (1..=NEAR).flat_map(|by| [by, -by]);
    let changes = changes.flat_map(|by| (0..kept.draws.len()).map(move |at| (at, by)));
    let near = changes.take(NEIGHBOURS).map(|(at, by)| {
        let mut draws = kept.draws.clone();
        draws[at] = draws[at].saturating_add_signed(by);
        Origin::Draws(draws.into())
    });
    let generated = (0..SAMPLES).map(|number| Origin::Seeded { seed: 0, number });
    generated.chain(near).filter_map(move |origin| {
        slot.enter(Role::Generator);
        show(&*subject.make(&origin).ok()?)
    })
}

fn check_answer(
    subject: &dyn Subject,
    origin: &Origin,
    drawn: &Drawn,
    path: &Path,
    slot: &Slot,
) -> Result<(), String> {
    let answer = || subject.expected(&*subject.make(origin).ok()?);
    if let Some(kept) = drawn.answer.as_deref().filter(|it| !prints_as(it, answer))
        && let Some(now) = answer().filter(|now| !same_value(kept, now))
        && !is_renamed(
            kept,
            &now,
            samples(subject, drawn, slot, |case| subject.expected(case)),
        )
    {
        return Err(other_answer(path, kept, &now, "the file's `answer:` lines"));
    }
    Ok(())
}

fn load_texts(store: &Store, subject: &dyn Subject, slot: &Slot) -> Result<Vec<Origin>, String> {
    let mut contents = store.read().map_err(|error| error.to_string())?;
    if let Some(damaged) = contents.damaged.first() {
        return Err(damaged.to_string());
    }
    contents.cases.sort_by_key(|kept| kept.input.len());
    let open = |kept: &Kept| {
        slot.enter(Role::Reference);
        let path = store.input_path(&kept.name);
        let parsed = catch(|| subject.parse(&kept.input));
        let parsed = parsed.unwrap_or_else(|panic| Err(format!("`parse` {panic}")));
        let case = parsed.map_err(|cause| format!("{}: {cause}", path.display()))?;
        // An answer that prints in another order each time, as a `HashSet` does, cannot be compared.
        if let Some(stored) = &kept.answer
            && let Some(now) = subject.expected(&*case)
            && stored.split_whitespace().ne(now.split_whitespace())
            && (0..16).all(|_| subject.expected(&*case).as_ref() == Some(&now))
        {
            let answer_files = format!("{0}.ans and {0}.about", kept.name);
            return Err(other_answer(&path, stored, &now, &answer_files));
        }
        Ok(Origin::Text(kept.input.as_str().into()))
    };
    contents.cases.iter().map(open).collect()
}

fn other_answer(path: &Path, kept: &str, now: &str, place_of_answer: &str) -> String {
    format!(
        "{}: the kept answer is {}, but the reference now gives {}; if the reference is right, \
         and no other check has this one's name, delete {place_of_answer}",
        path.display(),
        brief(kept),
        brief(now)
    )
}

/// A case that reads back as another would fail the next run for the wrong reason.
fn answer_as_read_back(
    subject: &dyn Subject,
    case: &dyn Any,
    input: &str,
) -> Result<String, String> {
    let read = subject.parse(input);
    let read = read.map_err(|error| format!("`parse` refuses its text: {error}"))?;
    let answer = subject.answer(&*read);
    let is_same = subject.print(&*read) == input && answer == subject.answer(case);
    let other = "`parse` reads its text back as a case with another text or answer";
    Ok(answer.filter(|_| is_same).ok_or(other)?)
}

/// `None` if the check does not use serde.
fn serialized(
    subject: &dyn Subject,
    case: &dyn Any,
    input: &str,
) -> Option<Result<String, String>> {
    Some((subject.settings().serde?.write)(case).and_then(|text| {
        let origin = Origin::Text(text.as_str().into());
        let is_same = prints_as(input, || subject.text_of(&origin));
        Ok(is_same
            .then_some(text)
            .ok_or("it reads back as another case")?)
    }))
}

fn draws_make(subject: &dyn Subject, draws: &[u64], text: &str) -> bool {
    prints_as(text, || subject.text_of(&Origin::Draws(draws.into())))
}

fn kept_in(path: &Path) -> String {
    format!("kept in {}, which is replayed first", path.display())
}

fn brief(text: &str) -> String {
    one_line(&shortened(text.trim_end(), 200))
}
