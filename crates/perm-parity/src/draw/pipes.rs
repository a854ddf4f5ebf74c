//! A picture to put together: a tree of pipes that covers the goal's tokens.

use std::collections::HashMap;
use std::sync::Arc;

use super::Error;
use super::layout::{Layout, between};
use crate::{BLANK, Board, Cell, PartialGoal, Position, Puzzle, Token};

/// A piece of pipe. Its token is its looks, so pieces that look alike are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(u32);

impl Piece {
    /// The ways out of a square, as rows down and columns right: up, right, down, left.
    pub const WAYS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
    /// The number of colours. The water cools on its way from the source.
    pub const COLOURS: usize = 4;

    /// The piece that a token of [`Pipes::puzzle`] is. A blank is none.
    pub fn of(token: Token) -> Option<Self> {
        token.checked_sub(1).filter(|&looks| looks < 16 * Self::COLOURS as u32).map(Self)
    }

    /// Whether the pipe leaves by each of [`Piece::WAYS`].
    pub fn openings(self) -> [bool; 4] {
        [1, 2, 4, 8].map(|way| self.0 & way != 0)
    }

    /// Its colour, from 0 for the hottest.
    pub fn colour(self) -> usize {
        self.0 as usize / 16
    }
}

/// A puzzle whose tokens are the pieces of a branching pipe, as in the third variant of the
/// Mandarin's puzzle. A board and a goal always get the same drawing.
///
/// ```
/// use perm_parity::draw::Pipes;
/// use perm_parity::{Board, Goal, Puzzle};
///
/// let numbered = Puzzle::with_goal(Board::manda(), Goal::Last)?;
/// let pipes = Pipes::new(&numbered)?;
/// let start = pipes.paint(&numbered.scrambles(1).next().unwrap())?;
/// assert!(!pipes.puzzle().has_distinct_tokens());
/// assert!(pipes.puzzle().check(&start)?.is_solvable());
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pipes {
    numbered: Puzzle,
    puzzle: Arc<Puzzle>,
    pieces: HashMap<Token, Token>,
}

impl Pipes {
    /// Gives each token of `puzzle` the piece that lies on its goal cell.
    ///
    /// # Errors
    /// If the goal repeats a token, or the board has no [`Layout`].
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        if !puzzle.has_distinct_tokens() {
            return Err(Error::RepeatedTokens);
        }
        let board = puzzle.board();
        let goal = Position::new(pieces(puzzle, &Layout::new(board)?))?;
        let wanted = board.cells().map(|cell| puzzle.wanted(cell).map(|_| goal.tokens()[cell]));
        let wanted = PartialGoal::new(wanted.collect::<Vec<_>>());
        Ok(Self {
            numbered: puzzle.clone(),
            puzzle: Arc::new(Puzzle::partial(board.clone(), &wanted, &goal)?),
            pieces: puzzle.goal().tokens().iter().copied().zip(Vec::from(goal)).collect(),
        })
    }

    /// The puzzle of joining the pipes.
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    /// A position of the numbered puzzle, with each token replaced by its piece.
    ///
    /// # Errors
    /// If it does not fit that puzzle.
    pub fn paint(&self, position: &Position) -> Result<Position, Error> {
        self.numbered.admit(position)?;
        let pieces: Vec<_> = position.tokens().iter().map(|token| self.pieces[token]).collect();
        Ok(Position::new(pieces)?)
    }
}

/// The cells that a pipe can lead to from `cell`, each with its way.
fn adjoining(board: &Board, layout: &Layout, cell: Cell) -> Vec<(usize, Cell)> {
    if let Some((row, col)) = board.coordinates(cell) {
        let beside = |(down, right)| {
            board.cell_at(row.checked_add_signed(down)?, col.checked_add_signed(right)?)
        };
        return (0..)
            .zip(Piece::WAYS)
            .filter_map(|(way, step)| Some((way, beside(step)?)))
            .collect();
    }
    let way = |other: Cell| match between(layout.spots[cell], layout.spots[other]) {
        [x, y] if x.abs() > y.abs() => 1 + 2 * usize::from(x < 0.0),
        [_, y] => 2 * usize::from(y > 0.0),
    };
    // A hub has only four sides, and its neighbours are listed again at each return to it.
    board.neighbours(cell).iter().take(16).map(|&other| (way(other), other)).collect()
}

/// The goal's pieces. The tree mostly grows from its newest tip, for long runs, and at times from
/// an older one, for branches. A board always gets the same picture.
fn pieces(puzzle: &Puzzle, layout: &Layout) -> Vec<Token> {
    let (board, goal) = (puzzle.board(), puzzle.goal().tokens());
    let mut openings = vec![0; goal.len()];
    let mut depths: Vec<Option<usize>> = vec![None; goal.len()];
    let mut state = 1_u64;
    let mut pick = |choices: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % choices
    };
    for source in board.cells() {
        if goal[source] == BLANK || depths[source].is_some() {
            continue;
        }
        depths[source] = Some(0);
        let mut tips = vec![source];
        while !tips.is_empty() {
            let at = if pick(4) == 0 { pick(tips.len()) } else { tips.len() - 1 };
            let tip = tips[at];
            let mut dry = adjoining(board, layout, tip);
            dry.retain(|&(_, cell)| goal[cell] != BLANK && depths[cell].is_none());
            if dry.is_empty() {
                tips.swap_remove(at);
                continue;
            }
            let (way, cell) = dry[pick(dry.len())];
            openings[tip] |= 1 << way;
            openings[cell] |= 1 << ((way + 2) % 4);
            depths[cell] = depths[tip].map(|depth| depth + 1);
            tips.push(cell);
        }
    }
    let deepest = depths.iter().flatten().max().map_or(1, |depth| depth + 1);
    let piece = |(openings, depth): (u32, &Option<usize>)| {
        depth.map_or(BLANK, |depth| 1 + openings + 16 * (depth * Piece::COLOURS / deepest) as u32)
    };
    openings.into_iter().zip(&depths).map(piece).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Goal;

    #[test]
    fn the_goal_is_one_tree_without_a_leak() {
        for board in [Board::manda(), Board::rectangle(4, 4).unwrap(), Board::walls()] {
            let layout = Layout::new(&board).unwrap();
            let pieces = pieces(&Puzzle::with_goal(board.clone(), Goal::Last).unwrap(), &layout);
            let opens = |cell: Cell, way: usize| {
                Piece::of(pieces[cell]).is_some_and(|piece| piece.openings()[way])
            };
            let mut ends = 0;
            for (cell, way) in board.cells().flat_map(|cell| (0..4).map(move |way| (cell, way))) {
                let met = |&(to, other): &(usize, Cell)| to == way && opens(other, (way + 2) % 4);
                assert_eq!(opens(cell, way), adjoining(&board, &layout, cell).iter().any(met));
                ends += usize::from(opens(cell, way));
            }
            assert_eq!(ends / 2, board.cell_count() - 2);
        }
    }
}
