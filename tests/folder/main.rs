//! Problem folders, driven as a user drives them.

#![cfg(all(feature = "cli", target_os = "linux"))]

mod acceptors;
mod answers;
mod commands;
mod faults;
mod functions;
mod generators;
mod interactive;
mod judges;
mod judging;
mod large;
mod layouts;
mod packages;
mod prose;
#[path = "../common/python.rs"]
mod python;
mod statements;
mod support;
#[path = "../common/tools.rs"]
mod tools;
mod undecided;
mod verdicts;
