//! The rows of a position's text, and the words in them.

use crate::read::{Error, Item, text};
use crate::words::{self, dimensions, is_separator, split_dashes, uncommented, whole};
use crate::{BLANK, Token};

/// Stands for a goal's `?`.
pub(super) const ANY: Token = Token::MAX;

const BLANK_MARKS: [char; 7] = ['_', 'x', 'X', 'b', 'B', '.', '*'];
/// What programs write for a missing value.
const BLANK_WORDS: [&str; 5] = ["-", "-1", "none", "null", "nan"];

/// The token or blank that a word stands for.
pub(super) fn token(word: &str) -> Option<Token> {
    let is_blank = !word.is_empty() && word.trim_matches('_').is_empty()
        || BLANK_WORDS.iter().any(|blank| word.eq_ignore_ascii_case(blank));
    match word.as_bytes() {
        _ if is_blank => Some(BLANK),
        &[mark] => digit(mark.into()),
        _ => whole(word).filter(|&token| token != ANY),
    }
}

/// The token or blank that one character stands for.
pub(super) fn digit(mark: char) -> Option<Token> {
    mark.to_digit(10)
        .or(BLANK_MARKS.contains(&mark).then_some(BLANK))
        .or((mark == '?').then_some(ANY))
}

/// A row of a position, with at least one word. A line may hold several.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
}

const DELIMITERS: [char; 5] = [',', ';', '|', '\t', '│'];

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let words = text.split(|c| c == ':' || is_separator(c));
    words.filter(|word| !word.is_empty()).flat_map(split_dashes)
}

impl<'a> Row<'a> {
    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        words(self.text)
    }

    /// Its words, with an empty one for each empty field of a spreadsheet.
    pub(super) fn fields(&self) -> Vec<&'a str> {
        let or_empty = |field| words(field).chain(words(field).next().is_none().then_some(""));
        self.text.split(DELIMITERS).flat_map(or_empty).collect()
    }

    /// Whether a colon follows its first word, and no other.
    pub(super) fn has_label(&self) -> bool {
        self.text
            .split_once(':')
            .is_some_and(|(label, rest)| words(label).count() == 1 && !rest.contains(':'))
    }

    pub(super) fn has_empty_field(&self) -> bool {
        let is_empty = |field: &str| field.trim_matches([' ', '"']).is_empty();
        self.text.split(DELIMITERS).any(is_empty)
    }

    /// Where one of its words begins.
    pub(super) fn offset(&self, word: &str) -> usize {
        word.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn has_words(&self) -> bool {
        self.text.chars().any(|c| c != ':' && !is_separator(c))
    }
}

/// The rows of one line, without its comment.
pub(super) fn of_line(line: usize, text: &str) -> impl Iterator<Item = Row<'_>> {
    let text = uncommented(text);
    let text = text.strip_prefix("array(").unwrap_or(text);
    // These two part the rows in `[1 2; 3 0]`, but only the cells in `1;2`.
    let parts_rows = |mark| {
        text.contains(mark) && text.split(mark).any(|part| words::words(part).nth(1).is_some())
    };
    let (semicolon, bar) = (parts_rows(';'), parts_rows('|'));
    let ends_row =
        move |c| matches!(c, '/' | ']' | ')' | '}') || c == ';' && semicolon || c == '|' && bar;
    // Looking for one mark at a time is many times faster on a line of millions of cells.
    let has_rows =
        semicolon || bar || ['/', ']', ')', '}'].into_iter().any(|end| text.contains(end));
    text.splitn(if has_rows { usize::MAX } else { 1 }, ends_row)
        .map(move |text| Row { line, text })
        .filter(Row::has_words)
}

pub(super) fn of_text(text: &str) -> Vec<Row<'_>> {
    text::lines(text).flat_map(|(line, text)| of_line(line, text)).collect()
}

