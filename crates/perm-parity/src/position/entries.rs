//! The positions of a file as they were written, read as they arrive.

use std::collections::{HashMap, VecDeque};
use std::io::Read;

use super::batch::{Batch, Lookahead};
use super::columns::Columns;
use super::single::{Expected, is_column_numbers};
use super::written::Written;
use super::{Format, rows};
use crate::text::{self, Header, Line, Lines, Table};
use crate::{Error, Warning};

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) written: Written,
    /// `None` if the whole file is this position.
    pub(super) line: Option<usize>,
    pub(super) index: Option<u64>,
    /// The text in a table's column of goals.
    pub(super) goal: Option<String>,
}

enum Source<R> {
    /// No line has been read, so a header may yet come.
    Unread(Lines<R>),
    Text(Lines<R>),
    Table(Box<Table<R>>, Columns),
    Ended,
}

pub(super) struct Entries<R> {
    source: Source<R>,
    expected: Expected,
    format: Option<Format>,
    /// The caller wants one position, whatever the lines look like.
    is_single: bool,
    /// `Some` until the file is known to be a batch.
    lookahead: Option<Lookahead>,
    /// The indices that a table gives the lines in the lookahead.
    held_indices: HashMap<usize, u64>,
    batch: Batch,
    may_be_header: bool,
    ready: VecDeque<Result<Entry, Error>>,
    has_given_any: bool,
}

impl<R: Read> Entries<R> {
    pub(super) fn new(source: R, expected: Expected, format: Option<Format>) -> Self {
        let batch = Batch::new(expected.cells, true);
        Self {
            source: Source::Unread(Lines::new(source)),
            expected,
            format,
            is_single: format == Some(Format::Rows),
            lookahead: (format != Some(Format::Lines)).then(|| Lookahead::new(batch.clone())),
            held_indices: HashMap::new(),
            batch,
            may_be_header: format.is_none(),
            ready: VecDeque::new(),
            has_given_any: false,
        }
    }

    /// The one position of a text, in rows or in a table.
    pub(super) fn only(source: R, expected: Expected) -> Result<Written, Error> {
        let mut entries = Self { is_single: true, ..Self::new(source, expected, None) };
        Ok(entries.next().unwrap_or(Err(Error::Empty("position")))?.written)
    }

    pub(super) fn format(&self) -> Option<Format> {
        self.format
    }

    /// Reads a line or a row, or ends the file.
    fn advance(&mut self) -> Result<(), Error> {
        match &mut self.source {
            Source::Unread(_) => self.open(),
            Source::Text(lines) => match (lines.next().transpose()?, lines.has_more()) {
                (Some(line), has_more) => self.take(line, has_more, None, None),
                (None, _) => self.end(),
            },
            Source::Table(table, columns) => {
                let Some(record) = table.next()? else { return self.end() };
                if record.width() == 0 {
                    return Ok(());
                }
                let line = Line { number: record.line, text: columns.text(record) };
                if text::words(&line.text).next().is_none() {
                    self.ready.push_back(Err(Error::Empty("position").on_line(line.number)));
                    return Ok(());
                }
                let (index, goal) = (columns.index(record), columns.goal(record));
                let has_more = table.lines().has_more();
                self.take(line, has_more, index, goal)
            }
            Source::Ended => Ok(()),
        }
    }

    fn open(&mut self) -> Result<(), Error> {
        let Source::Unread(mut lines) = std::mem::replace(&mut self.source, Source::Ended) else {
            return Ok(());
        };
        let is_table = self.format == Some(Format::Table);
        let found = if is_table || self.format.is_none() {
            find_header(&mut lines, is_table)?
        } else {
            None
        };
        self.source = match found {
            Some((header, columns)) => {
                (self.format, self.may_be_header) = (Some(Format::Table), false);
                self.batch = Batch::new(self.expected.cells, false);
                let is_batch = columns.has_whole_positions() && !self.is_single;
                self.lookahead = (!is_batch).then(|| Lookahead::new(self.batch.clone()));
                Source::Table(Box::new(Table::new(&header, lines)), columns)
            }
            None if is_table => return Err(Error::Empty("header with a row below it")),
            None => Source::Text(lines),
        };
        Ok(())
    }

    fn take(
        &mut self,
        Line { number, text }: Line,
        has_more: bool,
        index: Option<u64>,
        goal: Option<String>,
    ) -> Result<(), Error> {
        let Some(lookahead) = &mut self.lookahead else {
            self.read_line(number, &text, index, goal);
            return Ok(());
        };
        let is_batch = !self.is_single && {
            let text = self.expected.without_holes(&text);
            lookahead.weigh(&rows::of_line(number, &text).collect::<Vec<_>>(), has_more)?
        };
        lookahead.hold(number, text)?;
        self.held_indices.extend(index.map(|index| (number, index)));
        if is_batch {
            self.release();
        }
        Ok(())
    }

