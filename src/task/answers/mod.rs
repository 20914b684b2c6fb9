//! Who knows the right answer. Where the reference cannot give one in good time, a stored answer
//! stands in. Without that, a checker may judge alone or the `peers` may vote, and
//! otherwise only the limits are judged.

mod pace;
mod peers;
mod reference;
mod second_opinions;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

pub(crate) use pace::Load;
pub(super) use pace::is_tiny;
pub(super) use peers::Peers;
pub(crate) use peers::{Peer, Side};
pub(super) use reference::{Reference, RightSolution, as_answer};
pub(super) use second_opinions::{SecondOpinions, Vetting};

use super::program::WorkerPool;
use super::{Fixed, HuntLog, PartDefect, Title};
use crate::engine::{Error, Mode, lock};
use crate::runner::{Start, Worker};
use crate::text::steady_hash;
use pace::Pace;

/// A reference that cannot answer a shorter input is at fault.
const LARGE_BYTES: usize = 2_000;
/// What the reference gets for a large case, unless the problem's limit calls for more.
const PATIENCE: Duration = Duration::from_secs(5);
/// The same where there is a stored answer, or where it has failed on the like.
const SHORT_PATIENCE: Duration = Duration::from_secs(1);

/// Whose word counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Authority {
    /// A reference that was written for these cases. Stored answers must agree with it.
    #[default]
    Reference,
    /// The same for one that was not, as a statement makes them. It may be slow, or overflow.
    BruteForce,
    /// A stored answer stands as it is, as in a contest.
    Stored,
}

#[derive(Clone, Default)]
pub(super) struct Answers {
    pub reference: Option<Arc<dyn Reference>>,
    pub authority: Authority,
    /// Whether the spaces and empty lines at the end of an answer reach the checker.
    pub keeps_spacing: bool,
    /// The problem's own.
    pub time_limit: Duration,
    /// What is promised of an input and not checked, which may be why the reference fails.
    pub promises: Arc<[String]>,
    pub second_opinions: Option<Arc<SecondOpinions>>,
    /// Only where there is no reference.
    pub peers: Option<Arc<Peers>>,
    pub fixed: Arc<Fixed>,
    pub log: Arc<HuntLog>,
    pub learnt: Learnt,
}

/// How slow the reference has been. It holds for every hunt.
#[derive(Clone, Default)]
pub(super) struct Learnt {
    pace: Option<Arc<Pace>>,
    misses: Arc<Mutex<Misses>>,
}

#[derive(Default)]
struct Misses {
    /// The hashes of the inputs that the reference was too slow for.
    inputs: HashSet<u64>,
    /// The length of the shortest of those that is large.
    least: Option<usize>,
    /// The longest that it has taken over an answer that it had limited time for.
    longest_answer: Duration,
}

#[derive(Default)]
pub(super) struct AnswerWorkers {
    reference: Worker,
    pub others: WorkerPool,
    /// The last input that the reference was timed on, with its answer.
    timed: Option<(String, String)>,
    /// The last input that was rechecked, with its answer from a fresh process.
    pub rechecked: Option<(String, String)>,
}

