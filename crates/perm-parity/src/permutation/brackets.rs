//! The lists of numbers in a permutation's text.

use crate::{Error, text};

/// What stands in one pair of brackets that has no other inside, or in a text that has none.
pub(super) struct List<'a> {
    text: &'a str,
    /// It is in parentheses, or in a list of lists.
    pub(super) is_cycle: bool,
    pub(super) is_nested: bool,
}

impl<'a> List<'a> {
    pub(super) fn bare(text: &'a str) -> Self {
        Self { text, is_cycle: false, is_nested: false }
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        text::words(self.text)
            .filter(|word| !word.starts_with("size="))
            .flat_map(text::split_dashes)
    }

    pub(super) fn points(&self, run_together: bool) -> Result<Vec<u32>, Error> {
        let fault = |word| Error::syntax(word, "a point's number");
        if run_together {
            let word = self.words().next().unwrap_or_default();
            return word.chars().map(|c| c.to_digit(10).ok_or_else(|| fault(word))).collect();
        }
        let mut points = Vec::new();
        if text::plain_numbers(self.text, &mut points) {
            return Ok(points);
        }
        self.words().map(|word| text::whole(word).ok_or_else(|| fault(word))).collect()
    }
}

/// The lists, once every bracket is known to be closed and nothing else to stand between them. In
/// `is_call`, the outermost brackets are a function's.
pub(super) fn lists(text: &str, is_call: bool) -> Result<Vec<List<'_>>, Error> {
    const OPENING: &[u8] = b"([{";
    const CLOSING: &[u8] = b")]}";
    let (mut lists, mut open) = (Vec::new(), Vec::new());
    // Where the text since the last bracket begins, and whether that bracket opened.
    let (mut start, mut is_inside) = (0, false);
    let check_between = |between: &str| {
        let is_filler = |word: &str| word == "*" || is_call && word.starts_with("size=");
        let stray = text::words(between).find(|word| !is_filler(word));
        stray.map_or(Ok(()), |word| {
            Err(Error::syntax(word, "inside the brackets of a cycle or a list"))
        })
    };
    for (at, bracket) in text
        .bytes()
        .enumerate()
        .filter(|(_, b)| matches!(b, b'(' | b')' | b'[' | b']' | b'{' | b'}'))
    {
        let between = &text[start..at];
        let closed =
            CLOSING.iter().position(|&closing| closing == bracket).map(|kind| OPENING[kind]);
        if closed.is_some() && open.pop() != closed {
            return Err(Error::syntax(
                &text[start..=at],
                "a cycle or a list: its brackets do not match",
            ));
        }
        if closed.is_some() && is_inside {
            let is_nested = open.len() > usize::from(is_call);
            lists.push(List { text: between, is_cycle: is_nested || bracket == b')', is_nested });
        } else {
            check_between(between)?;
        }
        open.extend(closed.is_none().then_some(bracket));
        (start, is_inside) = (at + 1, closed.is_none());
    }
    if !open.is_empty() {
        let unclosed = &text[if is_inside { start - 1 } else { 0 }..];
        return Err(Error::syntax(unclosed, "a cycle or a list: a bracket is never closed"));
    }
    if lists.is_empty() {
        return Ok(vec![List::bare(text)]);
    }
    check_between(&text[start..]).map(|()| lists)
}
