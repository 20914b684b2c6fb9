//! The problem's own validator and checker, each in a folder whose scripts give it the format's
//! calling convention.

use std::fs;
use std::path::Path;

use super::outcome::Refusal;
use crate::corpus::export::{Content, Files, portable_name};
use crate::engine::Error;
use crate::runner::Entry;
use crate::task::program::name_of;
use crate::task::{Facts, Role, program_of_check};

const HERE: &str = "#!/bin/sh\nhere=$(dirname \"$0\")\n";
const PYTHON: &str = r#""$(command -v python3 || command -v pypy3)""#;

pub(super) fn validator(facts: &Facts, source: &Path) -> Result<Files, Error> {
    let run = "sh \"$here/start\" && exit 42\nexit 43";
    with_scripts(
        facts,
        Role::Validator,
        source,
        "input_validators/own".as_ref(),
        run,
    )
}

pub(super) fn checker(facts: &Facts, source: &Path) -> Result<Files, Error> {
    let folder = Path::new("output_validators/checker");
    let run = format!(r#"exec {PYTHON} "$here/run_checker.py" "$@""#);
    let mut files = with_scripts(facts, Role::Checker, source, folder, &run)?;
    let adapter = include_str!("run_checker.py").to_owned();
    files.push((folder.join("run_checker.py"), Content::Text(adapter)));
    Ok(files)
}

/// A file as it is.
pub(super) fn copy_of(path: &Path) -> Result<Content, Error> {
    let unreadable = |error| Error::Harness(format!("cannot read {}: {error}", path.display()));
    fs::read(path).map(Content::Bytes).map_err(unreadable)
}

/// The script `start` runs the program as gridcheck would.
fn with_scripts(
    facts: &Facts,
    role: Role,
    source: &Path,
    folder: &Path,
    run: &str,
) -> Result<Files, Error> {
    let program = facts.own.build(role, source, &Entry::Program)?.program;
    let name = portable_name(source);
    let class = name.split('.').next().unwrap_or_default();
    let native = r#""$here/program""#.to_owned();
    let (build, start) = match program.code() {
        "c" => (format!("gcc -O2 -I. -o program {name} -lm"), native),
        "cpp" => (
            format!("g++ -O2 -std=gnu++20 -I. -o program {name}"),
            native,
        ),
        "rust" => (
            format!("rustc -O --edition 2021 --crate-name program -o program {name}"),
            native,
        ),
        "java" => (
            format!("javac -encoding UTF-8 {name}"),
            format!(r#"java -cp "$here" {class}"#),
        ),
        "python3" => (String::new(), format!(r#"{PYTHON} "$here/{name}""#)),
        "javascript" => (String::new(), format!(r#"node "$here/{name}""#)),
        _ => {
            return Err(Error::problem(Refusal::Language(
                source.to_owned(),
                program.language(),
            )));
        }
    };
    let function = (role == Role::Checker).then(|| program_of_check(source));
    let content = function.flatten().map(Content::Text);
    let mut files = vec![(
        folder.join(&name),
        content.map_or_else(|| copy_of(source), Ok)?,
    )];
    for header in program.headers() {
        files.push((folder.join(name_of(header)), copy_of(header)?));
    }
    let scripts = [
        ("build", format!("cd \"$here\" || exit\n{build}")),
        ("start", format!(r#"exec {start} "$@""#)),
        ("run", run.to_owned()),
    ];
    for (name, lines) in scripts {
        files.push((
            folder.join(name),
            Content::Script(format!("{HERE}{}\n", lines.trim_end())),
        ));
    }
    Ok(files)
}
