/// How a [`Solver`](crate::Solver) looks for moves. As text, its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Method {
    /// The fewest moves where a small, fixed search finds them, and otherwise `Quick`.
    #[default]
    Auto,
    /// Few moves, for every solvable position, in polynomial time.
    Quick,
    /// The fewest moves, however long that takes.
    Optimal,
    /// Lucas's tour and garage: a proof more than a method, as its solutions are very long.
    Lucas,
    /// Ever fewer moves, until they are proven the fewest or the nodes or the time run out, which
    /// is not giving up. See [`Solver::solve_anytime`](crate::Solver::solve_anytime).
    Anytime,
}

crate::names::named!(
    Method, Auto "auto", Quick "quick", Anytime "anytime", Optimal "optimal", Lucas "lucas"
);
