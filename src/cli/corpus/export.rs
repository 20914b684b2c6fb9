//! `gridcheck corpus export`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::checked::CorpusArgs;
use super::package;
use crate::cli::class_args::ClassArgs;
use crate::cli::part_args::PartArgs;
use crate::cli::target::Target;
use crate::cli::toolchain_args::LimitArgs;
use crate::cli::{Exit, Failure, console};
use crate::corpus::export::{self, Content, Exported, Format};
use crate::jobs::packaging::{Problem, kattis_files};
use crate::task::jury::Jury;
use crate::task::{Purpose, Task};
use crate::text::words::counted;
use crate::text::{printable, without_line_end};

/// Write the kept cases as another tool expects them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck corpus export snake --format oj --to test")]
pub(super) struct Args {
    /// A statement, a problem folder, a contest package or a built-in problem
    problem: Target,
    /// For a package, more solutions than those that the problem and the corpus name
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// The layout to write [default for a contest package: kattis]
    #[arg(long, value_name = "F")]
    format: Option<Format>,
    /// A folder; for `lines` a file, or - for standard output [default for a contest package: itself]
    #[arg(long, value_name = "PATH")]
    to: Option<PathBuf>,
    /// Replace files that hold something else
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    corpus: CorpusArgs,
    #[command(flatten)]
    class: ClassArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    parts: PartArgs,
}

impl Args {
    fn destination(&self) -> Result<(Format, &Path), Failure> {
        match (self.problem.package(), self.format, &self.to) {
            (_, Some(format), Some(to)) => Ok((format, to)),
            (Some(own), None | Some(Format::Kattis), to) => {
                Ok((Format::Kattis, to.as_deref().unwrap_or(own)))
            }
            _ => Err(Failure::new(
                "say what to write with --format F, and where with --to PATH",
            )),
        }
    }
}

/// Leaves the cases that the package lacks, each in a test group that takes it.
fn place_in_package(
    task: &dyn Task,
    (package, jury): (&Path, &Jury),
    cases: &mut Vec<Exported>,
) -> Result<(), Failure> {
    let data = package.join("data");
    cases.retain(|case| {
        !task
            .fixed()
            .iter()
            .any(|own| task.print(own) == *case.input)
    });
    for case in cases {
        let home = (jury.home_of)(&case.input)?;
        let home = home.and_then(|it| Some(it.strip_prefix(&data).ok()?.to_owned()));
        case.group = Some(home.ok_or_else(|| {
            Failure::new(format!(
                "no test group can take {}.in: it breaks a group's constraints, or would raise its sum of scores. \
                 Write the cases elsewhere with --to, and place them by hand",
                case.name
            ))
        })?);
        // A judge goes by the first failure, and a new test must not change which that is.
        case.name.insert_str(0, "zz-");
    }
    Ok(())
}

fn write_cases(cases: &[Exported], format: Format, to: &Path, force: bool) -> Result<(), Failure> {
    let here = Path::new("");
    let (files, folder) = match format {
        Format::Oj => (
            cases
                .iter()
                .flat_map(|it| export::pair(it, here, "out"))
                .collect(),
            to,
        ),
        Format::Kattis | Format::Package => (kattis_files(cases, to)?, to),
        Format::Lines => (
            vec![(to.to_owned(), Content::Text(export::lines(cases)))],
            here,
        ),
    };
    Ok(export::write_files(files, folder, force)?)
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let (format, to) = args.destination()?;
    if to == Path::new("-") && format != Format::Lines {
        return Err(Failure::new(
            "only --format lines can go to standard output; give --to a folder",
        ));
    }
    let is_whole = format == Format::Package;
    if !is_whole && (!args.solutions.is_empty() || args.limits.has_time()) {
        return Err(Failure::new(
            "only --format package takes solutions and limits",
        ));
    }
    let trusted = &args.corpus.trusted;
    let parts = &trusted.completed(&args.problem, &args.parts);
    let class = (args.class).read(&args.solutions, &args.problem, parts)?;
    let task = &*(args.problem).open_aloud(Purpose::Curate, parts, &class.students)?;
    let facts = task.facts();
    let problem = is_whole.then(|| Problem::new(facts, args.limits.over(facts.limits)));
    let problem = problem.transpose()?;
    let corpus = args.corpus.check(task)?;
    let place = &corpus.place;
    let samples = Vec::from_iter(task.fixed_cases().samples().map(|case| task.print(case)));
    let (mut cases, mut seen) = (Vec::new(), HashSet::new());
    for sound in &corpus.sound {
        let input = task.print(&sound.case);
        if seen.insert(input.clone()) {
            cases.push(Exported {
                name: sound.kept.name.clone(),
                is_sample: samples.contains(&input),
                answer: without_line_end(&sound.expected).to_owned(),
                input: input.into(),
                group: None,
            });
        }
    }
    if cases.is_empty() {
        return Err(Failure::new(format!(
            "{place} holds no sound case to export"
        )));
    }
    cases.sort_by_key(|case| !case.is_sample);
    let is_itself = |own: &Path| own.canonicalize().ok() == to.canonicalize().ok();
    let own = args
        .problem
        .package()
        .filter(|&own| format == Format::Kattis && is_itself(own));
    if let Some(package) = own.zip(facts.jury.as_ref()) {
        place_in_package(task, package, &mut cases)?;
    }
    export::make_names_portable(&mut cases);

    if format == Format::Lines && cases.iter().any(|case| case.input.lines().count() > 1) {
        console::note(
            "each case's lines are joined by spaces, which suits only a solution that reads tokens",
        );
    }
    if let Some(problem) = problem {
        let students = args.class.chosen(&class)?;
        let entrants = package::entrants(facts, trusted.file.as_ref(), &corpus.sound, &students);
        package::write(problem, cases, &entrants, &args.parts, (to, args.force))?;
    } else if cases.is_empty() {
        let said = format!("{} has every case of {place} already\n", to.display());
        console::print(&printable(&said))?;
    } else if to == Path::new("-") {
        console::print_data(export::lines(&cases).as_bytes())?;
    } else {
        write_cases(&cases, format, to, args.force)?;
        let count = counted(cases.len() as u64, "case");
        let mut said = format!("Wrote {count} from {place} to {}\n", to.display());
        for Exported { name, group, .. } in &cases {
            if let Some(group) = group {
                said += &format!("  {name} is in {}\n", to.join("data").join(group).display());
            }
        }
        console::print(&printable(&said))?;
    }
    match corpus.flawed.len() as u64 {
        0 => Ok(Exit::Well),
        flawed => Err(Failure::new(format!(
            "the export lacks {}",
            counted(flawed, "case")
        ))),
    }
}
