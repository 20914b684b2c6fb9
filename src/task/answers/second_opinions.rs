//! Solutions that are said to be right. One gives the answers, and others bear it out before a new
//! case is held against a solution.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Reference, RightSolution};
use crate::engine::Error;
use crate::runner::{Start, Worker};
use crate::task::checker::{Checker, CheckerWorker, Interactor};
use crate::task::program::{OwnBuilder, WorkerPool};
use crate::task::{Fixed, Occasion, PartDefect, Role, Title};

const MOST_OPINIONS: usize = 2;
/// A right solution shows on the smallest few stored answers that it works here.
const TRIAL_CASES: usize = 5;

/// What a solution must get through before it gives answers.
pub(in crate::task) struct Vetting {
    pub builder: OwnBuilder,
    pub keeps_spacing: bool,
    /// Whether it may solve only a part of the problem, so that it takes all the stored answers.
    pub may_be_partial: bool,
    pub fixed: Arc<Fixed>,
    pub checker: Arc<dyn Checker>,
    pub interactor: Option<Arc<Interactor>>,
}

impl Vetting {
    pub fn build(&self, source: &Path) -> Result<RightSolution, Error> {
        let solution = RightSolution {
            own: self
                .builder
                .build_packaged(Role::AcceptedSubmission, source)?,
            keeps_spacing: self.keeps_spacing,
            interactor: self.interactor.clone(),
        };
        let (worker, checking) = (&mut Worker::default(), &mut CheckerWorker::default());
        let most = match self.may_be_partial {
            true => usize::MAX,
            false => TRIAL_CASES,
        };
        for (input, stored) in self.fixed.answered().take(most) {
            let file = || stored.origin.clone();
            let answer =
                solution.answer(worker, input, Start::Warm, &|| Occasion::InputOf(file()))?;
            if self
                .checker
                .rejects(checking, [input, &answer, &stored.text])?
            {
                return Err(PartDefect::Disagrees(solution.title(), file()).into());
            }
            if !matches!(
                self.checker.rejects(checking, [input, &answer, &answer]),
                Ok(false)
            ) {
                return Err(PartDefect::CannotStandIn(solution.title(), file()).into());
            }
        }
        Ok(solution)
    }
}

/// They are built only when a solution is about to be blamed.
pub(in crate::task) struct SecondOpinions {
    vetting: Vetting,
    sources: Vec<PathBuf>,
    built: OnceLock<Vec<RightSolution>>,
}

impl SecondOpinions {
    pub fn new(vetting: Vetting, sources: Vec<PathBuf>) -> Self {
        Self {
            vetting,
            sources,
            built: OnceLock::new(),
        }
    }

    /// The first that fails on `input` too, within `time`. Then it may break a rule that the validator
    /// does not know, or the reference may be the one that is wrong. The solution whose source is
    /// `hunted` speaks for itself only if there is no other.
    pub fn dissenter(
        &self,
        (workers, checking): (&mut WorkerPool, &mut CheckerWorker),
        [input, expected]: [&str; 2],
        hunted: &str,
        time: Duration,
    ) -> Result<Option<Title>, Error> {
        let all = self.built.get_or_init(|| {
            let built = self.sources.iter().map(|it| self.vetting.build(it));
            built.flatten().take(MOST_OPINIONS + 1).collect()
        });
        let is_other = |it: &RightSolution| all.len() == 1 || it.own.program.source() != hunted;
        let others = all.iter().enumerate().filter(|(_, it)| is_other(it));
        for (number, other) in others.take(MOST_OPINIONS) {
            let answer =
                other.answer_within(workers.nth(number), input, time, &|| Occasion::Nothing);
            let differs = answer.and_then(|answer| match answer {
                Some(answer) => self
                    .vetting
                    .checker
                    .rejects(checking, [input, &answer, expected]),
                None => Ok(false),
            });
            match differs {
                Ok(false) => {}
                Ok(true) | Err(Error::Problem(_)) => return Ok(Some(other.title())),
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }
}
