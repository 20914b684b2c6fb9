//! What is pasted or typed loosely is read as it was meant, or refused by its line.

use super::{generated, read, refusal, text_of, typed};
use crate::statement::Constants;

const LIST: &str = "N / A_1 ... A_N";

#[track_caller]
fn assert_refused(text: &str, line: usize, advice: &str) {
    let why = refusal(text);
    let names_line = why.starts_with(&format!("line {line} was not understood"));
    assert!(names_line && why.contains(advice), "{why}\nfor\n{text}");
}

fn with_sample(text: &str, sample: &str) -> String {
    format!("{text}Sample Input 1\n{}\n", sample.replace(" / ", "\n"))
}

/// The layout and the rules, without the numbers of their lines.
#[track_caller]
fn reading(text: &str) -> String {
    let page = read(text).description.explain();
    let lines = page.lines().map(|line| line.rsplit(": ").next().unwrap());
    Vec::from_iter(lines).join("\n")
}

/// The bounds of `N`, with more constraints after them.
fn bounded(constraints: &str) -> String {
    text_of("N K", &format!("{constraints} / 1 <= K <= 9"))
}

#[test]
fn a_number_is_read_as_it_was_meant_and_a_note_says_so() {
    for (written, meant) in [
        ("1 ≤ N ≤ 2⋅105", "1 <= N <= 200000"),
        ("1 <= N <= 2×105", "1 <= N <= 200000"),
        ("1 <= N <= 1.5*104", "1 <= N <= 15000"),
        ("1 ≤ N ≤ 105", "1 <= N <= 10^5"),
        ("1 <= N <= 109", "1 <= N <= 10^9"),
        ("1 <= N <= 1018", "1 <= N <= 10^18"),
        ("0 <= N < 109+7", "0 <= N < 1000000007"),
        ("-231 <= N <= 231-1", "-2^31 <= N <= 2^31 - 1"),
        ("-104 <= N <= 104", "-10^4 <= N <= 10^4"),
        ("0 ≤ N < 260", "0 <= N < 2^60"),
        ("0 ≤ N < 210", "0 <= N < 2^10"),
        ("0 ≤ N < 225", "0 <= N < 2^25"),
        ("1 ≤ N ≤ 250", "1 <= N <= 250"),
        ("1 ≤ N ≤ 1050", "1 <= N <= 1050"),
        ("1≤N≤1051≤N≤105", "1 <= N <= 10^5"),
        ("1≤N≤1001≤N≤1001≤N≤100.", "1 <= N <= 100"),
        (r"1≤N≤1051 \le N \le 10^5", "1 <= N <= 10^5"),
        (
            r"1≤N≤2×1051 \le N \le 2 \times 10^{5}1≤N≤2×105",
            "1 <= N <= 200000",
        ),
        ("1 <= N <= 105 / N*K <= 106", "1 <= N <= 10^5 / N*K <= 10^6"),
        (
            "1 <= N <= 105 / K <= 10^2",
            "1 <= N <= (100 + 5) / K <= 100",
        ),
        (r"$1 \le N \le 109$", "1 <= N <= (100 + 9)"),
        ("1 <= N <= 2.10^5", "1 <= N <= 200000"),
        ("1 <= N <= 2.5.10^5", "1 <= N <= 250000"),
        ("1 <= N <= 2x10^5", "1 <= N <= 200000"),
        ("1 ≤ N ≤ 2 x 105", "1 <= N <= 200000"),
        ("1 <= N <= 2,5*10^5", "1 <= N <= 250000"),
        ("1 <= N <= 100.000", "1 <= N <= 100000"),
        ("1 <= N <= 1.000", "1 <= N <= 1000"),
        ("-1.000.000 <= N <= 1'000'000", "-10^6 <= N <= 10^6"),
        ("1 <= N <= 100k", "1 <= N <= 100000"),
        ("1 <= N <= 1K", "1 <= N <= 1000"),
        ("1 <= N <= 2.5M", "1 <= N <= 2500000"),
    ] {
        assert_eq!(reading(&bounded(written)), reading(&bounded(meant)));
        assert!(!read(&bounded(written)).notes.is_empty(), "{written}");
    }
}

