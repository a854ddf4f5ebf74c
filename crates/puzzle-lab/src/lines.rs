//! Files with a record of numbers on each line.

use crate::Error;

/// What a header may call the column of the instances' numbers.
pub(crate) const INDEX_NAMES: [&str; 7] =
    ["instance", "index", "id", "idx", "number", "no", "problem"];

pub(crate) fn is_index_name(word: &str) -> bool {
    INDEX_NAMES.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// A line that has something on it.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub(crate) number: usize,
    /// Without its comment.
    pub(crate) text: &'a str,
}

impl<'a> Line<'a> {
    /// Its words, whatever parts them, without the quotes and brackets of spreadsheets and lists.
    pub(crate) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_separator = |c: char| c.is_whitespace() || ",;|:\"'`=[](){}\u{feff}".contains(c);
        self.text.split(is_separator).filter(|word| !word.is_empty())
    }

    pub(crate) fn fault(&self, fault: impl Into<String>) -> Error {
        Error::Line { line: self.number, fault: fault.into() }
    }

    /// The error for a word, of which only the beginning is shown.
    pub(crate) fn bad_word(&self, word: &str, expected: &str) -> Error {
        let shown: String = word.chars().take(40).collect();
        self.fault(format!("{shown:?} is not {expected}"))
    }

    /// A whole number, which a spreadsheet may have written as `7.0` or `7E+00`.
    pub(crate) fn whole(&self, word: &str) -> Result<u64, Error> {
        let is_whole = |real: &f64| real.fract() == 0.0 && (0.0..1e15).contains(real);
        let number = word.parse().ok().or_else(|| Some(word.parse().ok().filter(is_whole)? as u64));
        number.ok_or_else(|| self.bad_word(word, "a whole number"))
    }

    /// Whether its words are 0, 1, 2 and so on, as pandas names columns.
    pub(crate) fn counts_columns(&self) -> bool {
        (0_u64..).zip(self.words()).all(|(column, word)| word.parse() == Ok(column))
    }

    /// Whether it is a title or a header: words for the most part, or numbered columns after an
    /// empty field. A record with a slip in it is not one, and is refused.
    fn is_heading(&self) -> bool {
        let is_number = |word: &str| {
            let digits = word.bytes().filter(u8::is_ascii_digit).count();
            word == "?"
                || word.starts_with('#')
                || word.parse::<f64>().is_ok()
                || 2 * digits > word.len()
        };
        let (words, numbers) =
            (self.words().count(), self.words().filter(|w| is_number(w)).count());
        self.text.starts_with([',', ';', '\t']) && self.counts_columns()
            || 2 * numbers < words
            || 2 * numbers == words && !self.words().next().is_some_and(is_number)
    }
}

/// The headings at the top of a file, and the records below them. `#` starts a comment.
pub(crate) fn split(text: &str) -> (Vec<Line<'_>>, Vec<Line<'_>>) {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let line = |(number, text)| Line { number, text: without_comment(text) };
    let mut headings: Vec<_> =
        (1..).zip(lines).map(line).filter(|line| line.words().next().is_some()).collect();
    let records = headings.split_off(headings.iter().take_while(|line| line.is_heading()).count());
    (headings, records)
}

/// A spreadsheet's error, such as `#N/A`, is a field that went wrong and starts no comment.
fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["N/A", "DIV/0!", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    match line.split_once('#') {
        Some((text, rest)) if !ERRORS.iter().any(|error| rest.starts_with(error)) => text,
        _ => line,
    }
}
