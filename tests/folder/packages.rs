//! Contest packages.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Folder, needs};

const DOUBLES: &str = "print(2 * int(input()))\n";
const WRONG_FROM_SEVEN: &str = "n = int(input())\nprint(2 * n + (n >= 7))\n";
/// Its argument is the bound.
const VALIDATES: &str = "import re, sys\ntext = sys.stdin.read()\nmost = int((sys.argv + ['50'])[1])\nsys.exit(42 if re.fullmatch('[1-9][0-9]*\\n', text) and int(text) <= most else 43)\n";
const CURRENT: &str = "problem_format_version: 2025-09\nlimits:\n  time_limit: 1\n";

/// Doubles a number from 1 to 50. Its tests stop at 5.
fn doubling() -> Folder {
    let package = Folder::empty();
    package
        .write("problem.yaml", "name: Double\n")
        .write("data/sample/1.in", "1\n")
        .write("data/sample/1.ans", "2\n")
        .write("data/secret/small/5.in", "5\n")
        .write("data/secret/small/5.ans", "10\n")
        .write("input_validators/validate.py", VALIDATES)
        .write("submissions/accepted/a.py", DOUBLES);
    package
}

#[test]
fn exported_counterexamples_satisfy_verifyproblem() {
    needs!("python3", "pypy3", "verifyproblem");
    let package =
        Folder::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/examples/largestsum"));
    let is_accepted = || {
        let mut command = Command::new("verifyproblem");
        command
            .arg(package.path(""))
            .args(["-p", "data", "submissions"]);
        command.output().unwrap().status.success()
    };
    package
        .remove("submissions/wrong_answer/whole_sum.py")
        .remove("submissions/accepted/brute.py");
    assert!(!is_accepted());
    package
        .run("corpus build . --dir ../kept --cases 100 --mutants 0")
        .exits(0);
    package
        .run("corpus export . --dir ../kept")
        .exits(0)
        .says("Wrote 1 case");
    assert!(is_accepted());
    package
        .verify()
        .is("pass")
        .says("starts_at_zero.py gets wrong-answer on secret/zz-solution-");
    package
        .run("corpus export . --dir ../kept")
        .exits(0)
        .says("already");
}

#[test]
fn verify_holds_each_submission_to_its_folder() {
    needs!("python3");
    let package = doubling();
    package
        .write("input_validators/validate.ctd.template", "")
        .write("submissions/accepted/a copy.py", "1 / 0\n")
        .write("submissions/run_time_error/raises.py", "1 / 0\n")
        .write("submissions/wrong_answer/zero.py", "print(0)\n");
    package
        .verify()
        .is("pass")
        .says("zero.py gets wrong-answer on sample/1")
        .says("ignored, as the format has no such name")
        .says("submissions/accepted/a copy.py, input_validators/validate.ctd.template");

    package
        .write("submissions/accepted/b.py", "print(2)\n")
        .write("submissions/wrong_answer/right.py", DOUBLES)
        .write("submissions/wrong_answer/zero.py", "1 / 0\n")
        .write("submissions/time_limit_exceeded/quick.py", DOUBLES);
    package
        .verify()
        .is("problem-error")
        .says("b.py gets wrong-answer on secret/small/5, which it must not")
        .says("right.py gets through: it passes 2 tests, and ")
        .says("quick.py gets through on this machine")
        .says("zero.py gets runtime-error on sample/1, which it must not");
    package
        .write("data/secret/big.in", "51\n")
        .verify()
        .is("problem-error")
        .says("secret/big.in is invalid");
}

#[test]
fn a_crash_on_a_test_is_not_shrunk_to_a_disputed_case() {
    needs!("python3");
    let package = doubling();
    package
        .write(
            "submissions/accepted/b.py",
            "n = int(input())\nprint(2 * n + (1 < n < 5))",
        )
        .write("../mine.py", "assert int(input()) == 1\nprint(2)")
        .hunt("../mine.py --python python3")
        .is("runtime-error")
        .on("5\n");
    package
        .write("../mine.py", DOUBLES)
        .hunt("../mine.py --reference ../mine.py --python python3")
        .is("undecided");
}

#[test]
fn accepted_submissions_that_disagree_on_a_new_case_decide_nothing() {
    needs!("python3");
    let package = doubling();
    package
        .write("submissions/accepted/a.py", WRONG_FROM_SEVEN)
        .write("submissions/accepted/b.py", DOUBLES);
    package
        .write("../mine.py", DOUBLES)
        .hunt("../mine.py")
        .is("undecided")
        .on("7\n");
    package
        .verify()
        .is("undecided")
        .on("7\n")
        .first_says("b.py passes 2 tests, but disagrees with a.py");
}

