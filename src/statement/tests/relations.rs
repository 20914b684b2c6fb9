//! Rules that tie a whole list together: no cycles, matching brackets, lists from others, and state.

use itertools::Itertools;

use super::forms::{assert_judges, cases_of};
use super::shrinking::shrunk;
use super::{read, refusal, rows, text_of, typed};
use crate::statement::{Description, Shape, Shaped};

const EDGES: &str = "N M / u_1 v_1 / ... / u_M v_M";
const QUERIES: &str = "Q / query_1 / ... / query_Q / Each query is:";
const TWO_LISTS: &str = "N M / A_1 ... A_N / B_1 ... B_M";

/// Luck would not do at this size, and would end in a smaller input.
#[track_caller]
fn assert_reaches(description: &Description, size: u128) {
    for shape in Shape::usual().take(2) {
        let shaped = description.largest(&shape, 1, Shaped::MOST_ROOM).unwrap();
        assert!(
            !shaped.is_reduced && shaped.size() == size,
            "{}",
            shaped.size()
        );
        assert!(description.accepts(&shaped.input));
    }
}

#[test]
fn an_acyclic_graph_is_a_forest_unless_it_is_directed() {
    let bounds = "2 <= N <= 3000 / 1 <= M <= 5000 / 1 <= u_i, v_i <= N";
    let (diamond, ring) = ("3 3\n1 2\n2 3\n1 3\n", "3 3\n1 2\n2 3\n3 1\n");
    let forest = typed(EDGES, &format!("{bounds} / The graph is acyclic"));
    assert_judges(
        &forest,
        &["4 2\n2 1\n3 4\n"],
        &[diamond, "3 1\n1 1\n", "3 2\n1 2\n2 1\n"],
    );
    assert!(
        cases_of(&forest)
            .iter()
            .map(|it| rows(it))
            .any(|it| it[0][1] + 1 < it[0][0])
    );
    assert_reaches(&forest, 3_000);
    let dag = typed(
        EDGES,
        &format!("{bounds} / The graph is directed and acyclic / The graph is simple"),
    );
    assert_judges(&dag, &[diamond], &[ring, "3 1\n2 2\n"]);
    assert!(
        cases_of(&dag)
            .iter()
            .any(|it| rows(it)[1..].iter().any(|it| it[0] > it[1]))
    );
    assert_reaches(&dag, 5_000);
    let least = shrunk(&dag, "6 5\n6 2\n2 4\n6 4\n1 3\n4 5\n", |it| {
        rows(it).len() > 3
    });
    assert!(least.starts_with("3 3\n"), "{least}");
    let told = format!(
        "The roads are one-way.\n{}",
        text_of(EDGES, &format!("{bounds} / There are no cycles"))
    );
    assert_judges(&read(&told).description, &[diamond], &[ring]);
}

#[test]
fn brackets_are_balanced() {
    let picture = "T / case_1 / ... / case_T / Each case is: / N / S";
    let round = typed(
        picture,
        "1 <= T <= 20 / 1 <= N <= 999 / |S| = N / S is a balanced bracket sequence",
    );
    assert_judges(
        &round,
        &["1\n4\n(())\n"],
        &["1\n2\n)(\n", "1\n2\n[]\n", "1\n2\n((\n"],
    );
    let cases = cases_of(&round);
    assert!(
        ["((((((", "()()()()"]
            .iter()
            .all(|part| cases.iter().any(|it| it.contains(part)))
    );
    assert_eq!(
        shrunk(&round, "1\n12\n(()((()))())\n", |it| it.contains("()(")),
        "1\n4\n()()\n"
    );
    let mixed = typed(
        "S",
        "1 <= |S| <= 20000 / S consists of `()[]x` / The brackets in S are balanced",
    );
    assert_judges(&mixed, &["x[(x)]\n"], &["[(])\n", "(]\n"]);
    cases_of(&mixed);
    assert_reaches(&mixed, 20_000);
}

