/// The families of codes. As text: `reflected`, `modular` or `nested`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Kind {
    /// Each digit sweeps up and down its range by ones: `00 01 02 12 11 10 20 21 22`.
    /// Any radices.
    Reflected,
    /// Each digit only counts up, and wraps to zero: `00 01 02 12 10 11 21 22 20`.
    /// Any radices; with equal ones the last word is one step from the first.
    Modular,
    /// Reflected ternary codes, one inside another, with steps of ±1. The code of radix `r` begins
    /// with the whole code of radix `r - 2`. Any odd radices.
    Nested,
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::Reflected, Self::Modular, Self::Nested];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Reflected => "reflected",
            Self::Modular => "modular",
            Self::Nested => "nested",
        }
    }
}
