//! Small aids for work that runs under limits, on several threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use puzzle_graph::{Limits, Reason, Stats};

use crate::Error;

/// The error of work that counts no nodes.
pub(super) fn gave_up(reason: Reason) -> Error {
    Error::GaveUp { reason, stats: Stats::default() }
}

/// The limits for making tables and automata, whose states are no nodes of a search.
pub(super) fn uncounted(limits: &Limits) -> Limits {
    limits.clone().unlimited_nodes()
}

/// No caller's code runs under these locks, so a panic elsewhere leaves their data whole.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Maps `items` on the threads that `limits` give, and keeps their order.
pub(super) fn map_on_threads<T: Sync, U: Send>(
    items: &[T],
    limits: &Limits,
    map: impl Fn(&T) -> Result<U, Error> + Sync,
) -> Result<Vec<U>, Error> {
    let cursor = AtomicUsize::new(0);
    let results: Vec<_> = items.iter().map(|_| Mutex::new(None)).collect();
    limits.on_threads(|| {
        while let at = cursor.fetch_add(1, Relaxed)
            && at < items.len()
        {
            let result = map(&items[at]).inspect_err(|_| cursor.store(items.len(), Relaxed));
            *lock(&results[at]) = Some(result);
        }
    });
    results.iter().filter_map(|result| lock(result).take()).collect()
}
