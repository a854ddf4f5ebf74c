//! The body of a text as one format splits it into cells.

use super::cells::{self, count_arcs, is_blank, without_comment};
use super::layout::{Layout, Line};
use crate::{Error, Format};

/// The cells of one row of the text, which quotes may carry over several lines.
pub(super) struct Record {
    pub(super) line: usize,
    pub(super) cells: Vec<String>,
}

type Records<'a> = Box<dyn Iterator<Item = Result<Record, Error>> + 'a>;

/// The header, if there is one, and the rows. Only under a header can a cell be empty.
pub(super) fn records<'a>(layout: &'a Layout, format: Format) -> Records<'a> {
    let first = layout.body[0];
    let Some(delimiter) = format.delimiter() else {
        // What separates a header's names is no decimal mark.
        let has_commas = layout.has_header && first.text.contains(',');
        return Box::new(layout.body.iter().map(move |line| {
            let cells = match () {
                () if layout.has_header && line.number == first.number => line.names(),
                () if has_commas => Line { text: &line.text.replace(',', ";"), ..*line }.cells(),
                () => line.cells(),
            };
            Ok(Record { line: line.number, cells })
        }));
    };
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    let records = reader.from_reader(first.rest.as_bytes()).into_records();
    let records = records.map(|record| record.expect("flexible records of valid text in memory"));
    Box::new(records.filter(|record| !is_blank(record.as_slice())).map(move |record| {
        // A record's position is before any empty lines above it.
        let (lines, byte) = record.position().map_or((1, 0), |at| (at.line(), at.byte()));
        let empty = first.rest.bytes().skip(byte as usize).take_while(|&byte| byte == b'\n');
        let line = first.number + lines as usize - 1 + empty.count();
        if record.as_slice().len() + record.len() > Format::MAX_LINE_BYTES {
            return Err(Error::FileTooLarge);
        }
        // A quote that is never closed would take the rows below it into its cell.
        let mut quoted_lines = record.iter().flat_map(|cell| cell.lines().skip(1));
        if quoted_lines.any(|line| count_arcs(&cells::split(line)) > 0) {
            return Err(Error::UnclosedQuote { line });
        }
        let mut cells: Vec<_> = record.iter().map(|cell| cell.trim().to_owned()).collect();
        if !layout.has_header {
            let comment = cells.iter().position(|cell| without_comment(cell) != cell);
            cells.truncate(comment.map_or(cells.len(), |at| at + 1));
            cells.retain(|cell| !without_comment(cell).is_empty());
        }
        Ok(Record { line, cells })
    }))
}
