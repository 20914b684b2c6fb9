use super::{read, refusal, text_of, typed};
use crate::statement::{MOST_BYTES, Terms};

const LIST: &str = "N / A_1 ... A_N";
const BOUNDS: &str = "1 <= N <= 5 / 1 <= A_i <= 9";

#[test]
fn every_way_to_write_a_statement_gives_one_reading() {
    let plain = typed(LIST, "1 <= N <= 2*10^5 / -10^9 <= A_i <= 10^9").explain();
    for (picture, constraints) in [
        (
            r"> $N$ / > $A_1$ $A_2$ $\ldots$ $A_N$",
            r"- $1 \leq N \leq 2 \times 10^{5}$ / - $-10^9 \le A_i \le 10^9$",
        ),
        (
            "N / A₁ A₂ … A_N",
            "1 ≤ N ≤ 2×10⁵ / −10⁹ ≦ Aᵢ ≦ 1,000,000,000",
        ),
        (
            "N / A<sub>1</sub> &hellip; A<sub>N</sub>",
            "1 &le; N &lt;= 200000 / -10<sup>9</sup> &le; A<sub>i</sub> &le; 1e9",
        ),
        (
            "N / A[1] ... A[N]",
            "N is an integer between 1 and 200000, inclusive. / -10^9 <= A[i] <= 10^9",
        ),
    ] {
        let text = text_of(picture, constraints);
        for text in [text.replace('\n', "\r\n"), text] {
            assert_eq!(read(&text).description.explain(), plain, "{text}");
        }
    }
}

/// Each sentence accepts the first list, and refuses the second.
#[test]
fn sentences_mean_what_they_say() {
    for (sentence, valid, invalid) in [
        ("A_i are distinct", "1 3 2", "1 3 1"),
        ("A_i != A_j if i != j", "1 3 2", "1 3 1"),
        (r"$i \neq j \implies A_i \neq A_j$", "1 3 2", "2 3 3"),
        ("A_i != A_{i+1}", "1 3 1", "1 3 3"),
        ("A_1 < A_2 < ... < A_N", "1 2 5", "1 2 2"),
        ("A_1 >= A_2 >= ... >= A_N", "5 2 2", "5 2 3"),
        ("A is non-decreasing", "1 2 2", "2 2 1"),
        ("A is a permutation of 1 to N", "3 1 2", "4 1 2"),
        ("A_1 + A_2 + ... + A_N <= 7", "1 2 4", "2 2 4"),
        (r"$\sum_{i=1}^{N} A_i \leq 7$", "1 2 4", "2 2 4"),
        ("The sum of A_i is even", "1 2 3", "1 2 4"),
        ("A_i is odd", "1 3 9", "1 4 9"),
        ("A_i is prime", "2 3 7", "2 3 9"),
        ("A_i is a multiple of 3", "3 6 9", "3 6 8"),
        ("A_i is 1, 2 or 9", "1 2 9", "1 3 9"),
        ("A_i <= i", "1 1 3", "1 3 3"),
        ("A_i < i (2 <= i <= N)", "9 1 2", "9 1 3"),
        (
            "A_1 is even and A_2 is odd or A_3 is prime",
            "1 2 3",
            "1 3 4",
        ),
        ("A_1 = 1", "1 5 5", "2 5 5"),
        ("A_i = 9 or A_i <= N", "9 1 3", "9 1 4"),
        ("If N >= 2, then A_1 < A_N", "1 9 2", "2 9 2"),
        ("There exists i such that A_i = 4", "1 4 2", "1 5 2"),
        ("A contains exactly one 7", "1 7 2", "7 7 2"),
        (
            "max(A_1, ..., A_N) - min(A_1, ..., A_N) <= 2",
            "5 3 4",
            "5 2 4",
        ),
        ("|A_i - A_{i+1}| <= 1", "5 4 5", "5 3 4"),
    ] {
        let description = typed(LIST, &format!("{BOUNDS} / {sentence}"));
        let accepts = |list| description.accepts(&format!("3\n{list}\n"));
        assert!(accepts(valid) && !accepts(invalid), "{sentence}");
    }
}

#[test]
fn strings_have_their_letters_lengths_and_counts() {
    for (constraints, valid, invalid) in [
        (
            "S is a string of length between 1 and 3 consisting of lowercase English letters",
            "az",
            "aZ",
        ),
        ("1 <= |S| <= 3 / S consists of digits", "007", "0007"),
        (
            "|S| = 3 / S consists of `o` and `x` / S contains at least one `o`",
            "xox",
            "xxx",
        ),
        ("S is `Yes` or `No`", "Yes", "yes"),
        (
            "2 <= |S| <= 9 / S consists of a, b and c / S_i != S_{i+1}",
            "abca",
            "abba",
        ),
    ] {
        let description = typed("S", constraints);
        let accepts = |word| description.accepts(&format!("{word}\n"));
        assert!(accepts(valid) && !accepts(invalid), "{constraints}");
    }
}

