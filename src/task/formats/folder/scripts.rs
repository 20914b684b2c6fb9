//! Tells from a source what a file of somebody's own stress test is for, where its name misleads.

use std::path::Path;

use regex_lite::Regex;

use crate::task::checker::program_of_check;
use crate::task::program::read_text;

const STARTS_PROGRAMS: &str = r#"\b(system|popen)\s*\(\s*[^\s"']|\b(system|popen)\s*\(\s*f?["'][^p]|\bsubprocess\s*\.|\bfrom subprocess\b|\bProcessBuilder\b|\bchild_process\b"#;
const TAKES_ARGUMENTS: &str = r"argv|argparse|fileinput|testlib|\bargs\s*[\[(]|\bmain\s*\([^)]*,";
const FILE_NAME: &str = r#"["'][\w./\\-]*\.(txt|in|out|ans|ok)["']"#;

fn matches_in(path: &Path, pattern: &str) -> Vec<String> {
    let text = read_text(path).unwrap_or_default();
    let pattern = Regex::new(pattern).expect("the pattern is valid");
    pattern
        .find_iter(&text)
        .map(|it| it.as_str().to_owned())
        .collect()
}

fn has(path: &Path, pattern: &str) -> bool {
    !matches_in(path, pattern).is_empty()
}

/// Whether it is the loop that runs the others. `system("pause")` is not that.
pub(super) fn starts_programs(path: &Path) -> bool {
    has(path, STARTS_PROGRAMS)
}

pub(super) fn uses_chance(path: &Path) -> bool {
    has(path, r"\b(s?rand\s*\(|[Rr]andom|mt19937|rnd\s*\.)")
}

/// Whether it is no function and is not told its files, and so cannot be run as a checker.
pub(super) fn is_foreign_checker(path: &Path) -> bool {
    !has(path, TAKES_ARGUMENTS) && program_of_check(path).is_none()
}

/// Whether such a checker has ways of its own to get at answers, and is not merely unfinished.
pub(super) fn finds_its_own_files(path: &Path) -> bool {
    starts_programs(path) || has(path, FILE_NAME)
}

/// Whether such a checker reads just two answers. Without the input it can hardly do more than compare them.
pub(super) fn only_compares(path: &Path) -> bool {
    let mut files = matches_in(path, FILE_NAME);
    files.sort();
    files.dedup();
    files.len() == 2
}
