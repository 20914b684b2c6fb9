//! Holds back a thread that overflows its stack, aborts or exits, until its case has been reported.
//! This needs Unix signals; elsewhere the process just ends.

#![allow(unsafe_code)]
#![cfg_attr(not(unix), allow(dead_code))]

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// How long a report may take before the process ends without it.
pub(super) const REPORT_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub(super) enum Death {
    StackOverflow,
    Abort,
    Exit,
}

/// For each kind of death, the thread that waits to be reported, or 0.
static DYING: [AtomicUsize; 3] = [const { AtomicUsize::new(0) }; 3];

/// As of a test that panics.
const EXIT_STATUS: i32 = 101;

/// How many checks an exit would leave unfinished.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// While it lives, an exit of the process fails the test, whatever its status.
pub(super) struct Running(());

impl Running {
    pub fn new() -> Self {
        install();
        RUNNING.fetch_add(1, Ordering::Relaxed);
        Self(())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, Ordering::Relaxed);
    }
}

thread_local! {
    /// While the user's code runs: an address above its frames, and whether a watchdog is looking.
    static GUARDED: Cell<Option<(usize, bool)>> = const { Cell::new(None) };
    /// The text of [`with_last_words`].
    static LAST_WORDS: Cell<Option<*const str>> = const { Cell::new(None) };
}

/// Runs `work`, and prints `text` if this thread meanwhile has a fault that no watchdog reports.
pub(super) fn with_last_words<T>(text: &str, work: impl FnOnce() -> T) -> T {
    struct Outer(Option<*const str>);

    impl Drop for Outer {
        fn drop(&mut self) {
            LAST_WORDS.set(self.0);
        }
    }

    let _outer = Outer(LAST_WORDS.replace(Some(text)));
    work()
}

/// Stands for this thread, also in a signal handler.
#[inline]
pub(super) fn thread() -> usize {
    GUARDED.with(|guarded| std::ptr::from_ref(guarded).addr())
}

pub(super) fn death_of(thread: usize) -> Option<Death> {
    let has_met = |death: &Death| DYING[*death as usize].load(Ordering::Acquire) == thread;
    [Death::StackOverflow, Death::Abort, Death::Exit]
        .into_iter()
        .find(has_met)
}

/// While it lives, a death of this thread is the doing of the user's code.
pub(super) struct Guard(Option<(usize, bool)>);

impl Guard {
    #[inline]
    pub fn new(is_watched: bool) -> Self {
        let here = 0_u8;
        Self(GUARDED.replace(Some(((&raw const here).addr(), is_watched))))
    }
}

impl Drop for Guard {
    #[inline]
    fn drop(&mut self) {
        GUARDED.set(self.0);
    }
}

#[cfg(unix)]
pub(super) use unix::{exit_with, install};

#[cfg(not(unix))]
pub(super) fn install() {}

#[cfg(not(unix))]
pub(super) fn exit_with(text: &str) -> ! {
    let _ = std::io::Write::write_all(&mut std::io::stderr(), text.as_bytes());
    std::process::exit(EXIT_STATUS)
}

#[cfg(unix)]
mod unix {
    use std::ffi::{c_int, c_void};
    use std::fs::File;
    use std::io::{self, Write};
    use std::os::fd::AsFd;
    use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
    use std::sync::{Once, OnceLock};
    use std::{mem, process, ptr};

    use super::{DYING, Death, EXIT_STATUS, GUARDED, LAST_WORDS, REPORT_TIME, RUNNING, thread};
    use crate::engine::STACK_BYTES;