#[test]
fn an_accepted_partial_solution_is_neither_blamed_nor_the_reference() {
    needs!("python3");
    let package = doubling();
    for n in 10..16 {
        package
            .write(&format!("data/secret/large/{n}.in"), &format!("{n}\n"))
            .write(
                &format!("data/secret/large/{n}.ans"),
                &format!("{}\n", 2 * n),
            );
    }
    package
        .write("problem.yaml", "type: scoring\n")
        .write(
            "data/secret/testdata.yaml",
            "on_reject: continue\ngrader_flags: accept_if_any_accepted\n",
        )
        .write(
            "submissions/accepted/a.py",
            "print(2 * min(int(input()), 14))\n",
        )
        .write("submissions/accepted/b.py", DOUBLES);
    package
        .verify()
        .is("pass")
        .says("a.py has only a part of the score")
        .says("b.py passes 8 tests, and is the reference");
}

#[test]
fn a_reference_that_crashes_hides_no_wrong_submission() {
    needs!("python3");
    let package = doubling();
    package
        .write(
            "submissions/accepted/a.py",
            "n = int(input())\nassert n < 40\nprint(2 * n)\n",
        )
        .write("submissions/wrong_answer/seven.py", WRONG_FROM_SEVEN);
    package
        .run("verify . --json --seed 1 --cases 150")
        .is("wrong-answer")
        .on("7\n")
        .says("a.py passes 2 tests, but gets runtime-error on a new case");
    let alone = package
        .remove("submissions/wrong_answer/seven.py")
        .run("verify . --json --seed 1 --cases 150");
    alone
        .is("undecided")
        .first_says("read the input against the statement");
    let input = alone.json()["counterexample"]["input"].clone();
    assert!(input.as_str().unwrap().trim().parse::<u32>().unwrap() >= 40);
}

#[test]
fn a_groups_arguments_bound_new_cases_and_choose_their_home() {
    needs!("python3");
    let package = doubling();
    package
        .write("problem.yaml", CURRENT)
        .write("submissions/wrong_answer/seven.py", WRONG_FROM_SEVEN)
        .write(
            "data/secret/small/test_group.yaml",
            "input_validator_args: ['6']\n",
        );
    package.hunt("submissions/wrong_answer/seven.py").is("pass");

    package
        .write("data/secret/large/2.in", "2\n")
        .write("data/secret/large/2.ans", "4\n");
    package
        .run("corpus build . --cases 100 --mutants 0")
        .exits(0);
    package
        .run("corpus export .")
        .exits(0)
        .says("data/secret/large");
    let added = fs::read_dir(package.path("data/secret/large")).unwrap();
    let mut texts =
        Vec::from_iter(added.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()));
    texts.sort();
    assert_eq!(texts, ["14\n", "2\n", "4\n", "7\n"]);

    package.write(
        "submissions/submissions.yaml",
        "wrong_answer/seven.py:\n  secret/large:\n    permitted: [AC]\n",
    );
    package
        .verify()
        .is("problem-error")
        .says("which it must not");
}

#[test]
fn output_validators_and_the_default_ones_flags_decide() {
    needs!("python3");
    let package = doubling();
    package
        .write("../real.py", "print(2.001 * int(input()))\n")
        .hunt("../real.py")
        .is("wrong-answer")
        .on("1\n");
    package
        .write(
            "problem.yaml",
            "validator_flags: float_relative_tolerance 0.01\n",
        )
        .hunt("../real.py")
        .is("pass");

    let at_least = "import sys\nif float(input()) >= float(open(sys.argv[2]).read()) and sys.argv[4] == 'more':\n    sys.exit(42)\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('too little')\nsys.exit(43)\n";
    package
        .write(
            "problem.yaml",
            "validation: custom\nvalidator_flags: more\n",
        )
        .write("output_validators/least/check.py", at_least);
    package.hunt("../real.py").is("pass");
    package
        .write("../zero.py", "print(0)\n")
        .hunt("../zero.py")
        .is("wrong-answer")
        .says("too little");
    package
        .write("output_validators/least/check.py", "")
        .hunt("../zero.py")
        .is("problem-error");
}

