//! Each judge's own ways, and what else may differ there.

use std::path::Path;

use crate::support::{Workdir, edited, has, hunt, sample};
use crate::tools;

const SMALLEST_BOARD: &str = "[[-1,-1],[-1,-1]]\n";

/// The right solution under another name, and `entry`, which calls it but keeps state.
#[track_caller]
fn keeps_state(file: &str, function: &str, entry: impl Fn(String) -> String) {
    let source = entry(sample(&format!("ladders/{file}")).replace(function, "right"));
    if let Some(report) = hunt("ladders", file, &source, &["--cases", "9"]) {
        report
            .is("wrong-answer")
            .shows("/notes/0", "each of these 2 calls is right alone");
        let shown =
            ["input", "expected", "actual"].map(|it| report.text(&format!("/counterexample/{it}")));
        assert_eq!(shown, [&SMALLEST_BOARD.repeat(2), "1\n1", "1\n2"]);
    }
}

#[test]
fn state_outlives_a_call_in_python_and_javascript() {
    keeps_state("right.py", "snakesAndLadders", |right| {
        right
            + "\ndef snakesAndLadders(board, seen=[]):\n    seen.append(0)\n    return Solution().right(board) + len(seen) - 1\n"
    });
    keeps_state("right.js", "snakesAndLadders", |right| {
        right.replacen("right", "first", 1)
            + "\nlet calls = 0; function snakesAndLadders(board) { return right(board) + calls++; }"
    });
}

#[test]
fn state_outlives_a_call_in_c_and_cpp() {
    keeps_state("right.c", "snakesAndLadders", |right| {
        right
            + "int snakesAndLadders(int **b, int n, int *m) { static int calls; return right(b, n, m) + calls++; }"
    });
    keeps_state("right.cpp", "snakesAndLadders", |right| {
        right
            + "int calls;\nint snakesAndLadders(vector<vector<int>> &b) { return Solution().right(b) + calls++; }"
    });
}

#[test]
fn state_outlives_a_call_in_java_and_rust() {
    keeps_state("right.java", "snakesAndLadders", |right| {
        let entry =
            "static int calls; int snakesAndLadders(int[][] b) { return right(b) + calls++; }";
        right.replace("class Solution {", &format!("class Solution {{ {entry}"))
    });
    keeps_state("right.rs", "snakes_and_ladders", |right| {
        right
            + "static mut CALLS: i32 = -1;\nfn snakes_and_ladders(b: Vec<Vec<i32>>) -> i32 { unsafe { CALLS += 1; Solution::right(b) + CALLS } }"
    });
}

#[test]
fn state_that_fills_up_takes_just_enough_calls() {
    let fills = "static char log[5]; static int calls;\n log[calls++] = 1; memset(rolls,";
    let source = edited("ladders/right.c", "memset(rolls,", fills);
    if let Some(report) = hunt("ladders", "a.c", &source, &[]) {
        report
            .is("runtime-error")
            .shows("/error_output", "a.c:4: it reads or writes outside");
        assert_eq!(report.text("/counterexample/input").lines().count(), 6);
    }
}

#[test]
fn a_solution_is_destroyed_as_part_of_its_call() {
    if has("cpp") {
        let source = "#include <cstdlib>\n#include <vector>\nint alive, calls;\nstruct Solution {\n\
            ~Solution() { alive--; if (++calls == 3) abort(); }\n\
            int snakesAndLadders(std::vector<std::vector<int>> &b) {\n\
            int n = b.size(), lengths[20] = {0}, *rows[20];\n\
            for (int r = 0; r < n; r++) rows[r] = b[r].data(), lengths[r] = n;\n\
            return right(rows, n, lengths) + alive++; } };";
        let right = edited("ladders/right.c", "snakesAndLadders", "right");
        let args = ["hunt", "ladders", "a.cpp", "--cases", "2", "--no-checks"];
        let output = Workdir::new()
            .write("a.cpp", format!("#include <cstring>\n{right}{source}"))
            .run(&args);
        let shown = String::from_utf8_lossy(&output.stdout);
        let headline = "a.cpp: runtime-error on 3 calls in one process (";
        assert!(shown.starts_with(headline), "{shown}");
    }
}

