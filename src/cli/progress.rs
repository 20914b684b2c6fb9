//! The progress bar, and Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::{Plan, Progress};
use crate::text::printable;

/// Set by Ctrl-C. Asking for it installs the handler, so other commands end the usual way.
pub(super) fn interrupted() -> Arc<AtomicBool> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let flag = Arc::new(AtomicBool::new(false));
        let handler_flag = Arc::clone(&flag);
        // Without the handler Ctrl-C still ends the run, only with no summary.
        let _ = ctrlc::set_handler(move || handler_flag.store(true, Ordering::Relaxed));
        flag
    });
    Arc::clone(&FLAG)
}

/// Runs `work` under [`watch`], for the cases of `plan`.
pub(super) fn watch_plan<T>(label: &str, plan: &Plan, work: impl FnOnce(&Progress) -> T) -> T {
    watch(label, plan.cases.map(|total| plan.shard.share(total)), work)
}

/// Runs `work` until Ctrl-C. A terminal shows a bar, with the time left where `total` is known.
pub(super) fn watch<T>(label: &str, total: Option<u64>, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::stopped_by(interrupted());
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "{prefix} [{wide_bar}] {human_pos}/{human_len}, {eta} left",
        ),
        None => (
            ProgressBar::no_length(),
            "{prefix} {spinner} {human_pos} cases, {elapsed}",
        ),
    };
    if bar.is_hidden() {
        return work(&progress);
    }
    bar.set_style(
        ProgressStyle::with_template(template)
            .expect("the templates are well formed")
            .progress_chars("=> "),
    );
    bar.set_prefix(printable(label));
    std::thread::scope(|scope| {
        let (working, finished) = mpsc::channel::<()>();
        let progress = &progress;
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(100))
                == Err(RecvTimeoutError::Timeout)
            {
                bar.set_position(progress.judged());
            }
            bar.finish_and_clear();
        });
        let result = work(progress);
        drop(working);
        result
    })
}