#[test]
fn an_honest_number_stays() {
    for (written, most) in [
        ("1 ≤ N ≤ 100", 100),
        ("1 ≤ N ≤ 1000", 1_000),
        ("1 ≤ N ≤ 1024", 1_024),
        ("1 <= N <= 250", 250),
        ("0 ≤ N < 256", 255),
        ("1 <= N <= 220", 220),
        ("1 ≤ N ≤ 256 - 1", 255),
        ("1 ≤ N ≤ 100 000", 100_000),
        ("1 ≤ N ≤ 105,000", 105_000),
        ("1 ≤ N ≤ 1.5e3", 1_500),
        ("1 <= N <= 1.0 * 10^3", 1_000),
        ("1 <= N <= 2K", 18),
        ("N is 101, 103 or 105", 105),
        ("N in {104, 105}", 105),
    ] {
        let statement = read(&bounded(written));
        let accepts = |number: i32| statement.description.accepts(&format!("{number} 9\n"));
        assert!(accepts(most) && !accepts(most + 1), "{written}");
        assert!(statement.notes.is_empty(), "{:?}", statement.notes);
    }
}

#[test]
fn a_number_with_two_meanings_is_refused_unless_a_sample_settles_it() {
    for (written, advice) in [
        ("1 <= N <= 105", "`10^5` if it is, and `(100 + 5)`"),
        ("1 ≤ N ≤ 220", "`2^20`"),
        ("0 ≤ N < 250", "`2^50`"),
        ("1 ≤ N ≤ 224", "`2^24`"),
        ("1 ≤ N ≤ 1020", "`10^20`"),
        ("1≤N≤1001≤N≤100, K≤N", "doubled"),
        ("1 <= N <= 10510^5", "doubled"),
        ("1 <= N <= 109 / K <= 10^2", "`10^9`"),
        ("1 ≤ N ≤ 10100", "more than 128 bits"),
        ("1 <= N <= 100K", "`100000` or `100*K`"),
        ("1 <= N <= 2.105", "`2*10^5`"),
        ("0 <= N <= 1.000", "decimal places"),
        ("0 <= N <= 2.5 / All values are integers", "decimal places"),
    ] {
        assert_refused(&bounded(written), 4, advice);
    }
    let settled = read(&with_sample(&bounded("1 <= N <= 105"), "106 1"));
    assert!(settled.description.accepts("100000 1\n"));
    let promise = "It is guaranteed that N is at most 2⋅105.";
    let promised = read(&format!("{promise}\n{}", bounded("1 ≤ N ≤ 109"))).description;
    assert!(promised.accepts("200000 1\n") && !promised.accepts("200001 1\n"));
    let by_prose = read(&format!(
        "Print it modulo 109+7.\n{}",
        bounded("1 <= N <= 105")
    ));
    assert!(by_prose.description.accepts("100000 1\n"));
}

#[test]
fn a_bound_with_a_point_makes_a_real_number() {
    for (bounds, valid, invalid) in [
        ("0.0 <= X <= 1.0", "0.5", "0.55"),
        ("0 <= X <= 0,25", "0.13", "0.26"),
        ("|X| <= 2.5", "-2.5", "2.6"),
        ("1e-3 <= X <= 1", "0.001", "0.000"),
        ("0.000 <= X <= 100.000", "99.999", "101.000"),
        ("1 <= X <= 100.000 / X is a real number", "1.5", "101"),
        ("1.0 <= X <= 5.0 / X is an integer", "2", "2.5"),
    ] {
        let description = typed("X", bounds);
        let accepts = |number| description.accepts(&format!("{number}\n"));
        assert!(accepts(valid) && !accepts(invalid), "{bounds}");
    }
    let statement = read(&with_sample(&text_of("X", "0.0 <= X <= 1.0"), "0.125"));
    assert!(statement.notes[0].contains("steps of 0.001"));
}

