//! What a job has to say beside its verdict. `report` words it.

use std::time::Duration;

use crate::engine::{self, Defect, Error, Misfit, Verdict};
use crate::runner::{self, BuildFailure, End, Limits, Run};
use crate::task::jury::Grade;
use crate::task::{self, Occasion, Title, Uncertainty};

#[derive(Clone, Debug)]
pub(crate) enum Note {
    Task(task::Note),
    /// Why a solution could not be judged.
    NotBuilt(BuildFailure),
    Misfit(Misfit, String),
    Error(Error),
    /// A failure that is not certain, with the verdict that it would have.
    Uncertain(Verdict, Uncertainty),
    Missing(Missing),
    Habit(Habit),
    LeftOut(Gap),
    CloseToLimit {
        time: Duration,
        limit: Duration,
    },
    GaveUpWarmRuns,
    /// A large case broke this limit, or else failed in another way, and then passed.
    LargeNotRepeated(Option<Verdict>),
    /// The call of this number failed in one process with the earlier ones, and not again.
    CallNotRepeated(usize, Verdict),
    SlowestLarge {
        cases: u64,
        /// The time is that of the case in the outline, and the memory the most of any.
        cost: Cost,
        allowed: Limits,
        outline: String,
    },
    /// Where there are no shapes to search among.
    SlowestTried(Cost, Limits),
    SlowestSaved(String),
    Cause(Cause),
    Verified(Verified),
    Package(PackageNote),
    Class(ClassNote),
}

impl From<task::Note> for Note {
    fn from(note: task::Note) -> Self {
        Self::Task(note)
    }
}

impl From<engine::Note> for Note {
    fn from(note: engine::Note) -> Self {
        Self::Task(note.into())
    }
}

/// What a student's files, or those of a class, leave to say.
#[derive(Clone, Debug)]
pub(crate) enum ClassNote {
    Refused(String, Obstacle),
    /// With the files that there are.
    NoSource(Vec<String>),
    Several(Vec<String>),
    /// The file that was judged, and the others that may have been meant.
    Guessed(String, Vec<String>),
    /// The file that was judged, and the name that was asked for.
    InPlaceOf(String, String),
    NamesClassmate,
    Modules(Vec<String>),
    LeftOut(Vec<String>),
}

/// Why a file or an archive is not read.
#[derive(Clone, Debug)]
pub(crate) enum Obstacle {
    Unreadable(String),
    Leaves,
    Link,
    /// With the most bytes.
    TooLarge(u64),
    TooMany(u64),
    TooDeep,
    DiskFull,
}

/// Something in a solution's source or its runs that changes no verdict.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Habit {
    Runner(runner::Note),
    PrintsBeforeAnswer,
    PrintsAfterAnswer,
    FunctionPrints,
}

/// What a pass would take.
#[derive(Clone, Debug)]
pub(crate) enum Missing {
    Reference,
    /// It says what most other solutions say.
    MoreThanAgreement,
    /// The checker cannot judge some output alone.
    AnswerForChecker,
    /// The reference has answered no generated case in time.
    QuickerReference,
    /// The solution is the reference itself.
    OtherReference,
    /// One of a package's is a broken link.
    Test,
    /// An integer wraps on a case that no reference has answered.
    AnswerToOverflow,
    /// It is too slow under CPython and not under PyPy, and the user has named neither.
    Interpreter,
    /// A case took more bytes than a limit that is too low to be measured as the judge does.
    MemoryMargin {
        used: u64,
        limit: u64,
    },
    /// A case took longer than the limit, but by less than machines differ.
    TimeMargin {
        time: Duration,
        limit: Duration,
    },
}

/// Work that a hunt did not do.
#[derive(Clone, Debug)]
pub(crate) enum Gap {
    /// The plan ends before a sample, a test or a kept case.
    FixedCases {
        ran: u64,
        all: u64,
    },
    /// The checked build gave no verdict on some cases of the search.
    CheckedBuild,
    /// A limit that blames nobody ended the calls of one process.
    Calls {
        judge: &'static str,
        end: End,
        answered: usize,
        all: usize,
    },
    /// So many calls of one process were too large or too late, or came after a dismissed failure.
    CallsNotMade(u64),
    LargeCases(Excuse),
    NoLargeCaseJudged,
    /// So many large cases are smaller than they might be.
    LargeReduced(u64),
    /// So many were refused by the validator.
    LargeRefused(u64),
    /// The checked build was too slow for so many.
    LargeUnchecked(u64),
    /// The checker failed on one, so no more answers were compared.
    LargeAnswers(Defect),
    /// One broke this output limit, which may be right.
    LargeOutput(u64),
    /// The problem's own programs did not bear out a failure with this verdict.
    LargeCase(Defect, Verdict),
}

/// Why no large case was tried.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Excuse {
    NotWanted,
    ResultHasNoLength,
}

