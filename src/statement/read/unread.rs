//! Why a statement cannot be used.

use std::fmt;

use itertools::Itertools;

use crate::statement::line::Line;
use crate::text::shortened;

/// Before a constraint, this leaves it out on purpose.
pub(super) const SKIP: &str = "skip:";
/// Before a line of a draft, this says that it is still to be mended.
pub(super) const TODO: &str = "TODO:";
/// A line that begins with this is not read.
pub(super) const COMMENT: &str = "//";
/// Opens the comments that a draft has made of prose.
pub(super) const PROSE_MARK: &str = "// The statement's own words:";
/// In a line of the picture or of the constraints.
pub(super) const MOST_TOKENS: usize = 250;

/// A picture and constraints that take the place of prose.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Fitted {
    pub picture: Vec<Line>,
    pub constraints: Vec<Line>,
}

/// One reason why a statement cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Unread {
    Whole(String),
    Line(Line, String),
    /// One that the user may skip, and what is wrong with it if that is known.
    Constraint(Line, Option<String>),
    /// A line of a picture that may be wrong.
    Unsure(Line, String),
    /// With the line that it breaks, or the first of the picture that it does not fit.
    Sample(Option<Line>, String),
    /// A constraint is, and `example` is of its form.
    Missing {
        why: String,
        example: String,
    },
}

impl Unread {
    pub fn whole(why: impl Into<String>) -> Self {
        Self::Whole(why.into())
    }

    pub fn at(line: &Line, why: impl Into<String>) -> Self {
        Self::Line(line.clone(), why.into())
    }

    pub fn constraint(line: &Line, why: impl Into<String>) -> Self {
        Self::Constraint(line.clone(), Some(why.into()))
    }

    pub fn too_long(line: &Line) -> Self {
        let why = format!("it has more than {MOST_TOKENS} words and signs: split it");
        Self::at(line, why)
    }

    pub fn line(&self) -> Option<&Line> {
        match self {
            Self::Whole(_) | Self::Missing { .. } => None,
            Self::Sample(line, _) => line.as_ref(),
            Self::Line(line, _) | Self::Constraint(line, _) | Self::Unsure(line, _) => Some(line),
        }
    }

    pub fn line_number(&self) -> Option<usize> {
        self.line().map(|line| line.number)
    }

    /// For a comment above its line in a draft.
    pub fn advice(&self) -> &str {
        let why = match self {
            Self::Constraint(_, None) => {
                "this was not understood: write it in the notation, or put `skip:` before it"
            }
            Self::Whole(why)
            | Self::Line(_, why)
            | Self::Constraint(_, Some(why))
            | Self::Unsure(_, why)
            | Self::Sample(_, why)
            | Self::Missing { why, .. } => why,
        };
        why.lines().next().unwrap_or_default()
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, why) = match self {
            Self::Whole(why) | Self::Sample(_, why) => return out.write_str(why),
            Self::Missing { why, example } => {
                return write!(
                    out,
                    "{why}. Under a line `Constraints`, add one such as `{example}`"
                );
            }
            Self::Unsure(line, why) => {
                return write!(
                    out,
                    "line {} was read as `{}`, but {why}",
                    line.number, line.text
                );
            }
            Self::Line(line, why) => (line, Some(why)),
            Self::Constraint(line, why) => (line, why.as_ref()),
        };
        let text = shortened(&line.text, 300);
        write!(out, "line {} was not understood:\n    {text}", line.number)?;
        why.map_or(Ok(()), |why| write!(out, "\n  {why}"))
    }
}

/// Why a statement cannot be used, to follow "cannot read FILE: ".
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unreadable {
    pub(super) reasons: Vec<Unread>,
    /// What would have taken the place of its prose.
    pub(super) fitted: Option<Fitted>,
    /// The statement with the lines to mend marked.
    pub draft: Option<String>,
}

impl Unreadable {
    pub(super) fn is_of_a_sample(&self) -> bool {
        self.reasons
            .iter()
            .any(|it| matches!(it, Unread::Sample(..)))
    }
}

impl From<Vec<Unread>> for Unreadable {
    fn from(reasons: Vec<Unread>) -> Self {
        Self {
            reasons,
            fitted: None,
            draft: None,
        }
    }
}

impl From<Unread> for Unreadable {
    fn from(unread: Unread) -> Self {
        vec![unread].into()
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.reasons.iter().format("\n"))?;
        if self
            .reasons
            .iter()
            .any(|it| matches!(it, Unread::Constraint(..)))
        {
            write!(
                out,
                "\nRewrite such a line with the picture's names, as in `1 <= A_i <= N`, `A_i are distinct` or \
                 `S consists of a, b and c`. Or put `{SKIP}` before it: then cases may break it, unless a \
                 program given with --validator refuses those"
            )?;
        }
        Ok(())
    }
}
