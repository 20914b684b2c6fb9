//! The `gridcheck` command.

fn main() -> std::process::ExitCode {
    gridcheck::cli::main()
}
