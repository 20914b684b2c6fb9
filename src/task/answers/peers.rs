//! The solutions under test, where there is no reference. What most of them say stands in for the
//! answer, and a difference from it blames nobody.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use itertools::Itertools;

use super::{LARGE_BYTES, as_answer};
use crate::engine::{Error, Verdict, lock};
use crate::runner::{End, Limits, Program, Start, Worker};
use crate::task::checker::{Checker, CheckerWorker};
use crate::task::program::{OwnProgram, WorkerPool, in_parallel};
use crate::task::{Fixed, Origin, Role, Title};
use crate::text::steady_hash;

/// A vote ends once an answer is so far ahead, or so many have answered.
const LEAD: usize = 3;
const MOST_VOTES: usize = 7;
/// What a voter gets for an input that is not large.
const PATIENCE: Duration = Duration::from_millis(500);
/// After so many runs that were too slow, it is not asked about inputs as long as those.
const MOST_MISSES: usize = 3;
const MOST_REMEMBERED_BYTES: usize = 256 << 20;

/// A solution under test, by the name that its report has.
pub(crate) struct Peer {
    pub name: String,
    pub program: Program,
}

/// An answer, or else how the run failed.
pub(crate) type Said = Result<Arc<str>, Verdict>;

/// The solutions that say the same of one input, each with the samples that it fails.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub said: Said,
    pub members: Vec<(String, Vec<Origin>)>,
}

struct Member {
    name: String,
    own: OwnProgram,
    failed_samples: Vec<Origin>,
    /// The lengths of the inputs that it was too slow for.
    misses: Mutex<Vec<usize>>,
}

pub(in crate::task) struct Peers {
    /// Those that fail the fewest samples come first.
    members: Vec<Member>,
    /// The places of those that vote. Copies of one source have one vote.
    voters: Vec<usize>,
    checker: Arc<dyn Checker>,
    remembered: Mutex<Remembered>,
}

/// All hunts meet much the same cases, and a case must get the same answer each time.
#[derive(Default)]
struct Remembered {
    /// By the member's place, the input's hash, and whether it had a fresh process and its whole time.
    said: HashMap<(usize, u64, bool), Said>,
    bytes: usize,
}

impl Member {
    fn run(&self, worker: &mut Worker, input: &str, start: Start) -> Result<Said, Error> {
        let mut limits = self.own.program.allowed(&self.own.limits);
        if start == Start::Warm && input.len() <= LARGE_BYTES {
            limits.cpu = limits.cpu.min(PATIENCE);
        }
        let run = self.own.run_allowed(&limits, worker, input, &[], start)?;
        let output = match self.own.program.entry().signature() {
            Some(_) => run.result.unwrap_or_default(),
            None => String::from_utf8_lossy(&run.stdout).into_owned(),
        };
        Ok(match run.end {
            End::Exit(0) => Ok(as_answer(&output, false).into()),
            end => Err(end.as_failure()),
        })
    }

    fn is_too_slow_for(&self, input: &str) -> bool {
        let misses = lock(&self.misses);
        misses
            .iter()
            .filter(|&&length| length <= 2 * input.len())
            .count()
            >= MOST_MISSES
    }
}

/// A checker may well fail where the answer that it takes for right is wrong.
fn is_like(
    checker: &dyn Checker,
    worker: &mut CheckerWorker,
    input: &str,
    [said, other]: [&Said; 2],
) -> Result<bool, Error> {
    match (said, other) {
        (Ok(answer), Ok(expected)) if answer != expected => {
            match checker.rejects(worker, [input, answer, expected]) {
                Err(Error::Problem(_)) => Ok(false),
                rejects => Ok(!rejects?),
            }
        }
        _ => Ok(said == other),
    }
}

impl Peers {
    /// Runs each on the samples.
    pub fn new(
        peers: &[Peer],
        limits: Limits,
        fixed: &Fixed,
        checker: Arc<dyn Checker>,
    ) -> Result<Self, Error> {
        let mut members = in_parallel(peers, |Peer { name, program }| {
            let title = Title::Program(Role::Solution, name.clone());
            let mut member = Member {
                name: name.clone(),
                own: OwnProgram {
                    title,
                    program: program.clone(),
                    limits,
                },
                failed_samples: Vec::new(),
                misses: Mutex::default(),
            };
            let (worker, checking) = (&mut Worker::default(), &mut CheckerWorker::default());
            for (input, origin, stored) in fixed.answered_samples() {
                let said = member.run(worker, input, Start::Fresh)?;
                // Votes are cast warm, and no fresh run confirms them.
                let warm = member.run(worker, input, Start::Warm)?;
                if warm != said && warm != Err(Verdict::TimeLimit) {
                    member.own.program.stop_running_warm();
                }
                if !is_like(&*checker, checking, input, [&said, &Ok(stored.into())])? {
                    member.failed_samples.push(origin.clone());
                }
            }
            Ok(member)
        })?;
        members.sort_by_key(|it| it.failed_samples.len());
        let voters = (0..members.len())
            .unique_by(|&at| members[at].own.program.source())
            .collect();
        Ok(Self {
            members,
            voters,
            checker,
            remembered: Mutex::default(),
        })
    }

