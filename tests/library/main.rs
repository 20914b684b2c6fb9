//! The library as a Rust developer uses it.

mod blame;
mod climbing;
mod closures;
mod debugging;
mod ending;
mod every_failure;
mod first_drafts;
mod fuzzing;
mod generators;
mod keeping;
mod sequences;
mod support;
mod timeouts;

use std::fs;
use std::panic::catch_unwind;
use std::sync::Mutex;

use arbitrary::{Arbitrary, Unstructured};
use gridcheck::distancing::{Distancing, Places, Seat};
use gridcheck::ladders::{Board, Ladders};
use gridcheck::snake::{Game, Snake};
use gridcheck::{Check, Choices, ParseError, Problem, Shrinking, Situations};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

/// The sum of a list, with only what a problem must have.
#[derive(Clone, Copy)]
struct Sum;

impl Problem for Sum {
    type Case = Vec<u32>;
    type Answer = u32;

    fn parse(&self, text: &str) -> Result<Vec<u32>, ParseError> {
        text.split_whitespace()
            .map(|word| word.parse().map_err(ParseError::new))
            .collect()
    }

    fn print(&self, list: &Vec<u32>) -> String {
        list.iter().map(|item| format!("{item}\n")).collect()
    }

    fn generate(&self, choices: &mut Choices<'_>) -> Vec<u32> {
        (0..choices.int(1..=40))
            .map(|_| choices.int(0..=1_000))
            .collect()
    }

    fn reference(&self, list: &Vec<u32>) -> u32 {
        list.iter().sum()
    }
}

fn skips_large_items(list: &[u32]) -> u32 {
    list.iter().filter(|&&item| item < 900).sum()
}

fn check<P: Problem>(problem: P) -> Check<P> {
    Check::new(problem).seed(1).cases(500).without_corpus()
}

#[test]
fn a_right_function_passes_and_the_summary_says_what_was_tried() {
    let summary = check(Snake).run(|game| Snake.reference(game)).unwrap();
    assert_eq!(summary.cases() as usize, 500 + Snake.fixed_cases().len());
    assert!(summary.reached("hit its own tail") > 0);
    assert!(
        summary
            .to_string()
            .starts_with("snake: pass on 511 cases (seed 1)\n")
    );
}

#[test]
fn a_wrong_closure_is_shrunk_to_the_minimum_in_the_panic_message() {
    let ignores_jumps = |board: &Board| (board.size().pow(2) as i32 + 4) / 6;
    let panic = catch_unwind(|| check(Ladders).assert(ignores_jumps)).unwrap_err();
    let expected = "ladders: wrong-answer on case 1 (seed 1)\n\n\
        Input:\n\n[[-1,-1,-1],[-1,-1,-1],[-1,9,-1]]\n\n\
        Expected: 1\nActual:   2\n\n\
        Replay: GRIDCHECK_SEED=1 cargo test";
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(message.starts_with(expected), "{message}");
}

#[test]
fn a_panicking_closure_is_shrunk_to_the_minimum() {
    let solver = |places: &Places| {
        assert_ne!(
            places.rooms()[2][4][4],
            Seat::Person,
            "a person in the corner"
        );
        Distancing.reference(places)
    };
    let failure = check(Distancing).run(solver).unwrap_err();
    let mut minimum = [[[Seat::Table; 5]; 5]; 5];
    minimum[2][4][4] = Seat::Person;
    assert_eq!(failure.case().unwrap().rooms(), &minimum);
    let message = failure.to_string();
    assert!(
        message.contains("runtime-error") && message.contains("a person in the corner"),
        "{message}"
    );
}

#[test]
fn zero_cases_are_an_error_that_blames_nobody() {
    let failure = check(Sum).cases(0).run(|_| 0).unwrap_err();
    assert!(failure.case().is_none() && failure.to_string().contains("zero cases"));
}

#[test]
fn a_problem_of_ones_own_shrinks_with_no_passes() {
    for seed in 1..=5 {
        let failure = check(Sum)
            .seed(seed)
            .run(|list| skips_large_items(list))
            .unwrap_err();
        assert_eq!(failure.case(), Some(&vec![900]));
    }
}

#[test]
fn a_failure_is_kept_and_replayed_first() {
    let dir = tempfile::tempdir().unwrap();
    let check = || check(Sum).corpus(dir.path()).jobs(1);
    let failure = check().run(|list| skips_large_items(list)).unwrap_err();
    assert!(failure.to_string().contains("kept in"), "{failure}");

    let first = Mutex::new(None);
    let summary = check().seed(2).run(|list| {
        first.lock().unwrap().get_or_insert(list.clone());
        list.iter().sum()
    });
    assert_eq!(summary.unwrap().cases(), 501);
    assert_eq!(first.into_inner().unwrap(), Some(vec![900]));
}