#[test]
fn one_list_is_drawn_from_another() {
    let bounds = "1 <= M <= N <= 5000 / 1 <= A_i <= 10^9";
    let input = |drawn: &str| format!("3 {}\n5 7 5\n{drawn}\n", drawn.split(' ').count());
    for (line, valid, invalid, least) in [
        ("Each B_i occurs in A", "7 7", "5 6", "1 1\n7\n7\n"),
        ("B is a subsequence of A", "7 5", "5 5 7", "1 1\n7\n7\n"),
        (
            "B is a rearrangement of A / M = N",
            "5 5 7",
            "5 7 7",
            "1 1\n7\n7\n",
        ),
        ("B is a subset of A", "7 5", "5 5", "1 1\n7\n7\n"),
    ] {
        let description = typed(TWO_LISTS, &format!("{bounds} / {line}"));
        assert_judges(&description, &[&input(valid)], &[&input(invalid)]);
        cases_of(&description);
        assert_eq!(
            shrunk(&description, &input(valid), |it| rows(it)[2].contains(&7)),
            least
        );
        assert_reaches(&description, 5_000);
    }
    let letters = "1 <= |S| <= 3000 / S consists of lowercase English letters";
    for (line, valid, invalid) in [("subsequence", "ac", "ca"), ("permutation", "cab", "cbb")] {
        let description = typed("S / T", &format!("{letters} / T is a {line} of S"));
        assert_judges(
            &description,
            &[&format!("abc\n{valid}\n")],
            &[&format!("abc\n{invalid}\n")],
        );
        cases_of(&description);
        assert_reaches(&description, 3_000);
    }
}

#[test]
fn a_query_keeps_to_the_state_so_far() {
    let stack = typed(
        &format!("{QUERIES} / push x / pop"),
        "1 <= Q <= 4000 / 1 <= x <= 9 / if type = pop then before(type = push) > before(type = pop)",
    );
    let cases = cases_of(&stack);
    for case in &cases {
        let mut size = 0;
        for line in case.lines().skip(1) {
            size += if line == "pop" { -1 } else { 1 };
            assert!(size >= 0, "{case}");
        }
    }
    assert!(cases.iter().any(|it| it.matches("pop").count() > 100));
    assert_reaches(&stack, 4_000);
    assert_judges(
        &stack,
        &["2\npush 1\npop\n"],
        &["1\npop\n", "3\npush 1\npop\npop\n"],
    );
    let start = "5\npush 3\npush 4\npop\npush 5\npop\n";
    assert_eq!(
        shrunk(&stack, start, |it| it.contains("pop")),
        "2\npush 1\npop\n"
    );
}

#[test]
fn a_value_is_bounded_by_a_sum_over_the_queries_before_it_in_its_test_case() {
    let account = typed(
        &format!("T / case_1 / ... / case_T / Each case is: / {QUERIES} / 1 x / 2 y"),
        "1 <= T <= 3 / 1 <= Q <= 500 / 1 <= x <= 9 / 1 <= y / y <= before(x) - before(y)",
    );
    assert_judges(
        &account,
        &["1\n3\n1 5\n2 3\n2 2\n"],
        &["1\n3\n1 5\n2 3\n2 3\n", "2\n1\n1 5\n1\n2 1\n"],
    );
    assert!(
        cases_of(&account)
            .iter()
            .any(|it| it.matches("\n2 ").count() > 50)
    );
    let walk = typed(
        "N / A_1 ... A_N",
        "1 <= N <= 3000 / -5 <= A_i <= 5 / before(A_i) + A_i >= 0",
    );
    for case in cases_of(&walk) {
        let sums = rows(&case)
            .remove(1)
            .into_iter()
            .scan(0, |sum, it| Some(*sum + it).inspect(|it| *sum = *it));
        assert!(sums.collect_vec().iter().all(|sum| *sum >= 0));
    }
    assert_reaches(&walk, 3_000);
    assert!(
        refusal(&text_of("N", "1 <= N <= before(N)")).contains("`before` takes a value of a query")
    );
}

