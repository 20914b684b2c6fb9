//! The flags that bear on a problem's own parts.

use std::path::{Path, PathBuf};

use super::replay_command::ReplayCommand;
use super::toolchain_args::ToolchainArgs;
use crate::runner::{Builder, MOST_OUTPUT_MEGABYTES};
use crate::task::{Facts, Replacements, SameTokens};

/// The flags of every command that runs programs.
#[derive(clap::Args, Clone, Default)]
pub(super) struct PartArgs {
    /// The solution that gives the right answers, in place of the problem's own
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// The program that prints a case for a seed, in place of the problem's own
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// The generator's arguments, split as a shell would [default: {seed}]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = parse_words)]
    generator_args: Option<String>,
    /// The program that exits with 0 on a valid input. It filters a statement's cases
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// The program, or the Python function `check`, that judges an answer, in place of the problem's own
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// The program, or the Python function `interact`, that talks to a solution. A case is its hidden input
    #[arg(long, value_name = "FILE")]
    interactor: Option<PathBuf>,
    /// With a folder or a statement, how much any program may print [default: 64]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=MOST_OUTPUT_MEGABYTES))]
    output_limit: Option<u64>,
    /// With a folder or a statement, let real numbers be off by this much, absolutely or relatively
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance)]
    tolerance: Option<f64>,
    /// With a folder or a statement, count all spacing but that at the end of a line
    #[arg(long)]
    strict_spacing: bool,
    /// With a folder or a statement, take upper and lower case as the same
    #[arg(long)]
    ignore_case: bool,
    /// Take a function's result as a list in any order
    #[arg(long)]
    any_order: bool,
    /// The function to call, in a file that has several. It may be given many times
    #[arg(long = "function", value_name = "NAME")]
    functions: Vec<String>,
    #[command(flatten)]
    pub toolchains: ToolchainArgs,
}

impl PartArgs {
    /// What builds the solutions of a problem.
    pub fn builder_for(&self, facts: &Facts) -> Builder {
        Builder {
            sandbox: facts.own.builder.sandbox.for_problem(false),
            last_build: facts.own.builder.last_build.clone(),
            additions: facts.own.builder.additions.clone(),
            ..self.toolchains.builder().or_judge(facts.own.builder.judge)
        }
    }

    pub fn with_reference(&self, file: &Path) -> Self {
        Self {
            reference: Some(file.to_owned()),
            ..self.clone()
        }
    }

    pub fn comparison(&self) -> SameTokens {
        SameTokens {
            tolerance: self.tolerance,
            strict_spacing: self.strict_spacing,
            ignore_case: self.ignore_case,
            in_any_order: self.any_order,
        }
    }

    pub fn named(&self) -> Replacements {
        Replacements {
            reference: self.reference.clone(),
            generator: self.generator.clone(),
            generator_arguments: self.generator_args.as_deref().and_then(shlex::split),
            validator: self.validator.clone(),
            checker: self.checker.clone(),
            interactor: self.interactor.clone(),
            output_limit: self.output_limit,
            functions: self.functions.clone(),
        }
    }

    pub fn add_to(&self, command: &mut ReplayCommand) {
        command.paths("reference", &self.reference);
        command.paths("generator", &self.generator);
        command.paths("validator", &self.validator);
        command.paths("checker", &self.checker);
        command.paths("interactor", &self.interactor);
        command.joined("generator-args", &self.generator_args);
        command.values("tolerance", self.tolerance.map(|it| format!("{it:e}")));
        command.joined("output-limit", self.output_limit);
        command.switch("strict-spacing", self.strict_spacing);
        command.switch("ignore-case", self.ignore_case);
        command.switch("any-order", self.any_order);
        command.joined("function", &self.functions);
        self.toolchains.add_to(command);
    }
}

fn parse_words(text: &str) -> Result<String, &'static str> {
    shlex::split(text)
        .map(|_| text.to_owned())
        .ok_or("a quote is not closed")
}

fn parse_tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text
        .parse()
        .ok()
        .filter(|error: &f64| error.is_finite() && *error >= 0.0);
    tolerance.ok_or_else(|| "expected a number that is not negative, such as 1e-6".to_owned())
}
