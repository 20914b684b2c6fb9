//! What a statement's own function is given, and what becomes of the values that it returns.

use itertools::Itertools;

use super::{read, refusal, text_of};
use crate::call::Value;
use crate::statement::Statement;

const QUERIES: &str = "T / case_1 / ... / case_T / Each case is: / N Q / S_1 ... S_N / \
                       query_1 / ... / query_Q / Each query is: / 1 x / 2";
const BOUNDS: &str = "1 <= T, Q, x <= 9 / 0 <= N <= 9 / S_i is `a` or `b`";
const INPUT: &str = "2\n0 2\n\n1 7\n2\n2 1\na b\n2\n";

fn with_function(text: &str, parameters: &str) -> String {
    format!(
        "{text}```python\nimport math\ndef accept({parameters}):\n    # Input\n    return True\n```\n"
    )
}

fn calls(statement: &Statement, input: &str) -> String {
    let names = &statement.acceptor.as_ref().unwrap().parameters;
    let calls = statement.description.calls_with(names, input).unwrap();
    calls.into_iter().map(Value::List).join(" ")
}

#[test]
fn it_gets_the_values_of_each_test_case_by_name() {
    let text = text_of(QUERIES, BOUNDS);
    let each = read(&with_function(&text, "T, S: list[str], type, x"));
    assert_eq!(
        calls(&each, INPUT),
        r#"[2,[],[1,2],[7,null]] [2,["a","b"],[2],[null]]"#
    );
    assert_eq!(calls(&read(&with_function(&text, "T")), INPUT), "[2]");
    let grid = text_of("a_{1,1} a_{1,2} / a_{2,1} a_{2,2}", "0.5 <= a_{i,j} <= 9.5");
    assert_eq!(
        calls(&read(&with_function(&grid, "a")), "1.0 2.5\n3.0 4.0\n"),
        "[[[1,2.5],[3,4]]]"
    );
    let function = "Input: nums = [1,2], k = 3\nConstraints:\n1 <= nums.length, nums[i], k <= 9\n";
    assert_eq!(
        calls(&read(&with_function(function, "k, nums")), "[4,5]\n6\n"),
        "[6,[4,5]]"
    );
}

#[test]
fn new_values_take_the_place_of_the_old_ones() {
    let statement = read(&with_function(&text_of(QUERIES, BOUNDS), "N"));
    let changed = |changes: &[(&str, &str)]| {
        let values = changes
            .iter()
            .map(|it| Value::parse(it.1).unwrap())
            .collect_vec();
        let changes = changes.iter().map(|it| it.0).zip(&values).collect();
        statement
            .description
            .with_changes(&["N".to_owned()], INPUT, &[changes, Vec::new()])
    };
    let new = changed(&[
        ("N", "1"),
        ("S", r#"["b"]"#),
        ("type", "[2,1]"),
        ("x", "[null,3]"),
    ]);
    assert_eq!(new.unwrap(), "2\n1 2\nb\n2\n1 3\n2 1\na b\n2\n");
    assert_eq!(changed(&[("N", "1")]).unwrap_err(), "S_1 is missing");
    assert_eq!(
        changed(&[("x", r#"["a"]"#)]).unwrap_err(),
        r#"x cannot be "a""#
    );
}

#[test]
fn a_function_that_cannot_be_called_is_refused() {
    let text = text_of("N", "1 <= N <= 9");
    let whole = with_function(&text, "N");
    for (text, why) in [
        (
            with_function(&text, "M"),
            "the input has no M. Its names are N",
        ),
        (with_function(&text, "*values"), "takes plain names"),
        (with_function(&whole, "N"), "only one function"),
        (whole.trim_end_matches("```\n").to_owned(), "no closing"),
    ] {
        assert!(refusal(&text).contains(why), "{}", refusal(&text));
    }
    assert!(
        read(&format!("```python\ndef f(n): pass\n```\n{text}"))
            .acceptor
            .is_none()
    );
}
