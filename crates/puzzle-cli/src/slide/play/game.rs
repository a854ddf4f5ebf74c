//! The rules and controls of the sliding game.

use std::sync::Arc;

use anyhow::{Context, bail};
use perm_parity::board::Steps;
use perm_parity::draw::Layout;
use perm_parity::{BLANK, Cell, Hints, Move, Position, Puzzle, Solver};
use puzzle_graph::Limits;
use ratatui::crossterm::event::KeyCode;

use super::tiles::{Mark, Tiles};
use crate::game::{Game, Point, Sheet};
use crate::output::moves_text;

pub(super) struct Sliding {
    puzzle: Arc<Puzzle>,
    position: Position,
    tiles: Tiles,
    picture: bool,
    shows_goal: bool,
    legal: Vec<Move>,
    /// The one of the legal moves that Enter plays.
    chosen: Option<Move>,
    /// Whether the chosen token was clicked, and waits for a click on a blank.
    held: bool,
    /// A token's number, as far as it is typed.
    typed: String,
    hints: Hints,
    plan: Plan,
}

/// Where the player stands to the plan of the hints.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Plan {
    Left,
    Hinted(Move),
    Followed,
}

impl Sliding {
    /// With `picture`, the tokens are pieces of pipe.
    pub(super) fn new(
        puzzle: &Arc<Puzzle>,
        start: &Position,
        picture: bool,
    ) -> anyhow::Result<Self> {
        let layout = Layout::new(puzzle.board())?;
        let (puzzle, position) = (Arc::clone(puzzle), start.clone());
        let greatest = position.tokens().iter().copied().max().unwrap_or(BLANK);
        let legal: Vec<_> = position.moves(puzzle.board()).collect();
        Ok(Self {
            tiles: Tiles::new(puzzle.board(), layout, picture, greatest),
            hints: Hints::with_solver(Solver::new(Arc::clone(&puzzle))),
            puzzle,
            position,
            picture,
            shows_goal: false,
            chosen: legal.first().copied(),
            legal,
            held: false,
            typed: String::new(),
            plan: Plan::Left,
        })
    }

    /// Whether an arrow names at most one move.
    fn has_directions(&self) -> bool {
        let board = self.puzzle.board();
        let knight = board.steps() == Some(Steps::Knight);
        board.grid_size().is_some() && !knight && self.puzzle.blank_count() == 1
    }

    fn arrow(&mut self, down: isize, right: isize) -> anyhow::Result<Option<Move>> {
        if !self.has_directions() {
            self.choose_next(down + right);
            return Ok(None);
        }
        let board = self.puzzle.board();
        let goes_this_way = |step: &Move| {
            let ends = board.coordinates(step.from).zip(board.coordinates(step.to));
            ends.is_some_and(|((row, col), to)| {
                to == (row.wrapping_add_signed(down), col.wrapping_add_signed(right))
            })
        };
        self.legal.iter().copied().find(goes_this_way).map(Some).context("nothing slides that way")
    }

    fn choose_next(&mut self, by: isize) {
        if let Some(at) = self.legal.iter().position(|&step| Some(step) == self.chosen) {
            let next = (at as isize + by).rem_euclid(self.legal.len() as isize);
            self.chosen = Some(self.legal[next as usize]);
        }
    }

    /// The only legal move that fits. Of several, the first is chosen for the player to confirm.
    fn pick(
        &mut self,
        fits: impl Fn(&Move) -> bool,
        if_none: &str,
    ) -> anyhow::Result<Option<Move>> {
        let mut moves = self.legal.iter().copied().filter(fits);
        let Some(first) = moves.next() else { bail!("{if_none}") };
        self.held = moves.next().is_some();
        self.chosen = Some(first);
        Ok((!self.held).then_some(first))
    }

    fn pick_token(&mut self, number: &str) -> anyhow::Result<Option<Move>> {
        let tokens = self.position.tokens().to_vec();
        let fits = |step: &Move| number.parse() == Ok(tokens[step.from]);
        self.pick(fits, &format!("no token {number} is next to a blank"))
    }

    fn mark(&self, cell: Cell, hint: Option<Move>) -> Mark {
        let touches =
            |step: Option<Move>| step.is_some_and(|step| cell == step.from || cell == step.to);
        let (board, tokens) = (self.puzzle.board(), self.position.tokens());
        if touches(hint) {
            Mark::Hinted
        } else if touches(self.chosen) && !self.has_directions() {
            Mark::Chosen
        } else if tokens[cell] == BLANK {
            Mark::Plain
        } else if board.neighbours(cell).iter().any(|&other| tokens[other] == BLANK) {
            Mark::Legal
        } else if self.puzzle.wanted(cell) == Some(tokens[cell]) {
            Mark::Home
        } else {
            Mark::Plain
        }
    }
}

