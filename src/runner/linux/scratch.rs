//! The folder that a program runs in.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{OwnedFd, RawFd};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use rustix::fs::inotify::{self, CreateFlags, WatchFlags};

use super::process::{Caps, Process};
use crate::runner::build_dir::BUNDLE;
use crate::runner::request::Request;
use crate::runner::sandbox::Reach;
use crate::runner::temp_folder::{TempFolder, is_disk_full, says_disk_is_full, unusable};
use crate::runner::{Note, Run};
use crate::scan::file_paths::{INPUT_FILE, is_answer_file};

/// The folder is given this time when it is clean, so that any change to it shows.
const CLEAN: SystemTime = SystemTime::UNIX_EPOCH;

pub(super) struct Scratch {
    folder: TempFolder,
    /// Where the build was when the folder was made.
    build: PathBuf,
    /// Another folder that the program may read and write.
    shared: Option<PathBuf>,
    has_inputs: bool,
    /// Tells whether the input file was read.
    reads: Option<OwnedFd>,
}

impl Scratch {
    pub fn new(request: &Request<'_>, shared: Option<PathBuf>) -> io::Result<Self> {
        request.build.mend()?;
        Ok(Self {
            build: request.build.path().to_owned(),
            folder: TempFolder::new("scratch")?,
            shared,
            has_inputs: false,
            reads: None,
        })
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Starts `command` here, and passes `descriptors` on.
    pub fn spawn(
        &self,
        mut command: Command,
        request: &Request<'_>,
        input: &[u8],
        descriptors: &[RawFd],
    ) -> io::Result<Process> {
        command.current_dir(self.path()).env("TMPDIR", self.path());
        let reach = request.reach.cloned().map(|reach| {
            let reach = reach.reading(request.build.path()).writing(self.path());
            (self.shared.as_deref().into_iter()).fold(reach, Reach::writing)
        });
        let caps = Caps::new(request.limits);
        let input = (!request.is_piped).then_some(input);
        Process::spawn(&mut command, input, descriptors, caps, reach.as_ref())
    }

    /// Whether the folder was removed or the build was damaged, so that a run says nothing.
    pub fn was_disturbed(&self, request: &Request<'_>) -> io::Result<bool> {
        request.build.mend()?;
        Ok(!self.path().exists() || request.build.path() != self.build)
    }

    /// Removes what the last run left, and perhaps puts the input in the files that the source names.
    pub fn prepare(&mut self, request: &Request<'_>, with_inputs: bool) -> io::Result<()> {
        if self.has_changed()? || self.has_inputs != with_inputs {
            self.refill(request, with_inputs).map_err(unusable)?;
        }
        if with_inputs {
            self.write_input(request.input).map_err(unusable)?;
            self.input_was_read();
        }
        Ok(())
    }

    fn has_changed(&self) -> io::Result<bool> {
        Ok(self.folder.handle().metadata()?.modified()? != CLEAN)
    }

    fn refill(&mut self, request: &Request<'_>, with_inputs: bool) -> io::Result<()> {
        for entry in fs::read_dir(self.path())? {
            let path = entry?.path();
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
        }
        // A program finds its own files where it runs.
        request.build.copy_out(BUNDLE, self.path())?;
        if let Some(script) = request.script {
            fs::write(self.path().join(script), request.build.bytes_of(script))?;
        }
        if with_inputs {
            let input_file = self.path().join(INPUT_FILE);
            File::create(&input_file)?;
            for name in &request.files.named.inputs {
                // These names are guesses, and one may be in another's way.
                let path = self.path().join(name);
                let linked = fs::create_dir_all(path.parent().unwrap_or(self.path()))
                    .and_then(|()| fs::hard_link(&input_file, path));
                if linked.as_ref().is_err_and(is_disk_full) {
                    return linked;
                }
            }
            // Without the watch only a note is lost.
            let watch = || inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok();
            self.reads = self.reads.take().or_else(watch);
            if let Some(reads) = &self.reads {
                let _ = inotify::add_watch(reads, input_file, WatchFlags::ACCESS);
            }
        }
        self.has_inputs = with_inputs;
        self.folder.handle().set_modified(CLEAN)
    }

    fn write_input(&self, input: &[u8]) -> io::Result<()> {
        // Emptying a file first would make ext4 write it to the disk each time.
        let path = self.path().join(INPUT_FILE);
        let mut file = File::options().write(true).open(path)?;
        file.write_all(input)?;
        file.set_len(input.len() as u64)
    }

    /// An error if `run` wrote files and the disk is full, which C would not even have told it.
    pub fn check_room(&self, request: &Request<'_>, run: &Run) -> io::Result<()> {
        if request.files.named.output || says_disk_is_full(&run.stderr) || self.has_changed()? {
            let mut trial = tempfile::tempfile_in(self.path()).map_err(unusable)?;
            // Too long for a file system to keep it beside the file's name.
            trial.write_all(&[1; 4096]).map_err(unusable)?;
        }
        Ok(())
    }

    /// Notes a run's use of files in place of the standard streams, and takes its answer from there.
    pub fn account_for_data_files(&self, request: &Request<'_>, run: &mut Run) -> io::Result<()> {
        if request.files.are_collected && (self.has_inputs || self.has_changed()?) {
            run.written = self.written(request)?;
        }
        if self.input_was_read() {
            run.notes.push(Note::ReadsInputFile);
        }
        if request.files.named.output && run.stdout.is_empty() && run.end.is_success() {
            let names = fs::read_dir(self.path())?.flatten();
            let answers = names.filter(|it| is_answer_file(&it.file_name().to_string_lossy()));
            if let Some(path) = answers.map(|it| it.path()).min().filter(|it| it.is_file()) {
                run.stdout = fs::read(path)?;
                run.notes.push(Note::WritesAnswerFile);
            }
        }
        Ok(())
    }

    fn written(&self, request: &Request<'_>) -> io::Result<Vec<(String, Vec<u8>)>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.path())? {
            let entry = entry?;
            let (name, file) = (entry.file_name(), entry.metadata()?);
            let name = name.to_string_lossy().into_owned();
            if file.is_file() && file.len() > 0 && request.script != Some(&name) {
                files.push((name, fs::read(entry.path())?));
            }
        }
        files.sort();
        Ok(files)
    }

    /// Since the last call.
    fn input_was_read(&self) -> bool {
        let Some(reads) = &self.reads else {
            return false;
        };
        rustix::io::read(reads, &mut [0; 1024]).is_ok_and(|count| count > 0)
    }
}
