#[cfg(feature = "cli")]
mod acceptors;
mod forms;
mod functions;
mod generating;
mod loose_writing;
mod promises;
mod prose;
mod reading;
mod relations;
mod shapes;
mod shrinking;
#[cfg(feature = "cli")]
mod standalone;
mod subtasks;
#[path = "../../../tests/common/tools.rs"]
mod tools;
mod validating;

use std::sync::Arc;

use super::{Constants, Description, Statement};

/// One of the statements that the reader's fuzz target starts from.
fn kept_text(name: &str) -> String {
    let text = std::fs::read_to_string(format!("tests/data/fuzz/statement_reader/{name}")).unwrap();
    text.split("\n~\n").next().unwrap().to_owned()
}

fn kept(name: &str) -> Arc<Description> {
    read(&kept_text(name)).description
}

#[track_caller]
fn read(text: &str) -> Statement {
    Statement::read(text).unwrap_or_else(|why| panic!("{why}\nin\n{text}"))
}

#[track_caller]
fn refusal(text: &str) -> String {
    match Statement::read(text) {
        Ok(statement) => panic!("{text}\nwas read as\n{}", statement.description.explain()),
        Err(why) => why.to_string(),
    }
}

/// A statement whose lines are parted by ` / `.
fn text_of(picture: &str, constraints: &str) -> String {
    format!("Input\n{picture}\nConstraints\n{constraints}\n").replace(" / ", "\n")
}

#[track_caller]
fn typed(picture: &str, constraints: &str) -> Arc<Description> {
    read(&text_of(picture, constraints)).description
}

/// The first `count` cases of `seed`.
fn generated(described: &Description, seed: u64, count: u64, near: &Constants) -> Vec<String> {
    let case = |number| described.generate(seed, number, 0, 0, near).unwrap();
    (0..count).map(case).collect()
}

/// The numbers of each line.
fn rows(case: &str) -> Vec<Vec<i128>> {
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
    case.lines().map(numbers).collect()
}
