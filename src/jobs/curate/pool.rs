//! The many cases from which a corpus is chosen, with their answers.
//!
//! Every mutant may run on all the `judged` cases, so those must be cheap. They are answered in
//! batches, the least demanding first, until their time is used up. Costly cases come after them.
//! The cache remembers how far the reference got with each, so that a seed gives the same cases again.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use itertools::Itertools;

use super::mutants::{Mutations, OF_A_SCRIPT};
use super::note::Note;
use super::parallel::each;
use super::right::{Answered, Right};
use super::sources::{Made, Source, Sources};
use crate::engine::{Error, Progress};
use crate::runner::{Memo, Start};
use crate::statement::Subtask;
use crate::task::Load;
use crate::text::steady_hash;

const DRAWN: u64 = 1_100;
const DRAWN_IN_PROCESS: u64 = 4_000;
const DRAWN_OF_A_SUBTASK: u64 = 80;
const LARGEST_OF_A_SUBTASK: usize = 4;
const NEIGHBOURS: u64 = 250;
const MOST_PARENTS: usize = 30;
/// The first batches: how many cases, and of at most which [`Load::class`] where there are such.
const BATCHES: [(usize, u8); 4] = [(16, 0), (48, 0), (192, 1), (256, 2)];
const ENOUGH_BATCHES: u64 = 3;
/// What the reference may take over all the judged cases, or a few times that with fewer mutants.
const JUDGED_TIME: Duration = Duration::from_millis(1_000);
/// A reference that misses so many costly cases is a brute force.
pub(super) const MOST_MISSES: usize = 4;
/// One that takes longer over the first pairs of them is not given the rest.
const FIRST_PAIRS: usize = 3;
const FIRST_PAIRS_TIME: Duration = Duration::from_secs(9);

pub(super) struct Pooled {
    pub made: Made,
    pub answer: Option<Answered>,
}

pub(crate) struct Pool<'a> {
    pub right: &'a Right<'a>,
    pub(super) cases: Vec<Pooled>,
    /// Places in `cases`, in the order in which a wrong solver meets them.
    pub(super) judged: Vec<usize>,
    /// The places of the cases that were made for each subtask.
    pub(super) subtasks: Vec<Vec<usize>>,
    pub notes: Vec<Note>,
    hashes: HashSet<u64>,
}

/// How many batches are judged.
struct Allowance {
    remembered: Option<u64>,
    time: Duration,
    batches: u64,
    is_spent: bool,
    microseconds: AtomicU64,
}

impl<'a> Pool<'a> {
    pub fn new(
        right: &'a Right<'a>,
        mutations: &Mutations,
        seed: u64,
        wants_large: bool,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let (task, facts) = (right.task, right.task.facts());
        let mut pool = Self {
            right,
            cases: Vec::new(),
            judged: Vec::new(),
            subtasks: Vec::new(),
            notes: Vec::new(),
            hashes: HashSet::new(),
        };
        let sources = Sources {
            task,
            seed,
            progress,
        };
        let mut plain = pool.add(sources.given()?);
        if facts.sources.iter().any(|it| it.missing_checker.is_some()) {
            pool.notes.push(Note::ManyAnswers);
        }
        if facts.may_break_promises || task.case_count().is_some() {
            pool.notes.push(match facts.may_break_promises {
                true => Note::MayBreakPromises,
                false => Note::NoNewCases,
            });
            return Ok(pool);
        }
        let (mut largest, mut shaped) = (Vec::new(), Vec::new());
        if let Some(description) = &facts.shapes {
            if wants_large {
                largest = pool.add(sources.largest(description, usize::MAX)?);
            }
            shaped = pool.add(sources.shaped(description)?);
            for Subtask { description, .. } in &facts.subtasks {
                let count = if wants_large { LARGEST_OF_A_SUBTASK } else { 0 };
                let its_largest = pool.add(sources.largest(description, count)?);
                let its_others = pool.add(sources.drawn_from(description, DRAWN_OF_A_SUBTASK)?);
                largest.extend(its_largest.iter());
                plain.extend(its_others.iter());
                pool.subtasks.push([its_largest, its_others].concat());
            }
        }
        let count = task.extras().map_or(DRAWN, |_| DRAWN_IN_PROCESS);
        let problem = steady_hash(facts.digest.as_deref().unwrap_or_default());
        let memo = right.memo([problem, seed].into_iter(), Duration::ZERO);
        plain.extend(pool.add(sources.drawn(count, memo)?));
        let time = JUDGED_TIME * (OF_A_SCRIPT / mutations.count().max(1)).clamp(1, 4) as u32;
        pool.judge_in_batches(sources, plain, [&largest[..], &shaped].concat(), time)?;

        let is_long =
            |at: &usize| pool.cases[*at].made.source != Source::Given && !pool.is_cheap(*at);
        let mut long = Vec::from_iter((0..pool.cases.len()).filter(is_long));
        long.retain(|at| !largest.contains(at));
        pool.answer_while_able(&largest, progress)?;
        pool.answer_while_able(&long, progress)?;
        let unanswered = largest
            .iter()
            .filter(|&&at| pool.cases[at].answer.is_none());
        if let (count @ 1.., Some(file)) = (unanswered.count(), right.file()) {
            pool.notes.insert(
                0,
                Note::LargeUnanswered(file.to_owned(), count, largest.len()),
            );
        }
        Ok(pool)
    }

