//! Shrinking.

pub(super) fn size(case: &super::Places) -> Vec<u64> {
    vec![case.to_string().len() as u64]
}
pub(super) fn shrinking() -> crate::Shrinking<super::Places> {
    crate::Shrinking::new()
}
