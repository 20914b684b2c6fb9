//! A statement's own function `accept`.

use crate::statements::program;
use crate::support::{Folder, Ran, needs};

const LIST: &str = "Input\nN\nA_1 ... A_N\nConstraints\n2 <= N <= 2000\n1 <= A_i <= 10^9\n\
                    skip: The ends are equal.\n";

/// `ref.py` relies on the skipped line, and `last.py` on the same. `second.py` is wrong.
fn problem(body: &str) -> Folder {
    let folder = Folder::empty();
    folder.write(
        "s.md",
        &format!("{LIST}```python\ndef accept(A):\n    {body}\n```\n"),
    );
    program(&folder, "ref.py", "print(a[0])");
    program(&folder, "last.py", "print(a[-1])");
    program(&folder, "second.py", "print(a[1])");
    folder
}

fn hunt(folder: &Folder, solution: &str) -> Ran {
    folder.run(&format!(
        "hunt s.md {solution} --reference ref.py --json --seed 1 --cases 40 --jobs 1 --no-large"
    ))
}

#[test]
fn it_accepts_or_mends_cases_and_settles_the_promises() {
    needs!("python3");
    for body in ["return A[0] == A[-1]", "return {'A': A[:-1] + A[:1]}"] {
        let folder = problem(body);
        hunt(&folder, "last.py").is("pass");
        hunt(&folder, "second.py")
            .is("wrong-answer")
            .on("3\n1 2 1\n");
    }
}

#[test]
fn large_cases_are_mended_too() {
    needs!("python3");
    let folder = problem("return {'A': [12345] + A[1:]}");
    let made = folder.run("gen s.md --family large --seed 1");
    assert!(made.exits(0).stdout().starts_with("2000\n12345 "));
}

#[test]
fn whatever_goes_wrong_with_it_is_the_problems_error() {
    needs!("python3");
    for (body, why) in [
        ("return A[len(A)] < 9", "line 10"),
        ("A.sort()", "accept must return True, False or a dict"),
        ("return {'A': A + [1]}", "A has too many items"),
        ("return {'B': A}", "the input has no B"),
    ] {
        hunt(&problem(body), "last.py")
            .is("problem-error")
            .says(why);
    }
    let folder = problem("return A[0] == A[-1]");
    let text = std::fs::read_to_string(folder.path("s.md")).unwrap();
    folder.write(
        "s.md",
        &format!("{text}Sample Input 1\n2\n1 2\nSample Output 1\n1\n"),
    );
    hunt(&folder, "last.py")
        .is("problem-error")
        .says("`accept` returns False");
}
