//! Known faults.

pub(super) const FAULTS: &[crate::problems::Fault<super::Game, u32>] = &[];
