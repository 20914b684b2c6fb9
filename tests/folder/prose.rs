//! Statements in prose, and their drafts.

use std::fs;

use crate::statements::program;
use crate::support::{Folder, Ran, needs};

const GIVEN: &str = "The first line has an integer n (1 <= n <= 50).\n\
                     The second line has n integers a_1, ..., a_n (1 <= a_i <= 9).";

fn problem(file: &str, input: &str) -> Folder {
    let folder = Folder::empty();
    let rest = "Output\nThe largest.\n\nSample Input 1\n2\n5 3\nSample Output 1\n5\n";
    folder.write(file, &format!("Input\n{input}\n\n{rest}"));
    program(&folder, "reference.py", "print(max(a))");
    program(&folder, "first.py", "print(a[0])");
    fs::create_dir(folder.path("tmp")).unwrap();
    folder
}

fn hunt(folder: &Folder, statement: &str, flags: &str) -> Ran {
    let words = format!(
        "hunt {statement} first.py --reference reference.py --seed 1 --cases 40 --no-large {flags}"
    );
    folder.run_with(
        words.trim(),
        &[("TMPDIR", folder.path("tmp").to_str().unwrap())],
    )
}

/// The names of the drafts, as the commands take them.
fn drafts(folder: &Folder) -> Vec<String> {
    let names = fs::read_dir(folder.path("tmp"))
        .unwrap()
        .map(|it| it.unwrap().file_name());
    let names = names.map(|it| format!("tmp/{}", it.display()));
    names.filter(|it| it.contains("draft")).collect()
}

fn mend(folder: &Folder, draft: &str, old: &str, new: &str) {
    let text = fs::read_to_string(folder.path(draft)).unwrap();
    assert!(text.contains(old), "{text}");
    folder.write(draft, &text.replace(old, new));
}

#[test]
fn the_report_opens_with_the_reading() {
    needs!("python3");
    let folder = problem("s.txt", GIVEN);
    let text = hunt(&folder, "s.txt", "").exits(1).stdout();
    assert!(
        text.starts_with("The statement was read as:\n  Input\n    n\n    a_1 ... a_n\n"),
        "{text}"
    );
    let ran = hunt(&folder, "s.txt", "--json");
    ran.is("wrong-answer").on("2\n1 2\n");
    assert!(
        ran.json()["reading"]
            .as_str()
            .unwrap()
            .contains("1 <= a_i <= 9")
    );
    assert_eq!(drafts(&folder), [""; 0]);
}

#[test]
fn a_sentence_that_is_not_understood_blames_nobody_until_it_is_mended() {
    needs!("python3");
    let sentence = "It is guaranteed that nothing beats the leader.";
    let folder = problem("s.txt", &format!("{GIVEN}\n{sentence}"));
    let ran = hunt(&folder, "s.txt", "--json");
    let [draft] = &drafts(&folder)[..] else {
        panic!("it takes one draft")
    };
    ran.is("undecided").says(draft);
    mend(&folder, draft, &format!("skip: {sentence}"), "a_i <= a_1");
    hunt(&folder, draft, "--json").is("pass");
}

#[test]
fn a_mended_draft_is_never_replaced() {
    needs!("python3");
    let folder = problem("s.txt", &GIVEN.replace(" (1 <= a_i <= 9)", ""));
    let ran = hunt(&folder, "s.txt", "--json");
    let draft = drafts(&folder).remove(0);
    ran.is("problem-error").says(&draft).says("marked TODO");
    mend(&folder, &draft, "TODO: ", "");
    hunt(&folder, "s.txt", "--json").is("problem-error");
    assert_eq!(drafts(&folder).len(), 2);
    hunt(&folder, &draft, "--json").is("wrong-answer");
}

#[test]
fn a_reading_does_not_refuse_a_folders_own_tests() {
    needs!("python3");
    let folder = problem("statement.txt", GIVEN);
    folder.write("1.in", "2\n1 10\n");
    hunt(&folder, ".", "--json")
        .is("wrong-answer")
        .says("statement.txt was not used");
}

#[test]
fn the_checker_to_start_from_reads_up_to_an_ending() {
    needs!("python3");
    for (ending, last) in [
        ("It ends with a line of two zeros.", "0 0\n"),
        ("Read until the end of the file.", ""),
    ] {
        let folder = Folder::empty();
        let input = format!("Each line has two integers a and b (1 <= a, b <= 9). {ending}");
        let sample = format!("Sample Input 1\n1 2\n3 4\n{last}Sample Output 1\n7\n");
        folder.write(
            "s.txt",
            &format!("Input\n{input}\nOutput\nPrint any of them.\n{sample}"),
        );
        folder
            .write("a.py", "print(7)")
            .run("new check.py --checker-for s.txt")
            .exits(0);
        let source = fs::read_to_string(folder.path("check.py")).unwrap();
        let (start, _) = source.split_once("raise Not").unwrap();
        folder.write(
            "check.py",
            &format!("{start}assert not words, repr((a, b))"),
        );
        folder
            .run("hunt s.txt a.py --checker check.py --json")
            .says("([1, 3], [2, 4])");
    }
}