#[test]
fn the_default_validator_decides_as_that_of_problemtools() {
    needs!("python3", "default_validator");
    let spacing = "space_change_sensitive";
    let [absolute, relative] =
        ["absolute", "relative"].map(|it| format!("float_{it}_tolerance 0.5"));
    for (flags, answer, outputs) in [
        (
            "",
            "Yes 1\n",
            &[" yES\x0b1", "Yes 1.0", "Yes", "Yes 1 2"][..],
        ),
        ("", "É\n", &["é"]),
        ("case_sensitive", "Yes\n", &["Yes", "yes"]),
        (
            spacing,
            "a b\n",
            &["A B\n", "a\nb\n", " a b\n", "a b", "a b\r\n"],
        ),
        (&absolute, "2 x\n", &["+25e-1 X", "2.6 x", "nan x", "2x x"]),
        (&relative, "2 0\n", &["3. -0", "2 .01"]),
    ] {
        let package = Folder::empty();
        package
            .write("problem.yaml", &format!("validator_flags: '{flags}'\n"))
            .write("data/secret/1.in", "1\n")
            .write("data/secret/1.ans", answer)
            .write("submissions/accepted/a.py", &printing(answer));
        for output in outputs {
            package
                .write("../output", output)
                .write("../mine.py", &printing(output));
            let status = Command::new("default_validator")
                .args(["data/secret/1.in", "data/secret/1.ans", ".."])
                .args(flags.split_whitespace())
                .current_dir(package.path(""))
                .stdin(fs::File::open(package.path("../output")).unwrap())
                .status();
            let verdict = match status.unwrap().code() {
                Some(42) => "pass",
                Some(43) => "wrong-answer",
                other => panic!("default_validator exited with {other:?}"),
            };
            let ours = package.hunt("../mine.py --python python3").json();
            assert_eq!(ours["verdict"], verdict, "{flags}: {output:?}\n{ours:#}");
        }
    }
}

fn printing(text: &str) -> String {
    format!("open(1, 'wb').write(bytes({:?}))\n", text.as_bytes())
}

#[test]
fn the_end_of_an_answer_is_kept_where_spacing_counts() {
    needs!("python3");
    let package = doubling();
    package
        .write("problem.yaml", "validator_flags: space_change_sensitive\n")
        .write(
            "submissions/accepted/a.py",
            "n = int(input())\nprint(2 * n)\nif n > 6: print()\n",
        )
        .write("submissions/wrong_answer/short.py", DOUBLES);
    package
        .run("corpus build . --cases 100 --mutants 0")
        .exits(0);
    package.run("corpus export .").exits(0).says("Wrote 1 case");
    let files = fs::read_dir(package.path("data/secret/small")).unwrap();
    assert!(
        files
            .map(|file| fs::read(file.unwrap().path()).unwrap())
            .any(|text| text == b"14\n\n")
    );
    package.verify().is("pass");
}

#[test]
fn a_program_may_be_a_folder_or_take_included_code() {
    needs!("python3", "gcc");
    let package = doubling();
    package
        .write("submissions/accepted/split/main.py", "from twice import twice\nprint(twice(int(input())))\n")
        .write("submissions/accepted/split/twice.py", "def twice(n):\n    return 2 * n\n")
        .write("submissions/accepted/scripted/run", "#!/bin/sh\nread n\necho $((2 * n))\n")
        .write("include/c/search.h", "#define TWICE 2\n")
        .write("include/c/grader.c", "#include <stdio.h>\nint twice(int);\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }\n")
        .write("submissions/accepted/graded.c", "#include \"search.h\"\nint twice(int n) { return TWICE * n; }\n");
    let ran = package.verify();
    for name in ["split", "scripted", "graded.c"] {
        ran.is("pass")
            .says(&format!("accepted/{name} passes 2 tests"));
    }
}

#[test]
fn a_checktestdata_script_is_a_validator() {
    needs!("python3", "pyctd");
    let package = doubling();
    package
        .remove("input_validators/validate.py")
        .write("input_validators/n.ctd", "INT(1, 9) NEWLINE EOF\n");
    package
        .write("../ten.in", "10\n")
        .run("validate . ../ten.in")
        .exits(1);
    package.run("validate . data/sample/1.in").exits(0);
}

#[test]
fn what_cannot_be_judged_is_refused_by_name() {
    needs!("python3");
    for (file, text, why) in [
        (
            "problem.yaml",
            &*format!("{CURRENT}type: [pass-fail, multi-pass]\n"),
            "is multi-pass",
        ),
        (
            "problem.yaml",
            "problem_format_version: 2099-01\n",
            "2099-01",
        ),
        (
            "input_validators/format.viva",
            "",
            "format.viva cannot be run",
        ),
        ("input_validators/more.sh", "", "more.sh cannot be run"),
        ("input_validators/validate.py", "", "exited with 0"),
    ] {
        doubling()
            .write(file, text)
            .verify()
            .is("problem-error")
            .says(why);
    }
    doubling()
        .write("data/secret/again.in", "1\r\n")
        .write("data/secret/again.ans", "3\n")
        .verify()
        .is("problem-error")
        .says("another answer");
    doubling()
        .remove("submissions/accepted/a.py")
        .verify()
        .is("problem-error")
        .says("no accepted submission");
    Folder::empty()
        .write("problem.xml", "<problem short-name=\"a\"></problem>\n")
        .write("check.cpp", "")
        .verify()
        .is("problem-error")
        .says("is a Polygon package");
}

