//! Programs that read and write files in place of the standard streams.
//!
//! A string is rewritten only where it is plainly a path that is opened. Any other name that
//! suggests an input is supplied as it stands, which cannot change what a program prints.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::source::{Code, Syntax, pattern};

pub(super) const INPUT_FILE: &str = "input.txt";
const OUTPUT_FILE: &str = "output.txt";
const MOST_INPUTS: usize = 32;

/// The files that a source seems to use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct DataFiles {
    /// Paths in the scratch folder that hold the input. If there are any, [`INPUT_FILE`] is one.
    pub inputs: BTreeSet<String>,
    pub output: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Read,
    Write,
    WriteAsStdout,
}

/// Whether a file's name says that it holds the answer, not a log.
pub(super) fn is_answer_file(name: &str) -> bool {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)\.(out|ans)$|^(out|output|ans|answer|result)\d*(\.txt)?$"));
    NAME.is_match(name)
}

/// Our copy of `source`, and the files that it needs.
pub(super) fn redirect(source: &str, syntax: Syntax) -> (String, DataFiles) {
    let input_name =
        pattern(r"(?i)\.(in|inp)$|^(input|stdin)$|(^|[^a-z])(in|input|sample|test)[^a-z]*\.txt$");
    let is_assigned = pattern(r"[=:?]\s*r?.$");
    let code = Code::new(source, syntax);
    let mut strings = Vec::new();
    for string in &code.strings {
        let path = &source[string.clone()];
        if path.len() < 256 && !path.contains('\n') {
            let before = code.text[..string.start]
                .rsplit([';', '{'])
                .next()
                .unwrap_or_default();
            let usage = use_of(before, &source[string.end..]).filter(|_| !path.contains('{'));
            strings.push((string.clone(), path, before, usage));
        }
    }
    let is_written = |path: &str| {
        strings
            .iter()
            .any(|other| other.1 == path && other.3.is_some_and(|usage| usage != Use::Read))
    };
    let (mut text, mut files) = (source.to_owned(), DataFiles::default());
    for (at, (string, path, before, usage)) in strings.iter().enumerate().rev() {
        let name = path.rsplit(['/', '\\', '}']).next().unwrap_or_default();
        let is_device = path.starts_with("/dev/") || path.starts_with("/proc/");
        let mut replace = |with: &str| text.replace_range(string.clone(), with);
        files.output |= is_answer_file(name) || *usage == Some(Use::WriteAsStdout);
        match usage {
            Some(_) if is_device => {}
            // Baekjoon ran programs in the root folder.
            Some(Use::Read) if path.ends_with("dev/stdin") => replace("/dev/stdin"),
            Some(Use::WriteAsStdout) => replace(OUTPUT_FILE),
            _ if usage.is_some() && is_written(path) => replace(name),
            Some(_) if !is_answer_file(name) => {
                replace(INPUT_FILE);
                files.inputs.insert(INPUT_FILE.to_owned());
            }
            None if is_device && !before.trim_end_matches(['"', '\'', ' ']).ends_with('+') => {}
            None if input_name.is_match(name) && !is_written(path) => {
                files.inputs.insert(INPUT_FILE.to_owned());
                let is_elsewhere = path.starts_with(['/', '~'])
                    || path.contains([':', '\\'])
                    || path.contains("..");
                if is_elsewhere && !path.contains('{') && is_assigned.is_match(before) {
                    replace(INPUT_FILE);
                } else if name.starts_with('.') {
                    // As in `setIO("gift")`, which adds the extension.
                    files.supply(strings.iter().map(|other| format!("{}{name}", other.1)));
                } else {
                    // As in `__dirname + "/data/input.txt"` and `join("data", "input.txt")`.
                    let tail = path
                        .rsplit('}')
                        .next()
                        .unwrap_or_default()
                        .trim_start_matches(['.', '/']);
                    let folder = strings[..at]
                        .last()
                        .filter(|last| string.start - last.0.end <= 5);
                    let joined = folder
                        .map(|folder| format!("{}/{tail}", folder.1.trim_matches(['.', '/'])));
                    files.supply([name.to_owned(), tail.to_owned()].into_iter().chain(joined));
                }
            }
            _ => {}
        }
    }
    (text, files)
}

