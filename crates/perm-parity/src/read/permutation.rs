//! Permutations as algebra systems print them, and as files hold them.

use std::borrow::Cow;

use super::text;
use crate::Permutation;
use crate::permutation::{Base, Conventions, Notation, ParseError};
use crate::words::{excerpt, uncommented, words};

/// Reads permutations, and tells what it made of them.
///
/// It takes what GAP, `SymPy` and Sage print, with titles and comments. Parentheses and lists of
/// lists are cycles, and anything else is one-line notation. Points count from 1 unless there is a
/// 0. Cycles are on the points up to the greatest that they name, and multiply from left to right.
///
/// ```
/// use perm_parity::permutation::{Notation, PermutationReader};
///
/// let reading = PermutationReader::new().right_to_left(true).read("(1235)(413)")?;
/// assert_eq!(reading.notation(), Notation::Cycles);
/// assert_eq!(reading.permutation().cycles().to_string(), "(1,5)(2,3,4)");
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct PermutationReader {
    conventions: Conventions,
}

/// A permutation, and how its text was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    permutation: Permutation,
    base: Base,
    notation: Notation,
}

impl Reading {
    /// The permutation.
    pub fn permutation(&self) -> &Permutation {
        &self.permutation
    }

    /// The number that the text gives the first point.
    pub fn base(&self) -> Base {
        self.base
    }

    /// The notation that the text was read as.
    pub fn notation(&self) -> Notation {
        self.notation
    }
}

impl PermutationReader {
    /// A reader of any notation.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the notation, whatever the brackets are.
    pub fn notation(mut self, notation: Notation) -> Self {
        self.conventions.notation = Some(notation);
        self
    }

    /// Lets the last of several cycles act first, as most textbooks do.
    pub fn right_to_left(mut self, right_to_left: bool) -> Self {
        self.conventions.right_to_left = right_to_left;
        self
    }

    /// Reads one permutation. Linear.
    ///
    /// # Errors
    /// If the text is malformed, is no permutation, or fits two, as `(2,1,3)` does.
    pub fn read(&self, text: &str) -> Result<Reading, ParseError> {
        let (body, mut conventions) = (without_remarks(text), self.conventions);
        let (name, mut lists) = split_call(&body);
        // The brackets of `PermList([2,1])` are the function's, and those of `Permutation(0,1)` a cycle's.
        let inner = lists.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        if let Some(inner) = inner.filter(|inner| name.is_some() && inner.contains('[')) {
            lists = inner;
        }
        let mut lists = Cow::from(lists);
        if let Some((before, after)) = lists.rsplit_once("size=").filter(|_| name.is_some()) {
            let size = after.trim_end_matches(')');
            let fault = |_| ParseError::NotAPoint(excerpt(size));
            conventions.size = size.trim().parse().map_err(fault)?;
            lists = [before, &after[size.len()..]].concat().into();
        }
        conventions.is_code = name.is_some();
        // Sage's `Permutation([(1,2)])` counts from 1.
        conventions.counts_from_zero =
            matches!(name, Some("Permutation" | "Cycle")) && !lists.contains("[(");
        let (permutation, base, notation) = conventions.parse(&lists)?;
        Ok(Reading { permutation, base, notation })
    }
}

/// The text without its comments, a title above it, or the backslashes of GAP's broken lines.
fn without_remarks(text: &str) -> Cow<'_, str> {
    if !text.trim_end().contains(['\n', '\r', '#', '\u{feff}']) {
        return text.into();
    }
    let lines = text::lines(text).map(|(_, line)| uncommented(line).trim());
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    let is_title = |line: &&&str| {
        let is_word = |word: &&str| word.starts_with(text::is_letter);
        let has_lists = split_call(line).1.starts_with(['(', '[']);
        // The headers that pandas and R give a single column.
        [",0", "\"\",\"x\""].contains(line)
            || !has_lists && 2 * words(line).filter(is_word).count() >= words(line).count().max(1)
    };
    let title = lines.iter().take_while(is_title).count();
    lines[if title < lines.len() { title } else { 0 }..].join("\n").replace("\\\n", "").into()
}

/// The function's name and its brackets, in a text such as `p := Permutation([1, 0], size=3);`.
fn split_call(text: &str) -> (Option<&'static str>, &str) {
    const NAMES: [&str; 6] = ["Permutation", "Cycle", "Cycles", "PermList", "array", "np.array"];
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\"';".contains(c));
    let (before, _) = text.split_once(['(', '[', '{']).unwrap_or_default();
    let word = before.rsplit(['=', '>', ':']).next().unwrap_or_default().trim();
    let name = NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(word));
    (name, if name.is_some() || word.is_empty() { &text[before.len()..] } else { text })
}