impl Answers {
    fn misses(&self) -> MutexGuard<'_, Misses> {
        lock(&self.learnt.misses)
    }

    pub fn reference(&self) -> Result<&dyn Reference, Error> {
        let why = "answers take a reference: name a right solution with --reference FILE";
        let reference = self.reference.as_deref();
        reference.ok_or_else(|| Error::Harness(why.to_owned()))
    }

    pub fn title(&self) -> Title {
        self.reference
            .as_ref()
            .map_or(Title::Sample, |it| it.title())
    }

    pub fn stored(&self, input: &str) -> Option<&String> {
        self.fixed.answers_to(input).next().map(|it| &it.text)
    }

    /// The stored answer, if the reference need not be asked.
    pub fn trusted(&self, input: &str) -> Option<&String> {
        (self.authority == Authority::Stored).then(|| self.stored(input))?
    }

    pub fn is_beyond_reference(&self, input: &str) -> bool {
        let has_missed_any = !self.misses().inputs.is_empty();
        let hash = has_missed_any.then(|| steady_hash(input));
        self.reference.is_none()
            || self.log.gave_up_on(input)
            || hash.is_some_and(|hash| self.misses().inputs.contains(&hash))
    }

    /// Whether only a vote can answer `input`, which may be several calls of a function.
    pub fn is_put_to_vote(&self, input: &str) -> bool {
        self.peers.is_some()
            && self.stored(input).is_none()
            && !(self.fixed.is_answered() && self.fixed.has_own_calls(input))
    }

    /// The peers, unless a difference from them would only be passed over.
    pub fn voters(&self, input: &str) -> Option<&Peers> {
        let peers = self.peers.as_deref()?;
        (!self.log.excuses_uncertain() && !self.log.gave_up_on(input)).then_some(peers)
    }

    /// The answer, however long the reference takes.
    pub fn answer(
        &self,
        workers: &mut AnswerWorkers,
        input: &str,
        start: Start,
    ) -> Result<String, Error> {
        let is_known = |(known, _): &mut (String, String)| start == Start::Warm && known == input;
        if let Some((_, answer)) = workers.timed.take_if(is_known) {
            return Ok(answer);
        }
        let stands = |_: &_| self.authority == Authority::Stored || self.is_beyond_reference(input);
        if let Some(stored) = self.stored(input).filter(stands) {
            return Ok(stored.clone());
        }
        let (reference, occasion) = (self.reference()?, || self.fixed.occasion(input));
        let answer = reference.answer(&mut workers.reference, input, start, &occasion);
        answer.map_err(|error| self.with_promises(error))
    }

    /// Whether the reference is to give the answer. A trial of shrinking that `needs_no_answer` is
    /// not even put to it if it has failed on the like.
    pub fn can_answer(
        &self,
        workers: &mut AnswerWorkers,
        input: &str,
        mode: Mode,
        needs_no_answer: bool,
    ) -> Result<bool, Error> {
        let mut known = workers.timed.iter().chain(&workers.rechecked);
        if known.any(|(known, _)| known == input) || self.trusted(input).is_some() {
            return Ok(true);
        }
        let (is_like_a_miss, longest) = {
            let misses = self.misses();
            let is_like = misses.least.is_some_and(|least| 2 * input.len() >= least);
            (is_like, misses.longest_answer)
        };
        let is_trial = matches!(mode, Mode::Probe | Mode::ProbeHang);
        let may_be_slow = || {
            input.len() > LARGE_BYTES || self.authority == Authority::BruteForce && !is_tiny(input)
        };
        let time = match self.time_of_brute_force() {
            _ if is_trial && is_like_a_miss && needs_no_answer => {
                self.log.give_up_on(input);
                return Ok(false);
            }
            Some(time) if is_trial => time.max(2 * longest),
            _ if !may_be_slow() => return Ok(!self.is_beyond_reference(input)),
            _ if is_trial || is_like_a_miss || self.stored(input).is_some() => {
                SHORT_PATIENCE.max(2 * longest)
            }
            _ => PATIENCE.max(2 * self.time_limit),
        };
        self.ask_once(workers, input, time)
    }

    /// What a brute force gets for a case that is already in hand.
    pub fn time_of_brute_force(&self) -> Option<Duration> {
        let pace = self.learnt.pace.as_ref();
        let pace = pace.filter(|_| self.authority == Authority::BruteForce)?;
        Some(pace.for_a_given_case())
    }

    /// Whether the reference answers within `time`. If not, the case is not put to it again.
    pub fn ask_once(
        &self,
        workers: &mut AnswerWorkers,
        input: &str,
        time: Duration,
    ) -> Result<bool, Error> {
        if self.is_beyond_reference(input) {
            return Ok(false);
        }
        let started = Instant::now();
        if self.ask_within(workers, input, time)? {
            let mut misses = self.misses();
            misses.longest_answer = misses.longest_answer.max(started.elapsed());
            return Ok(true);
        }
        let (hash, mut misses) = (steady_hash(input), self.misses());
        misses.inputs.insert(hash);
        let length = Some(input.len()).filter(|&length| length > LARGE_BYTES);
        misses.least = misses.least.into_iter().chain(length).min();
        Ok(false)
    }

    /// Whether the reference answers within `time`. The answer is then kept for the asking.
    fn ask_within(
        &self,
        workers: &mut AnswerWorkers,
        input: &str,
        time: Duration,
    ) -> Result<bool, Error> {
        let (reference, occasion) = (self.reference()?, || self.fixed.occasion(input));
        let answer = reference.answer_within(&mut workers.reference, input, time, &occasion);
        let answer = answer.map_err(|error| self.with_promises(error))?;
        workers.timed = answer.map(|answer| (input.to_owned(), answer));
        Ok(workers.timed.is_some())
    }

    /// Times the reference on one of the `least` cases, to know what it may take for proposed ones.
    pub fn set_pace(&mut self, least: &str) -> Result<(), Error> {
        let (worker, occasion) = (&mut Worker::default(), || self.fixed.occasion(least));
        let time = match self.reference()?.least_time(worker, least, &occasion) {
            // The run itself meets that again, and can then tell which case it was.
            Err(Error::Problem(_)) if self.authority != Authority::BruteForce => Duration::ZERO,
            time => time.map_err(|error| self.with_promises(error))?,
        };
        self.learnt.pace = Some(Arc::new(Pace::new(time)));
        Ok(())
    }

    /// Whether the reference answers a proposed case soon enough, after so many `retreats` from
    /// larger ones. It is not even tried if its like has cost too much.
    pub fn keeps_pace(
        &self,
        workers: &mut AnswerWorkers,
        input: &str,
        retreats: u32,
    ) -> Result<bool, Error> {
        match &self.learnt.pace {
            Some(pace) => pace.attempt(input, retreats, |time| {
                self.ask_within(workers, input, time)
            }),
            None => Ok(true),
        }
    }

    fn with_promises(&self, error: Error) -> Error {
        match error {
            Error::Problem(defect) if !self.promises.is_empty() => {
                PartDefect::DespitePromises(defect, self.promises.clone()).into()
            }
            error => error,
        }
    }
}
