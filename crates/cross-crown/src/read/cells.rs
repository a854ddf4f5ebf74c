//! Splits a line into cells, whatever separates them, and tells what a cell is.

use crate::angle::is_dash;
use crate::{Angle, Screw, Span};

/// The cells of a line that are not empty, with plain hyphens and no spaces. A comma separates
/// cells, except within a word that is one arc.
pub(super) fn split(line: &str) -> Vec<String> {
    let line = line.replace(is_dash, "-").replace(['°', 'º', '\u{feff}', '\u{200b}'], "");
    let words = line.split(['\t', ';', '|', '"', '\'', '“', '”', '=']).flat_map(join_arcs);
    let at_commas = |word: String| {
        let word = word.trim_matches(',');
        let is_whole = word.contains(',') && is_arc(word);
        let cells = word.split(|c| c == ',' && !is_whole).filter(|cell| !cell.is_empty());
        cells.map(String::from).collect::<Vec<_>>()
    };
    words.flat_map(at_commas).collect()
}

/// Splits a field at spaces, except those round an arc's dash.
fn join_arcs(field: &str) -> Vec<String> {
    let is_angle = |text: Option<&str>| text.is_some_and(|text| text.parse::<Angle>().is_ok());
    let pieces = field.split_whitespace().map(|piece| if piece == "to" { "-" } else { piece });
    let (mut pieces, mut words) = (pieces.peekable(), Vec::<String>::new());
    while let Some(piece) = pieces.next() {
        // Unless a dash stands between two angles, it is a sign or the end of a slot.
        let high = if piece == "-" { pieces.peek().copied() } else { piece.strip_prefix('-') };
        let continues = |word: &&mut String| match word.strip_suffix('-') {
            Some(low) => low.ends_with(char::is_numeric),
            None => {
                high.is_some_and(|high| is_angle(high.split(',').next()))
                    && is_angle(word.rsplit(',').next())
            }
        };
        match words.last_mut().filter(continues) {
            Some(word) => word.push_str(piece),
            None => words.push(piece.to_owned()),
        }
    }
    words
}

/// A cell without the marks and spaces that may come with an arc.
pub(super) fn tidied(cell: &str) -> String {
    <[String; 1]>::try_from(split(cell)).map_or_else(|_| cell.trim().to_owned(), |[arc]| arc)
}

pub(super) fn is_arc(cell: &str) -> bool {
    cell.parse::<Span>().is_ok()
}

pub(super) fn count_arcs(cells: &[String]) -> usize {
    cells.iter().filter(|cell| is_arc(cell)).count()
}

/// Whether there are only separators and rules.
pub(super) fn is_blank(text: &str) -> bool {
    !text.contains(|c: char| c.is_alphanumeric() || "?#[]{}".contains(c))
}

/// A `#` begins a comment, unless it is a spreadsheet's error value, such as `#REF!`.
pub(super) fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["N/A", "VALUE!", "REF!", "NAME?", "DIV/0!", "NUM!", "NULL!"];
    // It also fills a field with the sign where a date is too wide for its column.
    let is_filled = |field: &str| field.trim().len() > 2 && field.trim().bytes().all(|b| b == b'#');
    let mut fields = line.split([',', ';', '\t']).filter(|field| !field.trim().is_empty());
    let has_wide_date = fields.clone().count() > 1 && fields.any(is_filled);
    match line.split_once('#') {
        Some((before, after))
            if !has_wide_date && !ERRORS.iter().any(|error| after.starts_with(error)) =>
        {
            before
        }
        _ => line,
    }
}

pub(super) fn is_word(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// Reads `2`, `2:`, `2.0`, `L2` or `Level 2`.
pub(super) fn level_number(cell: &str) -> Option<usize> {
    let digits = cell.trim_start_matches(|c: char| !c.is_ascii_digit());
    let name = cell[..cell.len() - digits.len()].trim();
    let number = digits.trim_end_matches([':', '.', ')']).trim_end_matches(".0").parse().ok();
    number.filter(|_| is_word(name, &["", "l", "level", "row"]))
}

/// The words of a text that name one of at most so many screws. Short words such as "No" are names
/// too, but only in a table that wide.
pub(super) fn screws_in(text: &str, most: usize) -> Vec<Screw> {
    let names = text.split(|c: char| !c.is_alphabetic()).filter_map(|word| word.parse().ok());
    names.filter(|screw: &Screw| screw.index() < most).collect()
}
