//! A child in a process group of its own, which cannot outlive this process.
//!
//! The group hangs on a lifeline: a pipe whose ends only we hold, each set to send the group
//! SIGKILL when the other closes. The kernel closes them however we end, even by SIGKILL, and no
//! thread or helper process has to survive to see to it. A confined child cannot leave the group.

#![allow(unsafe_code)]

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{self, Pid, PidfdFlags, Resource, Rlimit, Signal};

use super::confine::{self, Confinement};
use super::streams::Streams;
use crate::runner::error::explained;
use crate::runner::sandbox::Reach;
use crate::runner::{End, Limits, MB};

/// From `<fcntl.h>`. The libc crate lacks it on some targets.
const F_SETSIG: libc::c_int = 10;

/// What the kernel enforces, in bytes. [`prepare_child`] applies it to every process that starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Caps {
    pub file_size: u64,
    pub data: u64,
    pub stack: Option<u64>,
}

impl Caps {
    pub fn new(limits: &Limits) -> Self {
        // Nearly all the memory, as judges give, so that endless recursion ends as a crash.
        let stack = limits
            .memory
            .saturating_sub(16 * MB)
            .clamp(8 * MB, 1024 * MB);
        Self {
            // One byte more, so that reaching the limit and passing it look different.
            file_size: limits.output.saturating_add(1),
            // Resident memory is what counts, so this only stops a hog that nobody is watching.
            // It leaves room for threads, which each reserve a whole stack.
            data: if limits.reserves_freely {
                u64::MAX
            } else {
                limits.memory * 2 + stack * 12 + 4096 * MB
            },
            stack: Some(stack),
        }
    }
}

/// How a process ended by itself, and what it used.
pub(super) struct Ended {
    pub end: End,
    pub cpu: Duration,
    /// Bytes, or 0 if unknown.
    pub peak_memory: u64,
}

/// Dropping it ends the whole group.
pub(super) struct Process {
    id: Pid,
    /// Readable once the process has ended. Kernels before 5.3 have none.
    pidfd: Option<OwnedFd>,
    reaped: bool,
    pub streams: Streams,
    _lifeline: (PipeReader, PipeWriter),
}

impl Process {
    /// Starts `command` on `input`, or else on pipes, and passes `shared` on under the same numbers.
    /// With a `reach` it is confined.
    pub fn spawn(
        command: &mut Command,
        input: Option<&[u8]>,
        shared: &[RawFd],
        caps: Caps,
        reach: Option<&Reach>,
    ) -> io::Result<Self> {
        let mut streams = Streams::new(input.is_none())?;
        streams.reset(input.unwrap_or_default())?;
        let lifeline = io::pipe()?;
        let ends = [lifeline.0.as_raw_fd(), lifeline.1.as_raw_fd()];
        let shared = [shared, &[streams.attach(command)?]].concat();
        command.envs(reach.and_then(|it| Some(("PATH", it.search_path.as_ref()?))));
        let mut confinement = reach.map(Confinement::new).transpose()?;
        let tasks = reach.and_then(|_| room_for_tasks());
        let prepare = move || prepare_child(ends, &shared, caps, tasks, confinement.as_mut());
        // SAFETY: the closure only makes system calls: it neither allocates nor takes a lock.
        unsafe { command.pre_exec(prepare) };
        let child = command.process_group(0).spawn().map_err(|error| {
            let program = command.get_program().display();
            explained(format!("cannot start {program}: {error}"), error)
        })?;
        let id = Pid::from_child(&child);
        let pidfd = process::pidfd_open(id, PidfdFlags::empty()).ok();
        Ok(Self {
            id,
            pidfd,
            reaped: false,
            streams,
            _lifeline: lifeline,
        })
    }

    pub fn id(&self) -> i32 {
        self.id.as_raw_nonzero().get()
    }

