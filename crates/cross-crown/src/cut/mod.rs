//! A disc and its cross to cut from a sheet, and what their play allows.
//!
//! [`layout`] places the levels, [`play`] works out how far the cross can overrun them, and
//! [`outlines`] gives the shapes.

mod dimensions;
mod error;
mod layout;
mod outlines;
mod play;

pub use dimensions::Dimensions;
pub use error::{CutError, Length};
use layout::Layout;
use play::Play;

use crate::{Puzzle, Table};

/// A table laid out in millimetres, for pins that ride in the slots of a disc and in the channels
/// of a cross. The two turn on a further pin, in holes that fit it without play.
///
/// It is also the state space of the puzzle as made, for any strategy of [`puzzle_graph`]. Unlike
/// one slack for a whole [`Puzzle`], the play is a larger angle near the hub, and a pin can slip
/// through a cut a little before the cross is there.
///
/// ```
/// use cross_crown::{Dimensions, Disc, Limits, Table};
///
/// let table = Table::named("cross-crown-7")?;
/// let tight = Disc::new(&table, Dimensions::new(150.0, 3.0).clearance(0.2).kerf(0.15))?;
/// assert_eq!(tight.length(&Limits::new())?, Some(2400_u32.into()));
/// assert!(tight.to_svg().contains("mm"));
///
/// let loose = Disc::new(&table, Dimensions::new(150.0, 3.0).clearance(1.0))?;
/// assert!(loose.shortcuts().count() > 0);
/// assert!(loose.length(&Limits::new())? < Some(2400_u32.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Disc {
    /// In degrees, and without play.
    exact: Puzzle,
    layout: Layout,
    play: Play,
}

impl Disc {
    /// The most arcs in a table to cut.
    pub const MAX_ARCS: usize = 4096;

    /// Lays a `table` out to these `dimensions`. [Ordinals](Table::is_ordinal) are stretched to the
    /// widest span that fits, and any other angles are degrees.
    ///
    /// The levels are evenly spaced, from two fifths of the radius to the rim, and all walls are at
    /// least as thick as those between levels. The levels close up towards the rim if slots need
    /// more room from each other, and spread towards the hub to keep the least wall.
    ///
    /// # Errors
    /// [`CutError::SlotsMerge`] or [`CutError::Overlap`] if the disc cannot be made, and any other
    /// kind for a fault of the question.
    pub fn new(table: &Table, dimensions: Dimensions) -> Result<Self, CutError> {
        dimensions.check()?;
        if table.level_counts().sum::<usize>() > Self::MAX_ARCS {
            return Err(CutError::TooManyArcs { limit: Self::MAX_ARCS });
        }
        Puzzle::new(table.clone()).range(&table.start())?;
        let (layout, table) = layout::fit(table, dimensions)?;
        Ok(Self { play: Play::new(&table, &layout), exact: Puzzle::new(table), layout })
    }

    /// The table as it is cut, in degrees.
    pub fn table(&self) -> &Table {
        self.exact.table()
    }

    /// From the centre to the middle of each level, in millimetres.
    pub fn radii(&self) -> impl ExactSizeIterator<Item = f64> {
        (0..self.layout.levels).map(|level| self.layout.radius(level))
    }

    /// How far the cross can overrun an arc at each level, in degrees.
    pub fn slacks(&self) -> impl ExactSizeIterator<Item = f64> {
        (0..self.layout.levels).map(|level| play::overrun(&self.layout, level).to_degrees())
    }

    /// The thinnest wall of either part as it comes from the cutter, in millimetres.
    pub fn least_wall(&self) -> f64 {
        self.layout.wall
    }
}
