//! Situations.

pub(super) fn observe(case: &super::Board, _: &mut crate::Situations) -> i32 {
    crate::Problem::reference(&super::Ladders, case)
}
