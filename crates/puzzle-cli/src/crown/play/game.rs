//! The rules and controls of Cross & Crown.

use anyhow::{Context, bail};
use cross_crown::{Direction, Move, Screw, Simulator, Turn};
use puzzle_graph::Limits;
use ratatui::crossterm::event::KeyCode;

use super::slots::Slots;
use crate::game::{Game, Point, Sheet};
use crate::output::moves_text;

pub(super) struct Crown {
    toy: Simulator,
    slots: Slots,
    /// The screw that the up and down keys move.
    chosen: Screw,
}

impl Crown {
    pub(super) fn new(toy: Simulator) -> Self {
        Self { slots: Slots::new(toy.puzzle().table()), toy, chosen: Screw::new(0) }
    }

    /// Turns the cross to its stop, and takes hold of a screw that can move there.
    fn turn(&mut self, turn: Turn) -> anyhow::Result<()> {
        let before = self.toy.angle();
        let stopper = self.toy.turn(turn);
        let at_cut = self.toy.legal_moves().find(|(_, cut)| cut.angle == self.toy.angle());
        self.chosen = at_cut.map_or(stopper, |(step, _)| step.screw());
        if self.toy.angle() == before {
            bail!("screw {stopper} stops the cross from turning further {turn}");
        }
        Ok(())
    }

    /// Chooses the screw whose panel is so many places to the right.
    fn choose_next(&mut self, by: isize) {
        let screws = self.toy.puzzle().table().screw_count() as isize;
        self.chosen = Screw::new((self.chosen.index() as isize - by).rem_euclid(screws) as u16);
    }
}

impl Game for Crown {
    type Move = Move;

    fn title(&self) -> String {
        let position = self.toy.puzzle().table().label(self.toy.position());
        format!("Cross & Crown   position {position}   cross at {}", self.toy.angle())
    }

    fn prompt(&self) -> String {
        "Bring every screw to its top: ← → turn, ↑ ↓ move, Tab chooses; or click ▲ ▼.".into()
    }

    fn is_solved(&self) -> bool {
        self.toy.is_solved()
    }

    fn play(&mut self, step: Move) -> anyhow::Result<Move> {
        self.toy.play(step)?;
        self.chosen = step.screw();
        Ok(step.inverse())
    }

    // Each hint is on a shortest solution, so hints cannot go round in circles.
    fn hint(&mut self, limits: &Limits) -> anyhow::Result<(Move, String)> {
        let hint = self.toy.puzzle().hint(self.toy.position(), limits).context("no hint")?;
        let hint = hint.context("no moves lead from here to the goal")?;
        let step = hint.step().context("the puzzle is solved")?.action;
        let cut = self.toy.legal_moves().find(|&(legal, _)| legal == step);
        let advice = match cut.and_then(|(_, cut)| Turn::between(self.toy.angle(), cut.angle)) {
            Some(Turn::Clockwise) => "Turn clockwise (→), then move",
            Some(Turn::Anticlockwise) => "Turn anticlockwise (←), then move",
            None => "Move",
        };
        self.chosen = step.screw();
        Ok((step, format!("{advice} {step}. {} to go.", moves_text(hint.remaining()))))
    }

    fn press(&mut self, key: KeyCode) -> anyhow::Result<Option<Move>> {
        match key {
            KeyCode::Up => return Ok(Some(Move::new(self.chosen, Direction::Out))),
            KeyCode::Down => return Ok(Some(Move::new(self.chosen, Direction::In))),
            KeyCode::Left => self.turn(Turn::Anticlockwise)?,
            KeyCode::Right => self.turn(Turn::Clockwise)?,
            KeyCode::Tab => self.choose_next(1),
            KeyCode::BackTab => self.choose_next(-1),
            _ => {}
        }
        Ok(None)
    }

    /// A click above or below a screw moves it that way, and one beside it turns the cross.
    fn click(&mut self, at: Point) -> anyhow::Result<Option<Move>> {
        let Some(screw) = self.slots.screw_at(self.toy.puzzle().table(), at) else {
            return Ok(None);
        };
        self.chosen = screw;
        let way = at - self.focus();
        match (way.x.signum(), way.y.signum()) {
            (_, -1) => self.press(KeyCode::Up),
            (_, 1) => self.press(KeyCode::Down),
            (-1, _) => self.press(KeyCode::Left),
            (1, _) => self.press(KeyCode::Right),
            _ => Ok(None),
        }
    }

    fn fit(&mut self, room: Point) -> Point {
        self.slots.fit(room)
    }

    fn focus(&self) -> Point {
        let level = self.toy.position().level(self.chosen).unwrap_or(0);
        self.slots.point(self.chosen, level, self.toy.angle())
    }

    fn draw(&self, sheet: &mut Sheet<'_>, hint: Option<Move>) {
        self.slots.draw(sheet, &self.toy, self.chosen, hint);
    }
}
