//! Fixed cases.

pub(super) fn samples() -> Vec<super::Places> {
    Vec::new()
}
pub(super) fn extremes() -> Vec<(&'static str, super::Places)> {
    Vec::new()
}
