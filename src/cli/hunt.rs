//! `gridcheck hunt`

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::class_args::ClassArgs;
use super::corpus::{DEFAULT_DIR, try_kept};
use super::grades::Grader;
use super::output::{replace, save_in_temp, with_long_input_saved};
use super::part_args::PartArgs;
use super::search_args::SearchArgs;
use super::target::Target;
use super::toolchain_args::LimitArgs;
use super::{Exit, Failure, console, page, progress};
use crate::corpus::{self, Store};
use crate::engine::{Error, Plan, Progress, Verdict};
use crate::jobs::class::Student;
use crate::jobs::hunt::{self, Hunted, Large, Terms};
use crate::jobs::note::ClassNote;
use crate::jobs::submissions::Check;
use crate::jobs::{Finding, Note};
use crate::report::json::Report;
use crate::report::page::Page;
use crate::report::table::{self, Row};
use crate::report::{sheet, terminal};
use crate::runner::{Builder, is_source_file};
use crate::task::program::in_parallel;
use crate::task::{Fixed, Origin, Peer, Purpose, StandIn, Task};

/// Find the smallest input on which a solution fails
///
/// Solutions are source files in Python, C, C++, Java, JavaScript, Rust, Go, Kotlin, C# or Ruby,
/// as you would send them to the judge. They are built and run in a sandbox.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gridcheck hunt statement.md mine.py --reference brute.py\n  gridcheck hunt snake my_solution.py\n  gridcheck hunt snake class.zip --csv marks.csv --html class.html"
)]
pub(super) struct Args {
    /// A statement, a problem folder, a contest package or a built-in problem
    #[arg(value_name = "PROBLEM")]
    problem: Target,
    /// Source files, or a class in a folder or a zip
    #[arg(value_name = "SOLUTION", required = true)]
    solutions: Vec<PathBuf>,
    /// Also try the cases kept in this corpus
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Try this input first, and shrink it if it fails. It may be given many times
    #[arg(long = "input", value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// Write the counterexample's input, or the slowest one, to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Also write one page: the solutions against the cases, and each counterexample
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write a sheet with one row for each student
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Search for the input that takes longest, and save it
    #[arg(long)]
    slowest: bool,
    /// Leave out the largest inputs that a statement allows
    #[arg(long, conflicts_with = "slowest")]
    no_large: bool,
    #[command(flatten)]
    class: ClassArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    parts: PartArgs,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let class = (args.class).read(&args.solutions, &args.problem, &args.parts)?;
    let students = args.class.chosen(&class)?;
    let plan = args.search.plan(hunt::DEFAULT_TIME)?;
    // From here on Ctrl-C ends the run with a report.
    progress::interrupted();
    if students.is_empty() {
        let why = "a generator, a validator or a checker is not a solution";
        return Err(Failure::cannot(
            "find a solution for",
            args.problem.name().as_ref(),
            why,
        ));
    }
    args.check_save(students.len())?;
    if let Some(path) = &args.html {
        page::check_replaceable(path)?;
    }
    if let Some(path) = &args.csv {
        page::check_sheet_replaceable(path)?;
    }
    // A problem that does not open gives every solution the same report.
    let (task, digest) = match args
        .problem
        .open(Purpose::Judge, &args.parts, &class.students)
    {
        Ok(task) => {
            let mut fixed = task.fixed_cases().clone();
            let digest = task.facts().digest.clone().unwrap_or_default()
                + &args.add_kept(&*task, &mut fixed)?
                + &args.add_inputs(&*task, &mut fixed)?;
            match args.with_peers(task.with_fixed(fixed), &class.students) {
                Ok(task) => (Ok(task), digest),
                Err(error) => (Err(Finding::of_error(error)?), String::new()),
            }
        }
        Err(error) => (Err(Finding::of_error(error)?), String::new()),
    };
    let plan = task.as_ref().map_or(plan.clone(), |task| task.fit(&plan));
    let reading = task.as_ref().ok().and_then(|it| it.facts().reading.clone());
    if let Some(reading) = reading.as_ref().filter(|_| !args.search.json) {
        console::print(&terminal::reading(reading))?;
    }
    let has_peers = (task.as_ref()).is_ok_and(|it| it.stand_in() == Some(StandIn::Peers));
    let is_interrupted = || progress::interrupted().load(Ordering::Relaxed);
    let (is_alone, mut exit, mut rows) = (students.len() == 1, Exit::Well, Vec::new());
    for (number, student) in (1..).zip(&students) {
        let label = match is_alone {
            true => student.shown.display().to_string(),
            false => format!("{number}/{} {}", students.len(), student.shown.display()),
        };
        let mut hunted = match (&task, student.solution()) {
            // The files that Ctrl-C leaves are named too.
            _ if is_interrupted() => Finding::new(Verdict::Interrupted, 0).into(),
            (Err(finding), _) => finding.clone().into(),
            (_, Err(finding)) => Hunted::from(*finding),
            (Ok(task), Ok(file)) => args.hunt_one(&**task, file, &label, &plan, is_alone)?,
        };
        if let Ok(task) = &task {
            let notes = task.facts().notes.iter().cloned().map(Note::Task);
            // A word that only looks like a classmate's file has cost it nothing.
            let has_passed = hunted.finding.verdict == Verdict::Pass;
            let is_moot =
                |it: &Note| has_passed && matches!(it, Note::Class(ClassNote::NamesClassmate));
            let caveat = student.caveat().filter(|it| !is_moot(it));
            (hunted.finding.notes).extend(caveat.into_iter().chain(notes));
        }
        let command = args.command(student, has_peers);
        let report = args.report(
            (student, &command),
            students.len(),
            &plan,
            &digest,
            reading.clone(),
            &mut hunted,
        )?;
        exit = exit.max(report.verdict.into());
        rows.push(Row::of_student(report, &hunted, student));
    }
    args.sum_up(task.as_deref().ok(), &students, &plan, rows)?;
    Ok(if is_interrupted() {
        Exit::Interrupted
    } else {
        exit
    })
}