impl DataFiles {
    /// Takes those of `paths` that stay inside the scratch folder.
    fn supply(&mut self, paths: impl Iterator<Item = String>) {
        let is_plain = |part: &str| {
            !part.is_empty() && !part.starts_with('.') && !part.contains(['%', '\\', '\0'])
        };
        let room = MOST_INPUTS.saturating_sub(self.inputs.len());
        self.inputs.extend(
            paths
                .filter(|path| path.split('/').all(is_plain))
                .take(room),
        );
    }
}

/// What is done with a string that is the whole first argument of a call that opens a file.
/// `before` ends with the string's opening quote, and `after` starts with its closing one.
fn use_of(before: &str, after: &str) -> Option<Use> {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        let call = |names: &str| pattern(&format!(r"\b({names})\s*\(\s*r?.$"));
        [
            call(
                r"ifstream(\s+\w+)?|FileReader|FileInputStream|Scanner\s*\(\s*new\s+File|readFileSync|createReadStream|File::open|read_to_string",
            ),
            call(
                r"ofstream(\s+\w+)?|FileWriter|FileOutputStream|PrintWriter|PrintStream|writeFileSync|File::create",
            ),
            pattern(r"(^|[^.\w])(fre|f)?open\s*\(\s*r?.$"),
            pattern(r#"^.\s*,\s*(mode\s*=\s*)?["'][wax][bt+]*["'](\s*,\s*stdout)?"#),
        ]
    });
    let [reads, writes, opens, for_writing] = &*PATTERNS;
    let is_whole_argument = after.get(1..)?.trim_start().starts_with([',', ')']);
    if !is_whole_argument {
        None
    } else if reads.is_match(before) {
        Some(Use::Read)
    } else if writes.is_match(before) {
        Some(Use::Write)
    } else {
        opens
            .is_match(before)
            .then(|| match for_writing.find(after) {
                Some(mode) if mode.as_str().ends_with("stdout") => Use::WriteAsStdout,
                Some(_) => Use::Write,
                None => Use::Read,
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_opened_paths_are_rewritten_and_the_mode_gives_their_direction() {
        for (source, expected) in [
            ("open('/home/me/3190.txt')", "open('input.txt')"),
            (
                "freopen('route.in', 'r', stdin)",
                "freopen('input.txt', 'r', stdin)",
            ),
            (
                "freopen('a.txt', 'w', stdout)",
                "freopen('output.txt', 'w', stdout)",
            ),
            (
                "freopen('logs/error.txt', 'w', stderr)",
                "freopen('error.txt', 'w', stderr)",
            ),
            ("path = 'C:/me/input.txt'", "path = 'input.txt'"),
            (
                "print(filename + '_copy.txt')",
                "print(filename + '_copy.txt')",
            ),
            (
                "print('a/input.txt') # open('x')",
                "print('a/input.txt') # open('x')",
            ),
        ] {
            assert_eq!(redirect(source, Syntax::Python).0, expected);
        }
    }

    #[test]
    fn other_names_of_the_input_are_supplied_inside_the_scratch_folder() {
        let inputs = |source| Vec::from_iter(redirect(source, Syntax::Python).1.inputs);
        assert_eq!(
            inputs("open(join('data', 'in.txt'))"),
            ["data/in.txt", "in.txt", "input.txt"]
        );
        assert_eq!(
            inputs("use('gift'); use('../x'); open(s + '.in')"),
            ["gift.in", "input.txt"]
        );
        assert!(inputs("log = 'debug.txt'; open(log, 'w')").is_empty());
    }
}