/// What lies behind a counterexample.
#[derive(Clone, Debug)]
pub(crate) enum Cause {
    KnownFault {
        name: &'static str,
        about: &'static str,
    },
    /// Only the checked build fails.
    RightByLuck,
    HashOrder {
        verdict: Verdict,
        failing_seed: u32,
        passing_seed: u32,
    },
    NeedsCrLf,
    NeedsNoLastLineEnd,
    EarlierCalls {
        calls: usize,
        judge: &'static str,
    },
    /// The least size at which its shape fails, and the greatest that was seen to pass.
    Size {
        name: String,
        fails: u128,
        passes: u128,
    },
    ReferenceMayOverflow,
    Growth(GrowthTable),
    MachinesDiffer,
}

/// What a run used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    pub time: Duration,
    pub memory: u64,
}

impl Cost {
    pub fn of(run: &Run) -> Self {
        Self {
            time: run.cpu,
            memory: run.memory,
        }
    }
}

/// The name and the value of each size of an input.
pub(crate) type Sizes = Vec<(String, String)>;

#[derive(Clone, Debug)]
pub(crate) struct Measured {
    pub size: f64,
    pub sizes: Sizes,
    pub cost: Cost,
    pub was_stopped: bool,
}

/// The runs on lesser inputs, up to the `full` one that broke a limit.
#[derive(Clone, Debug)]
pub(crate) struct GrowthTable {
    pub rows: Vec<Measured>,
    pub full: Sizes,
    pub exponent: Option<f64>,
    pub verdict: Verdict,
    pub allowed: Limits,
}

/// How a run ended, where its error output does not tell.
pub(crate) enum Ending {
    NoReturn,
    Crash(End, Option<runner::Refusal>),
    WentOnAfter(runner::Refusal),
    Limit {
        end: End,
        language: &'static str,
        allowed: Limits,
        source: runner::Source,
    },
}

/// What `verify` found of the solutions that come with a problem.
#[derive(Clone, Debug)]
pub(crate) enum Verified {
    /// A right solution, with the name of the reference's file.
    Agrees(Title, String),
    Disagrees(Title, String),
    Undecided(Title),
    OnlyReference(String),
    /// What a reference's hunt says of the large cases.
    OnLarge(Title, Vec<Note>),
    /// A reference that gets this on a large case, as a brute force may.
    OnlySmall(Title, Verdict),
    Fails {
        solution: Title,
        verdict: Verdict,
        occasion: Occasion,
        error_output: String,
    },
    Validity {
        has_validator: bool,
    },
    /// A wrong solution, with the number of the case, unless that is a large one.
    Caught(Title, Verdict, Option<u64>),
    NotCaught(Title, u64),
    NotJudged(Title, Vec<Note>),
}

/// What `verify` found of a contest package.
#[derive(Clone, Debug)]
pub(crate) enum PackageNote {
    /// A submission by its name.
    Submission(String, OnTests, Option<OnNewCases>),
    /// The time limit that the accepted submissions set.
    TimeLimit(Duration),
    /// A hunt has that verdict under that limit, which not all submissions could set as on a judge.
    UncertainTimeLimit(Verdict, Duration),
    NoneAccepted,
    /// Of so many submissions, out of so many.
    Unchecked(Unchecked, u64, u64),
    TestsAltered,
    OnlyOnePasses,
}

/// What keeps the tests from deciding on a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unchecked {
    Run,
    PyPy,
    Answers,
    Grader,
    Score,
    Message,
}

/// A submission's slowest test is too near the time limit.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Margin {
    TooSlow {
        time: Duration,
        most: Duration,
        limit: Duration,
    },
    TooFast {
        time: Duration,
        least: Duration,
        limit: Duration,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum OnTests {
    /// With the reason, unless that is its language.
    NotRun(Option<BuildFailure>),
    NotBuilt(BuildFailure),
    NoAnswers,
    AsExpected(Score),
    /// It is accepted, and the package lets it fail some tests.
    Partial(Score),
    Forbidden(FailedTest),
    GetsThrough(Score),
    /// It is to be too slow, and took at most that time of that limit.
    FastEnough(Score, Duration, Duration),
    Lacks(Score, Vec<Grade>),
    LacksMessage(Score, String),
    MissesMargin(Score, Margin),
    /// The same where the margin is only advice.
    Close(Score, Margin),
}

#[derive(Clone, Debug)]
pub(crate) struct Score {
    pub tests: u64,
    pub failure: Option<FailedTest>,
    /// Whether it hung so often that the other tests were left out.
    pub is_cut_short: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct FailedTest {
    pub name: String,
    pub verdict: Verdict,
    pub time_limit: Duration,
}

/// The hunt of a submission that passes the tests.
#[derive(Clone, Debug)]
pub(crate) struct OnNewCases {
    pub verdict: Verdict,
    pub cases: u64,
    pub is_accepted: bool,
    /// `None` if the submission is that itself.
    pub reference: Option<String>,
    /// Why it could not be judged.
    pub notes: Vec<Note>,
}
