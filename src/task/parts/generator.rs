//! Makes cases.

use super::{Part, PassedOver};
use crate::engine::{Error, Recorded};
use crate::runner::Worker;

/// Where the draws of a recorded case come from.
#[derive(Clone, Copy)]
pub(crate) enum Draws<'a> {
    Usual,
    Ventured,
    Given(&'a [u64]),
}

pub(crate) trait Generator: Part {
    /// Its name for `gen --family`.
    fn family(&self) -> &str {
        self.title()
    }

    fn generate(&self, worker: &mut Worker, seed: u64, number: u64) -> Result<String, Error>;

    /// Whether it has cases for [`Self::venture`].
    fn ventures(&self) -> bool {
        false
    }

    /// A bolder case for the same place, which may be invalid or too large for the reference.
    /// `None` when it has no more, after those that were `passed` over.
    fn venture(
        &self,
        _: &mut Worker,
        _seed: u64,
        _number: u64,
        _passed: PassedOver,
    ) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// See [`Task::aim_at`](crate::task::Task::aim_at).
    fn aim_at(&self, _source: &str) {}

    /// Where that case comes from, to follow "the case of".
    fn origin(&self, _seed: u64, _number: u64) -> String {
        self.title().to_owned()
    }

    /// The case with its draws. `None` if that does not work.
    fn record(
        &self,
        _: &mut Worker,
        _seed: u64,
        _number: u64,
        _draws: Draws<'_>,
    ) -> Result<Option<Recorded<String>>, Error> {
        Ok(None)
    }

    /// Tries a few seeds, and gives a note if the seed is not what decides the case.
    fn probe(&self) -> Result<Option<String>, Error> {
        Ok(None)
    }
}
