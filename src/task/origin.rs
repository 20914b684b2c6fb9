//! Where a case or an answer comes from, and which program is meant. `report` words these.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A statement's sample and its output, counted from 1.
    Sample(usize),
    SampleOutput(usize),
    /// Files of the problem itself.
    SampleFile(String),
    TestFile(String),
    Extreme(String),
    BuiltinCorpus(String),
    /// The one case of a problem that has no input.
    EmptyInput,
    /// A file that the user gave or kept.
    UserFile(String),
    /// A built-in problem's generator.
    Generated,
    /// A generator that no seed of its own would give the case again.
    Generator(Title),
    /// A generator, with the seed that it got.
    Seed(Title, String),
}

impl Origin {
    pub fn is_sample(&self) -> bool {
        matches!(self, Self::Sample(_) | Self::SampleFile(_))
    }

    /// Whether the problem's author wrote the case.
    pub fn is_own(&self) -> bool {
        self.is_sample() || matches!(self, Self::TestFile(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
    Solution,
    AcceptedSubmission,
    InputValidator,
    OutputValidator,
}

/// One of a problem's own programs, or what stands in for it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Title {
    /// With the name of its file.
    Program(Role, String),
    Statement,
    Variations,
    InputValidators,
    /// A stored answer, where there is no reference.
    Sample,
}

/// What judges the answers to new cases where there is no reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StandIn {
    Checker,
    Interactor,
    /// The other solutions, whose word is not final.
    Peers,
}

/// What one of a problem's own programs was given.
#[derive(Clone, Debug)]
pub(crate) enum Occasion {
    /// With its origin, if it is a fixed case.
    Input(String, Option<Origin>),
    /// The input that belongs to this answer.
    InputOf(Origin),
    Output {
        input: String,
        output: String,
    },
    Seed(String),
    Nothing,
}
