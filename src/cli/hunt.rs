//! `gridcheck hunt`

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::corpus::{DEFAULT_DIR, try_kept};
use super::folder::FolderArgs;
use super::search_args::SearchArgs;
use super::target::Target;
use super::toolchain_args::LimitArgs;
use super::{Exit, Failure, console, progress};
use crate::corpus::curate::{Details, Subject};
use crate::corpus::{self, Store};
use crate::engine::{Counterexample, Error, Finding, Plan, Pure, Verdict};
use crate::explain::Explain;
use crate::folder::is_part;
use crate::hunt::table::{self, Row};
use crate::hunt::{self, Judge, Judged, Solution};
use crate::problems::with_builtin;
use crate::report::json::Report;
use crate::report::terminal;
use crate::runner::{BuildError, Builder};

/// For each solution.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// Find the smallest input on which a solution fails
///
/// Solutions are source files in Python, C, C++, Java, JavaScript or Rust, as you would send them
/// to the judge. They run with your rights: this is no sandbox.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck hunt snake my_solution.py")]
pub(super) struct Args {
    /// A built-in problem or a problem folder
    #[arg(value_name = "PROBLEM")]
    problem: Target,
    /// Source files, or folders that hold them
    #[arg(value_name = "SOLUTION", required = true)]
    solutions: Vec<PathBuf>,
    /// Also try the cases kept in this corpus
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    folder: FolderArgs,
}

/// What a problem can add to a counterexample.
#[derive(Default)]
struct Insight {
    /// Safe to print.
    explanation: String,
    fault: Option<(&'static str, &'static str)>,
    note: Option<String>,
}

/// One command's hunt, for each solution in turn.
struct Session<'a> {
    args: &'a Args,
    /// The problem as a report and a replay name it.
    problem: String,
    plan: Plan,
    builder: Builder,
    /// A problem folder's notes, and the digest of it and of `--dir`. They go into every report.
    folder_notes: Vec<String>,
    shared_digest: String,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let files = hunt::solution_files(&args.solutions)?;
    let problem = match &args.problem {
        Target::Builtin(id) => id.about().name.to_owned(),
        Target::Folder(path) => path.to_string_lossy().into_owned(),
    };
    let (plan, builder) = (
        args.search.plan(DEFAULT_TIME)?,
        args.folder.toolchains.builder(),
    );
    let session = Session {
        args: &args,
        problem,
        plan,
        builder,
        folder_notes: Vec::new(),
        shared_digest: String::new(),
    };
    match &args.problem {
        Target::Builtin(id) => with_builtin!(*id, |problem| session.hunt_builtin(problem, &files)),
        Target::Folder(path) => session.hunt_folder(path, files),
    }
}

