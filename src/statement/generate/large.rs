//! Makes the largest inputs of a shape, and the same shape at a lesser size.

use super::constants::Constants;
use super::habits::{Habits, Reach};
use super::maker::{Maker, Miss};
use super::shape::{Extent, Shape};
use super::shaper::Shaper;
use super::usage::Role;
use crate::Choices;
use crate::statement::description::Description;
use crate::statement::values::Values;

/// A size below this is a detail of the shape, and stays when the others are scaled.
const LEAST_SCALED: i128 = 20;
/// All pairs of so many items can be checked in a moment.
const MOST_IN_PAIRS: i128 = 500;
const MOST_TRIES: usize = 100;

/// A valid input, with all that it takes to make it again at another size.
#[derive(Clone)]
pub(crate) struct Shaped {
    pub input: String,
    pub shape: Shape,
    /// Whether it is smaller than the constraints allow, so as to fit or to meet the rules.
    pub is_reduced: bool,
    seed: u64,
    /// The largest count or length that each variable has. 0 if it is neither.
    sizes: Vec<i128>,
}

impl Shaped {
    /// The most room that a large input takes. A letter takes 1, and a number 8.
    pub const MOST_ROOM: u64 = 24_000_000;

    /// Its largest count or length, or its largest number if it has neither.
    pub fn size(&self) -> u128 {
        self.sizes.iter().max().map_or(0, |it| it.unsigned_abs())
    }

    fn is_scaled(&self, size: i128) -> bool {
        size >= LEAST_SCALED || size > 0 && size.unsigned_abs() == self.size()
    }
}

impl Description {
    /// The largest input of `shape` that fits in `room`. `None` if the rules allow no such input.
    pub fn largest(&self, shape: &Shape, seed: u64, room: u64) -> Option<Shaped> {
        let (mut shape, mut most) = (shape.clone(), i128::MAX);
        for _ in 0..MOST_TRIES {
            let caps = vec![most; self.variables.len()];
            let (miss, largest) = match self.shaped(&shape, seed, &caps, room) {
                Ok(shaped) => return Some(shaped),
                Err(missed) => missed,
            };
            let has_tests = self.usages().iter().any(|usage| usage.role == Role::Tests);
            match miss {
                Miss::Squeezed | Miss::TooLarge if shape.tests == Extent::Fair && has_tests => {
                    shape.tests = Extent::Least;
                }
                Miss::Squeezed => shape.sizes[0] = Extent::Root,
                Miss::TooLarge if largest > room.into() => most = room.into(),
                Miss::TooLarge => most = largest.min(most) / 4 * 3,
                Miss::TooCostly => most = (largest.min(most) / 3).min(MOST_IN_PAIRS),
                // Rules that are met by repair are easier to meet in a smaller input.
                _ => most = largest.min(most) / 5,
            }
            if most < 2 {
                break;
            }
        }
        None
    }

    /// `full` with all its sizes lowered in proportion, the largest to about `size`.
    pub fn resized(&self, full: &Shaped, size: u128) -> Option<Shaped> {
        let share = size as f64 / full.size() as f64;
        let cap = |&own: &i128| match own {
            0 => i128::MAX,
            _ if own.unsigned_abs() == full.size() => size as i128,
            _ if full.is_scaled(own) => (own as f64 * share).ceil() as i128,
            _ => own,
        };
        let caps: Vec<i128> = full.sizes.iter().map(cap).collect();
        let settled = |extent| match extent {
            Extent::Fair => Extent::Most,
            other => other,
        };
        let shape = Shape {
            tests: settled(full.shape.tests),
            sizes: full.shape.sizes.map(settled),
            ..full.shape.clone()
        };
        let shaped = self.shaped(&shape, full.seed, &caps, Shaped::MOST_ROOM);
        shaped.ok()
    }

    /// The names and values in `resized` of the sizes that were scaled from `full`, the largest first.
    pub fn scaled_sizes(&self, full: &Shaped, resized: &Shaped) -> Vec<(String, u128)> {
        let mut ids: Vec<usize> = (0..full.sizes.len()).collect();
        ids.retain(|&id| full.is_scaled(full.sizes[id]));
        ids.sort_by_key(|&id| -full.sizes[id]);
        let named = |id: usize| (self.size_name(id), resized.sizes[id].unsigned_abs());
        ids.into_iter().map(named).collect()
    }

    /// A miss comes with the largest size that was tried.
    fn shaped(
        &self,
        shape: &Shape,
        seed: u64,
        caps: &[i128],
        room: u64,
    ) -> Result<Shaped, (Miss, i128)> {
        let (choices, constants) = (&mut Choices::seeded(seed, u64::MAX), Constants::default());
        let habits = Habits::new(choices, Reach::new(u64::MAX, 0, room), &constants);
        let (maker, usages) = (Maker::new(self, habits, Values::new(self)), self.usages());
        let mut shaper = Shaper::new(maker, shape, &usages, caps, room);
        let (input, sizes) = (shaper.make(), shaper.sizes);
        let largest = sizes.iter().copied().max().unwrap_or(0);
        Ok(Shaped {
            input: self.mended(input.map_err(|miss| (miss, largest))?),
            shape: shape.clone(),
            is_reduced: caps.iter().any(|&cap| cap < i128::MAX),
            seed,
            sizes,
        })
    }
}
