//! What is known of a position before it is read, which rules readings out.

use std::collections::HashSet;
use std::sync::Arc;

use super::rows::ANY;
use super::written::{Size, Written};
use super::{Instance, entries, single};
use crate::position::{self, misnumbered};
use crate::read::{Error, ErrorKind, Item, Warning};
use crate::{BLANK, Board, Goal, PartialGoal, Position, Puzzle, Token};

#[derive(Clone, Debug, Default)]
pub(super) struct Question {
    pub(super) board: Option<Board>,
    named: Option<Goal>,
    /// Takes the place of `named`.
    written: Option<Written>,
    /// The puzzle of the last start, which the next shares if it can.
    latest: Option<Arc<Puzzle>>,
}

impl Question {
    pub(super) fn new(board: Option<Board>, named: Option<Goal>) -> Self {
        Self { board, named, ..Self::default() }
    }

    pub(super) fn with_goal_text(&self, text: &str) -> Result<Self, Error> {
        let board = self.board.as_ref();
        let unknown = match text.parse() {
            Ok(goal) => return Ok(Self::new(board.cloned(), Some(goal))),
            Err(unknown) => unknown,
        };
        let fit = |goal: Written| {
            board.map_or_else(|| goal.shape().map(drop), |board| goal.check_fit(board))?;
            if goal.has_blank() { Ok(goal) } else { Err(goal.locate(position::Error::NoBlank)) }
        };
        let goal = match single::read(&entries::flatten(text, None)?, board, fit, |goal| {
            &goal.tokens
        }) {
            Err(_) if text.trim().chars().all(char::is_alphabetic) => return Err(unknown.into()),
            goal => goal?,
        };
        let board = match (board, goal.shape()) {
            (None, Ok(Some((rows, cols)))) => Some(Board::rectangle(rows, cols)?),
            _ => board.cloned(),
        };
        Ok(Self { board, written: Some(goal), ..Self::default() })
    }

    pub(super) fn has_goal(&self) -> bool {
        self.named.is_some() || self.written.is_some()
    }

    pub(super) fn goal_warnings(&self) -> &[Warning] {
        self.written.as_ref().map_or(&[], |goal| goal.warning.as_slice())
    }

    pub(super) fn cell_count(&self) -> Option<usize> {
        self.board
            .as_ref()
            .map(Board::cell_count)
            .or(self.written.as_ref().map(|goal| goal.tokens.len()))
    }

    /// Reads all of `text` as one start.
    pub(super) fn read(&mut self, text: &str) -> Result<Instance, Error> {
        let board = self.board.clone();
        single::read(
            text,
            board.as_ref(),
            |written| self.instance(&written),
            |one| one.start().tokens(),
        )
    }

    /// The start that one reading gives, if that fits.
    pub(super) fn instance(&mut self, written: &Written) -> Result<Instance, Error> {
        let size = match &self.board {
            Some(board) => written.check_fit(board).map(|()| None)?,
            None => Some(written.implied_size()?),
        };
        if written.tokens.contains(&ANY) {
            return Err(written.locate(ErrorKind::Syntax("?".into(), Item::Cell)));
        }
        let start = Position::new(written.tokens.clone()).map_err(|error| written.locate(error))?;
        if self.written.is_none()
            && let Some((token, missing)) = misnumbered(start.tokens())
        {
            let is_repeated = start.tokens().iter().filter(|&&own| own == token).count() > 1;
            return Err(written.locate(ErrorKind::Misnumbered(token, missing, is_repeated)));
        }
        let mut instance = self.share(size, start).map_err(|kind| written.locate(kind))?;
        instance.warnings.extend(written.warning);
        instance
            .warnings
            .extend(self.goal_warnings().iter().filter(|&&w| Some(w) != written.warning));
        Ok(instance)
    }

    fn share(&mut self, size: Option<Size>, start: Position) -> Result<Instance, ErrorKind> {
        let has_size = |puzzle: &Puzzle| size.is_none() || puzzle.board().grid_size() == size;
        if !self.latest.as_ref().is_some_and(|last| has_size(last) && last.admit(&start).is_ok()) {
            self.latest = Some(self.puzzle(size, start.blanks().count(), Some(&start))?.into());
        }
        Ok(Instance::new(self.latest.clone().ok_or(Item::Board)?, start)?)
    }

    pub(super) fn puzzle_alone(&self, blanks: usize) -> Result<Puzzle, Error> {
        let goal = self.written.as_ref().filter(|_| self.board.is_none());
        Ok(self.puzzle(goal.map(Written::implied_size).transpose()?, blanks, None)?)
    }

    fn puzzle(
        &self,
        size: Option<Size>,
        blanks: usize,
        start: Option<&Position>,
    ) -> Result<Puzzle, ErrorKind> {
        let board = match size {
            Some((rows, cols)) => Board::rectangle(rows, cols)?,
            None => self.board.clone().ok_or(Item::Board)?,
        };
        let Some(Written { tokens, .. }) = &self.written else {
            return Ok(Puzzle::with_blanks(board, self.named.unwrap_or_default(), blanks)?);
        };
        let (found, expected) = (board.cell_count(), tokens.len());
        if found != expected {
            return Err(position::Error::WrongCount { found, expected }.into());
        } else if !tokens.contains(&ANY) {
            return Ok(Puzzle::new(board, Position::new(tokens.clone())?)?);
        }
        let cells: Vec<_> = tokens.iter().map(|&token| (token != ANY).then_some(token)).collect();
        let start = start
            .map_or_else(|| Position::new(numbered(tokens, blanks)), |start| Ok(start.clone()))?;
        Ok(Puzzle::partial(board, &PartialGoal::new(cells), &start)?)
    }
}

/// Fills a goal's `?` with blanks until there are so many, and then with the least unused numbers.
fn numbered(goal: &[Token], blanks: usize) -> Vec<Token> {
    let used: HashSet<_> = goal.iter().collect();
    let missing = blanks.saturating_sub(goal.iter().filter(|&&token| token == BLANK).count());
    let mut spare =
        std::iter::repeat_n(BLANK, missing).chain((1..).filter(|token| !used.contains(token)));
    goal.iter().filter_map(|&token| if token == ANY { spare.next() } else { Some(token) }).collect()
}
