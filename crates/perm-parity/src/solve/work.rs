//! Small aids that the searches share.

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

/// A stable sort by a number. All callers share the code of one sort, which is large.
pub(super) fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> u64) {
    let mut order = Vec::with_capacity(items.len());
    for (at, item) in items.iter().enumerate() {
        order.push((number(item), at));
    }
    order.sort_unstable();
    for at in 0..items.len() {
        // An item before `at` was swapped away, to where its entry now points.
        let mut from = order[at].1;
        while from < at {
            from = order[from].1;
        }
        order[at].1 = from;
        items.swap(at, from);
    }
}

/// [`Limits::on_threads`], compiled once for all callers.
pub(super) fn on_threads(limits: &Limits, work: &(dyn Fn() + Sync)) {
    limits.on_threads(work);
}
