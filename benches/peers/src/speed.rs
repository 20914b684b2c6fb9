//! Cases judged for each CPU second on one thread, for several shapes of case.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use gridcheck::Choices;
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::prop_assert_eq;
use proptest::string::string_regex;
use proptest::test_runner::TestRunner;

use crate::peers::proptest_config;

const ROUNDS: u64 = 7;
const ROUND_TIME: Duration = Duration::from_millis(100);
const ADDRESS: &str = r"[a-z]{1,8}@[a-z]{1,8}\.(com|org)";

#[derive(Clone, Debug)]
enum Tree {
    Leaf(i32),
    Fork(Box<Tree>, Box<Tree>),
}

impl Tree {
    fn draw(c: &mut Choices<'_>, depth: u32) -> Self {
        c.part(|c| match depth > 0 && c.chance(2, 3) {
            false => Self::Leaf(c.number(..)),
            true => Self::fork((Self::draw(c, depth - 1), Self::draw(c, depth - 1))),
        })
    }

    fn strategy() -> impl Strategy<Value = Self> {
        let leaf = any::<i32>().prop_map(Self::Leaf);
        leaf.prop_recursive(4, 16, 2, |part| (part.clone(), part).prop_map(Self::fork))
    }

    fn fork((left, right): (Self, Self)) -> Self {
        Self::Fork(left.into(), right.into())
    }

    fn total(&self, of_leaf: fn(i32) -> i64) -> i64 {
        match self {
            Self::Leaf(number) => of_leaf(*number),
            Self::Fork(left, right) => left.total(of_leaf) + right.total(of_leaf),
        }
    }
}

/// The cases that `run` takes about a round's time for.
fn cases_of_round(run: &dyn Fn(u64, u32)) -> u32 {
    let mut cases = 500;
    while f64::from(cases) / rate(run, 0, cases) < ROUND_TIME.as_secs_f64() / 8.0 {
        cases *= 4;
    }
    (rate(run, 0, cases) * ROUND_TIME.as_secs_f64()) as u32
}

fn rate(run: &dyn Fn(u64, u32), seed: u64, cases: u32) -> f64 {
    let started = ProcessTime::now();
    run(seed, cases);
    f64::from(cases) / started.elapsed().as_secs_f64()
}

fn median(mut rates: Vec<f64>) -> f64 {
    rates.sort_by(f64::total_cmp);
    rates[rates.len() / 2]
}

/// Prints a row, and gives gridcheck's rate over proptest's. Both get `answer` as the reference and
/// as the solver. The mean `size` shows whether their cases are comparable.
fn compare<T: Clone + Debug + 'static>(
    name: &str,
    generate: impl Fn(&mut Choices<'_>) -> T + Sync + Copy,
    strategy: impl Strategy<Value = T>,
    answer: impl Fn(&T) -> i64 + Sync + Copy,
    size: fn(&T) -> usize,
) -> f64 {
    let check = |seed, cases: u32| {
        let check = gridcheck::compare(name, generate, answer).cases(cases.into());
        check.seed(seed).jobs(1).without_corpus()
    };
    let ours = |seed, cases| {
        let summary = check(seed, cases).run(|case| answer(black_box(case)));
        assert_eq!(summary.unwrap().cases(), u64::from(cases));
    };
    let theirs = |seed, cases| {
        let test = |case| {
            prop_assert_eq!(answer(black_box(&case)), answer(&case));
            Ok(())
        };
        let mut runner = TestRunner::new(proptest_config(seed, cases));
        runner.run(&strategy, test).unwrap();
    };
    let runs: [&dyn Fn(u64, u32); 2] = [&ours, &theirs];
    let runs = runs.map(|run| (run, cases_of_round(run)));
    // The two take turns, so that a busy moment costs both alike.
    let rounds = (1..=ROUNDS).map(|seed| runs.map(|(run, cases)| rate(run, seed, cases)));
    let (ours, theirs) = rounds.map(<(f64, f64)>::from).unzip();
    let (ours, theirs) = (median(ours), median(theirs));

    let total = std::sync::Mutex::new(0);
    let measure = |case: &T| *total.lock().unwrap() += size(case);
    let mean = || std::mem::take(&mut *total.lock().unwrap()) as f64 / 2_000.0;
    let measured = check(1, 2_000).run(|case| (measure(case), answer(case)).1);
    let our_size = measured.map(|_| mean()).unwrap();
    let measured = TestRunner::new(proptest_config(1, 2_000)).run(&strategy, |case| {
        measure(&case);
        Ok(())
    });
    let their_size = measured.map(|()| mean()).unwrap();
    println!(
        "{name:34}{:>10.0}{:>10.0}{:>8.1}{our_size:>12.1}{their_size:>6.1}",
        ours / 1e3,
        theirs / 1e3,
        ours / theirs
    );
    ours / theirs
}

