//! Holds a running process, with all its descendants, to its limits.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::family::Family;
use super::process::{Ended, Process, cpu_time};
use crate::runner::request::Request;
use crate::runner::{End, RunError};

/// How often a running process is looked at. Its end is noticed at once.
pub(super) const TICK: Duration = Duration::from_millis(5);
/// The stretch over which a process is found to be asleep or not.
const NAP: Duration = Duration::from_millis(50);

/// The limits of one run, and how much of its wall time is gone.
pub(super) struct Watch<'a> {
    request: &'a Request<'a>,
    cpu: Duration,
    /// What the process had used before this run.
    cpu_before: Duration,
    /// The same for the children that it had waited for, at the first look.
    reaped_before: Option<Duration>,
    /// What each process had used when it was last seen. Nobody may ever wait for it.
    last_seen: BTreeMap<i32, Duration>,
    /// The CPU time that the looks have found.
    pub spent: Duration,
    memory: u64,
    /// What all had together at the last look, if that was too much.
    excess: Option<u64>,
    /// The most resident memory that a look has found.
    pub peak_memory: u64,
    /// Whether it has had to wait for another program in the current stretch.
    pub is_excused: bool,
    awake: Duration,
    asleep: Duration,
    /// When the current stretch began, and the CPU time used by then.
    stretch: (Instant, Duration),
}

impl<'a> Watch<'a> {
    pub fn new(request: &'a Request<'a>, cpu: Duration, cpu_before: Duration) -> Self {
        Self {
            request,
            cpu,
            cpu_before,
            reaped_before: None,
            last_seen: BTreeMap::new(),
            spent: Duration::ZERO,
            excess: None,
            memory: request.limits.memory + request.runtime_memory,
            peak_memory: 0,
            is_excused: false,
            awake: Duration::ZERO,
            asleep: Duration::ZERO,
            stretch: (Instant::now(), Duration::ZERO),
        }
    }

    /// The end of the run, if `process` has ended or has broken a limit.
    pub fn look(&mut self, process: &mut Process) -> Result<Option<Ended>, RunError> {
        if let Some(ended) = self.ended(process)? {
            return Ok(Some(ended));
        }
        let end = self.broken_limit(process)?;
        let (cpu, peak_memory) = (self.spent, self.peak_memory);
        Ok(end.map(|end| Ended {
            end,
            cpu,
            peak_memory,
        }))
    }

    pub fn ended(&self, process: &mut Process) -> Result<Option<Ended>, RunError> {
        self.request.cancel.check()?;
        Ok(process.ended()?.map(|ended| {
            let cpu = ended.cpu.saturating_sub(self.cpu_before).max(self.spent);
            Ended { cpu, ..ended }
        }))
    }

    pub fn broken_limit(&mut self, process: &Process) -> Result<Option<End>, RunError> {
        let family = Family::of(process.id());
        self.count_cpu(&family);
        self.count_memory(&family);
        Ok(Some(
            if process.streams.longest_output()? > self.request.limits.output {
                End::OutputLimit
            } else if self.request.reach.is_some() && family.is_too_large() {
                End::ProcessLimit
            } else if self.peak_memory > self.memory {
                End::MemoryLimit
            } else if self.spent > self.cpu {
                End::TimeLimit
            } else if self.is_out_of_wall_time(&family) {
                End::WallLimit
            } else {
                return Ok(None);
            },
        ))
    }

    fn count_cpu(&mut self, family: &Family) {
        let reaped = family.0.first().map_or(Duration::ZERO, |it| it.reaped_cpu);
        let reaped_before = *self.reaped_before.get_or_insert(reaped);
        (self.last_seen).extend(family.0.iter().map(|it| (it.id, it.cpu)));
        let seen: Duration = self.last_seen.values().sum();
        // This one also has the children that came and went between two looks.
        let known: Duration = family.0.iter().map(|it| it.cpu + it.reaped_cpu).sum();
        let total = seen.max(known.saturating_sub(reaped_before));
        self.spent = self.spent.max(total.saturating_sub(self.cpu_before));
    }

    fn count_memory(&mut self, family: &Family) {
        // A child has all its parent's memory until it starts its program, so one look is not enough.
        let excess = family.memory_over(self.memory);
        let lasting = excess.min(std::mem::replace(&mut self.excess, excess));
        self.peak_memory = (self.peak_memory.max(family.largest())).max(lasting.unwrap_or(0));
    }

    pub fn cpu_of(&self, process: &Process) -> Duration {
        cpu_time(process.id()).saturating_sub(self.cpu_before)
    }

    /// The end of a process that finished between two looks.
    pub fn judge(&self, ended: &Ended) -> End {
        if ended.peak_memory > self.memory {
            End::MemoryLimit
        } else if ended.cpu > self.cpu {
            End::TimeLimit
        } else {
            ended.end
        }
    }

    /// Time spent waiting for a core hardly counts, so a loaded machine blames nobody.
    fn is_out_of_wall_time(&mut self, family: &Family) -> bool {
        let (cpu, (began, cpu_then)) = (self.spent, self.stretch);
        // A longer gap means that we ourselves were stopped.
        let passed = began.elapsed().min(4 * NAP);
        if passed < NAP {
            return false;
        }
        self.stretch = (Instant::now(), cpu);
        let is_excused = std::mem::take(&mut self.is_excused);
        if !is_excused && cpu.saturating_sub(cpu_then) < passed / 10 && !family.wants_to_run() {
            self.asleep += passed;
        } else {
            self.awake += passed;
        }
        self.asleep > self.cpu + NAP || self.awake > self.cpu * 50 + Duration::from_secs(30)
    }
}