impl Args {
    /// Adds the cases of `--dir`, and gives their digest. Without that flag a report does not
    /// depend on where the command runs.
    fn add_kept(&self, task: &dyn Task, fixed: &mut Fixed) -> Result<String, Failure> {
        let name = &task.facts().corpus_name;
        let Some(dir) = &self.dir else {
            let store = Store::new(Path::new(DEFAULT_DIR), name);
            if store.folder().is_dir() && corpus::builtin_contents(name)?.cases.is_empty() {
                console::note(&format!(
                    "the cases in {} are tried only with --dir {DEFAULT_DIR}",
                    store.folder().display()
                ));
            }
            return Ok(String::new());
        };
        let store = Store::new(dir, name);
        let kept = try_kept(task, &store, fixed)?;
        if kept.is_empty() {
            return Err(Failure::cannot(
                "try",
                store.folder(),
                "it holds no sound cases",
            ));
        }
        let inputs: String = kept.iter().map(|sound| &*sound.kept.input).collect();
        Ok(corpus::tagged("kept", &inputs))
    }

    /// Adds the cases of `--input`, and gives their digest.
    fn add_inputs(&self, task: &dyn Task, fixed: &mut Fixed) -> Result<String, Failure> {
        let mut all = String::new();
        for path in self.inputs.iter().rev() {
            let input = self.problem.read_input(Some(path))?;
            let (case, note) = task.read(&input)?;
            console::notes(&note);
            if let Some(why) = task.objection(&mut task.worker()?, &case)? {
                return Err(Failure::cannot("try", path, why));
            }
            all += &task.print(&case);
            fixed.push_first(case, Origin::UserFile(input.name));
        }
        Ok(if self.inputs.is_empty() {
            all
        } else {
            corpus::tagged("inputs", &all)
        })
    }

    /// Where nothing else can judge an answer, the solutions that build are compared with each other.
    fn with_peers(&self, task: Box<dyn Task>, class: &[Student]) -> Result<Box<dyn Task>, Error> {
        if !task.lacks_answers() || class.len() < 2 {
            return Ok(task);
        }
        let facts = task.facts();
        let builder = self.parts.builder_for(facts);
        progress::watch("the solutions on the samples", None, |_| {
            let peers = in_parallel(class, |student| {
                // Its own hunt tells why it does not build.
                let built = student
                    .solution()
                    .ok()
                    .and_then(|it| builder.build(it, &facts.entry).ok());
                let name = match student.is_known {
                    true => student.name.clone(),
                    false => student.shown.display().to_string(),
                };
                Ok(built
                    .filter(|it| !it.needs_answer())
                    .map(|program| Peer { name, program }))
            })?;
            match Vec::from_iter(peers.into_iter().flatten()) {
                peers if peers.len() < 2 => Ok(task.with_fixed(task.fixed_cases().clone())),
                peers => task.with_peers(&peers, self.limits.over(facts.limits)),
            }
        })
    }