/// Without a validator nothing is hunted, which is quick.
fn only_tests(settings: &str) -> Folder {
    let package = doubling();
    package
        .remove("input_validators/validate.py")
        .write("problem.yaml", settings);
    package
}

/// Doubles a number, and uses so much CPU time if that is 5.
fn burning(seconds: f64) -> String {
    format!(
        "#include <stdio.h>\n#include <time.h>\nint main() {{ int n; scanf(\"%d\", &n);\n\
         while (n == 5 && clock() < {seconds} * CLOCKS_PER_SEC);\nprintf(\"%d\\n\", 2 * n); }}\n"
    )
}

#[test]
fn the_time_limit_is_exact_and_has_a_margin_on_each_side() {
    needs!("gcc");
    let multipliers = "time_multipliers: {ac_to_time_limit: 4, time_limit_to_tle: 3}";
    let package = only_tests(&format!(
        "problem_format_version: 2025-09\nlimits: {{time_limit: 0.2, {multipliers}}}\n"
    ));
    package
        .remove("submissions/accepted/a.py")
        .write("submissions/accepted/over.c", &burning(0.23))
        .write("submissions/accepted/near.c", &burning(0.07))
        .write("submissions/time_limit_exceeded/over.c", &burning(0.23))
        .verify()
        .is("problem-error")
        .says("accepted/over.c gets time-limit")
        .says("near.c passes 2 tests, but its slowest test takes")
        .says("on secret/small/5, but its slowest test takes");
    package
        .remove("submissions/accepted/over.c")
        .write(
            "submissions/submissions.yaml",
            "'*/*.c': {use_for_time_limit: false}\n",
        )
        .verify()
        .is("pass");
}

#[test]
fn a_wrong_submission_that_must_be_in_time_sets_the_limit_too() {
    needs!("gcc");
    only_tests("problem_format_version: 2025-09\nlimits: {time_resolution: 0.25}\n")
        .remove("submissions/accepted/a.py")
        .write("submissions/accepted/a.c", &burning(0.0))
        .write(
            "submissions/wrong_answer/b.c",
            &burning(0.14).replace("2 * n", "n"),
        )
        .verify()
        .is("pass")
        .says("make it 0.5");
}

#[test]
fn a_hunt_gets_the_time_limit_that_the_submissions_set() {
    needs!("gcc");
    let package = only_tests("problem_format_version: 2025-09\nlimits: {time_resolution: 0.05}\n");
    let hunt = || package.hunt("../mine.c --no-checks");
    package
        .remove("submissions/accepted/a.py")
        .write("submissions/accepted/a.c", &burning(0.08))
        .write("../mine.c", &burning(0.1));
    hunt().is("pass").says("its submissions make it");
    package.write("submissions/accepted/a.c", &burning(0.0));
    hunt().is("time-limit");
    package.write("submissions/accepted/b.hs", "");
    hunt().is("undecided").first_says("--time-limit");
}

#[test]
fn a_legacy_submission_is_held_to_its_first_failure_by_name() {
    needs!("python3");
    let package = only_tests("");
    package
        .write("data/secret/a.in", "10\n")
        .write("data/secret/a.ans", "20\n");
    let source = "n = int(input())\nassert n != 10\nprint(2)\n";
    package
        .write("submissions/run_time_error/b.py", source)
        .verify()
        .is("pass");
    package
        .write("submissions/wrong_answer/b.py", source)
        .verify()
        .is("problem-error")
        .first_says("wrong_answer/b.py gets runtime-error on secret/a, which it must not");
}

#[test]
fn tests_after_many_hangs_are_run_if_a_rule_depends_on_them() {
    needs!("gcc");
    let package = only_tests("problem_format_version: 2025-09\nlimits: {time_limit: 0.05}\n");
    for n in [6, 7, 8, 10] {
        package
            .write(&format!("data/secret/{n}.in"), &format!("{n}\n"))
            .write(&format!("data/secret/{n}.ans"), &format!("{}\n", 2 * n));
    }
    let source = burning(9.0)
        .replace("n == 5", "n < 10")
        .replace("2 * n", "0");
    package
        .remove("submissions/accepted/a.py")
        .write("submissions/accepted/a.c", &burning(0.0))
        .write("submissions/time_limit_exceeded/b.c", &source)
        .verify()
        .is("problem-error")
        .says("b.c gets wrong-answer on secret/10, which it must not");
}

