//! `gridcheck completions`

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Exit, Failure, console};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridcheck completions bash > ~/.local/share/bash-completion/completions/gridcheck"
)]
pub(super) struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "gridcheck", &mut script);
    console::print_data(&script)?;
    Ok(Exit::Well)
}
