//! The `gridcheck` command.

fn main() {}
