//! A component without a junction, a path or a cycle, where tokens keep their order.

use puzzle_graph::{Meter, Reason};

use crate::solvability::group::shifts;
use crate::solve::short::move_memory::claim_moves;
use crate::{BLANK, Cell, Move, Token};

/// Solves the path or cycle of `cells`, which holds a token. No token ever turns back.
pub(super) fn solve(
    cells: &[Cell],
    is_cycle: bool,
    start: &[Token],
    goal: &[Token],
    mut meter: Meter,
) -> Result<Vec<Move>, Reason> {
    let mut journeys = journeys(cells, is_cycle, start, goal);
    let length = journeys.iter().flatten().map(|steps| steps.unsigned_abs()).sum();
    claim_moves(&mut meter, length)?;
    let beside = |at: usize, side: i64| (at as i64 + side).rem_euclid(cells.len() as i64) as usize;
    let mut moves = Vec::with_capacity(length as usize);
    let mut stirred: Vec<_> = (0..cells.len()).collect();
    while let Some(at) = stirred.pop() {
        let Some(steps) = journeys[at] else { continue };
        let next = beside(at, steps.signum());
        if journeys[next].is_none() {
            (journeys[at], journeys[next]) = (None, Some(steps - steps.signum()));
            moves.push(Move { from: cells[at], to: cells[next] });
            let behind = beside(at, -steps.signum());
            stirred.extend([next, behind].into_iter().filter(|&at| journeys[at].is_some()));
            meter.tick()?;
        }
    }
    Ok(moves)
}

/// For each cell with a token, how many steps forwards that must go.
fn journeys(cells: &[Cell], is_cycle: bool, start: &[Token], goal: &[Token]) -> Vec<Option<i64>> {
    let occupied = |position: &[Token]| -> (Vec<i64>, Vec<Token>) {
        (0..).zip(cells.iter().map(|&cell| position[cell])).filter(|pair| pair.1 != BLANK).unzip()
    };
    let ((from, ours), (to, theirs)) = (occupied(start), occupied(goal));
    let (lap, count) = (cells.len() as i64, from.len() as i64);
    // Unrolled, the cycle is a line on which the goal repeats, and a shift pairs each token with
    // the place that many further on.
    let steps = |shift: i64| {
        let place =
            |index: i64| to[index.rem_euclid(count) as usize] + index.div_euclid(count) * lap;
        (shift..).zip(&from).map(move |(index, at)| place(index) - at)
    };
    // A shift by one adds a lap in all, so the best lies next to where the journeys cancel out.
    let balance = (-steps(0).sum::<i64>()).div_euclid(lap);
    let fitting = || shifts(&ours, &theirs).map(|shift| shift as i64);
    let below = fitting().map(|shift| balance - (balance - shift).rem_euclid(count)).max();
    let above = fitting().map(|shift| balance + 1 + (shift - balance - 1).rem_euclid(count)).min();
    let best =
        below.into_iter().chain(above).min_by_key(|&shift| steps(shift).map(i64::abs).sum::<i64>());
    let mut journeys = vec![None; cells.len()];
    for (&at, steps) in from.iter().zip(steps(best.filter(|_| is_cycle).unwrap_or(0))) {
        journeys[at as usize] = Some(steps);
    }
    journeys
}
