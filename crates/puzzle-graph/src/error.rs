use crate::parts::Named;
use crate::{Reason, Stats, Strategy};

/// Why a search has no report to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A cost, an estimate or the limit on cost is negative or NaN. This is its value.
    #[error("a cost or an estimate is {0}, and must be zero or more")]
    InvalidCost(String),
    /// A sum of costs does not fit the cost type.
    #[error("the cost of a path is infinite, or does not fit its type")]
    CostOverflow,
    /// A start or a goal is not [a state of the space](crate::Space::contains).
    #[error("a start or the goal is not a state of this space")]
    ForeignState,
    /// The weight of weighted A\* is below 1 or not finite.
    #[error("the weight must be a finite number of at least 1")]
    InvalidWeight,
    /// A beam has no width.
    #[error("the beam's width must be at least 1")]
    InvalidWidth,
    /// Text names no [`Strategy`](crate::Strategy).
    #[error("{0:?} is not a strategy: use {names}", names = Strategy::usage())]
    UnknownStrategy(String),
    /// Text names no [`Reason`].
    #[error("{0:?} is not a reason to give up")]
    UnknownReason(String),
    /// [`Search::run`](crate::Search::run) was asked to search from both ends.
    #[error("a bidirectional search needs one goal state: use `run_to`")]
    NeedsGoalState,
    /// The space no longer has a move that it gave earlier, or names a false predecessor.
    #[error("the space has no move between two states that it joined earlier")]
    MissingMove,
    /// A [`Ranked`](crate::Ranked) space gave a rank that is not below its count.
    #[error("the space gave the rank {0}, which is not below its count")]
    InvalidRank(u64),
    /// A dense search met a cost that it does not take.
    #[error("a dense table takes only whole costs, and `dense_for_each` only 0 and 1")]
    NotUnitCost,
    /// A distance does not fit a dense table's entries.
    #[error("a distance passes {0}, the most that a dense table holds")]
    TooDeep(u32),
    /// A whole space was refused before any work, as it cannot fit.
    #[error(
        "{} states need {} MiB, and the memory limit is {} MiB",
        amount(*states, 1), amount(*bytes, 1 << 20), limit >> 20
    )]
    TooLarge {
        /// The number of states; `u128::MAX` stands for more.
        states: u128,
        /// The bytes that they need; `u128::MAX` stands for more.
        bytes: u128,
        /// The memory limit, in bytes.
        limit: u64,
    },
    /// A limit stopped work whose result is of use only when whole.
    #[error("gave up without an answer ({reason})")]
    GaveUp {
        /// The limit.
        reason: Reason,
        /// What had been spent.
        stats: Stats,
    },
    /// The move with this index, from 0, is not one of its state's moves.
    #[error("move {} of the path is not a move of its state", .0 + 1)]
    IllegalMove(usize),
    /// A strategy gave a solution that begins at none of the search's starts.
    #[error("the solution does not begin at a start")]
    NotFromStart,
    /// A state's [slot](crate::Space::slot) is not below their count.
    #[error("a state has the index {slot}, which is not below the count of {count}")]
    SlotOutOfRange {
        /// The slot.
        slot: usize,
        /// The number of slots.
        count: usize,
    },
    /// Two states have this [slot](crate::Space::slot).
    #[error("two states have the index {0}")]
    SharedSlot(usize),
    /// Paths were to be counted where they can return to a state.
    #[error("the paths cannot be counted, as some moves make a cycle")]
    Cycle,
    /// There are more paths than a `u128` holds.
    #[error("there are 2^128 paths or more")]
    CountOverflow,
    /// Paths were to be ranked by a heuristic that is [not admissible](crate::Inadmissible).
    #[error("an estimate that may be too high cannot tell which paths are cheapest")]
    Inadmissible,
}

fn amount(count: u128, unit: u128) -> String {
    let units = count.div_ceil(unit);
    if count == u128::MAX { format!("over {:.0e}", units as f64) } else { units.to_string() }
}
