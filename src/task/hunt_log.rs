//! What one hunt tells its task, and what the task sees during it.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

use super::{Case, Extent, Facts, Note, PartDefect, SpacingDifference, StandIn, Title};
use crate::engine::{Error, lock};
use crate::text::steady_hash;

#[derive(Default)]
pub(crate) struct HuntLog {
    /// That of the hunted solution.
    pub(super) source: String,
    /// Whether a variation on which the reference crashes is an error. If not, it is passed over.
    pub(super) examines_reference: bool,
    excuses_uncertain: AtomicBool,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    /// The hashes of the inputs that were not put to the reference.
    unasked: HashSet<u64>,
    /// Those of the inputs that were judged, and whether an answer was compared.
    judged: HashMap<u64, bool>,
    compared: Tally,
    uncompared: Tally,
    has_output: bool,
    /// Whether an output that was to be judged alone could not be.
    has_lacked_answer: bool,
    /// The least is kept, so that it is the same whichever thread meets them.
    spacing: Option<SpacingDifference>,
    crashed_reference: Option<Title>,
}

#[derive(Default)]
struct Tally {
    cases: u64,
    largest: Option<Case>,
}

impl HuntLog {
    pub fn new(source: &str, examines_reference: bool) -> Self {
        Self {
            source: source.to_owned(),
            examines_reference,
            ..Self::default()
        }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        lock(&self.seen)
    }

    /// For this hunt only, as the next may need the answer.
    pub(super) fn give_up_on(&self, input: &str) {
        let hash = steady_hash(input);
        self.seen().unasked.insert(hash);
    }

    pub(super) fn gave_up_on(&self, input: &str) -> bool {
        let has_any = !self.seen().unasked.is_empty();
        has_any && {
            let hash = steady_hash(input);
            self.seen().unasked.contains(&hash)
        }
    }

    pub(super) fn saw_answer(&self, answer: &str) {
        self.seen().has_output |= !answer.is_empty();
    }

    pub(super) fn lacked_answer(&self) {
        self.seen().has_lacked_answer = true;
    }

    pub fn has_lacked_answer(&self) -> bool {
        self.seen().has_lacked_answer
    }

    pub fn has_seen_output(&self) -> bool {
        self.seen().has_output
    }

    /// Whether an answer to `case` has been judged, and not only the limits.
    pub fn has_compared(&self, case: &Case) -> bool {
        let hash = case.as_text().map(steady_hash);
        hash.is_some_and(|hash| self.seen().judged.get(&hash) == Some(&true))
    }

    pub(super) fn let_pass(&self, difference: SpacingDifference) {
        let least = &mut self.seen().spacing;
        *least = least.take().into_iter().chain([difference]).min();
    }

    pub(super) fn saw_crash_of(&self, reference: Title) {
        self.seen().crashed_reference = Some(reference);
    }

    /// Whether a failure that may be no fault of the solution is passed over, so that only a certain failure is seen.
    pub fn excuse_uncertain(&self, excuses: bool) {
        self.excuses_uncertain.store(excuses, Ordering::Relaxed);
    }

    pub(super) fn excuses_uncertain(&self) -> bool {
        self.excuses_uncertain.load(Ordering::Relaxed)
    }

    pub fn has_uncompared(&self) -> bool {
        self.seen().uncompared.cases > 0
    }

    /// Whether there were cases beyond the `fixed` ones, and none of them had an answer.
    pub fn has_compared_no_new_case(&self, fixed: &[Case]) -> bool {
        let fixed: HashSet<u64> = fixed
            .iter()
            .filter_map(Case::as_text)
            .map(steady_hash)
            .collect();
        let seen = self.seen();
        let new = || seen.judged.iter().filter(|(hash, _)| !fixed.contains(hash));
        new().next().is_some() && new().all(|(_, is_compared)| !is_compared)
    }

    /// Counts a case that is kept as text, unless it was judged before.
    pub fn count(&self, case: &Case, is_compared: bool) {
        let (hash, mut seen) = (steady_hash(case.text()), self.seen());
        let is_new = seen.judged.insert(hash, is_compared).is_none();
        let tally = match (is_new, is_compared) {
            (false, _) => return,
            (true, true) => &mut seen.compared,
            (true, false) => &mut seen.uncompared,
        };
        tally.cases += 1;
        let is_larger = |known: &Case| case.text().len() > known.text().len();
        if tally.largest.as_ref().is_none_or(is_larger) {
            tally.largest = Some(case.clone());
        }
    }

    /// How many different cases were judged. `None` if the task keeps no count.
    pub fn distinct_cases(&self) -> Option<u64> {
        Some(self.seen().judged.len() as u64).filter(|&count| count > 0)
    }

    /// Looks back on cases that all passed. Gives notes, or an error if a pass would mean nothing.
    pub fn review(&self, facts: &Facts) -> Result<Vec<Note>, Error> {
        let (seen, reference) = (self.seen(), facts.reference.clone());
        if !seen.judged.is_empty() && !seen.has_output && facts.interactor.is_none() {
            return Err(PartDefect::NothingPrinted(reference).into());
        }
        let is_uncompared = seen.compared.cases == 0 && seen.uncompared.cases > 0;
        if let Some(reference) = reference.filter(|_| is_uncompared) {
            return Err(PartDefect::NothingCompared(reference).into());
        }
        let spacing = seen.spacing.clone().map(Note::Spacing);
        let crashed = seen.crashed_reference.clone().map(Note::ReferenceCrashed);
        Ok(spacing.into_iter().chain(crashed).collect())
    }

    /// How far answers were compared, unless all were and the cases are the problem's own.
    pub fn reach(&self, facts: &Facts, stand_in: Option<StandIn>) -> Option<Note> {
        let extent = |Tally { cases, largest }: &Tally| {
            let input = largest.as_ref()?.text();
            let sizes = facts.statement.as_ref().map(|it| it.sizes_in(input));
            Some(Extent {
                cases: *cases,
                bytes: input.len(),
                sizes: sizes.unwrap_or_default(),
            })
        };
        let seen = self.seen();
        let (compared, uncompared) = (extent(&seen.compared), extent(&seen.uncompared));
        let is_news = uncompared.is_some()
            || compared.is_some() && (facts.shapes.is_some() || stand_in == Some(StandIn::Checker));
        is_news.then_some(Note::Reach {
            compared,
            uncompared,
            has_reference: facts.reference.is_some(),
            stand_in,
        })
    }
}
