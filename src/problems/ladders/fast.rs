//! The fast solver. Until it is written, this is the reference.

pub(crate) fn solve(board: &super::Board) -> i32 {
    super::naive::solve(board, |_| {})
}
