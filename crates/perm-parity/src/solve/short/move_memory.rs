//! What a solution under construction counts against the memory limit.

use puzzle_graph::{Meter, Reason};

/// The most that one move of the answer occupies while it is built, joined and shortened.
pub(crate) const BYTES_PER_MOVE: usize = 24;

pub(crate) fn claim_moves(meter: &mut Meter, moves: u64) -> Result<(), Reason> {
    let bytes = usize::try_from(moves).ok().and_then(|moves| moves.checked_mul(BYTES_PER_MOVE));
    meter.claim(bytes.ok_or(Reason::MaxMemory)?)
}
