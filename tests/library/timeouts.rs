//! `timeout`: the solver in a child process.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, process, thread};

use gridcheck::ladders::Ladders;
use gridcheck::{Check, Problem, property};

use crate::AnyEven;
use crate::support::{assert_says, output, rerun, skips_large, sum, sums};

const SHORT: Duration = Duration::from_millis(200);
const LONG: Duration = Duration::from_secs(60);

fn sleep_for_ever() -> ! {
    loop {
        thread::park();
    }
}

fn has_large(items: &[u32]) -> bool {
    items.iter().any(|&item| item >= 50)
}

#[test]
fn a_right_solver_passes_whatever_it_prints() {
    let summary = sums().timeout(LONG).run(|items| {
        print!("no line end, \u{1} and {items:?}");
        eprintln!("solved");
        sum(items)
    });
    assert_eq!(summary.unwrap().cases(), 300);
}

#[test]
fn a_hang_is_a_verdict_and_is_shrunk() {
    let failure = sums().jobs(1).timeout(SHORT).run(|items| {
        if has_large(items) {
            sleep_for_ever();
        }
        sum(items)
    });
    let failure = failure.unwrap_err();
    assert_eq!((failure.case(), failure.actual()), (Some(&vec![50]), None));
    assert_says(&failure, &["time-limit", "stopped after 200ms"]);
}

#[test]
fn a_solver_that_is_only_slow_is_shrunk_to_a_case_that_is_still_too_slow() {
    let check = property("slow", |c| c.int(0..=1_000)).seed(1).jobs(1);
    let failure = check
        .timeout(SHORT)
        .without_corpus()
        .run(|&size| match size {
            0 => {}
            1..5 => thread::sleep(SHORT / 2),
            _ => sleep_for_ever(),
        });
    assert_eq!(failure.unwrap_err().case(), Some(&5));
}

#[test]
fn a_loop_that_prints_without_end_is_stopped() {
    let check = property("flood", |_| ()).timeout(SHORT).jobs(1);
    let failure = check.without_corpus().run(|()| {
        loop {
            print!("{:1000}", "more");
        }
    });
    let message = failure.unwrap_err().to_string();
    assert!(message.contains("time-limit") && message.len() < 30_000);
}

#[test]
fn an_abort_an_exit_and_a_stack_overflow_are_verdicts_and_are_shrunk() {
    fn overflow(depth: u64) -> u64 {
        let frame = black_box([depth; 512]);
        if frame[0] == u64::MAX {
            0
        } else {
            overflow(depth + 1) + black_box(frame)[1]
        }
    }
    let endings: [(fn(), &str); 3] = [
        (|| process::abort(), "the process ended"),
        (|| process::exit(0), "the process ended"),
        (|| _ = black_box(overflow(0)), "overflowed its stack"),
    ];
    for (end, said) in endings {
        let failure = sums().timeout(LONG).run(|items| {
            if has_large(items) {
                end();
            }
            sum(items)
        });
        let failure = failure.unwrap_err();
        assert_eq!(failure.case(), Some(&vec![50]), "{failure}");
        assert_says(&failure, &["runtime-error", said]);
    }
}

#[test]
fn a_hang_while_shrinking_loses_nothing_and_only_the_final_case_is_heard() {
    let digits = gridcheck::compare("digit", |c| c.int(0..=9), |_| true);
    // In order, the digits would start with the hang. So the generator's first case is a large one.
    let seed = (1..).find(|&seed| {
        let first = property("first", |c| c.int(0..=9)).seed(seed).cases(1);
        first
            .without_corpus()
            .run(|digit| assert!(*digit > 5))
            .is_ok()
    });
    let check = digits
        .seed(seed.unwrap())
        .jobs(1)
        .timeout(LONG)
        .stop_at_first_failure()
        .without_corpus();
    let failure = check.run(|&digit| {
        println!("solving {digit}");
        if digit < 3 {
            sleep_for_ever();
        }
        false
    });
    let failure = failure.unwrap_err();
    assert_eq!(
        (failure.case(), failure.actual()),
        (Some(&3), Some("false"))
    );
    assert_eq!(failure.to_string().matches("solving").count(), 1);
    assert_says(&failure, &["wrong-answer", "solving 3"]);
}

#[test]
fn the_report_is_the_same_as_without_a_timeout_and_earlier_checks_are_recalled() {
    let here = sums().run(|items| skips_large(items)).unwrap_err();
    assert_eq!(here.case(), Some(&vec![50]));
    let there = sums().timeout(LONG).run(|x| skips_large(x)).unwrap_err();
    assert_eq!(there.to_string(), here.to_string());

    // Its fixed cases and its passes have no draws.
    let ladders = || Check::new(Ladders).seed(1).cases(50).without_corpus();
    let passed = ladders()
        .timeout(LONG)
        .run(|board| Ladders.reference(board));
    assert_eq!(
        passed.unwrap().cases(),
        50 + Ladders.fixed_cases().len() as u64
    );
    let failure = ladders().timeout(LONG).run(|_| 1).unwrap_err();
    assert_eq!(failure.case().unwrap().size(), 3, "{failure}");
}

#[test]
fn a_case_that_a_broken_parser_would_change_is_not_sent() {
    let check = Check::new(AnyEven).cases(5).timeout(LONG).without_corpus();
    let failure = check.run(|case| *case + u32::from(*case == 0)).unwrap_err();
    assert_eq!(failure.case(), Some(&77));
}

