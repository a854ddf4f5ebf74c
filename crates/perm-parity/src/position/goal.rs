use super::Error;
use crate::names::named;
use crate::permutation::Bits;
use crate::{BLANK, Board, Position, Token};

/// A goal that has a name: the tokens 1, 2, 3 and so on, laid out in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Goal {
    /// In the order of the cells, with the blanks after them.
    #[default]
    Last,
    /// In the order of the cells, with the blanks before them.
    First,
    /// In a clockwise spiral from the top left corner, with the blanks at its inner end.
    Snail,
}

named!(Goal, Last "last", First "first", Snail "snail");

impl Goal {
    /// Every named goal.
    pub const ALL: &[Self] = &[Self::Last, Self::First, Self::Snail];

    /// This goal on `board`, with so many blanks. Linear in the number of cells.
    ///
    /// # Errors
    /// If there is no blank or more blanks than cells, or for a snail on anything but a full grid.
    pub fn position(self, board: &Board, blanks: usize) -> Result<Position, Error> {
        let cells = board.cell_count();
        let count = cells.checked_sub(blanks).ok_or(Error::TooManyBlanks { blanks, cells })?;
        let mut tokens = vec![BLANK; cells];
        let mut next = 0;
        let mut place = |cell: usize| {
            next += 1;
            tokens[cell] = next;
        };
        match self {
            Self::Last => (0..count).for_each(place),
            Self::First => (blanks..cells).for_each(place),
            Self::Snail => {
                let size = board.full_grid_size().ok_or(Error::SnailNeedsRectangle)?;
                spiral(size).take(count).for_each(&mut place);
            }
        }
        Position::new(tokens)
    }
}

/// Unless the tokens are those of a named goal, from 1 up and once each: the greatest that is
/// repeated or too large, and the least that is missing.
pub(crate) fn misnumbered(tokens: &[Token]) -> Option<(Token, Token)> {
    let tokens = || tokens.iter().copied().filter(|&token| token != BLANK);
    let count = tokens().count();
    let mut seen = Bits::new(count);
    let is_faulty = |&token: &Token| token as usize > count || !seen.insert(token as usize - 1);
    let faulty = tokens().filter(is_faulty).max()?;
    Some((faulty, (1..=count as Token).find(|&token| seen.insert(token as usize - 1))?))
}

/// The cells of a full grid, clockwise and inwards.
fn spiral((rows, cols): (usize, usize)) -> impl Iterator<Item = usize> {
    let strides = [1, cols as isize, -1, -(cols as isize)].into_iter().cycle();
    let runs = std::iter::successors(Some((cols, rows)), |&(run, next)| {
        (next > 1).then(|| (next - 1, run))
    });
    let steps = strides.zip(runs).flat_map(|(stride, (run, _))| std::iter::repeat_n(stride, run));
    steps.scan(-1, |at, stride| {
        *at += stride;
        Some(*at as usize)
    })
}
