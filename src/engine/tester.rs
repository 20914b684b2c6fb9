//! Judges one case at a time.

use super::{Candidate, Counterexample, Error, Mode, Oracle, Outcome, Response, Streak, Verdict};
use crate::Situations;

/// An oracle and a candidate with one worker each: all that a thread needs to judge cases.
pub(crate) struct Tester<'a, O: Oracle + ?Sized, C: Candidate<O>> {
    pub oracle: &'a O,
    pub candidate: &'a C,
    pub oracle_worker: O::Worker,
    candidate_worker: C::Worker,
    /// What the last case reached.
    pub reached: Situations,
}

impl<'a, O: Oracle + ?Sized, C: Candidate<O>> Tester<'a, O, C> {
    pub fn new(oracle: &'a O, candidate: &'a C) -> Result<Self, Error> {
        Ok(Self {
            oracle,
            candidate,
            oracle_worker: oracle.worker()?,
            candidate_worker: candidate.worker()?,
            reached: Situations::default(),
        })
    }

    pub fn case_at(&mut self, seed: u64, index: u64) -> Result<O::Case, Error> {
        self.oracle.case_at(&mut self.oracle_worker, seed, index)
    }

    /// Judges at least the next case of `streak`, and moves it on past those that pass. A failure or
    /// an error is of the case at which it then stands.
    pub fn judge_streak(
        &mut self,
        streak: &mut Streak<'_>,
    ) -> Result<Option<Counterexample<O::Case>>, Error> {
        let (oracle, first) = (self.oracle, streak.next);
        let found = match self
            .candidate
            .run_streak(&mut self.candidate_worker, oracle, streak)?
        {
            Some((case, run)) => {
                let worker = &mut self.oracle_worker;
                let expected = oracle.expected(worker, &case, Mode::Search, &mut self.reached)?;
                judge(oracle, worker, &case, expected, run)?
            }
            None if streak.next > first => return Ok(None),
            None => {
                let case = self.case_at(streak.seed, first)?;
                self.judge(&case, Mode::Search)?
            }
        };
        streak.next += u64::from(found.is_none());
        Ok(found)
    }

    /// Judges a valid trial of shrinking a failure that has the `wanted` verdict.
    pub fn probe(
        &mut self,
        trial: &O::Case,
        wanted: Verdict,
    ) -> Result<Option<Counterexample<O::Case>>, Error> {
        match wanted {
            // Any trial may hang. Only when hangs are wanted does a short limit decide anything.
            Verdict::TimeLimit => self.judge(trial, Mode::ProbeHang),
            Verdict::WrongAnswer if !self.oracle.can_answer(&mut self.oracle_worker, trial)? => {
                Ok(None)
            }
            _ => self.judge(trial, Mode::Probe),
        }
    }

    /// `None` if the candidate is right on `case`.
    #[inline]
    pub fn judge(
        &mut self,
        case: &O::Case,
        mode: Mode,
    ) -> Result<Option<Counterexample<O::Case>>, Error> {
        let oracle = self.oracle;
        self.reached.drain().for_each(drop);
        let expected = oracle.expected(&mut self.oracle_worker, case, mode, &mut self.reached)?;
        let run = self.candidate.run(&mut self.candidate_worker, case, mode)?;
        if expected.is_none() {
            oracle.review_unanswered(&mut self.oracle_worker, &run.outcome)?;
        }
        judge(oracle, &mut self.oracle_worker, case, expected, run)
    }
}

/// The verdict on one run of a candidate: `None` if it is right, or if nothing can judge its
/// answer. Every verdict that blames a candidate starts here.
#[inline]
pub(crate) fn judge<O: Oracle + ?Sized>(
    oracle: &O,
    worker: &mut O::Worker,
    case: &O::Case,
    expected: Option<O::Answer>,
    run: Response<O::Answer>,
) -> Result<Option<Counterexample<O::Case>>, Error> {
    let (verdict, actual, crash) = match run.outcome {
        Outcome::Answer(answer) => {
            let is_accepted = match &expected {
                Some(expected) => oracle.accepts(worker, case, expected, &answer)?,
                None => oracle.accepts_alone(worker, case, &answer)?,
            };
            if is_accepted {
                return Ok(None);
            }
            (
                Verdict::WrongAnswer,
                Some(oracle.print_answer(&answer)),
                None,
            )
        }
        Outcome::Malformed(text) => (Verdict::WrongAnswer, Some(text), None),
        Outcome::Crash(crash) => (Verdict::RuntimeError, None, Some(crash)),
        Outcome::TimeLimit => (Verdict::TimeLimit, None, None),
        Outcome::MemoryLimit => (Verdict::MemoryLimit, None, None),
        Outcome::OutputLimit => (Verdict::OutputLimit, None, None),
    };
    let expected = expected.map(|expected| oracle.print_answer(&expected));
    let found = Counterexample {
        case: case.clone(),
        verdict,
        crash,
        input: oracle.print(case),
        expected: expected.unwrap_or_default(),
        actual: actual.unwrap_or_default(),
        detail: run.detail,
        dialogue: run.dialogue,
    };
    Ok((!oracle.excuses(worker, &found)?).then_some(found))
}
