//! Pictures with endings, signs, triangles and commands.

use std::sync::Arc;

use itertools::Itertools;

use super::shrinking::shrunk;
use super::{generated, read, refusal, rows, text_of, typed};
use crate::statement::{Constants, Description, Shape};

/// Small cases, and a large one of every third shape. All are valid, and print as they were made.
#[track_caller]
pub(super) fn cases_of(description: &Description) -> Vec<String> {
    let mut cases = generated(description, 1, 60, &Constants::default());
    for shape in Shape::usual().step_by(3) {
        cases.push(description.largest(&shape, 1, 40_000).unwrap().input);
    }
    for case in &cases {
        assert_eq!(description.check_input(case), Ok(()), "{case}");
        assert_eq!(description.respaced(case).as_ref(), Some(case));
    }
    #[cfg(feature = "cli")]
    if super::tools::has("python3") {
        let counts = super::standalone::assert_agrees(description, None);
        assert!(counts.iter().all(|&it| it > 10), "{counts:?}");
    }
    cases
}

#[track_caller]
fn with_sample(picture: &str, constraints: &str, sample: &str) -> Arc<Description> {
    let text = text_of(picture, constraints);
    read(&format!("{text}Sample Input 1\n{sample}")).description
}

#[track_caller]
pub(super) fn assert_judges(description: &Description, valid: &[&str], invalid: &[&str]) {
    for input in valid {
        assert_eq!(description.check_input(input), Ok(()), "{input}");
    }
    for input in invalid {
        assert!(!description.accepts(input), "{input}");
    }
    #[cfg(feature = "cli")]
    if description.interface().is_none() && super::tools::has("python3") {
        let inputs = invalid
            .iter()
            .map(|it| format!("{}\n", it.trim_end_matches('\n')));
        let (source, inputs) = (description.standalone_validator(&[]), inputs.collect_vec());
        let statuses = super::standalone::statuses(&source, &[], &inputs);
        assert_eq!(statuses, vec!["43"; inputs.len()], "{inputs:?}");
    }
}

#[test]
fn rows_go_on_until_a_closing_line_that_none_of_them_equals() {
    let pairs = typed(
        "x_1 y_1 / ... / x_N y_N / 0 0",
        "1 <= N <= 300 / 0 <= x_i, y_i <= 2",
    );
    let cases = cases_of(&pairs);
    for case in &cases {
        let rows = rows(case);
        assert_eq!(
            rows.iter().position(|row| row == &[0, 0]),
            Some(rows.len() - 1)
        );
    }
    assert!(cases.iter().any(|case| case.starts_with("0 1\n")));
    assert!(cases.iter().any(|case| case.lines().count() == 301));
    assert_judges(
        &pairs,
        &["0 2\n0 0\n"],
        &["0 0\n", "1 1\n", "1 1\n0 0\n1 1\n0 0\n"],
    );
    let missing = pairs.check_input("1 1\n").unwrap_err().to_string();
    assert_eq!(missing, "line 2: the closing `0 0` is missing");
    assert_eq!(
        shrunk(&pairs, "1 1\n2 2\n0 1\n0 0\n", |it| it.contains('2')),
        "0 2\n0 0\n"
    );
    assert!(pairs.explain().contains("      x_i y_i\n    0 0\n"));
    assert!(pairs.explain().contains("Not written in the input: N"));
    assert_eq!(pairs.sizes_in("1 1\n2 2\n0 0\n"), "N = 2");
    assert_ne!(
        pairs.features("1 1\n0 0\n"),
        pairs.features("1 1\n1 1\n0 0\n")
    );
}

#[test]
fn a_closer_may_be_negative_a_word_or_a_sign() {
    let letters = "1 <= N <= 9 / 1 <= |S_i| <= 3 / S_i consists of";
    for (picture, constraints, closer) in [
        (
            "a_1 b_1 / ... / a_N b_N / -1 -1",
            "0 <= N <= 9 / -1 <= a_i, b_i <= 0".into(),
            "-1 -1",
        ),
        (
            "S_1 / ... / S_N / \"EN\"",
            format!("{letters} `E` and `N`"),
            "EN",
        ),
        (
            "S_1 / ... / S_N / \"#\"",
            format!("{letters} `#` and spaces"),
            "#",
        ),
        (
            "a_1 / ... / a_N / \"THE END\"",
            "1 <= N <= 9 / 1 <= a_i <= 9".into(),
            "THE END",
        ),
    ] {
        for case in cases_of(&typed(picture, &constraints)) {
            let first = case.lines().position(|line| line == closer);
            assert_eq!(first, Some(case.lines().count() - 1), "{case}");
        }
    }
}

