//! Checks of a [`Problem`].

use std::any::{Any, type_name};
use std::sync::Arc;

use super::case::{Case, Origin, Shared, Value, shared, typed};
use super::fuzz::{self, Mutator};
use super::observed::observe_static;
use super::settings::{Settings, setters};
use super::streak::{Halt, Turn};
use super::subject::{Form, Subject};
use super::trial::{Judgement, Role, Trial, holds_nan, unequal};
use super::{Failure, Summary, result, run};
use crate::corpus::folder_name;
use crate::problem::{Pass, Trials, Wander};
use crate::{Choices, Problem, Shrinking, Situations};

/// Checks `solver` against the reference of `problem`, with the defaults of [`Check`].
///
/// ```
/// use gridcheck::ladders::Ladders;
/// # use gridcheck::Problem;
/// # fn snakes_and_ladders(board: Vec<Vec<i32>>) -> i32 {
/// #     Ladders.reference(&format!("{board:?}").parse().unwrap())
/// # }
///
/// gridcheck::check(Ladders, |board| snakes_and_ladders(board.to_vecs()));
/// ```
///
/// # Panics
/// With the shrunk case, if the solver is wrong or panics; and if the check could not be done.
#[track_caller]
pub fn check<P: Problem>(problem: P, solver: impl Fn(&P::Case) -> P::Answer + Sync) {
    Check::new(problem).assert(solver);
}

/// A check of a [`Problem`] with settings of its own.
///
/// It tries the kept failures, then the problem's fixed cases, then generated ones, on every core.
/// Each failure is shrunk and kept in the corpus. The environment variables `GRIDCHECK_SEED`
/// and `GRIDCHECK_CASES` win over [`seed`](Self::seed) and [`cases`](Self::cases).
///
/// Without a [`timeout`](Self::timeout), a solver that takes a minute on one case, overflows its
/// stack or aborts **ends the whole process**, once that case has been reported and kept.
///
/// ```
/// use gridcheck::Check;
/// use gridcheck::snake::Snake;
///
/// // Wrong: the snake may turn before it reaches the right wall.
/// let check = Check::new(Snake).seed(1).cases(500).without_corpus();
/// let failure = check.run(|game| game.size() as u32).unwrap_err();
/// assert_eq!(failure.case().unwrap().to_string(), "2\n0\n1\n1 D\n");
/// ```
#[derive(Clone, Debug)]
#[must_use = "a check does nothing until `assert` or `run` is called"]
pub struct Check<P> {
    problem: P,
    settings: Settings,
}

impl<P: Problem> Check<P> {
    /// 10,000 generated cases of a random seed on every core. Under cargo, the corpus is the folder `corpus`
    /// beside the package's `Cargo.toml`; elsewhere there is none.
    #[track_caller]
    pub fn new(problem: P) -> Self {
        let settings = Settings::new(problem.name(), str::to_owned);
        Self { problem, settings }
    }

    /// Replaces the problem's [name](Problem::name), in reports and in the corpus. Two checks of
    /// one type with different parameters need a name each, or they replay each other's cases.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.settings.name = name.into();
        self.settings.folder_of = folder_name;
        self
    }

    setters!();

    /// Runs the check in a test. `cargo test -- --nocapture` shows what a pass tried.
    ///
    /// # Panics
    /// With the [`Failure`]'s message, if there is one.
    #[track_caller]
    pub fn assert(mut self, solver: impl Fn(&P::Case) -> P::Answer + Sync) {
        self.settings.is_asserted = true;
        result::assert(self.run(solver));
    }

    /// Runs the check.
    ///
    /// # Errors
    /// If the solver is wrong or panics, and if the check could not be done: zero cases, a panic in
    /// the problem's own code, a kept case that cannot be used.
    pub fn run(
        self,
        solver: impl Fn(&P::Case) -> P::Answer + Sync,
    ) -> Result<Summary, Failure<P::Case>> {
        run::run(&self.with(&solver))
    }

    /// The body of a cargo-fuzz target: see [`Comparison::fuzz`](crate::Comparison::fuzz).
    ///
    /// # Panics
    /// With the shrunk case, if the solver is wrong or panics on the case that `bytes` make.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8], solver: impl Fn(&P::Case) -> P::Answer + Sync) {
        fuzz::target(&self.with(&solver), bytes, None);
    }

    /// [`Self::fuzz`] for a `solver` that panics unless its answer is right, so that a search need
    /// not wait for the reference.
    #[cfg(any(all(test, feature = "cli"), feature = "dev"))]
    #[track_caller]
    pub(crate) fn fuzz_self_checking(&self, bytes: &[u8], solver: Solve<'_, P>) {
        let alone = |case: &dyn Any| drop(solver(typed(case)));
        fuzz::target(&self.with(solver), bytes, Some(&alone));
    }

    #[doc(hidden)]
    pub fn mutator(&self) -> Mutator<'_> {
        Mutator::of(|choices| self.problem.generate(choices))
    }

    fn with<'s>(&'s self, solve: Solve<'s, P>) -> WithSolver<'s, P> {
        WithSolver {
            problem: &self.problem,
            settings: &self.settings,
            solve,
        }
    }
}

