//! Finds the definitions that a program never mentions, as most of a contestant's template is.

use std::collections::HashMap;
use std::ops::Range;

use super::code::{Syntax, blank, depths};
use crate::text::regex::regex;

/// A definition that only unused ones mention goes in a later round.
const MOST_ROUNDS: usize = 8;

/// `code` has no comments or strings.
pub(super) fn blank_unused(code: &mut String, syntax: Syntax) {
    // A statement that looks like a definition, or what the language or a library calls.
    let is_called_anyway = regex!(
        r"^(if|for|while|switch|catch|match|return|else|try|synchronized",
        r"|[mM]ain|__\w+|operator|run|compare\w*|equals|hashCode|toString|(partial_)?cmp)$"
    );
    for _ in 0..MOST_ROUNDS {
        let mut mentions = HashMap::<&str, Vec<usize>>::new();
        for name in regex!(r"\w+").find_iter(code) {
            mentions
                .entry(name.as_str())
                .or_default()
                .push(name.start());
        }
        let mut unused = definitions(code, syntax);
        unused.retain(|(name, place)| {
            let is_within = |at: &usize| place.contains(at);
            let all = mentions.get(name).map_or(&[][..], Vec::as_slice);
            let holds_main = || regex!(r"\b[mM]ain\s*\(").is_match(&code[place.clone()]);
            !is_called_anyway.is_match(name) && all.iter().all(is_within) && !holds_main()
        });
        let places = Vec::from_iter(unused.into_iter().map(|(_, place)| place));
        if places.is_empty() {
            return;
        }
        places.into_iter().for_each(|place| blank(code, place));
    }
}

/// The functions and classes, each with its name.
fn definitions(code: &str, syntax: Syntax) -> Vec<(&str, Range<usize>)> {
    let header = match syntax {
        Syntax::Python => regex!(r"(?m)^([ \t]*)(?:def|class)[ \t]+(\w+)"),
        _ => regex!(
            r"\b(?:(class|struct)\s+(\w+)[^;{}()]*|\w+[ \t>\]*&]+(\w+)\s*\([^;{}()]*\)[^;{}()=]*)\{"
        ),
    };
    let whole = |found: regex_lite::Captures<'_>| {
        let (header, name) = (found.get(0)?, found.get(2).or(found.get(3))?);
        let end = match syntax {
            Syntax::Python => indented_end(code, header.end(), found[1].len()),
            _ => {
                depths(code, header.end() - 1, ["{", "}"])
                    .find(|it| it.2 == 0)?
                    .0
                    + 1
            }
        };
        Some((&code[name.range()], header.start()..end))
    };
    header.captures_iter(code).filter_map(whole).collect()
}

/// The end of the lines from `start` on that are indented by more than `depth`.
fn indented_end(code: &str, start: usize, depth: usize) -> usize {
    let mut lines = code[start..].split_inclusive('\n');
    let is_inside = |line: &&str| {
        let text = line.trim_start();
        text.is_empty() || text.starts_with(')') || line.len() - text.len() > depth
    };
    let header = lines.next().unwrap_or_default();
    start + header.len() + lines.take_while(is_inside).map(str::len).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left(source: &str, syntax: Syntax) -> String {
        let mut code = source.to_owned();
        blank_unused(&mut code, syntax);
        Vec::from_iter(code.split_whitespace()).join(" ")
    }

    #[test]
    fn what_only_unused_code_mentions_is_unused_too() {
        let python = "def a():\n  a()\n\n  b()\ndef b():\n  c()\ndef c():\n  pass\nc()\n";
        assert_eq!(left(python, Syntax::Python), "def c(): pass c()");
        let java = "class A { void f() { g(); } void g() { } void main() { if (x) { } } }";
        assert_eq!(
            left(java, Syntax::C),
            "class A { void main() { if (x) { } } }"
        );
    }
}
