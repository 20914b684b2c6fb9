//! A built source file as a candidate.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::checked::Checked;
use super::clock::Clock;
use crate::Situations;
use crate::call::Value;
use crate::engine::{self, Candidate, Effort, Error, Mode, Outcome, Plan, Response, Verdict, lock};
use crate::jobs::Note;
use crate::jobs::note::{Ending, Habit};
use crate::runner::checks::{self, UndefinedBehaviour};
use crate::runner::{self, End, Entry, Limits, Program, RunError, Start, crash};
use crate::task::{self, Case, HuntLog, Reading, Task};
use crate::text::shortened;

/// A run within one part in this many of its time limit, on either side, is close and not wrong.
const CLOSE: u32 = 4;
/// Tried besides 0. They all leave a set of two strings in the same order one time in 32.
pub(super) const HASH_SEEDS: u32 = 5;
const SLOW_CASE: Duration = Duration::from_millis(100);
const LONGEST_MALFORMED_ANSWER: usize = 2_000;

/// One thread's waiting processes.
#[derive(Default)]
pub(crate) struct Workers {
    plain: runner::Worker,
    checked: runner::Worker,
    /// For a solution that must be told how long its answer is.
    task: task::Workers,
}

pub(crate) struct Solution {
    /// Its own copy, which writes to its `log`.
    task: Arc<dyn Task>,
    pub(super) log: Arc<HuntLog>,
    pub(super) program: Program,
    pub(super) checked: Option<Checked>,
    limits: Limits,
    pub(super) clock: Clock,
    /// The most CPU time, in microseconds, that a searched case took to finish, and that case.
    slowest: AtomicU64,
    slowest_input: Mutex<Option<String>>,
    /// The most memory that a case took beyond the [stated limit](Self::stated_memory), and that case.
    pub(super) heaviest: Mutex<Option<(u64, String)>>,
    gave_up_warm_runs: AtomicBool,
    /// Whether its last confirming run was no slow one, but waited for its interactor.
    has_stalled: AtomicBool,
    /// Each with whether a confirming run gave it.
    habits: Mutex<BTreeSet<(Habit, bool)>>,
}

impl Solution {
    pub fn new(
        task: &dyn Task,
        program: Program,
        limits: Limits,
        examines_reference: bool,
    ) -> Self {
        let log = Arc::new(HuntLog::new(program.source(), examines_reference));
        Self::on(task.for_hunt(&log).into(), log, program, limits)
    }

    fn on(task: Arc<dyn Task>, log: Arc<HuntLog>, program: Program, limits: Limits) -> Self {
        Self {
            checked: Checked::of(&program, &*task),
            task,
            log,
            program,
            limits,
            clock: Clock::default(),
            slowest: AtomicU64::new(0),
            slowest_input: Mutex::default(),
            heaviest: Mutex::default(),
            gave_up_warm_runs: AtomicBool::new(false),
            has_stalled: AtomicBool::new(false),
            habits: Mutex::default(),
        }
    }

    pub(super) fn on_the_clock(self, plan: &Plan) -> Self {
        let last_build = self.task.facts().own.builder.last_build.clone();
        let clock = Clock::new(plan, self.lenient_limits().cpu, last_build);
        Self { clock, ..self }
    }

    /// Its limits, with the language's allowance.
    pub(super) fn allowed(&self) -> Limits {
        self.program.allowed(&self.limits)
    }

    /// What it may use by the problem's word, where that is less than it is held to and can be measured.
    pub(super) fn stated_memory(&self) -> Option<u64> {
        let memory = self
            .limits
            .stated_memory
            .filter(|_| self.program.is_measured_whole())?;
        Some(
            self.program
                .allowed(&Limits {
                    memory,
                    ..self.limits
                })
                .memory,
        )
    }

    pub(super) fn slowest_input(&self) -> Option<String> {
        lock(&self.slowest_input).clone()
    }

    pub fn task(&self) -> &dyn Task {
        &*self.task
    }

    /// The same solution with its sets in other orders, if that may matter to it.
    pub(super) fn under_hash_seeds(&self) -> impl Iterator<Item = (u32, Arc<Self>)> {
        (1..=HASH_SEEDS).map_while(|seed| {
            let reordered = self.built_as(self.program.with_hash_seed(seed)?);
            Some((seed, Arc::new(reordered)))
        })
    }

    /// The same solution as another `program`, in the same hunt.
    pub(super) fn built_as(&self, program: Program) -> Self {
        Self {
            clock: self.clock.twin(),
            ..Self::on(self.task.clone(), self.log.clone(), program, self.limits)
        }
    }

