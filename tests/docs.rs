//! Runs the `console` blocks of the README and the manual.
#![cfg(all(feature = "cli", target_os = "linux"))]

#[path = "common/tools.rs"]
mod tools;

#[test]
fn the_command_examples_print_what_the_docs_show() {
    let cases = trycmd::TestCases::new();
    cases.register_bin(
        "gridcheck",
        std::path::Path::new(env!("CARGO_BIN_EXE_gridcheck")),
    );
    cases.case("README.md").case("docs/*.md");

    // These pages run Python solutions.
    if !tools::has("python3") {
        for page in [
            "README.md",
            "docs/hunt.md",
            "docs/answers.md",
            "docs/class.md",
            "docs/folders.md",
            "docs/packages.md",
            "docs/corpus.md",
            "docs/functions.md",
        ] {
            cases.skip(page);
        }
    }
}
