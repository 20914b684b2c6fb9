use std::collections::BTreeSet;

use super::{
    Caught, Draft, Mutations, Pool, Right, SoundCase, choose, faults_caught, minimize, sound_cases,
};
use crate::Problem;
use crate::corpus::builtin_contents;
use crate::engine::{Candidate, Error, Mode, Outcome, Progress, Response};
use crate::ladders::{Board, Ladders};
use crate::problems::BuiltinId;
use crate::task::builtin;
use crate::task::{Case, Name, NamedCase, Purpose, Task};

/// If this fails after a change to a problem, rebuild `corpus/` as `docs/contributing.md` says.
#[test]
fn the_builtin_corpus_replays_and_catches_every_fault() {
    for &id in BuiltinId::ALL {
        let task = &*builtin::open(id, Purpose::Generate, Default::default());
        let (name, extras) = (&task.facts().name, task.extras().unwrap());
        let contents = builtin_contents(name).unwrap();
        let sound = sound_cases(task, None, contents, &Progress::default(), |flaw| {
            panic!("{flaw}")
        })
        .unwrap();
        assert!(sound.len() <= 60, "{name}");
        let mut escaped = Vec::from_iter(task.faults().iter().map(|fault| fault.name));
        let mut inputs = BTreeSet::new();
        for SoundCase {
            kept,
            case,
            expected,
            ..
        } in &sound
        {
            assert!(kept.answer.is_some() && kept.why.is_some(), "{kept:?}");
            assert_eq!(task.print(case), kept.input);
            assert!(inputs.insert(&kept.input), "{kept:?} is kept twice");
            let disagreement = extras.disagreement(case, None).unwrap();
            assert!(disagreement.is_none(), "{kept:?}");
            let caught = faults_caught(task, case, expected);
            let is_true = |claim: &String| caught.contains(&claim.as_str());
            assert!(kept.catches.iter().all(is_true), "{kept:?}");
            escaped.retain(|fault| !caught.contains(fault));
        }
        assert_eq!(escaped, [""; 0], "{name}");
        for input in task.fixed().iter().map(|case| task.print(case)) {
            assert!(inputs.contains(&input), "{name} lacks {input}");
        }
    }
}

/// Chooses cases without knowing any fault, and counts the faults that they catch even so.
/// `cargo test --lib unseen -- --ignored --nocapture` prints the figures.
#[test]
#[ignore = "a measurement"]
fn rich_cases_catch_nine_in_ten_unseen_faults() {
    const SEEDS: u64 = 5;
    const RICH_CASES: usize = 30;
    for &id in BuiltinId::ALL {
        let task = &*builtin::open(id, Purpose::Generate, Default::default());
        let (right, progress) = (Right::new(task).unwrap(), &Progress::default());
        let mut caught = 0;
        for seed in 1..=SEEDS {
            let mut pool = Pool::new(&right, &Mutations::default(), seed, true, progress).unwrap();
            let mut draft = Draft::new(task).unwrap();
            choose(&mut draft, &mut pool, &[], RICH_CASES, progress).unwrap();
            for case in task.fixed().iter().cloned() {
                let (name, why) = (Name::Plain(String::new()), String::new());
                draft.add(NamedCase { case, name, why }).unwrap();
            }
            caught +=
                BTreeSet::from_iter(draft.entries.iter().flat_map(|it| &it.text.catches)).len();
        }
        let trials = task.faults().len() * SEEDS as usize;
        println!("{}: {caught} of {trials}", task.facts().name);
        assert!(caught * 10 >= trials * 9);
    }
}

/// Right but for boards of one size, and slow on every board under a short limit.
struct WrongOnSize(usize);

impl Candidate<dyn Task> for WrongOnSize {
    type Worker = ();

    fn worker(&self) -> Result<(), Error> {
        Ok(())
    }

    fn run(&self, (): &mut (), case: &Case, mode: Mode) -> Result<Response<String>, Error> {
        let board: &Board = case.get();
        let outcome = match mode {
            Mode::ProbeHang => Outcome::TimeLimit,
            _ => Outcome::Answer(
                (Ladders.reference(board) + i32::from(board.size() == self.0)).to_string(),
            ),
        };
        Ok(outcome.into())
    }
}

#[test]
fn a_minimal_corpus_rests_on_confirmed_failures_only() {
    let task = builtin::open(BuiltinId::Ladders, Purpose::Curate, Default::default());
    let mut draft = Draft::new(&*task).unwrap();
    for size in 2..=5 {
        let text = format!("{:?}", vec![vec![-1; size]; size]);
        let (case, name) = (task.parse(&text).unwrap(), Name::Plain(size.to_string()));
        let why = String::new();
        let entry = draft.add(NamedCase { case, name, why }).unwrap();
        draft.entries[entry].text.catches.clear();
    }
    let caught = [3, 5].map(|size| Caught {
        name: format!("wrong-on-{size}"),
        solution: WrongOnSize(size).into(),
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
