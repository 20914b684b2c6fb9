//! Fixed cases.

pub(super) fn samples() -> Vec<super::Game> {
    Vec::new()
}
pub(super) fn extremes() -> Vec<(&'static str, super::Game)> {
    Vec::new()
}
