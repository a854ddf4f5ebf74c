use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::estimate::lanes;
use super::event::TableEvent;

type Listener = Arc<dyn Fn(&TableEvent) + Send + Sync>;

/// What the caller has said about tables.
#[derive(Clone, Default)]
pub(crate) struct TableSettings {
    pub(crate) memory: Option<u64>,
    pub(crate) directory: Option<PathBuf>,
    /// The caller's own patterns, as sets of goal cells.
    pub(crate) patterns: Option<Vec<u64>>,
    pub(crate) listener: Option<Listener>,
}

impl TableSettings {
    pub(crate) const DEFAULT_MEMORY: u64 = 256 << 20;

    pub(crate) fn max_patterns(cells: usize) -> usize {
        lanes(cells)
    }

    pub(super) fn tell(&self, event: &TableEvent) {
        self.listener.iter().for_each(|listener| listener(event));
    }
}

impl fmt::Debug for TableSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { memory, directory, .. } = self;
        f.debug_struct("TableSettings")
            .field("memory", memory)
            .field("directory", directory)
            .finish_non_exhaustive()
    }
}
