//! The English of notes, crashes and defects, which all other code holds as enums.

#[cfg(feature = "cli")]
mod class;
#[cfg(feature = "cli")]
mod corpus;
#[cfg(feature = "cli")]
mod crash;
#[cfg(feature = "cli")]
mod defects;
#[cfg(feature = "cli")]
mod dialogue;
#[cfg(feature = "cli")]
mod formats;
#[cfg(feature = "cli")]
mod hunt;
#[cfg(feature = "cli")]
mod languages;
#[cfg(feature = "cli")]
mod names;
#[cfg(feature = "cli")]
mod packaging;
#[cfg(feature = "cli")]
mod runner;
mod search;
#[cfg(feature = "cli")]
mod submissions;
#[cfg(feature = "cli")]
mod task;
#[cfg(feature = "cli")]
mod undecided;
