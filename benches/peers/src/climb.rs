//! Failures that need many things at once, with `target` and without.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridcheck::Choices;

use crate::peers::CASES;

const SEEDS: u64 = 20;
const TARGET: usize = 18;
/// The last task only shows where the climb's reach ends.
const REQUIRED_TASKS: usize = 3;
const RANDOM_CASES: u64 = 1_000_000;
const SORTED_ITEMS: usize = 48;
const QUADRATIC: i64 = (SORTED_ITEMS * SORTED_ITEMS / 4) as i64;

struct Task {
    name: &'static str,
    generate: fn(&mut Choices<'_>) -> Vec<i64>,
    score: fn(&[i64]) -> i64,
    /// The property fails from this score on.
    fails_at: i64,
}

const TASKS: [Task; 4] = [
    Task {
        name: "A sum of 40 numbers within 1% of its most",
        // With one range for all, a habit would find it at once.
        generate: |c| Vec::from_iter((1..=40).map(|at| c.number(0..=1_000 + at))),
        score: |items| items.iter().sum(),
        fails_at: (40 * 1_000 + 40 * 41 / 2) * 99 / 100 + 1,
    },
    Task {
        name: "A queue filled to depth 60 by mixed steps",
        generate: |c| c.list(1..=100, queue_step),
        score: greatest_depth,
        fails_at: 60,
    },
    Task {
        name: "n^2 / 4 comparisons, median of three",
        generate: |c| {
            Vec::from_iter(
                c.permutation(SORTED_ITEMS..=SORTED_ITEMS)
                    .iter()
                    .map(|&it| it as i64),
            )
        },
        score: |items| by_median_of_three(&mut items.to_vec()),
        fails_at: QUADRATIC,
    },
    Task {
        name: "n^2 / 4 comparisons, three-way partition",
        generate: |c| c.list(SORTED_ITEMS..=SORTED_ITEMS, |c| c.number(0..1_000)),
        score: |items| by_three_ways(&mut items.to_vec()),
        fails_at: QUADRATIC,
    },
];

const POP: i64 = -1;
const PEEK: i64 = -2;

/// Any other step pushes itself.
fn queue_step(c: &mut Choices<'_>) -> i64 {
    if c.chance(2, 5) {
        POP
    } else if c.chance(1, 3) {
        PEEK
    } else {
        c.number(0..=255)
    }
}

fn greatest_depth(steps: &[i64]) -> i64 {
    let mut queue = VecDeque::new();
    let depths = steps.iter().map(|&step| {
        match step {
            POP => drop(queue.pop_front()),
            PEEK => {}
            item => queue.push_back(item),
        }
        queue.len() as i64
    });
    depths.max().unwrap_or(0)
}

/// A quicksort that counts its comparisons with the pivot.
fn by_median_of_three(items: &mut [i64]) -> i64 {
    let Some(last) = items.len().checked_sub(1).filter(|&last| last > 0) else {
        return 0;
    };
    let mut three = [0, items.len() / 2, last];
    three.sort_by_key(|&at| items[at]);
    items.swap(three[1], last);
    let mut less = 0;
    for at in 0..last {
        if items[at] < items[last] {
            items.swap(at, less);
            less += 1;
        }
    }
    items.swap(less, last);
    last as i64
        + by_median_of_three(&mut items[..less])
        + by_median_of_three(&mut items[less + 1..])
}

/// Another. Sorted, reversed and equal items are no trouble to it, as the middle
/// item is the pivot and its equals are set aside.
fn by_three_ways(items: &mut [i64]) -> i64 {
    if items.len() < 2 {
        return 0;
    }
    let (pivot, mut less, mut at, mut more) = (items[items.len() / 2], 0, 0, items.len());
    while at < more {
        match items[at].cmp(&pivot) {
            Ordering::Less => {
                items.swap(less, at);
                (less, at) = (less + 1, at + 1);
            }
            Ordering::Equal => at += 1,
            Ordering::Greater => {
                more -= 1;
                items.swap(at, more);
            }
        }
    }
    items.len() as i64 + by_three_ways(&mut items[..less]) + by_three_ways(&mut items[more..])
}

impl Task {
    /// The cases up to the failure, if there is one, and the highest score among them.
    fn search(&self, seed: u64, cases: u64, climbs: bool) -> (Option<u64>, i64) {
        let (tried, highest) = (AtomicU64::new(0), AtomicU64::new(0));
        let check = gridcheck::property(self.name, self.generate).cases(cases);
        let check = check.seed(seed).jobs(1).stop_at_first_failure();
        let result = check.without_corpus().run(|case| {
            let score = (self.score)(case);
            if (highest.load(Relaxed) as i64) < self.fails_at {
                tried.fetch_add(1, Relaxed);
                highest.fetch_max(score as u64, Relaxed);
            }
            if climbs {
                gridcheck::target(score as f64);
            }
            score < self.fails_at
        });
        let is_found = result.is_err_and(|failure| failure.case().is_some());
        (
            is_found.then(|| tried.into_inner()),
            highest.into_inner() as i64,
        )
    }
}

pub fn run() -> bool {
    println!(
        "The score that fails, and the best of {RANDOM_CASES} random cases. With `target`, the seeds \
         of {SEEDS} that found it within {CASES} cases, and the median and the most cases.\n"
    );
    let mut met = true;
    for (at, task) in TASKS.iter().enumerate() {
        let (by_chance, random_best) = task.search(1, RANDOM_CASES, false);
        let found = (1..=SEEDS).filter_map(|seed| task.search(seed, CASES.into(), true).0);
        let mut found = Vec::from_iter(found);
        found.sort_unstable();
        met &= at >= REQUIRED_TASKS || (by_chance.is_none() && found.len() >= TARGET);
        println!(
            "{:44}{:>7}{random_best:>7}{:>7}{:>7}{:>7}",
            task.name,
            task.fails_at,
            found.len(),
            found.get(found.len() / 2).unwrap_or(&0),
            found.last().unwrap_or(&0)
        );
    }
    met
}
