use super::error::{CutError, Length};

/// What a maker chooses for a [`Disc`](crate::Disc), in millimetres.
///
/// ```
/// let dimensions = cross_crown::Dimensions::new(120.0, 3.0).clearance(0.1).kerf(0.15).wall(2.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Dimensions {
    pub(super) diameter: f64,
    pub(super) pin: f64,
    pub(super) clearance: f64,
    pub(super) kerf: f64,
    pub(super) wall: f64,
}

impl Dimensions {
    /// The [clearance](Dimensions::clearance) unless another is set.
    pub const DEFAULT_CLEARANCE: f64 = 0.2;
    /// The least [wall](Dimensions::wall) unless another is set.
    pub const DEFAULT_WALL: f64 = 1.0;

    /// A disc of this `diameter`, for pins that are `pin` across, with no kerf.
    pub fn new(diameter: f64, pin: f64) -> Self {
        Self {
            diameter,
            pin,
            clearance: Self::DEFAULT_CLEARANCE,
            kerf: 0.0,
            wall: Self::DEFAULT_WALL,
        }
    }

    /// Sets how much wider than a pin the slots and the cross's channels are.
    pub fn clearance(self, clearance: f64) -> Self {
        Self { clearance, ..self }
    }

    /// Sets the width that the beam burns away. The outlines lie half of it into the waste, so the
    /// parts keep their size.
    pub fn kerf(self, kerf: f64) -> Self {
        Self { kerf, ..self }
    }

    /// Sets the thinnest wall that the material stands.
    pub fn wall(self, wall: f64) -> Self {
        Self { wall, ..self }
    }

    pub(super) fn slot_width(self) -> f64 {
        self.pin + self.clearance
    }

    pub(super) fn check(self) -> Result<(), CutError> {
        for (length, value) in [
            (Length::Diameter, self.diameter),
            (Length::Pin, self.pin),
            (Length::Clearance, self.clearance),
            (Length::Kerf, self.kerf),
            (Length::Wall, self.wall),
        ] {
            if !(length.least()..=Length::MOST).contains(&value) {
                return Err(CutError::InvalidLength { length, value });
            }
        }
        // A hole's outline is the kerf narrower than the hole.
        if self.pin - self.kerf < Length::Pin.least() / 2.0 {
            return Err(CutError::KerfTooWide { kerf: self.kerf, pin: self.pin });
        }
        if self.clearance > self.pin {
            return Err(CutError::ClearanceTooWide { clearance: self.clearance, pin: self.pin });
        }
        Ok(())
    }
}
