use super::{kept, typed};

#[test]
fn a_complaint_names_the_line_of_the_input_and_the_constraint() {
    let statement = typed(
        "N / x_1 y_1 / ... / x_N y_N",
        "1 <= N <= 3 / -5 <= x_i <= y_i <= 5 / (x_i, y_i) are distinct",
    );
    let check = |input| statement.description.check_input(input);
    assert_eq!(check("2\n-5 5\n0 0\n"), Ok(()));
    for (input, complaint) in [
        (
            "0\n",
            "line 1: N = 0 breaks `1 <= N <= 3` (line 7 of the statement)",
        ),
        (
            "2\n1 1\n3 2\n",
            "line 3: x_2 = 3, y_2 = 2 breaks `-5 <= x_i <= y_i <= 5` (line 8 of the statement)",
        ),
        (
            "3\n1 2\n1 2\n0 0\n",
            "line 3: x_1 = 1, y_1 = 2, x_2 = 1, y_2 = 2 breaks `(x_i, y_i) are distinct` (line 9 of the statement)",
        ),
        ("2\n1 1\n", "line 3: x_2 is missing"),
        ("1\n1 1 1\n", "line 2: the line should end before `1`"),
        (
            "1\n1 1\n2 2\n",
            "line 3: the input should have ended before this line",
        ),
        (
            "99999999999\n",
            "line 2: no input of the pictured form has this value of N",
        ),
    ] {
        assert_eq!(check(input).unwrap_err().to_string(), complaint);
    }
    for number in ["01", "+1", "-0", "1.0", "1e0", "x", "１"] {
        let why = statement
            .description
            .check_input(&format!("1\n{number} 1\n"));
        assert!(
            why.unwrap_err()
                .to_string()
                .starts_with("line 2: x_1 must be an integer")
        );
    }
}

#[test]
fn each_kind_of_rule_refuses_what_breaks_it() {
    let over = "1 1\n1 1 1267650600228229401496703205376\n";
    for (statement, valid, invalid) in [
        (
            kept!("tree.md"),
            "4\n1 2\n2 3\n2 4\n",
            &["4\n1 2\n2 3\n1 3\n", "3\n1 2\n1 2\n"][..],
        ),
        (
            kept!("graph.txt"),
            "3 2\n1 2 0\n3 2 0\n",
            &[
                "3 3\n1 2 0\n2 1 0\n3 2 0\n",
                "3 3\n1 2 0\n3 3 0\n3 2 0\n",
                "4 3\n1 2 0\n2 3 0\n3 1 0\n",
            ],
        ),
        (
            kept!("grid.txt"),
            "2 1\n.\nS\n",
            &["2 1\nS\nS\n", "2 1\n.\n#\n", "2 1\n..\nS\n"],
        ),
        (
            kept!("cases.txt"),
            "2\n1\n1\n2\n2 1\n",
            &["2\n1\n2\n2\n2 1\n", "2\n1\n1\n2\n1 1\n"],
        ),
        (
            kept!("queries.txt"),
            "2 2\n1 2 0\n2 1 2\n",
            &["2 1\n1 2 0\n", "2 1\n2 2 1\n", "2 1\n3 1 1\n", over],
        ),
        (
            kept!("ragged.txt"),
            "2\n1 7\n2 1 2\n",
            &["2\n1 7\n2 2 2\n", "2\n1 7 8\n2 1 2\n"],
        ),
        (
            kept!("points.txt"),
            "1 0.001\n3 4\n",
            &["1 0.0001\n3 4\n", "1 10.001\n3 4\n", "1 1\n4 4\n"],
        ),
    ] {
        assert_eq!(statement.description.check_input(valid), Ok(()), "{valid}");
        for input in invalid {
            assert!(!statement.description.accepts(input), "{input}");
        }
    }
}
