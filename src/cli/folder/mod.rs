//! What each command does when its PROBLEM is a folder.

mod describe;
mod inputs;
mod verify;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub(super) use describe::describe;
pub(super) use inputs::{read as read_input, solve, validate};
pub(super) use verify::verify;

use super::generate::Output;
use super::toolchain_args::ToolchainArgs;
use super::{Exit, Failure, console};
use crate::engine::{Error, Oracle};
use crate::folder::{Folder, Purpose, Settings};

/// The flags of every command that runs programs.
#[derive(clap::Args, Clone, Default)]
pub(super) struct FolderArgs {
    /// In a problem folder, let real numbers be off by this much, absolutely or relatively
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance)]
    tolerance: Option<f64>,
    #[command(flatten)]
    pub toolchains: ToolchainArgs,
}

impl FolderArgs {
    /// Builds all that is needed to judge `solutions` on the folder at `path`.
    pub fn open(&self, path: &Path, solutions: &[PathBuf]) -> Result<Folder, Error> {
        self.open_for(Purpose::Judge, path, solutions)
    }

    /// Builds only what `purpose` needs.
    pub fn open_for(
        &self,
        purpose: Purpose,
        path: &Path,
        solutions: &[PathBuf],
    ) -> Result<Folder, Error> {
        let settings = Settings {
            builder: self.toolchains.builder(),
            tolerance: self.tolerance,
            solutions,
            purpose,
        };
        Folder::open(path, settings)
    }

    /// The flags as they were given, for a command that replays the run.
    pub fn words(&self) -> Vec<OsString> {
        let tolerance = self
            .tolerance
            .map(|error| ["--tolerance".into(), format!("{error:e}").into()]);
        let tolerance = tolerance.into_iter().flatten();
        tolerance.chain(self.toolchains.words()).collect()
    }
}

fn parse_tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text
        .parse()
        .ok()
        .filter(|error: &f64| error.is_finite() && *error >= 0.0);
    tolerance.ok_or_else(|| "expected a number that is not negative, such as 1e-6".to_owned())
}

pub(super) fn generate(
    path: &Path,
    family: Option<&str>,
    output: &Output,
    args: &FolderArgs,
) -> Result<(), Failure> {
    let folder = args.open_for(Purpose::Generate, path, &[])?;
    folder.notes().iter().for_each(|note| console::note(note));
    let Some(name) = family else {
        return output.write(&folder, |workers, index| {
            Ok(folder.case_at(workers, output.seed, index)?)
        });
    };
    let families = folder.families();
    let is_named =
        |file: &String| file == name || Path::new(file).file_stem() == Some(name.as_ref());
    let family = families.iter().position(is_named).ok_or_else(|| {
        let path = path.display();
        Failure::new(match families.join(", ").as_str() {
            "" => format!("{path} has no generator, and so no families"),
            known => format!("{path} has no family `{name}`; its generators are {known}"),
        })
    })?;
    output.write(&folder, |workers, index| {
        Ok(folder.generate_from(workers, family, output.seed, index)?)
    })
}
