//! What a caller may say about tables, to a solver or to a builder.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::database::lanes;
use super::event::TableEvent;
use super::layout::MAX_PATTERN;
use crate::solve::space::{Packed, Packed64};
use crate::{BLANK, Error, Puzzle, Token};

pub(super) const WHAT_TABLES_NEED: &str =
    "tables need one blank, distinct tokens and at most 64 cells";

pub(crate) fn tables_serve(puzzle: &Puzzle) -> bool {
    puzzle.board().cell_count() <= Packed64::CELLS
        && puzzle.blank_count() == 1
        && puzzle.has_distinct_tokens()
}

type Listener = Arc<dyn Fn(&TableEvent) + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct TableSettings {
    pub(crate) memory: Option<u64>,
    pub(crate) directory: Option<PathBuf>,
    /// The caller's own patterns. Each of the puzzle's tokens is in exactly one.
    pub(crate) partition: Option<Vec<Vec<Token>>>,
    pub(crate) listener: Option<Listener>,
}

impl TableSettings {
    pub(crate) const DEFAULT_MEMORY: u64 = 256 << 20;

    /// Whether anything is set that shows a wish for tables.
    pub(crate) fn is_given(&self) -> bool {
        self.memory.is_some() || self.directory.is_some() || self.partition.is_some()
    }

    /// Fails where the settings ask for what the platform lacks.
    pub(crate) fn check_platform(&self) -> Result<(), Error> {
        if cfg!(all(target_family = "wasm", target_os = "unknown")) && self.directory.is_some() {
            return Err(Error::Unsupported("tables cannot be kept, as this platform has no files"));
        }
        Ok(())
    }

    pub(crate) fn set_partition<P: AsRef<[Token]>>(
        &mut self,
        puzzle: &Puzzle,
        patterns: impl IntoIterator<Item = P>,
    ) -> Result<(), Error> {
        let invalid = |cause: String| Err(Error::InvalidPartition(cause));
        if !tables_serve(puzzle) {
            return invalid(WHAT_TABLES_NEED.into());
        }
        let goal = puzzle.goal().tokens();
        let (mut partition, mut covered) = (Vec::new(), vec![BLANK]);
        for pattern in patterns {
            let pattern = pattern.as_ref();
            if !(1..=MAX_PATTERN).contains(&pattern.len()) {
                let len = pattern.len();
                return invalid(format!(
                    "a pattern needs from 1 to {MAX_PATTERN} tokens, not {len}"
                ));
            }
            for &token in pattern {
                if token == BLANK || !goal.contains(&token) {
                    return invalid(format!("the goal has no token {token}"));
                } else if covered.contains(&token) {
                    return invalid(format!("token {token} is given twice"));
                }
                covered.push(token);
            }
            partition.push(pattern.to_vec());
        }
        if let Some(token) = goal.iter().find(|token| !covered.contains(token)) {
            return invalid(format!("token {token} is in no pattern"));
        }
        let most = lanes(goal.len());
        if partition.len() > most {
            return invalid(format!("this board takes at most {most} patterns"));
        }
        self.partition = Some(partition);
        Ok(())
    }

    pub(crate) fn tell(&self, event: &TableEvent) {
        self.listener.iter().for_each(|listener| listener(event));
    }
}

impl fmt::Debug for TableSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableSettings")
            .field("memory", &self.memory)
            .field("directory", &self.directory)
            .field("partition", &self.partition)
            .finish_non_exhaustive()
    }
}
