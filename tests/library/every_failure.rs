//! A check that has failed goes on, to find failures that differ.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use gridcheck::{Failure, FailureKind, property};

use crate::support::{assert_says, output, rerun, skips_large, sum, sums};

/// Wrong on a large item, and it panics in two places.
fn has_three_bugs(items: &[u32]) -> u32 {
    assert!(!items.contains(&13), "unlucky");
    assert!(items.len() < 18, "too long");
    skips_large(items)
}

fn cases(first: &Failure<Vec<u32>>) -> Vec<Vec<u32>> {
    let all = [first].into_iter().chain(first.others());
    let mut cases = Vec::from_iter(all.map(|failure| failure.case().unwrap().clone()));
    cases.sort();
    cases
}

#[test]
fn each_way_to_fail_is_shrunk_reported_and_kept() {
    let dir = tempfile::tempdir().unwrap();
    let run = |cases| {
        sums()
            .cases(cases)
            .corpus(dir.path())
            .run(|items| has_three_bugs(items))
    };
    let files = || std::fs::read_dir(dir.path().join("sum")).unwrap().flatten();
    let least = [vec![0; 18], vec![13], vec![50]];

    let failure = run(2_000).unwrap_err();
    assert_eq!(cases(&failure), least);
    assert_says(
        &failure,
        &["unlucky", "too long", "wrong-answer", "in another way"],
    );
    assert_eq!(failure.to_string().matches("kept in").count(), 3);

    // The kept cases alone show all three again.
    assert_eq!(cases(&run(1).unwrap_err()), least);
    let is_case =
        |file: &std::fs::DirEntry| file.path().extension().is_some_and(|it| it == "draws");
    assert_eq!(files().filter(is_case).count(), 3);
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let report = |jobs| sums().jobs(jobs).run(|items| has_three_bugs(items));
    let [one, three] = [1, 3].map(|jobs| report(jobs).unwrap_err().to_string());
    assert_eq!(one, three);
}

#[test]
fn a_failure_that_only_shrinking_meets_is_reported_too() {
    let check = property("small", |c| c.number(0..u64::MAX))
        .seed(1)
        .cases(1);
    let failure = check.without_corpus().run(|&number| 1 / number > 1);
    let failure = failure.unwrap_err();
    assert_eq!(failure.others()[0].case(), Some(&0), "{failure}");
    assert_says(&failure, &["runtime-error while shrinking"]);
}

#[test]
fn the_search_for_more_is_short_and_can_be_turned_off() {
    let calls = AtomicU32::new(0);
    let solver = |items: &Vec<u32>| {
        calls.fetch_add(1, Ordering::Relaxed);
        skips_large(items)
    };
    let check = || sums().cases(1_000_000).jobs(1);
    check().stop_at_first_failure().run(solver).unwrap_err();
    let at_once = calls.swap(0, Ordering::Relaxed);
    assert!(check().run(solver).unwrap_err().others().is_empty());
    let more = calls.into_inner() - at_once;
    assert!((1..=2_000).contains(&more), "{more}");

    let first = sums()
        .stop_at_first_failure()
        .run(|items| has_three_bugs(items));
    assert!(first.unwrap_err().others().is_empty());
}

#[test]
fn a_poisoned_mutex_is_no_second_failure() {
    let shared = Mutex::new(());
    let failure = sums().jobs(1).run(|items| {
        let _held = shared.lock().unwrap();
        assert!(!items.contains(&13), "unlucky");
        sum(items)
    });
    let failure = failure.unwrap_err();
    assert_says(&failure, &["unlucky"]);
    assert!(failure.others().is_empty(), "{failure}");
}

#[test]
fn a_hang_and_a_wrong_answer_are_two_failures() {
    let check = sums().fixed_cases([vec![7], vec![7, 7], vec![50]]).cases(1);
    let failure = check
        .jobs(1)
        .timeout(Duration::from_millis(200))
        .run(|items| {
            if items.first() == Some(&7) {
                std::thread::sleep(Duration::from_secs(60));
            }
            skips_large(items)
        });
    let failure = failure.unwrap_err();
    let others = Vec::from_iter(failure.others().iter().map(Failure::kind));
    assert_eq!(
        (failure.kind(), others),
        (FailureKind::TimeLimit, vec![FailureKind::WrongAnswer])
    );
}

#[test]
fn a_child_process_learns_of_all_of_an_earlier_checks_failures() {
    let earlier = sums().run(|items| has_three_bugs(items)).unwrap_err();
    let check = sums().cases(5).jobs(1).timeout(Duration::from_secs(20));
    check.assert(|items| sum(items) + u32::from(cases(&earlier).len() != 3));
}

#[test]
fn a_later_case_that_ends_the_process_hides_no_earlier_failure() {
    let Some(mut command) = rerun(|| {
        let check = sums().fixed_cases([vec![50], vec![1, 2, 3]]).jobs(1);
        check.assert(|items| match items.len() {
            3 => std::process::exit(0),
            _ => skips_large(items),
        });
    }) else {
        return;
    };
    let (has_passed, text) = output(&mut command);
    assert!(!has_passed);
    assert_says(&text, &["wrong-answer on case 1", "exited the process"]);
    assert_says(&text, &["stop_at_first_failure"]);
    assert_eq!(text.matches("wrong-answer").count(), 1, "{text}");
}

#[test]
fn a_mutex_that_a_known_failure_poisons_later_is_no_second_failure() {
    let shared = Mutex::new(());
    let failure = sums().fixed_cases([vec![13]]).jobs(1).run(|items| {
        let _held = (items.len() > 3).then(|| shared.lock().unwrap());
        assert!(!items.contains(&13), "unlucky");
        sum(items)
    });
    let failure = failure.unwrap_err();
    assert!(shared.is_poisoned());
    assert!(failure.others().is_empty(), "{failure}");
}

#[test]
fn what_a_panic_leaves_in_a_buffer_is_no_second_failure() {
    let (dir, buffer) = (tempfile::tempdir().unwrap(), Mutex::new(Vec::<u32>::new()));
    let failure = sums().jobs(1).corpus(dir.path()).run(|items| {
        buffer.lock().unwrap().extend(items);
        assert!(!items.contains(&13), "unlucky");
        buffer.lock().unwrap().drain(..).sum()
    });
    let failure = failure.unwrap_err();
    assert_eq!(cases(&failure), [[13]], "{failure}");
    assert_eq!(failure.to_string().matches("kept in").count(), 1);
    assert_says(&failure, &["left state behind"]);
}

#[test]
#[cfg(unix)]
#[allow(unsafe_code)]
fn a_later_segmentation_fault_hides_no_earlier_failure() {
    let Some(mut command) = rerun(|| {
        let check = sums().fixed_cases([vec![50], vec![1, 2, 3]]).jobs(1);
        check.assert(|items| {
            if items.len() == 3 {
                // SAFETY: It is not safe, and ends this process.
                unsafe { std::ptr::without_provenance_mut::<u8>(8).write_volatile(1) };
            }
            skips_large(items)
        });
    }) else {
        return;
    };
    let (has_passed, text) = output(&mut command);
    assert!(!has_passed);
    assert_says(&text, &["wrong-answer on case 1", "stop_at_first_failure"]);
}
