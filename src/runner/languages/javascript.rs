//! JavaScript, on Node.js.

use std::process::Command;
use std::time::Duration;

use super::calling::keep_last;
use super::job::{Built, Job, does_not_compile};
use super::{Language, Launch, STEM};
use crate::runner::error::failed;
use crate::runner::{BuildError, MB, Signature};
use crate::scan::{Code, Declared, Syntax, pattern};

/// What a judge's plain script must not have.
const MODULE_SYNTAX: &str =
    r#"(?m)^import\b[^'"(]*['"][^'"]*['"]|\bexport\s*\{[^}]*\}|\bexport(\s+default)?\b"#;
/// What outlasts a case in the warm driver: timers, and changes to the built-in objects.
const NEEDS_OWN_PROCESS: &str = concat!(
    r"\b(setTimeout|setInterval|setImmediate|import|createReadStream|createWriteStream|readFile|closeSync)\b",
    r"|\bprocess\s*\.\s*(on|once)\b|\bfs\s*\.\s*(read|write|promises)\b",
    r"|\b(Array|Object|String|Number|Map|Set|Math|BigInt|JSON)(\.prototype)?\.\w+\s*=[^=]",
);
const NODE_MODULES: &str = "assert async_hooks buffer child_process cluster console constants crypto dgram \
    dns domain events fs http http2 https inspector module net os path perf_hooks process punycode querystring \
    readline repl stream string_decoder test timers tls tty url util v8 vm worker_threads zlib";
const WARM_MODULES: [&str; 6] = ["fs", "readline", "path", "os", "util", "assert"];

pub(super) static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    code: "javascript",
    extensions: &["js", "cjs", "mjs"],
    syntax: Syntax::JavaScript,
    flag: "node",
    help: "Node.js [default: node]",
    tools: &["node", "nodejs"],
    unshim: Some((&["-p", "process.execPath"], |path| Some(path.into()))),
    start_up: Duration::from_millis(300),
    runtime_memory: 96 * MB,
    out_of_memory: &[
        "JavaScript heap out of memory",
        "Fatal JavaScript invalid size",
        "allocation failed",
    ],
    cannot_start: &["Failed to reserve virtual memory", "uv_thread_create"],
    wraps_integers: false,
    builds_bundles: false,
    drivers: drivers!["": "call.cjs", "serve.cjs", "queues.cjs", "values.cjs", "functions.cjs"],
    functions,
    build,
    launch: Some(launch),
    warm_pipes: false,
    ..Language::USUAL
};

/// Our copy of the source, and the code that it had. A function's is a plain script.
fn adapted(job: &Job<'_>) -> (String, Code) {
    let mut text = pattern("^#!").replace(job.text, "//").into_owned();
    let code = job.code(&text);
    if job.entry.signature().is_some() {
        code.blank_top_level(&mut text, MODULE_SYNTAX);
    }
    (text, code)
}

fn write_and_check(job: &Job<'_>, script: &str, text: &str) -> Result<(), BuildError> {
    job.write(script, text)?;
    let checked = job.attempt(job.command(job.tool).args(["--check", script]))?;
    checked.map_err(|said| does_not_compile(said.split("\n    at ").next().unwrap_or_default()))?;
    Ok(())
}

/// Only running its top level tells which of its names are functions.
fn functions(job: &Job<'_>) -> Result<Vec<Declared>, BuildError> {
    if job.entry.signature().is_some_and(Signature::is_known) {
        return Ok(Vec::new());
    }
    let script = format!("{STEM}.cjs");
    write_and_check(job, &script, &adapted(job).0)?;
    let list = ["--max-old-space-size=1024", "call.cjs", &script, "\"list\""];
    job.inspect(job.command(job.tool).args(list))?;
    let json = std::fs::read(job.folder.join("functions.json"))?;
    Ok(serde_json::from_slice(&json).map_err(std::io::Error::from)?)
}

fn build(job: &Job<'_>) -> Result<Built, BuildError> {
    let ((mut text, code), mut notes) = (adapted(job), Vec::new());
    let is_function = job.entry.signature().is_some();
    let is_module = !is_function
        && (code.has(r"(?m)^\s*(import\s*[\w{*'\x22]|export\s)")
            || job.path.extension().is_some_and(|it| it == "mjs"));
    if let Some(signature) = job.entry.signature() {
        let name = &regex_lite::escape(signature.name());
        let definitions = code.blocks(&format!(
            r"\bfunction\s+{name}\s*\(|\b(var|let|const)\s+{name}\s*=\s*(function\b|\(?\w*\)?\s*=>\s*\{{)"
        ));
        notes.extend(keep_last(&mut text, &code, &definitions, signature.name()));
        if !code.has(&format!(
            r"\b(function|class)\s+{name}\b|\b{name}\s*[=:]|\b{name}\s*\([^()]*\)\s*\{{"
        )) {
            return Err(job.no_entry_point());
        }
    }
    let script = format!("{STEM}.{}", if is_module { "mjs" } else { "cjs" });
    write_and_check(job, &script, &text)?;
    let code = job.code(&text);
    let mut warm = !is_module && !code.has(NEEDS_OWN_PROCESS);
    let requires = pattern(r#"\brequire\s*\(\s*['"`]( *)['"`]"#);
    let names = requires
        .captures_iter(&code.text)
        .filter_map(|it| it.get(1));
    for name in names.filter(|_| !is_function) {
        let module = text[name.range()].trim_start_matches("node:");
        let package = module.split('/').next();
        if !NODE_MODULES.split(' ').any(|known| package == Some(known)) {
            let lack = format!("it requires `{module}`, which is no part of Node.js");
            return Err(failed(lack, "as on the judge, a solution is one file"));
        }
        warm &= WARM_MODULES.contains(&module);
    }
    Ok(Built {
        notes,
        warm,
        script: Some(script),
        ..Built::default()
    })
}

fn launch(launch: &Launch<'_>, node: &mut Command) {
    let heap = launch.limits.memory / MB;
    // In KB, and well inside the stack that the process has.
    let stack = (heap * 1024 / 4).clamp(984, 65_500);
    node.arg(format!("--max-old-space-size={}", heap.max(16)));
    node.arg(format!("--stack-size={stack}"));
    let driver = launch.driver("call.cjs", "serve.cjs");
    node.args(driver.map(|name| launch.folder.join(name)));
    node.args(&launch.built.script);
    node.args(driver.map(|_| launch.entry.as_json()));
}
