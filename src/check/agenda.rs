//! The cases that a search has yet to try, in order: the fixed ones, the listed ones, some random
//! ones, a climb if any of those had a score, and then the other random ones.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::case::{Case, Origin};
use super::settings::Settings;
use super::subject::Subject;
use super::watchdog::Slot;
use crate::choices::Combinations;
use crate::engine::{CodeDefect, catch};

/// Combinations of draws are listed and judged so many at a time, so any budget fits in memory.
const MOST_LISTED: usize = 4_096;
/// A tenth of the cases come before a climb, but within these bounds.
const OPENING: (u64, u64) = (32, 1_000);

pub(super) struct Agenda<'a> {
    fixed: &'a [Case],
    listed: Vec<Origin>,
    combinations: Combinations,
    /// How many more combinations may be tried, and how many have made no case.
    unlisted: u64,
    pub rejected: u64,
    /// The number of the next random case, and that of the first after the opening.
    number: u64,
    opening_end: u64,
    /// How many more cases there are to generate, and how many of them may climb.
    left: u64,
    climb_left: u64,
}

/// The cases of one run of the engine.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    pub fixed: &'a [Case],
    pub listed: &'a [Origin],
    /// How many follow those. They are the random ones from `first_number` on, unless they climb.
    pub generated: u64,
    pub first_number: u64,
    pub is_climb: bool,
}

impl<'a> Stretch<'a> {
    pub fn of_one(case: &'a Case) -> Self {
        Self {
            fixed: std::slice::from_ref(case),
            listed: &[],
            generated: 0,
            first_number: 0,
            is_climb: false,
        }
    }

    pub fn len(&self) -> u64 {
        self.generated
            .saturating_add((self.fixed.len() + self.listed.len()) as u64)
    }

    /// How many of its first `cases` are fixed, listed and generated.
    pub fn split(&self, cases: u64) -> Done {
        let fixed = cases.min(self.fixed.len() as u64);
        let listed = (cases - fixed).min(self.listed.len() as u64);
        let generated = cases - fixed - listed;
        let climbed = if self.is_climb { generated } else { 0 };
        Done {
            fixed,
            listed,
            random: generated - climbed,
            climbed,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Done {
    fixed: u64,
    pub listed: u64,
    random: u64,
    pub climbed: u64,
}

impl<'a> Agenda<'a> {
    pub fn new(fixed: &'a [Case], settings: &Settings) -> Self {
        Self {
            fixed,
            listed: Vec::new(),
            combinations: Combinations::new(),
            unlisted: settings.exhaustive,
            rejected: 0,
            number: 0,
            opening_end: (settings.cases / 10).clamp(OPENING.0, OPENING.1),
            left: settings.cases,
            climb_left: settings.cases / 5 * 4,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.fixed.is_empty() && self.listed.is_empty() && self.unlisted == 0 && self.left == 0
    }

    /// Whether the generator makes no other cases than those that have been listed.
    pub fn has_listed_all(&self) -> bool {
        self.combinations.was_all()
    }

    /// Leaves at most so many `cases` beyond the fixed ones.
    pub fn shorten(&mut self, cases: usize) {
        self.listed.truncate(cases);
        self.unlisted = self.unlisted.min((cases - self.listed.len()) as u64);
        self.left = self
            .left
            .min((cases - self.listed.len()) as u64 - self.unlisted);
    }

    /// Lists the next few combinations that make a case. At least one is tried, however short the `time`.
    pub fn list(
        &mut self,
        subject: &dyn Subject,
        slot: &Slot,
        time: Option<Duration>,
    ) -> Result<(), CodeDefect> {
        let started = Instant::now();
        while self.unlisted > 0 && self.listed.len() < MOST_LISTED {
            self.unlisted -= 1;
            let _busy = slot.start(Origin::Draws(Arc::default()));
            let next = catch(|| self.combinations.next(|choices| subject.generate(choices)));
            match next.map_err(CodeDefect::GeneratorPanicked)? {
                Some(Ok((_, draws))) => self.listed.push(Origin::Draws(draws.values().into())),
                Some(Err(_)) => self.rejected += 1,
                None => self.unlisted = 0,
            }
            if time.is_some_and(|time| started.elapsed() >= time) {
                break;
            }
        }
        if self.has_listed_all() {
            (self.unlisted, self.left) = (0, 0);
        }
        Ok(())
    }

    /// What is to be judged next. It is empty if no combination of late has made a case.
    pub fn stretch(&self, can_climb: bool) -> Stretch<'_> {
        let opening = self.opening_end.saturating_sub(self.number);
        // Which later cases have been scored by the time of a failure depends on the threads.
        let is_climb = self.number == self.opening_end && can_climb && self.climb_left > 0;
        let generated = match (self.unlisted, opening) {
            (1.., _) => 0,
            (0, 1..) => opening,
            (0, 0) if is_climb => self.climb_left,
            (0, 0) => self.left,
        };
        Stretch {
            fixed: self.fixed,
            listed: &self.listed,
            generated: generated.min(self.left),
            first_number: self.number,
            is_climb,
        }
    }

    /// Makes up for so many `cases` that have been crossed off but not judged.
    pub fn add_random(&mut self, cases: u64) {
        self.left += cases;
    }

    pub fn cross_off(&mut self, done: Done) {
        self.fixed = &self.fixed[done.fixed as usize..];
        self.listed.drain(..done.listed as usize);
        self.number += done.random;
        self.left -= done.random + done.climbed;
        self.climb_left -= done.climbed;
    }
}
