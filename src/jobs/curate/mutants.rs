//! Chooses the mutants of the right solution, and builds them.

use std::collections::HashMap;
use std::hash::Hash;

use itertools::Itertools;

use super::right::Right;
use crate::Choices;
use crate::engine::Error;
use crate::jobs::hunt::Solution;
use crate::runner::{BuildError, Entry, Original};
use crate::scan::mutations::{Mutation, mutations};
use crate::task::Task;

/// How many there are by default, of a script and of a source that must be compiled.
pub(super) const OF_A_SCRIPT: usize = 120;
const OF_A_COMPILED_SOURCE: usize = 64;

pub(crate) struct Mutant {
    pub line: usize,
    /// That line before and after.
    pub change: [String; 2],
    pub(super) solution: Box<Solution>,
}

/// The changes that are to be tried.
#[derive(Default)]
pub(crate) struct Mutations {
    original: Option<Original>,
    pub(super) chosen: Vec<Mutation>,
}

impl Mutations {
    /// At most `most`. Each kind and each line gets its turn before any gets another.
    pub fn of(right: &Right<'_>, most: Option<usize>, seed: u64) -> Self {
        let (facts, file) = (right.task.facts(), right.file());
        let Some(original) = file.and_then(|it| Original::read(&facts.own.builder, it).ok()) else {
            return Self::default();
        };
        let is_program = facts.entry == Entry::Program;
        let mut all = mutations(original.text(), original.syntax(), is_program);
        let choices = &mut Choices::seeded(seed, 0);
        for at in 1..all.len() {
            all.swap(at, choices.int(0..=at));
        }
        let (mut of_line, mut of_kind) = (HashMap::new(), HashMap::new());
        let mut all = Vec::from_iter(
            all.into_iter()
                .map(|it| (turn(&mut of_line, (it.kind, it.line)), it)),
        );
        all.sort_by_key(|(turn, _)| *turn);
        let all = all
            .into_iter()
            .map(|(first, it)| ((first, turn(&mut of_kind, it.kind)), it));
        let usual = match original.is_script() {
            true => OF_A_SCRIPT,
            false => OF_A_COMPILED_SOURCE,
        };
        let in_turn = all.sorted_by_key(|(turns, _)| *turns).map(|(_, it)| it);
        Self {
            chosen: in_turn.take(most.unwrap_or(usual)).collect(),
            original: Some(original),
        }
    }

    pub fn count(&self) -> usize {
        self.chosen.len()
    }

    pub(super) fn are_scripts(&self) -> bool {
        self.original.as_ref().is_some_and(Original::is_script)
    }

    /// `None` if it does not build.
    pub(super) fn build(
        &self,
        task: &dyn Task,
        mutation: &Mutation,
    ) -> Result<Option<Mutant>, Error> {
        let (original, facts) = (self.original.as_ref(), task.facts());
        let original = original.expect("only an original has mutations");
        match original.build_variant(mutation.apply(original.text()), &facts.entry) {
            Ok(program) => Ok(Some(Mutant {
                line: mutation.line,
                change: mutation.lines(original.text()),
                solution: Solution::new(task, program, facts.limits, false).into(),
            })),
            Err(BuildError::Failed(_)) => Ok(None),
            Err(BuildError::Cancelled) => Err(Error::Interrupted),
            Err(error) => Err(Error::Harness(format!("cannot build a mutant: {error}"))),
        }
    }
}

/// How many have come before with the same `key`.
fn turn<K: Eq + Hash>(counts: &mut HashMap<K, usize>, key: K) -> usize {
    *counts
        .entry(key)
        .and_modify(|count| *count += 1)
        .or_default()
}
