//! `corpus grade`.

use std::fs;

use crate::choosing::setter;
use crate::support::{Workdir, has};

#[test]
fn the_samples_alone_miss_bounds_and_mutants_and_a_build_closes_the_gaps() {
    if !has("python3") {
        return;
    }
    let dir = setter();
    dir.write("<b>.py", "print(3)\n");
    let flags = "s.txt --reference right.py --mutants 6";
    let parts = [
        "through the tests",
        "Tests: 1 of its own",
        "no test has N = 1, or N = 2000, or K = 5",
        "right.py, line 3: wrong-answer\n  - print(777 if",
        "<b>.py passes every test",
    ];
    dir.corpus(&format!("grade {flags} <b>.py --html g.html"), 1, &parts);
    let page = fs::read_to_string(dir.path("g.html")).unwrap();
    for part in ["&lt;b&gt;.py", ">right.py<", ">AC<", "Gap 1"] {
        assert!(page.contains(part), "{part} in {page}");
    }

    dir.corpus(&format!("build {flags} --keep 1"), 0, &[]);
    let parts = ["the tests catch", "Bounds: the tests reach all"];
    dir.corpus(&format!("grade {flags}"), 0, &parts);
    dir.corpus(
        "grade s.txt --reference right.py --mutants 0",
        2,
        &["undecided"],
    );
}

#[test]
fn a_package_gains_the_input_that_its_grade_shows() {
    if !has("python3") {
        return;
    }
    let dir = Workdir::new();
    for (file, text) in [
        ("problem.yaml", "name: Distance\n"),
        ("data/sample/1.in", "7 2\n"),
        ("data/sample/1.ans", "5\n"),
        ("data/secret/1.in", "9 3\n"),
        ("data/secret/1.ans", "6\n"),
        (
            "submissions/accepted/a.py",
            "print(abs(eval(input().replace(' ', '-'))))\n",
        ),
        (
            "input_validators/v.py",
            "import re, sys\nexit(42 if re.fullmatch(r'\\d \\d\\n', sys.stdin.read()) else 43)\n",
        ),
    ] {
        dir.write(&format!("p/{file}"), text);
    }
    let flags = "p --python python3";
    let parts = ["1 of 1 mutant", "+ print((eval(", "Input:\n\n0 1\n"];
    dir.corpus(&format!("grade {flags}"), 1, &parts);
    dir.corpus(&format!("build {flags}"), 0, &["holds 1 case"]);
    assert!(dir.files("corpus/p").values().any(|text| text == "0 1\n"));
    dir.corpus(
        &format!("grade {flags}"),
        0,
        &["2 of its own, and 1 of corpus/p"],
    );
}

#[test]
fn a_test_that_stops_the_right_solution_too_catches_no_mutant() {
    if !has("python3") {
        return;
    }
    let dir = setter();
    let long = format!("2000 1\n{}\n", ["0"; 2000].join(" "));
    dir.write("p/data/secret/long.in", long);
    dir.write("p/data/secret/long.ans", "0\n");
    dir.write("p/data/sample/1.in", "1 1\n0\n");
    dir.write("p/data/sample/1.ans", "0\n");
    dir.write("p/problem.yaml", "name: Sum\n");
    dir.write(
        "gen.py",
        "import random\nprint(2, 1)\nprint(1, random.randint(-9, 9))\n",
    );
    let grade = "grade p --reference brute.py --generator gen.py --python python3 --mutants 12";
    dir.corpus(grade, 1, &["1 of 2 mutants", "Not judged: 1 mutant"]);
}

#[test]
fn the_known_faults_grade_a_corpus_of_a_built_in_problem() {
    let dir = Workdir::new();
    dir.write("mine/distancing/a.in", format!("{:?}", [["OOOOO"; 5]; 5]));
    dir.corpus(
        "grade distancing --dir mine",
        1,
        &["known faults get through"],
    );
}
