//! Work on all cores, with one set of waiting processes for each.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::engine::{Error, Plan, Progress};

/// The results are in the order of `items`, and an error is that of the first item to have one.
pub(super) fn each<W: Default, T: Sync, U: Send>(
    items: &[T],
    progress: &Progress,
    work: impl Fn(&mut W, &T) -> Result<U, Error> + Sync,
) -> Result<Vec<U>, Error> {
    let next = AtomicUsize::new(0);
    let on_one_thread = || {
        let (mut workers, mut done) = (W::default(), Vec::new());
        while let at = next.fetch_add(1, Ordering::Relaxed)
            && let Some(item) = items.get(at).filter(|_| !progress.is_stopped())
        {
            let result = work(&mut workers, item);
            if result.is_err() {
                next.store(items.len(), Ordering::Relaxed);
            }
            done.push((at, result));
        }
        done
    };
    let done = Plan::new(0, 0)
        .thread_pool()?
        .broadcast(|_| on_one_thread());
    // Ctrl-C also reaches the programs, so what they did then proves nothing.
    if progress.is_stopped() {
        return Err(Error::Interrupted);
    }
    let mut done = Vec::from_iter(done.into_iter().flatten());
    done.sort_by_key(|(at, _)| *at);
    done.into_iter().map(|(_, result)| result).collect()
}