fn short_list(c: &mut Choices<'_>) -> Vec<i64> {
    c.list(0..=30, |c| c.number(-1000..=1000))
}

fn byte_sum(text: &str) -> i64 {
    text.bytes().map(i64::from).sum()
}

pub fn run() -> bool {
    println!("Thousands of cases for each CPU second, the median of {ROUNDS} rounds.\n");
    println!(
        "{:34}{:>10}{:>10}{:>8}{:>18}",
        "", "gridcheck", "proptest", "ratio", "mean sizes"
    );
    let letters = |text: &String| text.chars().count();
    let ratios = [
        compare(
            "A pair of integers",
            |c| (c.number(..), c.number(..)),
            any::<(i32, i32)>(),
            |&(a, b)| i64::from(a) + i64::from(b),
            |_| 2,
        ),
        compare(
            "Vec<i32>",
            |c| c.list(0..100, |c| c.number(..)),
            vec(any::<i32>(), 0..100),
            |items| items.iter().map(|&item| i64::from(item)).sum(),
            Vec::len,
        ),
        compare(
            "Any text",
            |c| c.any_text(0..=32),
            vec(any::<char>(), 0..=32).prop_map(String::from_iter),
            |text| byte_sum(text),
            letters,
        ),
        compare(
            "A tree",
            |c| Tree::draw(c, 4),
            Tree::strategy(),
            |tree| tree.total(i64::from),
            |tree| tree.total(|_| 1) as usize,
        ),
        compare(
            "A regular expression",
            |c| c.strategy(ADDRESS),
            ADDRESS,
            |text| byte_sum(text),
            letters,
        ),
    ];
    let mean = ratios.iter().product::<f64>().powf(0.2);
    println!("{:54}{mean:>8.1}\n", "Geometric mean");

    let short = compare(
        "Up to 30 small integers",
        short_list,
        vec(-1000..=1000_i64, 0..=30),
        |items| items.iter().sum(),
        Vec::len,
    );
    compare(
        "A list of mixed triples",
        |c| c.list(0..=30, |c| (c.number(0..9), c.number(..), c.chance(1, 2))),
        vec((0..9_u8, any::<i32>(), any::<bool>()), 0..=30),
        |items| items.iter().map(|item| i64::from(item.1)).sum(),
        Vec::len,
    );
    compare(
        "Text, against any::<String>()",
        |c| c.any_text(0..=32),
        any::<String>(),
        |text| byte_sum(text),
        letters,
    );
    compare(
        "The expression, parsed beforehand",
        |c| c.strategy(ADDRESS),
        string_regex(ADDRESS).unwrap(),
        |text| byte_sum(text),
        letters,
    );
    let least = ratios.into_iter().fold(short, f64::min);
    match cfg!(debug_assertions) {
        true => least >= 2.0,
        false => ratios[1].min(short) >= 8.0 && mean >= 5.0 && least >= 1.5,
    }
}

/// Two threads against one, by the clock. It needs two idle cores.
pub fn run_on_two_threads() -> bool {
    const CASES: u32 = 5_000_000;
    let rate = |seed, jobs| {
        let sum = |items: &Vec<i64>| black_box(items).iter().sum::<i64>();
        let check = gridcheck::compare("sum", short_list, sum).cases(CASES.into());
        let started = Instant::now();
        let summary = check.seed(seed).jobs(jobs).without_corpus().run(sum);
        summary.unwrap().cases() as f64 / started.elapsed().as_secs_f64()
    };
    let gain = median(Vec::from_iter(
        (1..=ROUNDS).map(|seed| rate(seed, 2) / rate(seed, 1)),
    ));
    println!("Two threads are {gain:.2} times as fast as one, the median of {ROUNDS} rounds.");
    gain >= 1.8
}
