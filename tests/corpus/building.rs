//! `corpus build`.

use std::fs;

use crate::support::{Desk, GRIDCHECK, ROOT, expect, has};

#[test]
fn building_twice_changes_no_byte_and_completes_a_hand_dropped_case() {
    let desk = Desk::new();
    desk.corpus("build distancing", 0, &["holds 60 cases (60 new)"]);
    let first = desk.files("corpus/distancing");
    desk.corpus("build distancing", 0, &["(0 new)"]);
    assert_eq!(desk.files("corpus/distancing"), first);

    let rooms = format!("{:?}", [["OOOOX"; 5]; 5]);
    desk.write("other/distancing/mine.in", &rooms);
    let mut on_one_thread = desk.command(GRIDCHECK);
    on_one_thread.args(["corpus", "build", "distancing", "--dir", "other"]);
    expect(
        on_one_thread.env("RAYON_NUM_THREADS", "1"),
        0,
        &["holds 61 cases"],
    );
    let mut other = desk.files("other/distancing");
    assert_eq!(
        (&other["mine.in"], &*other["mine.ans"]),
        (&rooms, "[1,1,1,1,1]\n")
    );
    other.retain(|name, _| !name.starts_with("mine."));
    assert_eq!(other, first);
}

#[test]
fn a_minimal_corpus_catches_every_fault_and_goes_to_a_new_place() {
    let desk = Desk::new();
    desk.corpus("build distancing --minimal", 0, &[]);
    let (files, replayed) = (
        desk.files("corpus/distancing"),
        desk.corpus("replay", 0, &[]),
    );
    let words: Vec<&str> = replayed.split(' ').rev().collect();
    assert_eq!((words[3], words[4]), ("of", words[2]), "{replayed}");
    assert!(desk.cases("corpus/distancing").len() <= 6);
    desk.corpus("build distancing --minimal", 2, &["corpus is not empty"]);
    assert_eq!(desk.files("corpus/distancing"), files);
}

/// The example folder, with a class of solutions beside it.
fn desk_with_class() -> Desk {
    let desk = Desk::new();
    for (name, text) in desk.files(&format!("{ROOT}/docs/examples/largest-sum")) {
        desk.write(
            &format!("sums/{}", name.replace("solution", "rejected")),
            text,
        );
    }
    let right = fs::read_to_string(desk.path("sums/brute.py")).unwrap();
    desk.write("class/right.py", &right);
    desk.write("class/broken.py", "def (");
    desk.write("class/crashes.py", format!("{right}assert count != 7\n"));
    desk.write("class/wrong.py", format!("{right}if count > 3: print(0)\n"));
    desk
}

#[test]
fn a_minimal_corpus_catches_a_whole_class_despite_a_bad_file() {
    if !has("python3") {
        return;
    }
    let desk = desk_with_class();
    let parts = [
        "broken.py: build-error",
        "right.py: pass",
        "catching 3 solutions",
    ];
    desk.corpus("build sums class --minimal --cases 200", 0, &parts);
    assert!(desk.cases("corpus/sums").len() <= 2);
    let records: String = desk.files("corpus/sums").into_values().collect();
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
    let desk = desk_with_class();
    desk.corpus(
        "build sums",
        0,
        &["rejected.py: wrong-answer", "holds 22 cases"],
    );
    desk.write("good.txt", "2\r\n3 4");
    desk.write("bad.txt", "3\n1\n");
    desk.corpus(
        "add sums good.txt bad.txt",
        2,
        &["good.txt: kept", "bad.txt: the validator says"],
    );
    desk.corpus("replay ./sums/", 0, &["sums: pass on 23 cases"]);
    desk.corpus("export sums --format kattis --to k", 0, &[]);
    assert_eq!(desk.cases("k/data/sample"), ["sample_1"]);

    desk.write("corpus/sums/mine.in", "1\n5\n");
    desk.write("corpus/sums/mine.ans", "6\n");
    desk.corpus("replay sums", 1, &["mine.ans says"]);
}
