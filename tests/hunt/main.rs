//! `gridcheck hunt`, driven as a user drives it.

#![cfg(all(feature = "cli", target_os = "linux"))]

mod builds;
mod files;
mod misbehaving;
mod reports;
mod support;
