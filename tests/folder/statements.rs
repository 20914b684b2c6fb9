//! A statement in place of a generator and a validator.

use crate::support::{Folder, Ran, needs};

const LIST: &str = "Input\nN\nA_1 ... A_N\nConstraints\n1 <= N <= 50\n-1000 <= A_i <= 1000\n";
const SAMPLE: &str = "Sample Input 1\n3\n4 1 7\nSample Output 1\n7\n";
const READ: &str = "n = int(input())\na = list(map(int, input().split()))\n";

/// The largest of a list: `ref.py` and `right.py` find it, and `zero.py` starts from 0.
fn problem(statement: &str) -> Folder {
    let folder = Folder::empty();
    folder.write("s.md", statement);
    program(&folder, "ref.py", "print(sorted(a)[-1])");
    program(&folder, "right.py", "print(max(a))");
    program(&folder, "zero.py", "print(max(a + [0]))");
    folder
}

/// Writes a Python program that has read `n` and the list `a`.
pub fn program(folder: &Folder, name: &str, body: &str) {
    folder.write(name, &format!("{READ}{body}\n"));
}

fn hunt(folder: &Folder, rest: &str) -> Ran {
    folder.run(&format!(
        "hunt s.md {rest} --reference ref.py --json --seed 1 --cases 150 --jobs 1 --no-large"
    ))
}

#[test]
fn a_statement_and_a_reference_are_enough() {
    needs!("python3");
    let folder = problem(&format!("{LIST}{SAMPLE}"));
    hunt(&folder, "right.py").is("pass");
    let wrong = hunt(&folder, "zero.py");
    wrong.is("wrong-answer").on("1\n-1\n");
    let replay = wrong.json()["replay"]
        .as_str()
        .unwrap()
        .replace("gridcheck ", "");
    folder.run(&format!("{replay} --json")).on("1\n-1\n");
    program(&folder, "magic.py", "print(max(a) + (max(a) == 617))");
    let words = "hunt s.md magic.py --reference ref.py --json --seed 1 --cases 2000";
    folder.run(words).is("wrong-answer").on("1\n617\n");
}

#[test]
fn a_sample_or_a_given_input_is_shrunk() {
    needs!("python3");
    let folder = problem(&format!("{LIST}{SAMPLE}"));
    program(&folder, "first.py", "print(a[0])");
    let ran = hunt(&folder, "first.py");
    assert_eq!(ran.json()["first_found"]["name"], "sample 1");
    assert_eq!(
        ran.json()["counterexample"]["input"]
            .as_str()
            .unwrap()
            .len(),
        "2\n0 1\n".len()
    );
    folder.write("big.txt", "4\r\n-70 -8 -900 -15\r\n");
    let ran = hunt(&folder, "zero.py --input big.txt");
    assert_eq!(
        ran.on("1\n-1\n").json()["first_found"]["input"],
        "4\n-70 -8 -900 -15\n"
    );
    folder.write("big.txt", "1\n-1001\n");
    hunt(&folder, "zero.py --input big.txt")
        .exits(2)
        .says("A_1 = -1001 breaks");
}

#[test]
fn nobody_is_blamed_where_the_statement_or_the_reference_is_at_fault() {
    needs!("python3");
    for (statement, cause) in [
        (format!("{LIST}A is nice\n"), "line 7 was not understood"),
        (LIST.replace("50", "2") + SAMPLE, "sample 1 does not fit"),
        (
            LIST.to_owned() + &SAMPLE.replace("\n7\n", "\n8\n"),
            "sample output 1",
        ),
    ] {
        hunt(&problem(&statement), "zero.py")
            .is("problem-error")
            .says(cause);
    }
    let folder = problem(LIST);
    program(&folder, "ref.py", "assert n < 3\nprint(max(a))");
    hunt(&folder, "right.py")
        .is("problem-error")
        .says("AssertionError");
}

#[test]
fn a_reference_that_the_bounds_overtax_blames_nobody() {
    needs!("python3", "gcc");
    let folder = problem(&LIST.replace("1000", "10^9"));
    program(&folder, "sum.py", "print(sum(a))");
    let hunt_against = |step: &str| {
        let source = format!("#include <stdio.h>\nint main(void) {{ int n; long long x; {step} }}");
        folder.write("ref.c", &source);
        folder.run("hunt s.md sum.py --reference ref.c --json --seed 1 --cases 150 --no-large")
    };
    let summing = |declared: &str, added: &str| {
        format!(
            "{declared}; scanf(\"%d\", &n); while (n--) scanf(\"%lld\", &x), {added}; printf(\"%lld\", (long long) sum);"
        )
    };
    hunt_against(&summing("int sum = 0", "sum += (int) x"))
        .is("problem-error")
        .says("ref.c has undefined behaviour");
    hunt_against(&summing("int sum = 0", "sum += x"))
        .is("problem-error")
        .says("ref.c seems to overflow");
}

#[test]
fn a_validator_filters_for_what_was_skipped() {
    needs!("python3");
    let folder = problem(&format!("{LIST}skip: Some number is positive.\n"));
    hunt(&folder, "zero.py")
        .is("undecided")
        .first_says("Some number is positive.");
    program(&folder, "filter.py", "assert max(a) > 0");
    hunt(&folder, "zero.py --validator filter.py").is("pass");
}