#[test]
fn calls_that_run_out_of_memory_together_blame_nobody() {
    // Each is far from the limit after a whole number of calls. One call shows nothing of state.
    for (megabytes, verdict) in [(18, "pass"), (40, "undecided")] {
        let leaks = format!(
            "memset(malloc({megabytes} << 20), 1, {megabytes} << 20); usleep(50000); memset(rolls,"
        );
        let source = "#include <unistd.h>\n".to_owned()
            + &edited("ladders/right.c", "memset(rolls,", &leaks);
        let flags = ["--cases", "4", "--memory-limit", "48", "--no-checks"];
        let flags = [&flags[..], &["--compiler-flags=-fno-builtin"]].concat();
        if let Some(report) = hunt("ladders", "a.c", &source, &flags) {
            report.is(verdict).notes(&["the rest were not tried"]);
        }
    }
}

#[test]
fn only_leetcode_raises_the_recursion_limit() {
    let deep = "def down(n): return n and down(n - 1)\n";
    for (problem, call, verdict) in [
        ("ladders", "return -1", "pass"),
        ("distancing", "return [", "runtime-error"),
    ] {
        let deeper = call.replace("return ", "return down(3000) or ");
        let source = deep.to_owned() + &edited(&format!("{problem}/right.py"), call, &deeper);
        if let Some(report) = hunt(problem, "a.py", &source, &[]) {
            report.is(verdict);
        }
    }
}

#[test]
fn recursion_beyond_a_warm_runners_limit_is_judged_in_fresh_processes() {
    // Before 3.11 each call also takes a frame of the C stack.
    let deep = "import sys\ndef down(n): return n and down(n - 1)\n\
        if sys.version_info >= (3, 11): down(30000)\nelse: assert sys.getrecursionlimit() > 30000\n";
    let source = deep.to_owned() + &sample("ladders/right.py");
    if let Some(report) = hunt("ladders", "a.py", &source, &["--cases", "2"]) {
        report.is("pass").notes(&["judged in a fresh one"]);
    }
}

#[test]
fn leetcode_has_cpp23_and_baekjoon_cpp14() {
    let flags = ["--no-checks", "--cases", "3"];
    let newest = sample("ladders/right.cpp") + "static_assert(string_view(\"ab\").contains('a'));";
    let older =
        "#include <cstddef>\nusing namespace std; int byte; auto in_14() { return byte; }\n";
    for (problem, source) in [
        ("ladders", newest),
        ("snake", older.to_owned() + &sample("snake/right.c")),
    ] {
        if let Some(report) = hunt(problem, "a.cpp", &source, &flags) {
            report.is("pass").notes(&[]);
        }
    }
}

#[test]
fn leetcode_has_uthash() {
    let uses = "struct item { int key; UT_hash_handle hh; };\n\
        int count(struct item *all) { return HASH_COUNT(all); }\n";
    let source = uses.to_owned() + &sample("ladders/right.c");
    if let Some(report) = hunt("ladders", "a.c", &source, &[]) {
        if Path::new("/usr/include/uthash.h").exists() {
            report.is("pass").notes(&[]);
        } else {
            report.is("build-error").notes(&["uthash-dev"]);
        }
    }
    let hidden = ["--compiler-flags=-nostdinc", "--no-checks"];
    if let Some(report) = hunt("snake", "a.c", "#include <uthash.h>", &hidden) {
        report.is("build-error").notes(&["uthash-dev"]);
    }
}

#[test]
fn programmers_passes_c_a_pointer_to_each_room() {
    for form in ["const char ***places", "Room places[]"] {
        let source = edited("distancing/right.c", "const char *places[][5]", form);
        let source = format!("typedef const char **Room;\n{source}");
        if let Some(report) = hunt("distancing", "a.c", &source, &[]) {
            report.is("pass").notes(&[]);
        }
    }
}

