//! `gridcheck corpus build`

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::catch::Catcher;
use super::kept::read_kept;
use super::survey::SurveyArgs;
use super::trusted::{Problem, TrustedArg};
use super::{DEFAULT_DIR, not_among, writer};
use crate::cli::class_args::ClassArgs;
use crate::cli::part_args::PartArgs;
use crate::cli::search_args::parse_cases;
use crate::cli::target::Target;
use crate::cli::toolchain_args::LimitArgs;
use crate::cli::{Exit, Failure, console, progress};
use crate::corpus::Store;
use crate::engine::Plan;
use crate::jobs::class::Student;
use crate::jobs::curate::{
    Caught, Draft, Gap, Pool, Right, SoundCase, Trial, choose, grade, minimize, own_tests,
    standard_cases, try_solutions,
};
use crate::jobs::hunt::{self, Solution};
use crate::report;
use crate::task::{Name, NamedCase, Origin};

/// Keep a small set of cases that catches many mistakes
///
/// They are chosen by the mutants of the right solution that they catch. The samples, the largest inputs and a counterexample for each solution are kept too. Nothing that is in the corpus is replaced or deleted.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridcheck corpus build statement.md wrong/ --reference brute.py --trusted fast.cpp"
)]
pub(super) struct Args {
    /// A statement, a problem folder, a contest package or a built-in problem
    problem: Target,
    /// Source files, or a class in a folder or a zip
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// The corpus
    #[arg(long, value_name = "DIR", default_value = DEFAULT_DIR)]
    dir: PathBuf,
    /// Keep only a few cases that catch the known faults and the solutions. DIR must be absent or empty
    #[arg(long)]
    minimal: bool,
    /// Fill the corpus up to this many cases, beside the solutions' own [default: 50, or 60 for a built-in problem]
    #[arg(long, value_name = "N", conflicts_with = "minimal")]
    keep: Option<usize>,
    /// Try each solution on this many cases [default: as many as take 5 seconds]
    #[arg(long, value_name = "N", value_parser = parse_cases)]
    cases: Option<u64>,
    #[command(flatten)]
    trusted: TrustedArg,
    #[command(flatten)]
    survey: SurveyArgs,
    #[command(flatten)]
    class: ClassArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    parts: PartArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    if args.minimal {
        require_empty(&args.dir)?;
    }
    let class = (args.class).read(&args.solutions, &args.problem, &args.parts)?;
    let mut students = args.class.chosen(&class)?;
    let terms = args.survey.terms();
    let problem = (args.trusted).open(&args.problem, &args.parts, &class.students, terms)?;
    let task = &*problem.task;
    // The problem's own wrong solutions are its known faults.
    let rejected = not_among(&students, task.facts().rejected.iter());
    students.extend(&rejected);

    let store = Store::new(&args.dir, &task.facts().corpus_name);
    let kept = read_kept(task, &store)?;
    let mut draft = Draft::new(task)?;
    let (mutants, caught) = fill(&mut draft, &problem, &students, &kept, args)?;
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
    for SoundCase { kept, case, .. } in kept {
        if kept.answer.is_none() || kept.why.is_none() {
            let (name, why) = (Name::Plain(kept.name), "added by hand".to_owned());
            draft.add(NamedCase { case, name, why })?;
        }
    }
    if let Some((file, own)) = &problem.trusted {
        draft.answered_by(file, &**own)?;
    }
    let (mut writer, mut new) = (writer(task, &store)?, 0);
    for entry in &draft.entries {
        new += usize::from(writer.keep(&entry.text)?.is_new);
    }
    let (held, faults) = (store.read()?.cases.len(), task.faults().len());
    let catches = [faults, mutants.saturating_sub(faults), caught.len()];
    console::print(&report::corpus::built(store.folder(), [held, new], catches))?;
    Ok(Exit::Well)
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

/// Gives how many mutants and known faults the new cases catch, and which solutions.
fn fill(
    draft: &mut Draft<'_>,
    problem: &Problem,
    students: &[&Student],
    kept: &[SoundCase],
    args: &Args,
) -> Result<(usize, Vec<Caught<Solution>>), Failure> {
    let (task, (seed, large)) = (draft.task, args.survey.terms());
    let right = Right::new(task)?;
    let mut pool = args.survey.pool(problem, &right)?;
    let standard = |progress: &_| standard_cases(task, seed, progress);
    for case in progress::watch("finding the usual cases", None, standard)? {
        draft.add(case)?;
    }
    let mutants = match args.minimal {
        true => Vec::new(),
        false => args.survey.trials(&pool)?,
    };

    let mut kept = Vec::from_iter(kept);
    kept.sort_by_key(|sound| sound.kept.input.len());
    let as_fixed = |it: &SoundCase| {
        (
            it.case.clone(),
            Origin::UserFile(format!("{}.in", it.kept.name)),
        )
    };
    let catcher = Catcher {
        right: &right,
        builder: args.parts.builder_for(task.facts()),
        limits: args.limits.over(task.facts().limits),
        plan: Plan {
            cases: args.cases,
            time: args.cases.is_none().then_some(hunt::DEFAULT_TIME),
            ..Plan::new(seed, 0)
        },
        large,
        kept: &Vec::from_iter(kept.into_iter().map(as_fixed)),
    };
    let solutions = progress::watch(
        "trying solutions",
        Some(students.len() as u64),
        |progress| try_solutions(&pool, students, |student| catcher.build(student), progress),
    )?;
    let witnesses = solutions
        .iter()
        .map(|it| it.as_ref()?.witnesses(&pool).into_iter().next());
    let witnesses = Vec::from_iter(witnesses);

    let caught_mutants = match task.facts().jury {
        Some(_) => close_gaps(draft, &pool, &mutants)?,
        None => {
            let count = args.keep.unwrap_or(task.extras().map_or(50, |_| 60));
            let trials = Vec::from_iter(mutants.iter().chain(solutions.iter().flatten()));
            progress::watch("choosing cases", None, |progress| {
                choose(draft, &mut pool, &trials, count, progress)
            })?
        }
    };
    let mut caught = Vec::new();
    for (student, witness) in students.iter().zip(witnesses) {
        caught.extend(catcher.catch(draft, student, witness)?);
    }
    Ok((caught_mutants, caught))
}

/// A package has its tests, and gains only the inputs that `grade` shows. Gives their mutants' number.
fn close_gaps(
    draft: &mut Draft<'_>,
    pool: &Pool<'_>,
    mutants: &[Trial<'_>],
) -> Result<usize, Failure> {
    let tests = own_tests(draft.task)?;
    let grade = progress::watch("grading", Some(mutants.len() as u64), |progress| {
        grade(pool, mutants, &tests, progress)
    })?;
    for Gap { mistake, found } in &grade.gaps {
        draft.add(NamedCase {
            case: found.case.clone(),
            name: Name::Tagged("mutant".to_owned()),
            why: format!("no test catches {mistake}"),
        })?;
    }
    Ok(grade.gaps.len())
}
