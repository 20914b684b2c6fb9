//! The scanners that adapt our copy of a solution. A mistake in one changes a user's program.

use std::path::{Component, Path};

use crate::scan::c_layout::Layout;
use crate::scan::mutations::mutations;
use crate::scan::{Code, Syntax, file_paths, functions_in, included_headers, range_ends};

const LONGEST_SOURCE: usize = 4_096;

/// Any text, as a source in each language, keeps its lines and its strings through every scan. As a
/// comment and a string in a known source, it changes nothing that is found there.
pub fn source_scanners(bytes: &[u8]) {
    let text = &*String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_SOURCE)]);
    for syntax in [
        Syntax::C,
        Syntax::Rust,
        Syntax::JavaScript,
        Syntax::Python,
        Syntax::Unknown,
    ] {
        check_blanking(text, syntax);
        check_file_paths(text, syntax);
    }
    for name in included_headers(text) {
        assert!(
            !name.contains(['"', '>', '\n']),
            "{name:?} is no header's name"
        );
    }
    check_range_ends(text);
    check_mutations(text, Syntax::C);
    check_mutations(text, Syntax::Python);
    check_declarations(text, Syntax::C);
    check_declarations(text, Syntax::Rust);
    check_that_only_code_counts(text);
}

fn check_blanking(source: &str, syntax: Syntax) {
    let code = Code::new(source, syntax);
    assert_eq!(code.text.len(), source.len());
    for (old, new) in source.bytes().zip(code.text.bytes()) {
        assert!(
            new == old || new == b' ' && old != b'\n',
            "{syntax:?} changed {source:?}"
        );
    }
    assert!(code.strings.is_sorted_by(|one, next| one.end < next.start));
    for string in code.strings {
        assert_eq!(code.text[string].trim(), "", "in {source:?}");
    }
}

fn check_mutations(source: &str, syntax: Syntax) {
    for mutation in mutations(source, syntax, true) {
        let mutant = mutation.apply(source);
        let [old, new] = [source, &mutant].map(|text| text.split('\n'));
        assert_eq!(old.clone().count(), new.clone().count(), "{source:?}");
        for (line, (old, new)) in (1..).zip(old.zip(new)) {
            assert!(old == new || line == mutation.line, "{source:?}");
        }
    }
}

fn check_file_paths(source: &str, syntax: Syntax) {
    let (copy, files) = file_paths::redirect(source, syntax);
    assert_eq!(copy.lines().count(), source.lines().count(), "{source:?}");
    for name in &files.inputs {
        let is_inside = |step| matches!(step, Component::Normal(_));
        assert!(
            Path::new(name).components().all(is_inside),
            "{name:?} leaves the scratch folder"
        );
    }
}

fn check_range_ends(source: &str) {
    const RAW: &str = " + gridcheck_raw)";
    let Some(copy) = range_ends::rewritten(source) else {
        return;
    };
    let bare = |text: &str| text.replace('(', "").replace(RAW, "");
    let unpaired = |text: &str| text.matches('(').count() as i64 - text.matches(')').count() as i64;
    assert_eq!(unpaired(&copy), unpaired(source), "{copy:?}");
    if !source.contains("gridcheck_raw") {
        assert_eq!(bare(&copy), bare(source));
        assert!(
            copy.split(RAW).skip(1).all(|rest| rest.starts_with('[')),
            "{copy:?}"
        );
    }
}

fn check_declarations(source: &str, syntax: Syntax) {
    let code = Code::new(source, syntax).text;
    for it in functions_in(source, syntax, true) {
        assert!(
            !it.name.is_empty() && code.contains(&it.name),
            "{it:?} is not in {source:?}"
        );
        assert!(it.optional <= it.parameters.len(), "{it:?}");
        for (_, kind) in &it.parameters {
            let levels = Layout::of(kind, &code).levels;
            let is_pointer = kind.ends_with('*') && !kind.contains(['(', '[']);
            assert!(!is_pointer || levels.starts_with('*'), "{kind:?}");
        }
    }
}

fn check_that_only_code_counts(text: &str) {
    let string = text
        .replace('\\', r"\\")
        .replace('"', "\\\"")
        .replace('\n', r"\n");
    let (block, line) = (text.replace('*', " * "), text.replace('\n', " "));
    for (syntax, first, second) in [
        (Syntax::C, "int first(int a)", "int second(int b)"),
        (Syntax::Rust, "fn first(a: u8)", "fn second(b: u8)"),
    ] {
        let source =
            format!("/* {block} */ {first} {{ show(\"{string}\"); }} // {line}.\n{second} {{}}");
        let found = functions_in(&source, syntax, true);
        let names = Vec::from_iter(found.iter().map(|it| (&*it.name, &*it.parameters[0].0)));
        assert_eq!(names, [("first", "a"), ("second", "b")], "in {source:?}");
        assert_eq!(found[0].mentions, ["show"], "in {source:?}");
        assert_eq!(file_paths::redirect(&source, syntax).0, source);
        assert_eq!(range_ends::rewritten(&source), None);
    }
}
