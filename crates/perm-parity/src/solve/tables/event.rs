use std::fmt;
use std::path::PathBuf;

/// What a [`Solver`](crate::Solver) tells of its tables. None of these stops it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableEvent {
    /// A table is about to be built.
    Building {
        /// The number of tokens in its pattern.
        tokens: usize,
        /// Its finished size.
        bytes: u64,
    },
    /// A kept table was read and checked.
    Loaded {
        /// Its file.
        path: PathBuf,
    },
    /// A kept table cannot be trusted, and will be built again.
    Rejected {
        /// Its file.
        path: PathBuf,
        /// What is wrong with it.
        fault: TableFault,
    },
    /// The caller's partition needs more than the table memory, so distances are used instead.
    PartitionTooLarge,
    /// A table was built, but could not be kept.
    NotSaved {
        /// The file that was to be written.
        path: PathBuf,
        /// The system's reason.
        cause: String,
    },
}

/// What is wrong with a table's file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableFault {
    /// The system could not read it.
    #[error("cannot be read ({0})")]
    Unreadable(String),
    /// It is not a table, or is one of another board, goal or pattern.
    #[error("is not the table of this board, goal and pattern")]
    Foreign,
    /// Its format is one that this release does not know.
    #[error("has the unknown format version {0}")]
    Version(u32),
    /// It is too short or too long.
    #[error("is truncated or has the wrong length")]
    Length,
    /// Its checksum does not match.
    #[error("is damaged")]
    Damaged,
}

impl fmt::Display for TableEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Building { tokens, bytes } => {
                write!(f, "building a table of {tokens} tokens ({} MiB)", bytes.div_ceil(1 << 20))
            }
            Self::PartitionTooLarge => {
                f.write_str("the partition's tables are too large, and will not be used")
            }
            Self::Loaded { path } => write!(f, "loaded {}", path.display()),
            Self::Rejected { path, fault } => {
                write!(f, "{} {fault}, and will be rebuilt", path.display())
            }
            Self::NotSaved { path, cause } => {
                write!(f, "{} was not saved: {cause}", path.display())
            }
        }
    }
}
