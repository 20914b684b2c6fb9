//! Starts, watches and ends processes.

mod process;
mod scratch;
mod streams;
mod warm;
mod watch;

use std::process::Command;
use std::time::{Duration, Instant};

use super::{Cancel, End, Limits, MB, Program, Run, RunError, Start};
use process::{Caps, Process};
use scratch::Scratch;
use streams::Streams;
use warm::Server;
use watch::{TICK, Watch};

/// Wall time for a compiler, long enough for a loaded machine.
const TOOL_TIME: Duration = Duration::from_secs(180);

pub(super) fn check_support() -> Result<(), RunError> {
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
    Ok(streams.collect(end, Duration::ZERO, u64::MAX, Start::Fresh)?)
}

/// One thread's scratch folder and waiting process for one program.
#[derive(Default)]
pub(crate) struct Worker {
    // Declared first, so that the process ends before its folder goes.
    server: Option<Server>,
    scratch: Option<Scratch>,
}

impl Worker {
    pub(super) fn run(
        &mut self,
        program: &Program,
        input: &[u8],
        args: &[&str],
        limits: &Limits,
        start: Start,
    ) -> Result<Run, RunError> {
        let scratch = match &mut self.scratch {
            Some(scratch) => scratch,
            empty => empty.insert(Scratch::new(program)?),
        };
        scratch.prepare(program, input)?;
        let mut server = None;
        if start == Start::Warm {
            server = self.server.take().filter(|server| server.suits(limits));
            if server.is_none() {
                server = Server::start(program, scratch, limits)?;
            }
            if server.is_none() {
                program.stop_running_warm();
            }
        }
        let mut run = match server {
            Some(server) => {
                let (run, survivor) = server.run(program, input, args, limits)?;
                self.server = survivor;
                run
            }
            None => run_fresh(program, scratch, input, args, limits)?,
        };
        scratch.account_for_data_files(program, &mut run)?;
        Ok(run)
    }
}

fn run_fresh(
    program: &Program,
    scratch: &Scratch,
    input: &[u8],
    args: &[&str],
    limits: &Limits,
) -> Result<Run, RunError> {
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
            break (watch.judge(&ended), ended.cpu);
        }
        let cpu = watch::cpu_time(process.id());
        if let Some(end) = watch.look(process.id(), cpu, &streams)? {
            break (end, cpu);
        }
    };
    drop(process);
    Ok(streams.collect(end, cpu, limits.output, Start::Fresh)?)
}
