//! The ways in which a pool gets its cases. None is asked for an answer here.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::parallel::each;
use crate::Choices;
use crate::engine::{Error, Progress};
use crate::runner::Memo;
use crate::statement::{Constants, Description, Feature, Shape, Shaped};
use crate::task::{Case, Task, Workers};
use crate::text::steady_hash;

/// A longer input costs too much to put to every mutant.
const SHORT_BYTES: usize = 3_000;
/// A generator of the user's may make nothing but long cases.
const MOST_LONG_DRAWS: usize = 16;
/// It may be slow too, so cases are drawn in growing rounds, and one this slow is the last.
const SLOW_ROUND: Duration = Duration::from_secs(4);
/// For some 8, 25, 120 and 2,000 numbers.
const ROOMS: [u64; 4] = [64, 200, 1_000, 16_000];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    /// One of the problem's own.
    Given,
    Drawn,
    Neighbour,
    /// A large shape at a lesser size.
    Shaped,
    Largest,
}

/// A valid case.
pub(super) struct Made {
    pub case: Case,
    pub source: Source,
    pub hash: u64,
    pub bytes: usize,
    pub features: BTreeSet<Feature>,
}

impl Made {
    pub fn is_short(&self) -> bool {
        self.bytes <= SHORT_BYTES
    }
}

#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub task: &'a dyn Task,
    pub seed: u64,
    pub progress: &'a Progress,
}

impl Sources<'_> {
    pub fn given(self) -> Result<Vec<Made>, Error> {
        let fixed = self.task.fixed_cases().iter();
        let own = Vec::from_iter(fixed.filter(|(_, origin)| origin.is_own()));
        self.make(Source::Given, &own, |_, (case, _)| {
            Ok(Some((*case).clone()))
        })
    }

    /// The task's own generated cases. `memo` has how many an earlier run got to.
    pub fn drawn(self, count: u64, memo: Option<Memo>) -> Result<Vec<Made>, Error> {
        let remembered = memo.as_ref().and_then(|it| it.recall()?.pop());
        let may_be_cut = remembered.is_none()
            && self.task.facts().shapes.is_none()
            && self.task.extras().is_none();
        let count = remembered.unwrap_or(count);
        let (mut all, mut start, mut long) = (Vec::new(), 0, 0);
        while start < count && long < MOST_LONG_DRAWS {
            let (numbers, began) = (start..count.min(4 * start + 20), Instant::now());
            start = numbers.end;
            let draw =
                |workers: &mut _, &at: &_| self.task.generate(workers, self.seed, at).map(Some);
            for made in self.make(Source::Drawn, &Vec::from_iter(numbers), draw)? {
                long += usize::from(!made.is_short() && self.task.extras().is_none());
                all.extend(Some(made).filter(|it| it.is_short() || long <= MOST_LONG_DRAWS));
            }
            if began.elapsed() > SLOW_ROUND && may_be_cut {
                break;
            }
        }
        memo.inspect(|memo| memo.remember(&[start]));
        Ok(all)
    }

    /// Those of a part of the problem, which its own generator may seldom meet.
    pub fn drawn_from(self, part: &Description, count: u64) -> Result<Vec<Made>, Error> {
        let constants = &Constants::default();
        self.make(Source::Drawn, &Vec::from_iter(0..count), |workers, &at| {
            self.if_valid(workers, part.generate(self.seed, at, 0, 0, constants))
        })
    }

    pub fn shaped(self, description: &Description) -> Result<Vec<Made>, Error> {
        let in_room = |room| Shape::usual().map(move |shape| (shape, room));
        self.in_shapes(
            Source::Shaped,
            description,
            ROOMS.into_iter().flat_map(in_room),
        )
    }

    /// In the first `count` shapes.
    pub fn largest(self, description: &Description, count: usize) -> Result<Vec<Made>, Error> {
        let shapes = Shape::usual().map(|shape| (shape, Shaped::MOST_ROOM));
        self.in_shapes(Source::Largest, description, shapes.take(count))
    }

    /// `count` tries at cases close to the `parents`, which take turns.
    pub fn neighbours(self, parents: &[&Made], count: u64) -> Result<Vec<Made>, Error> {
        let Some(description) = &self.task.facts().shapes else {
            return Ok(Vec::new());
        };
        let tries = Vec::from_iter((0..count).zip(parents.iter().cycle()));
        self.make(Source::Neighbour, &tries, |workers, &(at, parent)| {
            let choices = &mut Choices::seeded(self.seed ^ parent.hash, at);
            let input = self.task.print(&parent.case);
            self.if_valid(workers, description.neighbour(&input, choices))
        })
    }

    fn in_shapes(
        self,
        source: Source,
        description: &Description,
        shapes_and_rooms: impl Iterator<Item = (Shape, u64)>,
    ) -> Result<Vec<Made>, Error> {
        self.make(
            source,
            &Vec::from_iter(shapes_and_rooms),
            |workers, (shape, room)| {
                // At full size these are the cases that a hunt tries.
                let seed = self.seed ^ (room % Shaped::MOST_ROOM);
                let shaped = description.largest(shape, seed, *room);
                self.if_valid(workers, shaped.map(|it| it.input))
            },
        )
    }

    fn if_valid(self, workers: &mut Workers, input: Option<String>) -> Result<Option<Case>, Error> {
        let Some(case) = input.map(Case::new) else {
            return Ok(None);
        };
        let objection = self.task.objection(workers, &case)?;
        Ok(objection.is_none().then_some(case))
    }

    fn make<T: Sync>(
        self,
        source: Source,
        plans: &[T],
        case_of: impl Fn(&mut Workers, &T) -> Result<Option<Case>, Error> + Sync,
    ) -> Result<Vec<Made>, Error> {
        let describe = |case: Case| {
            let (input, statement) = (self.task.print(&case), &self.task.facts().statement);
            Made {
                features: statement
                    .iter()
                    .flat_map(|it| it.features(&input))
                    .collect(),
                hash: steady_hash(&input),
                bytes: input.len(),
                case,
                source,
            }
        };
        let made = each(plans, self.progress, |workers, plan| {
            Ok(case_of(workers, plan)?.map(describe))
        })?;
        Ok(made.into_iter().flatten().collect())
    }
}