#[test]
fn a_picture_that_leaves_out_a_count_is_written_out() {
    let (of_list, of_rows) = (
        "1 <= N <= 5 / 0 <= A_i <= 9",
        "2 <= N <= 5 / 1 <= x_i, y_i <= 9",
    );
    let rows = "N / x_1 y_1 / ... / x_N y_N";
    let cases = "T / case_1 / ... / case_T / Each case is: / N / A_1 ... A_N";
    let of_cases = format!("1 <= T <= 5 / {of_list}");
    let with_sum = format!("{of_cases} / The sum of N over all test cases is at most 9");
    for (written, constraints, sample, meant) in [
        ("N / x_i y_i", of_rows, "", rows),
        ("N / x[i] y[i]", of_rows, "", rows),
        ("N / xi yi", of_rows, "", rows),
        ("N / x y", of_rows, "", rows),
        ("N / x[N] y[N]", of_rows, "2 / 1 2 / 3 4", rows),
        (
            "N / x_i y_i",
            of_rows,
            "2 / 1 2",
            "N / x_1 y_1 / ... / x_{N-1} y_{N-1}",
        ),
        ("N / A[N]", of_list, "", LIST),
        ("N / A_N", of_list, "", LIST),
        ("N / A[1..N]", of_list, "", LIST),
        (
            "Q / l r",
            "1 <= Q <= 9 / 1 <= l <= r <= 9",
            "2 / 1 2 / 3 4",
            "Q / query_1 / ... / query_Q / Each query is: / l r",
        ),
        ("N A[N]", of_list, "", "N A_1 ... A_N"),
        ("N / A_i", of_list, "2 / 1 2", LIST),
        ("N / A_i", of_list, "2 / 1 / 2", "N / A_1 / ... / A_N"),
        (
            "H W / A[H][W]",
            "1 <= H, W <= 5 / 0 <= A[i][j] <= 9",
            "",
            "H W / A_{1,1} ... A_{1,W} / ... / A_{H,1} ... A_{H,W}",
        ),
        ("T / N / A_1 ... A_N", &of_cases, "2 / 1 / 5 / 1 / 7", cases),
        ("T / N / A[N]", &with_sum, "", cases),
    ] {
        let mut text = text_of(written, constraints);
        if !sample.is_empty() {
            text = with_sample(&text, sample);
        }
        assert_eq!(
            reading(&text),
            reading(&text_of(meant, constraints)),
            "{written}"
        );
        assert!(read(&text).notes[0].contains("was read as"), "{written}");
    }
}

#[test]
fn a_picture_with_two_meanings_is_refused_unless_a_sample_settles_it() {
    let of_cases = "1 <= T, N, A_i <= 9";
    for (picture, constraints, line, advice, sample) in [
        (
            "N M / u_i v_i",
            "1 <= N, M, u_i, v_i <= 9",
            3,
            "`u_M v_M`",
            "3 1 / 1 2",
        ),
        ("N / A_i", "1 <= N, A_i <= 9", 3, "`A_1 ... A_N`", "2 / 1 2"),
        (
            "N / x_1 y_1",
            "1 <= N <= 9 / 1 <= x_i, y_i <= 9",
            3,
            "`x_N y_N`",
            "3 / 1 2",
        ),
        ("N A_i", "1 <= N, A_i <= 9", 2, "subscript", "2 1"),
        (
            "T / N / A_1 ... A_N",
            of_cases,
            2,
            "`Each case is:`",
            "7 / 1 / 1",
        ),
        (
            "Q / l r",
            "1 <= Q <= 9 / 1 <= l <= r <= 9",
            3,
            "Q counts nothing",
            "3 / 1 2",
        ),
    ] {
        let text = text_of(picture, constraints);
        assert_refused(&text, line, advice);
        assert_eq!(read(&with_sample(&text, sample)).samples.len(), 1);
    }
    let no_dots = text_of("N / A_1 A_2 A_N", "3 <= N <= 9 / 1 <= A_i <= 9");
    assert_refused(&no_dots, 3, "no `...`");
    let one_case = with_sample(&text_of("T / N / A_1 ... A_N", of_cases), "1 / 1 / 1");
    assert_refused(&one_case, 2, "T counts nothing");
    for (picture, constraints) in [
        ("N / K", "1 <= N <= 9 / 1 <= K <= 9"),
        ("T / K", "1 <= |T|, K <= 9 / T consists of digits"),
        ("N / A B", "1 <= N <= 9 / 1 <= A, B <= N"),
        ("T / N / A_1 ... A_N", "1 <= T, N <= 9 / 1 <= A_i <= T"),
    ] {
        assert!(read(&text_of(picture, constraints)).notes.is_empty());
    }
}