#[test]
fn a_line_that_is_not_understood_is_quoted_and_can_be_skipped_on_purpose() {
    for line in [
        "The answer always exists.",
        "A_i are distinct, except on Sundays",
        "1 <= B_i <= 5",
        "A_0 = 1",
        "A_i < A_i+1",
        "|A_i+1 - A_i| <= 1",
        "N is 1-3",
        "N in (1, 3)",
        "N is a string of length 3",
    ] {
        let why = refusal(&text_of(LIST, &format!("{BOUNDS} / {line}")));
        assert!(
            why.contains("was not understood") && why.contains("`skip:`"),
            "{why}"
        );
        let skipped = read(&text_of(LIST, &format!("{BOUNDS} / skip: {line}")));
        assert_eq!(skipped.unchecked, [line]);
    }
    let why = refusal(&text_of(LIST, &format!("{BOUNDS} / A is nice")));
    assert!(
        why.starts_with("line 7 was not understood:\n    A is nice"),
        "{why}"
    );
}

#[test]
fn what_cannot_give_sound_cases_is_refused_with_the_cause() {
    let deep = format!("1 <= N <= {}5{}", "(".repeat(100), ")".repeat(100));
    let long = format!("1 <= N <= 5{}", " + 1".repeat(200));
    let refuses = |text: &str, cause: &str| {
        let why = refusal(text);
        assert!(why.contains(cause), "wanted {cause:?} in {why}");
    };
    for (picture, constraints, cause) in [
        (LIST, "1 <= N <= 5", "nothing bounds A"),
        (
            LIST,
            "1 <= N <= 5 / 1 <= A_i",
            "nothing bounds A from above",
        ),
        ("S", "1 <= |S| <= 5", "which letters S has"),
        (
            "S",
            "S consists of digits",
            "nothing bounds the length of S",
        ),
        ("A B", "1 <= A, B <= 5 / A + B = 11", "can hardly be met"),
        ("N", "1 <= N <= 10^40", "line 4"),
        ("N", &deep, "line 4"),
        ("N", &long, "more than 250"),
        ("N", &"1 <= N <= 5\n".repeat(201), "more than 200 lines"),
    ] {
        refuses(&text_of(picture, constraints), cause);
    }
    let sound = text_of(LIST, BOUNDS);
    refuses(
        &format!("{sound}Sample Input 1\n2\n1 10\n"),
        "A_2 = 10 breaks",
    );
    refuses(
        "This is an interactive task.\nConstraints\n1 <= N <= 9",
        "interactive",
    );
    refuses(&"x".repeat(MOST_BYTES + 1), "over 1 MB");
    refuses("", "Input");
}

#[test]
fn the_prose_gives_terms_promises_and_samples() {
    let statement = read(&format!(
        "Time Limit: 3 sec / Memory Limit: 512 MB\n\
         Find a path. It is guaranteed that one exists.\n{}\
         Output\nAn error of at most $10^{{-6}}$ is accepted. If there are several, print any of them.\n\
         Sample Input 1\n2\n1   9\nSample Output 1\n4.5\n\nIt is so here.\n",
        text_of(LIST, BOUNDS)
    ));
    let terms = Terms {
        limits: statement.terms.limits.clone(),
        tolerance: Some(1e-6),
        many_answers: Some("If there are several, print any of them.".to_owned()),
        ..Terms::default()
    };
    assert_eq!(statement.terms, terms);
    assert_eq!(terms.limits.milliseconds, Some(3_000));
    assert_eq!(terms.limits.megabytes, Some(512));
    assert_eq!(statement.unchecked, ["It is guaranteed that one exists."]);
    let [sample] = &statement.samples[..] else {
        panic!("{:?}", statement.samples);
    };
    assert_eq!(sample.input, "2\n1 9\n");
    assert_eq!(sample.answer.as_deref(), Some("4.5\n"));
    assert_eq!(read(&text_of(LIST, BOUNDS)).terms, Terms::default());
}

