//! Runs cases one after another, and again where the machine got in the way.

use std::io;
use std::path::{Path, PathBuf};

use super::descriptors;
use super::party::Party;
use super::relay::{Relay, Relayed};
use super::scratch::Scratch;
use super::warm::Server;
use super::watch::{TICK, Watch};
use crate::runner::request::Request;
use crate::runner::{Conversation, End, Run, RunError, Start};

const ATTEMPTS: u32 = 8;

/// One thread's scratch folder and waiting process for one program.
#[derive(Default)]
pub(crate) struct Worker {
    // Declared first, so that the process ends before its folder goes.
    server: Option<Server>,
    scratch: Option<Scratch>,
    shared: Option<PathBuf>,
}

impl Worker {
    /// Lets its runs read and write `folder`, as a checker does with its files. Call it before the first.
    pub fn share(&mut self, folder: &Path) {
        self.shared.get_or_insert_with(|| folder.to_owned());
    }

    /// Runs one case. The run is a fresh one if the warm driver does not start.
    pub(in crate::runner) fn run(
        &mut self,
        request: &Request<'_>,
        start: Start,
    ) -> Result<Run, RunError> {
        again_if_disturbed(&mut [(self, request)], |[(worker, _)]| {
            let (waiting, scratch) = worker.parts(request)?;
            let run = run_once(waiting, scratch, request, start)?;
            let is_beyond_doubt = run.end.is_success() && run.start == Start::Warm;
            Ok((run, is_beyond_doubt))
        })
    }

    /// Runs a solution against an interactor, which `accepts` it by that end.
    pub(in crate::runner) fn converse<'a>(
        mut sides: [(&mut Self, &'a Request<'a>); 2],
        starts: [Start; 2],
        accepts: End,
    ) -> Result<Conversation, RunError> {
        again_if_disturbed(&mut sides, |[(own, request), (other, others_request)]| {
            let (waiting, scratch) = own.parts(request)?;
            let (others_waiting, others_scratch) = other.parts(others_request)?;
            scratch.prepare(request, false)?;
            others_scratch.prepare(others_request, false)?;
            // Both are ready before either starts.
            let server = server_for(waiting, scratch, request, starts[0])?;
            let others_server =
                server_for(others_waiting, others_scratch, others_request, starts[1])?;
            let mut interactor = Party::start(others_request, others_scratch, others_server)?;
            let mut solution = Party::start(request, scratch, server)?;
            let relayed = Relay::new(&mut solution, &mut interactor).run(accepts)?;
            let (solution, server) = solution.finish(scratch)?;
            let (interactor, others_server) = interactor.finish(others_scratch)?;
            *waiting = server.or(waiting.take());
            *others_waiting = others_server.or(others_waiting.take());
            let is_beyond_doubt = solution.end.is_success() && interactor.end == accepts;
            let Relayed {
                dialogue,
                is_interactor_first,
                withheld,
            } = relayed;
            Ok((
                Conversation {
                    solution,
                    interactor,
                    dialogue,
                    is_interactor_first,
                    withheld,
                },
                is_beyond_doubt,
            ))
        })
    }

    fn parts(&mut self, request: &Request<'_>) -> io::Result<(&mut Option<Server>, &mut Scratch)> {
        let scratch = match &mut self.scratch {
            Some(scratch) => scratch,
            empty => empty.insert(Scratch::new(request, self.shared.clone())?),
        };
        Ok((&mut self.server, scratch))
    }
}

/// `attempt` also tells whether its outcome stands whatever has become of the programs' files.
fn again_if_disturbed<'w, 'r, T, const N: usize>(
    sides: &mut [(&'w mut Worker, &'r Request<'r>); N],
    mut attempt: impl FnMut(&mut [(&'w mut Worker, &'r Request<'r>); N]) -> Result<(T, bool), RunError>,
) -> Result<T, RunError> {
    for number in 0..ATTEMPTS {
        let outcome = attempt(sides);
        let mut is_final = true;
        match &outcome {
            Ok((_, true)) | Err(RunError::Cancelled) => {}
            // Another thread's child held a new copy of the build open, between fork and exec.
            Err(RunError::Io(error)) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(TICK * (1 << number));
                is_final = false;
            }
            _ => {
                for (worker, request) in sides.iter_mut() {
                    if let Some(scratch) = &worker.scratch
                        && scratch.was_disturbed(request)?
                    {
                        (worker.server, worker.scratch, is_final) = (None, None, false);
                    }
                }
            }
        }
        if is_final {
            return outcome.map(|(outcome, _)| outcome);
        }
    }
    Err(io::Error::other("its files keep being removed or changed while it runs").into())
}

/// `None` for a fresh start, and if the warm driver does not start.
fn server_for(
    waiting: &mut Option<Server>,
    scratch: &Scratch,
    request: &Request<'_>,
    start: Start,
) -> Result<Option<Server>, RunError> {
    match start {
        Start::Fresh => Ok(None),
        Start::Warm => match waiting.take().filter(|it| it.suits(request)) {
            None => Server::start(request, scratch),
            server => Ok(server),
        },
    }
}

fn run_once(
    waiting: &mut Option<Server>,
    scratch: &mut Scratch,
    request: &Request<'_>,
    start: Start,
) -> Result<Run, RunError> {
    if request.files.is_undecided() && !request.input.is_empty() {
        scratch.prepare(request, false)?;
        let (run, read_stdin) = run_fresh(request, scratch)?;
        if scratch.was_disturbed(request)? {
            return Ok(run);
        }
        request.files.decide(&run, read_stdin);
    }
    scratch.prepare(request, request.files.are_supplied())?;
    let server = server_for(waiting, scratch, request, start)?;
    let mut run;
    match server {
        Some(server) => (run, *waiting) = server.run(request)?,
        None => (run, _) = run_fresh(request, scratch)?,
    }
    scratch.account_for_data_files(request, &mut run)?;
    Ok(run)
}

/// Also tells whether it read standard input.
fn run_fresh(request: &Request<'_>, scratch: &Scratch) -> Result<(Run, bool), RunError> {
    let (mut command, limits) = ((request.command)(Start::Fresh), request.limits);
    command.args(request.args);
    let mut process = scratch.spawn(command, request, request.input, &[])?;
    let mut watch = Watch::new(request, limits.cpu + request.start_up, Default::default());
    let ended = loop {
        process.wait(None, TICK)?;
        if let Some(ended) = watch.look(&mut process)? {
            break ended;
        }
    };
    process.kill();
    let streams = &process.streams;
    let mut run = streams.collect(watch.judge(&ended), ended.cpu, limits.output, Start::Fresh)?;
    run.memory = watch.peak_memory.max(ended.peak_memory);
    descriptors::check(&run)?;
    scratch.check_room(request, &run)?;
    Ok((run, streams.input_was_read()?))
}
