//! Telling a batch from the rows of one position, while the file arrives.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use super::entries::{Entries, Entry, Joined};
use super::question::Question;
use super::rows::{self, Row};
use super::{Instance, notation, single};
use crate::read::{Choice, Error, ErrorKind, Item, PositionFormat as Format, Warning};

type Outcome = Result<Instance, Error>;

/// The iterator of [`Reader::stream`](super::Reader::stream).
///
/// The lower bound of its `size_hint` counts the items that have arrived. Where that is 0, the next
/// may wait for the source, so it is the time to flush any answers.
#[must_use = "iterators are lazy"]
pub struct Instances<R> {
    /// The source and the column that was named, until the first item is asked for.
    unread: Option<(R, Option<String>)>,
    entries: Option<Entries<R>>,
    format: Option<Format>,
    lines: LineReader,
    /// `Some` until the file is known to be a batch.
    held: Option<Held>,
    ready: VecDeque<Outcome>,
}

/// Reads each line as a position of its own.
struct LineReader {
    question: Question,
    /// The latest text in a table's column of goals, and the question that has that goal.
    row_goal: Option<(String, Question)>,
    /// A table has no title among its rows, and its indices in a column of their own.
    is_table: bool,
    has_begun: bool,
    last_index: Option<u64>,
}

/// A file's first lines, in both readings: as rows of one position, and as a batch.
#[derive(Default)]
struct Held {
    rows: Joined,
    batch: Vec<Outcome>,
    /// Lines that are a position with a token, and cannot be headers.
    whole: usize,
    /// The first line is `0,1,2,3`, which pandas writes over columns without names.
    may_have_header: bool,
    may_have_size_line: bool,
}

impl LineReader {
    /// `None` for a comment or a title.
    fn read(&mut self, entry: &Entry) -> Option<Outcome> {
        let text = single::without_holes(&entry.text, self.question.board.as_ref());
        let rows: Vec<_> = rows::of_line(entry.line, &text).collect();
        // The first line of a batch may also open the list of all its positions.
        let is_first_of_list = rows.len() == 1 || text.trim_start().starts_with("[[[");
        let closed = if is_first_of_list { Ok(()) } else { rows::check_closed(&text) };
        let outcome =
            (!rows.is_empty()).then(|| closed.and_then(|()| self.read_rows(&rows, entry)))?;
        if outcome.is_err() && !self.is_table && !self.has_begun && rows::is_prose(&rows) {
            return None;
        }
        self.has_begun = true;
        Some(outcome.map_err(|error| error.on(Some(entry.line))))
    }

    fn read_rows(&mut self, rows: &[Row], entry: &Entry) -> Outcome {
        let is_unused = entry.goal.is_some() && self.question.has_goal();
        let question = match (&entry.goal, &mut self.row_goal) {
            (Some(goal), Some((latest, question))) if goal == latest => question,
            (Some(goal), latest) if !is_unused => {
                &mut latest.insert((goal.clone(), self.question.with_goal_text(goal)?)).1
            }
            _ => &mut self.question,
        };
        let mut read = |rows: &[Row]| {
            let readings = notation::readings(rows);
            single::settle(
                readings,
                |written| question.instance(&written),
                |one| one.start().tokens(),
            )
        };
        let indexed = rows::split_index(rows).filter(|_| !self.is_table);
        let next = self.last_index.take().and_then(|last| last.checked_add(1));
        let (index, outcome) = match indexed {
            // An index that has a colon or carries on the count must not stand in for a token.
            Some((index, rest)) if Some(index) == next || rows[0].has_label() => {
                (Some(index), read(&rest))
            }
            Some((index, rest)) => match read(rows) {
                Ok(plain) => (None, Ok(plain)),
                Err(plain) => match read(&rest) {
                    Err(_) if !is_miscounted(&plain) => (None, Err(plain)),
                    Err(error) if is_miscounted(&error) => (None, Err(plain)),
                    indexed => (Some(index), indexed),
                },
            },
            None => (entry.index, read(rows)),
        };
        self.last_index = index;
        let mut instance = outcome?;
        (instance.line, instance.index) = (Some(entry.line), index);
        instance.warnings.extend(is_unused.then_some(Warning::GoalColumnUnused));
        Ok(instance)
    }
}

/// Whether a line was refused for its number of cells, and not for what stands on them.
fn is_miscounted(error: &Error) -> bool {
    use crate::position::Error::WrongCount;
    matches!(
        error.kind(),
        ErrorKind::NotSquare(_) | ErrorKind::Ragged(..) | ErrorKind::Position(WrongCount { .. })
    )
}

/// Whether a line is a position that no row of a small board could pass for.
fn is_long(outcome: &Outcome) -> bool {
    outcome.as_ref().is_ok_and(|one| one.start().tokens().len() > 4 && has_written_blank(outcome))
}

fn has_written_blank(outcome: &Outcome) -> bool {
    outcome.as_ref().is_ok_and(|one| !matches!(one.warnings(), [Warning::HighestIsBlank(_), ..]))
}

impl<R: Read> Instances<R> {
    pub(super) fn new(
        source: R,
        question: Question,
        format: Option<Format>,
        column: Option<String>,
    ) -> Self {
        let lines = LineReader {
            question,
            row_goal: None,
            is_table: false,
            has_begun: false,
            last_index: None,
        };
        let held = (format != Some(Format::Lines)).then(Held::default);
        Self {
            unread: Some((source, column)),
            entries: None,
            format,
            lines,
            held,
            ready: VecDeque::new(),
        }
    }

