//! What a caller may say about tables, to a solver or to a builder.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::database::lanes;
use super::error::{PartitionFault, TableError};
use super::event::TableEvent;
use super::layout::MAX_PATTERN;
use crate::solve::space::Automaton;
use crate::{BLANK, Error, Puzzle, Token};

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
            return Err(TableError::NoFiles.into());
        }
        Ok(())
    }

    pub(crate) fn set_partition(
        &mut self,
        puzzle: &Puzzle,
        partition: Vec<Vec<Token>>,
    ) -> Result<(), TableError> {
        if !Automaton::serves(puzzle) {
            return Err(TableError::Unsupported);
        }
        check_partition(puzzle.goal().tokens(), &partition).map_err(TableError::Partition)?;
        self.partition = Some(partition);
        Ok(())
    }

    pub(crate) fn tell(&self, event: &TableEvent) {
        self.listener.iter().for_each(|listener| listener(event));
    }
}

fn check_partition(goal: &[Token], partition: &[Vec<Token>]) -> Result<(), PartitionFault> {
    let mut left: Vec<_> = goal.iter().copied().filter(|&token| token != BLANK).collect();
    for pattern in partition {
        if !(1..=MAX_PATTERN).contains(&pattern.len()) {
            return Err(PartitionFault::Size(pattern.len()));
        }
        for &token in pattern {
            if token == BLANK || !goal.contains(&token) {
                return Err(PartitionFault::Unknown(token));
            }
            let at = left.iter().position(|&other| other == token);
            left.remove(at.ok_or(PartitionFault::Repeated(token))?);
        }
    }
    match (left.first(), lanes(goal.len())) {
        (Some(&token), _) => Err(PartitionFault::Missing(token)),
        (_, most) if partition.len() > most => Err(PartitionFault::TooMany(most)),
        _ => Ok(()),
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
