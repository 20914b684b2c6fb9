//! Sequences of operations: a case is a list of steps, with a result for each.

use std::any::Any;
use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::case::{Value, shared, typed};
use super::fuzz::{self, Mutator};
use super::invariants::{Inspection, Invariants, OfModel, OfReal};
use super::settings::{Settings, setters};
use super::streak::{Halt, Turn};
use super::subject::{Form, Subject};
use super::trial::{Holds, Judgement, Role, Trial, must_equal, must_hold};
use super::{Failure, Summary, result, run};
use crate::Choices;
use crate::choices::Bounds;
use crate::corpus::folder_name;
use crate::engine::catch;
use crate::text::one_line;

/// Runs sequences of steps on a real structure beside a model, and compares each step's result.
///
/// `new_model` makes the model, which is right however slow. `generate` makes the next step; it
/// sees the model as the earlier steps left it, so it can keep to the steps that are valid there.
/// `apply` does a step on the model. A sequence ends at the first step that differs, and a
/// failure lists the shrunk steps.
///
/// ```
/// use std::collections::BinaryHeap;
///
/// #[derive(Clone, Debug)]
/// enum Step { Push(u8), Pop }
///
/// gridcheck::steps(
///     "heap",
///     Vec::new,
///     |c, _model| if c.chance(1, 3) { Step::Pop } else { Step::Push(c.number(0..=99)) },
///     |sorted, step| match *step {
///         Step::Push(item) => { sorted.push(item); sorted.sort(); None }
///         Step::Pop => sorted.pop(),
///     },
/// )
/// .assert(BinaryHeap::new, |heap, step| match *step {
///     Step::Push(item) => { heap.push(item); None }
///     Step::Pop => heap.pop(),
/// });
/// ```
#[track_caller]
pub fn steps<'a, M, S, R, I>(
    name: impl Into<String>,
    new_model: impl Fn() -> M + Send + Sync + 'a,
    generate: impl Fn(&mut Choices<'_>, &M) -> S + Sync + 'a,
    apply: impl Fn(&mut M, &S) -> R + Send + Sync + 'a,
) -> Steps<'a, S, R, I, I>
where
    S: Clone + Debug + 'static,
    R: PartialEq + Debug,
    I: OfModel<M>,
{
    let for_sequence = Arc::new((new_model, apply));
    let for_model = Arc::clone(&for_sequence);
    let sequence = move |choices: &mut Choices<'_>, lengths| {
        let (new_model, apply) = &*for_sequence;
        let (mut model, mut is_sound) = (new_model(), true);
        // A model that panics ends the sequence, and panics again as the reference, where that is shrunk.
        let steps = choices.list(lengths, |choices| {
            let step = is_sound.then(|| generate(choices, &model))?;
            is_sound = catch(|| apply(&mut model, &step)).is_ok();
            Some(step)
        });
        steps.into_iter().flatten().collect()
    };
    let run_model = move |steps: &[S], after_step: AfterStep<'_, R, I::Model>| {
        let (new_model, apply) = &*for_model;
        let mut model = new_model();
        for step in steps {
            after_step(apply(&mut model, step), I::view(&model))?;
        }
        Ok(I::take(model))
    };
    Steps {
        lengths: 1..=50,
        sequence: Box::new(sequence),
        run_model: Box::new(run_model),
        inspection: I::default(),
        settings: Settings::new(name.into(), folder_name),
        inferred: PhantomData,
    }
}

type Sequence<'a, S> = Box<dyn Fn(&mut Choices<'_>, RangeInclusive<usize>) -> Vec<S> + Sync + 'a>;
/// Gets a step's result and the model after it. An error ends the sequence.
type AfterStep<'s, R, M> = &'s mut dyn FnMut(R, &M) -> Judgement;
type RunModel<'a, S, R, M> = Box<dyn Fn(&[S], AfterStep<'_, R, M>) -> Judgement<M> + Sync + 'a>;

/// A check of sequences of steps `S` with results `R`, made by [`steps()`]. It searches, shrinks
/// and keeps cases as a [`Comparison`](crate::Comparison) does.
///
/// The last two parameters are inferred. `I` is [`Invariants`] if there are any.
// `steps` gives `J` the type of `I`, and `assert` asks for a `J` of `()`. That makes `I` default to
// `()`, unless `invariant` has parted the two, so only a check with invariants names its model's type.
#[must_use = "a check does nothing until `assert` or `run` is called"]
pub struct Steps<'a, S, R, I: Inspection = (), J = ()> {
    lengths: RangeInclusive<usize>,
    sequence: Sequence<'a, S>,
    run_model: RunModel<'a, S, R, I::Model>,
    inspection: I,
    settings: Settings,
    inferred: PhantomData<fn() -> J>,
}

