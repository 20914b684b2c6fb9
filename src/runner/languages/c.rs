//! C and C++: a static executable and a checked one, each with a fork server linked in.

mod c_call;
mod compile;
mod cpp_call;
mod layout;
mod range_ends;

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Allowance, Built, Job, Language, Launch, Runtime, missing_nodes};
use crate::runner::BuildError;
use crate::runner::crash::CrashSigns;
use crate::runner::declarations::functions_in;
use crate::runner::source::{Code, Syntax, keep_last_definition};
use crate::runner::toolchains::Toolchain;
use compile::{Dialect, Unit, compile};

pub(super) const FORK_SERVER: &str = include_str!("../drivers/fork_server.c");
pub(super) const EXECUTABLE: &str = "program";
const CHECKED_EXECUTABLE: &str = "checked";

pub(super) static C: Language = Language {
    name: "C",
    extensions: &["c"],
    toolchain: Toolchain {
        flag: "cc",
        help: "The C compiler [default: gcc, cc or clang]",
        names: &["gcc", "cc", "clang"],
        unshim: None,
    },
    build: build_c,
    ..NATIVE
};

pub(super) static CPP: Language = NATIVE;

const NATIVE: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    syntax: Syntax::C,
    toolchain: Toolchain {
        flag: "cxx",
        help: "The C++ compiler [default: g++, c++ or clang++]",
        names: &["g++", "c++", "clang++"],
        unshim: None,
    },
    allowance: Allowance::NONE,
    runtime: Runtime::NATIVE,
    environment: &[],
    out_of_memory: &["std::bad_alloc"],
    cannot_start: &[],
    warm_arguments: true,
    records_draws: false,
    is_sampled: true,
    builds_bundles: true,
    crash: CrashSigns {
        kind: "throwing an instance of '([^']*)'",
        ..CrashSigns::USUAL
    },
    functions: |job| Ok(functions_in(job.text, Syntax::C, true)),
    build: build_cpp,
    launch,
};

const C_HEADERS: &str = "#include <assert.h>\n#include <ctype.h>\n#include <limits.h>\n\
    #include <math.h>\n#include <stdbool.h>\n#include <stdint.h>\n#include <stdio.h>\n\
    #include <stdlib.h>\n#include <string.h>\n";
const CPP_HEADERS: &str = "#include <bits/stdc++.h>\nusing namespace std;\n";

pub(super) fn launch(launch: &Launch<'_>) -> Command {
    Command::new(executable(launch.folder, launch.is_checked))
}

pub(in crate::runner) fn executable(folder: &Path, is_checked: bool) -> PathBuf {
    folder.join(if is_checked {
        CHECKED_EXECUTABLE
    } else {
        EXECUTABLE
    })
}

/// The names in the `#include` lines of `text`.
pub(in crate::runner) fn included_headers(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let name = line
            .trim_start()
            .strip_prefix('#')?
            .trim_start()
            .strip_prefix("include")?;
        name.trim_start()
            .strip_prefix(['"', '<'])?
            .split(['"', '>'])
            .next()
    })
}

fn build_c(job: &Job<'_>) -> Result<Built, BuildError> {
    let (mut unit, mut calls) = (Unit::new(job, "c")?, Ok((String::new(), false)));
    if let Some(signature) = job.entry.signature() {
        let code = Code::new(&unit.text, Syntax::C);
        unit.before += include_str!("../drivers/call.h");
        for name in missing_nodes(&code) {
            let links = if name == "TreeNode" {
                "*left, *right"
            } else {
                "*next"
            };
            unit.before += &format!("struct {name} {{ int val; struct {name} {links}; }};\n");
        }
        calls = c_call::calls(job, signature, &code);
        unit.after = main_around("", calls.as_ref().map_or("", |(body, _)| body));
        let includes_uthash = included_headers(job.text).any(|name| name.ends_with("uthash.h"));
        if job.entry.has_imports_supplied()
            && code.has(r"\bUT_hash_handle\s+\w+\s*;")
            && !includes_uthash
        {
            unit.before += "#include <uthash.h>\n";
        }
    }
    let bare = Dialect {
        standard: "gnu11",
        headers: "",
    };
    let supplied = Dialect {
        standard: "gnu11",
        headers: C_HEADERS,
    };
    let newest = Dialect {
        standard: "gnu2x",
        headers: C_HEADERS,
    };
    // Supplied headers come first, as C without them may compile and still be wrong.
    let is_supplied = job.entry.has_imports_supplied();
    let dialects = if is_supplied {
        [supplied, bare, newest]
    } else {
        [bare, supplied, newest]
    };
    // The compiler's complaint comes first, as it may be why the signature seems wrong.
    let built = compile(job, unit, &dialects)?;
    Ok(Built {
        needs_answer: calls?.1,
        ..built
    })
}

fn build_cpp(job: &Job<'_>) -> Result<Built, BuildError> {
    let mut unit = Unit::new(job, "cpp")?;
    if let Some(signature) = job.entry.signature() {
        let code = Code::new(&unit.text, Syntax::C);
        unit.before += include_str!("../drivers/call.hpp");
        unit.before.extend(missing_nodes(&code).map(cpp_call::node));
        let (types, calls) = cpp_call::calls(job, signature, &code)?;
        unit.after = main_around(&types, &calls);
    }
    compile(job, unit, &cpp_dialects(job))
}

/// The judge's own standard first, unless the source leaves all its headers to a judge.
fn cpp_dialects(job: &Job<'_>) -> Vec<Dialect> {
    let bare = |standard| Dialect {
        standard,
        headers: "",
    };
    let supplied = |standard| Dialect {
        standard,
        headers: CPP_HEADERS,
    };
    let own = bare(job.entry.judge().cpp_standard);
    let first = match included_headers(job.text).next() {
        Some(_) => own,
        None => supplied("gnu++2b"),
    };
    let mut dialects = vec![first];
    for dialect in [
        own,
        bare("gnu++2b"),
        supplied("gnu++2b"),
        // For a compiler that has no C++23.
        supplied("gnu++2a"),
        bare("gnu++17"),
        bare("gnu++14"),
        bare("gnu++11"),
    ] {
        if !dialects.contains(&dialect) {
            dialects.push(dialect);
        }
    }
    dialects
}

impl Unit {
    fn new(job: &Job<'_>, extension: &'static str) -> Result<Self, BuildError> {
        let mut text = job.text.to_owned();
        let mut notes = Vec::new();
        if let Some(signature) = job.entry.signature().filter(|it| !it.interface.is_class()) {
            let name = signature.name();
            if !Code::new(&text, Syntax::C).has(&format!(r"\b{name}\s*\(")) {
                return Err(job.no_entry_point());
            }
            let class = r"\b(class|struct)\s+Solution\s*\{";
            notes.extend(keep_last_definition(
                &mut text,
                Syntax::C,
                class,
                "Solution",
            ));
            let function = format!(r"(?m)^[\w:<>*& \t]+\b{name}\s*\([^(){{}};]*\)\s*\{{");
            notes.extend(keep_last_definition(&mut text, Syntax::C, &function, name));
        }
        Ok(Self {
            extension,
            text,
            before: String::new(),
            after: String::new(),
            notes,
        })
    }
}

/// `types` come while the source's macros still hold.
fn main_around(types: &str, body: &str) -> String {
    format!(
        "#line 1 \"the judge's call\"\n{types}\n#undef main\n#undef int\nint main() {{\n{body}\nreturn 0;\n}}\n"
    )
}