    fn ask(
        &self,
        at: usize,
        worker: &mut Worker,
        input: &str,
        start: Start,
    ) -> Result<Option<Said>, Error> {
        let (member, key) = (
            &self.members[at],
            (at, steady_hash(input), start == Start::Fresh),
        );
        if let Some(said) = lock(&self.remembered).said.get(&key) {
            return Ok(Some(said.clone()));
        }
        if start == Start::Warm && member.is_too_slow_for(input) {
            return Ok(None);
        }
        let said = member.run(worker, input, start)?;
        if said == Err(Verdict::TimeLimit) {
            lock(&member.misses).push(input.len());
        }
        let mut remembered = lock(&self.remembered);
        remembered.bytes += 64 + said.as_ref().map_or(0, |it| it.len());
        if remembered.bytes > MOST_REMEMBERED_BYTES {
            *remembered = Remembered::default();
        }
        Ok(Some(remembered.said.entry(key).or_insert(said).clone()))
    }

    /// The place among `known` of the first that `said` is like.
    fn camp<'a>(
        &self,
        checking: &mut CheckerWorker,
        input: &str,
        said: &Said,
        known: impl Iterator<Item = &'a Said>,
    ) -> Result<Option<usize>, Error> {
        for (at, other) in known.enumerate() {
            if is_like(&*self.checker, checking, input, [said, other])?
                && is_like(&*self.checker, checking, input, [other, said])?
            {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// What most say, if any but the source that is `hunted` answers. A tie goes against that one, so
    /// that the split shows.
    pub fn vote(
        &self,
        (workers, checking): (&mut WorkerPool, &mut CheckerWorker),
        input: &str,
        hunted: &str,
    ) -> Result<Option<String>, Error> {
        // Each with its votes, and whether the hunted one is not among them.
        let mut camps: Vec<(Said, usize, bool)> = Vec::new();
        let mut votes = 0;
        for &at in &self.voters {
            let member = &self.members[at];
            let mut counts = camps.iter().map(|it| it.1).sorted().rev();
            let lead = counts.next().unwrap_or(0) - counts.next().unwrap_or(0);
            // One that fails a sample is only better than nobody.
            let is_needed = member.failed_samples.is_empty() || votes < 2;
            if lead == LEAD || votes == MOST_VOTES || !is_needed {
                break;
            }
            let Some(said @ Ok(_)) = self.ask(at, workers.nth(at), input, Start::Warm)? else {
                continue;
            };
            let is_other = member.own.program.source() != hunted;
            match self.camp(checking, input, &said, camps.iter().map(|it| &it.0))? {
                Some(at) => (camps[at].1, camps[at].2) = (camps[at].1 + 1, camps[at].2 && is_other),
                None => camps.push((said, 1, is_other)),
            }
            votes += 1;
        }
        let winner = camps.into_iter().rev().max_by_key(|it| (it.1, it.2));
        let winner = winner.filter(|&(_, count, is_other)| is_other || count > 1);
        Ok(winner.and_then(|it| Some(it.0.ok()?.to_string())))
    }

    /// What every one says in a fresh process. The largest side is first.
    pub fn sides(&self, input: &str) -> Result<Vec<Side>, Error> {
        let places = Vec::from_iter(0..self.members.len());
        let all = in_parallel(&places, |&at| {
            self.ask(at, &mut Worker::default(), input, Start::Fresh)
        })?;
        let (mut sides, checking) = (Vec::<Side>::new(), &mut CheckerWorker::default());
        for (member, said) in self.members.iter().zip(all.into_iter().flatten()) {
            let entry = (member.name.clone(), member.failed_samples.clone());
            match self.camp(checking, input, &said, sides.iter().map(|it| &it.said))? {
                Some(at) => sides[at].members.push(entry),
                None => sides.push(Side {
                    said,
                    members: vec![entry],
                }),
            }
        }
        sides.sort_by_key(|it| (it.said.is_err(), usize::MAX - it.members.len()));
        Ok(sides)
    }
}
