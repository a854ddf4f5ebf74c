//! The words and numbers of a line.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// The characters for private use that stand for bytes which are not UTF-8.
pub(crate) const STRAY_BYTES: RangeInclusive<char> = '\u{f700}'..='\u{f7ff}';

/// What stands between spaces, commas, quotes, brackets and the like.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(crate) fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '|' | '(' | ')' | '[' | ']' | '{' | '}' | '"' | '\'')
        || matches!(c, '“' | '”' | '‘' | '’' | '│' | '\u{feff}')
        || c.is_whitespace()
}

/// The parts of a word such as `3-1-2` or `4-_-6`. Any other word, such as `-1` or `1e-3`, stays whole.
pub(crate) fn split_dashes(word: &str) -> impl Iterator<Item = &str> + Clone {
    const DASHES: [char; 2] = ['-', '–'];
    let is_entry = |part: &str| {
        part.len() == 1 || !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit())
    };
    let is_list = word.split(DASHES).all(is_entry);
    word.splitn(if is_list { usize::MAX } else { 1 }, DASHES)
}

/// The line up to its `#` comment.
#[cfg(feature = "puzzle")]
pub(crate) fn uncommented(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before)
}

/// A whole number, which a spreadsheet may have written as `7.0` or `7E+00`.
pub(crate) fn whole<T: FromStr>(word: &str) -> Option<T> {
    let is_exact = |number: &f64| number.abs() < 1e15;
    let plain = || Some(word.parse().ok().filter(is_exact)?.to_string());
    word.parse().ok().or_else(|| plain()?.parse().ok())
}

/// Appends the numbers of a text that has only digits, spaces and commas. For any other text it
/// appends nothing and returns `false`. Large inputs look like this, and are read many times
/// faster here than through [`words`].
pub(crate) fn plain_numbers(text: &str, numbers: &mut Vec<u32>) -> bool {
    let (before, mut number) = (numbers.len(), None::<u64>);
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' => number = Some(number.unwrap_or(0) * 10 + u64::from(byte - b'0')),
            b' ' | b',' | b'\t' | b'\n' => numbers.extend(number.take().map(|n| n as u32)),
            _ => number = Some(u64::MAX),
        }
        if number > Some(u32::MAX.into()) {
            numbers.truncate(before);
            return false;
        }
    }
    numbers.extend(number.map(|n| n as u32));
    true
}

/// The rows and columns in `4x3`.
#[cfg(feature = "puzzle")]
pub(crate) fn dimensions(text: &str) -> Option<(usize, usize)> {
    let (rows, cols) = text.split_once(['x', 'X', '×'])?;
    Some((rows.trim().parse().ok()?, cols.trim().parse().ok()?))
}

/// As much of a user's text as a message should quote, with control characters made visible.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let is_hidden = |c: char| c.is_control() && c != '\t' || STRAY_BYTES.contains(&c);
    let visible = |c| if is_hidden(c) { char::REPLACEMENT_CHARACTER } else { c };
    let mut rest = text.trim().chars();
    let mut shown: String = rest.by_ref().take(LONGEST).map(visible).collect();
    shown.extend(rest.next().map(|_| '…'));
    shown
}