impl<'a, S, R, M, T, J> Steps<'a, S, R, Invariants<'a, M, T>, J> {
    /// Asserts `holds` of the model and the real structure after each step. It returns what a
    /// [`property`](crate::property) does. Name the real structure's type if you call its methods.
    ///
    /// ```
    /// use std::collections::BinaryHeap;
    ///
    /// gridcheck::steps("heap", Vec::new, |c, _| c.number(0..=99_u8), |all, &item| all.push(item))
    ///     .invariant(|all, heap: &BinaryHeap<u8>| all.iter().max() == heap.peek())
    ///     .finally(|mut all, heap| {
    ///         all.sort();
    ///         assert_eq!(all, heap.into_sorted_vec());
    ///     })
    ///     .assert(BinaryHeap::new, |heap, &item| heap.push(item));
    /// ```
    pub fn invariant<H: Holds>(
        mut self,
        holds: impl Fn(&M, &T) -> H + Sync + 'a,
    ) -> Steps<'a, S, R, Invariants<'a, M, T>> {
        let judge = move |model: &M, real: &T| must_hold("the invariant", &holds(model, real));
        self.inspection.after_each_step.push(Box::new(judge));
        self.inferred()
    }

    /// Asserts `holds` once, after the last step. It gets both structures for its own, so it may
    /// empty them. A second call replaces the first.
    pub fn finally<H: Holds>(
        mut self,
        holds: impl Fn(M, T) -> H + Sync + 'a,
    ) -> Steps<'a, S, R, Invariants<'a, M, T>> {
        let judge = move |model, real| must_hold("the last comparison", &holds(model, real));
        self.inspection.at_the_end = Some(Box::new(judge));
        self.inferred()
    }

    fn inferred(self) -> Steps<'a, S, R, Invariants<'a, M, T>> {
        Steps {
            lengths: self.lengths,
            sequence: self.sequence,
            run_model: self.run_model,
            inspection: self.inspection,
            settings: self.settings,
            inferred: PhantomData,
        }
    }
}

impl<S: 'static, R, I: Inspection, J> Steps<'_, S, R, I, J> {
    /// How many steps a sequence has: `1..=50` by default.
    pub fn lengths(mut self, lengths: impl Bounds<usize>) -> Self {
        self.lengths = lengths.inclusive();
        self
    }

    /// Adds sequences that every run tries before the generated ones.
    pub fn fixed_cases(mut self, sequences: impl IntoIterator<Item = Vec<S>>) -> Self
    where
        S: Send + Sync,
    {
        let sequences = sequences.into_iter().map(shared);
        self.settings.fixed.extend(sequences);
        self
    }

    setters!();

    /// Also keeps a failing sequence's value, so that it is replayed whatever becomes of the
    /// generator. It needs the `serde` feature.
    #[cfg(any(test, feature = "serde"))]
    pub fn serde(mut self) -> Self
    where
        S: serde::Serialize + serde::de::DeserializeOwned,
    {
        self.settings.use_serde::<Vec<S>>();
        self
    }
}

impl<S: Clone + Debug + 'static, R: PartialEq + Debug, I: Inspection> Steps<'_, S, R, I> {
    /// Runs the check in a test, as [`run`](Self::run) does.
    ///
    /// # Panics
    /// With the [`Failure`]'s message, if there is one.
    #[track_caller]
    pub fn assert<T>(mut self, new: impl Fn() -> T + Sync, apply: impl Fn(&mut T, &S) -> R + Sync)
    where
        I: OfReal<T>,
    {
        self.settings.is_asserted = true;
        result::assert(self.run(new, apply));
    }

    /// Runs the check: `new` makes the real structure for each sequence, and `apply` does a step on it.
    ///
    /// # Errors
    /// If a result differs from the model's or the structure panics, and if the check could not be
    /// done, as when the model panics.
    pub fn run<T>(
        self,
        new: impl Fn() -> T + Sync,
        apply: impl Fn(&mut T, &S) -> R + Sync,
    ) -> Result<Summary, Failure<Vec<S>>>
    where
        I: OfReal<T>,
    {
        run::run(&WithReal {
            check: &self,
            new: &new,
            apply: &apply,
        })
    }

