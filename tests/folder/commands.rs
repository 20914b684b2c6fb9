//! The commands other than `hunt`.

use std::fs;

use crate::support::{Folder, needs};

#[test]
fn a_new_folder_works() {
    needs!("python3");
    try_new("new .", "A_3 is missing");
    try_new("new . --programs", "the count must be");
}

fn try_new(words: &str, complaint: &str) {
    let folder = Folder::empty();
    folder
        .run(words)
        .exits(0)
        .says("gridcheck hunt . ./solution.py");
    folder.verify().is("pass");
    folder.hunt("solution.py").is("wrong-answer").on("1\n-1\n");

    folder
        .write("good.txt", "2\r\n-4 6")
        .write("bad.txt", "3\n1 2\n");
    assert_eq!(folder.run("solve . good.txt").exits(0).stdout(), "6\n");
    folder.run("solve . bad.txt").exits(2).says(complaint);
    folder
        .run("validate . good.txt")
        .exits(0)
        .says("good.txt: valid");
    folder
        .run("validate . absent.txt good.txt")
        .exits(2)
        .says("good.txt: valid");
    folder
        .run("validate . good.txt bad.txt")
        .exits(1)
        .says("bad.txt: invalid");
}

#[test]
fn new_replaces_nothing() {
    let folder = Folder::empty();
    folder
        .write("gen.py", "mine")
        .run("new .")
        .exits(2)
        .says("not empty");
    assert_eq!(fs::read_to_string(folder.path("gen.py")).unwrap(), "mine");
    folder
        .run("new snake")
        .exits(0)
        .says("hunt ./snake ./snake/solution.py");
}

#[test]
fn gen_writes_cases_with_their_answers() {
    needs!("python3");
    let folder = Folder::of("list");
    folder.write(
        "gen_one.py",
        "import random\nprint(1)\nprint(random.randint(7, 8))",
    );
    folder
        .run("gen . --family gen_one --count 5 --seed 2 --out cases")
        .exits(0);
    let read = |name: &str| fs::read_to_string(folder.path("cases").join(name)).unwrap();
    assert_eq!(
        read("seed2-0005.in"),
        format!("1\n{}", read("seed2-0005.ans"))
    );
    folder
        .run("gen . --family other")
        .exits(2)
        .says("gen.py, gen_one.py");
}

#[test]
fn list_shows_each_role_and_runs_nothing() {
    let folder = Folder::of("unequal");
    folder.write("correct_\x1b[2J.py", "");
    let listed = folder.run("list .");
    listed
        .exits(0)
        .says("(500 ms, 128 MB)")
        .says("  Checker:\n    checker.cpp\n");
    listed.says("    singlegen_equal.py with singlegen_equal.py.out\n");
    assert!(!listed.stdout().contains('\x1b'));
}

#[test]
fn shards_of_one_folder_merge() {
    needs!("python3");
    let folder = Folder::of("list");
    let shard = |number: u32| {
        let ran = folder.run(&format!(
            "verify . --json --seed 1 --cases 9 --shard {number}/2"
        ));
        folder.write(&format!("{number}.json"), &ran.is("pass").stdout());
    };
    shard(1);
    shard(2);
    assert_eq!(
        folder.run("merge 1.json 2.json --json").is("pass").json()["cases"],
        9
    );
    folder.write(
        "gen.py",
        "import random\nprint(1)\nprint(random.randint(1, 9))",
    );
    shard(2);
    folder.run("merge 1.json 2.json").exits(2);
}
