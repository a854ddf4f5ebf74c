use super::Error;
use super::misnumbered;
use crate::{BLANK, Board, Cell, Goal, PartialGoal, Position, Token};

/// A board and a goal on it. Every question about a start is asked of one of these.
///
/// ```
/// use perm_parity::{Board, Puzzle};
///
/// // Two pairs of identical tokens, and two blanks.
/// let puzzle = Puzzle::new(Board::rectangle(2, 3)?, "1 1 2/2 0 0".parse()?)?;
/// assert!(puzzle.check(&"2 2 1/0 1 0".parse()?)?.is_solvable());
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Parts", into = "Parts"))]
pub struct Puzzle {
    board: Board,
    goal: Position,
    stock: Stock,
    /// Whether each cell takes anything. Empty unless one does.
    free: Vec<bool>,
}

/// Which tokens a position has, wherever they stand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Stock {
    blanks: usize,
    /// The tokens in ascending order. `None` stands for 1, 2, 3 and so on, which needs no sorting.
    sorted: Option<Vec<Token>>,
    is_distinct: bool,
}

impl Stock {
    fn new(board: &Board, position: &Position) -> Result<Self, Error> {
        let (found, expected) = (position.tokens().len(), board.cell_count());
        if found != expected {
            return Err(Error::WrongCount { found, expected });
        }
        let sorted = misnumbered(position.tokens()).map(|_| sorted_tokens(position));
        let is_distinct = sorted.as_ref().is_none_or(|tokens| tokens.is_sorted_by(|a, b| a < b));
        Ok(Self { blanks: position.blanks().count(), sorted, is_distinct })
    }
}

impl Puzzle {
    /// The puzzle of reaching `goal` on `board`.
    ///
    /// # Errors
    /// If the goal does not have one entry for each cell.
    pub fn new(board: Board, goal: Position) -> Result<Self, Error> {
        let stock = Stock::new(&board, &goal)?;
        Ok(Self { board, goal, stock, free: Vec::new() })
    }

    /// The puzzle of meeting `goal` on `board`, with the tokens and blanks that `start` has.
    ///
    /// # Errors
    /// If either does not have one entry for each cell, or `start` lacks a token that is wanted.
    pub fn partial(board: Board, goal: &PartialGoal, start: &Position) -> Result<Self, Error> {
        let (cells, stock) = (goal.cells(), Stock::new(&board, start)?);
        if cells.len() != board.cell_count() {
            return Err(Error::WrongCount { found: cells.len(), expected: board.cell_count() });
        }
        let filled = goal.filled_from(start.tokens()).map_err(|token| Error::TokensDiffer {
            token,
            found: start.tokens().iter().filter(|&&own| own == token).count(),
            expected: cells.iter().filter(|&&cell| cell == Some(token)).count(),
        })?;
        let is_partial = cells.contains(&None);
        let free = cells.iter().map(Option::is_none).filter(|_| is_partial).collect();
        Ok(Self { board, goal: Position::new(filled)?, stock, free })
    }

    /// The puzzle of reaching a named goal with one blank.
    ///
    /// # Errors
    /// For a snail on anything but a full grid.
    pub fn with_goal(board: Board, goal: Goal) -> Result<Self, Error> {
        Self::with_blanks(board, goal, 1)
    }

    /// The puzzle of reaching a named goal with so many blanks.
    ///
    /// ```
    /// use perm_parity::{Goal, Puzzle};
    ///
    /// let puzzle = Puzzle::with_blanks("2x2".parse()?, Goal::First, 2)?;
    /// assert_eq!(puzzle.goal().to_string(), "0 0 1 2");
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Goal::position`].
    pub fn with_blanks(board: Board, goal: Goal, blanks: usize) -> Result<Self, Error> {
        let goal = goal.position(&board, blanks)?;
        let stock = Stock { blanks, sorted: None, is_distinct: true };
        Ok(Self { board, goal, stock, free: Vec::new() })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal. For a [partial](Puzzle::is_partial) one, this is one of the positions that meet
    /// it, and a start that can reach another may not reach this.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// Whether the goal has cells that do not matter.
    pub fn is_partial(&self) -> bool {
        !self.free.is_empty()
    }

    /// What the goal wants on `cell`, unless anything will do or there is no such cell.
    pub fn wanted(&self, cell: Cell) -> Option<Token> {
        let is_free = self.free.get(cell.index()) == Some(&true);
        self.goal.tokens().get(cell.index()).copied().filter(|_| !is_free)
    }

    /// Whether these tokens, one for each cell, meet the goal.
    pub fn is_goal(&self, tokens: &[Token]) -> bool {
        if !self.is_partial() {
            return tokens == self.goal.tokens();
        }
        let fits = |(cell, &token)| self.wanted(cell).is_none_or(|wanted| wanted == token);
        tokens.len() == self.free.len() && self.board.cells().zip(tokens).all(fits)
    }

    /// The number of blanks: at least one.
    pub fn blank_count(&self) -> usize {
        self.stock.blanks
    }

    /// Whether no two tokens are identical. Blanks are not tokens.
    pub fn has_distinct_tokens(&self) -> bool {
        self.stock.is_distinct
    }

    /// The tokens in ascending order, unless they are 1, 2, 3 and so on.
    pub(crate) fn unnumbered_tokens(&self) -> Option<&[Token]> {
        self.stock.sorted.as_deref()
    }

    /// Checks that `start` fits the board and has the goal's tokens.
    pub(crate) fn admit(&self, start: &Position) -> Result<(), Error> {
        if Stock::new(&self.board, start)? == self.stock {
            return Ok(());
        }
        let (ours, goals) = (sorted_tokens(start), sorted_tokens(&self.goal));
        // From the top, so that a token is named rather than the blank that replaced it.
        let same = ours.iter().rev().zip(goals.iter().rev()).take_while(|(a, b)| a == b).count();
        let token =
            *ours.iter().nth_back(same).max(goals.iter().nth_back(same)).expect("they differ");
        let count = |tokens: &[Token]| tokens.iter().filter(|&&t| t == token).count();
        Err(Error::TokensDiffer { token, found: count(&ours), expected: count(&goals) })
    }
}

fn sorted_tokens(position: &Position) -> Vec<Token> {
    let mut tokens: Vec<_> =
        position.tokens().iter().copied().filter(|&token| token != BLANK).collect();
    tokens.sort_unstable();
    tokens
}

/// A puzzle as it is stored. The indices of the cells that do not matter follow the goal's tokens,
/// as one more field would keep formats without field names from loading what they hold.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Puzzle")]
struct Parts {
    board: Board,
    goal: Vec<Token>,
}

#[cfg(feature = "serde")]
impl From<Puzzle> for Parts {
    fn from(Puzzle { board, goal, free, .. }: Puzzle) -> Self {
        let free = (0..).zip(free).filter_map(|(index, is_free)| is_free.then_some(index));
        Self { board, goal: Vec::from(goal).into_iter().chain(free).collect() }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Parts> for Puzzle {
    type Error = Error;

    fn try_from(Parts { board, mut goal }: Parts) -> Result<Self, Error> {
        let (found, expected) = (goal.len(), board.cell_count());
        let free = goal.split_off(expected.min(found));
        let mut cells: Vec<_> = goal.iter().copied().map(Some).collect();
        for index in free {
            *cells.get_mut(index as usize).ok_or(Error::WrongCount { found, expected })? = None;
        }
        Self::partial(board, &PartialGoal::new(cells), &Position::new(goal)?)
    }
}
