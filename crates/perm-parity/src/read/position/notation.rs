//! The ways to write what stands on each cell. Each reads all of the rows, or none.

use std::ops::Range;

use super::rows::{self, ANY, Row};
use super::written::Written;
use crate::read::{Error, ErrorKind, Item, Unit};
use crate::words::plain_numbers;
use crate::{BLANK, Board, Token};

/// Every reading of some rows, the likeliest first. There is at least one, if only as an error.
pub(super) fn readings(rows: &[Row]) -> Vec<Result<Written, Error>> {
    if rows.is_empty() {
        return vec![Err(Item::Position.into())];
    }
    let numbers = numbers(rows);
    let digits = run_together(rows).filter(|digits| {
        digits
            .as_ref()
            .map_or(numbers.is_err(), |digits| digits.has_blank() || digits.counts_from_one())
    });
    let others = match &numbers {
        Ok(numbers) if digits.is_some() && is_overpadded(numbers, rows) => {
            return Vec::from_iter(digits);
        }
        Ok(numbers) if numbers.has_blank() => [None, None],
        Ok(_) => [sheet(rows), aligned(rows)],
        Err(_) => [letters(rows), None],
    };
    let all = others.into_iter().flatten().map(Ok).chain(digits).chain([numbers]);
    all.map(|reading| reading.map(Written::with_blank)).collect()
}

/// Checks that all blanks are written alike, as in `..x` one of the marks is a token.
#[derive(Default)]
struct Blanks<'a>(Option<&'a str>);

impl<'a> Blanks<'a> {
    fn add(&mut self, word: &'a str, line: usize) -> Result<(), Error> {
        let kind = if word.contains('0') { "0" } else { word.get(..1).unwrap_or(word) };
        let is_alike = self.0.get_or_insert(kind).eq_ignore_ascii_case(kind);
        if is_alike { Ok(()) } else { Err(Item::Blank.is_not(word, line)) }
    }

    /// A grid of nothing but marks is some other picture.
    fn finish(self, written: Written) -> Result<Written, Error> {
        let is_empty = self.0 != Some("0") && written.tokens.iter().all(|&token| token == BLANK);
        if is_empty { Err(written.locate(Item::Token)) } else { Ok(written) }
    }
}

/// `8 1 2/_ 4 3/7 6 5`.
fn numbers(rows: &[Row]) -> Result<Written, Error> {
    let (mut written, mut blanks) = (Written::default(), Blanks::default());
    for row in rows {
        let begin = written.tokens.len();
        if !plain_numbers(row.text, &mut written.tokens) || written.tokens[begin..].contains(&ANY) {
            written.tokens.truncate(begin);
            for word in row.words() {
                let token = rows::token(word).ok_or_else(|| Item::Cell.is_not(word, row.line))?;
                if token == BLANK {
                    blanks.add(word, row.line)?;
                }
                written.tokens.push(token);
            }
        } else if written.tokens[begin..].contains(&BLANK) {
            blanks.add("0", row.line)?;
        }
        written.end_row(row.line);
        if written.tokens.len() > Board::MAX_CELLS + 1 {
            return Err(ErrorKind::TooMany(Unit::Cells, Board::MAX_CELLS).on(row.line));
        }
    }
    blanks.finish(written)
}

/// Each row as one word, if every row is one, or a line has k words of k characters.
fn packed_rows<'a>(rows: &[Row<'a>]) -> Option<Vec<(usize, &'a str)>> {
    let only_word = |row: &Row<'a>| {
        let mut words = row.words();
        words.next().filter(|_| words.next().is_none()).map(|word| (row.line, word))
    };
    let square = || {
        let [row] = rows else { return None };
        let side = row.words().next()?.len();
        let words: Vec<_> = row.words().take(side + 1).map(|word| (row.line, word)).collect();
        (words.len() == side && words.iter().all(|(_, word)| word.len() == side)).then_some(words)
    };
    rows.iter().map(only_word).collect::<Option<_>>().or_else(square)
}

/// `812043765`, `812/_43/765` and `812 043 765`.
fn run_together(rows: &[Row]) -> Option<Result<Written, Error>> {
    let (mut written, mut blanks, mut fault) = (Written::default(), Blanks::default(), Ok(()));
    for (line, word) in packed_rows(rows)? {
        // `7.0` is a number, but `7.02` is a row with two blanks.
        if word.split_once('.').is_some_and(|(a, b)| !a.is_empty() && b == "0") {
            return None;
        }
        for (at, mark) in word.char_indices() {
            written.tokens.push(rows::digit(mark)?);
            if written.tokens.last() == Some(&BLANK) {
                fault = fault.and_then(|()| blanks.add(&word[at..=at], line));
            }
        }
        written.end_row(line);
    }
    Some(fault.and_then(|()| blanks.finish(written)))
}

