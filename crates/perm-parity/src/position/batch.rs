//! Files with one position a line, and how they are told from the rows of one position.

use super::notation;
use super::rows::{self, Row};
use super::single::Expected;
use super::written::Written;
use crate::{Board, Error, text};

/// Reads the lines of a batch in turn.
#[derive(Clone, Debug)]
pub(super) struct Batch {
    cells: Option<usize>,
    /// A table has its indices in a column of their own.
    may_have_indices: bool,
    last_index: Option<u64>,
    has_begun: bool,
}

impl Batch {
    pub(super) fn new(cells: Option<usize>, may_have_indices: bool) -> Self {
        Self { cells, may_have_indices, last_index: None, has_begun: false }
    }

    /// The index and the position on a line, unless it is empty or a title.
    pub(super) fn read(&mut self, line: &[Row]) -> Option<(Option<u64>, Result<Written, Error>)> {
        let is_title =
            || rows::is_prose(line) && !notation::letters(line).is_some_and(|all| self.fits(&all));
        if line.is_empty() || self.may_have_indices && !self.has_begun && is_title() {
            return None;
        }
        self.has_begun = true;
        let (index, written) = self.split(line);
        self.last_index = index;
        Some((index, written))
    }

    fn split(&self, line: &[Row]) -> (Option<u64>, Result<Written, Error>) {
        let read = |rows: &[Row]| notation::read(rows, self.cells);
        let fits = |written: &Result<_, _>| written.as_ref().is_ok_and(|all| self.fits(all));
        let Some((index, rest)) = rows::split_index(line).filter(|_| self.may_have_indices) else {
            return (None, read(line));
        };
        // An index that carries on the count must not stand in for a token that was left out.
        if self.last_index.is_some_and(|last| last.checked_add(1) == Some(index)) {
            return (Some(index), read(&rest));
        }
        let plain = read(line);
        match (!fits(&plain)).then(|| read(&rest)).filter(fits) {
            Some(indexed) => (Some(index), indexed),
            None => (None, plain),
        }
    }

    fn fits(&self, written: &Written) -> bool {
        let count = written.tokens.len();
        self.cells
            .map_or_else(|| count > 1 && written.implied_size().is_ok(), |cells| count == cells)
    }
}

/// A file with more faulty lines than this is not one position with a slip in it.
const MAX_FAULTY_LINES: usize = 1000;

/// Holds a file's first lines until they show whether it is a batch.
///
/// Where the board is known, a line with its count of cells shows that. Elsewhere the goal is a
/// named one, so a position has one token 1, and two lines that each have all their tokens cannot
/// be rows of one position.
#[derive(Debug)]
pub(super) struct Lookahead {
    /// The lines so far, each on the line of its number.
    text: String,
    last_line: usize,
    batch: Batch,
    /// Counts of the lines that are no title or comment, and of their words.
    lines: usize,
    words: usize,
    /// The first line may be the size line of a position that is all on the second.
    has_size_line: bool,
    /// Lines that have a blank and the cells of a board.
    fitting: usize,
    /// Lines that have the tokens 1, 2, 3... once each.
    numbered: usize,
    /// One of those is too long to pass for a row of a small board.
    has_long_position: bool,
    faulty: usize,
    is_seen: Vec<bool>,
}

impl Lookahead {
    pub(super) fn new(batch: Batch) -> Self {
        Self {
            text: String::new(),
            last_line: 1,
            batch,
            lines: 0,
            words: 0,
            has_size_line: false,
            fitting: 0,
            numbered: 0,
            has_long_position: false,
            faulty: 0,
            is_seen: Vec::new(),
        }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Adds a line without weighing it.
    pub(super) fn hold(&mut self, line: usize, text: String) -> Result<(), Error> {
        let breaks = line - std::mem::replace(&mut self.last_line, line);
        if self.text.len().saturating_add(breaks) > text::MAX_LINE - text.len().min(text::MAX_LINE)
        {
            return Err(
                Error::TooMany { what: "bytes in a position", most: text::MAX_LINE }.on_line(line)
            );
        }
        if line == 1 {
            self.text = text;
        } else {
            self.text.extend(std::iter::repeat_n('\n', breaks));
            self.text.push_str(&text);
        }
        Ok(())
    }

    /// Weighs a line, and tells whether the file is now known to be a batch. `has_more` is whether
    /// more of the file has arrived.
    pub(super) fn weigh(&mut self, line: &[Row], has_more: bool) -> Result<bool, Error> {
        let Some((_, written)) = self.batch.read(line) else { return Ok(false) };
        self.lines += 1;
        self.has_size_line |=
            self.lines == 1 && line[0].words().next().and_then(text::dimensions).is_some();
        let Ok(written) = written else {
            self.faulty += 1;
            return Ok(self.faulty > MAX_FAULTY_LINES || self.lines > 2 && self.is_known_batch());
        };
        let (count, fits) = (written.tokens.len(), self.batch.fits(&written));
        self.words += count;
        if let Some(cells) = self.batch.cells {
            self.has_size_line |= self.lines == 1 && count <= 2 && !fits;
            self.fitting += usize::from(fits);
            let is_overlong = self.lines > MAX_FAULTY_LINES && self.words / 2 > cells;
            return Ok(is_overlong || self.is_known_batch());
        }
        let is_numbered = count > 3 && written.tokens.contains(&1) && written.is_numbered();
        let is_long = is_numbered && fits && (count > 4 || line.len() > 1);
        self.fitting += usize::from(fits && written.has_blank());
        self.numbered += usize::from(is_numbered);
        self.has_long_position |= is_long && written.has_blank();
        self.has_size_line |= self.lines == 1 && count <= 2;
        // Whoever writes a position and then nothing is waiting for its answer.
        if self.lines == 1 && self.has_long_position && !has_more
            || self.numbered > 1 && (is_long || 2 * self.numbered > self.lines)
        {
            return Ok(true);
        }
        self.faulty += usize::from(self.repeats_token(&written));
        if self.words > Board::MAX_CELLS + 2 {
            return Err(Error::too_many_cells().on_line(line[0].line));
        }
        Ok(self.faulty > MAX_FAULTY_LINES)
    }

    fn is_known_batch(&self) -> bool {
        self.batch.cells.is_some() && self.fitting > 0 && !(self.has_size_line && self.lines == 2)
    }

    fn repeats_token(&mut self, written: &Written) -> bool {
        let mut repeats = false;
        for token in written.tokens.iter().map(|&token| token as usize).filter(|&token| token > 0) {
            if token >= self.is_seen.len() && token <= Board::MAX_CELLS {
                self.is_seen.resize(token + 1, false);
            }
            repeats |= self.is_seen.get_mut(token).is_none_or(|seen| std::mem::replace(seen, true));
        }
        repeats
    }

    /// At the end of the file, its one position, or `None` if it is a batch after all.
    pub(super) fn position(&self, expected: &Expected) -> Option<Result<Written, Error>> {
        let is_one_line = self.lines == 1 && self.fitting == 1;
        if is_one_line && self.numbered == 1 {
            return None;
        }
        let whole = expected.read(&self.text);
        let is_batch = match &whole {
            Ok(written) if expected.admits(written) => is_one_line,
            Err(Error::SeveralPositions(count)) => *count == self.lines,
            _ if self.has_size_line && self.lines > 2 && !self.has_long_position => false,
            // A row of a fifteen puzzle can pass for a 2x2 position, so those must be half the lines.
            _ => self.fitting > 0 && (self.has_long_position || 2 * self.fitting >= self.lines),
        };
        (!is_batch).then_some(whole)
    }
}
