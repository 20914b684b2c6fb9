//! The judge's text form.

use super::case::Places;
use crate::ParseError;

pub(super) fn parse(_text: &str) -> Result<Places, ParseError> {
    Err(ParseError::new("this problem has no parser yet"))
}

pub(super) fn print(places: &Places) -> String {
    format!("{:?}\n", places.to_strings()).replace(' ', "")
}
