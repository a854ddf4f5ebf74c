//! Finds the titles, the header and the first row of a text.

use super::cells::{self, is_like_arc, screw_names, without_comment};
use super::rows::split_row;
use crate::{Error, Format, Screw, Span};

/// Far more than the rows of the largest table, or than the longest row of them.
pub(crate) const MAX_LINES: usize = 100_000;
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1.
    pub(super) number: usize,
    pub(super) text: &'a str,
}

impl Line<'_> {
    /// Its cells, whatever separates them.
    pub(super) fn cells(&self) -> Vec<String> {
        cells::split(without_comment(self.text))
    }
}

/// The cells of one row of the text, which quotes may carry over several lines.
pub(super) struct Record {
    pub(super) line: usize,
    pub(super) cells: Vec<String>,
}

pub(super) struct Header {
    /// Its place in [`Layout::lines`].
    pub(super) index: usize,
    pub(super) screws: Vec<Screw>,
}

pub(super) struct Layout<'a> {
    /// Without empty lines, empty rows and rules.
    pub(super) lines: Vec<Line<'a>>,
    pub(super) header: Option<Header>,
    /// The place in `lines` of the first that is plainly a row, or else their number.
    pub(super) first_row: usize,
}

impl<'a> Layout<'a> {
    pub(super) fn of(text: &'a str) -> Result<Self, Error> {
        let lines = filled_lines(text)?;
        let (mut header, mut first_row) = (None::<Header>, lines.len());
        for (index, line) in lines.iter().enumerate() {
            let cells = line.cells();
            if is_row(split_row(&cells, header.as_ref().map(|header| header.screws.len())).arcs) {
                first_row = index;
                break;
            }
            let arcs = cells.iter().filter(|cell| cell.parse::<Span>().is_ok()).count();
            if let Some(screws) = screw_names(&cells).filter(|screws| arcs < screws.len()) {
                header = Some(Header { index, screws });
            }
        }
        Ok(Self { lines, header, first_row })
    }

    /// The format whose delimiter is in the header, or without one in the first row.
    pub(super) fn delimited_format(&self) -> Option<Format> {
        let index = self.header.as_ref().map_or(self.first_row, |header| header.index);
        let text = without_comment(self.lines.get(index)?.text).trim().as_bytes();
        Format::DELIMITED.into_iter().find(|format| text.contains(&format.delimiter()))
    }

    /// The lines before `end` that are no comments.
    pub(super) fn titles(&self, end: usize) -> impl Iterator<Item = Line<'a>> {
        let header = self.header.as_ref().map(|header| header.index);
        let lines = (0..end).filter(move |&at| Some(at) != header).map(|at| self.lines[at]);
        lines.filter(|line| cells::has_content(without_comment(line.text)))
    }

    /// The lines from `start` on, as the `csv` crate splits them.
    pub(super) fn records(&self, start: usize, format: Format) -> impl Iterator<Item = Record> {
        let lines = &self.lines[start..];
        let text: String = lines.iter().flat_map(|line| [line.text, "\n"]).collect();
        let reader = csv::ReaderBuilder::new()
            .delimiter(format.delimiter())
            .has_headers(false)
            .flexible(true)
            .from_reader(std::io::Cursor::new(text));
        reader.into_records().map(|record| {
            let record = record.expect("flexible records of valid text in memory");
            let index = record.position().map_or(0, |position| position.line() as usize - 1);
            let cells = record.iter().map(|cell| cell.trim().to_owned()).collect();
            Record { line: lines[index].number, cells }
        })
    }
}

fn filled_lines(text: &str) -> Result<Vec<Line<'_>>, Error> {
    let mut lines = Vec::new();
    let text = text.trim_start_matches('\u{feff}');
    for (number, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        if text.len() > MAX_LINE_BYTES || lines.len() > MAX_LINES {
            return Err(Error::FileTooLarge);
        }
        // A lone quote closes a cell of several lines.
        if cells::has_content(text) || text.matches('"').count() % 2 == 1 {
            lines.push(Line { number, text });
        }
    }
    Ok(lines)
}

/// Tells the first row, even with slips in it, from a title that holds a date or a range of years.
fn is_row(cells: &[String]) -> bool {
    let is_word = |cell: &&String| cell.starts_with(char::is_alphabetic) && !is_like_arc(cell);
    let arcs = cells.iter().filter(|cell| is_like_arc(cell)).count();
    arcs > cells.iter().filter(is_word).count()
        || cells.first().is_some_and(|cell| cell.parse::<Span>().is_ok())
}
