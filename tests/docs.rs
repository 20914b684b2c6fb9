//! Runs the `console` blocks of the README and the manual.
#![cfg(all(feature = "cli", target_os = "linux"))]

use std::process::Command;

#[test]
fn the_command_examples_print_what_the_docs_show() {
    let cases = trycmd::TestCases::new();
    cases.register_bin(
        "gridcheck",
        std::path::Path::new(env!("CARGO_BIN_EXE_gridcheck")),
    );
    cases.case("README.md").case("docs/*.md");

    // These pages run Python solutions.
    if Command::new("python3").arg("--version").output().is_err() {
        assert!(
            std::env::var_os("CI").is_none(),
            "python3 is missing, and CI may skip nothing"
        );
        eprintln!("skipped the examples that need python3");
        for page in [
            "README.md",
            "docs/hunt.md",
            "docs/folders.md",
            "docs/corpus.md",
        ] {
            cases.skip(page);
        }
    }
}