#[test]
fn whole_cases_go_on_until_a_closer_or_the_end_of_the_file() {
    let constraints = "1 <= T <= 50 / 0 <= n <= 3 / 0 <= a_i <= 9";
    let picture = |end| format!("case_1 / ... / case_T / {end} / Each case is: / n / a_1 ... a_n");
    let (closed, open) = (
        typed(&picture("0"), constraints),
        typed(&picture("EOF"), constraints),
    );
    for case in cases_of(&closed) {
        let counts = case.lines().step_by(2).collect_vec();
        assert_eq!(
            counts.iter().position(|it| *it == "0"),
            Some(counts.len() - 1)
        );
    }
    assert!(
        cases_of(&open)
            .iter()
            .any(|case| case.lines().count() == 100)
    );
    assert_judges(&closed, &["1\n0\n0\n"], &["1\n0\n", "0\n\n0\n"]);
    assert_judges(&open, &["0\n\n1\n5\n", "1\n5\n\n\n"], &["", "1\n5\n2\n"]);
    assert_eq!(
        shrunk(&open, "2\n1 2\n3\n4 7 4\n1\n3\n", |it| it.contains('7')),
        "1\n7\n"
    );
    assert!(open.explain().contains("    EOF\n"));
}

#[test]
fn a_list_on_a_line_ends_with_a_value_or_with_its_line() {
    let closed = typed("A_1 ... A_N -1", "0 <= N <= 40 / -12 <= A_i <= 1");
    for case in cases_of(&closed) {
        let row = &rows(&case)[0];
        assert_eq!(row.iter().position(|it| *it == -1), Some(row.len() - 1));
    }
    assert_judges(&closed, &["-1\n", "-10 -1\n"], &["-10\n", "-1 -1\n"]);
    let picture = "T / case_1 / ... / case_T / Each case is: / A_0 ... A_{N-1} EOL";
    let lines = typed(picture, "1 <= T <= 3 / 2 <= N <= 4 / 1 <= A_i <= N");
    cases_of(&lines);
    assert_judges(&lines, &["2\n1 2\n3 3 3\n"], &["1\n1 3\n", "1\n1\n"]);
    let picture = |first, last| {
        format!("a_{{1,1}} ... a_{{1,{first}}} EOL / ... / a_{{H,1}} ... a_{{H,{last}}} EOL / EOF")
    };
    let bounds = "1 <= H <= 4 / 1 <= a_{i,j} <= 9";
    let grid = typed(&picture("W", "W"), &format!("{bounds} / 1 <= W <= 4"));
    let ragged = typed(&picture("L_1", "L_H"), &format!("{bounds} / 0 <= L_i <= 4"));
    for description in [&grid, &ragged] {
        cases_of(description);
    }
    assert_judges(&grid, &["1 2\n3 4\n"], &["1 2\n3\n"]);
    assert_judges(&ragged, &["1 2\n\n3\n"], &["1 2 3 4 5\n"]);
}

#[test]
fn an_ending_must_be_pictured_and_in_its_place() {
    let bounds = "1 <= N <= 9 / 1 <= A_i <= 9";
    for (picture, why) in [
        (
            "A_1 ... A_N",
            "N counts a list, but does not stand before it",
        ),
        (
            "A_1 ... A_N / 0",
            "N counts a list, but does not stand before it",
        ),
        ("A_1 / ... / A_N / EOF / K", "only the last list"),
        ("N / A_1 ... A_N / EOL", "can only close a list"),
        ("N 0 / A_1 ... A_N", "can only close a list"),
        (
            "Read until EOF. / N / A_1 ... A_N",
            "does not show what ends the input",
        ),
    ] {
        let refusal = refusal(&text_of(picture, bounds));
        assert!(refusal.contains(why), "{refusal}");
    }
    let prose = "There are several test cases. The input ends with a line with 0.";
    typed(&format!("{prose} / A_1 / ... / A_N / 0"), bounds);
}