#[test]
fn the_statement_sets_the_tolerance_and_a_checker_judges_many_answers() {
    needs!("python3");
    let folder = problem(LIST);
    program(&folder, "near.py", "print(max(a) + 1e-8)");
    hunt(&folder, "near.py").is("wrong-answer");
    folder.write(
        "s.md",
        &format!("{LIST}Output\nThe error may be up to 10^-6.\n"),
    );
    hunt(&folder, "near.py").is("pass");

    folder.write("s.md", &format!("{LIST}Output\nPrint any of them.\n"));
    program(&folder, "first.py", "print(a[0])");
    let checker = "import sys\ngiven, said = (open(path).read().split() for path in sys.argv[1:3])\n\
                   sys.exit(len(said) != 1 or said[0] not in given[1:])\n";
    folder.write("any.py", checker);
    let words = "--reference ref.py --checker any.py --json --seed 1 --cases 20";
    folder
        .run(&format!("hunt s.md first.py {words}"))
        .is("pass");
    folder
        .run(&format!("hunt s.md zero.py {words}"))
        .is("wrong-answer");
}

#[test]
fn a_reference_that_is_too_slow_for_a_case_is_no_error() {
    needs!("python3");
    let folder = problem(LIST);
    program(&folder, "ref.py", "while n > 6: pass\nprint(max(a))");
    let ran = hunt(&folder, "right.py");
    let different = ran.is("pass").json()["distinct"].as_u64().unwrap_or(150);
    ran.says(&format!("answers were compared on {different} cases"));
    hunt(&folder, "zero.py").on("1\n-1\n");
}

#[test]
fn the_other_commands_work_on_a_statement() {
    needs!("python3");
    let folder = problem(&format!("{LIST}{SAMPLE}"));
    folder
        .run("list s.md")
        .exits(0)
        .says("line 6: -1000 <= A_i; A_i <= 1000");
    folder.write(
        "good.txt",
        &folder
            .run("gen s.md --seed 1 --family statement")
            .exits(0)
            .stdout(),
    );
    folder.run("validate s.md good.txt").exits(0);
    folder.write("bad.txt", "2\n5 1001\n");
    folder
        .run("validate s.md bad.txt")
        .exits(1)
        .says("line 2: A_2 = 1001 breaks");
    folder.run("solve s.md bad.txt --reference ref.py").exits(2);
    folder.write("good.txt", "2\n5 9\n");
    assert_eq!(
        folder
            .run("solve s.md good.txt --reference ref.py")
            .stdout(),
        "9\n"
    );
    folder
        .run("verify s.md --reference ref.py --cases 20 --json")
        .is("pass");
    folder
        .run("corpus build s.md zero.py --reference ref.py --dir kept --cases 60 --seed 1 --mutants 0 --no-large --keep 9")
        .exits(0);
    folder
        .run("corpus replay s.md --reference ref.py --dir kept")
        .exits(0);
    folder
        .run("corpus replay s.md --reference zero.py --dir kept")
        .exits(1);
}

#[test]
fn a_folder_takes_from_its_statement_only_what_it_lacks() {
    needs!("python3");
    let folder = problem("");
    program(&folder, "brute.py", "print(max(a))");
    folder.write("statement.md", LIST);
    folder.hunt("zero.py").on("1\n-1\n");
    folder.write("gen.py", "print(1)\nprint(5)\n");
    folder.hunt("zero.py").is("pass");
    folder.write("gen.py", "print(1)\nprint(5000)\n");
    folder
        .hunt("zero.py")
        .is("problem-error")
        .says("A_1 = 5000 breaks");
    folder.write("statement.md", "Find the largest number.\n");
    folder
        .hunt("zero.py")
        .is("pass")
        .says("statement.md was not used");
}

#[test]
fn a_python_generator_seeks_edges_only_where_a_validator_can_refuse_them() {
    needs!("python3");
    let folder = problem("");
    program(&folder, "brute.py", "print(max(a))");
    program(&folder, "ties.py", "print(max(a) + (a[0] == a[1]))");
    let generator =
        "from random import randint\nprint(2)\nprint(randint(1, 10**9), randint(1, 10**9))\n";
    folder.write("gen.py", generator);
    let hunt = || folder.run("hunt . ties.py --json --seed 1 --cases 200");
    hunt().is("pass");
    program(
        &folder,
        "validator.py",
        "assert n == len(a) == 2 and min(a) > 0",
    );
    hunt().is("wrong-answer").on("2\n1 1\n");
    program(
        &folder,
        "validator.py",
        "assert n == len(a) == len(set(a)) == 2 and min(a) > 0",
    );
    hunt().is("pass");
}

#[test]
fn a_failure_keeps_the_note_on_a_limit_that_was_broken_once() {
    needs!("python3");
    let folder = problem(&format!("{LIST}{SAMPLE}"));
    // Giving up the warm runner starts the hunt over, so the first and the third run break it.
    let greedy = format!(
        "import os\nif a == [4, 1, 7]:\n    runs = len(os.listdir({marks:?}))\n    \
         os.mkdir({marks:?} + f'/{{runs}}')\n    if runs in (1, 3): os.write(1, b'x' * 2**21)\n\
         print(max(a + [0]))",
        marks = folder.write("../marks/first", "").path("../marks")
    );
    program(&folder, "once.py", &greedy);
    hunt(&folder, "once.py --output-limit 1 --no-sandbox")
        .is("wrong-answer")
        .says("once, and passed when it ran again");
}
