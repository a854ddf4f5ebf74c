//! From text to questions: a start, with the puzzle that it belongs to.

use std::borrow::Cow;
use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use super::written::{self, Written};
use super::{batch, goal, rows};
use crate::{Board, Error, Goal, Position, Puzzle};

/// Rows and columns.
type Size = (usize, usize);

/// A start that fits its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    puzzle: Arc<Puzzle>,
    start: Position,
    line: Option<usize>,
    index: Option<u64>,
}

impl Instance {
    /// Pairs a start with a puzzle.
    ///
    /// # Errors
    /// If `start` does not fit the board, or its tokens are not the goal's.
    pub fn new(puzzle: impl Into<Arc<Puzzle>>, start: Position) -> Result<Self, Error> {
        let puzzle = puzzle.into();
        puzzle.admit(&start)?;
        Ok(Self { puzzle, start, line: None, index: None })
    }

    /// The board and the goal. One [`Reader`] gives the same `Arc` for equal puzzles.
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    /// The start.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Its line, from 1, in a file with one position a line.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The index that its line begins with.
    pub fn index(&self) -> Option<u64> {
        self.index
    }
}

/// Reads positions as people type and save them, and finds the puzzle of each.
///
/// Cells are parted by spaces, commas, semicolons or tabs, or are digits run together. Rows end at
/// a line break, a slash or a closing bracket. A blank is `0`, `_`, `x`, `.`, `*` or an empty field,
/// and `#` starts a comment. A title and a size line may come first. Without a board, a position
/// is on the rectangle that its rows or its square count imply. The default goal is [`Goal::Last`].
///
/// ```
/// use perm_parity::{Goal, Reader};
///
/// let mut reader = Reader::new().goal(Goal::Snail);
/// let instance = reader.position("812/_43/765")?;
/// assert_eq!(instance.puzzle().goal().to_string(), "1 2 3 8 0 4 7 6 5");
///
/// let batch = reader.file("1 2 3 0\n1 2 2 0\n3 2 1 0\n");
/// assert_eq!(batch.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    board: Option<Board>,
    named: Goal,
    /// Takes the place of `named`.
    written: Option<Written>,
    /// By the size of the implied rectangle, and the number of blanks.
    puzzles: HashMap<(Option<Size>, usize), Arc<Puzzle>>,
}

impl Reader {
    /// A reader of positions on rectangles.
    pub fn new() -> Self {
        Self::default()
    }

    /// A reader of positions on `board`.
    pub fn on(board: Board) -> Self {
        Self { board: Some(board), ..Self::default() }
    }

    /// Sets a named goal, which has as many blanks as each start.
    pub fn goal(self, goal: Goal) -> Self {
        Self { board: self.board, named: goal, ..Self::default() }
    }

    /// Sets a goal by its name or written out. Its rows, if it has any, imply the board.
    ///
    /// # Errors
    /// If the text is neither, or does not fit the board.
    pub fn goal_text(self, text: &str) -> Result<Self, Error> {
        let unknown = match text.parse() {
            Ok(goal) => return Ok(self.goal(goal)),
            Err(unknown) => unknown,
        };
        if text.trim().chars().all(char::is_alphabetic) {
            return Err(unknown);
        }
        let goal = self.one_position(&rows::rows(&self.without_holes(text)))?;
        goal.position()?;
        let board = match self.board {
            Some(board) => Some(goal.check_fit(&board).map(|()| board)?),
            None => goal.shape()?.map(|(rows, cols)| Board::rectangle(rows, cols)).transpose()?,
        };
        Ok(Self { board, written: Some(goal), ..Self::default() })
    }

    /// The puzzle alone, for questions without a start. A named goal gets so many blanks.
    ///
    /// # Errors
    /// [`Error::NoBoard`] unless a board was given or the goal implies one, and as
    /// [`Goal::position`].
    pub fn puzzle(&mut self, blanks: usize) -> Result<Arc<Puzzle>, Error> {
        let size = match (&self.board, &self.written) {
            (None, Some(goal)) => Some(goal.implied_size()?),
            _ => None,
        };
        self.shared_puzzle(size, blanks)
    }

