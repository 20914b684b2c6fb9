//! Cases a second of `gridcheck hunt snake`, beside the shell loop that people write for the job:
//! a Python generator, a Python reference, the solution and `diff`.
//!
//!     cargo bench --bench hunt

use std::path::Path;
use std::process::{Command, Output};

const SECONDS: u32 = 5;
const SOLUTIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/solutions");

/// A language, its file, and the shell's commands to build it and to run it.
const LANGUAGES: [(&str, &str, &str, &str); 6] = [
    ("Python", "right.py", "true", r#""$python" "$source""#),
    ("C", "right.c", r#"gcc -O2 -w "$source""#, "./a.out"),
    ("C++", "right.cpp", r#"g++ -O2 "$source""#, "./a.out"),
    (
        "Java",
        "right.java",
        r#"sed '/^package/d; s/public class [^ ]*/class Main/' "$source" > Main.java && javac -encoding UTF-8 Main.java"#,
        "java Main",
    ),
    ("JavaScript", "right.js", "true", r#"node "$source""#),
    (
        "Rust",
        "right.rs",
        r#"rustc -O --edition 2021 "$source" -o a.out"#,
        "./a.out",
    ),
];

fn main() {
    println!("Cases a second on snake, over {SECONDS} s each");
    println!(
        "{:<12}{:>12}{:>18}{:>18}",
        "", "shell loop", "hunt --jobs 1", "hunt"
    );
    for (language, file, build, run) in LANGUAGES {
        let source = Path::new(SOLUTIONS).join("snake").join(file);
        let Some(by_shell) = shell_loop(&source, build, run) else {
            println!("{language:<12}skipped: the shell loop does not run here");
            continue;
        };
        let cell = |flags: &[&str]| {
            let rate = hunt(&source, flags);
            format!("{rate:.0} ({:.0}x)", rate / by_shell)
        };
        println!(
            "{language:<12}{by_shell:>12.1}{:>18}{:>18}",
            cell(&["--jobs", "1"]),
            cell(&[])
        );
    }
}

/// The loop gets the real interpreter: a version manager's shim would flatter `hunt`.
fn shell_loop(source: &Path, build: &str, run: &str) -> Option<f64> {
    let script = format!(
        r#"set -e
        source=$1 solutions=$2
        python=$(python3 -c 'import sys; print(sys.executable)')
        {build}
        start=$(date +%s%N) SECONDS=0
        for ((cases = 0; SECONDS < {SECONDS}; cases++)); do
            "$python" "$solutions/shell-loop/gen.py" $cases > input
            "$python" "$solutions/snake/right.py" < input > expected
            {run} < input > actual
            diff expected actual
        done
        echo $cases $(($(date +%s%N) - start))"#
    );
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut bash = Command::new("bash");
    bash.args(["-c", &script, "loop"])
        .arg(source)
        .arg(SOLUTIONS)
        .current_dir(&folder);
    let Output { status, stdout, .. } = bash.output().ok()?;
    let printed = String::from_utf8(stdout)
        .ok()
        .filter(|_| status.success())?;
    let (cases, nanoseconds) = printed.trim().split_once(' ')?;
    Some(cases.parse::<f64>().ok()? * 1e9 / nanoseconds.parse::<f64>().ok()?)
}

/// Counts all of a passing run but its build: the warm-up and the fresh processes too.
fn hunt(source: &Path, flags: &[&str]) -> f64 {
    let mut gridcheck = Command::new(env!("CARGO_BIN_EXE_gridcheck"));
    gridcheck.args([
        "hunt",
        "snake",
        "--json",
        "--seed",
        "1",
        "--time",
        &SECONDS.to_string(),
    ]);
    let output = gridcheck
        .arg(source)
        .args(flags)
        .output()
        .expect("gridcheck starts");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect("a report");
    assert_eq!(report["verdict"], "pass", "{report}");
    let number = |field: &str| report[field].as_f64().expect("a number");
    number("cases") / number("seconds")
}
