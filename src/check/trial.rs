//! One run of the user's code on one case: whose turn it is, and what went wrong.

use std::any::type_name;
use std::cell::Cell;
use std::fmt::{self, Debug};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Instant;

use super::likeness::{is_of_standard_types, same_value};
use super::observed::observe_static;
use crate::choices::{Rejected, unless_rejected};
use crate::engine::{Mode, Panic, Verdict, catch, catch_traced, is_catching};

/// Rejects the case in hand unless `holds`, from inside a property, a reference or a solver.
///
/// It is [`Choices::assume`](crate::Choices::assume) for code that has no `Choices`: the case is not
/// judged, and a random one is replaced by another. It works by unwinding, so call it before you lock
/// a mutex.
///
/// ```
/// gridcheck::property("divide", |c| (c.number(0..=99), c.number(0..=9))).assert(|&(a, b)| {
///     gridcheck::assume(b != 0);
///     a / b * b + a % b == a
/// });
/// ```
///
/// # Panics
/// If `holds` is false and no check is running on this thread.
#[track_caller]
pub fn assume(holds: bool) {
    if !holds {
        // rayon hands what unwinds in a `par_iter` to its caller.
        let may_be_in_check = is_catching() || rayon_core::current_thread_index().is_some();
        assert!(may_be_in_check, "`assume` rejects a case outside a check");
        Rejected::Assumption.raise();
    }
}

/// What a property or an invariant may return: `()`, `bool`, or a `Result` of those whose error is
/// `Debug`. `false` and `Err` fail.
pub trait Holds: Debug {
    #[doc(hidden)]
    fn holds(&self) -> bool {
        true
    }
}

impl Holds for () {}

impl Holds for bool {
    fn holds(&self) -> bool {
        *self
    }
}

impl<T: Holds, E: Debug> Holds for Result<T, E> {
    fn holds(&self) -> bool {
        self.as_ref().is_ok_and(T::holds)
    }
}

// A closure that always panics returns `!`, which stable Rust can name only as a function's output.
impl Holds for <fn() -> ! as Function>::Output {}

#[doc(hidden)]
pub trait Function {
    type Output;
}

impl<T> Function for fn() -> T {
    type Output = T;
}

/// Whose code is running. Only the solver's can get a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Generator,
    Reference,
    Solver,
    Checker,
}

impl Role {
    /// In the order of their numbers.
    pub const ALL: [Self; 4] = [
        Self::Generator,
        Self::Reference,
        Self::Solver,
        Self::Checker,
    ];
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Generator => "the generator",
            Self::Reference => "the reference",
            Self::Solver => "the solver",
            Self::Checker => "the comparison of the answers",
        })
    }
}

/// How one run failed.
pub(super) struct Mistake {
    pub verdict: Verdict,
    pub culprit: Role,
    /// What tells one crash from another: a panic's place, or how a process ended.
    pub place: String,
    /// The expected and the actual answer, where they differ.
    pub answers: Option<[String; 2]>,
    pub detail: String,
    /// The number of the step that failed, or 0.
    pub step: usize,
    pub time: Instant,
}

impl Mistake {
    pub fn new(verdict: Verdict, detail: String) -> Box<Self> {
        Box::new(Self {
            verdict,
            culprit: Role::Solver,
            place: String::new(),
            answers: None,
            detail,
            step: 0,
            time: Instant::now(),
        })
    }

    pub fn wrong_answer(answers: [String; 2]) -> Box<Self> {
        let mut mistake = Self::new(Verdict::WrongAnswer, String::new());
        mistake.answers = Some(answers);
        mistake
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.verdict, self.culprit, &self.place) == (other.verdict, other.culprit, &other.place)
    }
}

pub(super) type Judgement<T = ()> = Result<T, Box<Mistake>>;

/// Judges what a property or an invariant, which `what` names, has returned.
pub(super) fn must_hold(what: &str, returned: &dyn Holds) -> Judgement {
    if returned.holds() {
        return Ok(());
    }
    let detail = format!("{what} returned {returned:?}");
    Err(Mistake::new(Verdict::WrongAnswer, detail))
}

#[inline]
pub(super) fn must_equal<A: PartialEq + Debug>(expected: &A, actual: &A) -> Judgement {
    if expected == actual {
        return Ok(());
    }
    unequal(expected, actual, holds_nan(expected), type_name::<A>())
}

