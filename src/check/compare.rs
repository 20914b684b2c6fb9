//! Checks made of closures, with no trait and no parser.

use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::Arc;

use super::case::{Value, shared, typed};
use super::fuzz::{self, Mutator};
use super::settings::{Settings, setters};
use super::streak::{Halt, Turn};
use super::subject::{Form, Subject};
use super::trial::{Holds, Judgement, Mistake, Role, Trial, must_equal, must_hold};
use super::{Failure, Summary, result, run};
use crate::Choices;
use crate::corpus::folder_name;

/// Compares a solver with `reference` on the cases that `generate` makes.
///
/// `name` stands in reports and names the check's folder in the corpus, so give each generator its
/// own. Take every decision from the [`Choices`], and a failing case shrinks with no more code.
/// Answers agree if they are equal. Those of standard types also agree if they hold a NaN and print
/// alike, but for the order of a set or a map and the sign of a zero.
///
/// ```
/// fn naive(items: &[i32]) -> i32 {
///     let runs = (1..=items.len()).flat_map(|length| items.windows(length));
///     runs.map(|run| run.iter().sum()).max().unwrap()
/// }
///
/// fn fast(items: &[i32]) -> i32 {
///     let ending_here = items.iter().scan(0, |sum, &item| {
///         *sum = item.max(*sum + item);
///         Some(*sum)
///     });
///     ending_here.max().unwrap()
/// }
///
/// gridcheck::compare("best-run", |c| c.list(1..=30, |c| c.number(-99..=99)), |items| naive(items))
///     .assert(|items| fast(items));
/// ```
#[track_caller]
pub fn compare<'a, C, A>(
    name: impl Into<String>,
    generate: impl Fn(&mut Choices<'_>) -> C + Sync + 'a,
    reference: impl Fn(&C) -> A + Sync + 'a,
) -> Comparison<'a, C, A>
where
    C: Clone + Debug + 'static,
    A: PartialEq + Debug,
{
    let rule = Rule::Reference {
        reference: Box::new(reference),
        checker: Box::new(|_, expected, actual| must_equal(expected, actual)),
    };
    Comparison::new(name.into(), Box::new(generate), rule)
}

/// Checks a closure on the cases that `generate` makes: a [`compare()`] with no reference. The
/// closure returns `()`, `bool` or a `Result`, and fails by a panic, by `false` or by `Err`.
///
/// ```
/// use std::num::ParseIntError;
///
/// let numbers = |c: &mut gridcheck::Choices| c.number(i64::MIN..=i64::MAX);
/// gridcheck::property("round-trip", numbers).assert(|n| n.to_string().parse() == Ok(*n));
/// gridcheck::property("round-trip", numbers).assert(|n| -> Result<(), ParseIntError> {
///     assert_eq!(n.to_string().parse::<i64>()?, *n);
///     Ok(())
/// });
/// ```
#[track_caller]
pub fn property<'a, C, R>(
    name: impl Into<String>,
    generate: impl Fn(&mut Choices<'_>) -> C + Sync + 'a,
) -> Comparison<'a, C, R>
where
    C: Clone + Debug + 'static,
    R: Holds,
{
    let rule = Rule::Property(|returned| must_hold("the property", returned));
    Comparison::new(name.into(), Box::new(generate), rule)
}

/// A check of cases `C` with answers `A`, made by [`compare()`] or [`property`].
///
/// It tries the kept failures, the fixed cases and then generated ones, on every core. Each
/// failure is shrunk, and kept in the corpus as its draws with its `Debug` text. If the generator
/// later makes another case of those draws, the check fails and says what to do.
#[must_use = "a check does nothing until `assert` or `run` is called"]
pub struct Comparison<'a, C, A> {
    generate: Generate<'a, C>,
    rule: Rule<'a, C, A>,
    settings: Settings,
}

type Generate<'a, C> = Box<dyn Fn(&mut Choices<'_>) -> C + Sync + 'a>;
type Checker<'a, C, A> = Box<dyn Fn(&C, &A, &A) -> Judgement + Sync + 'a>;

