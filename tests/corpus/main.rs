//! The `corpus` commands, through the real binary.
#![cfg(all(feature = "cli", target_os = "linux"))]

mod building;
mod choosing;
mod exporting;
mod grading;
mod keeping;
mod packaging;
mod support;
#[path = "../common/tools.rs"]
mod tools;
mod using;
