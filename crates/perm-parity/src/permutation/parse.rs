//! From text to the one permutation that it can mean.

use std::str::FromStr;

use super::brackets::{Lists, points};
use super::{Base, Notation, ParseError, Permutation};
use crate::words::{excerpt, words};

/// What is known of a text before it is read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Conventions {
    pub(crate) notation: Option<Notation>,
    pub(crate) right_to_left: bool,
    /// A program wrote it, so digits never run together.
    pub(crate) is_code: bool,
    /// Cycles count from 0, whether or not they move that point.
    pub(crate) counts_from_zero: bool,
    /// The least number of points.
    pub(crate) size: usize,
}

type Parsed = (Permutation, Base, Notation);

impl Conventions {
    pub(crate) fn parse(self, text: &str) -> Result<Parsed, ParseError> {
        if text.trim().is_empty() {
            return Err(ParseError::Empty);
        }
        let mut lists = Lists::new(text)?;
        let has_cycles = lists.are_nested || lists.are_parenthesised;
        if self.notation == Some(Notation::Cycles) && lists.texts == [text] {
            lists.texts = text.lines().collect();
        }
        let are_digits =
            !self.is_code && lists.are_words() && (has_cycles || lists.texts.len() == 1);
        let read = |list: &&str| points(list, are_digits);
        let numbers: Vec<Vec<u32>> = lists.texts.iter().map(read).collect::<Result<_, _>>()?;
        if self.notation.map_or(!has_cycles, |notation| notation == Notation::OneLine) {
            let lengths = match numbers[..] {
                [_] if text.trim().contains('\n') => {
                    text.lines().map(|line| words(line).count()).collect()
                }
                _ => numbers.iter().map(Vec::len).collect::<Vec<_>>(),
            };
            return self.one_line(numbers, &lengths);
        }
        let is_named = self.notation.is_some();
        // Python's tuple, a row of a matrix, or the points above their images.
        let may_be_one_line = match &numbers[..] {
            [list] if lists.are_nested => list.first() != list.iter().min(),
            [_] => text.contains(','),
            [top, below] if top.len() == below.len() && below.iter().max() == top.last() => {
                counts_up(top.iter()) && (lists.are_nested || text.trim().contains('\n'))
            }
            _ => false,
        };
        let other = match &numbers[..] {
            // SymPy's identity is its last point alone.
            [digits] if are_digits && is_plausible_size(digits) => {
                let last = digits.iter().fold(0, |number, digit| 10 * number + digit);
                let identity = Permutation::identity(last as usize + 1)?;
                Some(((identity, Base::Zero, Notation::Cycles), format!("Permutation({last})")))
            }
            _ if may_be_one_line && !is_named => {
                let lengths: Vec<_> = numbers.iter().map(Vec::len).collect();
                self.one_line(numbers.clone(), &lengths).ok().map(|other| {
                    let spelling = other.0.display(other.1).to_string();
                    (other, spelling)
                })
            }
            _ => None,
        };
        let spaced = |list: &Vec<u32>| {
            let points: Vec<_> = list.iter().take(20).map(u32::to_string).collect();
            format!("({})", points.join(" "))
        };
        let as_cycles: String = numbers.iter().take(2).map(spaced).collect();
        match (self.cycles(numbers), other) {
            (Ok(cycles), Some((other, spelling))) if cycles.0 != other.0 => {
                Err(ParseError::Ambiguous([excerpt(&as_cycles), excerpt(&spelling)]))
            }
            (Err(_), Some((other, _))) => Ok(other),
            (cycles, _) => cycles,
        }
    }

    fn cycles(self, mut cycles: Vec<Vec<u32>>) -> Result<Parsed, ParseError> {
        if self.right_to_left {
            cycles.reverse();
        }
        let points = || cycles.iter().flatten();
        let base = if self.counts_from_zero { Base::Zero } else { Base::of(points()) };
        let len =
            points().max().map_or(0, |&last| ((last - base.first()) as usize).saturating_add(1));
        let permutation = Permutation::from_cycles_in(base, len.max(self.size), &cycles)?;
        Ok((permutation, base, Notation::Cycles))
    }

    /// Reads the images, which may have their points above them or to their left. `lengths` are
    /// those of the rows.
    fn one_line(self, lists: Vec<Vec<u32>>, lengths: &[usize]) -> Result<Parsed, ParseError> {
        let mut lists = lists.into_iter();
        let mut images = lists.next().unwrap_or_default();
        images.extend(lists.flatten());
        let half = images.len() / 2;
        // With the points there too, none passes half the count.
        if half > 1 && lengths.len() > 1 && images.iter().all(|&point| point as usize <= half) {
            if lengths == [half, half] && counts_up(images[..half].iter()) {
                images.drain(..half);
            } else if lengths == vec![2; half] && counts_up(images.iter().step_by(2)) {
                images = images.into_iter().skip(1).step_by(2).collect();
            }
        }
        let base = if self.size > 0 { Base::Zero } else { Base::of(images.iter()) };
        let mut permutation = Permutation::from_one_line(images, base)?;
        if self.size > permutation.len() {
            permutation = permutation.then(&Permutation::identity(self.size)?);
        }
        Ok((permutation, base, Notation::OneLine))
    }
}

/// Whether `(10)` or `(12)` may be one number. Textbooks write `(123)`, but have no point 0.
fn is_plausible_size(digits: &[u32]) -> bool {
    matches!(digits, [1..=9, _]) || matches!(digits, [1..=9, _, _]) && digits.contains(&0)
}

fn counts_up<'a>(points: impl Iterator<Item = &'a u32> + Clone) -> bool {
    (Base::of(points.clone()).first()..).zip(points).all(|(place, &point)| place == point)
}

/// Reads one-line notation (`42153`, `4 2 1 5 3`, `[3,1,0,4,2]`) or cycles (`(1,2,3)(4,5)`,
/// `(1 2)`), from 1 unless there is a 0. A text that may be either, as `(2,1,3)`, is an error.
impl FromStr for Permutation {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Conventions::default().parse(text)?.0)
    }
}
