//! The ways to write what stands on each cell. Each reads all of the rows, or none.

use std::ops::Range;

use super::rows::{self, Row};
use super::written::Written;
use crate::{BLANK, Board, Error, Token, Warning, text};

/// Reads rows in the notation that fits them. `cells` is the board's count, if that is known.
pub(super) fn read(rows: &[Row], cells: Option<usize>) -> Result<Written, Error> {
    if rows.is_empty() {
        return Err(Error::Empty("position"));
    }
    let numbers = numbers(rows);
    let other = match &numbers {
        Ok(numbers) if numbers.has_blank() => {
            run_together(rows).filter(|digits| beats_padded_numbers(digits, numbers, rows, cells))
        }
        Ok(numbers) => (run_together(rows)
            .filter(|digits| digits.has_blank() || digits.counts_from_one()))
        .or_else(|| sheet(rows).filter(|_| cells != Some(numbers.tokens.len())))
        .or_else(|| aligned(rows)),
        Err(_) => run_together(rows).filter(Written::has_blank).or_else(|| letters(rows)),
    };
    other.map_or(numbers, Ok)
}

/// `8 1 2/_ 4 3/7 6 5`.
fn numbers(rows: &[Row]) -> Result<Written, Error> {
    let (mut written, mut missing) = (Written::default(), Vec::new());
    for row in rows {
        if !text::plain_numbers(row.text, &mut written.tokens) {
            for word in row.words() {
                let fault = || Error::syntax(word, "a token's number or a blank").on_line(row.line);
                written.tokens.push(rows::token(word).ok_or_else(fault)?);
                missing.extend(rows::is_missing_value(word).then_some((row.line, word)));
            }
        }
        written.end_row(row.line);
        if written.tokens.len() > Board::MAX_CELLS + 1 {
            return Err(Error::too_many_cells().on_line(row.line));
        }
    }
    // Beside a 0, a `-1` may be the only blank, and a `-` may be no cell at all.
    match missing.first() {
        Some(&(line, word))
            if written.tokens.iter().filter(|&&token| token == BLANK).count() > missing.len() =>
        {
            Err(Error::syntax(word, "a blank here, as another blank is written differently")
                .on_line(line))
        }
        _ => Ok(written),
    }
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
fn run_together(rows: &[Row]) -> Option<Written> {
    let mut written = Written::default();
    for (line, word) in packed_rows(rows)? {
        // `7.0` is a number, but `7.02` is a row with two blanks.
        if word.split_once('.').is_some_and(|(a, b)| !a.is_empty() && b == "0") {
            return None;
        }
        for mark in word.chars() {
            written.tokens.push(rows::digit(mark)?);
        }
        written.end_row(line);
    }
    Some(written)
}

/// Tells `111/000/222`, which has nine cells, from `01/02/…/15/00`, which has sixteen.
fn beats_padded_numbers(
    digits: &Written,
    numbers: &Written,
    rows: &[Row],
    cells: Option<usize>,
) -> bool {
    if let Some(cells) = cells.filter(|&n| n == numbers.tokens.len() || n == digits.tokens.len()) {
        return cells != numbers.tokens.len();
    }
    let words = || rows.iter().flat_map(Row::words);
    let has_wide_blank = words().any(|word| word.len() > 1 && rows::token(word) == Some(BLANK));
    let widest = numbers.tokens.iter().max().map_or(0, |token| token.to_string().len());
    has_wide_blank && (!numbers.is_numbered() || words().all(|word| word.len() > widest))
}

/// A spreadsheet whose blanks were left empty.
fn sheet(rows: &[Row]) -> Option<Written> {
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
        // A gap that was closed up looks the same.
        if cells.last() == Some(&BLANK) {
            written.warning = Some(Warning::BlankEndsRow(row.line));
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
    let is_blank = |mark: char| mark != 'x' && rows::digit(mark) == Some(BLANK) || mark == '-';
    let x_is_letter = all.contains(&'w') && all.iter().any(|&mark| is_blank(mark));
    let token = |mark: char| -> Option<Token> {
        if is_blank(mark) || mark == 'x' && !x_is_letter {
            return Some(BLANK);
        }
        Some(mark.to_digit(36)? - if has_digits { 0 } else { 9 })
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
