use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::record::checksum;
use super::*;

fn store() -> (TempDir, Store) {
    let dir = TempDir::new().unwrap();
    let store = Store::new(dir.path(), "sums");
    (dir, store)
}

fn case(name: &str, input: &str, answer: &str) -> NewCase {
    NewCase {
        name: name.to_owned(),
        input: input.to_owned(),
        answer: answer.to_owned(),
        why: "a test".to_owned(),
        ..NewCase::default()
    }
}

fn put(store: &Store, file: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(store.folder()).unwrap();
    fs::write(store.folder().join(file), bytes).unwrap();
}

fn get(store: &Store, file: &str) -> String {
    fs::read_to_string(store.folder().join(file)).unwrap()
}

fn sound(store: &Store) -> Vec<Kept> {
    let contents = store.read().unwrap();
    assert_eq!(contents.damaged, []);
    contents.cases
}

#[test]
fn the_checksum_is_fnv_1a() {
    assert_eq!(checksum("foobar"), 0x8594_4171_f739_67e8);
}

#[test]
fn reading_creates_nothing() {
    let (_dir, store) = store();
    assert_eq!(sound(&store), []);
    assert!(!store.folder().exists());
}

#[test]
fn any_text_comes_back_exactly() {
    let texts = [
        "",
        "\n",
        "1 2",
        "1 2 \n",
        "a\r\nb\r",
        "\u{feff}x",
        "1\n2\n\n",
    ];
    let (_dir, store) = store();
    for (at, text) in texts.iter().enumerate() {
        store.keep(&case(&at.to_string(), text, text)).unwrap();
    }
    let kept = sound(&store).into_iter();
    let kept: Vec<_> = kept.map(|c| (c.input, c.answer.unwrap())).collect();
    assert_eq!(kept, texts.map(|text| (text.to_owned(), text.to_owned())));
}

#[test]
fn an_equal_input_is_kept_once_and_gains_catches() {
    let (_dir, store) = store();
    let first = store.keep(&case("one", "1 2\n", "3")).unwrap();
    put(&store, "one.about", get(&store, "one.about") + "# mine");
    let again = NewCase {
        catches: vec![" two\nlines.py".to_owned()],
        ..case("other", "1 2\n", "3")
    };
    for _ in 0..2 {
        let saved = store.keep(&again).unwrap();
        assert_eq!((&saved.path, saved.is_new), (&first.path, false));
    }
    assert_eq!(sound(&store).len(), 1);
    assert!(get(&store, "one.about").ends_with("\n# mine\ncatches: two\\nlines.py\n"));
}

#[test]
fn names_are_safe_and_never_shared() {
    let (dir, store) = store();
    let long = "뱀".repeat(200);
    let names = ["a", "A", "../../b c", "", "NUL", ".hidden", &long, &long];
    for (at, name) in names.iter().enumerate() {
        let saved = store.keep(&case(name, &at.to_string(), "")).unwrap();
        assert_eq!(saved.path.parent(), Some(store.folder()));
    }
    let kept: Vec<_> = sound(&store).into_iter().map(|case| case.name).collect();
    let tagged = tagged("A", "1");
    assert_eq!(
        kept[..6],
        [&tagged, "NUL_", "a", "b-c", "hidden", "unnamed"]
    );
    assert_eq!(kept.len(), names.len());
    assert_eq!(
        Store::new(dir.path(), "../x").folder(),
        dir.path().join("x")
    );
}

#[test]
fn a_hand_dropped_input_is_read_and_completed_but_not_rewritten() {
    let (_dir, store) = store();
    put(&store, "bom.in", "\u{feff}1 2\r\n");
    put(&store, "utf16.in", b"\xff\xfe4\0\r\0\n\0");
    put(&store, "utf16.ans", "4");
    put(&store, "._litter.in", b"\xff");
    store.keep(&case("new", "1 2\n", "3")).unwrap();
    store.keep(&case("new", "4\n", "4")).unwrap();
    let kept = sound(&store).into_iter();
    let kept: Vec<_> = kept
        .map(|c| (c.input, c.answer.unwrap(), c.why.is_some()))
        .collect();
    assert_eq!(
        kept,
        [
            ("1 2\n".into(), "3".into(), true),
            ("4\n".into(), "4".into(), true)
        ]
    );
    assert_eq!(get(&store, "bom.in"), "\u{feff}1 2\r\n");
}

#[test]
fn a_hand_written_answer_is_neither_replaced_nor_vouched_for() {
    let (_dir, store) = store();
    put(&store, "mine.in", "1 2\n");
    put(&store, "mine.ans", "4\n");
    store.keep(&case("new", "1 2\n", "3")).unwrap();
    let kept = sound(&store);
    assert_eq!(
        (kept[0].answer.as_deref(), &kept[0].why),
        (Some("4"), &None)
    );
}

