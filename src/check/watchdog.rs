//! Ends the process, with a report, when the user's code hangs, overflows its stack, aborts or exits.
//!
//! A thread cannot be stopped, and it borrows from the test, so the check cannot return either.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::case::Origin;
use super::lock;
use super::signals::{self, Death, REPORT_TIME};
use super::trial::{Floor, Role};
use crate::engine::{STACK_BYTES, Verdict};
use crate::text::printable;

/// The watchdog counts its own looks, so that a run need not read the clock, and so that a process
/// that is suspended does not seem to hang.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// A run that will not return.
pub(super) struct Fatality {
    pub origin: Origin,
    pub role: Role,
    /// `None` for a hang.
    pub death: Option<Death>,
}

impl Fatality {
    /// What its role did, under that `limit` on time.
    pub fn describe(&self, limit: Duration) -> (Verdict, String) {
        let what = match self.death {
            None => return (Verdict::TimeLimit, format!("takes more than {limit:?}")),
            Some(Death::StackOverflow) => "overflowed its stack",
            Some(Death::Abort) => "aborted the process",
            Some(Death::Exit) => "exited the process",
        };
        (Verdict::RuntimeError, what.to_owned())
    }
}

/// Where one thread shows its case. Only that thread writes to it, and it shares no cache line.
#[repr(align(128))]
pub(super) struct Slot {
    pub floor: Floor,
    /// How often a role has been entered. With `moved_on`, it tells a new turn from a long one.
    turns: AtomicU64,
    thread: AtomicUsize,
    origin: Mutex<Option<Origin>>,
    /// How many random cases have followed `origin` since.
    moved_on: AtomicU64,
}

/// The slot is idle once this is dropped.
pub(super) struct Busy<'a> {
    slot: &'a Slot,
    _caught: signals::Guard,
}

impl Slot {
    /// The generator has the first turn.
    #[inline]
    pub fn start(&self, origin: Origin) -> Busy<'_> {
        *lock(&self.origin) = Some(origin);
        self.move_on(0);
        self.thread.store(signals::thread(), Ordering::Relaxed);
        self.enter(Role::Generator);
        Busy {
            slot: self,
            _caught: signals::Guard::new(true),
        }
    }

    /// Shows the random case that comes so many `cases` after the one that it was started with.
    #[inline(always)]
    pub fn move_on(&self, cases: u64) {
        self.moved_on.store(cases, Ordering::Relaxed);
    }

    #[inline]
    pub fn enter(&self, role: Role) {
        let turns = self.turns.load(Ordering::Relaxed);
        self.turns.store(turns + 1, Ordering::Relaxed);
        self.floor.give_to(role);
    }

    fn state(&self) -> State {
        let role = self.floor.holder();
        let [turns, moved_on] = [&self.turns, &self.moved_on].map(|it| it.load(Ordering::Relaxed));
        State {
            role,
            turns,
            moved_on,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct State {
    role: Option<Role>,
    turns: u64,
    moved_on: u64,
}

impl Drop for Busy<'_> {
    #[inline]
    fn drop(&mut self) {
        self.slot.floor.clear();
    }
}

#[derive(Default)]
pub(super) struct Watchdog(Mutex<Vec<Watched>>);

struct Watched {
    slot: Arc<Slot>,
    state: State,
    /// How long the slot has been seen in that state.
    unchanged: Duration,
}

impl Watchdog {
    pub fn new_slot(&self) -> Arc<Slot> {
        let slot = Arc::new(Slot {
            floor: Floor::new(),
            turns: AtomicU64::new(0),
            thread: AtomicUsize::new(0),
            origin: Mutex::new(None),
            moved_on: AtomicU64::new(0),
        });
        let mut watched = lock(&self.0);
        watched.retain(|watched| Arc::strong_count(&watched.slot) > 1);
        watched.push(Watched {
            slot: Arc::clone(&slot),
            state: slot.state(),
            unchanged: Duration::ZERO,
        });
        slot
    }

    /// Runs `work`. If a role takes `limit` or dies meanwhile, the process ends with its `report`.
    pub fn during<T>(
        &self,
        limit: Duration,
        report: &(dyn Fn(Fatality) -> String + Sync),
        work: impl FnOnce() -> T,
    ) -> T {
        let _running = signals::Running::new();
        thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            let watch = move || {
                while finished.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                    if let Some(fatality) = self.look(limit) {
                        end_with(report, fatality);
                    }
                }
            };
            // The report runs the generator.
            let watcher = thread::Builder::new().stack_size(STACK_BYTES);
            watcher.spawn_scoped(scope, watch).expect("a thread starts");
            work()
        })
    }

    fn look(&self, limit: Duration) -> Option<Fatality> {
        lock(&self.0).iter_mut().find_map(|watched| {
            let slot = &watched.slot;
            let state = slot.state();
            watched.unchanged += LOOK_EVERY;
            if state != watched.state {
                (watched.state, watched.unchanged) = (state, Duration::ZERO);
                return None;
            }
            let role = state.role?;
            let death = signals::death_of(slot.thread.load(Ordering::Relaxed));
            let mut origin = lock(&slot.origin).clone()?;
            if let Origin::Seeded { number, .. } = &mut origin {
                *number += state.moved_on;
            }
            (death.is_some() || watched.unchanged >= limit).then_some(Fatality {
                origin,
                role,
                death,
            })
        })
    }
}

fn end_with(report: &dyn Fn(Fatality) -> String, fatality: Fatality) -> ! {
    let role = fatality.role;
    let end = |text: &str| signals::exit_with(&printable(text));
    // The report may need a lock that the stuck thread holds.
    thread::spawn(move || {
        thread::sleep(REPORT_TIME / 2);
        end(&format!(
            "\n{role} does not return, and its case cannot be made again\n"
        ))
    });
    end(&format!("\n{}\n", report(fatality)))
}
