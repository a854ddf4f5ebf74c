mod disc;
mod family;

use std::fmt;

pub use disc::Overlap;
pub use family::Family;

use crate::{Angle, Direction, Error, Place, Position, Screw, Span, Turn};

/// An angle table: the arc of each screw's slot at each level.
///
/// As text, each row is a level, from the innermost, and the columns run from the last screw to
/// `A`. Reading accepts what documents and spreadsheets make of that: any dash, with or without
/// spaces; tabs, commas, semicolons, bars or spaces between cells; quotes, degree signs and decimal
/// commas; titles above, `#` comments, a header that names the screws in any order, a column
/// that numbers the levels and, under a header, columns of notes. [`Table::read`] also takes
/// bytes, and tells what it passed over.
///
/// ```
/// use cross_crown::{Family, Table};
///
/// let table: Table = "My first disc\nB; A\n0 – 4; 0 – 3\n1 – 4; 2 – 3\n1 – 5; 2 – 5".parse()?;
/// assert_eq!(table, Table::generate(Family::Nested, 2, 3)?);
/// assert_eq!(table.to_string(), "B    A\n0-4  0-3\n1-4  2-3\n1-5  2-5\n");
/// # Ok::<(), cross_crown::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    /// Screw by screw from `A`, each from level 0.
    arcs: Vec<Span>,
    /// The end at which each screw's first cut is.
    first_cuts: Vec<Turn>,
    levels: usize,
}

/// Where a screw passes between two levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cut {
    /// The angle at which the cross must stand.
    pub angle: Angle,
    /// The way to turn, from inside either of the arcs that it joins, to reach it.
    pub turn: Turn,
}

impl Table {
    /// The most screws in a table.
    pub const MAX_SCREWS: usize = 1024;
    /// The most levels in a table.
    pub const MAX_LEVELS: usize = 1024;

    /// Checks rows laid out as in text: from level 0, each from the last screw to `A`. Takes time
    /// linear in the cells.
    ///
    /// # Errors
    /// [`Error::Empty`], [`Error::TooLarge`], or [`Error::InCell`] for a ragged row or for arcs
    /// that no alternating cuts join.
    pub fn new(rows: &[impl AsRef<[Span]>]) -> Result<Self, Error> {
        let screws = rows.first().map_or(0, |row| row.as_ref().len());
        check_size(screws, rows.len())?;
        let place = |level: usize, column| Place { line: None, row: level + 1, column };
        for (level, row) in rows.iter().enumerate() {
            check_width(screws, row.as_ref().len(), |column| place(level, column))?;
        }
        let arc = |screw, level: usize| rows[level].as_ref()[screws - 1 - screw];
        Self::from_fn(screws, rows.len(), arc, |screw, level| place(level, screws - screw))
    }

    /// Makes a table of a checked size. Both functions take a screw's index and a level.
    pub(crate) fn from_fn(
        screws: usize,
        levels: usize,
        arc: impl Fn(usize, usize) -> Span,
        place: impl Fn(usize, usize) -> Place,
    ) -> Result<Self, Error> {
        let arcs: Vec<_> = (0..screws * levels).map(|at| arc(at / levels, at % levels)).collect();
        let mut sides = Vec::with_capacity(screws);
        for (screw, slot) in arcs.chunks(levels).enumerate() {
            sides.push(first_cut(slot, |level| place(screw, level))?);
        }
        // A slot of equal arcs could begin at either end, so it follows the others.
        let usual = sides.iter().find_map(|&side| side).unwrap_or(Turn::Clockwise);
        let first_cuts = sides.iter().map(|side| side.unwrap_or(usual)).collect();
        Ok(Self { arcs, first_cuts, levels })
    }

    /// The table seen in a mirror: its least and greatest angles change places.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "a mirror keeps a table valid")]
    pub fn mirrored(&self) -> Self {
        let extent = self.extent();
        let flip = |angle| extent.low.plus(extent.high).minus(angle);
        let arc = |screw, level| {
            let Span { low, high } = self.arcs[screw * self.levels + level];
            Span { low: flip(high), high: flip(low) }
        };
        Self::from_fn(self.screw_count(), self.levels, arc, |_, _| unreachable!()).expect("valid")
    }

    /// How many screws there are.
    pub fn screw_count(&self) -> usize {
        self.first_cuts.len()
    }

    /// How many levels each slot has.
    pub fn level_count(&self) -> usize {
        self.levels
    }

    /// The screws, from `A` on.
    pub fn screws(&self) -> impl DoubleEndedIterator<Item = Screw> + ExactSizeIterator + use<> {
        (0..self.screw_count() as u16).map(Screw::new)
    }

    /// A screw's arcs from level 0: none if the table has no such screw.
    pub fn slot(&self, screw: Screw) -> &[Span] {
        self.arcs.chunks(self.levels).nth(screw.index()).unwrap_or_default()
    }

    /// The cut by which a screw leaves a level in this direction, if there is one.
    pub fn cut(&self, screw: Screw, level: usize, direction: Direction) -> Option<Cut> {
        let outer = level.checked_add(usize::from(direction == Direction::Out))?;
        let (inner, arc) = (outer.checked_sub(1)?, self.slot(screw).get(outer)?);
        let turn = alternate(self.first_cuts[screw.index()], inner);
        Some(Cut { angle: arc.end(turn), turn })
    }

