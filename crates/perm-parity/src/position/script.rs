//! Moves as text: tokens, `from-to` pairs, or letters.

use super::moves::MAX_REPEATS;
use super::{Move, MoveError, Token};
use crate::Cell;
use crate::names::named;
use crate::words::{excerpt, uncommented, whole, words};

/// Whose direction the letters `U`, `D`, `L` and `R` give. Both conventions are in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Letters {
    /// The way that the tile slides.
    Tile,
    /// The way that the blank goes, which is the opposite.
    Blank,
}

named!(Letters, Tile "tile", Blank "blank");

/// Rows down and columns right.
pub(super) type Heading = (isize, isize);

const HEADINGS: [(char, Heading); 4] =
    [('U', (-1, 0)), ('D', (1, 0)), ('L', (0, -1)), ('R', (0, 1))];

impl Letters {
    /// Each letter, with the way that it sends the blank.
    pub(super) fn headings(self) -> [(char, Heading); 4] {
        let sign = if self == Self::Blank { 1 } else { -1 };
        HEADINGS.map(|(letter, (down, right))| (letter, (sign * down, sign * right)))
    }
}

/// A written move, which only a position turns into a [`Move`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Pair(Move),
    Token(Token),
    Blank(Heading),
}

/// The steps of `text`, each with its repeat count.
pub(super) fn parse(text: &str, letters: Option<Letters>) -> Result<Vec<(Step, usize)>, MoveError> {
    let lines: Vec<_> = text.split(['\n', '\r']).map(uncommented).collect();
    let text = lines.join(" ");
    let is_nested = text.matches(['[', '(']).count() > 1;
    if text.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(char::is_alphabetic) {
        parse_letters(&text, letters)
    } else if text.contains('-') {
        parse_pairs(words(&text.replace("->", "-").replace('-', " - ")), &["-"])
    } else if is_nested {
        parse_pairs(words(&text), &[])
    } else {
        let token = |word| whole(word).ok_or_else(|| MoveError::NotAToken(excerpt(word)));
        words(&text).map(|word| Ok((Step::Token(token(word)?), 1))).collect()
    }
}

fn parse_pairs<'a>(
    words: impl Iterator<Item = &'a str>,
    between: &[&str],
) -> Result<Vec<(Step, usize)>, MoveError> {
    let cell = |word| Some(Cell::new(whole::<usize>(word)?.checked_sub(1)?));
    let pair = |words: &[&'a str]| match words {
        [from, middle @ .., to] if middle == between => {
            Some((Step::Pair(Move { from: cell(from)?, to: cell(to)? }), 1))
        }
        _ => None,
    };
    let fault = |words: &[&str]| MoveError::NotAPair(excerpt(&words.join(" ")));
    let words: Vec<_> = words.collect();
    words.chunks(2 + between.len()).map(|words| pair(words).ok_or_else(|| fault(words))).collect()
}

fn parse_letters(text: &str, letters: Option<Letters>) -> Result<Vec<(Step, usize)>, MoveError> {
    let headings = letters.unwrap_or(Letters::Blank).headings();
    let (mut steps, mut total) = (Vec::new(), 0_usize);
    for word in words(text) {
        let lower = word.to_lowercase();
        let is_spelt_out = matches!(lower.as_str(), "up" | "down" | "left" | "right");
        let mut rest = if is_spelt_out { &word[..1] } else { word };
        while let Some(first) = rest.chars().next() {
            let heading = headings.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(&first));
            let &(_, heading) = heading.ok_or_else(|| MoveError::NotALetter(excerpt(rest)))?;
            let after = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &rest[1..rest.len() - after.len()];
            let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
            total = total.saturating_add(count);
            steps.push((Step::Blank(heading), count));
            rest = after;
        }
    }
    match letters {
        None => Err(MoveError::LettersUnlabelled),
        Some(_) if total > MAX_REPEATS => Err(MoveError::TooMany),
        Some(_) => Ok(steps),
    }
}
