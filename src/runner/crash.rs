//! Reads a crash out of a program's error output.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::End;
use super::languages::LANGUAGES;
use super::source::pattern;
use crate::text::both_ends;

const FIRST_LINES: usize = 10;
const LAST_LINES: usize = 14;
const LONGEST_LINE: usize = 300;

/// The type of an exception that opens a line.
const NAMED_EXCEPTION: &str =
    r#"^(?:Exception in thread "[^"]*" )?([\w.$]*(?:Error|Exception|Iteration))\b"#;

/// What one language's runtime prints when a program crashes.
pub(super) struct CrashSigns {
    /// A pattern with one group, which tells one crash from another.
    pub kind: &'static str,
    /// Signs of an uncaught exception that exits with a status, as a program itself might.
    pub uncaught: &'static [&'static str],
    pub missing_file: &'static [&'static str],
    /// Other signs, each with what to do about it.
    pub advice: &'static [(&'static str, &'static str)],
    pub is_runtime_line: fn(&str) -> bool,
}

impl CrashSigns {
    pub const USUAL: Self = Self {
        kind: NAMED_EXCEPTION,
        uncaught: &[],
        missing_file: &[],
        advice: &[],
        is_runtime_line: |_| false,
    };

    fn all() -> impl Iterator<Item = &'static Self> {
        LANGUAGES.iter().map(|language| &language.crash)
    }
}

pub(crate) fn shows_uncaught_exception(stderr: &str) -> bool {
    CrashSigns::all().any(|signs| signs.uncaught.iter().any(|sign| stderr.contains(sign)))
}

/// What tells one crash from another: the type of the exception, or else how the process ended.
pub(crate) fn kind(end: End, stderr: &str) -> String {
    static THROWN: LazyLock<Regex> = LazyLock::new(|| {
        let kinds: Vec<&str> = CrashSigns::all().map(|signs| signs.kind).collect();
        pattern(&format!("(?m){}", kinds.join("|")))
    });
    let last = THROWN.captures_iter(stderr).last();
    let thrown = last.and_then(|groups| groups.iter().skip(1).flatten().next());
    thrown.map_or_else(|| end.to_string(), |name| name.as_str().to_owned())
}

/// What to do about a crash that comes from the file's surroundings, and not from its logic.
pub(crate) fn advice(detail: &str) -> Option<&'static str> {
    let has = |sign: &str| detail.contains(sign);
    if has("[it failed while loading") {
        Some("it fails before its function is called: mend or remove that code at top level")
    } else if has("[it cannot be called]") {
        Some("its signature does not fit the problem's cases")
    } else if CrashSigns::all().any(|signs| signs.missing_file.iter().copied().any(has)) {
        Some("it opens a file that is not here: read standard input, as on the judge")
    } else {
        let mut known = CrashSigns::all().flat_map(|signs| signs.advice);
        known.find_map(|&(sign, advice)| has(sign).then_some(advice))
    }
}

/// Error output cut down to what a reader wants: its two ends, without the runtime's own frames.
pub(crate) fn excerpt(stderr: &str) -> String {
    let is_runtime = |line: &str| CrashSigns::all().any(|signs| (signs.is_runtime_line)(line));
    let mut lines: Vec<&str> = stderr.lines().filter(|line| !is_runtime(line)).collect();
    lines.dedup();
    let lines = both_ends(lines, (FIRST_LINES, LAST_LINES), LONGEST_LINE);
    lines.join("\n").trim_matches('\n').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_known_by_its_exception() {
        for (stderr, expected) in [
            (
                "Traceback:\n  raise ValueError\nIndexError: 7",
                "IndexError",
            ),
            (
                "Exception in thread \"main\" java.lang.StackOverflowError\n\tat",
                "java.lang.StackOverflowError",
            ),
            (
                "terminate called after throwing an instance of 'std::out_of_range'",
                "std::out_of_range",
            ),
            (
                "thread 'main' (71) panicked at a.rs:3:5:\nindex 9",
                "a.rs:3:5:",
            ),
            ("debug output", "exited with status 1"),
        ] {
            assert_eq!(kind(End::Exit(1), stderr), expected);
        }
    }

    #[test]
    fn a_long_error_output_keeps_both_ends() {
        let stderr: Vec<String> = (0..100).map(|line| line.to_string()).collect();
        let shown = excerpt(&stderr.join("\n"));
        assert!(
            shown.starts_with("0\n") && shown.ends_with("\n99") && shown.contains("9\n...\n86")
        );
    }
}
