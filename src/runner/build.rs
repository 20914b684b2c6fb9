//! Turns a source into a [`Program`].

use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use super::bundle::Bundle;
use super::checks::{self, Checks};
use super::data_files::DataFiles;
use super::digest::Key;
use super::error::unavailable;
use super::languages::{Job, Row, SCRIPTED};
use super::locate::locate;
use super::program::{BuildAgain, under_own_name};
use super::sandbox::{self, OwnFiles, Owner, Reach};
use super::{
    Additions, BuildError, Cancel, Entry, Judge, Limits, Note, Program, Refusal, RunError, Sandbox,
    Start, Toolchains, platform,
};
use super::{cache, libraries, toolchains};
use crate::engine::lock;
use crate::scan::file_paths::{self, FileUse};
use crate::scan::{Syntax, pattern};

/// What compilers start by name.
const HELPERS: [&str; 4] = ["cc", "c++", "as", "ld"];

/// What every build of one command shares.
#[derive(Clone, Debug)]
pub(crate) struct Builder {
    pub toolchains: Toolchains,
    /// That of `--judge`, or else the one that the problem shows.
    pub judge: Option<&'static Judge>,
    /// Where C and C++ look for headers, after the source's own folder, and Rust for built crates.
    pub include_dirs: Vec<PathBuf>,
    /// Without a cache, or if it cannot be written, each build gets a temporary folder.
    pub cache: Option<PathBuf>,
    /// False builds C and C++ sooner, and they run slower.
    pub optimize: bool,
    /// The user's own flags for the C and C++ compilers.
    pub flags: Vec<String>,
    /// Whether a solution in C, C++ or Rust also gets a checked build.
    pub checks: bool,
    pub additions: Additions,
    pub sandbox: Sandbox,
    /// Whether it builds generators: see [`Program::hides_last_argument`] and [`Run::written`](super::Run).
    pub is_for_generators: bool,
    /// Ends the builds, and the runs of the programs built.
    pub cancel: Cancel,
    pub last_build: LastBuild,
}

/// When a builder or any copy of it last finished a build that no cache had.
#[derive(Clone, Debug, Default)]
pub(crate) struct LastBuild(Arc<Mutex<Option<Instant>>>);

impl LastBuild {
    pub(crate) fn ended(&self) -> Option<Instant> {
        *lock(&self.0)
    }

    pub(crate) fn ends(&self, moment: Instant) {
        *lock(&self.0) = Some(moment);
    }
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            toolchains: Toolchains::default(),
            judge: None,
            include_dirs: Vec::new(),
            cache: cache::default_root(),
            optimize: true,
            flags: Vec::new(),
            checks: true,
            additions: Additions::default(),
            sandbox: Sandbox::default(),
            is_for_generators: false,
            cancel: Cancel::default(),
            last_build: LastBuild::default(),
        }
    }
}

impl Builder {
    /// The same for a problem that shows `judge`, unless the user has named one.
    pub(crate) fn or_judge(self, shown: Option<&'static Judge>) -> Self {
        let judge = self.judge.or(shown);
        Self { judge, ..self }
    }

    /// An error if this machine cannot run programs as it would.
    pub(crate) fn check_support(&self) -> Result<(), RunError> {
        platform::check_support(!self.sandbox.is_off)
    }

    /// Builds the source or the folder at `path`, which is only ever read.
    pub(crate) fn build(&self, path: &Path, entry: &Entry) -> Result<Program, BuildError> {
        let bundle = &Arc::new(Bundle::read(path, &self.additions)?);
        bundle.check_links(path, &self.owner(&path::absolute(&bundle.path)?))?;
        self.build_bundle(bundle, entry)
    }

    pub(super) fn build_bundle(
        &self,
        bundle: &Arc<Bundle>,
        entry: &Entry,
    ) -> Result<Program, BuildError> {
        if self.additions.prefers_pypy && bundle.language.code == "python3" {
            return self.build_for_pypy(bundle, entry);
        }
        if !self.checks || !bundle.language.is_c_or_cpp {
            let later = |builder: Self, checks| -> Arc<BuildAgain> {
                let (bundle, entry) = (bundle.clone(), entry.clone());
                Arc::new(move || builder.build_with(&bundle, &entry, checks))
            };
            let mut program = self.build_with(bundle, entry, None)?;
            if self.checks && bundle.language.checks_on_demand {
                program.build_checked = Some(later(self.clone(), Some(Checks::All)));
            }
            if program.pypy_advice().is_some() {
                program.build_for_pypy = self.with_pypy().map(|it| later(it, None));
            }
            return Ok(program);
        }
        let program = self.build_with(bundle, entry, Some(Checks::All))?;
        if checked_build_starts(&program)? {
            return Ok(program);
        }
        let mut program = self.build_with(bundle, entry, Some(Checks::Assertions))?;
        program.built.notes.push(match program.built.checked {
            true => Note::OnlyAssertions,
            false => Note::NoCheckedBuild,
        });
        Ok(program)
    }

