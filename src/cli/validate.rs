//! `gridcheck validate`

use super::{Exit, Failure};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<Exit, Failure> {
    Err(Failure::new("this command is not built yet"))
}