    /// The body of a cargo-fuzz target: see [`Comparison::fuzz`](crate::Comparison::fuzz).
    ///
    /// # Panics
    /// With the shrunk steps, if a result differs or the structure panics on those that `bytes` make.
    #[track_caller]
    pub fn fuzz<T>(
        &self,
        bytes: &[u8],
        new: impl Fn() -> T + Sync,
        apply: impl Fn(&mut T, &S) -> R + Sync,
    ) where
        I: OfReal<T>,
    {
        let subject = WithReal {
            check: self,
            new: &new,
            apply: &apply,
        };
        fuzz::target(&subject, bytes, None);
    }

    #[doc(hidden)]
    pub fn mutator(&self) -> Mutator<'_> {
        Mutator::of(|choices| (self.sequence)(choices, self.lengths.clone()))
    }

    /// The model's result of each step. `before_step` gets each step's number.
    fn results(&self, steps: &[S], before_step: impl Fn(usize)) -> Vec<R> {
        let mut results = Vec::with_capacity(steps.len());
        before_step(steps.len().min(1));
        let _ = (self.run_model)(steps, &mut |result, _| {
            results.push(result);
            before_step(steps.len().min(results.len() + 1));
            Ok(())
        });
        results
    }
}

impl<S, R, I: Inspection, J> Debug for Steps<'_, S, R, I, J> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Steps")
            .field("lengths", &self.lengths)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}

struct WithReal<'s, 'a, S, R, I: Inspection, T> {
    check: &'s Steps<'a, S, R, I>,
    new: &'s (dyn Fn() -> T + Sync),
    apply: &'s (dyn Fn(&mut T, &S) -> R + Sync),
}

impl<S, R, I, T> Subject for WithReal<'_, '_, S, R, I, T>
where
    S: Clone + Debug + 'static,
    R: PartialEq + Debug,
    I: OfReal<T>,
{
    fn settings(&self) -> &Settings {
        &self.check.settings
    }

    fn form(&self) -> Form {
        Form::Steps
    }

    fn generate(&self, choices: &mut Choices<'_>) -> Value {
        Arc::new((self.check.sequence)(choices, self.check.lengths.clone()))
    }

    fn print(&self, case: &dyn Any) -> String {
        let steps = typed::<Vec<S>>(case);
        lines(steps, |number, step| format!("{number}. {step}"))
    }

    /// The model goes first and alone, so that neither its panic nor its time is the solver's.
    fn judge(&self, case: &dyn Any, trial: &Trial<'_>) -> Judgement {
        let steps = typed::<Vec<S>>(case);
        let expected = self.check.results(steps, |number| trial.step.set(number));
        trial.step.set(0);
        trial.enter(Role::Solver);
        let mut real = (self.new)();
        let next_step = |real: &mut T| {
            let at = trial.step.replace(trial.step.get() + 1);
            must_equal(&expected[at], &(self.apply)(real, &steps[at]))
        };
        let judged = match self.check.inspection.invariants() {
            None => steps.iter().try_for_each(|_| next_step(&mut real)),
            Some(invariants) => {
                let model = (self.check.run_model)(steps, &mut |_, model| {
                    next_step(&mut real)?;
                    let mut each = invariants.after_each_step.iter();
                    each.try_for_each(|holds| holds(model, &real))
                });
                match (model, &invariants.at_the_end) {
                    (Ok(model), Some(holds)) => {
                        trial.step.set(0);
                        return holds(model, real);
                    }
                    (model, _) => model.map(drop),
                }
            }
        };
        if judged.is_err() {
            // A structure that has gone wrong may panic as it is dropped.
            let _ = catch(|| drop(real));
        }
        judged
    }

    fn take_turn(&self, turn: &mut Turn<'_>) -> Result<(), Halt> {
        turn.take(
            |choices| (self.check.sequence)(choices, self.check.lengths.clone()),
            |case, trial| self.judge(case, trial),
        )
    }

    /// An invariant needs the model beside the real structure, step by step.
    fn repeats_reference(&self) -> bool {
        self.check.inspection.invariants().is_some()
    }

    fn answer(&self, case: &dyn Any) -> Option<String> {
        let results = self.check.results(typed::<Vec<S>>(case), drop);
        Some(lines(&results, |_, result| result))
    }

    fn two_answers(&self, case: &dyn Any) -> Option<[String; 2]> {
        let [one, other] = [(); 2].map(|()| self.check.results(typed::<Vec<S>>(case), drop));
        must_equal(&one, &other).err()?.answers
    }
}

/// One line for each item, made of its number and its text.
fn lines<T: Debug>(items: &[T], line: fn(usize, String) -> String) -> String {
    let numbered = items.iter().zip(1..);
    let lines = numbered.map(|(item, number)| line(number, one_line(&format!("{item:?}"))));
    lines.collect::<Vec<_>>().join("\n")
}