/// Refuses a text that opens more brackets than it closes, as one that was cut off does. An index
/// such as `7)` closes one more.
pub(super) fn check_closed(text: &str) -> Result<(), Error> {
    let lines = || text::lines(text).map(|(number, line)| (number, uncommented(line)));
    let count = |marks: [char; 3]| lines().map(|line| line.1.matches(marks).count()).sum::<usize>();
    let is_open = ['[', '(', '{'].iter().any(|&mark| text.contains(mark))
        && count(['[', '(', '{']) > count([']', ')', '}']);
    match is_open.then(|| lines().last()).flatten() {
        Some((number, line)) => Err(Item::ClosedBracket.is_not(line, number)),
        None => Ok(()),
    }
}

/// The rows of each line.
pub(super) fn lines<'r, 'a>(rows: &'r [Row<'a>]) -> impl Iterator<Item = &'r [Row<'a>]> {
    rows.chunk_by(|a, b| a.line == b.line)
}

/// Most words must be prose, so that a position with a slip in it is reported, not skipped.
pub(super) fn is_prose(line: &[Row]) -> bool {
    if line.iter().all(|row| row.text.bytes().all(|byte| byte < b'A')) {
        return false;
    }
    let words = || line.iter().flat_map(Row::words);
    let is_cell = |word: &&str| token(word).is_some() || word.chars().all(|c| digit(c).is_some());
    let is_wordy = |word: &str| 2 * word.matches(text::is_letter).count() >= word.chars().count();
    // The `b` of `a,b,c` is no blank.
    let cells = words().filter(is_cell).filter(|word| !word.eq_ignore_ascii_case("b")).count();
    words().filter(|word| !is_cell(word)).any(is_wordy)
        && (cells == 1 || 2 * cells < words().count())
}

/// The size that a first line such as `3`, `2 4` or `2x4` declares, unless it is a first row.
pub(super) fn declared_size(rows: &[Row]) -> Option<(usize, usize)> {
    let [first, second, ..] = rows else { return None };
    let (is_wide, length) = (second.words().nth(1).is_some(), second.words().next()?.len());
    match first.words().take(4).collect::<Vec<_>>()[..] {
        _ if first.line == second.line => None,
        [word] if dimensions(word).is_some() && is_wide => dimensions(word),
        [word] if is_wide || word.len() == 1 && length > 2 => whole(word).map(|side| (side, side)),
        [rows, cols] => {
            let width = second.words().count();
            whole(rows).zip(whole(cols).filter(|&cols| cols == width && width != 2))
        }
        _ => None,
    }
}

/// The number that a line begins with, and the rest of the line.
pub(super) fn split_index<'a>(line: &[Row<'a>]) -> Option<(u64, Vec<Row<'a>>)> {
    let word = line.first()?.words().next()?;
    // In `1 2 0<tab>1` the field apart is the last, and the first belongs with its neighbours.
    let fields = line[0].text.split(DELIMITERS).map(|field| words::words(field).count());
    if line.len() == 1 && matches!(fields.filter(|&n| n > 0).collect::<Vec<_>>()[..], [(2..), 1]) {
        return None;
    }
    let (index, mut rest) = (whole(word)?, line.to_vec());
    let after = line[0].text[line[0].offset(word) + word.len()..].trim_start_matches(['"', ' ']);
    rest[0].text = after.strip_prefix(DELIMITERS).unwrap_or(after);
    rest.retain(Row::has_words);
    (!rest.is_empty()).then_some((index, rest))
}

/// Whether a line is `0,1,2` or `1,2,3`, as a header of columns without names is.
pub(super) fn is_column_numbers(line: &str) -> bool {
    let fields = || line.split([',', ';', '\t']).map(text::unquoted);
    let counts_from =
        |first: usize| (first..).zip(fields()).all(|(at, name)| name.parse() == Ok(at));
    (counts_from(0) || counts_from(1)) && fields().count() > 1
}
