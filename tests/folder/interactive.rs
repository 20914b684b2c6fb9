//! Solutions that talk to an interactor.

use std::path::Path;

use crate::support::{Folder, Ran, needs};

/// The manual's game: a secret from 1 to 1,000, in ten guesses.
fn guess() -> Folder {
    let folder =
        Folder::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/examples/guess"));
    folder.write("right.py", &searches(1000));
    folder
}

fn searches(high: u32) -> String {
    format!(
        "import sys\nlow, high = 1, {high}\nwhile True:\n    guess = (low + high) // 2\n    \
         print(guess, flush=True)\n    reply = sys.stdin.readline().strip()\n    if reply == 'correct':\n        break\n    \
         low, high = {{'lower': (low, guess - 1), 'higher': (guess + 1, high)}}[reply]\n"
    )
}

/// Only the secret 1, so that nothing is shrunk.
fn first(folder: &Folder, rest: &str) -> Ran {
    folder.write("1.in", "1\n");
    folder.run(&format!(
        "hunt . {rest} --json --seed 1 --cases 1 --jobs 1 --no-large"
    ))
}

#[test]
fn a_wrong_game_is_shrunk_to_its_least_secret() {
    needs!("python3");
    let folder = guess();
    folder
        .hunt("right.py --no-large")
        .is("pass")
        .says("the interactor judged");
    // It takes eleven guesses for 16, 33, 50 and so on, which no bisection leads through.
    folder.write("wide.py", &searches(1100));
    let found = folder.run("hunt . wide.py --json --seed 2 --cases 200 --jobs 1");
    found
        .is("wrong-answer")
        .on("16\n")
        .says("10 guesses were not enough");
    let dialogue = found.json()["dialogue"].as_str().unwrap().to_owned();
    assert!(
        dialogue.starts_with("solution:   550\ninteractor: lower\n"),
        "{dialogue}"
    );
}

#[test]
fn a_stall_is_named_long_before_the_time_limit() {
    needs!("python3");
    let folder = guess();
    folder
        .write("unflushed.py", &searches(1000).replace(", flush=True", ""))
        .write("waits.py", "input()")
        .write("sleeps.py", "import time\ntime.sleep(99)");
    // A limit that no test would wait for.
    first(&folder, "unflushed.py --time-limit 600000")
        .is("time-limit")
        .says("missing flush: it printed `500`");
    first(&folder, "waits.py --time-limit 600000")
        .is("time-limit")
        .says("deadlock");
    first(&folder, "sleeps.py --time-limit 100")
        .is("time-limit")
        .says("slept or waited");
}

#[test]
fn an_interactor_s_protest_is_no_late_reply() {
    needs!("python3");
    let folder = guess();
    folder.write("unflushed.py", &searches(1000).replace(", flush=True", ""));
    for interactor in [
        "def interact(hidden):\n    try:\n        int(input())\n    finally:\n        print('bye')",
        "import sys\nsys.stdin.readline()\nprint('Wrong query')\nsys.exit(1)",
    ] {
        folder.write("interactor.py", interactor);
        first(&folder, "unflushed.py")
            .is("time-limit")
            .says("missing flush");
    }
}

#[test]
fn a_long_number_is_an_answer_like_any_other() {
    needs!("python3");
    let folder = guess();
    folder
        .write(
            "interactor.py",
            "def interact(hidden):\n    assert int(input()) > 9**5000",
        )
        .write("long.py", "print('9' * 5000)");
    first(&folder, "long.py").is("pass");
}

#[test]
fn the_side_that_ends_first_gives_the_verdict() {
    needs!("python3");
    let folder = guess();
    folder
        .write("crashes.py", "raise KeyError")
        .write("leaves.py", "print(500)")
        .write("spins.py", "print('\\x1b', flush=True)\nwhile True: pass")
        .write("late.py", &(searches(1000) + "raise KeyError"));
    first(&folder, "crashes.py")
        .is("runtime-error")
        .says("KeyError");
    first(&folder, "leaves.py")
        .is("wrong-answer")
        .says("EOFError");
    first(&folder, "late.py")
        .is("runtime-error")
        .says("interactor: correct");
    let shown = folder.run("hunt . spins.py --cases 1 --time-limit 600000");
    shown.says("wrong-answer").says("solution:   \\u{1b}\n");
    // The solution is gone before the interactor is, but only because of its last words.
    let slow_to_leave = "import time\ndef interact(hidden):\n    input()\n    print(-1)\n    \
                         end = time.time() + 0.03\n    while time.time() < end: pass\n    assert False";
    folder.write("interactor.py", slow_to_leave);
    first(&folder, "right.py").is("wrong-answer");
}

