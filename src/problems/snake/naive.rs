//! The reference: plays the game second by second, as the statement tells it.

use super::case::{Cell, Game, Side};

/// What happened in one second.
pub(super) struct Step<'a> {
    /// Only the invariants ask.
    #[cfg_attr(not(any(test, feature = "dev")), expect(dead_code))]
    pub second: u32,
    /// The cell that the head moved to. For a wall it is off the board.
    pub target: Cell,
    pub event: Event,
    /// The body after the second, head first. A fatal move leaves it as it was.
    pub body: &'a [Cell],
    /// The apples that are left.
    pub apples: &'a [Cell],
    /// The turn taken after the second.
    pub turn: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Moved,
    Ate,
    HitWall,
    HitBody,
}

/// The second in which the game ends.
pub(super) fn solve(game: &Game, mut observe: impl FnMut(&Step<'_>)) -> u32 {
    let board = 1..=game.size();
    let mut body = vec![Cell { row: 1, col: 1 }];
    let mut apples = game.apples().to_vec();
    let (mut down, mut right) = (0, 1);
    let mut second = 0;
    loop {
        second += 1;
        let target = Cell {
            row: body[0].row + down,
            col: body[0].col + right,
        };
        let event = if !board.contains(&target.row) || !board.contains(&target.col) {
            Event::HitWall
        } else if body.contains(&target) {
            Event::HitBody
        } else if apples.contains(&target) {
            Event::Ate
        } else {
            Event::Moved
        };
        if matches!(event, Event::HitWall | Event::HitBody) {
            observe(&Step {
                second,
                target,
                event,
                body: &body,
                apples: &apples,
                turn: None,
            });
            return second;
        }

        body.insert(0, target);
        if event == Event::Ate {
            apples.retain(|&apple| apple != target);
        } else {
            body.pop();
        }

        let turn = game
            .turns()
            .iter()
            .find(|turn| turn.second == second)
            .map(|turn| turn.side);
        (down, right) = match turn {
            Some(Side::Left) => (-right, down),
            Some(Side::Right) => (right, -down),
            None => (down, right),
        };
        observe(&Step {
            second,
            target,
            event,
            body: &body,
            apples: &apples,
            turn,
        });
    }
}
