//! Java.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use super::calling::{keep_last, missing_nodes};
use super::job::{Built, Job, does_not_compile};
use super::{Language, Launch, STEM};
use crate::runner::error::{quoting, unavailable};
use crate::runner::{BuildError, BuildFailure, Entry, MB, Note, Start};
use crate::scan::{Code, Syntax, blank, pattern};

const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.io.*; \
    import java.math.*; import javafx.util.*; ";
/// What `import module java.base` gives, as far as solutions go.
const BASE_PACKAGES: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.regex.*; \
    import java.io.*; import java.math.*; import java.nio.*; import java.nio.charset.*; \
    import java.nio.file.*; import java.text.*; import java.time.*;";
const TREE_NODE: &str = "class TreeNode { int val; TreeNode left, right; TreeNode() {} TreeNode(int val) { this.val = val; } \
    TreeNode(int val, TreeNode left, TreeNode right) { this.val = val; this.left = left; this.right = right; } }";
const LIST_NODE: &str = "class ListNode { int val; ListNode next; ListNode() {} ListNode(int val) { this.val = val; } \
    ListNode(int val, ListNode next) { this.val = val; this.next = next; } }";
/// What reaches past the warm driver's streams, threads and class loader. Whether a daemon
/// thread gets to print is a race with the JVM's exit, which only a real exit can run.
const NEEDS_OWN_PROCESS: &str = concat!(
    r"\b(FileDescriptor|ProcessBuilder|Runtime|setProperty|setDefault|Executors|Timer",
    r"|setDaemon|ofPlatform|ofVirtual|startVirtualThread|CompletableFuture|ForkJoinPool)\b",
    // The JDK's own `IO` keeps its reader from case to case.
    r"|\bIO\s*\.\s*readln\b",
);
/// The usual way to join strings takes a JVM tens of milliseconds to set up.
const JAVAC_FLAGS: &str = "-encoding UTF-8 -nowarn -proc:none -XDstringConcat=inline -cp . -d .";
/// Makes the JVM start and compile sooner, and leave no file in /tmp.
const QUICK_START: [&str; 3] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
];

pub(super) static JAVA: Language = Language {
    name: "Java",
    code: "java",
    extensions: &["java"],
    flag: "java",
    help: "The `java` of a JDK [default: java]",
    tools: &["java"],
    unshim: Some((&["-XshowSettings:properties", "-version"], java_in_settings)),
    start_up: Duration::from_millis(500),
    // The heap has its own cap. This is for the stack, the classes and the compiler.
    runtime_memory: 384 * MB,
    out_of_memory: &["java.lang.OutOfMemoryError"],
    cannot_start: &[
        "during initialization of VM",
        "Could not create the Java Virtual Machine",
        "insufficient memory for the Java Runtime",
    ],
    drivers: drivers!["gridcheck/": "Values.java", "Call.java", "Serve.java", "Pair.java"],
    build,
    launch: Some(launch),
    warm_pipes: false,
    ..Language::USUAL
};

fn java_in_settings(settings: &str) -> Option<PathBuf> {
    let (_, rest) = settings.split_once(" java.home = ")?;
    let home = rest.lines().next()?.trim();
    // Up to Java 8 the home is a folder inside the JDK.
    Some(PathBuf::from(home.strip_suffix("/jre").unwrap_or(home)).join("bin/java"))
}

fn build(job: &Job<'_>) -> Result<Built, BuildError> {
    let javac = job.tool.with_file_name("javac");
    if !javac.is_file() {
        let lack = format!("there is no javac beside {}", job.tool.display());
        return Err(unavailable(lack, "install a JDK, or give --java PATH"));
    }
    let (mut text, mut notes) = adapt(job.text);
    if job.entry.signature().is_some() {
        text += &missing_nodes(&job.whole_code(), [TREE_NODE, LIST_NODE]);
    }
    let (copy, others) = (format!("{STEM}.java"), job.other_sources);
    for (name, text) in others {
        job.write(name, &adapt(text).0)?;
    }
    let compile = |imports: &str, text: &str| {
        job.write(&copy, &format!("{imports}{text}"))?;
        let mut command = job.command(&javac);
        command.args(QUICK_START.map(|flag| format!("-J{flag}")));
        command.args(JAVAC_FLAGS.split(' ')).arg(&copy);
        command.args(others.iter().map(|(name, _)| name));
        job.attempt(command.args(JAVA.drivers.iter().map(|(name, _)| name)))
    };
    let is_supplied = job.has_imports_supplied();
    let [first, second] = match is_supplied {
        true => [IMPORTS, ""],
        false => ["", IMPORTS],
    };
    if let Err(complaint) = compile(first, &text)? {
        let is_refused = pattern(r"\bimport\s+module\b").is_match(&complaint);
        let as_written =
            |complaint: &str| complaint.replace(IMPORTS, "").replace(BASE_PACKAGES, "");
        match without_module_imports(&text).filter(|_| is_refused) {
            // A JDK before 25 may know all the rest.
            Some(older) => drop(compile(first, &older)?.map_err(|then| BuildFailure {
                advice: "if this JDK is older, give a newer one with --java PATH".to_owned(),
                ..quoting("`import module` needs Java 25", &as_written(&then))
            })?),
            None if compile(second, &text)?.is_err() => {
                return Err(does_not_compile(&as_written(&complaint)).into());
            }
            None => notes.extend((!is_supplied).then_some(Note::ImportsSupplied)),
        }
    }

    let mut owners = owners(job)?;
    let own = job.code(job.text);
    let is_own = |it: &String| own.has(&format!(r"\bclass\s+{}\b", regex_lite::escape(it)));
    if !others.is_empty() && owners.iter().any(is_own) {
        owners.retain(is_own);
    }
    let class = owners.first().ok_or_else(|| job.no_entry_point())?.clone();
    if owners.len() > 1 {
        notes.push(Note::SeveralEntryClasses(
            owners.len(),
            class.replace('$', "."),
        ));
    }
    let mut sources = others.iter().map(|(_, text)| text).chain([&text]);
    let warm = !sources.any(|text| Code::new(text, Syntax::C).has(NEEDS_OWN_PROCESS));
    Ok(Built {
        notes,
        warm,
        class: Some(class),
        ..Built::default()
    })
}

