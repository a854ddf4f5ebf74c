use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use puzzle_graph::Limits;

use crate::Error;
use crate::solve::work::{lock, on_threads};

/// Maps `items` on the threads that `limits` give, and keeps their order.
pub(super) fn map_on_threads<T: Sync, U: Send>(
    items: &[T],
    limits: &Limits,
    map: impl Fn(&T) -> Result<U, Error> + Sync,
) -> Result<Vec<U>, Error> {
    let cursor = AtomicUsize::new(0);
    let results: Vec<_> = items.iter().map(|_| Mutex::new(None)).collect();
    on_threads(limits, &|| {
        while let at = cursor.fetch_add(1, Relaxed)
            && at < items.len()
        {
            let result = map(&items[at]).inspect_err(|_| cursor.store(items.len(), Relaxed));
            *lock(&results[at]) = Some(result);
        }
    });
    results.iter().filter_map(|result| lock(result).take()).collect()
}
