//! The statement's samples, and boards at the limits of the constraints.

use super::case::Board;
use super::track::Track;

pub(super) fn samples() -> Vec<Board> {
    vec![
        Track::with_jumps(6, [(2, 15), (14, 35), (17, 13)]).to_board(),
        Track::with_jumps(2, [(2, 3)]).to_board(),
    ]
}

pub(super) fn extremes() -> Vec<(&'static str, Board)> {
    let everywhere = |size: usize, to: fn(usize) -> usize| {
        Track::with_jumps(size, (2..size * size).map(|from| (from, to(from))))
    };
    let tracks = [
        ("smallest-blank", Track::blank(2)),
        (
            "smallest-unreachable",
            Track::with_jumps(3, (2..=7).map(|from| (from, 1))),
        ),
        ("largest-blank", Track::blank(20)),
        ("largest-odd", Track::with_jumps(19, [(2, 200), (206, 355)])),
        ("largest-in-one-roll", Track::with_jumps(20, [(7, 400)])),
        (
            "largest-walled-at-the-goal",
            Track::with_jumps(20, (394..400).map(|from| (from, 1))),
        ),
        ("every-jump-to-itself", everywhere(20, |from| from)),
        ("most-rolls", everywhere(20, |from| from.saturating_sub(5))),
    ];
    tracks
        .iter()
        .map(|(name, track)| (*name, track.to_board()))
        .collect()
}
