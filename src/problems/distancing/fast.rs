//! The fast solver. Until it is written, this is the reference.

pub(crate) fn solve(places: &super::Places) -> [bool; 5] {
    places
        .rooms()
        .map(|room| super::naive::is_safe(&room, |_| {}))
}