    /// What the user should know of the source, and of the runs that ended in `verdict`.
    pub(super) fn notes(&self, verdict: Verdict) -> Vec<Note> {
        let advice = self.program.pypy_advice();
        let advice = advice.filter(|_| verdict == Verdict::TimeLimit && !self.has_stalled());
        let of_source = self.program.notes().iter().cloned().chain(advice);
        let of_source = of_source.map(Habit::Runner);
        let seen = lock(&self.habits);
        // How far a search ran past its failure depends on timing, and a report must not.
        let of_runs = seen
            .iter()
            .filter(|(_, confirmed)| *confirmed || verdict == Verdict::Pass);
        let habits = of_source.chain(of_runs.map(|(habit, _)| habit.clone()));
        let mut notes = Vec::from_iter(habits.map(Note::Habit));
        let (time, limit) = (self.slowest(), self.allowed().cpu);
        if verdict == Verdict::Pass && time >= limit - limit / CLOSE {
            notes.push(Note::CloseToLimit { time, limit });
        }
        if self.gave_up_warm_runs.load(Ordering::Relaxed) && verdict != Verdict::Flaky {
            notes.push(Note::GaveUpWarmRuns);
        }
        notes
    }

    pub(super) fn has_stalled(&self) -> bool {
        self.has_stalled.load(Ordering::Relaxed)
    }

    pub(super) fn slowest(&self) -> Duration {
        Duration::from_micros(self.slowest.load(Ordering::Relaxed))
    }

    /// A fresh process gets its start-up time on top of any limit.
    pub(super) fn own_time(&self, run: &runner::Run) -> Duration {
        run.cpu.saturating_sub(self.program.start_up(run.start))
    }

    /// The limits past which a hunt blames it.
    pub fn lenient_limits(&self) -> Limits {
        self.limits_for(Mode::Confirm, 1)
    }

    /// The limits of a process that answers `calls` cases, with the language's allowance.
    pub(super) fn limits_for(&self, mode: Mode, calls: u32) -> Limits {
        let (allowed, slowest) = (self.allowed(), self.slowest());
        let most = allowed.cpu + allowed.cpu / CLOSE;
        let last_call = match mode {
            Mode::Search | Mode::Confirm => most,
            Mode::Probe => self.clock.grant(slowest * 10) + Duration::from_millis(500),
            Mode::ProbeHang => slowest * 2 + self.program.shortest_time_limit(),
        };
        Limits {
            cpu: last_call.min(most) + slowest * 2 * calls.saturating_sub(1),
            ..allowed
        }
    }