/// What makes an answer right.
enum Rule<'a, C, A> {
    Reference {
        reference: Box<dyn Fn(&C) -> A + Sync + 'a>,
        checker: Checker<'a, C, A>,
    },
    Property(fn(&A) -> Judgement),
}

impl<'a, C: Clone + Debug + 'static, A: Debug> Comparison<'a, C, A> {
    #[track_caller]
    fn new(name: String, generate: Generate<'a, C>, rule: Rule<'a, C, A>) -> Self {
        Self {
            generate,
            rule,
            settings: Settings::new(name, folder_name),
        }
    }

    /// Adds cases that every run tries before the generated ones, such as samples and extremes. They
    /// have no draws, so one that fails is reported as it is.
    pub fn fixed_cases(mut self, cases: impl IntoIterator<Item = C>) -> Self
    where
        C: Send + Sync,
    {
        self.settings.fixed.extend(cases.into_iter().map(shared));
        self
    }

    /// Judges answers by `checker` in place of `==`, where a case has many right ones or floats need
    /// only be close. It gets the case, the reference's answer and the solver's.
    ///
    /// ```
    /// gridcheck::compare("mean", |c| c.list(1..=9, |c| c.float(0.0..=1.0)), |x| x.iter().sum::<f64>())
    ///     .accepts(|_, expected, actual| (expected - actual).abs() < 1e-9)
    ///     .assert(|x| x.iter().rev().sum());
    /// ```
    ///
    /// # Panics
    /// On a [`property`], which has no reference.
    #[track_caller]
    pub fn accepts(mut self, checker: impl Fn(&C, &A, &A) -> bool + Sync + 'a) -> Self {
        let Rule::Reference { checker: own, .. } = &mut self.rule else {
            panic!("`accepts` needs a reference, and a property has none");
        };
        *own = Box::new(move |case, expected, actual| {
            if checker(case, expected, actual) {
                return Ok(());
            }
            let answers = [expected, actual].map(|answer| format!("{answer:?}"));
            Err(Mistake::wrong_answer(answers))
        });
        self
    }

    setters!();

    /// Also keeps a failing case's value, so that it is replayed whatever becomes of the generator.
    /// It needs the `serde` feature.
    #[cfg(any(test, feature = "serde"))]
    pub fn serde(mut self) -> Self
    where
        C: serde::Serialize + serde::de::DeserializeOwned,
    {
        self.settings.use_serde::<C>();
        self
    }

    /// Runs the check in a test. `cargo test -- --nocapture` shows what a pass tried.
    ///
    /// # Panics
    /// With the [`Failure`]'s message, if there is one.
    #[track_caller]
    pub fn assert(mut self, solver: impl Fn(&C) -> A + Sync) {
        self.settings.is_asserted = true;
        result::assert(self.run(solver));
    }

    /// Runs the check.
    ///
    /// # Errors
    /// If the solver is wrong or panics, and if the check could not be done: zero cases, a panic in
    /// the generator or the reference, a damaged file in the corpus.
    pub fn run(self, solver: impl Fn(&C) -> A + Sync) -> Result<Summary, Failure<C>> {
        run::run(&WithSolver(&self, &solver))
    }

    /// The body of a [cargo-fuzz](https://rust-fuzz.github.io/book/) target: judges `solver` on the
    /// case that the generator makes of `bytes`. Add [`fuzz_mutator!`](crate::fuzz_mutator) beside it.
    ///
    /// ```
    /// # fn fuzz_target(bytes: &[u8]) {
    /// gridcheck::compare("ones", |c| c.number(0..=u64::MAX), |number| number.count_ones())
    ///     .fuzz(bytes, |number| (0..64).map(|bit| (number >> bit & 1) as u32).sum());
    /// # }
    /// # fuzz_target(b"any bytes make a valid case");
    /// ```
    ///
    /// A failure is shrunk, and kept in the corpus of the package that holds the fuzz crate, where
    /// `cargo test` replays it. After a hang or an abort, run the target on the file that libFuzzer
    /// wrote: it is then shrunk in child processes.
    ///
    /// Under libFuzzer, the first call writes the kept cases and some generated ones into the
    /// fuzzer's own corpus folder. If any is new there, **the process starts again** to load them.
    ///
    /// # Panics
    /// With the shrunk case, if the solver is wrong or panics; and if the check could not be done.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8], solver: impl Fn(&C) -> A + Sync) {
        fuzz::target(&WithSolver(self, &solver), bytes, None);
    }

    #[doc(hidden)]
    pub fn mutator(&self) -> Mutator<'_> {
        Mutator::of(&self.generate)
    }
}