#[test]
fn terms_are_found_in_other_words_and_not_in_a_story() {
    let terms = |prose: &str| read(&format!("{prose}\n{}", text_of(LIST, BOUNDS))).terms;
    for limits in [
        "Time limit: 5,000 ms. Memory limit: 131072 KB",
        "시간 제한\t메모리 제한\n5 초\t128 MB\t100",
    ] {
        assert_eq!(terms(limits).limits.milliseconds, Some(5_000));
        assert_eq!(terms(limits).limits.megabytes, Some(128));
    }
    for prose in [
        "Be accurate to 10^-6.",
        "The error must not exceed 10−6.",
        "Use precision 1e-6.",
    ] {
        assert_eq!(terms(prose).tolerance, Some(1e-6), "{prose}");
    }
    let either = "If there are multiple solutions, you may print either.";
    assert!(terms(either).many_answers.is_some());
    let story =
        "Sticks are alike if they differ by 0.05. In any case, print a line.\n3 seconds pass.";
    assert_eq!(terms(story), Default::default());
}

#[test]
fn a_promise_is_quoted_wherever_it_stands() {
    let list = text_of(
        "N / A_1 ... A_N / B_1 ... B_N",
        "1 <= N, A_i, B_i <= 9 / B_i are distinct",
    );
    for (before, after, promise) in [
        ("", "Note:\n", "A_i are all pretty"),
        (
            "",
            "Sample Input 1\n1\n1\n1\nSample Output 1\n1\n\n",
            "It is guaranteed that A rises.",
        ),
        (
            "You are given distinct integers B.\n",
            "Notes\n",
            "You are given N coprime integers A.",
        ),
    ] {
        assert_eq!(
            read(&format!("{before}{list}{after}{promise}")).unchecked,
            [promise]
        );
    }
    let added = read(&format!(
        "{list}## Additional constraints\nA_i are distinct"
    ));
    assert!(!added.description.accepts("2\n1 1\n1 2\n"));
}

#[test]
fn the_edges_are_told_from_other_pairs_or_asked_for() {
    let picture = "N Q / l_1 r_1 / ... / l_Q r_Q / c_1 u_1 v_1 / ... / c_{N-1} u_{N-1} v_{N-1}";
    let bounds = "2 <= N, Q <= 9 / 1 <= l_i, r_i, c_i, u_i, v_i <= N";
    let tree = typed(picture, &format!("{bounds} / The graph is a tree"));
    assert!(tree.accepts("2 2\n1 1\n1 1\n1 1 2\n") && !tree.accepts("2 2\n1 2\n1 2\n1 2 2\n"));
    let why = refusal(&text_of(
        &picture.replace("{N-1}", "Q"),
        &format!("{bounds} / The graph is simple"),
    ));
    assert!(
        why.contains("the edges may be (l_i, r_i) or (c_i, u_i)"),
        "{why}"
    );

    let graph = text_of(
        "N M / u_1 v_1 / ... / u_M v_M",
        "2 <= N, M <= 9 / 1 <= u_i, v_i <= N / The graph is simple",
    );
    for (prose, is_directed) in [
        ("It is directed.", true),
        ("No road is one-way.", false),
        ("Make an undirected graph directed.", false),
    ] {
        let description = read(&format!("{prose}\n{graph}")).description;
        assert_eq!(
            description.accepts("2 2\n1 2\n2 1\n"),
            is_directed,
            "{prose}"
        );
    }
}

#[test]
fn what_explains_a_sample_is_no_part_of_its_answer() {
    let sample = "```input1\n1\n7\n```\n```output1\n7\n```\nAs:\n```output1\n3 4\n```\n";
    let samples = read(&(text_of(LIST, BOUNDS) + sample)).samples;
    assert_eq!(samples[0].answer.as_deref(), Some("7\n"));
}

#[test]
fn a_query_may_begin_with_a_word() {
    for formats in ["push x / pop", "`push` x / `pop`"] {
        let picture = format!("Q / query_1 / ... / query_Q / Each query is: / {formats}");
        let description = typed(&picture, "1 <= Q, x <= 9");
        assert!(description.accepts("2\npop\npush 3\n") && !description.accepts("1\npop 3\n"));
    }
}

#[test]
fn a_sample_tells_whether_a_grid_has_spaces() {
    let grid = text_of(
        "H W / c_{1,1} ... c_{1,W} / ... / c_{H,1} ... c_{H,W}",
        "1 <= H, W <= 5 / c_{i,j} is `.` or `#`",
    );
    let (joined, spaced) = ("1 2\n.#\n", "1 2\n. #\n");
    for (sample, other) in [(joined, spaced), (spaced, joined)] {
        let description = read(&format!("{grid}Sample Input 1\n{sample}")).description;
        assert!(description.accepts(sample) && !description.accepts(other));
    }
}