    /// A judge reads as many items of a C array as the right answer has, so the driver gets that too.
    fn as_fed<'i>(&self, workers: &mut Workers, input: &'i str) -> Result<Cow<'i, str>, Error> {
        if !self.program.needs_answer() {
            return Ok(input.into());
        }
        let case = self.task.parse(input).map_err(Error::Harness)?;
        let answer = self
            .task
            .reference(&mut workers.task, &case, &mut Situations::default())?;
        let answer = Value::parse(&answer).unwrap_or(Value::Null);
        Ok(format!("{input}{answer}\n").into())
    }

    /// Runs the build that a judge would make.
    pub(super) fn run_plain(
        &self,
        workers: &mut Workers,
        input: &str,
        mode: Mode,
        calls: u32,
    ) -> Result<runner::Run, Error> {
        self.run_under(
            workers,
            input,
            &self.limits_for(mode, calls),
            start_for(mode),
        )
    }

    pub(super) fn run_under(
        &self,
        workers: &mut Workers,
        input: &str,
        limits: &Limits,
        start: Start,
    ) -> Result<runner::Run, Error> {
        let input = &self.as_fed(workers, input)?;
        self.run_build(&self.program, &mut workers.plain, input, limits, start)
    }

    /// Runs any build of it: on `input`, or against the interactor that has that.
    pub(super) fn run_build(
        &self,
        program: &Program,
        worker: &mut runner::Worker,
        input: &str,
        allowed: &Limits,
        start: Start,
    ) -> Result<runner::Run, Error> {
        match &self.task.facts().interactor {
            Some(interactor) => interactor.talk((program, worker, allowed), input, start),
            None => program
                .run_allowed(worker, input.as_bytes(), &[], allowed, start)
                .map_err(cannot_run),
        }
    }

    /// The same for a case that is new, whose time tells how long later runs may take.
    pub(super) fn run_timed(
        &self,
        workers: &mut Workers,
        input: &str,
        mode: Mode,
    ) -> Result<runner::Run, Error> {
        let run = self.run_plain(workers, input, mode, 1)?;
        self.clock.saw_case();
        if matches!(run.end, End::Exit(_) | End::Signal(_)) {
            if self.stated_memory().is_some_and(|most| run.memory > most) {
                let mut heaviest = lock(&self.heaviest);
                *heaviest = heaviest.take().max(Some((run.memory, input.to_owned())));
            }
            let own = self.own_time(&run).as_micros() as u64;
            if self.slowest.fetch_max(own, Ordering::Relaxed) <= own {
                *lock(&self.slowest_input) = Some(input.to_owned());
            }
        }
        Ok(run)
    }

    /// What the checked build finds, if there is one.
    pub(super) fn run_checked(
        &self,
        workers: &mut Workers,
        input: &str,
        mode: Mode,
        calls: u32,
    ) -> Result<Option<(UndefinedBehaviour, runner::Run)>, Error> {
        let Some(checked) = &self.checked else {
            return Ok(None);
        };
        let mut limits = checks::room(&self.limits_for(mode, calls));
        if mode != Mode::Confirm {
            limits.cpu = self.clock.grant(limits.cpu);
        }
        let input = &self.as_fed(workers, input)?;
        let run = self.run_build(
            &checked.program,
            &mut workers.checked,
            input,
            &limits,
            start_for(mode),
        )?;
        let found = UndefinedBehaviour::in_run(&run);
        if found.is_none() && mode == Mode::Search && !run.end.is_success() {
            checked.was_unclear.store(true, Ordering::Relaxed);
        }
        Ok(found.map(|found| (found, run)))
    }

    pub(super) fn response(&self, run: &runner::Run, mode: Mode) -> Response<String> {
        Response {
            outcome: self.outcome(run, mode),
            detail: self.detail(run),
            dialogue: run.dialogue.as_ref().map(Into::into),
        }
    }

    fn outcome(&self, run: &runner::Run, mode: Mode) -> Outcome<String> {
        match run.end {
            End::Exit(0) if !run.is_accepted() => Outcome::Malformed(String::new()),
            End::Exit(0) => self.answer(run, mode),
            End::Exit(_) | End::Signal(_) | End::ProcessLimit => {
                Outcome::Crash(crash::kind(run.end, &run.stderr, self.program.crash_sign()))
            }
            End::TimeLimit | End::WallLimit => Outcome::TimeLimit,
            // Which limit a runaway meets first is chance under a short one.
            _ if mode == Mode::ProbeHang => Outcome::TimeLimit,
            End::MemoryLimit => Outcome::MemoryLimit,
            End::OutputLimit => Outcome::OutputLimit,
        }
    }

    /// Runs the checked build. To confirm its finding is to start shrinking that.
    fn check(
        &self,
        workers: &mut Workers,
        input: &str,
        mode: Mode,
    ) -> Result<Option<Response<String>>, Error> {
        let found = self.run_checked(workers, input, mode, 1)?;
        Ok(found
            .zip(self.checked.as_ref())
            .map(|((found, run), checked)| {
                if mode == Mode::Confirm {
                    checked.check_every_case();
                }
                let dialogue = run.dialogue.as_ref().map(Into::into);
                Response {
                    dialogue,
                    ..undefined(&found)
                }
            }))
    }

    fn note(&self, habit: Habit, mode: Mode) {
        let mut habits = lock(&self.habits);
        habits.insert((habit, mode == Mode::Confirm));
    }

    fn answer(&self, run: &runner::Run, mode: Mode) -> Outcome<String> {
        let reading = match (self.program.entry(), &run.result) {
            (Entry::Program, _) => self.task.read_answer(&String::from_utf8_lossy(&run.stdout)),
            (Entry::Function(_), None) => Reading::Malformed(String::new()),
            (Entry::Function(_), Some(result)) => {
                if !run.stdout.is_empty() {
                    self.note(Habit::FunctionPrints, mode);
                }
                self.task.read_answer(result.trim_end_matches('\n'))
            }
        };
        match reading {
            Reading::Answer(answer) => Outcome::Answer(answer),
            Reading::AfterOtherOutput(answer) => {
                self.note(Habit::PrintsBeforeAnswer, mode);
                Outcome::Answer(answer)
            }
            Reading::Malformed(text) => {
                // That line is left out, as it is often a timing, which differs from run to run.
                let text = match self.answer_before_last_line(run) {
                    Some(answer) => {
                        self.note(Habit::PrintsAfterAnswer, mode);
                        format!("{answer}\n...")
                    }
                    None => text,
                };
                Outcome::Malformed(shortened(&text, LONGEST_MALFORMED_ANSWER))
            }
        }
    }

    fn answer_before_last_line(&self, run: &runner::Run) -> Option<String> {
        let printed = String::from_utf8_lossy(&run.stdout);
        let (earlier, _) = printed
            .trim()
            .rsplit_once('\n')
            .filter(|_| *self.program.entry() == Entry::Program)?;
        match self.task.read_answer(earlier) {
            Reading::Answer(answer) | Reading::AfterOtherOutput(answer) => Some(answer),
            Reading::Malformed(_) => None,
        }
    }

    /// The run's error output, and then how it ended where that is not plain from it.
    fn detail(&self, run: &runner::Run) -> String {
        let is_function = *self.program.entry() != Entry::Program;
        let ending = match run.end {
            End::Exit(0) if is_function && run.result.is_none() => Some(Ending::NoReturn),
            End::Exit(0) => run.refusal.map(Ending::WentOnAfter),
            End::Exit(_) | End::Signal(_) | End::ProcessLimit => {
                Some(Ending::Crash(run.end, run.refusal))
            }
            // The dialogue tells why, and no limit was used up.
            _ if has_stalled(run) => None,
            end => Some(Ending::Limit {
                end,
                language: self.program.language(),
                allowed: self.allowed(),
                source: self.program.source_of_limit(&self.limits, end),
            }),
        };
        let ending = ending.map_or(String::new(), |ending| ending.to_string());
        let detail = format!("{}\n{ending}", crash::excerpt(&run.stderr));
        detail.trim_matches('\n').to_owned()
    }
}