    /// Reads the lines that were held as the beginning of a batch.
    fn release(&mut self) {
        let Some(lookahead) = self.lookahead.take() else { return };
        self.format.get_or_insert(Format::Lines);
        for (number, text) in text::lines(lookahead.text()) {
            let index = self.held_indices.remove(&number);
            self.read_line(number, text, index, None);
        }
    }

    fn read_line(&mut self, number: usize, text: &str, index: Option<u64>, goal: Option<String>) {
        let text = self.expected.without_holes(text);
        let rows: Vec<_> = rows::of_line(number, &text).collect();
        let Some((own_index, written)) = self.batch.read(&rows) else { return };
        let may_be_header = std::mem::take(&mut self.may_be_header) && is_column_numbers(&text);
        let entry = written.map(|mut written| {
            written.warning =
                written.warning.or(may_be_header.then_some(Warning::MaybeHeader(number)));
            Entry { written, line: Some(number), index: index.or(own_index), goal }
        });
        let name_format =
            |error| text::foreign::refusal(&text).map_or(error, |e| e.on_line(number));
        self.ready.push_back(entry.map_err(name_format));
    }

    fn end(&mut self) -> Result<(), Error> {
        self.source = Source::Ended;
        let single = self.lookahead.as_ref().and_then(|lookahead| {
            if self.is_single {
                Some(self.expected.read(lookahead.text()))
            } else {
                lookahead.position(&self.expected)
            }
        });
        if let Some(written) = single {
            self.lookahead = None;
            self.format.get_or_insert(Format::Rows);
            self.ready.push_back(Ok(Entry {
                written: written?,
                line: None,
                index: None,
                goal: None,
            }));
        }
        self.release();
        if self.has_given_any || !self.ready.is_empty() {
            Ok(())
        } else {
            Err(Error::Empty("position"))
        }
    }

    /// Whether more can be read without waiting.
    fn is_ready(&self) -> bool {
        match &self.source {
            Source::Text(lines) => lines.is_ready(),
            Source::Table(table, _) => table.lines().is_ready(),
            Source::Unread(_) | Source::Ended => false,
        }
    }
}

impl<R: Read> Iterator for Entries<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        // Reading ahead what has arrived lets `size_hint` tell a caller when the next may wait.
        const READ_AHEAD: usize = 1024;
        let wants_more = |this: &Self| match this.ready.len() {
            0 => !matches!(this.source, Source::Ended),
            count => count < READ_AHEAD && this.is_ready(),
        };
        if self.ready.len() <= 1 {
            while wants_more(self) {
                if let Err(error) = self.advance() {
                    self.source = Source::Ended;
                    self.ready.push_back(Err(error));
                }
            }
        }
        self.has_given_any = true;
        self.ready.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ready.len(), matches!(self.source, Source::Ended).then_some(self.ready.len()))
    }
}

/// Takes the lines down to a table's header. If there is none, they stay where they were.
fn find_header<R: Read>(
    lines: &mut Lines<R>,
    is_certain: bool,
) -> Result<Option<(Header, Columns)>, Error> {
    const MOST_LINES_ABOVE: usize = 100;
    let (mut seen, mut header) = (Vec::new(), None::<Header>);
    while seen.len() <= MOST_LINES_ABOVE
        && let Some(line) = lines.next().transpose()?
    {
        let is_header = Columns::may_be_named_by(&line.text);
        if !is_header && rows::of_line(line.number, &line.text).next().is_none()
            || line.text.starts_with("# ")
        {
            seen.push(line);
            continue;
        }
        if let Some(mut header) = header.take() {
            header.fit(&line.text);
            let first = header.split(&line.text);
            if let Some(columns) = Columns::find(&header, &first, is_certain && !is_header) {
                lines.put_back(line);
                return Ok(Some((header, columns)));
            }
        }
        header = (is_header || is_certain).then(|| Header::new(&line.text));
        let is_position = is_in_letters(&line);
        seen.push(line);
        if header.is_none() || is_position {
            break;
        }
    }
    seen.into_iter().rev().for_each(|line| lines.put_back(line));
    Ok(None)
}

/// A position in letters looks like a header, and must not wait for a row below it.
fn is_in_letters(line: &Line) -> bool {
    let rows: Vec<_> = rows::of_line(line.number, &line.text).take(64).collect();
    super::notation::letters(&rows).is_some_and(|written| written.is_numbered())
}