    /// The file's format, which is known once a position has been read.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Reads the header, a line or a row, or ends the file.
    fn advance(&mut self) -> Result<(), Error> {
        if let Some((source, column)) = self.unread.take() {
            let entries =
                self.entries.insert(Entries::open(source, self.format, column.as_deref())?);
            if let Entries::Table(_, columns) = entries {
                (self.format, self.lines.is_table) = (Some(Format::Table), true);
                self.held.take_if(|_| columns.cells.len() == 1);
            }
        }
        let Some(entries) = &mut self.entries else { return Ok(()) };
        match (entries.next(), entries.arrived().1) {
            (Ok(Some(entry)), has_more) => self.take(&entry, has_more),
            (Ok(None), _) => self.end(),
            (Err(error), _) if error.line().is_some() && self.held.is_none() => {
                self.lines.has_begun = true;
                self.ready.push_back(Err(error));
                Ok(())
            }
            (Err(error), _) => Err(error),
        }
    }

    /// With the count of cells known, a line that has them all is no row. Without it the goal is a
    /// named one, so two lines that each have the token 1 are not rows of one position.
    fn take(&mut self, entry: &Entry, has_more: bool) -> Result<(), Error> {
        /// After so many lines that are not positions, the file can only be rows.
        const MOST_LINES: usize = 1000;
        let Some(held) = &mut self.held else {
            self.ready.extend(self.lines.read(entry));
            return Ok(());
        };
        held.rows.push(entry)?;
        let may_be_batch = self.format != Some(Format::Rows) && held.batch.len() < MOST_LINES;
        let Some(outcome) = may_be_batch.then(|| self.lines.read(entry)).flatten() else {
            return Ok(());
        };
        let (cells, is_first) = (self.lines.question.cell_count(), held.batch.is_empty());
        let words = || rows::of_line(0, &entry.text).flat_map(|row| row.words());
        if is_first {
            held.may_have_size_line = outcome.is_err() && words().nth(2).is_none();
            held.may_have_header =
                self.format.is_none() && outcome.is_ok() && rows::is_column_numbers(&entry.text);
        }
        let is_whole = match (&outcome, cells) {
            (Ok(one), None) => one.start().tokens().contains(&1) && one.start().tokens().len() > 3,
            (Ok(_), Some(_)) => true,
            (Err(_), _) => cells.is_some_and(|cells| words().count() == cells),
        };
        held.whole += usize::from(is_whole);
        let is_batch = match held.batch.len() {
            0 if held.may_have_header => false,
            // Whoever writes a position and then nothing is waiting for its answer.
            0 if cells.is_none() => is_long(&outcome) && !has_more,
            1 if held.may_have_size_line => false,
            _ => held.whole > usize::from(cells.is_none() || held.may_have_header),
        };
        held.batch.push(outcome);
        if is_batch { self.release() } else { Ok(()) }
    }

    /// Takes the lines that were held as the beginning of a batch.
    fn release(&mut self) -> Result<(), Error> {
        let Some(held) = self.held.take() else { return Ok(()) };
        if held.may_have_header && held.batch.len() > 1 {
            let reading = |text: &str, format| (text.to_owned(), Choice::Positions(format));
            let lines = reading("a batch whose first position is in order", Format::Lines);
            let table = reading("a table under numbered columns", Format::Table);
            return Err(ErrorKind::Ambiguous(vec![lines, table]).into());
        }
        self.format.get_or_insert(Format::Lines);
        self.ready.extend(held.batch);
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        self.entries = None;
        let Some(held) = &self.held else {
            return if self.lines.has_begun { Ok(()) } else { Err(Item::Position.into()) };
        };
        if let [Ok(_)] = held.batch[..] {
            return self.release();
        }
        let whole = self.lines.question.read(&held.rows.text);
        // A batch with slips in it. A row of a fifteen puzzle can pass for a 2x2 position, so such
        // lines must be half of all.
        let fitting = held.batch.iter().filter(|outcome| has_written_blank(outcome)).count();
        let is_batch =
            fitting > 0 && 2 * fitting >= held.batch.len() || held.batch.iter().any(is_long);
        if whole.is_err() && is_batch {
            return self.release();
        }
        self.format.get_or_insert(Format::Rows);
        self.ready.push_back(whole);
        Ok(())
    }
}

impl<R: Read> Iterator for Instances<R> {
    type Item = Outcome;

    fn next(&mut self) -> Option<Outcome> {
        // Reading ahead what has arrived lets `size_hint` tell a caller when the next may wait.
        const READ_AHEAD: usize = 1024;
        let wants_more = |this: &mut Self| match (this.ready.len(), &mut this.entries) {
            (0, entries) => entries.is_some() || this.unread.is_some(),
            (count, entries) => {
                count < READ_AHEAD && entries.as_mut().is_some_and(|all| all.arrived().0)
            }
        };
        if self.ready.len() <= 1 {
            while wants_more(self) {
                if let Err(error) = self.advance() {
                    self.entries = None;
                    self.ready.push_back(Err(error));
                }
            }
        }
        self.ready.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let has_ended = self.entries.is_none() && self.unread.is_none();
        (self.ready.len(), has_ended.then_some(self.ready.len()))
    }
}

impl<R> fmt::Debug for Instances<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instances").field("format", &self.format).finish_non_exhaustive()
    }
}
