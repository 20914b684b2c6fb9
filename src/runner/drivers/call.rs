//! A module of a Rust solution: reads its argument and reports what it returns.

use std::fmt::Debug;
use std::io::{Read, Write};
use std::str::FromStr;

pub fn read_rows<Cell: FromStr>() -> Vec<Vec<Cell>> {
    let mut json = String::new();
    std::io::stdin()
        .read_to_string(&mut json)
        .expect("the argument is text");
    let cell = |cell: &str| {
        cell.trim_matches('"')
            .parse()
            .ok()
            .expect("the judge's cell type")
    };
    let row = |row: &str| {
        row.split(',')
            .filter(|text| !text.is_empty())
            .map(cell)
            .collect()
    };
    json.split('[')
        .skip(2)
        .map(|rest| row(rest.split(']').next().unwrap_or("")))
        .collect()
}

pub fn report<Result: Debug>(result: Result) {
    let path = format!(
        "/proc/self/fd/{}",
        std::env::var("GRIDCHECK_RESULT").expect("a descriptor")
    );
    let mut file = std::fs::OpenOptions::new()
        .append(true)
        .open(path)
        .expect("the result file");
    let text = format!("{:?}", result).replace(", ", ",");
    file.write_all(text.as_bytes())
        .expect("room for the result");
}
