//! Splits a line into cells, whatever separates them.

use crate::angle::is_dash;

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
        let since_comma = word.rsplit(',').next().unwrap_or(word);
        !since_comma.is_empty() && dashes(since_comma) == 0
    };
    word.ends_with('-') || piece == "-" || piece.starts_with('-') && lacks_dash()
}

/// Commas separate cells, unless the word is a single arc: then they are decimal marks.
fn split_at_commas(word: &str) -> Vec<String> {
    let word = word.trim_matches(',');
    let is_one_arc = dashes(word) == 1 && word.split('-').all(is_decimal);
    word.split(|c| c == ',' && !is_one_arc)
        .filter(|cell| !cell.is_empty())
        .map(From::from)
        .collect()
}

fn is_decimal(text: &str) -> bool {
    text.chars().filter(|c| !c.is_ascii_digit()).count() <= 1
}

/// The dashes that follow a digit, and so are not signs.
fn dashes(word: &str) -> usize {
    word.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_digit() && pair[1] == b'-').count()
}