impl Session<'_> {
    fn hunt_builtin<P: Judged + Explain + Details>(
        mut self,
        problem: P,
        files: &[PathBuf],
    ) -> Result<Exit, Failure> {
        let extremes = problem.extremes().into_iter().map(|(_, case)| case);
        let known = problem
            .samples()
            .into_iter()
            .chain(corpus::builtin_cases(problem));
        let mut oracle = Pure::starting_with(problem, known.chain(extremes).collect());
        self.add_kept(&mut oracle)?;
        self.hunt_all(&oracle, files, |solution, found| {
            let fault = hunt::behaves_like(solution, found, self.plan.seed)?;
            Ok(Insight {
                explanation: problem.explanation(&found.case),
                fault: fault.map(|fault| (fault.name, fault.about)),
                note: None,
            })
        })
    }

    fn hunt_folder(mut self, path: &Path, mut files: Vec<PathBuf>) -> Result<Exit, Failure> {
        // `hunt . .` and `hunt . *.py` do not mean the generator.
        files.retain(|file| !is_part(path, file));
        if files.is_empty() {
            let why = "a generator, a validator or a checker is not a solution";
            return Err(Failure::cannot("find a solution for", path, why));
        }
        let mut folder = match self.args.folder.open(path, &files) {
            Ok(folder) => folder,
            Err(Error::Problem(what)) => {
                let finding = Finding::<String> {
                    notes: vec![what],
                    ..Finding::new(Verdict::ProblemError, 0)
                };
                return self.report_all(&files, |_, _| Ok((finding.clone(), Insight::default())));
            }
            Err(Error::Interrupted) => {
                return self.report_all::<String>(&files, |_, _| Err(Error::Interrupted));
            }
            Err(error) => return Err(error.into()),
        };
        (self.folder_notes, self.shared_digest) = (folder.notes().to_vec(), folder.digest()?);
        self.add_kept(&mut folder)?;
        self.plan = folder.fit(&self.plan);
        self.hunt_all(&folder, &files, |_, found| {
            Ok(Insight {
                note: folder.remark(found)?,
                ..Insight::default()
            })
        })
    }

    /// Adds the cases of `--dir`. Without it a report does not depend on where the command runs.
    fn add_kept(&mut self, subject: &mut impl Subject) -> Result<(), Failure> {
        let Some(dir) = &self.args.dir else {
            let store = Store::new(Path::new(DEFAULT_DIR), &subject.name());
            if store.folder().is_dir() && matches!(self.args.problem, Target::Folder(_)) {
                console::note(&format!(
                    "the cases in {} are tried only with --dir {DEFAULT_DIR}",
                    store.folder().display()
                ));
            }
            return Ok(());
        };
        let store = Store::new(dir, &subject.name());
        let kept = try_kept(subject, &store)?;
        if kept.is_empty() {
            return Err(Failure::cannot(
                "try",
                store.folder(),
                "it holds no sound cases",
            ));
        }
        let inputs: String = kept.iter().map(|(kept, _)| &*kept.input).collect();
        self.shared_digest += &corpus::tagged("kept", &inputs);
        Ok(())
    }

    fn hunt_all<O: Judge>(
        &self,
        oracle: &O,
        files: &[PathBuf],
        insight: impl Fn(&Solution<'_, O>, &Counterexample<O::Case>) -> Result<Insight, Error>,
    ) -> Result<Exit, Failure> {
        self.report_all(files, |file, label| {
            self.hunt_one(oracle, file, label, &insight)
        })
    }

    fn report_all<C>(
        &self,
        files: &[PathBuf],
        hunt: impl Fn(&Path, &str) -> Result<(Finding<C>, Insight), Error>,
    ) -> Result<Exit, Failure> {
        let (mut exit, mut rows) = (Exit::Well, Vec::new());
        for (number, file) in (1..).zip(files) {
            let name = file.to_string_lossy();
            let label = if files.len() > 1 {
                format!("{number}/{} {name}", files.len())
            } else {
                name.into_owned()
            };
            let (mut finding, insight) = match hunt(file, &label) {
                Ok(found) => found,
                Err(Error::Interrupted) => {
                    (Finding::new(Verdict::Interrupted, 0), Insight::default())
                }
                Err(error) if files.len() == 1 => return Err(error.into()),
                Err(error) => (
                    hunt::unbuilt(BuildError::Failed(error.to_string())),
                    Insight::default(),
                ),
            };
            let Insight {
                explanation,
                fault,
                note,
            } = insight;
            finding.notes.extend(note);
            finding.notes.extend_from_slice(&self.folder_notes);
            let report = self.report(file, &finding, fault);
            exit = exit.max(report.verdict.into());
            if self.args.search.json {
                console::print_report(
                    &Report {
                        reports: files.len(),
                        ..report
                    },
                    true,
                )?;
            } else if files.len() > 1 {
                rows.push(Row { report, fault });
            } else if report.verdict == Verdict::Pass {
                console::print(
                    &(terminal::render(&report, "")
                        + "No counterexample was found. That is not a proof.\n"),
                )?;
            } else {
                console::print(&terminal::render(&report, &explanation))?;
            }
            if progress::interrupted().load(Ordering::Relaxed) {
                exit = Exit::Interrupted;
                break;
            }
        }
        if !rows.is_empty() {
            console::print(&table::render(&rows))?;
        }
        Ok(exit)
    }

    fn hunt_one<O: Judge>(
        &self,
        oracle: &O,
        file: &Path,
        label: &str,
        insight: impl Fn(&Solution<'_, O>, &Counterexample<O::Case>) -> Result<Insight, Error>,
    ) -> Result<(Finding<O::Case>, Insight), Error> {
        progress::watch_plan(label, &self.plan, |progress| {
            let solution = match self.builder.build(file, &oracle.entry()) {
                Ok(program) => {
                    Solution::new(oracle, program, self.args.limits.over(oracle.limits()))
                }
                Err(error) => return Ok((hunt::unbuilt(error), Insight::default())),
            };
            let finding = hunt::check(&solution, &self.plan, progress)?;
            let insight = match finding
                .counterexample
                .as_ref()
                .map(|found| insight(&solution, found))
            {
                // The counterexample stands without it.
                None | Some(Err(Error::Interrupted)) => Insight::default(),
                Some(insight) => insight?,
            };
            Ok((finding, insight))
        })
    }

    fn report<C>(&self, file: &Path, finding: &Finding<C>, fault: Option<(&str, &str)>) -> Report {
        let name = file.to_string_lossy().into_owned();
        let as_argument = |path: &str| {
            if path.starts_with('-') {
                format!("./{path}")
            } else {
                path.to_owned()
            }
        };
        let mut command = vec![
            "gridcheck".to_owned(),
            "hunt".to_owned(),
            as_argument(&self.problem),
            as_argument(&name),
        ];
        if let Some(dir) = &self.args.dir {
            command.extend(["--dir".to_owned(), as_argument(&dir.to_string_lossy())]);
        }
        let flags = [self.args.limits.words(), self.args.folder.words()].concat();
        command.extend(flags.iter().map(|word| word.to_string_lossy().into_owned()));
        let command: Vec<&str> = command.iter().map(String::as_str).collect();
        let mut report = Report::new(&self.problem, &command, &self.plan, finding);
        report.solution = Some(name);
        report.digest = hunt::digest(file).map(|own| own + &self.shared_digest);
        if let Some((name, about)) = fault {
            report.notes.insert(
                0,
                format!("it behaves like the known fault {name}: {about}"),
            );
        }
        report
    }
}
