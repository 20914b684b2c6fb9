//! Statements that describe their input in prose. All of them were written for these tests.

use unicode_normalization::UnicodeNormalization;

use super::{generated, read, refusal, rows};
use crate::statement::{Constants, Statement};

/// With ` / ` for a line end in the sample.
fn page(story: &str, input: &str, sample: &str) -> String {
    let sample = sample.replace(" / ", "\n");
    format!(
        "{story}\n\nInput\n{input}\n\nOutput\nThe answer.\n\nSample Input 1\n{sample}\nSample Output 1\n1\n"
    )
}

/// The lines of a section of the reading, with ` / ` between them.
fn section(statement: &Statement, title: &str) -> String {
    let reading = statement.reading().expect("it was fitted");
    let lines = reading.lines().skip_while(|it| it.trim() != title).skip(1);
    let lines = lines.take_while(|it| it.starts_with("    "));
    Vec::from_iter(lines.map(str::trim)).join(" / ")
}

fn draft_of(text: &str) -> String {
    match Statement::read(text) {
        Ok(statement) => statement.draft.expect("it has an open line"),
        Err(why) => why.draft.expect("it has a line to mend"),
    }
}

fn marked(draft: &str) -> Vec<&str> {
    draft
        .lines()
        .filter_map(|it| it.trim_start_matches("> ").strip_prefix("TODO: "))
        .collect()
}

/// `valid` is the sample. Each of `invalid` breaks one thing that the prose says.
#[track_caller]
fn assert_read(input: &str, valid: &str, picture: &str, invalid: &[&str]) {
    let statement = read(&page("", input, valid));
    assert_eq!(section(&statement, "Input"), picture);
    assert_eq!(statement.unchecked, [""; 0]);
    for case in invalid {
        let case = case.replace(" / ", "\n") + "\n";
        assert!(
            !statement.description.accepts(&case),
            "{case}was accepted by\n{}",
            statement.description.explain()
        );
    }
}

#[test]
fn names_are_laid_out_as_the_sample_shows() {
    let lead = "The first line has two integers $n$ and $m$ ($1 \\le n, m \\le 50$).";
    for (input, sample, picture, invalid) in [
        (
            "The next line has $n$ integers $a_1, \\ldots, a_n$ ($0 \\le a_i \\le 9$).",
            "2 2 / 0 9",
            "a_1 ... a_n",
            "2 2 / 0 10",
        ),
        (
            "Then $m$ lines follow, each with integers $u$ and $v$ ($1 \\le u < v \\le n$).",
            "2 2 / 1 2 / 1 2",
            "u_1 v_1 / ... / u_m v_m",
            "3 1 / 2 2",
        ),
        (
            "Each of the next $n$ lines has $m$ integers between $-5$ and $5$.",
            "2 2 / 1 2 / 3 4",
            "X_{1,1} ... X_{1,m} / ... / X_{n,1} ... X_{n,m}",
            "1 1 / -6",
        ),
        (
            "Then there are $n$ lines of $m$ characters. Each character is `.` or `#`.",
            "2 2 / .. / .#",
            "X_1 / ... / X_n",
            "1 2 / ...",
        ),
        (
            "Each of the next $n$ lines has an integer $k$ ($1 \\le k \\le 4$) and then $k$ integers $b_1, \\dots, b_k$ ($1 \\le b_i \\le m$).",
            "2 9 / 1 5 / 3 1 2 9",
            "k_1 b_{1,1} ... b_{1,k_1} / ... / k_n b_{n,1} ... b_{n,k_n}",
            "1 3 / 1 4",
        ),
        (
            "The $i$-th of the next $n$ lines has $i$ integers from 0 to 9.",
            "3 1 / 1 / 2 3 / 4 5 6",
            "X_{1,1} ... X_{1,1} / ... / X_{n,1} ... X_{n,n}",
            "2 1 / 1 / 2",
        ),
        (
            "Then $m$ lines follow, each is either \"1 x\" or \"2 l r\" ($1 \\le x \\le 7$, $1 \\le l \\le r \\le n$).",
            "3 2 / 1 7 / 2 1 3",
            "query_1 / ... / query_m / Each query is: / 1 x / 2 l r",
            "3 1 / 2 3 1",
        ),
    ] {
        assert_read(
            &format!("{lead}\n{input}"),
            sample,
            &format!("n m / {picture}"),
            &[invalid, "51 1"],
        );
    }
}

#[test]
fn test_cases_are_found_even_where_the_sample_has_one() {
    assert_read(
        "The first line contains t (1≤t≤104) — the number of test cases.\n\
         Each test case is one line with an integer n (2≤n≤2⋅105).\n\
         It is guaranteed that the sum of n over all test cases does not exceed 2⋅105.",
        "1 / 7",
        "t / case_1 / ... / case_t / Each case is: / n",
        &["2 / 200000 / 2", "2 / 7"],
    );
}