#[test]
fn a_class_never_pops_when_it_is_empty() {
    let text = "void push(int x)\nint pop()\nint top()\n\nInput\n[\"Stack\",\"push\",\"top\"]\n[[],[1],[]]\n\n\
                Constraints:\n1 <= x <= 9\nAt most 50 calls will be made.\nAll the calls to pop and top are valid.";
    let calls = |last: &str| {
        format!(
            "[\"Stack\",\"push\",\"pop\",\"{last}\"]\n[[],[1],[],[{}]]\n",
            if last == "push" { "1" } else { "" }
        )
    };
    assert_judges(
        &read(text).description,
        &[&calls("push")],
        &[&calls("top"), &calls("pop")],
    );
}

#[test]
fn further_sentences_mean_what_they_say() {
    let list = ("N / A_1 ... A_N", "2 <= N <= 9 / 1 <= A_i <= 9");
    let word = ("S", "1 <= |S| <= 6 / S consists of `a`, `b` and spaces");
    let grid = (
        "H / S_1 / ... / S_H",
        "1 <= H <= 3 / S_i is a string of length 2 consisting of `.` and `#`",
    );
    for ((picture, bounds), line, valid, invalid) in [
        (
            list,
            "A contains at least one even number",
            "2\n1 2",
            "2\n1 3",
        ),
        (list, "(A_1, ..., A_N) != (1, ..., N)", "2\n1 3", "2\n1 2"),
        (list, "Not all A_i are equal", "3\n1 1 2", "2\n4 4"),
        (
            list,
            "No two adjacent elements of A are equal",
            "3\n1 2 1",
            "3\n2 1 1",
        ),
        (list, "A_i is a power of two", "2\n1 8", "2\n1 6"),
        (list, "A_1 and A_2 are coprime", "2\n4 9", "2\n4 6"),
        (list, "A_1 divides A_2", "2\n4 8", "2\n8 4"),
        (word, "S ends with `ab` or `bba`", "bab", "ba"),
        (word, "S does not begin with `ab`", "aab", "aba"),
        (
            word,
            "The words in S are separated by a single space",
            "a b",
            "a  b",
        ),
        (word, "S has at least one repeated letter", "aba", "ab"),
        (
            ("S", "|S| = 3"),
            "S contains one `R` and two `M`",
            "MRM",
            "MRR",
        ),
        (
            ("N / X", "1 <= N <= 50"),
            "X is an N-digit positive integer",
            "2\n10",
            "2\n01",
        ),
        (grid, "The grid has at least one `#`", "2\n..\n.#", "1\n.."),
    ] {
        let description = typed(picture, &format!("{bounds} / {line}"));
        assert_judges(&description, &[valid], &[invalid]);
    }
    let pairs = (
        "N / A_1 B_1 / ... / A_N B_N",
        "1 <= N, A_i, B_i <= 9 / At least one of A_i and B_i is even",
    );
    assert!(refusal(&text_of(pairs.0, pairs.1)).contains("not understood"));
    let answer = "The answer fits in a 32-bit integer.";
    assert_eq!(
        read(&text_of(list.0, &format!("{} / {answer}", list.1))).unchecked,
        [answer]
    );
}

#[test]
fn a_query_may_reuse_the_name_of_a_list_and_a_sum_may_bound_a_count() {
    let picture = format!("N / w_1 ... w_N / {QUERIES} / w");
    let description = typed(
        &picture,
        "1 <= N / sum(w_i) <= 5 / 1 <= w_i / 1 <= Q <= 3 / 7 <= w <= 9",
    );
    assert_judges(
        &description,
        &["2\n1 4\n1\n7\n"],
        &["1\n7\n1\n7\n", "1\n1\n1\n1\n"],
    );
    assert!(
        cases_of(&description)
            .iter()
            .any(|it| it.starts_with("5\n"))
    );
}
