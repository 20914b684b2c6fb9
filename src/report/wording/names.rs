//! What cases and a problem's own programs are called.

use std::fmt::{self, Display, Formatter};

use crate::runner::MB;
use crate::task::{Occasion, Origin, Role, Title};
use crate::text::quoted;
use crate::text::words::grouped;

impl Display for Origin {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sample(number) => write!(out, "sample {number}"),
            Self::SampleOutput(number) => write!(out, "sample output {number}"),
            Self::SampleFile(name) | Self::TestFile(name) | Self::UserFile(name) => {
                out.write_str(name)
            }
            Self::Extreme(name) => write!(out, "the extreme {name}"),
            Self::BuiltinCorpus(name) => write!(out, "{name} of the built-in corpus"),
            Self::EmptyInput => out.write_str("the empty input"),
            Self::Generated => out.write_str("a generated case"),
            Self::Generator(title) => write!(out, "a case of {title}"),
            Self::Seed(title, seed) => write!(out, "the case of {title} for the seed {seed}"),
        }
    }
}

impl Display for Title {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Program(role, file) => return write!(out, "the {role} {file}"),
            Self::Statement => "the statement",
            Self::Variations => "the variations on the fixed cases",
            Self::InputValidators => "each input validator",
            Self::Sample => "the sample",
        })
    }
}

impl Display for Role {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Reference => "reference",
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Solution => "solution",
            Self::AcceptedSubmission => "accepted submission",
            Self::InputValidator => "input validator",
            Self::OutputValidator => "output validator",
        })
    }
}

impl Display for Occasion {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(input, Some(origin)) => write!(out, "on {origin}:\n{}", quoted(input)),
            Self::Input(input, None) => write!(out, "on this input:\n{}", quoted(input)),
            Self::InputOf(answer) => write!(out, "on the input of {answer}"),
            Self::Output { input, output } => {
                let [input, output] = [input, output].map(|text| quoted(text));
                write!(out, "on this input:\n{input}\nand this output:\n{output}")
            }
            Self::Seed(seed) => write!(out, "with the seed {seed}"),
            Self::Nothing => out.write_str("when it ran"),
        }
    }
}

/// Rounded up, as a limit is on whole ones.
pub(super) fn megabytes(bytes: u64) -> String {
    format!("{} MB", grouped(bytes.div_ceil(MB).max(1)))
}
