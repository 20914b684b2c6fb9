use std::collections::BTreeSet;

use super::assemble::MOST_CASES;
use super::{Caught, Details, Draft, Name, Subject, examine, minimize, rich};
use crate::Problem;
use crate::corpus::builtin_contents;
use crate::engine::{Candidate, Error, Mode, Outcome, Progress, Pure, Run};
use crate::hunt::Judged;
use crate::ladders::{Board, Ladders};
use crate::problems::{BuiltinId, with_builtin};

/// If this fails after a change to a problem, rebuild `corpus/` as `docs/corpus.md` says.
#[test]
fn the_builtin_corpus_replays_and_catches_every_fault() {
    fn check<P: Judged + Details>(problem: P) {
        let (subject, name) = (Pure::new(problem), P::ABOUT.name);
        let contents = builtin_contents(name).unwrap();
        assert_eq!(contents.damaged, []);
        assert!(contents.cases.len() <= MOST_CASES, "{name}");
        let (mut escaped, mut inputs) = (subject.faults(), BTreeSet::new());
        for kept in &contents.cases {
            let examined = examine(&subject, &mut (), kept).unwrap().unwrap();
            assert!(kept.answer.is_some() && kept.why.is_some(), "{kept:?}");
            assert_eq!(problem.print(&examined.case), kept.input);
            assert!(inputs.insert(&kept.input), "{kept:?} is kept twice");
            assert!(
                subject
                    .disagreement(&examined.case, None)
                    .unwrap()
                    .is_none(),
                "{kept:?}"
            );
            let caught = subject.faults_caught(&examined.case, &examined.expected);
            assert!(
                kept.catches
                    .iter()
                    .all(|claim| caught.contains(&claim.as_str())),
                "{kept:?}"
            );
            escaped.retain(|fault| !caught.contains(fault));
        }
        assert_eq!(escaped, [""; 0], "{name}");
        for case in problem.samples_and_extremes() {
            assert!(
                inputs.contains(&problem.print(&case)),
                "{name} lacks a sample or an extreme"
            );
        }
    }
    for &id in BuiltinId::ALL {
        with_builtin!(id, |problem| check(problem));
    }
}

/// Chooses rich cases without knowing any fault, and counts the faults that they catch even so.
/// `cargo test --lib unseen -- --ignored --nocapture` prints the figures.
#[test]
#[ignore = "a measurement, which takes a minute"]
fn rich_cases_catch_nine_in_ten_unseen_faults() {
    const SEEDS: u64 = 5;
    const RICH_CASES: usize = 30;
    fn measure<P: Details>(problem: P) {
        let escaped = |cases: Vec<P::Case>| -> Vec<&str> {
            let mut faults: Vec<_> = P::FAULTS.iter().collect();
            for case in problem.samples_and_extremes().iter().chain(&cases) {
                let answer = problem.reference(case);
                faults.retain(|fault| !rich::shows(problem, fault, case, &answer));
            }
            faults.iter().map(|fault| fault.name).collect()
        };
        let (mut by_rich, mut by_random) = (Vec::new(), Vec::new());
        for seed in 1..=SEEDS {
            let chosen = rich::choose(problem, &[], seed, RICH_CASES);
            by_rich.extend(escaped(chosen.into_iter().map(|rich| rich.case).collect()));
            let generate = |index| problem.generate(&mut crate::Choices::seeded(seed, index));
            by_random.extend(escaped((0..RICH_CASES as u64).map(generate).collect()));
        }
        let trials = P::FAULTS.len() * SEEDS as usize;
        let [rich, random] = [&by_rich, &by_random].map(|escaped| trials - escaped.len());
        println!(
            "{}: rich {rich}, random {random} of {trials}; escaped: {by_rich:?}",
            P::ABOUT.name
        );
        assert!(rich * 10 >= trials * 9);
    }
    for &id in BuiltinId::ALL {
        with_builtin!(id, |problem| measure(problem));
    }
}

/// Right but for boards of one size, and slow on every board under a short limit.
struct WrongOnSize(usize);

impl Candidate<Pure<Ladders>> for WrongOnSize {
    type Worker = ();

    fn worker(&self) -> Result<(), Error> {
        Ok(())
    }

    fn run(&self, (): &mut (), board: &Board, mode: Mode) -> Result<Run<i32>, Error> {
        let outcome = match mode {
            Mode::ProbeHang => Outcome::TimeLimit,
            _ => Outcome::Answer(Ladders.reference(board) + i32::from(board.size() == self.0)),
        };
        Ok(outcome.into())
    }
}

#[test]
fn a_minimal_corpus_rests_on_confirmed_failures_only() {
    let subject = Pure::new(Ladders);
    let mut draft = Draft::new(&subject).unwrap();
    for size in 2..=5 {
        let text = format!("{:?}", vec![vec![-1; size]; size]);
        draft
            .add(text.parse().unwrap(), Name::Plain(&size.to_string()), "")
            .unwrap();
    }
    draft
        .entries
        .iter_mut()
        .for_each(|entry| entry.text.catches.clear());
    let caught = [3, 5].map(|size| Caught {
        name: format!("wrong-on-{size}"),
        solution: WrongOnSize(size),
        entry: size - 2,
    });
    minimize(&mut draft, &caught, &Progress::default()).unwrap();
    let kept = draft
        .entries
        .iter()
        .map(|entry| format!("{} {:?}", entry.text.name, entry.text.catches));
    assert_eq!(
        kept.collect::<Vec<_>>(),
        [r#"3 ["wrong-on-3"]"#, r#"5 ["wrong-on-5"]"#]
    );
}
