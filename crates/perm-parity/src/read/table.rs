//! Tables whose columns are found by the names in their header.

use std::borrow::Cow;
use std::io::{self, Chain, Read};

use super::text::{self, decoded, unquoted};
use super::{Error, ErrorKind, Item, Unit};

/// A line read as the names of columns, with the row below it.
#[derive(Clone, Debug)]
pub(super) struct Header {
    delimiter: u8,
    pub(super) names: Vec<String>,
    /// The names as they are matched: `Start X` and `start_x` are one.
    pub(super) keys: Vec<String>,
    pub(super) first: Vec<String>,
}

pub(super) fn key(name: &str) -> String {
    name.to_lowercase().matches(|c: char| text::is_letter(c) || c.is_numeric()).collect()
}

impl Header {
    pub(super) fn new(line: &str, row: &str) -> Self {
        let delimiter = text::delimiter(line);
        let split = |line: &str| -> Vec<String> {
            let mut record = csv::ByteRecord::new();
            let is_read = reader(delimiter, line.as_bytes()).read_byte_record(&mut record);
            fields(delimiter, &record).filter(|_| is_read.is_ok()).map(Cow::into_owned).collect()
        };
        let (mut names, first) = (split(line), split(row));
        // R and pandas print no name over their column of row numbers.
        if delimiter == b' ' && line.starts_with([' ', '"']) && first.len() == names.len() + 1 {
            names.insert(0, String::new());
        }
        names.truncate(width(&names));
        Self { delimiter, keys: names.iter().map(|name| key(name)).collect(), names, first }
    }

    pub(super) fn is_spaced(&self) -> bool {
        self.delimiter == b' '
    }

    /// Whether the first row has a field for each name, and no other.
    pub(super) fn fits(&self) -> bool {
        (width(&self.first)..=self.first.len()).contains(&self.names.len())
    }

    pub(super) fn field(&self, column: usize) -> &str {
        self.first.get(column).map_or("", String::as_str)
    }

    /// The column with the earliest of these keys that the header has.
    pub(super) fn column(&self, keys: &[&str]) -> Option<usize> {
        keys.iter().find_map(|key| self.keys.iter().position(|own| own == key))
    }
}

fn reader<R: Read>(delimiter: u8, source: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(source)
}

/// Columns that spaces align have one delimiter between them, however wide the gap.
fn fields(delimiter: u8, record: &csv::ByteRecord) -> impl Iterator<Item = Cow<'_, str>> {
    let filled = record.iter().filter(move |field| delimiter != b' ' || !field.is_empty());
    filled.map(|field| match decoded(field) {
        Cow::Borrowed(field) => unquoted(field).into(),
        Cow::Owned(field) => unquoted(&field).to_owned().into(),
    })
}

/// The number of fields up to the last that is filled, before any comment. `#1` is a name.
fn width(fields: &[impl AsRef<str>]) -> usize {
    let is_comment = |field: &str| {
        field
            .strip_prefix('#')
            .is_some_and(|rest| rest.starts_with(' ') || rest.starts_with(text::is_letter))
            && !text::is_sheet_error(field)
    };
    let fields = fields.iter().map(AsRef::as_ref).take_while(|field| !is_comment(field));
    (1..).zip(fields).filter(|(_, field)| !field.is_empty()).last().map_or(0, |(count, _)| count)
}

/// The rows below a header, as they arrive.
pub(super) struct Table<R> {
    /// No text has a zero byte, so one marks the end. An open quote takes it into its field.
    csv: csv::Reader<Chain<R, &'static [u8]>>,
    record: csv::ByteRecord,
    delimiter: u8,
    columns: usize,
    lines_above: usize,
}

/// A row's line, and a field for each column. A comment or an empty row has no fields.
pub(super) type Record<'a> = (usize, Vec<Cow<'a, str>>);

impl<R: Read> Table<R> {
    /// `rows` begins on the line of this number.
    pub(super) fn new(header: &Header, rows: R, line: usize) -> Self {
        let (delimiter, columns) = (header.delimiter, header.names.len());
        let csv = reader(delimiter, rows.chain(&b"\n\0\n"[..]));
        Self { csv, record: csv::ByteRecord::new(), delimiter, columns, lines_above: line - 1 }
    }

    pub(super) fn source(&mut self) -> &mut R {
        self.csv.get_mut().get_mut().0
    }

    /// The last line that has been read.
    pub(super) fn line(&self) -> usize {
        self.lines_above + self.csv.position().line() as usize - 1
    }

    /// The next row. After an error with a line, there may be more.
    pub(super) fn next(&mut self) -> Result<Option<Record<'_>>, Error> {
        let found = self.csv.read_byte_record(&mut self.record);
        let is_read = found.map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            _ => io::ErrorKind::InvalidData.into(),
        })?;
        let bytes = self.record.as_slice();
        if !is_read || bytes == b"\0" {
            return Ok(None);
        }
        let mut row: Vec<_> = fields(self.delimiter, &self.record).collect();
        let line = self.line() - text::breaks(bytes);
        if bytes.contains(&0) {
            let open = row.last().and_then(|field| field.lines().next()).unwrap_or_default();
            return Err(Item::ClosedQuote.is_not(open, line + 1));
        }
        let is_remark = self.delimiter == b' ' && row.first().is_some_and(|first| first == "#");
        let filled = width(&row);
        if filled == 0 || is_remark || row.iter().all(|field| text::is_filler(field)) {
            row.clear();
        } else if !(filled..=row.len()).contains(&self.columns) {
            return Err(ErrorKind::Ragged(Unit::Fields, filled, self.columns).on(line));
        }
        row.truncate(self.columns);
        row.iter_mut().skip(filled).for_each(|comment| *comment = Cow::default());
        Ok(Some((line, row)))
    }
}

/// A table in a whole text.
pub(super) struct Found<'a, T> {
    pub(super) header: Header,
    pub(super) columns: T,
    pub(super) above: Vec<&'a str>,
    pub(super) rows: Table<&'a [u8]>,
}

/// The table under the first of a text's top lines in which `columns` finds what it needs.
pub(super) fn find<T>(text: &str, columns: impl Fn(&Header) -> Option<T>) -> Option<Found<'_, T>> {
    const MOST_LINES: usize = 10;
    const LONGEST: usize = 1 << 20;
    let lines = text::lines(text).filter(|(_, line)| !line.starts_with("# "));
    let top: Vec<_> = lines.take(MOST_LINES).take_while(|(_, line)| line.len() < LONGEST).collect();
    top.iter().enumerate().find_map(|(at, &(line, names))| {
        let header = Header::new(names, top.get(at + 1).map_or("", |&(_, row)| row));
        let columns = columns(&header)?;
        let end = names.as_ptr().addr() - text.as_ptr().addr() + names.len();
        let rows = Table::new(&header, &text.as_bytes()[end..], line);
        Some(Found {
            header,
            columns,
            above: top[..at].iter().map(|&(_, line)| line).collect(),
            rows,
        })
    })
}
