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