#[test]
fn work_that_did_not_run_leaves_a_package_undecided() {
    needs!("python3");
    let score = "accepted/a.py: {score: 3}\n";
    for (file, text, why) in [
        (
            "submissions/accepted/b.hs",
            "",
            "1 of 2 submissions could not",
        ),
        (
            "submissions/submissions.yaml",
            score,
            "must get a certain score",
        ),
        ("data/secret/small/5.in", "5\r\n", "not every test"),
    ] {
        let package = only_tests("");
        package.write(file, text);
        package.verify().is("undecided").first_says(why);
    }
    let package = only_tests("");
    std::os::unix::fs::symlink("gone.in", package.path("data/secret/link.in")).unwrap();
    for ran in [package.verify(), package.hunt("submissions/accepted/a.py")] {
        ran.is("undecided").first_says("broken link");
    }
    only_tests("")
        .run_with("verify . --json", &[("PATH", "")])
        .is("undecided")
        .first_says("1 of 1 submission could not be run")
        .says("which is not on PATH");
}

#[test]
fn submissions_yaml_gives_a_language_an_entry_point_and_a_message() {
    needs!("python3", "gcc", "g++");
    let package = only_tests(CURRENT);
    let reads_table = "print(open('input.txt').read().split()[int(input())])\n";
    let validator = "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('got ' + input())\nsys.exit(42 if 'got ' + open(sys.argv[2]).read().strip() == open(sys.argv[3] + 'judgemessage.txt').read() else 43)\n";
    let settings = |message: &str| {
        format!(
            "accepted/b.txt: {{language: c}}\naccepted/c: {{entrypoint: start.py, message: {message}}}\n"
        )
    };
    let as_cpp = burning(0.0).replace("int n;", "int &n = *new int;");
    package
        .write("output_validator/check.py", validator)
        .write("submissions/accepted/a.C", &as_cpp)
        .remove("submissions/accepted/a.py")
        .write("submissions/accepted/b.txt", &burning(0.0))
        .write("submissions/accepted/c/main.py", "1 / 0\n")
        .write("submissions/accepted/c/start.py", reads_table)
        .write("submissions/accepted/c/input.txt", "0 2 4 6 8 10\n")
        .write("submissions/submissions.yaml", &settings("got 10"))
        .verify()
        .is("pass")
        .says("a.C passes")
        .says("b.txt passes");
    package
        .write("submissions/submissions.yaml", &settings("got 11"))
        .verify()
        .is("problem-error")
        .first_says("no judgemessage.txt has its `message`");
}

#[test]
fn a_submission_gets_exactly_the_stated_memory_and_size() {
    needs!("gcc");
    let hungry =
        "static volatile char a[24 << 20]; for (n = 0; n < sizeof a; n += 999) a[n] = 1; scanf";
    only_tests("limits: {memory: 16, code: 1}\n")
        .remove("submissions/accepted/a.py")
        .write("submissions/accepted/a.c", &burning(0.0))
        .write(
            "submissions/accepted/b.c",
            &(burning(0.0) + &" ".repeat(1024)),
        )
        .write(
            "submissions/accepted/c.c",
            &burning(0.0).replace("scanf", hungry),
        )
        .verify()
        .is("problem-error")
        .says("a.c passes")
        .says("b.c does not build: it is over the package's code limit")
        .says("c.c gets memory-limit");
}

#[test]
fn python_is_pypy_and_a_failure_that_it_might_avoid_is_not_certain() {
    needs!("python3", "pypy3");
    let package = only_tests("");
    let source = "import sys\ndef f(n): return 2 * n if 'PyPy' in sys.version else f(n)\nprint(f(int(input())))\n";
    package.write("submissions/accepted/b.py", source);
    package.verify().is("pass");
    let chosen = "submissions/accepted/b.py --python python3";
    package.hunt(chosen).is("runtime-error");

    let real = ["-c", "import sys; print(sys.executable, end='')"];
    let real = Command::new("python3").args(real).output().unwrap().stdout;
    let bin = package.path("../bin");
    fs::create_dir(&bin).unwrap();
    std::os::unix::fs::symlink(String::from_utf8(real).unwrap(), bin.join("python3")).unwrap();
    for command in ["verify . --json", "hunt . submissions/accepted/b.py --json"] {
        package
            .run_with(command, &[("PATH", bin.to_str().unwrap())])
            .is("undecided")
            .first_says("a package's Python is PyPy");
    }
}
