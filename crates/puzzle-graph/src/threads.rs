use std::sync::{Mutex, PoisonError};

/// Runs `work` on up to `threads` threads, and gives their results in any order.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    let results = Mutex::new(Vec::with_capacity(threads));
    spread(threads, &|| {
        let result = work();
        results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Not generic, so that rayon is compiled once and not for each of a caller's spaces.
fn spread(threads: usize, work: &(dyn Fn() + Sync)) {
    #[cfg(feature = "parallel")]
    if threads > 1 {
        use rayon::prelude::*;
        return (0..threads).into_par_iter().with_max_len(1).for_each(|_| work());
    }
    debug_assert_eq!(threads, 1);
    work();
}
