//! Cases that the reference cannot answer.

use crate::statements::program;
use crate::support::{Folder, Ran, needs};

/// A brute force that has no room for a long list.
const BRUTE: &str = "if n > 300: raise RecursionError\nprint(sorted(a)[-1])";

/// The largest of up to `most` numbers.
fn problem(most: u32) -> Folder {
    let folder = Folder::empty();
    let sample = "Sample Input 1\n3\n4 1 7\nSample Output 1\n7\n";
    let constraints = format!("Constraints\n1 <= N <= {most}\n1 <= A_i <= 10^6\n");
    folder.write(
        "s.md",
        &format!("Input\nN\nA_1 ... A_N\n{constraints}{sample}"),
    );
    program(&folder, "right.py", "print(max(a))");
    program(&folder, "slow_brute.py", BRUTE);
    folder
}

fn hunt(folder: &Folder, rest: &str) -> Ran {
    folder.run(&format!(
        "hunt s.md {rest} --json --seed 1 --cases 10 --jobs 1"
    ))
}

fn first_line(ran: &Ran) -> String {
    let report = ran.json();
    let input = report["counterexample"]["input"].as_str().unwrap();
    input.lines().next().unwrap().to_owned()
}

#[test]
fn a_quadratic_solution_is_explained() {
    needs!("python3");
    let folder = problem(100_000);
    program(
        &folder,
        "mine.py",
        "counts = [a.count(x) for x in a]\nprint(max(a))",
    );
    let ran = hunt(&folder, "mine.py --reference slow_brute.py --time-limit 1");
    ran.is("time-limit")
        .says("the input has N = 100000, all A_i = 1000000")
        .says("its time grows about as N^")
        .says("the judge's differs");
    assert_eq!(ran.json()["large"], true);
    hunt(&folder, "mine.py --reference right.py --no-large")
        .is("pass")
        .says("the largest inputs were not tried");
}

#[test]
fn a_crash_needs_no_reference_and_gets_its_least_size() {
    needs!("python3");
    let folder = problem(5_000);
    program(&folder, "mine.py", "[0][n // 1234]\nprint(max(a))");
    let ran = hunt(&folder, "mine.py");
    ran.is("runtime-error")
        .says("fails so at N = 1,234, and not at 1,233");
    assert_eq!(first_line(&ran), "1234");
}

#[test]
fn a_quick_reference_judges_large_answers_too() {
    needs!("python3");
    let folder = problem(5_000);
    program(&folder, "mine.py", "print(max(a) + (n > 100))");
    let ran = hunt(&folder, "mine.py --reference right.py");
    assert_eq!(first_line(ran.is("wrong-answer")), "101");
    let replay = ran.json()["replay"]
        .as_str()
        .unwrap()
        .replace("gridcheck ", "");
    assert_eq!(first_line(&folder.run(&format!("{replay} --json"))), "101");
}

#[test]
fn memory_is_judged_without_an_answer() {
    needs!("python3");
    let folder = problem(20_000);
    program(&folder, "mine.py", "table = b'x' * n * n\nprint(max(a))");
    hunt(&folder, "mine.py --memory-limit 64")
        .is("memory-limit")
        .says("over 64 MB");
}

#[test]
fn a_pass_says_how_far_answers_were_compared() {
    needs!("python3");
    let folder = problem(2_000);
    hunt(&folder, "right.py --reference slow_brute.py")
        .is("pass")
        .says("answers were compared on 10 cases")
        .says("(N = 2000), as the reference was too slow there, or failed");
    program(&folder, "first.py", "print(a[0])");
    hunt(&folder, "first.py")
        .is("wrong-answer")
        .on("3\n4 1 7\n");
    folder.write(
        "s.md",
        "Input\nN\nA_1 ... A_N\nConstraints\n1 <= N <= 9\n1 <= A_i <= 9\n",
    );
    program(&folder, "silent.py", "");
    hunt(&folder, "silent.py")
        .is("problem-error")
        .says("printed nothing");
    folder.write("g.py", "print('1\\n5')");
    hunt(&folder, "first.py --generator g.py")
        .is("undecided")
        .says("no answer was compared");
}

