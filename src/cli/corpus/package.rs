//! `gridcheck corpus export --format package`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::cli::part_args::PartArgs;
use crate::cli::target::Target;
use crate::cli::{Failure, console, progress};
use crate::corpus::export::{self, Exported};
use crate::jobs::class::Student;
use crate::jobs::curate::SoundCase;
use crate::jobs::packaging::outcome::Caveat;
use crate::jobs::packaging::{Entrant, Problem, Repute};
use crate::runner::{Builder, is_source_file};
use crate::task::{Facts, Purpose};
use crate::text::printable;

/// The problem's own solutions, those that the corpus names, and the `students`, each once.
pub(super) fn entrants(
    facts: &Facts,
    trusted: Option<&PathBuf>,
    kept: &[SoundCase],
    students: &[&Student],
) -> Vec<Entrant> {
    let entrant = |repute| {
        move |path: &PathBuf| Entrant {
            shown: path.clone(),
            source: path.clone(),
            repute,
        }
    };
    // Known faults have names there too.
    let caught = kept
        .iter()
        .flat_map(|it| &it.kept.catches)
        .map(PathBuf::from);
    let caught = Vec::from_iter(caught.filter(|it| is_source_file(it)));
    let answerers = Vec::from_iter(
        kept.iter()
            .flat_map(|it| &it.kept.answered_by)
            .map(PathBuf::from),
    );
    let mut all = Vec::from_iter(
        trusted
            .into_iter()
            .chain(&answerers)
            .map(entrant(Repute::Trusted)),
    );
    all.extend(facts.accepted.iter().map(entrant(Repute::Reference)));
    all.extend(
        facts
            .rejected
            .iter()
            .chain(&caught)
            .map(entrant(Repute::Wrong)),
    );
    all.extend(students.iter().map(|it| Entrant {
        shown: it.shown.clone(),
        source: it.program.clone().unwrap_or_default(),
        repute: Repute::Unknown,
    }));
    let mut seen = HashSet::new();
    all.retain(|it| seen.insert(it.shown.canonicalize().unwrap_or(it.shown.clone())));
    let (files, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.source.is_file());
    console::notes(others.into_iter().map(|it| Caveat::NotAFile(it.shown)));
    files
}

pub(super) fn write(
    problem: Problem<'_>,
    cases: Vec<Exported>,
    entrants: &[Entrant],
    parts: &PartArgs,
    (to, force): (&Path, bool),
) -> Result<(), Failure> {
    // The package must work with none of the parts that flags name.
    let mut plain = PartArgs::default();
    plain.toolchains = parts.toolchains.clone();
    let open = |path: &Path| {
        let task = Target::Package(path.to_owned()).open(Purpose::Curate, &plain, &[])?;
        let builder = Builder {
            checks: false,
            ..plain.builder_for(task.facts())
        };
        Ok((task, builder))
    };
    let mut package = progress::watch("judging the solutions", None, |progress| {
        problem.package(cases, entrants, &open, progress)
    })?;
    package.consider(to);
    let said = format!("Wrote a package to {}\n{package}", to.display());
    export::write_files(package.files, to, force)?;
    console::print(&printable(&said))?;
    console::notes(package.caveats);
    Ok(())
}
