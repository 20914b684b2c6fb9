use std::sync::Arc;

use itertools::Itertools;

use super::{kept, rows, typed};
use crate::Shrinking;
use crate::statement::Description;

/// Runs the passes that know the structure, and no others, until none helps.
pub(super) fn shrunk(
    description: &Arc<Description>,
    start: &str,
    fails: impl Fn(&str) -> bool,
) -> String {
    assert!(description.accepts(start) && fails(start));
    let passes = description.shrinking(Shrinking::new()).passes;
    let mut best = start.to_owned();
    loop {
        let is_better = |trial: &String| {
            (trial.len(), trial) < (best.len(), &best) && description.accepts(trial) && fails(trial)
        };
        match passes.iter().flat_map(|pass| pass(&best)).find(is_better) {
            Some(trial) => best = trial,
            None => return best,
        }
    }
}

#[test]
fn a_count_follows_all_of_its_lists() {
    let description = typed(
        "N / A_1 ... A_N / B_1 ... B_N / S",
        "1 <= N <= 9 / 0 <= A_i, B_i <= 99 / S is a string of length N consisting of a and b",
    );
    let fails = |case: &str| case.contains("42") && case.contains("77") && case.contains('b');
    let start = "5\n3 8 42 9 1\n6 6 77 5 4\naabab\n";
    assert_eq!(shrunk(&description, start, fails), "1\n42\n77\nb\n");
}

#[test]
fn a_tree_stays_a_tree() {
    let has_a_fork = |case: &str| {
        let ends = rows(case)[1..].concat();
        ends.iter().counts().values().any(|&degree| degree >= 3)
    };
    let start = "9\n1 4\n4 7\n2 7\n7 9\n3 9\n3 5\n2 6\n6 8\n";
    let least = shrunk(&kept("tree.md"), start, has_a_fork);
    assert_eq!(least.lines().next(), Some("4"), "{least}");
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let start = "3 4\n.#..\n#S#.\n....\n";
    let fails = |case: &str| case.contains("S#");
    assert_eq!(shrunk(&kept("grid.txt"), start, fails), "1 2\nS#\n");
}

#[test]
fn test_cases_go_whole_and_a_permutation_is_renumbered() {
    let start = "3\n2\n1 2\n6\n1 2 6 4 3 5\n1\n1\n";
    let falls = |case: &str| rows(case).iter().any(|row| !row.is_sorted());
    assert_eq!(shrunk(&kept("cases.txt"), start, falls), "1\n2\n2 1\n");
}

#[test]
fn queries_go_whole_and_numbers_fall_to_the_edge_of_the_failure() {
    let start = "9 4\n2 1 9\n1 7 123456789012345678901234\n2 3 4\n1 2 5\n";
    let fails = |case: &str| rows(case)[1..].iter().any(|query| query[2] >= 1_000);
    let least = shrunk(&kept("queries.txt"), start, fails);
    assert!(
        ["1 2\n2 1 1\n1 1 1000\n", "1 2\n1 1 1000\n2 1 1\n"].contains(&&*least),
        "{least}"
    );
}