#[test]
fn a_closing_line_or_the_end_of_the_file_ends_the_cases() {
    let each = "Each line has two integers a and b (1 <= a, b <= 9).";
    let picture = |end| format!("case_1 / ... / case_T / {end} / Each case is: / a b");
    let closed = format!("{each} The input ends with a line of two zeros.");
    assert_read(&closed, "1 2 / 3 4 / 0 0", &picture("0 0"), &["1 2 / 3 4"]);
    let open = format!("{each} Read until the end of the file.");
    assert_read(&open, "1 2 / 3 4", &picture("EOF"), &["1 2 / 0 0"]);
}

#[test]
fn a_count_that_has_no_name_is_not_taken_for_a_case() {
    let input = "The input has several test cases, and their count comes first.\n\
                 Each test case is a line with an integer K (3 <= K <= 1000).";
    let statement = Statement::read(&page("", input, "3 / 10 / 20 / 30"));
    assert!(!statement.is_ok_and(|it| it.description.accepts("7\n")));
}

#[test]
fn korean_bounds_are_read_from_words() {
    assert_read(
        "첫째 줄에 상자의 수 N이 주어진다. N은 2보다 크거나 같고, 1,000,000,000보다 작거나 같은 정수이다.\n\
         둘째 줄에 N개의 무게가 주어진다. 무게는 10만 이하의 자연수이다.",
        "3 / 5 100000 1",
        "N / X_1 ... X_N",
        &["1 / 5", "2 / 0 1", "2 / 1 100001"],
    );
    assert_read(
        "첫째 줄과 둘째 줄에 두 단어 S와 T가 주어진다. 단어는 알파벳 소문자로만 이루어져 있고, 길이는 8을 넘지 않는다.",
        "abc / de",
        "S / T",
        &["aBc / de", "abc / abcdefghi", "abcdefghi / de"],
    );
}

#[test]
fn what_is_called_a_list_is_one_even_where_two_values_would_fit() {
    assert_read(
        "첫째 줄에 크기 N (1 ≤ N ≤ 9), 둘째 줄에 수열 A에 들어있는 수가 주어진다. 수열 A에 들어있는 수는 99 이하의 자연수이다.",
        "2 / 1 2",
        "N / A_1 ... A_N",
        &["1 / 1 2"],
    );
}

#[test]
fn korean_is_read_where_syllables_are_saved_as_letters() {
    let text = page("", "첫째 줄에 N이 주어진다. N은 9 이하의 자연수이다.", "3");
    let statement = read(&text.nfd().collect::<String>());
    assert_eq!(statement.reading(), read(&text).reading());
}

#[test]
fn what_is_said_of_a_list_or_a_graph_is_kept() {
    let size = "The first line has an integer n (2 <= n <= 9).";
    let list = format!(
        "{size} The second line has n distinct integers in increasing order a_1, ..., a_n (1 <= a_i <= 99)."
    );
    assert_read(&list, "2 / 1 5", "n / a_1 ... a_n", &["2 / 5 5", "2 / 5 1"]);
    let tree = format!(
        "{size} Each of the next n-1 lines has two integers u and v (1 <= u, v <= n), an edge of the tree."
    );
    assert_read(
        &tree,
        "3 / 1 2 / 2 3",
        "n / u_1 v_1 / ... / u_{n-1} v_{n-1}",
        &["3 / 1 2 / 2 1"],
    );
    let hidden = "The only line has a string s of length n (2 <= n <= 4), consisting of lowercase English letters.";
    assert_read(hidden, "abc", "s", &["a", "abcde", "aB"]);
}

#[test]
fn a_name_may_come_twice() {
    let text = page(
        "",
        "The first line has two integers n and q.\nThen there are n lines. Each line has two integers a and b.\n\
         Finally, there are q lines. Each line has two integers a and b.\n\nConstraints\n1 <= n, q <= 9\n1 <= a < b <= 50",
        "1 2 / 1 2 / 3 4 / 5 6",
    );
    let described = read(&text).description;
    assert!(described.accepts("1 1\n1 2\n3 50\n"));
    assert!(!described.accepts("1 1\n2 1\n3 4\n") && !described.accepts("1 1\n1 2\n4 3\n"));
}

