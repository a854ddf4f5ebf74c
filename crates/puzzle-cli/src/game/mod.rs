//! What the terminal games share: the screen, the common keys, undo, hints and the move count.

#[cfg(test)]
mod player;
mod session;
mod sheet;
mod terminal;

use std::io::Write;
use std::time::Duration;

use puzzle_graph::Limits;
use ratatui::crossterm::event::{self, KeyCode};
use serde_json::json;

pub(crate) use self::session::Session;
pub(crate) use self::sheet::{Point, Sheet};
use self::terminal::Screen;
use crate::output::{Output, Status, moves_text};

/// Colours of the 256-colour palette that read on dark and light terminals alike.
pub(crate) mod colour {
    use ratatui::style::Color;

    pub(crate) const INK: Color = Color::Indexed(234);
    pub(crate) const FAINT: Color = Color::Indexed(244);
    pub(crate) const PLAIN: Color = Color::Indexed(180);
    pub(crate) const LEGAL: Color = Color::Indexed(73);
    pub(crate) const CHOSEN: Color = Color::Indexed(39);
    pub(crate) const HINT: Color = Color::Indexed(208);
    pub(crate) const HOME: Color = Color::Indexed(107);
    pub(crate) const REFUSED: Color = Color::Indexed(167);
}

/// A puzzle's rules and looks. Its points are those of a sheet that the session scrolls.
pub(crate) trait Game {
    type Move: Copy;

    fn title(&self) -> String;

    /// One line on the game's own keys, or on what is being typed.
    fn prompt(&self) -> String;

    fn is_solved(&self) -> bool;

    /// Makes a move and returns the one that undoes it, or says why the rules refuse it.
    fn play(&mut self, step: Self::Move) -> anyhow::Result<Self::Move>;

    /// The next move from an unsolved position, and a sentence on it. Playing each hint in turn
    /// must reach the goal.
    fn hint(&mut self, limits: &Limits) -> anyhow::Result<(Self::Move, String)>;

    /// Whether [`Game::hint`] is known to answer at once.
    fn has_hint(&self) -> bool {
        false
    }

    /// Whether the screen shows the goal instead of the position, to which a hint would not apply.
    fn shows_goal(&self) -> bool {
        false
    }

    /// Takes a key that is not a common one, and returns the move that it asks for.
    fn press(&mut self, key: KeyCode) -> anyhow::Result<Option<Self::Move>>;

    /// Takes a click, and returns the move that it asks for.
    fn click(&mut self, at: Point) -> anyhow::Result<Option<Self::Move>>;

    /// Picks the largest scale that fits `room`, or else the smallest, and returns the size.
    fn fit(&mut self, room: Point) -> Point;

    /// The point to keep in view.
    fn focus(&self) -> Point;

    fn draw(&self, sheet: &mut Sheet<'_>, hint: Option<Self::Move>);
}

/// No key is read while a hint is sought, so the wait has an end.
fn hint_limits() -> Limits {
    Limits::new().max_time(Duration::from_secs(10))
}

/// Plays until the player leaves, then prints the result.
pub(crate) fn play(game: impl Game, out: &mut Output) -> anyhow::Result<Status> {
    let mut session = Session::new(game);
    let mut screen = Screen::enter()?;
    loop {
        screen.draw(|frame| session.draw(frame.buffer_mut()))?;
        if session.is_seeking_hint() {
            session.find_hint();
        } else if session.handle(&event::read()?).is_break() {
            break;
        }
    }
    drop(screen);

    let (solved, moves) = (session.game().is_solved(), session.moves());
    if out.is_json() {
        out.object(&json!({ "solved": solved, "moves": moves }))?;
    } else {
        let outcome = if solved { "Solved in" } else { "Left unsolved after" };
        writeln!(out, "{outcome} {}.", moves_text(moves))?;
    }
    Ok(Status::Yes)
}
