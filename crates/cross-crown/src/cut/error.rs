use std::fmt;

use crate::{Error, Overlap};

/// Why there is no [`Disc`](crate::Disc). Lengths are in millimetres.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CutError {
    /// The disc is too small to keep its walls.
    #[error(
        "the slots would merge, or leave a wall thinner than {wall} mm: {}",
        least_diameter.map_or_else(
            || format!("no diameter up to {} mm works", Length::MOST),
            |least| format!("the least diameter that works is {least} mm"),
        )
    )]
    #[non_exhaustive]
    SlotsMerge {
        /// The least wall that was asked for.
        wall: f64,
        /// The least diameter that keeps it, to a tenth, if one of up to ten metres does.
        least_diameter: Option<f64>,
    },
    /// Two slots meet on a disc of any size.
    #[error("the slots would merge at any diameter, because {0}")]
    Overlap(Overlap),
    /// A length is too small, too large or not a number.
    #[error("the {length} must be from {} to {} mm, not {value}", length.least(), Length::MOST)]
    #[non_exhaustive]
    InvalidLength {
        /// Which length.
        length: Length,
        /// What was given.
        value: f64,
    },
    /// The beam is about as wide as the hole for the pivot, or wider.
    #[error("a kerf of {kerf} mm is too wide to cut a hole for a pin of {pin} mm")]
    #[non_exhaustive]
    KerfTooWide {
        /// The kerf.
        kerf: f64,
        /// The pin's diameter.
        pin: f64,
    },
    /// The slots would be more than twice as wide as their pins.
    #[error(
        "a clearance of {clearance} mm is more than the pin's {pin} mm: \
         give how much wider than the pin a slot is, not its whole width"
    )]
    #[non_exhaustive]
    ClearanceTooWide {
        /// The clearance.
        clearance: f64,
        /// The pin's diameter.
        pin: f64,
    },
    /// The table passes [`Disc::MAX_ARCS`](crate::Disc::MAX_ARCS).
    #[error("a disc to cut has at most {limit} arcs")]
    #[non_exhaustive]
    TooManyArcs {
        /// The most arcs.
        limit: usize,
    },
    /// The start cannot exist, so the puzzle could not be put together.
    #[error(transparent)]
    Table(#[from] Error),
}

/// One of the [`Dimensions`](crate::Dimensions).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Length {
    /// Of the disc.
    Diameter,
    /// The pins' diameter.
    Pin,
    /// What a slot is wider than a pin.
    Clearance,
    /// What the beam burns away.
    Kerf,
    /// The least wall.
    Wall,
}

impl Length {
    pub(super) const MOST: f64 = 10_000.0;

    pub(super) fn least(self) -> f64 {
        if matches!(self, Self::Clearance | Self::Kerf) { 0.0 } else { 0.1 }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
