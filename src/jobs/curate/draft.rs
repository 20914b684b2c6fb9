//! Cases on their way into a store.

use std::path::Path;

use super::note::Defect;
use super::right::Right;
use super::second_look::SecondLook;
use crate::Situations;
use crate::corpus::{NewCase, tagged};
use crate::engine::{Candidate, Counterexample, Error, Mode, Outcome, Verdict};
use crate::jobs::hunt::Solution;
use crate::runner::Start;
use crate::task::{Case, Load, Name, NamedCase, Task, Workers};
use crate::text::without_line_end;

/// How the names of a statement's largest cases begin.
pub(super) const LARGE: &str = "large";

pub(crate) struct DraftCase {
    pub case: Case,
    pub text: NewCase,
}

/// Distinct cases, each with its answer and the known faults that it catches.
pub(crate) struct Draft<'a> {
    pub task: &'a dyn Task,
    workers: Workers,
    pub entries: Vec<DraftCase>,
}

/// The names of the known faults that show on `case`.
pub(crate) fn faults_caught(task: &dyn Task, case: &Case, expected: &str) -> Vec<&'static str> {
    let faults = task.faults().iter();
    let caught = faults.filter(|fault| (fault.solve)(case).as_deref() != Ok(expected));
    caught.map(|fault| fault.name).collect()
}

impl<'a> Draft<'a> {
    pub fn new(task: &'a dyn Task) -> Result<Self, Error> {
        Ok(Self {
            task,
            workers: task.worker()?,
            entries: Vec::new(),
        })
    }

    /// Gives the case's place in `entries`. An equal case keeps its first name and reason.
    pub fn add(&mut self, named: NamedCase) -> Result<usize, Error> {
        if let Some(at) = self.place_of(&named.case) {
            return Ok(at);
        }
        let reached = &mut Situations::default();
        let answer = (self.task).reference(&mut self.workers, &named.case, reached)?;
        Ok(self.add_answered(named, &answer))
    }

    /// The same for a case that may be beyond the reference.
    pub fn add_if_answered(
        &mut self,
        named: NamedCase,
        right: &Right<'_>,
    ) -> Result<Option<usize>, Error> {
        if self.place_of(&named.case).is_some() || self.task.fixed_cases().has_case(&named.case) {
            return self.add(named).map(Some);
        }
        let Some(answer) = right.answer_alone(&named.case)? else {
            return Ok(None);
        };
        right.vouch_for(&named.case, &answer, Start::Fresh)?;
        Ok(Some(self.add_answered(named, &answer)))
    }

    pub(super) fn add_answered(&mut self, named: NamedCase, answer: &str) -> usize {
        let NamedCase { case, name, why } = named;
        if let Some(at) = self.place_of(&case) {
            return at;
        }
        let (input, catches) = (
            self.task.print(&case),
            faults_caught(self.task, &case, answer),
        );
        let text = NewCase {
            name: match name {
                Name::Plain(name) => name,
                Name::Tagged(stem) => tagged(&stem, &input),
            },
            catches: catches.into_iter().map(str::to_owned).collect(),
            input,
            answer: without_line_end(answer).to_owned(),
            why,
            answered_by: None,
        };
        self.entries.push(DraftCase { case, text });
        self.entries.len() - 1
    }

    fn place_of(&self, case: &Case) -> Option<usize> {
        let (input, mut entries) = (self.task.print(case), self.entries.iter());
        entries.position(|entry| entry.text.input == input)
    }

    /// One of the largest entries that `solution` is too slow on, if that is what was `found`. The least
    /// such case is only just too slow, which makes a poor test, and is another each time.
    pub fn plainly_too_slow(
        &self,
        solution: &Solution,
        found: &Counterexample<Case>,
    ) -> Result<Option<usize>, Error> {
        if found.verdict != Verdict::TimeLimit || Load::of(&found.input).class() == 0 {
            return Ok(None);
        }
        for (at, DraftCase { case, text }) in self.entries.iter().enumerate() {
            let run = || solution.run(&mut Default::default(), case, Mode::Confirm);
            if text.name.starts_with(LARGE)
                && (text.input == found.input || run()?.outcome == Outcome::TimeLimit)
            {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// Records that the answers come from the `trusted` file, and has the reference of `own` bear
    /// out those that it can.
    pub fn answered_by(&mut self, trusted: &Path, own: &dyn Task) -> Result<(), Error> {
        let (look, workers) = (SecondLook::new(own), &mut Workers::default());
        for DraftCase { case, text } in &mut self.entries {
            text.answered_by = Some(trusted.to_string_lossy().into_owned());
            if let Some(expected) = look.answer(workers, case, &text.answer)?
                && !own.accepts(workers, case, &expected, &text.answer)?
            {
                let texts = [text.input.clone(), expected, text.answer.clone()];
                return Err(Error::problem(Defect::Disagrees(trusted.to_owned(), texts)));
            }
        }
        Ok(())
    }
}
