//! Stress tests under the names and in the ways that people have them.

use crate::support::{Folder, needs};

const DOUBLES: &str = "print(2 * int(input()))\n";
const WRONG_FROM_SEVEN: &str = "n = int(input())\nprint(2 * n + (n >= 7))\n";
const DRAWS: &str = "import random\nprint(random.randint(1, 20))\n";
const VALIDATES: &str = "import re, sys\ntext = sys.stdin.read()\nsys.exit(not (re.fullmatch('[1-9][0-9]*\\n', text) and int(text) <= 500))\n";

fn with(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::empty();
    for (name, text) in files {
        folder.write(name, text);
    }
    folder
}

#[test]
fn usual_names_count_only_where_one_file_can_be_meant() {
    needs!("python3");
    let folder = with(&[
        ("A.py", WRONG_FROM_SEVEN),
        ("A_slow.py", DOUBLES),
        ("B_slow.py", "print(0)"),
        ("data.py", DRAWS),
    ]);
    folder
        .hunt("A.py")
        .is("wrong-answer")
        .on("7\n")
        .says("took A_slow.py for the reference, data.py for the generator");
    folder
        .write("A_std.py", DOUBLES)
        .hunt("A.py")
        .is("problem-error")
        .says("name one with --reference");
    folder.hunt("A.py --reference A_std.py").is("wrong-answer");
}

#[test]
fn a_folder_that_runs_keeps_its_meaning_and_hears_what_was_ignored() {
    needs!("python3");
    let folder = with(&[
        ("mine.py", DOUBLES),
        ("brute.py", DOUBLES),
        ("gen.py", DRAWS),
        ("val.py", "exit(1)"),
        ("metadata.yml", ""),
    ]);
    folder
        .hunt("mine.py")
        .is("pass")
        .says("val.py was not used")
        .says("metadata.yml was not read");
    folder
        .write("metadata.yaml", "timelimit: 5\n")
        .hunt("mine.py")
        .is("pass")
        .says("it may mean timeLimitMs");
}

#[test]
fn a_generator_may_write_a_file_or_take_arguments() {
    needs!("python3");
    let writes =
        "import random\nopen('in.txt', 'w').write(str(random.randint(1, 20)))\nprint('done')\n";
    let folder = with(&[
        ("mine.py", WRONG_FROM_SEVEN),
        ("brute.py", DOUBLES),
        ("gen.py", writes),
    ]);
    folder.hunt("mine.py").is("wrong-answer").on("7\n");
    assert!(!folder.path("in.txt").exists());
    let numbered = "import random, sys\nprint(random.randint(1, 20), file=open(sys.argv[1] + '.in', 'w'))\nprint('wrote', sys.argv[1])\n";
    folder
        .write("gen.py", numbered)
        .hunt("mine.py")
        .is("wrong-answer")
        .on("7\n");

    folder.write(
        "gen.py",
        "import random, sys\nprint(random.randint(int(sys.argv[2]), 20))\n",
    );
    folder
        .hunt("mine.py")
        .is("problem-error")
        .says("--generator-args");
    folder
        .run("hunt . mine.py --json --seed 1 --generator-args=x\t12")
        .is("wrong-answer")
        .on("12\n");
}

#[test]
fn a_generator_that_seeds_itself_from_the_clock_follows_the_seed() {
    needs!("python3", "gcc");
    let in_c = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main() { srand(time(0)); printf(\"%d\\n\", rand()); }\n";
    let in_python =
        "import random, time\nrandom.seed(time.time())\nprint(random.randint(1, 10**9))\n";
    for generator in [("gen.c", in_c), ("gen.py", in_python)] {
        let folder = with(&[("brute.py", DOUBLES), generator]);
        let cases = || folder.run("gen . --count 20 --seed 1").exits(0).stdout();
        let first = cases();
        assert_eq!(
            std::collections::HashSet::<_>::from_iter(first.split_whitespace()).len(),
            20
        );
        assert_eq!(first, cases());
    }
}

#[test]
fn a_generator_that_waits_for_input_is_refused() {
    needs!("python3");
    let folder = with(&[
        ("mine.py", DOUBLES),
        ("brute.py", DOUBLES),
        (
            "gen.py",
            "import sys\nprint(sys.stdin.readline().strip() or 0)\n",
        ),
    ]);
    folder
        .hunt("mine.py")
        .is("problem-error")
        .says("reads standard input");
}

#[test]
fn a_pass_counts_different_cases() {
    needs!("python3");
    let folder = with(&[
        ("mine.py", DOUBLES),
        ("brute.py", DOUBLES),
        ("gen.py", &DRAWS.replace("20", "3")),
    ]);
    let report = folder.hunt("mine.py").is("pass").json();
    assert_eq!(
        (&report["cases"], &report["distinct"]),
        (&40.into(), &3.into())
    );
}

#[test]
fn fixed_cases_are_cleaned_and_varied_where_there_is_a_validator() {
    needs!("python3");
    let at_the_bound = "n = int(input())\nprint(2 * n + (n > 250 * 2 - 1))\n";
    let folder = with(&[
        ("mine.py", at_the_bound),
        ("brute.py", DOUBLES),
        ("1.in", "3 \n\n"),
    ]);
    assert_eq!(folder.hunt("mine.py").is("pass").json()["cases"], 1);
    folder.write("validator.py", VALIDATES);
    folder
        .run("hunt . mine.py --json --seed 1 --cases 300")
        .is("wrong-answer")
        .on("500\n")
        .says("1.in has a space at the end of line 1");
}

#[test]
fn a_number_is_looked_up_in_a_clone_of_testcase_ac() {
    needs!("python3");
    let folder = with(&[
        ("mine.py", WRONG_FROM_SEVEN),
        ("clone/testcase/boj/1260/correct.py", DOUBLES),
        ("clone/testcase/boj/1260/generator.py", DRAWS),
    ]);
    let clone = [("GRIDCHECK_TESTCASE_AC", "clone")];
    folder.run("hunt 1260 mine.py").exits(2).says("git clone");
    folder
        .run_with("hunt 1261 mine.py", &clone)
        .exits(2)
        .says("has no testcase/boj/1261");
    folder
        .run_with("hunt 1260 mine.py --json --seed 1", &clone)
        .is("wrong-answer")
        .on("7\n");
}

#[test]
fn a_solutions_own_header_wins_over_the_systems() {
    needs!("python3", "gcc");
    let solution = "#include <stdio.h>\n#include \"search.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", TWICE * n); }\n";
    let folder = with(&[
        ("mine.c", solution),
        ("search.h", "#define TWICE 2\n"),
        ("brute.py", DOUBLES),
        ("1.in", "3\n"),
    ]);
    folder.hunt("mine.c --no-checks").is("pass");
}
