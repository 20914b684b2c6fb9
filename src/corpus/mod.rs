//! Folders of kept cases with their answers.
//!
//! The [`Store`] works on text and knows no problem. `docs/corpus.md` describes what it writes.

mod contents;
mod drawn;
#[cfg(feature = "cli")]
mod embedded;
#[cfg(feature = "cli")]
pub(crate) mod export;
mod names;
mod record;
mod store;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{fmt, io};

pub(crate) use contents::{Contents, Damaged, Files, Kept};
pub(crate) use drawn::Drawn;
#[cfg(feature = "cli")]
pub(crate) use embedded::builtin_contents;
pub(crate) use names::{folder_name, tagged};
#[cfg(any(test, feature = "dev"))]
pub(crate) use record::Record;
pub(crate) use store::{NewCase, Store, Writer};

/// Why a whole corpus cannot be used. One bad case is [`Damaged`], and stops nothing.
#[derive(Debug)]
pub(crate) enum Error {
    Io {
        verb: &'static str,
        path: PathBuf,
        cause: io::Error,
    },
    Newer {
        path: PathBuf,
        version: u64,
    },
    UnknownFormat {
        path: PathBuf,
    },
    Unusable {
        path: PathBuf,
        cause: String,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io { verb, path, cause } => {
                write!(out, "cannot {verb} {}: {cause}", path.display())
            }
            Self::Newer { path, version } => write!(
                out,
                "{} says corpus format {version}, which is newer than format {} of this gridcheck; \
                 upgrade gridcheck to use this corpus",
                path.display(),
                contents::VERSION
            ),
            Self::UnknownFormat { path } => write!(
                out,
                "{} is damaged: it should hold the line `{}`",
                path.display(),
                contents::format_line().trim_end()
            ),
            Self::Unusable { path, cause } => {
                write!(out, "{} cannot be used: {cause}", path.display())
            }
        }
    }
}

impl std::error::Error for Error {}

impl Error {
    fn io(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io {
            verb,
            path: path.to_owned(),
            cause,
        }
    }
}
