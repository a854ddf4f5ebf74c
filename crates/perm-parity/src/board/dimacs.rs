//! The DIMACS format for graphs.

use super::reader::MAX_EDGES;
use super::{Board, BoardFile, Format};
use crate::text::{self, Line};
use crate::{Error, Warning};

enum Statement<'a> {
    /// `p FORMAT CELLS EDGES`.
    Problem(usize, usize),
    Edge([&'a str; 2]),
    /// Two numbers without the `e`, as the PACE challenges write an edge.
    Pair([&'a str; 2]),
    /// A comment, or a cell's weight or coordinates.
    Remark,
    Other,
}

fn statement(line: &str) -> Statement<'_> {
    let mut words = text::words(text::uncommented(line));
    match [(); 4].map(|()| words.next().unwrap_or("")) {
        ["" | "c" | "C" | "n" | "N" | "v" | "V", ..] => Statement::Remark,
        ["p" | "P", _, cells, edges] => (text::whole(cells).zip(text::whole(edges)))
            .map_or(Statement::Other, |(cells, edges)| Statement::Problem(cells, edges)),
        ["e" | "E" | "a" | "A", a, b, _] if !b.is_empty() => Statement::Edge([a, b]),
        [a, b, "", _] if text::is_number(a) && text::is_number(b) => Statement::Pair([a, b]),
        _ => Statement::Other,
    }
}

/// Whether there is a `p` line, or else most lines are edges `e U V` between numbered cells.
pub(super) fn is_dimacs(head: &[Line]) -> bool {
    let mut lead = 0;
    for line in head {
        match statement(&line.text) {
            Statement::Problem(..) => return true,
            Statement::Edge(ends) if ends.into_iter().all(text::is_number) => lead += 1,
            Statement::Remark => {}
            _ => lead -= 1,
        }
    }
    lead > 0
}

pub(super) fn read(lines: impl Iterator<Item = Result<Line, Error>>) -> Result<BoardFile, Error> {
    let (mut problem, mut pairs) = (None, Vec::new());
    for line in lines {
        let Line { number, text } = line?;
        let fault = |found, expected| Error::syntax(found, expected).on_line(number);
        let ends = match (statement(&text), problem) {
            (Statement::Problem(cells, edges), None) if pairs.is_empty() => {
                Board::check_size(cells).map_err(|error| error.on_line(number))?;
                problem = Some((number, cells, edges));
                continue;
            }
            (Statement::Edge(ends) | Statement::Pair(ends), Some(_)) => ends,
            (Statement::Edge(ends), None) if !pairs.is_empty() || text::is_number(ends[0]) => ends,
            (Statement::Remark, _) => continue,
            (Statement::Other | Statement::Edge(_), None) if pairs.is_empty() => continue,
            _ => return Err(fault(&text, "a DIMACS edge, `e U V`")),
        };
        let (most, expected) = match problem {
            Some((_, cells, _)) => (cells, "a cell from 1 to the header's count"),
            None => (Board::MAX_CELLS, "a cell: DIMACS numbers them from 1"),
        };
        let index = |word| match text::whole::<usize>(word) {
            Some(cell) if (1..=most).contains(&cell) => Ok(cell as u32 - 1),
            _ => Err(fault(word, expected)),
        };
        if pairs.len() == MAX_EDGES {
            return Err(Error::TooMany { what: "edges", most: MAX_EDGES }.on_line(number));
        }
        pairs.push([index(ends[0])?, index(ends[1])?]);
    }
    let found = pairs.len();
    let named = || pairs.as_flattened().iter().max().map(|&last| (0, last as usize + 1, found));
    let (line, cells, declared) = problem.or_else(named).ok_or(Error::Empty("DIMACS edge"))?;
    // Some files count each edge in both directions, yet list it once.
    if found < declared && 2 * found != declared {
        return Err(Error::Header { what: "edges", declared, found }.on_line(line));
    }
    let board = Board::from_pairs(cells, pairs)?;
    let is_miscounted = ![found, board.edge_count()].contains(&declared);
    let warnings = is_miscounted.then_some(Warning::EdgeCount { declared, found });
    Ok(BoardFile { board, format: Format::Dimacs, warnings: warnings.into_iter().collect() })
}