/// The classes that have the entry point, the likeliest first.
fn owners(job: &Job<'_>) -> Result<Vec<String>, BuildError> {
    if let Some(signature) = job.entry.signature().filter(|it| it.interface.is_class()) {
        let name = signature.name();
        let is_built = job.folder.join(format!("{name}.class")).is_file();
        return Ok(Vec::from_iter(is_built.then(|| name.to_owned())));
    }
    let mut find = job.command(job.tool);
    find.args(QUICK_START)
        .args(["-cp", ".", "gridcheck.Call", "", &entry_point(job.entry)]);
    Ok(job.inspect(&mut find)?.lines().map(str::to_owned).collect())
}

/// As `Call.java` takes it.
fn entry_point(entry: &Entry) -> String {
    match entry.signature() {
        None => String::new(),
        Some(signature) if signature.interface.is_class() => "new".to_owned(),
        Some(signature) => {
            let (name, lines) = (signature.name(), signature.interface.lines());
            let place = signature.result_argument().map_or(-1, |at| at as isize);
            format!("{name} {lines} {place}")
        }
    }
}

/// `text` with packages in place of its `import module` lines, if it has any.
fn without_module_imports(text: &str) -> Option<String> {
    let (code, import) = (Code::new(text, Syntax::C), r"\bimport\s+module\s+\w[^;]*;");
    let mut text = text.to_owned();
    code.blank_top_level(&mut text, import);
    text.insert_str(code.top_level(import).first()?.start, BASE_PACKAGES);
    Some(text)
}

/// Frees the source from its package, its file name and its author's libraries.
fn adapt(source: &str) -> (String, Vec<Note>) {
    let mut text = source.to_owned();
    let code = Code::new(source, Syntax::C);
    code.blank_top_level(&mut text, r"\bpackage\s[^;]*;|\bpublic\b");
    let standard = pattern(r"^import\s+(static\s+|module\s+)?(javax?\.|javafx\.util\.(Pair|\*))");
    for import in code.top_level(r"\bimport\s[^;]*;") {
        // No judge has it, so it is an editor's leftover, or else the compiler will say so.
        if !standard.is_match(&code.text[import.clone()]) {
            blank(&mut text, import);
        }
    }
    let classes = code.blocks(r"\bclass\s+Solution\b");
    let note = keep_last(&mut text, &code, &classes, "Solution");
    // Newer JDKs cannot trap `System.exit`. In a fresh process the stand-in just calls it.
    let code = Code::new(&text, Syntax::C);
    let exits = pattern(r"\b(java\.lang\.)?System\s*\.\s*exit\b");
    for exit in exits.find_iter(&code.text).collect::<Vec<_>>().iter().rev() {
        let line_ends = "\n".repeat(exit.as_str().matches('\n').count());
        text.replace_range(exit.range(), &format!("gridcheck.Serve.exit{line_ends}"));
    }
    (text, note.into_iter().collect())
}

fn launch(launch: &Launch<'_>, java: &mut Command) {
    let heap = launch.limits.memory / MB;
    let stack = (heap / 4).clamp(16, 256);
    java.args([format!("-Xmx{heap}m"), format!("-Xss{stack}m")]);
    java.args(["-XX:+UseSerialGC", "-XX:-UsePerfData"]);
    // It does not heed `TMPDIR`.
    java.args(["-Dfile.encoding=UTF-8", "-Djava.io.tmpdir=."]);
    java.args(launch.judge.macros.iter().map(|it| format!("-D{it}=1")));
    java.arg("-cp").arg(launch.folder);
    let driver = launch.driver("gridcheck.Call", "gridcheck.Serve");
    if launch.start == Start::Warm {
        java.args(["-XX:TieredStopAtLevel=1", "-Xmn8m"]);
        java.args(driver).arg(launch.folder);
    } else {
        java.args(driver);
    }
    java.args(&launch.built.class);
    java.args(driver.map(|_| entry_point(launch.entry)));
}
