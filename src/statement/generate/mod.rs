//! Makes valid inputs. Each item is drawn from what the rules leave for it; sorted lists and graphs
//! are planned whole; what is still broken is repaired; and what cannot be is drawn again.
//!
//! A `maker` holds the input, and `plans` and `repair` work on that. `small` fills it from `habits`,
//! and `large` from a `shape`, through the `shaper`.

mod constants;
mod domain;
mod drawn;
mod edges;
mod habits;
mod large;
mod maker;
mod neighbours;
mod pattern;
mod plans;
mod repair;
mod shape;
mod shaper;
mod small;
mod usage;

pub(crate) use constants::Constants;
pub(super) use domain::{Domain, Stage};
pub(super) use habits::Reach;
pub(crate) use large::Shaped;
pub(super) use maker::Miss;
pub(crate) use shape::Shape;
