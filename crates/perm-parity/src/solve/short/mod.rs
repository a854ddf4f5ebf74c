//! Short solutions of any solvable position, without a proof that they are the shortest.
//!
//! | module | job |
//! |---|---|
//! | `quick` | makes a draft, and lets beams solve it again |
//! | `pebbles` | the draft where a component has several blanks |
//! | `beam` | the beam search, and its score |
//! | `improve` | solves windows of a solution again, in growing rounds |
//! | `detours` | removes moves that achieve nothing |
//!
//! # The draft with one blank
//!
//! Identical tokens are first told apart, each with a goal cell of its own, its *home*. The board splits
//! into *blocks*, the largest parts that stay connected when any one cell is taken out. No token can leave
//! its block, so each block is solved by itself. A cycle is turned the shorter way. Any other block takes
//! these steps.
//!
//! | step | what it does |
//! |---|---|
//! | plan | Builds the block outwards from the middle of its misplaced tokens, one *ear* at a time: a cell or a path that joins two cells already there. Each stage is then a block too. |
//! | retire | Fills the ears in the opposite order. In a block the blank can go round any token, so any token can be carried to any cell. A long ear is loaded like a queue. Among equally short ways, the blank takes one that pushes other tokens homewards. |
//! | parity | The ear that closes the first odd cycle gets one extra shift, if the rest would otherwise be unsolvable. |
//! | core | The last stage is a *theta graph*: two cells joined by three paths. It is never theta0 unless the block is. Up to 9 cells it is searched. A larger one is sorted three tokens at a time, by commutators of walks round it. |
//!
//! Blocks that are not on the blank's way home are visited from there, even where a detour on the way would
//! be shorter.
//!
//! # The draft with several blanks
//!
//! Cells are filled from the outside in, each token by a shortest path, pushing others aside. Where two
//! tokens must pass each other, they go to a junction, swap there, and all else is put back. On a path or
//! a cycle the draft is a shortest solution.
//!
//! Few tokens on a large map find their paths by A\*. Where a cell has more than 64 neighbours, as in a
//! star, paths are sought from both ends, so that a move does not cost a look at every neighbour. A swap
//! at such a cell still does.
//!
//! # The beam
//!
//! A position's *score* says how far from the goal it seems. It is the sum of three things, which are
//! defined on any graph.
//!
//! | part | on any graph | on a rectangle |
//! |---|---|---|
//! | distance | For each token, about the square of its distance from home, less where many shortest paths lead there. Cells at the rim weigh more, so that the beam works inwards. | about (rows off)² + (columns off)² |
//! | conflicts | Two tokens in the wrong order in a *line* that has both their homes. A line is a path that is the only shortest way between its ends. | reversed pairs in a row or a column |
//! | separation | For two adjacent tokens, how far apart their homes are. Tokens that belong together can travel together. | the same |
//!
//! On a large board the score falls whenever the blank goes towards the rim, and rises again on its way
//! back. The beam measures this slope as it goes and cancels it, or the blank would stay in a corner.
//!
//! A beam *stalls* when it has long found no better position. The draft then takes over from the best one.
//! With one blank it retires two fifths of the cells, and another beam starts on the rest.
//!
//! With one blank the beams take the last 1,024 cells of each block. With several there is one beam, on
//! boards of up to 1,024 cells.
//!
//! # Detours
//!
//! Last, moves between two visits to one position go. So does the round trip of a token that returns to a
//! cell which no other has used meanwhile. The result is replayed before it is returned.

pub(super) mod beam;
pub(super) mod detours;
pub(super) mod improve;
mod landmarks;
pub(super) mod move_memory;
mod pebbles;
pub(super) mod quick;
