//! What an export has to say. `report` words it.

use std::path::PathBuf;
use std::time::Duration;

use crate::engine::Verdict;
use crate::runner::BuildFailure;
use crate::task::MissingChecker;

/// Why a problem cannot become a package.
#[derive(Debug)]
pub(crate) enum Refusal {
    BuiltIn,
    IsPackage,
    Function,
    NoStatement,
    NoValidator,
    NoChecker(MissingChecker),
    UnreadSubtasks(Vec<String>),
    /// A validator or a checker that no script is known to build.
    Language(PathBuf, &'static str),
    EmptySubtask(String),
    OnlySamples,
    /// With what the package's own validators say of that test.
    InvalidTest(String, String),
    /// With what became of each solution.
    NoneAccepted(Vec<(String, Failure)>, Vec<Caveat>),
    TrustedFails(PathBuf, Failure),
}

/// The first test that a solution fails.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub test: String,
    pub verdict: Verdict,
}

#[derive(Debug)]
pub(crate) enum Caveat {
    /// What no validator checks.
    Promises(Vec<String>),
    GuessedTime(Duration),
    /// The statement speaks of subtasks, but it is not read.
    SubtasksUnknown,
    NoPoints(String),
    /// So many cases are in no subtask.
    BeyondSubtasks(u64),
    ExactSpacing,
    NoSample,
    NotAFile(PathBuf),
    NotBuilt(PathBuf, BuildFailure),
    /// A solution that is known to be wrong.
    GetsThrough(PathBuf),
    /// It ran under CPython, where the format has PyPy.
    NeedsPyPy(PathBuf),
    ReferenceFails(PathBuf, Failure),
    FolderName(String),
    /// Files that the folder has beyond the export.
    Leftovers(Vec<PathBuf>),
}

impl Caveat {
    pub fn leaves_out_a_solution(&self) -> bool {
        matches!(
            self,
            Self::NotBuilt(..) | Self::GetsThrough(_) | Self::NeedsPyPy(_)
        )
    }
}