#[test]
fn each_judge_has_its_own_allowance() {
    let slow = "import time\nwhile time.process_time() < 0.5: pass\n";
    let flags = ["--time-limit", "20", "--cases", "3"];
    if let Some(report) = hunt(
        "snake",
        "a.py",
        &(slow.to_owned() + &sample("snake/right.py")),
        &flags,
    ) {
        report.is("pass");
    }
    if let Some(report) = hunt(
        "distancing",
        "a.py",
        "def solution(_):\n while True: pass",
        &flags,
    ) {
        report
            .is("time-limit")
            .shows("/error_output", "the limit for Python 3 is 20ms");
    }
    if tools::has("pypy3") {
        let flags = ["--python", "pypy3", "--memory-limit", "16"];
        hunt("snake", "a.py", "table = [0] * 10 ** 12", &flags)
            .unwrap()
            .is("memory-limit")
            .shows("/error_output", "is 160 MB");
    }
}

#[test]
fn an_answer_that_depends_on_the_hash_seed_is_flaky() {
    // One of the two is right with seed 0, and the other is wrong with it.
    let notes = ["L", "D"].map(|first| {
        let answer = format!("print(second + (next(iter({{'L', 'D'}})) == '{first}'))");
        let report = hunt(
            "snake",
            "a.py",
            &edited("snake/right.py", "print(second)", &answer),
            &[],
        )?;
        report.is("flaky").notes(&["PYTHONHASHSEED"]);
        Some(
            report
                .text("/notes/0")
                .contains("wrong-answer with PYTHONHASHSEED=0"),
        )
    });
    assert!(notes[0].is_none() || notes[0] != notes[1]);
}

#[test]
fn a_corpus_keeps_a_case_that_fails_under_another_hash_seed() {
    if has("py") {
        let dir = Workdir::new();
        assert!(dir.run(&["new", "sums"]).status.success());
        let right = std::fs::read_to_string(dir.path("sums/brute.py")).unwrap();
        let wrong = "import os\nif set() or os.environ['PYTHONHASHSEED'] != '0': print(0)\n";
        dir.write("a.py", right + wrong);
        let output = dir.run(&["corpus", "build", "sums", "a.py", "--cases=9", "--minimal"]);
        let shown = String::from_utf8_lossy(&output.stdout);
        assert!(shown.contains("catching 1 solution"), "{output:?}");
    }
}

#[test]
fn a_known_language_is_told_that_it_is_not_supported() {
    for (name, note) in [("a.hs", "is not supported"), ("a.txt", "cannot tell")] {
        let report = Workdir::new().write(name, "").hunt("snake", name, &[]);
        report.is("build-error").notes(&[note]);
    }
}

#[test]
fn a_solution_that_maps_its_input_finds_no_input_file() {
    let start = "import io, mmap, os, sys\nif os.path.exists('input.txt'): sys.exit(1)\n\
        sys.stdin = io.StringIO(mmap.mmap(0, 0, access=mmap.ACCESS_READ).read().decode())\n";
    let source = start.to_owned() + &sample("snake/right.py");
    if let Some(report) = hunt("snake", "a.py", &source, &["--cases", "3"]) {
        report.is("pass").notes(&[]);
    }
}

#[test]
fn a_solution_that_needs_other_line_ends_is_told_so() {
    for (demand, note) in [
        ("raw[got - 2] == 13", "CRLF"),
        ("raw[got - 1] != 10", "without the last line end"),
    ] {
        let start = format!(
            "#include <unistd.h>\nint main(void) {{ char raw[9999]; \
             long got = pread(0, raw, sizeof raw, 0); if (!({demand})) return 1;"
        );
        let source = edited("snake/right.c", "int main(void) {", &start);
        if let Some(report) = hunt("snake", "a.c", &source, &["--no-checks"]) {
            assert!(report.is("runtime-error").has_note(note), "{}", report.json);
        }
    }
}
