//! `corpus export --format package`, and the list of tests that BAPCtools keeps.

use std::fs;

use crate::support::{GRIDCHECK, ROOT, Workdir, expect, has};

const EXPORT: &str = "export p --format package --to out";
const PEAKS: [&str; 4] = ["3\n1 6 2\n", "2\n-5 -4\n", "1\n7\n", "4\n-1  9 0 3 \n"];

/// A copy of a problem as the folder `p`, and a corpus with `inputs` as the cases `a`, `b` and so on.
fn problem(name: &str, inputs: &[&str]) -> Workdir {
    let dir = Workdir::new();
    for (file, text) in dir.files(&format!("{ROOT}/tests/data/packaging/{name}")) {
        dir.write(&format!("p/{file}"), text);
    }
    for (name, input) in ('a'..).zip(inputs) {
        dir.write(&format!("corpus/p/{name}.in"), input);
    }
    dir
}

fn edit(dir: &Workdir, file: &str, old: &str, new: &str) {
    let text = fs::read_to_string(dir.path(file)).unwrap();
    assert!(text.contains(old), "{text}");
    dir.write(file, text.replace(old, new));
}

fn has_tools() -> bool {
    ["python3", "pypy3", "verifyproblem", "lualatex"]
        .into_iter()
        .all(has)
}

#[track_caller]
fn verifyproblem(dir: &Workdir, parts: &[&str]) {
    let mut command = dir.command("verifyproblem");
    let printed = expect(command.args(["out", "-j", "2"]), 0, parts);
    assert!(printed.contains("tested: 0 errors"), "{printed}");
    for doubt in ["No validator rejects", "gets AC", "Identical", "range"] {
        assert!(!printed.contains(doubt), "{printed}");
    }
}

#[test]
fn verifyproblem_accepts_a_package_with_its_own_checker_and_validator() {
    if !has_tools() {
        return;
    }
    let dir = problem("pairs", &["3\n4 4 7\n", "4\n1 2 3 1\n"]);
    dir.corpus(
        &format!("{EXPORT} p/backwards.py"),
        0,
        &[
            "submissions/accepted/backwards.py passes",
            "submissions/wrong_answer/rejected_ends.py gets wrong-answer on secret/b",
        ],
    );
    verifyproblem(
        &dir,
        &["Checking 2 input validators", "Checking 3 submissions"],
    );
    let files = dir.files("out/problem_statement");
    assert!(files["problem.en.tex"].starts_with(r"\problemname{Pairs \& Gaps: 100\% \{exact\}}"));
    dir.write("nines.in", "2\n9 9\n");
    let mut own = dir.command("sh");
    expect(
        own.args(["-c", "out/input_validators/own/run < nines.in"]),
        43,
        &[],
    );
}

#[test]
fn verifyproblem_accepts_a_package_with_subtasks() {
    if !has_tools() {
        return;
    }
    let dir = problem("peaks", &PEAKS);
    dir.corpus(
        &format!("{EXPORT} p/rounds.py p/from_zero.py p/crashes.py"),
        0,
        &[
            "submissions/accepted/rounds.py",
            "submissions/run_time_error/crashes.py",
        ],
    );
    verifyproblem(
        &dir,
        &[
            "partially_accepted/from_zero.py",
            "OK: AC (30)",
            "OK: AC (100)",
        ],
    );
    let groups = [1, 2, 3].map(|it| dir.cases(&format!("out/data/secret/subtask{it}")).concat());
    assert_eq!(groups, ["bc", "ac", "abcd"]);
    assert_eq!(
        dir.files("out/data/secret/subtask3")["d.in"],
        "4\n-1 9 0 3\n"
    );
    let mut list = dir.command(GRIDCHECK);
    expect(list.args(["list", "out"]), 0, &["Peak (1000 ms"]);
}