#[test]
fn signs_stand_in_the_input_as_they_are_pictured() {
    let time = typed(
        "H:M a/b",
        "0 <= H <= 23 / 0 <= M <= 59 / H and M have 2 digits / -3 <= a, b <= 3",
    );
    assert!(
        cases_of(&time)
            .iter()
            .all(|it| it.find(' ') == Some(5) && it.contains('/'))
    );
    assert_judges(
        &time,
        &["07:00 -1/-2\n"],
        &["7:00 1/2\n", "07: 00 1/2\n", "24:00 1/2\n"],
    );
    assert_eq!(
        shrunk(&time, "17:45 3/2\n", |it| &it[3..] >= "05"),
        "00:05 0/0\n"
    );
    let list = typed(
        "K [A_1,...,A_N]",
        "0 <= N <= 30 / 1 <= K <= 2 / -9 <= A_i <= 9",
    );
    cases_of(&list);
    assert_judges(
        &list,
        &["1 []\n", "1 [-1,2]\n"],
        &["1 [1,]\n", "1 [1 2]\n", "1 [1\n"],
    );
    assert!(
        list.explain().contains("    K [A_1,...,A_N]\n"),
        "{}",
        list.explain()
    );
    let bounds = "1 <= N <= 5 / 0 <= x_i, y_i <= 9";
    for (picture, sample) in [
        ("N / (x_1,y_1) / ... / (x_N,y_N)", "2\n(1,2)\n(3,4)\n"),
        ("N / (x_1, y_1) ... (x_N, y_N)", "2\n(1,2) (3,4)\n"),
        ("[(x_1,y_1), (x_2,y_2), ..., (x_N,y_N)]", "[(1,2), (3,4)]\n"),
        ("N / x_1-y_1;...;x_N-y_N", "2\n1-2;3-4\n"),
    ] {
        let description = with_sample(picture, bounds, sample);
        assert_eq!(description.respaced(sample).unwrap(), sample);
        cases_of(&description);
    }
}

#[test]
fn the_samples_tell_whether_commas_are_in_the_input() {
    let (picture, bounds) = ("N / A_1, ..., A_N", "2 <= N <= 5 / 1 <= A_i <= 9");
    for (sample, between) in [("2\n1 2\n", " "), ("2\n1,2\n", ","), ("2\n1, 2\n", ", ")] {
        for case in generated(
            &with_sample(picture, bounds, sample),
            1,
            9,
            &Constants::default(),
        ) {
            assert!(
                case.lines()
                    .nth(1)
                    .unwrap()
                    .split(between)
                    .all(|it| it.len() == 1),
                "{case}"
            );
        }
    }
    let text = text_of(picture, "1 <= N <= 5 / 1 <= A_i <= 9");
    for text in [text.clone(), format!("{text}Sample Input 1\n1\n7\n")] {
        assert!(refusal(&text).contains("whether the input has these commas"));
    }
    assert!(typed("x\",\"y", "1 <= x, y <= 9").accepts("1,2\n"));
}

#[test]
fn a_triangle_is_read_however_its_first_rows_are_written() {
    let last = "a_{N,1} ... a_{N,N}";
    for picture in [
        format!("N / a_{{1,1}} / ... / {last}"),
        format!("N / a_{{1,1}} / a_{{2,1}} a_{{2,2}} / ... / {last}"),
        format!("N / a_{{1,1}} ... a_{{1,1}} / ... / {last}"),
        "N / a_{i,1} ... a_{i,i}".to_owned(),
    ] {
        let description = typed(&picture, "1 <= N <= 6 / 0 <= a_{i,j} <= 9");
        for case in generated(&description, 1, 20, &Constants::default()) {
            let rows = rows(&case);
            assert!(
                rows[1..]
                    .iter()
                    .map(|it| it.len() as i128)
                    .eq(1..=rows[0][0]),
                "{case}"
            );
        }
        let least = shrunk(&description, "3\n1\n2 3\n4 5 7\n", |it| it.contains('7'));
        assert!(least.len() <= "2\n0\n0 7\n".len(), "{least}");
    }
}

#[test]
fn commands_are_named_by_letters_or_words() {
    let lead = "Q / query_1 / ... / query_Q / Each query is:";
    for (formats, sample) in [
        ("L / D / P x", "2\nL\nP 3\n"),
        ("U x / Q x", "2\nQ 1\nU 3\n"),
        ("PUSH x / POP", "2\nPOP\nPUSH 3\n"),
        (
            "push_back x / pop_front / size",
            "2\npop_front\npush_back 3\n",
        ),
        ("+ x / top", "2\ntop\n+ 3\n"),
    ] {
        let description = typed(&format!("{lead} / {formats}"), "1 <= Q <= 9 / 1 <= x <= 5");
        assert_judges(&description, &[sample], &["1\nZ 3\n"]);
    }
    let values = typed(&format!("{lead} / L / R x"), "1 <= Q, L, R, x <= 5");
    assert_judges(&values, &["1\n2\n3 4\n"], &["1\nL\n"]);
}

#[test]
fn a_string_with_spaces_may_end_any_line() {
    let letters =
        "1 <= K <= 9 / 1 <= |S| <= 9 / S consists of lowercase English letters and spaces";
    let description = typed("K S", letters);
    assert!(
        cases_of(&description)
            .iter()
            .any(|it| it.matches(' ').count() > 1)
    );
    assert_judges(&description, &["3 a  b\n"], &["3\n", "3 a \n"]);
    assert!(refusal(&text_of("S K", letters)).contains("more follows S on its line"));
}
