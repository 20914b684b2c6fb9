//! What differs from one online judge to another. `docs/judges.md` has the sources.

use super::MB;

/// One judge's ways.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Judge {
    pub name: &'static str,
    /// Whether it expects a method of `Solution`. A plain function is accepted too.
    pub(super) calls_method: bool,
    /// Whether it puts the usual imports and headers before a source.
    pub(super) supplies_imports: bool,
    /// Whether one process answers all its cases, so that a solution's state outlives a call.
    pub one_process: bool,
    /// Whether slower languages get more time.
    pub(super) extends_time: bool,
    /// The bytes that PyPy gets on top of its memory, in place of what Python gets.
    pub(super) pypy_extra_memory: u64,
    /// Python's, where it is not the interpreter's own.
    pub(super) recursion_limit: Option<u32>,
    /// The standard that C++ is tried in first.
    pub(super) cpp_standard: &'static str,
}

impl Judge {
    pub const BAEKJOON: Self = Self {
        name: "Baekjoon",
        calls_method: false,
        supplies_imports: false,
        one_process: false,
        extends_time: true,
        pypy_extra_memory: 128 * MB,
        recursion_limit: None,
        cpp_standard: "gnu++17",
    };

    pub const PROGRAMMERS: Self = Self {
        name: "Programmers",
        extends_time: false,
        ..Self::BAEKJOON
    };

    /// For a function named `solution` in a problem of the user's, whose limits may be any judge's.
    pub const LIKE_PROGRAMMERS: Self = Self {
        extends_time: true,
        ..Self::PROGRAMMERS
    };

    pub const LEETCODE: Self = Self {
        name: "LeetCode",
        calls_method: true,
        supplies_imports: true,
        one_process: true,
        recursion_limit: Some(550_000),
        cpp_standard: "gnu++2b",
        ..Self::BAEKJOON
    };
}
