//! The user's code as the engine's candidate, on this process's threads or in child processes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::case::{Case, Origin, Value};
use super::climb::Climb;
use super::isolation::Isolation;
use super::likeness::same_value;
use super::lock;
use super::observed::{self, Counts, Observed};
use super::oracle::Cases;
use super::streak::{self, Turn, Unpassed};
use super::subject::Subject;
use super::trial::{Judged, Mistake, Role, attempt};
use super::watchdog::{Slot, Watchdog};
use crate::engine::{
    Candidate, Crash, Effort, Error, Mode, Outcome, Ran, Response, Streak, Verdict,
};
use crate::text::steady_hash;

/// How many random cases in a row `assume` may reject, as in a generator.
const MOST_TRIES: u64 = 1_000;

pub(super) struct Solver<'a> {
    pub subject: &'a dyn Subject,
    pub isolation: Option<&'a Isolation>,
    pub watchdog: Watchdog,
    /// Complete once the workers are gone.
    pub counts: Mutex<Counts>,
    pub climb: Mutex<Climb>,
    pub first_failure: Mutex<Option<FirstFailure>>,
    /// The failures that have been shrunk and worded. A search passes over their like.
    pub reported: Mutex<Vec<(Arc<Mistake>, String)>>,
    /// For each way in which a trial of shrinking has failed, the first such trial.
    pub strays: Mutex<Vec<Case>>,
    /// The wrong answer of the latest run that confirmed a failure.
    confirmed_answer: Mutex<Option<String>>,
    has_rejected: AtomicBool,
    /// The cases that `assume` must not reject, and the first that it has.
    pub must_judge: &'a [Case],
    pub unjudged: OnceLock<Case>,
}

/// The earliest failure by the clock. It may cause the later ones, as by poisoning a mutex.
#[derive(Clone)]
pub(super) struct FirstFailure {
    pub case: Case,
    pub mistake: Arc<Mistake>,
    /// The shortest case that has failed in the same way.
    pub smallest: Case,
}

impl FirstFailure {
    pub fn is_poisoned(&self) -> bool {
        self.mistake.detail.contains("PoisonError")
    }
}

pub(super) struct Worker<'a> {
    slot: Arc<Slot>,
    counts: Counts,
    totals: &'a Mutex<Counts>,
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        lock(self.totals).absorb(std::mem::take(&mut self.counts));
    }
}

impl<'a> Solver<'a> {
    pub fn new(subject: &'a dyn Subject, isolation: Option<&'a Isolation>) -> Self {
        Self {
            subject,
            isolation,
            watchdog: Watchdog::default(),
            counts: Mutex::default(),
            climb: Mutex::default(),
            first_failure: Mutex::default(),
            reported: Mutex::default(),
            strays: Mutex::default(),
            confirmed_answer: Mutex::default(),
            has_rejected: AtomicBool::new(false),
            must_judge: &[],
            unjudged: OnceLock::new(),
        }
    }

    /// Whether `assume` has rejected a case after its generator.
    pub fn has_rejected(&self) -> bool {
        self.has_rejected.load(Ordering::Relaxed)
    }

    pub fn is_reported(&self, mistake: &Mistake) -> bool {
        lock(&self.reported)
            .iter()
            .any(|(known, _)| known.is_like(mistake))
    }

    /// How `case` fails now, if it does. `before_solver` is called when the solver's turn comes.
    pub fn run_again(&self, case: &Case, before_solver: &dyn Fn()) -> Option<Arc<Mistake>> {
        let (slot, case) = (self.watchdog.new_slot(), case.clone());
        match self.judge(&slot, &case, case.origin(), Mode::Confirm, before_solver) {
            Ok(Judged::Failed(mistake)) => Some(mistake),
            _ => None,
        }
    }

