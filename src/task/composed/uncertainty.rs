//! Tells a certain failure from one that rests on what nothing has checked.

use super::{Composed, is_interactors_word};
use crate::engine::{Counterexample, Error, Verdict};
use crate::runner::Start;
use crate::task::checker::Ruling;
use crate::task::{Case, Uncertainty, Workers};

impl Composed {
    pub(super) fn uncertainty_of_failure(
        &self,
        workers: &mut Workers,
        found: &Counterexample<Case>,
    ) -> Result<Option<Uncertainty>, Error> {
        let texts @ [input, actual, expected] =
            [&found.input, &found.actual, &found.expected].map(String::as_str);
        // A solution that is `flaky` may only have given several right answers.
        let has_answered = found.verdict == Verdict::WrongAnswer && !is_interactors_word(found)
            || found.verdict == Verdict::Flaky && !actual.is_empty();
        let (checker, worker) = (self.checker()?, &mut workers.checker);
        if has_answered && self.answers.is_put_to_vote(input) {
            let alone = checker.rule_alone(worker, [input, actual], Start::Warm)?;
            if alone.and_then(Ruling::objection).is_none() {
                return Ok(Some(Uncertainty::Split));
            }
        }
        if self.facts.may_break_promises && !self.answers.fixed.has_own_calls(input) {
            return Ok(Some(Uncertainty::Promises(self.answers.promises.clone())));
        }
        // A program's word is final, and it need not be asked again.
        if has_answered
            && checker.programs().is_empty()
            && let Ruling::Open(why) = checker.rule(worker, texts, Start::Warm)?
        {
            return Ok(Some(why));
        }
        self.dispute(workers, input, expected)
    }

    /// Asks other right solutions about a case that is new.
    fn dispute(
        &self,
        workers: &mut Workers,
        input: &str,
        expected: &str,
    ) -> Result<Option<Uncertainty>, Error> {
        let answers = &self.answers;
        let is_new = || answers.stored(input).is_none() && !answers.is_beyond_reference(input);
        let Some(others) = answers.second_opinions.as_ref().filter(|_| is_new()) else {
            return Ok(None);
        };
        let workers = (&mut workers.answers.others, &mut workers.checker);
        let (hunted, time) = (&answers.log.source, answers.time_limit);
        let other = others.dissenter(workers, [input, expected], hunted, time)?;
        let reference = answers.title();
        Ok(other.map(|other| Uncertainty::Disputed { reference, other }))
    }
}
