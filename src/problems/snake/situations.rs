//! Situations.

pub(super) fn observe(case: &super::Game, _: &mut crate::Situations) -> u32 {
    crate::Problem::reference(&super::Snake, case)
}