#[expect(clippy::eq_op, reason = "only a NaN differs from itself")]
pub(super) fn holds_nan<A: PartialEq>(answer: &A) -> bool {
    answer != answer
}

/// Judges two answers of the type `type_name` that are not equal, which answers with a NaN never are.
pub(super) fn unequal(
    expected: &dyn Debug,
    actual: &dyn Debug,
    holds_nan: bool,
    type_name: &str,
) -> Judgement {
    let [expected, actual] = [expected, actual].map(|answer| format!("{answer:?}"));
    if !holds_nan || !same_value(&expected, &actual) {
        return Err(Mistake::wrong_answer([expected, actual]));
    }
    if is_of_standard_types(type_name) {
        observe_static("both answers hold a NaN and print alike, which counts as equal");
        return Ok(());
    }
    let detail = format!(
        "cannot tell whether they agree: both print as {expected}, but a value with a NaN is not \
         equal to itself, and `Debug` may hide a field of `{type_name}`. Answer with a tuple \
         of the fields or, with `compare`, judge them in `accepts`"
    );
    let mut undecided = Mistake::new(Verdict::ProblemError, detail);
    undecided.culprit = Role::Checker;
    Err(undecided)
}

/// Whose turn it is on one thread, if anyone's. Other threads may look.
pub(super) struct Floor(AtomicU8);

impl Floor {
    const EMPTY: u8 = u8::MAX;

    pub fn new() -> Self {
        Self(AtomicU8::new(Self::EMPTY))
    }

    #[inline(always)]
    pub fn give_to(&self, role: Role) {
        self.0.store(role as u8, Ordering::Release);
    }

    pub fn clear(&self) {
        self.0.store(Self::EMPTY, Ordering::Release);
    }

    pub fn holder(&self) -> Option<Role> {
        Role::ALL
            .get(usize::from(self.0.load(Ordering::Acquire)))
            .copied()
    }
}

/// A run in progress. A panic is the fault of the role that was entered last.
pub(super) struct Trial<'a> {
    floor: &'a Floor,
    /// The number of the step in hand, or 0.
    pub step: Cell<usize>,
    announce: Option<&'a dyn Fn(Role)>,
}

impl<'a> Trial<'a> {
    #[inline]
    pub fn on(floor: &'a Floor) -> Self {
        Self {
            floor,
            step: Cell::new(0),
            announce: None,
        }
    }

    #[inline(always)]
    pub fn enter(&self, role: Role) {
        self.floor.give_to(role);
        if let Some(announce) = self.announce {
            announce(role);
        }
    }

    pub fn role(&self) -> Role {
        self.floor.holder().unwrap_or(Role::Reference)
    }

    /// What it means that the run ended so.
    #[inline]
    pub fn judged(&self, ending: Result<Result<Judgement, Rejected>, Panic>) -> Judged {
        let mut mistake = match ending {
            Ok(Ok(Ok(()))) => return Judged::Right,
            Ok(Err(_)) => return Judged::Rejected,
            Ok(Ok(Err(mistake))) => mistake,
            Err(panic) => {
                let mut crash = Mistake::new(Verdict::RuntimeError, panic.to_string());
                (crash.culprit, crash.place, crash.time) = (self.role(), panic.place, panic.time);
                crash
            }
        };
        mistake.step = self.step.get();
        Judged::Failed(mistake.into())
    }
}

pub(super) enum Judged {
    Right,
    Rejected,
    Failed(Arc<Mistake>),
}

/// Runs `judge`, which starts as the reference. `announce` hears of each role that it enters.
#[inline]
pub(super) fn attempt(
    mode: Mode,
    announce: &dyn Fn(Role),
    judge: impl FnOnce(&Trial<'_>) -> Judgement,
) -> Judged {
    /// Ends the solver's turn, on a panic too, and before its backtrace is written.
    struct Ending<'a>(&'a dyn Fn(Role));

    impl Drop for Ending<'_> {
        fn drop(&mut self) {
            self.0(Role::Checker);
        }
    }

    let floor = Floor::new();
    let trial = Trial {
        announce: Some(announce),
        ..Trial::on(&floor)
    };
    let run = || {
        let _ending = Ending(announce);
        trial.enter(Role::Reference);
        unless_rejected(|| judge(&trial))
    };
    // Only the run that is reported needs a backtrace.
    trial.judged(match mode {
        Mode::Confirm => catch_traced(run),
        _ => catch(run),
    })
}
