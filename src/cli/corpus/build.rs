//! `gridcheck corpus build`

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{DEFAULT_DIR, try_kept, writer};
use crate::cli::folder::FolderArgs;
use crate::cli::search_args::{parse_cases, parse_seed};
use crate::cli::target::Target;
use crate::cli::toolchain_args::LimitArgs;
use crate::cli::{Exit, Failure, console, progress};
use crate::corpus::Store;
use crate::corpus::curate::{Caught, Draft, Name, Subject, minimize};
use crate::engine::{Error, Finding, Plan, Verdict};
use crate::hunt::{self, Solution};
use crate::report::terminal;
use crate::report::words::{counted, indented};
use crate::runner::Builder;
use crate::text::printable;

/// For each solution.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// Keep a counterexample for each known fault and each solution
///
/// The samples, the extremes and larger cases rich in situations are kept too. Nothing that is in the corpus is replaced or deleted.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridcheck corpus build snake submissions/ --minimal --dir class-tests"
)]
pub(super) struct Args {
    /// A built-in problem or a problem folder
    problem: Target,
    /// Source files, or folders that hold them
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// The corpus
    #[arg(long, value_name = "DIR", default_value = DEFAULT_DIR)]
    dir: PathBuf,
    /// Keep only a few cases that still catch everything. DIR must be absent or empty
    #[arg(long)]
    minimal: bool,
    /// Generate the cases of this seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_seed)]
    seed: u64,
    /// Try each solution on this many cases [default: as many as take 5 seconds]
    #[arg(long, value_name = "N", value_parser = parse_cases)]
    cases: Option<u64>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    folder: FolderArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    if args.minimal {
        require_empty(&args.dir)?;
    }
    let files = hunt::solution_files(&args.solutions)?;
    with_subject!(&args.problem, &args.folder, &files, |subject| build(
        subject, files, args
    ))
}

fn require_empty(dir: &Path) -> Result<(), Failure> {
    match dir.read_dir().map(|mut listing| listing.next()) {
        Ok(Some(_)) => Err(Failure::new(format!(
            "{} is not empty, and --minimal deletes nothing; give --dir a new place",
            dir.display()
        ))),
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(Failure::cannot("read", dir, error))
        }
        _ => Ok(()),
    }
}

fn build<S: Subject>(subject: &mut S, files: Vec<PathBuf>, args: &Args) -> Result<Exit, Failure> {
    let store = Store::new(&args.dir, &subject.name());
    let kept = try_kept(subject, &store)?;
    let subject = &*subject;
    let mut draft = Draft::new(subject)?;
    progress::watch("choosing cases", None, |progress| {
        subject.draft(&mut draft, args.seed, progress)
    })?;

    let (builder, mut caught) = (args.folder.toolchains.builder(), Vec::new());
    for file in &subject.solutions(files) {
        caught.extend(catch(&mut draft, &builder, file, args)?);
    }
    if args.minimal {
        progress::watch("leaving cases out", None, |progress| {
            minimize(&mut draft, &caught, progress)
        })?;
    } else {
        for Caught { name, entry, .. } in &caught {
            draft.entries[*entry].text.catches.push(name.clone());
        }
    }
    if draft.entries.is_empty() {
        return Err(Failure::new(
            "there is nothing to keep: no solution was caught",
        ));
    }

    // Cases that were dropped in by hand get the files that they lack.
    for (kept, case) in kept {
        if kept.answer.is_none() || kept.why.is_none() {
            draft.add(case, Name::Plain(&kept.name), "added by hand")?;
        }
    }
    let (mut writer, mut new) = (writer(subject, &store)?, 0);
    for entry in &draft.entries {
        new += usize::from(writer.keep(&entry.text)?.is_new);
    }

    let prey = [
        (subject.faults().len(), "known fault"),
        (caught.len(), "solution"),
    ];
    let prey = prey.iter().filter(|(count, _)| *count > 0);
    let prey: Vec<_> = prey
        .map(|&(count, noun)| counted(count as u64, noun))
        .collect();
    let catching = if prey.is_empty() { "" } else { ", catching " };
    console::print(&printable(&format!(
        "{} holds {} ({new} new){catching}{}\n",
        store.folder().display(),
        counted(store.read()?.cases.len() as u64, "case"),
        prey.join(" and ")
    )))?;
    Ok(Exit::Well)
}

/// Hunts one solution, says how that went, and adds its counterexample to the draft.
fn catch<'a, S: Subject>(
    draft: &mut Draft<'a, S>,
    builder: &Builder,
    file: &Path,
    args: &Args,
) -> Result<Option<Caught<Solution<'a, S>>>, Failure> {
    let (subject, name) = (draft.subject, file.to_string_lossy().into_owned());
    let plan = subject.fit(&Plan {
        cases: args.cases,
        time: args.cases.is_none().then_some(DEFAULT_TIME),
        ..Plan::new(args.seed, 0)
    });
    let (solution, checked) = progress::watch_plan(&name, &plan, |progress| {
        match builder.build(file, &subject.entry()) {
            Ok(program) => {
                let solution = Solution::new(subject, program, args.limits.over(subject.limits()));
                let checked = hunt::check(&solution, &plan, progress);
                (Some(solution), checked)
            }
            Err(error) => (None, Ok(hunt::unbuilt(error))),
        }
    });
    let finding = checked.unwrap_or_else(|error| match error {
        Error::Interrupted => Finding::new(Verdict::Interrupted, 0),
        error => Finding {
            notes: vec![error.to_string()],
            ..Finding::new(Verdict::BuildError, 0)
        },
    });

    let (shown, verdict) = (
        printable(&name).replace('\n', "\\n"),
        terminal::verdict(finding.verdict),
    );
    console::print(&match finding.verdict {
        Verdict::Interrupted => return Err(Error::Interrupted.into()),
        Verdict::Pass => format!(
            "{shown}: {verdict} on {}, so nothing is kept for it\n",
            counted(finding.cases, "case")
        ),
        Verdict::BuildError | Verdict::ProblemError => {
            format!(
                "{shown}: {verdict}, so nothing is kept for it\n{}",
                indented(&finding.notes.join("\n"))
            )
        }
        _ => format!("{shown}: {verdict}\n"),
    })?;
    let Some((solution, found)) = solution.zip(finding.counterexample) else {
        return Ok(None);
    };
    let stem = format!(
        "solution-{}",
        file.file_stem().unwrap_or_default().to_string_lossy()
    );
    let why = format!(
        "the smallest counterexample found for {name}: {}",
        found.verdict.name()
    );
    let entry = draft.add(found.case, Name::Tagged(&stem), &why)?;
    Ok(Some(Caught {
        name,
        solution,
        entry,
    }))
}