#[test]
fn a_sentence_that_is_not_understood_is_unchecked_and_gets_a_draft() {
    let lead = "The first line has an integer n (1 <= n <= 9). The next line has n integers a_1, ..., a_n (1 <= a_i <= 9).";
    for sentence in [
        "It is guaranteed that the second player wins.",
        "No three of them have the same parity.",
        "Exactly one of them is a square.",
        "적어도 하나는 짝수이다.",
        "The numbers are given from largest to smallest.",
        "The first element is 4.",
        "The array is unimodal.",
        "Adjacent elements are different.",
        "Additional constraint on the input: there is at least one square.",
        "답이 존재한다.",
    ] {
        let statement = read(&page("", &format!("{lead} {sentence}"), "2 / 4 3"));
        assert_eq!(statement.unchecked, [sentence]);
        let draft = statement.draft.unwrap();
        assert_eq!(read(&draft).unchecked, [sentence]);
        let mended = read(&draft.replace(&format!("skip: {sentence}"), "a_1 = 4"));
        assert!(mended.unchecked.is_empty() && mended.draft.is_none());
        let cases = generated(&mended.description, 1, 20, &Constants::default());
        assert!(cases.iter().all(|it| rows(it)[1][0] == 4));
    }
}

#[test]
fn what_holds_of_some_values_or_tests_is_not_put_on_all() {
    let lead = "The first line has an integer n (1 <= n <= 9). The next line has n integers a_1, ..., a_n (1 <= a_i <= 9).";
    for sentence in [
        "Adjacent elements are different.",
        "A cell is good when its number is even.",
        "For 30% of the tests, n <= 2.",
    ] {
        let statement = read(&page("", &format!("{lead} {sentence}"), "2 / 4 2"));
        assert!(statement.description.accepts("3\n1 2 1\n"), "{sentence}");
    }
}

#[test]
fn a_permutation_stays_one_where_its_items_have_bounds() {
    assert_read(
        "The first line has an integer n (1 <= n <= 9).\nThe next line has n integers p_1, ..., p_n (1 <= p_i <= n) - the permutation.",
        "2 / 2 1",
        "n / p_1 ... p_n",
        &["2 / 2 2"],
    );
}

#[test]
fn a_draft_keeps_the_signs_and_the_tolerance() {
    let input = "The only line has an integer x ( - 9 <= x <= 9). The moon is full.";
    let output = "Your answer is correct if its absolute or relative error does not exceed 10^-6.";
    let text = page("", input, "3").replace("The answer.", output);
    assert_eq!(read(&text).unchecked, ["The moon is full."]);
    let draft = read(&draft_of(&text));
    assert!(draft.description.accepts("-9\n"));
    assert_eq!(draft.terms.tolerance, Some(1e-6));
}

#[test]
fn a_promise_of_the_story_moves_to_the_constraints_of_the_draft() {
    let story = "Count the ways. It is guaranteed that\nsome way exists. Ann waits.";
    let draft = draft_of(&page(
        story,
        "The only line has an integer n (1 <= n <= 9).",
        "3",
    ));
    assert!(draft.contains("Count the ways. Ann waits."), "{draft}");
    let mended = draft.replace("skip: It is guaranteed that some way exists.", "n is odd");
    assert_eq!(read(&mended).unchecked, [""; 0]);
}

#[test]
fn a_korean_story_may_promise_different_numbers() {
    let story = "N개의 자연수는 모두 다른 수이다.";
    let input = "첫째 줄에 N(1 ≤ N ≤ 7)이 주어진다. 둘째 줄에 N개의 수가 주어진다. 수는 9 이하의 자연수이다.";
    assert_eq!(read(&page(story, input, "3 / 4 5 2")).unchecked, [story]);
}

#[test]
fn a_formula_that_was_read_only_in_part_is_open() {
    let input =
        "The only line has two integers a and b (1 <= a, b <= 9). Also a \\oplus 3 + b <= 9.";
    assert_eq!(read(&page("", input, "1 2")).unchecked.len(), 1);
}

#[test]
fn where_two_layouts_fit_neither_is_taken() {
    let input = "The first line has two integers n and m (1 <= n, m <= 9).\nThe next line has the values a_i (1 <= a_i <= 9).";
    let text = page("", input, "2 2 / 4 5");
    assert!(refusal(&text).contains("the samples fit this, and also"));
    let draft = draft_of(&text);
    assert_eq!(marked(&draft), ["a_1 ... a_n"]);
    assert!(refusal(&draft).contains("still marked `TODO:`"));
    assert!(
        read(&draft.replace("TODO: a_1 ... a_n", "a_1 ... a_m"))
            .description
            .accepts("1 2\n4 5\n")
    );
    assert_eq!(
        section(&read(&page("", input, "3 2 / 4 5")), "Input"),
        "n m / a_1 ... a_m"
    );
}

#[test]
fn a_draft_has_a_line_for_each_missing_bound() {
    let input = "The first line has three integers n, x and y (1 <= n <= 9).";
    let draft = draft_of(&page("", input, "2 7 8"));
    assert_eq!(marked(&draft), ["1 <= x <= 100", "1 <= y <= 100"]);
    assert!(
        read(&draft.replace("TODO: ", ""))
            .description
            .accepts("9 100 1\n")
    );
}

