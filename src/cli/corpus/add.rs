//! `gridcheck corpus add`

use std::path::{Path, PathBuf};

use super::kept::sound_cases;
use super::{DEFAULT_DIR, writer};
use crate::cli::folder::{self, FolderArgs};
use crate::cli::input::Input;
use crate::cli::target::Target;
use crate::cli::{Exit, Failure, console, progress};
use crate::corpus::Store;
use crate::corpus::curate::{Draft, Name, Subject};
use crate::report::words::failure;
use crate::text::printable;

/// Keep these inputs, with their answers
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridcheck corpus add snake tricky.in --why \"the judge's third test\""
)]
pub(super) struct Args {
    /// A built-in problem or a problem folder
    problem: Target,
    /// One input each; - is standard input [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The corpus
    #[arg(long, value_name = "DIR", default_value = DEFAULT_DIR)]
    dir: PathBuf,
    /// First shrink an input on which fast and naive disagree
    #[arg(long)]
    shrink: bool,
    /// Why these cases are worth keeping
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
    #[command(flatten)]
    folder: FolderArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    if args.shrink && matches!(args.problem, Target::Folder(_)) {
        return Err(Failure::new(
            "--shrink needs a fast solver, which a problem folder lacks; `corpus build` keeps a solution's shrunk counterexample",
        ));
    }
    with_subject!(&args.problem, &args.folder, &[], |subject| add_all(
        subject, args
    ))
}

fn add_all<S: Subject>(subject: &S, args: &Args) -> Result<Exit, Failure> {
    let store = Store::new(&args.dir, &subject.name());
    sound_cases(subject, &store)?;
    let mut files: Vec<&Path> = args.files.iter().map(PathBuf::as_path).collect();
    if files.is_empty() {
        files.push(Path::new("-"));
    }
    let (mut draft, mut worker) = (Draft::new(subject)?, subject.worker()?);
    let (mut exit, mut ready) = (Exit::Well, Vec::new());
    for file in files {
        match prepare(&mut draft, &mut worker, file, args) {
            Ok((entry, found)) => {
                exit = exit.max(found);
                ready.push((file, entry));
            }
            Err(failure) if failure.exit == Exit::Interrupted => return Err(failure),
            Err(failure) => {
                console::error(&failure.message);
                exit = exit.max(failure.exit);
            }
        }
    }
    if !ready.is_empty() {
        let mut writer = writer(subject, &store)?;
        for (file, entry) in ready {
            let saved = writer.keep(&draft.entries[entry].text)?;
            let verb = if saved.is_new { "kept" } else { "already kept" };
            let line = format!("{}: {verb} as {}\n", file.display(), saved.path.display());
            console::print(&printable(&line))?;
            if !saved.is_new && args.why.is_some() {
                let about = saved.path.with_extension("about");
                console::note(&format!(
                    "--why replaces no reason; to change it, edit {}",
                    about.display()
                ));
            }
        }
    }
    Ok(exit)
}

/// Adds `file` to the draft. Gives its entry, and whether it is a counterexample.
fn prepare<S: Subject>(
    draft: &mut Draft<'_, S>,
    worker: &mut S::Worker,
    file: &Path,
    args: &Args,
) -> Result<(usize, Exit), Failure> {
    let subject = draft.subject;
    let (name, mut case) = read(subject, file, &args.problem)?;
    if let Some(objection) = subject.objection(worker, &case)? {
        return Err(Failure::new(format!("{name}: {objection}")));
    }

    let (mut why, mut exit) = ("added by hand", Exit::Well);
    if let Some(mut found) = subject.disagreement(&case, None)? {
        if args.shrink {
            let shrunk = progress::watch(&name, None, |progress| {
                subject.disagreement(&case, Some(progress))
            })?;
            found = shrunk.unwrap_or(found);
        }
        let shown = failure(&found.input, &found.expected, &found.actual, &found.detail);
        console::print(&format!(
            "{}: fast and naive disagree\n\n{shown}\n",
            printable(&name)
        ))?;
        (case, why, exit) = (found.case, "fast and naive disagreed on it", Exit::Found);
    } else if args.shrink {
        console::note(&format!(
            "fast and naive agree on {name}, so it is not shrunk"
        ));
    }

    let stem = file.file_stem().filter(|&stem| stem != "-");
    let stem = stem.map_or("added".into(), |stem| stem.to_string_lossy());
    let entry = draft.add(
        case,
        Name::Tagged(&stem),
        args.why.as_deref().unwrap_or(why),
    );
    let entry = entry.map_err(Failure::from).map_err(|failure| Failure {
        message: format!("{name}: {}", failure.message),
        ..failure
    })?;
    Ok((entry, exit))
}

/// The name of `file`, and the case in it. A folder's inputs may be far larger than a built-in's.
fn read<S: Subject>(
    subject: &S,
    file: &Path,
    problem: &Target,
) -> Result<(String, S::Case), Failure> {
    if let Target::Folder(_) = problem {
        let (name, text) = folder::read_input(Some(file))?;
        return Ok((name, subject.parse(&text).map_err(Failure::new)?));
    }
    let input = Input::read(Some(file))?;
    let case = input.parse(&subject.name(), |text| subject.parse(text))?;
    Ok((input.name, case))
}
