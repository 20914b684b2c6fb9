//! Cases a second of `gridcheck hunt FOLDER`, beside the shell loop on the same three Python files.
//!
//!     cargo bench --bench folder

use std::path::Path;
use std::process::Command;

const SECONDS: u32 = 5;

/// A folder with gen.py and brute.py, and a right solution to its problem.
const FOLDERS: [(&str, &str, &str); 2] = [
    ("no validator", "tests/data/folders/list", "right.py"),
    ("with a validator", "docs/examples/largest-sum", "brute.py"),
];

fn main() {
    println!("Cases a second, over {SECONDS} s each. The shell loop never runs the validator.");
    println!(
        "{:<18}{:>12}{:>18}{:>18}",
        "", "shell loop", "hunt --jobs 1", "hunt"
    );
    for (name, folder, solution) in FOLDERS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let Some(by_shell) = shell_loop(&folder, solution) else {
            println!("{name:<18}skipped: the shell loop does not run here");
            continue;
        };
        let [one_thread, all] = [&["--jobs", "1"][..], &[]].map(|flags| {
            let rate = hunt(&folder, solution, flags);
            format!("{rate:.0} ({:.0}x)", rate / by_shell)
        });
        println!("{name:<18}{by_shell:>12.1}{one_thread:>18}{all:>18}");
    }
}

/// The loop gets the real interpreter: a version manager's shim would flatter `hunt`.
fn shell_loop(folder: &Path, solution: &str) -> Option<f64> {
    let script = format!(
        r#"set -e
        python=$(python3 -c 'import sys; print(sys.executable)')
        start=$(date +%s%N) SECONDS=0
        for ((cases = 0; SECONDS < {SECONDS}; cases++)); do
            "$python" "$1/gen.py" $cases > input
            "$python" "$1/brute.py" < input > expected
            "$python" "$1/{solution}" < input > actual
            diff expected actual
        done
        echo $cases $(($(date +%s%N) - start))"#
    );
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let mut bash = Command::new("bash");
    bash.args(["-c", &script, "loop"])
        .arg(folder)
        .current_dir(&scratch);
    let output = bash
        .output()
        .ok()
        .filter(|output| output.status.success())?;
    let printed = String::from_utf8(output.stdout).ok()?;
    let (cases, nanoseconds) = printed.trim().split_once(' ')?;
    Some(cases.parse::<f64>().ok()? * 1e9 / nanoseconds.parse::<f64>().ok()?)
}

/// Counts all of a passing run but its builds: the warm-up and the fresh processes too.
fn hunt(folder: &Path, solution: &str, flags: &[&str]) -> f64 {
    let mut gridcheck = Command::new(env!("CARGO_BIN_EXE_gridcheck"));
    gridcheck.args([
        "hunt",
        ".",
        solution,
        "--json",
        "--seed",
        "1",
        "--time",
        &SECONDS.to_string(),
    ]);
    let output = gridcheck
        .args(flags)
        .current_dir(folder)
        .output()
        .expect("gridcheck starts");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect("a report");
    assert_eq!(report["verdict"], "pass", "{report}");
    let number = |field: &str| report[field].as_f64().expect("a number");
    number("cases") / number("seconds")
}
