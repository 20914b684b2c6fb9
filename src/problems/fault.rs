//! Known mistakes, which check the generators and name a learner's error.

use crate::engine::{
    self, Candidate, Effort, Error, Finding, Mode, Oracle, Outcome, Plan, Progress, Response,
};

/// A known mistake, kept as a deliberately wrong solver.
pub(crate) struct Fault<C, A> {
    pub name: &'static str,
    /// One sentence for a learner.
    pub about: &'static str,
    pub solve: fn(&C) -> Result<A, Breakdown>,
    pub effort: Effort,
}

/// What a real solution with a fault would do in place of answering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breakdown {
    Crash,
    NeverEnds,
}

impl Breakdown {
    /// What the engine sees of a faulty solver's `result`.
    pub fn response<A>(result: Result<A, Self>) -> Response<A> {
        let outcome = match result {
            Ok(answer) => Outcome::Answer(answer),
            Err(Self::Crash) => Outcome::Crash(engine::Crash::Status(1)),
            Err(Self::NeverEnds) => Outcome::TimeLimit,
        };
        outcome.into()
    }
}

impl<C, A: PartialEq> Fault<C, A> {
    pub fn shows_on(&self, case: &C, expected: &A) -> bool {
        (self.solve)(case).as_ref() != Ok(expected)
    }

    /// Tries it on so many `cases` on one thread, and shrinks the first on which it shows.
    pub fn hunt(
        &self,
        oracle: &impl Oracle<Case = C, Answer = A>,
        seed: u64,
        cases: u64,
        progress: &Progress,
    ) -> Result<Finding<C>, Error> {
        let plan = Plan {
            jobs: 1,
            ..Plan::new(seed, cases)
        };
        engine::run(oracle, self, &plan, progress)
    }
}

impl<O: Oracle + ?Sized> Candidate<O> for Fault<O::Case, O::Answer> {
    type Worker = ();

    fn worker(&self) -> Result<(), Error> {
        Ok(())
    }

    fn run(&self, (): &mut (), case: &O::Case, _: Mode) -> Result<Response<O::Answer>, Error> {
        Ok(Breakdown::response((self.solve)(case)))
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}

/// Declares `enum Mistake` and `FAULTS`, whose solvers are `$solver` with one mistake each.
macro_rules! faults {
    ($case:ty => $answer:ty, $solver:ident: $($mistake:ident $name:literal $about:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        enum Mistake {
            $($mistake,)*
        }

        pub(super) const FAULTS: &[crate::problems::Fault<$case, $answer>] = &[
            $(crate::problems::Fault {
                name: $name,
                about: $about,
                solve: |case| $solver(case, Mistake::$mistake),
                effort: crate::engine::Effort::IN_PROCESS,
            },)*
        ];
    };
}
pub(crate) use faults;