    pub(super) fn is_cheap(&self, at: usize) -> bool {
        self.cases[at].made.is_short() || self.right.program.is_none()
    }

    pub(super) fn bytes_of(&self, at: usize) -> usize {
        self.cases[at].made.bytes
    }

    /// Gives the places of those that are new.
    fn add(&mut self, all: Vec<Made>) -> Vec<usize> {
        let start = self.cases.len();
        let new = all.into_iter().filter(|made| self.hashes.insert(made.hash));
        self.cases
            .extend(new.map(|made| Pooled { made, answer: None }));
        (start..self.cases.len()).collect()
    }

    fn judge_in_batches(
        &mut self,
        sources: Sources<'_>,
        mut plain: Vec<usize>,
        shaped: Vec<usize>,
        time: Duration,
    ) -> Result<(), Error> {
        let (task, progress, memo) = (sources.task, sources.progress, self.memo(&plain, time));
        let allowance = &mut Allowance {
            remembered: memo.as_ref().and_then(|it| it.recall()?.pop()),
            time,
            batches: 0,
            is_spent: false,
            microseconds: AtomicU64::new(0),
        };
        plain.retain(|&at| self.is_cheap(at));
        for (count, class) in BATCHES {
            let class_of = |&at: &usize| Load::of(&task.print(&self.cases[at].made.case)).class();
            plain.sort_by_cached_key(|at| (class_of(at).max(class), *at));
            let batch = Vec::from_iter(plain.drain(..count.min(plain.len())));
            self.judge(&batch, allowance, progress)?;
        }
        for others in [shaped, plain] {
            let mut batch = self.add(sources.neighbours(&self.parents(), NEIGHBOURS)?);
            batch.extend(others);
            batch.retain(|&at| self.is_cheap(at));
            self.judge(&batch, allowance, progress)?;
        }
        if let Some(file) = self
            .right
            .file()
            .filter(|_| allowance.batches < ENOUGH_BATCHES)
        {
            self.notes
                .push(Note::FewJudged(file.to_owned(), self.judged.len()));
        }
        memo.inspect(|memo| memo.remember(&[allowance.batches]));
        Ok(())
    }