#[test]
fn a_count_is_known_by_the_prose_or_a_sample_whatever_its_name() {
    let of_cases = ("K / N / A_1 ... A_N", "1 <= K, N, A_i <= 9");
    let cases = "K / case_1 / ... / case_K / Each case is: / N / A_1 ... A_N";
    let of_rows = ("K / x y", "1 <= K <= 9 / 1 <= x, y <= 9");
    let rows = "K / query_1 / ... / query_K / Each query is: / x y";
    let (of_one, column) = (("K / x", "1 <= K, x <= 9"), "K / x_1 / ... / x_K");
    for (story, (picture, constraints), sample, meant) in [
        (
            "The first line has K, the number of test cases.",
            of_cases,
            "",
            cases,
        ),
        ("There are K cases.", of_cases, "1 / 1 / 5", cases),
        ("There are several test cases.", of_cases, "", cases),
        (
            "첫째 줄에 테스트 케이스의 개수 K가 주어진다.",
            of_cases,
            "",
            cases,
        ),
        ("", of_cases, "2 / 1 / 5 / 1 / 7", cases),
        ("Then K lines follow, each with x and y.", of_rows, "", rows),
        (
            "둘째 줄부터 K개의 줄에 x와 y가 주어진다.",
            of_rows,
            "",
            rows,
        ),
        ("", of_rows, "2 / 1 2 / 3 4", rows),
        ("Each of the next K lines has x.", of_one, "", column),
        ("Print x and y on the next K lines.", of_rows, "", "K / x y"),
    ] {
        let mut text = format!("{story}\n{}", text_of(picture, constraints));
        if !sample.is_empty() {
            text = with_sample(&text, sample);
        }
        assert_eq!(
            reading(&text),
            reading(&text_of(meant, constraints)),
            "{text}"
        );
    }
}

#[test]
fn what_the_prose_repeats_and_the_picture_does_not_is_refused() {
    for (story, picture, line, advice) in [
        (
            "Read pairs until end of file.",
            "n a",
            1,
            "what ends the input",
        ),
        (
            "The input ends with a line `0 0`.",
            "n a",
            1,
            "what ends the input",
        ),
        (
            "입력의 마지막에는 0 두 개가 들어온다.",
            "n a",
            1,
            "what ends the input",
        ),
        (
            "The input consists of several test cases.",
            "n a",
            1,
            "one test case",
        ),
        ("Then n lines follow.", "n / a / b", 1, "n counts nothing"),
        ("You are given b pairs.", "b / n a", 4, "b counts nothing"),
        ("", "n / a", 4, "`a_1 ... a_n`"),
    ] {
        let names = picture.split(' ').filter(|it| *it != "/");
        let bounds = Vec::from_iter(names.map(|name| format!("1 <= {name} <= 9")));
        let text = format!("{story}\n{}", text_of(picture, &bounds.join(" / ")));
        // The last line is not the one that is repeated.
        let text = text.replace("\nb\nConstraints", "\nb_1 ... b_a\nConstraints");
        assert_refused(&text, line, advice);
    }
}

