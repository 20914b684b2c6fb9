//! `target`: a search that climbs.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use gridcheck::{Choices, Comparison, FailureKind, compare, property, steps, target};

use crate::support::assert_says;

fn throws(c: &mut Choices<'_>) -> Vec<bool> {
    c.list(40..=40, |c| c.chance(1, 2))
}

fn heads(throws: &[bool]) -> usize {
    throws.iter().filter(|&&is_head| is_head).count()
}

fn scored_heads(throws: &[bool]) -> usize {
    target(heads(throws) as f64);
    heads(throws)
}

fn coin() -> Comparison<'static, Vec<bool>, bool> {
    property("coin", throws)
        .seed(1)
        .cases(2_000)
        .without_corpus()
}

#[test]
fn a_score_leads_to_a_failure_that_random_cases_miss() {
    let blind = coin().run(|throws| heads(throws) < 38).unwrap();
    assert_eq!(blind.highest_score(), None);

    let failure = coin().run(|throws| scored_heads(throws) < 38).unwrap_err();
    assert_eq!(heads(failure.case().unwrap()), 38);
}

#[test]
fn a_climb_finds_a_quicksorts_quadratic_input() {
    fn comparisons(items: &[u32]) -> usize {
        let Some(pivot) = items.get(items.len() / 2) else {
            return 0;
        };
        let side =
            |order| Vec::from_iter(items.iter().copied().filter(|it| it.cmp(pivot) == order));
        items.len() + comparisons(&side(Ordering::Less)) + comparisons(&side(Ordering::Greater))
    }
    let check = property("sort", |c| c.list(24..=24, |c| c.number(0..1_000)));
    let summary = check.seed(1).cases(5_000).without_corpus().run(|items| {
        target(comparisons(items) as f64);
    });
    // The worst input takes 300, and a usual one 120.
    let summary = summary.unwrap();
    assert!(summary.highest_score() > Some(250.0), "{summary}");
}

#[test]
fn a_generator_or_a_reference_may_give_the_score() {
    let scoring = |c: &mut Choices<'_>| {
        let throws = throws(c);
        scored_heads(&throws);
        throws
    };
    let checks = [
        compare("coin", scoring, |throws| heads(throws)),
        compare("coin", throws, |throws| scored_heads(throws)),
    ];
    for check in checks {
        let check = check.seed(2).cases(2_000).without_corpus();
        let failure = check.run(|throws| heads(throws).min(37)).unwrap_err();
        assert_eq!(failure.expected(), Some("38"));
    }
}

#[test]
fn a_pass_tries_as_many_cases_and_gives_the_highest_score() {
    let summary = coin().run(|throws| {
        target(f64::NAN);
        target(-1.0);
        scored_heads(throws) <= 40
    });
    let summary = summary.unwrap();
    assert_eq!(
        (summary.cases(), summary.highest_score()),
        (2_000, Some(40.0))
    );
    assert_says(
        &summary,
        &["highest score was 40, after a climb of 1,600 cases"],
    );
}

#[test]
fn a_seed_gives_the_same_climb_on_any_number_of_threads() {
    let tried = |seed, jobs| {
        let tried = Mutex::new(Vec::new());
        let result = coin().seed(seed).jobs(jobs).run(|throws| {
            // Many cases tie, and some give way to others.
            gridcheck::assume(!throws[..3].iter().all(|&is_head| is_head));
            tried.lock().unwrap().push(throws.clone());
            target((heads(throws) / 6) as f64);
            true
        });
        assert!(result.is_ok());
        let mut tried = tried.into_inner().unwrap();
        tried.sort();
        tried
    };
    let alone = tried(3, 1);
    assert!(alone == tried(3, 2) && alone == tried(3, 5) && alone != tried(4, 1));
}

#[test]
fn a_climb_keeps_steps_valid_and_respects_the_generator() {
    let step = |c: &mut Choices<'_>, depth: &usize| {
        let pushed = (*depth == 0 || c.chance(1, 3)).then(|| c.number(0..=9_u8));
        c.assume(pushed != Some(9) || *depth > 0);
        pushed
    };
    let on_model = |depth: &mut usize, step: &Option<u8>| {
        *depth = if step.is_some() {
            *depth + 1
        } else {
            *depth - 1
        };
        target(*depth as f64);
    };
    let check = steps("queue", || 0, step, on_model).seed(1).cases(3_000);
    let failure = check.without_corpus().run(VecDeque::new, |queue, step| {
        assert!(*step != Some(9) || !queue.is_empty());
        match *step {
            Some(item) => queue.push_back(item),
            None => drop(queue.pop_front().unwrap()),
        }
        assert!(queue.len() < 30, "full");
    });
    let failure = failure.unwrap_err();
    assert_eq!(failure.case(), Some(&vec![Some(0); 30]));
    assert!(failure.others().is_empty(), "{failure}");
}

#[test]
fn a_score_comes_back_from_a_child_process() {
    let check = || coin().cases(600).jobs(1).timeout(Duration::from_secs(20));
    let summary = check().run(|throws| scored_heads(throws) <= 40).unwrap();
    assert!(summary.highest_score() >= Some(36.0), "{summary}");
    let failure = check().run(|throws| scored_heads(throws) < 36).unwrap_err();
    assert_eq!(failure.kind(), FailureKind::WrongAnswer);
}

#[test]
fn a_climb_does_not_grow_a_recursive_case_without_end() {
    fn nodes(c: &mut Choices<'_>) -> u32 {
        c.part(|c| match c.chance(1, 4) {
            true => 1 + nodes(c) + nodes(c),
            false => 1,
        })
    }
    let check = property("tree", nodes).seed(1).cases(600).without_corpus();
    let summary = check.run(|&nodes| {
        target(nodes.min(2_000).into());
    });
    let highest = summary.unwrap().highest_score().unwrap();
    assert!((400.0..1_000.0).contains(&highest), "{highest}");
}

#[test]
fn a_case_that_assume_rejects_in_a_climb_is_replaced_and_not_counted() {
    let summary = coin().run(|throws| {
        gridcheck::assume(scored_heads(throws) < 30);
        true
    });
    let summary = summary.unwrap();
    assert_eq!(summary.cases(), 2_000, "{summary}");
    assert!(!summary.to_string().contains("1,600"), "{summary}");
}

/// Which scores have been heard at a failure depends on how far the other threads have come.
#[test]
fn a_score_after_the_first_tenth_starts_no_climb_after_a_failure() {
    let tried = |has_scores: bool| {
        let tried = Mutex::new(Vec::new());
        let result = coin().jobs(1).run(|throws| {
            let mut tried = tried.lock().unwrap();
            tried.push(throws.clone());
            if has_scores && tried.len() > 200 {
                scored_heads(throws);
            }
            tried.get(300) != Some(throws)
        });
        assert!(result.is_err());
        tried.into_inner().unwrap()
    };
    assert!(tried(true) == tried(false));
}
