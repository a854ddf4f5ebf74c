//! Making moves from a start: to verify them, to read them, and to print them.

mod places;

use self::places::{Places, SCANNED_EDGES};
use super::script::{self, Heading, Step};
use super::{Error, MoveError};
use crate::{BLANK, Board, Cell, IllegalMove, Letters, Move, Position, Puzzle, Replay, Token};

impl Puzzle {
    /// Replays `moves` from `start`, in time linear in their number.
    ///
    /// ```
    /// use perm_parity::{Board, Goal, Puzzle};
    ///
    /// let puzzle = Puzzle::with_goal(Board::rectangle(2, 2)?, Goal::Last)?;
    /// assert!(puzzle.verify(&"1 2/0 3".parse()?, &["4-3".parse()?])?.is_solved());
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `start` does not fit the board, or its tokens are not the goal's.
    pub fn verify(&self, start: &Position, moves: &[Move]) -> Result<Replay, MoveError> {
        self.judge(self.play(start, moves.iter().map(|&step| Step::Pair(step)), |_, _| ()))
    }

    /// Replays moves in any form that [`Puzzle::read_moves`] takes, and gives them too, up to the
    /// first that is illegal.
    ///
    /// # Errors
    /// As [`Puzzle::read_moves`], except that an illegal move is an answer.
    pub fn replay_text(
        &self,
        start: &Position,
        text: &str,
        letters: Option<Letters>,
    ) -> Result<(Replay, Vec<Move>), MoveError> {
        let mut moves = Vec::new();
        let end = self.play(start, steps(text, letters)?, |step, _| moves.push(step));
        Ok((self.judge(end)?, moves))
    }

    /// Reads the moves from `start`: the tokens in the order moved (`12 15`), cell pairs (`16-12
    /// 15-16` or `[[16,12],[15,16]]`), or letters with optional repeat counts (`R2ULd`).
    /// `letters` says whose direction those give, and the other forms ignore it.
    ///
    /// ```
    /// use perm_parity::{Board, Goal, Letters, Puzzle};
    ///
    /// let puzzle = Puzzle::with_goal(Board::rectangle(2, 3)?, Goal::Last)?;
    /// let read = |text| puzzle.read_moves(&"1 2 3/0 4 5".parse()?, text, Some(Letters::Tile));
    /// assert_eq!(read("L2")?, read("4 5")?);
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is malformed, a move is illegal, or a token could move in several ways.
    /// Letters need their convention, a rectangle and one blank.
    pub fn read_moves(
        &self,
        start: &Position,
        text: &str,
        letters: Option<Letters>,
    ) -> Result<Vec<Move>, MoveError> {
        let mut moves = Vec::new();
        self.play(start, steps(text, letters)?, |step, _| moves.push(step))?;
        Ok(moves)
    }

    /// The token that each move slides. With one blank and distinct tokens they fix the moves.
    ///
    /// # Errors
    /// If `start` does not fit, or a move is illegal.
    pub fn moved_tokens(&self, start: &Position, moves: &[Move]) -> Result<Vec<Token>, MoveError> {
        let mut tokens = Vec::with_capacity(moves.len());
        self.play(start, moves.iter().map(|&step| Step::Pair(step)), |_, token| {
            tokens.push(token);
        })?;
        Ok(tokens)
    }

    /// One of `U`, `D`, `L` and `R` for each move, on a rectangle with one blank.
    pub fn letters(&self, moves: &[Move], convention: Letters) -> Option<String> {
        let (board, headings) = (self.board(), convention.headings());
        let letter = |step: &Move| {
            let leads = |heading| beside(board, step.to, heading) == Some(step.from);
            headings.iter().find(|(_, heading)| leads(*heading)).map(|&(letter, _)| letter)
        };
        self.has_letters().then(|| moves.iter().map(letter).collect())?
    }

    fn has_letters(&self) -> bool {
        self.board().rectangle_size().is_some() && self.blank_count() == 1
    }

    fn judge(&self, end: Result<Position, MoveError>) -> Result<Replay, MoveError> {
        match end {
            Ok(end) if self.is_goal(end.tokens()) => Ok(Replay::Solved),
            Ok(end) => Ok(Replay::NotSolved(end)),
            Err(MoveError::Illegal { index, why }) => Ok(Replay::Illegal { index, why }),
            Err(error) => Err(error),
        }
    }

    /// Makes the steps, showing each to `visit`, and returns where they end.
    fn play(
        &self,
        start: &Position,
        steps: impl Iterator<Item = Step>,
        mut visit: impl FnMut(Move, Token),
    ) -> Result<Position, MoveError> {
        self.admit(start)?;
        let (board, mut position) = (self.board(), start.clone());
        let mut blank = start.blanks().next().ok_or(Error::NoBlank)?;
        let one_blank = self.blank_count() == 1;
        // Where each token is. Only named tokens need it, among several blanks or beside a hub.
        let mut places: Option<Places<'_>> = None;
        for (index, step) in steps.enumerate() {
            let illegal = |why| MoveError::Illegal { index, why };
            let step = match step {
                Step::Pair(step) => step,
                Step::Blank(_) if !self.has_letters() => {
                    return Err(MoveError::LettersNeedRectangle);
                }
                Step::Blank(heading) => {
                    let from = beside(board, blank, heading);
                    Move { from: from.ok_or(illegal(IllegalMove::OffBoard))?, to: blank }
                }
                Step::Token(token)
                    if one_blank && board.neighbours(blank).len() <= SCANNED_EDGES =>
                {
                    let cells = board.neighbours(blank).iter();
                    let cells = cells.filter(|&&cell| position.tokens()[cell] == token);
                    only_way(cells.map(|&from| Move { from, to: blank }), &position, token, index)?
                }
                Step::Token(token) => {
                    let places = places.get_or_insert_with(|| Places::new(board, &position));
                    only_way(
                        places.moves_of(token, &position).into_iter(),
                        &position,
                        token,
                        index,
                    )?
                }
            };
            let token = position.apply(board, step).map_err(illegal)?;
            if let Some(places) = &mut places {
                places.slide(token, step);
            }
            blank = step.from;
            visit(step, token);
        }
        Ok(position)
    }
}

fn steps(text: &str, letters: Option<Letters>) -> Result<impl Iterator<Item = Step>, MoveError> {
    let runs = script::parse(text, letters)?;
    Ok(runs.into_iter().flat_map(|(step, count)| std::iter::repeat_n(step, count)))
}

/// The next cell of a rectangle.
fn beside(board: &Board, cell: Cell, (down, right): Heading) -> Option<Cell> {
    let ((rows, cols), (row, col)) = (board.rectangle_size()?, board.coordinates(cell)?);
    let (row, col) = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
    (row < rows && col < cols).then(|| Cell::new(row * cols + col))
}

fn only_way(
    mut ways: impl Iterator<Item = Move>,
    position: &Position,
    token: Token,
    index: usize,
) -> Result<Move, MoveError> {
    let why = match (ways.next(), ways.next()) {
        (Some(way), None) => return Ok(way),
        (Some(_), Some(_)) => return Err(MoveError::Ambiguous { index, token }),
        _ if token != BLANK && position.tokens().contains(&token) => IllegalMove::Stuck(token),
        _ => IllegalMove::NoSuchToken(token),
    };
    Err(MoveError::Illegal { index, why })
}
