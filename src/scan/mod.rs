//! Reads a solution's source just well enough to adapt our copy of it, without a compiler.
//!
//! Any text may come, so nothing here fails, and no edit moves a line: messages keep their numbers.

pub(crate) mod c_layout;
mod code;
mod declarations;
pub(crate) mod file_paths;
pub(crate) mod mutations;
pub(crate) mod range_ends;
mod unused;

pub(crate) use crate::text::regex::pattern;
pub(crate) use code::{Code, Syntax, blank, included_headers};
pub(crate) use declarations::{Declared, functions_in};