#[test]
fn a_kept_case_that_cannot_be_used_is_named_and_is_no_pass() {
    for (input, answer, cause) in [
        ("1 x", "1", "invalid digit"),
        ("1 2", "4", "the reference now gives 3"),
    ] {
        let dir = tempfile::tempdir().unwrap();
        fs::create_dir(dir.path().join("library-sum")).unwrap();
        fs::write(dir.path().join("library-sum/mine.in"), input).unwrap();
        fs::write(dir.path().join("library-sum/mine.ans"), answer).unwrap();
        let failure = check(Sum)
            .corpus(dir.path())
            .run(|list| list.iter().sum())
            .unwrap_err();
        let message = failure.to_string();
        assert!(
            failure.case().is_none() && message.contains("mine.in") && message.contains(cause),
            "{message}"
        );
    }
}

/// Any even number will do. Its generator ignores its choices, and its parser is broken.
struct AnyEven;

impl Problem for AnyEven {
    type Case = u32;
    type Answer = u32;

    fn parse(&self, _: &str) -> Result<u32, ParseError> {
        Ok(0)
    }

    fn print(&self, case: &u32) -> String {
        case.to_string()
    }

    fn generate(&self, _: &mut Choices<'_>) -> u32 {
        77
    }

    fn reference(&self, _: &u32) -> u32 {
        0
    }

    fn accepts(&self, _: &u32, _: &u32, actual: &u32) -> bool {
        actual.is_multiple_of(2)
    }

    fn shrinking(&self) -> Shrinking<u32> {
        Shrinking::new().pass(|case: &u32| case.checked_sub(2))
    }
}

#[test]
fn a_problem_may_accept_many_answers_and_add_passes() {
    assert!(check(AnyEven).run(|case| case * 2).is_ok());
    assert_eq!(
        check(AnyEven).run(|case| *case).unwrap_err().case(),
        Some(&1)
    );
}

#[test]
fn a_case_that_would_not_read_back_is_not_kept() {
    let dir = tempfile::tempdir().unwrap();
    let failure = check(AnyEven)
        .corpus(dir.path())
        .run(|case| *case)
        .unwrap_err();
    assert!(
        failure.to_string().contains("the case was not kept"),
        "{failure}"
    );
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 0);
}

/// Its `observe` has drifted from its `reference`, and its `size` panics on 2.
struct Drifted(u32);

impl Problem for Drifted {
    type Case = u32;
    type Answer = u32;

    fn parse(&self, text: &str) -> Result<u32, ParseError> {
        text.parse().map_err(ParseError::new)
    }

    fn print(&self, case: &u32) -> String {
        case.to_string()
    }

    fn generate(&self, _: &mut Choices<'_>) -> u32 {
        self.0
    }

    fn reference(&self, _: &u32) -> u32 {
        2
    }

    fn observe(&self, case: &u32, _: &mut Situations) -> u32 {
        *case
    }

    fn size(&self, case: &u32) -> Vec<u64> {
        assert_ne!(*case, 2, "no size");
        vec![0]
    }
}

#[test]
fn a_fault_in_the_problems_own_code_blames_no_solver() {
    let drifted = Drifted(1);
    let failure = check(&drifted).run(|_| 2).unwrap_err();
    assert!(
        failure.case().is_none() && failure.to_string().contains("through `observe`"),
        "{failure}"
    );

    let failure = check(Drifted(2)).run(|_| 0).unwrap_err();
    assert!(
        failure.case().is_none() && failure.to_string().contains("no size"),
        "{failure}"
    );
}

fn runner() -> TestRunner {
    TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

#[test]
fn proptest_shrinks_with_the_problems_shrinker() {
    let result = runner().run(&gridcheck::strategy(Sum), |list| {
        prop_assert_eq!(skips_large_items(&list), Sum.reference(&list));
        Ok(())
    });
    assert!(
        matches!(&result, Err(TestError::Fail(why, list)) if *list == [900] && why.message().contains("`900`")),
        "{result:?}"
    );

    let result = runner().run(&gridcheck::strategy(Snake), |game| {
        prop_assert!(game.size() < 7);
        Ok(())
    });
    assert!(
        matches!(&result, Err(TestError::Fail(_, game)) if game.to_string().starts_with("7\n0\n1\n1 ")),
        "{result:?}"
    );
}

#[test]
fn arbitrary_makes_the_simplest_cases_of_no_bytes() {
    let none = || Unstructured::new(&[]);
    assert_eq!(Game::arbitrary(&mut none()).unwrap().size(), 2);
    assert_eq!(
        Board::arbitrary(&mut none()).unwrap().to_string(),
        "[[-1,-1],[-1,-1]]\n"
    );
    assert_eq!(
        Places::arbitrary(&mut none()).unwrap().rooms(),
        &[[[Seat::Table; 5]; 5]; 5]
    );
}
