//! The flags that answer the warnings and errors of perm-parity's readers, which know of no flags.

use std::io::{self, Write};

use perm_parity::{Error, Warning};

pub(crate) fn warn(warning: Warning) {
    let flag = match warning {
        Warning::MaybeHeader(_) => "--format table".to_owned(),
        Warning::MaybeCounts(_) => "--board-format counted".to_owned(),
        Warning::MaybeNotWeights(_) => "--board-format adjacency".to_owned(),
        Warning::SkippedTitle(_) => "--board-format edges".to_owned(),
        Warning::MaybeNotation(other) => format!("--format {other}"),
        _ => return drop(writeln!(io::stderr(), "warning: {warning}")),
    };
    let _ = writeln!(io::stderr(), "warning: {warning}. For the other reading, give {flag}");
}

/// The error, with what to do about it.
pub(crate) fn explained(error: Error) -> anyhow::Error {
    let advice = match error.without_line() {
        Error::SeveralPositions(_) => {
            "Give a goal with --goal, and write a batch one position a line"
        }
        Error::NotAnEdge(_) => {
            "Name the columns in a header, such as id,source,target. Or give --board-format edges \
             to use the first two, or adjacency for lists of neighbours"
        }
        _ => return error.into(),
    };
    anyhow::anyhow!("{error}. {advice}")
}
