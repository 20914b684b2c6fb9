//! A problem as every command sees it: a [`Task`].
//!
//! `builtin` makes one of a built-in problem. `composed` makes one of four parts, which a reader in
//! `formats` chooses: `cases`, their `validity`, their `answers`, and the `checker` of an output.

mod answers;
pub(crate) mod builtin;
mod case;
mod cases;
mod checker;
mod composed;
mod defect;
mod facts;
mod fixed;
mod format_note;
pub(crate) mod formats;
mod hunt_log;
pub(crate) mod jury;
mod note;
mod origin;
pub(crate) mod program;
mod sources;
mod uncertainty;
mod validity;
mod workers;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use answers::{Load, Peer, Side};
pub(crate) use case::Case;
pub(crate) use checker::{SameTokens, program_of_check};
pub(crate) use defect::{Doubt, PartDefect};
pub(crate) use facts::Facts;
pub(crate) use fixed::{Fixed, StoredAnswer};
pub(crate) use format_note::{CaseDefect, FormatDefect, FormatNote};
pub(crate) use hunt_log::HuntLog;
pub(crate) use note::{Extent, Hint, Note, SpacingDifference, StraySpace};
pub(crate) use origin::{Occasion, Origin, Role, StandIn, Title};
pub(crate) use sources::Sources;
pub(crate) use uncertainty::{MissingChecker, Uncertainty};
pub(crate) use workers::Workers;

use crate::engine::exhaust::Answers;
use crate::engine::{Counterexample, Error, Finding, Oracle, Plan, Progress};
use crate::problems::Breakdown;
use crate::runner::Limits;

/// An oracle whose cases and answers have a text form, so that programs can be tried on it. It never
/// changes: a command that wants other fixed cases, and each hunt, gets a copy that shares its parts.
pub(crate) trait Task:
    Oracle<Case = Case, Answer = String, Worker = Workers> + Send + 'static
{
    fn facts(&self) -> &Facts;

    fn fixed_cases(&self) -> &Fixed;

    fn with_fixed(&self, fixed: Fixed) -> Box<dyn Task>;

    /// Whether some of its cases have nothing to judge their answers.
    fn lacks_answers(&self) -> bool {
        false
    }

    /// The copy in which those are compared with what most of `peers` say.
    fn with_peers(&self, _peers: &[Peer], _: Limits) -> Result<Box<dyn Task>, Error> {
        Ok(self.with_fixed(self.fixed_cases().clone()))
    }

    fn stand_in(&self) -> Option<StandIn> {
        self.facts().stand_in
    }

    /// The copy for one hunt. Its cases lean towards the numbers in the hunted source, and it tells
    /// `log` what it judges.
    fn for_hunt(&self, log: &Arc<HuntLog>) -> Box<dyn Task>;

    /// Case `number` of one of [`Facts::families`].
    fn generate_from(
        &self,
        workers: &mut Workers,
        family: usize,
        seed: u64,
        number: u64,
    ) -> Result<Case, Error>;

    /// Where the generated case `number` of the run with `seed` comes from.
    fn origin_of_generated(&self, seed: u64, number: u64) -> Origin;

    /// The case in a kept text, or why there is none. Costly checks are left to `objection`.
    fn parse(&self, text: &str) -> Result<Case, String>;

    /// The case in a user's file, with a note if it had to be mended.
    fn read(&self, input: &Input) -> Result<(Case, Option<Note>), Error>;

    /// Why a case that was read is not valid after all.
    fn objection(&self, _: &mut Workers, _: &Case) -> Result<Option<Note>, Error> {
        Ok(None)
    }

    /// What to say of a valid input, or why it is invalid.
    fn validate(
        &self,
        workers: &mut Workers,
        input: &Input,
        strict: bool,
    ) -> Result<Result<String, String>, Error>;

    fn solve(&self, input: &Input, solver: Option<Solver>) -> Result<String, Error>;

    /// Reads a program's whole output, or a function's result.
    fn read_answer(&self, text: &str) -> Reading;

    /// Gives the reference that much `time` for a large case, or none, and tells whether it has
    /// answered.
    fn prepare_answer(
        &self,
        _: &mut Workers,
        _: &Case,
        _time: Option<Duration>,
    ) -> Result<bool, Error> {
        Ok(true)
    }

    /// An error if the checker rejects nothing, and a note if it is only doubtful.
    fn probe_checker(&self, _: &mut Workers) -> Result<Option<Note>, Error> {
        Ok(None)
    }

    /// Why a failure may be no fault of the solution, if it may be none.
    fn uncertainty(
        &self,
        _: &mut Workers,
        _: &Counterexample<Case>,
    ) -> Result<Option<Uncertainty>, Error> {
        Ok(None)
    }

    /// What the problem can add to a counterexample.
    fn remark(&self, found: &Counterexample<Case>, was_shrunk: bool) -> Result<Remark, Error>;

    /// Checks its answers without a solution: the fast solver's, or those stored with fixed cases.
    fn check_answers(&self, plan: &Plan, progress: &Progress)
    -> Result<Finding<Case, Note>, Error>;

    fn extras(&self) -> Option<&dyn Extras> {
        None
    }
}

