//! A file's lines, or the cells in a table's rows, as they arrive.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Chain, Cursor, Read};

use super::columns::Columns;
use super::{notation, rows};
use crate::read::table::{Header, Table};
use crate::read::text::{self, MAX_LINE, Source};
use crate::read::{Error, ErrorKind, Item, PositionFormat, Unit};
use crate::words::whole;

#[derive(Debug, Default)]
pub(super) struct Entry {
    pub(super) line: usize,
    /// Empty if the line says nothing.
    pub(super) text: String,
    pub(super) index: Option<u64>,
    /// The text in a table's column of goals.
    pub(super) goal: Option<String>,
}

type Bytes<R> = BufReader<Source<R>>;

pub(super) enum Entries<R> {
    /// With the lines that were read in search of a header, and the number of the last.
    Lines(Bytes<R>, VecDeque<Entry>, usize),
    Table(Box<Table<Chain<Cursor<String>, Bytes<R>>>>, Columns),
}

impl<R: Read> Entries<R> {
    /// Reads down to a table's first row, or to the first line that shows that there is none.
    pub(super) fn open(
        source: R,
        format: Option<PositionFormat>,
        column: Option<&str>,
    ) -> Result<Self, Error> {
        const MOST_LINES_ABOVE: usize = 100;
        let is_table = format == Some(PositionFormat::Table) || column.is_some();
        let mut bytes = BufReader::with_capacity(1 << 16, Source::new(source, MAX_LINE));
        let (mut seen, mut count, mut above) = (VecDeque::new(), 0, None::<String>);
        while (is_table || format.is_none())
            && seen.len() < MOST_LINES_ABOVE
            && let Some(entry) = next_line(&mut bytes, &mut count)?
        {
            let line = entry.text.clone();
            seen.extend((!line.is_empty()).then_some(entry));
            if line.is_empty()
                || line.strip_prefix('#').is_some_and(|rest| !rest.starts_with([',', ';', '\t']))
            {
                continue;
            }
            let may_name = Columns::may_be_named_by(&line);
            if let Some(header) = above.map(|above| Header::new(&above, &line))
                && let Some(columns) = Columns::find(&header, column, is_table && !may_name)?
            {
                let table = Table::new(&header, Cursor::new(line + "\n").chain(bytes), count);
                return Ok(Self::Table(Box::new(table), columns));
            }
            if !is_table && (!may_name || is_in_letters(&line)) {
                break;
            }
            above = Some(line);
        }
        if is_table { Err(Item::Header.into()) } else { Ok(Self::Lines(bytes, seen, count)) }
    }

    /// The next entry. After an error with a line, there may be more.
    pub(super) fn next(&mut self) -> Result<Option<Entry>, Error> {
        let (table, columns) = match self {
            Self::Lines(bytes, seen, count) => {
                return seen
                    .pop_front()
                    .map_or_else(|| next_line(bytes, count), |entry| Ok(Some(entry)));
            }
            Self::Table(table, columns) => (table, columns),
        };
        table.source().get_mut().1.get_mut().taken = 0;
        let Some((line, row)) = table.next()? else { return Ok(None) };
        if row.is_empty() {
            return Ok(Some(Entry { line, ..Entry::default() }));
        }
        let cells: Vec<&str> = columns.cells.iter().map(|&column| &*row[column]).collect();
        if cells.iter().all(|field| field.is_empty()) {
            return Err(ErrorKind::from(Item::Position).on(line));
        }
        let index = columns.index.and_then(|column| whole(&row[column]));
        let goal =
            columns.goal.map(|column| row[column].to_string()).filter(|goal| !goal.is_empty());
        Ok(Some(Entry { line, text: cells.join(",").replace('\n', "/"), index, goal }))
    }

    /// Whether all of another line has arrived, and whether any of one has.
    pub(super) fn arrived(&mut self) -> (bool, bool) {
        let (line, source) = match self {
            Self::Lines(_, seen, _) if !seen.is_empty() => return (true, true),
            Self::Lines(bytes, _, count) => (*count, bytes.get_ref()),
            Self::Table(table, _) => (table.line(), table.source().get_ref().1.get_ref()),
        };
        (line < source.last_whole, line < source.last_whole || source.has_part)
    }
}

fn next_line(bytes: &mut Bytes<impl Read>, count: &mut usize) -> Result<Option<Entry>, Error> {
    let mut line = Vec::new();
    bytes.get_mut().taken = 0;
    if bytes.read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    line.pop_if(|last| *last == b'\n');
    *count = count.saturating_add(1);
    let text = Some(text::into_text(line)).filter(|text| !text::is_filler(text));
    Ok(Some(Entry { line: *count, text: text.unwrap_or_default(), ..Entry::default() }))
}

/// A position in letters looks like a header, and must not wait for a row below it.
fn is_in_letters(line: &str) -> bool {
    let rows: Vec<_> = rows::of_line(0, line).take(64).collect();
    notation::letters(&rows).is_some_and(|written| written.is_numbered())
}

/// Entries put together again as a text, each on the line of its number.
#[derive(Debug, Default)]
pub(super) struct Joined {
    pub(super) text: String,
    breaks: usize,
}

impl Joined {
    pub(super) fn push(&mut self, entry: &Entry) -> Result<(), Error> {
        let breaks = entry.line - 1 - std::mem::replace(&mut self.breaks, entry.line - 1);
        if breaks.saturating_add(self.text.len() + entry.text.len()) > MAX_LINE {
            return Err(ErrorKind::TooMany(Unit::Bytes, MAX_LINE).into());
        }
        self.text.extend(std::iter::repeat_n('\n', breaks));
        self.text.push_str(&entry.text);
        Ok(())
    }
}

/// The text itself or, if it is a table, its cells alone.
pub(super) fn flatten<'a>(text: &'a str, column: Option<&str>) -> Result<Cow<'a, str>, Error> {
    let mut entries @ Entries::Table(..) = Entries::open(text.as_bytes(), None, column)? else {
        return Ok(text.into());
    };
    let mut joined = Joined::default();
    while let Some(entry) = entries.next()? {
        joined.push(&entry)?;
    }
    Ok(joined.text.into())
}
