use crate::{BLANK, Board, Error, Goal, Position, Token};

/// A board and a goal on it. Every question about a start is asked of one of these.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Parts"))]
pub struct Puzzle {
    board: Board,
    goal: Position,
    /// The goal's tokens and blanks, in ascending order.
    #[cfg_attr(feature = "serde", serde(skip))]
    sorted: Vec<Token>,
}

impl Puzzle {
    /// The puzzle of reaching `goal` on `board`.
    ///
    /// # Errors
    /// If the goal does not have one entry for each cell.
    pub fn new(board: Board, goal: Position) -> Result<Self, Error> {
        let sorted = sorted_tokens(&board, &goal)?;
        Ok(Self { board, goal, sorted })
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
    /// # Errors
    /// As [`Goal::position`].
    pub fn with_blanks(board: Board, goal: Goal, blanks: usize) -> Result<Self, Error> {
        let goal = goal.position(&board, blanks)?;
        Self::new(board, goal)
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// The number of blanks: at least one.
    pub fn blank_count(&self) -> usize {
        self.sorted.partition_point(|&token| token == BLANK)
    }

    /// Whether no two tokens are identical. Blanks are not tokens.
    pub fn has_distinct_tokens(&self) -> bool {
        self.sorted[self.blank_count()..].is_sorted_by(|a, b| a < b)
    }

    /// The named goals, other than this puzzle's own, that `start` can reach on this board: what
    /// its author may have had in mind. Costs one [`Puzzle::check`] for each.
    ///
    /// # Errors
    /// If `start` does not fit the board, or its tokens are not the goal's.
    pub fn other_goals(&self, start: &Position) -> Result<Vec<Goal>, Error> {
        self.admit(start)?;
        let is_reached = |goal: &Goal| {
            let other = Self::with_blanks(self.board.clone(), *goal, self.blank_count());
            other.is_ok_and(|other| {
                other.goal != self.goal && other.check(start).is_ok_and(|v| v.is_solvable())
            })
        };
        Ok(Goal::ALL.iter().copied().filter(is_reached).collect())
    }

    /// Checks that `start` fits the board and has the goal's tokens.
    pub(crate) fn admit(&self, start: &Position) -> Result<(), Error> {
        let sorted = sorted_tokens(&self.board, start)?;
        let count = |tokens: &[Token], token| tokens.iter().filter(|&&t| t == token).count();
        // From the top, so that a token is named rather than the blank that replaced it.
        match sorted.iter().zip(&self.sorted).rfind(|(ours, goals)| ours != goals) {
            None => Ok(()),
            Some((&ours, &goals)) => {
                let token = ours.max(goals);
                let (found, expected) = (count(&sorted, token), count(&self.sorted, token));
                Err(Error::TokensDiffer { token, found, expected })
            }
        }
    }
}

fn sorted_tokens(board: &Board, position: &Position) -> Result<Vec<Token>, Error> {
    let (found, expected) = (position.tokens().len(), board.cell_count());
    if found != expected {
        return Err(Error::WrongCount { found, expected });
    }
    let mut tokens = position.tokens().to_vec();
    tokens.sort_unstable();
    Ok(tokens)
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Parts {
    board: Board,
    goal: Position,
}

#[cfg(feature = "serde")]
impl TryFrom<Parts> for Puzzle {
    type Error = Error;

    fn try_from(parts: Parts) -> Result<Self, Error> {
        Self::new(parts.board, parts.goal)
    }
}
