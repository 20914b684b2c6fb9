//! Known faults.

pub(super) const FAULTS: &[crate::problems::Fault<super::Places, Vec<i32>>] = &[];