#[test]
fn the_interactor_s_faults_are_never_the_solution_s() {
    needs!("python3");
    let folder = guess();
    for (interactor, cause) in [
        (
            "def interact(hidden):\n    input()\n    undefined",
            "NameError",
        ),
        (
            "def interact(hidden):\n    a, b = hidden.split()",
            "before it reads",
        ),
        (
            "import sys\nsys.stdin.readline()\nprint('correct')\nsys.stdin.read()",
            "lack a flush",
        ),
        (
            "def interact(hidden):\n    input()\n    print('correct')",
            "accepts a solution that prints nonsense",
        ),
    ] {
        folder.write("interactor.py", interactor);
        first(&folder, "right.py").is("problem-error").says(cause);
    }
    let slow = "import time\ndef interact(hidden):\n    int(input())\n    time.sleep(0.4)\n    print('correct')";
    folder.write("interactor.py", slow);
    first(&folder, "right.py --time-limit 100").is("pass");
}

#[test]
fn a_reference_must_get_through_and_other_commands_refuse() {
    needs!("python3");
    let folder = guess();
    folder.write("wrong.py", &searches(1100).replace("1, 1100", "3, 1000"));
    first(&folder, "right.py --reference wrong.py")
        .is("problem-error")
        .says("wrong.py gets wrong-answer");
    for command in [
        "solve . 1.in",
        "corpus build . --dir ../kept",
        "corpus export . --format package --to ../made",
    ] {
        folder
            .run(&format!("{command} --reference right.py"))
            .exits(2)
            .says("is interactive");
    }
    folder
        .run("hunt statement.md right.py")
        .exits(2)
        .says("--interactor FILE");
}

#[test]
fn a_testlib_interactor_may_leave_an_output_to_compare() {
    needs!("python3", "g++", "testlib.h");
    let folder = Folder::empty().with_testlib_in(".");
    let interactor = r#"#include "testlib.h"
int main(int count, char **arguments) {
    registerInteraction(count, arguments);
    std::cout << inf.readInt() << std::endl;
    tout << ouf.readInt(1, 9, "double") << std::endl;
    quitf(_ok, "heard");
}"#;
    folder
        .write("statement.md", "Input\nN\n\nConstraints\n1 <= N <= 4\n")
        .write("interactor.cpp", interactor)
        .write("right.py", "print(2 * int(input()))")
        .write("same.py", "print(input())")
        .write("triple.py", "print(3 * int(input()))")
        .write(
            "check.py",
            "def check(input, output, answer):\n    assert int(output) == 2 * int(input)",
        );
    let hunt = |rest| folder.hunt(&format!("{rest} --no-large"));
    hunt("triple.py")
        .is("wrong-answer")
        .on("4\n")
        .says("violates the range");
    hunt("same.py").is("undecided").first_says("--reference");
    hunt("same.py --reference right.py")
        .is("undecided")
        .first_says("--checker");
    hunt("same.py --checker check.py")
        .is("wrong-answer")
        .on("1\n");
    hunt("right.py --checker check.py").is("pass");
    // The checker judges an empty output too.
    let forgives = "if (!ouf.seekEof()) tout << ouf.readInt();";
    let (start, rest) = interactor.split_once("tout <<").unwrap();
    let end = rest.split_once('\n').unwrap().1;
    folder
        .write("interactor.cpp", &format!("{start}{forgives}{end}"))
        .write("silent.py", "input()");
    hunt("silent.py --checker check.py").is("wrong-answer");
}

#[test]
fn a_package_s_submissions_get_their_folders_verdicts() {
    needs!("python3");
    let package = Folder::empty();
    let interactor = "import sys\nsecret, step = (int(open(it).read()) for it in sys.argv[1:3])\n\
                      print(secret, flush=True)\nif sys.stdin.readline().strip() == str(secret + step + int(sys.argv[4])):\n    sys.exit(42)\n\
                      open(sys.argv[3] + 'judgemessage.txt', 'w').write('off by some')\nsys.exit(43)";
    package
        .write(
            "problem.yaml",
            "validation: custom interactive\nvalidator_flags: 10\n",
        )
        .write(".timelimit", "1")
        .write("output_validators/talk.py", interactor)
        .write("submissions/accepted/a.py", "print(int(input()) + 11)")
        .write("submissions/wrong_answer/w.py", "input()\nprint(16)")
        .write("submissions/run_time_error/r.py", "raise KeyError")
        .write("submissions/time_limit_exceeded/t.py", "input()\ninput()");
    for secret in [5, 6] {
        package
            .write(&format!("data/secret/{secret}.in"), &format!("{secret}\n"))
            .write(&format!("data/secret/{secret}.ans"), "1\n");
    }
    package
        .run("verify . --python python3 --jobs 1")
        .exits(0)
        .says("w.py gets wrong-answer on secret/6")
        .says("r.py gets runtime-error")
        .says("t.py gets time-limit");
    package
        .hunt("submissions/wrong_answer/w.py --python python3")
        .is("wrong-answer")
        .says("off by some");
}
