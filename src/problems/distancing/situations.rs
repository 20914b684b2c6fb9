//! Situations.

pub(super) fn observe(case: &super::Places, _: &mut crate::Situations) -> Vec<i32> {
    crate::Problem::reference(&super::Distancing, case)
}