#[test]
fn a_slow_reference_and_slow_code_before_the_check_are_not_the_solvers_time() {
    let slow = |_: &()| thread::sleep(2 * SHORT);
    slow(&());
    let check = gridcheck::compare("slow", |_| (), slow)
        .cases(1)
        .timeout(SHORT);
    check.without_corpus().assert(|()| ());
}

#[test]
fn the_code_before_the_check_does_not_run_beside_the_solver() {
    let Some(mut test) = rerun(|| {
        let dir = PathBuf::from(env::var_os("FIXTURES").unwrap());
        // Each process takes longer than the last to write the file.
        let turn = (1..).find(|turn| fs::create_dir(dir.join(format!("{turn}"))).is_ok());
        thread::sleep(Duration::from_millis(60) * turn.unwrap());
        let file = dir.join("table");
        fs::write(&file, "").unwrap();
        thread::sleep(Duration::from_millis(40));
        fs::write(&file, "whole").unwrap();
        let check = property("fixture", |_| ()).cases(100).jobs(2).timeout(LONG);
        check.without_corpus().assert(|()| {
            thread::sleep(Duration::from_millis(3));
            assert_eq!(fs::read_to_string(&file).unwrap(), "whole");
        });
    }) else {
        return;
    };
    let dir = tempfile::tempdir().unwrap();
    let (passed, text) = output(test.env("FIXTURES", dir.path()));
    assert!(passed, "{text}");
}

#[test]
fn where_it_cannot_work_it_says_so_and_blames_nobody() {
    let check = || sums().jobs(1).timeout(LONG).run(|items| sum(items));
    let named = thread::Builder::new().name("no-test".to_owned());
    for thread in [thread::Builder::new(), named] {
        let failure = thread.spawn(check).unwrap().join().unwrap().unwrap_err();
        assert_eq!(failure.case(), None);
        assert_says(
            &failure,
            &["`timeout` cannot work here", "test's own thread"],
        );
    }

    // A pass on the child's cases would say nothing of this process's.
    for passes in [false, true] {
        let check = property("impure", |_| env::var("GRIDCHECK_CHILD").is_ok()).timeout(LONG);
        let failure = check
            .without_corpus()
            .run(|in_child| assert!(passes || !in_child));
        let failure = failure.unwrap_err();
        assert_eq!(failure.case(), None);
        assert_says(&failure, &["made another case"]);
    }

    let failure = sums().timeout(Duration::ZERO).run(|_| 0).unwrap_err();
    assert_says(&failure, &["timeout of zero"]);
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    use std::time::Instant;

    use super::*;

    fn is_running(process: &str) -> bool {
        let stat = std::fs::read_to_string(format!("/proc/{process}/stat"));
        stat.is_ok_and(|stat| !stat.contains(") Z "))
    }

    #[test]
    fn time_in_which_the_solver_may_not_run_does_not_count() {
        let check = property("paused", |_| ()).cases(1).timeout(SHORT);
        check.without_corpus().assert(|()| {
            let script = "kill -STOP $PPID; sleep 1; kill -CONT $PPID";
            Command::new("sh").args(["-c", script]).status().unwrap();
        });
    }

    /// Coverage data is written by such a handler.
    #[test]
    #[expect(unsafe_code, reason = "Rust has no exit handlers of its own")]
    fn a_child_runs_its_exit_handlers() {
        extern "C" fn leave_a_file() {
            fs::write(env::var_os("LEFT").unwrap(), "").unwrap();
        }
        let Some(mut test) = rerun(|| {
            let check = property("exits", |_| ()).cases(1).timeout(LONG);
            // SAFETY: The handler is a plain function.
            check
                .without_corpus()
                .assert(|()| unsafe { libc::atexit(leave_a_file) } == 0);
        }) else {
            return;
        };
        let dir = tempfile::tempdir().unwrap();
        let (passed, text) = output(test.env("LEFT", dir.path().join("file")));
        assert!(passed && dir.path().join("file").exists(), "{text}");
    }

    #[test]
    fn a_kill_from_outside_is_no_verdict() {
        let check = property("killed", |_| ()).cases(1).timeout(LONG);
        let failure = check.without_corpus().run(|()| {
            let _ = Command::new("sh").args(["-c", "kill -KILL $PPID"]).status();
        });
        let failure = failure.unwrap_err();
        assert_eq!(failure.case(), None);
        assert_says(&failure, &["ended from outside", "on this input:\n()"]);
    }

    #[test]
    fn a_child_that_hangs_does_not_outlive_its_parent() {
        let Some(mut test) = rerun(|| {
            let check = property("orphan", |_| ()).jobs(1).timeout(LONG);
            check.without_corpus().assert(|()| {
                // Its own output goes to its parent, and so it writes to the parent's.
                let parent = std::os::unix::process::parent_id();
                let line = format!("\nchild {}\n", process::id());
                std::fs::write(format!("/proc/{parent}/fd/1"), line).unwrap();
                sleep_for_ever()
            });
        }) else {
            return;
        };
        let mut parent = test.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(parent.stdout.take().unwrap()).lines();
        let child = lines.find_map(|line| Some(line.ok()?.strip_prefix("child ")?.to_owned()));
        let child = child.unwrap();
        assert!(is_running(&child));
        parent.kill().unwrap();
        parent.wait().unwrap();
        let killed = Instant::now();
        while is_running(&child) {
            assert!(killed.elapsed() < LONG / 2, "the child lives on");
            thread::sleep(Duration::from_millis(10));
        }
    }
}
