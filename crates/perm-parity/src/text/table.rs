//! Tables whose columns are found by the names in their header.

use std::io::{self, Cursor, Read};

use super::{Line, Lines, MAX_LINE};
use crate::Error;

/// A line read as the names of columns.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    delimiter: u8,
    /// In lower case, with only their letters and digits: `Start X` and `start_x` are one name.
    names: Vec<String>,
}

impl Header {
    /// The line's commonest delimiter parts the names, or else spaces do.
    pub(crate) fn new(line: &str) -> Self {
        let count = |mark: &u8| line.bytes().filter(|byte| byte == mark).count();
        let delimiter = b"|,;\t".iter().copied().max_by_key(count).filter(|mark| count(mark) > 0);
        let mut header = Self { delimiter: delimiter.unwrap_or(b' '), names: Vec::new() };
        // R and pandas print no name over their column of row numbers.
        if delimiter.is_none() && line.starts_with([' ', '"']) {
            header.names.push(String::new());
        }
        let unnamed = header.names.len();
        let plain = |name: &str| name.to_lowercase().matches(char::is_alphanumeric).collect();
        let names = header.split(line);
        header.names.splice(unnamed.., names.iter().map(|name| plain(name)));
        header
    }

    /// The fields of one line under this header.
    pub(crate) fn split(&self, line: &str) -> Vec<String> {
        let line = self.tidy(line.to_owned());
        let record = self.csv(line.as_bytes()).records().next().and_then(Result::ok);
        record.iter().flatten().map(|field| unquoted(field).to_owned()).collect()
    }

    /// Drops the unnamed first column that was supposed, if `row` shows that there is none.
    pub(crate) fn fit(&mut self, row: &str) {
        if self.is_spaced() && self.names[0].is_empty() && self.split(row).len() < self.names.len()
        {
            self.names.remove(0);
        }
    }

    pub(crate) fn is_spaced(&self) -> bool {
        self.delimiter == b' '
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    /// The column with the earliest of these names that the header has.
    pub(crate) fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.names.iter().position(|own| own == name))
    }

    /// Columns that spaces align have one delimiter between them, however wide the gap.
    fn tidy(&self, line: String) -> String {
        if self.is_spaced() { line.split_whitespace().collect::<Vec<_>>().join(" ") } else { line }
    }

    fn csv<R: Read>(&self, source: R) -> csv::Reader<R> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.delimiter).has_headers(false).flexible(true).from_reader(source)
    }
}

/// `csv` leaves the quotes on a field that a space precedes.
fn unquoted(field: &str) -> &str {
    let field = field.trim();
    let inside = |quote| field.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(field)
}

/// A row of a table.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    pub(crate) line: usize,
    fields: csv::StringRecord,
}

impl Record {
    /// A field is empty if the row ends before it.
    pub(crate) fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", unquoted)
    }

    /// The number of fields up to the last that is filled: none in an empty row or a comment.
    pub(crate) fn width(&self) -> usize {
        (0..self.fields.len())
            .rfind(|&column| !self.field(column).is_empty())
            .map_or(0, |at| at + 1)
    }
}

/// The rows below a header, as they arrive.
pub(crate) struct Table<R> {
    csv: csv::Reader<Feed<R>>,
    record: Record,
}

impl<R: Read> Table<R> {
    pub(crate) fn new(header: &Header, lines: Lines<R>) -> Self {
        let feed = Feed {
            lines,
            header: header.clone(),
            line: Cursor::default(),
            record_line: None,
            record_bytes: 0,
            fault: None,
        };
        Self { csv: header.csv(feed), record: Record::default() }
    }

    pub(crate) fn lines(&self) -> &Lines<R> {
        &self.csv.get_ref().lines
    }

    pub(crate) fn next(&mut self) -> Result<Option<&Record>, Error> {
        let found = self.csv.read_record(&mut self.record.fields);
        let feed = self.csv.get_mut();
        feed.fault.take().map_or(Ok(()), Err)?;
        (self.record.line, feed.record_bytes) = (feed.record_line.take().unwrap_or(0), 0);
        Ok(found.map_err(|error| Error::Io(error.to_string()))?.then_some(&self.record))
    }
}

/// Hands `csv` one line at a time, so that each record is known by the line where it begins.
struct Feed<R> {
    lines: Lines<R>,
    header: Header,
    line: Cursor<String>,
    record_line: Option<usize>,
    record_bytes: usize,
    fault: Option<Error>,
}

impl<R: Read> Feed<R> {
    fn next_line(&mut self) -> Result<String, Error> {
        let line = self.lines.next().transpose()?;
        let (Line { number, text }, is_first) = match (line, self.record_line) {
            (Some(line), None) => (line, true),
            (Some(line), Some(_)) if self.record_bytes <= MAX_LINE => (line, false),
            (_, Some(first)) => return Err(Error::OpenQuote.on_line(first)),
            (None, None) => return Ok(String::new()),
        };
        self.record_line.get_or_insert(number);
        self.record_bytes += text.len();
        // `#1` is a name.
        let remark = text.trim_start().strip_prefix('#');
        let is_comment = remark.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
        Ok(if is_first && is_comment { "\"\"\n".to_owned() } else { self.header.tidy(text) + "\n" })
    }
}

impl<R: Read> Read for Feed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            let line = self.next_line().map_err(|fault| self.fault = Some(fault));
            self.line = Cursor::new(line.unwrap_or_default());
        }
        self.line.read(buffer)
    }
}