impl<C, A> Debug for Comparison<'_, C, A> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Comparison")
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}

pub(super) struct WithSolver<'s, 'a, C, A>(
    pub &'s Comparison<'a, C, A>,
    pub &'s (dyn Fn(&C) -> A + Sync),
);

impl<C, A> WithSolver<'_, '_, C, A> {
    #[inline(always)]
    fn judge_typed(&self, case: &C, trial: &Trial<'_>) -> Judgement {
        let solve = || {
            trial.enter(Role::Solver);
            let actual = self.1(case);
            trial.enter(Role::Checker);
            actual
        };
        match &self.0.rule {
            Rule::Reference { reference, checker } => checker(case, &reference(case), &solve()),
            Rule::Property(holds) => holds(&solve()),
        }
    }
}

impl<C: Debug + 'static, A: Debug> Subject for WithSolver<'_, '_, C, A> {
    fn settings(&self) -> &Settings {
        &self.0.settings
    }

    fn form(&self) -> Form {
        Form::Closures
    }

    fn generate(&self, choices: &mut Choices<'_>) -> Value {
        Arc::new((self.0.generate)(choices))
    }

    fn print(&self, case: &dyn Any) -> String {
        format!("{:?}", typed::<C>(case))
    }

    fn judge(&self, case: &dyn Any, trial: &Trial<'_>) -> Judgement {
        self.judge_typed(typed(case), trial)
    }

    fn take_turn(&self, turn: &mut Turn<'_>) -> Result<(), Halt> {
        turn.take(&self.0.generate, |case, trial| {
            self.judge_typed(case, trial)
        })
    }

    fn answer(&self, case: &dyn Any) -> Option<String> {
        match &self.0.rule {
            Rule::Reference { reference, .. } => Some(format!("{:?}", reference(typed(case)))),
            Rule::Property(_) => None,
        }
    }

    fn two_answers(&self, case: &dyn Any) -> Option<[String; 2]> {
        let (case, Rule::Reference { reference, checker }) = (typed(case), &self.0.rule) else {
            return None;
        };
        let answers = checker(case, &reference(case), &reference(case))
            .err()?
            .answers;
        // A checker that refuses the reference's steady answer says nothing against the reference.
        answers.filter(|[one, other]| one != other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_serde_a_kept_case_outlives_its_generator() {
        let dir = tempfile::tempdir().unwrap();
        let words = |word: &'static str| {
            let generate = move |c: &mut Choices<'_>| (word.to_owned(), c.number(0..=i128::MAX));
            property("word", generate).cases(9).corpus(dir.path())
        };
        let one_line = |case: &(String, i128)| assert!(!case.0.contains('\n'));
        words("a\nb").serde().run(one_line).unwrap_err();

        let failure = words("c").serde().run(one_line).unwrap_err();
        assert_eq!(failure.case(), Some(&("a\nb".to_owned(), 0)));
        assert!(failure.to_string().contains("generator has changed since"));
        assert_eq!(words("c").serde().run(|_| ()).unwrap().cases(), 10);

        let without = words("c").run(one_line).unwrap_err().to_string();
        assert!(without.contains("does not call `serde`"), "{without}");
        let other_type = property("word", |c| c.number(0..=9)).corpus(dir.path());
        let unread = other_type.serde().run(|_| ()).unwrap_err().to_string();
        assert!(unread.contains("its value cannot be read"), "{unread}");
    }
}
