//! Decides which cases a corpus holds, and checks those that it has.

mod assemble;
mod draft;
mod examine;
mod folder;
mod minimal;
mod rich;
mod select;
mod subject;
#[cfg(test)]
mod tests;

pub(crate) use draft::{Draft, Name};
pub(crate) use examine::{Examined, Flaw, examine};
pub(crate) use minimal::{Caught, minimize};
pub(crate) use rich::{Details, Marks};
pub(crate) use subject::Subject;
