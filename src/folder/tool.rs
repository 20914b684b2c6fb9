//! One of a folder's own programs. Whatever goes wrong with it is a problem error.

use std::fs;
use std::path::{Path, PathBuf};

use super::layout::name_of;
use crate::engine::Error;
use crate::runner::{
    BuildError, Builder, End, Entry, Limits, Program, Run, RunError, Start, Worker, decode_source,
};

const TESTLIB: &str = "testlib.h";
const WHERE_TO_GET_TESTLIB: &str = "it includes testlib.h, which was not found. Get that file from \
    https://github.com/MikeMirzayanov/testlib and put it in the folder or in a parent's \
    third_party/testlib, or name its folder with --include DIR";
const UNOPTIMIZED_SLOWDOWN: u32 = 8;
/// How much of an input, an answer or an error output a message quotes.
const QUOTED_LINES: usize = 30;
const QUOTED_LETTERS: usize = 200;

pub(super) struct Tool {
    /// As messages name it: "the reference brute.py".
    pub title: String,
    pub program: Program,
    pub limits: Limits,
}

/// The source of a tool.
pub(super) struct Source<'a> {
    pub path: &'a Path,
    pub text: String,
    title: String,
}

impl<'a> Source<'a> {
    pub fn read(role: &str, path: &'a Path) -> Result<Self, Error> {
        Ok(Self {
            path,
            text: read_text(path)?,
            title: format!("the {role} {}", name_of(path)),
        })
    }

    pub fn build(&self, builder: &Builder, limits: Limits) -> Result<Tool, Error> {
        self.build_as(&self.text, builder, limits)
    }

    /// Builds `text` in this source's place.
    pub fn build_as(
        &self,
        text: &str,
        builder: &Builder,
        mut limits: Limits,
    ) -> Result<Tool, Error> {
        let mut builder = builder.clone();
        builder.include_dirs.extend(third_party_testlib(self.path));
        // Optimizing testlib takes far longer than all the runs that it would speed up.
        if text.contains(TESTLIB) {
            builder.optimize = false;
            limits.cpu = limits.cpu.saturating_mul(UNOPTIMIZED_SLOWDOWN);
        }
        let title = self.title.clone();
        match builder.build_text(self.path, text, &Entry::Program) {
            Ok(program) => Ok(Tool {
                title,
                program,
                limits,
            }),
            Err(BuildError::Cancelled) => Err(Error::Interrupted),
            Err(BuildError::Failed(why)) => {
                let lacks_testlib = ["testlib.h: No such file", "testlib.h' file not found"]
                    .iter()
                    .any(|complaint| why.contains(complaint));
                let why = if lacks_testlib {
                    WHERE_TO_GET_TESTLIB
                } else {
                    &why
                };
                Err(Error::Problem(format!("{title} does not build: {why}")))
            }
        }
    }
}

/// A source or an input, with LF line ends.
pub(super) fn read_text(path: &Path) -> Result<String, Error> {
    let unreadable = |why: String| Error::Problem(format!("cannot read {}: {why}", path.display()));
    // Reading a pipe or a device might never end.
    if path.exists() && !path.is_file() {
        return Err(unreadable("it is not a regular file".to_owned()));
    }
    let bytes = fs::read(path).map_err(|error| unreadable(error.to_string()))?;
    Ok(decode_source(&bytes))
}

fn third_party_testlib(source: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(source).ok()?;
    let folder = folder.parent()?.canonicalize().ok()?;
    let mut places = folder.ancestors().map(|up| up.join("third_party/testlib"));
    places.find(|place| place.join(TESTLIB).is_file())
}

impl Tool {
    pub fn run(
        &self,
        worker: &mut Worker,
        input: &str,
        args: &[&str],
        start: Start,
    ) -> Result<Run, Error> {
        self.run_within(&self.limits, worker, input, args, start)
    }

    pub fn run_within(
        &self,
        limits: &Limits,
        worker: &mut Worker,
        input: &str,
        args: &[&str],
        start: Start,
    ) -> Result<Run, Error> {
        let run = self
            .program
            .run(worker, input.as_bytes(), args, limits, start);
        run.map_err(|error| match error {
            RunError::Cancelled => Error::Interrupted,
            RunError::Io(error) => Error::Harness(format!("cannot run {}: {error}", self.title)),
        })
    }

    /// A run that is expected to succeed. If a warm one crashes, a fresh one has the last word.
    pub fn run_to_succeed(
        &self,
        worker: &mut Worker,
        input: &str,
        args: &[&str],
        start: Start,
    ) -> Result<Run, Error> {
        let run = self.run(worker, input, args, start)?;
        if run.start == Start::Fresh || !matches!(run.end, End::Exit(1..) | End::Signal(_)) {
            return Ok(run);
        }
        let fresh = self.run(worker, input, args, Start::Fresh)?;
        if fresh.end.is_success() {
            self.program.stop_running_warm();
        }
        Ok(fresh)
    }

    /// "The reference brute.py exited with status 1 `occasion`", and its error output.
    pub fn failure(&self, run: &Run, occasion: &str) -> Error {
        let mut what = format!("{} {} {occasion}", self.title, run.end);
        if matches!(run.end, End::TimeLimit | End::WallLimit) {
            let limit = self.program.allowed(&self.limits).cpu;
            what +=
                &format!("\nIt had {limit:?}; a higher timeLimitMs in metadata.yaml gives it more");
        }
        if !run.stderr.trim().is_empty() {
            what += &format!("\nIts error output:\n{}", quoted(&run.stderr));
        }
        Error::Problem(what)
    }
}

/// "on this input:", and the input.
pub(super) fn on_input(input: &str) -> String {
    format!("on this input:\n{}", quoted(input))
}

/// A text cut down for a message. A long one keeps both its ends.
pub(super) fn quoted(text: &str) -> String {
    let shortened = |line: &str| match line.char_indices().nth(QUOTED_LETTERS) {
        Some((end, _)) => format!("  {}...", &line[..end]),
        None => format!("  {line}"),
    };
    let mut lines: Vec<&str> = text.trim_end().lines().collect();
    if lines.len() > QUOTED_LINES {
        lines.splice(QUOTED_LINES / 2..lines.len() - QUOTED_LINES / 2, ["..."]);
    }
    if lines.is_empty() {
        lines.push("(nothing)");
    }
    let lines: Vec<String> = lines.into_iter().map(shortened).collect();
    lines.join("\n")
}

/// Maps `items` on all cores, as builds are slow. The error is that of the first item to fail.
pub(super) fn in_parallel<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<U, Error> + Sync + Send,
) -> Result<Vec<U>, Error> {
    use rayon::prelude::*;
    let results: Vec<_> = items.par_iter().map(work).collect();
    results.into_iter().collect()
}