    pub(crate) fn memo(&self, program: &Program, question: &str) -> cache::Memo {
        cache::Memo::new(self.cache.as_deref(), program.folder.path(), question)
    }

    /// The same with PyPy for Python, where that is installed. `None` if the user chose a Python.
    fn with_pypy(&self) -> Option<Self> {
        Some(Self {
            toolchains: self.toolchains.with_pypy()?,
            ..self.clone()
        })
    }

    /// The usual Python stands in where PyPy is not installed, or is too old for the source.
    fn build_for_pypy(&self, bundle: &Bundle, entry: &Entry) -> Result<Program, BuildError> {
        let needs_cpython = pattern(r"(?m)^\s*(from|import)\s.*\b(numpy|scipy)\b");
        let with_pypy = self.with_pypy();
        let Some(with_pypy) = with_pypy.filter(|_| !needs_cpython.is_match(&bundle.text)) else {
            return self.build_with(bundle, entry, None);
        };
        let mut program = match with_pypy.build_with(bundle, entry, None) {
            Err(BuildError::Failed(_)) => self.build_with(bundle, entry, None)?,
            built => built?,
        };
        program.lacks_pypy = !program.built.is_pypy;
        Ok(program)
    }

    /// Builds `text` as if it were the file at `path`, which need not exist. The path gives the
    /// language, the name in messages and the folder for includes and imports. It gets no checked build.
    pub(crate) fn build_text(
        &self,
        path: &Path,
        text: &str,
        entry: &Entry,
    ) -> Result<Program, BuildError> {
        self.build_with(&Bundle::alone(path, text.to_owned())?, entry, None)
    }

    fn build_with(
        &self,
        bundle: &Bundle,
        wanted: &Entry,
        checks: Option<Checks>,
    ) -> Result<Program, BuildError> {
        self.check_support()?;
        let (language, path) = (bundle.language, &bundle.path);
        let tool = self.toolchains.find(language, &self.cancel)?;
        let file_name = path.file_name().unwrap_or_default().display().to_string();
        let home = path::absolute(path)?.parent().unwrap_or(path).to_owned();
        let include_dirs = Vec::from_iter(self.include_dirs.iter().flat_map(path::absolute));
        let entry = wanted.of_source(&bundle.text, language.syntax);
        let (text, named) = match entry {
            Entry::Program if !bundle.is_literal => {
                file_paths::redirect(&bundle.text, language.syntax)
            }
            _ => (bundle.text.clone(), FileUse::default()),
        };

        let others = bundle.other_sources();
        let texts = others.iter().map(|(_, text)| &**text).chain([&*text]);
        let own = OwnFiles::of(&self.owner(&home.join(&file_name)), texts, language.syntax);
        let mut reach = self.reach(bundle, &tool, &own)?;

        let mut key = Key::default();
        key.add(&text);
        key.add(format!(
            "{} {entry:?} {:?}",
            language.name,
            path.extension()
        ));
        key.add(format!("{checks:?} {:?} {:?}", self.flags, self.judge));
        key.add([self.optimize, self.is_for_generators, reach.is_some()].map(u8::from));
        for (name, member) in &bundle.members {
            key.add(format!("{name} {:?}", member.permissions));
            key.add(&member.bytes);
        }
        for header in &own.headers {
            key.add(fs::read(header).unwrap_or_default());
        }
        // Python's build only looks whether they are there.
        key.add(format!(
            "{:?}",
            Vec::from_iter(own.modules.iter().map(|it| it.file_name()))
        ));
        if language.syntax == Syntax::Rust {
            // Cargo changes the folder whenever it builds a crate there.
            include_dirs.iter().for_each(|it| key.add_executable(it));
        }
        key.add_executable(&tool);
        key.add(format!("{:?}", language.row));
        // Another gridcheck has other drivers and flags.
        key.add_executable(&std::env::current_exe().unwrap_or_default());
        key.add(env!("CARGO_PKG_VERSION"));

        let built = cache::get_or_build(self.cache.as_deref(), key, |folder| {
            bundle.write_to(folder)?;
            let reach = reach.clone().map(|it| it.writing(folder));
            let job = Job {
                language,
                text: &text,
                path,
                entry,
                judge_of_problem: self.judge,
                functions: &[],
                tool: &tool,
                folder,
                cache: self.cache.as_deref(),
                home: &home,
                include_dirs: &include_dirs,
                optimize: self.optimize,
                flags: &self.flags,
                checks,
                has_bundle: !bundle.members.is_empty(),
                other_sources: &others,
                headers: &own.headers,
                is_generator: self.is_for_generators,
                reach: reach.as_ref(),
                cancel: &self.cancel,
            };
            let built = job.build();
            self.last_build.ends(Instant::now());
            built
        });
        let (mut built, folder) = built.map_err(|mut error| {
            if let BuildError::Failed(failure) = &mut error {
                libraries::advise(failure, language.code, entry.judge(self.judge), &tool);
                failure.was_refused = own.names_others
                    || reach.is_some() && Refusal::shown_by(&failure.output).is_some();
                failure.output = under_own_name(&failure.output, &file_name);
            }
            error
        })?;
        if let Some(reach) = reach.as_mut().filter(|_| !built.imports_from_home) {
            reach.lists.retain(|it| !own.searched.contains(it));
        }
        if bundle.class.is_some() {
            built.class.clone_from(&bundle.class);
            (built.notes).retain(|note| !matches!(note, Note::SeveralEntryClasses(..)));
        }
        if wanted != entry {
            built.notes.push(Note::RunAsProgram);
        }
        let entry = match entry.signature().zip(built.called.as_ref()) {
            Some((signature, called)) => Entry::Function(signature.fitted(called, &text)?),
            None => entry.clone(),
        };
        Ok(Program {
            language,
            tool,
            folder: Arc::new(folder),
            warm: Arc::new(built.warm.into()),
            built,
            judge: entry.judge(self.judge),
            entry,
            file_name,
            source: text.into(),
            home,
            data_files: Arc::new(DataFiles {
                named,
                are_collected: self.is_for_generators,
                needs_inputs: OnceLock::new(),
            }),
            headers: own.headers,
            reach: reach.map(Arc::new),
            lacks_pypy: false,
            is_checked: false,
            build_checked: None,
            build_for_pypy: None,
            variables: Vec::new(),
            cancel: self.cancel.clone(),
        })
    }

