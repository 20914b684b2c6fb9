//! Many right answers, a checker that is one function, and a class without a reference.

use crate::support::{Folder, Ran, needs};

/// Two odd parts of N, which only an even N has.
fn split() -> Folder {
    let folder = Folder::empty();
    folder
        .write(
            "statement.md",
            "Split N into two odd numbers. If there are several ways, print any of them. If there is \
             none, print -1.\n\nInput\nN\n\nConstraints\n1 <= N <= 12\n\nSample Input 1\n10\n\n\
             Sample Output 1\n3 7\n",
        )
        .write("ref.py", &splits("1, n - 1", "n % 2"))
        .write("other.py", &splits("n - 1, 1", "n % 2"))
        .write("halves.py", &splits("n // 2, n // 2", "n % 2"))
        .write("gives_up.py", &splits("n - 1, 1", "n % 2 or n == 6"));
    folder
}

fn splits(parts: &str, has_none: &str) -> String {
    format!("n = int(input())\nprint(*([-1] if {has_none} else [{parts}]))")
}

/// A checker of `split` that tells by `has_none` whether there is no answer.
fn check(has_none: &str) -> String {
    format!(
        "def check(input, output, answer):\n    n = int(input)\n    if output == '-1':\n        \
         assert {has_none}, 'there is a way'\n        return\n    a, b = map(int, output.split())\n    \
         assert a + b == n and a % 2 == b % 2 == 1, 'not \\x1b odd'\n"
    )
}

fn hunt(folder: &Folder, rest: &str) -> Ran {
    folder.run(&format!(
        "hunt statement.md {rest} --json --seed 1 --cases 40 --jobs 1 --no-large"
    ))
}

#[test]
fn whether_there_is_an_answer_takes_no_checker() {
    needs!("python3");
    let folder = split();
    let against = |file| hunt(&folder, &format!("{file} --reference ref.py"));
    against("gives_up.py")
        .is("wrong-answer")
        .on("6\n")
        .says("whether there is one");
    against("other.py")
        .is("undecided")
        .on("4\n")
        .first_says("gridcheck new check.py --checker-for statement.md");
    folder.write("always.py", "print(1, int(input()) - 1)");
    against("always.py").is("wrong-answer").on("1\n");
    // The reference may differ from the sample, but not in that.
    folder
        .run("verify statement.md --reference ref.py --cases 9 --json")
        .is("pass");
    folder.write("ref.py", "print(-1)");
    against("other.py")
        .is("problem-error")
        .says("disagrees with sample output 1");
    hunt(&folder, "ref.py").is("wrong-answer").on("10\n");
}

#[test]
fn a_leading_number_counts_only_if_it_is_an_optimum() {
    needs!("python3");
    let folder = Folder::empty();
    let asks = |order: &str| {
        let statement = format!(
            "Input\nN\n\nConstraints\n1 <= N <= 9\n\nOutput\n{order} Then print any such coins."
        );
        folder.write("statement.md", &statement);
        hunt(&folder, "ones.py --reference ref.py")
    };
    folder
        .write(
            "ref.py",
            "n = int(input())\nprint(-(-n // 5))\nprint(*[5] * (n // 5), n % 5 or '')",
        )
        .write("ones.py", "n = int(input())\nprint(n)\nprint(*[1] * n)");
    asks("Print the minimum number of coins.")
        .is("wrong-answer")
        .on("2\n");
    asks("Print the number of coins.").is("undecided");
}

