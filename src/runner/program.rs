//! A built source file, ready to run.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::build_dir::BuildDir;
use super::data_files::DataFiles;
use super::error::has_any;
use super::languages::{Built, CHECKED_EXECUTABLE, EXECUTABLE, Language, Launch, STEM};
use super::request::Request;
use super::sandbox::Reach;
use super::{
    BuildError, Cancel, Conversation, End, Entry, Judge, Limits, Note, PyPy, Refusal, Run,
    RunError, Source, Start, Worker, checks,
};

/// The only variables that a program inherits. Others, such as `PYTHONUNBUFFERED`, change verdicts.
const INHERITED: [&str; 3] = ["PATH", "HOME", "LD_LIBRARY_PATH"];

pub(super) type BuildAgain = dyn Fn() -> Result<Program, BuildError> + Send + Sync;

/// A built source file. Threads share it, and each has its own [`Worker`].
#[derive(Clone)]
pub(crate) struct Program {
    pub(super) language: &'static Language,
    pub(super) tool: PathBuf,
    pub(super) folder: Arc<BuildDir>,
    pub(super) built: Built,
    pub(super) entry: Entry,
    pub(super) judge: &'static Judge,
    pub(super) file_name: String,
    pub(super) source: Arc<str>,
    /// Where the source came from, for its imports.
    pub(super) home: PathBuf,
    pub(super) data_files: Arc<DataFiles>,
    /// The user's own headers that it includes.
    pub(super) headers: BTreeSet<PathBuf>,
    /// Whether it runs under CPython, where its judge would use PyPy.
    pub(crate) lacks_pypy: bool,
    /// Whether this is the checked build, and not the one that a judge would make.
    pub(super) is_checked: bool,
    pub(super) build_checked: Option<Arc<BuildAgain>>,
    pub(super) build_for_pypy: Option<Arc<BuildAgain>>,
    /// Set after the language's own.
    pub(super) variables: Vec<(&'static str, String)>,
    /// `None` if it is not confined.
    pub(super) reach: Option<Arc<Reach>>,
    pub(super) cancel: Cancel,
    pub(super) warm: Arc<AtomicBool>,
}

/// The interactor's side of a dialogue.
pub(crate) struct Partner<'a> {
    pub program: &'a Program,
    pub worker: &'a mut Worker,
    pub args: &'a [&'a str],
    pub allowed: &'a Limits,
    /// The end by which it accepts. After any other, the solution is not waited for.
    pub accepts: End,
}

impl Program {
    /// A worker for this program alone. It starts no process until it is used.
    pub(crate) fn worker(&self) -> Worker {
        Worker::default()
    }

    /// Runs once from fresh state, with `input` on standard input, under limits that have their allowance.
    pub(crate) fn run_allowed(
        &self,
        worker: &mut Worker,
        input: &[u8],
        args: &[&str],
        allowed: &Limits,
        start: Start,
    ) -> Result<Run, RunError> {
        self.cancel.check()?;
        let (start, command) = (self.start_with(args, start), |start| {
            self.command(allowed, start)
        });
        let request = Request {
            input,
            ..self.request(&command, args, allowed)
        };
        self.reviewed(worker.run(&request, start)?, &request, start)
    }

    /// Runs once against an interactor. That is warm only if this program is.
    pub(crate) fn converse(
        &self,
        worker: &mut Worker,
        allowed: &Limits,
        partner: Partner<'_>,
        start: Start,
    ) -> Result<Conversation, RunError> {
        self.cancel.check()?;
        let other = partner.program;
        for program in [self, other]
            .into_iter()
            .filter(|it| !it.language.warm_pipes)
        {
            program.stop_running_warm();
        }
        let start = self.start_with(&[], start);
        let starts = [start, other.start_with(partner.args, start)];
        let command = |start| self.command(allowed, start);
        let others_command = |start| other.command(partner.allowed, start);
        let [own, others] = [
            self.request(&command, &[], allowed),
            other.request(&others_command, partner.args, partner.allowed),
        ]
        .map(|request| Request {
            is_piped: true,
            ..request
        });
        let talked = Worker::converse(
            [(worker, &own), (partner.worker, &others)],
            starts,
            partner.accepts,
        )?;
        Ok(Conversation {
            solution: self.reviewed(talked.solution, &own, starts[0])?,
            interactor: other.reviewed(talked.interactor, &others, starts[1])?,
            ..talked
        })
    }

    fn start_with(&self, args: &[&str], wanted: Start) -> Start {
        let can_be_warm = self.runs_warm() && (args.is_empty() || self.language.warm_arguments);
        if can_be_warm { wanted } else { Start::Fresh }
    }

