//! Shrinking.

pub(super) fn size(case: &super::Game) -> Vec<u64> {
    vec![case.to_string().len() as u64]
}
pub(super) fn shrinking() -> crate::Shrinking<super::Game> {
    crate::Shrinking::new()
}