#[test]
fn the_corpus_names_solutions_and_a_second_export_changes_nothing_unasked() {
    if !has("python3") {
        return;
    }
    let dir = problem("peaks", &PEAKS[..2]);
    edit(
        &dir,
        "p/statement.txt",
        "Subtask 3 (50 points): No additional constraints",
        "",
    );
    dir.write("mixed.txt", PEAKS[3]);
    dir.corpus("add p mixed.txt", 0, &[]);
    let about = dir
        .files("corpus/p")
        .into_keys()
        .find(|it| it.ends_with(".about"));
    let about = format!("corpus/p/{}", about.unwrap());
    edit(
        &dir,
        &about,
        "why:",
        "catches: p/from_zero.py\ncatches: a-known-fault\nwhy:",
    );
    let found = [
        "wrong_answer/from_zero.py",
        "no subtask takes, so the package is pass-fail",
    ];
    dir.corpus(EXPORT, 0, &found);
    dir.write("out/data/secret/mine.in", "1\n1\n");
    dir.write("out/problem.yaml", "name: Mine\nauthor: A. Setter\n");
    dir.corpus(EXPORT, 2, &["out/problem.yaml", "--force"]);
    dir.write("p/from_zero.py", &dir.files("p")["correct.py"]);
    let notes = [
        "from_zero.py is left out: it is known to be wrong",
        "2 files beyond this export",
        "data/secret/mine.in, submissions/wrong_answer/from_zero.py",
    ];
    dir.corpus(&format!("{EXPORT} --force"), 0, &notes);
    let yaml = fs::read_to_string(dir.path("out/problem.yaml")).unwrap();
    assert!(yaml.ends_with("author: A. Setter\n") && !yaml.contains("Mine"));
}

#[test]
fn what_cannot_be_a_package_is_refused() {
    if !has("python3") {
        return;
    }
    let refuses = |dir: &Workdir, rest: &str, why: &str| {
        dir.corpus(
            &format!("{EXPORT}{rest}"),
            2,
            &["cannot make a package", why],
        );
        assert!(!dir.path("out").exists());
    };
    let dir = problem("peaks", &[PEAKS[0], PEAKS[3]]);
    refuses(&dir, "", "no kept case is in subtask 1");
    dir.corpus(
        "export snake --format package --to out",
        2,
        &["a built-in problem"],
    );
    dir.corpus(
        "export p p/rounds.py --format oj --to out",
        2,
        &["only --format package"],
    );
    edit(&dir, "p/statement.txt", "N <= 2\n", "the peak is low\n");
    refuses(&dir, "", "the peak is low");

    let dir = problem("peaks", &PEAKS[..3]);
    // It is right on the stored cases, but a judge has no other file of its folder.
    dir.write("p/imports.py", "import rounds\n");
    refuses(
        &dir,
        " --trusted p/imports.py",
        "the trusted solution p/imports.py gets",
    );

    let dir = problem("pairs", &["2\n1 2\n"]);
    dir.write("p/helper.py", &dir.files("p")["correct.py"]);
    dir.write("p/correct.py", "import helper\n");
    refuses(&dir, "", "it needs a solution that passes");
    fs::remove_file(dir.path("p/checker.py")).unwrap();
    refuses(&dir, "", "print any of them");
}

#[test]
fn cases_join_the_list_of_bapctools() {
    let dir = Workdir::new();
    dir.write("corpus/ladders/a.in", "[[-1,-1],[-1,3]]");
    dir.write("corpus/ladders/b.in", "[[-1,-1],[-1,4]]");
    let list = "k/generators/generators.yaml";
    let export = "export ladders --format kattis --to k";
    let with = |sample: &str, secret: &str| {
        format!(
            "data:\n  sample:\n    data:\n      one: {{in: x}}\n{sample}  secret:\n    data:\n    # Mine.\n    \
             - '': gen 1\n    - big:\n        data:\n          - two: gen 2\n{secret}\n  invalid_input:\n    data:\n"
        )
    };
    dir.write(list, with("", ""));
    for _ in 0..2 {
        dir.corpus(export, 0, &["2 cases"]);
        let longer = with(
            "      \"a\": {copy: gridcheck/a}\n",
            "    - \"b\": {copy: gridcheck/b}\n",
        );
        assert_eq!(fs::read_to_string(dir.path(list)).unwrap(), longer);
    }
    assert_eq!(dir.cases("k/generators/gridcheck"), ["a", "b"]);

    dir.write(list, "data: {secret: {data: []}}\n");
    dir.corpus(export, 2, &["bt generate --add"]);
}