    const SIGNALS: [c_int; 3] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT];
    /// A fault may lie this far beyond the end of a stack.
    const GUARD_BYTES: usize = 64 << 10;

    type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

    /// The actions that ours have replaced, in the order of [`SIGNALS`].
    static EARLIER: OnceLock<[libc::sigaction; 3]> = OnceLock::new();

    static PROCESS: AtomicU32 = AtomicU32::new(0);
    /// Whether the user's code has called `exit`, and whether we have.
    static IS_EXITING: AtomicBool = AtomicBool::new(false);
    static IS_ENDING: AtomicBool = AtomicBool::new(false);

    pub fn install() {
        static INSTALLED: Once = Once::new();
        // SAFETY: Zeros are a valid `sigaction`, each pointer is null or to a live one, and `handle`
        // has the signature that `SA_SIGINFO` asks for.
        INSTALLED.call_once(|| unsafe {
            let _ = EARLIER.set(SIGNALS.map(|signal| {
                let mut earlier = mem::zeroed();
                libc::sigaction(signal, ptr::null(), &raw mut earlier);
                earlier
            }));
            let mut action: libc::sigaction = mem::zeroed();
            action.sa_sigaction = handle as Handler as usize;
            // Rust gives each of its threads a second stack, for handlers.
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            for signal in SIGNALS {
                libc::sigaction(signal, &raw const action, ptr::null_mut());
            }
            PROCESS.store(process::id(), Ordering::Relaxed);
            libc::atexit(hold_exit);
        });
    }

    /// An exit with the status 0 would pass the test.
    extern "C" fn hold_exit() {
        if RUNNING.load(Ordering::Relaxed) == 0 || IS_ENDING.load(Ordering::Relaxed) || is_fork() {
            return;
        }
        IS_EXITING.store(true, Ordering::Relaxed);
        // SAFETY: It may be called in a handler. Each call of `exit` takes one off the list.
        unsafe { libc::atexit(hold_exit) };
        if let Some((_, is_watched)) = GUARDED.get() {
            wait_for_report(Death::Exit, is_watched);
        }
        exit_with("\nthe process exited while a check was running\n")
    }

    /// It takes no lock, as a stuck thread may hold that of standard error or of `exit`.
    pub fn exit_with(text: &str) -> ! {
        if let Ok(stream) = io::stderr().as_fd().try_clone_to_owned() {
            let _ = File::from(stream).write_all(text.as_bytes());
        }
        if IS_EXITING.load(Ordering::Relaxed) {
            // SAFETY: `_exit` asks for nothing.
            unsafe { libc::_exit(EXIT_STATUS) }
        }
        IS_ENDING.store(true, Ordering::Relaxed);
        process::exit(EXIT_STATUS)
    }

    /// A forked child has our handlers, and no watchdog.
    fn is_fork() -> bool {
        PROCESS.load(Ordering::Relaxed) != process::id()
    }

    /// Any other fault goes straight to the earlier handler, as a runtime may recover from it.
    extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
        if let Some((top, is_watched)) = GUARDED.get() {
            // SAFETY: The kernel passes a valid `info`.
            let depth = top.wrapping_sub(unsafe { (*info).si_addr() }.addr());
            if signal == libc::SIGABRT {
                wait_for_report(Death::Abort, is_watched);
            } else if depth < STACK_BYTES + GUARD_BYTES {
                say("\nthe thread has overflowed its stack\n");
                wait_for_report(Death::StackOverflow, is_watched);
            }
        }
        if let Some(text) = LAST_WORDS.take() {
            // SAFETY: It is set only while `with_last_words` borrows the text, on this thread.
            say(unsafe { &*text });
        }
        let place = SIGNALS.iter().position(|&known| known == signal);
        let Some(earlier) = EARLIER.get().zip(place).map(|(all, place)| &all[place]) else {
            return;
        };
        let is_function = ![libc::SIG_DFL, libc::SIG_IGN].contains(&earlier.sa_sigaction);
        // SAFETY: With `SA_SIGINFO`, the earlier handler has this signature. The other two calls are
        // safe in a handler.
        unsafe {
            if is_function && earlier.sa_flags & libc::SA_SIGINFO != 0 {
                mem::transmute::<usize, Handler>(earlier.sa_sigaction)(signal, info, context);
            } else {
                libc::sigaction(signal, earlier, ptr::null_mut());
                libc::raise(signal);
            }
        }
    }

    fn say(text: &str) {
        // SAFETY: `write` is safe in a handler, and gets the text's own length.
        unsafe { libc::write(libc::STDERR_FILENO, text.as_ptr().cast(), text.len()) };
    }

    /// The watchdog ends the process before this returns.
    fn wait_for_report(death: Death, is_watched: bool) {
        if is_watched && !is_fork() {
            DYING[death as usize].store(thread(), Ordering::Release);
            std::thread::sleep(REPORT_TIME);
        }
    }
}
