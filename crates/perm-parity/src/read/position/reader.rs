//! From text to questions: a start, with the puzzle that it belongs to.

use std::io::Read;
use std::sync::Arc;

use super::question::Question;
use super::{Instance, Instances, entries};
use crate::read::{Error, PositionFormat, Warning, text};
use crate::{Board, Goal, Puzzle};

/// Reads positions as people type and save them, and finds the puzzle of each.
///
/// Cells are parted by spaces, commas, semicolons, tabs or dashes, or are digits or letters run
/// together. Rows end at a line break, a slash or a closing bracket. A blank is `0`, `_`, `x`, `B`,
/// `.`, `*` or an empty field, and `#` starts a comment. A title and a size line may come first.
/// Without a board, a position is on the rectangle that its rows or its square count imply. The
/// default goal is [`Goal::Last`].
///
/// ```
/// use perm_parity::{Goal, Reader};
///
/// let instance = Reader::new().goal(Goal::Snail).position("812/_43/765")?;
/// assert_eq!(instance.puzzle().goal().to_string(), "1 2 3 8 0 4 7 6 5");
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    question: Question,
    format: Option<PositionFormat>,
    column: Option<String>,
}

impl Reader {
    /// A reader of positions on rectangles.
    pub fn new() -> Self {
        Self::default()
    }

    /// A reader of positions on `board`.
    pub fn on(board: Board) -> Self {
        Self { question: Question::new(Some(board), None), ..Self::default() }
    }

    /// Sets a named goal, which has as many blanks as each start.
    pub fn goal(self, goal: Goal) -> Self {
        Self { question: Question::new(self.question.board, Some(goal)), ..self }
    }

    /// Sets a goal by its name or written out, with `?` for a cell that does not matter. Its rows,
    /// if it has any, imply the board.
    ///
    /// # Errors
    /// If the text is neither, or does not fit the board.
    pub fn goal_text(self, text: &str) -> Result<Self, Error> {
        let question = self.question.with_goal_text(text).map_err(|error| within(error, text))?;
        Ok(Self { question, ..self })
    }

    /// Names the format of the files to be read.
    pub fn format(self, format: PositionFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Names the column of a table that holds the positions.
    pub fn column(self, name: &str) -> Self {
        Self { column: Some(name.to_owned()), ..self }
    }

    /// What is unusual in a written goal. Each instance has these too.
    pub fn goal_warnings(&self) -> &[Warning] {
        self.question.goal_warnings()
    }

    /// The puzzle alone, for questions without a start. A named goal gets so many blanks. So does a
    /// partial one, whose other tokens are then the least numbers that it does not use.
    ///
    /// # Errors
    /// Unless a board was given or the goal implies one, and as [`Goal::position`].
    pub fn puzzle(&self, blanks: usize) -> Result<Arc<Puzzle>, Error> {
        self.question.puzzle_alone(blanks).map(Arc::new)
    }

    /// Reads one position, in time linear in the text.
    ///
    /// # Errors
    /// For a word that is no token, ragged rows, a wrong count, no blank, or tokens that are not
    /// the goal's. A named goal needs the tokens from 1 up, once each.
    pub fn position(&mut self, text: &str) -> Result<Instance, Error> {
        let cells = entries::flatten(text, self.column.as_deref())?;
        self.question.read(&cells).map_err(|error| within(error, text))
    }

    /// Reads a file in any [`PositionFormat`], and gives each position as it arrives, in memory
    /// that does not grow with their number. There is at least one item. An error names its line,
    /// and spoils no other line of a batch.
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
        Instances::new(source, self.question, self.format, self.column)
    }
}

/// Drops the line if `text` has only one.
fn within(error: Error, text: &str) -> Error {
    if text::lines(text).nth(1).is_none() { error.on(None) } else { error }
}
