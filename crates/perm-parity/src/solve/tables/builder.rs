use std::path::PathBuf;
use std::sync::Arc;

use puzzle_graph::{Budget, Limits, Reason};

use super::{PatternDatabase, TableError, TableEvent, TablePlanner, TableSettings};
use crate::solve::space::Automaton;
use crate::solve::work::{gave_up, uncounted};
use crate::{Error, Position, Puzzle, Token};

/// Makes a [`PatternDatabase`]. Its estimates depend on these settings and the memory limit alone:
/// kept tables only save time.
#[derive(Clone, Debug)]
#[must_use]
pub struct TableBuilder {
    /// Its goal is the position that the estimate aims at.
    puzzle: Puzzle,
    settings: TableSettings,
}

impl PatternDatabase {
    /// A builder of tables towards this puzzle's goal. The [module](super) has an example.
    pub fn builder(puzzle: &Puzzle) -> TableBuilder {
        TableBuilder { puzzle: puzzle.clone(), settings: TableSettings::default() }
    }
}

impl TableBuilder {
    /// Aims the estimate at another position: the start, for a search from both ends.
    ///
    /// # Errors
    /// If `target` does not fit the puzzle, or is [unsolvable](Error::Unsolvable).
    pub fn towards(mut self, target: &Position) -> Result<Self, Error> {
        self.puzzle.require_solvable(target)?;
        self.puzzle = Puzzle::new(self.puzzle.board().clone(), target.clone())?;
        Ok(self)
    }

    /// Takes the largest tables that fit in these bytes and are built in about a minute. The
    /// default is small ones, which take a fraction of a second.
    pub fn table_memory(mut self, bytes: u64) -> Self {
        self.settings.memory = Some(bytes);
        self
    }

    /// Uses these patterns of tokens, in place of the builder's own choice.
    ///
    /// # Errors
    /// As for [`Solver::partition`](crate::Solver::partition).
    pub fn partition<P: AsRef<[Token]>>(
        mut self,
        patterns: impl IntoIterator<Item = P>,
    ) -> Result<Self, Error> {
        let partition = patterns.into_iter().map(|pattern| pattern.as_ref().to_vec()).collect();
        self.settings.set_partition(&self.puzzle, partition)?;
        Ok(self)
    }

    /// Loads tables from this directory, and saves there those that it has to build.
    pub fn keep_tables(mut self, directory: impl Into<PathBuf>) -> Self {
        self.settings.directory = Some(directory.into());
        self
    }

    /// Calls `listener` when a table is built, loaded, found faulty or cannot be saved.
    pub fn on_table_event(
        mut self,
        listener: impl Fn(&TableEvent) + Send + Sync + 'static,
    ) -> Self {
        self.settings.listener = Some(Arc::new(listener));
        self
    }

    /// Builds or loads the tables, on the threads that `limits` give. No nodes are counted.
    ///
    /// # Errors
    /// A [`TableError`] unless the puzzle has one blank, distinct tokens and at most 64 cells,
    /// or if tables are to be kept on a platform without files. [`Error::GaveUp`] at a limit, and
    /// if no tables fit the table memory.
    pub fn build(&self, limits: &Limits) -> Result<PatternDatabase, Error> {
        if !Automaton::serves(&self.puzzle) {
            return Err(TableError::Unsupported.into());
        } else if self.puzzle.is_partial() || !self.puzzle.has_distinct_tokens() {
            return Err(TableError::LooseGoal.into());
        }
        self.settings.check_platform()?;
        let budget = Budget::new(&uncounted(limits));
        let planner = TablePlanner::new(&self.puzzle, self.settings.clone());
        let tier = planner.fixed_tier(limits.memory_limit());
        let tier = tier.ok_or_else(|| gave_up(Reason::MaxMemory))?;
        planner.database(&planner.partition(tier, &budget)?, &budget)
    }
}
