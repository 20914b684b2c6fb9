//! A problem's generator and shrinker as a proptest strategy.

use std::fmt::{self, Debug};
use std::sync::Arc;

use proptest::prelude::{Strategy, any};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;

use super::shrink::Shrinker;
use super::{Effort, Oracle, Pure};
use crate::Problem;

/// proptest stops shrinking after 1,024 steps by default, so few are spent on later cases.
const EFFORT: Effort = Effort {
    later_cases: 50,
    patience: 1_000,
    ..Effort::IN_PROCESS
};

/// A proptest strategy that generates and shrinks the cases of `problem`.
///
/// ```
/// use gridcheck::Problem;
/// use gridcheck::ladders::Ladders;
/// use proptest::prelude::*;
///
/// proptest!(|(board in gridcheck::strategy(Ladders))| {
///     prop_assert_ne!(Ladders.reference(&board), 0);
/// });
/// ```
pub fn strategy<P>(problem: P) -> impl Strategy<Value = P::Case> + Clone
where
    P: Problem<Case: Debug>,
{
    Cases(Arc::new(Pure::new(problem)))
}

struct Cases<P: Problem>(Arc<Pure<P>>);

impl<P: Problem> Clone for Cases<P> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<P: Problem> Debug for Cases<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "cases of {}", self.0.problem.name())
    }
}

impl<P: Problem<Case: Debug>> Strategy for Cases<P> {
    type Tree = Tree<P>;
    type Value = P::Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let seed = any::<u64>().new_tree(runner)?.current();
        let fixed = self.0.fixed().len() as u64;
        // One case in sixteen is a sample or an extreme.
        let index = if fixed > 0 && seed.is_multiple_of(16) {
            seed / 16 % fixed
        } else {
            fixed
        };
        // A rejection would be retried, and would hide that the generator is broken.
        let current = self
            .0
            .case_at(&mut (), seed, index)
            .unwrap_or_else(|error| panic!("{error}"));
        Ok(Tree {
            oracle: Arc::clone(&self.0),
            seed,
            index,
            current,
            shrinker: None,
            finished: false,
        })
    }
}

struct Tree<P: Problem> {
    oracle: Arc<Pure<P>>,
    seed: u64,
    index: u64,
    current: P::Case,
    /// Made on the first failure.
    shrinker: Option<Shrinker<P::Case>>,
    finished: bool,
}

impl<P: Problem> Tree<P> {
    fn advance(&mut self) -> bool {
        let Some(shrinker) = &mut self.shrinker else {
            return false;
        };
        let trial = shrinker
            .next_trial(&*self.oracle, &mut (), || false)
            .ok()
            .flatten();
        // The best case runs once more at the end, so that proptest's message is about it.
        let more = trial.is_some() || !std::mem::replace(&mut self.finished, true);
        self.current = trial.unwrap_or_else(|| shrinker.best().clone());
        more
    }
}

impl<P: Problem<Case: Debug>> ValueTree for Tree<P> {
    type Value = P::Case;

    fn current(&self) -> P::Case {
        self.current.clone()
    }

    /// proptest calls this when the current case failed.
    fn simplify(&mut self) -> bool {
        let start = || {
            Shrinker::found_at(
                &*self.oracle,
                self.current.clone(),
                self.seed,
                self.index,
                EFFORT,
            )
        };
        self.shrinker.get_or_insert_with(start).trial_failed();
        self.advance()
    }

    /// proptest calls this when the current case passed.
    fn complicate(&mut self) -> bool {
        self.advance()
    }
}