    fn owner(&self, source: &Path) -> Owner<'_> {
        let cache = self.cache.as_deref();
        Owner::new(source, &self.sandbox, &self.include_dirs, cache)
    }

    /// What `bundle` may use, as it is built and as it runs.
    fn reach(
        &self,
        bundle: &Bundle,
        tool: &Path,
        own: &OwnFiles,
    ) -> Result<Option<Reach>, BuildError> {
        if self.sandbox.is_off {
            return Ok(None);
        }
        let mut folders = self.include_dirs.clone();
        if bundle.language.is_c_or_cpp {
            if self.flags.iter().any(|it| it == "-m32" || it == "-mx32") {
                let advice = "leave out -m32, or give --no-sandbox";
                return Err(unavailable("a 32-bit program cannot be confined", advice));
            }
            folders.extend(sandbox::paths_in_flags(&self.flags));
        }
        let mut started = Vec::new();
        if std::ptr::eq(bundle.language, &SCRIPTED) {
            started = self.toolchains.named_in(&bundle.scripts(), &self.cancel);
        }
        let search_path = sandbox::search_path_with(started.iter().map(|(_, tool)| &**tool));
        let mut tools = Vec::from_iter(HELPERS.iter().filter_map(locate));
        for (language, tool) in started.into_iter().chain([(bundle.language, tool.into())]) {
            folders.extend(toolchains::search_path_of(language, &tool, &self.cancel)?);
            folders.extend(language.row.into_iter().flat_map(Row::folders));
            tools.extend(language.row.into_iter().flat_map(Row::tools));
            tools.push(tool);
        }
        let reach = (self.sandbox).reach(&tools, &folders, own, self.cache.as_deref());
        Ok(Some(Reach {
            search_path,
            ..reach
        }))
    }
}

/// A sanitizer cannot start under `ulimit -v`, for one, so the answer is never cached.
fn checked_build_starts(program: &Program) -> Result<bool, BuildError> {
    let Some(checked) = program.checked() else {
        return Ok(false);
    };
    // Only the fork server can stop it before its own code. Its runs will show if it cannot start.
    if !checked.runs_warm() {
        return Ok(true);
    }
    let idle = checked.with_variables(&[("GRIDCHECK_ONLY_START", "1")]);
    let room = checks::room(&Limits::default());
    let run = idle.run_allowed(&mut idle.worker(), b"", &[], &room, Start::Fresh)?;
    Ok(run.end.is_success())
}
