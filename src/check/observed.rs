//! What was tried: the labels that cases reach, their scores, and the cases that `assume` rejects.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

pub(super) type Label = Cow<'static, str>;

/// Of one case.
#[derive(Default)]
pub(super) struct Observed {
    pub labels: Vec<Label>,
    pub score: Option<f64>,
    /// How many tries `assume` gave up on the way to the case.
    pub rejected: u64,
}

/// Of the cases of a search that did not fail.
#[derive(Default)]
pub(super) struct Counts {
    pub labels: BTreeMap<Label, u64>,
    pub rejected: u64,
    /// The rejected ones that no other case has replaced. The engine takes them for right.
    pub unjudged: u64,
}

impl Counts {
    #[inline]
    pub fn add_judged(&mut self, observed: Observed) {
        self.rejected += observed.rejected;
        for label in observed.labels {
            *self.labels.entry(label).or_default() += 1;
        }
    }

    pub fn add_unjudged(&mut self) {
        self.rejected += 1;
        self.unjudged += 1;
    }

    pub fn absorb(&mut self, other: Self) {
        self.rejected += other.rejected;
        self.unjudged += other.unjudged;
        for (label, count) in other.labels {
            *self.labels.entry(label).or_default() += count;
        }
    }
}

thread_local! {
    /// `None` outside a case.
    static OBSERVED: RefCell<Option<Observed>> = const { RefCell::new(None) };
    /// It spares most cases a look at `OBSERVED`.
    static MAY_HAVE_CHANGED: Cell<bool> = const { Cell::new(false) };
}

/// Notes that the case in hand reached `label`. A pass lists how many cases reached each label, and
/// [`require`](crate::Comparison::require) fails a check in which none did.
///
/// Call it from a generator, a reference, a solver or a property, on the thread that the check
/// calls it on. A case counts once for each label. Anywhere else it does nothing.
///
/// ```
/// gridcheck::property("halve", |c| c.number(0..=999_u32))
///     .require("odd")
///     .assert(|number| {
///         gridcheck::observe(if number % 2 == 1 { "odd" } else { "even" });
///         number / 2 * 2 <= *number
///     });
/// ```
pub fn observe(label: &str) {
    mark(label, || label.to_owned().into());
}

/// Gives the case in hand a score. The search then seeks cases with higher scores, by changing the
/// best so far, and so finds failures that need many things at once.
///
/// Call it from a generator, a reference, a solver or a property, on the thread that the check calls
/// it on. Of several scores of one case the highest counts, and NaN is no score. Anywhere else, and
/// in a fuzz target, it does nothing. A seed still repeats the search, on any number of threads.
///
/// ```
/// // A fair coin all but never shows 90 heads in 100 throws.
/// let check = gridcheck::property("heads", |c| c.list(100..=100, |c| c.chance(1, 2)));
/// let failure = check.without_corpus().run(|throws| {
///     let heads = throws.iter().filter(|&&is_head| is_head).count();
///     gridcheck::target(heads as f64);
///     heads < 90
/// });
/// assert!(failure.is_err());
/// ```
pub fn target(score: f64) {
    if !score.is_nan() {
        update(|observed| observed.score = Some(observed.score.map_or(score, |it| it.max(score))));
    }
}

/// [`observe`], for a label that need not be copied.
pub(super) fn observe_static(label: &'static str) {
    mark(label, || label.into());
}

fn mark(label: &str, owned: impl FnOnce() -> Label) {
    update(|observed| {
        if !observed.labels.iter().any(|known| known == label) {
            observed.labels.push(owned());
        }
    });
}

/// Counts a try that was given up, and forgets what it has observed.
#[cold]
pub(super) fn reject_try() {
    update(|observed| {
        *observed = Observed {
            rejected: observed.rejected + 1,
            ..Observed::default()
        }
    });
}

/// What the case in hand has observed, if anything. The next case starts afresh.
#[inline(always)]
pub(super) fn take() -> Option<Observed> {
    if !MAY_HAVE_CHANGED.get() {
        return None;
    }
    MAY_HAVE_CHANGED.set(false);
    OBSERVED.replace(Some(Observed::default()))
}

fn update(change: impl FnOnce(&mut Observed)) {
    MAY_HAVE_CHANGED.set(true);
    // A thread that is ending may have lost its thread-locals.
    let _ = OBSERVED.try_with(|observed| observed.borrow_mut().as_mut().map(change));
}

/// Runs one case.
#[inline]
pub(super) fn during<T>(work: impl FnOnce() -> T) -> (T, Observed) {
    let outer = OBSERVED.replace(Some(Observed::default()));
    let done = work();
    MAY_HAVE_CHANGED.set(true);
    (done, OBSERVED.replace(outer).unwrap_or_default())
}
