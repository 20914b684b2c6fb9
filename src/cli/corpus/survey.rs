//! What `build` and `grade` both start with: a pool of cases, and the mutants that each catches.

use super::trusted::Problem;
use crate::cli::search_args::parse_seed;
use crate::cli::{Failure, console, progress};
use crate::jobs::curate::{Mutations, Pool, Right, Trial, try_mutants};
use crate::jobs::hunt::Large;

#[derive(clap::Args)]
pub(super) struct SurveyArgs {
    /// Generate the cases of this seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_seed)]
    pub seed: u64,
    /// Try at most this many mutants of the right solution [default: 120, or 64 if it is compiled]
    #[arg(long, value_name = "N")]
    mutants: Option<usize>,
    /// Leave out a statement's largest inputs
    #[arg(long)]
    no_large: bool,
}

impl SurveyArgs {
    /// Those of the hunts beside it.
    pub fn terms(&self) -> (u64, Large) {
        match self.no_large {
            true => (self.seed, Large::Skip),
            false => (self.seed, Large::UsualShapes),
        }
    }

    /// Prints its notes, so that they come before all else.
    pub fn pool<'a>(&self, problem: &Problem, right: &'a Right<'a>) -> Result<Pool<'a>, Failure> {
        let pool = progress::watch("answering cases", None, |progress| {
            Pool::new(right, self.seed, !self.no_large, progress)
        })?;
        for note in &pool.notes {
            let advises = note.wants_a_fast_solution() && problem.trusted.is_none();
            let advice = advises.then_some(": name a fast solution with --trusted FILE");
            console::note(&format!("{note}{}", advice.unwrap_or_default()));
        }
        Ok(pool)
    }

    pub fn trials<'a>(&self, pool: &Pool<'a>) -> Result<Vec<Trial<'a>>, Failure> {
        let mutations = Mutations::of(pool, self.mutants, self.seed);
        let total = mutations.count() + pool.right.task.faults().len();
        Ok(progress::watch(
            "trying mutants",
            Some(total as u64),
            |progress| try_mutants(pool, &mutations, progress),
        )?)
    }
}
