//! Answers the cases of a pool, and tells what each answer cost.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::note::Defect;
use crate::Situations;
use crate::engine::{self, Error, Outcome};
use crate::jobs::hunt::{self, Solution};
use crate::runner::{Memo, Start};
use crate::statement::magnitude;
use crate::task::program::OwnProgram;
use crate::task::{self, Case, Role, Task};
use crate::text::regex::regex;

/// What any case gets, unless twice the problem's limit is more.
const PATIENCE: Duration = Duration::from_secs(4);
const MOST_TOKENS: usize = 200;

/// The task's reference.
pub(crate) struct Right<'a> {
    pub task: &'a dyn Task,
    /// `None` for a built-in problem, and for a package in which no submission works.
    pub(super) program: Option<(PathBuf, Solution)>,
}

#[derive(Clone)]
pub(super) struct Answered {
    pub text: String,
    pub time: Duration,
    pub situations: Vec<&'static str>,
}

/// What one token of an answer is like.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum AnswerKind {
    Nothing,
    /// Such as `Yes` or `IMPOSSIBLE`.
    Word(String),
    /// With its [`magnitude`].
    Number(i8),
    Text,
}

impl Answered {
    /// That of its first token.
    pub fn kind(&self) -> AnswerKind {
        self.kinds().next().unwrap_or(AnswerKind::Nothing)
    }

    pub fn kinds(&self) -> impl Iterator<Item = AnswerKind> {
        let is_separator = |letter: char| letter.is_whitespace() || "[],\"".contains(letter);
        let tokens = self.text.split(is_separator).filter(|it| !it.is_empty());
        tokens
            .take(MOST_TOKENS)
            .map(|token| match token.parse::<f64>() {
                Ok(number) => AnswerKind::Number(magnitude(number as i128)),
                _ if regex!("^([A-Z][A-Za-z]{1,11}|true|false|null)$").is_match(token) => {
                    AnswerKind::Word(token.to_owned())
                }
                _ => AnswerKind::Text,
            })
    }
}

#[derive(Default)]
pub(super) struct Workers {
    pub task: task::Workers,
    pub solution: hunt::Workers,
}

impl<'a> Right<'a> {
    pub fn new(task: &'a dyn Task) -> Result<Self, Error> {
        Self::of(task, task.facts().reference_file())
    }

    /// The same with another `file` in the reference's place.
    pub fn of(task: &'a dyn Task, file: Option<&Path>) -> Result<Self, Error> {
        let facts = task.facts();
        let build = |path: &Path| {
            let built = facts.own.builder.build(path, &facts.entry);
            let own = OwnProgram::new(Role::Reference, path, built, facts.own.limits)?;
            let solution = Solution::new(task, own.program, own.limits, false);
            Ok::<_, Error>((path.to_owned(), solution))
        };
        let program = file.map(build).transpose()?;
        Ok(Self { task, program })
    }

    pub fn file(&self) -> Option<&Path> {
        self.program.as_ref().map(|(path, _)| &**path)
    }

    /// For what the clock says of it on the inputs with these hashes, given `time`.
    pub(super) fn memo(&self, inputs: impl Iterator<Item = u64>, time: Duration) -> Option<Memo> {
        let (facts, (_, solution)) = (self.task.facts(), self.program.as_ref()?);
        let question = format!("{time:?} {:?}", Vec::from_iter(inputs));
        Some(facts.own.builder.memo(solution.program(), &question))
    }

    pub(super) fn patience(&self) -> Duration {
        PATIENCE.max(2 * self.task.facts().limits.cpu)
    }

    /// `None` if `case` is too much for it in `time`, or for its memory or its stack.
    pub(super) fn answer(
        &self,
        workers: &mut Workers,
        case: &Case,
        (time, start): (Duration, Start),
    ) -> Result<Option<Answered>, Error> {
        let Some((_, solution)) = &self.program else {
            let mut reached = Situations::default();
            return Ok(Some(Answered {
                text: self.task.reference(&mut workers.task, case, &mut reached)?,
                time: Duration::ZERO,
                situations: reached.drain().collect(),
            }));
        };
        let (response, time_taken) = solution.respond(&mut workers.solution, case, time, start)?;
        match response.outcome {
            Outcome::Answer(text) => Ok(Some(Answered {
                text,
                time: time_taken,
                situations: Vec::new(),
            })),
            // The task knows which crashes are a defect, and how to say so.
            Outcome::Crash(_) | Outcome::Malformed(_) if start == Start::Warm => {
                self.task.can_answer(&mut workers.task, case)?;
                Ok(None)
            }
            _ => Ok(None),
        }
    }

    /// An error unless a kept answer can rest on this run: the checked build finds nothing, and a
    /// fresh process gives the same answer as a warm one did.
    pub(super) fn vouch_for(&self, case: &Case, answer: &str, start: Start) -> Result<(), Error> {
        let (task, workers) = (self.task, &mut Workers::default());
        let Some((path, solution)) = &self.program else {
            return Ok(());
        };
        if let Some(found) = solution.undefined_behaviour(case)? {
            let defect = Defect::Undefined(path.clone(), task.print(case), found);
            return Err(Error::problem(defect));
        }
        if start == Start::Warm {
            let time = 2 * self.patience();
            let (again, _) = solution.respond(&mut workers.solution, case, time, Start::Fresh)?;
            let expected = Some(answer.to_owned());
            if let Some(found) = engine::judge(task, &mut workers.task, case, expected, again)? {
                return Err(Error::problem(Defect::Wavers(path.clone(), found.into())));
            }
        }
        Ok(())
    }

    /// Whether a judge would accept it on a test with that `answer`.
    pub(super) fn passes(&self, case: &Case, answer: &str) -> Result<bool, Error> {
        let Some((_, solution)) = &self.program else {
            return Ok(true);
        };
        let time = solution.program().allowed(&self.task.facts().limits).cpu;
        let Some(own) = self.answer(&mut Workers::default(), case, (time, Start::Fresh))? else {
            return Ok(false);
        };
        (self.task).accepts(&mut Default::default(), case, &answer.to_owned(), &own.text)
    }

    /// Its answer from a fresh process, if it can give one.
    pub fn answer_alone(&self, case: &Case) -> Result<Option<String>, Error> {
        let terms = (self.patience(), Start::Fresh);
        let answered = self.answer(&mut Workers::default(), case, terms)?;
        Ok(answered.map(|it| it.text))
    }
}
