//! Splits a line into cells, whatever separates them, and tells what a cell is.

use crate::Screw;
use crate::angle::is_dash;

/// Longer than any arc. Without a bound, joining pieces to a word would take quadratic time.
const LONGEST_WORD: usize = 256;

/// The cells of a line that are not empty, with plain hyphens and no spaces.
pub(super) fn split(line: &str) -> Vec<String> {
    let line = line.replace(is_dash, "-").replace(['°', 'º', '\u{feff}', '\u{200b}'], "");
    let fields = line.split(['\t', ';', '|', '"', '\'', '“', '”', '=']);
    fields.flat_map(join_arcs).flat_map(|word| split_at_commas(&word)).collect()
}

/// Splits a field at spaces, except those round an arc's dash.
fn join_arcs(field: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for piece in field.split_whitespace() {
        let piece = if piece == "to" { "-" } else { piece };
        match words.last_mut() {
            Some(word) if continues(word, piece) => word.push_str(piece),
            _ => words.push(piece.to_owned()),
        }
    }
    words
}

fn continues(word: &str, piece: &str) -> bool {
    // After a whole arc, or a comma, a dash before digits is the next arc's sign.
    let lacks_dash = || {
        let tail = &word.as_bytes()[word.len().saturating_sub(LONGEST_WORD)..];
        let since_comma = tail.rsplit(|&byte| byte == b',').next().unwrap_or(tail);
        !since_comma.is_empty() && dashes(since_comma) == 0
    };
    word.ends_with('-') || piece == "-" || piece.starts_with('-') && lacks_dash()
}

/// Commas separate cells, unless the word is a single arc: then they are decimal marks.
fn split_at_commas(word: &str) -> Vec<String> {
    let word = word.trim_matches(',');
    let is_one_arc = dashes(word.as_bytes()) == 1 && word.split('-').all(is_decimal);
    word.split(|c| c == ',' && !is_one_arc)
        .filter(|cell| !cell.is_empty())
        .map(From::from)
        .collect()
}

fn is_decimal(text: &str) -> bool {
    text.chars().filter(|c| !c.is_ascii_digit()).count() <= 1
}

/// The dashes that follow a digit, and so are not signs.
fn dashes(word: &[u8]) -> usize {
    word.windows(2).filter(|pair| pair[0].is_ascii_digit() && pair[1] == b'-').count()
}

/// Whether there is more than separators and rules.
pub(super) fn has_content(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// A `#` begins a comment, unless it heads the level numbers or is a spreadsheet's error value.
pub(super) fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["N/A", "VALUE!", "REF!", "NAME?", "DIV/0!", "NUM!", "NULL!"];
    let Some((before, after)) = line.split_once('#') else { return line };
    let cells = split(after);
    let is_header = cells.iter().all(|cell| cell.len() == 1) && screw_names(&cells).is_some();
    if is_header || ERRORS.iter().any(|error| after.starts_with(error)) { line } else { before }
}

pub(super) fn is_like_arc(cell: &str) -> bool {
    let letters = cell.chars().filter(|c| c.is_alphabetic()).count();
    letters <= 1 && cell.split('-').filter(|part| !part.is_empty()).count() == 2
}

pub(super) fn is_level_word(cell: &str) -> bool {
    ["level", "row", "#"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// Reads `2`, `2:`, `2.0` or `L2`.
pub(super) fn level_number(label: &str) -> Option<usize> {
    let digits = label.trim_start_matches(['L', 'l']).trim_end_matches([':', '.', ')']);
    digits.trim_end_matches(".0").parse().ok()
}

/// The words of a cell that could name a screw.
pub(super) fn screws_in(cell: &str) -> impl Iterator<Item = Screw> {
    cell.split(|c: char| !c.is_alphabetic()).filter_map(|word| word.parse().ok())
}

/// The screws that a line names, if it looks like a header: `A` and `B` are among its words, or it
/// is just `Level` and `A`.
pub(super) fn screw_names(cells: &[String]) -> Option<Vec<Screw>> {
    let names: Vec<_> = cells.iter().flat_map(|cell| screws_in(cell)).collect();
    // Short words such as "No" are names too, but only in a table that wide.
    let names: Vec<_> = names.iter().copied().filter(|name| name.index() <= names.len()).collect();
    let is_lone = cells.len() == 2 && cells.iter().any(|cell| is_level_word(cell));
    (names.contains(&Screw::new(0)) && (is_lone || names.contains(&Screw::new(1)))).then_some(names)
}
