//! Fixed cases.

pub(super) fn samples() -> Vec<super::Board> {
    Vec::new()
}
pub(super) fn extremes() -> Vec<(&'static str, super::Board)> {
    Vec::new()
}
