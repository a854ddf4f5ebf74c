//! From text to questions: a start, with the puzzle that it belongs to.

use std::collections::HashMap;
use std::io::Read;
use std::str::FromStr;
use std::sync::{Arc, Weak};

use super::entries::Entries;
use super::single::Expected;
use super::written::Written;
use super::{Format, Instances, goal, notation, rows};
use crate::{Board, Error, Goal, Instance, Position, Puzzle, Warning};

/// Rows and columns.
type Size = (usize, usize);

/// Reads positions as people type and save them, and finds the puzzle of each.
///
/// Cells are parted by spaces, commas, semicolons or tabs, or are digits or letters run together. Rows end at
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
    named: Option<Goal>,
    /// Takes the place of `named`.
    written: Option<Written>,
    format: Option<Format>,
    /// By the size of the implied rectangle, and the number of blanks. Only the latest is kept
    /// alive, so that a long file of many sizes does not fill the memory.
    puzzles: HashMap<(Option<Size>, usize), Weak<Puzzle>>,
    latest: Option<Arc<Puzzle>>,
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
        Self { board: self.board, named: Some(goal), format: self.format, ..Self::default() }
    }

    /// Names the format of the files to be read, which is otherwise told from their content.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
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
        if text.trim().chars().all(char::is_alphabetic) && text.parse::<Position>().is_err() {
            return Err(unknown);
        }
        let cells = self.board.as_ref().map(Board::cell_count);
        let expected = Expected { board: self.board.clone(), cells, is_numbered: false };
        let mut goal = Entries::only(text.as_bytes(), expected)?;
        goal.settle_blank();
        goal.position()?;
        let board = match self.board {
            Some(board) => Some(goal.check_fit(&board).map(|()| board)?),
            None => goal.shape()?.map(|(rows, cols)| Board::rectangle(rows, cols)).transpose()?,
        };
        Ok(Self { board, written: Some(goal), format: self.format, ..Self::default() })
    }

    /// The doubts about how a written goal was read. Each instance has them too.
    pub fn goal_warnings(&self) -> &[Warning] {
        self.written.as_ref().map_or(&[], |goal| goal.warning.as_slice())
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

    /// Reads one position, in time linear in the text.
    ///
    /// # Errors
    /// For a word that is no token, ragged rows, a wrong count, no blank, or tokens that are not
    /// the goal's. A named goal needs the tokens from 1 up, once each.
    pub fn position(&mut self, text: &str) -> Result<Instance, Error> {
        let written = Entries::only(text.as_bytes(), self.expected());
        written.and_then(|written| self.instance(written)).map_err(|error| error.within(text))
    }

    /// Reads a whole file at once, as [`Reader::stream`] does.
    pub fn file(&mut self, text: &str) -> Vec<Result<Instance, Error>> {
        let mut instances = std::mem::take(self).stream(text.as_bytes());
        let all = instances.by_ref().collect();
        *self = instances.into_reader();
        all
    }

    /// Reads a file in any [`Format`], and gives each position as it arrives, in memory that does
    /// not grow with their number. There is at least one item. An error names its line, and spoils
    /// no other line of a batch.
    ///
    /// A line with as many cells as the board makes the file a batch. Without a board or a written
    /// goal it takes two lines that each have the tokens 1, 2, 3... and a blank, or one such line of
    /// more than four cells when nothing has arrived after it.
    ///
    /// ```
    /// let file = "id,state\n7,1 2 0 3\n8,0 1 3 2\n".as_bytes();
    /// for instance in perm_parity::Reader::new().stream(file) {
    ///     let instance = instance?;
    ///     assert!(instance.puzzle().check(instance.start())?.is_solvable());
    /// }
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    pub fn stream<R: Read>(self, source: R) -> Instances<R> {
        Instances::new(Entries::new(source, self.expected(), self.format), self)
    }

    pub(super) fn has_goal(&self) -> bool {
        self.named.is_some() || self.written.is_some()
    }

    fn expected(&self) -> Expected {
        let goal_cells = self.written.as_ref().map(|goal| goal.tokens.len());
        let cells = self.board.as_ref().map(Board::cell_count).or(goal_cells);
        Expected { board: self.board.clone(), cells, is_numbered: self.written.is_none() }
    }

    pub(super) fn instance(&mut self, mut written: Written) -> Result<Instance, Error> {
        let own = written.settle_blank();
        let of_goal =
            self.written.as_ref().and_then(|goal| goal.warning.filter(|&w| Some(w) != own));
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
        let mut instance = pair().map_err(|error| written.locate(error))?;
        instance.warnings.extend(own.into_iter().chain(of_goal));
        Ok(instance)
    }

    fn shared_puzzle(&mut self, size: Option<Size>, blanks: usize) -> Result<Arc<Puzzle>, Error> {
        let key = (size, if self.written.is_some() { 0 } else { blanks });
        if let Some(puzzle) = self.puzzles.get(&key).and_then(Weak::upgrade) {
            return Ok(puzzle);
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
            None => Puzzle::with_blanks(board, self.named.unwrap_or_default(), blanks)?,
        };
        let puzzle = self.latest.insert(Arc::new(puzzle));
        self.puzzles.retain(|_, puzzle| puzzle.strong_count() > 0);
        self.puzzles.insert(key, Arc::downgrade(puzzle));
        Ok(Arc::clone(puzzle))
    }
}

/// Reads any form that a [`Reader`] does. Rows may be ragged, as they are on some boards.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let as_they_are = |error| notation::read(&rows::of_text(text), None).or(Err(error));
        let written = Expected::default().read(text).or_else(as_they_are);
        written.and_then(|written| written.position()).map_err(|error| error.within(text))
    }
}
