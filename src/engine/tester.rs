//! Judges one case at a time.

use super::{Candidate, Counterexample, Error, Mode, Oracle, Outcome, Verdict};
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
        let (mut actual, mut crash_kind) = (String::new(), String::new());
        let verdict = match run.outcome {
            Outcome::Answer(answer) => {
                let Some(expected) = &expected else {
                    return Ok(None);
                };
                if oracle.accepts(&mut self.oracle_worker, case, expected, &answer)? {
                    return Ok(None);
                }
                actual = oracle.print_answer(&answer);
                Verdict::WrongAnswer
            }
            Outcome::Malformed(text) => {
                actual = text;
                Verdict::WrongAnswer
            }
            Outcome::Crash { kind } => {
                crash_kind = kind;
                Verdict::RuntimeError
            }
            Outcome::TimeLimit => Verdict::TimeLimit,
            Outcome::MemoryLimit => Verdict::MemoryLimit,
            Outcome::OutputLimit => Verdict::OutputLimit,
        };
        let expected = expected.map(|expected| oracle.print_answer(&expected));
        let (input, expected) = (oracle.print(case), expected.unwrap_or_default());
        Ok(Some(Counterexample {
            case: case.clone(),
            verdict,
            crash_kind,
            input,
            expected,
            actual,
            detail: run.detail,
        }))
    }
}
