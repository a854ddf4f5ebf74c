//! The lists of numbers in a permutation's text.

use super::ParseError;
use crate::words::{excerpt, plain_numbers, split_dashes, whole, words};

/// What stands in each pair of brackets that has no other inside, or in a text that has none.
pub(super) struct Lists<'a> {
    pub(super) texts: Vec<&'a str>,
    pub(super) are_nested: bool,
    pub(super) are_parenthesised: bool,
}

impl<'a> Lists<'a> {
    /// Checks that every bracket is closed, and that nothing but `*` stands between the lists.
    pub(super) fn new(text: &'a str) -> Result<Self, ParseError> {
        let mut lists = Self { texts: Vec::new(), are_nested: false, are_parenthesised: false };
        let fault = |text| ParseError::Brackets(excerpt(text));
        let check_gap = |gap| words(gap).find(|&word| word != "*").map(fault).map_or(Ok(()), Err);
        // Where the text since the last bracket begins, and whether that bracket opened.
        let (mut start, mut is_inside, mut open) = (0, false, Vec::new());
        for (at, mark) in text.bytes().enumerate() {
            let closing = match mark {
                b'(' => Some(b')'),
                b'[' | b'{' => Some(mark + 2),
                b')' | b']' | b'}' if open.pop() == Some(mark) => None,
                b')' | b']' | b'}' => return Err(fault(&text[start..=at])),
                _ => continue,
            };
            if is_inside && closing.is_none() {
                lists.texts.push(&text[start..at]);
                lists.are_nested |= !open.is_empty();
                lists.are_parenthesised |= mark == b')';
            } else {
                check_gap(&text[start..at])?;
            }
            open.extend(closing);
            (start, is_inside) = (at + 1, closing.is_some());
        }
        if !open.is_empty() {
            return Err(fault(&text[if is_inside { start - 1 } else { 0 }..]));
        }
        if lists.texts.is_empty() {
            lists.texts.push(text);
        } else {
            check_gap(&text[start..])?;
        }
        Ok(lists)
    }

    /// Whether each list is one word, as in `(12)(34)`. Beside `(1,2)`, a `(12)` is a fixed point.
    pub(super) fn are_words(&self) -> bool {
        let is_word = |text: &&str| words(text).flat_map(split_dashes).nth(1).is_none();
        !self.are_nested && self.texts.iter().all(is_word)
    }
}

/// The numbers of a list, or with `are_digits` the digits of its only word.
pub(super) fn points(list: &str, are_digits: bool) -> Result<Vec<u32>, ParseError> {
    let fault = |word| ParseError::NotAPoint(excerpt(word));
    if are_digits {
        let word = words(list).next().unwrap_or_default();
        return word.chars().map(|c| c.to_digit(10).ok_or_else(|| fault(word))).collect();
    }
    let mut points = Vec::new();
    if plain_numbers(list, &mut points) {
        return Ok(points);
    }
    words(list).flat_map(split_dashes).map(|word| whole(word).ok_or_else(|| fault(word))).collect()
}
