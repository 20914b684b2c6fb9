//! The parent's side: starts children, sends them cases, and decides what their fate means.

use std::env;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::limits::Limits;
use super::process::{Event, Process};
use super::wire::Message;
use super::{CHILD_VARIABLE, encoding, history, thread_name};
use crate::check::case::Origin;
use crate::check::likeness::same_letters;
use crate::check::lock;
use crate::check::subject::Subject;
use crate::check::trial::{Judged, Mistake};
use crate::engine::{Effort, Error, Mode, Verdict, is_catching};

/// For the test's own code up to the check.
const PATIENCE: Duration = Duration::from_secs(120);
/// Children to try, when they are lost through no fault of the solver.
const TRIES: u32 = 4;
/// A search does with fewer children than threads once starting them has taken this long.
const START_TIME: Duration = Duration::from_secs(2);

pub(in crate::check) struct Isolation {
    executable: PathBuf,
    thread: String,
    checks: Vec<Message>,
    limits: Mutex<Limits>,
    /// For all of a case that is not the solver's.
    hang_limit: Duration,
    /// Children that wait for a case. The last is the next to get one.
    idle: Mutex<Vec<Process>>,
}

/// Why a child gave no verdict.
enum Mishap {
    /// Another child may do better.
    Passing(String),
    Lasting(String),
}

impl Isolation {
    pub const EFFORT: Effort = Effort {
        batch: 16,
        later_cases: 200,
        attempts: 30_000,
        patience: 3_000,
        hang_cost: 100,
        repeats: 2,
    };

    /// For the check `name`, on the thread that called it.
    pub fn new(name: &str, limit: Duration, hang_limit: Duration) -> Result<Self, String> {
        let is_outermost = env::var_os(CHILD_VARIABLE).is_none() && !is_catching();
        let thread = thread_name().filter(|_| is_outermost);
        let thread = thread.ok_or_else(|| {
            cannot_work("call the check on the test's own thread, and not inside another check")
        })?;
        let executable = env::current_exe()
            .map_err(|error| cannot_work(&format!("this program cannot be found: {error}")))?;
        Ok(Self {
            executable,
            thread,
            checks: history::leading_to(name),
            limits: Mutex::new(Limits::new(limit)),
            hang_limit,
            idle: Mutex::default(),
        })
    }

    /// Starts up to `most` children for a search, and says how many.
    ///
    /// They start in turn, and before any case is solved: the code before the check may rewrite a
    /// file that the solver reads.
    pub fn start_children(&self, most: usize) -> Result<usize, Error> {
        lock(&self.idle).clear();
        let (started, mut children) = (Instant::now(), Vec::new());
        while children.is_empty() || (children.len() < most && started.elapsed() < START_TIME) {
            children.push(with_retries(|| self.start()).map_err(Error::Harness)?);
        }
        let count = children.len();
        *lock(&self.idle) = children;
        Ok(count)
    }

    /// Has a child judge the case of `origin`, whose text here is `input`.
    pub fn judge(
        &self,
        subject: &dyn Subject,
        origin: &Origin,
        input: &str,
        mode: Mode,
    ) -> Result<Judged, Error> {
        let recipe = encoding::recipe(subject, origin);
        let judged = with_retries(|| {
            // A verdict rests on a new process.
            let idle = lock(&self.idle).pop();
            let child = idle.filter(|_| mode != Mode::Confirm);
            self.ask(
                child.map_or_else(|| self.start(), Ok)?,
                &recipe,
                input,
                mode,
            )
        });
        judged.map_err(|why| Error::Harness(format!("{why}\non this input:\n{}", input.trim_end())))
    }

    fn start(&self) -> Result<Process, Mishap> {
        let mut command = Command::new(&self.executable);
        command.env(CHILD_VARIABLE, &self.thread);
        // The test harness, under nextest too, names each thread after its test.
        match self.thread.as_str() {
            "main" => command.args(env::args_os().skip(1)),
            test => command.args([test, "--exact", "--include-ignored", "--nocapture"]),
        };
        let mut child = Process::start(command).map_err(|error| {
            Mishap::Passing(format!(
                "cannot start {}: {error}",
                self.executable.display()
            ))
        })?;
        let lost_on_the_way = |mishap| match mishap {
            Mishap::Passing(why) => Mishap::Passing(format!(
                "`{}` did not come to this check when it was run again. Call the check on the \
                 test's own thread, after code that can run twice.\n{why}",
                self.thread
            )),
            lasting => lasting,
        };
        hear(&mut child, PATIENCE, "the code before the check").map_err(lost_on_the_way)?;
        for check in &self.checks {
            child.send(check);
        }
        hear(&mut child, PATIENCE, "the code before the check").map_err(lost_on_the_way)?;
        Ok(child)
    }

