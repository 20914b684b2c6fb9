//! Every game on the smallest boards: each apple layout, with each way to turn in the first seconds.

use std::ops::Range;

use super::case::{Cell, Game, Side, Turn};
use super::{Snake, fast};
use crate::engine::exhaust::{Answers, Exhaustive, Space, check_each};

/// The sides of the boards.
const SIDES: [i32; 2] = [2, 3];

impl Exhaustive for Snake {
    fn space(&self) -> impl Space<Self> {
        Games {
            seconds: 11,
            solver: fast::solve,
        }
    }
}

/// Ordered by the board's side, then the turns, then the apples.
struct Games<F> {
    /// The last second after which the snake may turn.
    seconds: u32,
    solver: F,
}

impl<F> Games<F> {
    /// Left, right or straight on after each second. A game has at least one turn.
    fn ways_to_turn(&self) -> u64 {
        3u64.pow(self.seconds) - 1
    }
}

/// Any cell but the start may hold an apple.
fn layouts(size: i32) -> u64 {
    1 << (size * size - 1)
}

impl<F: Fn(&Game) -> u32 + Sync> Space<Snake> for Games<F> {
    fn covers(&self) -> String {
        format!(
            "N = 2 and N = 3, with every apple layout and every way to turn in seconds 1 to {}",
            self.seconds
        )
    }

    fn count(&self) -> u64 {
        SIDES.map(layouts).iter().sum::<u64>() * self.ways_to_turn()
    }

    fn case(&self, index: u64) -> Game {
        let (size, index) = match index.checked_sub(layouts(SIDES[0]) * self.ways_to_turn()) {
            None => (SIDES[0], index),
            Some(index) => (SIDES[1], index),
        };
        let (layout, mut way) = (index % layouts(size), index / layouts(size) + 1);
        let mut apples = Vec::with_capacity(layout.count_ones() as usize);
        for cell in (1..size * size).filter(|cell| layout >> (cell - 1) & 1 == 1) {
            let (row, col) = (cell / size + 1, cell % size + 1);
            apples.push(Cell { row, col });
        }
        let mut turns = Vec::with_capacity(self.seconds as usize);
        for second in 1..=self.seconds {
            let side = [None, Some(Side::Right), Some(Side::Left)][(way % 3) as usize];
            turns.extend(side.map(|side| Turn { second, side }));
            way /= 3;
        }
        Game::checked(size, apples, turns).expect("each index stands for a valid game")
    }

    fn solve(&self, game: &Game) -> u32 {
        (self.solver)(game)
    }

    fn check(&self, snake: &Snake, block: Range<u64>, answers: &mut Answers) -> Result<(), u64> {
        check_each(snake, self, block, answers)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::{Finding, Plan, Progress, Verdict, exhaust};

    fn check(solver: impl Fn(&Game) -> u32 + Sync) -> Finding<Game> {
        let space = Games { seconds: 6, solver };
        let ran = exhaust::run(Snake, &space, &Plan::new(0, 0), &Progress::default());
        ran.unwrap().0
    }

    #[test]
    fn the_space_has_the_stated_size_and_no_game_twice() {
        assert_eq!(Snake.space().count(), 46_766_544);
        let (seconds, solver) = (4, fast::solve);
        let space = Games { seconds, solver };
        let games: HashSet<_> = (0..space.count()).map(|index| space.case(index)).collect();
        assert_eq!(games.len(), (8 + 256) * 80);
        let early = |game: &Game| game.turns().iter().all(|turn| turn.second <= seconds);
        assert!(games.iter().all(early));
    }

    #[test]
    fn the_fast_solver_passes_six_seconds_of_turns() {
        let finding = check(fast::solve);
        assert_eq!((finding.verdict, finding.cases), (Verdict::Pass, 264 * 728));
    }

    #[test]
    fn a_solver_that_never_grows_is_caught_on_the_smallest_ring() {
        let finding = check(|game| {
            fast::solve(&Game::checked(game.size(), Vec::new(), game.turns().to_vec()).unwrap())
        });
        let found = finding.counterexample.unwrap();
        assert_eq!((found.case.size(), found.case.apples().len()), (2, 3));
        assert_eq!((&*found.expected, &*found.actual), ("4", "5"));
    }
}