    /// Reads one position, in time linear in the text but for one sort of the tokens.
    ///
    /// # Errors
    /// For a word that is no token, ragged rows, a wrong count, no blank, or tokens that are not
    /// the goal's. A named goal needs the tokens from 1 up, once each.
    pub fn position(&mut self, text: &str) -> Result<Instance, Error> {
        let written = self.one_position(&rows::rows(&self.without_holes(text)));
        written.and_then(|written| self.instance(&written)).map_err(|error| error.within(text))
    }

    /// Reads a file: one position in rows, or one a line with an optional index before it.
    ///
    /// The board's cell count tells which. Without a board, each line must hold a blank and a
    /// square count of cells, and no size line may come first. There is a result for each
    /// position, in order, and at least one. An error names its line and spoils no other.
    pub fn file(&mut self, text: &str) -> Vec<Result<Instance, Error>> {
        let text = self.without_holes(text);
        let rows = rows::rows(&text);
        let goal_cells = self.written.as_ref().map(|goal| goal.tokens.len());
        let cells = self.board.as_ref().map(Board::cell_count).or(goal_cells);
        let Some(entries) = batch::entries(&rows, cells) else {
            return vec![self.one_position(&rows).and_then(|written| self.instance(&written))];
        };
        let lines = rows::lines(&rows).map(|line| Some(line[0].line));
        let read = |(batch::Entry { index, written }, line)| {
            Ok(Instance { line, index, ..self.instance(&written?)? })
        };
        entries.into_iter().zip(lines).map(read).collect()
    }

    /// Only a full grid has a size line. On other boards a lone number is a short first row.
    fn one_position(&self, rows: &[rows::Row]) -> Result<Written, Error> {
        match &self.board {
            Some(board) if board.full_grid_size().is_none() => Written::new(rows),
            _ => Written::with_size_line(rows),
        }
    }

    /// Keeps the `#` of a drawn board from starting a comment.
    fn without_holes<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match &self.board {
            Some(board) if written::draws_holes(text, board) => text.replace('#', " ").into(),
            _ => text.into(),
        }
    }

    fn instance(&mut self, written: &Written) -> Result<Instance, Error> {
        let size = match &self.board {
            Some(board) => written.check_fit(board).map(|()| None)?,
            None => Some(written.implied_size()?),
        };
        let start = written.position()?;
        let pair = || {
            if self.written.is_none() {
                goal::check_numbering(start.tokens())?;
            }
            Instance::new(self.shared_puzzle(size, start.blanks().count())?, start)
        };
        pair().map_err(|error| written.locate(error))
    }

    fn shared_puzzle(&mut self, size: Option<Size>, blanks: usize) -> Result<Arc<Puzzle>, Error> {
        let key = (size, if self.written.is_some() { 0 } else { blanks });
        if let Some(puzzle) = self.puzzles.get(&key) {
            return Ok(Arc::clone(puzzle));
        }
        let board = match size {
            Some((rows, cols)) => Board::rectangle(rows, cols)?,
            None => self.board.clone().ok_or(Error::NoBoard)?,
        };
        let puzzle = match &self.written {
            Some(goal) if goal.tokens.len() != board.cell_count() => {
                let (start, goal) = (board.cell_count(), goal.tokens.len());
                return Err(Error::SizesDiffer { start, goal });
            }
            Some(goal) => Puzzle::new(board, goal.position()?)?,
            None => Puzzle::with_blanks(board, self.named, blanks)?,
        };
        Ok(Arc::clone(self.puzzles.entry(key).or_insert(Arc::new(puzzle))))
    }
}

/// Reads any form that a [`Reader`] does. Rows may be ragged, as they are on some boards.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let rows = rows::rows(text);
        let written = Written::with_size_line(&rows).or_else(|_| Written::new(&rows));
        written.and_then(|written| written.position()).map_err(|error| error.within(text))
    }
}
