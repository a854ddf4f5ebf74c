//! What a caller may tell a solver about its tables.

use std::path::PathBuf;
use std::sync::Arc;

use super::Solver;
use crate::solve::tables::{TableEvent, TableSettings};
use crate::{Error, Token};

impl Solver {
    /// The memory that finished tables may take unless told otherwise: 256 MiB.
    pub const DEFAULT_TABLE_MEMORY: u64 = TableSettings::DEFAULT_MEMORY;

    /// Limits the bytes of the finished tables. Building them also counts against the memory limit
    /// of the call that does it.
    ///
    /// Tables grow with the work. If a [directory](Solver::keep_tables) is set too, the first work
    /// that is not easy builds the largest that fit.
    pub fn table_memory(mut self, bytes: u64) -> Self {
        self.engine.shelf.settings().memory = Some(bytes);
        self
    }

    /// Saves tables in this directory, and looks for them there. Otherwise no file is touched.
    pub fn keep_tables(mut self, directory: impl Into<PathBuf>) -> Self {
        self.engine.shelf.settings().directory = Some(directory.into());
        self
    }

    /// Calls `listener` when a table is built, loaded, found faulty or cannot be saved.
    pub fn on_table_event(
        mut self,
        listener: impl Fn(&TableEvent) + Send + Sync + 'static,
    ) -> Self {
        self.engine.shelf.settings().listener = Some(Arc::new(listener));
        self
    }

    /// Uses tables of these patterns of tokens, in place of the solver's own choice. A call whose
    /// memory limit they do not fit gives up. A token that the goal has twice is given twice.
    ///
    /// ```
    /// use perm_parity::{Goal, Limits, Puzzle, Solver};
    ///
    /// let solver = Solver::new(Puzzle::with_goal("3x3".parse()?, Goal::Last)?);
    /// let solver = solver.partition([[1, 2, 3, 4], [5, 6, 7, 8]])?;
    /// assert_eq!(solver.solve(&"0 8 7/6 5 4/3 2 1".parse()?, &Limits::new())?.cost(), Some(28));
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Tables`] unless tables serve this puzzle, each token is in exactly one
    /// pattern of at most 8, and there are at most 8 patterns (12 past 16 cells, 32 past 25).
    pub fn partition<P: AsRef<[Token]>>(
        mut self,
        patterns: impl IntoIterator<Item = P>,
    ) -> Result<Self, Error> {
        let puzzle = Arc::clone(&self.engine.puzzle);
        let partition = patterns.into_iter().map(|pattern| pattern.as_ref().to_vec()).collect();
        self.engine.shelf.settings().set_partition(&puzzle, partition)?;
        Ok(self)
    }
}