#[test]
fn without_a_sample_the_picture_is_only_offered() {
    let text = "Input\nThe only line has an integer n (1 <= n <= 9).\n\nOutput\nIts square.\n";
    assert!(
        refusal(text).contains("this picture is a guess") || refusal(text).contains("no sample")
    );
    assert_eq!(marked(&draft_of(text)), ["n"]);
}

#[test]
fn a_pictured_statement_gets_a_draft_too() {
    let text = "Input\n> N\n> A_1 ... A_N\n\nConstraints\n- 1 <= N <= 9\n- The moon is full.\n- 1 <= A_i <= 9\n";
    let draft = draft_of(text);
    assert_eq!(marked(&draft), ["The moon is full."]);
    assert!(
        read(&draft.replace("TODO: The moon is full.", "N is odd"))
            .description
            .accepts("1\n4\n")
    );
}

#[test]
fn a_page_reads_alike_as_html_as_markdown_and_as_it_pastes() {
    let html = r#"<!DOCTYPE html><html><head><title>T</title><script>if (a<b) {}</script></head><body>
        <nav>Input 1 &le; n &le; 3</nav>
        <div class="section-title">Input</div><p>The first line contains an integer
        <span class="MathJax"><nobr>n</nobr></span><script type="math/tex">n</script> (1 &le; <i>n</i> &le; 10<sup>5</sup>).</p>
        <p style="display: none">It is guaranteed that n is odd.</p>
        <p>The second line contains <i>n</i> integers <i>a</i><sub>1</sub>, ..., <i>a</i><sub><i>n</i></sub>
        (1 &le; <i>a</i><sub><i>i</i></sub> &le; 109).</p>
        <h2>Output</h2><p>The sum.</p>
        <table><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr>
        <tr><td><pre>2<br>3&nbsp;4</pre></td><td><pre>
7
</pre></td></tr></table><h2>Hint</h2><div class="footer-v3">Write a special judge</div></body></html>"#;
    let markdown = "## Input\n<p>The first line contains an integer $n$ ($1 \\le n \\le 10^5$).</p>\n\n\
        The second line contains $n$ integers $a_1, \\dots, a_n$ ($1 \\le a_i \\le 109$).\n## Output\nThe sum.\n\
        ```input1\n2\n3 4\n```\n```input2\n1\n5\n```\n```output1\n7\n```\n```output2\n5\n```\n";
    let doubled = "Input\nThe first line contains an integer nn (1≤n≤1051≤n≤105).\n\
        The second line contains nn integers a1,…,ana1,…,an (1≤ai≤1091≤ai≤109).\nOutput\nThe sum.\n\
        Example\nInput\nCopy\n2\n3 4\nOutput\nCopy\n7\n";
    for (text, most) in [(html, 109), (markdown, 109), (doubled, 1_000_000_000)] {
        let statement = read(text);
        assert_eq!(section(&statement, "Input"), "n / a_1 ... a_n");
        assert_eq!(statement.samples[0].answer.as_deref(), Some("7\n"));
        assert_eq!(statement.terms.many_answers, None);
        let accepts = |item: i64| statement.description.accepts(&format!("2\n1 {item}\n"));
        assert!(accepts(most) && !accepts(most + 1), "{text}");
        assert!(statement.description.explain().contains("n <= 100000"));
    }
}

#[test]
fn a_table_of_examples_gives_a_function() {
    let head = "문제 설명\n점수의 합을 return 하도록 solution 함수를 완성하세요.\n\n제한사항\n\
        `scores`의 길이는 2 이상 9 이하입니다.\n1 ≤ `scores`의 원소 ≤ 1,000\n\
        name은 알파벳 소문자로만 이루어져 있고, 길이는 5 이하입니다.\n\n입출력 예\n";
    let pasted = "scores\tname\tresult\n[1, 2]\t\"ab\"\t3\n";
    let markdown = "| scores | name | result |\n|---|---|---|\n| [1, 2] | \"ab\" | 3 |\n";
    for table in [pasted, markdown] {
        let statement = read(&format!("{head}{table}"));
        assert_eq!(
            (
                statement.unchecked.len(),
                statement.samples[0].answer.as_deref()
            ),
            (0, Some("3"))
        );
        assert!(statement.description.accepts("[1,1000]\n\"abcde\"\n"));
        for case in [
            "[1]\n\"a\"\n",
            "[1,1001]\n\"a\"\n",
            "[1,2]\n\"A\"\n",
            "[1,2]\n\"abcdef\"\n",
            "[1,2]\n\"\"\n",
        ] {
            assert!(!statement.description.accepts(case), "{case}");
        }
    }
}

#[test]
fn a_description_past_the_limit_is_refused() {
    let input = "The next line has an integer. ".repeat(61);
    assert!(refusal(&page("", &input, "1")).contains("more than 60 sentences"));
}
