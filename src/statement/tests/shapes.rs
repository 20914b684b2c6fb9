//! Large inputs, checked in each test's own way.

use std::collections::BTreeSet;

use super::{kept, rows, typed};
use crate::engine::shrink::Keep;
use crate::statement::{Description, Shape, Shaped};

fn shaped(description: &Description, room: u64) -> Vec<Shaped> {
    let largest = |shape| description.largest(&shape, 1, room).unwrap();
    Shape::usual().map(largest).collect()
}

fn inputs(description: &Description) -> Vec<String> {
    let all = shaped(description, Shaped::MOST_ROOM).into_iter();
    all.map(|shaped| shaped.input).collect()
}

/// The same as the numbers of each line.
fn numbers(description: &Description) -> Vec<Vec<Vec<i128>>> {
    inputs(description).iter().map(|it| rows(it)).collect()
}

#[track_caller]
fn assert_outlines(description: &Description, wanted: &[&str]) {
    let outline = |input: &String| description.outline(input);
    let outlines = Vec::from_iter(inputs(description).iter().map(outline));
    for wanted in wanted {
        let is_there = outlines.iter().any(|it| it == wanted);
        assert!(is_there, "{wanted} in {outlines:#?}");
    }
}

/// Its repair takes a time that grows as the square, unless that work is counted.
#[test]
fn distinct_items_with_ranges_of_their_own_get_a_large_case() {
    let description = typed(
        "N / A_1 ... A_N",
        "1 <= N <= 200000 / 1 <= A_i <= 2i - 1 / A_i are distinct",
    );
    let shape = Shape::usual().nth(4).unwrap();
    let shaped = description.largest(&shape, 1, Shaped::MOST_ROOM).unwrap();
    assert_eq!(description.check_input(&shaped.input), Ok(()));
}

#[test]
fn every_shape_is_valid_at_every_size() {
    for description in [
        kept("tree.md"),
        kept("graph.txt"),
        kept("grid.txt"),
        typed(
            "N / P_1 ... P_N",
            "1 <= N <= 10^5 / P is a permutation of (1, ..., N)",
        ),
        typed(
            "N / X_1 Y_1 / ... / X_N Y_N",
            "1 <= N <= 10^5 / 1 <= X_i, Y_i <= 500 / (X_i, Y_i) != (X_j, Y_j) if i != j",
        ),
        typed(
            "N / S_1 / ... / S_N",
            "1 <= N <= 10^5 / 1 <= |S_i| <= 10 / S_i consists of lowercase English letters / S_i != S_j if i != j",
        ),
        typed(
            "N K / A_1 ... A_N",
            "1 <= K <= N <= 10^5 / 0 <= A_1 < A_2 < ... < A_N <= 10^18",
        ),
    ] {
        for full in shaped(&description, 8_000) {
            let lesser = description.resized(&full, full.size().div_ceil(3));
            for input in lesser.iter().chain([&full]).map(|it| &it.input) {
                assert_eq!(description.check_input(input), Ok(()));
            }
        }
    }
}

#[test]
fn a_list_is_as_long_as_it_may_be_in_each_order() {
    let description = typed("N / A_1 ... A_N", "1 <= N <= 1000 / 1 <= A_i <= 1000");
    let all = numbers(&description);
    for wanted in [
        vec![1000; 1000],
        vec![1; 1000],
        Vec::from_iter(1..=1000),
        Vec::from_iter((1..=1000).rev()),
        [1, 1000].repeat(500),
    ] {
        assert!(all.iter().any(|it| it[1] == wanted), "{:?}", &wanted[..3]);
    }
    assert_outlines(
        &description,
        &[
            "N = 1000, all A_i = 1000",
            "N = 1000, A_i falls from 1000 to 1",
            "N = 1000, A_i alternates between 1 and 1000",
            "N = 1000, all A_i different",
        ],
    );
}

#[test]
fn an_early_shape_is_all_zeros_wherever_zero_is_allowed() {
    let (list, pairs) = ("N K / A_1 ... A_N", "N K / A_1 B_1 / ... / A_N B_N");
    for (picture, values) in [
        (list, "-10^9 <= A_i <= 10^9"),
        (list, "-5 <= A_i <= 100"),
        (list, "A_i in {-7, 0, 1, 2}"),
        (list, "-9 <= A_1 <= ... <= A_N <= 99"),
        (pairs, "-1 <= A_i, B_i <= 1"),
        (pairs, "-9 <= A_i <= B_i <= 99"),
    ] {
        let bounds = format!("1 <= N <= 100 / -9 <= K <= 99 / {values}");
        let is_zeros = |rows: &Vec<Vec<i128>>| {
            rows[0] == [100, 0] && rows[1..].iter().flatten().all(|&it| it == 0)
        };
        let all = numbers(&typed(picture, &bounds));
        assert!(all[..4].iter().any(is_zeros), "{values}");
    }
}

#[test]
fn lines_with_spaces_are_as_many_as_they_may_be() {
    let description = typed(
        "N / S_1 / ... / S_N",
        "1 <= N <= 500 / 1 <= |S_i| <= 9 / S_i consists of digits and spaces",
    );
    for shaped in shaped(&description, Shaped::MOST_ROOM) {
        assert!(!shaped.is_reduced && shaped.input.lines().all(|it| it == it.trim()));
    }
    assert!(inputs(&description).iter().any(|it| it.contains("  ")));
}