#[test]
fn a_function_judges_with_or_without_a_reference() {
    needs!("python3");
    let folder = split();
    folder
        .write("check.py", &check("n % 2"))
        .write("words.py", &splits("'one', 'more'", "n % 2"));
    let alone = |file| hunt(&folder, &format!("{file} --checker check.py"));
    alone("other.py").is("pass").says("the checker alone");
    alone("halves.py")
        .is("wrong-answer")
        .on("4\n")
        .says("the checker says: not");
    alone("words.py")
        .is("wrong-answer")
        .on("2\n")
        .says("cannot be parsed");
    let shown = folder.run("hunt statement.md halves.py --checker check.py --cases 9 --seed 1");
    shown.says("Actual: 2 2").says("not \\u{1b} odd");
    // It would reject every -1 for want of an answer.
    folder.write("check.py", &check("answer == '-1'"));
    alone("other.py").is("undecided").first_says("--reference");
    alone("halves.py").is("wrong-answer");
    alone("other.py --reference ref.py").is("pass");
    alone("gives_up.py --reference ref.py")
        .is("wrong-answer")
        .on("6\n");
}

#[test]
fn a_test_for_none_does_not_excuse_another_use_of_the_answer() {
    needs!("python3");
    let folder = split();
    let with = |opening: &str, has_none: &str, file: &str| {
        let opening = format!("    {opening}\n    if output");
        folder.write(
            "check.py",
            &check(has_none).replace("    if output", &opening),
        );
        hunt(&folder, &format!("{file} --checker check.py"))
    };
    let guarded = "if answer is not None:\n        assert len(answer) < 9";
    with("# answer is None at times", "answer == '-1'", "other.py").is("undecided");
    with(guarded, "answer == '-1'", "other.py").is("undecided");
    let indirect = format!("lacks = answer == '-1'\n    {guarded}");
    with(&indirect, "lacks", "other.py").is("undecided");
    with(guarded, "n % 2", "halves.py").is("wrong-answer");
}

#[test]
fn a_function_s_own_mistakes_blame_nobody() {
    needs!("python3");
    let folder = split();
    let with = |source: &str, rest: &str| {
        folder.write("check.py", source);
        hunt(&folder, &format!("other.py --checker check.py{rest}"))
    };
    let sound = check("n % 2");
    let opening =
        |line: &str| sound.replace("    if output", &format!("    {line}\n    if output"));
    for (source, rest, cause) in [
        (
            format!("{sound}    assert a > b\n"),
            "",
            "rejects sample output 1",
        ),
        (
            format!("{sound}    assert a > 1\n"),
            " --reference ref.py",
            "rejects the answer of the reference",
        ),
        (
            "def check(input, output, answer):\n    output.split()[0]\n".to_owned(),
            "",
            "rejected none",
        ),
        (
            format!("{sound}    assert a != 5 or undefined\n"),
            "",
            "NameError",
        ),
        (
            format!("{sound}    return 'fine'\n"),
            "",
            "must assert and return nothing",
        ),
        (opening("[0][n == 8]"), "", "before it looks at the output"),
    ] {
        with(&source, rest).is("problem-error").says(cause);
    }
}

#[test]
fn a_program_that_defines_check_stays_a_program() {
    needs!("python3");
    let folder = split();
    let source = "import sys\ndef check(input, output, answer):\n    \
                  return all(int(it) % 2 for it in open(output).read().split())\n\
                  sys.exit(0 if check(*sys.argv[1:]) else 1)";
    folder.write("check.py", source);
    hunt(&folder, "halves.py --reference ref.py --checker check.py")
        .is("wrong-answer")
        .on("4\n");
}

#[test]
fn a_function_goes_into_a_corpus_and_a_package() {
    needs!("python3");
    let folder = split();
    folder
        .write("checker.py", &check("answer == '-1'"))
        .write("correct.py", &splits("1, n - 1", "n % 2"));
    folder
        .run("corpus build . halves.py --dir ../kept --cases 20 --mutants 0 --seed 1")
        .exits(0);
    folder
        .run("corpus export . other.py halves.py --dir ../kept --format package --to ../made")
        .exits(0);
    for sorted in ["accepted/other.py", "wrong_answer/halves.py"] {
        assert!(
            folder
                .path(&format!("../made/submissions/{sorted}"))
                .is_file(),
            "{sorted}"
        );
    }
}

