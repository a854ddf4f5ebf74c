//! A player for tests.

use ratatui::buffer::{Buffer, Cell};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Rect;

use super::{Game, Session};

impl<G: Game> Session<G> {
    pub(crate) fn hit(&mut self, key: KeyCode) {
        self.hit_without_waiting(key);
        self.find_hint();
    }

    pub(crate) fn hit_without_waiting(&mut self, key: KeyCode) {
        assert!(self.handle(&Event::Key(key.into())).is_continue());
    }

    pub(crate) fn type_keys(&mut self, keys: &str) {
        keys.chars().for_each(|key| self.hit(KeyCode::Char(key)));
    }

    pub(crate) fn screen(&mut self, width: u16, height: u16) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.draw(&mut buffer);
        let rows = buffer.content.chunks(width.max(1).into());
        rows.flat_map(|row| row.iter().map(Cell::symbol).chain(["\n"])).collect()
    }

    /// Clicks the middle of the first `text` below the title, on a screen of 80 by 24.
    pub(crate) fn click_on(&mut self, text: &str) {
        let screen = self.screen(80, 24);
        let found =
            |(row, line): (u16, &str)| Some((row, line[..line.find(text)?].chars().count()));
        let (row, column) = (0..).zip(screen.lines()).skip(1).find_map(found).expect(&screen);
        let event = Event::Mouse(MouseEvent {
            kind: MouseEventKind::Down(MouseButton::Left),
            column: (column + text.chars().count() / 2) as u16,
            row,
            modifiers: KeyModifiers::NONE,
        });
        assert!(self.handle(&event).is_continue());
        self.find_hint();
    }
}
