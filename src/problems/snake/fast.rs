//! The fast solver. Until it is written, this is the reference.

pub(crate) fn solve(game: &super::Game) -> u32 {
    super::naive::solve(game, |_| {})
}
