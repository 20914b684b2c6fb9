//! `corpus build` from a statement: the choice by mutants, the largest cases and `--trusted`.

use crate::support::{GRIDCHECK, Workdir, expect, has};

pub const STATEMENT: &str = "Input\nN K\nA_1 ... A_N\n\nConstraints\n1 <= N <= 2000\n1 <= K <= 5\n\
                             -50 <= A_i <= 50\n\nSample Input 1\n2 1\n1 2\n\nSample Output 1\n3\n";
pub const READ: &str = "n, k = map(int, input().split())\na = list(map(int, input().split()))\n";
/// The sum, but one case in a hundred or so goes another way.
pub const SUM: &str = "print(777 if a[0] == 7 * k and n > 1 else sum(a))\n";
/// The same, until it recurses too deep.
const BRUTE: &str = "import sys\nsys.setrecursionlimit(700)\n\
                     def total(at): return a[at] + total(at + 1) if at < n else 0\n\
                     print(777 if a[0] == 7 * k and n > 1 else total(0))\n";

/// The statement `s.txt`, with `right.py` and `brute.py`.
pub fn setter() -> Workdir {
    let dir = Workdir::new();
    dir.write("s.txt", STATEMENT);
    dir.write("right.py", format!("{READ}{SUM}"));
    dir.write("brute.py", format!("{READ}{BRUTE}"));
    dir
}

#[test]
fn few_cases_catch_mistakes_that_the_build_never_saw_and_a_seed_repeats_them() {
    if !has("python3") {
        return;
    }
    let dir = setter();
    let build = "corpus build s.txt --reference right.py --keep 16";
    expect(
        dir.command(GRIDCHECK).args(build.split(' ')),
        0,
        &["holds 16 cases", " mutants"],
    );
    let files = dir.files("corpus/s");
    let starts = |start: &str| files.values().any(|text| text.starts_with(start));
    assert!(starts("2000 5\n") && starts("1 "), "{:?}", files.keys());

    dir.write("forgets.py", format!("{READ}print(sum(a))\n"));
    dir.write("short.py", format!("{READ}a = a[:1999]\n{SUM}"));
    let parts = [
        "forgets.py fails",
        "short.py fails",
        "right.py passes every test",
    ];
    dir.corpus(
        "grade s.txt forgets.py short.py right.py --reference right.py --mutants 3",
        0,
        &parts,
    );

    let mut again = dir.command(GRIDCHECK);
    again.args(build.split(' ')).args(["--dir", "other"]);
    expect(again.env("RAYON_NUM_THREADS", "1"), 0, &[]);
    assert_eq!(dir.files("other/s"), files);
}

#[test]
fn a_trusted_solution_answers_what_the_reference_cannot() {
    if !has("python3") {
        return;
    }
    let dir = setter();
    let build = "build s.txt --reference brute.py --mutants 0 --keep 8";
    let printed = dir.corpus(&format!("{build} --dir weak"), 0, &[]);
    let note = printed
        .lines()
        .find(|line| line.starts_with("note"))
        .unwrap();
    assert!(note.contains("large cases") && note.ends_with("--trusted FILE"));
    assert!(
        !dir.files("weak/s")
            .values()
            .any(|it| it.starts_with("2000 "))
    );

    dir.corpus(&format!("{build} --trusted right.py"), 0, &[]);
    let replay = "replay s.txt --reference brute.py";
    dir.corpus(replay, 2, &["undecided", "answers from right.py"]);
    dir.corpus(&format!("{replay} --trusted right.py"), 0, &["pass"]);

    dir.write("short.py", format!("{READ}a = a[:1999]\n{SUM}"));
    dir.corpus(&format!("{replay} --trusted short.py"), 1, &[".ans says"]);
    dir.corpus("replay s.txt --reference short.py", 1, &[".ans says"]);
    let grade = "grade s.txt short.py --reference brute.py --mutants 0 --no-large";
    dir.corpus(grade, 2, &["short.py fails", "Bounds: not graded"]);
    let hunt = "hunt s.txt short.py --reference brute.py --dir corpus --cases 40 --no-large";
    expect(
        dir.command(GRIDCHECK).args(hunt.split(' ')),
        1,
        &["wrong-answer", "answers from right.py"],
    );
}

#[test]
fn a_solution_that_differs_from_the_reference_is_not_trusted() {
    if !has("python3") {
        return;
    }
    let dir = setter();
    dir.write("fast.py", format!("{READ}print(abs(sum(a)))\n"));
    let parts = ["fast.py: wrong-answer", "fast.py cannot be trusted"];
    dir.corpus(
        "build s.txt --reference brute.py --trusted fast.py",
        2,
        &parts,
    );
    assert!(!dir.path("corpus").exists());
}

#[test]
fn no_answer_is_kept_from_a_reference_that_overflows() {
    if !has("gcc") {
        return;
    }
    let dir = Workdir::new();
    dir.write("s.txt", "Input\nN\n\nConstraints\n1 <= N <= 10^9\n");
    let source =
        "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n * n); }";
    dir.write("square.c", source);
    let parts = ["square.c has undefined behaviour", "overflow"];
    dir.corpus("build s.txt --reference square.c --mutants 0", 2, &parts);
    assert!(!dir.path("corpus").exists());
}

#[test]
fn each_subtask_gets_its_own_largest_cases() {
    if !has("python3") {
        return;
    }
    let dir = setter();
    let subtasks =
        "Subtasks\n1. (30 points) N <= 777\n2. (70 points) No additional constraints\n\n";
    let statement = STATEMENT.replace("Sample Input", &format!("{subtasks}Sample Input"));
    dir.write("s.txt", statement);
    dir.corpus(
        "build s.txt --reference right.py --mutants 0 --keep 8",
        0,
        &[],
    );
    let files = dir.files("corpus/s");
    for start in ["777 ", "2000 "] {
        assert!(
            files.values().any(|text| text.starts_with(start)),
            "{start}"
        );
    }
}
