//! `gridcheck gen`

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::folder::FolderArgs;
use super::search_args::{parse_cases, parse_seed};
use super::target::Target;
use super::{Exit, Failure, console, folder};
use crate::engine::{Oracle, Pure, fresh_seed};
use crate::problems::{Builtin, with_builtin};
use crate::{Choices, Situations};

/// Write generated cases
///
/// They are the cases that `verify` judges with the same seed: the samples and the extremes, and then the mix of families.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcheck gen ladders --family walled --count 20 --out cases")]
pub(super) struct Args {
    /// A built-in problem or a problem folder
    problem: Target,
    /// Generate the cases of this seed [default: a random one]
    #[arg(long, value_name = "N", value_parser = parse_seed)]
    seed: Option<u64>,
    /// How many cases to write
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_cases)]
    count: u64,
    /// Use only this family (see `list`)
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// Write NAME.in and NAME.ans into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    folder: FolderArgs,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let output = Output {
        seed: args.seed.unwrap_or_else(fresh_seed),
        count: args.count,
        dir: args.out,
    };
    let family = args.family.as_deref();
    match &args.problem {
        Target::Builtin(id) => with_builtin!(*id, |problem| builtin(problem, family, &output))?,
        Target::Folder(path) => folder::generate(path, family, &output, &args.folder)?,
    }
    if args.seed.is_none() && !console::reader_left() {
        console::note(&format!("the seed was {}", output.seed));
    }
    Ok(Exit::Well)
}

fn builtin<P: Builtin>(problem: P, family: Option<&str>, output: &Output) -> Result<(), Failure> {
    let oracle = Pure::new(problem);
    let Some(name) = family else {
        return output.write(&oracle, |worker, index| {
            Ok(oracle.case_at(worker, output.seed, index)?)
        });
    };
    let family = P::FAMILIES
        .iter()
        .find(|family| family.name == name)
        .ok_or_else(|| {
            let names: Vec<_> = P::FAMILIES.iter().map(|family| family.name).collect();
            Failure::new(format!(
                "{} has no family `{name}`; it has {}",
                P::ABOUT.name,
                names.join(", ")
            ))
        })?;
    output.write(&oracle, |(), index| {
        Ok((family.generate)(&mut Choices::seeded(output.seed, index)))
    })
}

/// Which cases are wanted, and where.
pub(super) struct Output {
    pub seed: u64,
    count: u64,
    dir: Option<PathBuf>,
}

impl Output {
    /// Writes the case that `make` gives for each index.
    pub fn write<O: Oracle>(
        &self,
        oracle: &O,
        make: impl Fn(&mut O::Worker, u64) -> Result<O::Case, Failure>,
    ) -> Result<(), Failure> {
        let mut worker = oracle.worker()?;
        if let Some(dir) = &self.dir {
            fs::create_dir_all(dir).map_err(|error| Failure::cannot("create", dir, error))?;
        }
        let width = self.count.to_string().len().max(4);
        let mut separator = "";
        for index in (0..self.count).take_while(|_| !console::reader_left()) {
            let case = make(&mut worker, index)?;
            let input = oracle.print(&case);
            if let Some(dir) = &self.dir {
                let answer = oracle.reference(&mut worker, &case, &mut Situations::default())?;
                let name = format!("seed{}-{:0width$}", self.seed, index + 1);
                create(&dir.join(format!("{name}.in")), &input)?;
                create(
                    &dir.join(format!("{name}.ans")),
                    &(oracle.print_answer(&answer) + "\n"),
                )?;
            } else {
                console::print_data(format!("{separator}{input}").as_bytes())?;
                separator = if input.trim_end().contains('\n') {
                    "\n"
                } else {
                    ""
                };
            }
        }
        Ok(())
    }
}

/// Writes a new file. One that holds something else is never replaced.
fn create(path: &Path, text: &str) -> Result<(), Failure> {
    match fs::File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => match fs::read(path) {
            Ok(held) if held == text.as_bytes() => Ok(()),
            _ => Err(Failure::cannot(
                "write",
                path,
                "it exists and holds something else; choose another --out or --seed",
            )),
        },
        created => created
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(|error| Failure::cannot("write", path, error)),
    }
}
