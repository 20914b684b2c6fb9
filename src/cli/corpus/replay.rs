//! `gridcheck corpus replay`

use std::collections::BTreeSet;
use std::path::Path;

use super::source::SourceArgs;
use crate::cli::folder::FolderArgs;
use crate::cli::target::Target;
use crate::cli::{Exit, Failure, console};
use crate::corpus::curate::Subject;
use crate::engine::Verdict;
use crate::problems::BuiltinId;
use crate::report::terminal;
use crate::report::words::{counted, failure};
use crate::text::printable;

/// Check every kept case
///
/// Each must be undamaged and valid, and the reference, the fast solver and the kept answer must agree on it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck corpus replay snake --dir my-cases")]
pub(super) struct Args {
    /// Built-in problems or problem folders [default: the built-in problems that have cases]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<Target>,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    folder: FolderArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let targets = match args.source.dir() {
        Some(dir) if args.problems.is_empty() => kept_builtins(dir, &args.source)?,
        _ => Target::or_all(args.problems.clone()),
    };
    let replay_one = |target: &Target| {
        with_subject!(target, &args.folder, &[], |subject| replay(
            subject,
            &args.source
        ))
    };
    let mut exit = Exit::Well;
    for target in &targets {
        exit = exit.max(replay_one(target).unwrap_or_else(|failure| {
            console::error(&failure.message);
            failure.exit
        }));
        if exit == Exit::Interrupted {
            break;
        }
    }
    Ok(exit)
}

/// The built-in problems that have anything in `dir`. Its other folders are named.
fn kept_builtins(dir: &Path, source: &SourceArgs) -> Result<Vec<Target>, Failure> {
    let listing = dir
        .read_dir()
        .map_err(|error| Failure::cannot("read", dir, error))?;
    let names: BTreeSet<_> = listing.flatten().map(|entry| entry.file_name()).collect();
    for name in names {
        let is_builtin = BuiltinId::ALL.iter().any(|id| name == id.about().name);
        let path = dir.join(&name);
        if !is_builtin && !name.as_encoded_bytes().starts_with(b".") && path.is_dir() {
            console::note(&format!(
                "{} is skipped: it is no built-in problem's",
                path.display()
            ));
        }
    }
    let mut ids = BuiltinId::ALL.to_vec();
    ids.retain(|id| {
        !source
            .open(id.about().name)
            .is_ok_and(|source| source.is_empty())
    });
    if ids.is_empty() {
        return Err(Failure::new(format!(
            "{} holds no cases of a built-in problem; they belong in DIR/PROBLEM/NAME.in",
            dir.display()
        )));
    }
    Ok(ids.into_iter().map(Target::Builtin).collect())
}

fn replay<S: Subject>(subject: &S, source: &SourceArgs) -> Result<Exit, Failure> {
    let source = source.open(&subject.name())?;
    let checked = source.check(subject)?;
    let (mut exit, mut failed, mut caught) = (checked.exit, checked.flawed, BTreeSet::new());
    for (kept, examined) in &checked.sound {
        caught.extend(subject.faults_caught(&examined.case, &examined.expected));
        if let Some(found) = subject.disagreement(&examined.case, None)? {
            console::print(&format!(
                "{}.in: {} from the fast solver\n\n{}\n",
                printable(&kept.name),
                terminal::verdict(found.verdict),
                failure(&found.input, &found.expected, &found.actual, &found.detail)
            ))?;
            (exit, failed) = (Exit::Found, failed + 1);
        }
    }

    let cases = counted((checked.sound.len() + checked.flawed) as u64, "case");
    let outcome = match failed {
        0 => format!("{} on {cases}", terminal::verdict(Verdict::Pass)),
        _ => format!("{failed} of {cases} failed"),
    };
    let faults = match subject.faults().len() as u64 {
        0 => String::new(),
        known => format!(
            ", catching {} of {}",
            caught.len(),
            counted(known, "known fault")
        ),
    };
    let (name, place) = (printable(&subject.name()), printable(&source.place));
    console::print(&format!("{name}: {outcome} in {place}{faults}\n"))?;
    Ok(exit)
}
