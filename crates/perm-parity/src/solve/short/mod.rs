//! Short solutions of any solvable position, without a proof that they are the shortest.
//!
//! | module | job |
//! |---|---|
//! | `quick` | makes a draft, and lets beams solve it again |
//! | `pebbles` | the draft where a component has several blanks |
//! | `beam` | the beam search, and its score |
//! | `improve` | solves windows of a solution again, in growing rounds |
//! | `detours` | removes moves that achieve nothing |

pub(super) mod beam;
pub(super) mod detours;
pub(super) mod improve;
mod landmarks;
pub(super) mod move_memory;
mod pebbles;
pub(super) mod quick;
