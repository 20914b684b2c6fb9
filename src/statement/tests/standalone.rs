//! The validator in Python against our own, on generated, large and spoilt inputs.

use std::io::Write;
use std::process::{Command, Stdio};

use itertools::Itertools;

use super::{kept, read, text_of, tools, typed};
use crate::Choices;
use crate::statement::{Constants, Description, Shape, Subtask};
use crate::text::regex::regex;

/// Runs a validator on many inputs in one process, and prints each exit status.
const DRIVER: &str = r#"
import io, json, sys
source, arguments, inputs = json.load(sys.stdin)
code, scope = compile(source, "validator", "exec"), {}
sys.argv[1:], errors = arguments, sys.stderr
for text in inputs:
    sys.stdin, sys.stderr = io.TextIOWrapper(io.BytesIO(text.encode())), io.StringIO()
    try:
        scope["main"](scope["check"]) if scope else exec(code, scope)
    except SystemExit as end:
        print(end.code)
    finally:
        sys.stderr = errors
"#;

pub(super) fn statuses(source: &str, arguments: &[String], inputs: &[String]) -> Vec<String> {
    let mut python = Command::new("python3");
    let python = python.args(["-c", DRIVER]).stdin(Stdio::piped());
    let mut python = python.stdout(Stdio::piped()).spawn().unwrap();
    let job = serde_json::json!([source, arguments, inputs]).to_string();
    python
        .stdin
        .take()
        .unwrap()
        .write_all(job.as_bytes())
        .unwrap();
    let printed = String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap();
    printed.lines().map(str::to_owned).collect()
}

/// `input` with one word, line or gap changed. It may still be valid.
fn spoilt(input: &str, choices: &mut Choices<'_>) -> String {
    let mut pick = |count: usize| choices.int(0..=count.max(1) - 1);
    let words = regex!(r"\S+").find_iter(input).collect_vec();
    let Some(word) = words.get(pick(words.len())) else {
        return format!("{input}x\n");
    };
    let (text, other) = (word.as_str(), words[pick(words.len())].as_str());
    let shifted = |by: i128| {
        text.parse().map_or(text[1..].to_owned(), |it: i128| {
            it.saturating_add(by).to_string()
        })
    };
    let new = match pick(16) {
        0..=2 => shifted(1),
        3..=5 => shifted(-1),
        6..=8 => other.to_owned(),
        9 => format!("{}{}", &other[..1], &text[1..]),
        10 => format!("{text}{}", ["0", "a", ".5", "#", "000000000"][pick(5)]),
        11 => format!("{}{text}", ["0", "-", "+", " ", "\t", "\n"][pick(6)]),
        12 => format!("{text}{}", [" ", "\r", "\n", " 1"][pick(4)]),
        13 => ["", "0", "1", "-0"][pick(4)].to_owned(),
        14 => return [format!("{input}\n"), input.trim_end().to_owned()][pick(2)].clone(),
        _ => {
            let mut lines = input.split_inclusive('\n').collect_vec();
            let (to, from) = (pick(lines.len()), pick(lines.len()));
            lines[to] = lines[from];
            return lines.concat();
        }
    };
    format!("{}{new}{}", &input[..word.start()], &input[word.end()..])
}