    /// In a search, a random case that is rejected gives way to another, whose origin it
    /// gives. `first` is the judgement of `case` itself, if a streak has made it.
    fn judge_or_replace(
        &self,
        slot: &Slot,
        case: &Case,
        mode: Mode,
        mut first: Option<Judged>,
    ) -> Result<(Origin, Judged), Error> {
        let mut origin = case.origin();
        for _ in 0..MOST_TRIES {
            let judge = || self.judge(slot, case, origin.clone(), mode, &|| ());
            let judged = first.take().map_or_else(judge, Ok)?;
            let (Judged::Rejected, Mode::Search, Origin::Seeded { seed, .. }) =
                (&judged, mode, &mut origin)
            else {
                return Ok((origin, judged));
            };
            *seed = steady_hash(&seed.to_string());
            observed::reject_try();
        }
        Err(Error::problem(format!(
            "`assume` rejected {MOST_TRIES} cases in a row: have the generator build what it asks for"
        )))
    }

    fn judge(
        &self,
        slot: &Slot,
        case: &Case,
        origin: Origin,
        mode: Mode,
        before_solver: &dyn Fn(),
    ) -> Result<Judged, Error> {
        let subject = self.subject;
        let busy = slot.start(origin.clone());
        let value = if mode == Mode::Search {
            subject.make(&origin)?
        } else {
            let value = subject.value(case)?;
            subject.input(case);
            value
        };
        let judged = match self.isolation {
            Some(isolation) => {
                drop(busy);
                // A search that passes over hangs need not wait for the whole limit.
                let hang = Mistake::new(Verdict::TimeLimit, String::new());
                let is_hasty = mode == Mode::Search && self.is_reported(&hang);
                let mode = if is_hasty { Mode::Probe } else { mode };
                isolation.judge(subject, &origin, &subject.print(&*value), mode)?
            }
            None => {
                let announce = |role| {
                    slot.enter(role);
                    if role == Role::Solver {
                        before_solver();
                    }
                };
                attempt(mode, &announce, |trial| subject.judge(&*value, trial))
            }
        };
        self.note(case, origin, value, &judged, mode);
        Ok(judged)
    }

    /// Tells `case` how the run on `value`, which was made of `origin`, has failed.
    fn note(&self, case: &Case, origin: Origin, value: Value, judged: &Judged, mode: Mode) {
        if matches!(judged, Judged::Rejected) && !self.has_rejected() {
            self.has_rejected.store(true, Ordering::Relaxed);
        }
        // A probe of a case that has failed before only shows whether it is steady.
        if let Judged::Failed(mistake) = judged
            && (mode != Mode::Probe || case.mistake().is_none())
        {
            case.fail(origin, Arc::clone(mistake));
            if mode == Mode::Search {
                self.subject.hold_unless_steady(case, value);
            }
        }
    }

    /// The engine's view of `case`, which is counted unless it fails.
    fn respond(
        &self,
        worker: &mut Worker<'_>,
        case: &Case,
        mode: Mode,
        first: Option<Judged>,
    ) -> Result<Response<()>, Error> {
        let (judged, observed) =
            observed::during(|| self.judge_or_replace(&worker.slot, case, mode, first));
        let (origin, judged) = judged?;
        match judged {
            Judged::Failed(mistake) if mode == Mode::Search && self.is_reported(&mistake) => {}
            Judged::Failed(mistake) => {
                self.log(case, mode);
                return Ok(self.outcome(&mistake, mode).into());
            }
            _ if mode != Mode::Search => {}
            Judged::Right => self.count(&mut worker.counts, &origin, observed),
            Judged::Rejected => {
                worker.counts.add_unjudged();
                let is_this = |it: &Case| it.origin().is_clone_of(&case.origin());
                if self.must_judge.iter().any(is_this) {
                    self.unjudged.get_or_init(|| case.clone());
                }
            }
        }
        Ok(Outcome::Answer(()).into())
    }

    fn count(&self, counts: &mut Counts, origin: &Origin, observed: Observed) {
        if let Some(score) = observed.score {
            lock(&self.climb).hear(origin, score);
        }
        counts.add_judged(observed);
    }