    /// Readable once it has ended.
    pub fn end_signal(&self) -> Option<BorrowedFd<'_>> {
        self.pidfd.as_ref().map(AsFd::as_fd)
    }

    /// Waits until the process ends, `pipe` has data or `timeout` passes. True if `pipe` has data.
    pub fn wait(&self, pipe: Option<BorrowedFd<'_>>, timeout: Duration) -> io::Result<bool> {
        let watched = pipe.into_iter().chain(self.end_signal());
        let mut watched: Vec<_> = watched
            .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN))
            .collect();
        let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
        match poll(&mut watched, Some(&timeout)) {
            Ok(_) => Ok(pipe.is_some() && watched[0].revents().contains(PollFlags::IN)),
            Err(Errno::INTR) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    /// How the process ended, if it has. Whatever it left behind is killed at once.
    pub fn ended(&mut self) -> io::Result<Option<Ended>> {
        let Some((status, usage)) = self.reap(libc::WNOHANG)? else {
            return Ok(None);
        };
        let _ = process::kill_process_group(self.id, Signal::KILL);
        let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        // A child's peak starts at what it shared with us before `exec`.
        let is_its_own = usage.ru_maxrss > own_peak_kb() + 1024;
        Ok(Some(Ended {
            end: end_of(status),
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            peak_memory: u64::from(is_its_own) * usage.ru_maxrss as u64 * 1024,
        }))
    }

    fn reap(&mut self, options: libc::c_int) -> io::Result<Option<(i32, libc::rusage)>> {
        let (mut status, mut usage) = (0, no_usage());
        // SAFETY: both pointers are to live locals of the right types.
        let reaped = check(unsafe { libc::wait4(self.id(), &mut status, options, &mut usage) })?;
        self.reaped = reaped != 0;
        Ok(self.reaped.then_some((status, usage)))
    }

    /// Ends the whole group, so that nothing writes to the streams any more.
    pub fn kill(&mut self) {
        if !self.reaped {
            let _ = process::kill_process_group(self.id, Signal::KILL);
            // It may have left its group.
            let _ = process::kill_process(self.id, Signal::KILL);
            let is_interrupted = |error: io::Error| error.kind() == io::ErrorKind::Interrupted;
            while self.reap(0).is_err_and(is_interrupted) {}
            self.reaped = true;
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Reads a status as `wait` gives it.
pub(super) fn end_of(status: i32) -> End {
    match libc::WIFSIGNALED(status) {
        true => End::Signal(confine::meant_signal(libc::WTERMSIG(status))),
        false => End::Exit(libc::WEXITSTATUS(status)),
    }
}

/// A cap on the user's threads that only stops a fork bomb which nobody is watching. The kernel
/// counts all that the user runs, so it starts from what the machine has now.
fn room_for_tasks() -> Option<u64> {
    let load = std::fs::read_to_string("/proc/loadavg").ok()?;
    let running: u64 = load.split(['/', ' ']).nth(4)?.parse().ok()?;
    Some(running + 4_096)
}

/// Runs in the child, between `fork` and `exec`.
fn prepare_child(
    lifeline: [RawFd; 2],
    shared: &[RawFd],
    caps: Caps,
    tasks: Option<u64>,
    confinement: Option<&mut Confinement>,
) -> io::Result<()> {
    let is_confined = confinement.is_some();
    let own = process::getpid();
    let set = |fd: RawFd, command: libc::c_int, value: libc::c_int| {
        // SAFETY: each command used here takes an integer and touches no memory.
        check(unsafe { libc::fcntl(fd, command, value) })
    };
    for end in lifeline {
        set(end, libc::F_SETOWN, -own.as_raw_nonzero().get())?;
        set(end, F_SETSIG, libc::SIGKILL)?;
        set(end, libc::F_SETFL, libc::O_ASYNC)?;
    }
    if is_confined {
        // What our own parent left open must not get through.
        let (first, last, flags) = (3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
        // SAFETY: the call takes integers, and only marks descriptors.
        check(unsafe { libc::syscall(libc::SYS_close_range, first, last, flags) } as _)?;
    }
    for &fd in shared {
        set(fd, libc::F_SETFD, 0)?;
    }
    // Keeps orphans in its family, where they are counted, and where a warm driver notices them.
    let _ = process::set_child_subreaper(Some(own));
    let caps = [
        (Resource::Core, Some(0)),
        (Resource::Fsize, Some(caps.file_size)),
        (Resource::Data, Some(caps.data)),
        (Resource::Stack, caps.stack),
        (Resource::Nproc, tasks),
    ];
    for (resource, wanted) in caps {
        let Some(wanted) = wanted else { continue };
        let maximum = process::getrlimit(resource).maximum;
        let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
        // Many solutions raise their own stack.
        let is_final = is_confined && resource != Resource::Stack;
        let maximum = if is_final { current } else { maximum };
        process::setrlimit(resource, Rlimit { current, maximum })?;
    }
    confinement.map_or(Ok(()), Confinement::enter)
}

/// The CPU time of all the threads of a process. Zero once it is gone.
pub(super) fn cpu_time(id: i32) -> Duration {
    let mut clock = 0;
    // SAFETY: all zeros is a valid `timespec`, and both calls get pointers to live locals.
    unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        if libc::clock_getcpuclockid(id, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    }
}

fn own_peak_kb() -> libc::c_long {
    let mut usage = no_usage();
    // SAFETY: the pointer is to a live local of the right type.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) };
    usage.ru_maxrss
}

fn no_usage() -> libc::rusage {
    // SAFETY: `rusage` holds only integers.
    unsafe { std::mem::zeroed() }
}

fn check(result: libc::c_int) -> io::Result<libc::c_int> {
    match result {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(result),
    }
}