#[test]
fn a_checkout_with_crlf_is_no_edit() {
    let (_dir, store) = store();
    store.keep(&case("one", "1\n2\n", "3\n4")).unwrap();
    let before = sound(&store);
    for file in ["FORMAT", "one.in", "one.ans", "one.about"] {
        put(&store, file, get(&store, file).replace('\n', "\r\n"));
    }
    assert_eq!(sound(&store), before);
}

#[test]
fn a_damaged_case_is_named_and_never_overwritten() {
    for file in ["one.in", "one.ans", "one.about"] {
        for damage in ["", "9\n", "<<<<<<< HEAD\n"] {
            let (_dir, store) = store();
            store.keep(&case("one", "1 2\n", "3")).unwrap();
            put(&store, file, damage);
            assert!(store.keep(&case("one", "1 2\n", "3")).unwrap().is_new);
            let contents = store.read().unwrap();
            assert!(contents.damaged[0].cause.starts_with(file), "{contents:?}");
            assert_eq!((contents.cases.len(), contents.damaged.len()), (1, 1));
            assert_eq!(get(&store, file), damage);
        }
    }
}

#[test]
fn a_missing_or_unreadable_input_is_named() {
    let (_dir, store) = store();
    put(&store, "gone.ans", "3\n");
    put(&store, "bytes.in", b"\xff");
    fs::create_dir(store.folder().join("folder.in")).unwrap();
    let damaged = store.read().unwrap().damaged;
    let expected = [
        "bytes.in is not UTF-8",
        "folder.in cannot be read",
        "gone.in is missing",
    ];
    assert_eq!(damaged.len(), expected.len());
    for (damaged, expected) in damaged.iter().zip(expected) {
        assert!(damaged.cause.starts_with(expected), "{damaged}");
    }
}

#[test]
fn every_state_that_a_kill_leaves_opens_and_is_completed() {
    for unwritten in [&["one.about"][..], &["one.about", "one.ans"]] {
        let (_dir, store) = store();
        store.keep(&case("one", "1 2\n", "3")).unwrap();
        let whole = sound(&store);
        for file in unwritten {
            fs::remove_file(store.folder().join(file)).unwrap();
        }
        put(&store, ".unfinished", "why: a te");
        assert_eq!(sound(&store)[0].input, "1 2\n");
        store.keep(&case("one", "1 2\n", "3")).unwrap();
        assert_eq!(sound(&store), whole);
        assert!(!store.folder().join(".unfinished").exists());
    }
}

#[test]
fn a_newer_or_unknown_format_is_refused_untouched() {
    for (format, message) in [("gridcheck corpus format 2\n", "upgrade"), ("?", "damaged")] {
        let (_dir, store) = store();
        put(&store, "FORMAT", format);
        assert!(store.read().unwrap_err().to_string().contains(message));
        assert!(store.keep(&case("one", "1\n", "1")).is_err());
        assert_eq!(get(&store, "FORMAT"), format);
        assert!(!store.input_path("one").exists());
    }
}

#[test]
fn parallel_writers_lose_nothing_and_readers_see_no_damage() {
    let (_dir, store) = store();
    std::thread::scope(|scope| {
        for thread in 0..4 {
            let store = &store;
            scope.spawn(move || {
                for number in 0..10 {
                    let text = (number + 5 * thread).to_string();
                    store.keep(&case("same", &text, &text)).unwrap();
                    sound(store);
                }
            });
        }
    });
    let kept = sound(&store);
    assert_eq!(kept.len(), 25);
    assert!(kept.iter().all(|c| c.answer.as_ref() == Some(&c.input)));
}

/// Never regenerate that folder: it stands for the corpora that users already have.
#[test]
fn the_frozen_corpus_of_format_1_opens() {
    let dir = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/corpus-format-1");
    let kept = |name: &str, input: &str, answer: Option<&str>, why: Option<&str>| Kept {
        name: name.to_owned(),
        input: input.to_owned(),
        answer: answer.map(str::to_owned),
        why: why.map(str::to_owned),
        catches: Vec::new(),
        answered_by: None,
    };
    let contents = Store::new(&dir, "sums").read().unwrap();
    let expected = [
        kept("by-hand", "5 6\n", None, None),
        kept("exact", "1 2 ", Some("3\nodd "), Some("no final line end")),
        Kept {
            catches: vec!["drops-carry".to_owned(), "kim/a b.py".to_owned()],
            ..kept("plain", "9 1\n", Some("10"), Some("it carries: twice"))
        },
    ];
    assert_eq!(contents.cases, expected);
    assert_eq!(contents.damaged.len(), 1);
    assert!(
        contents.damaged[0]
            .cause
            .starts_with("edited.ans was changed")
    );
}
