//! `corpus build`.

use std::fs;

use crate::support::{GRIDCHECK, ROOT, Workdir, expect, has};

#[test]
fn building_twice_changes_no_byte_and_completes_a_hand_dropped_case() {
    let dir = Workdir::new();
    dir.corpus("build distancing", 0, &["holds 60 cases (60 new)"]);
    let first = dir.files("corpus/distancing");
    dir.corpus("build distancing", 0, &["(0 new)"]);
    assert_eq!(dir.files("corpus/distancing"), first);

    let rooms = format!("{:?}", [["OOOOX"; 5]; 5]);
    dir.write("other/distancing/mine.in", &rooms);
    let mut on_one_thread = dir.command(GRIDCHECK);
    on_one_thread.args(["corpus", "build", "distancing", "--dir", "other"]);
    expect(
        on_one_thread.env("RAYON_NUM_THREADS", "1"),
        0,
        &["holds 61 cases"],
    );
    let mut other = dir.files("other/distancing");
    assert_eq!(
        (&other["mine.in"], &*other["mine.ans"]),
        (&rooms, "[1,1,1,1,1]\n")
    );
    other.retain(|name, _| !name.starts_with("mine."));
    assert_eq!(other, first);
}

#[test]
fn a_minimal_corpus_catches_every_fault_and_goes_to_a_new_place() {
    let dir = Workdir::new();
    dir.corpus("build distancing --minimal", 0, &[]);
    let (files, replayed) = (dir.files("corpus/distancing"), dir.corpus("replay", 0, &[]));
    let words: Vec<&str> = replayed.split(' ').rev().collect();
    assert_eq!((words[3], words[4]), ("of", words[2]), "{replayed}");
    assert!(dir.cases("corpus/distancing").len() <= 6);
    dir.corpus("build distancing --minimal", 2, &["corpus is not empty"]);
    assert_eq!(dir.files("corpus/distancing"), files);
}

/// The example folder, with a class of solutions beside it.
fn desk_with_class() -> Workdir {
    let dir = Workdir::new();
    for (name, text) in dir.files(&format!("{ROOT}/docs/examples/largest-sum")) {
        dir.write(
            &format!("sums/{}", name.replace("solution", "rejected")),
            text,
        );
    }
    let right = fs::read_to_string(dir.path("sums/brute.py")).unwrap();
    dir.write("class/right.py", &right);
    dir.write("class/broken.py", "def (");
    dir.write("class/crashes.py", format!("{right}assert count != 7\n"));
    dir.write("class/wrong.py", format!("{right}if count > 3: print(0)\n"));
    dir
}

#[test]
fn a_minimal_corpus_catches_a_whole_class_despite_a_bad_file() {
    if !has("python3") {
        return;
    }
    let dir = desk_with_class();
    let parts = [
        "broken.py: build-error",
        "right.py: pass",
        "catching 3 solutions",
    ];
    dir.corpus("build sums class --minimal --cases 200", 0, &parts);
    assert!(dir.cases("corpus/sums").len() <= 2);
    let records: String = dir.files("corpus/sums").into_values().collect();
    for caught in ["class/crashes.py", "class/wrong.py", "sums/rejected.py"] {
        assert!(
            records.contains(&format!("catches: {caught}\n")),
            "{records}"
        );
    }
    assert!(!records.contains("right.py"), "{records}");
}

#[test]
fn a_folder_has_every_corpus_command() {
    if !has("python3") {
        return;
    }
    let dir = desk_with_class();
    dir.corpus(
        "build sums --mutants 0 --keep 21",
        0,
        &["rejected.py: wrong-answer", "catching 1 solution"],
    );
    let held = dir.cases("corpus/sums").len();
    assert!((21..=22).contains(&held));
    dir.write("good.txt", "2\r\n3 4");
    dir.write("bad.txt", "3\n1\n");
    dir.corpus(
        "add sums good.txt bad.txt",
        2,
        &["good.txt: kept", "bad.txt: the validator says"],
    );
    dir.corpus(
        "replay ./sums/",
        0,
        &[&format!("sums: pass on {} cases", held + 1)],
    );
    dir.corpus("export sums --format kattis --to k", 0, &[]);
    assert_eq!(dir.cases("k/data/sample"), ["sample_1"]);

    dir.write("corpus/sums/mine.in", "1\n5\n");
    dir.write("corpus/sums/mine.ans", "6\n");
    dir.corpus("replay sums", 1, &["mine.ans says"]);
}