#[test]
fn a_sum_over_tests_goes_to_one_or_to_many() {
    let description = typed(
        "T / case_1 / ... / case_T / Each case is: / N / A_1 ... A_N",
        "1 <= T <= 500 / 1 <= N <= 1000 / 0 <= A_i <= 9 / The sum of N over all test cases is at most 1000.",
    );
    let heads = BTreeSet::from_iter(numbers(&description).iter().map(|it| (it[0][0], it[1][0])));
    for wanted in [(1, 1000), (500, 2)] {
        assert!(heads.contains(&wanted), "{heads:?}");
    }
}

#[test]
fn a_graph_is_a_path_a_star_or_dense() {
    let description = typed(
        "N M / u_1 v_1 / ... / u_M v_M",
        "2 <= N <= 1000 / N-1 <= M <= min(999, N(N-1)/2) / 1 <= u_i, v_i <= N / The graph is simple and connected.",
    );
    assert_outlines(
        &description,
        &[
            "N = 1000, M = 999, the graph is a path",
            "N = 1000, M = 999, the graph is a star",
            "N = 44, M = 946, the graph is dense",
        ],
    );
}

#[test]
fn a_grid_is_empty_or_a_corridor() {
    let description = typed(
        "H W / S_1 / ... / S_H",
        "1 <= H, W <= 18 / H * W <= 36 / S_i is a string of length W consisting of # and .",
    );
    let inputs = inputs(&description);
    let corridor = ".........\n########.\n.........\n.########\n";
    for grid in [&".........\n".repeat(4), corridor] {
        assert!(inputs.contains(&format!("4 9\n{grid}")), "{inputs:?}");
    }
}

#[test]
fn a_grid_with_one_start_is_open_around_it() {
    let description = typed(
        "H W / C_{1,1}...C_{1,W} / ... / C_{H,1}...C_{H,W}",
        "H = 20 / W = 20 / C_{i,j} is `S`, `.`, or `#` / There is exactly one (i, j) such that C_{i,j} = `S`",
    );
    let inputs = inputs(&description);
    assert!(inputs.iter().any(|input| input.matches('.').count() == 399));
}

#[test]
fn queries_are_nearly_all_of_one_kind_and_their_ranges_wide() {
    let description = typed(
        "N Q / t_1 l_1 r_1 / ... / t_Q l_Q r_Q",
        "1 <= N, Q <= 100 / 1 <= t_i <= 2 / 1 <= l_i <= r_i <= N",
    );
    let all = numbers(&description);
    let queries = || all.iter().map(|rows| rows[1..].iter());
    for kind in [1, 2] {
        assert!(queries().any(|rows| rows.filter(|row| row[0] == kind).count() == 99));
    }
    assert!(queries().any(|mut rows| rows.all(|row| row[1..] == [1, 100])));
}

#[test]
fn long_lists_may_have_to_share_no_value() {
    let description = typed(
        "N / A_1 ... A_N / B_1 ... B_N",
        "1 <= N <= 9000 / 1 <= A_i, B_i <= 10^9 / A_i != B_j",
    );
    let full = description
        .largest(&Shape::random(), 1, Shaped::MOST_ROOM)
        .unwrap();
    let [a, b] = [1, 2].map(|line| BTreeSet::from_iter(rows(&full.input).remove(line)));
    assert!(full.size() == 9000 && a.is_disjoint(&b));
    assert!(!description.accepts("2\n1 2\n3 1\n"));
}

#[test]
fn a_lone_number_is_its_own_size() {
    let description = typed("N", "2 <= N <= 10^12");
    let all = shaped(&description, Shaped::MOST_ROOM);
    assert_eq!(all[0].input, "1000000000000\n");
    assert_eq!(description.resized(&all[0], 77).unwrap().input, "77\n");
    assert!(all.iter().any(|it| it.input == "999999999989\n"));
}

#[test]
fn an_input_that_would_be_too_large_is_made_to_fit() {
    let description = typed(
        "N / A_{1,1} ... A_{1,N} / ... / A_{N,1} ... A_{N,N}",
        "1 <= N <= 10^9 / 0 <= A_{i,j} <= 1",
    );
    let sizes = Vec::from_iter(shaped(&description, 90_000).iter().map(Shaped::size));
    assert!(
        (70..=100).contains(&sizes[0]) && sizes.iter().all(|&size| size <= 100),
        "{sizes:?}"
    );
}

#[test]
fn half_of_a_tree_is_a_tree() {
    let description = typed(
        "N / u_1 v_1 / ... / u_{N-1} v_{N-1}",
        "2 <= N <= 10^5 / 1 <= u_i, v_i <= N / The given graph is a tree",
    );
    let all = shaped(&description, 8_000);
    for full in all.iter().filter(|full| full.size() > 100) {
        let ways = description.halvings(&full.input);
        let mut halves = ways.iter().filter_map(|way| way(Keep::FIRST_HALF));
        assert!(halves.any(|half| {
            description.accepts(&half) && rows(&half)[0][0] as u128 <= full.size() / 2 + 1
        }));
    }
}
