//! Known faults.

pub(super) const FAULTS: &[crate::problems::Fault<super::Board, i32>] = &[];