/// Gives how many inputs were valid, and how many not.
#[track_caller]
pub(super) fn assert_agrees(whole: &Description, subtask: Option<&Subtask>) -> [usize; 2] {
    let narrow = subtask.map_or(whole, |it| &it.description);
    let choices = &mut Choices::seeded(2, 0);
    let generated = (0..24)
        .flat_map(|at| [whole, narrow][at % 2].generate(1, at as u64, 0, 0, &Constants::default()));
    let large = Shape::usual()
        .step_by(7)
        .filter_map(|it| Some(narrow.largest(&it, 1, 2_000)?.input));
    let mut inputs = generated
        .filter(|it| it.len() < 5_000)
        .chain(large)
        .collect_vec();
    for input in inputs.clone() {
        let copies = if input.len() < 300 { 12 } else { 2 };
        inputs.extend((0..copies).map(|_| spoilt(&input, choices)));
    }
    let source = whole.standalone_validator(subtask.map_or(&[], std::slice::from_ref));
    let found = statuses(
        &source,
        &Vec::from_iter(subtask.map(Subtask::argument)),
        &inputs,
    );
    let own = &source[source.find("def check").unwrap()..];
    assert_eq!(
        found.len(),
        inputs.len(),
        "it crashed on {:?}:\n{own}",
        inputs.get(found.len())
    );
    let gaps = |text: &str| regex!(r"\S+").replace_all(text, "x").into_owned();
    let mut counts = [0; 2];
    for (input, status) in inputs.iter().zip(found) {
        let is_valid = narrow.accepts(input)
            && narrow.respaced(input).map(|it| gaps(&it)) == Some(gaps(input));
        assert_eq!(
            status,
            if is_valid { "42" } else { "43" },
            "on {input:?}:\n{own}"
        );
        counts[usize::from(!is_valid)] += 1;
    }
    counts
}

#[test]
fn it_accepts_what_the_statement_does() {
    if !tools::has("python3") {
        return;
    }
    let files = [
        "cases.txt",
        "graph.txt",
        "grid.txt",
        "numbers.txt",
        "points.txt",
        "queries.txt",
        "ragged.txt",
        "tree.md",
    ];
    let list = "N / A_1 ... A_N";
    let others = [
        (list, "1 <= N <= 9 / A is a permutation of 1 to N"),
        (
            list,
            "2 <= N <= 9 / 0 <= A_1 < A_2 < ... < A_N <= 30 / sum(A_i) <= 90 / A_N is even",
        ),
        (
            list,
            "1 <= N <= 4 / 1 <= A_i <= 12 / product(A_i) <= 2^N * 9 / max(A_i) - min(A_i) <= 7",
        ),
        (
            list,
            "1 <= N <= 6 / -3 <= A_i <= 3 / There exists i such that A_i = 0",
        ),
        (
            "P Q",
            "2 <= P <= 10^6 / P is prime / 1 <= Q <= P/2 / gcd(Q, 6) = 1",
        ),
        (
            "N M / A_1 ... A_N / B_1 ... B_M",
            "1 <= N, M <= 4 / 1 <= A_i <= 9 / 1 <= B_i <= 9 / A_i != B_j",
        ),
        ("X", "-2.5 <= X <= 2.5 / X has at most 2 decimal places"),
        (
            "S",
            "0 <= |S| <= 9 / S consists of lowercase English letters and spaces",
        ),
        (
            "S",
            "1 <= |S| <= 5 / S consists of `a` and `G` / S contains exactly one `G`",
        ),
    ];
    let others = others.map(|(picture, constraints)| typed(picture, constraints));
    for description in files.map(kept).into_iter().chain(others) {
        let counts = assert_agrees(&description, None);
        assert!(counts.iter().all(|&it| it > 20), "{counts:?}");
    }
}

#[test]
fn an_argument_adds_the_constraints_of_a_subtask() {
    if !tools::has("python3") {
        return;
    }
    let graph = text_of(
        "N M / u_1 v_1 / ... / u_M v_M",
        "2 <= N <= 8 / 1 <= M <= min(9, N(N-1)/2) / 1 <= u_i, v_i <= N / The graph is simple",
    );
    let statement = read(&format!(
        "{graph}Subtask 1 (5 points): M >= N - 1; The graph is connected\nSubtask 2 (5 points): u_i < v_i"
    ));
    assert_eq!(statement.subtasks.len(), 2, "{:?}", statement.notes);
    for subtask in &statement.subtasks {
        assert_agrees(&statement.description, Some(subtask));
    }
}