#[test]
fn the_checker_to_start_from_reads_the_input_and_passes_nobody() {
    needs!("python3");
    let folder = Folder::empty();
    let statement = "Print any of them.\n\nInput\nN\nK_1 A_{1,1} ... A_{1,K_1}\n...\nK_N A_{N,1} ... A_{N,K_N}\nS\n\n\
                     Constraints\n2 <= N <= 5\n0 <= K_i <= 3\n1 <= A_{i,j} <= 9\n1 <= |S| <= 3\nS consists of lowercase English letters.\n\n\
                     Sample Input 1\n2\n0\n2 7 8\nab\n\nSample Output 1\n7\n";
    folder
        .write("statement.md", statement)
        .write("a.py", "print(7)");
    folder
        .run("new check.py --checker-for statement.md")
        .exits(0);
    folder
        .run("new check.py --checker-for statement.md")
        .exits(2)
        .says("exists");
    let with_it = || hunt(&folder, "a.py --checker check.py");
    with_it().is("problem-error").says("NotImplementedError");
    let source = std::fs::read_to_string(folder.path("check.py")).unwrap();
    let (start, _) = source.split_once("raise Not").unwrap();
    folder.write(
        "check.py",
        &format!("{start}assert not words, repr((N, K, A, S))"),
    );
    with_it().says("(2, [0, 2], [[], [7, 8]], 'ab')");
}

#[test]
fn a_class_is_compared_with_itself_and_a_majority_blames_nobody() {
    needs!("python3");
    let folder = Folder::empty();
    let statement = "Print N.\n\nInput\nN\n\nConstraints\n1 <= N <= 12\n\nSample Input 1\n10\n\nSample Output 1\n10\n";
    folder.write("statement.md", statement);
    for (name, answer) in [
        ("ann", "n"),
        ("bo", "n - (n == 4)"),
        ("cy", "n - (4 == n)"),
        ("di", "n - (n == 4) + (n == 2)"),
        ("ed", "min(n, 3)"),
    ] {
        folder.write(
            &format!("class/{name}.py"),
            &format!("n = int(input())\nprint({answer})"),
        );
    }
    let lines = hunt(&folder, "class").exits(1).stdout();
    let reports = Vec::<serde_json::Value>::from_iter(lines.lines().map(|it| it.parse().unwrap()));
    let results = reports.iter().map(|it| {
        (
            it["verdict"].as_str().unwrap(),
            it["counterexample"]["input"].as_str(),
        )
    });
    assert_eq!(
        Vec::from_iter(results),
        [
            ("undecided", Some("4\n")),
            ("undecided", None),
            ("undecided", None),
            ("undecided", Some("2\n")),
            ("wrong-answer", Some("10\n"))
        ]
    );
    let replay = reports[0]["replay"].as_str().unwrap();
    folder.run(replay.strip_prefix("gridcheck ").unwrap()).exits(2).says(
        "Answer of 4 solutions: 3\n  - class/bo.py\n  - class/cy.py\n  - class/di.py\n  - class/ed.py, which fails sample 1\n\
         Answer of 1 solution: 4\n  - class/ann.py\n",
    );
    hunt(&folder, "class --student bo --reference class/ann.py")
        .is("wrong-answer")
        .on("4\n");
    // Each of two is shown the other's answer.
    hunt(&folder, "class/ann.py class/bo.py --student ann")
        .is("undecided")
        .on("4\n");
    hunt(&folder, "class/ann.py class/bo.py --student bo")
        .is("undecided")
        .on("4\n");
    // A classmate that only a warm runner gets wrong is no cause of a split.
    let differs_warm = "import sys\nprint(int(input()) + ('gridcheck_call' in sys.modules))";
    folder.write("cold.py", differs_warm);
    folder
        .run("hunt statement.md class/ann.py cold.py --student ann --json --cases 4 --no-large")
        .first_says("it agrees with");
}

#[test]
fn classmates_with_many_answers_split_only_on_what_they_share() {
    needs!("python3");
    let folder = split();
    hunt(&folder, "ref.py other.py gives_up.py --student gives_up")
        .is("undecided")
        .on("6\n")
        .first_says("the solutions split")
        .says("whether there is one");
}
