//! The search of one check: its cases in order, and what a failure among them means.

use std::mem::take;
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

use super::agenda::{Agenda, Stretch};
use super::case::{Case, Origin};
use super::kept::Corpus;
use super::likeness::prints_as;
use super::oracle::Cases;
use super::result::{Coverage, Failure, FailureKind, Found};
use super::settings::Settings;
use super::solver::{FirstFailure, Solver};
use super::subject::Subject;
use super::trial::{Mistake, Role};
use super::watchdog::Fatality;
use super::{lock, signals, warn};
use crate::engine::{self, Error, Note, Plan, Progress, Verdict};
use crate::text::words::grouped;
use crate::text::{one_line, printable, shortened};

/// How long shrinking may take, unless the check has a time budget.
pub(super) const SHRINK_TIME: Duration = Duration::from_secs(30);
/// After each failure, the search for one that differs may take this long. All of them share the cases.
const FURTHER_TIME: Duration = Duration::from_secs(1);
const FURTHER_CASES: usize = 2_000;
/// Each is shrunk, which takes time, and a longer report would not be read.
const MOST_FAILURES: usize = 8;
const WENT_ON: &str =
    "the check had gone on to look for other failures; `stop_at_first_failure()` prevents that";
/// So often, threads get the chance to show that they cause a failure.
const SECOND_CHANCES: usize = 4;

pub(super) struct Search<'a> {
    pub solver: Solver<'a>,
    /// With those of the environment.
    pub settings: &'a Settings,
    pub corpus: &'a Corpus,
    pub seed: u64,
    pub shrink_time: Duration,
    /// The command that repeats the search. `None` while fuzzing.
    pub replay: Option<String>,
}

struct Searched<'a> {
    agenda: Agenda<'a>,
    plan: Plan,
    coverage: Coverage,
    /// `None` for a pass.
    found: Option<Found>,
}

impl Searched<'_> {
    fn kind(&self) -> Option<FailureKind> {
        self.found.as_ref().map(|found| found.kind)
    }

    fn case(&self) -> Option<&Case> {
        self.found.as_ref()?.case.as_ref()
    }

    fn may_be_due_to_threads(&self) -> bool {
        matches!(
            self.kind(),
            Some(FailureKind::Flaky | FailureKind::ProblemError)
        )
    }
}

