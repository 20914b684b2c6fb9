//! A package as it will be written, and how the solutions join it.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rayon::prelude::*;

use super::outcome::{Caveat, Failure, Refusal};
use super::sorting::{ACCEPTED, Entrant, Repute, Tests};
use super::{programs, settings};
use crate::corpus::export::{self, Files, portable_name};
use crate::engine::{Error, Verdict};
use crate::jobs::hunt::may_need_pypy;
use crate::runner::{BuildError, Builder, Entry};
use crate::task::program::name_of;
use crate::text::decode_lossy;

pub(crate) struct Package {
    /// By their paths within it.
    pub files: Files,
    /// Each group that has tests, with their number.
    pub groups: Vec<(String, u64)>,
    /// Each below `submissions`, with the first test that it fails.
    pub submissions: Vec<(PathBuf, Option<Failure>)>,
    pub caveats: Vec<Caveat>,
}

pub(super) fn harness(error: impl ToString) -> Error {
    Error::Harness(error.to_string())
}

impl Package {
    /// Gives the longest time that an accepted one took.
    pub(super) fn add_submissions(
        &mut self,
        entrants: &[Entrant],
        tests: &Tests<'_>,
        builder: &Builder,
        draft: &Path,
    ) -> Result<Duration, Error> {
        // Each is built from a copy by itself, as a judge has no other file of its folder.
        let build = |(at, entrant): (usize, &Entrant)| {
            let name =
                PathBuf::from(format!("submissions/{at}")).join(portable_name(&entrant.source));
            let source = programs::copy_of(&entrant.source)?;
            export::write_files(vec![(name.clone(), source.clone())], draft, false)
                .map_err(harness)?;
            Ok((source, builder.build(&draft.join(name), &Entry::Program)))
        };
        let built: Result<Vec<_>, Error> = entrants.par_iter().enumerate().map(build).collect();
        let (mut slowest, mut taken) = (None, HashSet::new());
        for (entrant, (source, program)) in entrants.iter().zip(built?) {
            let shown = entrant.shown.clone();
            let program = match program {
                Ok(program) => program,
                Err(BuildError::Failed(why)) => {
                    self.caveats.push(Caveat::NotBuilt(shown, why));
                    continue;
                }
                Err(BuildError::Cancelled) => return Err(Error::Interrupted),
                Err(error) => return Err(harness(error)),
            };
            let sorted = tests.sort(&program)?;
            match (entrant.repute, sorted.failure.clone()) {
                (_, Some(failure))
                    if may_need_pypy(&program, failure.verdict, None)
                        || failure.verdict == Verdict::Undecided =>
                {
                    self.caveats.push(Caveat::NeedsPyPy(shown));
                    continue;
                }
                (Repute::Trusted, Some(failure)) => {
                    return Err(Error::problem(Refusal::TrustedFails(shown, failure)));
                }
                (Repute::Wrong, None) => {
                    self.caveats.push(Caveat::GetsThrough(shown));
                    continue;
                }
                (Repute::Reference, Some(failure)) if !failure.verdict.is_limit() => {
                    self.caveats.push(Caveat::ReferenceFails(shown, failure));
                }
                _ => {}
            }
            if sorted.folder == ACCEPTED {
                slowest = slowest.max(Some(sorted.slowest));
            }
            // A namesake gets a folder, as Java minds the name of a file.
            let name = portable_name(&entrant.source);
            let folder = Path::new(sorted.folder);
            let namesakes = (2..).map(|it| {
                folder
                    .join(format!("{}-{it}", name.replace('.', "-")))
                    .join(&name)
            });
            let mut paths = [folder.join(&name)].into_iter().chain(namesakes);
            let path = paths.find(|it| taken.insert(it.to_string_lossy().to_lowercase()));
            let path = path.expect("the numbers do not run out");
            self.files
                .push((Path::new("submissions").join(&path), source));
            self.submissions.push((path, sorted.failure));
        }
        self.submissions.sort_by(|one, other| one.0.cmp(&other.0));
        slowest.ok_or_else(|| {
            let failed = self
                .submissions
                .drain(..)
                .filter_map(|(path, it)| Some((name_of(&path), it?)));
            let left_out = self.caveats.drain(..).filter(Caveat::leaves_out_a_solution);
            Error::problem(Refusal::NoneAccepted(failed.collect(), left_out.collect()))
        })
    }

    /// Adds what is to be said of the folder that it goes `to`.
    pub fn consider(&mut self, to: &Path) {
        let name = name_of(&to.canonicalize().unwrap_or(to.to_owned()));
        if !name
            .bytes()
            .all(|it| it.is_ascii_lowercase() || it.is_ascii_digit())
        {
            self.caveats.push(Caveat::FolderName(name));
        }
        if let Ok(old) = fs::read(to.join(settings::FILE))
            && let Some((_, yaml)) = self
                .files
                .iter_mut()
                .find(|it| it.0 == Path::new(settings::FILE))
        {
            settings::keep_credits(yaml, &decode_lossy(&old));
        }
        let own = HashSet::<&Path>::from_iter(self.files.iter().map(|it| &*it.0));
        let mut waiting = Vec::from(
            [
                "data",
                "submissions",
                "input_validators",
                "output_validators",
            ]
            .map(PathBuf::from),
        );
        let mut leftovers = Vec::new();
        while let Some(folder) = waiting.pop() {
            for entry in to.join(&folder).read_dir().into_iter().flatten().flatten() {
                let path = folder.join(entry.file_name());
                if entry.file_type().is_ok_and(|it| it.is_dir()) {
                    waiting.push(path);
                } else if !own.contains(&*path) {
                    leftovers.push(path);
                }
            }
        }
        leftovers.sort();
        self.caveats
            .extend((!leftovers.is_empty()).then_some(Caveat::Leftovers(leftovers)));
    }
}
