//! The ways in which statements give subtasks.

use super::{generated, read, rows, text_of};
use crate::statement::{Constants, Shape, Shaped, Statement};

fn with(subtasks: &str) -> Statement {
    let base = text_of("N / A_1 ... A_N", "1 <= N <= 5000 / 1 <= A_i <= 1000000");
    read(&format!("{base}{subtasks}\n\nSample Input 1\n3\n7 7 900\n"))
}

fn summary(statement: &Statement) -> Vec<String> {
    Vec::from_iter(statement.subtasks.iter().map(|it| {
        let rules = it.description.rules_beyond(&statement.description);
        format!("{} {:?} {rules}", it.name, it.points)
    }))
}

#[test]
fn every_usual_form_gives_the_same_subtasks() {
    let plain = with("").description.explain();
    for form in [
        "Subtasks\nSubtask 1 (30 points): N <= 100, A_i <= 2\nSubtask 2 (70 points): No additional constraints.",
        "Subtask 1 [30 pts]: N <= 100; A_i <= 2\nSubtask #2 [70 pts]: original constraints",
        "## Scoring\n\nThere are two subtasks.\n\n1. (30 points) $N \\le 100$ and $A_i \\le 2$.\n2. (70 points) No further constraints.\n\nYour score is their sum.",
        "Subtasks:\n- N ≤ 100, Aᵢ ≤ 2 (30 points)\n- No additional constraints (70 points)",
        "Scoring\n30 points: N <= 100, A_i <= 2\n70 points: none",
        "## Subtasks\n- **Subtask 1** (30%)\n  - N <= 100\n  - A_i <= 2\n- **Subtask 2** (70%)\n  - No other restrictions",
        "### 서브태스크 1 (30점)\n\n- N ≤ 100\n- A_i ≤ 2\n\n### 서브태스크 2 (70점)\n\n추가적인 제약 조건이 없다.",
        "서브태스크\n번호\t배점\t제한\n1\t30\t\nN ≤ 100\n\nA_i ≤ 2\n\n2\t70\t\n추가 제한 없음",
        "Subtasks\n| Subtask | Points | Constraints |\n|---|---|---|\n| 0 | 0 | Samples |\n| 1 | 30 | N <= 100<br>A_i <= 2 |\n| 2 | 70 | — |",
        "Scoring\nGroup  Score  N       A_i <=  Required groups\n1      30     <= 100  2       -\n2      70     -       -       1",
        "Subtasks\nSubtask Points Constraints\n1 30 N <= 100, A_i <= 2\n2 70 No additional constraints",
        "## Partial Score\n- In test cases worth $30$ points, $N \\leq 100$ and $A_i \\leq 2$.\n- In the test set worth another $70$ points, there are no additional constraints.",
    ] {
        for form in [form.to_owned(), form.replace('\n', "\r\n")] {
            let statement = with(&form);
            assert_eq!(statement.unread_subtasks, [""; 0], "{form}");
            let wanted = ["1 Some(30) N <= 100; A_i <= 2", "2 Some(70) "];
            assert_eq!(summary(&statement), wanted, "{form}");
            assert_eq!(statement.description.explain(), plain, "{form}");
            assert_eq!(statement.samples.len(), 1, "{form}");
        }
    }
}

#[test]
fn its_cases_keep_its_constraints_and_reach_them() {
    let statement = with("Subtask 1 (30 points): N <= 100; A_i are distinct");
    let narrow = &statement.subtasks[0].description;
    let largest = narrow.largest(&Shape::random(), 1, Shaped::MOST_ROOM);
    let largest = largest.unwrap().input;
    assert_eq!(rows(&largest)[0], [100]);
    for case in generated(narrow, 1, 50, &Constants::default()) {
        let mut items = rows(&case).remove(1);
        items.sort_unstable();
        assert!(
            items.len() <= 100 && items.is_sorted_by(|a, b| a < b),
            "{case}"
        );
    }
    assert!(statement.description.accepts("2\n5 5\n") && !narrow.accepts("2\n5 5\n"));
    assert!(!narrow.accepts("1\n1000001\n"));
}

#[test]
fn bars_in_a_cell_and_loose_numbers_are_read() {
    let statement = with("Subtasks\n| Points | Constraints |\n| 5 | |A_i| <= 100.000 |");
    assert_eq!(summary(&statement), ["1 Some(5) abs(A_i) <= 100000"]);
}

#[test]
fn one_that_cannot_be_read_is_named_and_spoils_nothing() {
    for (subtask, why) in [
        (
            "Subtask 1 (30 points): the answer is small",
            "the answer is small",
        ),
        ("Subtask 1 (30 points): N >= 6000", "can hardly be met"),
        ("Subtask 1 (30 points): skip: N is nice", "N is nice"),
        ("Subtask 1 (30 points): A_i <= 105", "superscript"),
        ("Subtask 1 (30 points)", "it has no constraints"),
        ("For a third of the tests, N <= 10.", "gives no subtask"),
        ("Subtask 1 (30 points): A_i is a string of length 2", "A_i"),
    ] {
        let statement = with(&format!(
            "Subtasks\n{subtask}\nSubtask 2 (70 points): N <= 9"
        ));
        assert_eq!(summary(&statement), ["2 Some(70) N <= 9"], "{subtask}");
        let [unread] = &statement.unread_subtasks[..] else {
            panic!("{subtask}: {:?}", statement.unread_subtasks);
        };
        assert!(unread.contains(why), "{unread}");
        assert!(statement.notes.contains(unread));
    }
}

#[test]
fn what_holds_of_all_tests_stays_with_the_statement() {
    let statement = with("Subtask 1 (30 points): N <= 100\nN is odd");
    assert!(!statement.description.accepts("2\n1 1\n"));
    let statement = with(
        "Subtasks\n1. (30 points) N <= 100\nTime limit: 3 s\n\nIt is guaranteed that N is odd.",
    );
    assert!(!statement.description.accepts("2\n1 1\n"));
    assert_ne!(statement.terms.limits, with("").terms.limits);
    let statement =
        with("## Output\n## Scoring\n- An answer with an error of at most 10^-6 is right.");
    assert!(statement.subtasks.is_empty() && statement.unread_subtasks.is_empty());
}
