use super::*;
use crate::engine::{self, Closure, Error, Plan, Progress};
use crate::runner::{Start, Worker};
use crate::task::{Purpose, Task, formats};

/// Halves even numbers, with every part in this process.
struct Halve;

impl Part for Halve {
    fn title(&self) -> &str {
        "halve"
    }
}

impl Generator for Halve {
    fn generate(&self, _: &mut Worker, _: u64, number: u64) -> Result<String, Error> {
        Ok(format!("{}\n", 5_000 + 2 * number))
    }
}

impl Validator for Halve {
    fn objection(&self, _: &mut Crew, input: &str, _: Start) -> Result<Objection, Error> {
        let is_even = input
            .trim()
            .parse()
            .is_ok_and(|number: u64| number.is_multiple_of(2));
        Ok((!is_even).then(|| "not an even number".to_owned()))
    }
}

impl Reference for Halve {
    fn answer(
        &self,
        _: &mut Worker,
        input: &str,
        _: Start,
        _: &dyn Fn() -> String,
    ) -> Result<String, Error> {
        Ok((input.trim().parse::<u64>().unwrap() / 2).to_string())
    }
}

#[test]
fn parts_need_not_be_processes() {
    let empty = tempfile::tempdir().unwrap();
    let settings = formats::Settings {
        builder: Builder::default(),
        comparison: SameTokens::default(),
        solutions: &[],
        named: &crate::task::Replacements::default(),
        purpose: Purpose::Describe,
    };
    let mut parts = formats::folder::open(empty.path(), settings).unwrap();
    parts.generators.push(Box::new(Halve));
    parts.validator = Some(Box::new(Halve));
    parts.reference = Some(Box::new(Halve));
    parts.try_nonsense().unwrap();
    let task: &dyn Task = &parts;

    let in_a_byte =
        Closure(|case: &Case| (text(case).trim().parse::<u64>().unwrap().min(255) / 2).to_string());
    let finding = engine::run(task, &in_a_byte, &Plan::new(1, 10), &Progress::default());
    assert_eq!(finding.unwrap().counterexample.unwrap().input, "256\n");
}
