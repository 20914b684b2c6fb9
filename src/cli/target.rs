//! The PROBLEM argument.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TryMapValueParser, TypedValueParser, ValueParserFactory};

use crate::problems::BuiltinId;

/// A built-in problem, or a problem folder. Built-in names win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Builtin(BuiltinId),
    Folder(PathBuf),
}

impl Target {
    /// The given problems, or all the built-in ones if there are none.
    pub fn or_all(given: Vec<Self>) -> Vec<Self> {
        if given.is_empty() {
            BuiltinId::ALL.iter().copied().map(Self::Builtin).collect()
        } else {
            given
        }
    }

    fn find(word: &OsStr) -> Result<Self, String> {
        if let Some(id) = word.to_str().and_then(BuiltinId::named) {
            return Ok(Self::Builtin(id));
        }
        if Path::new(word).is_dir() {
            return Ok(Self::Folder(word.into()));
        }
        let names: Vec<_> = BuiltinId::ALL
            .iter()
            .map(|id| format!("{} ({})", id.about().name, id.about().number))
            .collect();
        Err(format!(
            "no such problem or folder; the built-in problems are {}",
            names.join(", ")
        ))
    }
}

impl ValueParserFactory for Target {
    type Parser =
        TryMapValueParser<OsStringValueParser, fn(std::ffi::OsString) -> Result<Self, String>>;

    fn value_parser() -> Self::Parser {
        OsStringValueParser::new().try_map(|word| Self::find(&word))
    }
}
