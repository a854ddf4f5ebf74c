//! The flags that give a user's own moves.

use anyhow::{Context, bail};
use perm_parity::position::MoveError;
use perm_parity::{Letters, Metric};

use crate::source;

#[derive(Debug, clap::Args)]
pub(super) struct MoveArgs {
    /// Tokens in the order moved, FROM-TO pairs of cells, letters, or a file of these
    #[arg(long)]
    moves: String,
    /// Whose direction the letters U, D, L and R give
    #[arg(long, value_enum, ignore_case = true)]
    letters: Option<Mover>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Mover {
    Tile,
    Blank,
}

impl MoveArgs {
    pub(super) fn text(&self) -> anyhow::Result<String> {
        Ok(source::file_text(&self.moves)?.unwrap_or_else(|| self.moves.clone()))
    }

    pub(super) fn letters(&self) -> Option<Letters> {
        self.letters.map(|mover| match mover {
            Mover::Tile => Letters::Tile,
            Mover::Blank => Letters::Blank,
        })
    }
}

/// Names the flag at fault in an error about the moves.
pub(super) fn about_moves<T>(result: Result<T, MoveError>) -> anyhow::Result<T> {
    match result {
        Err(error @ MoveError::LettersUnlabelled) => bail!("{error}, with --letters tile|blank"),
        result => result.context("--moves"),
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct MetricArgs {
    /// single, or multi to count a slide of several tiles in a line as one move
    #[arg(long, default_value_t)]
    pub(super) metric: Metric,
}
