//! The scores that a check's cases give to `target`, and the cases that climb towards higher ones.

use super::case::Origin;
use super::subject::Subject;
use crate::choices::{AllRejected, Climber};
use crate::engine::{CodeDefect, Error, catch};

/// How many of the best random cases a climb may start from.
const MOST_STARTS: usize = 8;

#[derive(Default)]
pub(super) struct Climb {
    pub highest: Option<f64>,
    /// Scores with their cases' seeds and numbers, the best first.
    starts: Vec<(f64, (u64, u64))>,
    /// The score of the case that [`Self::next`] gave last.
    latest: Option<f64>,
    climber: Option<Climber>,
}

impl Climb {
    /// Hears of a case that has passed. Random ones may come in any order.
    pub fn hear(&mut self, origin: &Origin, score: f64) {
        self.highest = Some(self.highest.map_or(score, |highest| highest.max(score)));
        let &Origin::Seeded { seed, number } = origin else {
            self.latest = Some(score);
            return;
        };
        let is_before = |&(other, (_, earlier)): &(f64, (u64, u64))| {
            other > score || (other == score && earlier < number)
        };
        let at = self.starts.partition_point(is_before);
        self.starts.insert(at, (score, (seed, number)));
        self.starts.truncate(MOST_STARTS);
    }

    pub fn has_start(&self) -> bool {
        !self.starts.is_empty()
    }

    /// The next of so many `cases`. The one before must have been judged.
    pub fn next(&mut self, subject: &dyn Subject, seed: u64, cases: u64) -> Result<Origin, Error> {
        let starts = self.starts.iter().map(|&(_, start)| start);
        let climber = self
            .climber
            .get_or_insert_with(|| Climber::new(seed, cases, starts));
        let score = self.latest.take();
        let draws = catch(|| climber.next(score, &|choices| drop(subject.generate(choices))));
        let draws = draws.map_err(|panic| Error::problem(CodeDefect::GeneratorPanicked(panic)))?;
        Ok(Origin::Draws(
            draws.ok_or_else(|| Error::problem(AllRejected))?.into(),
        ))
    }
}
