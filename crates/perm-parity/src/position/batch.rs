//! Files with one position a line.

use super::rows::{self, Row};
use super::written::Written;
use crate::{BLANK, Error, Token};

/// One line of a batch.
pub(super) struct Entry {
    pub(super) index: Option<u64>,
    pub(super) written: Result<Written, Error>,
}

/// The lines as positions of their own, unless together they are one. `cells` is the board's count.
pub(super) fn entries(rows: &[Row], cells: Option<usize>) -> Option<Vec<Entry>> {
    if rows::declared_size(rows).is_some() && Written::with_size_line(rows).is_ok() {
        return None;
    }
    let mut entries: Vec<Entry> = Vec::new();
    for line in rows::lines(rows) {
        entries.push(entry(line, cells, entries.last().and_then(|last| last.index)));
    }
    let written = entries.iter().filter_map(|entry| entry.written.as_ref().ok());
    let mut fitting = written.filter(|written| fits(written, cells));
    let is_batch = if cells.is_some() {
        fitting.next().is_some()
    } else {
        let whole: Vec<_> = fitting.filter(|written| written.tokens.contains(&BLANK)).collect();
        !whole.is_empty() && (whole.len() == entries.len() || is_faulty_batch(rows, &whole))
    };
    is_batch.then_some(entries)
}

fn entry(line: &[Row], cells: Option<usize>, last_index: Option<u64>) -> Entry {
    let plain = Entry { index: None, written: Written::new(line) };
    let Some((index, rest)) = rows::split_index(line).filter(|(_, rest)| !rest.is_empty()) else {
        return plain;
    };
    let indexed = Entry { index: Some(index), written: Written::new(&rest) };
    let fits = |entry: &Entry| entry.written.as_ref().is_ok_and(|written| fits(written, cells));
    // An index that carries on the count must not stand in for a token that was left out.
    let carries_on = last_index.is_some_and(|last| last.checked_add(1) == Some(index));
    if carries_on || fits(&indexed) && !fits(&plain) { indexed } else { plain }
}

fn fits(written: &Written, cells: Option<usize>) -> bool {
    let count = written.tokens.len();
    cells.map_or_else(|| count > 1 && written.implied_size().is_ok(), |cells| count == cells)
}

/// Tells a batch with bad lines from the rows of one position, some of which look `whole`.
fn is_faulty_batch(rows: &[Row], whole: &[&Written]) -> bool {
    if Written::new(rows).is_ok_and(|all| are_distinct(&all.tokens)) {
        return false;
    }
    let is_numbered = |written: &&&Written| super::goal::check_numbering(&written.tokens).is_ok();
    // A row of a fifteen puzzle can pass for a 2x2 position, so those must be half the lines.
    let weight = |written: &&Written| if written.tokens.len() > 4 { rows.len() } else { 2 };
    whole.iter().filter(is_numbered).map(weight).sum::<usize>() >= rows::lines(rows).count()
}

fn are_distinct(tokens: &[Token]) -> bool {
    let mut tokens: Vec<_> = tokens.iter().filter(|&&token| token != BLANK).collect();
    tokens.sort_unstable();
    tokens.is_sorted_by(|a, b| a < b)
}
