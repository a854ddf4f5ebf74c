//! A drawing surface that may be larger than the screen.

use std::ops::{Add, Sub};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Style;

/// A place or a size, in characters. `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) x: i64,
    pub(crate) y: i64,
}

impl Point {
    pub(crate) const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Whether a box of this size at the origin holds `point`.
    pub(crate) fn holds(self, point: Self) -> bool {
        (0..self.x).contains(&point.x) && (0..self.y).contains(&point.y)
    }

    /// Whether a box of this size fits one of the size `room`.
    pub(crate) fn fits(self, room: Self) -> bool {
        self.x <= room.x && self.y <= room.y
    }

    /// The middle of a box of this size.
    pub(crate) fn middle(self) -> Self {
        Self::new(self.x / 2, self.y / 2)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// The part of a game's sheet that is on the screen. What is drawn outside it is dropped.
pub(crate) struct Sheet<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) area: Rect,
    /// The sheet's point at the area's top left.
    pub(super) origin: Point,
}

impl Sheet<'_> {
    /// Whether any of this box is on the screen.
    pub(crate) fn shows(&self, corner: Point, size: Point) -> bool {
        let far = corner + size - self.origin - Point::new(1, 1);
        (Point::new(self.area.width.into(), self.area.height.into()) + size - Point::new(1, 1))
            .holds(far)
    }

    fn cell(&mut self, at: Point) -> Option<&mut Cell> {
        let Point { x, y } = at - self.origin;
        let place = || (self.area.x + x as u16, self.area.y + y as u16);
        let place = self.shows(at, Point::new(1, 1)).then(place)?;
        self.buffer.cell_mut(place)
    }

    pub(crate) fn put(&mut self, at: Point, symbol: char, style: impl Into<Style>) {
        if let Some(cell) = self.cell(at) {
            cell.set_char(symbol).set_style(style);
        }
    }

    /// Restyles what is already there.
    pub(crate) fn tint(&mut self, at: Point, style: impl Into<Style>) {
        if let Some(cell) = self.cell(at) {
            cell.set_style(style);
        }
    }

    /// Writes characters that are each one column wide.
    pub(crate) fn text(&mut self, at: Point, text: &str, style: impl Into<Style>) {
        let style = style.into();
        for (x, symbol) in (at.x..).zip(text.chars()) {
            self.put(Point { x, ..at }, symbol, style);
        }
    }

    /// Draws a line of Braille dots, which are two to a column and four to a row.
    pub(crate) fn line(&mut self, from: Point, to: Point, style: impl Into<Style> + Copy) {
        const BLANK: u32 = 0x2800;
        const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

        let corner = Point::new(from.x.min(to.x), from.y.min(to.y));
        let way = to - from;
        if !self.shows(corner, Point::new(way.x.abs() + 1, way.y.abs() + 1)) {
            return;
        }
        let steps = (2 * way.x.abs()).max(4 * way.y.abs()).max(1);
        for step in 0..=steps {
            let x = 2 * from.x + 1 + 2 * way.x * step / steps;
            let y = 4 * from.y + 2 + 4 * way.y * step / steps;
            if let Some(cell) = self.cell(Point::new(x / 2, y / 4)) {
                let old = cell.symbol().chars().map(u32::from).find(|code| code & !0xff == BLANK);
                let dots = old.unwrap_or(BLANK) | DOTS[y as usize % 4][x as usize % 2];
                cell.set_char(char::from_u32(dots).unwrap_or(' ')).set_style(style);
            }
        }
    }
}
