//! A board on the terminal: where its tiles go, and how each looks.

use perm_parity::draw::{Layout, Piece};
use perm_parity::{BLANK, Board, Cell, Token};
use ratatui::style::{Color, Style};

use crate::game::{Point, Sheet, colour};

/// The water cools on its way from the source.
const PIPE_COLOURS: [u8; Piece::COLOURS] = [203, 221, 114, 75];
/// What stands in a piece's middle, by its openings as bits. A pipe ends in a valve.
const JOINTS: [char; 16] =
    ['◉', '◉', '◉', '╚', '◉', '║', '╔', '╠', '◉', '╝', '═', '╩', '╗', '╣', '╦', '╬'];

/// What a tile has to say. Each mark has its own signs, for screens without colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Plain,
    Home,
    Legal,
    Chosen,
    Hinted,
}

impl Mark {
    fn looks(self) -> (Color, [char; 2]) {
        match self {
            Self::Plain => (colour::PLAIN, [' ', ' ']),
            Self::Home => (colour::HOME, [' ', ' ']),
            Self::Legal => (colour::LEGAL, ['‹', '›']),
            Self::Chosen => (colour::CHOSEN, ['[', ']']),
            Self::Hinted => (colour::HINT, ['»', '«']),
        }
    }
}

pub(super) struct Tiles {
    layout: Layout,
    /// Whether tokens are pieces of pipe.
    pipes: bool,
    /// Whether edges are drawn, as no rule of the grid implies them.
    linked: bool,
    /// The columns of the widest label.
    digits: i64,
    tile: Point,
    pitch: Point,
}

impl Tiles {
    pub(super) fn new(board: &Board, layout: Layout, pipes: bool, greatest: Token) -> Self {
        let digits = if pipes { 1 } else { greatest.to_string().len() as i64 };
        // Gaps for the edges would break up a picture on a grid.
        let linked = board.steps().is_none() && !(pipes && board.grid_size().is_some());
        Self { layout, pipes, linked, digits, tile: Point::default(), pitch: Point::default() }
    }

    pub(super) fn fit(&mut self, room: Point) -> Point {
        let label = self.digits + if self.pipes { 2 } else { 3 };
        let gap = if self.linked { Point::new(2, 1) } else { Point::default() };
        let mut size = Point::default();
        for (width, height) in [(11, 5), (7, 3), (0, 1)] {
            self.tile = Point::new(label.max(width), height);
            self.pitch = self.tile + gap;
            size = self.scaled(self.layout.extent()) + self.tile;
            if size.fits(room) {
                break;
            }
        }
        size
    }

    fn scaled(&self, [x, y]: [f64; 2]) -> Point {
        Point::new(
            (x * self.pitch.x as f64).round() as i64,
            (y * self.pitch.y as f64).round() as i64,
        )
    }

    fn corner(&self, cell: Cell) -> Point {
        self.scaled(self.layout.spots()[cell])
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        self.corner(cell) + self.tile.middle()
    }

    pub(super) fn cell_at(&self, at: Point) -> Option<Cell> {
        (0..self.layout.spots().len())
            .map(Cell::new)
            .find(|&cell| self.tile.holds(at - self.corner(cell)))
    }

    pub(super) fn draw(
        &self,
        sheet: &mut Sheet<'_>,
        board: &Board,
        tokens: impl Fn(Cell) -> Option<Token>,
        mark: impl Fn(Cell) -> Mark,
    ) {
        if self.linked {
            for (a, b) in board.edges() {
                sheet.line(self.centre(a), self.centre(b), colour::FAINT);
            }
        }
        for cell in board.cells() {
            let corner = self.corner(cell);
            match tokens(cell) {
                _ if !sheet.shows(corner, self.tile) => {}
                None => sheet.text(corner + self.tile.middle(), "?", colour::FAINT),
                Some(BLANK) => self.draw_blank(sheet, corner, mark(cell)),
                Some(token) if self.pipes => {
                    let dark =
                        board.coordinates(cell).is_some_and(|(row, col)| (row + col) % 2 == 1);
                    if let Some(piece) = Piece::of(token) {
                        self.draw_piece(sheet, corner, piece, mark(cell), dark);
                    }
                }
                Some(token) => self.draw_number(sheet, corner, token, mark(cell)),
            }
        }
    }

    fn draw_blank(&self, sheet: &mut Sheet<'_>, corner: Point, mark: Mark) {
        let (tint, [open, close]) = mark.looks();
        let tint = if mark == Mark::Plain { colour::FAINT } else { tint };
        let at = corner + self.tile.middle() - Point::new(1, 0);
        sheet.text(at, &format!("{open}○{close}"), tint);
    }

    fn draw_number(&self, sheet: &mut Sheet<'_>, corner: Point, token: Token, mark: Mark) {
        let (tint, [open, close]) = mark.looks();
        let face = Style::new().fg(colour::INK).bg(tint).bold();
        // Half blocks above and below, and a spare column, part a tile from its neighbours.
        let width = self.tile.x as usize - 1;
        for y in 0..self.tile.y {
            let at = corner + Point::new(0, y);
            if y == self.tile.y / 2 {
                sheet.text(at, &format!("{:^width$}", format!("{open}{token}{close}")), face);
            } else if y == 0 {
                sheet.text(at, &"▄".repeat(width), tint);
            } else if y == self.tile.y - 1 {
                sheet.text(at, &"▀".repeat(width), tint);
            } else {
                sheet.text(at, &" ".repeat(width), face);
            }
        }
    }

    fn draw_piece(
        &self,
        sheet: &mut Sheet<'_>,
        corner: Point,
        piece: Piece,
        mark: Mark,
        dark: bool,
    ) {
        let ground = Color::Indexed(match mark {
            Mark::Plain | Mark::Home => 237 - 2 * u8::from(dark),
            Mark::Legal => 23,
            Mark::Chosen => 25,
            Mark::Hinted => 94,
        });
        let style = Style::new().fg(Color::Indexed(PIPE_COLOURS[piece.colour()])).bg(ground).bold();
        for y in 0..self.tile.y {
            sheet.text(corner + Point::new(0, y), &" ".repeat(self.tile.x as usize), style);
        }
        let (tint, [open, close]) = mark.looks();
        sheet.put(corner, open, tint);
        sheet.put(corner + Point::new(self.tile.x - 1, 0), close, tint);

        let middle = self.tile.middle();
        let mut joint = 0;
        for (way, (down, right)) in
            (0..4).zip(Piece::WAYS).filter(|&(way, _)| piece.openings()[way])
        {
            joint |= 1 << way;
            let step = Point::new(right as i64, down as i64);
            let arm = std::iter::successors(Some(middle), |&at| Some(at + step));
            for at in arm.take_while(|&at| self.tile.holds(at)) {
                sheet.put(corner + at, if down == 0 { '═' } else { '║' }, style);
            }
        }
        sheet.put(corner + middle, JOINTS[joint], style);
    }
}