    /// From the least angle of the table to its greatest. Takes time linear in the cells.
    pub fn extent(&self) -> Span {
        hull(&self.arcs)
    }

    /// Every screw innermost.
    pub fn start(&self) -> Position {
        self.screws().map(|_| 0).collect()
    }

    /// Every screw outermost.
    pub fn goal(&self) -> Position {
        self.screws().map(|_| self.levels as u16 - 1).collect()
    }

    /// Reads a position of this table. Whether it can exist depends on the slack, and is left to
    /// [`Puzzle::range`](crate::Puzzle::range).
    ///
    /// # Errors
    /// [`Error::InvalidPosition`], [`Error::WrongScrewCount`] or [`Error::NoSuchLevel`].
    pub fn position(&self, text: &str) -> Result<Position, Error> {
        let position = Position::read(text, self.screw_count() == 1)?;
        self.check_fit(&position).map(|()| position)
    }

    /// A position as text: digits run together up to ten levels, and spaced beyond.
    pub fn label(&self, position: &Position) -> String {
        if self.levels > 10 { format!("{position:#}") } else { position.to_string() }
    }

    pub(crate) fn check_fit(&self, position: &Position) -> Result<(), Error> {
        let (expected, found) = (self.screw_count(), position.levels().len());
        if found != expected {
            return Err(Error::WrongScrewCount { expected, found });
        }
        let mut levels = self.screws().zip(position.levels().iter().copied().map(usize::from));
        levels.find(|&(_, level)| level >= self.levels).map_or(Ok(()), |(screw, level)| {
            Err(Error::NoSuchLevel { screw, level, outermost: self.levels - 1 })
        })
    }

    /// Every arc, with its screw and level.
    pub(crate) fn arcs(&self) -> impl Iterator<Item = (Screw, usize, Span)> {
        self.screws().flat_map(|screw| {
            self.slot(screw).iter().enumerate().map(move |(level, &arc)| (screw, level, arc))
        })
    }

    /// Every cut, with its screw and the level inside it.
    pub(crate) fn cuts(&self) -> impl Iterator<Item = (Screw, usize, Cut)> {
        self.arcs().filter_map(|(screw, level, _)| {
            Some((screw, level, self.cut(screw, level, Direction::Out)?))
        })
    }

    /// The way from the starting angle to the first cut of screw `A`.
    pub(crate) fn first_turn(&self) -> Turn {
        self.first_cuts[0]
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = |screw: Screw| {
            let arcs = self.slot(screw).iter().map(Span::to_string);
            let cells: Vec<_> = std::iter::once(screw.to_string()).chain(arcs).collect();
            let widest = cells.iter().map(String::len).max().unwrap_or(0);
            (cells, if screw.index() == 0 { 0 } else { widest + 2 })
        };
        let columns: Vec<_> = self.screws().rev().map(column).collect();
        for row in 0..=self.levels {
            for (cells, width) in &columns {
                write!(f, "{:width$}", cells[row])?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

pub(crate) fn check_size(screws: usize, levels: usize) -> Result<(), Error> {
    if screws == 0 || levels == 0 {
        Err(Error::Empty)
    } else if screws > Table::MAX_SCREWS || levels > Table::MAX_LEVELS {
        Err(Error::TooLarge)
    } else {
        Ok(())
    }
}

pub(crate) fn check_width(
    expected: usize,
    found: usize,
    place: impl Fn(usize) -> Place,
) -> Result<(), Error> {
    if found == expected {
        return Ok(());
    }
    Err(Error::RaggedRow { expected, found }.at(place(found.min(expected) + 1)))
}

/// From the least angle of some arcs to their greatest.
fn hull(arcs: &[Span]) -> Span {
    let join = |a: Span, b: &Span| Span { low: a.low.min(b.low), high: a.high.max(b.high) };
    arcs.iter().fold(arcs[0], join)
}

/// The end that is reached `cuts` cuts after one at `end`.
fn alternate(end: Turn, cuts: usize) -> Turn {
    if cuts.is_multiple_of(2) { end } else { end.opposite() }
}

/// The end at which a slot's cuts must begin, or `None` if either would do.
fn first_cut(slot: &[Span], place: impl Fn(usize) -> Place) -> Result<Option<Turn>, Error> {
    let mut first = None;
    for (level, (&inner, &outer)) in slot.iter().zip(&slot[1..]).enumerate() {
        let shared = match (inner.low == outer.low, inner.high == outer.high) {
            (true, true) => continue,
            (true, false) => Turn::Anticlockwise,
            (false, true) => Turn::Clockwise,
            (false, false) => return Err(Error::NoSharedEnd { inner, outer }.at(place(level + 1))),
        };
        let implied = alternate(shared, level);
        if *first.get_or_insert(implied) != implied {
            return Err(Error::CutsDoNotAlternate { inner, outer }.at(place(level + 1)));
        }
    }
    Ok(first)
}
