//! What all the readers share.

use std::str::FromStr;

/// The lines that are neither blank nor a Markdown fence, numbered from 1, whichever way they end.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty() && !line.starts_with("```"))
}

/// What stands between spaces, commas, quotes, brackets and the like.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '|' | '(' | ')' | '[' | ']' | '{' | '}' | '"' | '\'')
        || matches!(c, '“' | '”' | '‘' | '’' | '\u{feff}')
        || c.is_whitespace()
}

/// The line up to its `#` comment.
pub(crate) fn uncommented(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before)
}

/// A whole number, which a spreadsheet may have written as `7.0` or `7E+00`.
pub(crate) fn whole<T: FromStr>(word: &str) -> Option<T> {
    let is_exact = |number: &f64| number.abs() < 1e15;
    let plain = || Some(word.parse().ok().filter(is_exact)?.to_string());
    word.parse().ok().or_else(|| plain()?.parse().ok())
}

/// The rows and columns in `4x3`.
pub(crate) fn dimensions(text: &str) -> Option<(usize, usize)> {
    let (rows, cols) = text.split_once(['x', 'X', '×'])?;
    Some((rows.trim().parse().ok()?, cols.trim().parse().ok()?))
}

/// As much of a user's text as a message should quote, with control characters made visible.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let visible = |c: char| if c.is_control() && c != '\t' { '\u{fffd}' } else { c };
    let mut rest = text.trim().chars();
    let mut shown: String = rest.by_ref().take(LONGEST).map(visible).collect();
    shown.extend(rest.next().map(|_| '…'));
    shown
}
