//! The flags that answer the errors of perm-parity's readers, which know of no flags.

use perm_parity::read::{Choice, Error, ErrorKind, Item};

/// The error, with what to do about it.
pub(crate) fn explained(error: Error) -> anyhow::Error {
    let flag = |(reading, choice): &(String, Choice)| match choice {
        Choice::Board(format) => format!("{reading} (--board-format {format})"),
        Choice::Positions(format) => format!("{reading} (--format {format})"),
        _ => format!("{reading} ({choice})"),
    };
    let advice = match error.kind() {
        ErrorKind::Ambiguous(readings) if error.line().is_none() => {
            let readings: Vec<_> = readings.iter().map(flag).collect();
            return anyhow::anyhow!("this is either {}", readings.join(", or "));
        }
        ErrorKind::SeveralPositions(_) => {
            "Give a goal with --goal, and write a batch one position a line"
        }
        ErrorKind::Syntax(_, Item::Edge) => {
            "Name the columns in a header, such as id,source,target. Or give --board-format edges \
             to use the first two, or adjacency for lists of neighbours"
        }
        ErrorKind::SimilarNames(_) | ErrorKind::Syntax(_, Item::Name) => {
            "With --board-format edges or table, names are taken exactly"
        }
        ErrorKind::WhichColumn(_) => "Name it with --column",
        _ => return error.into(),
    };
    anyhow::anyhow!("{error}. {advice}")
}
