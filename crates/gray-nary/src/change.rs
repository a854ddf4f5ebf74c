/// A step between neighbouring words: one digit takes a new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Change {
    /// Which digit changes. Digit 0 is the fastest, and the last in text.
    pub digit: usize,
    /// Its value before the step.
    pub from: u32,
    /// Its value after the step.
    pub to: u32,
}

impl Change {
    /// The step that undoes this one.
    #[inline]
    #[must_use]
    pub fn inverse(self) -> Self {
        Self { digit: self.digit, from: self.to, to: self.from }
    }
}