/// Zeros pad numbers only to the width of the widest, and only tokens that count from 1: so
/// `111/000/222` has nine cells, and `01/02/…/15/00` has sixteen.
fn is_overpadded(numbers: &Written, rows: &[Row]) -> bool {
    let words = || rows.iter().flat_map(Row::words);
    let has_wide_blank = words().any(|word| word.len() > 1 && rows::token(word) == Some(BLANK));
    let widest = numbers.tokens.iter().max().map_or(0, |token| token.to_string().len());
    has_wide_blank && (!numbers.is_numbered() || words().all(|word| word.len() > widest))
}

/// A spreadsheet whose blanks were left empty.
fn sheet(rows: &[Row]) -> Option<Written> {
    if !rows.iter().any(Row::has_empty_field) {
        return None;
    }
    let fields: Vec<_> = rows.iter().map(Row::fields).collect();
    let is_filled = |field: &&str| !field.is_empty();
    let left = fields.iter().filter_map(|row| row.iter().position(is_filled)).min()?;
    let right = fields.iter().filter_map(|row| row.iter().rposition(is_filled)).max()?;
    let mut written = Written::default();
    for (row, own) in rows.iter().zip(&fields) {
        for field in own.get(left..=right).filter(|_| own.len() == fields[0].len())? {
            written.tokens.push(if is_filled(field) { rows::token(field)? } else { BLANK });
        }
        written.end_row(row.line);
    }
    written.has_blank().then_some(written)
}

/// Numbers in columns, with spaces where a blank is.
fn aligned(rows: &[Row]) -> Option<Written> {
    let spans = |row: &Row| -> Vec<Range<usize>> {
        row.words().map(|word| row.offset(word)..row.offset(word) + word.len()).collect()
    };
    if rows.len() < 2 || rows::lines(rows).count() < rows.len() {
        return None;
    }
    let width = rows.iter().map(|row| row.words().count()).max()?;
    let full_rows = rows.iter().map(spans).filter(|spans| spans.len() == width);
    let columns = full_rows.reduce(|columns, spans| {
        let widened = |(a, b): (Range<usize>, Range<usize>)| a.start.min(b.start)..a.end.max(b.end);
        columns.into_iter().zip(spans).map(widened).collect()
    })?;
    let has_columns = columns.is_sorted_by(|a, b| a.end <= b.start);
    if !has_columns || width.saturating_mul(rows.len()) > Board::MAX_CELLS {
        return None;
    }
    let mut written = Written::default();
    for row in rows {
        let mut cells = vec![BLANK; width];
        for (word, span) in row.words().zip(spans(row)) {
            let first = columns.partition_point(|column| column.end <= span.start);
            let end = columns.partition_point(|column| column.start < span.end);
            let cell = cells.get_mut(first).filter(|cell| end == first + 1 && **cell == BLANK)?;
            *cell = rows::token(word)?;
        }
        // A row that only stops short may have closed up a gap anywhere.
        if row.text.len() < columns[width - 1].end && cells.last() == Some(&BLANK) {
            return None;
        }
        written.tokens.extend(cells);
        written.end_row(row.line);
    }
    (written.has_blank() && written.is_numbered()).then_some(written)
}

/// A character for each cell: `abcd.fgeh` counts from a = 1, and `123456789ABCDEF0` from A = 10.
pub(super) fn letters(rows: &[Row]) -> Option<Written> {
    const MOST_CELLS: usize = 64;
    let marks = |row| Row::words(row).flat_map(str::chars).map(|c| c.to_ascii_lowercase());
    let all: Vec<char> = rows.iter().flat_map(marks).take(MOST_CELLS + 1).collect();
    let is_spaced = rows.iter().flat_map(Row::words).all(|word| word.len() == 1);
    if all.len() > MOST_CELLS || !is_spaced && packed_rows(rows).is_none() {
        return None;
    }
    let has_digits = all.iter().any(|mark| matches!(mark, '1'..='9'));
    let is_blank = |mark: char| matches!(mark, '0' | '_' | '.' | '*' | '-');
    let x_is_letter = all.contains(&'w') && all.iter().any(|&mark| is_blank(mark));
    let token = |mark: char| -> Option<Token> {
        if is_blank(mark) || mark == 'x' && !x_is_letter {
            return Some(BLANK);
        }
        if mark == '?' {
            Some(ANY)
        } else {
            Some(mark.to_digit(36)? - if has_digits { 0 } else { 9 })
        }
    };
    let mut written = Written::default();
    for row in rows {
        written.tokens.extend(marks(row).map(token).collect::<Option<Vec<_>>>()?);
        written.end_row(row.line);
    }
    // Any word is a row of letters, so it takes more to be a position.
    let is_grid = !has_digits && written.shape().is_ok_and(|shape| shape.is_some());
    let has_letter = all.iter().any(|&mark| mark.is_ascii_alphabetic() && mark != 'x');
    (has_letter && written.has_blank() && (written.is_numbered() || is_grid)).then_some(written)
}
