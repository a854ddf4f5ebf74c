/// The heuristic of an optimal search. As text, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Estimate {
    /// The [sum of the tokens' distances](crate::solve::space::PackedDistance).
    Distance,
    /// Additive pattern databases, sized to the work. They serve one blank on up to 64 cells;
    /// other puzzles get `Distance`.
    #[cfg(feature = "tables")]
    Tables,
}

#[cfg(feature = "tables")]
crate::names::named!(Estimate, Distance "distance", Tables "tables");
#[cfg(not(feature = "tables"))]
crate::names::named!(Estimate, Distance "distance");