    /// A slip of the flag must not cost a source or a statement.
    fn check_save(&self, students: usize) -> Result<(), Failure> {
        let Some(path) = &self.save else {
            return Ok(());
        };
        let problem = Path::new(&self.problem.name()).canonicalize();
        let is_problem = problem.is_ok_and(|problem| path.canonicalize().ok() == Some(problem));
        let why = if students > 1 {
            "--save takes one solution at a time"
        } else if path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("zip"))
        {
            "that is the name of an archive"
        } else if is_problem
            || is_source_file(path)
            || path.ends_with("statement.md")
            || path.ends_with("statement.txt")
        {
            "that is the name of a source file or a statement"
        } else {
            return Ok(());
        };
        Err(Failure::cannot("save a counterexample in", path, why))
    }

    /// Among several solutions, an error ends only this one's hunt.
    fn hunt_one(
        &self,
        task: &dyn Task,
        file: &Path,
        label: &str,
        plan: &Plan,
        is_alone: bool,
    ) -> Result<Hunted, Error> {
        let facts = task.facts();
        let large = match (self.no_large, self.slowest) {
            (true, _) => Large::Skip,
            (_, true) => Large::Slowest,
            _ => Large::UsualShapes,
        };
        let terms = Terms {
            remarks: true,
            is_reference: facts.tested_reference.as_deref() == Some(file),
            ..Terms::new(self.limits.over(facts.limits), large)
        };
        let outcome = progress::watch_plan(label, plan, |progress: &Progress| {
            let builder = self.parts.builder_for(facts);
            let check = Check {
                builder: Builder {
                    checks: false,
                    ..builder.clone()
                },
                limits: terms.limits,
                has_given_time: self.limits.has_time(),
                plan,
                progress,
            };
            check.in_time(task, |limits| {
                let (built, terms) = (builder.build(file, &facts.entry), Terms { limits, ..terms });
                hunt::hunt(task, built, terms, plan, progress)
            })
        });
        match outcome {
            Err(error) if is_alone && !matches!(error, Error::Interrupted) => Err(error),
            outcome => Ok(outcome.unwrap_or_else(Hunted::unjudged)),
        }
    }

    /// Prints the report on one of so many `solutions`, and saves its input.
    fn report(
        &self,
        (student, command): (&Student, &[String]),
        solutions: usize,
        plan: &Plan,
        shared_digest: &str,
        reading: Option<String>,
        hunted: &mut Hunted,
    ) -> Result<Report, Failure> {
        let slowest = hunted.slowest.take();
        let kept = slowest.map(|input| self.save_slowest(&input, &mut hunted.finding.notes));
        let mut report = Report::of_hunt(&self.problem.name(), student, command, plan, hunted);
        report.reading = reading;
        report.digest = student.digest().map(|own| own + shared_digest);
        let saved = self.save.as_ref().zip(report.counterexample.as_ref());
        // The report is printed whether or not this works.
        let saved = saved.map(|(path, found)| replace(path, &found.input));
        if self.search.json {
            self.search.print(report.clone(), solutions)?;
        } else {
            report = with_long_input_saved(report);
            if solutions == 1 {
                console::print(&terminal::render(&report, &hunted.explanation))?;
                if report.verdict == Verdict::Pass {
                    console::print("No counterexample was found. That is not a proof.\n")?;
                }
            }
        }
        saved.or(kept).transpose()?;
        Ok(report)
    }

    /// The table of several solutions, the sheet and the page.
    fn sum_up(
        &self,
        task: Option<&dyn Task>,
        students: &[&Student],
        plan: &Plan,
        mut rows: Vec<Row>,
    ) -> Result<(), Failure> {
        if rows.len() > 1 && !self.search.json {
            console::print(&table::render(&rows))?;
        }
        let grader = task.map(|task| {
            let mut limits = self.limits.over(task.facts().limits);
            let jury = task.facts().jury.as_ref();
            let derived = jury.and_then(|it| *it.derived_limit.get()?);
            limits.cpu = derived.map_or(limits.cpu, |it| it.cpu);
            let builder = Builder {
                checks: false,
                ..self.parts.builder_for(task.facts())
            };
            Grader {
                task,
                builder,
                limits,
                plan,
                students,
            }
        });
        if let Some(path) = &self.csv {
            if let Some(grader) = &grader {
                grader.fill_fixed(&mut rows);
            }
            let tests = task.map(|it| it.fixed_cases().cases().len());
            page::write(path, &sheet::render(&rows, tests))?;
        }
        if let Some(path) = &self.html {
            let cases = grader.map(|it| it.fill_cells(&mut rows));
            for (student, row) in students.iter().zip(&mut rows) {
                row.sources = student.sources();
            }
            let page = Page {
                problem: &self.problem.name(),
                cases: &cases.unwrap_or_default(),
                rows: &rows,
                notes: &[],
            };
            page::write(path, &page.render())?;
        }
        Ok(())
    }

    fn save_slowest(&self, input: &str, notes: &mut Vec<Note>) -> Result<(), Failure> {
        let path = match &self.save {
            Some(path) => replace(path, input).map(|()| path.display().to_string())?,
            None => save_in_temp("slowest", input)?,
        };
        notes.push(Note::SlowestSaved(path));
        Ok(())
    }

    /// The command that hunts only `student`.
    fn command(&self, student: &Student, has_peers: bool) -> Vec<String> {
        let mut command =
            (self.class).replay(&self.problem.name(), &self.solutions, student, has_peers);
        command.paths("dir", &self.dir);
        command.paths("input", &self.inputs);
        command.switch("slowest", self.slowest);
        command.switch("no-large", self.no_large);
        self.limits.add_to(&mut command);
        self.parts.add_to(&mut command);
        command.0
    }
}