    fn log(&self, case: &Case, mode: Mode) {
        let Some(mistake) = case.mistake().filter(|mistake| !self.is_reported(mistake)) else {
            return;
        };
        // What else the threads of a search have met depends on their timing.
        if mode != Mode::Search && mistake.culprit == Role::Solver {
            let mut strays = lock(&self.strays);
            let is_like = |stray: &Case| stray.mistake().is_some_and(|it| it.is_like(&mistake));
            if !strays.iter().any(is_like) {
                strays.push(case.clone());
            }
        }
        let length = self.subject.input(case).len();
        match &mut *lock(&self.first_failure) {
            Some(first) if first.mistake.time <= mistake.time => {
                if mistake.is_like(&first.mistake)
                    && length <= self.subject.input(&first.smallest).len()
                {
                    first.smallest = case.clone();
                }
            }
            first => {
                *first = Some(FirstFailure {
                    case: case.clone(),
                    mistake,
                    smallest: case.clone(),
                });
            }
        }
    }

    /// The engine shrinks a failure of the reference as it does one of the solver, and tells them
    /// apart as two crashes.
    fn outcome(&self, mistake: &Mistake, mode: Mode) -> Outcome<()> {
        match (mistake.culprit, mistake.verdict, &mistake.answers) {
            (Role::Solver, Verdict::TimeLimit, _) => Outcome::TimeLimit,
            (Role::Solver, Verdict::WrongAnswer, None) => Outcome::Malformed(String::new()),
            (Role::Solver, _, Some([_, actual])) => Outcome::Malformed(self.steady(actual, mode)),
            (culprit, ..) => Outcome::Crash(Crash::Raised(format!("{culprit} {}", mistake.place))),
        }
    }

    /// A wrong answer's text, in the confirmed answer's words if it is the same value. A `HashSet`
    /// prints in another order on each run, which would make its solver look flaky.
    fn steady(&self, text: &str, mode: Mode) -> String {
        let mut confirmed = lock(&self.confirmed_answer);
        if mode == Mode::Confirm {
            *confirmed = Some(text.to_owned());
        }
        let same = confirmed.as_deref().filter(|known| same_value(known, text));
        same.unwrap_or(text).to_owned()
    }
}

impl<'s, 'c> Candidate<Cases<'c>> for &'s Solver<'_> {
    type Worker = Worker<'s>;

    fn worker(&self) -> Result<Worker<'s>, Error> {
        Ok(Worker {
            slot: self.watchdog.new_slot(),
            counts: Counts::default(),
            totals: &self.counts,
        })
    }

    fn run(&self, worker: &mut Worker<'s>, case: &Case, mode: Mode) -> Result<Response<()>, Error> {
        self.respond(worker, case, mode, None)
    }

    fn run_streak(
        &self,
        worker: &mut Worker<'s>,
        cases: &Cases<'c>,
        streak: &mut Streak<'_>,
    ) -> Result<Option<Ran<Cases<'c>>>, Error> {
        let Some(first) = cases
            .random_number(streak.next)
            .filter(|_| self.isolation.is_none())
        else {
            return Ok(None);
        };
        let (slot, counts) = (&*worker.slot, &mut worker.counts);
        let busy = slot.start(Origin::Seeded {
            seed: streak.seed,
            number: first,
        });
        let take_turn = |turn: &mut Turn<'_>| self.subject.take_turn(turn);
        let count = |origin, observed| self.count(counts, &origin, observed);
        let (unpassed, observed) =
            observed::during(|| streak::run(streak, first, slot, take_turn, count));
        let Some(Unpassed {
            origin,
            value,
            judged,
        }) = unpassed?
        else {
            return Ok(None);
        };
        counts.rejected += observed.rejected;
        let case = Case::from(origin.clone());
        self.note(&case, origin, value, &judged, Mode::Search);
        drop(busy);
        let response = self.respond(worker, &case, Mode::Search, Some(judged))?;
        Ok(Some((case, response)))
    }

    fn effort(&self) -> Effort {
        let effort = self.isolation.map(|_| Isolation::EFFORT);
        let effort = effort.unwrap_or(Effort::IN_PROCESS);
        // The clock is read between batches, and a case may be slow.
        match self.subject.settings().time_budget.is_some() || !lock(&self.reported).is_empty() {
            true => Effort { batch: 1, ..effort },
            false => effort,
        }
    }
}