#[test]
fn a_large_fixed_case_is_judged_by_its_stored_answer_or_by_its_limits() {
    needs!("python3");
    let folder = Folder::empty();
    program(&folder, "brute.py", BRUTE);
    program(&folder, "right.py", "print(max(a))");
    program(&folder, "first.py", "print(a[0])");
    folder.write("big.in", &format!("2000\n{}9\n", "1 ".repeat(1_999)));
    folder
        .hunt("right.py")
        .is("problem-error")
        .says("no answer was compared");
    folder.write("small.in", "1\n5\n");
    folder
        .hunt("first.py")
        .is("pass")
        .says("crashes were judged on 1 case of up to 4.0 KB");
    folder.write("big.out", "9\n");
    folder.hunt("right.py").is("pass");
    folder.hunt("first.py").is("wrong-answer");
}

#[test]
fn a_run_near_its_limit_is_close_and_not_wrong() {
    needs!("python3", "gcc");
    let folder = Folder::empty();
    folder.write("brute.py", "print(1)").write("1.in", "220\n");
    folder.write(
        "mine.c",
        "#include <stdio.h>\n#include <time.h>\nint main() {\n  volatile long ms; scanf(\"%ld\", &ms);\n  \
         while (clock() < ms * 1000) for (volatile int i = 0; i < 100000; i++);\n  puts(\"1\");\n}\n",
    );
    let hunt = || folder.hunt("mine.c --time-limit 200 --no-checks");
    hunt()
        .is("undecided")
        .on("220\n")
        .first_says("over the limit");
    folder.write("1.in", "170\n");
    hunt().is("pass").says("close to the time limit");
    folder.write("1.in", &format!("5000\n{}", "0\n".repeat(100)));
    hunt().is("time-limit");
}

#[test]
fn the_slowest_input_is_saved() {
    needs!("python3");
    let folder = problem(1_000);
    let burn = "import time\nend = time.process_time() + 0.45 * (a[0] > a[1] > a[-1] and a == sorted(a)[::-1] if n > 900 else 0)";
    program(
        &folder,
        "mine.py",
        &format!("{burn}\nwhile time.process_time() < end: pass\nprint(max(a))"),
    );
    hunt(
        &folder,
        "mine.py --reference right.py --slowest --save worst.txt",
    )
    .is("pass")
    .says("A_i falls from")
    .says("the slowest input is in worst.txt");
    folder.run("validate s.md worst.txt").exits(0);
}

#[test]
fn a_large_case_of_range_sums_is_halved_down() {
    needs!("python3");
    let read = "import sys\nrows = [list(map(int, line.split())) for line in sys.stdin]\n(n, q), a = rows[:2]\n";
    let (folder, count) = (Folder::empty(), 20_000);
    let valid = "assert n == len(a) and q == len(rows) - 2 > 0 and all(1 <= l <= r <= n for l, r in rows[2:])";
    folder.write("validator.py", &format!("{read}{valid}"));
    folder.write(
        "brute.py",
        &format!("{read}for l, r in rows[2:]: print(sum(a[l - 1:r]))"),
    );
    folder.write(
        "mine.py",
        &format!("{read}for l, r in rows[2:]: print(sum(a[l - 1:r]) % 10**9)"),
    );
    let numbers =
        Vec::from_iter((0..count).map(|at| if at == 12_345 { "1000000000" } else { "0" }));
    let ranges = String::from_iter((1..=count).map(|at| format!("{at} {at}\n")));
    folder.write(
        "big.in",
        &format!("{count} {count}\n{}\n{ranges}", numbers.join(" ")),
    );
    folder
        .run("hunt . mine.py --json")
        .is("wrong-answer")
        .on("1 1\n1000000000\n1 1\n");
}

