//! Starts, watches and ends processes.

mod descriptors;
mod process;
mod scratch;
mod streams;
mod warm;
mod watch;

use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use super::temp_folder::says_disk_is_full;
use super::{Cancel, End, Limits, MB, Program, Run, RunError, Start};
use process::{Caps, Process};
use scratch::Scratch;
use streams::Streams;
use warm::Server;
use watch::{TICK, Watch};

/// Wall time for a compiler, long enough for a loaded machine.
const TOOL_TIME: Duration = Duration::from_secs(180);
/// How often a case is tried while the machine gets in its way.
const ATTEMPTS: u32 = 8;

pub(super) fn check_support() -> Result<(), RunError> {
    descriptors::raised_limit();
    Ok(())
}

/// Runs a compiler or another tool in the user's own environment.
pub(super) fn run_tool(command: Command, cancel: &Cancel) -> Result<Run, RunError> {
    let streams = Streams::new()?;
    let caps = Caps {
        file_size: 1024 * MB,
        data: 8192 * MB,
        stack: None,
    };
    let mut process = Process::spawn(command, &streams, &[], caps)?;
    let started = Instant::now();
    let end = loop {
        process.wait(None, 4 * TICK)?;
        cancel.check()?;
        if let Some(ended) = process.ended()? {
            break ended.end;
        } else if started.elapsed() > TOOL_TIME {
            break End::WallLimit;
        } else if streams.longest_output()? > 16 * MB {
            break End::OutputLimit;
        }
    };
    drop(process);
    let run = streams.collect(end, Duration::ZERO, u64::MAX, Start::Fresh)?;
    descriptors::check(&run)?;
    // A quoted line of the source may hold the same words.
    let is_about_disk = |line: &str| says_disk_is_full(line) && !line.contains('"');
    if !end.is_success() && run.stderr.lines().any(is_about_disk) {
        return Err(io::Error::from_raw_os_error(libc::ENOSPC).into());
    }
    Ok(run)
}

/// One thread's scratch folder and waiting process for one program.
#[derive(Default)]
pub(crate) struct Worker {
    // Declared first, so that the process ends before its folder goes.
    server: Option<Server>,
    scratch: Option<Scratch>,
    /// The build's folder when the server started.
    served_from: PathBuf,
}

impl Worker {
    /// Runs one case. If its folder goes missing, it runs again in a new one.
    pub(super) fn run(
        &mut self,
        program: &Program,
        input: &[u8],
        args: &[&str],
        limits: &Limits,
        start: Start,
    ) -> Result<Run, RunError> {
        for attempt in 0..ATTEMPTS {
            let outcome = self.run_once(program, input, args, limits, start);
            match &outcome {
                Ok(run) if run.end.is_success() && run.start == Start::Warm => return outcome,
                Err(RunError::Cancelled) => return outcome,
                // Another thread's child held a new copy of the build open, between fork and exec.
                Err(RunError::Io(error)) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                    std::thread::sleep(TICK * (1 << attempt));
                    continue;
                }
                _ => {}
            }
            if !self.scratch.as_ref().is_some_and(Scratch::is_gone) {
                return outcome;
            }
            *self = Self::default();
        }
        Err(io::Error::other("its files keep being removed or changed while it runs").into())
    }

    fn run_once(
        &mut self,
        program: &Program,
        input: &[u8],
        args: &[&str],
        limits: &Limits,
        start: Start,
    ) -> Result<Run, RunError> {
        let scratch = match &mut self.scratch {
            Some(scratch) => scratch,
            empty => empty.insert(Scratch::new()?),
        };
        let files = &program.data_files;
        if files.is_undecided() && !input.is_empty() {
            scratch.prepare(program, None)?;
            let (run, streams) = run_fresh(program, scratch, input, args, limits)?;
            if scratch.is_gone() {
                return Ok(run);
            }
            files.decide(&run, streams.input_was_read()?);
        }
        scratch.prepare(program, files.are_supplied().then_some(input))?;
        let mut server = None;
        if start == Start::Warm {
            server = self.server.take().filter(|server| server.suits(limits));
            if server.is_none() {
                self.served_from = program.folder.path().to_owned();
                server = with_sound_build(program, || Server::start(program, scratch, limits))?;
            }
            if server.is_none() && !scratch.is_gone() {
                program.stop_running_warm();
            }
        }
        let mut run = match server {
            Some(server) => {
                let (run, survivor) = server.run(program, input, args, limits)?;
                // A JVM reads its classes as it goes, from a build that may have gone.
                if !run.end.is_success() {
                    program.folder.mend()?;
                    if program.folder.path() != self.served_from {
                        drop(survivor);
                        return self.run_once(program, input, args, limits, start);
                    }
                }
                self.server = survivor;
                run
            }
            None => run_fresh(program, scratch, input, args, limits)?.0,
        };
        scratch.account_for_data_files(program, &mut run)?;
        Ok(run)
    }
}

/// Does `work`, which starts a process, and does it again if the build was damaged meanwhile.
fn with_sound_build<T>(
    program: &Program,
    work: impl Fn() -> Result<T, RunError>,
) -> Result<T, RunError> {
    program.folder.mend()?;
    let build = program.folder.path();
    let outcome = work();
    program.folder.mend()?;
    if program.folder.path() == build {
        outcome
    } else {
        work()
    }
}

fn run_fresh(
    program: &Program,
    scratch: &Scratch,
    input: &[u8],
    args: &[&str],
    limits: &Limits,
) -> Result<(Run, Streams), RunError> {
    let (run, streams) = with_sound_build(program, || {
        watch_fresh(program, scratch, input, args, limits)
    })?;
    descriptors::check(&run)?;
    scratch.check_room(program, &run)?;
    Ok((run, streams))
}

fn watch_fresh(
    program: &Program,
    scratch: &Scratch,
    input: &[u8],
    args: &[&str],
    limits: &Limits,
) -> Result<(Run, Streams), RunError> {
    let streams = Streams::new()?;
    streams.reset(input)?;
    let mut command = program.command(limits, Start::Fresh);
    command.args(args).current_dir(scratch.path());
    let mut process = Process::spawn(command, &streams, &[], Caps::new(limits))?;
    let runtime = &program.language.runtime;
    let mut watch = Watch::new(
        limits.cpu + runtime.start_up,
        runtime.resident(limits),
        limits.output,
    );
    let (end, cpu) = loop {
        process.wait(None, TICK)?;
        program.cancel.check()?;
        if let Some(ended) = process.ended()? {
            watch.peak_memory = watch.peak_memory.max(ended.peak_memory);
            break (watch.judge(&ended), ended.cpu);
        }
        let cpu = watch::cpu_time(process.id());
        if let Some(end) = watch.look(process.id(), cpu, &streams)? {
            break (end, cpu);
        }
    };
    drop(process);
    let run = streams.collect(end, cpu, limits.output, Start::Fresh)?;
    let memory = watch.peak_memory;
    Ok((Run { memory, ..run }, streams))
}