#[test]
fn real_numbers_in_the_prose_take_their_places_from_a_sample_or_are_refused() {
    let body = text_of(LIST, "1 <= N <= 9 / 0 <= A_i <= 10");
    for story in [
        "You are given N real numbers.",
        "The weights A_i are real.",
        "A_i는 실수이다.",
    ] {
        let text = format!("{story}\n{body}");
        let shown = read(&with_sample(&text, "1 / 2.25")).description;
        assert!(shown.accepts("1\n0.75\n") && !shown.accepts("1\n0.125\n"));
        let told = read(&format!("{text}A_i has at most 1 decimal places"));
        assert!(told.description.accepts("1\n0.5\n"));
        assert_refused(&text, 1, "`A_i has at most 3 decimal places`");
    }
    for story in [
        "Given A, print the mean as a real number.",
        "Given N integers, find a real number x.",
    ] {
        assert_eq!(reading(&format!("{story}\n{body}")), reading(&body));
    }
}

#[test]
fn limits_are_read_as_judges_and_people_write_them() {
    let body = text_of("N", "1 <= N <= 5");
    for (written, milliseconds, megabytes) in [
        ("Time limit: 0,5 s", Some(500), None),
        ("Time limit: .5 s", Some(500), None),
        ("Time limit: 1,500 s", Some(1_500), None),
        ("Time limit: 1.500 ms", Some(1_500), None),
        ("Time limit: 1 000 ms", Some(1_000), None),
        (
            "Time limit: 1000\nMemory limit: 65536",
            Some(1_000),
            Some(64),
        ),
        ("Time limit: 3, memory limit: 256", Some(3_000), Some(256)),
        ("Memory limit: 1,5 GB", None, Some(1_536)),
        ("Memory limit: 1,024 MiB", None, Some(1_024)),
        ("TL: 1s\nML: 256M", Some(1_000), Some(256)),
        ("TL 1 s, ML 64 MB", Some(1_000), Some(64)),
        ("Time: 3 s\nMemory: 64 MB", Some(3_000), Some(64)),
        ("1 second, 256 megabytes", Some(1_000), Some(256)),
        (
            "time limit per test\n3 seconds\nmemory limit per test\n256 megabytes",
            Some(3_000),
            Some(256),
        ),
        (
            "time limit per test1 second\nmemory limit per test64 megabytes",
            Some(1_000),
            Some(64),
        ),
        (
            "CPU Time limit\n\n1 second\n\nMemory limit\n\n512 MB",
            Some(1_000),
            Some(512),
        ),
        (
            "* **Time limit:** 1.00 s\n* **Memory limit:** 512 MB",
            Some(1_000),
            Some(512),
        ),
        ("### Time limit\n3 s", Some(3_000), None),
        (
            "| Time limit | Memory limit |\n|---|---|\n| 1 s | 64 MB |",
            Some(1_000),
            Some(64),
        ),
        (
            "| Time limit | 1 s |\n| Memory limit | 64 MB |",
            Some(1_000),
            Some(64),
        ),
        (
            "Task\tMemory limit (MB)\tTime limit (ms)\nA\t64\t50",
            Some(50),
            Some(64),
        ),
        (
            "| Time | Memory |\n|-|-|\n| 1 s | 64 MB |",
            Some(1_000),
            Some(64),
        ),
        (
            "The memory limit was 2 GB. The memory limit is 64 MB. Mind the memory limit.",
            None,
            Some(64),
        ),
        (
            "Max running time: 1 s\nMax memory: 64 MB",
            Some(1_000),
            Some(64),
        ),
        ("시간 : 3초\n메모리 : 64MB", Some(3_000), Some(64)),
        (
            "Print N. Your program must finish within 1 second.",
            Some(1_000),
            None,
        ),
        (
            "The solution should run in 0.5 s and use at most 64 MB.",
            Some(500),
            Some(64),
        ),
        (
            "Each move takes 1 second. Your solution should move him within 5 seconds.",
            None,
            None,
        ),
        ("Time allowed: 3 s", Some(3_000), None),
        ("Time: 1 second per test", Some(1_000), None),
        ("You have 1 second and 64 MB.", Some(1_000), Some(64)),
        ("Your code must not take more than 500ms.", Some(500), None),
        ("TL ML\n1s 64MB", Some(1_000), Some(64)),
        (
            "시간 제한\t메모리 제한\t제출\n0.5 초 (추가 시간 없음)\t128 MB\t9",
            Some(500),
            Some(128),
        ),
        (
            "시간 제한 메모리 제한 제출\n1 초 (추가 시간 없음) 128 MB 9",
            Some(1_000),
            Some(128),
        ),
        ("시간 제한: 1초 (추가 시간 없음)", Some(1_000), None),
        (
            "実行時間制限: 3 sec / メモリ制限: 512 MiB",
            Some(3_000),
            Some(512),
        ),
        (
            "The time limit for this problem is three seconds.",
            Some(3_000),
            None,
        ),
        (
            "The game's time limit is 9 seconds.\nTL: 1 s",
            Some(1_000),
            None,
        ),
        (
            "Time Limit Exceeded\nThe time limit is T, or 90 minutes.",
            None,
            None,
        ),
    ] {
        let limits = read(&format!("{written}\n{body}")).terms.limits;
        let found = (limits.milliseconds, limits.megabytes);
        assert_eq!(found, (milliseconds, megabytes), "{written}");
    }
    for after in [
        "TL: 1s",
        "Time limit\n1 s",
        "Sample Input\n1\nSample Output\n1\n\nTime limit 1 s",
    ] {
        let statement = read(&format!("{body}{after}"));
        assert_eq!(statement.terms.limits.milliseconds, Some(1_000), "{after}");
    }
}

