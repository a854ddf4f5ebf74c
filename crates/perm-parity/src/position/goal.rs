use crate::{BLANK, Board, Error, Position, Token};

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
        let order: Vec<usize> = match self {
            Self::Last => (0..count).collect(),
            Self::First => (blanks..cells).collect(),
            Self::Snail => spiral(board.full_grid_size().ok_or(Error::SnailNeedsRectangle)?),
        };
        for (token, cell) in (1..=count as Token).zip(order) {
            tokens[cell] = token;
        }
        Position::new(tokens)
    }
}

/// Checks that the tokens are those of a named goal: from 1 up, once each.
pub(super) fn check_numbering(tokens: &[Token]) -> Result<(), Error> {
    let tokens = || tokens.iter().copied().filter(|&token| token != BLANK);
    let mut seen = vec![false; tokens().count()];
    let mut culprit = None;
    for token in tokens() {
        match seen.get_mut(token as usize - 1) {
            Some(seen @ false) => *seen = true,
            _ => culprit = Some(token),
        }
    }
    let count = seen.len();
    match culprit.zip((1..).zip(seen).find(|&(_, seen)| !seen)) {
        None => Ok(()),
        Some((token, (missing, _))) if token as usize <= count => {
            Err(Error::RepeatedToken { token, missing })
        }
        Some((token, (missing, _))) => Err(Error::StrayToken { token, missing }),
    }
}

fn spiral((rows, cols): (usize, usize)) -> Vec<usize> {
    let mut order: Vec<usize> = (0..cols).collect();
    let (mut at, mut run, mut next_run) = (cols - 1, rows - 1, cols - 1);
    for stride in [cols as isize, -1, -(cols as isize), 1].into_iter().cycle() {
        if run == 0 {
            break;
        }
        for _ in 0..run {
            at = at.wrapping_add_signed(stride);
            order.push(at);
        }
        (run, next_run) = (next_run, run - 1);
    }
    order
}
