//! The one place where threads are started.

use std::sync::{Mutex, PoisonError};

use crate::Limits;

impl Limits {
    /// The threads that a parallel search would use: one without the `parallel` feature.
    pub fn threads(&self) -> usize {
        #[cfg(feature = "parallel")]
        return match self.thread_limit() {
            Some(limit) if self.starts_own_threads() => limit.min(cores()),
            limit => rayon::current_num_threads().min(limit.unwrap_or(usize::MAX)),
        };
        #[cfg(not(feature = "parallel"))]
        1
    }

    /// Calls `work` on up to [`Limits::threads`] threads at once, and gives their results in any
    /// order. Each call should take jobs from a common list until none is left.
    pub fn on_threads<T: Send>(&self, work: impl Fn() -> T + Sync) -> Vec<T> {
        let results = Mutex::new(Vec::new());
        self.spread(&|| {
            let result = work();
            results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Not generic, so that rayon is compiled once and not for each of a caller's spaces.
    fn spread(&self, work: &(dyn Fn() + Sync)) {
        let threads = self.threads();
        #[cfg(feature = "parallel")]
        if !self.starts_own_threads() {
            use rayon::prelude::*;
            return (0..threads).into_par_iter().with_max_len(1).for_each(|_| work());
        }
        std::thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..threads).map_while(spawn).collect();
            work();
            if let Some(panic) = others.into_iter().find_map(|thread| thread.join().err()) {
                std::panic::resume_unwind(panic);
            }
        });
    }

    /// Outside a pool, any call to rayon would start a thread for every core.
    #[cfg(feature = "parallel")]
    fn starts_own_threads(&self) -> bool {
        self.thread_limit().is_some() && rayon::current_thread_index().is_none()
    }
}

#[cfg(feature = "parallel")]
fn cores() -> usize {
    // Each call reads the system's files.
    static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}
