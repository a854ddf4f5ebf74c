//! Boards drawn as rows of characters.

use std::io::Read;
use std::str::FromStr;

use crate::read::{Error, ErrorKind, Item, Unit, read_text, text};
use crate::words::{is_separator, whole, words};
use crate::{Board, Steps};

/// What a square of a [`Map`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// `#`, or Moving AI's `@`, `O` and `T`.
    Wall,
    /// `.`, `G`, `S` or `E`.
    Ground,
    /// `W`, which joins only water.
    Water,
}

/// Rows of marks, with or without the Moving AI header. It takes a byte a square, and may have 2²⁶.
///
/// ```
/// use perm_parity::Steps;
/// use perm_parity::read::{Map, Terrain};
///
/// let map: Map = "..W\n#..".parse()?;
/// assert_eq!(map.terrain(2, 0), Terrain::Water);
/// assert_eq!(map.board(Steps::Side)?.cell_count(), 4);
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Map {
    width: usize,
    squares: Vec<Terrain>,
}

impl Map {
    const MAX_SQUARES: usize = 1 << 26;

    /// Reads a map's file.
    ///
    /// # Errors
    /// For an unknown mark, ragged rows, or a size that differs from the header's.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        read_text(source)?.parse()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.squares.len() / self.width
    }

    /// The square in column `x` and row `y`, from 0 at the top left. All outside is wall.
    pub fn terrain(&self, x: usize, y: usize) -> Terrain {
        let is_inside = x < self.width && y < self.height();
        if is_inside { self.squares[y * self.width + x] } else { Terrain::Wall }
    }

    /// The board of its ground, joined by `steps`.
    ///
    /// # Errors
    /// If there is no ground, or the map is too large for a board.
    pub fn board(&self, steps: Steps) -> Result<Board, Error> {
        let is_cell = |y, x| self.squares[y * self.width + x] == Terrain::Ground;
        Ok(Board::from_grid(self.height(), self.width, steps, is_cell)?)
    }

    /// The board of its ground and its water, each joined by their sides and only to their own kind.
    ///
    /// # Errors
    /// If it has neither, or is too large for a board.
    pub fn board_with_water(&self) -> Result<Board, Error> {
        let is_cell = |y, x| self.terrain(x, y) != Terrain::Wall;
        let board = Board::from_grid(self.height(), self.width, Steps::Side, is_cell)?;
        Ok(board.with_water(|y, x| self.terrain(x, y) == Terrain::Water)?)
    }
}

fn terrain(mark: char) -> Option<Terrain> {
    match mark {
        '.' | 'G' | 'S' | 'E' => Some(Terrain::Ground),
        '#' | '@' | 'O' | 'T' => Some(Terrain::Wall),
        'W' | '~' => Some(Terrain::Water),
        _ => None,
    }
}

fn marks(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| c == '.' || !is_separator(c))
}

/// Goes by the majority, so that a slip in a row is reported as one.
fn is_row(line: &str) -> bool {
    let lead = marks(line).take(64).map(|mark| if terrain(mark).is_some() { 1 } else { -1 });
    lead.sum::<i32>() > 0
}

/// The number of lines of a Moving AI header.
fn header_length(text: &str) -> Option<usize> {
    let is_end = |line: &str| words(line).take(2).map(str::to_lowercase).eq(["map"]);
    text::lines(text).take(10).position(|(_, line)| is_end(line)).map(|at| at + 1)
}

fn declared(line: &str, key: &str) -> Option<usize> {
    let mut words = words(line);
    words.next().filter(|word| word.eq_ignore_ascii_case(key))?;
    whole(words.next()?)
}

/// Whether the text has a header with a size, or else is mostly rows, some of them with a `.`.
pub(super) fn is_announced(text: &str) -> bool {
    let lines = || text::lines(text).map(|(_, line)| line);
    let lead: i32 = lines().take(100).map(|line| if is_row(line) { 2 } else { -1 }).sum();
    header_length(text)
        .is_some_and(|n| lines().take(n).any(|line| declared(line, "height").is_some()))
        || lead > 0 && lines().any(|line| line.contains('.') && is_row(line))
}

impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let header = header_length(text);
        let is_whole_row = |line: &str| marks(line).all(|mark| terrain(mark).is_some());
        let mut lines = text::lines(text).map(|(_, line)| line);
        let first = lines.clone().skip(header.unwrap_or(0)).find(|line| is_whole_row(line));
        let width = first.map_or(0, |line| marks(line).count());
        // A line as wide as the map, in one word or mostly of marks, is a row with a slip in it.
        let ends_title = |line: &str| {
            is_whole_row(line)
                || is_row(line) && line.contains('.')
                || marks(line).count() == width && (is_row(line) || words(line).count() == 1)
        };
        let title = header.or_else(|| lines.position(ends_title)).unwrap_or(0);
        let (mut squares, mut shape) = (Vec::new(), None);
        for (number, line) in text::lines(text).skip(title) {
            let before = squares.len();
            for mark in marks(line) {
                let mark = if header.is_some() { mark.to_ascii_uppercase() } else { mark };
                squares.push(terrain(mark).ok_or_else(|| Item::MapRow.is_not(line, number))?);
            }
            let (found, indent) = (squares.len() - before, line.len() - line.trim_start().len());
            let &mut (width, margin) = shape.get_or_insert((found, indent));
            if found != width {
                return Err(ErrorKind::Ragged(Unit::Cells, found, width).on(number));
            }
            // A gap would be a missing cell, unless all marks stand apart.
            if indent != margin || found != line.len() && ![1, found].contains(&words(line).count())
            {
                return Err(Item::MapRow.is_not(line, number));
            }
            if squares.len() > Self::MAX_SQUARES {
                return Err(ErrorKind::TooMany(Unit::Cells, Self::MAX_SQUARES).on(number));
            }
        }
        let (width, _) = shape.filter(|_| !squares.is_empty()).ok_or(Item::MapRow)?;
        let sizes =
            [("height", Unit::Rows, squares.len() / width), ("width", Unit::Columns, width)];
        for (number, line) in text::lines(text).take(title) {
            for (key, unit, found) in sizes {
                if let Some(size) = declared(line, key).filter(|&size| size != found) {
                    return Err(ErrorKind::Miscounted(unit, size, found).on(number));
                }
            }
        }
        Ok(Self { width, squares })
    }
}
