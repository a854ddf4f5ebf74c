//! Finished tables and automata, by what determines their content.

use std::sync::Mutex;

use crate::Error;
use crate::solve::work::{lock, sort_by_number};

/// Nothing is built under its lock, so it never holds a half-made value, and a build that fails or
/// panics leaves it as it was.
#[derive(Debug)]
pub(super) struct Cache<K, V> {
    /// The largest first.
    entries: Mutex<Vec<Entry<K, V>>>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry<K, V> {
    pub(super) key: K,
    pub(super) value: V,
    pub(super) bytes: u64,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { entries: Mutex::default() }
    }
}

impl<K: Clone + PartialEq, V: Clone> Cache<K, V> {
    pub(super) fn entries(&self) -> Vec<Entry<K, V>> {
        lock(&self.entries).clone()
    }

    pub(super) fn get(&self, key: &K) -> Option<Entry<K, V>> {
        lock(&self.entries).iter().find(|entry| entry.key == *key).cloned()
    }

    /// The entry for `key`, from `build` if there is none. The cache then keeps its largest entry,
    /// and as many others as fit with it in `capacity` bytes.
    ///
    /// Two threads may both build one value: to wait inside rayon's pool could deadlock.
    pub(super) fn ensure_built(
        &self,
        key: K,
        capacity: u64,
        build: impl FnOnce() -> Result<(V, u64), Error>,
    ) -> Result<Entry<K, V>, Error> {
        if let Some(entry) = self.get(&key) {
            return Ok(entry);
        }
        let (value, bytes) = build()?;
        let mut entries = lock(&self.entries);
        if let Some(entry) = entries.iter().find(|entry| entry.key == key) {
            return Ok(entry.clone());
        }
        let built = Entry { key, value, bytes };
        entries.push(built.clone());
        sort_by_number(&mut entries, |entry| !entry.bytes);
        let mut room = capacity.max(entries[0].bytes);
        entries.retain(|entry| room.checked_sub(entry.bytes).map(|left| room = left).is_some());
        Ok(built)
    }
}

#[cfg(test)]
mod tests {
    use puzzle_graph::Reason;

    use super::*;
    use crate::solve::work::gave_up;

    #[test]
    fn only_finished_values_are_kept_and_the_largest_always() {
        let cache = Cache::default();
        let ensure = |key, value| cache.ensure_built(key, 100, || Ok((value, key))).unwrap().value;
        let keys = || cache.entries().iter().map(|entry| entry.key).collect::<Vec<_>>();
        assert!(cache.ensure_built(10, 100, || Err(gave_up(Reason::MaxTime))).is_err());
        assert_eq!(
            [ensure(10, 'a'), ensure(10, 'b'), ensure(80, 'c'), ensure(30, 'd')],
            ['a', 'a', 'c', 'd']
        );
        assert_eq!(keys(), [80, 10]);
        ensure(500, 'e');
        assert_eq!(keys(), [500]);
    }
}
