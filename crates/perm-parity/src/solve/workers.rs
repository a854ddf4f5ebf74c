use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Runs `work` on up to `threads` threads of rayon's pool, and gives each one's result.
pub(super) fn on_workers<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    #[cfg(feature = "parallel")]
    if threads > 1 {
        use rayon::prelude::*;
        return (0..threads).into_par_iter().with_max_len(1).map(|_| work()).collect();
    }
    let _ = threads;
    vec![work()]
}

/// Maps `items` on up to `threads` threads, and keeps their order.
pub(super) fn map_shared<T: Sync, U: Send>(
    items: &[T],
    threads: usize,
    map: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let cursor = AtomicUsize::new(0);
    let next = || Some(cursor.fetch_add(1, Relaxed)).filter(|&at| at < items.len());
    let parts = on_workers(threads, || {
        std::iter::from_fn(next).map(|at| (at, map(&items[at]))).collect::<Vec<_>>()
    });
    let mut results: Vec<_> = parts.into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
