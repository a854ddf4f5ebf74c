use std::fmt;

use crate::{BLANK, Cell, Token};

/// Whether a position can reach the goal, and why. It prints in plain words, and
/// [`Puzzle::explain`](crate::Puzzle::explain) may find plainer ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[must_use]
pub enum Verdict {
    /// Some moves lead to the goal.
    Solvable(Freedom),
    /// No moves lead to the goal.
    Unsolvable(Obstacle),
}

impl Verdict {
    /// Whether some moves lead to the goal.
    pub fn is_solvable(&self) -> bool {
        matches!(self, Self::Solvable(_))
    }

    /// What stands in the way, if anything does.
    pub fn obstacle(&self) -> Option<Obstacle> {
        match *self {
            Self::Solvable(_) => None,
            Self::Unsolvable(obstacle) => Some(obstacle),
        }
    }
}

/// What the board allows, and so why a position is solvable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Freedom {
    /// No two tokens can trade places, and none need to.
    InOrder,
    /// The tokens that can move lie on a cycle, in the goal's order.
    Rotation,
    /// The position needs one of the 120 permutations that theta0 allows.
    Theta,
    /// The board allows the even permutations, and one of them gives the goal.
    EvenPermutation,
    /// The tokens that must trade places can be put in any order.
    AnyOrder,
    /// The tokens fall into several sets that never mix, and each can reach its part of the goal.
    EachRegion,
    /// Some of the positions that meet a partial goal can be reached.
    Choice,
}

/// Why a position is unsolvable. Where there are several obstacles, this is one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Obstacle {
    /// A token's component holds more of its kind than the goal has there.
    Disconnected {
        /// The token.
        token: Token,
        /// Where it stands.
        cell: Cell,
    },
    /// A token is out of place in a component without a blank.
    Frozen {
        /// The token.
        token: Token,
        /// Where it stands.
        cell: Cell,
    },
    /// One token is where the goal needs another, and the two can never trade places.
    CannotPass {
        /// The token that is in the way, and the one that is needed.
        tokens: [Token; 2],
        /// Where they stand.
        cells: [Cell; 2],
    },
    /// Tokens that can only go round a cycle are not in the goal's order.
    CyclicOrder {
        /// Where one of them stands.
        cell: Cell,
    },
    /// The tokens of a theta0 block need a permutation outside its group.
    Theta {
        /// Where one of them stands.
        cell: Cell,
    },
    /// The tokens of a bipartite block, all different, need an odd permutation.
    Parity {
        /// Where one of them stands.
        cell: Cell,
    },
    /// No position that can be reached has all that a partial goal wants.
    Unplaceable {
        /// A token that is wanted, or a blank.
        token: Token,
        /// Where it is wanted.
        cell: Cell,
    },
}

impl Obstacle {
    /// The cells that it names.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::CannotPass { cells, .. } => cells,
            Self::Disconnected { cell, .. }
            | Self::Frozen { cell, .. }
            | Self::CyclicOrder { cell }
            | Self::Theta { cell }
            | Self::Unplaceable { cell, .. }
            | Self::Parity { cell } => std::slice::from_ref(cell),
        }
    }

    /// The same on a larger board, which has each of its cells at that index of `whole`.
    #[cfg(feature = "solve")]
    pub(crate) fn renumbered(mut self, whole: &[Cell]) -> Self {
        match &mut self {
            Self::CannotPass { cells, .. } => *cells = cells.map(|cell| whole[cell]),
            Self::Disconnected { cell, .. }
            | Self::Frozen { cell, .. }
            | Self::CyclicOrder { cell }
            | Self::Theta { cell }
            | Self::Unplaceable { cell, .. }
            | Self::Parity { cell } => *cell = whole[*cell],
        }
        self
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solvable(freedom) => freedom.fmt(f),
            Self::Unsolvable(obstacle) => obstacle.fmt(f),
        }
    }
}

impl fmt::Display for Freedom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::InOrder => "No two tokens can trade places, and they are already in order.",
            Self::Rotation => "The tokens can only go round their ring, and are in the goal's order.",
            Self::Theta => "This shape of seven cells allows one order of its tokens in six, and the goal's is one.",
            Self::EvenPermutation => {
                "The parity is right: with the blank slid home, the goal is an even number of swaps away."
            }
            Self::AnyOrder => "There is room to put the tokens in any order that the goal needs.",
            Self::Choice => "The cells that do not matter can be filled so that the rest is reached.",
            Self::EachRegion => {
                "The tokens fall into groups that never mix, and each can reach its part of the goal."
            }
        })
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disconnected { token, cell } => write!(
                f,
                "Token {token} on cell {cell} is cut off: no path leads to a place where the goal has room for it."
            ),
            Self::Frozen { token, cell } => {
                write!(
                    f,
                    "Token {token} on cell {cell} is out of place, and no blank can reach it."
                )
            }
            Self::CannotPass { tokens: [a, b], cells: [at_a, at_b] } => write!(
                f,
                "Tokens {a} and {b}, on cells {at_a} and {at_b}, cannot pass each other, \
                 and the goal needs {b} in place of {a}."
            ),
            Self::Unplaceable { token, cell } => write!(
                f,
                "However the cells that do not matter are filled, no sliding has {} on cell {cell} \
                 together with the rest of the goal.",
                if *token == BLANK { "a blank".to_owned() } else { format!("token {token}") }
            ),
            Self::CyclicOrder { cell } => write!(
                f,
                "The token on cell {cell} and the others on its ring can only go round, \
                 and their order is not the goal's."
            ),
            Self::Theta { cell } => write!(
                f,
                "The token on cell {cell} is in a ring of six cells with a seventh across it. That \
                 shape allows only one order of its tokens in six, and not the goal's."
            ),
            Self::Parity { cell } => write!(
                f,
                "The parity is wrong: no sliding can swap just two tokens. Swap the token on cell \
                 {cell} by hand with any that it can mix with, and their parity is right."
            ),
        }
    }
}
