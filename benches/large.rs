//! Time and memory on large cases, at one size and at ten times that size.
//!
//!     cargo bench --bench large
//!
//! It needs GNU time, Python and a C compiler.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

/// Range sums, kept in a `TYPE`.
const SOLUTION: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n, q, l, r, a;
    scanf("%d %d", &n, &q);
    TYPE *sums = calloc(n + 1, sizeof *sums);
    for (int i = 0; i < n; i++) scanf("%d", &a), sums[i + 1] = sums[i] + a;
    while (q--) scanf("%d %d", &l, &r), printf("%lld\n", (long long)(sums[r] - sums[l - 1]));
}
"#;

const VALIDATOR: &str = "import sys
n, q = map(int, input().split())
a = input().split()
assert len(a) == n >= 1 and q >= 1 and all(1 <= int(x) <= 10**9 for x in a)
for _ in range(q):
    l, r = map(int, sys.stdin.readline().split())
    assert 1 <= l <= r <= n
assert not sys.stdin.read()
";

fn statement(size: usize) -> String {
    format!(
        "Input\nN Q\nA_1 ... A_N\nl_1 r_1\n...\nl_Q r_Q\nConstraints\n1 <= N <= {size}\n1 <= Q <= {size}\n\
         1 <= A_i <= 10^9\n1 <= l_i <= r_i <= N\n"
    )
}

fn case(size: usize) -> String {
    let mut state = 1u64;
    let mut random = |most: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % most + 1
    };
    let numbers = Vec::from_iter((0..size).map(|_| random(1_000_000_000).to_string()));
    let mut case = format!("{size} {size}\n{}\n", numbers.join(" "));
    for _ in 0..size {
        let [one, other] = [random(size), random(size)];
        let _ = writeln!(case, "{} {}", one.min(other), one.max(other));
    }
    case
}

/// Seconds, megabytes, and what it printed.
fn measure(folder: &Path, words: &str) -> (f64, f64, String) {
    let mut command = Command::new("time");
    command.args(["-f", "%e %M", env!("CARGO_BIN_EXE_gridcheck")]);
    let output = command.args(words.split(' ')).current_dir(folder).output();
    let output = output.expect("GNU time is installed");
    let said = String::from_utf8_lossy(&output.stderr);
    let mut figures = said
        .split_whitespace()
        .rev()
        .map(|word| word.parse::<f64>().expect("a figure"));
    let (kilobytes, seconds) = figures.next().zip(figures.next()).expect("two figures");
    (
        seconds,
        kilobytes / 1024.0,
        String::from_utf8_lossy(&output.stdout).into_owned(),
    )
}

fn main() {
    let works = [
        (
            "Make and validate",
            "gen s.md --family large --seed 1",
            90_000,
        ),
        ("Judge", "hunt . right.c --no-checks --json", 200_000),
        (
            "Shrink, with a validator",
            "hunt . wrong.c --no-checks --json --cases 1",
            200_000,
        ),
        (
            "Shrink, with a statement",
            "hunt s.md wrong.c --reference brute.c --no-checks --json --cases 1 --input big.in",
            200_000,
        ),
    ];
    println!("| Work | Input, MB | Seconds | Ratio | Memory, MB | Ratio | Shrunk to, bytes |");
    for (name, words, least) in works {
        let mut first = None;
        for size in [least, 10 * least] {
            let folder = tempfile::tempdir().expect("a temporary folder");
            let (right, case) = (SOLUTION.replace("TYPE", "long long"), case(size));
            for (name, text) in [
                ("s.md", &*statement(size)),
                ("validator.py", VALIDATOR),
                ("brute.c", &right),
                ("right.c", &right),
                ("wrong.c", &SOLUTION.replace("TYPE", "unsigned")),
                ("big.in", &case),
            ] {
                fs::write(folder.path().join(name), text).expect("it can be written to");
            }
            let (seconds, megabytes, printed) = measure(folder.path(), words);
            let (first_seconds, first_megabytes) = *first.get_or_insert((seconds, megabytes));
            let report = serde_json::from_str::<serde_json::Value>(&printed).ok();
            let bytes = if report.is_some() {
                case.len()
            } else {
                printed.len()
            };
            let shrunk = report.and_then(|it| Some(it["counterexample"]["input"].as_str()?.len()));
            println!(
                "| {name} | {:.1} | {seconds:.2} | {:.1} | {megabytes:.0} | {:.1} | {} |",
                bytes as f64 / 1e6,
                seconds / first_seconds,
                megabytes / first_megabytes,
                shrunk.map_or(String::new(), |bytes| bytes.to_string()),
            );
        }
    }
}