type Solve<'a, P> = &'a (dyn Fn(&<P as Problem>::Case) -> <P as Problem>::Answer + Sync + 'a);

struct WithSolver<'a, P: Problem> {
    problem: &'a P,
    settings: &'a Settings,
    solve: Solve<'a, P>,
}

impl<P: Problem> Subject for WithSolver<'_, P> {
    fn settings(&self) -> &Settings {
        self.settings
    }

    fn form(&self) -> Form {
        Form::Problem
    }

    fn generate(&self, choices: &mut Choices<'_>) -> Value {
        Arc::new(self.problem.generate(choices))
    }

    fn fixed_cases(&self) -> Vec<Shared> {
        self.problem.fixed_cases().into_iter().map(shared).collect()
    }

    fn print(&self, case: &dyn Any) -> String {
        self.problem.print(typed(case))
    }

    fn parse(&self, text: &str) -> Result<Value, String> {
        let case = self.problem.parse(text);
        Ok(Arc::new(case.map_err(|error| error.to_string())?))
    }

    fn judge(&self, case: &dyn Any, trial: &Trial<'_>) -> Judgement {
        let (problem, case) = (self.problem, typed(case));
        let mut reached = Situations::default();
        let expected = problem.observe(case, &mut reached);
        reached.drain().for_each(observe_static);
        trial.enter(Role::Solver);
        let actual = (self.solve)(case);
        trial.enter(Role::Checker);
        if problem.accepts(case, &expected, &actual) {
            return Ok(());
        }
        let type_name = type_name::<P::Answer>();
        unequal(&expected, &actual, holds_nan(&expected), type_name).map_err(|mut mistake| {
            if let Some(texts) = &mut mistake.answers {
                *texts = [&expected, &actual].map(|answer| problem.print_answer(answer));
            }
            mistake
        })
    }

    fn take_turn(&self, turn: &mut Turn<'_>) -> Result<(), Halt> {
        turn.take(
            |choices| self.problem.generate(choices),
            |case, trial| self.judge(case, trial),
        )
    }

    fn answer(&self, case: &dyn Any) -> Option<String> {
        let answer = self.problem.reference(typed(case));
        Some(self.problem.print_answer(&answer))
    }

    fn two_answers(&self, case: &dyn Any) -> Option<[String; 2]> {
        let (problem, case) = (self.problem, typed(case));
        let one = problem.reference(case);
        let other = problem.observe(case, &mut Situations::default());
        let agree = one == other || holds_nan(&one) || problem.accepts(case, &one, &other);
        (!agree).then(|| [one, other].map(|answer| problem.print_answer(&answer)))
    }

    fn size(&self, case: &dyn Any) -> Vec<u64> {
        self.problem.size(typed(case))
    }

    /// The shrinker has asked for the size of each case that it hands in, so its value is held.
    fn shrinking(&self) -> Shrinking<Case> {
        let edited = |value: P::Case| Case::from(Origin::Edited(shared(value)));
        let pass = |pass: Pass<P::Case>| -> Pass<Case> {
            Arc::new(move |case| -> Trials<Case> {
                let trials = case.held().map(|value| pass(typed(&*value)));
                Box::new(trials.into_iter().flatten().map(edited))
            })
        };
        let wander = |wander: Wander<P::Case>| -> Wander<Case> {
            Arc::new(move |best, at, choices| {
                wander(typed(&*best.held()?), typed(&*at.held()?), choices).map(edited)
            })
        };
        let own = self.problem.shrinking();
        Shrinking {
            recorded: own.recorded,
            passes: own.passes.into_iter().map(pass).collect(),
            wander: own.wander.map(wander),
        }
    }
}
