//! Problem folders, driven as a user drives them.

#![cfg(all(feature = "cli", target_os = "linux"))]

mod commands;
mod faults;
mod generators;
mod judging;
mod support;
