//! A game in progress: events in, frames out. It knows no real terminal.

use std::ops::ControlFlow;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::{Constraint, Flex, Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::{Game, Point, Sheet, colour, hint_limits};
use crate::output::moves_text;

/// The keys that every game has. Each is also a button.
const BUTTONS: [(char, &str); 5] =
    [('u', "undo"), ('h', "hint"), ('n', "play hint"), ('r', "restart"), ('q', "quit")];

pub(crate) struct Session<G: Game> {
    game: G,
    /// The moves that lead back to the start, the next one last.
    undos: Vec<G::Move>,
    /// Shown until the next move.
    hint: Option<(G::Move, String)>,
    /// Asked for, and found once a frame has said so.
    wanted: Option<HintUse>,
    /// Shown until the next key or click.
    refusal: Option<String>,
    view: View,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum HintUse {
    Show,
    Play,
}

/// Where the last frame put things.
#[derive(Default)]
struct View {
    field: Rect,
    buttons: [Rect; BUTTONS.len()],
    origin: Point,
    /// The view follows the game's focus only when it moves, so that the wheel can scroll away.
    followed: Option<(Point, Rect)>,
}

impl<G: Game> Session<G> {
    pub(crate) fn new(game: G) -> Self {
        Self {
            game,
            undos: Vec::new(),
            hint: None,
            wanted: None,
            refusal: None,
            view: View::default(),
        }
    }

    pub(crate) fn game(&self) -> &G {
        &self.game
    }

    /// The moves made and not undone.
    pub(crate) fn moves(&self) -> usize {
        self.undos.len()
    }

    /// Breaks when the player leaves.
    pub(crate) fn handle(&mut self, event: &Event) -> ControlFlow<()> {
        let result = match *event {
            Event::Key(key) if !key.is_release() => match key.code {
                KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => None,
                code => self.press(code),
            },
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    self.click(Position::new(mouse.column, mouse.row))
                }
                MouseEventKind::Down(MouseButton::Right) => Some(self.undo()),
                kind => {
                    self.view.origin = self.view.origin + scrolled(kind);
                    return ControlFlow::Continue(());
                }
            },
            _ => return ControlFlow::Continue(()),
        };
        let Some(result) = result else { return ControlFlow::Break(()) };
        self.note(result);
        if self.game.has_hint() || self.game.is_solved() {
            self.find_hint();
        }
        ControlFlow::Continue(())
    }

    /// Whether [`Session::find_hint`] is due after the next frame, in place of an event.
    pub(crate) fn is_seeking_hint(&self) -> bool {
        self.wanted.is_some()
    }

    pub(crate) fn find_hint(&mut self) {
        let Some(wanted) = self.wanted.take().filter(|_| !self.game.is_solved()) else { return };
        let result = self.game.hint(&hint_limits()).and_then(|(step, sentence)| {
            self.hint = Some((step, sentence));
            self.play(Some(step).filter(|_| wanted == HintUse::Play))
        });
        self.note(result);
    }

    fn note(&mut self, result: anyhow::Result<()>) {
        self.refusal = result.err().map(|error| sentence(&format!("{error:#}")));
    }

    /// `None` if the key leaves the game.
    fn press(&mut self, key: KeyCode) -> Option<anyhow::Result<()>> {
        Some(match key {
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => return None,
            KeyCode::Char('u' | 'U') => self.undo(),
            KeyCode::Char('r' | 'R') => (0..self.moves()).try_for_each(|_| self.undo()),
            KeyCode::Char(key @ ('h' | 'H' | '?' | 'n' | 'N')) => {
                let plays = key.eq_ignore_ascii_case(&'n');
                self.wanted = Some(if plays { HintUse::Play } else { HintUse::Show });
                Ok(())
            }
            _ => self.game.press(key).and_then(|step| self.play(step)),
        })
    }

    fn click(&mut self, at: Position) -> Option<anyhow::Result<()>> {
        if let Some(button) = self.view.buttons.iter().position(|button| button.contains(at)) {
            return self.press(KeyCode::Char(BUTTONS[button].0));
        }
        let View { field, origin, .. } = self.view;
        if !field.contains(at) {
            return Some(Ok(()));
        }
        let point = origin + Point::new((at.x - field.x).into(), (at.y - field.y).into());
        Some(self.game.click(point).and_then(|step| self.play(step)))
    }

    fn play(&mut self, step: Option<G::Move>) -> anyhow::Result<()> {
        if let Some(step) = step {
            self.undos.push(self.game.play(step)?);
            self.hint = None;
        }
        Ok(())
    }

    fn undo(&mut self) -> anyhow::Result<()> {
        let Some(step) = self.undos.pop() else { anyhow::bail!("there is nothing to undo") };
        self.hint = None;
        self.game.play(step).map(drop)
    }

    pub(crate) fn draw(&mut self, buffer: &mut Buffer) {
        let row = Constraint::Length(1);
        let [header, field, message, footer] =
            Layout::vertical([row, Constraint::Fill(1), row, row]).areas(buffer.area);

        Line::from(format!(" {}", self.game.title())).bold().render(header, buffer);
        let count = format!(" {} ", moves_text(self.moves()));
        Line::from(count).bold().right_aligned().render(header, buffer);

        let room = Point::new(field.width.into(), field.height.into());
        let size = self.game.fit(room);
        self.view.show(field, room, size, self.game.focus());
        let mut sheet = Sheet { buffer, area: field, origin: self.view.origin };
        self.game.draw(&mut sheet, self.hint.as_ref().map(|&(step, _)| step));

        self.message().centered().render(message, buffer);

        let labels = BUTTONS.map(|(key, action)| {
            Line::from_iter([format!(" {key} ").reversed(), format!(" {action}").into()])
        });
        let widths = labels.each_ref().map(|label| label.width() as u16);
        self.view.buttons = Layout::horizontal(widths).flex(Flex::Center).spacing(2).areas(footer);
        for (label, area) in labels.into_iter().zip(self.view.buttons) {
            label.render(area, buffer);
        }
    }

    fn message(&self) -> Line<'_> {
        if let Some(refusal) = &self.refusal {
            Line::from(refusal.as_str()).fg(colour::REFUSED)
        } else if self.is_seeking_hint() {
            Line::from("Looking for a hint…").fg(colour::HINT)
        } else if self.game.shows_goal() {
            Line::from(self.game.prompt()).fg(colour::FAINT)
        } else if let Some((_, hint)) = &self.hint {
            Line::from(hint.as_str()).fg(colour::HINT)
        } else if self.game.is_solved() {
            Line::from(format!("Solved in {}.", moves_text(self.moves()))).fg(colour::HOME).bold()
        } else {
            Line::from(self.game.prompt()).fg(colour::FAINT)
        }
    }
}

impl View {
    /// Centres a sheet that fits, and scrolls a larger one to its focus.
    fn show(&mut self, field: Rect, room: Point, size: Point, focus: Point) {
        self.field = field;
        let follows = self.followed.replace((focus, field)) != Some((focus, field));
        let place = |origin: i64, room: i64, size: i64, focus: i64| {
            if size <= room {
                return (size - room) / 2;
            }
            let lost = follows && !(room / 5..room - room / 5).contains(&(focus - origin));
            if lost { focus - room / 2 } else { origin }.clamp(0, size - room)
        };
        self.origin.x = place(self.origin.x, room.x, size.x, focus.x);
        self.origin.y = place(self.origin.y, room.y, size.y, focus.y);
    }
}

fn scrolled(kind: MouseEventKind) -> Point {
    match kind {
        MouseEventKind::ScrollUp => Point::new(0, -3),
        MouseEventKind::ScrollDown => Point::new(0, 3),
        MouseEventKind::ScrollLeft => Point::new(-6, 0),
        MouseEventKind::ScrollRight => Point::new(6, 0),
        _ => Point::default(),
    }
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.trim_end_matches('.').chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}