    /// `child` becomes idle again if it is still alive.
    fn ask(
        &self,
        mut child: Process,
        recipe: &str,
        input: &str,
        mode: Mode,
    ) -> Result<Judged, Mishap> {
        let purpose = if mode == Mode::Confirm {
            "confirm"
        } else {
            "try"
        };
        child.send(&[purpose, recipe]);
        let others = "the generator, the reference or the comparison of the answers";
        let (mut said, mut printed) = (hear(&mut child, self.hang_limit, others)?, String::new());
        // The reference may end the run before the solver starts.
        if let [word, there, allowance] = said.as_slice()
            && word == "start"
        {
            if !same_letters(there, input) {
                return Err(Mishap::Lasting(format!(
                    "the child process made another case, so the generator depends on more than \
                     its `Choices`, such as the order of a `HashMap`, or `parse` on more than its \
                     text. It made:\n{there}"
                )));
            }
            let (limit, started) = (self.limits().next(mode), Instant::now());
            let allowance = Duration::from_nanos(allowance.parse().unwrap_or(0));
            let event;
            (event, printed) = child.wait(limit.saturating_add(allowance));
            let time = (!matches!(event, Event::Late)).then(|| started.elapsed());
            self.limits().note(mode, time);
            if let Some(mistake) = ending(event, limit, &printed)? {
                return Ok(Judged::Failed(mistake.into()));
            }
            said = hear(&mut child, self.hang_limit, others)?;
        }
        lock(&self.idle).push(child);
        let garbled = || Mishap::Passing("the child process said something unknown".to_owned());
        encoding::judged(&said, &printed).ok_or_else(garbled)
    }

    pub fn limits(&self) -> MutexGuard<'_, Limits> {
        lock(&self.limits)
    }
}

fn with_retries<T>(mut attempt: impl FnMut() -> Result<T, Mishap>) -> Result<T, String> {
    let mut tries = 1;
    loop {
        match attempt() {
            Ok(done) => return Ok(done),
            Err(Mishap::Passing(_)) if tries < TRIES => tries += 1,
            Err(Mishap::Passing(why) | Mishap::Lasting(why)) => return Err(cannot_work(&why)),
        }
    }
}

fn cannot_work(why: &str) -> String {
    format!("`timeout` cannot work here: {why}")
}

/// The next message, while the solver is not running and `others` are.
fn hear(child: &mut Process, patience: Duration, others: &str) -> Result<Message, Mishap> {
    match child.wait(patience) {
        (Event::Said(message), _) => match message.as_slice() {
            [kind, why] if kind == "error" => {
                Err(Mishap::Lasting(format!("in the child process, {why}")))
            }
            _ => Ok(message),
        },
        (Event::Ended(status), printed) => Err(Mishap::Passing(format!(
            "The child process ended ({status}) outside the solver, and printed:\n{printed}"
        ))),
        (Event::Late | Event::Lost, printed) => Err(Mishap::Lasting(format!(
            "{others} takes more than {patience:?}. The child process printed:\n{printed}"
        ))),
    }
}

/// The solver's mistake, if `event` is the end of its process.
fn ending(event: Event, limit: Duration, printed: &str) -> Result<Option<Box<Mistake>>, Mishap> {
    let (verdict, how) = match event {
        Event::Said(_) => return Ok(None),
        Event::Lost => return Err(Mishap::Passing("the machine is too busy".to_owned())),
        Event::Ended(status) if is_from_outside(status) => {
            return Err(Mishap::Passing(format!(
                "the child process was ended from outside ({status}), perhaps for want of memory"
            )));
        }
        Event::Ended(status) => (
            Verdict::RuntimeError,
            format!("the process ended ({status})"),
        ),
        Event::Late => (Verdict::TimeLimit, format!("stopped after {limit:?}")),
    };
    let detail = format!("{printed}\n{how}").trim_matches('\n').to_owned();
    let mut mistake = Mistake::new(verdict, detail);
    // Trials of shrinking have other limits, and still hang alike.
    if verdict == Verdict::RuntimeError {
        mistake.place = how;
    }
    Ok(Some(mistake))
}

/// Whether a hang-up, an interrupt, a kill or a request to terminate ended the process.
#[cfg(unix)]
fn is_from_outside(status: ExitStatus) -> bool {
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    matches!(signal, Some(1 | 2 | 9 | 15))
}

#[cfg(not(unix))]
fn is_from_outside(_: ExitStatus) -> bool {
    false
}