    /// With an empty input.
    fn request<'a>(
        &'a self,
        command: &'a dyn Fn(Start) -> Command,
        args: &'a [&'a str],
        limits: &'a Limits,
    ) -> Request<'a> {
        Request {
            command,
            input: b"",
            is_piped: false,
            args,
            limits,
            start_up: self.language.start_up,
            runtime_memory: self.language.runtime_memory,
            build: &self.folder,
            script: self.built.script.as_deref(),
            files: &self.data_files,
            reach: self.reach.as_deref(),
            cancel: &self.cancel,
        }
    }

    /// A `run` that was to `start` so, with what its language and its error output tell of it.
    fn reviewed(&self, mut run: Run, request: &Request<'_>, start: Start) -> Result<Run, RunError> {
        if run.start != start {
            self.stop_running_warm();
        }
        // Ctrl-C may have reached the process before it had a group of its own.
        self.cancel.check()?;
        self.check_that_it_started(&run, request)?;
        if !run.stderr.is_empty() {
            let refused = has_any(&run.stderr, self.language.out_of_memory);
            if refused && matches!(run.end, End::Exit(1..) | End::Signal(_)) {
                run.end = End::MemoryLimit;
            }
            if self.reach.is_some() {
                run.refusal = Refusal::shown_by(&run.stderr);
            }
            run.stderr = under_own_name(&run.stderr, &self.file_name);
        }
        Ok(run)
    }

    /// The pattern of a crash in its error output, where its language has one of its own.
    pub(crate) fn crash_sign(&self) -> Option<&'static str> {
        self.language.row?.crash.as_deref()
    }

    /// The checked build of the same source, if it has one. It needs [`checks::room`].
    pub(crate) fn checked(&self) -> Option<Self> {
        self.built.checked.then(|| Self {
            is_checked: true,
            ..self.with_variables(&checks::ENVIRONMENT)
        })
    }

    /// The same in a language that makes it only now. Its runs are read by [`checks::Panic`].
    pub(crate) fn checked_on_demand(&self) -> Result<Option<Self>, BuildError> {
        let built = self.build_checked.as_ref().map(|build| build());
        Ok(built.transpose()?.and_then(|it| it.checked()))
    }

    /// The same source under PyPy, if its judge offers that, it is installed, and it takes the source.
    pub(crate) fn under_pypy(&self) -> Option<Self> {
        let built = self.build_for_pypy.as_ref()?().ok();
        built.filter(|it| it.built.is_pypy)
    }

    /// The same program in Rust, where a panic also tells how it got there.
    pub(crate) fn with_backtrace(&self) -> Self {
        self.with_variables(&[("RUST_BACKTRACE", "1")])
    }

    pub(crate) fn can_be_checked(&self) -> bool {
        self.language.is_c_or_cpp || self.language.checks_on_demand
    }

    /// Whether its integers overflow without a word.
    pub(crate) fn wraps_integers(&self) -> bool {
        self.language.wraps_integers
    }

    /// The same program with its sets in another order, if that may matter to it.
    pub(crate) fn with_hash_seed(&self, seed: u32) -> Option<Self> {
        let may_matter = self.built.uses_hashes || self.built.imports_from_home;
        may_matter.then(|| self.with_variables(&[("PYTHONHASHSEED", &seed.to_string())]))
    }

    /// A copy that shares the build. It needs workers of its own.
    pub(super) fn with_variables(&self, more: &[(&'static str, &str)]) -> Self {
        let mut twin = self.clone();
        twin.warm = Arc::new(self.runs_warm().into());
        twin.variables
            .extend(more.iter().map(|&(name, value)| (name, value.to_owned())));
        twin
    }

    /// In a language that is compiled to one.
    pub(super) fn executable(&self) -> PathBuf {
        self.folder.path().join(match self.is_checked {
            true => CHECKED_EXECUTABLE,
            false => EXECUTABLE,
        })
    }

    /// A runtime that cannot start, as under a low `ulimit -v`, says nothing of the program.
    fn check_that_it_started(&self, run: &Run, request: &Request<'_>) -> Result<(), RunError> {
        if run.end.is_success() {
            return Ok(());
        }
        let printed = String::from_utf8_lossy(&run.stdout[..run.stdout.len().min(1024)]);
        let said = format!("{printed}{}", run.stderr);
        let has_slept = run.end == End::WallLimit && run.start == Start::Fresh;
        if has_any(&said, self.language.cannot_start) || has_slept && self.runtime_hangs(request)? {
            let failure = format!("{} did not start:\n{}", self.tool.display(), said.trim());
            return Err(io::Error::other(failure.trim_end_matches([':', '\n'])).into());
        }
        Ok(())
    }

    /// Whether it sleeps under the same caps with no program at all, as Node does without threads.
    fn runtime_hangs(&self, request: &Request<'_>) -> Result<bool, RunError> {
        let Some((args, _)) = self
            .language
            .unshim
            .filter(|_| self.language.launch.is_some())
        else {
            return Ok(false);
        };
        let idle = Request {
            command: &|_| clean_command(&self.tool, self.judge),
            input: b"",
            is_piped: false,
            args,
            limits: &Limits {
                cpu: Duration::from_secs(2),
                ..*request.limits
            },
            ..*request
        };
        Ok(self.worker().run(&idle, Start::Fresh)?.end == End::WallLimit)
    }

    /// `limits` with this language's allowance.
    pub(crate) fn allowed(&self, limits: &Limits) -> Limits {
        self.judge.allowed(self.code(), limits)
    }

    /// Whether all its resident memory counts, and not only the heap of a runtime.
    pub(crate) fn is_measured_whole(&self) -> bool {
        self.language.runtime_memory == 0
    }

    /// Why it has the one of `limits` that it broke in `end`.
    pub(crate) fn source_of_limit(&self, limits: &Limits, end: End) -> Source {
        self.judge.source(self.code(), limits, end)
    }

    /// For a run that was too slow in CPython, where the judge has PyPy.
    pub(crate) fn pypy_advice(&self) -> Option<Note> {
        let applies = self.code() == "python3" && self.judge.pypy != PyPy::Never;
        applies.then(|| Note::TryPyPy {
            judge: self.judge.name.to_owned(),
            is_only: self.judge.pypy == PyPy::Always,
        })
    }

    pub(crate) fn code(&self) -> &'static str {
        match self.built.is_pypy {
            true => "pypy3",
            false => self.language.code,
        }
    }

    /// The CPU time that a run gets on top of its limit, for starting in this way.
    pub(crate) fn start_up(&self, start: Start) -> Duration {
        match start {
            Start::Warm => Duration::ZERO,
            Start::Fresh => self.language.start_up,
        }
    }

    /// A time limit that a trivial case meets, even as the first one in a warm process.
    pub(crate) fn shortest_time_limit(&self) -> Duration {
        Duration::from_millis(10) + self.language.start_up / 8
    }

    /// The language's name, such as `C++`.
    pub(crate) fn language(&self) -> &'static str {
        self.language.name
    }

    /// Whether it is a generator whose clock follows from a last argument, which it does not see.
    pub(crate) fn hides_last_argument(&self) -> bool {
        self.data_files.are_collected && self.language.is_c_or_cpp
    }

    pub(crate) fn records_draws(&self) -> bool {
        self.language.records_draws
    }

    pub(crate) fn file_name(&self) -> &str {
        &self.file_name
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    pub(crate) fn headers(&self) -> &BTreeSet<PathBuf> {
        &self.headers
    }

    pub(crate) fn judge(&self) -> &'static Judge {
        self.judge
    }

    pub(crate) fn entry(&self) -> &Entry {
        &self.entry
    }

    /// Whether it returns a list without its length, so that a case must be followed by the right answer.
    pub(crate) fn needs_answer(&self) -> bool {
        self.built.needs_answer
    }

    /// What a judge would object to in the source.
    pub(crate) fn notes(&self) -> &[Note] {
        &self.built.notes
    }

    /// Whether [`Start::Warm`] is any different from [`Start::Fresh`].
    pub(crate) fn runs_warm(&self) -> bool {
        self.warm.load(Ordering::Relaxed)
    }

    /// Gives every later run a fresh process, on all workers.
    pub(crate) fn stop_running_warm(&self) {
        self.warm.store(false, Ordering::Relaxed);
    }

    fn command(&self, limits: &Limits, start: Start) -> Command {
        let launch = Launch {
            folder: self.folder.path(),
            home: &self.home,
            built: &self.built,
            entry: &self.entry,
            judge: self.judge,
            limits,
            start,
        };
        let mut command = match (self.language.row, self.language.launch) {
            (Some(row), _) => row.run_command(&launch, |it| clean_command(it, self.judge)),
            (None, Some(_)) => clean_command(&self.tool, self.judge),
            (None, None) => clean_command(&self.executable(), self.judge),
        };
        if let Some(add_arguments) = self.language.launch {
            add_arguments(&launch, &mut command);
        }
        command.envs(self.variables.iter().cloned());
        command
    }
}

fn clean_command(program: &Path, judge: &Judge) -> Command {
    let mut command = Command::new(program);
    command.env_clear();
    for name in INHERITED {
        command.envs(std::env::var_os(name).map(|value| (name, value)));
    }
    command.env("LC_ALL", "C.UTF-8");
    command.envs(judge.macros.iter().map(|name| (name, "1")));
    command.envs(judge.variables.iter().copied());
    command
}

/// Puts the user's file name wherever `text` names our copy of it.
pub(super) fn under_own_name(text: &str, file_name: &str) -> String {
    let mut renamed = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(&format!("{STEM}.")) {
        let in_path = |c: char| !c.is_whitespace() && !"\"'(`".contains(c);
        renamed += match before.ends_with('/') {
            true => before.trim_end_matches(in_path),
            false => before,
        };
        renamed += file_name;
        rest = after.trim_start_matches(|c: char| c.is_ascii_lowercase());
    }
    renamed + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_name_the_users_file() {
        let text = format!("File \"/tmp/x/{STEM}.py\", line 3\nat Main.f({STEM}.java:7)");
        assert_eq!(
            under_own_name(&text, "뱀.py"),
            "File \"뱀.py\", line 3\nat Main.f(뱀.py:7)"
        );
    }
}
