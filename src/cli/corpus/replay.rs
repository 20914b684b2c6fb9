//! `gridcheck corpus replay`

use std::collections::BTreeSet;
use std::path::Path;

use super::checked::{CheckedCorpus, CorpusArgs};
use crate::cli::part_args::PartArgs;
use crate::cli::target::Target;
use crate::cli::{Exit, Failure, console};
use crate::corpus::Store;
use crate::engine::{Finding, Verdict};
use crate::jobs::curate::{SoundCase, faults_caught};
use crate::report::json::Report;
use crate::report::{self, terminal};
use crate::task::Purpose;
use crate::text::printable;
use crate::text::words::counted;

/// Check every kept case
///
/// Each must be undamaged and valid, and the reference, the fast solver and the kept answer must agree on it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck corpus replay snake --dir my-cases")]
pub(super) struct Args {
    /// Statements, problem folders, contest packages or built-in problems [default: the built-in problems that have cases]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<Target>,
    #[command(flatten)]
    corpus: CorpusArgs,
    #[command(flatten)]
    parts: PartArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let targets = match args.corpus.dir() {
        Some(dir) if args.problems.is_empty() => kept_builtins(dir)?,
        _ => Target::or_all(args.problems.clone()),
    };
    let mut exit = Exit::Well;
    for target in &targets {
        exit = exit.max(replay(target, args).or_else(Failure::go_on)?);
    }
    Ok(exit)
}

/// The built-in problems that have anything in `dir`. Its other folders are named.
fn kept_builtins(dir: &Path) -> Result<Vec<Target>, Failure> {
    let listing = dir
        .read_dir()
        .map_err(|error| Failure::cannot("read", dir, error))?;
    let names: BTreeSet<_> = listing.flatten().map(|entry| entry.file_name()).collect();
    let mut targets = Target::or_all(Vec::new());
    for name in names {
        let is_builtin = targets.iter().any(|target| name == *target.name());
        let path = dir.join(&name);
        if !is_builtin && !name.as_encoded_bytes().starts_with(b".") && path.is_dir() {
            console::note(&format!(
                "{} is skipped: it is no built-in problem's",
                path.display()
            ));
        }
    }
    let contents = |target: &Target| Store::new(dir, &target.name()).read();
    targets.retain(|target| !contents(target).is_ok_and(|it| it.is_empty()));
    if targets.is_empty() {
        return Err(Failure::new(format!(
            "{} holds no cases of a built-in problem; they belong in DIR/PROBLEM/NAME.in",
            dir.display()
        )));
    }
    Ok(targets)
}

fn replay(target: &Target, args: &Args) -> Result<Exit, Failure> {
    let parts = &args.corpus.trusted.completed(target, &args.parts);
    let task = &*target.open_aloud(Purpose::Curate, parts, &[])?;
    let CheckedCorpus {
        place,
        sound,
        mut flawed,
    } = args.corpus.check(task)?;
    let cases = counted((sound.len() + flawed.len()) as u64, "case");
    let mut caught = BTreeSet::new();
    for SoundCase {
        kept,
        case,
        expected,
        ..
    } in &sound
    {
        caught.extend(faults_caught(task, case, expected));
        if let Some(extras) = task.extras()
            && let Some(found) = extras.disagreement(case, None)?
        {
            let headline = format!("{} from the fast solver", terminal::verdict(found.verdict));
            let report =
                Report::on_file(&format!("{}.in", kept.name), &Finding::<_>::of_case(found));
            console::print(&report::corpus::disagreement(&report, &headline))?;
            flawed.push(Exit::Found);
        }
    }

    let outcome = match flawed.len() {
        0 if sound.iter().any(|it| !it.is_checked) => {
            console::note("to check those answers too, add --trusted FILE");
            flawed.push(Exit::NotDone);
            format!("{} on {cases}", terminal::verdict(Verdict::Undecided))
        }
        0 => format!("{} on {cases}", terminal::verdict(Verdict::Pass)),
        failed => format!("{failed} of {cases} failed"),
    };
    let faults = match task.faults().len() as u64 {
        0 => String::new(),
        known => format!(
            ", catching {} of {}",
            caught.len(),
            counted(known, "known fault")
        ),
    };
    let (name, place) = (printable(&task.facts().corpus_name), printable(&place));
    console::print(&format!("{name}: {outcome} in {place}{faults}\n"))?;
    Ok(flawed.into_iter().fold(Exit::Well, Exit::max))
}
