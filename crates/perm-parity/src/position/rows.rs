//! The words of a position file, line by line and row by row.

use crate::{BLANK, Token, text};

const BLANK_MARKS: [char; 5] = ['_', 'x', 'X', '.', '*'];

/// The token or blank that a word stands for.
pub(super) fn token(word: &str) -> Option<Token> {
    let is_blank = !word.is_empty() && word.trim_matches('_').is_empty()
        || word.strip_prefix(BLANK_MARKS) == Some("");
    if is_blank { Some(BLANK) } else { text::whole(word) }
}

/// The tokens of a word that has one character for each.
pub(super) fn digits(word: &str) -> Option<Vec<Token>> {
    word.chars().map(|c| c.to_digit(10).or(BLANK_MARKS.contains(&c).then_some(BLANK))).collect()
}

/// A row of a position. A line may hold several.
#[derive(Clone, Debug)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    /// An empty word is an empty field of a spreadsheet.
    pub(super) fields: Vec<&'a str>,
}

impl<'a> Row<'a> {
    fn new(line: usize, text: &'a str) -> Self {
        let mut fields = Vec::new();
        for field in text.split([',', ';', '|', '\t']) {
            let before = fields.len();
            fields.extend(field.split(':').flat_map(text::words));
            if fields.len() == before {
                fields.push("");
            }
        }
        Self { line, fields }
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> {
        self.fields.iter().copied().filter(|field| !field.is_empty())
    }
}

/// The rows of `text`, without comments, empty rows, or a title above them.
pub(super) fn rows(text: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for (line, text) in text::lines(text) {
        let text = text::uncommented(text);
        // These two part the rows in `[1 2; 3 0]`, but only the cells in `1;2`.
        let parts_rows = |mark| {
            text.contains(mark) && text.split(mark).any(|part| text::words(part).nth(1).is_some())
        };
        let (semicolon, bar) = (parts_rows(';'), parts_rows('|'));
        let ends_row =
            |c| matches!(c, '/' | ']' | ')' | '}') || c == ';' && semicolon || c == '|' && bar;
        let parts = text.split(ends_row).map(|part| Row::new(line, part));
        rows.extend(parts.filter(|row| row.words().next().is_some()));
    }
    let title: usize = lines(&rows).take_while(|line| is_title(line)).map(<[_]>::len).sum();
    if title < rows.len() {
        rows.drain(..title);
    }
    rows
}

/// The rows of each line.
pub(super) fn lines<'r, 'a>(rows: &'r [Row<'a>]) -> impl Iterator<Item = &'r [Row<'a>]> {
    rows.chunk_by(|a, b| a.line == b.line)
}

/// Most words must be prose, so that a position with a slip in it is reported, not skipped.
fn is_title(line: &[Row]) -> bool {
    let words = || line.iter().flat_map(Row::words);
    let is_cell = |word: &&str| token(word).is_some() || digits(word).is_some();
    let is_prose =
        |word: &str| 2 * word.matches(char::is_alphabetic).count() >= word.chars().count();
    if !words().filter(|word| !is_cell(word)).any(is_prose) {
        return false;
    }
    let cells = words().filter(is_cell).count();
    cells == 1 || 2 * cells < words().count()
}

/// The size that a first line such as `3`, `2 4` or `2x4` declares, unless it is a first row.
pub(super) fn declared_size(rows: &[Row]) -> Option<(usize, usize)> {
    let [first, second, ..] = rows else { return None };
    let width = second.words().count();
    let length = second.words().next()?.len();
    match first.words().take(3).collect::<Vec<_>>()[..] {
        _ if first.line == second.line => None,
        [word] if width > 1 || word.len() == 1 && length > 2 => {
            text::dimensions(word).or_else(|| text::whole(word).map(|side| (side, side)))
        }
        [rows, cols] if text::whole(cols) == Some(width) && width != 2 => {
            Some((text::whole(rows)?, width))
        }
        _ => None,
    }
}

/// The number that a line begins with, and the rest of the line.
pub(super) fn split_index<'a>(line: &[Row<'a>]) -> Option<(u64, Vec<Row<'a>>)> {
    let index = text::whole(line.first()?.words().next()?)?;
    let mut rest = line.to_vec();
    let at = rest[0].fields.iter().position(|field| !field.is_empty())?;
    rest[0].fields.drain(..=at);
    rest.retain(|row| row.words().next().is_some());
    Some((index, rest))
}
