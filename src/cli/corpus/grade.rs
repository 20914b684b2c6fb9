//! `gridcheck corpus grade`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::checked::CorpusArgs;
use super::kept;
use super::survey::SurveyArgs;
use crate::cli::class_args::ClassArgs;
use crate::cli::grades::Grader;
use crate::cli::part_args::PartArgs;
use crate::cli::target::Target;
use crate::cli::{Exit, Failure, console, page, progress};
use crate::engine::{Error, Plan, Verdict};
use crate::jobs::class::Student;
use crate::jobs::curate::{Right, Test, grade, own_tests};
use crate::jobs::hunt::Grades;
use crate::report::grade::Graded;
use crate::task::Task;

/// Find the mistakes that a problem's tests let through
///
/// The tests are those of a package or a folder, and those of its corpus. The mistakes are mutants of the right solution.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck corpus grade mypackage --html grade.html")]
pub(super) struct Args {
    /// A statement, a problem folder, a contest package or a built-in problem
    problem: Target,
    /// Solutions to run on the tests: source files, or a class in a folder or a zip
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// Write a page of the tests against the solutions, with the problem's own among them
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    corpus: CorpusArgs,
    #[command(flatten)]
    survey: SurveyArgs,
    #[command(flatten)]
    class: ClassArgs,
    #[command(flatten)]
    parts: PartArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    if let Some(path) = &args.html {
        page::check_replaceable(path)?;
    }
    let class = (args.class).read(&args.solutions, &args.problem, &args.parts)?;
    let mut students = args.class.chosen(&class)?;
    let (trusted, terms) = (&args.corpus.trusted, args.survey.terms());
    let problem = trusted.open(&args.problem, &args.parts, &class.students, terms)?;
    let task = &*problem.task;

    let mut tests = own_tests(task)?;
    let mut places = vec![("its own".to_owned(), tests.len())];
    let (mut exit, mut fixed) = (Exit::Well, task.fixed_cases().clone());
    if args.corpus.has_cases_of(task)? {
        let corpus = args.corpus.check(task)?;
        kept::add_to(&mut fixed, task, &corpus.sound);
        let mut known = HashSet::<_>::from_iter(tests.iter().map(|test| task.print(&test.case)));
        for sound in corpus.sound {
            if known.insert(task.print(&sound.case)) {
                let (name, case, answer) = (sound.kept.name, sound.case, sound.expected);
                tests.push(Test { name, case, answer });
            }
        }
        places.push((corpus.place, tests.len() - places[0].1));
        exit = corpus.flawed.first().map_or(exit, |_| Exit::NotDone);
    }
    if tests.is_empty() {
        return Err(Failure::new(
            "there are no tests to grade; `gridcheck corpus build` keeps some",
        ));
    }

    let right = Right::new(task)?;
    let (pool, trials) = args.survey.run(&problem, &right, true)?;
    let grade = progress::watch("grading", Some(trials.len() as u64), |progress| {
        grade(&pool, &trials, &tests, progress)
    })?;

    let own = own_solutions(task, &students);
    students.extend(own.iter().filter(|_| args.html.is_some()));
    let solutions = verdicts(&*task.with_fixed(fixed), &students, &tests, args)?;
    let named = |test: &Test| (test.name.clone(), task.print(&test.case));
    let graded = Graded {
        problem: &task.facts().name,
        places: &places,
        mutated: right.file().and_then(Path::to_str),
        grade: &grade,
        tests: &Vec::from_iter(tests.iter().map(named)),
        solutions: &solutions,
    };
    console::print(&graded.text())?;
    if let Some(path) = &args.html {
        page::write(path, &graded.page())?;
    }
    Ok(exit.max(grade.verdict().into()))
}

/// Those that come with the problem, and were not `given`.
fn own_solutions(task: &dyn Task, given: &[&Student]) -> Vec<Student> {
    let facts = task.facts();
    let submissions = facts.jury.iter().flat_map(|jury| &jury.submissions);
    let submissions = submissions.filter(|it| it.is_supported && !it.is_wrong());
    let files = (facts.accepted.iter()).chain(submissions.map(|it| &it.path));
    super::not_among(given, files.chain(&facts.rejected))
}

type Rows = Vec<(String, Option<Vec<Option<Verdict>>>)>;

fn verdicts(
    task: &dyn Task,
    students: &[&Student],
    tests: &[Test],
    args: &Args,
) -> Result<Rows, Failure> {
    let grader = Grader {
        task,
        builder: args.parts.builder_for(task.facts()),
        limits: task.facts().limits,
        plan: &Plan::new(args.survey.seed, 1),
        students,
    };
    let cases = Vec::from_iter(tests.iter().map(|test| test.case.clone()));
    let row = |student: &&Student| {
        let verdicts = grader.run(student, &cases, Grades::keeps_hanging);
        (student.shown.display().to_string(), verdicts)
    };
    let rows = students.iter().map(row).collect();
    match progress::interrupted().load(std::sync::atomic::Ordering::Relaxed) {
        true => Err(Error::Interrupted.into()),
        false => Ok(rows),
    }
}