/// What only a built-in problem has.
pub(crate) trait Extras {
    fn faults(&self) -> &[KnownFault];

    /// The samples, the extremes and the smallest counterexample to each known fault.
    fn standard_cases(&self, seed: u64, progress: &Progress) -> Result<Vec<NamedCase>, Error>;

    /// How the fast solver fails on `case`, if it does. `shrink` shrinks that.
    fn disagreement(
        &self,
        case: &Case,
        shrink: Option<&Progress>,
    ) -> Result<Option<Counterexample<Case>>, Error>;

    /// The check of every case in the plan's shard of a stated space.
    fn exhaustive(&self, plan: &Plan) -> ExhaustiveRun<'_>;

    /// Tells why an input has its answer: as text and, if asked, as a page.
    fn explain(&self, input: &Input, wants_page: bool) -> Result<(String, Option<String>), String>;
}

impl dyn Task {
    /// How many cases there are, if they run out.
    pub fn case_count(&self) -> Option<u64> {
        let has_generator = !self.facts().families.is_empty();
        (!has_generator).then_some(self.fixed().len() as u64)
    }

    /// `plan`, ending where the cases do.
    pub fn fit(&self, plan: &Plan) -> Plan {
        Plan {
            cases: plan.cases.into_iter().chain(self.case_count()).min(),
            ..plan.clone()
        }
    }

    /// Where case `index` of the run with `seed` comes from.
    pub fn origin(&self, seed: u64, index: u64) -> Origin {
        match index.checked_sub(self.fixed().len() as u64) {
            Some(number) => self.origin_of_generated(seed, number),
            None => self.fixed_cases().origin(index as usize).clone(),
        }
    }

    pub fn faults(&self) -> &[KnownFault] {
        self.extras().map_or(&[], Extras::faults)
    }
}

/// Each purpose needs what those before it need. Nothing more is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    Describe,
    Validate,
    Solve,
    Generate,
    Judge,
    Curate,
}

impl Purpose {
    /// Whether it takes an answer that stands by itself, as a dialogue has none.
    fn keeps_answers(self) -> bool {
        matches!(self, Self::Solve | Self::Curate)
    }
}

/// The bytes of one input of the user's.
pub(crate) struct Input {
    /// The path, or `standard input`.
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Solver {
    /// The optimized solver
    Fast,
    /// The reference, which reads like the statement
    Naive,
}

/// What a solution's text amounts to.
pub(crate) enum Reading {
    Answer(String),
    /// An answer after other output, to which a judge would object.
    AfterOtherOutput(String),
    /// Not an answer, with the part of the text to show in its place.
    Malformed(String),
}

#[derive(Default)]
pub(crate) struct Remark {
    /// Why the expected answer is right. Safe to print.
    pub explanation: String,
    /// A long input in a few words.
    pub outline: Option<Note>,
    pub notes: Vec<Note>,
    /// How many tokens of the two answers count as the same, if some of those are written differently.
    pub agreeing_tokens: Option<usize>,
    pub basis: Basis,
}

/// What an answer was held against.
#[derive(Clone, Default)]
pub(crate) enum Basis {
    #[default]
    Expected,
    /// Nothing but the checker.
    Alone,
    Split(Vec<Side>),
}

type Solve = Box<dyn Fn(&Case) -> Result<String, Breakdown> + Send + Sync>;

pub(crate) struct KnownFault {
    pub name: &'static str,
    pub about: &'static str,
    pub solve: Solve,
}

/// A case on its way into a corpus.
pub(crate) struct NamedCase {
    pub case: Case,
    pub name: Name,
    pub why: String,
}

pub(crate) enum Name {
    /// The name says which case it is, as `sample-1` does.
    Plain(String),
    /// Other cases may come by the same name, so it gets a tag.
    Tagged(String),
}

type CheckAll<'a> = Box<dyn FnOnce(&Progress) -> Result<(Finding<Case>, Answers), Error> + 'a>;

pub(crate) struct ExhaustiveRun<'a> {
    /// Exactly which cases the whole run has, and how many.
    pub covers: String,
    pub count: u64,
    /// How many of them are this shard's.
    pub share: u64,
    pub run: CheckAll<'a>,
}

/// What flags put in place of a problem's own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Replacements {
    pub reference: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    /// With `{seed}` for the seed.
    pub generator_arguments: Option<Vec<String>>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// In megabytes.
    pub output_limit: Option<u64>,
    /// The functions to call, where a file has several.
    pub functions: Vec<String>,
}

impl Replacements {
    fn programs(&self) -> impl Iterator<Item = &PathBuf> {
        let all = [
            &self.reference,
            &self.generator,
            &self.validator,
            &self.checker,
            &self.interactor,
        ];
        all.into_iter().flatten()
    }
}
