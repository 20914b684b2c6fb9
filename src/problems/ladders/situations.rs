//! What a board reached, read off the reference's run.

use super::case::{Board, PLAIN, SIZES};
use super::naive;
use crate::Situations;

pub(super) fn observe(board: &Board, reached: &mut Situations) -> i32 {
    let goal = board.size() * board.size();
    // The first roll that reaches each square, as where it came from and where the die pointed.
    let mut reached_by = vec![None; goal + 1];
    let (mut met_self_jump, mut sent_to_start) = (false, false);
    let rolls = naive::solve(board, |roll| {
        reached_by[roll.to].get_or_insert((roll.from, roll.landed));
        met_self_jump |= roll.jumped && roll.to == roll.landed;
        sent_to_start |= roll.to == 1;
    });

    let squares = naive::squares(board);
    let mut square = goal;
    while let Some((from, landed)) = reached_by[square].filter(|_| square != 1) {
        reached.mark_if(square > landed, "won by way of a ladder");
        reached.mark_if(square < from, "won by going backwards");
        reached.mark_if(
            square != landed && squares[square] != PLAIN,
            "won by resting on another jump",
        );
        reached.mark_if(square != landed && square == goal, "jumped onto the goal");
        square = from;
    }
    reached.mark_if(met_self_jump, "met a jump to its own square");
    reached.mark_if(sent_to_start, "met a snake to square 1");
    reached.mark_if(rolls == -1, "goal unreachable");
    reached.mark_if(rolls > (goal as i32 + 4) / 6, "slower than a blank board");
    reached.mark_if(rolls >= 100, "took 100 rolls or more");
    reached.mark_if(board.size() % 2 == 1, "had an odd n");
    reached.mark_if(board.size() == *SIZES.end(), "had n = 20");
    rolls
}