impl Game for Sliding {
    type Move = Move;

    fn title(&self) -> String {
        let name = if self.picture { "Join the pipes" } else { "Sliding puzzle" };
        format!("{name}{}", if self.shows_goal { ": the goal" } else { "" })
    }

    fn prompt(&self) -> String {
        if self.shows_goal {
            "This is the goal. Any key returns to the game.".into()
        } else if !self.typed.is_empty() {
            format!("Enter moves token {}.", self.typed)
        } else if self.held {
            "Click a blank, or choose one with Tab and press Enter.".into()
        } else if self.has_directions() {
            "Click a marked tile, or slide with the arrows. g shows the goal.".into()
        } else {
            "Click a marked tile, or choose with the arrows and Enter. g shows the goal.".into()
        }
    }

    fn is_solved(&self) -> bool {
        self.puzzle.is_goal(self.position.tokens())
    }

    fn play(&mut self, step: Move) -> anyhow::Result<Move> {
        self.position.apply(self.puzzle.board(), step)?;
        self.plan = if self.plan == Plan::Hinted(step) { Plan::Followed } else { Plan::Left };
        self.legal = self.position.moves(self.puzzle.board()).collect();
        // Stay by the last move, but do not offer to take it back.
        let onward = self.legal.iter().find(|next| next.to == step.from && next.from != step.to);
        self.chosen = Some(onward.copied().unwrap_or(step.inverse()));
        (self.held, self.shows_goal) = (false, false);
        self.typed.clear();
        Ok(step.inverse())
    }

    fn hint(&mut self, limits: &Limits) -> anyhow::Result<(Move, String)> {
        let hint = self.hints.hint(&self.position, limits).context("no hint")?;
        let step = hint.context("the puzzle is solved")?;
        self.plan = Plan::Hinted(step);
        (self.chosen, self.shows_goal) = (Some(step), false);
        let token = self.position.tokens()[step.from];
        let what = if self.picture { "the marked piece".into() } else { token.to_string() };
        Ok((step, format!("Move {what}. This way takes {}.", moves_text(self.hints.moves_left()))))
    }

    fn has_hint(&self) -> bool {
        self.plan != Plan::Left
    }

    fn shows_goal(&self) -> bool {
        self.shows_goal
    }

    fn press(&mut self, key: KeyCode) -> anyhow::Result<Option<Move>> {
        if std::mem::take(&mut self.shows_goal) {
            return Ok(None);
        }
        let typed = std::mem::take(&mut self.typed);
        match key {
            KeyCode::Up => return self.arrow(-1, 0),
            KeyCode::Down => return self.arrow(1, 0),
            KeyCode::Left => return self.arrow(0, -1),
            KeyCode::Right => return self.arrow(0, 1),
            KeyCode::Enter | KeyCode::Char(' ') if !typed.is_empty() => {
                return self.pick_token(&typed);
            }
            KeyCode::Enter | KeyCode::Char(' ') => return Ok(self.chosen),
            KeyCode::Tab => self.choose_next(1),
            KeyCode::BackTab => self.choose_next(-1),
            KeyCode::Char('g' | 'G') => self.shows_goal = true,
            KeyCode::Char(digit @ '0'..='9') if !self.picture => {
                self.typed = format!("{typed}{digit}");
            }
            _ => {}
        }
        Ok(None)
    }

    fn click(&mut self, at: Point) -> anyhow::Result<Option<Move>> {
        let held = self.chosen.filter(|_| std::mem::take(&mut self.held));
        let was_goal = std::mem::take(&mut self.shows_goal);
        let Some(cell) = self.tiles.cell_at(at).filter(|_| !was_goal) else { return Ok(None) };
        if self.position.tokens()[cell] == BLANK {
            return Ok(held.map(|step| Move { to: cell, ..step }));
        }
        self.pick(|step| step.from == cell, "that tile cannot reach a blank in one move")
    }

    fn fit(&mut self, room: Point) -> Point {
        self.tiles.fit(room)
    }

    fn focus(&self) -> Point {
        self.tiles.centre(self.chosen.map(|step| step.to).unwrap_or_default())
    }

    fn draw(&self, sheet: &mut Sheet<'_>, hint: Option<Move>) {
        let (board, tokens) =
            (self.puzzle.board(), |cell: Cell| Some(self.position.tokens()[cell]));
        if self.shows_goal {
            self.tiles.draw(sheet, board, |cell| self.puzzle.wanted(cell), |_| Mark::Home);
        } else if self.is_solved() {
            self.tiles.draw(sheet, board, tokens, |_| Mark::Home);
        } else {
            self.tiles.draw(sheet, board, tokens, |cell| self.mark(cell, hint));
        }
    }
}
