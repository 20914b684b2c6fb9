//! Families of cases.

pub(super) const FAMILIES: &[crate::problems::Family<super::Places>] = &[];