impl Search<'_> {
    fn subject(&self) -> &dyn Subject {
        self.solver.subject
    }

    /// Tries the `fixed` cases, and then those of the settings. Each failure is shrunk and kept.
    pub fn run(&self, fixed: &[Case]) -> Result<Result<Coverage, Failure<Case>>, Error> {
        self.watched(self.settings.hang_limit, || {
            let mut searched = self.on_threads(self.settings.jobs, fixed)?;
            if self.settings.jobs != 1 && searched.may_be_due_to_threads() {
                searched = self.again_on_one_thread(searched, fixed)?;
            }
            let Some(mut found) = searched.found.take() else {
                return Ok(Ok(searched.coverage));
            };
            found.notes.append(&mut searched.coverage.notes);
            let (case, goes_on) = (found.blamed_case().cloned(), found.allows_more());
            let mut failure = self.report(found, &place(&searched.coverage));
            if goes_on && !self.settings.stops_at_first {
                self.add_others(&mut failure, searched);
            }
            if let Some(case) = case {
                self.repeat_for_its_prints(&case);
            }
            Ok(Err(failure))
        })
    }

    /// Looks for failures that differ from those reported: among the trials that shrinking has set
    /// aside, and then in the next cases. It keeps to one thread, so that none is due to threads.
    fn add_others(&self, first: &mut Failure<Case>, mut rest: Searched<'_>) {
        rest.agenda.shorten(FURTHER_CASES);
        rest.plan.jobs = 1;
        let time = self.settings.time_budget;
        let time = time.map_or(FURTHER_TIME, |time| time.min(FURTHER_TIME));
        for _ in 1..MOST_FAILURES {
            take(&mut *lock(&self.solver.first_failure));
            let so_far = format!("\n{first}\n\nA later case has crashed: {WENT_ON}\n");
            let other = signals::with_last_words(&so_far, || self.next_other(&mut rest, time));
            let (found, place) = match other {
                Ok(Some(other)) => other,
                Ok(None) => return,
                Err(error) => {
                    return first.add_line(&printable(&format!(
                        "The search for other failures ended: {error}"
                    )));
                }
            };
            let earliest = lock(&self.solver.first_failure).clone();
            if found.kind == FailureKind::Flaky || earliest.is_some_and(|it| it.is_poisoned()) {
                return first.add_line(
                    "The search for other failures ended at one that does not repeat or meets a \
                     poisoned mutex, as an earlier one may have left state behind.",
                );
            }
            let goes_on = found.allows_more();
            // A failure may turn into a known one while it is confirmed.
            let mistake = found.case.as_ref().and_then(Case::mistake);
            if !mistake.is_some_and(|mistake| self.solver.is_reported(&mistake)) {
                first.add_other(self.report(found, &place));
            }
            if !goes_on {
                return;
            }
        }
    }

    fn next_other(
        &self,
        rest: &mut Searched<'_>,
        time: Duration,
    ) -> Result<Option<(Found, String)>, Error> {
        // Those that turn up meanwhile wait for the next call, or there might be no end.
        let count = lock(&self.solver.strays).len();
        for _ in 0..count {
            let stray = lock(&self.solver.strays).remove(0);
            let mistake = stray.mistake();
            if mistake.is_some_and(|mistake| self.solver.is_reported(&mistake)) {
                continue;
            }
            let alone = Stretch::of_one(&stray);
            if let (_, Some(found)) = self.judge(alone, &rest.plan, None, &mut rest.coverage)? {
                let found = self.unless_caused_by_the_first(found);
                return Ok(Some((found, "while shrinking".to_owned())));
            }
        }
        self.go_on(rest, Some(time))?;
        let place = place(&rest.coverage);
        Ok(rest.found.take().map(|found| (found, place)))
    }

    /// Runs the reference alone, and ends the process if that takes `limit`.
    pub fn try_reference(&self, case: &Case, limit: Duration) -> Result<(), Error> {
        self.watched(limit, || {
            let slot = self.solver.watchdog.new_slot();
            let _busy = slot.start(case.origin());
            let value = self.subject().make(&case.origin())?;
            slot.enter(Role::Reference);
            self.subject().expected(&*value);
            Ok(())
        })
    }

    /// Keeps the case and words the failure. `place` says when it came.
    pub fn report(&self, mut found: Found, place: &str) -> Failure<Case> {
        let kept = found.blamed_case();
        let kept = kept.and_then(|case| self.corpus.keep(self.subject(), case, found.kind));
        found.notes.extend(kept);
        let mistake = found.case.as_ref().and_then(Case::mistake);
        let replay = self.replay.as_deref();
        let failure = Failure::found(self.subject(), found, place, self.seed, replay);
        lock(&self.solver.reported).extend(mistake.map(|mistake| (mistake, failure.to_string())));
        failure
    }

    /// Cases that run at once may share a file, and only the caller's thread has its thread-locals.
    /// But a solver may also be wrong only once, as while it fills a table. So a pass on one thread
    /// counts only if several fail again.
    fn again_on_one_thread<'f>(
        &self,
        mut first: Searched<'f>,
        fixed: &'f [Case],
    ) -> Result<Searched<'f>, Error> {
        if first
            .case()
            .is_some_and(|case| self.fails_only_at_first(case))
        {
            return Ok(first);
        }
        let (started, budget) = (Instant::now(), self.settings.time_budget);
        for _ in (0..SECOND_CHANCES)
            .take_while(|&n| n == 0 || budget.is_none_or(|it| started.elapsed() < it))
        {
            let alone = self.on_threads(1, fixed)?;
            if alone.found.is_some() {
                return Ok(self.in_place_of(&first, alone));
            }
            let together = self.on_threads(self.settings.jobs, fixed)?;
            if together.may_be_due_to_threads() {
                return Ok(self.in_place_of(&first, alone));
            } else if together.found.is_some() {
                return Ok(together);
            }
        }
        let note = "it did not fail again, on one thread or on several; if its cases share a file or \
                    other state, give the check `jobs(1)`";
        first.coverage.notes.push(note.to_owned());
        Ok(first)
    }

    /// Whether a new thread, with nothing beside it, fails `case` and then passes it.
    fn fails_only_at_first(&self, case: &Case) -> bool {
        let fails = || self.solver.run_again(case, &|| ()).is_some();
        let twice = || engine::on_large_stack(|| fails() && !fails());
        thread::scope(|scope| scope.spawn(twice).join().unwrap_or(false))
    }

    /// The search that ran `alone`, with a note on the `first` if that ended otherwise.
    fn in_place_of<'f>(&self, first: &Searched<'_>, mut alone: Searched<'f>) -> Searched<'f> {
        if alone.kind() != first.kind() {
            let input = first.case().map(|case| self.subject().input(case));
            let input = input.map(|text| format!(" on {}", one_line(&shortened(&text, 200))));
            let note = format!(
                "a failure{} did not repeat alone, so the search started again on one thread; \
                 if cases share a file or other state, `jobs(1)` starts there",
                input.unwrap_or_default()
            );
            if alone.found.is_none() && self.settings.is_asserted {
                warn(&format!("{}: {note}", self.subject().name()));
            }
            alone.coverage.notes.push(note);
        }
        alone
    }

    fn on_threads<'f>(&self, jobs: usize, fixed: &'f [Case]) -> Result<Searched<'f>, Error> {
        let mut searched = Searched {
            agenda: Agenda::new(fixed, self.settings),
            plan: self.plan(jobs, fixed)?,
            coverage: Coverage {
                listed: (self.settings.exhaustive > 0).then_some(0),
                ..Coverage::default()
            },
            found: None,
        };
        take(&mut *lock(&self.solver.counts));
        take(&mut *lock(&self.solver.climb));
        take(&mut *lock(&self.solver.first_failure));
        take(&mut *lock(&self.solver.strays));
        self.go_on(&mut searched, self.settings.time_budget)?;
        let (agenda, coverage) = (&searched.agenda, &mut searched.coverage);
        coverage.is_all = agenda.has_listed_all();
        coverage.is_cut_short = !agenda.is_empty();
        coverage.highest_score = lock(&self.solver.climb).highest;
        coverage.counts = take(&mut *lock(&self.solver.counts));
        coverage.counts.rejected += agenda.rejected;
        Ok(searched)
    }

    /// Works through the agenda, up to a failure or to the end of the `time`.
    fn go_on(&self, searched: &mut Searched<'_>, time: Option<Duration>) -> Result<(), Error> {
        let (agenda, coverage) = (&mut searched.agenda, &mut searched.coverage);
        let (started, slot) = (Instant::now(), self.solver.watchdog.new_slot());
        let time_left = || Some(time?.saturating_sub(started.elapsed()));
        let found = loop {
            // Listing cases leaves at least half of the time for judging them.
            if let Err(defect) = agenda.list(self.subject(), &slot, time_left().map(|it| it / 2)) {
                break Some(Found::new(None, vec![defect.to_string()]));
            }
            let stretch = agenda.stretch(lock(&self.solver.climb).has_start());
            let unjudged = || lock(&self.solver.counts).unjudged;
            let unjudged_before = unjudged();
            let (judged, found) = match stretch.len() {
                0 => (0, None),
                _ => self.judge(stretch, &searched.plan, time_left(), coverage)?,
            };
            let (is_cut_short, done) = (judged < stretch.len(), stretch.split(judged));
            let rejected_in_climb = u64::from(stretch.is_climb) * (unjudged() - unjudged_before);
            agenda.cross_off(done);
            agenda.add_random(rejected_in_climb);
            coverage.judged += judged;
            coverage.climbed += done.climbed - rejected_in_climb;
            coverage.listed = coverage.listed.map(|listed| listed + done.listed);
            let is_late = is_cut_short || time_left() == Some(Duration::ZERO);
            if found.is_some() || is_late || agenda.is_empty() {
                break found;
            }
        };
        searched.found = found.map(|found| self.unless_caused_by_the_first(found));
        Ok(())
    }

    /// Starts the children, if there are to be any.
    fn plan(&self, jobs: usize, fixed: &[Case]) -> Result<Plan, Error> {
        let mut plan = Plan {
            jobs,
            shrink_time: Some(self.shrink_time),
            ..Plan::new(self.seed, 0)
        };
        if let Some(isolation) = self.solver.isolation {
            let threads = plan.threads()? as u64;
            let generated = self.settings.cases.saturating_add(self.settings.exhaustive);
            let wanted = threads.min(generated.saturating_add(fixed.len() as u64));
            plan.jobs = isolation.start_children(wanted as usize)?;
            plan.runaway_shrink_time = Some(isolation.limits().shrink_time());
        }
        Ok(plan)
    }

    /// One run of the engine. It gives the number of cases up to the failure, if there is one.
    fn judge(
        &self,
        stretch: Stretch<'_>,
        plan: &Plan,
        time: Option<Duration>,
        coverage: &mut Coverage,
    ) -> Result<(u64, Option<Found>), Error> {
        let isolation = self.solver.isolation;
        let run = |stretch: Stretch<'_>, time| {
            let cases = Cases {
                subject: self.subject(),
                watchdog: &self.solver.watchdog,
                stretch,
                climb: &self.solver.climb,
                is_sent_as_text: isolation.is_some(),
            };
            let plan = Plan {
                cases: Some(stretch.len()),
                time,
                // Each case of a climb depends on the score of the one before.
                jobs: if stretch.is_climb { 1 } else { plan.jobs },
                ..plan.clone()
            };
            engine::run(&cases, &&self.solver, &plan, &Progress::default())
        };
        let mut finding = run(stretch, time)?;
        let judged = finding.cases;
        if finding.verdict == Verdict::TimeLimit
            && isolation.is_some_and(|isolation| isolation.limits().become_patient())
            && let Some(first) = &finding.first_found
        {
            // The solver is slow, not stuck, and only trials as long as the limit can shrink that.
            let again = run(Stretch::of_one(&first.case), None).ok();
            finding = again
                .filter(|again| again.counterexample.is_some())
                .unwrap_or(finding);
        }
        let said = finding.notes.iter().map(|note| match *note {
            Note::ShrinkingRanOut => {
                "shrinking reached its bound on work or time, so a smaller input may exist".into()
            }
            Note::NotRepeated(index, verdict) => {
                Note::NotRepeated(coverage.judged + index, verdict).to_string()
            }
            _ => note.to_string(),
        });
        if finding.verdict == Verdict::Pass {
            coverage.notes.extend(said);
            return Ok((judged, None));
        }
        let case = finding.counterexample.map(|found| found.case);
        let mut found = Found::new(case, said.collect());
        if finding.verdict == Verdict::Flaky {
            found.call_flaky();
        }
        Ok((judged, Some(found)))
    }

    /// `found`, unless an earlier failure has left something behind that fails later runs.
    fn unless_caused_by_the_first(&self, found: Found) -> Found {
        let mistake = found.case.as_ref().and_then(Case::mistake);
        let first = lock(&self.solver.first_failure).clone();
        if self.solver.has_rejected() && first.as_ref().is_some_and(FirstFailure::is_poisoned) {
            let note = "a mutex was poisoned, though nothing had failed. `assume` does that, as it \
                        unwinds: call it before you lock the mutex";
            return Found::new(None, vec![note.to_owned()]);
        }
        // A child's failure is confirmed in a new process.
        if let Some(first) = first.filter(|_| self.solver.isolation.is_none())
            && !mistake.is_some_and(|mistake| mistake.is_like(&first.mistake))
            && let Some(now) = self.solver.run_again(&first.case, &|| ())
            && !now.is_like(&first.mistake)
        {
            let note = format!(
                "this is the first failure, and it may not be the smallest. Later runs fail in \
                 another way, as they do after a panic has poisoned a mutex: {} {}",
                now.verdict,
                now.detail.lines().next().unwrap_or_default()
            );
            let mut first = Found::new(Some(first.smallest), vec![note]);
            first.spoils_later_runs = true;
            return first;
        }
        found
    }

    /// Threads print into the test's own output, so the search's prints cannot be taken out of it.
    /// This puts those of the reported case last, under a line that says so.
    fn repeat_for_its_prints(&self, case: &Case) {
        if !self.settings.is_asserted || self.solver.isolation.is_some() {
            return;
        }
        let name = printable(self.subject().name());
        let heading =
            format!("\n{name}: anything that the solver prints on the reported case follows.");
        self.solver.run_again(case, &|| {
            println!("{heading}");
            // nextest shows the two streams apart.
            if std::env::var_os("NEXTEST").is_some() {
                eprintln!("{heading}");
            }
        });
    }

    fn watched<T>(&self, limit: Duration, work: impl FnOnce() -> T) -> T {
        // The watchdog makes a case again on its own thread, which has none of the test's thread-locals.
        let (sample, text_here) = (
            Origin::Seeded {
                seed: self.seed,
                number: 0,
            },
            OnceLock::new(),
        );
        let text = || self.subject().text_of(&sample);
        let report = |fatality| {
            let here = text_here.get().and_then(Option::as_deref);
            self.last_words(
                fatality,
                limit,
                here.is_none_or(|here| prints_as(here, text)),
            )
        };
        let work = || {
            if self.settings.jobs == 1 {
                let slot = self.solver.watchdog.new_slot();
                let _busy = slot.start(sample.clone());
                text_here.get_or_init(text);
            }
            work()
        };
        self.solver
            .watchdog
            .during(limit, &report, || engine::on_large_stack(work))
    }

    /// The report of a run that will not return, after that of any failure before it.
    fn last_words(&self, fatality: Fatality, limit: Duration, can_make_cases: bool) -> String {
        let (verdict, what) = fatality.describe(limit);
        let Fatality {
            origin,
            role,
            death,
        } = fatality;
        let mut found = if role == Role::Generator {
            Found::new(None, vec![format!("{role} {what}")])
        } else if !can_make_cases {
            let why =
                "its case cannot be shown, as the generator makes other cases on another thread";
            Found::new(None, vec![format!("{role} {what}; {why}")])
        } else {
            let (case, mut mistake) = (Case::from(origin.clone()), Mistake::new(verdict, what));
            mistake.culprit = role;
            case.fail(origin, mistake.into());
            Found::new(Some(case), Vec::new())
        };
        found.notes.push(match role {
            Role::Solver => "this ends the process. With a `timeout`, the check would run the \
                             solver in a child process, and shrink the case"
                .to_owned(),
            _ => "this ends the process".to_owned(),
        });
        if death.is_none() {
            let advice = "if it is only slow, or waits for another test's lock, raise GRIDCHECK_HANG_SECONDS";
            found.notes.push(advice.to_owned());
        }
        if !self.settings.stops_at_first && !lock(&self.solver.reported).is_empty() {
            found.notes.push(WENT_ON.to_owned());
        }
        let first = lock(&self.solver.first_failure).clone();
        let is_new = |first: &FirstFailure| !self.solver.is_reported(&first.mistake);
        if let Some(first) = first.filter(is_new) {
            self.report(Found::new(Some(first.smallest), Vec::new()), "first");
        }
        let reported = lock(&self.solver.reported).clone();
        let earlier = String::from_iter(reported.iter().map(|(_, text)| format!("{text}\n\n")));
        format!("{earlier}{}", self.report(found, "in this process"))
    }
}

fn place(coverage: &Coverage) -> String {
    format!("on case {}", grouped(coverage.judged))
}