#[test]
fn a_limit_that_cannot_be_read_is_refused() {
    for (written, line) in [
        ("Time limit: generous", 1),
        ("Time limit: 75", 1),
        ("Time limit: 0 s", 1),
        ("Time limit: 1/2 s", 1),
        ("Time limit: 1 s (C++), 5 s (Python)", 1),
        ("Time limit\nsee below", 1),
        ("Memory limit: 2", 1),
        (
            "시간 : 10개 테스트케이스를 합쳐서 C++의 경우 1초 / Java의 경우 4초",
            1,
        ),
        ("Time: 1 s for C++, 4 s for Java", 1),
        ("There is a 3 second time limit.", 1),
        ("Time limit: 1 s\nTime limit: 5 s", 2),
    ] {
        let text = format!("{written}\n{}", text_of("N", "1 <= N <= 5"));
        assert_refused(&text, line, "limit");
    }
}

#[test]
fn a_string_with_spaces_is_all_of_its_line() {
    let constraints = "1 <= |S| <= 9 / S consists of lowercase English letters and spaces";
    let description = typed("S", constraints);
    let cases = generated(&description, 1, 200, &Constants::default());
    assert!(cases.iter().any(|case| case.contains("  ")));
    for case in cases {
        assert!(description.accepts(&case) && case == format!("{}\n", case.trim()));
    }
    for invalid in [" a\n", "a \n", " \n", "a\tb\n", "a    b    c\n"] {
        assert!(!description.accepts(invalid), "{invalid:?}");
    }
    let shown = read(&with_sample(&text_of("S", constraints), " a  b"));
    assert_eq!(shown.samples[0].input, " a  b\n");
    assert!(!shown.description.accepts(" \n"));

    let in_prose = "S consists of lowercase English letters and spaces.";
    let promised = read(&format!("{in_prose}\n{}", text_of("S", "1 <= |S| <= 9"))).description;
    assert!(promised.accepts("a b\n") && !promised.accepts("a B\n"));

    let beside = text_of("S K", &format!("{constraints} / 1 <= K <= 9"));
    assert_refused(&beside, 5, "last on its line");
}

#[test]
fn a_story_s_own_time_limit_is_not_the_judge_s() {
    for story in [
        "The runner has a time limit of 10 seconds per lap.",
        "In the game the time limit is 0.01 seconds.",
    ] {
        let statement = read(&format!("{story}\n{}", text_of("N", "1 <= N <= 9")));
        assert_eq!(statement.terms.limits.milliseconds, None, "{story}");
    }
}
