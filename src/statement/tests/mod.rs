mod functions;
mod generating;
mod reading;
mod shapes;
mod shrinking;
mod validating;

use super::Statement;

/// The statements that the reader's fuzz target starts from.
macro_rules! kept {
    ($name:literal) => {
        $crate::statement::tests::read(
            include_str!(concat!("../../../tests/data/fuzz/statement_reader/", $name))
                .split("\n~\n")
                .next()
                .unwrap(),
        )
    };
}
use kept;

#[track_caller]
fn read(text: &str) -> Statement {
    Statement::read(text).unwrap_or_else(|why| panic!("{why}\nin\n{text}"))
}

/// A statement whose lines are parted by ` / `.
fn text_of(picture: &str, constraints: &str) -> String {
    format!("Input\n{picture}\nConstraints\n{constraints}\n").replace(" / ", "\n")
}

#[track_caller]
fn typed(picture: &str, constraints: &str) -> Statement {
    read(&text_of(picture, constraints))
}

/// The numbers of each line.
fn rows(case: &str) -> Vec<Vec<i128>> {
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
    case.lines().map(numbers).collect()
}
