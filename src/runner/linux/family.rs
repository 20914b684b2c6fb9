//! A process and all its descendants, as `/proc` shows them at one moment.
//!
//! The first is a subreaper, so an orphan stays among them.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::process::cpu_time;
use crate::runner::{MOST_PROCESSES, MOST_THREADS};

pub(super) struct Member {
    pub id: i32,
    /// That of its own threads.
    pub cpu: Duration,
    /// That of the children that it has waited for, to a hundredth of a second.
    pub reaped_cpu: Duration,
    resident: u64,
    threads: Vec<PathBuf>,
}

impl Member {
    fn read(id: i32) -> Option<Self> {
        let entries = fs::read_dir(format!("/proc/{id}/task")).ok()?.flatten();
        let threads = Vec::from_iter(entries.take(MOST_THREADS + 1).map(|it| it.path()));
        // The first thread shows no memory once it has ended, though the others go on.
        let stats = threads.iter().take(2).map(|it| read(it, "stat"));
        let numbers = |stat: String| {
            let field = |number| field(&stat, number)?.parse::<u64>().ok();
            Some((field(24)?, field(16)? + field(17)?))
        };
        let (pages, ticks) = stats.filter_map(numbers).max()?;
        let tick = Duration::from_secs(1) / rustix::param::clock_ticks_per_second() as u32;
        Some(Self {
            id,
            cpu: cpu_time(id),
            reaped_cpu: tick * ticks as u32,
            resident: pages * rustix::param::page_size() as u64,
            threads,
        })
    }

    /// Its resident bytes, with only its share of the pages that others have too. This is slow.
    fn share_of_memory(&self) -> Option<u64> {
        let totals = read(self.threads.last()?, "smaps_rollup");
        let line = totals.lines().find_map(|it| it.strip_prefix("Pss:"))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    }
}

/// What a family is doing, by how surely it waits for its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Activity {
    Running,
    /// This is also what a kernel gives that does not tell where a thread waits.
    Sleeping,
    /// It waits for any of several things, as Node does.
    Polling,
    /// One thread reads a pipe, and another sleeps.
    PartlyReading,
    Reading,
}

/// Each parent comes before its children.
pub(super) struct Family(pub Vec<Member>);

impl Family {
    /// It stops counting once there are too many.
    pub fn of(first: i32) -> Self {
        let (mut family, mut waiting) = (Self(Vec::new()), vec![first]);
        while let Some(id) = waiting.pop().filter(|_| !family.is_too_large()) {
            // One that has just lost its parent may be listed twice.
            let is_new = family.0.iter().all(|it| it.id != id);
            let Some(member) = Member::read(id).filter(|_| is_new) else {
                continue;
            };
            for children in member.threads.iter().map(|it| read(it, "children")) {
                waiting.extend(children.split_whitespace().flat_map(str::parse::<i32>));
            }
            family.0.push(member);
        }
        family
    }

    pub fn is_too_large(&self) -> bool {
        let threads: usize = self.0.iter().map(|it| it.threads.len()).sum();
        self.0.len() > MOST_PROCESSES || threads > MOST_THREADS
    }

    /// The resident bytes of its largest process.
    pub fn largest(&self) -> u64 {
        self.0.iter().map(|it| it.resident).max().unwrap_or(0)
    }

    /// The resident bytes of all together, if they are over `limit`. Shared pages count once.
    pub fn memory_over(&self, limit: u64) -> Option<u64> {
        let rough: u64 = self.0.iter().map(|it| it.resident).sum();
        let shares = (self.0.iter()).map(|it| it.share_of_memory().unwrap_or(it.resident));
        (rough > limit)
            .then(|| shares.sum())
            .filter(|&it| it > limit)
    }

    pub fn activity(&self) -> Activity {
        let threads = self.0.iter().flat_map(|it| &it.threads);
        let places = Vec::from_iter(threads.map(|it| read(it, "wchan")));
        let reads = |place: &String| place.ends_with("pipe_read");
        let awaits_child = |place: &String| place == "do_wait";
        if places.iter().any(reads) && places.iter().all(|it| reads(it) || awaits_child(it)) {
            Activity::Reading
        } else if self.wants_to_run() {
            Activity::Running
        } else if places.iter().any(reads) {
            Activity::PartlyReading
        } else if places.iter().any(|it| it.contains("poll")) {
            Activity::Polling
        } else {
            Activity::Sleeping
        }
    }

    /// Whether one of its threads awaits a core or the disk.
    pub fn wants_to_run(&self) -> bool {
        let mut threads = self.0.iter().flat_map(|it| &it.threads);
        threads.any(|it| matches!(field(&read(it, "stat"), 3), Some("R" | "D")))
    }
}

/// Empty once the thread is gone.
fn read(thread: &std::path::Path, name: &str) -> String {
    // A process may give itself a name that is no text.
    String::from_utf8_lossy(&fs::read(thread.join(name)).unwrap_or_default()).into_owned()
}

/// By its number in `proc_pid_stat(5)`. The second, the name, may hold anything.
fn field(stat: &str, number: usize) -> Option<&str> {
    stat.rsplit_once(") ")?.1.split(' ').nth(number - 3)
}
