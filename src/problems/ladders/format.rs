//! The judge's text form.

use super::case::Board;
use crate::ParseError;

pub(super) fn parse(_text: &str) -> Result<Board, ParseError> {
    Err(ParseError::new("this problem has no parser yet"))
}

pub(super) fn print(board: &Board) -> String {
    format!("{:?}\n", board.to_vecs()).replace(' ', "")
}
