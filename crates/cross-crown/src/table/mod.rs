mod disc;
mod family;
mod rows;
mod text;

pub use disc::Overlap;
pub use family::Family;
#[cfg(feature = "files")]
pub(crate) use rows::Rows;

use crate::{Angle, Direction, Error, Place, Position, Screw, Span, Turn};

/// An angle table: the arc of each screw's slot at each level.
///
/// As text, each row is a level, from the innermost, with spaces between its arcs. The columns run
/// from the last screw to `A`, unless a header names them, and `-` stands where a slot has ended.
/// For the files that documents and spreadsheets make of that, there is `Table::read`.
///
/// ```
/// use cross_crown::{Family, Table};
///
/// let table: Table = "0-4 0-3\n1-4 2-3\n1-5 2-5".parse()?;
/// assert_eq!(table, Table::generate(Family::Nested, 2, 3)?);
/// assert_eq!(table.to_string(), "B    A\n0-4  0-3\n1-4  2-3\n1-5  2-5\n");
/// # Ok::<(), cross_crown::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    /// From screw `A` on, each from level 0.
    slots: Vec<Vec<Span>>,
    /// The end at which each screw's first cut is.
    first_cuts: Vec<Turn>,
    /// Each screw's last level.
    goal: Position,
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
    /// The most bytes in a table's file: room for the largest table with the longest angles.
    pub const MAX_FILE_BYTES: usize = 96 << 20;

    /// Checks `rows` of equal length, laid out as in text: from level 0, each from the last screw
    /// to `A`. Takes time linear in the cells.
    ///
    /// # Errors
    /// [`Error::Empty`], [`Error::TooLarge`], or [`Error::InCell`] for a ragged row or for arcs
    /// that no alternating cuts join.
    pub fn new(rows: &[impl AsRef<[Span]>]) -> Result<Self, Error> {
        let expected = rows.first().map_or(0, |row| row.as_ref().len());
        check_size(expected, rows.len())?;
        let mut widths = (1..).zip(rows.iter().map(|row| row.as_ref().len()));
        if let Some((row, found)) = widths.find(|&(_, width)| width != expected) {
            let place = Place { line: None, row, column: found.min(expected) + 1 };
            return Err(Error::RaggedRow { expected, found }.at(place));
        }
        let slot = |column: usize| rows.iter().map(|row| row.as_ref()[column]).collect();
        Self::from_slots(&(0..expected).rev().map(slot).collect::<Vec<Vec<_>>>())
    }

    /// Checks `slots` of any lengths: from screw `A` on, each from level 0.
    ///
    /// ```
    /// use cross_crown::{Span, Table};
    ///
    /// let arcs = |text: &str| text.split(' ').map(str::parse).collect::<Result<Vec<Span>, _>>();
    /// let table = Table::from_slots(&[arcs("0-2 1-2 1-3")?, arcs("0-3")?])?;
    /// assert_eq!(table.to_string(), "B    A\n0-3  0-2\n-    1-2\n-    1-3\n");
    /// # Ok::<(), cross_crown::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Table::new`].
    pub fn from_slots(slots: &[impl AsRef<[Span]>]) -> Result<Self, Error> {
        let slots: Vec<_> = slots.iter().map(|slot| slot.as_ref().to_vec()).collect();
        let screws = slots.len();
        let place = |screw, level| Place { line: None, row: level + 1, column: screws - screw };
        Self::from_slots_at(slots, place)
    }

    /// `place` takes a screw's index and a level.
    fn from_slots_at(
        slots: Vec<Vec<Span>>,
        place: impl Fn(usize, usize) -> Place,
    ) -> Result<Self, Error> {
        check_size(slots.len(), 1)?;
        let mut sides = Vec::with_capacity(slots.len());
        for (screw, slot) in slots.iter().enumerate() {
            check_size(1, slot.len())?;
            sides.push(first_cut(slot, |level| place(screw, level))?);
        }
        // A slot of equal arcs could begin at either end, so it follows the others.
        let usual = sides.iter().find_map(|&side| side).unwrap_or(Turn::Clockwise);
        let first_cuts = sides.iter().map(|side| side.unwrap_or(usual)).collect();
        let goal = slots.iter().map(|slot| slot.len() as u16 - 1).collect();
        Ok(Self { slots, first_cuts, goal })
    }

    /// The table with each arc changed, by a function that keeps or reverses the order of angles.
    pub(crate) fn map_arcs(&self, change: impl Fn(Span) -> Span) -> Self {
        let slots = self.slots.iter().map(|slot| slot.iter().map(|&arc| change(arc)).collect());
        Self::from_slots_at(slots.collect(), |_, _| unreachable!())
            .expect("the same ends are shared")
    }

    /// The table seen in a mirror: its least and greatest angles change places.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let extent = self.extent();
        let flip = |angle| extent.low.plus(extent.high).minus(angle);
        self.map_arcs(|Span { low, high }| Span { low: flip(high), high: flip(low) })
    }

    /// How many screws there are.
    pub fn screw_count(&self) -> usize {
        self.slots.len()
    }

    /// How many levels the longest slot has.
    pub fn level_count(&self) -> usize {
        self.level_counts().fold(0, usize::max)
    }

    /// How many levels each slot has, from screw `A` on.
    pub fn level_counts(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        self.slots.iter().map(Vec::len)
    }

    /// The screws, from `A` on.
    pub fn screws(&self) -> impl DoubleEndedIterator<Item = Screw> + ExactSizeIterator + use<> {
        (0..self.screw_count() as u16).map(Screw::new)
    }

    /// A screw's arcs from level 0: none if the table has no such screw.
    pub fn slot(&self, screw: Screw) -> &[Span] {
        self.slots.get(screw.index()).map_or(&[], Vec::as_slice)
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
        hull(&self.slots.iter().map(|slot| hull(slot)).collect::<Vec<_>>())
    }

    /// Every screw innermost.
    pub fn start(&self) -> Position {
        self.screws().map(|_| 0).collect()
    }

    /// Every screw outermost.
    pub fn goal(&self) -> Position {
        self.goal.clone()
    }

    /// Each screw's last level, from `A` on.
    #[inline]
    pub(crate) fn outermost(&self) -> &[u16] {
        self.goal.levels()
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
        if self.outermost().iter().any(|&last| last > 9) {
            format!("{position:#}")
        } else {
            position.to_string()
        }
    }

    pub(crate) fn check_fit(&self, position: &Position) -> Result<(), Error> {
        let (expected, found) = (self.screw_count(), position.levels().len());
        if found != expected {
            return Err(Error::WrongScrewCount { expected, found });
        }
        let mut levels = self.screws().zip(position.levels().iter().zip(self.outermost()));
        levels.find(|(_, (level, last))| level > last).map_or(Ok(()), |(screw, (&level, &last))| {
            Err(Error::NoSuchLevel { screw, level: level.into(), outermost: last.into() })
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

    /// The ends of a slot's arcs, in the order in which its screw meets them on the way out.
    #[cfg(feature = "svg")]
    pub(crate) fn sweeps(&self, screw: Screw) -> impl Iterator<Item = [Angle; 2]> {
        self.slot(screw).iter().enumerate().map(move |(level, arc)| {
            let exit = alternate(self.first_cuts[screw.index()], level);
            [arc.end(exit.opposite()), arc.end(exit)]
        })
    }

    /// The way from the starting angle to the first cut of screw `A`.
    pub(crate) fn first_turn(&self) -> Turn {
        self.first_cuts[0]
    }
}

fn check_size(screws: usize, levels: usize) -> Result<(), Error> {
    if screws == 0 || levels == 0 {
        Err(Error::Empty)
    } else if screws > Table::MAX_SCREWS || levels > Table::MAX_LEVELS {
        Err(Error::TooLarge)
    } else {
        Ok(())
    }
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