#[test]
fn the_output_limit_can_be_raised() {
    needs!("python3");
    let folder = Folder::empty();
    folder
        .write("brute.py", "print('x' * int(input()))")
        .write("1.in", "1500000\n");
    folder.write("metadata.yaml", "outputLimitMb: 1");
    folder
        .hunt("brute.py")
        .is("problem-error")
        .says("--output-limit");
    folder.hunt("brute.py --output-limit 2").is("pass");
}

#[test]
fn gen_writes_the_large_cases() {
    let written = problem(100)
        .run("gen s.md --family large --seed 1")
        .stdout();
    assert_eq!(written, format!("100\n{}\n", ["1000000"; 100].join(" ")));
}

#[test]
fn a_hang_that_no_growth_foretells_is_confirmed_unless_a_promise_may_be_broken() {
    needs!("python3", "gcc");
    let folder = problem(5_000);
    folder.write(
        "hangs.c",
        "#include <stdio.h>\nint main() {\n  int n, a, most = 0; scanf(\"%d\", &n);\n  \
         for (volatile int big = n > 4000; big;);\n  \
         while (n--) scanf(\"%d\", &a), most = a > most ? a : most;\n  printf(\"%d\\n\", most);\n}\n",
    );
    let words = "hangs.c --reference right.py --time-limit 60 --no-checks";
    hunt(&folder, words).is("time-limit");
    // The first solution's hang does not cost the second its comparison.
    program(
        &folder,
        "wrong.py",
        "print(max(a) + (n == 5000 and min(a) == 10**6))",
    );
    let both = hunt(&folder, &words.replace("hangs.c", "hangs.c wrong.py"));
    assert!(both.stdout().contains("wrong-answer"), "{}", both.stdout());

    let statement = std::fs::read_to_string(folder.path("s.md")).unwrap();
    folder.write(
        "s.md",
        &format!("It is guaranteed that the list is pretty.\n{statement}"),
    );
    hunt(&folder, words)
        .is("undecided")
        .first_says("time-limit if the input keeps a promise");
}

#[test]
fn what_was_written_for_small_inputs_blames_nobody() {
    needs!("python3", "gcc");
    let folder = problem(5_000);
    folder.write(
        "s.md",
        "Input\nN\nA_1 ... A_N\nConstraints\n1 <= N <= 5000\n1 <= A_i <= 10^6\n",
    );
    program(&folder, "sum.py", "print(sum(a))");
    folder.write(
        "narrow.c",
        "#include <stdio.h>\nint main() {\n  unsigned n, a, sum = 0; scanf(\"%u\", &n);\n  \
         while (n--) scanf(\"%u\", &a), sum += a;\n  printf(\"%u\\n\", sum);\n}\n",
    );
    hunt(&folder, "sum.py --reference narrow.c")
        .is("pass")
        .says("seems to overflow");
    hunt(&folder, "narrow.c --reference sum.py").is("wrong-answer");

    program(&folder, "small.py", "assert len(a) == n < 4000");
    program(&folder, "same.py", "print(sum(a[::-1]))");
    hunt(&folder, "sum.py --reference same.py --validator small.py")
        .is("pass")
        .says("that the validator refused");
}

#[test]
fn verify_tries_each_reference_on_large_cases() {
    needs!("python3");
    let folder = problem(5_000);
    let verify = |reference: &str| {
        folder.run(&format!(
            "verify s.md --reference {reference} --json --seed 1 --cases 10"
        ))
    };
    verify("right.py").is("pass").says("large cases took");
    verify("slow_brute.py")
        .is("pass")
        .says("checked on small ones only");
    program(&folder, "short_array.py", "[0][n // 4000]\nprint(max(a))");
    verify("short_array.py")
        .is("problem-error")
        .says("IndexError");
}