    /// All of `batch` or none, unless a case is too much for the reference in another way than time.
    fn judge(
        &mut self,
        batch: &[usize],
        allowance: &mut Allowance,
        progress: &Progress,
    ) -> Result<(), Error> {
        allowance.is_spent |= allowance.remembered == Some(allowance.batches);
        let is_overdrawn = || {
            let spent = Duration::from_micros(allowance.microseconds.load(Ordering::Relaxed));
            allowance.is_spent || allowance.remembered.is_none() && spent > allowance.time
        };
        let answers = each(batch, progress, |workers, &at| {
            if is_overdrawn() {
                return Ok(None);
            }
            let (case, began) = (&self.cases[at].made.case, std::time::Instant::now());
            let answer = self
                .right
                .answer(workers, case, (allowance.time, Start::Warm))?;
            let time = answer
                .as_ref()
                .map_or_else(|| began.elapsed(), |it| it.time);
            (allowance.microseconds).fetch_add(time.as_micros() as u64, Ordering::Relaxed);
            progress.add(1);
            Ok(answer)
        })?;
        allowance.is_spent = is_overdrawn();
        if !allowance.is_spent {
            allowance.batches += 1;
            for (&at, answer) in batch.iter().zip(answers) {
                self.judged.extend(answer.is_some().then_some(at));
                self.cases[at].answer = answer;
            }
        }
        Ok(())
    }

    /// The problem's own cases, and those with the rarest kinds of answer.
    fn parents(&self) -> Vec<&Made> {
        let judged = self.judged.iter().map(|&at| &self.cases[at]);
        let kind = |it: &Pooled| it.answer.as_ref().map(Answered::kind);
        let counts = judged.clone().counts_by(kind);
        let given = self
            .cases
            .iter()
            .filter(|it| it.made.source == Source::Given);
        // The latest, so that a second round builds on the first.
        let rare = judged.rev().sorted_by_key(|it| counts[&kind(it)]);
        let parents = given
            .chain(rare)
            .map(|it| &it.made)
            .filter(|it| it.is_short());
        parents.take(MOST_PARENTS).collect()
    }

    /// Answers costly cases until that takes too long. False if any is left over.
    pub(super) fn answer_while_able(
        &mut self,
        places: &[usize],
        progress: &Progress,
    ) -> Result<bool, Error> {
        let is_open = |pool: &Self, at: usize| pool.cases[at].answer.is_none();
        let open = Vec::from_iter(places.iter().copied().filter(|&at| is_open(self, at)));
        if open.is_empty() {
            return Ok(true);
        }
        let memo = self.memo(&open, self.right.patience());
        if let Some(known) = memo.as_ref().and_then(Memo::recall) {
            let known = known
                .iter()
                .filter_map(|&nth| open.get(nth as usize).copied());
            self.answer(&Vec::from_iter(known), 2 * self.right.patience(), progress)?;
        } else {
            let (mut misses, mut spent) = (0, Duration::ZERO);
            // In pairs, so that the same cases are left over on any number of cores.
            for (done, pair) in (1..).zip(open.chunks(2)) {
                self.answer(pair, self.right.patience(), progress)?;
                let answers = pair.iter().map(|&at| self.cases[at].answer.as_ref());
                misses += answers.clone().filter(Option::is_none).count();
                spent += answers.flatten().map(|it| it.time).sum();
                if misses >= MOST_MISSES || done == FIRST_PAIRS && spent > FIRST_PAIRS_TIME {
                    break;
                }
            }
            let answered = (0..).zip(&open).filter(|&(_, &at)| !is_open(self, at));
            let answered = Vec::from_iter(answered.map(|(nth, _)| nth));
            memo.inspect(|memo| memo.remember(&answered));
        }
        Ok(!open.iter().any(|&at| is_open(self, at)))
    }

    fn answer(
        &mut self,
        places: &[usize],
        time: Duration,
        progress: &Progress,
    ) -> Result<(), Error> {
        let answers = each(places, progress, |workers, &at| {
            progress.add(1);
            (self.right).answer(workers, &self.cases[at].made.case, (time, Start::Fresh))
        })?;
        for (&at, answer) in places.iter().zip(answers) {
            self.cases[at].answer = answer;
        }
        Ok(())
    }

    fn memo(&self, places: &[usize], time: Duration) -> Option<Memo> {
        let hashes = places.iter().map(|&at| self.cases[at].made.hash);
        self.right.memo(hashes, time)
    }
}