/// The checked build's finding as a crash.
pub(super) fn undefined(found: &UndefinedBehaviour) -> Response<String> {
    Response {
        outcome: Outcome::Crash(engine::Crash::Undefined(found.what)),
        detail: found.to_string(),
        dialogue: None,
    }
}

fn start_for(mode: Mode) -> Start {
    match mode {
        Mode::Confirm => Start::Fresh,
        _ => Start::Warm,
    }
}

fn has_stalled(run: &runner::Run) -> bool {
    run.dialogue.iter().any(|it| it.stall.is_some())
}

/// Whether a failure under CPython may be none under its judge's PyPy, which is faster and recurses deeper.
pub(crate) fn may_need_pypy(
    program: &Program,
    verdict: Verdict,
    crash: Option<&engine::Crash>,
) -> bool {
    let is_too_deep = matches!(crash, Some(engine::Crash::Raised(it)) if it == "RecursionError");
    program.lacks_pypy && (verdict == Verdict::TimeLimit || is_too_deep)
}

pub(crate) fn cannot_run(error: RunError) -> Error {
    match error {
        RunError::Cancelled => Error::Interrupted,
        RunError::Io(error) => Error::Harness(format!("cannot run the solution: {error}")),
    }
}

impl Candidate<dyn Task> for Solution {
    type Worker = Workers;

    fn worker(&self) -> Result<Workers, Error> {
        Ok(Workers::default())
    }

    fn run(
        &self,
        workers: &mut Workers,
        case: &Case,
        mode: Mode,
    ) -> Result<Response<String>, Error> {
        let input = self.task.print(case);
        let checked = self.checked.as_ref().filter(|_| mode != Mode::ProbeHang);
        let checks_first = checked.is_some_and(Checked::checks_every_case);
        if checks_first && let Some(found) = self.check(workers, &input, mode)? {
            return Ok(found);
        }
        let run = match mode {
            Mode::Search => self.run_timed(workers, &input, mode)?,
            _ => self.run_plain(workers, &input, mode, 1)?,
        };
        let has_finished = matches!(run.end, End::Exit(_) | End::Signal(_));
        if mode == Mode::Confirm {
            self.has_stalled.store(has_stalled(&run), Ordering::Relaxed);
        }
        run.notes
            .iter()
            .for_each(|note| self.note(Habit::Runner(note.clone()), mode));
        if has_finished
            && !checks_first
            && checked.is_some_and(|checked| checked.has_in_share(&input))
            && let Some(found) = self.check(workers, &input, mode)?
        {
            return Ok(found);
        }
        Ok(self.response(&run, mode))
    }

    fn effort(&self) -> Effort {
        if self.program.runs_warm() {
            let usual = Effort::WARM_PROCESS;
            // The search's time is read between batches, and a slow one would overrun it by far.
            let batch = if self.slowest() > SLOW_CASE {
                1
            } else {
                usual.batch
            };
            Effort { batch, ..usual }
        } else {
            Effort::FRESH_PROCESS
        }
    }

    fn cutoff(&self, hangs: u32) -> Option<Instant> {
        self.clock.cutoff(hangs)
    }

    fn give_up_shortcuts(&self) -> bool {
        let was_warm = self.program.runs_warm();
        self.program.stop_running_warm();
        if let Some(checked) = &self.checked {
            checked.program.stop_running_warm();
        }
        self.gave_up_warm_runs.fetch_or(was_warm, Ordering::Relaxed);
        was_warm
    }
}
