//! What other commands make of the cases that a user has kept.

use crate::support::Workdir;

#[cfg(target_os = "linux")]
#[test]
fn a_solution_is_tried_on_a_kept_case_that_no_generator_makes() {
    use crate::support::{GRIDCHECK, expect, has};

    if !has("python3") {
        return;
    }
    let dir = Workdir::new();
    dir.write(
        "double/gen.py",
        "import random\nprint(random.randint(1, 9))\n",
    );
    dir.write("double/brute.py", "print(2 * int(input()))\n");
    dir.write("small.py", "print(2 * (int(input()) % 50))\n");
    dir.write("corpus/double/large.in", "77\n");
    let hunt = |flags: &str, status, parts: &[&str]| {
        let line = format!("hunt double small.py {flags}");
        expect(dir.command(GRIDCHECK).args(line.split(' ')), status, parts)
    };

    hunt("--cases 20", 0, &["only with --dir corpus"]);
    hunt(
        "--cases 20 --dir corpus",
        1,
        &["Expected: 154", "small.py --dir corpus"],
    );
    hunt("--dir nowhere", 2, &["no sound cases"]);
    dir.corpus(
        "build double small.py --cases 20 --mutants 0",
        0,
        &["small.py: wrong-answer"],
    );
}

#[test]
fn a_wrong_kept_answer_a_stray_file_and_an_unused_reason_are_named() {
    let dir = Workdir::new();
    dir.write("corpus/ladders/mine.in", "[[-1,-1],[-1,3]]\n");
    dir.write("corpus/ladders/mine.out", "7\n");
    dir.corpus("replay", 0, &["mine.out is ignored"]);

    dir.write("corpus/ladders/mine.ans", "7\n");
    let parts = ["mine.ans says \"7\"", "--why replaces no reason"];
    dir.corpus("add ladders corpus/ladders/mine.in --why new", 0, &parts);
}
